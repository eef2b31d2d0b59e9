//! The review of a game.

use std::ffi::{c_double, c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use ttt_core::{Judgement, Limits, Review, ReviewedMove, Reviewer};

use crate::convert::{check_list, count, number, pairs, write_list};
use crate::error::non_null;
use crate::game::{read, ttt_game};
use crate::stop::{limits, ttt_stop, watch};

/// What a position is worth to the player of a reviewed move.
#[repr(C)]
pub struct ttt_score {
    /// The expected result, from -1 to 1. Only a proof gives either end.
    pub score: c_double,
    /// 1 if `value` is proved, else 0.
    pub is_proved: c_int,
    /// 1, 0 or -1: a win, a draw or a loss. 0 without a proof.
    pub value: c_int,
}

/// What ttt_review has found of one move. For one that is not reviewed, every field is 0.
#[repr(C)]
pub struct ttt_reviewed_move {
    /// With the best move.
    pub before: ttt_score,
    /// With the move that was played.
    pub after: ttt_score,
    /// 1 if the move gave away enough to mention the best one, else 0.
    pub has_better: c_int,
    /// How many moves `line` has.
    pub line_length: c_int,
    /// The expected moves, from the best one on. That is the one that was played, unless a search
    /// of the position after another rates that higher.
    pub line: [[c_int; 2]; 1024],
}

/// Where a game was lost.
#[repr(C)]
pub struct ttt_verdict {
    /// The side that has lost, or that is proved lost where the moves end; or 0.
    pub loser: c_int,
    /// The index of the move by which it lost, or -1. Without a proof, this is the one that gave
    /// away the most, of those that it never made up for.
    pub losing_move: c_int,
    /// 1 if that move led from a position proved not lost to one proved lost, else 0.
    pub is_proved: c_int,
}

/// Gets the number of moves that are reviewed so far.
#[expect(non_camel_case_types, reason = "C's name")]
pub type ttt_review_progress = Option<unsafe extern "C" fn(moves: c_int, data: *mut c_void)>;

impl From<Option<&Judgement>> for ttt_score {
    fn from(judgement: Option<&Judgement>) -> Self {
        let (score, value) = judgement.map_or((0.0, None), |it| (it.score, it.value));
        Self { score, is_proved: value.is_some().into(), value: value.map_or(0, |it| it as c_int) }
    }
}

impl From<ReviewedMove> for ttt_reviewed_move {
    fn from(ReviewedMove { before, after, better, .. }: ReviewedMove) -> Self {
        let line = before.as_ref().map_or(&[][..], |before| &before.line);
        Self {
            before: before.as_ref().into(),
            after: after.as_ref().into(),
            has_better: better.is_some().into(),
            line_length: line.len() as c_int,
            line: pairs(line),
        }
    }
}

/// Finds where a game was lost, and lists what each move of ttt_history was worth.
///
/// It works from the last move back to `start`, and leaves out a move that was made out of turn.
/// `seconds` and `nodes` limit the search of each position, as in ttt_think. When `stop` says so, it
/// ends with what it has. `progress` may be NULL. A board of more than 1,024 cells gives
/// TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_review(
    game: Option<&ttt_game>,
    start: c_int,
    seconds: c_double,
    nodes: u64,
    stop: ttt_stop,
    progress: ttt_review_progress,
    data: *mut c_void,
    verdict: Option<&mut MaybeUninit<ttt_verdict>>,
    moves: *mut ttt_reviewed_move,
    capacity: usize,
) -> c_int {
    read(game, |game| {
        let (verdict, limits) = (non_null(verdict)?, limits(seconds, nodes)?);
        check_list(moves, capacity)?;
        let mut reviewer = Reviewer::new(game, count(start)?)?;
        // SAFETY: the caller's function takes the caller's data, and a limit has no function.
        let (mut is_cancelled, limit) =
            unsafe { (watch(Limits::default(), stop, data), || watch(limits, None, null_mut())) };
        while reviewer.step(limit, || is_cancelled(0))? {
            if let (Some(progress), done @ 1..) = (progress, reviewer.judgements().len() - 1) {
                // SAFETY: so does this one.
                unsafe { progress(done as c_int, data) };
            }
        }
        let Review { moves: found, loser, losing_move, is_proved, .. } = reviewer.review();
        verdict.write(ttt_verdict {
            loser: number(loser),
            losing_move: losing_move.map_or(-1, |index| index as c_int),
            is_proved: is_proved.into(),
        });
        // SAFETY: `moves` is NULL, or has room for `capacity` items.
        unsafe { write_list(found.into_iter().map(Into::into), moves, capacity) }
    })
}
