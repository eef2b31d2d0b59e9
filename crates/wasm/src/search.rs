//! The searches. They run in a worker, which gives them a clock and passes on their progress.

use std::cell::Cell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use ttt_core::{Engine, Evaluation, Game, Level, Limits, Player, Report, Review, ReviewedMove};
use ttt_core::{Reviewer, SearchError};
use wasm_bindgen::prelude::*;

use crate::convert::{at_least, named, pair, parse};
use crate::errors::{Error, Result};

/// Calls into JavaScript are slow beside a search's steps, so only one poll in so many reads the clock.
const POLLS_PER_READING: u32 = 16;
/// The milliseconds between looks at the caller's signal, and between reports of a proof's nodes.
const SIGNAL_PERIOD: f64 = 50.0;
const PROGRESS_PERIOD: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    pub type Caller;
    #[wasm_bindgen(method, js_name = isStopped)]
    fn is_stopped(this: &Caller) -> bool;
    #[wasm_bindgen(method)]
    fn progress(this: &Caller, json: &str);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    call: Call,
    game: String,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    seed: Option<String>,
    level: Option<String>,
    multipv: Option<f64>,
    start: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Solve,
    Analyze,
    WinningMoves(f64),
    BestMove,
    Playouts(f64),
    Review,
    Think { id: u64, memory: f64 },
}

impl Request {
    /// The default time holds only where there is no limit on nodes.
    fn limits(&self, default_seconds: Option<f64>) -> Result<Limits> {
        let seconds = self.time_limit.or(default_seconds.filter(|_| self.node_limit.is_none()));
        let nodes = self.node_limit.map(|nodes| at_least(0, "nodeLimit", nodes)).transpose()?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Limits::new(time, nodes.map(|nodes| nodes as u64)))
    }
}

/// Decides when a search must stop.
struct Watch<'a> {
    caller: &'a Caller,
    polls: Cell<u32>,
    now: Cell<f64>,
    next_look: Cell<f64>,
    is_stopped: Cell<bool>,
}

impl Watch<'_> {
    /// Whether the caller has called the search off.
    fn poll(&self) -> bool {
        if self.polls.replace(self.polls.get().wrapping_add(1)).is_multiple_of(POLLS_PER_READING) {
            self.now.set(now());
            if self.now.get() >= self.next_look.get() && !self.is_stopped.get() {
                self.is_stopped.set(self.caller.is_stopped());
                self.next_look.set(now() + SIGNAL_PERIOD);
            }
        }
        self.is_stopped.get()
    }

    /// The `stop` of a search that begins now.
    fn stop(&self, limits: Limits) -> impl Fn(u64) -> bool {
        let start = now();
        move |nodes| {
            let is_stopped = self.poll();
            let elapsed = Duration::from_micros((1e3 * (self.now.get() - start)) as u64);
            is_stopped || limits.is_reached(elapsed, nodes)
        }
    }
}

/// A worker's state: the last engine that it has thought for.
#[wasm_bindgen]
#[derive(Default)]
pub struct Searcher(Option<(u64, Engine)>);

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn run(&mut self, request: &[u8], caller: &Caller) -> Result<String> {
        let request: Request = parse(request)?;
        let (polls, now, next_look, is_stopped) = Default::default();
        let watch = Watch { caller, polls, now, next_look, is_stopped };
        Ok(self.answer(&request, &Game::from_json(&request.game)?, &watch)?.to_string())
    }
}

