//! The Smart Game Format: `(;GM[4]SZ[15];B[hh];W[ii])`. Black is X.
//!
//! A game is a tree in brackets, and its main line takes the first branch each time. So the main
//! line is everything before the game's first closing bracket.

use alloc::{format, string::String, vec::Vec};

use super::moves::{BLACK_WINS, DRAW, WHITE_WINS};
use super::naming::{self, Named};
use super::replay::{self, RecordError, Result, Source, note};
use super::{Info, Record};
use crate::game::{Game, last_by_turns};
use crate::memory;
use crate::notation::error::ReadOption;
use crate::rules::{Cell, Move, Player, Rules};

/// A point is two of these: its column, then its row from the top.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The properties that matter here. `GM` is not one, since real files often name another game.
const NAMES: [&str; 13] =
    ["B", "W", "AB", "AW", "AE", "PL", "SZ", "RU", "PB", "PW", "RE", "DT", "EV"];

/// What may follow `B+` or `W+` in `RE`, other than a score.
const WIN_REASONS: [&str; 13] = [
    "",
    "r",
    "resign",
    "resignation",
    "t",
    "time",
    "timeout",
    "f",
    "forfeit",
    "foul",
    "forbidden",
    "five",
    "line",
];

const UNDECODED_VALUE: &str = "this value does not decode, so its end is ambiguous";

/// A limit on the values of those properties. A game on the largest board needs fewer.
const MOST_VALUES: usize = 3 * LETTERS.len() * LETTERS.len();

/// One value of a property on the main line.
#[derive(Clone, Copy)]
struct Property<'a> {
    name: &'static str,
    value: &'a str,
    /// The node's number on the main line, from 1.
    node_number: usize,
}

/// Where the first game opens, if the text is SGF. Words may come before it. Digits may not, since
/// the text could then be a list of moves.
pub(super) fn start(text: &str) -> Option<usize> {
    let head = &text[..text.find(|c: char| c == '[' || c.is_ascii_digit()).unwrap_or(text.len())];
    head.match_indices('(').map(|it| it.0).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

/// Skips text such as `---` after a game, up to the next game or the end. Text with a digit or with
/// SGF's punctuation may be part of a damaged game, so it is left for `scan` to reject.
pub(super) fn skip_separator(text: &str) -> &str {
    let end = text.find(|c: char| "()[];".contains(c) || c.is_ascii_digit());
    &text[end.unwrap_or(text.len())..]
}

pub(super) fn read(source: &Source, text: &str) -> Result<Record> {
    let mut properties = Vec::new();
    scan(source, text, |property @ Property { name, value, .. }, count| {
        if count > 1 && matches!(name, "B" | "W" | "PL" | "SZ" | "RU")
            || properties.len() == MOST_VALUES
        {
            return Err(source.fault(value, format!("{name} has too many values")));
        }
        properties.push(Property { value: value.trim(), ..property });
        Ok(())
    })?;
    let is_move = |it: &Property| matches!(it.name, "B" | "W");
    let find = |name| properties.iter().find(|it| it.name == name).map(|it| it.value);
    let shape = find("SZ").map(|size| shape(source, size)).transpose()?;
    let named = find("RU").map_or(Named::Nothing, naming::parse);
    let rules = naming::rules(source, shape, named, find("SZ").unwrap_or(text))?;

    let (setup, moves) =
        properties.split_at(properties.iter().take_while(|it| !is_move(it)).count());
    let turn = match setup.iter().rfind(|it| it.name == "PL").map(|it| it.value) {
        Some(side) => Some(player(side).ok_or_else(|| source.refuse(side, "is not B or W"))?),
        None => moves.first().and_then(|it| player(it.name)),
    };
    let mut game = set_up(source, rules, setup, turn)?;
    if moves.is_empty() && !game.status().is_over() && turn.is_some_and(|it| it != game.turn()) {
        return Err(source.fault(text, "PL names a side that cannot be the one to move here"));
    }
    let stones = game.history().len();
    let is_pass = |value: &str| {
        ["", "pass", "resign"].iter().any(|word| value.eq_ignore_ascii_case(word))
            || value == "tt" && rules.rows().max(rules.cols()) < 20
    };
    let mut pass = None;
    for &Property { name, value, .. } in moves {
        match (player(name), pass) {
            (Some(_), _) if is_pass(value) => pass = pass.or(Some(value)),
            (Some(_), Some(pass)) => {
                return Err(
                    source.fault(pass, "play goes on after a pass, and these rules have none")
                );
            }
            (Some(player), None) => {
                source.play(&mut game, Some(point(source, value)?), player, value)?
            }
            (None, _) if name.starts_with('A') => {
                return Err(source.fault(value, "a position can be set up only before the moves"));
            }
            (None, _) => {}
        }
    }
    let text = |name| note(find(name).unwrap_or_default());
    let (black, white, date, event) = (text("PB")?, text("PW")?, text("DT")?, text("EV")?);
    let result = text("RE")?.and_then(|value| parse_result(&value));
    let info = Info { black, white, result, date, event };
    Ok(Record { game, setup: stones, info })
}

/// Parses `RE`: a draw, or the winner's colour, a plus, and an optional score or reason. Some servers
/// write a draw as `B+Draw`, so an unknown reason gives no result.
fn parse_result(value: &str) -> Option<&'static str> {
    let (colour, reason) = value.split_once('+').unwrap_or(("", value));
    let is_one_of = |words: &[&str]| words.iter().any(|it| reason.trim().eq_ignore_ascii_case(it));
    if is_one_of(&["0", "d", "draw", "jigo", "tie"]) {
        return Some(DRAW);
    }
    let is_win =
        is_one_of(&WIN_REASONS) || reason.trim().parse().is_ok_and(|score: f64| score > 0.0);
    let winner = player(colour.trim()).filter(|_| is_win)?;
    Some([BLACK_WINS, WHITE_WINS][winner.index()])
}

