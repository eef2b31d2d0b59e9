//! Core for JavaScript. Only `js/src/` calls this, and it has checked the types of the arguments.
//!
//! An integer comes as an `f64`, so that one of any size can be refused as it was written. Options
//! and results with several parts cross as JSON.

#![forbid(unsafe_code)]
#![cfg_attr(not(all(feature = "referee", feature = "search")), allow(dead_code))]

mod convert;
mod errors;
#[cfg(feature = "referee")]
mod game;
#[cfg(target_arch = "wasm32")]
mod host;
#[cfg(feature = "referee")]
mod reading;
#[cfg(feature = "referee")]
mod rules;
#[cfg(feature = "search")]
mod search;
