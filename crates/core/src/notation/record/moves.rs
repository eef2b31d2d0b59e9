//! A list of moves: `h8 i9 j10`, `H8,I9`, `h8i9j10`, `1. h8 i9 2. j10 1-0`, or columns, `4453`.

use alloc::{format, string::String};

use super::naming::{self, Named};
use super::replay::{self, Result, Source};
use crate::game::Game;
use crate::notation::error::ReadOption;
use crate::notation::text::offset;
use crate::rules::{Cell, CellNameError, Move, Player, Rules, Variant};

pub(super) const BLACK_WINS: &str = "1-0";
pub(super) const WHITE_WINS: &str = "0-1";
pub(super) const DRAW: &str = "1/2-1/2";

/// What a word says of the result, if it is one. `*` is an unfinished game's.
pub(super) fn result(word: &str) -> Option<Option<&'static str>> {
    match word {
        "1-0" | "1:0" => Some(Some(BLACK_WINS)),
        "0-1" | "0:1" => Some(Some(WHITE_WINS)),
        "1/2-1/2" | "½-½" => Some(Some(DRAW)),
        _ => (word == "*").then_some(None),
    }
}

/// The moves, and the result if one follows them.
pub(super) fn split_result(text: &str) -> (&str, Option<Option<&'static str>>) {
    let last = text.split_whitespace().next_back().unwrap_or(text);
    result(last).map_or((text, None), |result| (&text[..offset(text, last)], Some(result)))
}

pub(super) struct List {
    pub game: Game,
    pub result: Option<&'static str>,
    /// Whether the seat that began ended up with the white stones, if that is certain.
    pub is_swapped: Option<bool>,
}

/// Reads one game. `side` is the side of the board, if a tag gives it.
pub(super) fn read(source: &Source, text: &str, side: Option<usize>) -> Result<List> {
    let (text, result) = split_result(text);
    let rules = rules(source, text, side)?;
    let (mut game, mut words, mut is_swapped, mut has_chosen) =
        (Game::with_rules(rules), 0, Some(false), false);
    // A list may number single moves or pairs of moves. A number that fits neither way shows that a
    // move is missing.
    let (mut may_count_moves, mut may_count_pairs) = (true, true);
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        // The two seats take turns at every word, whether or not it places a stone.
        let (turn, seat) = (game.turn(), [Player::X, Player::O][words % 2]);
        let is = |word: &str| token.eq_ignore_ascii_case(word) && words > 0;
        if let Some(number) = move_number(token) {
            may_count_moves &= number == words + 1;
            may_count_pairs &= number == words / 2 + 1;
            if !may_count_moves && !may_count_pairs {
                let moves = if words == 1 { "move" } else { "moves" };
                return Err(source.refuse(token, format!("does not follow from {words} {moves}")));
            }
            continue;
        } else if is("black") || is("white") {
            (is_swapped, has_chosen) = (Some(is("black") != (seat == Player::X)), true);
        } else if rules.has_gravity() && is_digits(token) {
            // Solvers' test files have a game and its score on each line. Those must not be read as
            // one long game.
            if token.len() > 2 && rules.cols() < 10 && token != text.trim_matches(is_gap) {
                return Err(source.refuse(token, "is a whole game, but there is more in the text"));
            }
            let width = if rules.cols() < 10 { 1 } else { token.len() };
            for column in (0..token.len()).step_by(width).map(|at| &token[at..at + width]) {
                let col = column.parse::<usize>().unwrap_or(0).wrapping_sub(1);
                game.drop_in(col).map_err(|cause| source.illegal(&game, cause, column))?;
            }
            words += token.len() / width - 1;
        } else if !(is("--") || is("resign") && tokens.peek().is_none()) {
            let cell = match rules.parse_cell(token, !source.reader.from_top) {
                Err(error @ CellNameError::Malformed { .. }) => {
                    return Err(source.fault(token, error));
                }
                cell => cell.ok(),
            };
            source.play(&mut game, cell, turn, token)?;
            let by_stone = Some(seat != turn);
            is_swapped = by_stone.filter(|_| !has_chosen || is_swapped == by_stone);
        }
        words += 1;
    }
    Ok(List { game, result: result.flatten(), is_swapped })
}

/// A list of cells says nothing of its rules, and one of digits is Connect Four.
fn rules(source: &Source, text: &str, side: Option<usize>) -> Result<Rules> {
    let given = source.reader.given;
    let are_columns = given.with(Rules::CONNECT_FOUR.into()).is_ok()
        && !text.contains(char::is_alphabetic)
        && text.contains(char::is_numeric);
    if !are_columns && given.shape.is_none() && given.variant.is_none() {
        let cause = "a list of moves does not say which game it is";
        return Err(source.needs(ReadOption::Rules, text, cause));
    }
    let named = if are_columns { Named::Rule(Variant::Gravity, None) } else { Named::Nothing };
    naming::rules(source, side.map(|side| [side; 2]), named, text)
}

pub(super) fn is_digits(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number in `12.` or `12)`.
pub(super) fn move_number(token: &str) -> Option<usize> {
    token.strip_suffix(['.', ')'])?.trim_end_matches(['.', ')']).parse().ok()
}

/// Whether a character may stand between two moves. That includes the annotations `!` and `?`.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '!' | '?' | '"' | '`')
}

/// Splits text into cells' names, columns, and move numbers with their dots. Anything else is
/// returned as a whole word.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        text = text.trim_start_matches(is_gap);
        let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = match (digits.len() < text.len(), rest.len() < digits.len()) {
            (true, true) => rest,
            (false, true) => rest.trim_start_matches(['.', ')']),
            (_, false) => text.trim_start_matches(|c| !is_gap(c)),
        };
        let token = &text[..text.len() - rest.len()];
        text = rest.strip_prefix(['-', '.', '_']).unwrap_or(rest);
        (!token.is_empty()).then_some(token)
    })
}

/// Digits always mean Connect Four, so any other game is written as cells.
pub(super) fn write(game: &Game, from_bottom: bool) -> Result<String> {
    replay::check_turns(game)?;
    let rules = game.rules();
    let spell = |Move { row, col, .. }| match rules.cell_name(Cell { row, col }, from_bottom) {
        Ok(name) if rules != Rules::CONNECT_FOUR => name + " ",
        _ => format!("{}", col + 1),
    };
    let mut text = replay::write(game.history(), String::new(), spell, "")?;
    text.truncate(text.trim_end().len());
    Ok(text)
}
