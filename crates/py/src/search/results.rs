//! Core's results as the dataclasses of `ttt._results`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ttt_core::{Cell, Evaluation, Player, Report, Review, ReviewedMove, Solution, Value};

use crate::convert::pair;

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

pub fn classes(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("ttt._results")
}

pub fn solution(py: Python<'_>, Solution { value, cell, nodes, .. }: Solution) -> Object<'_> {
    classes(py)?.call_method1("Solution", (value as i8, pair(cell), nodes))
}

pub fn evaluations(py: Python<'_>, moves: Vec<Evaluation>) -> Object<'_> {
    let (class, by_move) = (classes(py)?.getattr("Evaluation")?, PyDict::new(py));
    for Evaluation { cell, value, plies, .. } in moves {
        by_move.set_item(pair(cell), class.call1((value as i8, plies))?)?;
    }
    Ok(by_move.into_any())
}

/// The first candidate's report, which holds them all.
pub fn report<'py>(py: Python<'py>, reports: &[Report]) -> Object<'py> {
    let classes = classes(py)?;
    let fields =
        |it: &Report| (pair(it.cell), pairs(&it.line), it.score, number(it.value), it.plies);
    let candidates = reports.iter().map(|it| classes.call_method1("Candidate", fields(it)));
    let candidates: Vec<_> = candidates.collect::<PyResult<_>>()?;
    let ((cell, line, score, value, plies), Report { depth, nodes, .. }) =
        (fields(&reports[0]), &reports[0]);
    classes.call_method1("Report", (cell, line, score, value, plies, depth, nodes, candidates))
}

pub fn review(
    py: Python<'_>,
    Review { moves, loser, losing_move, is_proved, .. }: Review,
) -> Object<'_> {
    let classes = classes(py)?;
    let moves = moves.into_iter().map(|ReviewedMove { played, before, after, better, .. }| {
        let line = before.as_ref().map(|it| pairs(&it.line));
        let best = line.as_ref().and_then(|line| line.first().copied());
        let [(score, value), (score_after, value_after)] = [before, after]
            .map(|it| it.map_or((None, None), |it| (Some(it.score), number(it.value))));
        let (player, cell, better) =
            (played.player.number(), (played.row, played.col), better.map(pair));
        let fields = (player, cell, best, score, value, score_after, value_after, line, better);
        classes.call_method1("ReviewedMove", fields)
    });
    let moves: Vec<_> = moves.collect::<PyResult<_>>()?;
    classes.call_method1("Review", (moves, loser.map(Player::number), losing_move, is_proved))
}

pub fn pairs(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells.iter().copied().map(pair).collect()
}

pub fn number(value: Option<Value>) -> Option<i8> {
    value.map(|value| value as i8)
}
