//! The solver, the opponent and playouts.

use std::ffi::{c_double, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use ttt_core::{Evaluation, Level, Limits, Solution, Tally};

use crate::convert::{check_list, count, pair, size, write_list};
use crate::error::{Error, TTT_ERR_LEVEL, TTT_ERR_NULL, non_null};
use crate::game::{read, ttt_game};
use crate::stop::{limits, ttt_stop, watch};

/// Level 2, which plays a move that looks good, and often overlooks a double threat.
pub const TTT_EASY: c_int = 1;
/// Level 3, which makes and stops double threats, but misses what leads up to one.
pub const TTT_MEDIUM: c_int = 2;
/// Level 10, which is perfect where there is time for a proof, and otherwise looks as far as it can.
pub const TTT_HARD: c_int = 3;
/// TTT_LEVEL + n is level n, from 1 to 10. Below 10 a level does a fixed amount of work.
pub const TTT_LEVEL: c_int = 100;

/// What ttt_solve_with has proved.
#[repr(C)]
pub struct ttt_solution {
    /// A move that keeps the value, though not always by the shortest way: row, col.
    pub cell: [c_int; 2],
    /// 1, 0 or -1: a win, a draw or a loss for the side to move.
    pub value: c_int,
    /// How many positions the search looked at.
    pub nodes: u64,
}

/// What ttt_analyze or ttt_winning_moves has proved of one move.
#[repr(C)]
pub struct ttt_evaluation {
    /// The move: row, col.
    pub cell: [c_int; 2],
    /// 1, 0 or -1: a win, a draw or a loss for the side that makes it.
    pub value: c_int,
    /// The moves to the end, counting this one, if the winner hurries and the loser holds out. 0
    /// for a draw.
    pub plies: c_int,
}

impl From<Evaluation> for ttt_evaluation {
    fn from(Evaluation { cell, value, plies, .. }: Evaluation) -> Self {
        Self { cell: pair(cell), value: value as c_int, plies: plies.unwrap_or(0) as c_int }
    }
}

/// How the games of ttt_playouts ended.
#[repr(C)]
pub struct ttt_tally {
    /// The games that X won.
    pub x_wins: u64,
    /// The games that O won.
    pub o_wins: u64,
    /// The games that filled the board with no winner.
    pub draws: u64,
}

/// Proves how the game ends if both sides play perfectly, taking turns from ttt_turn. Returns 0.
///
/// `value` gets 1, 0 or -1: a win, a draw or a loss for the side to move. `cell` gets a move that
/// keeps the value, as 2 ints: row, col. With no proof after `seconds`, which may be INFINITY, the
/// result is TTT_ERR_TIMEOUT. A board of more than 1,024 cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_solve(
    game: Option<&ttt_game>,
    seconds: c_double,
    value: *mut c_int,
    cell: *mut c_int,
) -> c_int {
    read(game, |game| {
        if value.is_null() || cell.is_null() {
            return Err(Error(TTT_ERR_NULL));
        }
        // SAFETY: there is no function to call.
        let solution =
            ttt_core::solve(game, unsafe { watch(limits(seconds, 0)?, None, null_mut()) })?;
        // SAFETY: neither is NULL, and they have room for an int and for a cell.
        unsafe {
            value.write(solution.value as c_int);
            cell.cast::<[c_int; 2]>().write(pair(solution.cell));
        }
        Ok(0)
    })
}

/// As ttt_solve, but it also gives up after `nodes`, unless that is 0, or when `stop` says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_solve_with(
    game: Option<&ttt_game>,
    seconds: c_double,
    nodes: u64,
    stop: ttt_stop,
    data: *mut c_void,
    solution: Option<&mut MaybeUninit<ttt_solution>>,
) -> c_int {
    read(game, |game| {
        // SAFETY: the caller's function takes the caller's data.
        let (out, stop) =
            (non_null(solution)?, unsafe { watch(limits(seconds, nodes)?, stop, data) });
        let Solution { cell, value, nodes, .. } = ttt_core::solve(game, stop)?;
        out.write(ttt_solution { cell: pair(cell), value: value as c_int, nodes });
        Ok(0)
    })
}

