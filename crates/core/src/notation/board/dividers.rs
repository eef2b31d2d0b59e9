//! Boards whose blank cells stand between dividers, such as pipes or commas.
//!
//! Only a blank column at either edge is in doubt: ` |X| ` is three cells, or one in an indented
//! frame. So the grid is passed on with and without each such column.

use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

use super::error::{Cause, Read};
use super::punctuation::{fields, is_blank, is_pipe, is_rule, is_void, without_underline};
use super::table::{Grid, Layout, Table, split};
use super::{BoardReader, spaces};

/// Tabs at the ends of a line are only indentation.
pub(super) fn find(lines: &[&str]) -> Option<char> {
    let has = |line: &str, divider| line.trim_matches('\t').contains(|c| is_divider(divider, c));
    ['|', ';', ',', '[', '\t'].into_iter().find(|&it| lines.iter().any(|line| has(line, it)))
}

fn is_divider(divider: char, c: char) -> bool {
    c == divider || divider == '|' && is_pipe(c) || divider == '[' && c == ']'
}

/// `marks` are the cells that are not blank.
pub(super) fn grids<'a>(
    table: &Table<'a>,
    divider: char,
    marks: Grid<'a>,
    reader: &BoardReader,
) -> Read<'a, Vec<Grid<'a>>> {
    let table = Table { lines: without_tall_cells(&table.lines), ..table.clone() };
    let rows = table.rows(|line| !is_blank(line) || line.contains(divider))?;
    let top = *rows.first().ok_or(Cause::NoBoard.at(table.lines[0]))?;
    let fields = |row| fields(row, move |c| is_divider(divider, c)).map(without_underline);

    // In `[X][O]` and `| X || O |` each cell has dividers of its own. `|X||O|` may have a blank.
    let is_between = |field: &str| field.is_empty() || divider == '[' && is_blank(field);
    let is_doubled = divider == '[' || top.contains("||") && rows.iter().any(|it| it.contains(' '));
    if is_doubled && rows.iter().all(|row| fields(row.trim()).step_by(2).all(is_between)) {
        return Ok(vec![split(rows.into_iter(), |row| fields(row).skip(1).step_by(2))?]);
    }

    let grid = split(rows.iter().copied(), fields)?;
    // An editor may have trimmed tabs off the rows, unless one still ends in a blank.
    let may_be_trimmed = divider == '\t'
        && table.layout == Layout::Lines
        && !rows.iter().any(|row| row.ends_with([' ', '\t']));
    // A stray divider must not rule out a full board, or its labels would be read as cells.
    let is_even = |grid: &Grid| grid.iter().all(|row| row.len() == grid[0].len());
    let is_labelled = table.labelled_cols.is_some() || !table.row_labels.is_empty();
    let may_be_full = is_labelled && is_even(&marks) && !is_even(&grid);
    let is_square = !reader.given.has_k() && grid.len().min(grid[0].len()) > 2;
    if (may_be_trimmed || may_be_full) && reader.given.shape.is_none() && !is_square {
        return Err(Cause::OpenEnds.at(top));
    }
    let [lefts, rights] = margins(&grid, divider, is_boxed(&table, &rows));
    let cut = |row: &Vec<_>, left, right| row.get(left..row.len() - right).map(<[_]>::to_vec);
    let ways = lefts.flat_map(|left| rights.clone().map(move |right| (left, right)));
    let mut grids: Vec<Grid> = ways
        .filter_map(|(left, right)| grid.iter().map(|row| cut(row, left, right)).collect())
        .collect();

    // Two pipes may instead be a frame around marks and spaces.
    let inside = |row: &'a str| row.trim().strip_prefix(is_pipe)?.strip_suffix(is_pipe);
    let inside = |row| inside(row).filter(|it| it.len() > 1 && !it.contains(is_pipe));
    if let Some(lines) = rows.into_iter().map(inside).collect() {
        grids.push(spaces::grid(&Table { lines, ..table }, marks, true, reader)?);
    }
    Ok(grids)
}

/// How many columns may be a margin, on the left and on the right.
fn margins(grid: &Grid, divider: char, is_boxed: bool) -> [RangeInclusive<usize>; 2] {
    let firsts = || grid.iter().map(|row| row[0]);
    let lasts = || grid.iter().map(|row| row[row.len() - 1]);
    let [left, right] = [firsts().all(is_blank), lasts().all(is_blank)].map(usize::from);
    let inner = grid.iter().flat_map(|row| row.iter().take(row.len() - 1).skip(1));
    let narrowest = inner.clone().map(|cell| cell.len()).min().unwrap_or(1);
    // Nothing at all can be a cell only if that is how the blanks between dividers are written.
    let is_terse = narrowest == 0 && inner.filter(|it| is_blank(it)).all(|it| it.is_empty());
    let is_open = |cell: &str| !cell.is_empty() || is_terse;
    match divider {
        '|' if is_boxed && left + right == 2 => [1..=1, 1..=1],
        '|' if !firsts().any(is_open) => [1..=1, usize::from(!lasts().any(is_open))..=right],
        '|' | '\t' => [0..=left, 0..=right],
        // A comma may end each row, unless a blank cell is written as narrowly elsewhere.
        _ if lasts().all(|it| it.len() < narrowest) && firsts().all(is_open) => [0..=0, 0..=right],
        _ => [0..=0, 0..=0],
    }
}

/// Whether a rule above the rows runs from their first pipe to their last, and so closes a frame.
fn is_boxed(table: &Table, rows: &[&str]) -> bool {
    let ends = |line: &str| [line.trim(), line.trim_end()].map(|it| it.chars().count());
    let top = table.lines.iter().find(|line| !is_blank(line)).filter(|line| is_rule(line));
    top.is_some_and(|rule| rows.iter().all(|row| ends(row) == ends(rule)))
}

/// Where each row is several lines high between its rules, keeps only the line with the marks.
fn without_tall_cells<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_ruling = |line: &str| is_rule(line) && !line.trim().contains(' ');
    let bands = || lines.chunk_by(|one, next| !is_ruling(one) && !is_ruling(next));
    let rows = || bands().filter(|it| it.iter().any(|it| it.contains(is_pipe) && !is_ruling(it)));
    let count = |band: &[&str], skip: fn(&str) -> bool| band.iter().filter(|it| !skip(it)).count();
    if rows().count() < 2 || rows().any(|it| count(it, is_blank) < 2 || count(it, is_void) > 1) {
        return lines.to_vec();
    }
    let kept = bands().flat_map(|band| band.iter().min_by_key(|it| (is_void(it), is_blank(it))));
    kept.copied().collect()
}
