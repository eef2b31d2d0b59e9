//! Core's errors as Python's exceptions.
//!
//! Messages come from core, except those that quote an argument: a Python integer may have been
//! clamped to fit core's type, and the message should show what the caller wrote.

// Core's errors may gain cases, so a match needs `_`. This lint keeps it from hiding one.
#![warn(clippy::wildcard_enum_match_arm)]

use std::collections::TryReserveError;
use std::fmt::Display;

use pyo3::exceptions::{PyException, PyIndexError, PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use ttt_core::{BatchError, BoardError, BoundsError, CellNameError, JsonError, MAX_SIDE};
use ttt_core::{DrawingError, EngineError, MoveError, RecordError, Rules, RulesError, SearchError};
use ttt_core::{FormatError, Place, ReadError, ReadOption, TreeError};

use crate::exceptions::{BoardFormatError, FloatingMoveError, GameOverError, ImpossibleBoardError};
use crate::exceptions::{
    InvalidPlayerError, LimitError, OccupiedError, OutOfBoundsError, TicTacToeError,
};

pub fn limit(error: ttt_core::LimitError) -> PyErr {
    if error == ttt_core::LimitError::Memory {
        PyMemoryError::new_err(error.to_string())
    } else {
        LimitError::new_err(error.to_string())
    }
}

pub fn memory(error: TryReserveError) -> PyErr {
    limit(error.into())
}

/// Turns the failure of a probe, such as asking a list for its buffer, into `None`. An interruption
/// stays an error.
pub fn if_supported<T>(py: Python<'_>, attempt: PyResult<T>) -> PyResult<Option<T>> {
    match attempt {
        Err(error) if is_interruption(py, &error) => Err(error),
        attempt => Ok(attempt.ok()),
    }
}

/// Whether an error is Ctrl-C, an exit or a lack of memory. These say nothing about the value that
/// was being read, so they must not be swallowed.
pub fn is_interruption(py: Python<'_>, error: &PyErr) -> bool {
    !error.is_instance_of::<PyException>(py) || error.is_instance_of::<PyMemoryError>(py)
}

#[cold]
pub fn player(given: &dyn Display) -> PyErr {
    InvalidPlayerError::new_err(format!("player must be 1 (X) or 2 (O), not {given}"))
}

/// A cell or a board's size as the caller wrote it, for use in a message.
pub type Given<'a> = Option<(&'a dyn Display, &'a dyn Display)>;

#[cold]
pub fn bounds(error @ BoundsError { rows, cols, .. }: BoundsError, cell: Given<'_>) -> PyErr {
    OutOfBoundsError::new_err(match cell {
        Some((row, col)) => format!("cell ({row}, {col}) is off the {rows}x{cols} board"),
        None => error.to_string(),
    })
}

#[cold]
pub fn illegal_move(error: MoveError, cell: Given<'_>) -> PyErr {
    match error {
        MoveError::OutOfBounds(error) => bounds(error, cell),
        MoveError::GameOver { .. } => GameOverError::new_err(error.to_string()),
        MoveError::Occupied { .. } => OccupiedError::new_err(error.to_string()),
        MoveError::Limit(error) => limit(error),
        MoveError::Floating { .. } => FloatingMoveError::new_err(error.to_string()),
        MoveError::NoGravity => TicTacToeError::new_err(error.to_string()),
        _ => unknown(error),
    }
}

/// The error for a move given as one number: a column under gravity, and otherwise a cell's index.
#[cold]
pub fn action(error: MoveError, rules: Rules, given: &dyn Display) -> PyErr {
    let (rows, cols, is_column) = (rules.rows(), rules.cols(), rules.has_gravity());
    if let MoveError::OutOfBounds(_) = error {
        let kind = if is_column { "column" } else { "action" };
        OutOfBoundsError::new_err(format!("{kind} {given} is off the {rows}x{cols} board"))
    } else if is_column && let MoveError::Occupied { .. } = error {
        OccupiedError::new_err(format!("column {given} is full"))
    } else {
        illegal_move(error, None)
    }
}

#[cold]
pub fn rules(error: RulesError, size: Given<'_>, k: Option<&dyn Display>) -> PyErr {
    let message = match (error, size, k) {
        (RulesError::Empty { .. } | RulesError::TooLarge { .. }, Some((rows, cols)), _) => {
            format!("a board has 1 to {MAX_SIDE} rows and columns, not {rows}x{cols}")
        }
        (RulesError::InvalidK { longest, .. }, _, Some(k)) => {
            format!("k must be from 1 to {longest}, not {k}")
        }
        _ => error.to_string(),
    };
    match error {
        RulesError::TooLarge { .. } | RulesError::RenjuTooLarge { .. } => {
            LimitError::new_err(message)
        }
        RulesError::Empty { .. }
        | RulesError::MissingK { .. }
        | RulesError::InvalidK { .. }
        | RulesError::RenjuK
        | RulesError::RenjuTooSmall { .. } => TicTacToeError::new_err(message),
        _ => unknown(error),
    }
}

pub fn cell_name(error: CellNameError) -> PyErr {
    match error {
        CellNameError::Malformed { .. } => TicTacToeError::new_err(error.to_string()),
        CellNameError::OffBoard { .. } => OutOfBoundsError::new_err(error.to_string()),
        _ => unknown(error),
    }
}

pub fn read(py: Python<'_>, error: ReadError, k: Option<&dyn Display>) -> PyErr {
    match error {
        ReadError::Format(error) => format(py, error),
        ReadError::Board(error) => board(py, error, k),
        ReadError::Record(error) => record(py, error),
        ReadError::Json(error) => json(py, error),
        ReadError::Unusable { option, ref reason, .. } => {
            detailed(py, TicTacToeError::new_err(error.to_string()), reason, None, Some(option))
        }
        ReadError::Limit(error) => limit(error),
        _ => unknown(error),
    }
}

pub fn board(py: Python<'_>, error: BoardError, k: Option<&dyn Display>) -> PyErr {
    let option = error.option();
    match error {
        BoardError::Format(error) => format(py, error),
        BoardError::Impossible(error) => {
            let advice = option.map(|it| format!("; {}", it.advice())).unwrap_or_default();
            let raised = ImpossibleBoardError::new_err(format!("{error}{advice}"));
            detailed(py, raised, &error.to_string(), None, option)
        }
        BoardError::Rules(error) => rules(error, None, k),
        BoardError::Limit(error) => limit(error),
        _ => unknown(error),
    }
}

fn format(py: Python<'_>, error: FormatError) -> PyErr {
    let raised = BoardFormatError::new_err(error.to_string());
    detailed(py, raised, &error.reason, error.place, error.option)
}

/// Sets the attributes by which a front end puts a reader's refusal in its own words.
fn detailed(
    py: Python<'_>,
    error: PyErr,
    reason: &str,
    place: Option<Place>,
    option: Option<ReadOption>,
) -> PyErr {
    let set = |value: &Bound<'_, PyAny>| {
        value.setattr("reason", reason)?;
        value.setattr("place", place.map(|it| (it.line, it.column)))?;
        value.setattr("option", option.map(ReadOption::name))
    };
    set(error.value(py)).err().unwrap_or(error)
}

