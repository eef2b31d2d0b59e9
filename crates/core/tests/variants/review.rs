//! A review agrees with itself, and with plain negamax.

use fastrand::Rng;
use ttt_core::Player::{O, X};
use ttt_core::Variant::{Exact, Gravity, Plain, Renju};
use ttt_core::{Cell, Game, Judgement, Level, Player, Review, Reviewer, Rules, Value};
use ttt_core::{best_move, solve};

use crate::search::verdicts;
use crate::{crowded, legal_moves, rules};

fn review(game: &Game, start: usize, most: u64) -> Review {
    let mut reviewer = Reviewer::new(game, start).unwrap();
    while reviewer.step(|| |nodes| nodes >= most, || false).unwrap() {}
    let review = reviewer.review();
    assert_agrees_with_itself(game, &review);
    review
}

fn position(game: &Game, moves: usize) -> Game {
    let mut position = game.clone();
    while position.history().len() > moves {
        position.undo();
    }
    position
}

fn assert_agrees_with_itself(game: &Game, review: &Review) {
    let context = format!("{game:?}\n{review:#?}");
    let value = |it: &Judgement| it.value.map(|value| value as i8);
    for (index, it) in review.moves.iter().enumerate() {
        let (Some(before), Some(after)) = (&it.before, &it.after) else { continue };
        assert!(value(before) != Some(-1) || value(after) == Some(-1), "{index}: {context}");
        assert!(value(after) != Some(1) || value(before) == Some(1), "{index}: {context}");
        if let Some(next) = review.moves.get(index + 1).and_then(|next| next.before.as_ref()) {
            assert_eq!(value(after), value(next).map(|value| -value), "{index}: {context}");
        }
        let is_best = before.line[0] == Cell { row: it.played.row, col: it.played.col };
        assert!(before.score > after.score || is_best && before.score == after.score, "{context}");
        assert!(it.better.is_none_or(|cell| !is_best && cell == before.line[0]), "{context}");
        let line = before.line.iter().map(|cell| (cell.row, cell.col, None));
        position(game, index).mark_all(line).unwrap();

        if review.losing_move == Some(index) {
            assert!(Some(it.played.player) == review.loser && it.better.is_some(), "{context}");
            assert_eq!(review.is_proved, value(before).is_some() && value(after) == Some(-1));
        }
    }
    assert!(review.losing_move.is_some() || !review.is_proved);
}

#[test]
fn every_value_and_the_losing_move_are_those_of_negamax() {
    let (mut rng, mut blamed) = (Rng::with_seed(7), 0);
    let shapes = [
        (3, 3, 3, Plain),
        (4, 4, 4, Plain),
        (6, 6, 4, Exact),
        (7, 7, 5, Renju),
        (5, 5, 4, Gravity),
    ];
    for (rows, cols, k, variant) in shapes.repeat(12) {
        let mut game = crowded(rules(rows, cols, k, variant), 8, &mut rng);
        let start = game.history().len();
        if start + 8 < rows * cols {
            continue;
        }
        let mut truth = Vec::new();
        while let Some(cell) = rng.choice(legal_moves(&game)).filter(|_| rng.f32() < 0.95) {
            truth.push((verdicts(&game), cell, game.turn()));
            game.play_at(cell).unwrap();
        }
        for most in [0, 10, 100, u64::MAX] {
            let (review, mut losing_move) = (review(&game, start, most), None);
            assert!(review.moves[..start].iter().all(|it| it.before.is_none()));
            for ((verdicts, played, player), index) in truth.iter().zip(start..) {
                let of = |cell: Cell| verdicts.iter().find(|it| it.0 == cell).unwrap().1.0;
                let best = verdicts.iter().map(|it| it.1.0).max().unwrap();
                let it = &review.moves[index];
                let (before, after) = (it.before.as_ref().unwrap(), it.after.as_ref().unwrap());
                for (found, value) in
                    [(before, best), (before, of(before.line[0])), (after, of(*played))]
                {
                    assert!(found.value.map_or(most != u64::MAX, |found| found == value), "{game}");
                }
                if review.loser == Some(*player) && best > Value::Loss {
                    losing_move = Some(index);
                }
            }
            if review.is_proved || most == u64::MAX {
                assert_eq!(review.losing_move, losing_move, "{game:?}");
                blamed += usize::from(review.is_proved);
            }
        }
    }
    assert!(blamed > 30, "{blamed}");
}

#[test]
fn a_review_of_estimates_agrees_with_itself() {
    let (mut rng, mut guessed) = (Rng::with_seed(8), 0);
    for rules in [Rules::CONNECT_FOUR, Rules::RENJU, rules(11, 11, 5, Plain)].repeat(3) {
        let mut game = Game::with_first(rules, [X, O][rng.usize(..2)]);
        while let Ok(cell) = best_move(&game, Level::Medium, rng.u64(..), |_| false) {
            game.play_at(cell).unwrap();
        }
        for most in [0, 100, 2000] {
            let review = review(&game, 0, most);
            assert_eq!(review.loser, game.status().winner().map(Player::opponent));
            guessed += usize::from(review.losing_move.is_some() && !review.is_proved);
        }
    }
    assert!(guessed >= 10, "{guessed}");
}

