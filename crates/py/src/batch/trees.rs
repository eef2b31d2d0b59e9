//! A tree search under way. Python runs the loop, so the network is never called from Rust.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use ttt_core::{TreeOptions, TreeResults, TreeSearch};

use super::Games;
use crate::convert::arrays::{OutArrays, fill};
use crate::convert::{Int, items, seed_or_entropy};
use crate::errors;
use crate::exceptions::TicTacToeError;

#[pyclass(module = "ttt._ttt")]
pub struct Trees {
    search: TreeSearch,
    /// A copy of the network's last output, so that no Python thread can change it during a search.
    logits: Vec<f32>,
    values: Vec<f32>,
}

#[pymethods]
impl Trees {
    #[new]
    fn new(
        games: &Bound<'_, Games>,
        simulations: Int,
        gumbel: Int,
        c_puct: f32,
        noise: Option<f32>,
        alpha: f32,
        seed: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if gumbel.is_negative() {
            return Err(TicTacToeError::new_err(format!("gumbel must be 0 or more, not {gumbel}")));
        }
        let mut options = TreeOptions::new(simulations.size());
        (options.gumbel, options.c_puct) = (gumbel.size(), c_puct);
        (options.noise, options.alpha) = (noise, alpha);
        let (py, games) = (games.py(), games.get());
        let seed = seed_or_entropy(py, seed)?;
        let search =
            games.with_batch(py, |batch| batch.search(options, seed))?.map_err(errors::tree)?;
        let zeros = |len| items::collect((0..len).map(|_| 0.0));
        Ok(Self { logits: zeros(search.action_mask().len())?, values: zeros(games.size)?, search })
    }

    /// Write the observation and the mask of the positions to evaluate.
    fn observe(&self, mut out: OutArrays<2>) {
        for (array, bytes) in
            out.bytes().into_iter().zip([self.search.observation(), self.search.action_mask()])
        {
            fill(array, bytes.iter().map(|&byte| [byte]));
        }
    }

    /// Take the network's answer. After the last one, write the results and return True.
    fn advance(
        &mut self,
        py: Python<'_>,
        logits: PyBuffer<f32>,
        values: PyBuffer<f32>,
        out: Bound<'_, PyAny>,
    ) -> PyResult<bool> {
        logits.copy_to_slice(py, &mut self.logits)?;
        values.copy_to_slice(py, &mut self.values)?;
        let found = py.detach(|| self.search.advance(&self.logits, &self.values));
        let Some(found) = found.map_err(errors::tree)? else { return Ok(false) };
        write(&found, &mut out.extract()?);
        Ok(true)
    }
}

fn write(found: &TreeResults, out: &mut OutArrays<5>) {
    let [action, policy, visits, q, value] = out.bytes();
    fill(action, found.action.iter().map(|&action| i64::from(action).to_ne_bytes()));
    fill(visits, found.visits.iter().map(|visits| visits.to_ne_bytes()));
    for (array, numbers) in [(policy, &found.policy), (q, &found.q), (value, &found.value)] {
        fill(array, numbers.iter().map(|number| number.to_ne_bytes()));
    }
}
