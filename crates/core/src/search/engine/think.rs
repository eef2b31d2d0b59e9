//! One call of `think`: the playing search and the prover take turns, until one has a proof.

use alloc::vec;
use alloc::vec::Vec;
use core::slice;

use super::board::SearchBoard;
use super::iteration::{Deepen, QUICK_BUDGET, Turns, iterate};
use super::pvs::MAX_DEPTH;
use super::score::{expected_result, plies_of, proved, proved_value};
use super::table::Table;
use super::worker::Worker;
use crate::game::Game;
use crate::random::generator;
use crate::rules::Cell;
use crate::search::meter::Halt;
use crate::search::node::Side::Own;
use crate::search::node::{Bit, Node};
use crate::search::proof::{Proof, Prover, SMALL_BOARD};
use crate::search::results::{Report, Value};

/// Gets the candidates so far, best first.
pub type Progress<'a> = &'a mut dyn FnMut(&[Report]);

pub struct Thinker<'a, 'p, const W: usize> {
    game: &'a Game,
    node: Node<'a, W>,
    prover: Prover<'a, W>,
    /// The moves that are worth a look, in the order that the seed gave them.
    moves: Vec<Bit>,
    /// The best so far, which is the result whenever the search is stopped.
    report: Report,
    progress: Option<Progress<'p>>,
}

impl<'a, 'p, const W: usize> Thinker<'a, 'p, W> {
    pub fn new(
        game: &'a Game,
        seed: u64,
        mut node: Node<'a, W>,
        prover: Prover<'a, W>,
        progress: Option<Progress<'p>>,
    ) -> Self {
        let moves = node.shuffled_moves(&mut generator(seed));
        let first = opening(&node, &moves).or(moves.first().copied());
        let cell = node.board.cell(first.unwrap_or_else(|| node.likeliest_move()));
        let report = Report {
            cell,
            line: vec![cell],
            score: 0.0,
            value: None,
            plies: None,
            depth: 0,
            nodes: 0,
        };
        Self { game, node, prover, moves, report, progress }
    }

    pub fn finish(self) -> Report {
        Report { nodes: self.prover.meter.nodes, ..self.report }
    }

    pub fn has_value(&self) -> bool {
        self.report.value.is_some()
    }

    /// Takes the exact result from the book, if that has every move, and says whether it has. The
    /// rest of the line needs a search, so the result stands even if that is stopped.
    pub fn consult_book(&mut self) -> bool {
        let proofs = self.moves.iter().map(|&bit| self.prover.look_up(&mut self.node, bit));
        let proofs = proofs.collect::<Option<Vec<_>>>().filter(|_| self.node.wins(Own).is_empty());
        let best = proofs.into_iter().flatten().min_by_key(|it| -proved(it.value, it.plies));
        let Some(proof) = best else { return false };
        let mut line = vec![self.node.board.cell(proof.bit)];
        if self.progress.is_some() {
            _ = self.prover.play_out(self.node.clone(), proof, &mut line);
        }
        self.record(proof, line);
        self.announce();
        true
    }

    /// Gives the prover a short first turn. If that solves a small game, the playing search's
    /// tables need never be built.
    pub fn prove_quickly(&mut self) -> Result<(), Halt> {
        if self.has_value() {
            self.announce();
        }
        if self.node.free.len() <= SMALL_BOARD { self.prove(QUICK_BUDGET) } else { Ok(()) }
    }

    /// Resumes a win that was proved at an earlier move, and may now have one of these lengths in
    /// plies. A search from scratch might be stopped first, or find only a longer win.
    pub fn recall(&mut self, lengths: impl Iterator<Item = usize>) -> Result<(), Halt> {
        self.prover.recall(&mut self.node, lengths).map_or(Ok(()), |win| self.adopt(win))
    }

    /// One turn of the playing search.
    fn look_ahead<B: SearchBoard>(
        &mut self,
        workers: &mut [Worker<B>],
        depth: usize,
        table: &mut Table,
    ) -> Result<(), Halt> {
        let result = iterate(workers, depth, table, &mut self.prover.meter);
        let main = &mut workers[0];
        let (score, best) = main.best;
        let plies = plies_of(score);
        // A win that was recalled stands, unless this search has a shorter one.
        if self.report.plies.is_none_or(|recalled| plies < recalled) {
            let cell = best.map_or(self.report.cell, |mv| main.board.cell(mv));
            if !self.has_value() {
                (self.report.cell, self.report.line) = (cell, main.line(cell, table));
                self.report.score = expected_result(score);
            }
            if let Some(value) = proved_value(score) {
                let game = self.game;
                self.settle(
                    Proof { value, bit: self.node.board.bit(cell), plies },
                    |prover, _| main.proved_line(game, cell, score > 0, table, &mut prover.meter),
                )?;
            }
        }
        result.map(|()| self.announce())
    }

