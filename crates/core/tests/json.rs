//! Saved games. The Python tests cover damaged files.

mod support;

use proptest::prelude::*;
use ttt_core::{Game, MAX_MOVES, MAX_SIDE, MAX_TEXT, Player, Rules, Status};

#[test]
fn format_1_loads() {
    let text = include_str!("data/saved/format-1.json");
    let game = Game::from_json(text).unwrap();
    assert_eq!(game.to_string(), "|X|X| | | |\n| | |O| | |\n| | | |O| |\n| | | | |O|");
    assert_eq!((game.first(), game.status()), (Player::O, Status::Won(Player::O)));
    assert_eq!(game.to_json(), text.trim_end());
}

#[test]
fn the_longest_game_is_short_enough_to_load() {
    let mut game = Game::new(MAX_SIDE).unwrap();
    let empty = game.to_json().len();
    game.play(MAX_SIDE - 1, MAX_SIDE - 1).unwrap();
    let move_and_comma = game.to_json().len() - empty + 1;
    assert!(empty + MAX_MOVES * move_and_comma < MAX_TEXT);
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn any_game_loads_whole(
        first in 1..=2i64,
        k in 1..=6usize,
        moves in prop::collection::vec((0..6usize, 0..4usize, 1..=2i64), 0..40),
    ) {
        let mut game = Game::with_first(Rules::new(6, 4, k).unwrap(), first.try_into().unwrap());
        for (row, col, player) in moves {
            _ = game.mark(row, col, player.try_into().unwrap());
        }
        let twin = Game::from_json(&game.to_json()).unwrap();
        prop_assert!(twin == game && twin.first() == game.first());
        prop_assert!(twin.history().eq(game.history()));
    }
}
