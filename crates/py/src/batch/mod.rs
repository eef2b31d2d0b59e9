//! The native half of `ttt.batch`. Python allocates the arrays, and this module fills them.

mod actions;
pub mod encode;
pub mod trees;

use std::sync::PoisonError;

use pyo3::prelude::*;
use ttt_core::{Batch, BatchError, Game, Rules};

use crate::convert::arrays::{OutArrays, fill};
use crate::convert::{Int, items, seed_or_entropy};
use crate::errors;
use crate::exceptions::TicTacToeError;
use crate::game::{This, TicTacToe, read};
use crate::lock::Lock;
use crate::rules::PyRules;
use actions::Refusal;

#[pyclass(module = "ttt._ttt", frozen)]
pub struct Games {
    #[pyo3(get)]
    size: usize,
    rules: Rules,
    batch: Lock<Batch>,
}

#[pymethods]
impl Games {
    /// Makes new games, or restores a `snapshot` from its arrays (`saved`) and random state
    /// (`seed`).
    #[new]
    #[pyo3(signature = (size, rules, seed, saved=None))]
    fn new(
        py: Python<'_>,
        size: Int,
        rules: &PyRules,
        seed: Option<Bound<'_, PyAny>>,
        mut saved: Option<OutArrays<2>>,
    ) -> PyResult<Self> {
        let (size, rules, seed) = (size.size(), rules.0, seed_or_entropy(py, seed)?);
        let batch = match saved.as_mut().map(OutArrays::bytes) {
            Some([observation, lost]) => {
                let lost = items::collect(lost.iter().map(|&lost| lost != 0))?;
                py.detach(|| Batch::resume_with_lost(size, rules, observation, &lost, seed))
            }
            None => py.detach(|| Batch::new(size, rules, seed)),
        };
        Ok(Self { size, rules, batch: Lock::new(batch.map_err(errors::batch)?) })
    }

    fn reset(&self, py: Python<'_>, mut step: OutArrays<5>) -> PyResult<()> {
        let reset = |batch: &mut Batch| {
            batch.reset();
            write_step(batch, &mut step)
        };
        self.with_batch(py, reset)?.map_err(errors::batch)
    }

    fn reset_to(&self, given: &Bound<'_, PyAny>, mut step: OutArrays<5>) -> PyResult<()> {
        let (size, mut games) = (self.size, Vec::new());
        for game in given.try_iter()?.take(size + 1) {
            items::push(&mut games, self.copy(game?.cast()?)?)?;
        }
        if games.len() > size {
            return Err(TicTacToeError::new_err(format!("games must have {size} items, not more")));
        }
        let reset = |batch: &mut Batch| {
            batch.reset_to(&games)?;
            write_step(batch, &mut step)
        };
        self.with_batch(given.py(), reset)?.map_err(errors::batch)
    }

    /// Restart from `start` each game whose byte in `which` is 1. Unless `given` is empty, each
    /// such game then plays its action from `given`.
    fn restart(
        &self,
        which: &[u8],
        start: &This<'_>,
        given: &Bound<'_, PyAny>,
        mut step: OutArrays<5>,
    ) -> PyResult<()> {
        let (py, mut game) = (start.py(), self.copy(start)?);
        let actions = actions::read(given, self.size)?;
        let restart = |batch: &mut Batch| {
            for index in (0..which.len()).filter(|&index| which[index] == 1) {
                if let Some(&action) = actions.get(index) {
                    game.play_action(action as usize)
                        .map_err(|cause| Refusal::Action(index, cause))?;
                }
                batch.set_game(index, &game)?;
                if !actions.is_empty() {
                    game.undo();
                }
            }
            Ok(write_step(batch, &mut step)?)
        };
        self.with_batch(py, restart)?
            .map_err(|refusal: Refusal| refusal.into_error(self.rules, given))
    }

    fn game(&self, py: Python<'_>, index: usize) -> PyResult<TicTacToe> {
        TicTacToe::holding(self.with_batch(py, |batch| batch.game(index))?.map_err(errors::batch)?)
    }

    fn step(&self, given: &Bound<'_, PyAny>, mut step: OutArrays<5>) -> PyResult<()> {
        let actions = actions::read(given, self.size)?;
        let outcome = self.with_batch(given.py(), |batch| {
            batch.step(&actions)?;
            write_step(batch, &mut step)
        })?;
        outcome.map_err(|error| Refusal::from(error).into_error(self.rules, given))
    }

    fn sample(&self, py: Python<'_>, mut out: OutArrays<1>) -> PyResult<()> {
        let mut actions = items::with_capacity(self.size)?;
        let sample = |batch: &mut Batch| {
            actions.resize(self.size, 0);
            batch.sample(&mut actions)?;
            fill(out.bytes()[0], actions.iter().map(|&action| i64::from(action).to_ne_bytes()));
            Ok(())
        };
        self.with_batch(py, sample)?.map_err(errors::batch)
    }

    /// Write the final observation and which games were lost by a forbidden move. Return the random
    /// state.
    fn snapshot(&self, py: Python<'_>, mut out: OutArrays<2>) -> PyResult<u64> {
        let snapshot = |batch: &mut Batch| {
            let [observation, lost] = out.bytes();
            fill(lost, batch.lost().iter().map(|&lost| [u8::from(lost)]));
            batch.observe_final(observation).map(|()| batch.random_state())
        };
        self.with_batch(py, snapshot)?.map_err(errors::batch)
    }
}

impl Games {
    /// Copies a game for the batch. A game with other rules may be huge, so an empty one with those
    /// rules stands in for it, which core refuses with the same error.
    fn copy(&self, game: &This<'_>) -> PyResult<Game> {
        let copy = |game: &Game| match game.rules() {
            rules if rules == self.rules => game.try_clone(),
            rules => Ok(Game::with_rules(rules)),
        };
        read(game, copy)?.map_err(errors::limit)
    }

    /// Runs `work` on the batch. The GIL is released before the lock is taken, so the two cannot
    /// deadlock.
    fn with_batch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Batch) -> T + Send,
    ) -> PyResult<T> {
        let batch = self.batch.get(py, "batch")?;
        Ok(py.detach(|| work(&mut batch.lock().unwrap_or_else(PoisonError::into_inner))))
    }
}

fn write_step(batch: &Batch, step: &mut OutArrays<5>) -> Result<(), BatchError> {
    let [observation, action_mask, turn, reward, done] = step.bytes();
    fill(turn, batch.turns().map(|player| [player.number()]));
    let results = batch.won().iter().zip(batch.lost());
    fill(
        reward,
        results.map(|(&won, &lost)| f32::from(i8::from(won) - i8::from(lost)).to_ne_bytes()),
    );
    fill(done, batch.done().iter().map(|&done| [u8::from(done)]));
    batch.observe(observation, action_mask)
}
