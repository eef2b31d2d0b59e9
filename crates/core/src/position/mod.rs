//! A board of up to 1,024 cells with its lines as bits: make, unmake, and what a move does.

mod layout;
mod marks;
mod outcome;

pub use layout::{Layout, Place};
pub use marks::{Position, Word};
pub use outcome::Outcome;
