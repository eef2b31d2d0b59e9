//! Where the cells and the lines of a board lie in a bitboard.
//!
//! Bits run along the shorter side, so that no step along a line is more than 33 bits:
//!
//! ```text
//!  0  1  2      A line is k cells in a row, named by its direction and the bit where it starts.
//!  3  4  5      With k = 3, the lines of step 1 start at 0, 3, 6 and 9,
//!  6  7  8      those of step 3 at 0 to 5, those of step 4 at 0 and 3,
//!  9 10 11      and those of step 2 at 2 and 5.
//! ```

use alloc::{vec, vec::Vec};

use super::bits::{Bit, Bits};
use crate::game::Game;
use crate::position::{Layout, Place};
use crate::rules::{Cell, LineKind, Rules};

/// A set of lines: for each direction, the bits at which they start.
pub type Lines<const W: usize> = [Bits<W>; 4];

pub struct Board<const W: usize> {
    pub k: usize,
    /// For each direction, how many bits apart two neighbours on a line are.
    pub steps: [usize; 4],
    pub all: Lines<W>,
    /// For each cell, the lines through it.
    pub through: Vec<Lines<W>>,
    /// The cells of each line, by start and direction.
    cells: Vec<[Bits<W>; 4]>,
    pub rules: Rules,
    /// Under a variant, where each cell lies in a `Position`.
    places: Vec<Place>,
    /// How far a step down, and a step to the right, moves a bit.
    strides: [usize; 2],
}

impl<const W: usize> Board<W> {
    pub fn new(rules: Rules) -> Self {
        let (rows, cols, k) = (rules.rows(), rules.cols(), rules.k());
        let (width, len) = (rows.min(cols), rows * cols);
        let (all, steps) = ([Bits::EMPTY; 4], [1, width, width + 1, (width - 1).max(1)]);
        let strides = if cols > rows { [1, rows] } else { [cols, 1] };
        let (through, cells) = (vec![all; len], vec![all; len]);
        let mut board = Self { k, steps, all, through, cells, rules, places: Vec::new(), strides };
        for (direction, kind) in LineKind::ALL.into_iter().enumerate() {
            for start in 0..len {
                let end =
                    kind.step(Cell { row: start / width, col: start % width }, k as isize - 1);
                if end.row < len / width && end.col < width {
                    board.add_line(direction, start);
                }
            }
        }
        if let Some(layout) = Layout::new(rules).filter(|_| !rules.properties().is_plain) {
            board.places = (0..len).map(|bit| layout.place(board.cell(bit))).collect();
        }
        board
    }

    fn add_line(&mut self, direction: usize, start: Bit) {
        self.all[direction].toggle(start);
        for bit in (0..self.k).map(|i| start + i * self.steps[direction]) {
            self.cells[start][direction].toggle(bit);
            self.through[bit][direction].toggle(start);
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn bit(&self, Cell { row, col }: Cell) -> Bit {
        row * self.strides[0] + col * self.strides[1]
    }

    pub fn place(&self, bit: Bit) -> Place {
        self.places[bit]
    }

    pub fn cell(&self, bit: Bit) -> Cell {
        let (rows, cols) = (self.rules.rows(), self.rules.cols());
        if cols > rows {
            Cell { row: bit % rows, col: bit / rows }
        } else {
            self.rules.cell_at(bit)
        }
    }

    /// The marks of the side to move, those of its opponent, and the free cells.
    pub fn read(&self, game: &Game) -> [Bits<W>; 3] {
        [Some(game.turn()), Some(game.turn().opponent()), None].map(|mark| {
            (0..self.len()).filter(|&bit| game.mark_at(self.cell(bit)) == mark).collect()
        })
    }

    /// 0 in a corner, and 1 more for each step toward the centre.
    pub fn centrality(&self, bit: Bit) -> usize {
        let Cell { row, col } = self.cell(bit);
        row.min(self.rules.rows() - 1 - row) + col.min(self.rules.cols() - 1 - col)
    }

    /// The board's rotations and reflections, without the identity.
    pub fn symmetries(&self) -> impl Iterator<Item = impl Fn(Bit) -> Bit + Copy> {
        self.rules
            .symmetries()
            .skip(1)
            .map(move |mirror| move |bit| self.bit(mirror(self.cell(bit))))
    }

    pub fn line(&self, direction: usize, start: Bit) -> Bits<W> {
        self.cells[start][direction]
    }

    /// Every cell of these lines. All lines of a direction are shifted at once, so many cost no
    /// more than one.
    pub fn cells_of(&self, lines: &Lines<W>) -> Bits<W> {
        let mut cells = Bits::EMPTY;
        for (&starts, step) in lines.iter().zip(self.steps).filter(|(starts, _)| !starts.is_empty())
        {
            cells |= (1..self.k).fold(starts, |cells, _| cells << step | starts);
        }
        cells
    }

    /// Whether these marks fill a line.
    pub fn has_line(&self, marks: Bits<W>) -> bool {
        let mut found = Bits::EMPTY;
        for (&starts, step) in self.all.iter().zip(self.steps) {
            found |= starts & (1..self.k).fold(marks, |runs, _| runs >> step & marks);
        }
        !found.is_empty()
    }
}
