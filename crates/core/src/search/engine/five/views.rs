//! What is seen from each free cell, and how a mark changes that.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array;

use super::lines::{Halves, Tables};
use super::shapes::{bits, free_cells};
use crate::rules::MAX_SEARCH_CELLS;
use crate::search::engine::board::Move;

/// What is seen from a cell. A taken cell has only zeros.
#[derive(Clone, Copy)]
pub struct View {
    pub halves: Halves,
    /// Black's, and white's.
    pub strengths: [u8; 2],
    pub mv: Move,
}

impl View {
    /// The view once a side has marked the free cell at this bit of its halves.
    #[inline(always)]
    pub fn marked(self, side: usize, bit: usize, tables: &Tables) -> Self {
        let halves = tables.marked(self.halves, side, bit);
        let [old, new] = [self.halves, halves].map(|it| tables.line(it, bit / 16).shapes);
        let strengths = [0, 1].map(|side| self.strengths[side] - old[side] as u8 + new[side] as u8);
        Self { halves, strengths, mv: self.mv }
    }
}

#[derive(Clone)]
struct Cells {
    halves: [Halves; MAX_SEARCH_CELLS],
    /// A side's lie close together, so a scan finds its threats sooner than a list could be kept.
    strengths: [[u8; MAX_SEARCH_CELLS]; 2],
}

impl Cells {
    #[inline(always)]
    fn get(&self, mv: Move) -> View {
        let cell = usize::from(mv) % MAX_SEARCH_CELLS;
        let strengths = [self.strengths[0][cell], self.strengths[1][cell]];
        View { halves: self.halves[cell], strengths, mv }
    }

    #[inline(always)]
    fn set(&mut self, view: View) {
        let cell = usize::from(view.mv) % MAX_SEARCH_CELLS;
        self.halves[cell] = view.halves;
        [self.strengths[0][cell], self.strengths[1][cell]] = view.strengths;
    }
}

#[derive(Clone)]
pub struct Views {
    cells: Box<Cells>,
    len: usize,
    /// The undo log: the views that marks have replaced. Every cell comes first, as if it had changed.
    replaced: Vec<View>,
    /// For each mark, where its part of `replaced` starts.
    starts: Vec<usize>,
}

impl Views {
    /// With these marks, each with its side, which cannot be taken back.
    pub fn new(tables: &Tables, marks: impl Iterator<Item = (Move, usize)>) -> Self {
        let (len, strengths) =
            (tables.rules.rows() * tables.rules.cols(), [[0; MAX_SEARCH_CELLS]; 2]);
        let halves = array::from_fn(|mv| if mv < len { tables.empty(mv as Move) } else { 0 });
        let cells = Box::new(Cells { halves, strengths });
        let mut views = Self { cells, len, replaced: Vec::new(), starts: Vec::new() };
        for (mv, side) in marks {
            views.mark(mv, side, tables);
            views.replaced.clear();
        }
        let replaced = (0..len).map(|mv| views.get(mv as Move)).collect();
        Self { replaced, starts: Vec::new(), ..views }
    }

    #[inline(always)]
    pub fn get(&self, mv: Move) -> View {
        self.cells.get(mv)
    }

    pub fn free(&self) -> impl Iterator<Item = Move> {
        (0..self.len as Move).filter(|&mv| self.get(mv).halves != 0)
    }

    /// In whole vectors, which leave a loop no remainder.
    fn strengths(&self, side: usize) -> &[u8] {
        &self.cells.strengths[side % 2][..self.len.next_multiple_of(32)]
    }

    /// A side's greatest strength.
    pub fn strongest(&self, side: usize) -> u8 {
        self.strengths(side).iter().copied().fold(0, u8::max)
    }

    /// The cells where a side has at least this strength.
    pub fn with(&self, side: usize, least: u8) -> impl Iterator<Item = View> {
        // Eight cells at once: the sum carries into the top bit of each byte that is large enough.
        let each = |byte: u8| u64::from_le_bytes([byte; 8]);
        let words = self.strengths(side).as_chunks().0.iter().map(|&it| u64::from_le_bytes(it));
        let tops = words.map(move |it| (it | ((it & each(127)) + each(128 - least))) & each(128));
        let found = tops.enumerate().filter(|&(_, tops)| tops != 0);
        found.flat_map(move |(i, tops)| {
            bits(tops).map(move |bit| self.get((8 * i + bit / 8) as Move))
        })
    }

    /// The cells on the rays of the mark before the last.
    pub fn near_last_but_one(&self) -> impl Iterator<Item = View> {
        let changed = match self.starts[..] {
            [.., from, to] => &self.replaced[from..to],
            _ => &[],
        };
        changed.iter().map(|view| self.get(view.mv))
    }

    pub fn log(&self) -> &[View] {
        &self.replaced
    }

    /// Takes a cell, and changes the view from each free cell on its rays.
    pub fn mark(&mut self, mv: Move, side: usize, tables: &Tables) {
        let (taken, cells) = (self.get(mv), &mut *self.cells);
        cells.set(View { halves: 0, strengths: [0; 2], mv });
        self.starts.push(self.replaced.len());
        self.replaced.push(taken);
        self.replaced.extend(bits(free_cells(taken.halves)).map(|bit| {
            let old = cells.get(tables.neighbour(mv, bit));
            // That cell sees the mark just as far away, on the opposite ray.
            cells.set(old.marked(side, bit ^ 8, tables));
            old
        }));
    }

    /// Takes the last mark back.
    pub fn unmark(&mut self) {
        let (start, cells) = (self.starts.pop().expect("a mark was made"), &mut *self.cells);
        self.replaced.drain(start..).for_each(|view| cells.set(view));
    }
}
