//! Decodes bytes to text. The caller's encoding has priority, then a byte-order mark, then SGF's `CA`
//! property, then UTF-8. Bytes that do not decode become U+FFFD.

use alloc::{borrow::Cow, string::String};

use encoding_rs::{Encoding, UTF_8};

use crate::memory;
use crate::rules::{LimitError, MAX_TEXT};

/// No label of an encoding has more bytes than this.
const MAX_LABEL_LENGTH: usize = 32;

type Decoded<'a> = Result<Cow<'a, str>, LimitError>;

pub(super) fn decode<'a>(data: &'a [u8], encoding: Option<&'static Encoding>) -> Decoded<'a> {
    // UTF-16 takes two bytes for a letter, so `admit` checks the exact limit on the decoded text.
    if data.len() > 2 * (MAX_TEXT + 1) {
        return Err(LimitError::Text);
    }
    if let Some(encoding) = encoding.or_else(|| Some(Encoding::for_bom(data)?.0)) {
        return decode_as(data, encoding);
    }
    // Each game of a collection may declare an encoding, which applies until the next declaration.
    let (mut text, mut start, mut encoding) = (Cow::from(""), 0, UTF_8);
    for (game_start, declared) in find_declarations(data) {
        if declared != encoding {
            append(&mut text, decode_declared(&data[start..game_start], encoding)?)?;
            (start, encoding) = (game_start, declared);
        }
    }
    append(&mut text, decode_declared(&data[start..], encoding)?)?;
    Ok(text)
}

fn decode_as<'a>(data: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    // The decoder aborts where memory runs out. A byte decodes to at most three, and its buffer grows.
    if encoding != UTF_8 || str::from_utf8(data).is_err() {
        memory::check_available(5 * data.len())?;
    }
    Ok(encoding.decode_with_bom_removal(data).0)
}

/// As `decode_as`, for a declaration that may be wrong: renju programs write `CA[gb2312]` on UTF-8.
/// A double-byte decoder then joins the last byte of a character with the `]` after it, which would
/// drop a move. Such text counts as undecodable, so only its ASCII is kept.
fn decode_declared<'a>(data: &'a [u8], encoding: &'static Encoding) -> Decoded<'a> {
    let text = decode_as(data, encoding)?;
    if encoding == UTF_8 {
        return Ok(text);
    }
    let count_delimiters = |bytes: &[u8]| bytes.iter().filter(|it| b"\\]".contains(it)).count();
    let is_damaged = || {
        text.contains(char::REPLACEMENT_CHARACTER)
            || count_delimiters(text.as_bytes()) != count_delimiters(data)
    };
    match str::from_utf8(data) {
        Ok(utf8) if !utf8.is_ascii() && is_damaged() => {
            drop(text);
            Ok(utf8.replace(|c: char| !c.is_ascii(), "\u{fffd}").into())
        }
        _ => Ok(text),
    }
}

/// Yields the offset of each game that has a known encoding in `CA`, with that encoding.
fn find_declarations(data: &[u8]) -> impl Iterator<Item = (usize, &'static Encoding)> {
    let mut game_start = None;
    (0..data.len()).filter_map(move |offset| {
        let (before, after) = (&data[..offset], &data[offset + 1..]);
        match data[offset] {
            b'(' if after.trim_ascii_start().starts_with(b";") => game_start = Some(offset),
            b'C' if matches!(before.trim_ascii_end(), [.., b';' | b']']) => {
                let value = after.strip_prefix(b"A")?.trim_ascii_start().strip_prefix(b"[")?;
                let end = value.iter().take(MAX_LABEL_LENGTH).position(|&byte| byte == b']')?;
                // A label that is readable as ASCII cannot be in UTF-16.
                let encoding = Encoding::for_label(&value[..end])?.output_encoding();
                return Some((game_start.take()?, encoding));
            }
            _ => {}
        }
        None
    })
}

/// Appends `part`, without a copy if `text` is empty.
fn append<'a>(text: &mut Cow<'a, str>, part: Cow<'a, str>) -> Result<(), LimitError> {
    if text.is_empty() {
        *text = part;
    } else {
        memory::check_available(text.len() * usize::from(matches!(text, Cow::Borrowed(_))))?;
        let text: &mut String = text.to_mut();
        text.try_reserve(part.len())?;
        text.push_str(&part);
    }
    Ok(())
}
