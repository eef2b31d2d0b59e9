//! A list of moves under tags such as `[Black "name"]`, as PlayOK writes it.
//!
//! The tags name two seats, of which the first places the first stone. After a swap that seat has
//! the white stones, so its name and the result change sides.

use alloc::string::String;

use super::moves::{self, BLACK_WINS, WHITE_WINS};
use super::replay::{Result, Source, note};
use super::{Info, Record};
use crate::notation::text::{lines, offset};

/// The name and the value of the tag that the text starts with, and the text after it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let line = text.trim_start().strip_prefix('[')?;
    let name = &line[..line.bytes().take_while(u8::is_ascii_alphanumeric).count()];
    let value = line[name.len()..].strip_prefix(' ')?.trim_start_matches(' ').strip_prefix('"')?;
    let ends_here = |&(at, c): &(usize, &str)| c != "\"" || value[at + 1..].starts_with(']');
    let (end, _) =
        value.match_indices(['"', '\r', '\n']).find(ends_here).filter(|it| it.1 == "\"")?;
    (name.len() > 1).then(|| (name, &value[..end], &value[end + 2..]))
}

pub(super) fn begins(text: &str) -> bool {
    tag(text).is_some()
}

/// The length of the first game, if it has tags. It ends where the next game's tags begin.
pub(super) fn length(text: &str) -> Option<usize> {
    let (first, _, mut rest) = tag(text)?;
    while let Some((_, _, after)) = tag(rest).filter(|it| it.0 != first) {
        rest = after;
    }
    let next = if begins(rest) { Some(rest) } else { lines(rest).find(|line| begins(line)) };
    Some(next.map_or(text.len(), |line| offset(text, line)))
}

/// Reads a list, with any tags above it.
pub(super) fn read(source: &Source, mut text: &str) -> Result<Record> {
    let (mut info, mut size) = (Info::default(), None);
    while let Some((name, value, rest)) = tag(text) {
        let field = |slot: &mut Option<String>| note(value).map(|it| *slot = it);
        match name {
            "Black" => field(&mut info.black)?,
            "White" => field(&mut info.white)?,
            "Date" => field(&mut info.date)?,
            "Event" => field(&mut info.event)?,
            "Result" => info.result = moves::result(value).flatten(),
            // The number of the game, and the side of its board: `61,15`.
            "GameType" => size = value.split(',').nth(1).and_then(|side| side.parse().ok()),
            _ => {}
        }
        text = rest;
    }
    let list = moves::read(source, text.trim(), size)?;
    info.result = match (info.result, list.result) {
        (Some(tagged), Some(written)) if tagged != written => None,
        (tagged, written) => tagged.or(written),
    };
    let Info { black, white, result, .. } = info;
    let [black, white] = match list.is_swapped {
        Some(false) => [black, white],
        Some(true) => [white, black],
        None => [None, None],
    };
    let result = match (result, list.is_swapped) {
        (Some(BLACK_WINS | WHITE_WINS), None) => None,
        (Some(BLACK_WINS), Some(true)) => Some(WHITE_WINS),
        (Some(WHITE_WINS), Some(true)) => Some(BLACK_WINS),
        _ => result,
    };
    Ok(Record { game: list.game, setup: 0, info: Info { black, white, result, ..info } })
}
