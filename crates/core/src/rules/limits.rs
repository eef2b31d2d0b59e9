//! The sizes past which a job is refused.

use alloc::collections::TryReserveError;

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: usize = 1_000_000;

/// The most cells of a board for calls that visit every cell.
pub const MAX_CELLS: usize = 1 << 20;

/// The most cells of a board for a search, playouts, a batch, a drawing or renju.
pub const MAX_SEARCH_CELLS: usize = 1024;

/// The most threads of an engine.
pub const MAX_THREADS: usize = 1024;

/// The most games in a batch.
pub const MAX_BATCH_GAMES: usize = 1 << 20;

/// The most cells in a batch, over all of its boards.
pub const MAX_BATCH_CELLS: usize = 1 << 26;

/// The most bytes that the trees of a [`TreeSearch`](crate::TreeSearch) may grow to.
pub const MAX_TREE_BYTES: u64 = 8 << 30;

/// The most moves in one game. It keeps every saved game small enough to load.
pub const MAX_MOVES: usize = 1 << 22;

/// The most bytes of text that a reader takes.
pub const MAX_TEXT: usize = 128 << 20;

/// The most brackets that may be open at once in text that a reader takes.
pub const MAX_NESTING: usize = 8;

/// The most characters of a note in a [`Drawing`](crate::Drawing).
pub const MAX_NOTE: usize = 256;

/// A job that is too large. Limits may rise in later versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// The board has more than [`MAX_CELLS`] cells.
    #[error("this call visits every cell, and a {rows}x{cols} board has more than {MAX_CELLS}")]
    #[non_exhaustive]
    Cells {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// The game already holds [`MAX_MOVES`] moves.
    #[error("a game holds at most {MAX_MOVES} moves")]
    Moves,
    /// The board given to a reader has more than [`MAX_CELLS`] cells.
    #[error("a board to read has at most {MAX_CELLS} cells")]
    Board,
    /// The text has more than [`MAX_TEXT`] bytes.
    #[error("the text is longer than {} MiB", MAX_TEXT >> 20)]
    Text,
    /// The text has more than [`MAX_NESTING`] brackets open at once.
    #[error("the text has brackets nested more than {MAX_NESTING} deep")]
    Nesting,
    /// The board has more than [`MAX_SEARCH_CELLS`] cells.
    #[error("a search takes a board of at most {MAX_SEARCH_CELLS} cells, not {rows}x{cols}")]
    #[non_exhaustive]
    Search {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// The board of a batch has more than [`MAX_SEARCH_CELLS`] cells.
    #[error("a batch takes a board of at most {MAX_SEARCH_CELLS} cells, not {rows}x{cols}")]
    #[non_exhaustive]
    BatchBoard {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// The batch has more than [`MAX_BATCH_GAMES`] games, or [`MAX_BATCH_CELLS`] cells.
    #[error("a batch holds at most {MAX_BATCH_GAMES} games, and {MAX_BATCH_CELLS} cells in all")]
    Batch,
    /// The machine cannot supply the memory.
    #[error("there is not enough memory")]
    Memory,
    /// The search for a legal order of a board's marks gave up.
    #[error("it takes too long to find out if some legal order of moves gives this board")]
    Order,
    /// The trees of a search could grow past [`MAX_TREE_BYTES`].
    #[error(
        "the trees may take at most {} GiB, which for this batch is {simulations} simulations",
        MAX_TREE_BYTES >> 30
    )]
    #[non_exhaustive]
    Tree {
        /// The most simulations that this batch can have.
        simulations: u64,
    },
    /// The board to draw has more than [`MAX_SEARCH_CELLS`] cells.
    #[error("a drawing takes a board of at most {MAX_SEARCH_CELLS} cells, not {rows}x{cols}")]
    #[non_exhaustive]
    Drawing {
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        cols: usize,
    },
    /// A note has more than [`MAX_NOTE`] characters.
    #[error("a note has at most {MAX_NOTE} characters")]
    Note,
}

impl From<TryReserveError> for LimitError {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}
