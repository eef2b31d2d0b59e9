//! Game records.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use ttt_core::{RecordError, RecordFormat, RecordReader};

use crate::convert::{self, bytes, utf8, write_text};
use crate::error::{Error, Result, TTT_ERR_FLAGS, guard};
use crate::game::{hand_over, read, split_variant, ttt_game};
use crate::text::{Reading, TTT_FROM_TOP, reason};

/// A flag for writing a record: Piskvork's format.
pub const TTT_PSQ: u32 = 128;
/// A flag for writing a record: the Smart Game Format.
pub const TTT_SGF: u32 = 256;

/// Reads a list of moves such as "h8 i9" or "4453", psq or SGF, from UTF-8 text that ends in NUL.
/// Returns 0.
///
/// `shape` is NULL, or 2 ints: rows, columns. `k` may be 0, and `flags` may hold a variant and
/// TTT_FROM_TOP. They must agree with the record, and give what it does not: a list of cells needs
/// them, and digits are Connect Four. `index` is -1, or picks a game, from 0, if there are several.
///
/// Bad rules or an illegal move give their usual error, and other damage TTT_ERR_BOARD_FORMAT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_from_record(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    index: c_int,
    flags: u32,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    // SAFETY: `text` is NULL or ends in NUL, and `shape` is NULL or holds 2 ints.
    hand_over(out, || Ok(unsafe { read_record(text, shape, k, index, flags) }??))
}

/// Writes why ttt_from_record refuses this record, with the line and the column. For one that it
/// reads, the text is empty. `shape` is 2 ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_record_error(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    index: c_int,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: each pointer is NULL or valid: `text` ends in NUL, `shape` holds 2 ints, and `buffer`
    // has room for `size` bytes.
    guard(|| unsafe {
        write_text(&reason(read_record(text, shape, k, index, flags)?), buffer, size)
    })
}

/// Writes the history as a record. `flags` is 0 or TTT_FROM_TOP for a list of moves, or else
/// TTT_PSQ or TTT_SGF, which hold the rules too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_to_record(
    game: Option<&ttt_game>,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    read(game, |game| {
        let format = match flags {
            0 | TTT_FROM_TOP => RecordFormat::Moves,
            TTT_PSQ => RecordFormat::Psq,
            TTT_SGF => RecordFormat::Sgf,
            _ => return Err(Error(TTT_ERR_FLAGS)),
        };
        // SAFETY: `buffer` is NULL, or has room for `size` bytes.
        unsafe { write_text(&game.to_record(format, flags != TTT_FROM_TOP)?, buffer, size) }
    })
}

/// # Safety
///
/// `text` is NULL or ends in NUL, and `shape` is NULL or holds 2 ints.
unsafe fn read_record(
    text: *const c_char,
    shape: *const c_int,
    k: c_int,
    index: c_int,
    flags: u32,
) -> Result<Reading<RecordError>> {
    // SAFETY: both functions require only what this one's caller guarantees.
    let (text, shape) = unsafe { (bytes(text)?, convert::shape(shape)) };
    let (variant, flags) = split_variant(flags);
    if flags & !TTT_FROM_TOP != 0 {
        return Err(Error(TTT_ERR_FLAGS));
    }
    let (k, variant) = (convert::given_k(k), convert::given_variant(variant));
    let reader = RecordReader::new().k(k).variant(variant).from_bottom(flags == 0);
    let reader = reader.index(convert::given_index(index));
    let reader = shape.map_or(reader, |[rows, cols]| reader.shape(rows, cols));
    Ok(utf8(text).map_err(RecordError::from).and_then(|text| reader.read(&text)))
}