/// Lists the proved value and distance of every legal move, in row-major order. It gives up as
/// ttt_solve_with does. Each call searches anew, so make room for all of ttt_legal_moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_analyze(
    game: Option<&ttt_game>,
    seconds: c_double,
    nodes: u64,
    stop: ttt_stop,
    data: *mut c_void,
    moves: *mut ttt_evaluation,
    capacity: usize,
) -> c_int {
    read(game, |game| {
        check_list(moves, capacity)?;
        // SAFETY: the caller's function takes the caller's data.
        let found = ttt_core::analyze(game, unsafe { watch(limits(seconds, nodes)?, stop, data) })?;
        // SAFETY: `moves` is NULL, or has room for `capacity` items.
        unsafe { write_list(found.into_iter().map(Into::into), moves, capacity) }
    })
}

/// As ttt_analyze, but it lists only the moves that force a win within `plies`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_winning_moves(
    game: Option<&ttt_game>,
    plies: c_int,
    seconds: c_double,
    nodes: u64,
    stop: ttt_stop,
    data: *mut c_void,
    moves: *mut ttt_evaluation,
    capacity: usize,
) -> c_int {
    read(game, |game| {
        check_list(moves, capacity)?;
        // SAFETY: the caller's function takes the caller's data.
        let stop = unsafe { watch(limits(seconds, nodes)?, stop, data) };
        let found = ttt_core::winning_moves(game, count(plies)?, stop)?;
        // SAFETY: `moves` is NULL, or has room for `capacity` items.
        unsafe { write_list(found.into_iter().map(Into::into), moves, capacity) }
    })
}

/// Chooses a move for the side to move within `seconds`, and writes it to `cell` as 2 ints: row,
/// col. Returns 0.
///
/// `level` is TTT_EASY, TTT_MEDIUM, TTT_HARD or TTT_LEVEL + n. Every level takes an immediate win,
/// and all but level 1 block the opponent's. `seed` chooses among equal moves. A board of more than
/// 1,024 cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_best_move(
    game: Option<&ttt_game>,
    level: c_int,
    seconds: c_double,
    seed: u64,
    cell: *mut c_int,
) -> c_int {
    // SAFETY: there is no function to call, and `cell` is NULL or has room for a cell.
    unsafe { ttt_best_move_with(game, level, seconds, 0, seed, None, null_mut(), cell) }
}

/// As ttt_best_move, but it also writes its best so far, as 2 ints, after `nodes`, unless that is
/// 0, or when `stop` says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_best_move_with(
    game: Option<&ttt_game>,
    level: c_int,
    seconds: c_double,
    nodes: u64,
    seed: u64,
    stop: ttt_stop,
    data: *mut c_void,
    cell: *mut c_int,
) -> c_int {
    read(game, |game| {
        if cell.is_null() {
            return Err(Error(TTT_ERR_NULL));
        }
        let level = match level {
            TTT_EASY => Level::Easy,
            TTT_MEDIUM => Level::Medium,
            TTT_HARD => Level::Hard,
            _ => Level::new(size(level.saturating_sub(TTT_LEVEL))).or(Err(Error(TTT_ERR_LEVEL)))?,
        };
        // SAFETY: the caller's function takes the caller's data.
        let stop = unsafe { watch(limits(seconds, nodes)?.for_move(), stop, data) };
        let chosen = ttt_core::best_move(game, level, seed, stop)?;
        // SAFETY: `cell` is not NULL, and has room for a cell.
        unsafe { cell.cast::<[c_int; 2]>().write(pair(chosen)) };
        Ok(0)
    })
}

/// Plays so many `games` from here to the end, each move chosen uniformly among the legal ones.
/// Returns 0, or TTT_ERR_TIMEOUT if `stop` ends it. More than 1,024 cells give TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_playouts(
    game: Option<&ttt_game>,
    games: u64,
    seed: u64,
    stop: ttt_stop,
    data: *mut c_void,
    tally: Option<&mut MaybeUninit<ttt_tally>>,
) -> c_int {
    read(game, |game| {
        // SAFETY: the caller's function takes the caller's data.
        let (out, stop) = (non_null(tally)?, unsafe { watch(Limits::default(), stop, data) });
        let Tally { x_wins, o_wins, draws, .. } = ttt_core::playouts(game, games, seed, stop)?;
        out.write(ttt_tally { x_wins, o_wins, draws });
        Ok(0)
    })
}
