//! Plays one game of tic-tac-toe.

use ttt_core::{
    Game,
    Player::{O, X},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(3)?;
    let moves = [(0, 0, X), (0, 2, O), (2, 2, X), (1, 1, O), (2, 0, X), (1, 0, O), (2, 1, X)];
    for (row, col, player) in moves {
        game.mark(row, col, player)?;
    }
    println!("{game}\n{}", game.describe());
    Ok(())
}
