//! `pbrain-ttt bench`: fixed positions, each searched to a fixed depth by a new engine.
//!
//! The count of nodes is the same on every machine, so it changes only when the search does.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::Instant;

use ttt_core::{Engine, Game, Report, Rules, Variant};

use crate::Result;

const DEPTH: usize = 15;
const MEGABYTES: usize = 64;

const POSITIONS: [(usize, Variant, &str); 8] = [
    (15, Variant::Plain, "c3 e4 f2"),
    (15, Variant::Plain, "h8 i9 j9 i8 i7 g9 k11 h10"),
    (20, Variant::Plain, "d16 f15 c13 g17"),
    (20, Variant::Plain, "k10 l11 k14 j11 m12 k12"),
    (15, Variant::Exact, "b8 d9 c11"),
    (15, Variant::Exact, "h8 h9 k5 g8 f7 i10 j11"),
    (15, Variant::Renju, "h8 i9 f6 g9"),
    (15, Variant::Renju, "h8 h9 h6 i10 i6 i9 g6 j6 g8 j9"),
];

pub fn run() -> Result<()> {
    let (start, mut total) = (Instant::now(), 0);
    for (side, variant, moves) in POSITIONS {
        let rules = Rules::with_variant(side, side, 5, variant)?;
        let mut game = Game::with_rules(rules);
        for name in moves.split(' ') {
            game.play_at(rules.parse_cell(name, true)?)?;
        }
        let is_done = Cell::new(false);
        let progress = |it: &Report| is_done.set(it.depth >= DEPTH || it.value.is_some());
        let Report { nodes, .. } =
            Engine::new(MEGABYTES, 1)?.think(&game, 0, |_| is_done.get(), progress)?;
        writeln!(io::stdout(), "{nodes:9}  {rules}: {moves}")?;
        total += nodes;
    }
    let speed = total as f64 / start.elapsed().as_secs_f64();
    Ok(writeln!(io::stdout(), "{total} nodes {speed:.0} nps")?)
}
