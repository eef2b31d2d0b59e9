//! The solver and the hard opponent, compared with plain negamax and with published values.

#[path = "support/forcing.rs"]
mod forcing;
#[path = "support/negamax.rs"]
mod negamax;

use std::collections::HashSet;

use fastrand::Rng;
use forcing::Forcing;
use negamax::{Negamax, merit};
use ttt_core::{Game, Level, Player, Rules, SearchError, Value, analyze, best_move, solve};

fn never(_: u64) -> bool {
    false
}

/// `TTT_ROUNDS` asks for a longer run.
fn rounds() -> usize {
    std::env::var("TTT_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap())
}

fn empty(rows: usize, cols: usize, k: usize) -> Game {
    Game::with_rules(Rules::new(rows, cols, k).unwrap())
}

fn assert_agreement(game: &Game, negamax: &mut Negamax, seed: u64) -> Value {
    let context = format!("k = {}, {} to move\n{game}", game.rules().k(), game.turn());
    let expected = negamax.moves(game);
    let found = analyze(game, never).unwrap().into_iter().map(|e| (e.cell, (e.value, e.plies)));
    assert_eq!(found.collect::<Vec<_>>(), expected, "{context}");

    let verdict_on = |cell| expected.iter().find(|(legal, _)| *legal == cell).unwrap().1;
    let best = expected.iter().map(|&(_, verdict)| verdict).max_by_key(|&v| merit(v)).unwrap();
    let solution = solve(game, never).unwrap();
    assert_eq!((solution.value, verdict_on(solution.cell).0), (best.0, best.0), "{context}");
    assert_eq!(verdict_on(best_move(game, Level::Hard, seed, never).unwrap()), best, "{context}");
    best.0
}

#[test]
fn every_position_of_3x3() {
    fn explore(game: &mut Game, negamax: &mut Negamax, seen: &mut HashSet<Vec<u8>>) {
        if seen.insert(game.key().unwrap()) && !game.status().is_over() {
            assert_agreement(game, negamax, seen.len() as u64);
            for cell in game.legal_moves().unwrap().collect::<Vec<_>>() {
                game.play(cell.row, cell.col).unwrap();
                explore(game, negamax, seen);
                game.undo();
            }
        }
    }
    let mut seen = HashSet::new();
    explore(&mut empty(3, 3, 3), &mut Negamax::default(), &mut seen);
    assert_eq!(seen.len(), 5478);
}

/// Leaves about `free` cells, close together, and marks the rest at random, with no regard to
/// turns. A mark is skipped if it would win, and mostly if it would leave a win in one.
fn random_position([rows, cols, k]: [usize; 3], free: usize, rng: &mut Rng) -> Option<Game> {
    let mut cells: Vec<_> = (0..rows * cols).map(|index| (index / cols, index % cols)).collect();
    let (row, col) = *rng.choice(&cells).unwrap();
    cells.sort_by_cached_key(|&(r, c)| 2 * r.abs_diff(row).max(c.abs_diff(col)) + rng.usize(..6));
    let (free, taken) = cells.split_at(free.min(cells.len()));
    let (mut game, is_quiet) = (empty(rows, cols, k), rng.u8(..8) > 0);
    let wins = |game: &mut Game, (row, col), player| {
        let has_won = game.mark(row, col, player).unwrap().winner().is_some();
        game.undo();
        has_won
    };
    for &(row, col) in taken {
        let mut players = [Player::X, Player::O];
        rng.shuffle(&mut players);
        let harm = players.map(|player| {
            let has_won = game.mark(row, col, player).unwrap().is_over();
            let threatens = !has_won && free.iter().any(|&cell| wins(&mut game, cell, player));
            game.undo();
            2 * u8::from(has_won) + u8::from(threatens && is_quiet)
        });
        if game.mark(row, col, players[usize::from(harm[1] < harm[0])]).unwrap().is_over() {
            return None;
        }
    }
    Some(game)
}

#[test]
fn seeded_positions_of_every_shape() {
    let small =
        [[1, 1, 1], [2, 3, 1], [2, 5, 2], [1, 12, 3], [14, 1, 3], [2, 8, 3], [3, 4, 3], [4, 4, 3]];
    let middling = [[4, 4, 4], [3, 7, 4], [5, 5, 4], [4, 7, 4], [6, 5, 4], [6, 6, 5], [8, 8, 5]];
    let wide =
        [[5, 13, 4], [2, 70, 3], [9, 9, 5], [15, 15, 5], [20, 20, 6], [32, 32, 7], [1, 1024, 3]];
    let (mut rng, mut values) = (Rng::with_seed(1), Vec::new());
    for size in [&small[..], &middling, &wide].concat() {
        for seed in 0..rounds() as u64 {
            let free = rng.usize(5..=if size[0] * size[1] <= 64 { 11 } else { 9 });
            if let Some(game) = random_position(size, free, &mut rng) {
                values.push(assert_agreement(&game, &mut Negamax::default(), seed));
            }
        }
    }
    for value in [Value::Loss, Value::Draw, Value::Win] {
        assert!(values.iter().filter(|&&found| found == value).count() > 20, "{value:?}");
    }
}

/// Chains that meet counter-threats need more free cells than negamax can take.
#[test]
fn seeded_middle_games() {
    let mut rng = Rng::with_seed(2);
    for size in [[4, 5, 4], [5, 5, 4], [4, 7, 4], [5, 6, 4], [6, 6, 5]].repeat(rounds()) {
        let Some(mut game) = random_position(size, rng.usize(13..=17), &mut rng) else { continue };
        let (solution, mut plain) = (solve(&game, never).unwrap(), Forcing::new(&game));
        assert_eq!(solution.value as i8, plain.value(&game), "{} to move\n{game}", game.turn());
        if !game.play(solution.cell.row, solution.cell.col).unwrap().is_over() {
            assert_eq!(solution.value as i8, -plain.value(&game), "{game}");
        }
    }
}

/// Each goes wrong without one rule, which random positions seldom need. The plies of each move,
/// with 0 for a draw, are those of `Negamax`, which takes too long on them to run every time.
#[test]
fn positions_that_need_a_rare_rule() {
    let cases: [(_, _, &[usize]); 4] = [
        // A defence by a counter-threat that a later move of the chain would have blocked.
        (
            "X....O/XO..../OX...X/X...X./OOXOOO",
            Player::X,
            &[0, 0, 13, 11, 7, 11, 13, 0, 9, 11, 0, 0, 0, 7, 0],
        ),
        (
            "XO.XO/O..../XX.../...../OO...",
            Player::O,
            &[0, 8, 0, 8, 8, 0, 0, 8, 0, 8, 0, 8, 8, 0, 0, 8],
        ),
        // A cell that matters only to the defender's lines.
        ("X..XX/X.O.O/X.X../OOX.X", Player::O, &[0, 6, 0, 0, 0, 0, 6, 0]),
        // No win by threats must not pass for no win within as many moves.
        (
            "....X/....X/...../X..X.",
            Player::O,
            &[8, 8, 8, 10, 8, 10, 12, 12, 8, 10, 10, 12, 8, 0, 10, 8],
        ),
    ];
    for (board, turn, expected) in cases {
        let rows: Vec<_> = board.split('/').collect();
        let mut game = empty(rows.len(), rows[0].len(), 4);
        for player in [turn, turn.opponent()] {
            for (index, _) in rows.concat().match_indices(&player.to_string()) {
                game.mark(index / rows[0].len(), index % rows[0].len(), player).unwrap();
            }
        }
        let plies = analyze(&game, never).unwrap().into_iter().map(|e| e.plies.unwrap_or(0));
        assert_eq!(plies.collect::<Vec<_>>(), expected, "{board}");
    }
}

#[test]
fn published_values_of_empty_boards() {
    let draws = [[4, 4, 4], [5, 5, 4], [4, 7, 4], [6, 6, 5], [7, 7, 5], [7, 8, 5], [32, 32, 32]];
    let wins = [[3, 4, 3], [4, 4, 3], [5, 6, 4], [6, 5, 4], [6, 6, 4], [12, 12, 4], [32, 32, 3]];
    for (boards, value) in [(draws, Value::Draw), (wins, Value::Win)] {
        for [rows, cols, k] in boards {
            let solution = solve(&empty(rows, cols, k), |nodes| nodes > 2_000_000);
            assert_eq!(solution.map(|found| found.value), Ok(value), "{rows},{cols},{k}");
        }
    }
}

#[test]
fn a_stopped_search_gives_no_guess() {
    let game = empty(15, 15, 6);
    assert_eq!(solve(&game, |nodes| nodes > 1000), Err(SearchError::Stopped));
    assert_eq!(analyze(&game, |nodes| nodes > 1000), Err(SearchError::Stopped));
}
