//! Why a board is refused.

use alloc::{format, string::String};

use crate::game::ImpossibleError;
use crate::notation::error::{FormatError, ReadOption};
use crate::notation::text::excerpt;
use crate::rules::{LimitError, Rules, RulesError};

/// Why a board was not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// It reads as no board, or as two different ones.
    #[error(transparent)]
    Format(FormatError),
    /// Play cannot reach it.
    #[error(transparent)]
    Impossible(#[from] ImpossibleError),
    /// Its size, or `k`, is not allowed.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// It is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl BoardError {
    /// The option that could settle it.
    pub fn option(&self) -> Option<ReadOption> {
        use ImpossibleError::{LoserMovedLast, TooManyMarks};
        match self {
            Self::Format(error) => error.option,
            Self::Impossible(TooManyMarks { .. } | LoserMovedLast(_)) => Some(ReadOption::First),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("found no board (a line with words in it is taken for a caption)")]
    NoBoard,
    #[error(
        "cannot tell if this is a damaged row; set a caption off by an empty line, or remove it"
    )]
    CaptionOrRow,
    #[error("rules and gaps must stand between all rows or none, or this may be a second board")]
    Uneven,
    #[error("the brackets do not enclose the rows of one board")]
    Brackets,
    #[error("this row has {0} cells, not {1}")]
    RowLength(usize, usize),
    #[error("{0} cells with no row separator fill no square")]
    NotASquare(usize),
    #[error("the board is {0}x{1}, and not square")]
    NeedsK(usize, usize),
    #[error("the board is {0}x{1}, but the rules are for {2}x{3}")]
    Shape(usize, usize, usize, usize),
    #[error("this reads as a {}x{} board and as a {}x{} one", .0.rows(), .0.cols(), .1.rows(), .1.cols())]
    TwoShapes(Rules, Rules),
    #[error("with no sign for an empty cell, nothing shows where this board ends")]
    OpenEnds,
    #[error("cannot tell where these marks stand; write . in each empty cell")]
    Unplaced,
    #[error("this is a game's record, and no board")]
    Record,
    #[error("is not a mark")]
    UnknownSymbol,
    #[error("does not go with the board's other symbols")]
    StraySymbol,
    #[error(transparent)]
    Rules(RulesError),
    #[error(transparent)]
    Limit(LimitError),
}

/// A cause, and where it is: `at` is a slice of the text that is being read.
#[derive(Clone, Copy)]
pub(super) struct Fault<'a> {
    pub cause: Cause,
    pub at: &'a str,
}

pub(super) type Read<'a, T> = Result<T, Fault<'a>>;

impl Cause {
    pub const TOO_LARGE: Self = Self::Limit(LimitError::Board);

    pub fn at(self, at: &str) -> Fault<'_> {
        Fault { cause: self, at }
    }
}

impl Fault<'_> {
    /// `locate` adds the place to the words of the cause.
    pub fn into_error(self, locate: impl Fn(String) -> FormatError) -> BoardError {
        use Cause::*;
        let (cause, cell) = (self.cause, excerpt(self.at.trim(), 20));
        let (words, option) = match cause {
            Limit(error) => return error.into(),
            Rules(error) => return error.into(),
            StraySymbol if cell.is_empty() => (format!("a blank {cause}"), None),
            UnknownSymbol | StraySymbol => (format!("'{cell}' {cause}"), Some(ReadOption::Marks)),
            NotASquare(_) | TwoShapes(..) | OpenEnds => {
                (format!("{cause}"), Some(ReadOption::Rules))
            }
            NeedsK(..) => (format!("{cause}"), Some(ReadOption::K)),
            _ => (format!("{cause}"), None),
        };
        BoardError::Format(locate(words).needs(option))
    }
}
