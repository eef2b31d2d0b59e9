//! The yes-or-no questions that the prover answers. A value takes two: can the side to move force
//! a win, and can it stop its opponent from forcing one?

use crate::search::node::Bit;
use crate::search::results::Value;

/// The wins that count for the attacker.
#[derive(Clone, Copy)]
pub enum Win {
    Any,
    /// A win within this many plies.
    Within(u16),
    /// Victory by continuous threats: a VCF, after at most this many moves that each threaten one.
    /// Few moves do, so this finds deep wins on large boards. It may miss some, so its failure
    /// proves nothing.
    Vct(u16),
}

/// What the side to move is after: to force a win, or to stop one.
#[derive(Clone, Copy)]
pub struct Goal {
    pub attacks: bool,
    pub win: Win,
}

/// Whether the side to move reaches a goal.
#[derive(Clone, Copy)]
pub struct Answer {
    /// A move that reaches it, if one does.
    pub best: Option<Bit>,
    /// If it is the attacker who succeeds, the length of the longest line in the proof.
    pub plies: u16,
}

/// More moves than any game has.
const UNLIMITED: u16 = 2 * crate::rules::MAX_SEARCH_CELLS as u16;

impl Goal {
    pub fn attack(win: Win) -> Self {
        Self { attacks: true, win }
    }

    pub fn defend(win: Win) -> Self {
        Self { attacks: false, win }
    }

    pub fn is_vct(self) -> bool {
        matches!(self.win, Win::Vct(_))
    }

    /// How many plies are left for the attacker to win in.
    pub fn plies(self) -> usize {
        usize::from(if let Win::Within(plies) = self.win { plies } else { UNLIMITED })
    }

    /// How many of those plies are the attacker's moves.
    pub fn moves(self) -> usize {
        (self.plies() + usize::from(self.attacks)) / 2
    }

    /// Whether the side to move reaches it, given its exact value and the plies to the end.
    pub fn is_reached(self, value: Value, plies: usize) -> bool {
        let attacker = if self.attacks { value } else { value.opposite() };
        (attacker == Value::Win && plies <= self.plies()) == self.attacks
    }

    /// The most cells that a line worth playing on may lack. A move can threaten a VCF only if it
    /// leaves a line at most two cells short.
    pub fn horizon(self) -> usize {
        if self.is_vct() { 3 } else { self.moves() }
    }

    /// The opponent's goal after a move. The move reaches this goal exactly if the opponent then
    /// misses that one. A forced block does not count as one of a VCT's threats.
    pub fn reply(self, is_forced: bool) -> Self {
        let win = match self.win {
            Win::Within(plies) => Win::Within(plies - 1),
            Win::Vct(threats) if self.attacks && !is_forced => Win::Vct(threats - 1),
            win @ (Win::Any | Win::Vct(_)) => win,
        };
        Self { attacks: !self.attacks, win }
    }

    /// How easy the goal is, among goals of its kind. A move that reaches a goal also reaches every
    /// easier one, so the table can store bounds. More moves make an attack easier and a defence
    /// harder.
    pub fn ease(self) -> u16 {
        let moves = match self.win {
            Win::Any => UNLIMITED,
            Win::Within(moves) | Win::Vct(moves) => moves,
        };
        if self.attacks { moves } else { UNLIMITED - moves }
    }
}
