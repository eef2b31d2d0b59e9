//! Takes a drawn board apart: its labels, its header and its rules.

use alloc::{string::String, vec, vec::Vec};

use super::punctuation::{is_blank, is_pipe, is_rule, is_void};
use super::table::{StrokeRows, Table};
use super::{BoardReader, labels};

/// The lines, with and without each thing in them that may be no part of the board.
pub(super) fn tables<'a>(table: Table<'a>, reader: &BoardReader) -> Vec<Table<'a>> {
    let mut tables = vec![table];
    for peel in [labels::off_top, labels::off_bottom, off_header, off_header] {
        tables.extend(tables.iter().filter_map(peel).collect::<Vec<_>>());
    }
    tables = tables.into_iter().flat_map(|table| with_strokes(table, reader)).collect();
    for peel in [labels::off_left, labels::off_right] {
        tables.extend(tables.iter().filter_map(peel).collect::<Vec<_>>());
    }
    tables
}

/// A line of a Markdown table's header, or the blank row under a spreadsheet's title.
fn off_header<'a>(table: &Table<'a>) -> Option<Table<'a>> {
    let top = table.lines.iter().position(|line| !is_blank(line) || line.contains('\t'))?;
    let [header, next, body @ ..] = &table.lines[top..] else { return None };
    let is_delimiter = |line: &str| is_rule(line) && line.contains('|') && line.contains('-');
    let is_markdown =
        is_void(header) && is_delimiter(next) && !(next.contains("--") && body.contains(next));
    let is_spare = table.has_title && is_void(header) && !header.contains(is_pipe);
    let is_underline = (table.has_title || table.labelled_cols.is_some()) && is_delimiter(header);
    (is_markdown || is_spare || is_underline).then(|| Table {
        lines: table.lines[top + 1..].to_vec(),
        has_title: is_markdown,
        ..table.clone()
    })
}

/// A line of strokes that is laid out like the rows, as `---` is under `XO-`, is an empty row. If
/// the other rows have only marks, it may be either that or a rule.
fn with_strokes<'a>(table: Table<'a>, reader: &BoardReader) -> Vec<Table<'a>> {
    let lines = || table.lines.iter().copied().filter(|line| !is_void(line));
    let marked = || lines().filter(|line| !is_rule(line));
    let piped = || table.lines.iter().copied().filter(|line| line.contains(is_pipe)).rev().skip(1);
    let is_underlined = |line: &str| line.contains('_') && !line.trim().contains(' ');
    let is_named =
        |[x, o, empty]: &[String; 3]| is_rule(x) || is_rule(o) || is_rule(empty) && empty.len() > 1;
    // If every line looks like a rule, the rows are those with the fewest strokes.
    let is_joined = |line: &str| !line.contains(['-', '_']) || line.contains('+');
    let rank =
        |line: &&str| (is_joined(line), line.matches(['-', '_']).count(), line.contains('-'));
    let model = marked().next().or(lines().min_by_key(rank)).unwrap_or_default().trim();
    let like =
        |row: &'a str| StrokeRows::Like(row.trim(), if row.contains('_') { '_' } else { '-' });
    let is_between_rules = |it: &[&str]| is_rule(it[0]) && it[1].is_empty() && is_rule(it[2]);
    let may_have_blank_rows = table.lines.iter().any(|line| is_void(line) && !line.is_empty())
        || table.lines.windows(3).any(is_between_rules);
    let ways = match marked().find(|row| row.contains(['-', '_']) && !row.contains("-1")) {
        _ if !lines().any(is_rule) => vec![StrokeRows::None],
        _ if reader.marks.as_ref().is_some_and(is_named) => vec![StrokeRows::All],
        _ if piped().next().is_some() && piped().all(is_underlined) => vec![StrokeRows::Underlined],
        Some(row) => vec![like(row)],
        None if is_rule(model) && !may_have_blank_rows => vec![like(model)],
        None if is_rule(model) => vec![StrokeRows::None, like(model)],
        None if marked().all(|row| reader.is_bare(row)) => {
            vec![StrokeRows::None, like(model), StrokeRows::Like(model, '_')]
        }
        None => vec![StrokeRows::None],
    };
    ways.into_iter().map(|stroke_rows| Table { stroke_rows, ..table.clone() }).collect()
}
