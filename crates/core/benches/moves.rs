//! The native cost of a move, with the making and dropping of each game included.

use divan::{Bencher, black_box, counter::ItemsCount};
use ttt_core::{Game, Move, Rules};

const MOVES: usize = 100_000;

fn main() {
    divan::main();
}

/// Random alternate games, the last one cut short, with `MOVES` moves in all.
fn random_games(rules: Rules) -> Vec<Vec<Move>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut games, mut left) = (Vec::new(), MOVES);
    while left > 0 {
        let mut game = Game::with_rules(rules);
        while left > 0 && !game.status().is_over() {
            let (row, col) = (rng.usize(..rules.rows()), rng.usize(..rules.cols()));
            left -= usize::from(game.play(row, col).is_ok());
        }
        games.push(game.history().collect());
    }
    games
}

const BOARDS: [[usize; 2]; 8] = [
    [3, 3],
    [15, 5],
    [100, 100],
    [1000, 1000],
    [1000, 500],
    [1000, 5],
    [1_000_000, 1_000_000],
    [1_000_000, 5],
];

#[divan::bench(args = BOARDS)]
fn mark_by_n_and_k(bencher: Bencher, [n, k]: [usize; 2]) {
    replay(bencher, Rules::new(n, n, k).unwrap());
}

#[divan::bench(args = [Rules::CONNECT_FOUR, Rules::RENJU])]
fn mark_by_variant(bencher: Bencher, rules: Rules) {
    replay(bencher, rules);
}

fn replay(bencher: Bencher, rules: Rules) {
    let games = random_games(rules);
    bencher.counter(ItemsCount::new(MOVES)).bench(|| {
        for moves in &games {
            let mut game = Game::with_rules(black_box(rules));
            for &Move { row, col, player } in moves {
                black_box(game.mark(row, col, player).unwrap());
            }
        }
    });
}
