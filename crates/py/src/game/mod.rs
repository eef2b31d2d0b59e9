//! The class `TicTacToe`.

mod attribute;
mod board;
pub mod drawing;
pub mod fastcall;
mod line;
mod methods;
mod moves;
pub mod pickle;
pub mod reading;
mod state;

pub use line::Line;
pub use methods::rules_of;
pub use state::{This, TicTacToe, read, require_gil};
