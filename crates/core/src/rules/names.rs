//! Cells as people name them: the column's letter, then the row's number from 1, as in `h8`.

use alloc::{format, string::String};

use super::errors::BoundsError;
use super::geometry::Cell;
use super::ruleset::Rules;

impl Rules {
    /// Whether this game's players put row 1 at the bottom: with gravity, and for five in a row on
    /// a board larger than 5×5.
    pub fn counts_from_bottom(self) -> bool {
        self.has_gravity() || self.k() == 5 && self.rows().max(self.cols()) > 5
    }

    /// A cell's name. No letter is skipped, and after `z` come `aa` and `ab`. `from_bottom` says
    /// where row 1 is, and `None` leaves that to [`counts_from_bottom`](Self::counts_from_bottom).
    ///
    /// ```
    /// use ttt_core::{Cell, Rules};
    ///
    /// let cell = Cell { row: 0, col: 8 };
    /// assert_eq!(Rules::GOMOKU.cell_name(cell, false)?, "i1");
    /// assert_eq!(Rules::GOMOKU.parse_cell("I15", None)?, cell);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cell_name(
        self,
        cell: Cell,
        from_bottom: impl Into<Option<bool>>,
    ) -> Result<String, BoundsError> {
        let from_bottom = from_bottom.into().unwrap_or(self.counts_from_bottom());
        let Cell { row, col } = self.cell(cell.row, cell.col)?;
        Ok(format!("{}{}", column_letters(col), self.row_number(row, from_bottom)))
    }

    pub(crate) fn row_number(self, row: usize, from_bottom: bool) -> usize {
        if from_bottom { self.rows() - row } else { row + 1 }
    }

    /// The cell of a name, which may be in either case and have white space around it.
    pub fn parse_cell(
        self,
        text: &str,
        from_bottom: impl Into<Option<bool>>,
    ) -> Result<Cell, CellNameError> {
        let from_bottom = from_bottom.into().unwrap_or(self.counts_from_bottom());
        let name = text.trim();
        let quoted = || {
            let more = if name.chars().nth(20).is_some() { "..." } else { "" };
            name.chars().take(20).flat_map(char::escape_debug).chain(more.chars()).collect()
        };
        let (letters, digits) =
            name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(CellNameError::Malformed { text: quoted() });
        }
        let add = |number: usize, letter: u8| {
            number
                .saturating_mul(26)
                .saturating_add(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        };
        let col = letters.bytes().fold(0, add) - 1;
        let row = digits.parse().ok().and_then(|number: usize| {
            if from_bottom { self.rows().checked_sub(number) } else { number.checked_sub(1) }
        });
        row.and_then(|row| self.cell(row, col).ok()).ok_or_else(|| CellNameError::OffBoard {
            text: quoted(),
            corner: format!("{}{}", column_letters(self.cols() - 1), self.rows()),
        })
    }
}

pub fn column_letters(col: usize) -> String {
    let mut name = if col < 26 { String::new() } else { column_letters(col / 26 - 1) };
    name.push(char::from(b'a' + (col % 26) as u8));
    name
}

/// Why text names no cell. `text` is its start, made safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described here")]
pub enum CellNameError {
    /// It is not letters and then digits.
    #[error("'{text}' is not a cell, such as b3 (column b, row 3)")]
    #[non_exhaustive]
    Malformed { text: String },
    /// The board, whose names end at `corner`, has no such cell.
    #[error("{text} is off the board, which runs from a1 to {corner}")]
    #[non_exhaustive]
    OffBoard { text: String, corner: String },
}