#[test]
fn a_cancelled_review_keeps_what_it_has_and_can_be_resumed() {
    let mut game = Game::new(3).unwrap();
    game.mark_all([(1, 1, None), (0, 1, None), (0, 0, None)]).unwrap();
    let (mut first, mut second) =
        (Reviewer::new(&game, 0).unwrap(), Reviewer::new(&game, 0).unwrap());
    let steps = [false, false, true].map(|is_cancelled| first.step(|| |_| false, || is_cancelled));
    assert_eq!(steps, [Ok(true), Ok(true), Ok(false)]);
    assert!(first.review().moves.iter().map(|it| it.after.is_some()).eq([false, false, true]));

    second.resume(first.judgements().to_vec());
    while second.step(|| |_| false, || false).unwrap() {}
    assert_eq!((second.review().losing_move, second.review().is_proved), (Some(1), true));
}

#[test]
fn the_best_move_achieves_the_proved_value_under_any_node_limit() {
    let mut rng = Rng::with_seed(9);
    let mut games = ["2372117634", "2572575527", "444555445545331"]
        .map(|columns| Game::from_record(columns).unwrap())
        .to_vec();
    games.extend((0..30).map(|_| {
        let mut game = Game::with_rules(rules(5, 5, 4, Gravity));
        while let Ok(cell) = best_move(&game, Level::Medium, rng.u64(..), |_| false) {
            game.play_at(cell).unwrap();
        }
        game
    }));
    let solve_for_previous_mover = |game: &Game| match solve(game, |_| false) {
        Ok(solution) => -(solution.value as i8),
        Err(_) => game.status().winner().is_some().into(),
    };
    for game in &games {
        for node_limit in [20, 500, 5000] {
            for (index, reviewed) in review(game, 0, node_limit).moves.iter().enumerate() {
                let before = reviewed.before.as_ref().unwrap();
                let is_in_book = game.rules() == Rules::CONNECT_FOUR && index <= 8;
                assert!(before.value.is_some() || !(is_in_book && cfg!(feature = "book")));
                let Some(value) = before.value else { continue };
                let mut after_best = position(game, index);
                after_best.play_at(before.line[0]).unwrap();
                assert_eq!(solve_for_previous_mover(&after_best), value as i8, "{index}: {game:?}");
            }
        }
    }
}

#[test]
fn a_loss_is_an_estimate_until_the_winning_reply_is_known() {
    let mut game = Game::new(3).unwrap();
    game.mark_all([(1, 1, None), (0, 1, None), (0, 0, None), (2, 2, None), (2, 1, None)]).unwrap();
    let judgement =
        |row, col, score, value| Judgement { line: vec![Cell { row, col }], score, value };
    let mut reviewer = Reviewer::new(&game, 3).unwrap();
    reviewer.resume(vec![
        judgement(1, 0, 0.0, None),
        judgement(2, 1, 0.0, None),
        judgement(2, 2, -1.0, Some(Value::Loss)),
    ]);
    let review = reviewer.review();
    assert_agrees_with_itself(&game, &review);
    let before = review.moves[3..].iter().map(|it| it.before.as_ref().unwrap());
    assert!(before.map(|it| (it.score, it.value)).eq([(-0.999, None), (0.999, None)]));
}

#[test]
fn an_unproved_move_ranks_just_below_a_proved_draw() {
    let mut game = Game::new(3).unwrap();
    game.play(0, 0).unwrap();
    let judgement =
        |row, score, value| Judgement { line: vec![Cell { row, col: 1 }], score, value };
    let mut reviewer = Reviewer::new(&game, 0).unwrap();
    reviewer.resume(vec![judgement(0, -0.3, None), judgement(1, 0.0, Some(Value::Draw))]);
    let only = &reviewer.review().moves[0];
    assert_eq!(only.before.as_ref().unwrap().line, [Cell { row: 1, col: 1 }]);
    assert!((only.after.as_ref().unwrap().score + 0.001).abs() < 1e-9 && only.better.is_none());
}

#[test]
fn a_move_out_of_turn_is_not_reviewed() {
    let mut game = Game::new(3).unwrap();
    game.mark_all([(1, 1, Some(X)), (0, 0, Some(X)), (0, 1, Some(O)), (2, 2, Some(X))]).unwrap();
    let review = review(&game, 0, u64::MAX);
    assert!(review.moves.iter().map(|it| it.after.is_some()).eq([true, false, true, true]));
    assert_eq!((review.loser, review.losing_move), (Some(O), None));
}
