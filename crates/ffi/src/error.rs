//! Error numbers, and the guard that keeps a panic from reaching C.

// Core's errors may gain cases, so a match needs `_`. This lint keeps it from hiding one.
#![warn(clippy::wildcard_enum_match_arm)]

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ttt_core::{
    BoardError, BoundsError, CellNameError, DrawingError, EngineError, JsonError, LimitError,
    MoveError, PlayerError, ReadError, RecordError, RulesError, SearchError,
};

/// A pointer is NULL.
pub const TTT_ERR_NULL: c_int = -1;
/// The board has fewer than 1 row or column.
pub const TTT_ERR_SIZE: c_int = -2;
/// k is less than 1, or more than the board's longer side, or under renju not 5.
pub const TTT_ERR_K: c_int = -3;
/// The flags are not ones that this function takes.
pub const TTT_ERR_FLAGS: c_int = -4;
/// The job is past one of the library's limits.
pub const TTT_ERR_LIMIT: c_int = -5;
/// The player is neither 1 nor 2.
pub const TTT_ERR_PLAYER: c_int = -6;
/// The cell is off the board.
pub const TTT_ERR_OUT_OF_BOUNDS: c_int = -7;
/// The game is already won or drawn.
pub const TTT_ERR_GAME_OVER: c_int = -8;
/// The cell already holds a mark.
pub const TTT_ERR_OCCUPIED: c_int = -9;
/// There is no move to undo.
pub const TTT_ERR_NO_MOVE: c_int = -10;
/// A bug in the library. Free the game.
pub const TTT_ERR_INTERNAL: c_int = -11;
/// The text cannot be read as a board, a record or a saved game, or is ambiguous.
pub const TTT_ERR_BOARD_FORMAT: c_int = -12;
/// Play cannot reach the board.
pub const TTT_ERR_IMPOSSIBLE_BOARD: c_int = -13;
/// A limit or `stop` ended the search before it had a result.
pub const TTT_ERR_TIMEOUT: c_int = -14;
/// The time limit is negative, or not a number.
pub const TTT_ERR_SECONDS: c_int = -15;
/// The level is not TTT_EASY, TTT_MEDIUM, TTT_HARD, or TTT_LEVEL plus 1 to 10.
pub const TTT_ERR_LEVEL: c_int = -16;
/// The machine cannot supply the memory.
pub const TTT_ERR_MEMORY: c_int = -17;
/// With gravity, the cell below is free.
pub const TTT_ERR_FLOATING: c_int = -18;
/// The call needs a game with gravity.
pub const TTT_ERR_NO_GRAVITY: c_int = -19;
/// The text is not the name of a cell.
pub const TTT_ERR_CELL_NAME: c_int = -20;
/// An engine's memory is less than 1 megabyte.
pub const TTT_ERR_MEGABYTES: c_int = -21;
/// The number of threads is not from 1 to 1,024.
pub const TTT_ERR_THREADS: c_int = -22;
/// The engine is thinking.
pub const TTT_ERR_BUSY: c_int = -23;
/// The record's format cannot hold the game, as a list cannot hold moves out of turn.
pub const TTT_ERR_UNWRITABLE: c_int = -24;
/// No candidates were asked for, or `plies` or `start` is negative.
pub const TTT_ERR_RANGE: c_int = -25;

/// Says what a result means. The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_strerror(code: c_int) -> *const c_char {
    let text = match code {
        0.. => c"no error",
        TTT_ERR_NULL => c"a pointer is NULL",
        TTT_ERR_SIZE => c"a board needs at least one row and one column",
        TTT_ERR_K => c"k must be from 1 to the board's longer side, and 5 under renju",
        TTT_ERR_FLAGS => c"this function does not take these flags",
        TTT_ERR_LIMIT => c"the board, the game or the text is past the library's limits",
        TTT_ERR_PLAYER => c"player must be 1 (X) or 2 (O)",
        TTT_ERR_OUT_OF_BOUNDS => c"the cell is off the board",
        TTT_ERR_GAME_OVER => c"the game is over",
        TTT_ERR_OCCUPIED => c"the cell already holds a mark",
        TTT_ERR_NO_MOVE => c"there is no move to undo",
        TTT_ERR_INTERNAL => c"internal error: a bug in ttt",
        TTT_ERR_BOARD_FORMAT => {
            c"the text has no reading as a board, a record or a saved game, or has two"
        }
        TTT_ERR_IMPOSSIBLE_BOARD => c"play cannot reach this board",
        TTT_ERR_TIMEOUT => c"a limit or stop ended the search before it had a result",
        TTT_ERR_SECONDS => c"the time limit must be 0 or more seconds",
        TTT_ERR_LEVEL => c"level must be TTT_EASY, TTT_MEDIUM, TTT_HARD, or TTT_LEVEL plus 1 to 10",
        TTT_ERR_MEMORY => c"there is not enough memory",
        TTT_ERR_FLOATING => c"with gravity a mark must rest on the last row or on another mark",
        TTT_ERR_NO_GRAVITY => c"a mark can be dropped into a column only with gravity",
        TTT_ERR_CELL_NAME => c"a cell's name is a letter and a number, such as b3",
        TTT_ERR_MEGABYTES => c"memory must be 1 megabyte or more",
        TTT_ERR_THREADS => c"threads must be from 1 to 1024",
        TTT_ERR_BUSY => c"the engine is busy thinking",
        TTT_ERR_UNWRITABLE => c"this format of record cannot hold the game",
        TTT_ERR_RANGE => c"multipv must be 1 or more, and plies and start 0 or more",
        _ => c"unknown error",
    };
    text.as_ptr()
}

