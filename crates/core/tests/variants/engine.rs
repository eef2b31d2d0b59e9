//! The engine beside the referee and the prover. Searches stop on a count of nodes, so none is timed.

use std::collections::HashSet;
use std::mem::replace;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fastrand::Rng;
use ttt_core::Player::{O, X};
use ttt_core::Variant::{Exact, Gravity, Plain, Renju};
use ttt_core::{Cell, Engine, EngineError, Game, Level, LimitError, Report, Rules, Value};
use ttt_core::{best_move, solve};

use crate::{crowded, legal_moves, renju, rules};

fn engine() -> Engine {
    Engine::new(4, 1).unwrap()
}

/// Checks what holds of every report.
pub fn check(game: &Game, report: &Report) {
    assert_eq!(report.line[0], report.cell);
    let mut end = game.clone();
    end.mark_all(report.line.iter().map(|cell| (cell.row, cell.col, None))).unwrap();
    let winner = match report.value {
        Some(Value::Win) => Some(game.turn()),
        Some(Value::Loss) => Some(game.turn().opponent()),
        _ => None,
    };
    assert_eq!(report.plies.is_some(), winner.is_some());
    if let Some(plies) = report.plies {
        // The book's results come before their lines.
        let is_in_book = game.rules() == Rules::CONNECT_FOUR && game.history().len() < 10;
        let has_ended = end.status().winner() == winner || is_in_book && !end.status().is_over();
        assert!(has_ended && report.line.len() <= plies, "{report:?}\n{game}");
    }
    match report.value {
        Some(value) => assert_eq!(report.score, f64::from(value as i8)),
        None => assert!(report.score.abs() < 1.0),
    }
}

/// Checks each report, on the way and at the end.
pub fn think(engine: &mut Engine, game: &Game, seed: u64, most: u64) -> Report {
    let check = |report: &Report| check(game, report);
    let report = engine.think(game, seed, |nodes| nodes >= most, check).unwrap();
    check(&report);
    report
}

/// Plays on from a few random marks until the engine has proved a win.
pub fn won(rules: Rules, engine: &mut Engine, rng: &mut Rng) -> Option<(Game, Report)> {
    let mut game = Game::with_first(rules, [X, O][rng.usize(..2)]);
    while game.history().len() < 4 {
        _ = game.play(rng.usize(3..8), rng.usize(3..8));
    }
    while !game.status().is_over() {
        let report = think(engine, &game, 0, 300);
        if report.value == Some(Value::Win) {
            return Some((game, report));
        }
        game.play_at(report.cell).unwrap();
    }
    None
}

#[test]
fn a_proved_win_is_won_in_time_against_any_defence() {
    let (mut rng, mut longest) = (Rng::with_seed(1), 0);
    for variant in [Plain, Exact, Renju].repeat(5) {
        let mut engine = engine();
        let Some((game, promise)) = won(rules(11, 12, 5, variant), &mut engine, &mut rng) else {
            continue;
        };
        longest = longest.max(promise.plies.unwrap());
        // Each first defence is tried, and those after it are drawn at random.
        let mut start = game.clone();
        start.play_at(promise.cell).unwrap();
        for defence in legal_moves(&start) {
            let mut trial = start.clone();
            trial.play_at(defence).unwrap();
            while !trial.status().is_over() {
                let cell = match trial.turn() == game.turn() {
                    true => think(&mut engine, &trial, 0, 1).cell,
                    false => best_move(&trial, Level::Easy, rng.u64(..), |_| true).unwrap(),
                };
                trial.play_at(cell).unwrap();
            }
            assert_eq!(trial.status().winner(), Some(game.turn()), "{variant}\n{game}");
            assert!(trial.history().len() - game.history().len() <= promise.plies.unwrap());
        }
    }
    assert!(longest >= 11, "{longest}");
}

