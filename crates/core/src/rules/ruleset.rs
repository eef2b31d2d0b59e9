//! `Rules`: the board's shape, which moves are legal, and which runs win.

use core::fmt;

use super::errors::{BoundsError, MoveError, RulesError};
use super::geometry::{Cell, LineKind};
use super::limits::{LimitError, MAX_CELLS, MAX_SEARCH_CELLS, MAX_SIDE};
use super::player::Player;
use super::variant::{Properties, Variant};

/// The size of a board, the length of a line that wins on it, and the [`Variant`].
///
/// ```
/// use ttt_core::{Rules, Variant};
///
/// let rules = Rules::new(6, 7, 4)?;
/// assert_eq!((rules.rows(), rules.cols(), rules.k()), (6, 7, 4));
/// assert_eq!(Rules::with_variant(6, 7, 4, Variant::Gravity)?, Rules::CONNECT_FOUR);
/// assert!(Rules::new(6, 7, 8).is_err());
/// # Ok::<(), ttt_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "UncheckedRules"))]
pub struct Rules {
    rows: u32,
    cols: u32,
    k: u32,
    variant: Variant,
}

impl Rules {
    /// Four in a row on 6×7, with gravity.
    pub const CONNECT_FOUR: Self = Self { rows: 6, cols: 7, k: 4, variant: Variant::Gravity };
    /// Freestyle gomoku: five or more in a row on 15×15.
    pub const FREESTYLE: Self = Self { variant: Variant::Plain, ..Self::GOMOKU };
    /// Standard gomoku: exactly five in a row on 15×15.
    pub const GOMOKU: Self = Self { rows: 15, cols: 15, k: 5, variant: Variant::Exact };
    /// Renju on 15×15, with no opening rules and no passes.
    pub const RENJU: Self = Self { variant: Variant::Renju, ..Self::GOMOKU };

    /// A board of `rows` × `cols` cells, on which `k` or more marks in a line win.
    #[inline]
    pub fn new(rows: usize, cols: usize, k: usize) -> Result<Self, RulesError> {
        Self::with_optional_k(rows, cols, Some(k))
    }

    /// As [`Rules::new`], but on a square board `k` may be left out: a whole line then wins.
    #[inline]
    pub fn with_optional_k(rows: usize, cols: usize, k: Option<usize>) -> Result<Self, RulesError> {
        Self::with_variant(rows, cols, k, Variant::Plain)
    }

