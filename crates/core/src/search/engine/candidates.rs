//! MultiPV: a list of root moves, each with its score and its line.
//!
//! At each depth the best few get a search of their own, and a scout asks of each other move only
//! whether it beats the last of them. The prover then works on those few. Once they are exact, it
//! asks the same of the others.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::board::{SearchBoard, Situation};
use super::iteration::{Deepen, Turns, iterate, metered};
use super::pvs::MAX_DEPTH;
use super::score::{
    ESTIMATE, WIN, expected_result, is_losing, is_proved, plies_of, proved, proved_value, seen_from,
};
use super::table::Table;
use super::think::Progress;
use super::worker::Worker;
use crate::game::Game;
use crate::rules::Cell;
use crate::search::meter::Halt;
use crate::search::node::{Bit, Node};
use crate::search::proof::{Proof, Prover};
use crate::search::results::{Report, Value};

struct RootMove {
    bit: Bit,
    /// Outside the best few it is only an upper bound.
    score: i32,
    value: Option<Value>,
    /// Empty if it is out of date.
    line: Vec<Cell>,
    /// Whether it is exact, or proved to be no better than the best few.
    is_settled: bool,
}

impl RootMove {
    /// Takes a score of the playing search's, for the side that replies.
    fn rate(&mut self, reply: i32) {
        self.score = -seen_from(reply, -1);
        self.value = proved_value(self.score);
        self.line.clear();
    }

    fn prove(&mut self, Proof { value, plies, .. }: Proof, line: Vec<Cell>) {
        (self.score, self.value, self.line) = (proved(value, plies), Some(value), line);
    }
}

pub struct Ranker<'a, 'p, const W: usize> {
    game: &'a Game,
    node: Node<'a, W>,
    prover: Prover<'a, W>,
    /// Best first. The first `count` are the candidates.
    moves: Vec<RootMove>,
    count: usize,
    /// The candidates after the last whole step. Within a step their depths differ.
    reports: Vec<Report>,
    progress: Progress<'p>,
}

impl<'a, 'p, const W: usize> Ranker<'a, 'p, W> {
    /// Finds the best `count` of the legal moves that are not among `skipped`.
    pub fn new(
        game: &'a Game,
        node: Node<'a, W>,
        prover: Prover<'a, W>,
        (count, skipped): (usize, &[Cell]),
        progress: Progress<'p>,
    ) -> Self {
        let bits =
            node.legal_moves().iter().filter(|&bit| !skipped.contains(&node.board.cell(bit)));
        let unrated =
            |bit| RootMove { bit, score: 0, value: None, line: Vec::new(), is_settled: false };
        let moves: Vec<_> = bits.map(unrated).collect();
        let count = count.min(moves.len());
        Self { game, node, prover, moves, count, reports: Vec::new(), progress }
    }

    pub fn finish(mut self) -> Vec<Report> {
        self.reports.iter_mut().for_each(|report| report.nodes = self.prover.meter.nodes);
        self.reports
    }

    /// Rates every move with no search, so that there is an answer however soon it is stopped.
    fn glance<B: SearchBoard>(&mut self, worker: &mut Worker<B>) {
        for root in &mut self.moves {
            let (bit, cell) = (root.bit, self.node.board.cell(root.bit));
            let ending = self.node.ending_by(bit).map(|value| Proof { value, bit, plies: 1 });
            if let Some(proof) = ending.or_else(|| self.prover.look_up(&mut self.node, bit)) {
                root.prove(proof, alloc::vec![cell]);
                root.is_settled = true;
                continue;
            }
            let mv = worker.board.number(cell);
            worker.enter(mv);
            root.rate(match worker.board.situation() {
                Situation::Won(_, plies) => WIN - plies,
                Situation::Lost(_) => 2 - WIN,
                _ => worker.board.evaluate(),
            });
            worker.leave(mv);
        }
    }

    /// One turn of the playing search.
    fn look_ahead<B: SearchBoard>(
        &mut self,
        workers: &mut [Worker<B>],
        depth: usize,
        table: &mut Table,
    ) -> Result<(), Halt> {
        let meter = &mut self.prover.meter;
        for index in 0..self.moves.len() {
            let floor = self.moves[self.count - 1].score.min(ESTIMATE);
            let root = &mut self.moves[index];
            if root.value.is_none() && !root.is_settled {
                let mv = workers[0].board.number(self.node.board.cell(root.bit));
                workers.iter_mut().for_each(|worker| worker.enter(mv));
                let rank = index.checked_sub(self.count).filter(|_| !is_losing(floor));
                let scouted = rank.map(|rank| {
                    metered(&mut workers[0], meter, |main, stop| {
                        main.scout(depth, rank + 1, -floor, table, stop)
                    })
                });
                match scouted.transpose()?.filter(|&reply| -reply <= floor) {
                    Some(reply) => root.rate(reply),
                    None => {
                        workers.iter_mut().for_each(|worker| worker.best = (-root.score, None));
                        iterate(workers, depth, table, meter)?;
                        root.rate(workers[0].best.0);
                    }
                }
                workers.iter_mut().for_each(|worker| worker.leave(mv));
            }
            let score = root.score;
            let place = self.moves[..index].partition_point(|earlier| earlier.score >= score);
            self.moves[place..=index].rotate_right(1);
        }
        Ok(())
    }

