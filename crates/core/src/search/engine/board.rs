//! What the playing search asks of a board.

use alloc::vec::Vec;

use super::tuning::{Tuning, WIDE};
use crate::rules::Cell;

/// A cell, as its board numbers it.
pub type Move = u16;

/// A move and its rating, packed into one number that sorts by the rating. Ratings are logarithmic:
/// 64 more means e times as likely to be the best move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i32);

impl Rated {
    pub fn new(rating: i32, mv: Move) -> Self {
        Self(rating << 12 | i32::from(mv))
    }

    pub fn rating(self) -> i32 {
        self.0 >> 12
    }

    pub fn mv(self) -> Move {
        self.0 as Move % (1 << 12)
    }
}

/// What the side to move faces. The search builds proofs on it, so it must never be a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    /// This move wins within so many plies.
    Won(Move, i32),
    /// The opponent wins at its next move, whatever is played. This move is as good as any.
    Lost(Move),
    /// The board is full.
    Drawn,
    /// Every other move loses at once.
    Forced(Move),
    /// Any move but those of `moves` loses within four plies.
    Threatened,
    /// None of the above holds, and `moves` gives every legal move.
    Quiet,
}

pub trait SearchBoard: Clone + Send {
    /// The search asks whether to stop once in so many positions.
    const POLL: u64;

    /// Whether a search on this board finds most wins sooner than the prover does.
    const IS_FAST: bool;

    const TUNING: Tuning = WIDE;

    fn cell(&self, mv: Move) -> Cell;

    fn number(&self, cell: Cell) -> Move;

    /// Plays for the side to move, and passes the turn.
    fn make(&mut self, mv: Move);

    /// Takes back the last move.
    fn unmake(&mut self, mv: Move);

    fn situation(&mut self) -> Situation;

    /// Whether this playable move wins at once.
    fn is_win(&self, mv: Move) -> bool;

    /// Whether the side to move may play here, and not lose by a foul.
    fn is_playable(&mut self, mv: Move) -> bool;

    /// Adds the moves of a position that is threatened or quiet. Some may not be playable.
    fn moves(&mut self, is_threatened: bool, list: &mut Vec<Rated>);

    /// Adds the moves that may make a four worth following up. `is_follow_up` narrows them to those
    /// on a line with the last move of the side to move.
    fn fours(&mut self, is_follow_up: bool, list: &mut Vec<Rated>);

    /// The static evaluation of a position that is threatened or quiet.
    fn evaluate(&mut self) -> i32;
}
