//! How a game can end.

use core::fmt;

/// How a game has ended. [`Status`](super::Status) says who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The winner made one of the [`winning_lines`](crate::Game::winning_lines).
    Line,
    /// No cell is free, and nobody has won.
    FullBoard,
    /// Black made a forbidden move.
    Foul(Foul),
}

impl Ending {
    /// `"line"`, `"full board"`, or the [name of the foul](Foul::name).
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::FullBoard => "full board",
            Self::Foul(foul) => foul.name(),
        }
    }
}

/// Why a move is forbidden to black under renju.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// It makes six or more in a line.
    Overline,
    /// It makes two fours.
    DoubleFour,
    /// It makes two threes.
    DoubleThree,
}

impl Foul {
    /// `"overline"`, `"double four"` or `"double three"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        }
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
