//! Reads boards as people and programs write them, in five steps:
//!
//! | Step | From | To |
//! | --- | --- | --- |
//! | `decoration` | text | the board's own lines, less colours, quoting, remarks and captions |
//! | `rows` | lines | rows, less the rest of the `drawing` and its `labels` |
//! | `cells` | rows | a grid, with any blanks found by `dividers` or among `spaces` |
//! | `symbols` | cells | X, O and empty |
//! | `shape` | those | a board of the right shape |
//!
//! Where text could be taken in two ways, as `1 2 3` may be labels or a row, a step passes both on.
//! None is preferred: exactly one board of the right shape must come out at the end.
//!
//! In this module a *rule* is a horizontal line such as `---+---`. A *caption* is a line of words
//! above or below the board, and a *remark* is a note at the end of a row. A *blank* is a cell of
//! white space, whereas an *empty* cell may also be written with a *sign* such as `.`.

mod captions;
mod cells;
mod decoration;
mod dividers;
mod drawing;
mod error;
mod labels;
mod punctuation;
mod rows;
mod shape;
mod spaces;
mod symbols;
mod table;

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};
use core::{ptr, str::FromStr};

use self::decoration::as_shown;
pub use self::error::BoardError;
use self::error::{Cause, Fault};
use self::punctuation::MAX_PARTS;
pub(super) use self::shape::Board;
use self::table::{Layout, Table};
use super::{error::FormatError, given::Given, text::admit};
use crate::game::Game;
use crate::memory;
use crate::rules::{Player, Rules, Variant};

/// Reads a board, checks that play can reach it, and returns a game in that position. Text is
/// refused if it reads as no board, or as two different ones. [`str::parse`] reads with the
/// defaults.
///
/// ```
/// use ttt_core::{BoardReader, Game};
///
/// let game: Game = "XO. / .X. / ..O".parse()?;
/// assert_eq!(game, BoardReader::new().marks(["#", "@", "?"]).read("#@??#???@")?);
/// # Ok::<(), ttt_core::BoardError>(())
/// ```
#[doc = include_str!("spellings.md")]
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardReader {
    pub(super) given: Given,
    pub(super) first: Option<Player>,
    pub(super) marks: Option<[String; 3]>,
}

impl Default for BoardReader {
    fn default() -> Self {
        Self { given: Given::default(), first: Some(Player::X), marks: None }
    }
}

impl BoardReader {
    /// A reader of square boards on which a whole line wins, and X began.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of a winning line. With it, a board need not be square.
    pub fn k(self, k: impl Into<Option<usize>>) -> Self {
        Self { given: Given { k: k.into(), ..self.given }, ..self }
    }

    /// Sets the variant, for a board of any shape. Renju needs no `k`.
    pub fn variant(self, variant: Variant) -> Self {
        Self { given: Given { variant: Some(variant), ..self.given }, ..self }
    }

    /// Sets `k`, the variant and the shape.
    pub fn rules(self, rules: Rules) -> Self {
        Self { given: rules.into(), ..self }
    }

    /// Sets who began. With `None` the players need not have taken turns: a winner moved last, and
    /// otherwise the side with fewer marks is to move, X on a tie. Under renju X is then black.
    pub fn first(self, first: impl Into<Option<Player>>) -> Self {
        Self { first: first.into(), ..self }
    }

    /// Names the symbols of X, O and an empty cell. No other symbol is then read.
    pub fn marks(self, marks: [&str; 3]) -> Self {
        let marks = marks.map(|mark| as_shown(mark).unwrap_or(mark.into()).trim().into());
        Self { marks: Some(marks), ..self }
    }

    /// Reads text.
    pub fn read(&self, text: &str) -> Result<Game, BoardError> {
        self.reach(&self.parse(text)?)
    }

    /// Reads rows, such as `["X.", ".O"]`. If every item is a single cell, they are read as by
    /// [`read_flat`](Self::read_flat), unless they fit only as one column.
    pub fn read_rows(&self, rows: &[impl AsRef<str>]) -> Result<Game, BoardError> {
        let rows = memory::collect(rows.iter().map(|it| it.as_ref().trim_matches(['\r', '\n'])))?;
        let is_flat = self.flat_shape(rows.len()).is_ok_and(|it| self.rules_for(it).is_ok());
        if is_flat && self.are_cells(&rows) {
            return self.read_flat(&rows);
        }
        memory::check_available(rows.iter().map(|row| row.len() + 1).sum())?;
        self.reach(&self.parse_as(&rows.join("\n"), Layout::Listed)?)
    }

