//! Games in any form, and collections of records.

#![expect(non_camel_case_types, reason = "C's names")]

use std::ffi::{CString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null;

use ttt_core::{Game, LimitError, ReadError, Reader, Record};

use crate::convert::{self, bytes, marks, sized_bytes, write_text};
use crate::error::{Error, Result, TTT_ERR_FLAGS, guard};
use crate::game::{TTT_O_FIRST, hand_over, split_variant, ttt_game};
use crate::text::{TTT_ANY_TURNS, TTT_FROM_TOP, reason};

/// A game, and what its record says of it. Each text is UTF-8, or NULL if it is not certain.
#[repr(C)]
pub struct ttt_record {
    /// The game, with its moves replayed.
    pub game: *const ttt_game,
    /// How many moves at the start of its history only set up a position.
    pub setup: c_int,
    /// Who played X.
    pub black: *const c_char,
    /// Who played O.
    pub white: *const c_char,
    /// "1-0" if black won, "0-1" or "1/2-1/2".
    pub result: *const c_char,
    /// As the record writes it.
    pub date: *const c_char,
    /// The tournament or match.
    pub event: *const c_char,
}

/// Gets each record, which is valid only during the call: keep its game with ttt_copy. A nonzero
/// result ends the reading.
pub type ttt_record_fn =
    Option<unsafe extern "C" fn(record: *const ttt_record, data: *mut c_void) -> c_int>;

/// Reads a saved game, a record or a board from `length` bytes. Their encoding is that of a
/// byte-order mark, or else of SGF's CA property, or else UTF-8. Returns 0.
///
/// `shape` is NULL, or 2 ints: rows, columns. `k` may be 0, `marks` NULL and `index` -1. `flags` may
/// hold a variant, TTT_FROM_TOP, and TTT_O_FIRST or TTT_ANY_TURNS. Each means what it does to
/// ttt_from_board_with or ttt_from_record, but a board with a side over 5 needs k. Text that two
/// games could have produced is TTT_ERR_BOARD_FORMAT, and so is an option that it cannot use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_read(
    text: *const c_char,
    length: usize,
    shape: *const c_int,
    k: c_int,
    marks: *const c_char,
    index: c_int,
    flags: u32,
    out: Option<&mut MaybeUninit<Box<ttt_game>>>,
) -> c_int {
    hand_over(out, || {
        // SAFETY: each pointer is NULL or valid: `text` holds `length` bytes, `shape` holds 2 ints,
        // and `marks` ends in NUL.
        Ok(unsafe { read(sized_bytes(text, length)?, shape, k, marks, index, flags) }??)
    })
}

/// Writes why ttt_read refuses this text, with any option that would settle it. For text that it
/// reads, the reason is empty. `shape` is 2 ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_read_error(
    text: *const c_char,
    length: usize,
    shape: *const c_int,
    k: c_int,
    marks: *const c_char,
    index: c_int,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: as in `ttt_read`, and `buffer` is NULL or has room for `size` bytes.
    guard(|| unsafe {
        let reading = read(sized_bytes(text, length)?, shape, k, marks, index, flags)?;
        write_text(&reason(reading), buffer, size)
    })
}

/// Reads each game of SGF, of psq, or of lists of moves, and calls `each` with it and with `data`.
/// Returns how many it has read. A damaged game gives its error, after the calls for those before it.
///
/// `each` may be NULL, and `shape` is NULL or 2 ints. The other arguments are those of ttt_read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_read_records(
    text: *const c_char,
    length: usize,
    shape: *const c_int,
    k: c_int,
    flags: u32,
    each: ttt_record_fn,
    data: *mut c_void,
) -> c_int {
    guard(|| {
        // SAFETY: `text` is NULL or holds `length` bytes, and `shape` is NULL or holds 2 ints.
        let (text, reader) = unsafe { (sized_bytes(text, length)?, reader(shape, k, flags)?) };
        let mut count = 0;
        for record in reader.read_records(text)? {
            let Record { game, setup, info, .. } = record?;
            let [black, white, result, date, event] = info.fields().map(|(_, text)| c_string(text));
            let texts = [black?, white?, result?, date?, event?];
            let [black, white, result, date, event] =
                texts.each_ref().map(|it| it.as_ref().map_or(null(), |it| it.as_ptr()));
            let (game, setup) = (&ttt_game(game), setup as c_int);
            let record = ttt_record { game, setup, black, white, result, date, event };
            count += 1;
            // SAFETY: `each` is the caller's function, and all that `record` points to outlives it.
            if each.is_some_and(|each| unsafe { each(&record, data) } != 0) {
                break;
            }
        }
        Ok(count)
    })
}

/// Writes why ttt_read_records stops at a damaged game, as ttt_read_error does. `shape` is 2 ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_read_records_error(
    text: *const c_char,
    length: usize,
    shape: *const c_int,
    k: c_int,
    flags: u32,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    // SAFETY: as in `ttt_read_records`, and `buffer` is NULL or has room for `size` bytes.
    guard(|| unsafe {
        let records = reader(shape, k, flags)?.read_records(sized_bytes(text, length)?);
        let reading = records.and_then(|mut all| all.try_for_each(|it| Ok(it.map(drop)?)));
        write_text(&reason(reading), buffer, size)
    })
}

/// # Safety
///
/// `shape` is NULL or holds 2 ints, and `named` is NULL or ends in NUL.
unsafe fn read(
    text: &[u8],
    shape: *const c_int,
    k: c_int,
    named: *const c_char,
    index: c_int,
    flags: u32,
) -> Result<std::result::Result<Game, ReadError>> {
    // SAFETY: both functions require only what this one's caller guarantees.
    let (mut reader, named) = unsafe { (reader(shape, k, flags)?, bytes(named).ok()) };
    if let Some(named) = named.map(convert::utf8).transpose()? {
        reader = reader.marks(marks(&named));
    }
    Ok(reader.index(convert::given_index(index)).read(text))
}

/// # Safety
///
/// `shape` is NULL, or holds 2 ints.
unsafe fn reader(shape: *const c_int, k: c_int, flags: u32) -> Result<Reader> {
    let (variant, flags) = split_variant(flags);
    let reader = Reader::new().variant(convert::given_variant(variant));
    let reader = reader.k(convert::given_k(k)).from_bottom(flags & TTT_FROM_TOP == 0);
    let reader = match flags & !TTT_FROM_TOP {
        0 => reader,
        TTT_O_FIRST => reader.first(ttt_core::Player::O),
        TTT_ANY_TURNS => reader.first(None),
        _ => return Err(Error(TTT_ERR_FLAGS)),
    };
    // SAFETY: `shape` is NULL, or holds 2 ints.
    Ok(match unsafe { convert::shape(shape) } {
        Some([rows, cols]) => reader.shape(rows, cols),
        None => reader,
    })
}

/// The reader has refused any text with a NUL in it.
fn c_string(text: Option<&str>) -> std::result::Result<Option<CString>, LimitError> {
    let Some(text) = text else { return Ok(None) };
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(text.len() + 1)?;
    bytes.extend(text.as_bytes());
    Ok(CString::new(bytes).ok())
}
