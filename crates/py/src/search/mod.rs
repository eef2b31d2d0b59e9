//! `solve`, `analyze`, `winning_moves`, `best_move` and `playouts`.

pub mod engine;
mod results;
pub mod review;
mod watch;

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use ttt_core::{Level, Limits, Tally};

use crate::convert::{Int, at_least, named, pair, seed_or_entropy};
use crate::exceptions::{LimitError, TicTacToeError};
use crate::game::This;
use results::Object;
use watch::{FOREVER, Seconds, callable, limits, run};

const PROGRESS_PERIOD: Duration = Duration::from_millis(200);

/// Prove how the game ends if both sides play perfectly, and find a move that keeps that value.
///
/// With no proof at a limit, or when `stop()` is true, raise TimeoutError. `progress` is called
/// with the nodes so far a few times a second. An error from either callback ends the search.
///
/// Every search takes any unfinished game on up to 1,024 cells, even one that alternate play cannot
/// reach, and alternates from `turn`. It works on a copy without the GIL, and looks at `stop` and
/// Ctrl-C every 10 ms. It runs on the calling thread, in 512 KB of its stack. Its table grows to at
/// most 200 MB, or as far as memory allows, and is freed when it returns. In five-in-a-row `solve`
/// may take 32 MB more, and so may "hard" in any game.
///
/// A finished game is a `GameOverError`, a larger board a `LimitError`, and a negative or NaN limit a
/// `TicTacToeError`. Callbacks that nest searches more than 8 deep get a `RecursionError`.
#[pyfunction]
#[pyo3(signature = (game, *, time_limit=FOREVER, node_limit=None, stop=None, progress=None))]
#[pyo3(text_signature = "(game, *, time_limit=None, node_limit=None, stop=None, progress=None)")]
pub fn solve<'py>(
    game: &This<'py>,
    time_limit: Seconds,
    node_limit: Option<Int>,
    stop: Option<Bound<'_, PyAny>>,
    progress: Option<Bound<'_, PyAny>>,
) -> Object<'py> {
    let (progress, mut last) = (callable("progress", progress)?, Instant::now());
    let solution = run(game, limits(time_limit, node_limit)?, stop, |game, watch| {
        ttt_core::solve(game, |nodes| {
            if let Some(progress) = progress.as_ref().filter(|_| last.elapsed() >= PROGRESS_PERIOD)
            {
                watch.call(|py| progress.call1(py, (nodes,)).map(drop));
                last = Instant::now();
            }
            watch.should_stop(nodes)
        })
    })?;
    results::solution(game.py(), solution)
}

/// Prove the value and the distance to the end of every legal move, as {(row, col): Evaluation}.
///
/// With no proof of them all at a limit, or when `stop()` is true, raise TimeoutError.
/// It costs far more than `solve`, since it must also prove that no win is shorter.
#[pyfunction]
#[pyo3(signature = (game, *, time_limit=FOREVER, node_limit=None, stop=None))]
#[pyo3(text_signature = "(game, *, time_limit=None, node_limit=None, stop=None)")]
pub fn analyze<'py>(
    game: &This<'py>,
    time_limit: Seconds,
    node_limit: Option<Int>,
    stop: Option<Bound<'_, PyAny>>,
) -> Object<'py> {
    let moves = run(game, limits(time_limit, node_limit)?, stop, |game, watch| {
        ttt_core::analyze(game, |nodes| watch.should_stop(nodes))
    })?;
    results::evaluations(game.py(), moves)
}

/// Find every move that forces a win within `plies`, as {(row, col): its exact plies}.
///
/// With no proof of them all at a limit, or when `stop()` is true, raise TimeoutError.
/// On 15x15, 9 plies mostly take under a second. White's wins under renju take longest, since a mark
/// anywhere may change what black is forbidden. Negative `plies` are a `TicTacToeError`.
#[pyfunction]
#[pyo3(signature = (game, plies, *, time_limit=FOREVER, node_limit=None, stop=None))]
#[pyo3(text_signature = "(game, plies, *, time_limit=None, node_limit=None, stop=None)")]
pub fn winning_moves<'py>(
    game: &This<'py>,
    plies: Int,
    time_limit: Seconds,
    node_limit: Option<Int>,
    stop: Option<Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let plies = at_least(0, "plies", &plies)?;
    let wins = run(game, limits(time_limit, node_limit)?, stop, |game, watch| {
        ttt_core::winning_moves(game, plies, |nodes| watch.should_stop(nodes))
    })?;
    wins.into_iter().map(|win| (pair(win.cell), win.plies)).into_py_dict(game.py())
}

/// Choose a (row, col) for the side to move, by the time of a limit or when `stop()` is true.
///
/// `level` is from 1 to 10, or "easy", "medium" or "hard", which are 2, 3 and 10. The default
/// second holds only for "hard" with no `node_limit`. `seed` chooses among equal moves.
/// It is any integer, of which the low 64 bits count, and without one each call differs.
///
/// Every level takes a win in one. From 2 up it otherwise blocks one, unless the block is forbidden.
/// None makes a forbidden move while it has another. "hard" is a new `Engine` for each move. It
/// answers as soon as it has the exact result or must block, and otherwise after nine tenths of the
/// time limit. With a limit of 0 it takes the move that looks best.
#[pyfunction]
#[pyo3(signature = (game, *, level=Level::Hard, time_limit=Seconds::Default(1.0), node_limit=None, seed=None, stop=None))]
#[pyo3(
    text_signature = "(game, *, level='hard', time_limit=1.0, node_limit=None, seed=None, stop=None)"
)]
pub fn best_move(
    game: &This<'_>,
    #[pyo3(from_py_with = level)] level: Level,
    time_limit: Seconds,
    node_limit: Option<Int>,
    seed: Option<Bound<'_, PyAny>>,
    stop: Option<Bound<'_, PyAny>>,
) -> PyResult<(usize, usize)> {
    let seed = seed_or_entropy(game.py(), seed)?;
    let time_limit = match time_limit {
        Seconds::Default(_) if level != Level::Hard => FOREVER,
        time_limit => time_limit,
    };
    run(game, limits(time_limit, node_limit)?.for_move(), stop, |game, watch| {
        ttt_core::best_move(game, level, seed, |nodes| watch.should_stop(nodes)).map(pair)
    })
}

fn level(given: &Bound<'_, PyAny>) -> PyResult<Level> {
    if given.is_instance_of::<PyString>() {
        return named(given);
    }
    let number: Int = given.extract()?;
    Level::new(number.size())
        .map_err(|error| TicTacToeError::new_err(format!("{error}, not {number}")))
}

/// Play `count` uniformly random games from here, and return (x_wins, o_wins, draws).
///
/// A forbidden move is as likely as any other.
#[pyfunction]
#[pyo3(signature = (game, count, *, seed=None))]
pub fn playouts(
    game: &This<'_>,
    count: Int,
    seed: Option<Bound<'_, PyAny>>,
) -> PyResult<(u64, u64, u64)> {
    let refusal = || format!("count must be from 0 to {}, not {count}", i64::MAX);
    let count = match count {
        Int::Small(count @ 0..) => count as u64,
        Int::Huge(_) if !count.is_negative() => return Err(LimitError::new_err(refusal())),
        _ => return Err(TicTacToeError::new_err(refusal())),
    };
    let seed = seed_or_entropy(game.py(), seed)?;
    let Tally { x_wins, o_wins, draws, .. } = run(game, Limits::default(), None, |game, watch| {
        ttt_core::playouts(game, count, seed, |nodes| watch.should_stop(nodes))
    })?;
    Ok((x_wins, o_wins, draws))
}
