//! Five-in-a-row without gravity: its shapes, a board that keeps them, and a fitted evaluation.

mod accumulator;
mod board;
mod lines;
mod network;
mod shapes;
#[cfg(all(test, feature = "std"))]
mod tests;
mod views;
mod weights;

pub use board::FiveBoard;
pub use lines::Tables;

use crate::rules::{Rules, Specialist};

/// Whether these are rules of five-in-a-row.
pub fn fits(rules: Rules) -> bool {
    rules.k() == 5 && rules.properties().specialist == Some(Specialist::Five)
}
