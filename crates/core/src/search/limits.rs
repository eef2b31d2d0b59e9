//! When a search should end, for callers that have a clock.

use core::fmt;
use core::time::Duration;

/// Limits on a search's time and work, from which to make its `stop`. The default has neither.
///
/// ```
/// use std::time::{Duration, Instant};
/// use ttt_core::{Game, Level, Limits, best_move};
///
/// let limits = Limits::new(Some(Duration::from_millis(100)), None).for_move();
/// let start = Instant::now();
/// best_move(&Game::new(9)?, Level::Hard, 0, |nodes| limits.is_reached(start.elapsed(), nodes))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Limits {
    /// At most so much time, and so many nodes. `None` is no limit.
    pub const fn new(time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { time, nodes }
    }

    /// The limits under which a move is ready in time. The last tenth of the time is kept for
    /// noticing it, and for freeing memory.
    pub fn for_move(self) -> Self {
        Self { time: self.time.map(|time| time - time / 10), ..self }
    }

    /// Whether a search that has taken so long, and done so much, should end.
    pub fn is_reached(self, elapsed: Duration, nodes: u64) -> bool {
        self.time.is_some_and(|time| elapsed >= time)
            || self.nodes.is_some_and(|most| nodes >= most)
    }
}

/// Writes `the time limit of 0.5 s`, `the limit of 1000 nodes`, both with `and`, or `no limit`.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.time.map(|time| time.as_secs_f64()), self.nodes) {
            (None, None) => f.write_str("no limit"),
            (Some(seconds), None) => write!(f, "the time limit of {seconds} s"),
            (None, Some(nodes)) => write!(f, "the limit of {nodes} nodes"),
            (Some(seconds), Some(nodes)) => {
                write!(f, "the time limit of {seconds} s and the limit of {nodes} nodes")
            }
        }
    }
}
