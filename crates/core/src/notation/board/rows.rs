//! Finds a board's rows: in brackets or quotes, along one line, or in a drawing.

use alloc::{vec, vec::Vec};

use super::error::{Cause, Read};
use super::punctuation::{MAX_PARTS, is_blank, is_pipe, is_quote, is_separator, unquote, words};
use super::table::{Layout, Table};
use super::{BoardReader, drawing, labels};
use crate::notation::text::offset;
use crate::rules::{LimitError, MAX_NESTING};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Every way to find rows in a table of the lines of `text`.
pub(super) fn find<'a>(
    table: Table<'a>,
    text: &'a str,
    reader: &BoardReader,
) -> Read<'a, Vec<Table<'a>>> {
    let lines: Vec<_> = table.lines.iter().copied().filter(|line| !is_blank(line)).collect();
    let first = lines.first().map_or("", |line| line.trim());
    // In `[X][O]` each cell has brackets of its own.
    let groups: Vec<_> = first.split(['[', ']']).skip(1).step_by(2).take(MAX_PARTS).collect();
    let is_code = groups.len() < 2 || first.contains(',') || first.contains("[[");
    let is_drawn = !is_code && (lines.len() > 1 || reader.are_cells(&groups));
    if first.starts_with(OPENING) && !is_drawn {
        return Ok(match innermost(&lines, text)? {
            (items, 1) if items.len() == 1 => in_one_line(items[0], reader),
            (rows, _) => vec![Table::new(rows, Layout::Listed)],
        });
    }
    let items = lines.iter().map(|line| line.trim_end().trim_end_matches(','));
    let is_framed =
        is_drawn || first.starts_with(is_pipe) && first.ends_with(is_pipe) && !first.contains('/');
    // Among blank lines, a few marks may be the one row that has any.
    let is_sparse =
        reader.is_bare(first) && first.split_whitespace().map(str::len).sum::<usize>() < 9;
    let is_heading = labels::count(first).is_some_and(|cols| cols < table.lines.len());
    Ok(match (&table.lines[..], &lines[..], quoted(items, reader)) {
        _ if is_framed || table.layout == Layout::Listed => drawing::tables(table, reader),
        ([line] | [line, ""], ..) => in_one_line(line, reader),
        (_, [line], _) if !is_sparse && !is_heading => in_one_line(line, reader),
        (.., Some(rows)) => vec![rows],
        _ => drawing::tables(table, reader),
    })
}

/// What the innermost brackets hold, and their depth. They must all be in the same outer ones.
fn innermost<'a>(lines: &[&'a str], text: &'a str) -> Read<'a, (Vec<&'a str>, usize)> {
    let (mut items, mut item_depth, mut depth) = (Vec::new(), 0, 0);
    // Where the last bracket opened, if none has closed since, and whether marks have followed.
    let (mut start, mut has_marks) = (None, false);
    for at in lines.iter().flat_map(|line| line.matches(|c| !is_separator(c))) {
        if at.starts_with(OPENING) && !has_marks && (items.is_empty() || depth + 1 == item_depth) {
            (depth, start) = (depth + 1, Some(offset(text, at) + 1));
        } else if at.starts_with(CLOSING) && depth > 0 {
            if let Some(start) = start.take() {
                items.push(&text[start..offset(text, at)]);
                item_depth = depth;
            }
            (depth, has_marks) = (depth - 1, false);
        } else if start.is_some() && !at.starts_with(OPENING) {
            has_marks = true;
        } else {
            return Err(Cause::Brackets.at(at));
        }
        if depth > MAX_NESTING || items.len() > MAX_PARTS {
            let limit = if depth > MAX_NESTING { LimitError::Nesting } else { LimitError::Board };
            return Err(Cause::Limit(limit).at(at));
        }
    }
    let unclosed = lines.last().filter(|_| depth > 0);
    unclosed.map_or(Ok((items, item_depth)), |line| Err(Cause::Brackets.at(&line[line.len()..])))
}

/// The rows of `X./.O` or `X. .O`, or all of the cells in one row.
fn in_one_line<'a>(line: &'a str, reader: &BoardReader) -> Vec<Table<'a>> {
    let line = unquote(line).filter(|whole| !whole.contains(is_quote)).unwrap_or(line);
    if let Some(rows) = quoted(words(line, is_separator), reader) {
        return vec![rows];
    }
    if line.contains('/') {
        let is_even = |slash| line.split(slash).all(|row| Some(row.len()) == line.find(slash));
        let slash = if !is_even("/") && is_even(" / ") { " / " } else { "/" };
        return vec![Table::new(line.split(slash), Layout::Listed)];
    }
    let rows = |sign| {
        let rows: Vec<_> = line.split(sign).filter(|it| !it.is_empty()).take(MAX_PARTS).collect();
        let parts: Vec<_> =
            rows.iter().map(|it| it.trim().trim_end_matches([',', ';', '|'])).collect();
        // Among marks alone a space may be a cell, so the rows that it parts must be full.
        let is_sparse = reader.is_bare(line) && rows.iter().any(|it| it.len() != parts[0].len());
        (rows.len() > 1 && !reader.are_cells(&parts) && !(sign == ' ' && is_sparse))
            .then(|| Table::new(rows, Layout::Listed))
    };
    let rows = [';', ' ', ',', '|'].into_iter().filter_map(rows);
    [Table::new([line], Layout::Flat)].into_iter().chain(rows).collect()
}

/// The items as rows, if all of them are quoted and they are not single cells.
fn quoted<'a>(items: impl Iterator<Item = &'a str>, reader: &BoardReader) -> Option<Table<'a>> {
    let rows: Vec<_> = items.take(MAX_PARTS).map(unquote).collect::<Option<_>>()?;
    (!reader.are_cells(&rows)).then(|| Table::new(rows, Layout::Listed))
}