    /// As [`Rules::with_optional_k`], in any variant. Renju takes up to [`MAX_SEARCH_CELLS`] cells,
    /// and its `k` is 5.
    #[inline]
    pub fn with_variant(
        rows: usize,
        cols: usize,
        k: impl Into<Option<usize>>,
        variant: Variant,
    ) -> Result<Self, RulesError> {
        let (longest, mut k) = (rows.max(cols), k.into());
        if rows == 0 || cols == 0 {
            return Err(RulesError::Empty { rows, cols });
        }
        if longest > MAX_SIDE {
            return Err(RulesError::TooLarge { rows, cols });
        }
        if variant.properties().has_fouls {
            if *k.get_or_insert(5) != 5 {
                return Err(RulesError::RenjuK);
            }
            if longest < 5 {
                return Err(RulesError::RenjuTooSmall { rows, cols });
            }
            if rows.saturating_mul(cols) > MAX_SEARCH_CELLS {
                return Err(RulesError::RenjuTooLarge { rows, cols });
            }
        }
        match k.or((rows == cols).then_some(rows)) {
            None => Err(RulesError::MissingK { rows, cols }),
            Some(k) if k == 0 || k > longest => Err(RulesError::InvalidK { k, longest }),
            Some(k) => Ok(Self { rows: rows as u32, cols: cols as u32, k: k as u32, variant }),
        }
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The shortest line that wins.
    #[inline]
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// Which lines win, and where a mark may go.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether marks fall, so that a move is a column.
    #[inline]
    pub const fn has_gravity(self) -> bool {
        self.properties().has_gravity
    }

    #[inline(always)]
    pub(crate) const fn properties(self) -> Properties {
        self.variant.properties()
    }

    /// How many actions there are. Under gravity an action is a column, and otherwise it is the
    /// cell `row * cols + col`.
    pub fn actions(self) -> Result<usize, LimitError> {
        if self.has_gravity() { Ok(self.cols()) } else { self.visitable_cells() }
    }

    /// The win rule: whether an unbroken run of so many marks wins. Black is the side that began.
    #[inline(always)]
    pub(crate) const fn is_winning_run(self, run: usize, is_black: bool) -> bool {
        let Properties { overline_wins, has_fouls, .. } = self.properties();
        if overline_wins && !(has_fouls && is_black) { run >= self.k() } else { run == self.k() }
    }

    /// Whether a run of this length ends the game, whoever made it. Under renju an overline does so
    /// for both sides: it wins for white, and is a foul for black.
    pub(crate) fn is_final_run(self, run: usize) -> bool {
        self.is_winning_run(run, false)
    }

    /// The legality rule: whether a mark may go on a cell of the board. `mark_at` says what any
    /// cell holds.
    #[inline(always)]
    pub(crate) fn check_move(
        self,
        cell: Cell,
        mark_at: impl Fn(Cell) -> Option<Player>,
    ) -> Result<(), MoveError> {
        match mark_at(cell) {
            Some(holder) => Err(MoveError::Occupied { cell, holder }),
            None if self.is_floating(cell, mark_at) => Err(MoveError::Floating { cell }),
            None => Ok(()),
        }
    }

    /// Whether gravity would pull a mark down from this cell.
    #[inline(always)]
    pub(crate) fn is_floating(self, cell: Cell, mark_at: impl Fn(Cell) -> Option<Player>) -> bool {
        self.has_gravity()
            && self.step(cell, LineKind::Column, 1).is_some_and(|below| mark_at(below).is_none())
    }

    /// Where a dropped mark comes to rest in a column that holds `height` marks. A full column
    /// gives its top cell, which `check_move` then refuses.
    #[inline]
    pub(crate) const fn landing(self, col: usize, height: usize) -> Cell {
        Cell { row: (self.rows() - 1).saturating_sub(height), col }
    }

    /// The count is a `u64`, since the largest board has more cells than a 32-bit `usize` holds.
    #[inline]
    pub(crate) const fn cell_count(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    #[inline]
    pub(crate) fn cell(self, row: usize, col: usize) -> Result<Cell, BoundsError> {
        let (cell, rows, cols) = (Cell { row, col }, self.rows(), self.cols());
        if row < rows && col < cols { Ok(cell) } else { Err(BoundsError { cell, rows, cols }) }
    }

    /// The cell `steps` further along a line, or back along it, if the board has one.
    #[inline]
    pub(crate) fn step(self, from: Cell, kind: LineKind, steps: isize) -> Option<Cell> {
        let Cell { row, col } = kind.step(from, steps);
        self.cell(row, col).ok()
    }

    /// A cell's place when the cells are counted row by row.
    #[inline]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols() + cell.col
    }

    #[inline]
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell { row: index / self.cols(), col: index % self.cols() }
    }

    /// The rotations and mirrors that keep the game the same, starting with the one that moves
    /// nothing.
    pub(crate) fn symmetries(self) -> impl Iterator<Item = impl Fn(Cell) -> Cell + Copy> {
        let (flip_cols, flip_rows, transpose) = (1, 2, 4);
        let count = match (self.has_gravity(), self.rows == self.cols) {
            (true, _) => 2,
            (false, false) => 4,
            (false, true) => 8,
        };
        (0..count).map(move |symmetry| {
            move |Cell { row, col }| {
                let row = if symmetry & flip_rows == 0 { row } else { self.rows() - 1 - row };
                let col = if symmetry & flip_cols == 0 { col } else { self.cols() - 1 - col };
                if symmetry & transpose == 0 {
                    Cell { row, col }
                } else {
                    Cell { row: col, col: row }
                }
            }
        })
    }

    /// The number of cells, for a call that visits them all.
    pub(crate) fn visitable_cells(self) -> Result<usize, LimitError> {
        let (rows, cols) = (self.rows(), self.cols());
        let is_visitable = self.cell_count() <= MAX_CELLS as u64;
        is_visitable.then(|| rows * cols).ok_or(LimitError::Cells { rows, cols })
    }

    /// Every cell, in row-major order.
    pub(crate) fn cells(self) -> Result<impl Iterator<Item = Cell>, LimitError> {
        self.visitable_cells()?;
        Ok((0..self.rows()).flat_map(move |row| (0..self.cols()).map(move |col| Cell { row, col })))
    }
}

/// Writes `6x7 k=4`, and then the variant unless it is plain.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} k={}", self.rows, self.cols, self.k)?;
        if self.properties().is_plain { Ok(()) } else { write!(f, " {}", self.variant) }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct UncheckedRules {
    rows: u32,
    cols: u32,
    k: u32,
    #[serde(default)]
    variant: Variant,
}

#[cfg(feature = "serde")]
impl TryFrom<UncheckedRules> for Rules {
    type Error = RulesError;

    fn try_from(given: UncheckedRules) -> Result<Self, RulesError> {
        Self::with_variant(
            given.rows as usize,
            given.cols as usize,
            given.k as usize,
            given.variant,
        )
    }
}
