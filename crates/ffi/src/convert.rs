//! C's integers and buffers.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int};

use ttt_core::{Cell, LimitError, MAX_SEARCH_CELLS, MAX_TEXT, Move, Player, Variant};

use crate::error::{Error, Result, TTT_ERR_NULL, TTT_ERR_RANGE};

/// A negative row or column becomes `usize::MAX`, which is off every board.
pub fn index(value: c_int) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// A negative length becomes 0, so that core refuses it as too small.
pub fn size(value: c_int) -> usize {
    usize::try_from(value).unwrap_or(0)
}

/// A count that must not be negative.
pub fn count(value: c_int) -> Result<usize> {
    usize::try_from(value).or(Err(Error(TTT_ERR_RANGE)))
}

/// A reader's `k`, where 0 gives none.
pub fn given_k(k: c_int) -> Option<usize> {
    (k != 0).then(|| size(k))
}

/// A reader's `index`, where -1 gives none.
pub fn given_index(value: c_int) -> Option<usize> {
    (value != -1).then(|| index(value))
}

/// The default has no flag, so a record may still name its own variant.
pub fn given_variant(variant: Variant) -> Option<Variant> {
    (variant != Variant::default()).then_some(variant)
}

pub fn player(number: c_int) -> Result<Player> {
    Ok(Player::try_from(i64::from(number))?)
}

pub fn number(player: Option<Player>) -> c_int {
    player.map_or(0, |player| player.number().into())
}

pub fn pair(Cell { row, col }: Cell) -> [c_int; 2] {
    [row as c_int, col as c_int]
}

/// A line of moves, as a struct holds it.
pub fn pairs(cells: &[Cell]) -> [[c_int; 2]; MAX_SEARCH_CELLS] {
    std::array::from_fn(|i| cells.get(i).copied().map_or([0; 2], pair))
}

pub fn triple(Move { row, col, player }: Move) -> [c_int; 3] {
    [row as c_int, col as c_int, player.number().into()]
}

/// A board's rows and columns, unless the pointer is NULL.
///
/// # Safety
///
/// `ints` is NULL, or holds 2 ints.
pub unsafe fn shape(ints: *const c_int) -> Option<[usize; 2]> {
    // SAFETY: the caller guarantees that `ints` is NULL, or holds 2 ints.
    unsafe { ints.cast::<[c_int; 2]>().as_ref() }.map(|sides| sides.map(size))
}

/// The bytes of a C string.
///
/// # Safety
///
/// `text` is NULL, or ends in NUL and outlives the result.
pub unsafe fn bytes<'a>(text: *const c_char) -> Result<&'a [u8]> {
    if text.is_null() {
        return Err(Error(TTT_ERR_NULL));
    }
    // SAFETY: `text` is not NULL, and ends in NUL.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// Bytes that may hold a NUL, as UTF-16 does.
///
/// # Safety
///
/// `text` is NULL, or holds `length` bytes and outlives the result.
pub unsafe fn sized_bytes<'a>(text: *const c_char, length: usize) -> Result<&'a [u8]> {
    if text.is_null() {
        return Err(Error(TTT_ERR_NULL));
    }
    // SAFETY: `text` is not NULL, and holds `length` bytes.
    Ok(unsafe { std::slice::from_raw_parts(text.cast(), length) })
}

/// Symbols with commas between them. A wrong count becomes three blanks, so that core refuses it
/// with its own message.
pub fn marks(text: &str) -> [&str; 3] {
    text.split(',').take(4).collect::<Vec<_>>().try_into().unwrap_or([""; 3])
}

/// The text, with any bytes that are not UTF-8 replaced.
pub fn utf8(bytes: &[u8]) -> std::result::Result<Cow<'_, str>, LimitError> {
    if bytes.len() > MAX_TEXT {
        return Err(LimitError::Text);
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.into());
    }
    // `from_utf8_lossy` would abort where memory runs out.
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let replacement = if chunk.invalid().is_empty() { "" } else { "\u{fffd}" };
        text.try_reserve(chunk.valid().len() + replacement.len())?;
        text.extend([chunk.valid(), replacement]);
    }
    Ok(text.into())
}

/// A list may be NULL only if it has no room. A search asks this before it spends any time.
pub fn check_list<T>(items: *const T, capacity: usize) -> Result<()> {
    if items.is_null() && capacity > 0 { Err(Error(TTT_ERR_NULL)) } else { Ok(()) }
}

/// Writes the items that fit, and counts them all. Core's limits keep the count within an `int`.
///
/// # Safety
///
/// `out` is NULL, or has room for `capacity` items.
pub unsafe fn write_list<T>(
    items: impl Iterator<Item = T>,
    out: *mut T,
    capacity: usize,
) -> Result<c_int> {
    check_list(out, capacity)?;
    let mut count = 0;
    for item in items {
        if count < capacity {
            // SAFETY: `out` is not NULL, and has room for `capacity` items.
            unsafe { out.add(count).write(item) };
        }
        count += 1;
    }
    Ok(count as c_int)
}

/// Writes text as `snprintf` does.
///
/// # Safety
///
/// `buffer` is NULL, or has room for `size` bytes.
pub unsafe fn write_text(text: &str, buffer: *mut c_char, size: usize) -> Result<c_int> {
    let bytes = text.bytes().take(size.saturating_sub(1)).chain([0]);
    // SAFETY: the caller guarantees that `buffer` is NULL, or has room for `size` bytes.
    unsafe { write_list(bytes, buffer.cast(), size) }?;
    Ok(text.len() as c_int)
}
