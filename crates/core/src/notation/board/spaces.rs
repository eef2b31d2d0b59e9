//! Boards of nothing but marks and spaces. These do not show where a board ends, so its shape has
//! to be known. Then it must be full, or each character must be a cell, or the marks must show
//! where the cells are.

use alloc::vec::Vec;

use super::BoardReader;
use super::error::{Cause, Read};
use super::punctuation::is_blank;
use super::table::{Grid, Layout, Table};
use crate::memory;
use crate::rules::MAX_CELLS;

/// `marks` has a row for each line with any. `is_framed` says that the lines are inside a frame.
pub(super) fn grid<'a>(
    table: &Table<'a>,
    marks: Grid<'a>,
    is_framed: bool,
    reader: &BoardReader,
) -> Read<'a, Grid<'a>> {
    let lines: Vec<_> = table.lines.iter().copied().filter(|line| !table.is_rule(line)).collect();
    let marked = || (0..lines.len()).filter(|&at| !is_blank(lines[at]));
    let widest = lines.iter().copied().max_by_key(|line| line.len());
    let start = marked().next().map(|at| lines[at]).or(widest).unwrap_or(table.lines[0]);
    let (width, count) = (start.len(), marks.first().map_or(0, Vec::len));
    let places = lines.iter().flat_map(|line| line.match_indices(|c: char| !c.is_whitespace()));
    let places: Vec<_> = places.map(|(place, _)| place).take(MAX_CELLS + 1).collect();
    let are_apart = width > 2 && places.iter().all(|place| place % 2 == places[0] % 2);

    // An editor may have trimmed the lines, unless one still ends in a space.
    let wide: Vec<_> = lines.iter().copied().filter(|line| line.len() == width).collect();
    let is_listed = table.layout != Layout::Lines && wide.len() == lines.len();
    let is_padded = marked().map(|at| &lines[at]).chain(&wide).any(|line| line.ends_with(' '));
    let is_even = marked().all(|at| lines[at].len() == width);
    let is_whole = is_even && (is_padded || is_listed || is_framed);
    // An emoji is as wide as two spaces on some screens, and a grid of numbers has 0 for its empty
    // cells. So only among letters can spaces be counted.
    let is_letter = |mark: &&str| mark.len() == 1 && !mark.contains(char::is_numeric);
    let is_counted = marks.iter().flatten().all(is_letter);
    let may_have_blanks =
        is_counted || lines.iter().any(|it| reader.is_bare(it) && it.contains(' '));
    let is_full =
        |[rows, cols]: [usize; 2]| marks.len() == rows && marks.iter().all(|it| it.len() == cols);

    // A few marks could be all that is left of a 3x3 board, unless they are numbers.
    let least = if start.contains(char::is_numeric) { 1 } else { 3 };
    let labelled = [table.row_labels.len(), table.labelled_cols.unwrap_or(0)];
    let [rows, cols] = match (reader.given.shape, table.layout) {
        (Some([rows, cols]), Layout::Flat) => [1, rows.saturating_mul(cols)],
        (Some(shape), _) => shape,
        _ if count > 0 && is_full(labelled) => labelled,
        (_, Layout::Listed) if !may_have_blanks => [lines.len(), count],
        // In a list a space is a cell, unless all of the marks could have one between them.
        (_, Layout::Listed) if is_listed && (!are_apart || width == lines.len()) => {
            [lines.len(), width]
        }
        _ if reader.given.has_k() => return Err(Cause::OpenEnds.at(start)),
        (_, Layout::Flat) if is_counted && width.isqrt().pow(2) == width => [1, width.max(9)],
        (_, Layout::Flat) => [1, count.max(least * least)],
        _ if is_whole => [wide.len().max(least); 2],
        // Trimmed rows have lost their width, and are taken for no other size than 3x3.
        _ => [if count == marks.len() { count.max(least) } else { 3 }; 2],
    };
    // Ragged rows whose spaces cannot be counted are passed on, to be refused for their lengths.
    if is_full([rows, cols]) || !is_counted && !is_full([marks.len(), count]) {
        return table.rows(|line| !is_blank(line)).and(Ok(marks));
    } else if rows.saturating_mul(cols).max(places.len()) > MAX_CELLS {
        return Err(Cause::TOO_LARGE.at(start));
    }

    // Trimmed rows may grow to many times their size.
    memory::check_available(128 * rows * cols).map_err(|error| Cause::Limit(error).at(start))?;

    // What follows the last line break is no row.
    let ended = lines.strip_suffix(&[""]).unwrap_or(&lines);
    let down = match pin(&marked().collect::<Vec<_>>(), rows) {
        _ if is_whole => wide,
        _ if table.layout == Layout::Listed || !table.row_labels.is_empty() => lines.clone(),
        Some((first, step)) => ended[first..].iter().copied().step_by(step).take(rows).collect(),
        None => Vec::new(),
    };
    let across = match places.first() {
        _ if is_whole && (width == cols || count == 0 && width > cols) => Some((0, 1)),
        // As in `|X   O|` and `| X   O |`.
        Some(place)
            if is_whole && is_framed && are_apart && width + 1 == 2 * (cols + place % 2) =>
        {
            Some((place % 2, 2))
        }
        _ if table.layout == Layout::Flat || is_padded && !is_whole => None,
        // The rows of a list are not indented.
        _ if table.layout == Layout::Listed => pin(&places, cols).filter(|it| it.0 == 0),
        _ => pin(&places, cols),
    };
    let fits = |&(first, step): &(usize, usize)| !is_whole || first + cols * step < width + step;
    let across = across.filter(fits).filter(|_| down.len() == rows && is_counted);
    let (first, step) = across.ok_or(Cause::Unplaced.at(start))?;
    let cell = |line: &'a str, place| line.get(place..=place).unwrap_or(&line[..0]);
    Ok(down
        .iter()
        .map(|line| (0..cols).map(|col| cell(line, first + col * step)).collect())
        .collect())
}

/// The first place and the step of `count` evenly spaced cells, if these places leave no choice.
fn pin(places: &[usize], count: usize) -> Option<(usize, usize)> {
    fn gcd(one: usize, other: usize) -> usize {
        if other == 0 { one } else { gcd(other, one % other) }
    }
    let (&first, &last) = (places.iter().min()?, places.iter().max()?);
    let step = places.iter().map(|place| place - first).fold(0, gcd).max(1);
    let span = (last - first) / step + 1;
    (span == count || span < count && (first, step) == (0, 1)).then_some((first, step))
}
