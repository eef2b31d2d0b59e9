//! When two games are the same position, whatever the order of their moves.

use core::hash::{Hash, Hasher};

use super::referee::Game;
use crate::random;
use crate::rules::{Ending, Move, Player, Rules};

impl Game {
    /// What equal games share beside their marks: the rules, the turn, and under renju who is black
    /// and whether the last move was a foul.
    pub(super) fn state_beside_marks(&self) -> (Rules, Player, Option<Player>, bool) {
        let is_foul = matches!(self.ending(), Some(Ending::Foul(_)));
        (self.rules(), self.turn(), self.black(), is_foul)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let summary = |game: &Self| (game.state_beside_marks(), game.history().len());
        let is_shared = |mark: Move| other.get(mark.row, mark.col) == Ok(Some(mark.player));
        summary(self) == summary(other) && self.history().all(is_shared)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A sum is the same in any order of moves, as equality is.
        let keys = self.history().map(|mark| random::zobrist(mark.cell(), mark.player) as u64);
        let marks = keys.fold(0, u64::wrapping_add);
        (self.state_beside_marks(), marks).hash(state);
    }
}
