//! Moves, equality and names.

use std::collections::HashSet;

use fastrand::Rng;
use ttt_core::Player::{O, X};
use ttt_core::Variant::{Exact, Gravity, Plain, Renju};
use ttt_core::{
    Cell, CellNameError, Ending, Game, Move, MoveError, Rules, RulesError, Status, Variant,
};

use crate::plain_referee::PlainReferee;
use crate::{legal_moves, renju, rules};

/// Mostly avoids ending the game, so that boards get crowded with overlines and fouls. Black moves
/// more often, for the same reason. The last two boards are too large for a position.
#[test]
fn random_games() {
    let small = [
        (6, 6, 3, Exact),
        (3, 3, 1, Exact),
        (9, 8, 2, Exact),
        (6, 7, 4, Gravity),
        (4, 4, 4, Gravity),
    ];
    let renju = [(9, 9, 5, Renju), (7, 11, 5, Renju), (12, 6, 5, Renju), (1, 20, 5, Renju)];
    let long = [(1, 200, 3, Exact), (70, 2, 4, Gravity), (3, 65, 5, Renju), (63, 2, 3, Plain)];
    let large = [(33, 32, 3, Exact), (3, 350, 3, Gravity)];
    let every: Vec<_> = Variant::ALL.iter().map(|&variant| (8, 9, 5, variant)).collect();
    let (mut rng, mut fouls) = (Rng::with_seed(1), HashSet::new());
    for (rows, cols, k, variant) in [&small[..], &renju, &long, &large, &every].concat() {
        for _ in 0..(1200 / (rows * cols)).max(1) {
            let mut game = Game::with_first(rules(rows, cols, k, variant), [X, O][rng.usize(..2)]);
            let mut plain = PlainReferee::of(&game);
            for _ in 0..2 * rows * cols {
                let cell = Cell { row: rng.usize(..rows), col: rng.usize(..cols) };
                let player = if rng.u8(..4) == 0 { game.first() } else { game.turn() };
                if !plain.is_legal(cell) {
                    let is_taken = game.get(cell.row, cell.col).unwrap().is_some();
                    match game.mark(cell.row, cell.col, player) {
                        Err(MoveError::Occupied { .. }) => assert!(is_taken),
                        refusal => {
                            assert!(matches!(refusal, Err(MoveError::Floating { .. })) && !is_taken)
                        }
                    }
                    continue;
                }
                let winner = plain.winner(cell, player);
                let foul =
                    game.foul(cell.row, cell.col).unwrap().filter(|_| player == game.first());
                let status = if variant == Gravity && player == game.turn() {
                    game.drop_in(cell.col)
                } else {
                    game.mark(cell.row, cell.col, player)
                };
                assert_eq!(status.unwrap().winner(), winner, "{cell} for {player} in\n{game}");
                assert_eq!(game.last_move(), Some(Move { row: cell.row, col: cell.col, player }));
                assert_eq!(foul.is_some(), winner == Some(player.opponent()));
                let is_full = game.history().len() == rows * cols;
                let otherwise =
                    winner.map(|_| Ending::Line).or(is_full.then_some(Ending::FullBoard));
                assert_eq!(game.ending(), foul.map(Ending::Foul).or(otherwise));
                assert_eq!(game.winning_lines().count() > 0, winner == Some(player));
                assert!(
                    variant != Exact || game.winning_lines().all(|line| line.cells().len() == k)
                );
                if winner == Some(player.opponent()) {
                    fouls.insert(game.describe()[9..].to_string());
                }
                if game.status().is_over() {
                    assert_eq!(game.can_win(player), Ok(winner == Some(player)));
                    game.undo();
                    continue;
                }
                plain.set(cell, Some(player));
                if rng.usize(..rows * cols) < 20 {
                    assert_same_view(&game, &mut plain);
                }
            }
        }
    }
    let expected =
        ["overline", "double four", "double three"].map(|foul| format!("by a forbidden {foul}"));
    assert_eq!(fouls, expected.into());
}

