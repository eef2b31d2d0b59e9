//! Python's integers, which have any size and sign, as core's arguments, and back.

use std::fmt;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::types::{PyInt, PyTuple};
use pyo3::{intern, prelude::*};
use ttt_core::{Cell, Player};

use super::arrays;
use crate::exceptions::TicTacToeError;
use crate::{errors, shutdown};

/// An argument that has `__index__`. Core validates it after it is clamped to a `usize`, and error
/// messages show the original value.
pub enum Int {
    Small(i64),
    /// An integer outside `i64`, kept only as the text that messages show.
    Huge(Box<str>),
}

impl FromPyObject<'_, '_> for Int {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if !object.is_exact_instance_of::<PyInt>() {
            shutdown::protect_thread();
            arrays::refuse_masked(&object)?;
        }
        object.extract().map(Self::Small).or_else(|error| Self::huge(&object, error))
    }
}

impl Int {
    #[cold]
    fn huge(object: &Bound<'_, PyAny>, error: PyErr) -> PyResult<Self> {
        let py = object.py();
        if !error.is_instance_of::<PyOverflowError>(py) {
            return Err(error);
        }
        let int = object.call_method0(intern!(py, "__index__"))?;
        let bits: u64 = int.call_method0(intern!(py, "bit_length"))?.extract()?;
        // Python refuses to print an integer with thousands of digits.
        let sign = if int.lt(0)? { "-" } else { "" };
        let text =
            if bits <= 256 { int.to_string() } else { format!("{sign}<{bits}-bit integer>") };
        Ok(Self::Huge(text.into()))
    }

    /// The value as a row or a column. A negative one becomes `usize::MAX`, which is off every
    /// board.
    #[inline]
    pub fn index(&self) -> usize {
        match *self {
            Self::Small(value) => usize::try_from(value).unwrap_or(usize::MAX),
            Self::Huge(_) => usize::MAX,
        }
    }

    /// The value as a length. A negative one becomes 0, so that core refuses it as too small.
    #[inline]
    pub fn size(&self) -> usize {
        if self.is_negative() { 0 } else { self.index() }
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match self {
            Self::Small(value) => *value < 0,
            Self::Huge(text) => text.starts_with('-'),
        }
    }

    #[inline]
    pub fn player(&self) -> PyResult<Player> {
        let number = i64::try_from(self.index()).unwrap_or(0);
        Player::try_from(number).map_err(|_| errors::player(self))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => value.fmt(f),
            Self::Huge(text) => text.fmt(f),
        }
    }
}

pub fn player(number: &Bound<'_, PyAny>) -> PyResult<Player> {
    number.extract::<Int>()?.player()
}

/// The two numbers of a (row, col). Anything else is a `TypeError` with these words.
pub fn indices(cell: &Bound<'_, PyAny>, malformed: &'static str) -> PyResult<(Int, Int)> {
    let is_pair = cell.cast::<PyTuple>().is_ok_and(|cell| cell.len() == 2);
    if is_pair { cell.extract() } else { Err(PyTypeError::new_err(malformed)) }
}

pub fn at_least(least: usize, name: &str, given: &Int) -> PyResult<usize> {
    let refusal =
        || TicTacToeError::new_err(format!("{name} must be {least} or more, not {given}"));
    Some(given.size()).filter(|&size| size >= least && !given.is_negative()).ok_or_else(refusal)
}

/// Takes the low 64 bits of `seed`. Without a seed it asks the system each time, because a
/// generator kept in this process would repeat its numbers in forked children.
pub fn seed_or_entropy(py: Python<'_>, seed: Option<Bound<'_, PyAny>>) -> PyResult<u64> {
    shutdown::protect_thread();
    match seed {
        Some(seed) => {
            py.import("operator")?.call_method1("index", (seed,))?.bitand(u64::MAX)?.extract()
        }
        None => Ok(u64::from_ne_bytes(py.import("os")?.call_method1("urandom", (8,))?.extract()?)),
    }
}

/// 1 or 2, or 0 for nobody.
pub fn number(player: Option<Player>) -> u8 {
    player.map_or(0, Player::number)
}

pub fn pair(cell: Cell) -> (usize, usize) {
    (cell.row, cell.col)
}
