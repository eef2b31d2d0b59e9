//! What the steps pass on: a table of lines, and then a grid of cells.

use alloc::vec::Vec;

use super::error::{Cause, Read};
use super::punctuation::{MAX_PARTS, is_blank, is_pipe, is_rule, is_separator};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Layout {
    /// Lines, which may be indented, and from which an editor may have trimmed the last blanks.
    #[default]
    Lines,
    /// Rows whose ends are shown, as by quotes or slashes.
    Listed,
    /// All of the board's cells in one row.
    Flat,
}

/// Which lines of strokes are rows, and no rules.
#[derive(Clone, Copy, Default)]
pub(super) enum StrokeRows<'a> {
    #[default]
    None,
    /// Those of this stroke that are laid out like this row, or like its start.
    Like(&'a str, char),
    /// Those with underscores between pipes, as in `___|___`.
    Underlined,
    All,
}

/// One way to take the text.
#[derive(Clone, Default)]
pub(super) struct Table<'a> {
    /// The rows, with any rules and blank lines among them.
    pub lines: Vec<&'a str>,
    pub layout: Layout,
    pub stroke_rows: StrokeRows<'a>,
    /// Whether a caption or a Markdown header stands right above the lines.
    pub has_title: bool,
    /// A caption that touches the board, and could be a damaged row of it.
    pub doubtful_caption: Option<&'a str>,
    pub labelled_cols: Option<usize>,
    pub row_labels: Vec<&'a str>,
}

impl<'a> Table<'a> {
    /// A table of nothing but rows.
    pub fn new(rows: impl IntoIterator<Item = &'a str>, layout: Layout) -> Self {
        let lines = rows.into_iter().take(MAX_PARTS).collect();
        Self { lines, layout, stroke_rows: StrokeRows::All, ..Self::default() }
    }

    pub fn is_rule(&self, line: &str) -> bool {
        let is_row = || match self.stroke_rows {
            StrokeRows::None => false,
            StrokeRows::Like(row, stroke) => {
                let mut emptied = row.chars().map(|c| if is_separator(c) { c } else { stroke });
                line.trim().chars().all(|c| Some(c) == emptied.next())
            }
            StrokeRows::Underlined => line.contains('_') && line.contains(is_pipe),
            StrokeRows::All => true,
        };
        is_rule(line) && !is_row()
    }

    /// The lines that are rows. The same must stand between all of them, or the text may hold two
    /// boards. Only a Markdown table has a rule under its first row alone.
    pub fn rows(&self, is_row: impl Fn(&'a str) -> bool) -> Read<'a, Vec<&'a str>> {
        let lines = &self.lines;
        let at: Vec<_> =
            (0..lines.len()).filter(|&at| is_row(lines[at]) && !self.is_rule(lines[at])).collect();
        let gap = |pair: &[usize]| lines[pair[0] + 1..pair[1]].iter().map(|line| is_blank(line));
        let is_markdown =
            at.len() > 2 && at[1..3] == [at[0] + 2, at[0] + 3] && lines[at[0] + 1].contains('|');
        let pairs = || at.windows(2).skip(is_markdown.into());
        let uneven =
            pairs().find(|pair| pairs().next().is_some_and(|first| !gap(pair).eq(gap(first))));
        // Two lines with an empty one between them may each be a whole board.
        let apart = pairs().find(|pair| at.len() == 2 && gap(pair).eq([true]));
        // Each row may have a rule above it and one below, and a title its underline.
        let stray = lines.iter().filter(|line| self.is_rule(line)).nth(2 * at.len().max(1) + 1);
        match uneven.or(apart).map(|pair| &lines[pair[1]]).or(stray) {
            Some(line) => Err(Cause::Uneven.at(line)),
            None => Ok(at.iter().map(|&at| lines[at]).collect()),
        }
    }
}

/// Rows of cells, in which a blank one is an empty cell.
pub(super) type Grid<'a> = Vec<Vec<&'a str>>;

/// Cuts each row, and refuses more than `MAX_PARTS` cells in all.
pub(super) fn split<'a, I: Iterator<Item = &'a str>>(
    rows: impl Iterator<Item = &'a str>,
    cells_of: impl Fn(&'a str) -> I,
) -> Read<'a, Grid<'a>> {
    let mut room = MAX_PARTS;
    let split = |row| {
        let cells: Vec<_> = cells_of(row).take(room + 1).collect();
        room = room.checked_sub(cells.len()).ok_or(Cause::TOO_LARGE.at(row))?;
        Ok(cells)
    };
    rows.map(split).collect()
}
