//! A search within the manager's limits, and the messages that show it.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use ttt_core::{Cell, Engine, Game, Report, Rules};

use crate::messages::write_reports;
use crate::settings::Settings;
use crate::{Result, input, swap2};

#[derive(Default)]
pub struct Thinker {
    pub settings: Settings,
    /// The megabytes and threads that the engine was made with, and the engine itself.
    engine: Option<((usize, usize), Engine)>,
}

impl Thinker {
    pub fn forget(&mut self) {
        self.engine = None;
    }

    /// The best move. With `multipv` it is analysing, and shows so many candidates.
    pub fn think(&mut self, game: &Game, multipv: Option<usize>) -> Result<Report> {
        let (max_depth, rules) = (self.settings.max_depth(), game.rules());
        let is_analysis_board = self.settings.is_analysis_board;
        let seed = if self.settings.is_repeatable() { 0 } else { entropy() };
        self.on_the_clock(|engine, start, stop| {
            let show = |reports: &[Report]| {
                write_reports(reports, rules, start.elapsed(), is_analysis_board)
            };
            let is_done = std::cell::Cell::new(false);
            let progress = |reports: &[Report]| {
                // More time cannot change a proved result, nor the choice of a forced block.
                is_done.set(
                    show(reports).is_err()
                        || reports[0].depth >= max_depth
                        || reports.iter().all(|report| report.value.is_some())
                        || (multipv.is_none() && is_block(game, reports[0].cell)),
                );
            };
            let stop = |nodes| is_done.get() || stop(nodes);
            let mut reports =
                engine.candidates(game, multipv.unwrap_or(1), seed, stop, progress)?;
            show(&reports)?;
            Ok(reports.swap_remove(0))
        })
    }

    pub fn even_opening(&mut self, rules: Rules) -> Result<[Cell; 3]> {
        self.on_the_clock(|engine, _, stop| swap2::even_opening(engine, rules, entropy(), stop))
    }

    /// Gives `work` the engine, the time at which it began, and its `stop`.
    fn on_the_clock<T>(
        &mut self,
        work: impl FnOnce(&mut Engine, Instant, &dyn Fn(u64) -> bool) -> Result<T>,
    ) -> Result<T> {
        let (start, limits) = (Instant::now(), self.settings.limits());
        let resources @ (memory, threads) = self.settings.resources();
        let (_, engine) = match &mut self.engine {
            Some(kept) if kept.0 == resources => kept,
            other => {
                *other = None;
                other.insert((resources, Engine::new(memory, threads)?))
            }
        };
        let stop = |nodes| input::is_stopped() || limits.is_reached(start.elapsed(), nodes);
        let result = work(engine, start, &stop)?;
        self.settings.spent += start.elapsed();
        Ok(result)
    }
}

fn entropy() -> u64 {
    RandomState::new().hash_one(0)
}

fn is_block(game: &Game, Cell { row, col }: Cell) -> bool {
    let other = game.turn().opponent();
    game.clone().mark(row, col, other).is_ok_and(|status| status.winner() == Some(other))
}
