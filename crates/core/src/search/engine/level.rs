//! The ten levels, and their names.

use core::fmt;
use core::str::FromStr;

/// How well [`best_move`](crate::best_move) plays, from 1 to 10. Three levels have names.
///
/// Every level takes a win in one, and from 2 up blocks one. Below 10 a level does a fixed amount
/// of work, so a seed gives the same move on every machine.
///
/// ```
/// use ttt_core::Level;
///
/// assert_eq!(("medium".parse(), "7".parse()), (Level::new(3), Ok(Level::Seven)));
/// ```
// Stored forms number these cases, so the named ones stay first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Level {
    /// Level 2 plays a move that looks good, and often overlooks a double threat.
    Easy,
    /// Level 3 makes and stops double threats, but misses what leads up to one.
    Medium,
    /// Level 10 is perfect where there is time for a proof, and otherwise looks as far as it can.
    Hard,
    /// It may overlook even a win that the opponent threatens.
    One,
    /// From here on, each level searches further than the one before.
    Four,
    /// Level 5.
    Five,
    /// Level 6.
    Six,
    /// Level 7.
    Seven,
    /// Level 8.
    Eight,
    /// Level 9.
    Nine,
}

impl Level {
    const LADDER: [Self; 10] = {
        use Level::*;
        [One, Easy, Medium, Four, Five, Six, Seven, Eight, Nine, Hard]
    };

    /// The level with this number.
    pub fn new(number: usize) -> Result<Self, LevelError> {
        Self::LADDER.get(number.wrapping_sub(1)).copied().ok_or(LevelError)
    }

    /// From 1 to 10.
    pub fn number(self) -> usize {
        1 + Self::LADDER.iter().take_while(|&&level| level != self).count()
    }
}

/// Writes the name, or else the number. [`str::parse`] reads either.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Easy => f.pad("easy"),
            Self::Medium => f.pad("medium"),
            Self::Hard => f.pad("hard"),
            _ => self.number().fmt(f),
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(name: &str) -> Result<Self, LevelError> {
        match name {
            "easy" => Ok(Self::Easy),
            "medium" => Ok(Self::Medium),
            "hard" => Ok(Self::Hard),
            number => Self::new(number.parse().or(Err(LevelError))?),
        }
    }
}

/// A text or a number that names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("level must be from 1 to 10, or 'easy', 'medium' or 'hard'")]
#[non_exhaustive]
pub struct LevelError;
