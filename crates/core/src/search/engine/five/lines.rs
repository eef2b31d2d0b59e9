//! What lies on each of a free cell's four lines, for both sides at once.
//!
//! In each direction only the side with the nearest mark sees far, so the longer of the two sides'
//! rays tells all. That ray, plus 64 if it holds white's marks, is *half* of a line. To the network a
//! line is two halves in either order. `train/lines.py` numbers them in the same way.

use alloc::boxed::Box;
use core::array;

use super::shapes::{RAYS, REACH, Shape, shapes};
use crate::memory;
use crate::rules::{LimitError, LineKind, Rules};
use crate::search::engine::board::Move;

const HALVES: usize = 2 * RAYS;
pub const LINES: usize = HALVES * (HALVES + 1) / 2;

/// A cell's eight halves, of a byte each. Each line, in the order of `LineKind`, has a forward half
/// and then a backward one.
pub type Halves = u64;

/// The signed distance from a cell to the one that a bit of its halves stands for.
fn distance(bit: usize) -> isize {
    (bit as isize % 8 + 1) * if bit & 8 == 0 { 1 } else { -1 }
}

/// Ends a ray after so many cells, if it is longer.
fn cut(ray: usize, cells: usize) -> usize {
    if ray >> cells > 1 { (ray % (1 << cells)) | 1 << cells } else { ray }
}

/// Black's ray and white's, if each sees so far.
fn rays(half: usize, reaches: [usize; 2]) -> [usize; 2] {
    let (ray, owner) = (half % RAYS, half / RAYS);
    [0, 1]
        .map(|side| cut(if side == owner { ray } else { ray & ray.wrapping_neg() }, reaches[side]))
}

/// The half once a side has marked one of its free cells.
fn marked(mut rays: [usize; 2], side: usize, cell: usize) -> usize {
    rays[side] |= usize::from(rays[side] >> cell > 1) << cell;
    rays[1 - side] = cut(rays[1 - side], cell);
    let [black, white] = rays;
    black.max(white) + RAYS * usize::from(white > black && !white.is_power_of_two())
}

/// The network's number for a line, to which the side that looks is black.
fn number(halves: [usize; 2], side: usize) -> u16 {
    let [a, b] = halves.map(|it| it ^ (RAYS * side * usize::from((it % RAYS).count_ones() > 1)));
    (a.max(b) * (a.max(b) + 1) / 2 + a.min(b)) as u16
}

/// What a line is to black, and to white.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub shapes: [Shape; 2],
    pub numbers: [u16; 2],
}

/// The lookup tables, which depend only on the rules. Side 0 is black, the side that began.
pub struct Tables {
    pub rules: Rules,
    reach: usize,
    /// For the two bytes of each line.
    lines: Box<[Line; HALVES << 8]>,
    /// For each side, cell of a half, and half: the bits that a mark there flips.
    flips: [[[u8; HALVES]; 8]; 2],
    /// For each bit of the halves, how far its cell's number is from the viewer's.
    offsets: [i16; 64],
}

impl Tables {
    pub fn new(rules: Rules) -> Result<Self, LimitError> {
        // Where an overline wins too, there is no need to tell it from a five.
        let reaches = [true, false].map(|it| REACH - usize::from(rules.is_winning_run(6, it)));
        let rays: [_; HALVES] = array::from_fn(|half| rays(half, reaches));
        let [black, white] = [true, false].map(|is_black| shapes(rules, is_black));
        let mut lines: Box<[_; HALVES << 8]> = memory::boxed_zeros()?;
        for (a, back) in rays.iter().enumerate() {
            for (b, forth) in rays.iter().enumerate() {
                let shapes = [black[back[0]][forth[0]], white[back[1]][forth[1]]];
                lines[a << 8 | b] =
                    Line { shapes, numbers: [0, 1].map(|side| number([a, b], side)) };
            }
        }
        let flips =
            |side, cell| array::from_fn(|half| (half ^ marked(rays[half], side, cell)) as u8);
        let cols = rules.cols() as isize;
        Ok(Self {
            rules,
            reach: reaches[0].max(reaches[1]),
            lines,
            flips: [0, 1].map(|side| array::from_fn(|cell| flips(side, cell))),
            offsets: array::from_fn(|bit| {
                ([1, cols, cols + 1, cols - 1][bit / 16] * distance(bit)) as i16
            }),
        })
    }

    /// A cell's halves on the empty board.
    pub fn empty(&self, mv: Move) -> Halves {
        let (rules, cell) = (self.rules, self.rules.cell_at(mv.into()));
        let is_end = |&bit: &usize| {
            bit % 8 == self.reach
                || rules.step(cell, LineKind::ALL[bit / 16], distance(bit)).is_none()
        };
        (0..64).step_by(8).filter_map(|half| (half..).find(is_end)).map(|bit| 1 << bit).sum()
    }

    /// The cell that a bit of the halves of `mv` stands for.
    pub fn neighbour(&self, mv: Move, bit: usize) -> Move {
        mv.wrapping_add_signed(self.offsets[bit])
    }

    /// The halves once a side has marked the free cell at this bit.
    #[inline(always)]
    pub fn marked(&self, halves: Halves, side: usize, bit: usize) -> Halves {
        let shift = bit / 8 * 8;
        let flips = self.flips[side % 2][bit % 8][(halves >> shift) as usize % HALVES];
        halves ^ u64::from(flips) << shift
    }

    /// One of the four lines.
    #[inline(always)]
    pub fn line(&self, halves: Halves, line: usize) -> &Line {
        &self.lines[(halves >> (16 * line)) as usize % (HALVES << 8)]
    }
}
