//! When a search ends: the clock, the count of nodes, and the caller's function.

use std::ffi::{c_int, c_void};
use std::time::{Duration, Instant};

use ttt_core::Limits;

use crate::error::{Error, Result, TTT_ERR_SECONDS};

/// How often `stop` is called. It may take a lock or poll for events, which would be too slow at
/// the rate at which the search checks its limits.
const STOP_PERIOD: Duration = Duration::from_millis(1);

/// Says whether a search should stop: any result but 0 ends it. It is asked about every
/// millisecond, on the calling thread, and must return, leaving the game as it is. NULL never stops.
#[expect(non_camel_case_types, reason = "C's name")]
pub type ttt_stop = Option<unsafe extern "C" fn(data: *mut c_void) -> c_int>;

pub(crate) fn limits(seconds: f64, nodes: u64) -> Result<Limits> {
    let limits =
        Limits::new(Duration::try_from_secs_f64(seconds).ok(), (nodes > 0).then_some(nodes));
    if seconds >= 0.0 { Ok(limits) } else { Err(Error(TTT_ERR_SECONDS)) }
}

/// The `stop` of a search in core, whose time runs from now.
///
/// # Safety
///
/// `stop` takes `data` for as long as the result is used.
pub(crate) unsafe fn watch(
    limits: Limits,
    stop: ttt_stop,
    data: *mut c_void,
) -> impl FnMut(u64) -> bool {
    let (start, mut next_poll) = (Instant::now(), Duration::ZERO);
    move |nodes| {
        let (elapsed, mut is_stopped) = (start.elapsed(), false);
        if let Some(stop) = stop.filter(|_| elapsed >= next_poll) {
            // SAFETY: the caller guarantees that `stop` takes `data`.
            is_stopped = unsafe { stop(data) } != 0;
            next_poll = start.elapsed() + STOP_PERIOD;
        }
        is_stopped || limits.is_reached(elapsed, nodes)
    }
}
