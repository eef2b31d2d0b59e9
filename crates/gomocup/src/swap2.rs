//! Swap2's first three stones. The opponent chooses its side after them, so they should be even.

use fastrand::Rng;
use ttt_core::{Cell, Engine, Game, Report, Rules, Value};

use crate::Result;

/// The largest score that counts as even.
const EVEN: f64 = 0.15;
/// A shallower search says too little to drop an opening.
const LEAST_DEPTH: usize = 3;
/// An opening that stays even for so many nodes is taken.
const ENOUGH_NODES: u64 = 1_000_000;
/// On some small boards no opening is even.
const MOST_TRIES: usize = 10_000;
/// The stones stand within so many rows and columns of the first.
const REACH: usize = 4;

/// Searches random openings, each until its score strays, and returns the one that lasted longest.
pub fn even_opening(
    engine: &mut Engine,
    rules: Rules,
    seed: u64,
    stop: &dyn Fn(u64) -> bool,
) -> Result<[Cell; 3]> {
    let mut rng = Rng::with_seed(seed);
    let (mut best, mut most_nodes, mut spent) = (random_opening(rules, &mut rng), 0, 0);
    for _ in 0..MOST_TRIES {
        let (cells, mut game) = (random_opening(rules, &mut rng), Game::with_rules(rules));
        for cell in cells {
            game.play_at(cell)?;
        }
        let strays = |report: &Report| report.depth >= LEAST_DEPTH && report.score.abs() > EVEN;
        let has_strayed = std::cell::Cell::new(false);
        let is_done = |nodes| has_strayed.get() || nodes >= ENOUGH_NODES || stop(spent + nodes);
        let report = engine.think(&game, seed, is_done, |it| has_strayed.set(strays(it)))?;
        if report.value == Some(Value::Draw) {
            return Ok(cells);
        }
        spent += report.nodes;
        if report.nodes > most_nodes && report.score.abs() <= 2.0 * EVEN {
            (best, most_nodes) = (cells, report.nodes);
        }
        if most_nodes >= ENOUGH_NODES || stop(spent) {
            break;
        }
    }
    Ok(best)
}

fn random_opening(rules: Rules, rng: &mut Rng) -> [Cell; 3] {
    let first = Cell { row: rng.usize(..rules.rows()), col: rng.usize(..rules.cols()) };
    let mut near =
        |at: usize, side: usize| rng.usize(at.saturating_sub(REACH)..side.min(at + REACH + 1));
    loop {
        let [second, third] = [(); 2].map(|()| Cell {
            row: near(first.row, rules.rows()),
            col: near(first.col, rules.cols()),
        });
        if second != first && third != first && second != third {
            return [first, second, third];
        }
    }
}
