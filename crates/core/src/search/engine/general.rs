//! The playing search's board for rules that have no specialised one. It evaluates by open lines.

use alloc::vec::Vec;

use super::board::{Move, Rated, SearchBoard, Situation};
use super::score::ESTIMATE;
use crate::rules::Cell;
use crate::search::node::Side::{Other, Own};
use crate::search::node::{Bits, LineWeights, Node, PLAY};

/// What an open line adds to the score. The side to move can use its lines first.
const LINE_SCORES: LineWeights = [[0, 800, 400, 100, 13, 4, 2, 1], [0, 800, 300, 75, 12, 4, 2, 1]];

/// The larger methods are not inlined, so that their bitboards stay out of the search's frames.
impl<const W: usize> SearchBoard for Node<'_, W> {
    const POLL: u64 = 16 / W as u64;
    const IS_FAST: bool = false;

    fn cell(&self, mv: Move) -> Cell {
        self.board.cell(mv.into())
    }

    fn number(&self, cell: Cell) -> Move {
        self.board.bit(cell) as Move
    }

    fn make(&mut self, mv: Move) {
        self.play(mv.into());
    }

    fn unmake(&mut self, mv: Move) {
        self.take_back(mv.into());
    }

    #[inline(never)]
    fn situation(&mut self) -> Situation {
        if let Some(bit) = self.wins(Own).first() {
            return Situation::Won(bit as Move, 1);
        }
        let threats = self.wins(Other);
        match threats.first() {
            Some(bit) if threats.has_several() || self.playable(threats).is_empty() => {
                Situation::Lost(bit as Move)
            }
            Some(bit) => Situation::Forced(bit as Move),
            None if self.free.is_empty() => Situation::Drawn,
            None if self.is_plain() && self.defences(2).is_some() => Situation::Threatened,
            None => Situation::Quiet,
        }
    }

    fn is_win(&self, mv: Move) -> bool {
        self.wins(Own).contains(mv.into())
    }

    #[inline(never)]
    fn is_playable(&mut self, mv: Move) -> bool {
        let cell: Bits<W> = [mv.into()].into_iter().collect();
        !self.playable(cell & self.free).is_empty()
    }

    #[inline(never)]
    fn moves(&mut self, is_threatened: bool, list: &mut Vec<Rated>) {
        let cells = is_threatened.then(|| self.defences(2)).flatten().unwrap_or(self.legal_moves());
        let ranking = self.ranked(cells, &PLAY, self.board.k - 1);
        list.extend(
            ranking
                .into_iter()
                .map(|(score, bit)| Rated::new(score.min(1 << 16) as i32, bit as Move)),
        );
    }

    #[inline(never)]
    fn fours(&mut self, _: bool, list: &mut Vec<Rated>) {
        list.extend(
            (self.lacked(Own, 2) & self.legal_moves()).iter().map(|bit| Rated::new(0, bit as Move)),
        );
    }

    #[inline(never)]
    fn evaluate(&mut self) -> i32 {
        let score_of = |side, weights: &[u32]| {
            let count = |lack| self.lacking(side, lack).into_iter().map(Bits::len).sum::<usize>();
            let lacks = 1..self.board.k.min(weights.len());
            lacks.map(|lack| weights[lack] as i32 * count(lack) as i32).sum::<i32>()
        };
        ((score_of(Own, &LINE_SCORES[0]) - score_of(Other, &LINE_SCORES[1])) / 8)
            .clamp(-ESTIMATE, ESTIMATE)
    }
}
