//! Candidates and winning moves, beside plain negamax.

use std::cmp::Reverse;

use fastrand::Rng;
use ttt_core::Variant::{Exact, Gravity, Plain, Renju};
use ttt_core::{Engine, Game, Report, Rules, SearchError, Value, winning_moves};

use crate::engine::{check, think, won};
use crate::search::{merit, verdicts};
use crate::{crowded, legal_moves, rules};

/// Checks what holds of every list, on the way and at the end.
fn candidates(game: &Game, multipv: usize, most: u64) -> Vec<Report> {
    let check_all = |reports: &[Report]| {
        reports.iter().for_each(|report| check(game, report));
        assert!(reports.is_sorted_by(|a, b| a.score >= b.score), "{reports:?}");
        let mut cells: Vec<_> = reports.iter().map(|report| report.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        assert_eq!([cells.len(), reports.len()], [multipv.min(legal_moves(game).len()); 2]);
    };
    let mut engine = Engine::new(1, 1).unwrap();
    let reports = engine.candidates(game, multipv, 0, |nodes| nodes >= most, check_all).unwrap();
    check_all(&reports);
    reports
}

fn endgames() -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(5);
    let shapes = [
        (4, 4, 3, Plain),
        (4, 4, 4, Plain),
        (7, 7, 5, Plain),
        (6, 6, 4, Exact),
        (7, 7, 5, Renju),
        (5, 5, 4, Gravity),
    ];
    shapes.repeat(20).into_iter().filter_map(move |(rows, cols, k, variant)| {
        let game = crowded(rules(rows, cols, k, variant), rng.usize(1..=8), &mut rng);
        Some(game).filter(|game| rows * cols - game.history().len() <= 8)
    })
}

#[test]
fn candidates_are_the_best_moves_and_no_value_is_a_guess() {
    for game in endgames() {
        let mut expected = verdicts(&game);
        expected.sort_by_key(|&(_, verdict)| Reverse(merit(verdict)));
        let verdict_on = |cell| expected.iter().find(|(legal, _)| *legal == cell).unwrap().1;
        for multipv in [2, 3, 99] {
            for (report, &(_, best)) in candidates(&game, multipv, u64::MAX).iter().zip(&expected) {
                let found = [(report.value.unwrap(), report.plies), verdict_on(report.cell)];
                assert_eq!(found, [best; 2], "{}\n{game}", game.rules());
            }
            for report in [0, 20, 200].into_iter().flat_map(|most| candidates(&game, multipv, most))
            {
                let (value, plies) = verdict_on(report.cell);
                assert!(report.value.is_none_or(|found| found == value && report.plies >= plies));
            }
        }
    }
}

#[test]
fn open_positions_get_distinct_estimates_on_every_kind_of_board() {
    for rules in
        [Rules::RENJU, rules(7, 7, 4, Gravity), rules(12, 12, 6, Exact), rules(12, 12, 5, Gravity)]
    {
        let mut game = Game::with_rules(rules);
        game.play_at(think(&mut Engine::new(1, 1).unwrap(), &game, 0, 0).cell).unwrap();
        candidates(&game, usize::MAX, 0);
        let reports = candidates(&game, 7, 20_000);
        assert!(reports[0].score > reports[6].score && reports[6].line.len() > 1, "{reports:?}");
        assert_eq!(reports, candidates(&game, 7, 20_000));
    }
    let none =
        Engine::new(1, 1).unwrap().candidates(&Game::new(3).unwrap(), 0, 0, |_| false, |_| ());
    assert_eq!(none, Err(SearchError::Multipv));
}

#[test]
fn a_deep_win_has_its_whole_line_and_the_depth_of_its_proof() {
    let text = "(;GM[4]SZ[15]RU[4]AB[if][hg][fh][hh][ii][ki][gj]AW[gg][ig][jh][gi][hj][ij]PL[W])";
    let game = Game::from_record(text).unwrap();
    let report = think(&mut Engine::new(64, 1).unwrap(), &game, 0, 200_000);
    assert_eq!((report.plies, report.line.len()), (Some(7), 7));

    let wins = winning_moves(&game, 7, |nodes| nodes > 1_000_000).unwrap();
    assert!(wins.iter().any(|win| (win.cell, win.plies) == (report.cell, Some(7))));
    assert_eq!(winning_moves(&game, 6, |nodes| nodes > 1_000_000), Ok(Vec::new()));
}

#[test]
fn the_lines_of_won_games_run_to_the_end_whenever_the_search_stops() {
    let (mut rng, mut proofs) = (Rng::with_seed(6), 0);
    for variant in [Plain, Exact, Renju].repeat(2) {
        let rules = rules(11, 12, 5, variant);
        let Some((game, _)) = won(rules, &mut Engine::new(4, 1).unwrap(), &mut rng) else {
            continue;
        };
        for (multipv, most) in [(1, 300), (1, 3000), (3, 3000), (3, 20_000)] {
            proofs +=
                candidates(&game, multipv, most).iter().filter(|it| it.plies > Some(5)).count();
        }
    }
    assert!(proofs >= 10, "{proofs}");
}

#[test]
fn winning_moves_are_those_of_negamax() {
    let mut found = 0;
    for game in endgames() {
        let all = verdicts(&game);
        for most in [0, 1, 2, 3, 4, 5, 6, usize::MAX] {
            let wins = all.iter().filter(|(_, it)| it.0 == Value::Win && it.1 <= Some(most));
            let listed = winning_moves(&game, most, |_| false).unwrap();
            let listed = listed.into_iter().map(|win| (win.cell, (win.value, win.plies)));
            assert!(listed.eq(wins.clone().copied()), "{most}, {}\n{game}", game.rules());
            found += wins.count();
        }
    }
    assert!(found > 100, "{found}");
}
