//! `solve`: the prover, with help from the playing search on a large board of five-in-a-row.
//!
//! A win there usually needs quiet moves. The prover has to try them all, while the playing search
//! knows which are promising. Only the prover can prove a draw, so the two take turns.

use core::slice;

use super::board::SearchBoard;
use super::five::{self, FiveBoard, Tables};
use super::history::History;
use super::iteration::iterate;
use super::pvs::MAX_DEPTH;
use super::score::{plies_of, proved_value};
use super::table::{TABLE_MEMORY, Table};
use super::worker::Worker;
use crate::game::Game;
use crate::search::meter::{Stop, working_memory};
use crate::search::node::{Node, with_bitboards};
use crate::search::proof::{FIRST_BUDGET, Proof, ProofTable, Prover, SMALL_BOARD};
use crate::search::results::{SearchError, Solution};

/// The playing search visits about this many nodes in the time of one of the prover's.
const SPEED_RATIO: u64 = 4;

pub fn solve(game: &Game, stop: Stop<'_>) -> Result<Solution, SearchError> {
    with_bitboards!(game, |board| {
        let table = &mut ProofTable::for_one_call(board.rules)?;
        let prover = &mut Prover::new(board, table, stop);
        let Proof { value, bit, .. } = take_turns(prover, &mut Node::new(board, game), game)?;
        Ok(Solution { value, cell: board.cell(bit), nodes: prover.meter.nodes })
    })
}

fn take_turns<const W: usize>(
    prover: &mut Prover<'_, W>,
    node: &mut Node<W>,
    game: &Game,
) -> Result<Proof, SearchError> {
    if !five::fits(game.rules()) || node.free.len() <= SMALL_BOARD {
        return Ok(prover.solve(node)?);
    }
    // The prover goes first, since it finds a short win in less time than the tables take to build.
    let mut budget = FIRST_BUDGET;
    if let Some(answer) = prover.try_to_solve(node, budget)? {
        return Ok(answer);
    }
    let tables = Tables::new(game.rules())?;
    let mut table = Table::new(TABLE_MEMORY, working_memory(node.board.len()))?;
    let mut worker = Worker::new(FiveBoard::new(&tables, game), game, History::new(0));
    for depth in 1..=MAX_DEPTH {
        iterate(slice::from_mut(&mut worker), depth, &mut table, &mut prover.meter)?;
        if let (score, Some(mv)) = worker.best
            && let Some(value) = proved_value(score)
        {
            let bit = node.board.bit(worker.board.cell(mv));
            return Ok(Proof { value, bit, plies: plies_of(score) });
        }
        // The prover runs until it has had about as much time as the playing search.
        while (prover.meter.nodes - worker.nodes) * SPEED_RATIO < worker.nodes {
            budget *= 2;
            if let Some(answer) = prover.try_to_solve(node, budget)? {
                return Ok(answer);
            }
        }
    }
    Ok(prover.solve(node)?)
}
