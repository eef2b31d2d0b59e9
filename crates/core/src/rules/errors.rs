//! Why rules or moves are refused.

use super::geometry::Cell;
use super::limits::{LimitError, MAX_SEARCH_CELLS, MAX_SIDE};
use super::player::{Player, Status};

/// Why there are no such rules. The fields hold the values given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named after the arguments")]
pub enum RulesError {
    /// The board has no rows or no columns.
    #[error("a board needs at least one row and one column, not {rows}x{cols}")]
    #[non_exhaustive]
    Empty { rows: usize, cols: usize },
    /// A side is longer than [`MAX_SIDE`].
    #[error("a board has at most {MAX_SIDE} rows and columns, not {rows}x{cols}")]
    #[non_exhaustive]
    TooLarge { rows: usize, cols: usize },
    /// The board is not square, so `k` has no default.
    #[error("a {rows}x{cols} board is not square, so it needs k, the length of a winning line")]
    #[non_exhaustive]
    MissingK { rows: usize, cols: usize },
    /// `k` is 0, or more than the `longest` side.
    #[error("k must be from 1 to {longest}, not {k}")]
    #[non_exhaustive]
    InvalidK { k: usize, longest: usize },
    /// Renju has another `k` than 5.
    #[error("renju is five in a row, so k must be 5")]
    RenjuK,
    /// Renju has a board with no room for five in a row.
    #[error("a {rows}x{cols} board is too small for renju, which is usually played on 15x15")]
    #[non_exhaustive]
    RenjuTooSmall { rows: usize, cols: usize },
    /// Renju has a board of more than [`MAX_SEARCH_CELLS`] cells.
    #[error("renju takes a board of at most {MAX_SEARCH_CELLS} cells, not {rows}x{cols}")]
    #[non_exhaustive]
    RenjuTooLarge { rows: usize, cols: usize },
}

/// A cell that is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cell {cell} is off the {rows}x{cols} board")]
#[non_exhaustive]
pub struct BoundsError {
    /// The cell asked for.
    pub cell: Cell,
    /// The board's rows.
    pub rows: usize,
    /// The board's columns.
    pub cols: usize,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell is off the board.
    #[error(transparent)]
    OutOfBounds(#[from] BoundsError),
    /// The game has ended.
    #[error("cannot mark cell {cell}: the game is over, {status}")]
    #[non_exhaustive]
    GameOver {
        /// The cell asked for.
        cell: Cell,
        /// How the game ended.
        status: Status,
    },
    /// The game holds as many moves as a game can, or memory has run out.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The cell is taken.
    #[error("cell {cell} already holds {holder}")]
    #[non_exhaustive]
    Occupied {
        /// The cell asked for.
        cell: Cell,
        /// Whose mark it holds.
        holder: Player,
    },
    /// Under gravity, the cell below is free.
    #[error("a mark on cell {cell} would float: with gravity it must rest on another")]
    #[non_exhaustive]
    Floating {
        /// The cell asked for.
        cell: Cell,
    },
    /// A mark was dropped into a column, but the rules have no gravity.
    #[error("a mark can be dropped into a column only with gravity")]
    NoGravity,
}

/// The first move of a sequence that was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("moves[{index}]: {cause}")]
#[non_exhaustive]
pub struct SequenceError<E = MoveError> {
    /// The move's place in the sequence, from 0.
    pub index: usize,
    /// Why it was refused.
    pub cause: E,
}