pub(crate) struct Error(pub c_int);

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Runs a function's body, and gives C its result or its error number.
#[inline(always)]
pub(crate) fn guard(body: impl FnOnce() -> Result<c_int>) -> c_int {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(result) | Err(Error(result))) => result,
        Err(_) => TTT_ERR_INTERNAL,
    }
}

pub(crate) fn non_null<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or(Error(TTT_ERR_NULL))
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        Self(match error {
            RulesError::Empty { .. } => TTT_ERR_SIZE,
            RulesError::TooLarge { .. } | RulesError::RenjuTooLarge { .. } => TTT_ERR_LIMIT,
            RulesError::MissingK { .. }
            | RulesError::InvalidK { .. }
            | RulesError::RenjuK
            | RulesError::RenjuTooSmall { .. } => TTT_ERR_K,
            _ => TTT_ERR_INTERNAL,
        })
    }
}

impl From<MoveError> for Error {
    fn from(error: MoveError) -> Self {
        Self(match error {
            MoveError::OutOfBounds(_) => TTT_ERR_OUT_OF_BOUNDS,
            MoveError::GameOver { .. } => TTT_ERR_GAME_OVER,
            MoveError::Limit(error) => return error.into(),
            MoveError::Occupied { .. } => TTT_ERR_OCCUPIED,
            MoveError::Floating { .. } => TTT_ERR_FLOATING,
            MoveError::NoGravity => TTT_ERR_NO_GRAVITY,
            _ => TTT_ERR_INTERNAL,
        })
    }
}

impl From<BoardError> for Error {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::Impossible(_) => Self(TTT_ERR_IMPOSSIBLE_BOARD),
            BoardError::Rules(error) => error.into(),
            BoardError::Limit(error) => error.into(),
            BoardError::Format(_) => Self(TTT_ERR_BOARD_FORMAT),
            _ => Self(TTT_ERR_INTERNAL),
        }
    }
}

impl From<JsonError> for Error {
    fn from(error: JsonError) -> Self {
        match error {
            JsonError::Rules(error) => error.into(),
            JsonError::Player(error) => error.cause.into(),
            JsonError::Move(error) => error.cause.into(),
            JsonError::Limit(error) => error.into(),
            JsonError::Format(_) => Self(TTT_ERR_BOARD_FORMAT),
            _ => Self(TTT_ERR_INTERNAL),
        }
    }
}

impl From<RecordError> for Error {
    fn from(error: RecordError) -> Self {
        match error {
            RecordError::Format(_) => Self(TTT_ERR_BOARD_FORMAT),
            RecordError::Move { cause, .. } => cause.into(),
            RecordError::Impossible(_) => Self(TTT_ERR_IMPOSSIBLE_BOARD),
            RecordError::Rules(error) => error.into(),
            RecordError::Limit(error) => error.into(),
            RecordError::Unwritable(_) => Self(TTT_ERR_UNWRITABLE),
            _ => Self(TTT_ERR_INTERNAL),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Format(_) | ReadError::Unusable { .. } => Self(TTT_ERR_BOARD_FORMAT),
            ReadError::Board(error) => error.into(),
            ReadError::Record(error) => error.into(),
            ReadError::Json(error) => error.into(),
            ReadError::Limit(error) => error.into(),
            _ => Self(TTT_ERR_INTERNAL),
        }
    }
}

impl From<DrawingError> for Error {
    fn from(error: DrawingError) -> Self {
        match error {
            DrawingError::OutOfBounds(error) => error.into(),
            DrawingError::Limit(error) => error.into(),
            _ => Self(TTT_ERR_INTERNAL),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        Self(match error {
            SearchError::GameOver { .. } => TTT_ERR_GAME_OVER,
            SearchError::Limit(error) => return error.into(),
            SearchError::Stopped => TTT_ERR_TIMEOUT,
            SearchError::Multipv => TTT_ERR_RANGE,
            _ => TTT_ERR_INTERNAL,
        })
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        Self(match error {
            EngineError::Memory => TTT_ERR_MEGABYTES,
            EngineError::Threads => TTT_ERR_THREADS,
            EngineError::Limit(error) => return error.into(),
            _ => TTT_ERR_INTERNAL,
        })
    }
}

impl From<CellNameError> for Error {
    fn from(error: CellNameError) -> Self {
        Self(match error {
            CellNameError::Malformed { .. } => TTT_ERR_CELL_NAME,
            CellNameError::OffBoard { .. } => TTT_ERR_OUT_OF_BOUNDS,
            _ => TTT_ERR_INTERNAL,
        })
    }
}

impl From<BoundsError> for Error {
    fn from(_: BoundsError) -> Self {
        Self(TTT_ERR_OUT_OF_BOUNDS)
    }
}

impl From<LimitError> for Error {
    fn from(error: LimitError) -> Self {
        Self(if error == LimitError::Memory { TTT_ERR_MEMORY } else { TTT_ERR_LIMIT })
    }
}

impl From<PlayerError> for Error {
    fn from(_: PlayerError) -> Self {
        Self(TTT_ERR_PLAYER)
    }
}
