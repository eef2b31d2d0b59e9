//! The class `Rules`, and the arguments that make one.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyInt, PyString, PyTuple};
use ttt_core::{Cell, Rules, Variant};

use crate::convert::{Int, named, pair, utf8};
use crate::exceptions::TicTacToeError;
use crate::{errors, shutdown};

/// A board of `n` rows, the length of a line that wins on it, and the variant.
///
/// `cols` is `n` by default. `k` is a whole line by default, which needs a square board, and under
/// renju 5. `variant` is "plain", "exact", "renju" or "gravity".
/// Rules are frozen, and can be hashed and pickled.
#[pyclass(module = "ttt", name = "Rules", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (n, *, cols=None, k=None, variant=Variant::Plain))]
    #[pyo3(text_signature = "(n, *, cols=None, k=None, variant='plain')")]
    fn new(
        n: Int,
        cols: Option<Int>,
        k: Option<Int>,
        #[pyo3(from_py_with = named)] variant: Variant,
    ) -> PyResult<Self> {
        sized(&n, cols.as_ref(), k.as_ref(), variant).map(Self)
    }

    /// The number of rows.
    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    /// The number of columns.
    #[getter]
    fn cols(&self) -> usize {
        self.0.cols()
    }

    /// The shortest line that wins.
    #[getter]
    fn k(&self) -> usize {
        self.0.k()
    }

    /// "plain", "exact", "renju" or "gravity".
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    /// Whether marks fall, so that a move is a column.
    #[getter]
    fn has_gravity(&self) -> bool {
        self.0.has_gravity()
    }

    /// Whether row 1 is usually at the bottom: with gravity, and for five in a row past 5x5.
    #[getter]
    fn counts_from_bottom(&self) -> bool {
        self.0.counts_from_bottom()
    }

    /// Return a name such as "h8": the column's letter, then the row's number from 1.
    ///
    /// `from_bottom` says where row 1 is, by default as `counts_from_bottom`. No letter is skipped,
    /// and after "z" come "aa" and "ab".
    #[pyo3(signature = (row, col, *, from_bottom=None))]
    fn cell_name(&self, row: Int, col: Int, from_bottom: Option<bool>) -> PyResult<String> {
        let name = self.0.cell_name(Cell { row: row.index(), col: col.index() }, from_bottom);
        name.map_err(|error| errors::bounds(error, Some((&row, &col))))
    }

    /// Return the (row, col) of a name that `cell_name` gives, in either case.
    ///
    /// A name off the board is an `OutOfBoundsError`, and other text a `TicTacToeError`.
    #[pyo3(signature = (text, *, from_bottom=None))]
    fn parse_cell(
        &self,
        text: &Bound<'_, PyString>,
        from_bottom: Option<bool>,
    ) -> PyResult<(usize, usize)> {
        self.0.parse_cell(&utf8(text)?, from_bottom).map(pair).map_err(errors::cell_name)
    }

    /// A pickle holds only the public constructor and its arguments.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        shutdown::protect_thread();
        let keywords = [("cols", self.cols()), ("k", self.k())].into_py_dict(py)?;
        keywords.set_item("variant", self.variant())?;
        let make = py.import("copyreg")?.getattr("__newobj_ex__")?;
        (make, (py.get_type::<Self>(), (self.rows(),), keywords)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (rows, cols, k, variant) = (self.rows(), self.cols(), self.k(), self.variant());
        format!("Rules({rows}, cols={cols}, k={k}, variant='{variant}')")
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// Makes the rules from the arguments of `TicTacToe()`, where `n` is the number of rows or a
/// `Rules`.
#[inline(always)]
pub fn from_arguments(
    n: &Bound<'_, PyAny>,
    cols: Option<&Int>,
    k: Option<&Int>,
    variant: Option<&Bound<'_, PyAny>>,
) -> PyResult<Rules> {
    // The test for `int` comes first because that is the usual case, and the cheaper test.
    if !n.is_exact_instance_of::<PyInt>()
        && let Ok(rules) = n.cast_exact::<PyRules>()
    {
        let is_alone = cols.is_none() && k.is_none() && variant.is_none();
        let refusal = || TicTacToeError::new_err("with a Rules, leave out cols, k and variant");
        return is_alone.then(|| rules.get().0).ok_or_else(refusal);
    }
    sized(&n.extract()?, cols, k, variant.map_or(Ok(Variant::Plain), named)?)
}

#[inline(always)]
fn sized(rows: &Int, cols: Option<&Int>, k: Option<&Int>, variant: Variant) -> PyResult<Rules> {
    let cols = cols.unwrap_or(rows);
    Rules::with_variant(rows.size(), cols.size(), k.map(Int::size), variant)
        .map_err(|error| errors::rules(error, Some((rows, cols)), k.map(|k| k as _)))
}
