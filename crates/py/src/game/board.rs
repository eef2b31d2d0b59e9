//! `from_board`: text, lists and arrays, as the strings that core reads.

use std::ops::Range;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyFloat, PyFrozenSet, PyInt, PyIterator};
use pyo3::types::{PySet, PyString};
use ttt_core::{BoardError, BoardReader, Game, LimitError, MAX_CELLS, MAX_TEXT, Rules};

use super::state::TicTacToe;
use crate::convert::{Int, arrays, items, utf8};
use crate::errors;
use crate::exceptions::{BoardFormatError, TicTacToeError};
use crate::rules::PyRules;

pub fn read(
    board: &Bound<'_, PyAny>,
    k: Option<Int>,
    rules: Option<&PyRules>,
    first: Option<Int>,
    marks: Option<&Bound<'_, PyAny>>,
) -> PyResult<TicTacToe> {
    let mut reader = match agreed(rules, k.as_ref())? {
        Some(rules) => BoardReader::new().rules(rules),
        None => BoardReader::new().k(k.as_ref().map(Int::size)),
    };
    reader = reader.first(first.as_ref().map(Int::player).transpose()?);
    if let Some(marks) = marks {
        reader = with_marks(marks, |marks| reader.marks(marks))?;
    }
    let refusal = |error| errors::board(board.py(), error, k.as_ref().map(|k| k as _));
    TicTacToe::holding(read_any(&reader, board)?.map_err(refusal)?)
}

/// The rules, unless `k` contradicts them.
pub fn agreed(rules: Option<&PyRules>, k: Option<&Int>) -> PyResult<Option<Rules>> {
    match (rules.map(|it| it.0), k) {
        (Some(rules), Some(k)) if k.size() != rules.k() => {
            Err(TicTacToeError::new_err(format!("k is {k}, but the rules are {rules}")))
        }
        (rules, _) => Ok(rules),
    }
}

/// Calls `set` with the `marks`: three strings or numbers, or a string of three characters.
pub fn with_marks<T>(marks: &Bound<'_, PyAny>, set: impl FnOnce([&str; 3]) -> T) -> PyResult<T> {
    let mut given = Cells::default();
    if let Ok(text) = marks.cast::<PyString>() {
        // The emoji selector and the keycap sign only style the character before them, so they are
        // not symbols of their own.
        let text = utf8(text)?;
        let signs = text.matches(|c| !matches!(c, '\u{fe0f}' | '\u{20e3}'));
        signs.take(4).try_for_each(|sign| given.push_str(sign))?;
    } else if let Some(items) = sequence(marks)? {
        items.take(4).try_for_each(|item| given.push(&item?))?;
    } else {
        let kind = marks.get_type().name()?;
        return Err(PyTypeError::new_err(format!("marks is a string or a sequence, not {kind}")));
    }
    let spans = <[_; 3]>::try_from(given.spans).map_err(|_| {
        BoardFormatError::new_err("marks must be three symbols: X's, O's and an empty cell's")
    })?;
    Ok(set(spans.map(|span| &given.text[span])))
}

fn read_any(reader: &BoardReader, board: &Bound<'_, PyAny>) -> PyResult<Result<Game, BoardError>> {
    if let Ok(text) = board.cast::<PyString>() {
        let text = utf8(text)?;
        return Ok(board.py().detach(|| reader.read(&text)));
    }
    let Some(parts) = sequence(&array_to_lists(board)?)? else {
        let kind = board.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a board is text, a list of rows or a 2-D array, not {kind}"
        )));
    };
    let (mut cells, mut rows) = (Cells::default(), Vec::new());
    let (mut has_singles, mut are_strings) = (false, true);
    for part in parts.take(MAX_CELLS + 1) {
        let (part, start) = (part?, cells.spans.len());
        if let Some(mut row) = sequence(&part)? {
            row.try_for_each(|cell| cells.push(&cell?))?;
            items::push(&mut rows, start..cells.spans.len())?;
        } else {
            has_singles = true;
            are_strings &= part.is_instance_of::<PyString>();
            cells.push(&part)?;
        }
    }
    let cells = items::collect(cells.spans.into_iter().map(|span| &cells.text[span]))?;
    let rows = items::collect(rows.into_iter().map(|row| &cells[row]))?;
    match (rows.is_empty(), has_singles) {
        (true, true) if are_strings => Ok(reader.read_rows(&cells)),
        (true, true) => Ok(reader.read_flat(&cells)),
        (_, false) => Ok(reader.read_cells(&rows)),
        (false, true) => {
            Err(BoardFormatError::new_err("some of the board's rows are lists and some are not"))
        }
    }
}

/// Converts a 2-D array with `tolist`, and returns anything else as it is. `tolist` is faster than
/// iterating, and a 2-D `memoryview` cannot be iterated at all.
fn array_to_lists<'py>(board: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let is_array = arrays::buffer(board)?.is_some_and(|array| {
        array.dimensions() == 2 && array.item_count() <= MAX_CELLS && array.shape()[0] <= MAX_CELLS
    });
    if is_array && let Some(lists) = errors::if_supported(board.py(), board.call_method0("tolist"))?
    {
        return Ok(lists);
    }
    Ok(board.clone())
}

/// Iterates over an ordered collection, or returns `None`. Text and sets do not count, nor does a
/// dict or a data frame, which would yield its keys.
fn sequence<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    let is_text = object.is_instance_of::<PyString>()
        || object.is_instance_of::<PyBytes>()
        || object.is_instance_of::<PyByteArray>();
    let is_set = object.is_instance_of::<PySet>() || object.is_instance_of::<PyFrozenSet>();
    if is_text || is_set || object.hasattr("keys")? { Ok(None) } else { items::iterate(object) }
}

/// The text of the cells read so far, as spans of one string. Both the cells and the text are
/// limited, so an endless iterable ends in an error.
#[derive(Default)]
struct Cells {
    text: String,
    spans: Vec<Range<usize>>,
}

impl Cells {
    fn push(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<()> {
        if self.spans.len() == MAX_CELLS {
            Err(errors::limit(LimitError::Board))
        } else if cell.is_instance_of::<PyString>()
            || cell.is_none()
            || cell.is_instance_of::<PyBool>()
        {
            self.push_str(&utf8(&cell.str()?)?)
        } else if cell.is_exact_instance_of::<PyInt>()
            || !cell.hasattr("__len__")? && cell.hasattr("__index__")?
        {
            self.push_str(&cell.extract::<Int>()?.to_string())
        } else if cell.is_instance_of::<PyFloat>() || cell.hasattr("is_integer")? {
            self.push_str(&cell.extract::<f64>()?.to_string())
        } else {
            let kind = cell.get_type().name()?;
            Err(BoardFormatError::new_err(format!(
                "a cell is a string, a number or None, not {kind}"
            )))
        }
    }

    fn push_str(&mut self, cell: &str) -> PyResult<()> {
        let span = self.text.len()..self.text.len() + cell.len();
        if span.end > MAX_TEXT {
            return Err(errors::limit(LimitError::Text));
        }
        self.text.try_reserve(cell.len()).map_err(errors::memory)?;
        self.text.push_str(cell);
        items::push(&mut self.spans, span)
    }
}
