//! The playing search's board for five-in-a-row, which reads threats and moves off the views.

use alloc::vec::Vec;

use super::accumulator::{self, Accumulator};
use super::lines::Tables;
use super::network;
use super::shapes::{FIVE, FORK, FOUR, Shape, USEFUL_FOUR, bits, free_cells};
use super::views::{View, Views};
use super::weights::{Head, WEIGHTS, role};
use crate::game::Game;
use crate::position::Position;
use crate::rules::Cell;
use crate::search::engine::board::{Move, Rated, SearchBoard, Situation};
use crate::search::engine::tuning::{NARROW, Tuning};

/// Black, the side that began, is side 0.
const BLACK: usize = 0;

#[derive(Clone)]
pub struct FiveBoard<'a> {
    tables: &'a Tables,
    views: Views,
    accumulator: Accumulator,
    /// For each side to move.
    heads: [&'static Head; 2],
    turn: usize,
    free: usize,
    /// Under renju, a copy of the marks for the referee's test of fouls.
    position: Option<Position>,
}

impl<'a> FiveBoard<'a> {
    pub fn new(tables: &'a Tables, game: &Game) -> Self {
        let rules = tables.rules;
        let side = |player| usize::from(player != game.first());
        let marks =
            game.history().map(|mark| (rules.index(mark.cell()) as Move, side(mark.player)));
        let views = Views::new(tables, marks);
        Self {
            tables,
            accumulator: Accumulator::new(&views, tables),
            heads: [true, false].map(|is_black| &WEIGHTS.heads[role(rules, is_black)]),
            turn: side(game.turn()),
            free: views.free().count(),
            views,
            position: game.position().filter(|_| rules.properties().has_fouls),
        }
    }

    /// The opponent's forks that only a mark on their own lines can stop.
    ///
    /// Under renju that leaves out black's fouls, and its forks beside two open threes. Such a fork
    /// is legal only while one three is false, which a distant mark can change.
    fn sure_forks(&mut self) -> impl Iterator<Item = View> {
        let (side, tables, position) = (self.turn ^ 1, self.tables, &mut self.position);
        self.views.with(side, FORK).filter(move |fork| {
            let is_three =
                |&line: &usize| tables.line(fork.halves, line).shapes[BLACK] == Shape::OpenThree;
            side != BLACK
                || position.is_none()
                || ((0..4).filter(is_three).count() < 2 && !is_foul(position, side, fork.mv))
        })
    }

    /// Lists the moves that stop every fork, by taking its cell or one that it needs.
    fn add_defences(&mut self, list: &mut Vec<Rated>) {
        let (tables, turn, start) = (self.tables, self.turn, list.len());
        for (count, fork) in self.sure_forks().enumerate() {
            let stops = |&bit: &usize| fork.marked(turn, bit, tables).strengths[turn ^ 1] < FORK;
            let needed = bits(free_cells(fork.halves)).filter(stops);
            // Only the defences that stop the earlier forks too are listed again, and the old go.
            let before = start..list.len();
            for mv in needed.map(|bit| tables.neighbour(fork.mv, bit)).chain([fork.mv]) {
                if count == 0 || list[before.clone()].contains(&Rated::new(0, mv)) {
                    list.push(Rated::new(0, mv));
                }
            }
            list.drain(before);
        }
    }
}

/// Whether a side would lose by a mark on this free cell.
fn is_foul(position: &mut Option<Position>, side: usize, mv: Move) -> bool {
    position.as_mut().filter(|_| side == BLACK).is_some_and(|position| {
        let place = position.layout.place(position.layout.rules.cell_at(mv.into()));
        position.outcome(place, position.black).foul().is_some()
    })
}

