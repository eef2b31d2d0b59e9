//! Iterative deepening: one more depth, and how the time is shared with the prover between depths.

use super::board::SearchBoard;
use super::table::Table;
use super::worker::Worker;
use crate::search::meter::{Halt, Meter, Stop};
use crate::search::proof::SMALL_BOARD;

/// The node budget of the prover's first turn, which is enough to solve 3×3.
pub const QUICK_BUDGET: u64 = 64;

/// A search that can run on any of the playing search's boards.
pub trait Deepen {
    /// Deepens until it has its result, with one worker for each thread.
    fn deepen<B: SearchBoard>(
        &mut self,
        workers: &mut [Worker<B>],
        table: &mut Table,
    ) -> Result<(), Halt>;
}

/// Grows the table with the work so far, searches to `depth`, and adds the nodes to the meter. The
/// first worker then holds the best move, even if the search was stopped.
pub fn iterate<B: SearchBoard>(
    workers: &mut [Worker<B>],
    depth: usize,
    table: &mut Table,
    meter: &mut Meter<'_>,
) -> Result<(), Halt> {
    let (main, _helpers) = workers.split_first_mut().expect("there is a thread");
    while table.grow_toward(4 * main.nodes) {
        meter.poll(0)?;
    }
    metered(main, meter, |main, stop| {
        #[cfg(feature = "std")]
        return main.search_with(_helpers, depth, table, stop);
        #[cfg(not(feature = "std"))]
        main.search_to(depth, table, stop)
    })
}

/// Runs a worker's search, which the meter counts and may stop.
pub fn metered<B, T>(
    worker: &mut Worker<B>,
    meter: &mut Meter<'_>,
    search: impl FnOnce(&mut Worker<B>, Stop<'_>) -> T,
) -> T {
    let start = worker.nodes;
    let result = search(worker, &mut |nodes| meter.poll(nodes - start).is_err());
    meter.nodes += worker.nodes - start;
    result
}

/// The size of the prover's turns, which keeps pace with the playing search.
pub struct Turns(u64);

impl Turns {
    pub fn new() -> Self {
        Self(QUICK_BUDGET)
    }

    /// The nodes of the next turn, with so many free cells and this expected result. On an open
    /// board a fast search finds wins sooner, so the prover gets only enough to prove a draw
    /// eventually.
    pub fn next<B: SearchBoard>(&mut self, main: &Worker<B>, free: usize, score: f64) -> u64 {
        self.0 = main.nodes.max(self.0.saturating_add(self.0 / 4));
        match score {
            _ if !B::IS_FAST || free <= SMALL_BOARD => self.0,
            // With a large lead the playing search is slow to find the actual win.
            0.7.. => self.0 / 16,
            _ => self.0 / 256,
        }
    }
}
