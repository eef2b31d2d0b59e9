//! Making moves and taking them back.

use std::ffi::c_int;

use crate::convert::{self, check_list, index, number, triple};
use crate::error::{Error, TTT_ERR_NO_MOVE};
use crate::game::{ttt_game, write};

/// Marks a cell for `player`, whoever's turn it is. Returns the winner, or 0.
///
/// If several errors apply, the first of these is returned: TTT_ERR_NULL, TTT_ERR_PLAYER,
/// TTT_ERR_OUT_OF_BOUNDS, TTT_ERR_GAME_OVER, TTT_ERR_LIMIT, TTT_ERR_OCCUPIED, TTT_ERR_FLOATING. A
/// forbidden move of renju is not an error: it is made, and white is returned as the winner.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_move(
    game: Option<&mut ttt_game>,
    row: c_int,
    col: c_int,
    player: c_int,
) -> c_int {
    write(game, |game| {
        Ok(number(game.mark(index(row), index(col), convert::player(player)?)?.winner()))
    })
}

/// Marks a cell for the side whose turn it is. Returns the winner, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_play(game: Option<&mut ttt_game>, row: c_int, col: c_int) -> c_int {
    write(game, |game| Ok(number(game.play(index(row), index(col))?.winner())))
}

/// With gravity, plays the lowest free cell of a column. Returns the winner, or 0.
///
/// A full column gives TTT_ERR_OCCUPIED, and a game without gravity TTT_ERR_NO_GRAVITY.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_drop(game: Option<&mut ttt_game>, col: c_int) -> c_int {
    write(game, |game| Ok(number(game.drop_in(index(col))?.winner())))
}

/// Plays an action: the cell `row * cols + col`, or with gravity a column. Returns the winner, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_play_action(game: Option<&mut ttt_game>, action: c_int) -> c_int {
    write(game, |game| Ok(number(game.play_action(index(action))?.winner())))
}

/// Makes all of `count` moves, or none. Each is 3 ints: row, col, player. Returns the winner, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_move_many(
    game: Option<&mut ttt_game>,
    moves: *const c_int,
    count: usize,
) -> c_int {
    write(game, |game| {
        check_list(moves, count)?;
        let items = (0..count).map(|place| {
            // SAFETY: `moves` is not NULL, and holds `count` moves.
            let [row, col, player] = unsafe { moves.cast::<[c_int; 3]>().add(place).read() };
            convert::player(player).map(|player| (index(row), index(col), player))
        });
        Ok(number(game.try_mark_all(items).map_err(|refusal| refusal.cause)?.winner()))
    })
}

/// Takes back the last move. Returns 0.
///
/// The move is written to `undone` as 3 ints: row, col, player. NULL is fine there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_undo(game: Option<&mut ttt_game>, undone: *mut c_int) -> c_int {
    write(game, |game| {
        let last = game.undo().ok_or(Error(TTT_ERR_NO_MOVE))?;
        if !undone.is_null() {
            // SAFETY: `undone` is not NULL, and has room for a move.
            unsafe { undone.cast::<[c_int; 3]>().write(triple(last)) };
        }
        Ok(0)
    })
}

/// Empties the board, and keeps the rules and who moves first. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_reset(game: Option<&mut ttt_game>) -> c_int {
    write(game, |game| {
        game.reset();
        Ok(0)
    })
}
