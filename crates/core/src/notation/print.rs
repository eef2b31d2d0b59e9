//! A game as people read it.

use alloc::{format, string::String};
use core::fmt;

use crate::game::Game;
use crate::rules::{Ending, LimitError, LineKind, Player, Status};

impl Game {
    /// The board as rows like `|X| |O|`, joined by newlines.
    pub fn to_board(&self) -> Result<String, LimitError> {
        let (board, mut text) = (self.board()?, String::new());
        text.try_reserve_exact(2 * (board.len() + self.rules().rows()))?;
        for row in board.chunks(self.rules().cols()) {
            text.extend(row.iter().flat_map(|mark| ['|', mark.map_or(' ', Player::letter)]));
            text.push_str("|\n");
        }
        text.pop();
        Ok(text)
    }

    /// `Winner X at row[3]`, `Draw` or `O to move`. These words are for people, so count from 1.
    ///
    /// A win names the first of the [`winning_lines`](Self::winning_lines). `diagonal[1]` runs
    /// down to the right, and `diagonal[2]` down to the left. A forbidden move gives words such as
    /// `Winner O by a forbidden double three`.
    pub fn describe(&self) -> String {
        if let Some(Ending::Foul(foul)) = self.ending() {
            return format!("Winner {} by a forbidden {foul}", self.turn());
        }
        match self.status().winner().zip(self.winning_lines().next()) {
            Some((winner, line)) => {
                let (name, number) = match line.kind() {
                    LineKind::Row => ("row", line.start().row + 1),
                    LineKind::Column => ("column", line.start().col + 1),
                    LineKind::Diagonal => ("diagonal", 1),
                    LineKind::AntiDiagonal => ("diagonal", 2),
                };
                format!("Winner {winner} at {name}[{number}]")
            }
            None if self.status() == Status::Draw => "Draw".into(),
            None => format!("{} to move", self.turn()),
        }
    }
}

/// Writes [`Game::to_board`]. An error here would make `to_string` panic, so a board with too
/// many cells writes a one-line summary.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, cols) = (self.rules().rows(), self.rules().cols());
        match self.to_board() {
            Ok(board) => f.write_str(&board),
            Err(_) => write!(f, "{rows}x{cols} board, too large to print: {}", self.describe()),
        }
    }
}
