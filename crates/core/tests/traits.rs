//! What a Rust program expects of a library's types: serde, `Hash` and `Display`.

use std::collections::HashSet;
use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_str, to_string};
use ttt_core::Player::{O, X};
use ttt_core::{Cell, Engine, Game, Level, Line, Rules, Status, Value, analyze, playouts, solve};

/// Postcard names no field, so it fails where one is left out.
fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(to_string(&value).unwrap(), json);
    assert_eq!(from_str::<T>(json).unwrap(), value);
    let bytes = postcard::to_allocvec(&value).unwrap();
    assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
}

fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
    from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn stored_forms_stay() {
    let mut forms = include_str!("data/saved/serde-1.jsonl").lines();
    let mut form = || forms.next().unwrap();
    let mut game = Game::with_rules(Rules::new(2, 3, 2).unwrap());
    game.mark_all([(0, 1, X), (0, 0, O)]).unwrap();
    is_stored_as(game.clone(), form());
    is_stored_as(Game::with_first(game.rules(), O), form());
    is_stored_as(game.rules(), form());
    is_stored_as(Game::with_rules(Rules::CONNECT_FOUR), form());
    is_stored_as((game.history().next().unwrap(), Cell { row: 1, col: 2 }), form());
    is_stored_as([Status::InProgress, Status::Won(O), Status::Draw], form());
    is_stored_as((Level::Hard, Value::Loss), form());
    is_stored_as(analyze(&game, |_| false).unwrap()[0], form());
    is_stored_as(playouts(&Game::new(1).unwrap(), 3, 0, |_| false).unwrap(), form());
    let mut solution = solve(&Game::new(1).unwrap(), |_| false).unwrap();
    solution.nodes = 7;
    is_stored_as(solution, form());
    game.play_at(Cell { row: 1, col: 0 }).unwrap();
    is_stored_as(game.winning_lines().next().unwrap(), form());
    let mut report =
        Engine::new(1, 1).unwrap().think(&Game::new(1).unwrap(), 0, |_| false, |_| ()).unwrap();
    (report.depth, report.nodes) = (2, 7);
    is_stored_as(report, form());
    is_stored_as([1, 2, 9].map(|number| Level::new(number).unwrap()), form());
    let mut game = Game::new(1).unwrap();
    game.play(0, 0).unwrap();
    let mut reviewer = ttt_core::Reviewer::new(&game, 0).unwrap();
    while reviewer.step(|| |_| false, || false).unwrap() {}
    is_stored_as(reviewer.review(), form());
}

#[test]
fn what_is_loaded_is_checked() {
    let game = |rest| refusal::<Game>(&format!(r#"{{"rows":3,"cols":3,"k":3,{rest}}}"#));
    assert!(game(r#""format":1,"moves":[[0,0,1],[0,0,2]]"#).contains("moves[1]: cell (0, 0)"));
    assert!(game(r#""format":2,"moves":[]"#).contains("format 2 is unknown"));
    assert!(refusal::<Rules>(r#"{"rows":3,"cols":3,"k":4}"#).contains("k must be from 1 to 3"));
    for len in [0, 3, usize::MAX / 2 + 1] {
        let line = format!(r#"{{"kind":"anti-diagonal","start":{{"row":0,"col":1}},"len":{len}}}"#);
        assert!(refusal::<Line>(&line).contains("fits on no board"));
    }
}

#[test]
fn equal_games_hash_alike() {
    fn explore(game: &mut Game, seen: &mut HashSet<Game>) {
        if seen.insert(game.clone()) {
            for cell in game.legal_moves().unwrap().collect::<Vec<_>>() {
                game.play_at(cell).unwrap();
                explore(game, seen);
                game.undo();
            }
        }
    }

    let mut seen = HashSet::new();
    explore(&mut Game::new(3).unwrap(), &mut seen);
    let hashes = seen.iter().map(|game| std::hash::BuildHasher::hash_one(seen.hasher(), game));
    assert_eq!((seen.len(), hashes.collect::<HashSet<_>>().len()), (5478, 5478));
}

#[test]
fn names() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    let words = format!("{}, {}, {:>5}", Status::InProgress, Status::Won(O), Value::Win);
    assert_eq!(words, "in progress, won by O,   win");
}
