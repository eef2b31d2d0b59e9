//! The picture of a game.

use std::ffi::{c_char, c_int};

use ttt_core::{Cell, Drawing, LimitError};

use crate::convert::{bytes, check_list, index, utf8, write_text};
use crate::game::{read, ttt_game};
use crate::text::is_from_bottom;

/// A flag for ttt_to_svg: each mark shows the number of its move.
pub const TTT_NUMBERS: u32 = 512;

/// A text to show on a cell.
#[repr(C)]
pub struct ttt_note {
    /// Row, col.
    pub cell: [c_int; 2],
    /// Up to 256 characters of UTF-8, ending in NUL.
    pub text: *const c_char,
}

/// Writes the board as an SVG file, with `count` notes. With none, `notes` may be NULL.
///
/// `flags` may hold TTT_NUMBERS, and TTT_FROM_TOP or TTT_FROM_BOTTOM as for ttt_cell_name. A board
/// of more than 1,024 cells gives TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_to_svg(
    game: Option<&ttt_game>,
    flags: u32,
    notes: *const ttt_note,
    count: usize,
    buffer: *mut c_char,
    size: usize,
) -> c_int {
    read(game, |game| {
        check_list(notes, count)?;
        let (mut texts, mut borrowed) = (Vec::new(), Vec::new());
        (texts.try_reserve(count).and(borrowed.try_reserve(count))).map_err(LimitError::from)?;
        for place in 0..count {
            // SAFETY: `notes` is not NULL, and holds `count` notes.
            let ttt_note { cell: [row, col], text } = unsafe { notes.add(place).read() };
            // SAFETY: a note's text is NULL, or ends in NUL.
            texts.push((Cell { row: index(row), col: index(col) }, utf8(unsafe { bytes(text) }?)?));
        }
        borrowed.extend(texts.iter().map(|(cell, text)| (*cell, &**text)));
        let drawing = Drawing::new(game).numbers(flags & TTT_NUMBERS != 0).notes(&borrowed);
        let svg = drawing.from_bottom(is_from_bottom(flags & !TTT_NUMBERS)?).to_svg()?;
        // SAFETY: `buffer` is NULL, or has room for `size` bytes.
        unsafe { write_text(&svg, buffer, size) }
    })
}
