//! Python's values as Rust's, and back.

pub mod arrays;
mod int;
pub mod items;
pub mod results;
mod text;

pub use int::{Int, at_least, indices, number, pair, player, seed_or_entropy};
pub use text::{named, utf8};
