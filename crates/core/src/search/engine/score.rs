//! Scores, which are always for the side to move.
//!
//! ```text
//! 0 ... ESTIMATE    LIKELY - plies ... LIKELY    PROVED    WIN - plies ... WIN
//! the evaluation    wins against the defences              wins against every
//!                   that were tried                        defence
//! ```
//!
//! A loss is the negative of a win. Plies count from the root, so that a sooner win scores higher.

use crate::search::results::Value;

/// The largest evaluation.
pub const ESTIMATE: i32 = 4000;
pub const LIKELY: i32 = 20_000;
pub const PROVED: i32 = 25_000;
pub const WIN: i32 = 30_000;

/// An evaluation is this many times the inverse hyperbolic tangent of the expected result.
pub const SCALE: f32 = 256.0;

pub fn is_proved(score: i32) -> bool {
    score.abs() > PROVED
}

/// The score of a proved value.
pub fn proved(value: Value, plies: usize) -> i32 {
    value as i32 * (WIN - plies as i32)
}

/// The win or the loss that a score proves, if it does.
pub fn proved_value(score: i32) -> Option<Value> {
    is_proved(score).then_some(if score > 0 { Value::Win } else { Value::Loss })
}

/// The plies to the end that a proved score counts.
pub fn plies_of(score: i32) -> usize {
    (WIN - score.abs()) as usize
}

/// Whether a score is a win or a loss, proved or not.
pub fn is_decisive(score: i32) -> bool {
    score.abs() > ESTIMATE
}

pub fn is_losing(score: i32) -> bool {
    score < -ESTIMATE
}

/// Converts a score to count its plies from a position `plies` further from the root. The table
/// stores scores that way, since a position can come up at any ply.
pub fn seen_from(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

/// The expected result, between -1 and 1.
pub fn expected_result(score: i32) -> f64 {
    // tanh(x) = (e^2x - 1) / (e^2x + 1), with e^2x approximated by (1 + 2x/256)^256. `no_std` has
    // no `exp`, and its last bits would vary by platform anyway.
    let base = 1.0 + f64::from(score.abs().min(ESTIMATE)) / f64::from(SCALE) * 2.0 / 256.0;
    let odds = (0..8).fold(base, |power, _| power * power);
    ((odds - 1.0) / (odds + 1.0)).min(0.999) * f64::from(score.signum())
}