pub fn json(py: Python<'_>, error: JsonError) -> PyErr {
    match error {
        JsonError::Rules(error) => rules(error, None, None),
        JsonError::Player(error) => {
            at_index(py, InvalidPlayerError::new_err(error.cause.to_string()), "moves", error.index)
        }
        JsonError::Move(error) => {
            at_index(py, illegal_move(error.cause, None), "moves", error.index)
        }
        JsonError::Limit(error) => limit(error),
        JsonError::Format(error) => format(py, error),
        _ => unknown(error),
    }
}

pub fn record(py: Python<'_>, error: RecordError) -> PyErr {
    match error {
        RecordError::Format(error) => format(py, error),
        RecordError::Move { index, cause, message, place, .. } => {
            let error = PyErr::from_type(illegal_move(cause, None).get_type(py), message.clone());
            let error = detailed(py, error, &message, Some(place), None);
            error.value(py).setattr("index", index).err().unwrap_or(error)
        }
        RecordError::Impossible(error) => ImpossibleBoardError::new_err(error.to_string()),
        RecordError::Rules(error) => rules(error, None, None),
        RecordError::Limit(error) => limit(error),
        RecordError::Unwritable(_) => TicTacToeError::new_err(error.to_string()),
        _ => unknown(error),
    }
}

pub fn drawing(error: DrawingError) -> PyErr {
    match error {
        DrawingError::OutOfBounds(error) => bounds(error, None),
        DrawingError::Limit(error) => limit(error),
        _ => unknown(error),
    }
}

pub fn search(error: SearchError) -> PyErr {
    match error {
        SearchError::GameOver { .. } => GameOverError::new_err(error.to_string()),
        SearchError::Limit(error) => limit(error),
        SearchError::Multipv => TicTacToeError::new_err(error.to_string()),
        SearchError::Stopped => PyTimeoutError::new_err(error.to_string()),
        _ => unknown(error),
    }
}

pub fn engine(error: EngineError, memory: &dyn Display, threads: &dyn Display) -> PyErr {
    match error {
        EngineError::Memory => TicTacToeError::new_err(format!("{error}, not {memory}")),
        EngineError::Threads => TicTacToeError::new_err(format!("{error}, not {threads}")),
        EngineError::Limit(error) => limit(error),
        _ => unknown(error),
    }
}

pub fn batch(error: BatchError) -> PyErr {
    match error {
        BatchError::Empty
        | BatchError::Length { .. }
        | BatchError::OtherRules { .. }
        | BatchError::OutOfTurn { .. } => TicTacToeError::new_err(error.to_string()),
        BatchError::GameOver { .. } => GameOverError::new_err(error.to_string()),
        BatchError::Index { .. } => PyIndexError::new_err(error.to_string()),
        BatchError::Limit(error) => limit(error),
        BatchError::Memory => PyMemoryError::new_err(error.to_string()),
        BatchError::Action(error) => illegal_move(error.cause, None),
        BatchError::Damaged { .. } => BoardFormatError::new_err(error.to_string()),
        _ => unknown(error),
    }
}

pub fn tree(error: TreeError) -> PyErr {
    match error {
        TreeError::Option(_)
        | TreeError::Length { .. }
        | TreeError::Logits { .. }
        | TreeError::Value { .. } => TicTacToeError::new_err(error.to_string()),
        TreeError::Limit(error) => limit(error),
        _ => unknown(error),
    }
}

/// The fallback for an error that was added to core but is not yet mapped in this file.
fn unknown(error: impl Display) -> PyErr {
    TicTacToeError::new_err(error.to_string())
}

/// Sets the exception's `index`, and adds a note such as "in moves[3]".
#[cold]
pub fn at_index(py: Python<'_>, error: PyErr, sequence: &str, index: usize) -> PyErr {
    let named = error.value(py).setattr("index", index);
    named
        .and_then(|()| error.add_note(py, format!("in {sequence}[{index}]")))
        .err()
        .unwrap_or(error)
}
