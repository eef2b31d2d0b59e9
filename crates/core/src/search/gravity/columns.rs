//! A board with gravity in one word.
//!
//! Bits run up each column, and a spare one on top keeps a line from running into the next:
//!
//! ```text
//!  3  7 11    spare
//!  2  6 10
//!  1  5  9    Adding the bottom row to the taken cells gives
//!  0  4  8    the lowest free cell of every column at once.
//! ```

use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::game::Game;
use crate::rules::{Cell, Rules, Specialist};

/// `u64` or `u128`.
pub trait Word:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + 'static
    + Into<u128>
    + Not<Output = Self>
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn from_wide(bits: u128) -> Self;

    fn is_empty(self) -> bool {
        self == Self::default()
    }

    fn count(self) -> i32 {
        self.into().count_ones() as i32
    }

    /// The lowest set bit alone.
    fn lowest(self) -> Self {
        Self::from_wide(self.into() & self.into().wrapping_neg())
    }

    /// The place of the lowest set bit.
    fn index(self) -> u32 {
        self.into().trailing_zeros()
    }

    /// Each set bit alone.
    fn bits(mut self) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let bit = self.lowest();
            self = self ^ bit;
            (!bit.is_empty()).then_some(bit)
        })
    }
}

impl Word for u64 {
    fn from_wide(bits: u128) -> Self {
        bits as u64
    }
}

impl Word for u128 {
    fn from_wide(bits: u128) -> Self {
        bits
    }
}

/// A position: its marks, and the threats that they make.
#[derive(Clone, Copy)]
pub struct Marks<T> {
    /// The marks of the side to move, and those of both sides.
    pub own: T,
    pub taken: T,
    /// For the side to move and for its opponent, the free cells that would give it k in a line,
    /// whether or not they can be played yet.
    pub threats: [T; 2],
}

impl<T: Word> Marks<T> {
    pub fn other(self) -> T {
        self.own ^ self.taken
    }

    /// The position that the opponent faces after a move, which leaves the mover these threats.
    pub fn after(self, cell: T, threats: T) -> Self {
        Self {
            own: self.other(),
            taken: self.taken | cell,
            threats: [self.threats[1] & !cell, threats],
        }
    }
}

/// The shape of a board.
#[derive(Clone, Copy)]
pub struct Columns<T> {
    rules: Rules,
    /// The bits of a column, with its spare one.
    height: u32,
    k: u32,
    bottom: T,
    pub cells: T,
    /// The top row, and every second row down from it.
    pub upper: T,
    /// A static value for each cell: the number of lines through it, plus two for each column
    /// between it and the nearer edge.
    worths: [u8; 128],
}

impl<T: Word> Columns<T> {
    /// `None` under other rules, if the board does not fit the word, or if a step along its diagonal
    /// is 64 bits or more.
    pub fn new(rules: Rules) -> Option<Self> {
        let (height, bits) = (rules.rows() + 1, 8 * size_of::<T>());
        let is_suited = rules.properties().specialist == Some(Specialist::Columns);
        if !is_suited || height * rules.cols() > bits || height + 1 >= 64 {
            return None;
        }
        let none = T::default();
        let shape = Self {
            rules,
            height: height as u32,
            k: rules.k() as u32,
            bottom: none,
            cells: none,
            upper: none,
            worths: [0; 128],
        };
        let mut columns = Self {
            bottom: shape.cells_where(|cell| cell.row == rules.rows() - 1),
            cells: shape.cells_where(|_| true),
            upper: shape.cells_where(|cell| cell.row % 2 == 0),
            ..shape
        };
        for cell in columns.cells.bits() {
            let col = columns.cell(cell.index()).col;
            columns.worths[cell.index() as usize] = 2 * col.min(rules.cols() - 1 - col) as u8;
        }
        for step in columns.steps() {
            let mut cells = columns.line_starts(columns.cells, step);
            for _ in 0..columns.k {
                cells.bits().for_each(|cell| columns.worths[cell.index() as usize] += 1);
                cells = cells << step;
            }
        }
        Some(columns)
    }

    /// Builds a position from `is_own`, which says whether a cell's mark belongs to the side to
    /// move, or gives `None` for a free cell.
    pub fn read(&self, is_own: &dyn Fn(Cell) -> Option<bool>) -> Marks<T> {
        let [own, other] =
            [true, false].map(|side| self.cells_where(|cell| is_own(cell) == Some(side)));
        Marks {
            own,
            taken: own | other,
            threats: [own, other].map(|marks| self.threats(marks, own | other)),
        }
    }

    pub fn marks(&self, game: &Game) -> Marks<T> {
        self.read(&|cell| game.mark_at(cell).map(|player| player == game.turn()))
    }

    #[inline(always)]
    pub fn after(&self, marks: Marks<T>, cell: T) -> Marks<T> {
        marks.after(cell, self.threats(marks.own | cell, marks.taken | cell))
    }

    pub fn free(&self, taken: T) -> i32 {
        (self.cells & !taken).count()
    }

    /// How well a mark on this cell is placed.
    pub fn worth(&self, cell: T) -> i32 {
        self.worths[cell.index() as usize % 128].into()
    }

    /// How promising a move looks, for move ordering. It affects only how soon a proof is found.
    #[inline(always)]
    pub fn rating(&self, marks: Marks<T>, cell: T, after: Marks<T>) -> i32 {
        let (threats, playable) = (after.threats[1], self.playable(after.taken));
        // A new threat counts if it cannot be blocked at once, and does not lie just above one of
        // the opponent's, where it would never be reached. At most two count.
        let new = threats & !marks.threats[0] & !playable & !(marks.threats[1] << 1);
        let lasting = i32::from(!new.is_empty()) + i32::from(new != new.lowest());
        let is_forcing = !(threats & playable).is_empty();
        // A mark just below one of the mover's own threats lets the opponent block that threat.
        let is_wasteful = !(cell << 1 & marks.threats[0]).is_empty();
        self.worth(cell) + 12 * lasting + 32 * i32::from(is_forcing) - 48 * i32::from(is_wasteful)
    }

