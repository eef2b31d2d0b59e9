//! The solver for gravity beside plain negamax and published results, and the levels at Connect Four.

use std::collections::HashSet;

use fastrand::Rng;
use ttt_core::Player::{O, X};
use ttt_core::Variant::Gravity;
use ttt_core::{Cell, Engine, Game, Player, Rules, Value, solve};

use crate::engine::think;
use crate::search::assert_searches_agree;
use crate::{legal_moves, rules};

/// Marks for either side, in any order, until so many cells are free. Each one blocks a win in one if
/// there is any, or the game would seldom last. `None` if it has ended even so.
fn crowded(rules: Rules, free: usize, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::with_rules(rules);
    while game.history().len() + free < rules.rows() * rules.cols() {
        let mut marks: Vec<_> =
            legal_moves(&game).into_iter().flat_map(|cell| [(cell, X), (cell, O)]).collect();
        rng.shuffle(&mut marks);
        let mut wins = |&&(cell, player): &&(Cell, Player)| {
            (game.mark(cell.row, cell.col, player).unwrap().is_over(), game.undo()).0
        };
        let &(cell, player) = marks.iter().find(&mut wins).unwrap_or(&marks[0]);
        if game.mark(cell.row, cell.col, player.opponent()).unwrap().is_over() {
            return None;
        }
    }
    Some(game)
}

#[test]
fn every_width_of_word_agrees_with_negamax() {
    let rounds = std::env::var("TTT_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let narrow = [(6, 7, 4), (5, 5, 4), (6, 4, 4), (4, 5, 3), (1, 14, 3), (7, 8, 5), (31, 2, 4)];
    let (wide, too_wide) = ([(9, 7, 5), (61, 2, 6)], [(32, 4, 6), (62, 2, 6)]);
    let (mut rng, mut verdicts) = (Rng::with_seed(4), HashSet::new());
    for (rows, cols, k) in [&narrow[..], &wide, &too_wide].concat().repeat(rounds) {
        let free = rng.usize(6..=if rows == 1 { 8 } else { 12 });
        let game = (0..1000).find_map(|_| crowded(rules(rows, cols, k, Gravity), free, &mut rng));
        verdicts.insert(assert_searches_agree(&game.unwrap(), 0));
    }
    for verdict in [(Value::Win, Some(9)), (Value::Loss, Some(8)), (Value::Draw, None)] {
        assert!(verdicts.contains(&verdict), "{verdict:?}");
    }
}

/// Random positions seldom show this: following up does not win where the mover can take the cell that
/// is left over in the column of the threat.
#[test]
fn a_cell_with_no_partner_may_go_to_either_side() {
    let picture = ".X..X.. .X..X.O .XOXOXX .OOXOOO OXOXOOO OXXOOXX OXXXXOX XXXOOOX XOXXOXX";
    let mut game = Game::with_rules(rules(9, 7, 5, Gravity));
    for (i, mark) in picture.replace(' ', "").char_indices().rev().filter(|&(_, mark)| mark != '.')
    {
        game.mark(i / 7, i % 7, if mark == 'X' { X } else { O }).unwrap();
    }
    assert_eq!(assert_searches_agree(&game, 0), (Value::Win, Some(11)));
}

/// John Tromp's table of Connect Four on other boards.
#[test]
fn published_values() {
    for (rows, cols, value) in [
        (4, 4, Value::Draw),
        (4, 6, Value::Loss),
        (5, 5, Value::Draw),
        (6, 4, Value::Draw),
        (4, 7, Value::Draw),
    ] {
        let game = Game::with_rules(rules(rows, cols, 4, Gravity));
        assert_eq!(solve(&game, |_| false).unwrap().value, value, "{rows}x{cols}");
    }
}

#[test]
fn the_engine_opens_in_the_middle_column() {
    for seed in 0..5 {
        let report = think(
            &mut Engine::new(1, 1).unwrap(),
            &Game::with_rules(rules(7, 7, 4, Gravity)),
            seed,
            20_000,
        );
        assert_eq!((report.cell.col, report.value), (3, None));
    }
}