impl Searcher {
    fn answer(&mut self, request: &Request, game: &Game, watch: &Watch) -> Result<Value> {
        let seed = request.seed.as_deref().map_or(Ok(0), named)?;
        let progress = |found: Value| watch.caller.progress(&found.to_string());
        let limits = request.limits(None)?;
        let no_proof = |error| match error {
            SearchError::Stopped if !watch.is_stopped.get() => {
                Error::from(error).saying(format!("no proof within {limits}"))
            }
            _ => error.into(),
        };
        Ok(match request.call {
            Call::Solve => {
                let (stop, mut due) = (watch.stop(limits), now() + PROGRESS_PERIOD);
                let found = ttt_core::solve(game, |nodes| {
                    if watch.now.get() >= due {
                        progress(json!(nodes));
                        due = now() + PROGRESS_PERIOD;
                    }
                    stop(nodes)
                });
                let found = found.map_err(no_proof)?;
                json!({ "value": found.value as i8, "move": pair(found.cell), "nodes": found.nodes })
            }
            Call::Analyze => {
                evaluations(ttt_core::analyze(game, watch.stop(limits)).map_err(no_proof)?)
            }
            Call::WinningMoves(plies) => {
                let plies = at_least(0, "plies", plies)? as usize;
                evaluations(
                    ttt_core::winning_moves(game, plies, watch.stop(limits)).map_err(no_proof)?,
                )
            }
            Call::BestMove => {
                let level = request.level.as_deref().map_or(Ok(Level::Hard), named)?;
                let limits = request.limits((level == Level::Hard).then_some(1.0))?.for_move();
                json!(pair(ttt_core::best_move(game, level, seed, watch.stop(limits))?))
            }
            Call::Playouts(count) => {
                let count = at_least(0, "count", count)? as u64;
                let tally = ttt_core::playouts(game, count, seed, watch.stop(limits))?;
                json!([tally.x_wins, tally.o_wins, tally.draws])
            }
            Call::Review => {
                let start = at_least(0, "start", request.start.unwrap_or(0.0))? as usize;
                let (mut reviewer, limits) =
                    (Reviewer::new(game, start)?, request.limits(Some(0.5))?);
                while reviewer.step(|| watch.stop(limits), || watch.poll())? {
                    if let done @ 1.. = reviewer.judgements().len() - 1 {
                        progress(json!(done));
                    }
                }
                review(reviewer.review())
            }
            Call::Think { id, memory } => {
                let stop = watch.stop(request.limits(Some(1.0))?.for_move());
                let multipv = at_least(1, "multipv", request.multipv.unwrap_or(1.0))? as usize;
                let kept = self.0.take().filter(|kept| kept.0 == id).map(|kept| kept.1);
                let engine = kept.map_or_else(|| Engine::new(memory as usize, 1), Ok)?;
                let (_, engine) = self.0.insert((id, engine));
                report(&engine.candidates(game, multipv, seed, stop, |it| progress(report(it)))?)
            }
        })
    }
}

fn pairs(cells: &[ttt_core::Cell]) -> Value {
    cells.iter().map(|&cell| json!(pair(cell))).collect()
}

fn evaluations(moves: Vec<Evaluation>) -> Value {
    let fields = |it: Evaluation| json!({ "move": pair(it.cell), "value": it.value as i8, "plies": it.plies });
    moves.into_iter().map(fields).collect()
}

/// The first candidate's report, which holds them all.
fn report(reports: &[Report]) -> Value {
    let candidate = |it: &Report| {
        json!({
            "move": pair(it.cell),
            "line": pairs(&it.line),
            "score": it.score,
            "value": it.value.map(|value| value as i8),
            "plies": it.plies,
        })
    };
    let mut report = candidate(&reports[0]);
    report["depth"] = reports[0].depth.into();
    report["nodes"] = reports[0].nodes.into();
    report["candidates"] = reports.iter().map(candidate).collect();
    report
}

fn review(Review { moves, loser, losing_move, is_proved, .. }: Review) -> Value {
    let moves = moves.into_iter().map(|ReviewedMove { played, before, after, better, .. }| {
        let (before, after) = (before.as_ref(), after.as_ref());
        json!({
            "player": played.player.number(),
            "move": [played.row, played.col],
            "best": before.and_then(|it| it.line.first().copied().map(pair)),
            "line": before.map(|it| pairs(&it.line)),
            "score": before.map(|it| it.score),
            "value": before.and_then(|it| it.value).map(|value| value as i8),
            "scoreAfter": after.map(|it| it.score),
            "valueAfter": after.and_then(|it| it.value).map(|value| value as i8),
            "better": better.map(pair),
        })
    });
    json!({
        "moves": Value::from_iter(moves),
        "loser": loser.map(Player::number),
        "losingMove": losing_move,
        "isProved": is_proved,
    })
}
