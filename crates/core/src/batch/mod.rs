//! Many games that move in step, and the arrays that show them to a network.

mod bitboards;
mod boards;
mod encode;
mod error;
mod games;
mod positions;

pub use error::BatchError;
pub use games::Batch;
