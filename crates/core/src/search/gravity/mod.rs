//! Connect Four, and every other game with gravity whose board fits 128 bits.
//!
//! That is (rows + 1) × columns, with at most 61 rows. The solver never tries a move under an opposing
//! threat, nor any but a block where there is one. It begins with the moves that force a block or make
//! a threat, and then those near the middle.

mod author;
pub mod book;
mod columns;
mod solver;
mod zugzwang;

use alloc::boxed::Box;

use crate::rules::{LimitError, Rules};
pub use author::BookAuthor;
pub use book::Book;
pub use columns::{Columns, Marks, Word};
pub use solver::Solve;
use solver::Solver;

/// A solver on the narrowest word that fits, if one does. Its table grows to at most so many bytes.
pub fn solver(
    rules: Rules,
    book: Book,
    bytes: usize,
    reserve: usize,
) -> Result<Option<Box<dyn Solve>>, LimitError> {
    Ok(if let Some(columns) = Columns::<u64>::new(rules) {
        Some(Box::new(Solver::new(columns, book, bytes, reserve)?))
    } else if let Some(columns) = Columns::<u128>::new(rules) {
        Some(Box::new(Solver::new(columns, book, bytes, reserve)?))
    } else {
        None
    })
}
