//! Every variant's rules on an array of marks, by looking at windows of cells. It is slow, and shares
//! nothing with the crate.

use std::collections::BTreeSet;

use ttt_core::{Cell, Game, Player, Rules, Variant};

type Point = (i64, i64);

const STEPS: [Point; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone)]
pub struct PlainReferee {
    pub rules: Rules,
    pub black: Player,
    pub marks: Vec<Option<Player>>,
}

impl PlainReferee {
    pub fn of(game: &Game) -> Self {
        let known = [Variant::Plain, Variant::Exact, Variant::Renju, Variant::Gravity];
        assert!(known.contains(&game.rules().variant()), "teach me {}", game.rules());
        Self { rules: game.rules(), black: game.first(), marks: game.board().unwrap() }
    }

    pub fn set(&mut self, cell: Cell, mark: Option<Player>) {
        self.marks[cell.row * self.rules.cols() + cell.col] = mark;
    }

    /// `None` off the board.
    fn at(&self, (row, col): Point) -> Option<Option<Player>> {
        let (rows, cols) = (self.rules.rows() as i64, self.rules.cols() as i64);
        ((0..rows).contains(&row) && (0..cols).contains(&col))
            .then(|| self.marks[(row * cols + col) as usize])
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.rules.cols();
        (0..self.marks.len()).map(move |index| Cell { row: index / cols, col: index % cols })
    }

    pub fn is_legal(&self, cell: Cell) -> bool {
        let (row, col) = point(cell);
        self.at((row, col)) == Some(None)
            && (self.rules.variant() != Variant::Gravity || self.at((row + 1, col)) != Some(None))
    }

    pub fn legal_moves(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.is_legal(cell)).collect()
    }

    /// Who wins if `player` marks this free cell.
    pub fn winner(&mut self, cell: Cell, player: Player) -> Option<Player> {
        let is_black = self.rules.variant() == Variant::Renju && player == self.black;
        let is_exact = is_black || self.rules.variant() == Variant::Exact;
        self.with(point(cell), player, |this| {
            let has = |len, is_exact| {
                let mut windows =
                    STEPS.into_iter().flat_map(|step| windows(point(cell), step, len));
                windows.any(|window| this.is_full(&window, player, is_exact))
            };
            if has(this.rules.k(), is_exact) {
                Some(player)
            } else if is_black && (has(6, false) || this.is_double(point(cell))) {
                Some(player.opponent())
            } else {
                None
            }
        })
    }

    /// Whether some window without an opposing mark lacks at most so many of `player`'s.
    pub fn has_window(&self, player: Player, lacking: usize) -> bool {
        let k = self.rules.k() as i64;
        self.cells().map(point).any(|(row, col)| {
            STEPS.iter().any(|(down, right)| {
                let marks = (0..k).map(|i| self.at((row + i * down, col + i * right)));
                marks.clone().all(|mark| mark.is_some_and(|mark| mark != Some(player.opponent())))
                    && marks.filter(|&mark| mark == Some(None)).count() <= lacking
            })
        })
    }

    /// `window` has one more point at each end, which for an exact line must not be the player's.
    fn is_full(&self, window: &[Point], player: Player, is_exact: bool) -> bool {
        let is_own = |&point: &Point| self.at(point) == Some(Some(player));
        let [first, inner @ .., last] = window else { unreachable!() };
        inner.iter().all(is_own) && !(is_exact && (is_own(first) || is_own(last)))
    }

    /// Each way to make five through a black mark with one more: the four marks that it takes.
    fn fives(&mut self, mark: Point, step: Point) -> Vec<Vec<Point>> {
        let mut found = Vec::new();
        for window in windows(mark, step, 5) {
            for &gap in &window[1..6] {
                if self.at(gap) == Some(None)
                    && self.with(gap, self.black, |this| this.is_full(&window, this.black, true))
                {
                    found.push(window[1..6].iter().copied().filter(|&p| p != gap).collect());
                }
            }
        }
        found
    }

    fn is_double(&mut self, mark: Point) -> bool {
        let fours = STEPS.map(|step| BTreeSet::from_iter(self.fives(mark, step)).len());
        if fours.iter().sum::<usize>() > 1 {
            return true;
        }
        let lines = (0..4).filter(|&line| fours[line] == 0);
        let ways: Vec<_> = lines.map(|line| self.straight_fours(mark, STEPS[line])).collect();
        let mut is_playable = |&(row, col): &Point| {
            self.winner(Cell { row: row as usize, col: col as usize }, self.black).is_none()
        };
        ways.iter().filter(|points| !points.is_empty()).count() > 1
            && ways.iter().filter(|points| points.iter().any(&mut is_playable)).count() > 1
    }

    /// The free points after which the same four marks, this one among them, make five two ways.
    fn straight_fours(&mut self, mark: Point, step: Point) -> Vec<Point> {
        let near = (-3..=3).map(|i| (mark.0 + i * step.0, mark.1 + i * step.1));
        let is_straight = |this: &mut Self| {
            let fives = this.fives(mark, step);
            BTreeSet::from_iter(&fives).len() < fives.len()
        };
        near.filter(|&p| self.at(p) == Some(None) && self.with(p, self.black, is_straight))
            .collect()
    }

    fn with<T>(
        &mut self,
        (row, col): Point,
        player: Player,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let cell = Cell { row: row as usize, col: col as usize };
        self.set(cell, Some(player));
        let seen = look(self);
        self.set(cell, None);
        seen
    }
}

fn point(cell: Cell) -> Point {
    (cell.row as i64, cell.col as i64)
}

/// Every `len` points in a line through this one, each with the point before and the one after.
fn windows(
    (row, col): Point,
    (down, right): Point,
    len: usize,
) -> impl Iterator<Item = Vec<Point>> {
    let len = len as i64;
    (0..len).map(move |back| {
        (-1..=len).map(|i| (row + (i - back) * down, col + (i - back) * right)).collect()
    })
}