/// The length of the first game.
pub(super) fn length(source: &Source, text: &str) -> Result<usize> {
    scan(source, text, |_, _| Ok(()))
}

/// Checks the first game, and returns its length. `visit` gets each value on its main line, with
/// its number among that property's values, from 1.
fn scan<'a>(
    source: &Source,
    text: &'a str,
    mut visit: impl FnMut(Property<'a>, usize) -> Result<()>,
) -> Result<usize> {
    let (mut depth, mut name, mut is_main, mut values) = (0usize, None, true, 0);
    let (mut rest, mut previous, mut node_number) = (text, '(', 0);
    let mut last_value = "";
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        // In Shift JIS, GBK and Big5 a `]` may be the second byte of a character, and so end a value
        // that did not decode too early.
        let reject = move |token, cause| match last_value.contains(char::REPLACEMENT_CHARACTER) {
            true => source.needs(ReadOption::Encoding, last_value, UNDECODED_VALUE),
            false => source.refuse(token, cause),
        };
        match c {
            '(' => (depth, name) = (depth + 1, None),
            ')' if depth == 1 => return Ok(text.len() - rest.len() + 1),
            ')' if depth > 1 => (depth, is_main, name) = (depth - 1, false, None),
            // Only another branch may follow a branch, so a node or a property after `)` is
            // refused.
            ';' if depth > 0 && previous != ')' => (name, node_number) = (None, node_number + 1),
            // Old files spell names out, with the letters that count in upper case: `AddBlack`.
            // Renju servers use digits too, as in `5A`.
            'A'..='Z' | '0'..='9' if depth > 0 && previous != ')' => {
                length = rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
                if !rest[length..].trim_start().starts_with('[') {
                    return Err(reject(&rest[..length], "has no value in square brackets"));
                }
                let capitals = || rest[..length].chars().filter(|c| !c.is_ascii_lowercase());
                (name, values) = (Some(NAMES.iter().find(|it| it.chars().eq(capitals()))), 0);
            }
            '[' if name.is_some() => {
                length = value_length(source, rest)?;
                (values, last_value) = (values + 1, &rest[..length]);
                if let Some(name) = name.flatten().filter(|_| is_main) {
                    visit(Property { name, value: &rest[1..length - 1], node_number }, values)?;
                }
            }
            _ => return Err(reject(&rest[..length], "does not belong here")),
        }
        (rest, previous) = (rest[length..].trim_start(), c);
    }
    Err(source.fault(rest, "the record ends before its last ), so it may be cut off"))
}

/// The length of the value at the start of `text`, with its brackets. A backslash escapes the next
/// character.
fn value_length(source: &Source, text: &str) -> Result<usize> {
    let (mut is_escaped, mut is_undecoded, mut previous) = (false, false, '[');
    for (at, c) in text.char_indices() {
        if c == ']' && !is_escaped {
            return Ok(at + 1);
        }
        // In Shift JIS, GBK and Big5 a `\` may be the second byte of a character. Taken for an
        // escape, it would extend the value over the next move.
        if c == '\\' && is_undecoded && !previous.is_ascii() && text[at + 1..].starts_with(']') {
            return Err(source.needs(ReadOption::Encoding, text, UNDECODED_VALUE));
        }
        is_escaped = c == '\\' && !is_escaped;
        (is_undecoded, previous) = (is_undecoded || c == char::REPLACEMENT_CHARACTER, c);
    }
    Err(source.fault(text, "this [ is never closed"))
}

/// `15`, or columns and rows as in `7:6`.
fn shape(source: &Source, size: &str) -> Result<[usize; 2]> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    let side = |side: &str| side.trim().parse().ok().filter(|it| (1..=LETTERS.len()).contains(it));
    let shape = side(rows).zip(side(cols)).map(<[_; 2]>::from);
    shape.ok_or_else(|| source.refuse(size, "is not a size from 1 to 52"))
}

