//! What searches return.

use alloc::vec::Vec;
use core::fmt;

use crate::rules::{Cell, LimitError, Status};

/// How a game ends for one side, if both play perfectly. As an integer it is -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Value {
    /// Its opponent can force a win.
    Loss = -1,
    /// Neither side can.
    Draw = 0,
    /// It can force a win.
    Win = 1,
}

impl Value {
    pub(super) fn of_sign(score: i32) -> Self {
        [Self::Loss, Self::Draw, Self::Win][(score.signum() + 1) as usize]
    }

    /// The same end, for the other side.
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Writes `loss`, `draw` or `win`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What [`solve`](crate::solve) has proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solution {
    /// For the side to move.
    pub value: Value,
    /// A move that keeps the value, though not always by the shortest way.
    pub cell: Cell,
    /// How many positions the search looked at. Another version may count otherwise.
    pub nodes: u64,
}

/// What [`analyze`](crate::analyze) has proved of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Evaluation {
    /// The move.
    pub cell: Cell,
    /// For the side that makes it.
    pub value: Value,
    /// The moves of both sides to the end, counting this one, if the winner hurries and the loser
    /// holds out. A draw has none.
    pub plies: Option<usize>,
}

/// What [`Engine::think`](crate::Engine::think) has found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// The best move.
    pub cell: Cell,
    /// The moves that it expects, from `cell` on. They are always legal, and with a proved win or
    /// loss they run to the end of the game, unless the search was stopped with a result from
    /// Connect Four's book.
    pub line: Vec<Cell>,
    /// The expected result for the side to move, from -1 to 1. Only a proof gives either end.
    pub score: f64,
    /// The value for the side to move, if it is proved against every defence.
    pub value: Option<Value>,
    /// With a proved win or loss, the most moves that the game can last if the winner follows this
    /// engine. It is exact unless the search was stopped.
    pub plies: Option<usize>,
    /// How many plies deep the last whole search went. A proof may count as one more.
    pub depth: usize,
    /// How many positions the search looked at. Another version may count otherwise.
    pub nodes: u64,
}

/// How the games of [`playouts`](crate::playouts) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// The games that X won.
    pub x_wins: u64,
    /// The games that O won.
    pub o_wins: u64,
    /// The games that filled the board with no winner.
    pub draws: u64,
}

/// Why a search has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game has ended.
    #[error("there is no move to search for: the game is over, {status}")]
    #[non_exhaustive]
    GameOver {
        /// How it ended.
        status: Status,
    },
    /// The board has more than [`MAX_SEARCH_CELLS`](crate::MAX_SEARCH_CELLS) cells, or memory has
    /// run out.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// `stop` returned true.
    #[error("the search was stopped before it had a result")]
    Stopped,
    /// No candidates were asked for.
    #[error("multipv must be 1 or more")]
    Multipv,
}
