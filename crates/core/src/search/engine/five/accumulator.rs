//! The network's first layer: the features of each cell, and their sums, kept up to date.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use multiversion::multiversion;

use super::lines::{Halves, Tables};
use super::views::Views;
use super::weights::{BOTH, FEATURES, WEIGHTS};
use crate::rules::MAX_SEARCH_CELLS;
use crate::search::engine::board::Move;

/// The largest feature, with which the sum over any board fits in 16 bits.
const CEILING: i8 = 63;

/// Black's features, and then white's.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Features([i8; BOTH]);

/// The cells' features. They catch up with the views only when they are needed, which they are not
/// within a run of fours.
#[derive(Clone)]
pub struct Accumulator {
    /// Zeros, and then the outcome of each change in the views' log. A mark changes at most 41 cells,
    /// so 16 bits can hold each cell's place here.
    features: Vec<Features>,
    places: Box<[u16; MAX_SEARCH_CELLS]>,
    pub sums: [u16; BOTH],
    /// The undo log: for each change the cell and its old place, and for each update how many changes
    /// and which sums came before it.
    changes: Vec<(Move, u16)>,
    updates: Vec<(usize, [u16; BOTH])>,
}

impl Accumulator {
    pub fn new(views: &Views, tables: &Tables) -> Self {
        let mut this = Self {
            features: vec![Features([0; BOTH])],
            places: Box::new([0; MAX_SEARCH_CELLS]),
            sums: [0; BOTH],
            changes: Vec::new(),
            updates: Vec::new(),
        };
        update(&mut this, views, tables);
        this
    }

    #[inline(always)]
    pub fn of(&self, mv: Move) -> &[i8; BOTH] {
        &self.features[usize::from(self.places[usize::from(mv) % MAX_SEARCH_CELLS])].0
    }

    /// Follows the views after a mark was taken back.
    pub fn unmark(&mut self, views: &Views) {
        if self.changes.len() > views.log().len() {
            let (start, sums) = self.updates.pop().expect("there was an update");
            for (mv, place) in self.changes.drain(start..).rev() {
                self.places[usize::from(mv) % MAX_SEARCH_CELLS] = place;
            }
            self.features.truncate(1 + start);
            self.sums = sums;
        }
    }
}

/// Catches up with the views.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn update(this: &mut Accumulator, views: &Views, tables: &Tables) {
    let (start, mut sums) = (this.changes.len(), this.sums);
    if start == views.log().len() {
        return;
    }
    this.updates.push((start, sums));
    this.changes.extend(views.log()[start..].iter().map(|view| (view.mv, 0)));
    for (mv, old) in &mut this.changes[start..] {
        let new = Features(features(views.get(*mv).halves, tables));
        let place = &mut this.places[usize::from(*mv) % MAX_SEARCH_CELLS];
        *old = mem::replace(place, this.features.len() as u16);
        let before = this.features[usize::from(*old)];
        for (sum, (new, old)) in sums.iter_mut().zip(new.0.iter().zip(&before.0)) {
            *sum = sum.wrapping_add_signed(new.wrapping_sub(*old).into());
        }
        this.features.push(new);
    }
    this.sums = sums;
}

#[inline(always)]
fn features(halves: Halves, tables: &Tables) -> [i8; BOTH] {
    let mut features = [0; BOTH];
    for side in 0..2 {
        let row = |line| &WEIGHTS.lines[usize::from(tables.line(halves, line).numbers[side])];
        let (a, b, c, d) = (row(0), row(1), row(2), row(3));
        for i in 0..FEATURES {
            // No weight is beyond `CEILING`, so two of them fit in a byte.
            let pairs = (a[i].wrapping_add(b[i]) as i8, c[i].wrapping_add(d[i]) as i8);
            features[FEATURES * side + i] = pairs.0.saturating_add(pairs.1).clamp(0, CEILING);
        }
    }
    features
}
