//! The referee: a history and its checks, over a position or, on a large board, over a grid.

mod equality;
mod grid;
mod key;
mod large;
mod lines;
mod reach;
mod referee;
mod rewind;
mod runs;

pub use reach::ImpossibleError;
pub(crate) use reach::last_by_turns;
pub use referee::Game;
