//! The class `Line`.

use pyo3::prelude::*;

use crate::convert::pair;
use crate::convert::results::{self, List};
use crate::shutdown;

/// A winning line: the whole run of marks, even where it is longer than k.
#[pyclass(module = "ttt", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Line(pub ttt_core::Line);

#[pymethods]
impl Line {
    /// "row", "column", "diagonal" (down-right) or "anti-diagonal" (down-left).
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    /// The (row, col) of the top end, or of a row's left end.
    #[getter]
    fn start(&self) -> (usize, usize) {
        pair(self.0.start())
    }

    /// The (row, col) of the other end.
    #[getter]
    fn end(&self) -> (usize, usize) {
        pair(self.0.end())
    }

    /// Every (row, col), from start to end.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> List<'py> {
        shutdown::protect_thread();
        results::tuples(py, self.0.cells().map(|cell| [cell.row, cell.col]))
    }

    fn __repr__(&self) -> String {
        format!("<Line {} from {} to {}>", self.kind(), self.0.start(), self.0.end())
    }
}
