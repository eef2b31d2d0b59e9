//! The module `ttt._ttt`. It converts arguments and errors; every rule lives in `ttt-core`.

mod batch;
mod convert;
mod errors;
mod exceptions;
mod game;
mod lock;
mod rules;
mod search;
mod shutdown;

/// The native part of ttt. Import its names from `ttt`.
#[pyo3::pymodule(gil_used = true)]
mod _ttt {
    use pyo3::prelude::*;
    use ttt_core::Rules;

    #[pymodule_export]
    use crate::batch::encode::{count_actions, encode, gather, open_actions};
    #[pymodule_export]
    use crate::batch::{Games, trees::Trees};
    #[pymodule_export]
    use crate::game::drawing::{draw, piece};
    #[pymodule_export]
    use crate::game::reading::{Record, open_game, read, read_records, write_sgf};
    #[pymodule_export]
    use crate::game::{Line, TicTacToe, pickle::restore, rules_of};
    #[pymodule_export]
    use crate::rules::PyRules;
    #[pymodule_export]
    use crate::search::review::{resume_review, review};
    #[pymodule_export]
    use crate::search::{analyze, best_move, engine::Engine, playouts, solve, winning_moves};
    use crate::{exceptions, game};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        game::require_gil(module.py())?;
        exceptions::add_to(module)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("MAX_SEARCH_CELLS", ttt_core::MAX_SEARCH_CELLS)?;
        module.add("MAX_TEXT", ttt_core::MAX_TEXT)?;
        module.add("CONNECT_FOUR", PyRules(Rules::CONNECT_FOUR))?;
        module.add("FREESTYLE", PyRules(Rules::FREESTYLE))?;
        module.add("GOMOKU", PyRules(Rules::GOMOKU))?;
        module.add("RENJU", PyRules(Rules::RENJU))?;
        game::fastcall::install(module.py())
    }
}
