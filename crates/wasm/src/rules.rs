//! Rules, the names of cells, and the other checks that need no game.

use serde::Deserialize;
use serde_json::json;
use ttt_core::{Cell, Engine, MAX_CELLS, MAX_MOVES, MAX_SIDE, Rules, RulesError, Variant};
use wasm_bindgen::prelude::*;

use crate::convert::{index, named, pair, parse};
use crate::errors::{Error, Result};

#[derive(Deserialize)]
pub struct GivenRules {
    pub rows: f64,
    pub cols: Option<f64>,
    pub k: Option<f64>,
    pub variant: Option<String>,
}

impl GivenRules {
    pub fn check(&self) -> Result<Rules> {
        let (rows, cols, k) = (self.rows, self.cols.unwrap_or(self.rows), self.k);
        let variant = self.variant.as_deref().map_or(Ok(Variant::Plain), named)?;
        let rules =
            Rules::with_variant(rows as usize, cols as usize, k.map(|k| k as usize), variant);
        rules.map_err(|error| match (error, k) {
            (RulesError::Empty { .. } | RulesError::TooLarge { .. }, _) => Error::from(error)
                .saying(format!("a board has 1 to {MAX_SIDE} rows and columns, not {rows}x{cols}")),
            (RulesError::InvalidK { longest, .. }, Some(k)) => {
                Error::value(format!("k must be from 1 to {longest}, not {k}"))
            }
            _ => error.into(),
        })
    }
}

fn rules(json: &[u8]) -> Result<Rules> {
    parse::<GivenRules>(json)?.check()
}

/// The fields of a `Rules`, with the defaults filled in.
#[wasm_bindgen(js_name = completeRules)]
pub fn complete_rules(given: &[u8]) -> Result<String> {
    let rules = rules(given)?;
    let fields = json!({
        "rows": rules.rows(),
        "cols": rules.cols(),
        "k": rules.k(),
        "variant": rules.variant().name(),
        "hasGravity": rules.has_gravity(),
        "countsFromBottom": rules.counts_from_bottom(),
    });
    Ok(fields.to_string())
}

#[wasm_bindgen(js_name = describeRules)]
pub fn describe_rules(given: &[u8]) -> Result<String> {
    Ok(rules(given)?.to_string())
}

#[wasm_bindgen(js_name = cellName)]
pub fn cell_name(given: &[u8], row: f64, col: f64, from_bottom: Option<bool>) -> Result<String> {
    let name = rules(given)?.cell_name(Cell { row: index(row), col: index(col) }, from_bottom);
    name.map_err(|error| Error::off_board(format!("cell ({row}, {col})"), error))
}

#[wasm_bindgen(js_name = parseCell)]
pub fn parse_cell(given: &[u8], name: &[u8], from_bottom: Option<bool>) -> Result<Vec<usize>> {
    Ok(pair(rules(given)?.parse_cell(&String::from_utf8_lossy(name), from_bottom)?).into())
}

/// Refuses settings that no engine can have. The engine itself is made in a worker.
#[wasm_bindgen(js_name = checkEngine)]
pub fn check_engine(memory: f64, threads: f64) -> Result<()> {
    Ok(Engine::new(memory as usize, threads as usize).map(drop)?)
}

/// The most moves of a game, and the most cells of a board to read.
#[wasm_bindgen]
pub fn limits() -> Vec<usize> {
    vec![MAX_MOVES, MAX_CELLS]
}
