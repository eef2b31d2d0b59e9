//! Decides which symbol is X, which is O, and which is an empty cell. That depends on the whole
//! board: `b` is empty beside `x` but black beside `w`, and 1 is X among numbers but an empty cell
//! among letters.

use alloc::{string::String, vec::Vec};

use self::Symbol::{Number, Sign};
use super::BoardReader;
use super::error::{Cause, Read};
use super::punctuation::{is_blank, is_separator, unquote};
use super::table::Grid;
use crate::rules::Player;

/// The groups of signs for an empty cell that one board may mix. Go diagrams have `+` on their star
/// points. In any other mixture one of the signs could be a player's, so it is refused.
const EMPTY_MIXES: [&str; 2] = ["._-·∅", ".·+"];

/// The sets of symbols that a board may use. Each has the signs of X, those of O, and those that
/// mean an empty cell in this set only. Letters are in lower case, and `0` stands for any number. A
/// board is read with the first set that fits it.
const SYMBOL_SETS: [[&str; 3]; 4] = [
    ["x❌✖✕✗✘×❎", "o⭕○◯🅾", "b0"],
    ["r🔴", "y🟡", "⚪⚫"],
    ["🔴", "🔵", "⚪⚫"],
    ["b●⚫", "w○⚪", ""],
];
/// Signs that are empty in any set. `∅` stands for `None`, `null`, `nan` and a blank.
const EMPTIES: &str = "._-·∅+e*⬜⬛◻◼◽◾▫▪□☐🔲🔳➖➕・";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symbol {
    Sign(char),
    Number(i32),
}

/// What each cell holds, and the signs that mark this board's empty cells, with `0` for any number.
pub(super) fn identify<'a>(
    grid: &Grid<'a>,
    reader: &BoardReader,
) -> Read<'a, (Vec<Option<Player>>, Vec<char>)> {
    let cells = grid.concat();
    let read = |cell: &&'a str| reader.symbol(cell).ok_or(Cause::UnknownSymbol.at(cell));
    let mut symbols = cells.iter().map(read).collect::<Read<Vec<_>>>()?;
    let stray = |place: usize| Cause::StraySymbol.at(cells[place]);
    numbers_to_signs(&mut symbols).map_err(stray)?;

    // Each sign, and where it first stands.
    let mut signs: Vec<(char, usize)> = Vec::new();
    for (place, &symbol) in symbols.iter().enumerate() {
        let Sign(sign) = symbol else { continue };
        signs.extend(signs.iter().all(|seen| seen.0 != sign).then_some((sign, place)));
    }
    let mut furthest = 0;
    for [x, o, set_empties] in SYMBOL_SETS {
        let [x, o] = [x, o].map(|side| signs.iter().map(|it| it.0).find(|&it| side.contains(it)));
        let others = signs.iter().filter(|it| ![x, o].contains(&Some(it.0)));
        let (empties, places): (Vec<char>, Vec<usize>) = others.copied().unzip();
        let are_empty = |signs: &[char]| match *signs {
            // A `b` or a black disc that is alone on the board is the first stone.
            [sign] if set_empties.contains(sign) => cells.len() > 1 || sign == '0',
            [sign] => EMPTIES.contains(sign),
            _ => EMPTY_MIXES.iter().any(|mix| signs.iter().all(|&sign| mix.contains(sign))),
        };
        if let Some(misfit) = (0..empties.len()).find(|&last| !are_empty(&empties[..=last])) {
            furthest = furthest.max(places[misfit]);
            continue;
        }
        let sides = [(x, Player::X), (o, Player::O)];
        let mark = |&symbol| sides.iter().find(|it| it.0.map(Sign) == Some(symbol)).map(|it| it.1);
        return Ok((symbols.iter().map(mark).collect(), empties));
    }
    Err(stray(furthest))
}

