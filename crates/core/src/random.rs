//! Seeded random numbers. The crate has no entropy of its own.

use fastrand::Rng;

use crate::rules::{Cell, Player};

/// A generator for a seed. It is forked once because neighbouring seeds, such as 0 and 1, would
/// otherwise give related streams of numbers.
pub fn generator(seed: u64) -> Rng {
    Rng::with_seed(seed).fork()
}

/// `Rng::shuffle` draws a `usize`, and so gives another order where that has 32 bits.
pub fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.u64(..=last as u64) as usize);
    }
}

/// The Zobrist key of a mark: a random number that depends only on its cell and its player. The
/// keys of several marks combine into a hash of the position.
pub fn zobrist(Cell { row, col }: Cell, player: Player) -> u128 {
    generator((row as u64) << 32 | (col as u64) << 2 | player as u64).u128(..)
}
