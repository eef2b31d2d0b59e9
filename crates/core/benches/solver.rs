//! Solves the empty board of Connect Four. Run it with `--no-default-features`, to leave the book out.

use std::time::Instant;

use ttt_core::{Game, Rules, SearchError, solve};

fn main() -> Result<(), SearchError> {
    let start = Instant::now();
    let found = solve(&Game::with_rules(Rules::CONNECT_FOUR), |_| false)?;
    println!("Connect Four is a {}: {} nodes, {:.1?}", found.value, found.nodes, start.elapsed());
    Ok(())
}
