//! Random moves and undos, compared with a referee that scans a plain map of marks.

mod support;

use std::collections::BTreeMap;

use proptest::prelude::*;
use ttt_core::{Game, MoveError, Player, Rules, Status};

type Place = (i64, i64);

const STEPS: [Place; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

struct Oracle {
    rows: i64,
    cols: i64,
    k: i64,
    marks: BTreeMap<Place, Player>,
}

impl Oracle {
    fn lines(&self) -> Vec<Vec<Place>> {
        let mut lines = Vec::new();
        for (down, right) in STEPS.into_iter().take(if self.k == 1 { 1 } else { 4 }) {
            for (&(row, col), player) in &self.marks {
                let at = |steps: i64| (row + steps * down, col + steps * right);
                let is_own = |place: &Place| self.marks.get(place) == Some(player);
                let run: Vec<_> = (0..).map(at).take_while(is_own).collect();
                if !is_own(&at(-1)) && run.len() as i64 >= self.k {
                    lines.push(run);
                }
            }
        }
        lines
    }

    fn status(&self) -> Status {
        match self.lines().first() {
            Some(line) => Status::Won(self.marks[&line[0]]),
            None if self.marks.len() as i64 == self.rows * self.cols => Status::Draw,
            None => Status::InProgress,
        }
    }

    fn has_open_line(&self, player: Player) -> bool {
        let is_open = |(row, col): Place| {
            (0..self.rows).contains(&row)
                && (0..self.cols).contains(&col)
                && self.marks.get(&(row, col)) != Some(&player.opponent())
        };
        (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col))).any(
            |(row, col)| {
                STEPS.iter().any(|(down, right)| {
                    (0..self.k).all(|i| is_open((row + i * down, col + i * right)))
                })
            },
        )
    }
}

/// A mark within 6 cells of the bottom right corner, or else an undo.
type Step = Option<(usize, usize, bool)>;

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec(
        prop::option::weighted(0.8, (0..6usize, 0..6usize, any::<bool>())),
        0..150,
    )
}

fn compare(mut game: Game, steps: Vec<Step>) {
    let (rows, cols, k) = (game.rules().rows(), game.rules().cols(), game.rules().k());
    let mut oracle =
        Oracle { rows: rows as i64, cols: cols as i64, k: k as i64, marks: BTreeMap::new() };
    let mut history = Vec::new();
    for step in steps {
        if let Some((up, left, is_x)) = step {
            let (row, col) = (rows - 1 - up % rows, cols - 1 - left % cols);
            let (place, player) =
                ((row as i64, col as i64), if is_x { Player::X } else { Player::O });
            let result = game.mark(row, col, player);
            if oracle.status() != Status::InProgress {
                assert!(matches!(result, Err(MoveError::GameOver { .. })));
            } else if let Some(&mark) = oracle.marks.get(&place) {
                assert!(
                    matches!(result, Err(MoveError::Occupied { holder, .. }) if holder == mark)
                );
            } else {
                oracle.marks.insert(place, player);
                history.push((row, col, player));
                assert_eq!(result, Ok(oracle.status()));
            }
            assert_eq!(game.get(row, col), Ok(oracle.marks.get(&place).copied()));
        } else {
            let last = history.pop();
            assert_eq!(game.undo().map(|last| (last.row, last.col, last.player)), last);
            last.map(|(row, col, _)| oracle.marks.remove(&(row as i64, col as i64)));
        }
        let lines = game
            .winning_lines()
            .map(|line| line.cells().map(|cell| (cell.row as i64, cell.col as i64)).collect());
        assert_eq!(lines.collect::<Vec<Vec<_>>>(), oracle.lines());
        assert!(game.winning_lines().all(|line| line.cells().last() == Some(line.end())));
        assert_eq!(game.status(), oracle.status());
        assert_eq!(game.turn(), history.last().map_or(Player::X, |last| last.2.opponent()));
        for player in [Player::X, Player::O] {
            assert_eq!(game.has_open_line(player), oracle.has_open_line(player));
        }
    }
}

fn game(rows: usize, cols: usize, k: usize) -> Game {
    Game::with_rules(Rules::new(rows, cols, k.min(rows.max(cols))).unwrap())
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn counters_on_an_array(n in 1..=5usize, steps in steps()) {
        compare(game(n, n, n), steps);
    }

    #[test]
    fn counters_on_a_hash_map(n in 300..=1000usize, steps in steps()) {
        compare(game(n, n, n), steps);
    }

    #[test]
    fn runs_on_an_array(rows in 1..=7usize, cols in 1..=7usize, k in 1..=6usize, steps in steps()) {
        compare(game(rows, cols, k), steps);
    }

    #[test]
    fn runs_on_a_hash_map(
        cols in prop_oneof![1..=7usize, Just(1_000_000)],
        k in 1..=6usize,
        steps in steps(),
    ) {
        compare(game(1_000_000, cols, k), steps);
    }

    /// These boards are just too large to start on an array, and move to one within 33 moves.
    #[test]
    fn from_a_hash_map_to_an_array(
        cols in 254..=256usize,
        k in prop_oneof![3..=6usize, Just(255)],
        steps in steps(),
    ) {
        compare(game(255, cols, k), steps);
    }
}
