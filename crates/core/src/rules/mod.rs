//! The vocabulary that every other module shares, and the rules themselves.

mod ending;
mod errors;
mod geometry;
mod limits;
mod names;
mod player;
mod ruleset;
mod variant;

pub use ending::{Ending, Foul};
pub use errors::{BoundsError, MoveError, RulesError, SequenceError};
pub use geometry::{Cell, Line, LineKind, Move};
pub use limits::{
    LimitError, MAX_BATCH_CELLS, MAX_BATCH_GAMES, MAX_CELLS, MAX_MOVES, MAX_NESTING, MAX_NOTE,
    MAX_SEARCH_CELLS, MAX_SIDE, MAX_TEXT, MAX_THREADS, MAX_TREE_BYTES,
};
pub use names::CellNameError;
pub(crate) use names::column_letters;
pub use player::{Player, PlayerError, Status};
pub use ruleset::Rules;
pub(crate) use variant::Specialist;
pub use variant::{Variant, VariantError};
