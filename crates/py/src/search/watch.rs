//! What a search needs from the outside: the time, Ctrl-C, and the caller's callbacks.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyOverflowError, PyRecursionError, PyTimeoutError, PyTypeError};
use pyo3::prelude::*;
use ttt_core::{Game, Limits, MAX_SEARCH_CELLS, SearchError};

use crate::convert::{Int, at_least};
use crate::exceptions::TicTacToeError;
use crate::game::{This, read};
use crate::{errors, shutdown};

/// How often a search polls for signals. Each poll takes the GIL, and may have to wait for it.
const SIGNAL_PERIOD: Duration = Duration::from_millis(10);

/// The most searches under way on one thread, each begun by a callback of the one before. Python's
/// own limit on recursion counts only its frames, and would let the stack overflow.
const MAX_NESTED: usize = 8;

thread_local! {
    static NESTED: Cell<usize> = const { Cell::new(0) };
}

/// Counts a search for as long as it lives.
struct Nesting;

impl Nesting {
    fn enter() -> PyResult<Self> {
        if NESTED.get() == MAX_NESTED {
            let cause = format!("callbacks may nest searches at most {MAX_NESTED} deep");
            return Err(PyRecursionError::new_err(cause));
        }
        NESTED.set(NESTED.get() + 1);
        Ok(Self)
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        NESTED.set(NESTED.get() - 1);
    }
}

/// A time limit.
pub enum Seconds {
    /// The caller's: None, or any number from 0 up.
    Given(f64),
    /// A default, which holds unless the search has a limit on its nodes.
    Default(f64),
}

pub const FOREVER: Seconds = Seconds::Default(f64::INFINITY);

impl FromPyObject<'_, '_> for Seconds {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        shutdown::protect_thread();
        let seconds =
            match object.extract::<Option<f64>>() {
                Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
                    if object.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY }
                }
                seconds => seconds?.unwrap_or(f64::INFINITY),
            };
        let refusal = || format!("time_limit must be 0 or more seconds, not {seconds}");
        if seconds >= 0.0 {
            Ok(Self::Given(seconds))
        } else {
            Err(TicTacToeError::new_err(refusal()))
        }
    }
}

pub fn limits(seconds: Seconds, nodes: Option<Int>) -> PyResult<Limits> {
    let seconds = match seconds {
        Seconds::Default(_) if nodes.is_some() => f64::INFINITY,
        Seconds::Given(seconds) | Seconds::Default(seconds) => seconds,
    };
    let nodes = nodes.map(|nodes| at_least(0, "node_limit", &nodes)).transpose()?;
    Ok(Limits::new(Duration::try_from_secs_f64(seconds).ok(), nodes.map(|nodes| nodes as u64)))
}

pub fn callable(name: &str, given: Option<Bound<'_, PyAny>>) -> PyResult<Option<Py<PyAny>>> {
    match given {
        Some(given) if !given.is_callable() => {
            Err(PyTypeError::new_err(format!("{name} must be callable, or None")))
        }
        given => Ok(given.map(Bound::unbind)),
    }
}

/// Decides when a search that runs without the GIL must stop, and makes its calls into Python.
pub struct Watch {
    pub limits: Limits,
    start: Instant,
    next_poll: Cell<Instant>,
    stop: Option<Py<PyAny>>,
    is_stopped: Cell<bool>,
    /// The first error from Python, which ends the search.
    interruption: OnceCell<PyErr>,
}

impl Watch {
    /// Whether the search has reached a limit, or has been called off.
    pub fn should_stop(&self, nodes: u64) -> bool {
        let now = Instant::now();
        self.poll(now) || self.limits.is_reached(now - self.start, nodes)
    }

    /// Whether the caller's `stop` has said so, or Python has raised an error such as Ctrl-C's.
    pub fn poll(&self, now: Instant) -> bool {
        if now >= self.next_poll.get() && !self.is_stopped.get() {
            let ask = |py: Python<'_>| {
                py.check_signals()?;
                self.stop.as_ref().map_or(Ok(false), |stop| stop.call0(py)?.is_truthy(py))
            };
            self.is_stopped.set(self.call(ask) == Some(true));
            self.next_poll.set(Instant::now() + SIGNAL_PERIOD);
        }
        self.is_stopped.get() || self.interruption.get().is_some()
    }

    /// Runs Python code and keeps its error. Does nothing if an earlier call has failed, or if the
    /// interpreter is shutting down.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        self.interruption.get().is_none().then_some(())?;
        Python::try_attach(code)?.map_err(|error| self.interruption.set(error)).ok()
    }
}

/// Runs a search on a copy of the game, without the GIL.
pub fn run<T: Send>(
    game: &This<'_>,
    limits: Limits,
    stop: Option<Bound<'_, PyAny>>,
    search: impl FnOnce(&Game, &Watch) -> Result<T, SearchError> + Send,
) -> PyResult<T> {
    let (start, rules, stop) = (Instant::now(), read(game, Game::rules)?, callable("stop", stop)?);
    let _nesting = Nesting::enter()?;
    // A `stop` that is already true ends the search at once.
    let next_poll = if stop.is_some() { start } else { start + SIGNAL_PERIOD }.into();
    let (is_stopped, interruption) = (false.into(), OnceCell::new());
    let watch = Watch { limits, start, next_poll, stop, is_stopped, interruption };
    // Core refuses a board that is too large, whose copy could take hundreds of megabytes.
    let copy = match rules.rows().saturating_mul(rules.cols()) > MAX_SEARCH_CELLS {
        true => Game::with_rules(rules),
        false => read(game, Game::try_clone)?.map_err(errors::limit)?,
    };
    let (result, watch) = game.py().detach(|| (search(&copy, &watch), { watch }));
    match (result, watch.interruption.into_inner()) {
        (_, Some(error)) => Err(error),
        (Err(SearchError::Stopped), _) if !watch.is_stopped.get() => {
            Err(PyTimeoutError::new_err(format!("no proof within {limits}")))
        }
        (result, _) => result.map_err(errors::search),
    }
}
