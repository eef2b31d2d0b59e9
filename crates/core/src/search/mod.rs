//! The solver, the opponent, playouts and tree search. Each layer uses only those above it:
//!
//! ```text
//! results           what comes out
//! limits, meter     when to stop
//! buckets           the storage of a table that grows
//! gravity/          a board with gravity in one word, its solver, and Connect Four's book
//! node/             marks and lines as bitboards, and what they show without a search
//! proof/            exact values and distances
//! engine/           the engine, which looks ahead where it has no proof, and the easier levels
//! review/           what each move of a game was worth
//! playouts          random games
//! tree/             Monte Carlo tree search that asks a network
//! ```

mod buckets;
mod engine;
mod gravity;
mod limits;
mod meter;
mod node;
mod playouts;
mod proof;
mod results;
mod review;
mod tree;

use alloc::vec::Vec;

use crate::game::Game;
use crate::rules::{Cell, Player};
pub use engine::{Engine, EngineError, Level, LevelError};
pub use gravity::BookAuthor;
pub use limits::Limits;
use meter::Stop;
use node::{Node, searchable_cells, with_bitboards};
use proof::{Proof, ProofTable, Prover};
pub use results::{Evaluation, Report, SearchError, Solution, Tally, Value};
pub use review::{Judgement, Review, ReviewedMove, Reviewer};
pub use tree::{TreeError, TreeOptions, TreeResults, TreeSearch};

/// Proves how the game ends if both sides play perfectly, and finds a move that keeps that value.
///
/// Like every search, it takes any unfinished position, and alternates from [`Game::turn`]. It
/// calls `stop` very often with the work done so far, and ends as soon as that returns true.
///
/// ```
/// use std::time::{Duration, Instant};
/// use ttt_core::{Game, Rules, Value, solve};
///
/// let game = Game::with_rules(Rules::new(5, 6, 4)?);
/// let deadline = Instant::now() + Duration::from_secs(60);
/// assert_eq!(solve(&game, |_nodes| Instant::now() > deadline)?.value, Value::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(game: &Game, mut stop: impl FnMut(u64) -> bool) -> Result<Solution, SearchError> {
    engine::solve(game, &mut stop)
}

/// Proves the value and the distance to the end of every legal move, in row-major order.
///
/// ```
/// use ttt_core::{Value, analyze};
///
/// let moves = analyze(&"XX./OO./...".parse()?, |_| false)?;
/// assert_eq!((moves[0].value, moves[0].plies), (Value::Win, Some(1)));
/// assert_eq!((moves[4].value, moves[4].plies), (Value::Loss, Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze(
    game: &Game,
    mut stop: impl FnMut(u64) -> bool,
) -> Result<Vec<Evaluation>, SearchError> {
    evaluate_each(game, None, &mut stop)
}

/// Evaluates the moves that win within so many plies, or else all. This is not generic, so that
/// the search is not compiled again for each caller.
fn evaluate_each(
    game: &Game,
    within: Option<usize>,
    stop: Stop<'_>,
) -> Result<Vec<Evaluation>, SearchError> {
    let mut moves = Vec::new();
    with_bitboards!(game, |board| {
        let table = &mut ProofTable::for_one_call(board.rules)?;
        let mut prover = Prover::new(board, table, stop);
        let node = &mut Node::new(board, game);
        for bit in node.legal_moves().iter() {
            let proof = match within {
                Some(plies) => prover.win_within(node, bit, plies)?,
                None => Some(prover.evaluate(node, bit)?),
            };
            let Some(Proof { value, plies, .. }) = proof else { continue };
            let plies = (value != Value::Draw).then_some(plies);
            moves.push(Evaluation { cell: board.cell(bit), value, plies });
        }
    });
    moves.sort_unstable_by_key(|evaluation| evaluation.cell);
    Ok(moves)
}

/// Every move that forces a win within `plies`, with its exact distance, in row-major order.
///
/// ```
/// let wins = ttt_core::winning_moves(&"XO./.../...".parse()?, 5, |_| false)?;
/// assert!(wins.len() == 3 && wins.iter().all(|win| win.plies == Some(5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn winning_moves(
    game: &Game,
    plies: usize,
    mut stop: impl FnMut(u64) -> bool,
) -> Result<Vec<Evaluation>, SearchError> {
    evaluate_each(game, Some(plies), &mut stop)
}

/// Chooses a move, and varies among equal ones with `seed`.
///
/// [`Level::Hard`] is a new [`Engine`], except that it makes a forced move at once. When `stop`
/// returns true, it gives its best move so far, not an error.
///
/// ```
/// use ttt_core::{Cell, Level, best_move};
///
/// let reply = best_move(&"X../.../...".parse()?, Level::Hard, 0, |nodes| nodes > 100_000)?;
/// assert_eq!(reply, Cell { row: 1, col: 1 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_move(
    game: &Game,
    level: Level,
    seed: u64,
    mut stop: impl FnMut(u64) -> bool,
) -> Result<Cell, SearchError> {
    engine::best_move(game, level, seed, &mut stop)
}

/// Plays `count` games from here to the end, each move chosen uniformly among the legal ones.
///
/// ```
/// let tally = ttt_core::playouts(&ttt_core::Game::new(3)?, 1000, 0, |_| false)?;
/// assert!(tally.x_wins > tally.o_wins && tally.o_wins > tally.draws);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn playouts(
    game: &Game,
    count: u64,
    seed: u64,
    mut stop: impl FnMut(u64) -> bool,
) -> Result<Tally, SearchError> {
    searchable_cells(game)?;
    let [own, other, draws] = if game.rules().properties().is_plain {
        with_bitboards!(game, |board| {
            playouts::on_bitboards(board, game, count, seed, &mut stop)?
        })
    } else {
        playouts::on_position(game, count, seed, &mut stop)?
    };
    let (x_wins, o_wins) = if game.turn() == Player::X { (own, other) } else { (other, own) };
    Ok(Tally { x_wins, o_wins, draws })
}
