//! Each variant beside a plain referee.

mod analysis;
mod boards;
mod engine;
mod gravity;
mod plain_referee;
mod referee;
mod review;
mod search;

use fastrand::Rng;
use ttt_core::Player::{O, X};
use ttt_core::{Cell, Game, Player, Rules, Status, Variant};

type Board = Vec<Option<Player>>;

fn rules(rows: usize, cols: usize, k: usize, variant: Variant) -> Rules {
    Rules::with_variant(rows, cols, k, variant).unwrap()
}

fn legal_moves(game: &Game) -> Vec<Cell> {
    game.legal_moves().unwrap().collect()
}

/// A renju game with this picture in its top left corner. X is black.
fn renju(corner: &str) -> Game {
    let mut game = Game::with_rules(Rules::RENJU);
    let rows = corner.split_whitespace().enumerate();
    for (row, (col, mark)) in
        rows.flat_map(|(row, text)| text.chars().enumerate().map(move |c| (row, c)))
    {
        if mark == 'X' || mark == 'O' {
            assert_eq!(
                game.mark(row, col, if mark == 'X' { X } else { O }),
                Ok(Status::InProgress)
            );
        }
    }
    game
}

/// Plays on until so many cells are free, by moves that do not end the game, if it can.
fn crowded(rules: Rules, free: usize, rng: &mut Rng) -> Game {
    let mut game = Game::with_first(rules, [X, O][rng.usize(..2)]);
    while game.history().len() + free < rules.rows() * rules.cols() {
        let mut cells = legal_moves(&game);
        rng.shuffle(&mut cells);
        let mut goes_on = |cell| !game.play_at(cell).unwrap().is_over() || game.undo().is_none();
        if !cells.into_iter().any(&mut goes_on) {
            break;
        }
    }
    game
}
