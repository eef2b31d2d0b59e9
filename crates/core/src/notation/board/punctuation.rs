//! What stands between and around cells, and how to split text at it.

use crate::rules::{MAX_CELLS, MAX_SIDE};

/// A limit on lines and on cells. It is more than any board that may be read has, even with its
/// frames and labels.
pub(super) const MAX_PARTS: usize = MAX_CELLS + 3 * MAX_SIDE;

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_start().is_empty()
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'')
}

pub(super) fn is_pipe(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whatever can stand between two cells.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_pipe(c) || matches!(c, ',' | ';')
}

/// Whatever can stand around a label.
pub(super) fn is_padding(c: char) -> bool {
    is_separator(c) || is_quote(c) || "[]".contains(c)
}

/// Whether a line has nothing but separators.
pub(super) fn is_void(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// A line like `---+---` or `└─┴─┘`.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '_' | '=' | '–' | '—' | '─'..='╿') && !is_pipe(c);
    let is_joint = |c: char| c.is_whitespace() || is_pipe(c) || matches!(c, '+' | ':');
    line.chars().all(|c| is_stroke(c) || is_joint(c)) && line.contains(is_stroke)
}

pub(super) fn unquote(item: &str) -> Option<&str> {
    let item = item.trim();
    let quote = item.chars().next().filter(|&c| is_quote(c))?;
    item[1..].strip_suffix(quote).filter(|inner| !inner.contains(quote))
}

/// Splits at each separator that is not between quotes.
pub(super) fn fields(text: &str, splits_at: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut open = None;
    text.split(move |c| {
        if is_quote(c) && open.is_none_or(|quote| quote == c) {
            open = open.xor(Some(c));
        }
        open.is_none() && splits_at(c)
    })
}

/// As `fields`, but several separators in a row count as one.
pub(super) fn words(text: &str, splits_at: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    fields(text, splits_at).filter(|word| !word.is_empty())
}

/// The chat shortcode, such as `:red_circle:`, that the text starts with.
pub(super) fn shortcode(text: &str) -> Option<&str> {
    let is_name = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    let end = 1 + text.strip_prefix(':')?.bytes().take(40).take_while(is_name).count();
    (end > 1 && text[end..].starts_with(':')).then(|| &text[..=end])
}

/// Splits text into characters, but keeps `-1` and each shortcode in one piece.
pub(super) fn characters(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let length = if text.starts_with("-1") { 2 } else { text.chars().next()?.len_utf8() };
        let (first, rest) = text.split_at(shortcode(text).map_or(length, str::len));
        text = rest;
        Some(first)
    })
}

/// In `_X_|___` the underscores draw the line under the row.
pub(super) fn without_underline(cell: &str) -> &str {
    match cell.trim().strip_prefix('_').and_then(|it| it.strip_suffix('_')) {
        Some(inside) if inside.contains(|c| c != '_') => inside.trim_matches('_'),
        Some(_) => &cell.trim()[..1],
        None => cell,
    }
}
