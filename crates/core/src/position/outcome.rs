//! What a move does, which under renju includes black's fouls.
//!
//! A *four* is four black marks that one more would make exactly five. It is *straight* if the four
//! are adjacent and either end would do. A *three* is three marks that one more would make a
//! straight four, by a move that is neither a foul nor a five. So finding a foul recurses.

use super::layout::Place;
use super::marks::{Position, Word};
use crate::rules::{Cell, Foul, LineKind, Player};

/// What a mark does to the game. A draw is left to the caller, which counts the moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    GoesOn,
    Win,
    /// The mover loses.
    Foul(Foul),
}

impl Outcome {
    #[inline]
    pub fn foul(self) -> Option<Foul> {
        if let Self::Foul(foul) = self { Some(foul) } else { None }
    }
}

const FIVE: usize = 5;

impl<S: AsRef<[Word]> + AsMut<[Word]>> Position<S> {
    /// Marks a free cell, and says what that does.
    #[inline(always)]
    pub fn play(&mut self, place: Place, player: Player) -> Outcome {
        if self.make(place, player) { self.outcome_of_mark(place, player) } else { Outcome::GoesOn }
    }

    /// What a mark that is on the board would do, if it were made last.
    #[cold]
    #[inline(never)]
    pub fn outcome_of_mark(&mut self, place: Place, player: Player) -> Outcome {
        if self.wins(place, player) {
            return Outcome::Win;
        }
        self.unmake(place, player);
        let foul = self.foul_by(place, player);
        self.make(place, player);
        foul
    }

    /// What a mark of `player` on this free cell would do. The position is left as it was.
    pub fn outcome(&mut self, place: Place, player: Player) -> Outcome {
        if self.wins(place, player) { Outcome::Win } else { self.foul_by(place, player) }
    }

    #[inline(always)]
    fn foul_by(&mut self, place: Place, player: Player) -> Outcome {
        let is_black = self.layout.rules.properties().has_fouls && player == self.black;
        is_black.then(|| self.foul(place)).flatten().map_or(Outcome::GoesOn, Outcome::Foul)
    }

    /// The foul that a black mark here would be, given that it makes no five.
    #[inline(never)]
    fn foul(&mut self, place: Place) -> Option<Foul> {
        // A foul takes two more black marks on each of two lines, or four more on one line. Most
        // cells have too few near them, which is quick to count.
        let near = self.marks_within(FIVE - 1, place, self.black);
        if near.iter().map(|&marks| marks / 2).sum::<u32>() < 2 {
            return None;
        }
        if LineKind::ALL.into_iter().any(|kind| self.run(place, kind) > FIVE) {
            return Some(Foul::Overline);
        }
        self.with_black_mark(place, |this| {
            let fours = LineKind::ALL.map(|kind| this.fours(place, kind));
            if fours.iter().sum::<usize>() > 1 {
                return Some(Foul::DoubleFour);
            }
            let extensions = LineKind::ALL.map(|kind| match fours[kind as usize] {
                0 => this.straight_four_points(place, kind),
                _ => [None; 2],
            });
            this.has_two_threes(extensions).then_some(Foul::DoubleThree)
        })
    }

    /// Whether two lines each hold a three. `extensions` has each line's points that would make a
    /// straight four, and one counts only if it is neither a foul nor a five. That test recurses,
    /// so the loop ends as soon as the answer is known.
    fn has_two_threes(&mut self, extensions: [[Option<Place>; 2]; 4]) -> bool {
        let lines = extensions.iter().filter(|points| points.iter().any(Option::is_some));
        let (mut undecided, mut threes) = (lines.clone().count(), 0);
        for points in lines {
            if threes == 2 || threes + undecided < 2 {
                break;
            }
            let is_playable = |&point: &Place| self.outcome(point, self.black) == Outcome::GoesOn;
            threes += usize::from(points.iter().flatten().any(is_playable));
            undecided -= 1;
        }
        threes == 2
    }

    /// How many fours run through a black mark on one line. A straight four is one, not two.
    fn fours(&self, place: Place, kind: LineKind) -> usize {
        if self.run(place, kind) == FIVE - 1 {
            self.five_points(place, kind).min(1)
        } else {
            self.five_points(place, kind)
        }
    }

    /// The ends of a black mark's run at which one more would make a straight four.
    fn straight_four_points(&mut self, place: Place, kind: LineKind) -> [Option<Place>; 2] {
        let is_straight = |this: &mut Self| {
            this.run(place, kind) == FIVE - 1 && this.five_points(place, kind) == 2
        };
        let ends = self.free_ends(place, kind);
        ends.map(|end| end.filter(|&end| self.with_black_mark(end, is_straight)))
    }

    /// At how many ends of a black mark's run one more would make exactly five.
    fn five_points(&self, place: Place, kind: LineKind) -> usize {
        let ends = self.free_ends(place, kind).into_iter().flatten();
        ends.filter(|&end| self.run(end, kind) == FIVE).count()
    }

    /// The cell just before the black run through a cell, and the one just after it, if free.
    fn free_ends(&self, place: Place, kind: LineKind) -> [Option<Place>; 2] {
        let [before, after] = self.neighbours(place, kind, self.black).map(|run| run as isize + 1);
        let cell: Cell = self.layout.cell(place);
        [-before, after].map(|steps| {
            let end = self.layout.place(self.layout.rules.step(cell, kind, steps)?);
            self.get(end).is_none().then_some(end)
        })
    }

    /// The length of the black run that a mark here is, or would be, part of.
    fn run(&self, place: Place, kind: LineKind) -> usize {
        1 + self.neighbours(place, kind, self.black).iter().sum::<usize>()
    }

    fn with_black_mark<T>(&mut self, place: Place, look: impl FnOnce(&mut Self) -> T) -> T {
        self.make(place, self.black);
        let seen = look(self);
        self.unmake(place, self.black);
        seen
    }
}
