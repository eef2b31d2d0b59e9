//! `read` and `read_records`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyString};
use ttt_core::{Form, Info, Opened, Player, Reader};

use super::board::{agreed, with_marks};
use super::state::{self, This, TicTacToe};
use crate::convert::{Int, named, results, utf8};
use crate::rules::PyRules;
use crate::{errors, shutdown};

/// Return the game in a saved game, a record or a board, given as str or bytes.
///
/// Text that two games could have produced is refused, with the option that would settle it: a list
/// of cells needs `rules`, a board with a side over 5 needs `k` or `rules`, and several games need
/// `index`. `first` and `marks` are those of `from_board`, and `from_bottom` is that of
/// `from_record`. An option that the text cannot use is an error.
/// So is one that contradicts it.
///
/// Bytes are decoded by `encoding`, a WHATWG label such as "gbk", or else by a byte-order mark, by
/// SGF's `CA` property, or as UTF-8. Bytes that do not decode leave the moves readable. Text with a
/// NUL is rejected. Digits that are both a board and a list, such as "1212", need `rules`.
#[pyfunction]
#[pyo3(signature = (data, *, rules=None, k=None, first=Some(Int::Small(1)), marks=None, from_bottom=true, index=None, encoding=None))]
#[pyo3(
    text_signature = "(data, *, rules=None, k=None, first=1, marks=None, from_bottom=True, index=None, encoding=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read(
    data: &Bound<'_, PyAny>,
    rules: Option<&PyRules>,
    k: Option<Int>,
    first: Option<Int>,
    marks: Option<&Bound<'_, PyAny>>,
    from_bottom: bool,
    index: Option<Int>,
    encoding: Option<&str>,
) -> PyResult<TicTacToe> {
    let mut reader =
        create_reader(data, encoding).from_bottom(from_bottom).index(index.map(|it| it.index()));
    if let Some(rules) = agreed(rules, k.as_ref())? {
        reader = reader.rules(rules);
    }
    // X is the default, which must not contradict a record that O began.
    let first = first.as_ref().map(Int::player).transpose()?;
    let reader = if first == Some(Player::X) { reader } else { reader.first(first) };
    TicTacToe::holding(open(reader, data, k, marks)?.record.game)
}

/// `read` for the command line and the page, which may know only some of the rules. `first` is 0 if
/// the sides need not have taken turns.
///
/// It returns a `Record`, then "saved", "record" or "board", and whether the text counts its rows
/// from the bottom, if it counts them.
#[pyfunction]
#[pyo3(signature = (data, *, shape=None, k=None, variant=None, first=None, marks=None, from_bottom=true, index=None, encoding=None, skips_boards=false))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn open_game(
    data: &Bound<'_, PyAny>,
    shape: Option<(Int, Int)>,
    k: Option<Int>,
    variant: Option<&Bound<'_, PyAny>>,
    first: Option<i64>,
    marks: Option<&Bound<'_, PyAny>>,
    from_bottom: bool,
    index: Option<Int>,
    encoding: Option<&str>,
    skips_boards: bool,
) -> PyResult<(Record, &'static str, Option<bool>)> {
    let mut reader =
        create_reader(data, encoding).from_bottom(from_bottom).index(index.map(|it| it.index()));
    reader = reader.variant(variant.map(named).transpose()?).skips_boards(skips_boards);
    if let Some((rows, cols)) = shape {
        reader = reader.shape(rows.size(), cols.size());
    }
    if let Some(first) = first {
        reader = reader.first(Player::try_from(first).ok());
    }
    let Opened { record, form, from_bottom, .. } = open(reader, data, k, marks)?;
    let form = match form {
        Form::Saved => "saved",
        Form::Board => "board",
        _ => "record",
    };
    Ok((Record::of(data.py(), record)?, form, from_bottom))
}

/// Return SGF for the page, with set-up marks and with the names of X and O.
#[pyfunction]
pub fn write_sgf(game: &This<'_>, setup: usize, names: [Option<String>; 2]) -> PyResult<String> {
    let sgf = state::read(game, |game| game.to_sgf(setup, names.each_ref().map(Option::as_deref)))?;
    sgf.map_err(|error| errors::record(game.py(), error))
}