    /// One turn of the prover. Says whether it has found out anything.
    fn prove(&mut self, budget: u64) -> Result<bool, Halt> {
        let (best, others) = self.moves.split_at_mut(self.count);
        let last = &best[self.count - 1];
        let floor = last.value.filter(|_| best.iter().all(|root| root.is_settled));
        let floor = floor.map(|value| (value, plies_of(last.score), last.score));
        let open = if floor.is_some() { others } else { best };
        let (node, prover, mut has_news) = (&mut self.node, &mut self.prover, false);
        for root in open.iter_mut().filter(|root| !root.is_settled) {
            let bit = root.bit;
            if let Some((value, plies, score)) = floor {
                // Losses are sorted by upper bounds, so none of the others lasts longer.
                let is_better = match root.value {
                    Some(Value::Loss | Value::Draw) => Some(false),
                    _ => {
                        prover.attempt(budget, |it| it.beats(node, bit, value, plies).map(Some))?
                    }
                };
                match is_better {
                    None => break,
                    Some(true) => {}
                    Some(false) => {
                        (root.score, root.is_settled) = (root.score.min(score), true);
                        continue;
                    }
                }
            }
            let budget = budget / self.count as u64;
            let value = match root.value {
                None if floor.is_none() => match prover.try_move(node, bit, budget)? {
                    Some(proof) if proof.value != Value::Draw => {
                        root.prove(proof, prover.proved_line(node.clone(), proof)?);
                        has_news = true;
                        proof.value
                    }
                    Some(_) => Value::Draw,
                    None => continue,
                },
                // Only a win beats a draw or another win.
                known => known.unwrap_or(Value::Win),
            };
            let exact = |it: &mut Prover<W>| it.with_distance(node, bit, value).map(Some);
            if let Some(proof) = prover.attempt(budget, exact)? {
                root.prove(proof, prover.perfect_line(node.clone(), proof)?);
                (root.is_settled, has_news) = (true, true);
            }
        }
        Ok(has_news)
    }

    /// Finds the rest of the lines that the book has begun. That takes a search, so it comes last.
    fn play_out(&mut self) -> Result<(), Halt> {
        for index in 0..self.count {
            let (bit, line) = (self.moves[index].bit, &mut self.reports[index].line);
            if line.len() == 1
                && self.node.ending_by(bit).is_none()
                && let Some(proof) = self.prover.look_up(&mut self.node, bit)
            {
                self.prover.play_out(self.node.clone(), proof, line)?;
                (self.progress)(&self.reports);
            }
        }
        Ok(())
    }

    /// Makes the reports, and their lines.
    fn conclude<B: SearchBoard>(
        &mut self,
        main: &mut Worker<B>,
        depth: usize,
        table: &Table,
    ) -> Result<(), Halt> {
        self.moves.sort_by_key(|root| Reverse(root.score));
        let meter = &mut self.prover.meter;
        for root in self.moves[..self.count].iter_mut().filter(|root| root.line.is_empty()) {
            let cell = self.node.board.cell(root.bit);
            root.line = match root.value {
                Some(value) => {
                    main.proved_line(self.game, cell, value == Value::Win, table, meter)?
                }
                None => main.line(cell, table),
            };
        }
        let free = self.node.free.len();
        let report = |root: &RootMove| Report {
            cell: root.line[0],
            line: root.line.clone(),
            score: root.value.map_or(expected_result(root.score), |value| f64::from(value as i8)),
            value: root.value,
            plies: is_proved(root.score).then(|| plies_of(root.score).clamp(root.line.len(), free)),
            depth,
            nodes: meter.nodes,
        };
        self.reports = self.moves[..self.count].iter().map(report).collect();
        // The first value is also the position's, and is no draw while another move may yet win.
        if self.moves.iter().any(|root| root.value.is_none() && !root.is_settled) {
            self.reports[0].value.take_if(|value| *value == Value::Draw);
        }
        Ok(())
    }
}

impl<const W: usize> Deepen for Ranker<'_, '_, W> {
    fn deepen<B: SearchBoard>(
        &mut self,
        workers: &mut [Worker<B>],
        table: &mut Table,
    ) -> Result<(), Halt> {
        if self.count == 0 {
            return Ok(());
        }
        self.glance(&mut workers[0]);
        self.conclude(&mut workers[0], 0, table)?;
        if self.moves.iter().all(|root| root.is_settled) {
            (self.progress)(&self.reports);
        }
        let (mut turns, mut depth) = (Turns::new(), 0);
        while self.moves.iter().any(|root| !root.is_settled) {
            if depth < MAX_DEPTH {
                depth += 1;
                self.look_ahead(workers, depth, table)?;
                self.conclude(&mut workers[0], depth, table)?;
                (self.progress)(&self.reports);
            }
            let budget = turns.next(&workers[0], self.node.free.len(), self.reports[0].score);
            if self.prove(budget)? || self.moves.iter().all(|root| root.is_settled) {
                self.conclude(&mut workers[0], depth, table)?;
                (self.progress)(&self.reports);
            }
        }
        self.play_out()
    }
}
