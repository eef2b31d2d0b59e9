//! Plain negamax over every move, on an array of marks. It shares nothing with the solver.

use std::collections::HashMap;

use ttt_core::{Cell, Game, Player, Value};

/// A value, and the plies to the end unless it is a draw.
pub type Verdict = (Value, Option<usize>);

/// Higher is better for the mover: wins, the fastest first, then draws, then the slowest loss.
pub fn merit((value, plies): Verdict) -> i32 {
    value as i32 * (10_000 - plies.unwrap_or(0) as i32)
}

#[derive(Default)]
pub struct Negamax {
    size: [i32; 3],
    known: HashMap<(Vec<Option<Player>>, Player), Verdict>,
}

impl Negamax {
    /// The verdict on each legal move, in row-major order.
    pub fn moves(&mut self, game: &Game) -> Vec<(Cell, Verdict)> {
        let rules = game.rules();
        let size = [rules.rows(), rules.cols(), rules.k()].map(|n| n as i32);
        if size != self.size {
            *self = Self { size, ..Self::default() };
        }
        let mut board = game.board().unwrap();
        let mut judge =
            |cell: Cell| self.play(&mut board, cell.row * rules.cols() + cell.col, game.turn());
        game.legal_moves().unwrap().map(|cell| (cell, judge(cell))).collect()
    }

    fn play(&mut self, board: &mut [Option<Player>], index: usize, player: Player) -> Verdict {
        board[index] = Some(player);
        let verdict = if self.completes_line(board, index) {
            (Value::Win, Some(1))
        } else {
            let (value, plies) = self.best(board, player.opponent());
            (
                [Value::Win, Value::Draw, Value::Loss][(value as i32 + 1) as usize],
                plies.map(|n| n + 1),
            )
        };
        board[index] = None;
        verdict
    }

    fn best(&mut self, board: &mut [Option<Player>], player: Player) -> Verdict {
        let key = (board.to_vec(), player);
        if let Some(&verdict) = self.known.get(&key) {
            return verdict;
        }
        let free = (0..board.len()).filter(|&index| key.0[index].is_none());
        let best = free.map(|index| self.play(board, index, player)).max_by_key(|&v| merit(v));
        *self.known.entry(key).or_insert(best.unwrap_or((Value::Draw, None)))
    }

    fn completes_line(&self, board: &[Option<Player>], index: usize) -> bool {
        let [rows, cols, k] = self.size;
        let run = |down: i32, right: i32| {
            let cells =
                (1..).map(|n| (index as i32 / cols + n * down, index as i32 % cols + n * right));
            let on_board =
                cells.take_while(|(r, c)| (0..rows).contains(r) && (0..cols).contains(c));
            on_board.take_while(|(r, c)| board[(r * cols + c) as usize] == board[index]).count()
                as i32
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(d, r)| 1 + run(d, r) + run(-d, -r) >= k)
    }
}
