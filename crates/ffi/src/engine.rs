//! The engine.

#![expect(non_camel_case_types, reason = "C's names")]

use std::ffi::{c_double, c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, TryLockError};

use ttt_core::{Engine, LimitError, Report};

use crate::convert::{check_list, pair, pairs, size, write_list};
use crate::error::{Error, Result, TTT_ERR_BUSY, guard, non_null};
use crate::game::{read, ttt_game};
use crate::stop::{limits, ttt_stop, watch};

/// A player that keeps what it has found out from one move to the next. Free each one with
/// ttt_engine_free.
pub struct ttt_engine(Mutex<Engine>);

/// What ttt_think has found.
#[repr(C)]
pub struct ttt_report {
    /// The best move: row, col.
    pub cell: [c_int; 2],
    /// The expected result for the side to move, from -1 to 1. Only a proof gives either end.
    pub score: c_double,
    /// 1 if `value` is proved against every defence, else 0.
    pub is_proved: c_int,
    /// 1, 0 or -1: a win, a draw or a loss for the side to move. 0 without a proof.
    pub value: c_int,
    /// With a proved win or loss, the most moves that the game can last if the winner follows the
    /// engine; else 0. It is exact unless a limit or `stop` ended the search.
    pub plies: c_int,
    /// The depth, in plies, of the last completed iteration. A proof may count as one more.
    pub depth: c_int,
    /// How many positions it looked at.
    pub nodes: u64,
    /// How many moves `line` has.
    pub line_length: c_int,
    /// The principal variation: the moves that it expects, from `cell` on. They are always legal,
    /// and with a proved win or loss they run to the end of the game, unless the search was
    /// stopped with a result from Connect Four's book.
    pub line: [[c_int; 2]; 1024],
}

impl From<&Report> for ttt_report {
    fn from(report: &Report) -> Self {
        Self {
            cell: pair(report.cell),
            score: report.score,
            is_proved: report.value.is_some().into(),
            value: report.value.map_or(0, |value| value as c_int),
            plies: report.plies.unwrap_or(0) as c_int,
            depth: report.depth as c_int,
            nodes: report.nodes,
            line_length: report.line.len() as c_int,
            line: pairs(&report.line),
        }
    }
}

/// Gets what the engine has found so far. The report lasts until the call returns.
pub type ttt_progress = Option<unsafe extern "C" fn(report: *const ttt_report, data: *mut c_void)>;

/// Makes an engine whose tables grow to at most `megabytes`. It runs no more `threads` than the
/// machine has cores. Returns 0.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_engine_new(
    megabytes: c_int,
    threads: c_int,
    out: Option<&mut MaybeUninit<Box<ttt_engine>>>,
) -> c_int {
    guard(|| {
        non_null(out)?
            .write(Box::new(ttt_engine(Engine::new(size(megabytes), size(threads))?.into())));
        Ok(0)
    })
}

/// Frees an engine, which must not be thinking. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_engine_free(engine: Option<Box<ttt_engine>>) {
    drop(engine);
}

/// Makes an engine forget all that it has found out, as a game with other rules does. Returns 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_engine_clear(engine: *mut ttt_engine) -> c_int {
    // SAFETY: `engine` is NULL, or not yet freed.
    guard(|| try_lock(unsafe { engine.as_ref() }).map(|mut engine| engine.clear()).map(|()| 0))
}

/// Looks for the best move, and writes the result to `report`. Returns 0.
///
/// It ends once the result is exact, or with its best so far: within `seconds`, which may be
/// INFINITY; after `nodes`, unless that is 0; or when `stop` says so. `seed` chooses among equal
/// moves. With one thread and no limit but `nodes`, a new engine always gives the same report.
///
/// `progress` is called at each new depth, unless it is NULL. Like `stop` it gets `data`, runs on
/// the calling thread, and must return, leaving the game as it is.
///
/// An engine that is already thinking gives TTT_ERR_BUSY, and a board of more than 1,024 cells
/// TTT_ERR_LIMIT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_think(
    engine: *mut ttt_engine,
    game: Option<&ttt_game>,
    seconds: c_double,
    nodes: u64,
    seed: u64,
    stop: ttt_stop,
    progress: ttt_progress,
    data: *mut c_void,
    report: *mut ttt_report,
) -> c_int {
    // SAFETY: the caller's pointers are as that function needs them, with room for one report.
    unsafe { ttt_candidates(engine, game, seconds, nodes, seed, stop, progress, data, report, 1) }
        .min(0)
}

/// As ttt_think, but it writes a report on each of the best `multipv` moves, best first, or on every
/// legal move if there are fewer. Returns how many it wrote.
///
/// It ends by itself once all are exact. `progress` gets the first of as many reports in a row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ttt_candidates(
    engine: *mut ttt_engine,
    game: Option<&ttt_game>,
    seconds: c_double,
    nodes: u64,
    seed: u64,
    stop: ttt_stop,
    progress: ttt_progress,
    data: *mut c_void,
    reports: *mut ttt_report,
    multipv: usize,
) -> c_int {
    read(game, |game| {
        check_list(reports, multipv)?;
        // SAFETY: `engine` is NULL, or not yet freed.
        let mut engine = try_lock(unsafe { engine.as_ref() })?;
        // SAFETY: the caller's function takes the caller's data.
        let should_stop = unsafe { watch(limits(seconds, nodes)?.for_move(), stop, data) };
        let (mut so_far, most) = (Vec::new(), multipv.min(ttt_core::MAX_SEARCH_CELLS));
        so_far.try_reserve(progress.map_or(0, |_| most)).map_err(LimitError::from)?;
        let call_progress = |found: &[Report]| {
            if let Some(progress) = progress {
                so_far.clear();
                so_far.extend(found.iter().map(ttt_report::from));
                // SAFETY: so does this one, and the reports outlive the call.
                unsafe { progress(so_far.as_ptr(), data) };
            }
        };
        let found = engine.candidates(game, multipv, seed, should_stop, call_progress)?;
        // SAFETY: `reports` has room for `multipv` of them.
        unsafe { write_list(found.iter().map(Into::into), reports, multipv) }
    })
}

/// Fails if the engine is busy. Waiting would deadlock a callback that calls the same engine.
fn try_lock(engine: Option<&ttt_engine>) -> Result<MutexGuard<'_, Engine>> {
    match non_null(engine)?.0.try_lock() {
        Ok(engine) => Ok(engine),
        Err(TryLockError::Poisoned(error)) => Ok(error.into_inner()),
        Err(TryLockError::WouldBlock) => Err(Error(TTT_ERR_BUSY)),
    }
}
