//! Tic-tac-toe and k-in-a-row on any board, with O(1) moves.
//!
//! ```
//! use ttt_core::{Game, Player, Status};
//!
//! let mut game = Game::new(2)?;
//! game.mark(0, 0, Player::X)?;
//! game.mark(0, 1, Player::O)?;
//! assert_eq!(game.mark(1, 1, Player::X)?, Status::Won(Player::X));
//! assert_eq!(game.describe(), "Winner X at diagonal[1]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Rules`] also describes Connect Four, gomoku and renju, as a [`Variant`].
//!
//! Rows and columns count from 0, and row 0 is at the top. A refused call changes nothing.
//!
//! [`read`] opens a saved game, a record or a board, and [`read_records`] a collection of games.
//! A [`Drawing`] is a game's picture.
//!
//! [`solve`], [`analyze`], [`best_move`] and [`playouts`] search from any unfinished [`Game`].
//! An [`Engine`] plays and shows its thinking, and a [`Reviewer`] finds where a game was lost.
//! A [`Batch`] steps many games at once, for training,
//! and its [`TreeSearch`] chooses their moves with your network.
//!
//! The feature `json` adds saved games, and `serde` its two traits. Without the default feature
//! `std`, which adds threads, the crate needs only `alloc`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod drawing;
mod game;
mod memory;
mod notation;
mod position;
mod random;
mod rules;
mod search;

pub use batch::{Batch, BatchError};
pub use drawing::{Drawing, DrawingError};
pub use game::{Game, ImpossibleError};
#[cfg(feature = "json")]
pub use notation::JsonError;
pub use notation::{BoardError, BoardReader, FormatError, Place, ReadOption};
pub use notation::{Form, Info, Opened, ReadError, Reader, Record, Records, read, read_records};
pub use notation::{RecordError, RecordFormat, RecordFormatError, RecordReader};
pub use rules::{BoundsError, LimitError, MoveError, PlayerError, RulesError, SequenceError};
pub use rules::{Cell, Ending, Foul, Line, LineKind, Move, Player, Rules, Status, Variant};
pub use rules::{CellNameError, VariantError};
pub use rules::{MAX_BATCH_CELLS, MAX_BATCH_GAMES, MAX_CELLS, MAX_MOVES, MAX_NESTING};
pub use rules::{MAX_NOTE, MAX_SEARCH_CELLS, MAX_SIDE, MAX_TEXT, MAX_THREADS, MAX_TREE_BYTES};
#[doc(hidden)]
pub use search::BookAuthor;
pub use search::{Engine, EngineError, Limits, Report};
pub use search::{Evaluation, Level, LevelError, SearchError, Solution, Tally, Value};
pub use search::{Judgement, Review, ReviewedMove, Reviewer};
pub use search::{TreeError, TreeOptions, TreeResults, TreeSearch};
pub use search::{analyze, best_move, playouts, solve, winning_moves};

#[cfg(all(target_arch = "wasm32", feature = "std"))]
#[doc(hidden)]
pub use memory::HOST_ALLOWS;
