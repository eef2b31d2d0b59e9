//! The C interface. It converts arguments and errors; every rule lives in `ttt-core`.
//!
//! The doc comments become `include/ttt.h`, whose opening rules are in `cbindgen.toml`.
//!
//! An `Option<&T>` or an `Option<Box<T>>` is a C pointer that may be NULL, so most functions need
//! no `unsafe` block.

// SAFETY: every `no_mangle` name starts with `ttt_`, so it clashes with no other symbol.
#![expect(clippy::missing_safety_doc, reason = "the header states the rule on pointers once")]

mod convert;
pub mod error;
pub mod game;
pub mod moves;
pub mod query;
pub mod text;

// The header lists functions in the order of their modules. The blank lines keep rustfmt from
// sorting these.
pub mod drawing;

pub mod stop;

pub mod search;

pub mod engine;

pub mod review;

pub mod record;

pub mod read;

/// Returns the library's version, such as "0.1.0". The text is static, and never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn ttt_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
