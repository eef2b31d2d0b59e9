//! The board's claims about threats, on which proofs rest, beside the referee trying every move. And
//! its network, beside the trainer's.

use std::vec::Vec;

use super::{FiveBoard, Tables};
use crate::game::Game;
use crate::random::generator;
use crate::rules::{Cell, Rules, Variant};
use crate::search::engine::board::{Move, SearchBoard, Situation};

fn moves(game: &Game) -> Vec<Cell> {
    game.legal_moves().unwrap().collect()
}

/// Whether the side that makes this move has won within so many plies, whatever the replies.
fn wins_by(game: &mut Game, cell: Cell, plies: i32) -> bool {
    let mover = game.turn();
    let status = game.play_at(cell).unwrap();
    let wins = match status.is_over() {
        true => status.winner() == Some(mover),
        false => plies > 1 && moves(game).into_iter().all(|reply| loses_by(game, reply, plies - 1)),
    };
    game.undo();
    wins
}

fn loses_by(game: &mut Game, cell: Cell, plies: i32) -> bool {
    let mover = game.turn();
    let status = game.play_at(cell).unwrap();
    let loses = match status.is_over() {
        true => status.winner() == Some(mover.opponent()),
        false => plies > 1 && moves(game).into_iter().any(|reply| wins_by(game, reply, plies - 1)),
    };
    game.undo();
    loses
}

#[test]
fn situations_are_true() {
    let (mut rng, mut seen) = (generator(1), [0; 5]);
    for variant in [Variant::Plain, Variant::Exact, Variant::Renju, Variant::Renju].repeat(6) {
        let mut game =
            Game::with_rules(Rules::with_variant(rng.usize(6..10), 8, 5, variant).unwrap());
        let tables = Tables::new(game.rules()).unwrap();
        let mut board = FiveBoard::new(&tables, &game);
        loop {
            let (mut cells, mut listed) = (moves(&game), Vec::new());
            let situation = board.situation();
            let mut losing = |kind: usize, is_spared: &dyn Fn(Cell) -> bool, plies| {
                seen[kind] += 1;
                cells.iter().all(|&cell| is_spared(cell) || loses_by(&mut game, cell, plies))
            };
            let is_true = match situation {
                Situation::Lost(_) => losing(0, &|_| false, 2),
                Situation::Forced(mv) => losing(1, &|cell| cell == board.cell(mv), 2),
                Situation::Threatened => {
                    board.moves(true, &mut listed);
                    losing(2, &|cell| listed.iter().any(|rated| board.cell(rated.mv()) == cell), 4)
                }
                Situation::Won(mv, plies) => {
                    seen[3 + plies as usize / 2] += 1;
                    wins_by(&mut game, board.cell(mv), plies)
                }
                Situation::Drawn | Situation::Quiet => {
                    cells.iter().all(|&cell| !wins_by(&mut game, cell, 1))
                }
            };
            assert!(is_true, "{variant} {situation:?}\n{game}");
            assert_eq!(board.evaluate(), FiveBoard::new(&tables, &game).evaluate());

            // A move that is taken back must leave no trace.
            rng.shuffle(&mut cells);
            let Some(cell) = cells.into_iter().find(|&cell| {
                let mv = board.number(cell);
                assert_eq!(board.is_playable(mv), !loses_by(&mut game, cell, 1));
                board.make(mv);
                board.unmake(mv);
                !game.clone().play_at(cell).unwrap().is_over()
            }) else {
                break;
            };
            game.play_at(cell).unwrap();
            board.make(board.number(cell));
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

/// `train/samples.py` describes the file. Its floats add in another order, so a number may be a little off.
#[test]
fn the_network_is_the_trainers() {
    let samples = include_str!("samples.txt").lines();
    assert!(samples.clone().count() > 10);
    for sample in samples {
        let [variant, moves, expected] = sample.split(':').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let game =
            Game::with_rules(Rules::with_variant(8, 11, 5, variant.parse().unwrap()).unwrap());
        let tables = Tables::new(game.rules()).unwrap();
        let (mut board, mut listed) = (FiveBoard::new(&tables, &game), Vec::new());
        for mv in moves.split_whitespace().map(|mv| mv.parse::<Move>().unwrap()) {
            // The network catches up with a few marks at a time, and forgets those taken back.
            board.make(mv);
            if mv % 3 == 0 {
                board.evaluate();
                board.unmake(mv);
                board.make(mv);
            } else if mv % 3 == 1 {
                board.evaluate();
            }
        }
        board.moves(false, &mut listed);
        let found = [board.evaluate()].into_iter().chain(listed.iter().map(|it| it.rating()));
        let expected = expected.split_whitespace().map(|it| it.parse::<i32>().unwrap());
        assert_eq!(expected.clone().count(), 1 + listed.len());
        for (place, (found, expected)) in found.zip(expected).enumerate() {
            assert!(found.abs_diff(expected) <= 2, "{found} at {place} in {sample}");
        }
    }
}
