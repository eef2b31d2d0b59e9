//! From grids of cells to the one board that a text can be.

use alloc::{vec, vec::Vec};

use super::BoardReader;
use super::error::{Cause, Fault, Read};
use super::punctuation::is_blank;
use super::symbols::identify;
use super::table::{Grid, Layout, Table};
use crate::rules::{MAX_CELLS, Player, Rules, RulesError};

pub(in crate::notation) struct Board {
    pub rules: Rules,
    pub marks: Vec<Option<Player>>,
    /// Whether the rows are numbered from 1 at the bottom, if they are numbered from 1 at all.
    pub from_bottom: Option<bool>,
}

/// The one board among the ways to take a text. If there is none, the fault is that of the way that
/// got furthest: to a whole board of the wrong shape, or else furthest into the text.
pub(super) fn only_one<'a>(
    ways: impl Iterator<Item = Read<'a, Board>>,
    at: &'a str,
) -> Read<'a, Board> {
    use Cause::*;
    let (mut found, mut faults) = (None::<Board>, vec![]);
    for way in ways {
        match (way, &found) {
            (Ok(board), Some(other))
                if (board.rules, &board.marks) != (other.rules, &other.marks) =>
            {
                let is_alike = board.rules == other.rules;
                return Err(
                    if is_alike { Unplaced } else { TwoShapes(other.rules, board.rules) }.at(at)
                );
            }
            (Ok(board), _) => found = Some(board),
            // This way gives a board too, though it cannot tell which.
            (Err(doubt @ Fault { cause: OpenEnds, .. }), _) => return Err(doubt),
            (Err(fault), _) => faults.push(fault),
        }
    }
    let progress = |Fault { cause, at }: &Fault| {
        let is_board = matches!(cause, NeedsK(..) | Shape(..) | Rules(_) | CaptionOrRow | Unplaced);
        (matches!(cause, Limit(_)), is_board, at.as_ptr())
    };
    found.ok_or_else(|| faults.into_iter().max_by_key(progress).unwrap_or(NoBoard.at(at)))
}

/// The board in one of a table's grids.
pub(super) fn board<'a>(
    table: &Table<'a>,
    mut grid: Grid<'a>,
    reader: &BoardReader,
) -> Read<'a, Board> {
    let start = *grid.iter().flatten().next().ok_or(Cause::NoBoard.at(table.lines[0]))?;
    // A spreadsheet may have spare columns, unless they could as well be those on the left.
    if let Some([_, cols]) = reader.given.shape.filter(|_| table.layout != Layout::Flat)
        && grid.iter().all(|row| row.iter().skip(cols).all(|cell| is_blank(cell)))
        && !grid.iter().all(|row| row.first().is_none_or(|cell| is_blank(cell)))
    {
        grid.iter_mut().for_each(|row| row.truncate(cols));
    }
    let (marks, signs) = identify(&grid, reader)?;
    let cols = table.labelled_cols.unwrap_or(grid[0].len());
    if let Some(row) = grid.iter().find(|row| row.len() != cols) {
        return Err(Cause::RowLength(row.len(), cols).at(row.first().unwrap_or(&start)));
    }
    let shape = match table.layout {
        _ if marks.len() > MAX_CELLS => Err(Cause::TOO_LARGE),
        _ if table.row_labels.len() > grid.len() => Err(Cause::Uneven),
        Layout::Flat => reader.flat_shape(cols),
        _ => Ok([grid.len(), cols]),
    };
    let rules = shape.and_then(|shape| reader.rules_for(shape));
    // A row that was taken for a caption leaves the wrong shape, unless any shape will do, or
    // blank cells, numbered labels or a lone line can stand in for it.
    let is_shape_open =
        reader.given.shape.is_none() && (reader.given.has_k() || table.layout == Layout::Flat);
    let is_unsure = is_shape_open || signs.contains(&'0') || signs.contains(&'∅');
    if let Some(caption) = table.doubtful_caption.filter(|_| is_unsure || rules.is_err()) {
        return Err(Cause::CaptionOrRow.at(caption));
    }
    let from_bottom = match table.row_labels[..] {
        ["1", "2", ..] => Some(false),
        [.., "2", "1"] => Some(true),
        _ => None,
    };
    Ok(Board { rules: rules.map_err(|cause| cause.at(start))?, marks, from_bottom })
}

impl BoardReader {
    /// The rules of a board of this shape, if it may have it.
    pub(super) fn rules_for(&self, [rows, cols]: [usize; 2]) -> Result<Rules, Cause> {
        let variant = self.given.variant.unwrap_or_default();
        match (self.given.shape, Rules::with_variant(rows, cols, self.given.k, variant)) {
            (Some([r, c]), _) if [r, c] != [rows, cols] => Err(Cause::Shape(rows, cols, r, c)),
            (_, Err(RulesError::MissingK { .. })) => Err(Cause::NeedsK(rows, cols)),
            (_, rules) => rules.map_err(Cause::Rules),
        }
    }

    /// The shape of a board whose cells come in one list, with nothing to show where rows end.
    pub(super) fn flat_shape(&self, cells: usize) -> Result<[usize; 2], Cause> {
        let given = self.given.shape;
        let shapes = [given, Some([cells.isqrt(); 2]), given.and(Some([1, cells]))];
        let fits = |[rows, cols]: &[usize; 2]| rows.checked_mul(*cols) == Some(cells);
        shapes.into_iter().flatten().find(fits).ok_or(Cause::NotASquare(cells))
    }
}