/// Replaces each number with a sign. On a board of only 0, 1 and 2, or of 0, 1 and -1, they mean
/// empty, X and O. On any other board each must be an empty cell that shows its own number, counted
/// from 0, from 1 or as on a keypad. The error is the index of a number that fits neither way.
fn numbers_to_signs(symbols: &mut [Symbol]) -> Result<(), usize> {
    // This finds the first number that fails a test, which gets the number and its cell's index.
    let misfit = |fits: &dyn Fn(i32, i32) -> bool| {
        symbols.iter().zip(0..).position(|(it, at)| matches!(it, Number(n) if !fits(*n, at)))
    };
    let has_signs = symbols.iter().any(|symbol| matches!(symbol, Sign(sign) if *sign != '∅'));
    let o = if symbols.contains(&Number(2)) { 2 } else { -1 };
    let first_non_player = misfit(&|number, _| !has_signs && [0, 1, o].contains(&number));
    if let Some(place) = first_non_player {
        let keypad = misfit(&|number, at| number == 7 - at / 3 * 3 + at % 3);
        let is_keypad = keypad.is_none() && symbols.len() == 9;
        let misfits = misfit(&|number, at| number == at).zip(misfit(&|it, at| it == at + 1));
        // If 0 is the only number and the board has no letter O, the 0 may be meant as one.
        let may_be_o = misfit(&|number, _| number == 0).is_none() && !symbols.contains(&Sign('o'));
        if may_be_o || misfits.is_some() && !is_keypad {
            return Err(misfits.map_or(place, |(one, other)| place.max(one).max(other)));
        }
    }
    for symbol in symbols {
        let Number(number) = *symbol else { continue };
        let player = if number == 1 { 'x' } else { 'o' };
        *symbol = Sign(if first_non_player.is_some() || number == 0 { '0' } else { player });
    }
    Ok(())
}

impl BoardReader {
    /// The symbol in a cell, or `None` if it is unknown. If the caller named the marks, they are
    /// returned as `x`, `o` and `.`.
    pub(super) fn symbol(&self, cell: &str) -> Option<Symbol> {
        let bare = unquote(cell).unwrap_or(cell).trim();
        let mut signs = bare.chars().map(normalize_letter);
        match (&self.marks, signs.next(), signs.next()) {
            _ if is_blank(cell) => Some(Sign('∅')),
            (Some(marks), ..) => {
                let is_alike = |mark: &String| {
                    printed_value(mark).is_some() && printed_value(mark) == printed_value(bare)
                };
                let place = marks.iter().position(|mark| mark == bare || is_alike(mark))?;
                Some(Sign(['x', 'o', '.'][place]))
            }
            (_, Some(sign), None) if !sign.is_ascii_digit() => {
                let sets = SYMBOL_SETS.as_flattened().iter().chain([&EMPTIES]);
                sets.flat_map(|it| it.chars()).find(|&it| it == sign).map(Sign)
            }
            _ => printed_value(bare),
        }
    }

    /// Whether this can be a player's sign.
    fn is_player(&self, c: char) -> bool {
        let is_in =
            |c| SYMBOL_SETS.iter().any(|[x, o, _]| x.chars().chain(o.chars()).any(|it| it == c));
        let named = self.marks.as_ref().map(|marks| marks[..2].iter().any(|it| it.chars().eq([c])));
        named.unwrap_or_else(|| is_in(normalize_letter(c)))
    }

    /// Whether a line has only the players' signs and separators, so that any empty cell in it is a
    /// blank.
    pub(super) fn is_bare(&self, line: &str) -> bool {
        line.chars().all(|c| is_separator(c) || self.is_player(c))
    }

    /// Whether these items are single cells rather than rows. A number such as `10` is one cell
    /// only if there are at least that many items.
    pub(super) fn are_cells(&self, items: &[&str]) -> bool {
        items.iter().all(|item| match self.symbol(item) {
            Some(Number(number)) => number <= 9 || number as usize <= items.len(),
            symbol => symbol.is_some() && (item.chars().nth(1).is_none() || item.trim() == *item),
        })
    }
}

/// Converts an ASCII letter to lower case, and the Greek, Cyrillic and full-width homoglyphs of X and
/// O to `x` and `o`.
fn normalize_letter(letter: char) -> char {
    match letter {
        '\u{3a7}' | '\u{3c7}' | '\u{425}' | '\u{445}' | '\u{ff38}' | '\u{ff58}' => 'x',
        '\u{39f}' | '\u{3bf}' | '\u{41e}' | '\u{43e}' | '\u{ff2f}' | '\u{ff4f}' => 'o',
        _ => letter.to_ascii_lowercase(),
    }
}

/// Reads a cell as a program prints it: a null, or a whole number. A float may print as `1.`, `1.0`
/// or `1.0e+00`, but `01` and `.0` are two cells each.
fn printed_value(cell: &str) -> Option<Symbol> {
    if ["", "none", "null", "nan"].iter().any(|null| cell.eq_ignore_ascii_case(null)) {
        return Some(Sign('∅'));
    }
    let digits = cell.strip_prefix('-').unwrap_or(cell).as_bytes();
    let is_one = matches!(digits, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]) && cell.len() < 64;
    let number: f64 = is_one.then_some(cell)?.parse().ok()?;
    (number % 1.0 == 0.0).then_some(Number(number as i32))
}
