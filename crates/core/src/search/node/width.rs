//! Which games can be searched, and how wide their bitboards are.

use crate::game::Game;
use crate::memory;
use crate::rules::{LimitError, MAX_SEARCH_CELLS, Rules};
use crate::search::meter::working_memory;
use crate::search::results::SearchError;

/// Evaluates `$body` with the game's board, in as few words as hold its cells.
macro_rules! with_bitboards {
    ($game:ident, |$board:ident| $body:expr) => {
        with_bitboards!($game, |$board| $body, 1 2 4 8 16)
    };
    ($game:ident, |$board:ident| $body:expr, $($words:literal)*) => {
        match $crate::search::node::searchable_cells($game)?.div_ceil(64).next_power_of_two() {
            $($words => {
                let $board = &$crate::search::node::Board::<$words>::new($game.rules());
                $body
            })*
            _ => unreachable!("MAX_SEARCH_CELLS is 16 words"),
        }
    };
}

pub(crate) use with_bitboards;

/// The number of cells, or the reason why this game cannot be searched.
pub fn searchable_cells(game: &Game) -> Result<usize, SearchError> {
    let status = game.status();
    if status.is_over() {
        return Err(SearchError::GameOver { status });
    }
    let cells = cells_within_limit(game.rules())?;
    memory::check_available(working_memory(cells))?;
    Ok(cells)
}

/// The number of cells, unless the board is too large for any search.
pub fn cells_within_limit(rules: Rules) -> Result<usize, LimitError> {
    let (rows, cols) = (rules.rows(), rules.cols());
    if rules.cell_count() > MAX_SEARCH_CELLS as u64 {
        return Err(LimitError::Search { rows, cols });
    }
    Ok(rows * cols)
}
