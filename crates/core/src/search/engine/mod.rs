//! Moves to play, whether or not a proof is in reach. Each file uses only those above it:
//!
//! ```text
//! score, tuning     what the playing search finds, and the numbers that steer it
//! board             what it asks of a board
//! five/, gravity    its boards for five-in-a-row, and for games such as Connect Four
//! general           its board for all other rules
//! table, history    what it remembers: of positions, and of moves
//! worker            what one thread works on
//! pvs               the search itself
//! threads           the same on several cores
//! iteration         one more depth
//! playing           which board it runs on
//! line              the moves that it expects
//! think, candidates its turns with the prover, for the best move and for several
//! state             `Engine`
//! level, opponent   `best_move`, at each level
//! solve             `solve`, where it helps the prover
//! ```

mod board;
mod candidates;
mod five;
mod general;
mod gravity;
mod history;
mod iteration;
mod level;
mod line;
mod opponent;
mod playing;
mod pvs;
mod score;
mod solve;
mod state;
mod table;
mod think;
#[cfg(feature = "std")]
mod threads;
mod tuning;
mod worker;

pub use level::{Level, LevelError};
pub use opponent::best_move;
pub use solve::solve;
pub use state::{Engine, EngineError};
