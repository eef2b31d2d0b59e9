//! Recorded games, counted games, and the edges of the interface.

use ttt_core::Player::{O, X};
use ttt_core::{
    Game, LimitError, MAX_MOVES, MAX_SIDE, MoveError, Player, Rules, RulesError, Status,
};

fn records(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn game(rows: usize, cols: usize, k: usize) -> Game {
    Game::with_rules(Rules::new(rows, cols, k).unwrap())
}

#[test]
fn recorded_games() {
    let mut current = game(1, 1, 1);
    for record in records(include_str!("data/games.txt")) {
        let words: Vec<_> = record.split(' ').collect();
        let int = |place: usize| words[place].parse::<i64>().unwrap();
        match words[0] {
            "game" => current = game(int(1) as usize, int(2) as usize, int(3) as usize),
            "undo" => assert!(current.undo().is_some()),
            "says" => assert_eq!(current.describe(), words[1..].join(" ")),
            _ => {
                let mark = |player| current.mark(int(1) as usize, int(2) as usize, player);
                let result = match Player::try_from(int(3)).map(mark) {
                    Err(_) => "player",
                    Ok(Err(MoveError::OutOfBounds(_))) => "bounds",
                    Ok(Err(MoveError::GameOver { .. })) => "over",
                    Ok(Err(MoveError::Occupied { .. })) => "occupied",
                    Ok(result) => &result.unwrap().winner().map_or(0, Player::number).to_string(),
                };
                assert_eq!(result, words[4], "{record}");
            }
        }
    }
}

#[test]
fn counted_games() {
    fn count(game: &mut Game, totals: &mut [usize; 3]) {
        match game.status() {
            Status::Won(player) => totals[usize::from(player.number()) - 1] += 1,
            Status::Draw => totals[2] += 1,
            _ => {}
        }
        for cell in game.legal_moves().unwrap().collect::<Vec<_>>() {
            game.play(cell.row, cell.col).unwrap();
            count(game, totals);
            game.undo();
        }
    }

    for record in records(include_str!("counts.txt")) {
        let numbers: Vec<usize> = record.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut totals = [0; 3];
        count(&mut game(numbers[0], numbers[1], numbers[2]), &mut totals);
        assert_eq!(totals, numbers[3..]);
    }
}

#[test]
fn bad_rules() {
    assert!(matches!(Game::new(0), Err(RulesError::Empty { .. })));
    assert!(matches!(Rules::new(3, 0, 1), Err(RulesError::Empty { .. })));
    assert!(matches!(Rules::new(3, MAX_SIDE + 1, 3), Err(RulesError::TooLarge { .. })));
    assert!(matches!(Rules::new(3, 4, 0), Err(RulesError::InvalidK { .. })));
    assert!(matches!(Rules::with_optional_k(3, 4, None), Err(RulesError::MissingK { .. })));
    assert_eq!(Rules::new(3, 4, 5).unwrap_err().to_string(), "k must be from 1 to 4, not 5");
}

#[test]
fn errors_name_the_values() {
    let mut game = game(2, 3, 2);
    game.mark(1, 1, X).unwrap();
    assert_eq!(game.play(1, 1).unwrap_err().to_string(), "cell (1, 1) already holds X");
    assert_eq!(game.play(2, 0).unwrap_err().to_string(), "cell (2, 0) is off the 2x3 board");
    let refusal = game.mark_all([(0, 0, X), (0, 1, O)]).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "moves[1]: cannot mark cell (0, 1): the game is over, won by X"
    );
    assert_eq!((game.status(), game.history().len()), (Status::InProgress, 1));
}

#[test]
fn long_lines_win_on_their_last_mark() {
    for (n, k) in [(70_000, 70_000), (70_001, 70_000)] {
        let mut game = game(n, n, k);
        let middle_last = (0..k).step_by(2).chain((1..k).step_by(2));
        assert_eq!(game.mark_all(middle_last.map(|i| (i, n - 1 - i, O))), Ok(Status::Won(O)));
        assert_eq!(game.winning_lines().map(|line| line.cells().len()).collect::<Vec<_>>(), [k]);
    }
}

#[test]
fn equality_is_rules_marks_and_turn() {
    let after = |k, moves: &[(usize, usize, Player)]| {
        let mut game = game(4, 4, k);
        game.mark_all(moves.iter().copied()).unwrap();
        game
    };
    let game = after(3, &[(0, 0, X), (1, 1, X), (0, 1, O)]);
    assert_eq!(game, after(3, &[(1, 1, X), (0, 0, X), (0, 1, O)]));
    assert_ne!(game, after(4, &[(0, 0, X), (1, 1, X), (0, 1, O)]));
    assert_ne!(game, after(3, &[(0, 1, O), (0, 0, X), (1, 1, X)]));
    assert_ne!(game, after(3, &[(0, 0, X), (1, 1, O), (0, 1, O)]));
    assert_ne!(game, after(3, &[(0, 0, X), (1, 1, X), (0, 1, O), (3, 3, O)]));
}

#[test]
fn calls_that_visit_every_cell_have_a_limit() {
    assert_eq!(game(1024, 1024, 5).board().unwrap().len(), 1 << 20);
    let large = game(1024, 1025, 5);
    assert!(large.board().is_err() && large.legal_moves().is_err() && large.to_board().is_err());
    assert_eq!(large.to_string(), "1024x1025 board, too large to print: X to move");
}

#[test]
fn moves_have_a_limit() {
    let mut game = Game::new(2049).unwrap();
    let player = |i: usize| if (i / 2048 / 2 + i % 2048).is_multiple_of(2) { X } else { O };
    game.mark_all((0..MAX_MOVES).map(|i| (i / 2048, i % 2048, player(i)))).unwrap();
    assert_eq!(game.play(2048, 0), Err(MoveError::Limit(LimitError::Moves)));
    assert_eq!(game.get(2047, 2047), Ok(Some(player(MAX_MOVES - 1))));
    game.undo();
    assert_eq!(game.play(2048, 0), Ok(Status::InProgress));
}
