//! Piskvork's format: `Piskvorky 15x15, 11:11, 0`, then a line `x,y,milliseconds` for each move.
//! The engines' names may follow, then `-1`, then Gomocup's result and league: `1,Standard1`.
//!
//! The names are not in the order of the colours, and the result refers to them, so neither is read.

use alloc::{format, string::String};

use super::naming::{self, Named};
use super::replay::{self, RecordError, Result, Source};
use super::{Info, Record};
use crate::game::Game;
use crate::notation::text::{lines, offset};
use crate::rules::{Cell, Move, Player};

pub(super) const NAME: &str = "Piskvorky";

/// The length of the first game, which ends where another header begins.
pub(super) fn length(text: &str) -> usize {
    let next =
        lines(text).skip(1).find(|line| line.trim_start().starts_with(NAME) && line.contains(','));
    next.map_or(text.len(), |header| offset(text, header))
}

pub(super) fn read(source: &Source, text: &str) -> Result<Record> {
    let named = lines(text).filter_map(league).last().map_or(Named::Nothing, naming::parse);
    // A league such as Fastgame names no rule.
    let named = if let Named::Unknown(_) = named { Named::Nothing } else { named };
    let mut lines = lines(text).map(str::trim).filter(|line| !line.is_empty());
    let header = lines.next().unwrap_or(text);
    let size = header[NAME.len()..].split(',').next().and_then(|size| size.trim().split_once('x'));
    let shape = size.and_then(|(cols, rows)| Some([rows.parse().ok()?, cols.parse().ok()?]));
    let shape = shape.filter(|_| header.matches(',').count() < 3);
    let shape = shape
        .ok_or_else(|| source.refuse(header, "is no header, such as Piskvorky 15x15, 11:11, 0"))?;
    let mut game = Game::with_rules(naming::rules(source, Some(shape), named, header)?);

    // `end` is the first line that is not a move. If a move follows it, that line was a damaged
    // move.
    let (mut end, mut has_times) = (None, false);
    for line in lines {
        let mut fields = line.split(',').map(|field| field.trim().parse::<i64>().ok());
        match ([(); 4].map(|()| fields.next()), end) {
            // The time is optional, but if earlier moves have one, a move without it has been cut
            // short.
            ([Some(Some(x)), Some(Some(y)), time @ (None | Some(Some(_))), None], None)
                if time.is_some() || !has_times =>
            {
                has_times = time.is_some();
                let [row, col] =
                    [y, x].map(|number| usize::try_from(number.saturating_sub(1)).ok());
                let (cell, turn) = (row.zip(col).map(|(row, col)| Cell { row, col }), game.turn());
                source.play(&mut game, cell, turn, line)?;
            }
            ([Some(Some(_)), Some(Some(_)), Some(_), _], Some(end)) => {
                return Err(no_move(source, end));
            }
            (_, None) if is_broken_move(line) => return Err(no_move(source, line)),
            _ => end = end.or(Some(line)),
        }
    }
    Ok(Record { game, setup: 0, info: Info::default() })
}

/// The name in a line such as `1,Standard1`.
fn league(line: &str) -> Option<&str> {
    let (result, name) = line.split_once(',').map(|(result, name)| (result.trim(), name.trim()))?;
    (result.parse::<i64>().is_ok() && name.contains(char::is_alphabetic)).then_some(name)
}

/// Whether a line is a damaged move: it has a digit, but is not a player's name, a result, or a
/// line such as `1,Standard1`.
fn is_broken_move(line: &str) -> bool {
    let has_digit = line.contains(|c: char| c.is_ascii_digit());
    let is_result = matches!(line, "-1" | "0" | "1" | "2");
    has_digit
        && (line.matches(',').count() > 1 || !is_result && !line.contains(char::is_alphabetic))
}

fn no_move(source: &Source, line: &str) -> RecordError {
    source.refuse(line, "is not a move, such as 8,8,0")
}

pub(super) fn write(game: &Game) -> Result<String> {
    replay::check_turns(game)?;
    let (rows, cols) = (game.rules().rows(), game.rules().cols());
    // Other numbers than 0:0 would tell Piskvork that computers play.
    let header = format!("{NAME} {cols}x{rows}, 0:0, 0\n");
    let winner = game.status().winner().map_or(0, Player::number);
    // Piskvork takes the two lines after the moves for engines' paths, unless they begin `homo-`.
    let tail = format!("homo-1\nhomo-2\n-1\n{winner},{}\n", naming::name(game.rules()));
    let spell = |Move { row, col, .. }| format!("{},{},0\n", col + 1, row + 1);
    replay::write(game.history(), header, spell, &tail)
}