fn player(colour: &str) -> Option<Player> {
    match colour {
        "B" | "b" | "1" => Some(Player::X),
        "W" | "w" | "2" => Some(Player::O),
        _ => None,
    }
}

fn point(source: &Source, value: &str) -> Result<Cell> {
    let mut places = value.chars().map(|letter| LETTERS.find(letter));
    match [(); 3].map(|()| places.next()) {
        [Some(Some(col)), Some(Some(row)), None] => Ok(Cell { row, col }),
        _ => Err(source.refuse(value, "is not a point, such as hh")),
    }
}

/// The game that `AB`, `AW` and `AE` set up. Its history is an order of the stones that leaves
/// `turn` to move, if there is such an order.
fn set_up(source: &Source, rules: Rules, setup: &[Property], turn: Option<Player>) -> Result<Game> {
    // Under renju black is whoever began, so that must be X.
    let firsts = &[Player::X, Player::O][..if rules.properties().has_fouls { 1 } else { 2 }];
    // For each cell, the number of the last node that set it up. A later node overwrites it.
    let (mut marks, mut node_numbers) = (Vec::<Option<Player>>::new(), Vec::<usize>::new());
    let stones = setup.iter().filter(|it| it.name.starts_with('A') && !it.value.is_empty());
    for &Property { name, value, node_number } in stones {
        // `aa:cc` is a rectangle.
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (point(source, from)?, point(source, to)?);
        if rules.cell(to.row, to.col).is_err() || from.row > to.row || from.col > to.col {
            return Err(source.refuse(value, "is not on the board"));
        }
        memory::resize(&mut marks, rules.visitable_cells()?)?;
        memory::resize(&mut node_numbers, marks.len())?;
        for row in from.row..=to.row {
            for index in (from.col..=to.col).map(|col| rules.index(Cell { row, col })) {
                if name != "AE" && marks[index].is_some() && node_numbers[index] == node_number {
                    return Err(source.refuse(value, "is set up twice in one node"));
                }
                (marks[index], node_numbers[index]) = (player(&name[1..]), node_number);
            }
        }
    }
    let count = |player| marks.iter().filter(|&&mark| mark == Some(player)).count();
    let (x, o, last) = (count(Player::X), count(Player::O), turn.map(Player::opponent));
    // If the sides can have taken turns, the history shows them doing so.
    let took_turns = |&first: &Player| {
        last_by_turns(first, x, o).is_ok_and(|moved| last.is_none_or(|last| last == moved))
    };
    let first = firsts.iter().copied().find(took_turns);
    if marks.is_empty() {
        return Ok(Game::with_first(rules, first.unwrap_or(Player::X)));
    }
    Game::reaching(rules, &marks, first, last.filter(|&last| count(last) > 0))
}

pub(super) fn write(game: &Game, setup: usize, names: [Option<&str>; 2]) -> Result<String> {
    let (rules, first) = (game.rules(), game.first());
    let (rows, cols) = (rules.rows(), rules.cols());
    if rows.max(cols) > LETTERS.len() {
        return Err(RecordError::Unwritable("a board of more than 52 rows or columns"));
    }
    if game.black() == Some(Player::O) {
        return Err(RecordError::Unwritable("a renju game in which O is black"));
    }
    let rule = naming::name(rules);
    let colour = |player: Player| ['B', 'W'][player.index()];
    let size = if rows == cols { format!("{rows}") } else { format!("{cols}:{rows}") };
    let point = |Move { row, col, .. }| format!("[{}{}]", &LETTERS[col..=col], &LETTERS[row..=row]);
    let mut head = format!("(;FF[4]GM[4]SZ[{size}]RU[{rule}]");
    if names.iter().flatten().any(|name| !name.is_ascii()) {
        head += "CA[UTF-8]";
    }
    for (player, name) in [Player::X, Player::O].into_iter().zip(names) {
        if let Some(name) = name {
            head +=
                &format!("P{}[{}]", colour(player), name.replace('\\', r"\\").replace(']', r"\]"));
        }
        let stones = game.history().take(setup).filter(|mark| mark.player == player);
        let points: String = stones.map(point).collect();
        if !points.is_empty() {
            head += &format!("A{}{points}", colour(player));
        }
    }
    // Who is to move shows only in a first move.
    let next = game.history().nth(setup).map(|mark| mark.player);
    if setup > 0 {
        head += &format!("PL[{}]", colour(next.unwrap_or(game.turn())));
    } else if next.unwrap_or(Player::X) != first {
        head += &format!("PL[{}]", colour(first));
    }
    let spell = |mark: Move| format!(";{}{}", colour(mark.player), point(mark));
    replay::write(game.history().skip(setup), head, spell, ")")
}
