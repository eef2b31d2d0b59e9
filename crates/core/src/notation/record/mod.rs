//! Game records as clubs and tournaments keep them: lists of moves, Piskvork's psq, and SGF.

mod collection;
mod format;
mod lists;
mod moves;
mod naming;
mod psq;
mod replay;
mod sgf;
mod tags;

use alloc::{borrow::Cow, format, string::String};

use self::collection::Cursor;
pub use self::collection::Records;
pub(super) use self::collection::format_of;
pub use self::format::{RecordFormat, RecordFormatError};
pub(super) use self::lists::{begins_as_list, is_bare_list};
pub use self::replay::RecordError;
use self::replay::Source;
use super::error::{FormatError, Place, ReadOption};
use super::given::Given;
use super::text::admit;
use crate::game::Game;
use crate::rules::{Rules, Variant};

/// A game, and what its record says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game, with its moves replayed.
    pub game: Game,
    /// How many moves at the start of the history only set up a position, as SGF can.
    pub setup: usize,
    /// Who played it, and when.
    pub info: Info,
}

/// What a record makes certain about a game. The text is the record's own, so escape it for display.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// Who played X.
    pub black: Option<String>,
    /// Who played O.
    pub white: Option<String>,
    /// `"1-0"` if black won, `"0-1"` or `"1/2-1/2"`.
    pub result: Option<&'static str>,
    /// As the record writes it.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
}

impl Info {
    /// The name and the text of each field, in the order above.
    pub fn fields(&self) -> [(&'static str, Option<&str>); 5] {
        [
            ("black", self.black.as_deref()),
            ("white", self.white.as_deref()),
            ("result", self.result),
            ("date", self.date.as_deref()),
            ("event", self.event.as_deref()),
        ]
    }
}

/// Reads a record in any [`RecordFormat`], by replaying its moves.
///
/// The reader gives the rules that the record does not. Where both give them, they must agree.
///
/// ```
/// use ttt_core::{Game, RecordFormat, RecordReader, Rules};
///
/// let game = RecordReader::new().rules(Rules::RENJU).read("1. h8 i9 2. j10")?;
/// let sgf = game.to_record(RecordFormat::Sgf, true)?;
/// assert_eq!(sgf, "(;FF[4]GM[4]SZ[15]RU[Renju];B[hh];W[ig];B[jf])");
/// assert_eq!(Game::from_record(&sgf)?, game);
/// # Ok::<(), ttt_core::RecordError>(())
/// ```
#[doc = include_str!("formats.md")]
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct RecordReader {
    pub(super) given: Given,
    pub(super) from_top: bool,
    pub(super) index: Option<usize>,
}

impl RecordReader {
    /// A reader that takes the rules from the record, and counts rows from the bottom.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the length of a winning line.
    pub fn k(self, k: impl Into<Option<usize>>) -> Self {
        Self { given: Given { k: k.into(), ..self.given }, ..self }
    }

    /// Sets the variant, for a board of any shape.
    pub fn variant(self, variant: impl Into<Option<Variant>>) -> Self {
        Self { given: Given { variant: variant.into(), ..self.given }, ..self }
    }

    /// Sets the board's shape, which a list of moves does not hold.
    pub fn shape(self, rows: usize, cols: usize) -> Self {
        Self { given: Given { shape: Some([rows, cols]), ..self.given }, ..self }
    }

    /// Sets `k`, the variant and the shape.
    pub fn rules(self, rules: Rules) -> Self {
        Self { given: rules.into(), ..self }
    }

    /// Sets whether row 1 of a list of moves is at the bottom, as in clubs, or at the top.
    pub fn from_bottom(self, from_bottom: bool) -> Self {
        Self { from_top: !from_bottom, ..self }
    }

    /// Picks a game, counted from 0, from text that holds several.
    pub fn index(self, index: impl Into<Option<usize>>) -> Self {
        Self { index: index.into(), ..self }
    }

    /// Reads text, which may be in a code fence.
    pub fn read(&self, text: &str) -> Result<Game, RecordError> {
        Ok(self.pick(text)?.game)
    }

    /// The one game in the text, or the one that `index` picks. The others are only counted.
    pub(super) fn pick(&self, text: &str) -> Result<Record, RecordError> {
        let source = Source { text: admit(text)?, reader: *self };
        let mut cursor = Cursor::new(&source)?;
        let (mut count, mut picked, start) = (0, None, cursor.rest(&source));
        while let Some(game) = cursor.next(&source)? {
            picked = picked.or((count == self.index.unwrap_or(0)).then_some(game));
            count += 1;
        }
        let cause = match (picked, self.index) {
            (Some(game), Some(_)) => return cursor.read(&source, game),
            // No text at all is the list of a game with no moves.
            (_, None | Some(0)) if count < 2 => {
                return cursor.read(&source, picked.unwrap_or(start));
            }
            (_, Some(_)) if count < 2 => "there is only one game".into(),
            (_, None) if cursor.may_be_one(start) => {
                format!("these may be {count} games, or one whose lines need joining")
            }
            _ => format!("there are {count} games"),
        };
        let error =
            FormatError { place: Some(Place::of(source.text, start)), ..FormatError::new(cause) };
        Err(RecordError::Format(error.needs(ReadOption::Index)))
    }

    pub(super) fn records<'a>(&self, text: Cow<'a, str>) -> Result<Records<'a>, RecordError> {
        Records::new(text, *self)
    }
}

impl Game {
    /// Reads a record as [`RecordReader::new`] does.
    pub fn from_record(text: &str) -> Result<Self, RecordError> {
        RecordReader::new().read(text)
    }

    /// The history as a record. SGF and psq hold the rules too, and a list reads back given them.
    /// A game that the format cannot hold is refused. `from_bottom` matters only in a list of cells.
    pub fn to_record(
        &self,
        format: RecordFormat,
        from_bottom: bool,
    ) -> Result<String, RecordError> {
        match format {
            RecordFormat::Moves => moves::write(self, from_bottom),
            RecordFormat::Psq => psq::write(self),
            RecordFormat::Sgf => self.to_sgf(0, [None; 2]),
        }
    }

    /// SGF in which the first `setup` marks are set up and have no order, with the names of X and O.
    ///
    /// ```
    /// let game = ttt_core::Game::from_record("(;SZ[3];B[aa];W[bb];B[cc])")?;
    /// let sgf = game.to_sgf(2, [Some("a]"), None])?;
    /// assert_eq!(sgf, r"(;FF[4]GM[4]SZ[3]RU[k=3 plain]PB[a\]]AB[aa]AW[bb]PL[B];B[cc])");
    /// # Ok::<(), ttt_core::RecordError>(())
    /// ```
    pub fn to_sgf(&self, setup: usize, names: [Option<&str>; 2]) -> Result<String, RecordError> {
        sgf::write(self, setup, names)
    }
}
