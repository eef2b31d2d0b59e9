//! The class `Engine`.

use std::sync::{MutexGuard, TryLockError};

use pyo3::prelude::*;
use ttt_core::Report;

use super::results::{self, Object};
use super::watch::{Seconds, callable, limits, run};
use crate::convert::{Int, at_least, seed_or_entropy};
use crate::exceptions::TicTacToeError;
use crate::game::This;
use crate::lock::Lock;
use crate::{errors, shutdown};

/// A player that keeps what it has found out from one move to the next.
///
/// Its tables grow to at most `memory` megabytes. It runs no more `threads` than there are cores.
/// Each needs up to 16 x cells x cells bytes more for its lists of moves.
///
/// `memory` under 1, or `threads` not from 1 to 1,024, is a `TicTacToeError`, and memory that the
/// machine cannot supply a `MemoryError`. Calling it while it thinks is a `TicTacToeError` too, as it
/// is in a child that was forked then.
#[pyclass(module = "ttt", frozen, subclass, weakref)]
pub struct Engine(Lock<ttt_core::Engine>);

impl Engine {
    /// Fails if the engine is busy. Waiting would deadlock a callback that calls the same engine.
    fn try_lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, ttt_core::Engine>> {
        match self.0.get(py, "engine")?.try_lock() {
            Ok(engine) => Ok(engine),
            Err(TryLockError::Poisoned(error)) => Ok(error.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(TicTacToeError::new_err("the engine is busy thinking"))
            }
        }
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (memory=Int::Small(64), threads=Int::Small(1)))]
    #[pyo3(text_signature = "(memory=64, threads=1)")]
    fn new(py: Python<'_>, memory: Int, threads: Int) -> PyResult<Self> {
        shutdown::protect_thread();
        // Loading `Report` now keeps that out of the first move's time.
        results::classes(py)?;
        let engine = ttt_core::Engine::new(memory.size(), threads.size());
        Ok(Self(Lock::new(engine.map_err(|error| errors::engine(error, &memory, &threads))?)))
    }

    /// Look for the best move, until the result is exact, a limit is hit or `stop()` is true.
    ///
    /// `progress` gets a report at each new depth. An error from either callback ends the search,
    /// and is raised. `seed` chooses among equal moves. `multipv` is how many candidates to report
    /// on. With a `node_limit`, there is a `time_limit` only if you give one.
    ///
    /// The exact result is a draw, the fastest win or the slowest loss. Short of that it ends after
    /// nine tenths of `time_limit`, or a few dozen nodes past `node_limit`, and with threads more. Even
    /// with no time at all it takes a win in one, and blocks one unless the block is forbidden.
    ///
    /// `progress` is also called when the value is proved. Both callbacks run on the calling thread.
    /// A `multipv` under 1 is a `TicTacToeError`. The other errors are those of `solve`.
    #[pyo3(signature = (game, time_limit=Seconds::Default(1.0), node_limit=None, seed=None, stop=None, progress=None, *, multipv=Int::Small(1)))]
    #[pyo3(
        text_signature = "($self, game, time_limit=1.0, node_limit=None, seed=None, stop=None, progress=None, *, multipv=1)"
    )]
    #[expect(clippy::too_many_arguments, reason = "Python's keywords")]
    fn think<'py>(
        &self,
        game: &This<'py>,
        time_limit: Seconds,
        node_limit: Option<Int>,
        seed: Option<Bound<'_, PyAny>>,
        stop: Option<Bound<'_, PyAny>>,
        progress: Option<Bound<'_, PyAny>>,
        multipv: Int,
    ) -> Object<'py> {
        let (limits, seed) = (limits(time_limit, node_limit)?, seed_or_entropy(game.py(), seed)?);
        let (progress, multipv) =
            (callable("progress", progress)?, at_least(1, "multipv", &multipv)?);
        let engine = &mut *self.try_lock(game.py())?;
        let found = run(game, limits.for_move(), stop, |game, watch| {
            let call_progress = |so_far: &[Report]| {
                if let Some(progress) = &progress {
                    watch.call(|py| progress.call1(py, (results::report(py, so_far)?,)).map(drop));
                }
            };
            engine.candidates(game, multipv, seed, |nodes| watch.should_stop(nodes), call_progress)
        })?;
        results::report(game.py(), &found)
    }

    /// Forget earlier searches and free the tables. A game with other rules does this too.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.try_lock(py).map(|mut engine| engine.clear())
    }
}
