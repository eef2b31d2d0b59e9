//! The playing search's board for games with gravity. It judges threats by the parity of their
//! rows.

use alloc::vec;
use alloc::vec::Vec;

use super::board::{Move, Rated, SearchBoard, Situation};
use super::score::ESTIMATE;
use crate::game::Game;
use crate::rules::Cell;
use crate::search::gravity::{Columns, Marks, Word};

// A *threat* is a free cell that would complete a line. When the columns fill up two cells at a
// time, each side gets every second row, and a threat on one of its side's rows is *due*: these are
// the odd and even threats of Connect Four. The five weights below are rounded from a regression on
// 10,000 solved positions of that game.

/// The weight of how well the marks are placed, by `Columns::worth`.
const PLACEMENT: i32 = 4;
/// A cell that one more mark would make a threat, and the bonus if that threat would be due.
const HALF_THREAT: i32 = 8;
const DUE_HALF_THREAT: i32 = 15;
const THREAT: i32 = 40;
/// Two threats, one right above the other. They win as soon as the column fills up to them.
const STACKED_THREATS: i32 = 260;
/// The score when the opponent wins by follow-up: by answering in the column just played.
const ZUGZWANG: i32 = -ESTIMATE / 2;

#[derive(Clone)]
pub struct GravityBoard {
    columns: Columns<u128>,
    /// The positions from the root on, each with how much better the mover's marks are placed.
    path: Vec<(Marks<u128>, i32)>,
}

impl GravityBoard {
    /// Returns `None` unless the game has gravity and its board fits in 128 bits.
    pub fn new(game: &Game) -> Option<Self> {
        let columns = Columns::<u128>::new(game.rules())?;
        let marks = columns.marks(game);
        let [own, other] = [marks.own, marks.other()]
            .map(|cells| cells.bits().map(|cell| columns.worth(cell)).sum::<i32>());
        Some(Self { columns, path: vec![(marks, own - other)] })
    }

    fn now(&self) -> (Marks<u128>, i32) {
        self.path[self.path.len() - 1]
    }

    fn rated(&self, cell: u128) -> Rated {
        let marks = self.now().0;
        Rated::new(
            4 * self.columns.rating(marks, cell, self.columns.after(marks, cell)),
            cell.index() as Move,
        )
    }
}

impl SearchBoard for GravityBoard {
    const POLL: u64 = 32;
    const IS_FAST: bool = false;

    fn cell(&self, mv: Move) -> Cell {
        self.columns.cell(mv.into())
    }

    fn number(&self, cell: Cell) -> Move {
        self.columns.index(cell) as Move
    }

    fn make(&mut self, mv: Move) {
        let (marks, lead) = self.now();
        self.path.push((self.columns.after(marks, 1 << mv), -lead - self.columns.worth(1 << mv)));
    }

    fn unmake(&mut self, _: Move) {
        self.path.pop();
    }

    fn situation(&mut self) -> Situation {
        let marks = self.now().0;
        let (playable, safe) = (self.columns.playable(marks.taken), self.columns.safe_moves(marks));
        let [wins, blocks] = marks.threats.map(|threats| threats & playable);
        match safe.count() {
            _ if playable == 0 => Situation::Drawn,
            _ if wins != 0 => Situation::Won(wins.index() as Move, 1),
            0 => Situation::Lost(if blocks == 0 { playable } else { blocks }.index() as Move),
            1 => Situation::Forced(safe.index() as Move),
            _ => Situation::Quiet,
        }
    }

    fn is_win(&self, mv: Move) -> bool {
        self.now().0.threats[0] >> mv & 1 == 1
    }

    fn is_playable(&mut self, mv: Move) -> bool {
        self.columns.playable(self.now().0.taken).unbounded_shr(mv.into()) & 1 == 1
    }

    fn moves(&mut self, _: bool, list: &mut Vec<Rated>) {
        let marks = self.now().0;
        let safe = self.columns.safe_moves(marks);
        // A move under the opponent's threat is listed only because a proof must try them all.
        let unsafe_moves = (self.columns.playable(marks.taken) & !safe).bits();
        list.extend(safe.bits().map(|cell| self.rated(cell)));
        list.extend(unsafe_moves.map(|cell| Rated::new(-ESTIMATE, cell.index() as Move)));
    }

    fn fours(&mut self, _: bool, list: &mut Vec<Rated>) {
        let marks = self.now().0;
        let is_four = |&cell: &u128| {
            let after = self.columns.after(marks, cell);
            after.threats[1] & self.columns.playable(after.taken) != 0
        };
        list.extend(
            self.columns.safe_moves(marks).bits().filter(is_four).map(|cell| self.rated(cell)),
        );
    }

    fn evaluate(&mut self) -> i32 {
        let ((marks, lead), columns) = (self.now(), &self.columns);
        let free = columns.free(marks.taken);
        // If the columns fill up in pairs, the side to move gets the `upper` rows when an odd
        // number of cells is free.
        let own_rows = if free % 2 == 1 { columns.upper } else { !columns.upper };
        let (rows, playable) = ([own_rows, !own_rows], columns.playable(marks.taken));
        let worth = |side: usize, cells: u128| {
            // A side cannot use the cell just above an opposing threat, nor any cell above one that
            // is due.
            let above = marks.threats[side ^ 1] << 1 & columns.cells;
            let reach = columns.below(above & rows[side]) & !above;
            let threats = marks.threats[side] & reach;
            let halves = columns.half_threats(cells, marks.taken) & reach & !playable & !threats;
            THREAT * threats.count()
                + STACKED_THREATS * i32::from(threats & threats >> 1 != 0)
                + HALF_THREAT * halves.count()
                + DUE_HALF_THREAT * (halves & rows[side]).count()
        };
        let estimate = (PLACEMENT * lead + worth(0, marks.own) - worth(1, marks.other()))
            .clamp(ZUGZWANG, -ZUGZWANG);
        match columns.follow_up_bound(marks, free) {
            None => estimate,
            Some(0) => estimate.min(0),
            Some(_) => ZUGZWANG + estimate / 2,
        }
    }
}