    /// Reads rows of cells, such as `[["X", ""], ["", "O"]]`.
    pub fn read_cells<S: AsRef<str>>(&self, rows: &[impl AsRef<[S]>]) -> Result<Game, BoardError> {
        self.check_marks_and_memory(rows.iter().map(|row| row.as_ref().len() + 1).sum())?;
        let shown = rows.iter().map(|row| row.as_ref().iter().map(|it| as_shown(it.as_ref())));
        let shown: Vec<Vec<_>> = shown.map(Iterator::collect).collect::<Result<_, _>>()?;
        let grid = || shown.iter().map(|row| row.iter().map(Cow::as_ref).collect()).collect();
        let locate = |fault: Fault| {
            let find = |row: &[Cow<str>]| row.iter().position(|cell| ptr::eq(&**cell, fault.at));
            let mut rows = shown.iter().enumerate();
            let (row, col) = rows.find_map(|(row, it)| Some((row, find(it)?))).unwrap_or((0, 0));
            let place = format!("row {}, cell {}", row + 1, col + 1);
            fault.into_error(|cause| FormatError::new(format!("{place}: {cause}")))
        };
        let table = Table::new([""], Layout::Listed);
        self.reach(&shape::board(&table, grid(), self).map_err(locate)?)
    }

    /// Reads the cells of a square board, or of one with the shape of the rules, row by row.
    pub fn read_flat(&self, cells: &[impl AsRef<str>]) -> Result<Game, BoardError> {
        let refuse = |cause: Cause| cause.at("").into_error(FormatError::new);
        let [_, cols] = self.flat_shape(cells.len()).map_err(refuse)?;
        self.read_cells(&memory::collect(cells.chunks(cols.max(1)))?)
    }

    /// The board that text shows, whether or not play can reach it.
    pub(super) fn parse(&self, text: &str) -> Result<Board, BoardError> {
        self.parse_as(text, Layout::Lines)
    }

    pub(super) fn reach(&self, board: &Board) -> Result<Game, BoardError> {
        Game::reaching(board.rules, &board.marks, self.first, None)
    }

    fn parse_as(&self, text: &str, layout: Layout) -> Result<Board, BoardError> {
        let text = admit(text)?;
        self.check_marks_and_memory(text.len())?;
        let text = &*as_shown(text)?;
        let locate = |it: Fault| it.into_error(|cause| FormatError::at(text, it.at, cause));
        let table = Table { layout, ..decoration::strip(text, self).map_err(locate)? };
        let doubtful_caption = table.doubtful_caption;
        let mut tables = rows::find(table, text, self).map_err(locate)?;
        tables.iter_mut().for_each(|table| table.doubtful_caption = doubtful_caption);
        let ways = tables.iter().flat_map(|table| match cells::cut(table, self) {
            Ok(grids) => grids.into_iter().map(|grid| shape::board(table, grid, self)).collect(),
            Err(fault) => vec![Err(fault)],
        });
        shape::only_one(ways, text).map_err(locate)
    }

    /// Checks that the caller's marks are distinct, and that there is memory for the steps' many
    /// small allocations. `parts` is the input's size in bytes or in cells. The costliest text
    /// known, a column of pipes, needs up to 256 bytes for each.
    fn check_marks_and_memory(&self, parts: usize) -> Result<(), BoardError> {
        let marks = self.marks.as_ref().map(|marks| marks.each_ref().map(|mark| mark.as_str()));
        if marks.is_some_and(|[x, o, none]| [o, none, ""].contains(&x) || [none, ""].contains(&o)) {
            let words = "marks must be three different symbols, and only the last may be blank";
            return Err(BoardError::Format(FormatError::new(words)));
        }
        Ok(memory::check_available(256 * parts.min(MAX_PARTS))?)
    }
}

impl FromStr for Game {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        BoardReader::new().read(text)
    }
}
