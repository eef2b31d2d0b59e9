//! The exception classes. They are made once for the process, so every import gets the same ones.

use pyo3::create_exception;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

macro_rules! exceptions {
    ($($name:ident($base:ty): $doc:literal;)*) => {
        $(create_exception!(ttt, $name, $base, $doc);)*

        fn add_each(module: &Bound<'_, PyModule>) -> PyResult<()> {
            $(module.add(stringify!($name), module.py().get_type::<$name>())?;)*
            Ok(())
        }
    };
}

exceptions! {
    TicTacToeError(PyValueError): "A value that ttt refuses. The call has changed nothing.\n\n\
        Where text is refused, `place` is its (line, column) from 1, `option` names the argument\n\
        that would settle it, and `reason` is the message without that advice. Each may be None.";
    IllegalMoveError(TicTacToeError): "A move that the rules do not allow.\n\n\
        `index` says which item of a sequence of moves was refused, and is None for a single move.\n\
        Of several faults in one move, the first of these is raised: the player, a drop without\n\
        gravity, the bounds, the end of the game, a limit, a taken cell, a floating mark.";
    OutOfBoundsError(IllegalMoveError): "The cell is off the board. A negative index always is.";
    OccupiedError(IllegalMoveError): "The cell already holds a mark, or the column is full.";
    FloatingMoveError(IllegalMoveError): "With gravity, the cell below is free.";
    GameOverError(IllegalMoveError): "The game is already won or drawn.";
    InvalidPlayerError(IllegalMoveError): "The player is neither 1 nor 2.";
    BoardFormatError(TicTacToeError): "Text that is unreadable or ambiguous.";
    ImpossibleBoardError(TicTacToeError): "A board that play cannot reach.";
    LimitError(TicTacToeError): "The job is larger than ttt takes on.";
}

pub fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    for name in ["reason", "place", "option"] {
        py.get_type::<TicTacToeError>().setattr(name, py.None())?;
    }
    let illegal_move = py.get_type::<IllegalMoveError>();
    illegal_move.setattr("index", py.None())?;
    // pyo3 gives an exception only one base.
    let bases = (illegal_move, py.get_type::<PyIndexError>());
    py.get_type::<OutOfBoundsError>().setattr("__bases__", bases)?;
    add_each(module)
}
