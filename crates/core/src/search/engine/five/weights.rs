//! The network's weights, read in place from `weights.bin`, which `train/` writes.
//!
//! | Part | Holds |
//! | --- | --- |
//! | The header | `ttt-net1`, then `SHAPE` as little-endian `u32`, and zeros up to 64 bytes |
//! | The lines | For each line, `FEATURES` weights as `i8` |
//! | The heads | For each role, the layers of `Head` in order, as little-endian `f32` |

use super::lines::LINES;
use crate::rules::Rules;

pub const FEATURES: usize = 32;
/// A cell has features for each side.
pub const BOTH: usize = 2 * FEATURES;
pub const HIDDEN: usize = 32;

const ROLES: usize = 4;
const SHAPE: [usize; 4] = [LINES, FEATURES, HIDDEN, ROLES];

/// The side to move is in a plain game or an exact one, or is black or white in renju.
pub fn role(rules: Rules, is_black: bool) -> usize {
    match rules.properties().has_fouls {
        true => 3 - usize::from(is_black),
        false => usize::from(!rules.is_winning_run(6, is_black)),
    }
}

/// A row of weights for each input, and the biases.
#[derive(Clone, Copy)]
pub struct Layer<const IN: usize, const OUT: usize> {
    pub rows: &'static [[[u8; 4]; OUT]; IN],
    pub biases: &'static [[u8; 4]; OUT],
}

/// The layers above the cells, for one role.
#[derive(Clone, Copy)]
pub struct Head {
    pub first: Layer<BOTH, HIDDEN>,
    pub second: Layer<HIDDEN, HIDDEN>,
    pub value: Layer<HIDDEN, 1>,
    pub policy: Layer<HIDDEN, BOTH>,
}

pub struct Weights {
    pub lines: &'static [[u8; FEATURES]; LINES],
    pub heads: [Head; ROLES],
}

/// Keeps a line's weights from straddling two cache lines.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));

/// The compiler reads the file, so one of another shape or length fails the build.
pub static WEIGHTS: Weights = Reader(&FILE.0).weights();

struct Reader(&'static [u8]);

impl Reader {
    const fn weights(mut self) -> Weights {
        let header: &[[u8; 4]; 16] = self.rows();
        assert!(matches!(header, [[b't', b't', b't', b'-'], [b'n', b'e', b't', b'1'], ..]));
        let mut i = 0;
        while i < SHAPE.len() {
            let size = u32::from_le_bytes(header[2 + i]) as usize;
            assert!(size == SHAPE[i], "weights.bin holds a network of another shape");
            i += 1;
        }
        let (lines, heads) = (self.rows(), [self.head(), self.head(), self.head(), self.head()]);
        assert!(self.0.is_empty(), "weights.bin is too long");
        Weights { lines, heads }
    }

    const fn head(&mut self) -> Head {
        Head {
            first: self.layer(),
            second: self.layer(),
            value: self.layer(),
            policy: self.layer(),
        }
    }

    const fn layer<const IN: usize, const OUT: usize>(&mut self) -> Layer<IN, OUT> {
        let numbers = self.take(4 * IN * OUT).as_chunks().0;
        Layer { rows: numbers.as_chunks().0.first_chunk().unwrap(), biases: self.rows() }
    }

    const fn rows<const ROWS: usize, const BYTES: usize>(
        &mut self,
    ) -> &'static [[u8; BYTES]; ROWS] {
        self.take(ROWS * BYTES).as_chunks().0.first_chunk().unwrap()
    }

    const fn take(&mut self, bytes: usize) -> &'static [u8] {
        let (taken, rest) = self.0.split_at_checked(bytes).expect("weights.bin is too short");
        self.0 = rest;
        taken
    }
}
