//! The stones that a manager has sent. The engine's are X's.

use ttt_core::{BoardReader, Cell, Game, Move, Player, Rules};

use crate::Result;

/// The stones need not be in the order of play, and the rule may still change, so a game is made
/// anew from them for each command.
#[derive(Clone)]
pub struct Position {
    pub stones: Vec<Move>,
    pub turn: Player,
}

impl Default for Position {
    fn default() -> Self {
        Self { stones: Vec::new(), turn: Player::X }
    }
}

impl Position {
    /// If the stones take turns, the last one says who is to move. Otherwise the engine is.
    pub fn after(stones: Vec<Move>) -> Self {
        let in_turn = stones.windows(2).all(|pair| pair[0].player != pair[1].player);
        let last = stones.last().filter(|_| in_turn);
        Self { turn: last.map_or(Player::X, |stone| stone.player.opponent()), stones }
    }

    /// The same stones, with `turn` to move.
    pub fn for_side(&self, turn: Player) -> Self {
        Self { stones: self.stones.clone(), turn }
    }

    pub fn play(mut self, Cell { row, col }: Cell) -> Self {
        self.stones.push(Move { row, col, player: self.turn });
        Self { turn: self.turn.opponent(), ..self }
    }

    pub fn take_back(&mut self, Cell { row, col }: Cell) -> Result<()> {
        let place = self.stones.iter().position(|stone| (stone.row, stone.col) == (row, col));
        self.turn = self.stones.remove(place.ok_or("that cell has no stone")?).player;
        Ok(())
    }

    /// The same position, with each stone given to the other player.
    pub fn swapped(mut self) -> Self {
        self.stones.iter_mut().for_each(|stone| stone.player = stone.player.opponent());
        Self { turn: self.turn.opponent(), ..self }
    }

    pub fn count(&self, player: Player) -> usize {
        self.stones.iter().filter(|stone| stone.player == player).count()
    }

    pub fn game(&self, rules: Rules) -> Result<Game> {
        let mut board = vec![vec!["."; rules.cols()]; rules.rows()];
        for &Move { row, col, player } in &self.stones {
            match board.get_mut(row).and_then(|cells| cells.get_mut(col)) {
                Some(cell @ &mut ".") => *cell = if player == Player::X { "X" } else { "O" },
                Some(_) => return Err(format!("{col},{row} already has a stone").into()),
                None => return Err(format!("{col},{row} is off the board").into()),
            }
        }
        let (turn, other) = (self.turn, self.turn.opponent());
        let first = if self.count(turn) < self.count(other) { other } else { turn };

        // The side to move is the opponent of whoever moved last, so their last stone comes last.
        let (mut game, mut moves) = (Game::with_first(rules, first), self.stones.clone());
        let last = moves.iter().rposition(|stone| stone.player == other);
        moves[last.unwrap_or(self.stones.len())..].reverse();
        if game.mark_all(moves.iter().map(|m| (m.row, m.col, m.player))).is_err() {
            // Played in this order, a line of six may have passed through a winning five. The board
            // reader looks for an order that is legal.
            game = BoardReader::new().rules(rules).first(first).read_cells(&board)?;
        }
        if game.turn() != turn && !game.status().is_over() {
            return Err("it is the opponent's turn".into());
        }
        Ok(game)
    }
}
