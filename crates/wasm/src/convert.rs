//! JavaScript's values as core's, and back.

use std::fmt::Display;
use std::hint::black_box;
use std::str::FromStr;

use serde::Deserialize;
use ttt_core::{Cell, LimitError, Player};
use wasm_bindgen::prelude::*;

use crate::errors::{Error, Result};

/// A row or a column. A negative one becomes `usize::MAX`, which is off every board. Lengths need
/// only `as usize`, which makes a negative one 0.
pub fn index(number: f64) -> usize {
    if number < 0.0 { usize::MAX } else { number as usize }
}

pub fn at_least(least: u8, name: &str, number: f64) -> Result<f64> {
    let refusal = || Error::value(format!("{name} must be {least} or more, not {number}"));
    (number >= least.into()).then_some(number).ok_or_else(refusal)
}

#[inline]
pub fn player(number: f64) -> Result<Player> {
    Ok(Player::try_from(number as i64)?)
}

pub fn named<T: FromStr<Err: Display>>(name: &str) -> Result<T> {
    let shown: String = name.chars().take(40).collect();
    name.parse().map_err(|error| Error::value(format!("{error}, not {shown:?}")))
}

pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    // A list of short strings takes several times the bytes of its text.
    reserve(json.len().saturating_mul(8))?;
    serde_json::from_slice(json).map_err(|error| Error::new("TypeError", error))
}

/// Checks that so many bytes can be had, with some to spare. It comes before allocations that would
/// otherwise trap, as do those by which wasm-bindgen copies an argument or boxes an object.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> Result<()> {
    let mut block = Vec::<u8>::new();
    block.try_reserve_exact(bytes.saturating_add(1 << 16)).map_err(LimitError::from)?;
    // The compiler would remove an allocation that nothing uses.
    black_box(block);
    Ok(())
}

/// The numbers of all the items, one after the other.
pub fn flat<const N: usize>(items: impl Iterator<Item = [usize; N]>) -> Result<Vec<usize>> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(N * items.size_hint().0).map_err(LimitError::from)?;
    for item in items {
        numbers.try_reserve(N).map_err(LimitError::from)?;
        numbers.extend(item);
    }
    Ok(numbers)
}

/// 1 or 2, or 0 for nobody.
pub fn number(player: Option<Player>) -> u8 {
    player.map_or(0, Player::number)
}

pub fn pair(cell: Cell) -> [usize; 2] {
    [cell.row, cell.col]
}
