//! Where each cell's bits lie.
//!
//! Every row, column and diagonal has a slot of adjacent bits, so a cell has four bits: one on each
//! of its lines. Neighbours on a line are then neighbouring bits, in any direction.
//!
//! ```text
//! a b      ab.. cd..    ac.. bd..    .c.. ad.. b...    a... bc.. .d..
//! c d      rows         columns      diagonals         anti-diagonals
//! ```
//!
//! A slot is longer than its line, so a clear bit always ends a run. Its length is a power of two,
//! so it lies within one word unless the board has a side of 64 cells or more.

use crate::rules::{Cell, LineKind, MAX_SEARCH_CELLS, Rules};

pub const WORD_BITS: usize = u64::BITS as usize;

/// A cell's bit on each of its lines: four numbers of 16 bits, in the order of `LineKind`.
#[derive(Clone, Copy, Default)]
pub struct Place(u64);

impl Place {
    #[inline(always)]
    pub(super) fn bit(self, kind: LineKind) -> usize {
        usize::from((self.0 >> (16 * kind as u32)) as u16)
    }
}

/// Maps cells to their bits. A `Place` is `origin + row * per_row + col * per_col`. Each term packs
/// four 16-bit numbers, so one sum gives all four bits, and a new game has no table to fill.
#[derive(Clone, Copy)]
pub struct Layout {
    pub rules: Rules,
    origin: i64,
    per_row: i64,
    per_col: i64,
    words: u16,
    /// Whether some line spans several words.
    pub(super) has_long_lines: bool,
    /// The three shifts with which `Position::make` looks for a run of k marks, or of 8 if k is
    /// more. Each is stored as a power of two, since multiplying is quicker than shifting by a
    /// variable.
    pub(super) run_factors: [u8; 3],
}

impl Layout {
    /// `None` if the board has too many cells.
    #[inline]
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.cell_count() > MAX_SEARCH_CELLS as u64 {
            return None;
        }
        let (rows, cols) = (rules.rows() as i64, rules.cols() as i64);
        let slot = |cells: i64| 2i64 << (cells | 1).ilog2();
        let (row_slot, column_slot, diagonal_slot) = (slot(cols), slot(rows), slot(rows.min(cols)));
        // A diagonal's cells are counted along the board's shorter side.
        let (by_row, by_col) = (i64::from(rows <= cols), i64::from(rows > cols));

        // Each kind of line starts where the one before ends, rounded up to a whole slot.
        let aligned = |bit: i64, slot: i64| (bit + slot - 1) & -slot;
        let columns = aligned(rows * row_slot, column_slot);
        let diagonals = columns + cols * column_slot;
        let anti_diagonals = diagonals + (rows + cols - 1) * diagonal_slot;
        let end = anti_diagonals + (rows + cols - 1) * diagonal_slot;
        let pack = |[a, b, c, d]: [i64; 4]| a + (b << 16) + (c << 32) + (d << 48);
        let has_long_lines = row_slot.max(column_slot) > WORD_BITS as i64;
        // The quick test in `make` would miss a foul, which needs no long run, and a run that goes
        // on in the next word. In those cases it looks for a run of 1, so that every move gets the
        // exact test.
        let needs_exact_test = has_long_lines || rules.properties().has_fouls;
        let run = if needs_exact_test { 1 } else { rules.k() };
        Some(Self {
            rules,
            origin: pack([
                0,
                columns,
                diagonals + (rows - 1) * diagonal_slot,
                anti_diagonals + (cols - 1) * by_col,
            ]),
            per_row: pack([row_slot, 1, by_row - diagonal_slot, diagonal_slot + by_row]),
            per_col: pack([1, column_slot, diagonal_slot + by_col, diagonal_slot - by_col]),
            words: (end as usize).div_ceil(WORD_BITS) as u16,
            has_long_lines,
            run_factors: [1, 2, 4].map(|known: usize| 1 << run.saturating_sub(known).min(known)),
        })
    }

    /// How many words a position takes.
    #[inline]
    pub fn words(&self) -> usize {
        self.words.into()
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        let (bit, slot) = (place.bit(LineKind::Row), usize::from(self.per_row as u16));
        Cell { row: bit >> slot.trailing_zeros(), col: bit & (slot - 1) }
    }

    #[inline(always)]
    pub fn place(&self, Cell { row, col }: Cell) -> Place {
        Place((self.origin + row as i64 * self.per_row + col as i64 * self.per_col) as u64)
    }
}
