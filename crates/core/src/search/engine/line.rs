//! The moves that the playing search expects.

use alloc::vec::Vec;

use super::board::{Move, SearchBoard, Situation};
use super::history::History;
use super::iteration::metered;
use super::pvs::MAX_DEPTH;
use super::score::is_proved;
use super::table::Table;
use super::worker::Worker;
use crate::game::Game;
use crate::rules::Cell;
use crate::search::meter::{Halt, Meter};

impl<B: SearchBoard> Worker<B> {
    /// The principal variation: this move, and those that the table expects after it.
    pub fn line(&mut self, first: Cell, table: &Table) -> Vec<Cell> {
        let (mut moves, mut next) = (Vec::new(), Some(self.board.number(first)));
        while let Some(mv) = next.filter(|&mv| self.board.is_playable(mv)) {
            let is_last = self.board.is_win(mv);
            self.make(mv);
            moves.push(mv);
            next = match is_last {
                true => None,
                false => self.evident_move().or_else(|| table.get(self.key)?.best),
            };
        }
        moves.iter().rev().for_each(|&mv| self.unmake(mv));
        // The first move stays in the line even if it is a foul, as when black has no other.
        [first].into_iter().chain(moves.iter().skip(1).map(|&mv| self.board.cell(mv))).collect()
    }

    /// One way in which a proved win or loss is played out, from `first` on. `game` is this
    /// worker's position. It searches only where the table has lost a part of the proof.
    pub fn proved_line(
        &self,
        game: &Game,
        first: Cell,
        mut is_winner: bool,
        table: &Table,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Cell>, Halt> {
        let (mut worker, mut game) =
            (Self::new(self.board.clone(), game, History::new(0)), game.clone());
        let mut line = alloc::vec![first];
        while let Some(&cell) = line.last()
            && game.play_at(cell).is_ok_and(|status| !status.is_over())
        {
            worker.enter(worker.board.number(cell));
            is_winner = !is_winner;
            let mv = match worker.evident_move() {
                None if is_winner => worker.winning_move(table, meter)?,
                None => worker.defence(table),
                evident => evident,
            };
            // With no move to choose, only fouls are left.
            let any = || game.legal_moves().ok()?.next();
            line.extend(mv.map(|mv| worker.board.cell(mv)).or_else(any));
        }
        Ok(line)
    }

    fn evident_move(&mut self) -> Option<Move> {
        match self.board.situation() {
            Situation::Won(mv, _) | Situation::Forced(mv) | Situation::Lost(mv) => Some(mv),
            Situation::Drawn | Situation::Threatened | Situation::Quiet => None,
        }
    }

    fn winning_move(&mut self, table: &Table, meter: &mut Meter<'_>) -> Result<Option<Move>, Halt> {
        self.best = (0, None);
        for depth in 1..=MAX_DEPTH {
            if !is_proved(self.best.0) {
                metered(self, meter, |worker, stop| worker.search_to(depth, table, stop))?;
            }
        }
        Ok(self.best.1)
    }

    /// The loser's move that held out longest, or else the one that looks best.
    fn defence(&mut self, table: &Table) -> Option<Move> {
        let known = table.get(self.key).and_then(|entry| entry.best);
        known.filter(|&mv| self.board.is_playable(mv)).or_else(|| {
            let is_threatened = self.board.situation() == Situation::Threatened;
            [is_threatened, false].into_iter().find_map(|is_threatened| {
                self.list_moves(is_threatened, None, None);
                let best = self.take_move(0);
                self.lists.clear();
                Some(best?.mv())
            })
        })
    }
}
