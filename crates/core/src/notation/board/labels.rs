//! The letters or numbers that name a board's rows and columns.

use alloc::vec::Vec;

use super::punctuation::{characters, is_padding, is_rule, is_separator, is_void};
use super::table::{StrokeRows, Table};
use crate::rules::MAX_SIDE;

pub(super) fn off_top<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let top = table.lines.iter().position(|line| !is_void(line) && !is_rule(line))?;
    off_line(table, table.lines[top], &table.lines[top + 1..])
}

pub(super) fn off_bottom<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let bottom = table.lines.iter().rposition(|line| !is_void(line) && !is_rule(line))?;
    off_line(table, table.lines[bottom], &table.lines[..bottom])
}

fn off_line<'a>(table: &Table<'a>, line: &str, rest: &[&'a str]) -> Option<Table<'a>> {
    let cols = count(line).filter(|&cols| table.labelled_cols.unwrap_or(cols) == cols)?;
    let is_outermost = 2 * rest.len() + 2 >= table.lines.len() && !rest.is_empty();
    let table = Some(table).filter(|table| is_outermost && !is_square_of_players(table))?;
    Some(Table { lines: rest.to_vec(), labelled_cols: Some(cols), ..table.clone() })
}

pub(super) fn off_left<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    off_side(table, |row| {
        let row = row.trim_start_matches(is_padding);
        let (label, rest) =
            row.split_at(row.find(|c: char| !c.is_alphanumeric()).unwrap_or(row.len()));
        let is_punctuated = [". ", ": ", ") ", "'", "\""].iter().any(|it| rest.starts_with(it));
        let rest = &rest[usize::from(is_punctuated)..];
        (label, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
    })
}

pub(super) fn off_right<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    off_side(table, |row| {
        let row = row.trim_end_matches(is_padding);
        let rest = row.trim_end_matches(|c| !is_separator(c));
        let cells = [", ", "; ", " ", ",", ";", "\t"].iter().find_map(|gap| rest.strip_suffix(gap));
        (&row[rest.len()..], cells.unwrap_or(rest))
    })
}

/// `split` gives a row's label, and the rest of the row.
fn off_side<'a>(table: &Table<'a>, split: fn(&str) -> (&str, &str)) -> Option<Table<'a>> {
    let rows = table.rows(|line| !is_void(line)).ok().filter(|_| !is_square_of_players(table))?;
    let (row_labels, lines): (Vec<_>, _) = rows.into_iter().map(split).unzip();
    // Row labels may count down, as on a chess board. The board is still read as it is drawn.
    let labels = || row_labels.iter().copied();
    let agrees = table.row_labels.is_empty() || table.row_labels == row_labels;
    (agrees && (counts_up(labels()) || counts_up(labels().rev()))).then_some(())?;
    Some(Table { lines, row_labels, stroke_rows: StrokeRows::All, ..table.clone() })
}

/// A square of 0, 1 and 2 has no labels, though a row or a column of it may count like them.
fn is_square_of_players(table: &Table) -> bool {
    let rows = || table.lines.iter().filter(|line| !is_void(line));
    let cells = || rows().flat_map(|row| row.chars()).filter(|&c| !is_separator(c));
    cells().all(|c| "012".contains(c)) && cells().count() == rows().count().pow(2)
}

/// How many labels a line such as `a b c`, `|1|2|3|` or `ABC` has, if it is one.
pub(super) fn count(line: &str) -> Option<usize> {
    let words = line.split(is_padding).filter(|word| !word.is_empty());
    let mut labels: Vec<_> = words.take(MAX_SIDE + 1).collect();
    if let [tight] = labels[..] {
        labels = characters(tight).take(MAX_SIDE + 1).collect();
    }
    counts_up(labels.iter().copied()).then_some(labels.len())
}

/// Whether these are 0, 1, 2 or 1, 2, 3 or a, b, c. Letters go on with aa, and may skip i.
fn counts_up<'a>(mut labels: impl Iterator<Item = &'a str>) -> bool {
    let add = |sum: u32, c: char| sum.checked_mul(26)?.checked_add(c.to_digit(36)?.checked_sub(9)?);
    let step = |last: u32, label: &str| {
        label.chars().try_fold(0, add).filter(|&next| next == last + 1 || (last, next) == (8, 10))
    };
    match labels.next().map(|first| (first, first.parse::<usize>())) {
        Some(("0" | "1", Ok(first))) => labels.zip(first + 1..).all(|it| it.0.parse() == Ok(it.1)),
        first => matches!(first, Some(("a" | "A", _))) && labels.try_fold(1, step).is_some(),
    }
}
