//! Lists of moves have no header and no end mark, so this finds whether a text holds any, and where
//! each one ends.

use super::moves::{is_digits, is_gap, move_number, result, split_result, tokens};
use super::replay::{Result, Source};
use super::tags;
use crate::notation::text::{lines, offset, unfenced};

/// What each line of a list that has no numbers holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lines {
    Games,
    Moves,
    /// A move, and an empty line after it.
    SpacedMoves,
}

impl Lines {
    /// This also refuses digits that may not all be columns.
    pub fn of(source: &Source, text: &str) -> Result<Self> {
        let given = source.reader.given;
        let filled = || lines(text).map(str::trim).filter(|line| !line.is_empty());
        let is_pair = |word: &str| word.trim_matches(',').matches(',').count() == 1;
        let firsts = || filled().filter_map(|line| line.split_once(is_gap)).map(|it| it.0);
        if !text.contains(char::is_alphabetic) {
            if firsts().nth(2).is_some()
                && firsts().zip(1usize..).all(|it| it.0.parse() == Ok(it.1))
            {
                return Err(
                    source.fault(text, "these lines may be numbered; write a number as 1. or 1)")
                );
            }
            let are_pairs =
                text.split_whitespace().all(is_pair) && text.contains(char::is_whitespace);
            if are_pairs && given.variant.is_none() {
                return Err(
                    source.fault(text, "these may be rows and columns; write cells such as h8")
                );
            }
        }
        let is_wide = given.shape.is_some_and(|[_, cols]| cols > 9);
        let is_one = |token: &str| !is_digits(token) || token.len() == 1 || is_wide;
        let is_move =
            |line| tokens(split_result(line).0).enumerate().all(|it| it.0 == 0 && is_one(it.1));
        let is_blank = |line: &str| line.trim().is_empty();
        Ok(match lines(text).zip(lines(text).skip(1)).all(|it| is_blank(it.0) || is_blank(it.1)) {
            _ if !filled().all(is_move) => Self::Games,
            true => Self::SpacedMoves,
            false => Self::Moves,
        })
    }

    /// The length of the first game. A numbered one goes on until the numbers start again.
    pub fn length(self, text: &str) -> usize {
        let (is_numbered_game, mut has_ended) = (is_numbered(text), false);
        for line in lines(text) {
            let (start, words) = (offset(text, line), line.trim());
            let begins_game = match self {
                _ if words.is_empty() => self == Self::Moves && !is_numbered_game,
                _ if has_ended || tags::begins(words) => true,
                _ if is_numbered_game => is_numbered(words),
                _ => self == Self::Games && result(words).is_none(),
            };
            if begins_game && start > 0 {
                return start;
            }
            has_ended |= split_result(words).1.is_some();
        }
        text.len()
    }
}

pub(super) fn is_numbered(text: &str) -> bool {
    tokens(text).next().and_then(move_number) == Some(1)
}

/// Whether text that is no board is meant as a list, and so should get a list's error.
pub(in crate::notation) fn begins_as_list(text: &str) -> bool {
    let text = unfenced(text).trim();
    let first = tokens(text).find(|token| move_number(token).is_none());
    // A board of numbers has no digit over 2, and one of numbered cells has marks too.
    let is_columns = |token| {
        is_digits(token)
            && tokens(split_result(text).0).all(|it| is_digits(it) || move_number(it).is_some())
            && (is_bare_list(text) || text.contains(|c| matches!(c, '3'..='9')))
    };
    tags::begins(text) || first.is_some_and(|token| is_cell(token) || is_columns(token))
}

/// Whether the text is nothing but cells, or nothing but columns in one line or one to a line.
pub(in crate::notation) fn is_bare_list(text: &str) -> bool {
    let text = unfenced(text).trim();
    let is_column = |token: &str| is_digits(token) && !token.starts_with('0');
    let is_narrow = lines(text).nth(1).is_none() || lines(text).all(|line| line.trim().len() < 2);
    // In `1 -1` and `102` the numbers are marks.
    let has_marks =
        text.starts_with('-') || text.contains(" -1") || text.contains('0') && !text.contains(' ');
    tokens(text).next().is_some()
        && (tokens(text).all(is_cell) || tokens(text).all(is_column) && is_narrow && !has_marks)
}

/// Whether a token can be a cell's name, which has up to seven digits.
fn is_cell(token: &str) -> bool {
    let digits = token.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let has_letters = (1..=5).contains(&(token.len() - digits.len()));
    has_letters && (1..=7).contains(&digits.len()) && is_digits(digits)
}
