//! Cuts rows into cells.
//!
//! Where a sign marks the empty cells no blank is one, so a row has just the cells that it shows.
//! With no sign, the blank cells have to be found, by `dividers` or else among `spaces`.

use alloc::{vec, vec::Vec};

use super::error::Read;
use super::punctuation::{characters, is_pipe, is_quote, is_separator, is_void};
use super::punctuation::{without_underline, words};
use super::symbols::identify;
use super::table::{Grid, Table, split};
use super::{BoardReader, dividers, spaces};

/// Each grid that the table can be.
pub(super) fn cut<'a>(table: &Table<'a>, reader: &BoardReader) -> Read<'a, Vec<Grid<'a>>> {
    let lines: Vec<_> = table.lines.iter().copied().filter(|line| !table.is_rule(line)).collect();
    let shown = shown(&lines, reader)?;
    let (_, signs) = identify(&shown, reader)?;
    // The last row of `_X_|___` has blanks, since no line is drawn under it.
    let mut piped = lines.iter().filter(|line| line.contains(is_pipe));
    let is_short =
        |last| pieces(last).count() < lines.iter().map(|it| pieces(it).count()).max().unwrap_or(0);
    let is_underlined = signs == ['_']
        && piped.next_back().is_some_and(|it| is_short(it))
        && !piped.any(|it| is_void(it));
    if !signs.is_empty() && !is_underlined {
        table.rows(|line| pieces(line).next().is_some())?;
        return Ok(vec![shown]);
    }
    match dividers::find(&lines) {
        Some(divider) => dividers::grids(table, divider, shown, reader),
        None => Ok(vec![spaces::grid(table, shown, false, reader)?]),
    }
}

fn pieces(line: &str) -> impl Iterator<Item = &str> {
    words(line, |c| is_separator(c) || "[]".contains(c))
}

/// The cells that are not blank, for each line that has any.
fn shown<'a>(lines: &[&'a str], reader: &BoardReader) -> Read<'a, Grid<'a>> {
    // `None`, `'X'` and `1.0` are one cell, where `10` and `1.` are two.
    let is_long =
        |it: &str| it.ends_with(".0") || it.starts_with(is_quote) || it.starts_with(['n', 'N']);
    let is_cell = |it: &str| {
        (is_long(it) || reader.marks.is_some()) && it.len() > 1 && reader.symbol(it).is_some()
    };
    let is_tight = |line: &&str| pieces(line).nth(1).is_none() && !pieces(line).any(is_cell);
    let rows = lines.iter().copied().filter(|line| pieces(line).next().is_some());
    if lines.iter().all(is_tight) || lines.iter().all(|line| reader.is_bare(line)) {
        split(rows, |row| pieces(row).flat_map(characters))
    } else {
        split(rows, |row| pieces(row).map(without_underline))
    }
}
