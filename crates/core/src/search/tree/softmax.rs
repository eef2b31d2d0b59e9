//! Arithmetic on a row with one number for each action, written so that it compiles to SIMD.

use core::array;
use core::f32::consts::{LN_2, LOG2_E};

use multiversion::multiversion;

/// A row's length is a multiple of this.
pub const LANES: usize = 8;

/// Stands for an action that a row leaves out, be it among logits or among probabilities.
pub const ABSENT: f32 = f32::NEG_INFINITY;

/// The logit of an action that is present, but has no chance.
pub const NEVER: f32 = -1e30;

/// Turns logits into probabilities. At least one action must be present.
#[multiversion(targets("x86_64+avx2"))]
pub fn softmax(row: &mut [f32]) {
    let top = largest(row);
    row.iter_mut().for_each(|x| *x = if *x == ABSENT { ABSENT } else { exp(*x - top) });
    let scale = 1.0 / sum(row);
    row.iter_mut().for_each(|x| *x *= scale);
}

#[inline]
pub fn largest(row: &[f32]) -> f32 {
    reduce(row, ABSENT, max)
}

/// The total of the probabilities that are present.
#[inline]
pub fn sum(row: &[f32]) -> f32 {
    reduce(row, 0.0, |sum, x| sum + max(x, 0.0))
}

/// This compiles to one instruction, where `f32::max` takes four to deal with NaN.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The compiler may not reorder a fold of floats, so this spells out one fold for each lane.
#[inline]
fn reduce(row: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let chunks = row.as_chunks::<LANES>().0.iter();
    let [a, b, c, d, e, f, g, h] = chunks
        .fold([start; LANES], |lanes, chunk| array::from_fn(|lane| join(lanes[lane], chunk[lane])));
    join(join(join(a, e), join(c, g)), join(join(b, f), join(d, h)))
}

/// e^x for x up to 0, and 0 below -80. Unlike the library's, it has no branch.
#[inline]
pub fn exp(x: f32) -> f32 {
    // Adding this rounds to an integer n, and leaves n + 127, the exponent of 2^n, in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32 + 127.0;
    let rounded = x * LOG2_E + ROUNDER;
    // Since e^x is 2^n * e^rest, and the rest is small, a few terms of its series are enough.
    let rest = x - (rounded - ROUNDER) * LN_2;
    let terms = [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let series = terms.into_iter().fold(1.0 / 120.0, |sum, term| sum * rest + term);
    if x < -80.0 { 0.0 } else { series * f32::from_bits(rounded.to_bits() << 23) }
}

#[test]
fn exp_is_close_to_the_librarys() {
    for x in (0..=80_000).map(|step| step as f32 / -1000.0) {
        assert!((exp(x) / libm::expf(x) - 1.0).abs() < 1e-5, "{x}");
    }
    assert_eq!([0.0, -81.0, NEVER, ABSENT].map(exp), [1.0, 0.0, 0.0, 0.0]);
}