fn assert_same_view(game: &Game, plain: &mut PlainReferee) {
    let (mut cells, black) = (plain.legal_moves(), game.first());
    assert_eq!(legal_moves(game), cells);
    cells.retain(|&cell| plain.winner(cell, black) == Some(black.opponent()));
    assert_eq!(game.forbidden_moves().collect::<Vec<_>>(), cells, "{game}");
    let free = plain.marks.iter().filter(|mark| mark.is_none()).count();
    for (player, moves) in [(game.turn(), free.div_ceil(2)), (game.turn().opponent(), free / 2)] {
        assert_eq!(game.can_win(player), Ok(plain.has_window(player, moves)), "{player}\n{game}");
    }
}

#[test]
fn can_win_counts_the_moves_left() {
    let mut rng = Rng::with_seed(1);
    for (rows, cols, k) in [(3, 3, 3), (4, 5, 4), (1, 9, 4), (6, 3, 3)].repeat(60) {
        let mut game = Game::with_rules(rules(rows, cols, k, Plain));
        while !game.status().is_over() {
            assert_same_view(&game, &mut PlainReferee::of(&game));
            game.play_at(rng.choice(legal_moves(&game)).unwrap()).unwrap();
        }
    }
}

#[test]
fn renju_by_the_book() {
    let cases = [
        ("..XX . ....X ....X", (0, 4), "X to move"), // One line runs into the edge.
        (". . ..XX ....X ....X", (2, 4), "forbidden double three"),
        (". . ..XX ....XX ....X.X", (2, 4), "forbidden double three"), // Three threes.
        (". . O.XX..O ....X ....X", (2, 4), "X to move"), // No room for a straight four.
        ("X.X.X.X", (0, 3), "forbidden double four"),
        ("XXX.XX", (0, 3), "forbidden overline"),
        ("XXX.XX ...X ...X ...X ...X", (0, 3), "Winner X at column[4]"),
        (". . ..XXX .....X .....X", (2, 5), "X to move"), // A four and a three.
        // The row's only way to a straight four would also make an overline, so it is no three.
        (".....X .....X O.XX ....XX ....XX .....X", (2, 4), "X to move"),
    ];
    for (corner, (row, col), words) in cases {
        let mut game = renju(corner);
        game.mark(row, col, X).unwrap();
        let found = game.describe().replace("O to move", "X to move");
        assert!(found.ends_with(words), "{found}\n{game}");
    }
    assert_eq!(renju("OOO.OO").mark(0, 3, O), Ok(Status::Won(O)));
}

/// OEIS A212693.
#[test]
fn connect_four_has_its_published_positions() {
    let mut games = HashSet::from([Game::with_rules(Rules::CONNECT_FOUR)]);
    for count in [7, 49, 238, 1120, 4263, 16422, 54859, 184275] {
        let children = games.iter().flat_map(|game| {
            (0..7).filter_map(|col| {
                let mut child = game.clone();
                child.drop_in(col).ok().map(|_| child)
            })
        });
        games = children.collect();
        assert_eq!(games.len(), count);
    }
}

#[test]
fn refusals() {
    let renju = |rows, cols, k| Rules::with_variant(rows, cols, k, Renju);
    assert_eq!(
        [renju(15, 15, None), renju(9, 9, Some(4))],
        [Ok(Rules::RENJU), Err(RulesError::RenjuK)]
    );
    assert!(matches!(renju(4, 4, None), Err(RulesError::RenjuTooSmall { .. })));
    assert!(renju(5, 1, None).is_ok() && renju(32, 32, None).is_ok());
    assert!(matches!(renju(25, 41, None), Err(RulesError::RenjuTooLarge { .. })));
    assert_eq!(Game::new(3).unwrap().drop_in(0), Err(MoveError::NoGravity));
    for cols in [3, 1_000_000] {
        let mut game = Game::with_rules(rules(2, cols, 3, Gravity));
        assert!(matches!(game.drop_in(cols), Err(MoveError::OutOfBounds(_))));
        assert!(game.drop_in(1).and(game.drop_in(1)).is_ok());
        assert!(matches!(game.drop_in(1), Err(MoveError::Occupied { holder: O, .. })));
    }
}