#[test]
fn solve_finds_the_wins_that_the_engine_does() {
    let (mut rng, mut helped) = (Rng::with_seed(4), 0);
    for variant in [Plain, Exact, Renju].repeat(4) {
        let Some((mut game, _)) = won(rules(11, 12, 5, variant), &mut engine(), &mut rng) else {
            continue;
        };
        // Earlier in the game, the win is still some quiet moves away.
        _ = [game.undo(), game.undo()];
        if think(&mut engine(), &game, 0, 10_000).value == Some(Value::Win) {
            let win = solve(&game, |nodes| nodes > 100_000).unwrap();
            game.play_at(win.cell).unwrap();
            let loss = solve(&game, |nodes| nodes > 200_000).unwrap();
            assert_eq!([win.value, loss.value], [Value::Win, Value::Loss], "{variant}\n{game}");
            helped += usize::from(win.nodes > 1000);
        }
    }
    assert!(helped >= 2, "{helped}");
}

#[test]
fn a_value_is_never_a_guess() {
    let (mut rng, mut values) = (Rng::with_seed(2), HashSet::new());
    let shapes = [
        (5, 5, 4, Plain),
        (7, 7, 5, Plain),
        (7, 7, 5, Exact),
        (7, 7, 5, Renju),
        (6, 7, 4, Gravity),
    ];
    for (rows, cols, k, variant) in shapes {
        // One engine serves every game, whoever began it, and its small tables overflow.
        let mut engine = Engine::new(1, 1).unwrap();
        for _ in 0..25 {
            let game = crowded(rules(rows, cols, k, variant), rng.usize(12..20), &mut rng);
            let Ok(solution) = solve(&game, |nodes| nodes > 50_000) else { continue };
            for nodes in [1, 30, 1000] {
                let value = think(&mut engine, &game, 0, nodes).value;
                assert!(value.is_none_or(|value| value == solution.value), "{variant}\n{game}");
                values.insert(value);
            }
        }
    }
    assert_eq!(values.len(), 4);
}

#[test]
fn white_wins_by_leading_black_to_a_foul() {
    // After white's four on the top row, its four down the column can only be blocked by an overline.
    let mut game = renju("XOOO . ....O ....O . ..XX.XXX . . . . . . . . X");
    game.mark(14, 14, X).unwrap();
    game.mark(1, 4, O).unwrap();
    game.mark(14, 7, X).unwrap();
    let report = think(&mut engine(), &game, 0, 2000);
    assert_eq!(report.value, Some(Value::Win));
    let foul = Cell { row: 5, col: 4 };
    game.play_at(report.cell).unwrap();
    assert!(game.forbidden_moves().any(|cell| cell == foul));
    assert_eq!(think(&mut engine(), &game, 0, 2000).value, Some(Value::Loss));
}

#[test]
fn it_opens_at_the_centre_however_short_its_time() {
    for (k, nodes) in [(5, 0), (5, 500), (6, 500)] {
        let game = Game::with_rules(rules(15, 15, k, Plain));
        let cells: HashSet<_> =
            (0..12).map(|seed| think(&mut engine(), &game, seed, nodes).cell).collect();
        assert!(
            cells.len() > 1
                && cells.iter().all(|cell| cell.row.abs_diff(7) + cell.col.abs_diff(7) <= 1)
        );
    }
}

#[test]
fn the_table_lasts_until_it_is_cleared() {
    let (mut engine, game) = (engine(), renju(". . . . . ......X .....O.X ......O"));
    let first = think(&mut engine, &game, 1, 10_000);
    // A depth can take more than twice the nodes of the one before.
    let depths = [(); 4].map(|()| think(&mut engine, &game, 1, 10_000).depth);
    assert!(depths[3] > first.depth, "{depths:?} after {}", first.depth);
    engine.clear();
    assert_eq!(think(&mut engine, &game, 1, 10_000), first);
    think(&mut engine, &Game::with_rules(Rules::GOMOKU), 1, 100);
    assert_eq!(think(&mut engine, &game, 1, 10_000), first);
}

