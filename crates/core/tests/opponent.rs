//! The opponent's levels, and playouts. Searches stop on a count of nodes, so none is timed.

use std::collections::HashSet;

use ttt_core::{BoardReader, Cell, Game, Level, Player, Rules, Value, best_move, playouts, solve};

fn level(number: usize) -> Level {
    Level::new(number).unwrap()
}

fn choose(game: &Game, level: Level, seed: u64) -> Cell {
    best_move(game, level, seed, |nodes| level == Level::Hard && nodes > 2000).unwrap()
}

/// How often each level wins, with each beginning half of the games.
fn wins(rules: Rules, levels: [Level; 2], games: u64) -> [u64; 2] {
    let mut wins = [0; 2];
    for round in 0..games {
        let mut game = Game::with_first(rules, [Player::X, Player::O][round as usize % 2]);
        while !game.status().is_over() {
            let seed = round * 1000 + game.history().len() as u64;
            let Cell { row, col } = choose(&game, levels[game.turn() as usize - 1], seed);
            game.play(row, col).unwrap();
        }
        game.status().winner().inspect(|&winner| wins[winner as usize - 1] += 1);
    }
    wins
}

/// A game on 15x15 whose top left corner is this picture.
fn five_in_a_row(corner: &str) -> Game {
    let rows = corner.split_whitespace().chain(std::iter::repeat("")).take(15);
    let text = rows.map(|row| format!("{row:.<15}\n")).collect::<String>();
    BoardReader::new().k(5).first(None).read(&text).unwrap()
}

#[test]
fn on_3x3_each_of_the_first_levels_loses_less_often_and_the_others_never() {
    let rules = Rules::new(3, 3, 3).unwrap();
    let results: Vec<_> = (1..10).map(|it| wins(rules, [level(it), Level::Hard], 400)).collect();
    let (wins, losses): (Vec<_>, Vec<_>) = results.into_iter().map(<(_, _)>::from).unzip();
    assert!(wins == [0; 9] && losses[4..] == [0; 5], "{losses:?}");
    assert!(losses[..4].is_sorted_by(|a, b| a > b) && losses[2] > 10, "{losses:?}");
}

/// `python/benchmarks/levels.py` measures the higher steps, whose games take longer.
#[test]
fn each_level_takes_most_of_the_points_from_the_one_below() {
    for rules in [Rules::GOMOKU, Rules::CONNECT_FOUR] {
        for number in 2..=6 {
            let [lost, won] = wins(rules, [level(number - 1), level(number)], 80);
            let percent = (80 + won - lost) * 100 / 160;
            assert!((55..=92).contains(&percent), "{rules}: level {number} took {percent}%");
        }
    }
}

#[test]
fn every_level_wins_and_all_but_the_first_block_with_no_time_at_all() {
    let block = five_in_a_row("XOOOO ... X.X");
    let win = five_in_a_row("XOOOO O.O XX.XX");
    for number in 1..=10 {
        let share = |game, row, col| {
            let choice = |seed| best_move(game, level(number), seed, |_| true);
            (0..100).filter(|&seed| choice(seed) == Ok(Cell { row, col })).count()
        };
        let blocks = if number == 1 { 50..=80 } else { 100..=100 };
        assert!(share(&win, 2, 2) == 100 && blocks.contains(&share(&block, 0, 5)), "{number}");
    }
}

#[test]
fn a_level_is_a_number_or_a_name() {
    let names = ["1", "easy", "medium", "4", "5", "6", "7", "8", "9", "hard"];
    for (name, number) in names.into_iter().zip(1..) {
        assert_eq!([name.parse(), number.to_string().parse()], [Ok(level(number)); 2]);
        assert_eq!((level(number).to_string(), level(number).number()), (name.into(), number));
    }
    assert!(["0", "11", "-1", "", "Hard"].iter().all(|name| name.parse::<Level>().is_err()));
}

