//! Exact keys for tables of positions.

use alloc::vec::Vec;

use super::referee::Game;
use crate::memory;
use crate::rules::{Cell, LimitError, MAX_SIDE, Player};

impl Game {
    /// Bytes that are equal for two games exactly when the games are equal.
    ///
    /// They may differ between versions, so store a saved game, not its key.
    pub fn key(&self) -> Result<Vec<u8>, LimitError> {
        self.key_under(|cell| cell)
    }

    /// A key that is also equal under the board's rotations and mirrors: 8 on a square board,
    /// and 4 on any other. Under gravity, only left and right may swap.
    ///
    /// ```
    /// let [left, right]: [ttt_core::Game; 2] = ["X../.../...".parse()?, "..X/.../...".parse()?];
    /// assert_ne!(left.key()?, right.key()?);
    /// assert_eq!(left.canonical_key()?, right.canonical_key()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical_key(&self) -> Result<Vec<u8>, LimitError> {
        (self.rules().symmetries().skip(1))
            .try_fold(self.key()?, |least, symmetry| Ok(least.min(self.key_under(symmetry)?)))
    }

    /// The key of the board as `symmetry` maps it: two bits for each cell, and then nine bytes for
    /// the rules and the rest of the state that equal games share.
    fn key_under(&self, symmetry: impl Fn(Cell) -> Cell) -> Result<Vec<u8>, LimitError> {
        let (rules, turn, black, is_foul) = self.state_beside_marks();
        let mut key = memory::zeros(rules.visitable_cells()?.div_ceil(4) + 9)?;
        for mark in self.history() {
            let index = rules.index(symmetry(mark.cell()));
            key[index / 4] |= mark.player.number() << (index % 4 * 2);
        }
        const { assert!(MAX_SIDE < 1 << 20) };
        let sizes = [rules.rows(), rules.cols(), rules.k()];
        let sizes =
            sizes.iter().fold(u64::from(turn.number()), |bits, &size| bits << 20 | size as u64);
        let [bytes @ .., flags] = key.last_chunk_mut::<9>().expect("9 bytes were added");
        *bytes = sizes.to_le_bytes();
        *flags =
            (rules.variant() as u8) << 3 | black.map_or(0, Player::number) << 1 | u8::from(is_foul);
        Ok(key)
    }
}
