//! Games as text: names of cells, boards and saved games.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::ptr::null;

use ttt_core::{BoardError, BoardReader, Cell, Game, JsonError, Rules};

use crate::convert::{self, bytes, index, pair, utf8, write_text};
use crate::error::{Error, Result, TTT_ERR_FLAGS, TTT_ERR_NULL, guard};
use crate::game::{first, hand_over, read, split_variant, ttt_game};

/// A flag for reading a board: the players need not have taken turns.
pub const TTT_ANY_TURNS: u32 = 2;
/// A flag for a cell's name: row 1 is at the bottom, as in gomoku clubs.
pub const TTT_FROM_BOTTOM: u32 = 32;
/// A flag for a list of moves or a cell's name: row 1 is at the top.
pub const TTT_FROM_TOP: u32 = 64;

/// Writes a cell's name, such as "h8": its column's letter, then its row's number from 1. No letter
/// is skipped. `flags` is TTT_FROM_TOP, TTT_FROM_BOTTOM, or 0 for the game's usual way: from the
/// bottom with gravity and for five in a row on more than 5 x 5, and otherwise from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_cell_name(
    game: Option<&ttt_game>,
    row: c_int,
    col: c_int,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    read(game, |game| {
        let cell = Cell { row: index(row), col: index(col) };
        let name = game.rules().cell_name(cell, is_from_bottom(flags)?)?;
        // SAFETY: `buffer` is NULL, or has room for `size` bytes.
        unsafe { write_text(&name, buffer, size) }
    })
}

/// Returns 1 if the game's usual way is to count the rows from the bottom, else 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_counts_from_bottom(game: Option<&ttt_game>) -> c_int {
    read(game, |game| Ok(game.rules().counts_from_bottom().into()))
}

/// Reads a name that ttt_cell_name writes, in either case, and writes its cell as 2 ints: row, col.
/// Returns 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_parse_cell(
    game: Option<&ttt_game>,
    text: *const c_char,
    flags: u32,
    cell: *mut c_int,
) -> c_int {
    read(game, |game| {
        if cell.is_null() {
            return Err(Error(TTT_ERR_NULL));
        }
        // SAFETY: `text` is NULL, or ends in NUL.
        let name = utf8(unsafe { bytes(text) }?)?;
        let named = game.rules().parse_cell(&name, is_from_bottom(flags)?)?;
        // SAFETY: `cell` is not NULL, and has room for a cell.
        unsafe { cell.cast::<[c_int; 2]>().write(pair(named)) };
        Ok(0)
    })
}

/// Writes words such as "Winner X at row[3]", "Draw" or "O to move". They count from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_describe(
    game: Option<&ttt_game>,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: `buffer` is NULL, or has room for `size` bytes.
    read(game, |game| unsafe { write_text(&game.describe(), buffer, size) })
}

/// Writes the board as rows like "|X| |O|", joined by newlines. A board of more than 1,048,576
/// cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_to_board(
    game: Option<&ttt_game>,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: `buffer` is NULL, or has room for `size` bytes.
    read(game, |game| unsafe { write_text(&game.to_board()?, buffer, size) })
}

/// Reads a board from UTF-8 text that ends in NUL, and makes a game that has reached it. Returns 0.
///
/// With a k of 0 the board must be square and a whole line wins, except under renju, where k is 5.
/// `flags` may hold a variant, and either TTT_O_FIRST or TTT_ANY_TURNS. With neither, X began.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_from_board(
    text: *const c_char,
    k: c_int,
    flags: u32,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    // SAFETY: `text` is NULL, or ends in NUL.
    unsafe { ttt_from_board_with(text, null(), k, null(), flags, out) }
}

/// Writes why ttt_from_board refuses this board. A fault in the text comes with its line and
/// column. For a board that it reads, the text is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_board_error(
    text: *const c_char,
    k: c_int,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: `text` is NULL or ends in NUL, and `buffer` is NULL or has room for `size` bytes.
    unsafe { ttt_board_error_with(text, null(), k, null(), flags, buffer, size) }
}

