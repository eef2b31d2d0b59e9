//! Helpers that all readers share: to check the size of a user's text, to take it apart, and to
//! quote it safely.

use alloc::string::String;

use crate::rules::{LimitError, MAX_TEXT};

/// Refuses text that is over the limit, and takes off its byte-order mark.
pub(super) fn admit(text: &str) -> Result<&str, LimitError> {
    if text.len() > MAX_TEXT {
        return Err(LimitError::Text);
    }
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Splits at LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = text.split_at(end.unwrap_or(text.len()));
        rest = after.strip_prefix("\r\n").or(after.get(1..));
        Some(line)
    })
}

/// Whether a line opens or closes a code fence: three backticks, tildes or quotes, perhaps followed
/// by the name of a language.
pub(super) fn is_fence(line: &str) -> bool {
    let fences = ["```", "~~~", r#"""""#, "'''"];
    fences.iter().filter_map(|fence| line.trim().strip_prefix(fence)).any(|rest| {
        let language = rest.trim_matches(['`', '~', ' ']);
        let is_name = |c: char| c.is_alphabetic() && !"XOBxob".contains(c);
        language.is_empty()
            || language.contains(is_name) && !language.contains([' ', '[', ',', '`'])
    })
}

/// The text inside a code fence, or all of it if it has no fence. An opening line with a digit does
/// not count as a fence, since the digit may be part of a move.
pub(super) fn unfenced(text: &str) -> &str {
    let (first, last) = (text.trim().split_once('\n'), text.trim().rsplit_once('\n'));
    match first.zip(last) {
        Some(((first, rest), (_, last)))
            if is_fence(first) && is_fence(last) && !first.contains(char::is_numeric) =>
        {
            &rest[..rest.len() - last.len()]
        }
        _ => text,
    }
}

/// Where a slice of `text` starts.
pub(super) fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

/// A user's text, made short and safe to print on a terminal.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let mut excerpt = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == most => return excerpt + "...",
            '"' | '\'' | '\\' => excerpt.push(c),
            _ => excerpt.extend(c.escape_debug()),
        }
    }
    excerpt
}
