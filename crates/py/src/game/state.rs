//! The game inside a `TicTacToe`, and the only functions that give access to it.
//!
//! The closures here must not run Python code or release the GIL: convert arguments before the
//! call, and results after it. Each call is then atomic, however many threads share the game.

use std::cell::RefCell;
use std::mem;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use ttt_core::{BoundsError, Game, Player, Rules};

use crate::convert::{Int, items};
use crate::errors;
use crate::exceptions::TicTacToeError;
use crate::shutdown::protect_thread;

/// A game of tic-tac-toe or k-in-a-row on a board of `n` rows.
///
/// `cols` is `n` by default. `k` marks in a line win: a whole line by default, which needs a
/// square board. `variant` is "plain" by default, or "exact", "renju" or "gravity". A `Rules` in
/// place of `n` gives all four. `first` is the side to move on the empty board. Player 1 is X and
/// player 2 is O. Rows and columns count from 0. A refused call changes nothing.
///
/// An integer is anything with `__index__`, but a masked entry of a NumPy array is a `TypeError`.
/// `game[row, col]` is a cell's player, or 0. Games are equal if they have the same rules, marks
/// and `turn`, in any order of moves; under renju also the same black, and both or neither lost by
/// a foul. A game is mutable, so it has no hash: see `key`. `repr` works on every board.
///
/// A subclass may have any `__init__` that calls `super().__init__(n)`, and only a subclass takes
/// new attributes. It may set its own `rules`, `last_move` or `ending`, which hides the game's and
/// changes nothing in it. `pickle` and `copy` keep the history, the subclass and its attributes.
#[pyclass(module = "ttt", frozen, subclass, mapping, weakref)]
pub struct TicTacToe {
    state: State,
}

impl TicTacToe {
    pub(super) const fn unset() -> Self {
        Self { state: State(RefCell::new(None)) }
    }

    pub fn holding(game: Game) -> PyResult<Self> {
        Ok(Self { state: State(RefCell::new(Some(boxed(game)?))) })
    }
}

pub type This<'py> = Bound<'py, TicTacToe>;

/// The game is `None` until `__init__` runs. `__new__` cannot make it, because it receives a
/// subclass's arguments, which may mean anything.
///
/// This is a `RefCell` because the atomic instruction in pyo3's own borrow costs as much as a move.
struct State(RefCell<Option<Boxed>>);

/// The game is boxed so that swapping it with `SPARE` moves only a pointer. It is an array of one
/// because stable Rust can allocate a box fallibly only by way of a `Vec`.
type Boxed = Box<[Game; 1]>;

fn boxed(game: Game) -> PyResult<Boxed> {
    let mut room = items::with_capacity(1)?;
    room.push(game);
    Ok(room.try_into().expect("it holds one game"))
}

// SAFETY: the `RefCell` is used only through a `Bound` or while its object is freed, so only on a
// thread that is attached to Python. The module loads only with the GIL on, so only one thread is
// attached at a time.
unsafe impl Sync for State {}

/// Refuses the import if the GIL is off. A free-threaded Python turns it on for good when it loads
/// this module, unless the user has forced it off.
pub fn require_gil(py: Python<'_>) -> PyResult<()> {
    match py.import("sys")?.getattr_opt("_is_gil_enabled")? {
        Some(is_enabled) if !is_enabled.call0()?.is_truthy()? => Err(PyImportError::new_err(
            "ttt needs the GIL: run Python without PYTHON_GIL=0 or -X gil=0",
        )),
        _ => Ok(()),
    }
}

/// The last game that was freed, reset and kept for reuse. On 3×3, allocating a game takes as long
/// as playing it, which matters to a program that plays game after game.
static SPARE: State = State(RefCell::new(None));

impl Drop for State {
    fn drop(&mut self) {
        // Python code may run next: the callbacks of weak references to the game.
        protect_thread();
        if let Some([game]) = self.0.get_mut().as_deref_mut() {
            // Resetting frees a large board's memory, so the spare game is always small.
            game.reset();
            mem::swap(self.0.get_mut(), &mut SPARE.0.borrow_mut());
        }
    }
}

/// Gives the object an empty board.
#[inline]
pub fn start(this: &This<'_>, rules: Rules, first: Player) -> PyResult<()> {
    let fits = |spare: &mut Boxed| (spare[0].rules(), spare[0].first()) == (rules, first);
    let Some(spare) = SPARE.0.borrow_mut().take_if(fits) else {
        return set(this, Game::with_first(rules, first));
    };
    *this.get().state.0.borrow_mut() = Some(spare);
    Ok(())
}

pub fn set(this: &This<'_>, game: Game) -> PyResult<()> {
    *this.get().state.0.borrow_mut() = Some(boxed(game)?);
    Ok(())
}

pub fn read<T>(this: &This<'_>, look: impl FnOnce(&Game) -> T) -> PyResult<T> {
    protect_thread();
    this.get().state.0.borrow().as_deref().map(|[game]| look(game)).ok_or_else(uninitialised)
}

/// Asks about a cell. One that is off the board is shown as the caller wrote it.
pub fn look_at<T>(
    this: &This<'_>,
    row: &Int,
    col: &Int,
    ask: impl FnOnce(&Game, usize, usize) -> Result<T, BoundsError>,
) -> PyResult<T> {
    let answer = read(this, |game| ask(game, row.index(), col.index()))?;
    answer.map_err(|error| errors::bounds(error, Some((row, col))))
}

pub fn write<T>(this: &This<'_>, change: impl FnOnce(&mut Game) -> T) -> PyResult<T> {
    protect_thread();
    write_unprotected(this, change).ok_or_else(uninitialised)
}

/// As `write`, but without `protect_thread`. The caller must run no Python code afterwards, so an
/// uninitialised game gives `None` in place of an exception.
#[inline(always)]
pub fn write_unprotected<T>(this: &This<'_>, change: impl FnOnce(&mut Game) -> T) -> Option<T> {
    this.get().state.0.borrow_mut().as_deref_mut().map(
        #[inline(always)]
        |[game]| change(game),
    )
}

#[cold]
fn uninitialised() -> PyErr {
    TicTacToeError::new_err("this game has no board: call super().__init__(n) first")
}
