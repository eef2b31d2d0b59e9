//! What a mark on a free cell would make along one line, such as a four or an open three.
//!
//! A side's view from a cell in one of the eight directions is a *ray*. It is a byte with a bit for
//! each cell, nearest first, set where the side has a mark. One more set bit ends it, at the first
//! opposing mark, at the edge, or where cells are too far to matter:
//!
//! ```text
//! [X] . X X O .      0b1110
//! ```
//!
//! Two opposite rays decide a shape, so shapes are looked up.

use crate::rules::Rules;

/// The numbers are spaced so that the sum over a cell's four lines, its *strength*, tells what a mark
/// there threatens, and fits in a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Weak = 0,
    /// An open two or a closed three: one more mark makes a threat.
    Start = 1,
    /// One more mark makes an open four.
    OpenThree = 2,
    /// One cell would win.
    Four = 7,
    /// Either of two cells would win.
    OpenFour = 14,
    Five = 57,
}

/// The least strength of a four.
pub const FOUR: u8 = Shape::Four as u8;
/// Of a four that also starts something on another line.
pub const USEFUL_FOUR: u8 = FOUR + Shape::Start as u8;
/// Of an open four, or two fours. The opponent can block only one of the cells that then win.
pub const FORK: u8 = Shape::OpenFour as u8;
pub const FIVE: u8 = Shape::Five as u8;

/// The longest ray. The fifth cell tells a five from an overline.
pub const REACH: usize = 5;
pub const RAYS: usize = 2 << REACH;

/// The set bits of a word, as an iterator whose length is known, which fills a `Vec` faster.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let bit = word.trailing_zeros() as usize % 64;
        word &= word - 1;
        bit
    })
}

/// For eight rays in one word, the bits of their free cells: the clear bits below each end bit.
pub fn free_cells(rays: u64) -> u64 {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let mut below_end = rays >> 1 & each(0x1f);
    for shift in [1, 2, 4] {
        below_end |= below_end >> shift & each(0xff >> shift);
    }
    below_end & !rays
}

/// One side's shape for each pair of opposite rays, worked out from the rule on which runs win.
pub fn shapes(rules: Rules, is_black: bool) -> [[Shape; RAYS]; RAYS] {
    let mut table = [[Shape::Weak; RAYS]; RAYS];
    let rays = || (1..RAYS).rev();
    let run = |ray: usize| ray.trailing_ones().min(ray.ilog2()) as usize;
    let marked = |ray: usize| bits(free_cells(ray as u64)).map(move |bit| ray | 1 << bit);
    // A shape depends on the shapes after one more mark. A mark raises a ray's number, so going from
    // the top down fills those in first.
    for (back, forth) in rays().flat_map(|back| rays().map(move |forth| (back, forth))) {
        let (mut best, mut fives) = (Shape::Weak, 0);
        let behind = marked(back).map(|back| table[back][forth]);
        for next in behind.chain(marked(forth).map(|forth| table[back][forth])) {
            best = best.max(next);
            fives += usize::from(next == Shape::Five);
        }
        table[back][forth] = match best {
            _ if rules.is_winning_run(run(back) + 1 + run(forth), is_black) => Shape::Five,
            Shape::Five if fives > 1 => Shape::OpenFour,
            Shape::Five => Shape::Four,
            Shape::OpenFour => Shape::OpenThree,
            Shape::Four | Shape::OpenThree => Shape::Start,
            Shape::Start | Shape::Weak => Shape::Weak,
        };
    }
    table
}
