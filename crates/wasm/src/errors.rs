//! Core's errors as JavaScript's, under the names that Python gives them.

// Core's errors may gain cases, so a match needs `_`. This lint keeps it from hiding one.
#![warn(clippy::wildcard_enum_match_arm)]

use std::borrow::Cow;
use std::fmt::Display;

use serde_json::{Value, json};
use ttt_core::{BoardError, BoundsError, CellNameError, DrawingError, EngineError, FormatError};
use ttt_core::{JsonError, LimitError, MoveError, Place, PlayerError, ReadError, ReadOption};
use ttt_core::{RecordError, RulesError, SearchError, SequenceError};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../lib/errors.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeError)]
    fn make_error(name: &str, message: &str, fields: Option<String>) -> JsValue;
}

pub type Result<T> = std::result::Result<T, Error>;

pub struct Error {
    name: &'static str,
    message: Cow<'static, str>,
    fields: Value,
}

impl From<Error> for JsValue {
    fn from(Error { name, message, fields }: Error) -> Self {
        make_error(name, &message, fields.is_object().then(|| fields.to_string()))
    }
}

impl Error {
    #[cold]
    pub fn new(name: &'static str, message: impl Display) -> Self {
        Self { name, message: message.to_string().into(), fields: Value::Null }
    }

    pub fn value(message: impl Display) -> Self {
        Self::new("TicTacToeError", message)
    }

    /// Core has seen a number that was clamped to a `usize`, so this quotes the caller's own.
    #[cold]
    pub fn off_board(what: impl Display, BoundsError { rows, cols, .. }: BoundsError) -> Self {
        Self::new("OutOfBoundsError", format!("{what} is off the {rows}x{cols} board"))
    }

    pub fn saying(self, message: impl Display) -> Self {
        Self { message: message.to_string().into(), ..self }
    }

    fn with(mut self, field: &str, value: Value) -> Self {
        self.fields[field] = value;
        self
    }

    /// Adds the fields by which a front end puts a reader's refusal in its own words.
    fn detailed(self, reason: &str, place: Option<Place>, option: Option<ReadOption>) -> Self {
        let option = option.map(|option| option.name().replace("_b", "B"));
        let place = place.map(|place| [place.line, place.column]);
        self.with("reason", json!(reason)).with("place", json!(place)).with("option", json!(option))
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        if error != LimitError::Memory {
            return Self::new("LimitError", error);
        }
        // Here there may be no memory to write a message in.
        let message = "there is not enough memory".into();
        Self { name: "MemoryError", message, fields: Value::Null }
    }
}

impl From<PlayerError> for Error {
    fn from(error: PlayerError) -> Self {
        Self::new("InvalidPlayerError", error)
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::OutOfBounds(_) => Self::new("OutOfBoundsError", error),
            MoveError::GameOver { .. } => Self::new("GameOverError", error),
            MoveError::Occupied { .. } => Self::new("OccupiedError", error),
            MoveError::Floating { .. } => Self::new("FloatingMoveError", error),
            MoveError::Limit(error) => error.into(),
            MoveError::NoGravity | _ => Self::value(error),
        }
    }
}

impl<E: Into<Error>> From<SequenceError<E>> for Error {
    fn from(SequenceError { index, cause, .. }: SequenceError<E>) -> Self {
        let error: Self = cause.into();
        let message = format!("moves[{index}]: {}", error.message);
        error.saying(message).with("index", json!(index))
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        match matches!(error, RulesError::TooLarge { .. } | RulesError::RenjuTooLarge { .. }) {
            true => Self::new("LimitError", error),
            false => Self::value(error),
        }
    }
}

impl From<CellNameError> for Error {
    fn from(error: CellNameError) -> Self {
        match error {
            CellNameError::OffBoard { .. } => Self::new("OutOfBoundsError", error),
            CellNameError::Malformed { .. } | _ => Self::value(error),
        }
    }
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        Self::new("BoardFormatError", &error).detailed(&error.reason, error.place, error.option)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Format(error) => error.into(),
            ReadError::Board(error) => error.into(),
            ReadError::Record(error) => error.into(),
            ReadError::Json(error) => error.into(),
            ReadError::Limit(error) => error.into(),
            ReadError::Unusable { option, ref reason, .. } => {
                Self::value(&error).detailed(reason, None, Some(option))
            }
            _ => Self::value(error),
        }
    }
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        let option = error.option();
        match error {
            BoardError::Format(error) => error.into(),
            BoardError::Rules(error) => error.into(),
            BoardError::Limit(error) => error.into(),
            BoardError::Impossible(error) => {
                let advice = option.map(|it| format!("; {}", it.advice())).unwrap_or_default();
                let refusal = Self::new("ImpossibleBoardError", format!("{error}{advice}"));
                refusal.detailed(&error.to_string(), None, option)
            }
            _ => Self::value(error),
        }
    }
}

impl From<JsonError> for Error {
    fn from(error: JsonError) -> Self {
        match error {
            JsonError::Format(error) => error.into(),
            JsonError::Rules(error) => error.into(),
            JsonError::Player(error) => error.into(),
            JsonError::Move(error) => error.into(),
            JsonError::Limit(error) => error.into(),
            _ => Self::value(error),
        }
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Format(error) => error.into(),
            RecordError::Rules(error) => error.into(),
            RecordError::Limit(error) => error.into(),
            RecordError::Impossible(error) => Self::new("ImpossibleBoardError", error),
            RecordError::Move { index, cause, message, place, .. } => {
                let error = Self::from(cause).saying(&message).with("index", json!(index));
                error.detailed(&message, Some(place), None)
            }
            RecordError::Unwritable(_) | _ => Self::value(error),
        }
    }
}

impl From<DrawingError> for Error {
    fn from(error: DrawingError) -> Self {
        match error {
            DrawingError::OutOfBounds(_) => Self::new("OutOfBoundsError", error),
            DrawingError::Limit(error) => error.into(),
            _ => Self::value(error),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::GameOver { .. } => Self::new("GameOverError", error),
            SearchError::Stopped => Self::new("TimeoutError", error),
            SearchError::Limit(error) => error.into(),
            SearchError::Multipv | _ => Self::value(error),
        }
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Limit(error) => error.into(),
            EngineError::Memory | EngineError::Threads | _ => Self::value(error),
        }
    }
}
