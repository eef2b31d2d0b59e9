//! JSON, pickle and copies.
//!
//! A pickle holds the call `ttt._ttt._restore(cls, json)`, so every later version must keep that
//! name and those arguments. A subclass's attributes travel as the state that Python gives any
//! object, so `__slots__`, `__getstate__` and `__setstate__` work as usual.

use pyo3::types::{PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, prelude::*};
use ttt_core::Game;

use super::state::{This, TicTacToe, read, set};
use crate::convert::results::{self, Text};
use crate::convert::utf8;
use crate::{errors, shutdown};

/// Stands for the JSON in `__reduce__`. Only a pickle turns it into text, so the `copy` module
/// gets the game without saving it and replaying its moves.
#[pyclass(module = "ttt._ttt", frozen)]
struct Snapshot(Game);

#[pymethods]
impl Snapshot {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let json = results::text(py, &self.0.try_to_json().map_err(errors::limit)?)?;
        (py.get_type::<PyString>(), (json,)).into_pyobject(py)
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

pub fn reduce<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyTuple>> {
    let arguments = (this.get_type(), Snapshot(clone(this)?));
    let restore = this.py().import("ttt._ttt")?.getattr("_restore")?;
    (restore, arguments, this.call_method0("__getstate__")?).into_pyobject(this.py())
}

/// Makes an instance of `cls` without calling its `__new__` or `__init__`, whose arguments are
/// unknown.
#[pyfunction(name = "_restore", signature = (cls, json, /))]
pub fn restore<'py>(cls: &Bound<'py, PyType>, json: &Bound<'py, PyAny>) -> PyResult<This<'py>> {
    let game = match json.cast::<Snapshot>() {
        Ok(snapshot) => snapshot.get().0.try_clone().map_err(errors::limit)?,
        Err(_) => load(json.cast()?)?,
    };
    let this = cls.py().get_type::<TicTacToe>().call_method1("__new__", (cls,))?.cast_into()?;
    set(&this, game)?;
    Ok(this)
}

/// `game.copy()`. A subclass goes through `copy.copy`, which heeds its own way to be copied.
pub fn copy<'py>(this: &This<'py>) -> PyResult<Bound<'py, PyAny>> {
    if this.is_exact_instance_of::<TicTacToe>() {
        return TicTacToe::holding(clone(this)?)?.into_bound_py_any(this.py());
    }
    shutdown::protect_thread();
    this.py().import("copy")?.call_method1("copy", (this,))
}

fn clone(this: &This<'_>) -> PyResult<Game> {
    read(this, Game::try_clone)?.map_err(errors::limit)
}

pub fn save<'py>(this: &This<'py>) -> Text<'py> {
    results::text(this.py(), &read(this, Game::try_to_json)?.map_err(errors::limit)?)
}

pub fn load(json: &Bound<'_, PyString>) -> PyResult<Game> {
    Game::from_json(&utf8(json)?).map_err(|error| errors::json(json.py(), error))
}