#[test]
fn equality_and_keys_know_the_variant() {
    let after = |variant, first, cells: &[(usize, usize)]| {
        let mut game = Game::with_first(rules(9, 9, 5, variant), first);
        game.mark_all(cells.iter().map(|&(row, col)| (row, col, X))).unwrap();
        game
    };
    let corner = |variant, first| after(variant, first, &[(8, 0)]);
    let games = [
        corner(Plain, X),
        corner(Exact, X),
        corner(Gravity, X),
        corner(Renju, X),
        corner(Renju, O),
        after(Renju, X, &[(4, 2), (4, 3), (2, 4), (3, 4), (4, 4)]),
        after(Renju, X, &[(4, 4), (4, 2), (4, 3), (2, 4), (3, 4)]),
    ];
    let keys: HashSet<_> = games.iter().map(|game| game.canonical_key().unwrap()).collect();
    assert_eq!((keys.len(), HashSet::from(games).len()), (7, 7));
    assert_eq!(corner(Exact, X), corner(Exact, O));

    let key = |cells| after(Gravity, X, cells).canonical_key().unwrap();
    assert_eq!(key(&[(8, 0), (8, 1)]), key(&[(8, 8), (8, 7)]));
    assert_ne!(key(&[(8, 0), (8, 1)]), key(&[(8, 0), (7, 0)]));
}

#[test]
fn a_canonical_key_joins_just_the_mirror_images() {
    for (rows, cols, variant, distinct) in [(4, 4, Plain, 3), (4, 5, Exact, 6), (1, 5, Gravity, 3)]
    {
        let empty = Game::with_rules(rules(rows, cols, 3, variant));
        let keys = legal_moves(&empty).into_iter().map(|cell| {
            let mut game = empty.clone();
            game.play_at(cell).unwrap();
            game.canonical_key().unwrap()
        });
        assert_eq!(keys.collect::<HashSet<_>>().len(), distinct);
    }
}

#[test]
fn names_of_rules() {
    for (variant, name) in
        [(Plain, "plain"), (Exact, "exact"), (Renju, "renju"), (Gravity, "gravity")]
    {
        assert_eq!((name.parse(), variant.to_string()), (Ok(variant), name.into()));
    }
    let refusal = "".parse::<Variant>().unwrap_err().to_string();
    assert!(refusal.starts_with("variant must be 'plain', 'exact', 'renju'"), "{refusal}");
    let names = [Rules::CONNECT_FOUR, rules(3, 4, 2, Plain)].map(|rules| rules.to_string());
    assert_eq!(names, ["6x7 k=4 gravity", "3x4 k=2"]);
    assert_eq!([Rules::CONNECT_FOUR, Rules::RENJU].map(Rules::actions), [Ok(7), Ok(225)]);
}

#[test]
fn cell_names() {
    let wide = rules(12, 800, 3, Plain);
    for (col, name) in [(0, "a3"), (8, "i3"), (25, "z3"), (26, "aa3"), (701, "zz3"), (702, "aaa3")]
    {
        for (row, from_bottom) in [(2, false), (9, true)] {
            assert_eq!(wide.cell_name(Cell { row, col }, from_bottom).unwrap(), name);
            let typed = format!(" {}\n", name.to_uppercase());
            assert_eq!(wide.parse_cell(&typed, from_bottom), Ok(Cell { row, col }));
        }
    }
    for from_bottom in [false, true] {
        for text in ["", "a", "7", "7a", "a+1", "a 1", "é1", "a１"] {
            assert!(matches!(
                wide.parse_cell(text, from_bottom),
                Err(CellNameError::Malformed { .. })
            ));
        }
        for text in
            ["a0", "a13", "aeu1", &format!("{}1", "z".repeat(99)), &format!("a{}", "9".repeat(99))]
        {
            assert!(matches!(
                wide.parse_cell(text, from_bottom),
                Err(CellNameError::OffBoard { .. })
            ));
        }
    }
}