impl SearchBoard for FiveBoard<'_> {
    const POLL: u64 = 32;
    const IS_FAST: bool = true;
    const TUNING: Tuning = NARROW;

    fn cell(&self, mv: Move) -> Cell {
        self.tables.rules.cell_at(mv.into())
    }

    fn number(&self, cell: Cell) -> Move {
        self.tables.rules.index(cell) as Move
    }

    fn make(&mut self, mv: Move) {
        self.views.mark(mv, self.turn, self.tables);
        if let Some(position) = &mut self.position {
            let player = [position.black, position.black.opponent()][self.turn];
            position.make(position.layout.place(self.tables.rules.cell_at(mv.into())), player);
        }
        (self.turn, self.free) = (self.turn ^ 1, self.free - 1);
    }

    fn unmake(&mut self, mv: Move) {
        (self.turn, self.free) = (self.turn ^ 1, self.free + 1);
        self.views.unmark();
        self.accumulator.unmark(&self.views);
        if let Some(position) = &mut self.position {
            let player = [position.black, position.black.opponent()][self.turn];
            position.unmake(position.layout.place(self.tables.rules.cell_at(mv.into())), player);
        }
    }

    fn situation(&mut self) -> Situation {
        let (views, own, other) = (&self.views, self.turn % 2, (self.turn + 1) % 2);
        let strongest = [0, 1].map(|side| views.strongest(side));
        let mut is_playable = |mv| !is_foul(&mut self.position, own, mv);
        if strongest[own] >= FIVE
            && let Some(five) = views.with(own, FIVE).next()
        {
            return Situation::Won(five.mv, 1);
        }
        if strongest[other] >= FIVE {
            let mut fives = views.with(other, FIVE);
            let mv = fives.next().expect("a cell has that strength").mv;
            let can_block = fives.next().is_none() && is_playable(mv);
            return if can_block { Situation::Forced(mv) } else { Situation::Lost(mv) };
        }
        if strongest[own] >= FORK
            && let Some(fork) = views.with(own, FORK).find(|fork| is_playable(fork.mv))
        {
            return Situation::Won(fork.mv, 3);
        }
        if self.free == 0 {
            return Situation::Drawn;
        }
        let is_threatened = strongest[other] >= FORK && self.sure_forks().next().is_some();
        if is_threatened { Situation::Threatened } else { Situation::Quiet }
    }

    fn is_win(&self, mv: Move) -> bool {
        self.views.get(mv).strengths[self.turn] >= FIVE
    }

    fn is_playable(&mut self, mv: Move) -> bool {
        self.views.get(mv).halves != 0 && !is_foul(&mut self.position, self.turn, mv)
    }

    fn moves(&mut self, is_threatened: bool, list: &mut Vec<Rated>) {
        let start = list.len();
        if is_threatened {
            self.add_defences(list);
            // A four must be blocked, so it delays the opponent's forks.
            for four in self.views.with(self.turn, FOUR).map(|view| Rated::new(0, view.mv)) {
                if !list[start..].contains(&four) {
                    list.push(four);
                }
            }
        } else {
            list.extend(self.views.free().map(|mv| Rated::new(0, mv)));
        }
        accumulator::update(&mut self.accumulator, &self.views, self.tables);
        network::rate(&self.accumulator, self.heads[self.turn], self.turn, &mut list[start..]);
    }

    fn fours(&mut self, is_follow_up: bool, list: &mut Vec<Rated>) {
        // Under renju any four of white's wins if black may not block it.
        let (turn, may_trap) = (self.turn % 2, self.position.is_some() && self.turn != BLACK);
        let least = if may_trap { FOUR } else { USEFUL_FOUR };
        let add = |view: View| list.push(Rated::new(view.strengths[turn].into(), view.mv));
        if is_follow_up {
            self.views.near_last_but_one().filter(|it| it.strengths[turn] >= least).for_each(add);
        } else {
            self.views.with(turn, least).for_each(add);
        }
    }

    fn evaluate(&mut self) -> i32 {
        accumulator::update(&mut self.accumulator, &self.views, self.tables);
        network::evaluate(&self.accumulator, self.heads[self.turn], self.turn)
    }
}