fn open(
    mut reader: Reader,
    data: &Bound<'_, PyAny>,
    k: Option<Int>,
    marks: Option<&Bound<'_, PyAny>>,
) -> PyResult<Opened> {
    if let Some(k) = &k {
        reader = reader.k(k.size());
    }
    if let Some(marks) = marks {
        reader = with_marks(marks, |marks| reader.marks(marks))?;
    }
    let (py, data) = (data.py(), bytes(data)?);
    let opened = py.detach(|| reader.open(&*data));
    opened.map_err(|error| errors::read(py, error, k.as_ref().map(|k| k as _)))
}

/// Return an iterator with a `Record` for each game of SGF, of psq, or of lists of moves.
///
/// Lists may stand under tags, or one to a line. A damaged game raises its error after the games
/// before it, and ends the iterator. `encoding` is that of `read`.
#[pyfunction]
#[pyo3(signature = (data, *, rules=None, from_bottom=true, encoding=None))]
pub fn read_records(
    data: &Bound<'_, PyAny>,
    rules: Option<&PyRules>,
    from_bottom: bool,
    encoding: Option<&str>,
) -> PyResult<Records> {
    let reader =
        rules.map(|it| it.0).into_iter().fold(create_reader(data, encoding), Reader::rules);
    let (py, data) = (data.py(), bytes(data)?);
    let records =
        py.detach(|| Ok(reader.from_bottom(from_bottom).read_records(&*data)?.into_owned()?));
    records.map(Records).map_err(|error| errors::read(py, error, None))
}

/// A `str` is already decoded and reaches core as UTF-8, whatever its `CA` property declares.
fn create_reader(data: &Bound<'_, PyAny>, encoding: Option<&str>) -> Reader {
    Reader::new().encoding(if data.is_instance_of::<PyString>() { Some("utf-8") } else { encoding })
}

fn bytes(data: &Bound<'_, PyAny>) -> PyResult<Box<dyn AsRef<[u8]> + Send + Sync>> {
    shutdown::protect_thread();
    if let Ok(text) = data.cast::<PyString>() {
        Ok(Box::new(utf8(text)?))
    } else if data.is_instance_of::<PyBytes>() || data.is_instance_of::<PyByteArray>() {
        // Python's own copy of a bytearray reports a lack of memory, where pyo3's would abort.
        Ok(Box::new(data.py().get_type::<PyBytes>().call1((data,))?.extract::<PyBackedBytes>()?))
    } else {
        let kind = data.get_type().name()?;
        Err(PyTypeError::new_err(format!("data is the text itself, as str or bytes, not {kind}")))
    }
}

#[pyclass(module = "ttt._ttt")]
pub struct Records(ttt_core::Records<'static>);

#[pymethods]
impl Records {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(this: &Bound<'_, Self>) -> PyResult<Option<Record>> {
        shutdown::protect_thread();
        let next = this.borrow_mut().0.next().transpose();
        let record = next.map_err(|error| errors::record(this.py(), error))?;
        record.map(|record| Record::of(this.py(), record)).transpose()
    }
}

/// A game, and what its record says of it.
#[pyclass(module = "ttt", frozen)]
pub struct Record {
    /// The game, with its moves replayed.
    #[pyo3(get)]
    game: Py<TicTacToe>,
    /// How many moves at the start of the history only set up a position.
    #[pyo3(get)]
    setup: usize,
    info: Info,
}

impl Record {
    fn of(py: Python<'_>, record: ttt_core::Record) -> PyResult<Self> {
        let ttt_core::Record { game, setup, info, .. } = record;
        Ok(Self { game: Py::new(py, TicTacToe::holding(game)?)?, setup, info })
    }
}

#[pymethods]
impl Record {
    /// A new dict with "black", "white", "result", "date" and "event", where they are certain.
    ///
    /// The result is "1-0" if black won, "0-1" or "1/2-1/2".
    /// A field whose bytes did not decode is omitted.
    /// psq gives nothing, since its names are not in the order of the colours.
    #[getter]
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        shutdown::protect_thread();
        let info = PyDict::new(py);
        for (name, text) in self.info.fields() {
            text.map_or(Ok(()), |text| info.set_item(name, results::text(py, text)?))?;
        }
        Ok(info)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (game, info) = (self.game.bind(py).repr()?, self.info(py)?.repr()?);
        Ok(format!("Record(game={game}, setup={}, info={info})", self.setup))
    }
}
