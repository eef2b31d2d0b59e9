//! A position as the searches see it: bitboards of its lines, and what they show without a search.

mod bits;
mod board;
mod moves;
mod order;
mod vcf;
mod width;
mod windows;

pub use bits::{Bit, Bits};
pub use board::{Board, Lines};
pub use order::{ATTACK, DEFENCE, LineWeights, PLAY, Ranking, Scored, sort_best_first};
pub(super) use width::with_bitboards;
pub use width::{cells_within_limit, searchable_cells};
pub use windows::{Node, Side};
