//! Reading boards, against the positions that a search of all play finds, and reading any text.

mod support;

use std::collections::HashSet;

use proptest::prelude::*;
use ttt_core::{
    BoardError, BoardReader, Game, ImpossibleError, Player, Reader, RecordFormat, RecordReader,
    Rules,
};

type Board = Vec<Option<Player>>;

/// Every board that play reaches. With `first` the players take turns.
fn explore(game: &mut Game, first: Option<Player>, boards: &mut HashSet<Board>) {
    if boards.insert(game.board().unwrap()) {
        for cell in game.legal_moves().unwrap().collect::<Vec<_>>() {
            for player in [Player::X, Player::O] {
                if first.is_none() || player == game.turn() {
                    game.mark(cell.row, cell.col, player).unwrap();
                    explore(game, first, boards);
                    game.undo();
                }
            }
        }
    }
}

/// The games that the reader gives for all 3^cells boards, each checked against `explore`.
fn read_every_board(rows: usize, cols: usize, k: usize, first: Option<Player>) -> Vec<Game> {
    let mut reachable = HashSet::new();
    let rules = Rules::new(rows, cols, k).unwrap();
    explore(&mut Game::with_first(rules, first.unwrap_or(Player::X)), first, &mut reachable);
    let mut games = Vec::new();
    for number in 0..3usize.pow((rows * cols) as u32) {
        let digits: Vec<_> = (0..rows * cols).map(|i| number / 3usize.pow(i as u32) % 3).collect();
        let board: Board =
            digits.iter().map(|&digit| Player::try_from(digit as i64).ok()).collect();
        let cells: Vec<_> = digits.iter().map(|&digit| ["", "X", "O"][digit]).collect();
        match BoardReader::new()
            .k(k)
            .first(first)
            .read_cells(&cells.chunks(cols).collect::<Vec<_>>())
        {
            Ok(game) => {
                assert!(reachable.contains(&board), "{game}");
                assert_eq!(game.board(), Ok(board));
                if let Some(first) = first {
                    let turns = [first, first.opponent()].into_iter().cycle();
                    assert!(game.history().zip(turns).all(|(mark, turn)| mark.player == turn));
                }
                games.push(game);
            }
            Err(error) => {
                assert!(
                    matches!(error, BoardError::Impossible(_)) && !reachable.contains(&board),
                    "{cells:?}"
                );
            }
        }
    }
    games
}

#[test]
fn exactly_the_reachable_boards_are_read() {
    for (rows, cols, k) in
        [(1, 9, 3), (8, 1, 2), (2, 4, 2), (2, 5, 3), (3, 3, 1), (3, 3, 2), (3, 3, 3)]
    {
        for first in [Some(Player::X), Some(Player::O), None] {
            assert!(!read_every_board(rows, cols, k, first).is_empty());
        }
    }
}

#[test]
fn keys_count_the_positions() {
    for (rows, cols, positions, classes) in [(3, 3, 5478, 765), (3, 2, 265, 75), (2, 3, 265, 75)] {
        let games = read_every_board(rows, cols, 3, Some(Player::X));
        let count = |key: fn(&Game) -> _| {
            games.iter().map(key).collect::<Result<HashSet<_>, _>>().unwrap().len()
        };
        assert_eq!([games.len(), count(Game::key)], [positions; 2]);
        assert_eq!(count(Game::canonical_key), classes);
    }
}

#[test]
fn keys_tell_rules_and_turns_apart() {
    let empty = |rows, cols, k, first| Game::with_first(Rules::new(rows, cols, k).unwrap(), first);
    let games = [
        empty(2, 3, 2, Player::X),
        empty(3, 2, 2, Player::X),
        empty(2, 3, 3, Player::X),
        empty(2, 3, 2, Player::O),
    ];
    assert_eq!(
        games.iter().map(|game| game.canonical_key().unwrap()).collect::<HashSet<_>>().len(),
        4
    );

    let key = |text| BoardReader::new().k(3).read(text).unwrap().canonical_key().unwrap();
    assert_eq!(
        [key(".OX/..."), key(".../XO."), key(".../.OX")],
        [key("XO./..."), key("XO./..."), key("XO./...")]
    );
    assert_ne!(key("X../O.."), key("XO./..."));
}

#[test]
fn an_impossible_board_says_why() {
    let why = |text| match BoardReader::new().k(3).read(text) {
        Err(BoardError::Impossible(why)) => why,
        other => panic!("{other:?}"),
    };
    assert!(matches!(
        why("XX./.../..."),
        ImpossibleError::TooManyMarks { player: Player::X, x: 2, o: 0, .. }
    ));
    assert!(matches!(why("O../.../..."), ImpossibleError::TooManyMarks { player: Player::O, .. }));
    assert_eq!(why("XXX/OOO/..."), ImpossibleError::TwoWinners);
    assert_eq!(why("XXX/OO./O.."), ImpossibleError::LoserMovedLast(Player::X));
    assert_eq!(why("XXXXXX/OO.OO./....../.....O"), ImpossibleError::WonTwice(Player::X));
}

const PIECES: [&str; 46] = [
    "X", "O", "x", ".", "-", "_", "b", "a", "c", "0", "1", "2", "3", "-1", "None", "title", " ",
    "  ", "\t", "\n", "\n", "\r", "|", "│", "─", "+", ",", ";", "/", "[", "]", "\"", "'", "`",
    "\u{a0}", "---", "w", "e", "❌", ":o:", ":", "\x1b[0m", ">", "||", " (", "\u{fe0f}",
];

const RECORD_PIECES: [&str; 20] = [
    "h8",
    "a1",
    "4",
    "1.",
    " ",
    "-",
    "é",
    "\n",
    "8,8,0\n",
    "-1",
    ";B[hh]",
    ";W[aa]",
    "AB[aa:cb]",
    "AW[ab]",
    "PL[W]",
    "RU[4]",
    "(",
    ")",
    "\\",
    "]",
];

/// Text from a few pieces, so that much of it looks like a board or a record.
fn jumble(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let pieces = prop::collection::vec(prop::sample::select(pieces), 1..8);
    let text = |pieces| prop::collection::vec(prop::sample::select(pieces), 0..24);
    pieces.prop_flat_map(text).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(support::seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_gives_a_game_that_reads_back(
        text in jumble(&PIECES),
        k in prop::option::of(1..4usize),
    ) {
        let reader = BoardReader::new().k(k).first(None);
        if let Ok(game) = Reader::new().k(k).first(None).read(&text) {
            let is_list = game.rules() == Rules::CONNECT_FOUR;
            prop_assert!(is_list || reader.read(&text) == Ok(game));
        }
        let rows: Vec<_> = text.split('\n').collect();
        for game in [reader.read(&text), reader.read_rows(&rows)].into_iter().flatten() {
            prop_assert_eq!(reader.read(&game.to_string()), Ok(game));
        }
    }

    #[test]
    fn any_record_is_refused_or_gives_a_game_that_reads_back(body in jumble(&RECORD_PIECES)) {
        let texts = [format!("(;{body})"), format!("Piskvorky 9x9, 1:1, 0\n{body}"), body];
        let nine = Reader::new().shape(9, 9);
        for game in texts.iter().flat_map(|text| nine.read(text)) {
            let reader = RecordReader::new().rules(game.rules());
            for format in [RecordFormat::Moves, RecordFormat::Psq, RecordFormat::Sgf] {
                if let Ok(record) = game.to_record(format, true) {
                    prop_assert!(reader.read(&record).unwrap().history().eq(game.history()));
                }
            }
        }
    }
}
