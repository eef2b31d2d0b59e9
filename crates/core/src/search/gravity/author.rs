//! What `examples/book.rs` needs of the solver, to write the book. It is no part of the API.

use super::book::{self, Book, Entry};
use super::columns::Columns;
use super::solver::Solver;
use crate::game::Game;
use crate::rules::{LimitError, Rules};
use crate::search::meter::Meter;

/// The score of a win that a side completes with its twelfth mark.
const EARLY: i32 = 10;

/// Solves positions of Connect Four, and keeps its table from one to the next.
pub struct BookAuthor {
    columns: Columns<u64>,
    book: Book,
    solver: Solver<u64>,
}

impl BookAuthor {
    /// Its table grows to so many bytes. It relies on these sorted entries, and on no others.
    pub fn new(bytes: usize, entries: &'static [Entry]) -> Result<Self, LimitError> {
        let columns = Columns::new(Rules::CONNECT_FOUR).expect("it fits a word");
        let book = Book(entries);
        Ok(Self { columns, book, solver: Solver::new(columns, book, bytes, 0)? })
    }

    /// Whether the entries tell the position's score.
    pub fn knows(&self, game: &Game) -> bool {
        self.book.score(&self.columns, self.columns.marks(game)).is_some()
    }

    /// The position's entry.
    pub fn solve(&mut self, game: &Game) -> Entry {
        let (marks, stop) = (self.columns.marks(game), &mut |_| false);
        let score = self.solver.score(marks, (i32::MIN, i32::MAX), &mut Meter::new(stop, 1));
        book::entry(&self.columns, marks, score.ok().expect("nothing stops it"))
    }

    /// A measure of how slow a position is to solve, at a hundredth of the cost: the product of the
    /// nodes that it takes to rule out an early win, and an early loss. It is 0 if there is one.
    pub fn effort(game: &Game) -> Result<u64, LimitError> {
        let Self { columns, mut solver, .. } = Self::new(1 << 20, &[])?;
        let nodes = [EARLY, 1 - EARLY].map(|target| {
            let stop = &mut |_| false;
            let meter = &mut Meter::new(stop, 1);
            let (bound, _) = solver.root(columns.marks(game), target, meter).ok()?;
            ((bound >= target) == (target < 0)).then_some(meter.nodes)
        });
        Ok(nodes.into_iter().product::<Option<u64>>().unwrap_or(0))
    }
}
