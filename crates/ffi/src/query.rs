//! Questions about a game.

// Core's endings may gain cases, so a match needs `_`. This lint keeps it from hiding one.
#![warn(clippy::wildcard_enum_match_arm)]

use std::ffi::c_int;

use ttt_core::{Ending, Foul, Line, Status};

use crate::convert::{self, index, number, pair, triple, write_list};
use crate::error::{Error, Result, TTT_ERR_INTERNAL, non_null};
use crate::game::{VARIANTS, read, ttt_game};

/// An ending: the winner made one of ttt_winning_lines.
pub const TTT_LINE: c_int = 1;
/// An ending: no cell is free, and nobody has won.
pub const TTT_FULL_BOARD: c_int = 2;
/// A foul, and the ending by it: six or more in a line.
pub const TTT_OVERLINE: c_int = 3;
/// A foul, and the ending by it: two fours.
pub const TTT_DOUBLE_FOUR: c_int = 4;
/// A foul, and the ending by it: two threes.
pub const TTT_DOUBLE_THREE: c_int = 5;

/// Returns the number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_rows(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.rules().rows() as c_int))
}

/// Returns the number of columns.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_cols(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.rules().cols() as c_int))
}

/// Returns the length of the shortest line that wins.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_k(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.rules().k() as c_int))
}

/// Returns TTT_EXACT, TTT_RENJU or TTT_GRAVITY, or 0 for plain rules.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_variant(game: Option<&ttt_game>) -> c_int {
    read(game, |game| {
        let found = VARIANTS.into_iter().find(|&(_, variant)| variant == game.rules().variant());
        found.map(|(flag, _)| flag as c_int).ok_or(Error(TTT_ERR_INTERNAL))
    })
}

/// Returns the side to move on the empty board.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_first(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.first().number().into()))
}

/// Returns the side to move: the opponent of whoever moved last, or ttt_first.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_turn(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.turn().number().into()))
}

/// Returns the winner, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_winner(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(number(game.status().winner())))
}

/// Returns 1 if the game is won or drawn, else 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_is_over(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.status().is_over().into()))
}

/// Returns 1 if the board is full and nobody has won, else 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_is_draw(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok((game.status() == Status::Draw).into()))
}

/// Returns how the game has ended: TTT_LINE, TTT_FULL_BOARD or black's foul. 0 while it goes on.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_ending(game: Option<&ttt_game>) -> c_int {
    read(game, |game| ending_number(game.ending()))
}

/// Returns why a cell is one of ttt_forbidden_moves: TTT_OVERLINE, TTT_DOUBLE_FOUR or
/// TTT_DOUBLE_THREE. 0 if it is not.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_foul(game: Option<&ttt_game>, row: c_int, col: c_int) -> c_int {
    read(game, |game| ending_number(game.foul(index(row), index(col))?.map(Ending::Foul)))
}

/// Returns the player whose mark a cell holds, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_cell(game: Option<&ttt_game>, row: c_int, col: c_int) -> c_int {
    read(game, |game| Ok(number(game.get(index(row), index(col))?)))
}

/// Returns 1 if some k cells in a line hold no mark of `player`'s opponent, else 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_has_open_line(game: Option<&ttt_game>, player: c_int) -> c_int {
    read(game, |game| Ok(game.try_has_open_line(convert::player(player)?)?.into()))
}

/// Returns 1 if some line without an opposing mark needs no more moves than `player` has left, else
/// 0. For a finished game, whether `player` won. It does not foresee a win by a forbidden move.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_can_win(game: Option<&ttt_game>, player: c_int) -> c_int {
    read(game, |game| Ok(game.can_win(convert::player(player)?)?.into()))
}

/// Returns 1 if two games have the same rules, marks and turn, else 0. Under renju they must also
/// agree on who is black, and on whether the last move was forbidden.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_equal(game: Option<&ttt_game>, other: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok((*game == non_null(other)?.0).into()))
}

/// Lists bytes that are equal for two games exactly when ttt_equal says so. They may differ between
/// versions. A board of more than 1,048,576 cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_key(game: Option<&ttt_game>, key: *mut u8, capacity: usize) -> c_int {
    // SAFETY: `key` is NULL, or has room for `capacity` bytes.
    read(game, |game| unsafe { write_list(game.key()?.into_iter(), key, capacity) })
}

/// As ttt_key, but also equal under the board's rotations and mirrors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_canonical_key(
    game: Option<&ttt_game>,
    key: *mut u8,
    capacity: usize,
) -> c_int {
    // SAFETY: `key` is NULL, or has room for `capacity` bytes.
    read(game, |game| unsafe { write_list(game.canonical_key()?.into_iter(), key, capacity) })
}

/// Writes the newest move as 3 ints: row, col, player. Returns 1, or 0 if the board is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_last_move(game: Option<&ttt_game>, last: *mut c_int) -> c_int {
    // SAFETY: `last` is NULL, or has room for a move.
    read(game, |game| unsafe {
        write_list(game.last_move().map(triple).into_iter(), last.cast(), 1)
    })
}

/// Lists the moves so far, oldest first. Each is 3 ints: row, col, player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_history(
    game: Option<&ttt_game>,
    moves: *mut c_int,
    capacity: usize,
) -> c_int {
    // SAFETY: `moves` is NULL, or has room for `capacity` items.
    read(game, |game| unsafe { write_list(game.history().map(triple), moves.cast(), capacity) })
}

/// Lists the legal cells in row-major order, and none once the game is over. Each is 2 ints: row,
/// col. A board of more than 1,048,576 cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_legal_moves(
    game: Option<&ttt_game>,
    cells: *mut c_int,
    capacity: usize,
) -> c_int {
    read(game, |game| {
        let free = game.legal_moves()?.map(pair);
        // SAFETY: `cells` is NULL, or has room for `capacity` items.
        unsafe { write_list(free, cells.cast(), capacity) }
    })
}

/// Lists the legal cells on which black would lose under renju, whoever is to move, in row-major
/// order. Each is 2 ints: row, col. Other variants have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_forbidden_moves(
    game: Option<&ttt_game>,
    cells: *mut c_int,
    capacity: usize,
) -> c_int {
    // SAFETY: `cells` is NULL, or has room for `capacity` items.
    read(game, |game| unsafe {
        write_list(game.forbidden_moves().map(pair), cells.cast(), capacity)
    })
}

/// Lists the lines that the last move completed: at most 4, in the order row, column, down-right,
/// down-left. Each is 4 ints: the row and col of its top or left end, then of its other end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_winning_lines(
    game: Option<&ttt_game>,
    lines: *mut c_int,
    capacity: usize,
) -> c_int {
    let ends = |line: Line| [line.start(), line.end()].map(pair);
    // SAFETY: `lines` is NULL, or has room for `capacity` items.
    read(game, |game| unsafe { write_list(game.winning_lines().map(ends), lines.cast(), capacity) })
}

fn ending_number(ending: Option<Ending>) -> Result<c_int> {
    let Some(ending) = ending else { return Ok(0) };
    match ending {
        Ending::Line => Ok(TTT_LINE),
        Ending::FullBoard => Ok(TTT_FULL_BOARD),
        Ending::Foul(foul) => match foul {
            Foul::Overline => Ok(TTT_OVERLINE),
            Foul::DoubleFour => Ok(TTT_DOUBLE_FOUR),
            Foul::DoubleThree => Ok(TTT_DOUBLE_THREE),
            _ => Err(Error(TTT_ERR_INTERNAL)),
        },
        _ => Err(Error(TTT_ERR_INTERNAL)),
    }
}
