//! Which moves a node has, and which of them win.
//!
//! Under plain rules the bitboards are enough to tell. Under a variant they only give candidates,
//! which the node's `Position` then checks against the rules.

use super::bits::{Bit, Bits};
use super::windows::{Node, Side};
use crate::position::Position;
use crate::search::results::Value;

impl<const W: usize> Node<'_, W> {
    /// Whether the rules are plain: a mark may go on any free cell, and never hurts its owner. Most
    /// pruning is sound only then.
    pub fn is_plain(&self) -> bool {
        self.position.is_none()
    }

    /// Whether a side may play on any free cell without a foul, as a pairing strategy requires.
    pub fn may_answer_anywhere(&self, side: Side) -> bool {
        self.position.as_ref().is_none_or(|position| {
            self.board.rules.properties().lets_pairing_stand
                && !(self.has_fouls() && self.player(side) == position.black)
        })
    }

    /// Whether a game can also end with a move of the loser's.
    fn has_fouls(&self) -> bool {
        self.board.rules.properties().has_fouls
    }

    /// Whether a side that can foul is sure of two more moves that are no foul. A foul is on a line
    /// that lacks at most three cells, and the opponent may take two of the other cells.
    pub fn can_wait_twice(&self, side: Side) -> bool {
        self.has_fouls() && (self.free & !self.lacked(side, 4)).len() > 3
    }

    /// The step between the possible lengths of a win. Without fouls the winner makes the last
    /// move, so only every second length can occur.
    pub fn plies_between_wins(&self) -> u16 {
        if self.has_fouls() { 1 } else { 2 }
    }

    pub fn legal_moves(&self) -> Bits<W> {
        match &self.position {
            Some(position) if self.board.rules.has_gravity() => {
                let landing = |col| self.board.bit(position.landing(col));
                (0..self.board.rules.cols()).map(landing).collect::<Bits<W>>() & self.free
            }
            _ => self.free,
        }
    }

    /// Those of these free cells on which the side to move may play, and not lose by a foul.
    #[inline]
    pub fn playable(&mut self, cells: Bits<W>) -> Bits<W> {
        if self.may_answer_anywhere(Side::Own) { cells } else { self.playable_in_variant(cells) }
    }

    #[inline(never)]
    fn playable_in_variant(&mut self, cells: Bits<W>) -> Bits<W> {
        let (legal, player) = (cells & self.legal_moves(), self.player(Side::Own));
        let (board, has_fouls) = (self.board, self.has_fouls());
        let Some(position) = self.position.as_mut().filter(|_| has_fouls) else { return legal };
        legal
            .iter()
            .filter(|&bit| position.outcome(board.place(bit), player).foul().is_none())
            .collect()
    }

    /// The result for the side to move, if this legal move ends the game.
    pub fn ending_by(&mut self, bit: Bit) -> Option<Value> {
        if self.wins(Side::Own).contains(bit) {
            Some(Value::Win)
        } else if self.playable([bit].into_iter().collect()).is_empty() {
            Some(Value::Loss)
        } else {
            (!self.free.has_several()).then_some(Value::Draw)
        }
    }

    /// The cells at which a side would win at once.
    #[inline]
    pub fn wins(&self, side: Side) -> Bits<W> {
        let cells = self.lacked(side, 1);
        match &self.position {
            Some(position) if !cells.is_empty() => self.wins_in_variant(position, side, cells),
            _ => cells,
        }
    }

    #[inline(never)]
    fn wins_in_variant(&self, position: &Position, side: Side, cells: Bits<W>) -> Bits<W> {
        let wins = |&bit: &Bit| {
            position.check_move(self.board.cell(bit)).is_ok()
                && position.wins(self.board.place(bit), self.player(side))
        };
        cells.iter().filter(wins).collect()
    }
}