#[test]
fn hard_sees_two_open_threes_coming() {
    let corner = ". . . .....XX ....X ....X . . . . . . . . O....O....O...O";
    let mut game = five_in_a_row(corner);
    assert_eq!(solve(&game, |nodes| nodes > 100_000).unwrap().value, Value::Win);
    assert_eq!(best_move(&game, Level::Hard, 0, |n| n > 100_000), Ok(Cell { row: 3, col: 4 }));

    // With O to move, it has to play among those lines.
    game.mark(0, 14, Player::X).unwrap();
    let Cell { row, col } = choose(&game, Level::Hard, 0);
    assert!((2..=6).contains(&row) && (3..=7).contains(&col), "{row}, {col}");
}

#[test]
fn hard_keeps_a_won_game_won() {
    let mut game = Game::with_rules(Rules::new(9, 9, 4).unwrap());
    while !game.status().is_over() {
        let value = if game.turn() == Player::X { Value::Win } else { Value::Loss };
        assert_eq!(solve(&game, |nodes| nodes > 1_000_000).unwrap().value, value);
        let cell = best_move(&game, Level::Hard, 0, |nodes| nodes > 100_000).unwrap();
        game.play(cell.row, cell.col).unwrap();
    }
    assert_eq!(game.status().winner(), Some(Player::X));
}

#[test]
fn the_seed_chooses_among_equal_moves() {
    let choices = |board: &str| {
        let game = board.parse().unwrap();
        (0..1000).map(|seed| choose(&game, Level::Hard, seed)).collect::<HashSet<_>>().len()
    };
    assert_eq!([".../.../...", ".../.X./...", "X../.../..."].map(choices), [9, 4, 1]);
}

/// The exact chances of X's win, O's win and a draw, by following every game.
fn odds(game: &mut Game) -> [f64; 3] {
    let moves: Vec<_> = game.legal_moves().unwrap().collect();
    let mut sum = [0.0; 3];
    if moves.is_empty() {
        sum[game.status().winner().map_or(2, |winner| winner as usize - 1)] = 1.0;
    }
    for cell in &moves {
        game.play(cell.row, cell.col).unwrap();
        sum.iter_mut().zip(odds(game)).for_each(|(sum, odds)| *sum += odds / moves.len() as f64);
        game.undo();
    }
    sum
}

/// The shares of X's wins, O's wins and draws, in random games that the referee judges.
fn refereed(game: &Game, count: u32) -> [f64; 3] {
    let (mut rng, mut shares) = (fastrand::Rng::with_seed(1), [0.0; 3]);
    let mut cells: Vec<_> = game.legal_moves().unwrap().collect();
    for _ in 0..count {
        let mut game = game.clone();
        rng.shuffle(&mut cells);
        let winner = cells.iter().find_map(|cell| game.play(cell.row, cell.col).unwrap().winner());
        shares[winner.map_or(2, |winner| winner as usize - 1)] += 1.0 / f64::from(count);
    }
    shares
}

fn assert_playouts_near(game: &Game, count: u64, expected: [f64; 3], margin: f64) {
    let tally = playouts(game, count, 7, |_| false).unwrap();
    assert_eq!(tally.x_wins + tally.o_wins + tally.draws, count);
    for (found, expected) in [tally.x_wins, tally.o_wins, tally.draws].into_iter().zip(expected) {
        assert!((found as f64 / count as f64 - expected).abs() < margin, "{tally:?}\n{game}");
    }
}

#[test]
fn playouts_match_the_exact_odds() {
    for (board, k) in [(".../.../...", 3), ("X../.../...", 3), ("OO../..X.", 3), ("|.|.|.|", 1)] {
        let mut game = BoardReader::new().k(k).first(None).read(board).unwrap();
        let expected = odds(&mut game);
        assert_playouts_near(&game, 200_000, expected, 0.004);
    }
}

#[test]
fn playouts_match_the_referee_on_every_width_of_bitboard() {
    for (rows, cols, k) in [(6, 6, 5), (3, 40, 5), (15, 15, 8), (20, 20, 2), (32, 32, 10)] {
        let mut game = Game::with_rules(Rules::new(rows, cols, k).unwrap());
        game.play(rows / 2, cols - 1).unwrap();
        assert_playouts_near(&game, 10_000, refereed(&game, 5000), 0.03);
    }
}

/// Python on Windows overflows its stack before its limit on recursion if each level holds more.
#[test]
fn an_engine_keeps_its_tables_off_the_stack() {
    assert!(size_of::<ttt_core::Engine>() <= 128);
}
