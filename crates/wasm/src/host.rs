//! Lets core ask how far the memory may grow.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../lib/host.js")]
extern "C" {
    fn allows(pages: usize) -> bool;
}

#[wasm_bindgen(start)]
fn start() {
    ttt_core::HOST_ALLOWS.get_or_init(|| allows);
}
