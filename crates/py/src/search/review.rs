//! `review`, and the same in parts for the page.

use std::time::Instant;

use pyo3::prelude::*;
use ttt_core::{Cell, Judgement, Reviewer, SearchError, Value};

use super::results::{self, Object, number, pairs};
use super::watch::{Seconds, Watch, callable, limits, run};
use crate::convert::{Int, at_least};
use crate::game::This;

/// Find what each move of a game was worth, and where the game was lost.
///
/// The limits are for each position that is searched. Moves before `start` are not reviewed. It
/// works from the last move back, and ends with what it has when `stop()` is true. `progress` is
/// called with the number of moves that are done.
///
/// What the game went on to show corrects the earlier scores. A proof carries as far as logic takes
/// it: what is lost before a move is lost after it, and `value_after` is minus the next move's
/// `value`. An alternative that is proved to lose as well is never offered: the next is tried, up to
/// four. So a move mostly takes one or two searches.
///
/// A move's `best` achieves its proved `value`. In Connect Four, the limits do not apply to the
/// search for that move once the value is known, which typically takes milliseconds.
///
/// A move before `start`, or out of turn, has only `player` and `move`. A negative `start` is a
/// `TicTacToeError`.
#[pyfunction]
#[pyo3(signature = (game, *, time_limit=Seconds::Default(0.5), node_limit=None, start=Int::Small(0), stop=None, progress=None))]
#[pyo3(
    text_signature = "(game, *, time_limit=0.5, node_limit=None, start=0, stop=None, progress=None)"
)]
pub fn review<'py>(
    game: &This<'py>,
    time_limit: Seconds,
    node_limit: Option<Int>,
    start: Int,
    stop: Option<Bound<'_, PyAny>>,
    progress: Option<Bound<'_, PyAny>>,
) -> Object<'py> {
    let (start, progress) = (at_least(0, "start", &start)?, callable("progress", progress)?);
    let found = run(game, limits(time_limit, node_limit)?, stop, |game, watch| {
        let mut reviewer = Reviewer::new(game, start)?;
        while step(&mut reviewer, watch)? {
            let done = reviewer.judgements().len() - 1;
            if let Some(progress) = progress.as_ref().filter(|_| done > 0) {
                watch.call(|py| progress.call1(py, (done,)).map(drop));
            }
        }
        Ok(reviewer.review())
    })?;
    results::review(game.py(), found)
}

/// A position's expected moves, its score and its value.
type Fields = (Vec<(usize, usize)>, f64, Option<i8>);

/// Judge more positions of a review, for about so many seconds. Return them all, and the review.
#[pyfunction]
pub fn resume_review<'py>(
    game: &This<'py>,
    start: usize,
    judgements: Vec<Fields>,
    time_limit: Seconds,
    seconds: f64,
) -> PyResult<(Vec<Fields>, Bound<'py, PyAny>)> {
    let judgement = |(line, score, value): Fields| Judgement {
        line: line.into_iter().map(|(row, col)| Cell { row, col }).collect(),
        score,
        value: [Value::Loss, Value::Draw, Value::Win]
            .into_iter()
            .find(|&it| Some(it as i8) == value),
    };
    let reviewer = run(game, limits(time_limit, None)?, None, |game, watch| {
        let (mut reviewer, began) = (Reviewer::new(game, start)?, Instant::now());
        reviewer.resume(judgements.into_iter().map(judgement).collect());
        // The first judgement comes alone, so that the page shows at once that a review has begun.
        while began.elapsed().as_secs_f64() < seconds
            && step(&mut reviewer, watch)?
            && reviewer.judgements().len() > 1
        {}
        Ok(reviewer)
    })?;
    let fields =
        reviewer.judgements().iter().map(|it| (pairs(&it.line), it.score, number(it.value)));
    Ok((fields.collect(), results::review(game.py(), reviewer.review())?))
}

fn step(reviewer: &mut Reviewer, watch: &Watch) -> Result<bool, SearchError> {
    let limit = || {
        let (limits, start) = (watch.limits, Instant::now());
        move |nodes| limits.is_reached(start.elapsed(), nodes)
    };
    reviewer.step(limit, || watch.poll(Instant::now()))
}
