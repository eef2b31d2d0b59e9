//! What the playing search learns as it goes: which moves do well, and where its evaluation errs.

use alloc::vec;
use alloc::vec::Vec;

use super::board::Move;
use super::score::ESTIMATE;
use crate::random::generator;
use crate::rules::MAX_SEARCH_CELLS;

/// A move's merit stays within this, either way.
const MOST: i32 = 8192;
/// Each move, by either side, under a threat or not.
const SINGLES: usize = 4 * MAX_SEARCH_CELLS;
/// The pairs of moves that are told apart. On a large board several share a place.
const PAIRS: usize = 1 << 16;

/// How a position came about, and what it is like.
#[derive(Clone, Copy)]
pub struct Context {
    /// The opponent's last move, and then that of the side to move.
    pub recent: [Move; 2],
    pub is_black: bool,
    pub is_threatened: bool,
}

pub struct History {
    /// The history heuristic's merit of each single move, and then continuation history's of each pair.
    merits: Vec<i16>,
    /// Correction history: for each last move and side to move, how far searches have come out
    /// above the evaluation.
    errors: Vec<[i16; 2]>,
}

impl History {
    pub const BYTES: usize = 2 * (SINGLES + PAIRS + 2 * MAX_SEARCH_CELLS);

    /// The seed disturbs the order of moves a little, and so chooses among equal ones.
    pub fn new(seed: u64) -> Self {
        let (mut merits, mut rng) = (vec![0; SINGLES + PAIRS], generator(seed));
        merits[..SINGLES].fill_with(|| rng.i16(0..512));
        Self { merits, errors: vec![[0; 2]; MAX_SEARCH_CELLS] }
    }

    /// What a move gains in the order of moves, by how it has done elsewhere.
    pub fn merit(&self, mv: Move, context: Context) -> i32 {
        let [alone, reply, sequel] = places(mv, context).map(|it| i32::from(self.merits[it]));
        (6 * alone + 4 * reply + 3 * sequel) / 256
    }

    /// Rewards a move that caused a cutoff, and penalises those that were tried before it.
    pub fn note_cutoff(&mut self, best: Move, before: &[Move], context: Context, depth: i32) {
        let bonus = (135 * depth).min(MOST / 4);
        for (&mv, change) in before.iter().map(|mv| (mv, -bonus * 5 / 4)).chain([(&best, bonus)]) {
            places(mv, context).into_iter().for_each(|it| fade_in(&mut self.merits[it], change));
        }
    }

    /// An evaluation, less most of its recent error after the same move.
    pub fn corrected(&self, evaluation: i32, Context { recent, is_black, .. }: Context) -> i32 {
        let error = i32::from(self.errors[usize::from(recent[0])][usize::from(is_black)]);
        (evaluation + error * 7 / 8).clamp(-ESTIMATE, ESTIMATE)
    }

    /// Notes how far a search came out above the evaluation. A deeper one counts for more.
    pub fn note_error(
        &mut self,
        error: i32,
        Context { recent, is_black, .. }: Context,
        depth: i32,
    ) {
        let mean = &mut self.errors[usize::from(recent[0])][usize::from(is_black)];
        *mean += ((error.clamp(-300, 300) - i32::from(*mean)) * depth.min(16) / 64) as i16;
    }
}

/// Where a move's merits are: alone, and after each recent move.
fn places(mv: Move, Context { recent, is_black, is_threatened }: Context) -> [usize; 3] {
    let own = 4 * usize::from(mv) + 2 * usize::from(is_black);
    // The stride is a little more than the places of a 15×15 board, so that its rows do not overlap.
    let after = |i: usize| SINGLES + (932 * usize::from(recent[i]) + own + i) % PAIRS;
    [own + usize::from(is_threatened), after(0), after(1)]
}

/// Adds to a merit. Older results fade, which also keeps it within `MOST`.
fn fade_in(merit: &mut i16, change: i32) {
    *merit += (change - i32::from(*merit) * change.abs() / MOST) as i16;
}
