//! A plain search for values alone, on up to 64 cells. It only stops at the first move that works.

use hashbrown::HashMap;
use ttt_core::Game;

pub struct Forcing {
    lines: Vec<u64>,
    board: u64,
    known: HashMap<(u64, u64, bool), bool>,
}

impl Forcing {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let [rows, cols, k] = [rules.rows(), rules.cols(), rules.k()].map(|n| n as i32);
        let bit =
            |r, c| ((0..rows).contains(&r) && (0..cols).contains(&c)).then(|| 1 << (r * cols + c));
        let lines = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().flat_map(|(down, right)| {
            let line = move |at: i32| {
                (0..k)
                    .map(|n| bit(at / cols + n * down, at % cols + n * right))
                    .sum::<Option<u64>>()
            };
            (0..rows * cols).filter_map(line)
        });
        Self {
            lines: lines.collect(),
            board: u64::MAX >> (64 - rows * cols),
            known: HashMap::new(),
        }
    }

    /// 1, 0 or -1 for the side to move.
    pub fn value(&mut self, game: &Game) -> i8 {
        let [own, other] = [game.turn(), game.turn().opponent()].map(|player| {
            let marks = game.history().filter(|mark| mark.player == player);
            marks.map(|mark| 1 << (mark.row * game.rules().cols() + mark.col)).sum()
        });
        if self.gets(own, other, true) { 1 } else { i8::from(self.gets(own, other, false)) - 1 }
    }

    /// Whether the side to move gets a win, or unless it `needs_win`, at least a draw.
    fn gets(&mut self, own: u64, other: u64, needs_win: bool) -> bool {
        let free = self.board & !(own | other);
        if free == 0 {
            return !needs_win;
        }
        if self.lines.iter().any(|line| line & other == 0 && (line & free).is_power_of_two()) {
            return true;
        }
        if let Some(&answer) = self.known.get(&(own, other, needs_win)) {
            return answer;
        }
        let mut moves = (0..64).map(|place| 1 << place).filter(|cell| free & cell != 0);
        let answer = moves.any(|cell| !self.gets(other, own | cell, !needs_win));
        self.known.insert((own, other, needs_win), answer);
        answer
    }
}
