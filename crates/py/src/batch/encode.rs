//! Observations and actions of single games in a batch's layout, for `encode` and the environments.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};
use ttt_core::{Batch, BatchError, Game};

use crate::convert::{arrays::OutArrays, items, results};
use crate::exceptions::TicTacToeError;
use crate::game::{This, read};
use crate::rules::PyRules;
use crate::{errors, shutdown};

/// Collects games into a list, checking that they share their rules and fit in a batch. Each is
/// checked as it arrives, so that a huge iterable is refused before it fills the memory.
#[pyfunction]
pub fn gather<'py>(games: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    shutdown::protect_thread();
    let (listed, mut first) = (PyList::empty(games.py()), None);
    for (index, game) in games.try_iter()?.enumerate() {
        let game = game?;
        let rules = read(game.cast()?, Game::rules)?;
        let first = *first.get_or_insert(rules);
        if rules != first {
            let misfit = format!("games[{index}] is {rules}, but games[0] is {first}");
            return Err(TicTacToeError::new_err(misfit));
        }
        Batch::cell_count(index + 1, rules).map_err(errors::batch)?;
        listed.append(game)?;
    }
    first.map(|_| listed).ok_or_else(|| errors::batch(BatchError::Empty))
}

#[pyfunction]
pub fn encode(games: &Bound<'_, PyList>, mut out: OutArrays<2>) -> PyResult<()> {
    let [observations, masks] = out.bytes().map(|array| {
        let each = array.len().div_ceil(games.len().max(1));
        array.chunks_mut(each)
    });
    for ((game, observation), mask) in games.iter().zip(observations).zip(masks) {
        read(game.cast()?, |game| game.observe(observation, mask))?.map_err(errors::batch)?;
    }
    Ok(())
}

#[pyfunction]
pub fn count_actions(rules: &PyRules) -> PyResult<usize> {
    rules.0.actions().map_err(errors::limit)
}

/// For each action, 1 if the board has room for it, even once the game is over.
#[pyfunction]
pub fn open_actions<'py>(game: &This<'py>) -> PyResult<Bound<'py, PyBytes>> {
    let mask = read(game, |game| {
        let actions = game.rules().actions().map_err(errors::limit)?;
        items::collect((0..actions).map(|action| u8::from(game.has_room_for(action))))
    })??;
    results::bytes(game.py(), &mask)
}