    /// One turn of the prover, if the value is still open.
    fn prove(&mut self, budget: u64) -> Result<(), Halt> {
        if !self.has_value()
            && let Some(proof) = self.prover.prove(&mut self.node, budget)?
        {
            // In a lost position the playing search's move resists better than the prover's.
            let held = self.node.board.bit(self.report.cell);
            self.adopt(if proof.value == Value::Loss {
                Proof { bit: held, ..proof }
            } else {
                proof
            })?;
            self.announce();
        }
        Ok(())
    }

    /// Takes a result of the prover's. The move counts even if the search is stopped before its line.
    fn adopt(&mut self, proof: Proof) -> Result<(), Halt> {
        let cell = self.node.board.cell(proof.bit);
        if cell != self.report.cell {
            (self.report.cell, self.report.line) = (cell, vec![cell]);
        }
        let so_far = self.report.line.clone();
        self.settle(proof, |prover, node| match proof.value {
            Value::Draw => Ok(so_far),
            Value::Win | Value::Loss => prover.proved_line(node, proof),
        })
    }

    /// Reports a proof, but only together with its line, unless the caller wants just the move.
    fn settle(
        &mut self,
        proof: Proof,
        line: impl FnOnce(&mut Prover<'a, W>, Node<'a, W>) -> Result<Vec<Cell>, Halt>,
    ) -> Result<(), Halt> {
        let line = match self.progress {
            Some(_) => line(&mut self.prover, self.node.clone())?,
            None => vec![self.node.board.cell(proof.bit)],
        };
        self.record(proof, line);
        Ok(())
    }

    fn record(&mut self, Proof { value, plies, .. }: Proof, line: Vec<Cell>) {
        let plies = (value != Value::Draw).then(|| plies.clamp(line.len(), self.node.free.len()));
        let (score, value) = (f64::from(value as i8), Some(value));
        self.report = Report { cell: line[0], line, score, value, plies, ..self.report };
    }

    /// Counts one more depth, and tells the caller.
    fn announce(&mut self) {
        (self.report.depth, self.report.nodes) = (self.report.depth + 1, self.prover.meter.nodes);
        self.progress.iter_mut().for_each(|progress| progress(slice::from_ref(&self.report)));
    }

    /// Once the value is proved, finds the fastest win or the slowest loss, with perfect play.
    pub fn refine(&mut self) -> Result<(), Halt> {
        let Some(value) = self.report.value else { return Ok(()) };
        let mut bit = self.node.board.bit(self.report.cell);
        if value == Value::Loss {
            // The move that held out best so far stays, until another is proved to last longer.
            if let Some(place) = self.moves.iter().position(|&other| other == bit) {
                self.moves[..=place].rotate_right(1);
            }
        }
        let plies = self.prover.refine(&mut self.node, value, &self.moves, &mut bit);
        // If that was stopped, a report keeps the move that its line and its plies belong to.
        if value == Value::Loss && self.progress.is_none() {
            self.report.cell = self.node.board.cell(bit);
        }
        let proof = Proof { value, bit, plies: plies? };
        self.settle(proof, |prover, node| prover.perfect_line(node, proof))
    }
}

impl<const W: usize> Deepen for Thinker<'_, '_, W> {
    /// The prover gets a turn after each depth, until the value is proved.
    fn deepen<B: SearchBoard>(
        &mut self,
        workers: &mut [Worker<B>],
        table: &mut Table,
    ) -> Result<(), Halt> {
        let only = opening(&self.node, &self.moves).map(|bit| self.node.board.cell(bit));
        for worker in &mut *workers {
            worker.only_move = only.map(|cell| worker.board.number(cell));
        }
        let mut turns = Turns::new();
        for depth in 1.. {
            if depth <= MAX_DEPTH {
                self.look_ahead(workers, depth, table)?;
            }
            self.prove(turns.next(&workers[0], self.node.free.len(), self.report.score))?;
            if self.has_value() {
                break;
            }
        }
        Ok(())
    }
}

/// On an empty board, a move at the centre or next to it, or under gravity in the middle column. A
/// search sees little difference between the cells that are clear of the edges, but people do.
fn opening<const W: usize>(node: &Node<W>, moves: &[Bit]) -> Option<Bit> {
    let rules = node.board.rules;
    let is_central = |Cell { row, col }| {
        let (down, across) =
            ((2 * row + 1).abs_diff(rules.rows()), (2 * col + 1).abs_diff(rules.cols()));
        if rules.has_gravity() { across <= 1 } else { down + across <= 2 }
    };
    let is_empty = node.free.len() == node.board.len();
    moves.iter().copied().find(|&bit| is_empty && is_central(node.board.cell(bit)))
}
