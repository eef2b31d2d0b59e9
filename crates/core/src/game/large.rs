//! A board too large for a `Position`. A move takes O(1) time, and memory grows with the moves.

use alloc::vec::Vec;

use super::grid::{Grid, Ply};
use super::runs::Runs;
use crate::memory;
use crate::rules::{Cell, LimitError, MoveError, Player, Rules};

#[derive(Clone)]
pub struct LargeBoard {
    rules: Rules,
    grid: Grid,
    lines: Lines,
    /// Under gravity, the marks in each column.
    heights: Vec<u32>,
}

#[derive(Clone)]
enum Lines {
    /// Used where k = n, so that only a whole row, column or main diagonal wins.
    Counters(Counters),
    Runs(Runs),
}

impl LargeBoard {
    /// Allocates nothing. `reserve` must come before the first mark.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        let lines = if rules.rows() == rules.k() && rules.cols() == rules.k() {
            Lines::Counters(Counters::default())
        } else {
            Lines::Runs(Runs::default())
        };
        Self { rules, grid: Grid::new(rules), lines, heights: Vec::new() }
    }

    pub fn try_clone(&self) -> Result<Self, LimitError> {
        let lines = match &self.lines {
            Lines::Counters(counters) => Lines::Counters(Counters {
                straight: memory::copy(&counters.straight)?,
                ..*counters
            }),
            Lines::Runs(runs) => Lines::Runs(runs.try_clone()?),
        };
        let (grid, heights) = (self.grid.try_clone()?, memory::copy(&self.heights)?);
        Ok(Self { rules: self.rules, grid, lines, heights })
    }

    /// Makes room for so many more moves.
    pub fn reserve(&mut self, moves: usize) -> Result<(), LimitError> {
        if self.rules.has_gravity() {
            memory::resize(&mut self.heights, self.rules.cols())?;
        }
        match &mut self.lines {
            Lines::Counters(Counters { straight, .. }) => memory::resize(straight, self.rules.k()),
            Lines::Runs(runs) => runs.reserve(moves),
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<Player> {
        self.grid.player(cell)
    }

    pub fn height(&self, col: usize) -> usize {
        self.heights.get(col).map_or(0, |&height| height as usize)
    }

    /// Marks a cell as move number `ply` if that is legal, and says whether it wins. `cell_of`
    /// gives the cell of any move, this one included.
    #[inline(always)]
    pub fn make(
        &mut self,
        cell: Cell,
        player: Player,
        ply: Ply,
        cell_of: impl Fn(Ply) -> Cell,
    ) -> Result<bool, MoveError> {
        // Without gravity only a taken cell is illegal. The grid finds that as it inserts, which
        // saves a second look-up in its hash map.
        if self.rules.has_gravity() {
            self.rules.check_move(cell, |cell| self.get(cell))?;
        }
        self.grid.insert(cell, player, ply)?;
        if let Some(height) = self.heights.get_mut(cell.col) {
            *height += 1;
        }
        // Only renju tells black from white, and its boards are never this large. With a copy of
        // the rules, the variant is looked at once for all four runs.
        let rules = self.rules;
        let is_win = move |run| rules.is_winning_run(run, false);
        Ok(match &mut self.lines {
            Lines::Counters(counters) => counters.add(cell, player),
            Lines::Runs(runs) => {
                runs.add(&self.grid, cell, player, cell_of).into_iter().any(is_win)
            }
        })
    }

    /// Takes back the last move.
    pub fn unmake(&mut self, cell: Cell, player: Player) {
        self.grid.remove(cell);
        if let Some(height) = self.heights.get_mut(cell.col) {
            *height -= 1;
        }
        match &mut self.lines {
            Lines::Counters(counters) => _ = counters.add(cell, player.opponent()),
            Lines::Runs(runs) => runs.remove(&self.grid, cell, player),
        }
    }
}

/// The classic way to find wins where k = n. X adds 1 to each line through a cell and O takes 1
/// away, so a line reaches ±n only when one player holds all of it. No run can be longer, so
/// every variant agrees.
#[derive(Clone, Default)]
struct Counters {
    /// Entry `i` counts row `i` and column `i`.
    straight: Vec<[i32; 2]>,
    diagonal: i32,
    anti_diagonal: i32,
}

impl Counters {
    /// Counts a mark, and says whether it fills a line.
    #[inline(always)]
    fn add(&mut self, Cell { row, col }: Cell, player: Player) -> bool {
        let n = self.straight.len();
        let sign = if player == Player::X { 1 } else { -1 };
        let count = |counter: &mut i32| {
            *counter += sign;
            *counter == sign * n as i32
        };
        count(&mut self.straight[row][0])
            | count(&mut self.straight[col][1])
            | (row == col && count(&mut self.diagonal))
            | (row + col + 1 == n && count(&mut self.anti_diagonal))
    }
}
