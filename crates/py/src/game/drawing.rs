//! Pictures of a game.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use ttt_core::{Cell, Drawing, DrawingError, Game, LimitError, Player};

use super::state::{This, look_at, read};
use crate::convert::results::{self, Text};
use crate::convert::{indices, items, player, utf8};
use crate::{errors, shutdown};

pub fn to_svg<'py>(
    this: &This<'py>,
    numbers: bool,
    notes: Option<&Bound<'_, PyMapping>>,
    from_bottom: Option<bool>,
) -> Text<'py> {
    shutdown::protect_thread();
    let mut given = Vec::new();
    if let Some(notes) = notes {
        for cell in notes.try_iter()? {
            let cell = cell?;
            let text = notes.get_item(&cell)?;
            let text = text.cast().map_err(|_| PyTypeError::new_err("a note must be a str"))?;
            let (row, col) = indices(&cell, "the key of a note must be a (row, col)")?;
            look_at(this, &row, &col, Game::get)?;
            items::push(&mut given, (Cell { row: row.index(), col: col.index() }, utf8(text)?))?;
        }
    }
    let notes: Vec<(Cell, &str)> =
        items::collect(given.iter().map(|(cell, text)| (*cell, &**text)))?;
    let svg = read(this, |game| {
        Drawing::new(game).numbers(numbers).notes(&notes).from_bottom(from_bottom).to_svg()
    })?;
    results::text(this.py(), &svg.map_err(errors::drawing)?)
}

pub fn for_notebook<'py>(this: &This<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
    match read(this, Game::to_svg)? {
        Err(DrawingError::Limit(LimitError::Drawing { .. })) => Ok(None),
        svg => results::text(this.py(), &svg.map_err(errors::drawing)?).map(Some),
    }
}

/// Return the picture for the page, and its margin in cells.
#[pyfunction]
pub fn draw(game: &This<'_>, from_bottom: bool, marks_last_move: bool) -> PyResult<(String, f64)> {
    let drawn = read(game, |game| {
        let drawing = Drawing::new(game).from_bottom(from_bottom).marks_last_move(marks_last_move);
        Ok((drawing.to_svg()?, drawing.margin()))
    })?;
    drawn.map_err(errors::drawing)
}

/// Return a picture of a player's mark, and its colour unless it is an X or an O.
#[pyfunction]
pub fn piece(
    game: &This<'_>,
    #[pyo3(from_py_with = player)] side: Player,
) -> PyResult<(String, Option<&'static str>)> {
    read(game, |game| (Drawing::new(game).icon(side), Drawing::new(game).colour(side)))
}