/// As ttt_from_board, with two more options, each of which may be NULL.
///
/// `shape` is 2 ints, the rows and the columns that the board must have. `marks` names the symbols
/// of X, O and an empty cell, with commas between them: "B,W,." or "0,1,-1".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_from_board_with(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    marks: *const c_char,
    flags: u32,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    // SAFETY: `text` and `marks` are NULL or end in NUL, and `shape` is NULL or holds 2 ints.
    hand_over(out, || Ok(unsafe { read_board(text, shape, k, marks, flags) }??))
}

/// Writes why ttt_from_board_with refuses this board, as ttt_board_error does. `shape` is 2 ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_board_error_with(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    marks: *const c_char,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: each pointer is NULL or valid: `text` and `marks` end in NUL, `shape` holds 2 ints,
    // and `buffer` has room for `size` bytes.
    guard(|| unsafe {
        write_text(&reason(read_board(text, shape, k, marks, flags)?), buffer, size)
    })
}

/// Writes the rules and the history as JSON, which every later version can load, in any language.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_to_json(
    game: Option<&ttt_game>,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: `buffer` is NULL, or has room for `size` bytes.
    read(game, |game| unsafe { write_text(&game.try_to_json()?, buffer, size) })
}

/// Loads a saved game from text that ends in NUL, by replaying its moves. Returns 0.
///
/// Bad rules or an illegal move give their usual error, and other damage TTT_ERR_BOARD_FORMAT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_from_json(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    // SAFETY: `text` is NULL, or ends in NUL.
    hand_over(out, || Ok(read_json(unsafe { bytes(text) }?)?))
}

/// Writes why ttt_from_json refuses this saved game. For one that it loads, the text is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_json_error(
    text: *const c_char,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: `text` is NULL or ends in NUL, and `buffer` is NULL or has room for `size` bytes.
    guard(|| unsafe { write_text(&reason(read_json(bytes(text)?)), buffer, size) })
}

/// The result of parsing a text. It keeps core's error, whose message the `_error` functions write.
pub(crate) type Reading<E> = std::result::Result<Game, E>;

/// # Safety
///
/// `text` and `marks` are NULL or end in NUL, and `shape` is NULL or holds 2 ints.
unsafe fn read_board(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    marks: *const c_char,
    flags: u32,
) -> Result<Reading<BoardError>> {
    // SAFETY: these functions require only what this one's caller guarantees.
    let (text, shape, marks) = unsafe { (bytes(text)?, convert::shape(shape), bytes(marks).ok()) };
    let (variant, flags) = split_variant(flags);
    let first = if flags == TTT_ANY_TURNS { None } else { Some(first(flags)?) };
    let k = convert::given_k(k);
    let mut reader = BoardReader::new().k(k).variant(variant).first(first);
    if let Some(marks) = marks.map(utf8).transpose()? {
        reader = reader.marks(convert::marks(&marks));
    }
    let read = || {
        if let Some([rows, cols]) = shape {
            reader = reader.rules(Rules::with_variant(rows, cols, k, variant)?);
        }
        reader.read(&utf8(text)?)
    };
    Ok(read())
}

pub(crate) fn is_from_bottom(flags: u32) -> Result<Option<bool>> {
    match flags {
        0 => Ok(None),
        TTT_FROM_BOTTOM | TTT_FROM_TOP => Ok(Some(flags == TTT_FROM_BOTTOM)),
        _ => Err(Error(TTT_ERR_FLAGS)),
    }
}

fn read_json(text: &[u8]) -> Reading<JsonError> {
    Game::from_json(&utf8(text)?)
}

pub(crate) fn reason<T>(reading: std::result::Result<T, impl ToString>) -> String {
    reading.err().map(|error| error.to_string()).unwrap_or_default()
}
