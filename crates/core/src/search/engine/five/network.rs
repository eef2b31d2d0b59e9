//! The evaluation and the ratings of moves: a small network over the lines of the free cells.
//!
//! ```text
//! a cell's features = the sum of the weights of its four lines, clipped, as each side sees them
//! the hidden units  = two layers over the sums of all cells' features
//! the score         = a layer over the hidden units
//! a move's rating   = its cell's features, weighed by another layer over the hidden units
//! ```
//!
//! A line with no marks has no weights, so the size of the board does not count. Every machine gets
//! the same numbers, since no sum of floats is reordered or fused. The loops are written for the
//! compiler to vectorise, and on x86-64 a second copy uses AVX2 where the processor has it.

use core::array;

use multiversion::multiversion;

use super::accumulator::Accumulator;
use super::weights::{BOTH, FEATURES, HIDDEN, Head, Layer};
use crate::search::engine::board::Rated;
use crate::search::engine::score::{ESTIMATE, SCALE};

/// The hidden layers count the sums of features in this unit.
const SUM_UNIT: f32 = 512.0;
/// A move's logit counts its features in units of 32, and its rating is 64 times that. The weights
/// are scaled up by `RATING_UNIT` to be whole numbers, and 16 bits then hold them up to ±128.
const WEIGHT_SCALE: f32 = (64 / 32 * RATING_UNIT) as f32;
const RATING_UNIT: i32 = 128;

/// The score for the side to move.
pub fn evaluate(cells: &Accumulator, head: &Head, turn: usize) -> i32 {
    let [value] = apply(head.value, &hidden(cells, head, turn));
    ((value * SCALE) as i32).clamp(-ESTIMATE, ESTIMATE)
}

/// Gives these moves their ratings.
pub fn rate(cells: &Accumulator, head: &Head, turn: usize, moves: &mut [Rated]) {
    let weights = own_first(apply(head.policy, &hidden(cells, head, turn)), turn);
    weigh(cells, &array::from_fn(|i| (weights[i] * WEIGHT_SCALE) as i16), moves);
}

fn hidden(cells: &Accumulator, head: &Head, turn: usize) -> [f32; HIDDEN] {
    let sums = own_first(cells.sums, turn);
    let inputs = array::from_fn(|i| f32::from(sums[i]) / SUM_UNIT);
    // In WebAssembly `max` is a call, for the sake of NaN.
    let relu =
        |units: [f32; HIDDEN]| array::from_fn(|i| if units[i] > 0.0 { units[i] } else { 0.0 });
    relu(apply(head.second, &relu(apply(head.first, &inputs))))
}

/// Swaps black's half and white's if white is to move.
fn own_first<T>(mut both: [T; BOTH], turn: usize) -> [T; BOTH] {
    if turn == 1 {
        let (black, white) = both.split_at_mut(FEATURES);
        black.swap_with_slice(white);
    }
    both
}

// Inlined, the vectors of these two are shuffled to suit their callers, which doubles the work.

#[multiversion(targets("x86_64+avx2"), attrs(inline(never)))]
fn apply<const IN: usize, const OUT: usize>(
    layer: Layer<IN, OUT>,
    inputs: &[f32; IN],
) -> [f32; OUT] {
    let mut outputs = layer.biases.map(f32::from_le_bytes);
    for (row, input) in layer.rows.iter().zip(inputs) {
        for (output, &weight) in outputs.iter_mut().zip(row) {
            *output += f32::from_le_bytes(weight) * input;
        }
    }
    outputs
}

#[multiversion(targets("x86_64+avx2"), attrs(inline(never)))]
fn weigh(cells: &Accumulator, weights: &[i16; BOTH], moves: &mut [Rated]) {
    for rated in moves {
        let features = cells.of(rated.mv()).iter();
        let sum: i32 = features.zip(weights).map(|(&x, &w)| i32::from(x) * i32::from(w)).sum();
        *rated = Rated::new(sum >> RATING_UNIT.ilog2(), rated.mv());
    }
}