    /// The place of a cell's bit.
    pub fn index(&self, Cell { row, col }: Cell) -> u32 {
        (col as u32 + 1) * self.height - 2 - row as u32
    }

    pub fn cell(&self, index: u32) -> Cell {
        Cell {
            row: (self.height - 2 - index % self.height) as usize,
            col: (index / self.height) as usize,
        }
    }

    fn cells_where(&self, holds: impl Fn(Cell) -> bool) -> T {
        let cells = (0..self.rules.rows() * self.rules.cols()).map(|i| self.rules.cell_at(i));
        T::from_wide(cells.filter(|&cell| holds(cell)).map(|cell| 1 << self.index(cell)).sum())
    }

    /// The lowest free cell of each column.
    pub fn playable(&self, taken: T) -> T {
        (taken + self.bottom) & self.cells
    }

    /// The moves after which the opponent has no win in one.
    #[inline(always)]
    pub fn safe_moves(&self, marks: Marks<T>) -> T {
        let (playable, threats) = (self.playable(marks.taken), marks.threats[1]);
        let blocks = playable & threats;
        let moves = if blocks.is_empty() {
            playable
        } else if blocks == blocks.lowest() {
            blocks
        } else {
            T::default()
        };
        moves & !(threats >> 1)
    }

    /// A unique key for a position: the marks of the side to move, and a bit just above each
    /// column's top mark, which shows its height.
    pub fn key(&self, own: T, taken: T) -> T {
        own | (taken + self.bottom)
    }

    /// The mirror image of these bits, with left and right swapped.
    pub fn mirrored(&self, bits: T) -> T {
        let column = !(!T::default() << self.height);
        let columns = (0..self.rules.cols() as u32).map(|col| bits >> (col * self.height) & column);
        columns.fold(T::default(), |image, column| image << self.height | column)
    }

    /// In each column, the cells below the lowest of these, or all of its cells if it has none of
    /// them.
    pub fn below(&self, cells: T) -> T {
        // Adding the bottom row clears the run of set bits at the foot of each column.
        let others = self.cells & !cells;
        others & !(others + self.bottom)
    }

    /// The column of a cell.
    pub fn column_of(&self, cell: T) -> T {
        let col = cell.index() / self.height;
        !(!T::default() << (self.height - 1)) << (col * self.height)
    }

    /// The `%` changes nothing, but shows the compiler that a `u128` needs only the short shift. In
    /// WebAssembly the general one is a call.
    #[inline(always)]
    fn steps(&self) -> [u32; 4] {
        [1, self.height - 1, self.height, self.height + 1].map(|step| step % 64)
    }

    /// Whether the fast paths for k = 4 apply. They shift by two steps at once, and that must be
    /// less than the width of the word.
    fn has_fast_path(&self) -> bool {
        self.k == 4 && self.height < 31
    }

    /// The first cell of each line of k of these cells, in the direction whose bits are `step`
    /// apart.
    #[inline(always)]
    fn line_starts(&self, cells: T, step: u32) -> T {
        if self.has_fast_path() {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step % 64);
        }
        (1..self.k).fold(cells, |starts, _| starts >> step & cells)
    }

    /// Whether these cells hold k in a line.
    #[inline(always)]
    pub fn has_line(&self, cells: T) -> bool {
        let [a, b, c, d] = self.steps();
        !(self.line_starts(cells, a)
            | self.line_starts(cells, b)
            | self.line_starts(cells, c)
            | self.line_starts(cells, d))
        .is_empty()
    }

    /// The free cells that would give these marks k in a line.
    #[inline(always)]
    fn threats(&self, marks: T, taken: T) -> T {
        let free = self.cells & !taken;
        if !self.has_fast_path() {
            return self.missing_cells::<1>(&self.steps(), marks, free);
        }
        // No mark lies above a free cell, so a column can only be completed on top.
        let mut threats = marks << 1 & marks << 2 & marks << 3;
        for step in &self.steps()[1..] {
            let (before, after) = (marks << *step, marks >> *step);
            let (two_before, two_after) = (before & before << *step, after & after >> *step);
            threats = threats
                | two_before & (two_before << *step | after)
                | two_after & (two_after >> *step | before);
        }
        threats & free
    }

    /// The free cells of the horizontal and diagonal lines that lack two marks. Vertical lines are
    /// left out, since they are too easily blocked.
    pub fn half_threats(&self, marks: T, taken: T) -> T {
        self.missing_cells::<2>(&self.steps()[1..], marks, self.cells & !taken)
    }

    /// The free cells of the lines that lack exactly `N` marks, and hold no opposing one. `N` is 1
    /// or 2.
    #[inline(never)]
    fn missing_cells<const N: usize>(&self, steps: &[u32], marks: T, free: T) -> T {
        let mut cells = T::default();
        for step in steps.iter().map(|step| step % 64) {
            // `starts[n]` has the first cell of each line that lacks n marks. Each round makes the
            // lines one cell longer.
            let mut starts = [marks, free, T::default()];
            for _ in 1..self.k {
                let [none, one, two] = starts.map(|starts| starts >> step);
                starts = [none & marks, one & marks | none & free, two & marks | one & free];
            }
            cells = cells | (1..self.k).fold(starts[N], |cells, _| cells << step | starts[N]);
        }
        cells & free
    }
}