#[test]
fn what_was_learned_in_one_game_does_not_colour_another() {
    let (mut used, game) = (engine(), renju(". . . . . ......X .....O.X ......O"));
    think(&mut used, &renju(". . . . . ......O .....X.O ......X"), 1, 1000);
    assert_eq!(think(&mut used, &game, 1, 2000), think(&mut engine(), &game, 1, 2000));
}

#[test]
fn a_full_table_of_proofs_is_thinned_the_same_way_each_time() {
    let game = Game::with_rules(rules(4, 7, 4, Exact));
    let [first, second] =
        [(); 2].map(|()| think(&mut Engine::new(1, 1).unwrap(), &game, 0, u64::MAX));
    assert_eq!((first.value, &first), (Some(Value::Draw), &second));
}

#[test]
fn helper_threads_add_nodes_and_end_with_a_panic_in_stop() {
    let game = renju(". . . . . ......X .....O.X ......O");
    let (mut last, mut longest_step) = (0, 0);
    let note_steps = |nodes: u64| {
        longest_step = longest_step.max(nodes - replace(&mut last, nodes));
        nodes > 50_000
    };
    engine().think(&game, 0, note_steps, |_| ()).unwrap();

    // While the calling thread sleeps in `stop`, only a helper can make the count leap.
    let think_until_a_leap = |engine: &mut Engine, at_leap: fn() -> bool| {
        let (mut last, mut has_leapt) = (0, false);
        let stop = |nodes: u64| {
            std::thread::sleep(Duration::from_millis(1));
            has_leapt |= nodes - replace(&mut last, nodes) > 2 * longest_step;
            has_leapt && at_leap() || nodes > 50_000
        };
        let report = engine.think(&game, 0, stop, |_| ()).unwrap();
        assert!(report.nodes >= last, "the report leaves out the helpers' nodes");
        has_leapt
    };
    let has_cores = std::thread::available_parallelism().unwrap().get() > 1;
    let mut engine = Engine::new(4, 2).unwrap();
    assert_eq!(think_until_a_leap(&mut engine, || true), has_cores);
    let panics = AssertUnwindSafe(|| think_until_a_leap(&mut engine, || panic!("on purpose")));
    assert_eq!(catch_unwind(panics).is_err(), has_cores);
    assert!((20_000..40_000).contains(&think(&mut engine, &game, 0, 20_000).nodes));
}

#[test]
fn refusals() {
    let refusal = |memory, threads| Engine::new(memory, threads).unwrap_err();
    assert_eq!(refusal(0, 1), EngineError::Memory);
    assert_eq!([refusal(1, 0), refusal(1, 1025)], [EngineError::Threads; 2]);
    assert_eq!(refusal(usize::MAX, 1), EngineError::Limit(LimitError::Memory));
}

#[test]
fn a_win_of_the_provers_is_kept_with_no_time_at_all() {
    let (mut rng, mut wins) = (Rng::with_seed(3), 0);
    for (rows, cols, variant) in [(6, 6, Plain), (6, 6, Exact), (5, 6, Gravity)].repeat(20) {
        let (mut engine, mut game) =
            (engine(), crowded(rules(rows, cols, 4, variant), rows * cols - 8, &mut rng));
        let (winner, first) = (game.turn(), think(&mut engine, &game, 0, rng.u64(100..3000)));
        if first.value == Some(Value::Win) {
            game.play_at(first.cell).unwrap();
            while !game.status().is_over() {
                let cell = match game.turn() == winner {
                    true => think(&mut engine, &game, 0, 0).cell,
                    false => best_move(&game, Level::Medium, rng.u64(..), |_| true).unwrap(),
                };
                game.play_at(cell).unwrap();
            }
            assert_eq!(game.status().winner(), Some(winner), "{variant}\n{game}");
            assert!(game.history().len() - 8 <= first.plies.unwrap(), "{variant}\n{game}");
            wins += 1;
        }
    }
    assert!(wins > 20, "{wins}");
}
