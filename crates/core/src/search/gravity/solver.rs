//! An exact solver for games with gravity: alpha-beta search with null windows.
//!
//! A *score* is for the side to move. It is 0 for a draw. For a win it is half the cells that are
//! free before the winning move, rounded up, so a sooner win scores more. A loss scores the
//! negative of the opponent's win.
//!
//! Each search only asks whether the score reaches a target, and returns a bound: a lower one if it
//! does, and otherwise an upper one. Such a narrow question prunes the most.

use alloc::vec::Vec;

use super::book::{self, Book};
use super::columns::{Columns, Marks, Word};
use crate::rules::{Cell, LimitError};
use crate::search::buckets::{Buckets, Slot};
use crate::search::meter::{Halt, Meter};
use crate::search::results::Value;

/// Mirror images share a key up to this many marks. With more, a position's mirror image seldom
/// comes up, so it is not worth computing. The book ends there too.
const MIRRORED_MARKS: usize = book::MOST_MARKS;

/// Enhanced transposition cutoffs are tried only with at least this many free cells. With fewer,
/// searching a move is quicker than looking it up.
const MIN_FREE_FOR_LOOK_UP: i32 = 12;

/// Positions with fewer free cells than this are many, and soon searched again. They get a table of
/// their own that stays in the processor's cache, where a look-up costs a fraction of the time.
const ENDGAME_FREE: i32 = 21;
const ENDGAME_BYTES: usize = 1 << 20;

/// A position: for each cell, whether its mark is that of the side to move.
pub type IsOwn<'a> = &'a dyn Fn(Cell) -> Option<bool>;

/// A `Solver` with its word type hidden, so that callers need not be generic.
pub trait Solve: Send + Sync {
    /// A move that scores at least `target`, if there is one. If the search has proved that a side
    /// wins, also the most plies that this takes.
    fn reach(
        &mut self,
        position: IsOwn<'_>,
        target: i32,
        meter: &mut Meter<'_>,
    ) -> Result<(Option<Cell>, u16), Halt>;

    /// How many plies the game lasts with perfect play. The position must not be a draw.
    fn distance(
        &mut self,
        position: IsOwn<'_>,
        is_winner_to_move: bool,
        meter: &mut Meter<'_>,
    ) -> Result<u16, Halt>;

    /// The value, and how many plies the game lasts with perfect play, if the book tells them.
    fn look_up(&self, position: IsOwn<'_>) -> Option<(Value, u16)>;
}

/// An entry of the transposition table: the bounds that are proved on a position's score.
#[derive(Clone, Copy, Default)]
struct Entry<T> {
    key: T,
    lower: i8,
    upper: i8,
    /// About the logarithm of the number of nodes that the search took. A free slot has 0.
    cost: u8,
}

fn hash<T: Word>(key: T) -> u64 {
    let wide: u128 = key.into();
    let folded = wide as u64 ^ ((wide >> 64) as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    let product = u128::from(folded) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<T: Word> Slot for Entry<T> {
    fn hash(&self) -> u64 {
        hash(self.key)
    }
}

/// A move that is yet to be tried.
#[derive(Clone, Copy)]
struct Candidate<T> {
    cell: T,
    /// The mover's threats after it.
    threats: T,
    rating: i32,
}

pub struct Solver<T> {
    columns: Columns<T>,
    book: Book,
    /// The endgame's table and the other, each with how many entries it has been given.
    tables: [(Buckets<Entry<T>>, u64); 2],
    /// The candidates at each ply, one list after the other.
    candidates: Vec<Candidate<T>>,
    /// The fewest free cells at which mirror images share a key.
    mirror_from: i32,
}

impl<T: Word> Solver<T> {
    pub fn new(
        columns: Columns<T>,
        book: Book,
        bytes: usize,
        reserve: usize,
    ) -> Result<Self, LimitError> {
        let small = ENDGAME_BYTES.min(bytes / 2);
        let tables =
            [(Buckets::new(small, reserve)?, 0), (Buckets::new(bytes - small, reserve)?, 0)];
        let mirror_from = columns.cells.count() - MIRRORED_MARKS as i32;
        Ok(Self { columns, book, tables, candidates: Vec::new(), mirror_from })
    }

    /// Mirror images have the same score, so near the start they share a key.
    #[inline(always)]
    fn key(&self, marks: Marks<T>, free: i32) -> T {
        let key = self.columns.key(marks.own, marks.taken);
        if free >= self.mirror_from { key.min(self.columns.mirrored(key)) } else { key }
    }

    #[inline(always)]
    fn get(&self, key: T, free: i32) -> Option<&Entry<T>> {
        let (table, _) = &self.tables[usize::from(free >= ENDGAME_FREE)];
        table.slots(hash(key)).iter().find(|entry| entry.key == key)
    }

    /// Replaces the position's own entry, or else the one that took the least work.
    fn insert(&mut self, entry: Entry<T>, free: i32) {
        let (table, stored) = &mut self.tables[usize::from(free >= ENDGAME_FREE)];
        *stored += 1;
        if table.is_short_of(*stored) {
            table.grow();
        }
        let worth = |slot: &&mut Entry<T>| if slot.key == entry.key { 0 } else { slot.cost + 1 };
        if let Some(slot) = table.slots_mut(hash(entry.key)).iter_mut().min_by_key(worth) {
            *slot = entry;
        }
    }

    /// The exact score, which is known to lie in this range. Each search finds a sooner win than
    /// the last, until one proves that there is none.
    pub fn score(
        &mut self,
        marks: Marks<T>,
        (mut lower, mut upper): (i32, i32),
        meter: &mut Meter<'_>,
    ) -> Result<i32, Halt> {
        if let Some(score) = self.book.score(&self.columns, marks) {
            return Ok(score);
        }
        let mut bound = 1;
        while lower < upper {
            let target = bound.clamp(lower + 1, upper);
            bound = self.root(marks, target, meter)?.0;
            (lower, upper) = if bound >= target { (bound, upper) } else { (lower, bound) };
        }
        Ok(lower)
    }

    /// A bound on the score, and a move that reaches the target if any does.
    pub fn root(
        &mut self,
        marks: Marks<T>,
        target: i32,
        meter: &mut Meter<'_>,
    ) -> Result<(i32, T), Halt> {
        self.candidates.clear();
        let (playable, free) = (self.columns.playable(marks.taken), self.columns.free(marks.taken));
        let (wins, moves) = (marks.threats[0] & playable, self.columns.safe_moves(marks));
        if !wins.is_empty() {
            Ok(((free + 1) / 2, wins.lowest()))
        } else if moves.is_empty() {
            Ok((-(free / 2), playable.lowest()))
        } else if let Some(score) = self.book.score(&self.columns, marks).filter(|&it| it < target)
        {
            Ok((score, moves.lowest()))
        } else {
            self.try_moves(marks, free, moves, target, meter)
        }
    }

    /// A bound on the score of a position whose side to move has no win in one.
    fn search(
        &mut self,
        marks: Marks<T>,
        free: i32,
        target: i32,
        meter: &mut Meter<'_>,
    ) -> Result<i32, Halt> {
        meter.tick()?;
        let moves = self.columns.safe_moves(marks);
        if moves.is_empty() {
            return Ok(-(free / 2));
        }
        if free >= self.mirror_from
            && let Some(score) = self.book.score(&self.columns, marks)
        {
            return Ok(score);
        }
        // Now neither side wins with its next move, which bounds the score.
        let (mut lower, mut upper) = (-((free - 2).max(0) / 2), (free - 1) / 2);
        // A position with only one move is not worth a place in the table.
        let key = (moves != moves.lowest() && lower < target && target <= upper)
            .then(|| self.key(marks, free));
        if let Some(entry) = key.and_then(|key| self.get(key, free)) {
            (lower, upper) = (entry.lower.into(), entry.upper.into());
        }
        if lower >= target {
            return Ok(lower);
        } else if upper < target {
            return Ok(upper);
        }

        let start = meter.nodes;
        let (bound, _) = self.try_moves(marks, free, moves, target, meter)?;
        if let Some(key) = key {
            let (lower, upper) = if bound >= target { (bound, upper) } else { (lower, bound) };
            let cost = (meter.nodes - start + 1).ilog2() as u8 + 1;
            self.insert(Entry { key, lower: lower as i8, upper: upper as i8, cost }, free);
        }
        Ok(bound)
    }

    /// Searches the moves, most promising first, until one reaches the target. Returns the best
    /// bound, and its move.
    #[inline(always)]
    fn try_moves(
        &mut self,
        marks: Marks<T>,
        free: i32,
        moves: T,
        target: i32,
        meter: &mut Meter<'_>,
    ) -> Result<(i32, T), Halt> {
        let start = self.candidates.len();
        let mut best =
            self.generate(marks, free, moves, target).unwrap_or((i32::MIN, moves.lowest()));
        while best.0 < target
            && let Some(place) =
                (start..self.candidates.len()).max_by_key(|&place| self.candidates[place].rating)
        {
            let Candidate { cell, threats, .. } = self.candidates.swap_remove(place);
            let bound = -self.search(marks.after(cell, threats), free - 1, 1 - target, meter)?;
            best = if bound > best.0 { (bound, cell) } else { best };
        }
        self.candidates.truncate(start);
        Ok(best)
    }

    /// Pushes the moves onto `candidates`. If one is seen to reach the target without a search, it
    /// returns that move and its bound.
    #[inline(always)]
    fn generate(&mut self, marks: Marks<T>, free: i32, moves: T, target: i32) -> Option<(i32, T)> {
        let (columns, start) = (&self.columns, self.candidates.len());
        for cell in moves.bits() {
            let after = columns.after(marks, cell);
            let threats = after.threats[1];
            let bound = match threats & columns.playable(after.taken) {
                none if none.is_empty() => columns.follow_up_bound(after, free - 1),
                _ => columns.safe_moves(after).is_empty().then_some(-((free - 1) / 2)),
            };
            if let Some(bound) = bound.filter(|&bound| -bound >= target) {
                return Some((-bound, cell));
            }
            self.candidates.push(Candidate {
                cell,
                threats,
                rating: columns.rating(marks, cell, after),
            });
        }
        // Another order of moves may have led to a child already: an enhanced transposition cutoff.
        let children = if free >= MIN_FREE_FOR_LOOK_UP { &self.candidates[start..] } else { &[] };
        children.iter().find_map(|child| {
            let key = self.key(marks.after(child.cell, child.threats), free - 1);
            let entry = self.get(key, free - 1)?;
            Some((-i32::from(entry.upper), child.cell)).filter(|&(bound, _)| bound >= target)
        })
    }
}

impl<T: Word> Solve for Solver<T> {
    fn reach(
        &mut self,
        position: IsOwn<'_>,
        target: i32,
        meter: &mut Meter<'_>,
    ) -> Result<(Option<Cell>, u16), Halt> {
        let marks = self.columns.read(position);
        let (bound, cell) = self.root(marks, target, meter)?;
        let plies = plies_of_win(self.columns.free(marks.taken), bound);
        Ok(((bound >= target).then(|| self.columns.cell(cell.index())), plies))
    }

    fn distance(
        &mut self,
        position: IsOwn<'_>,
        is_winner_to_move: bool,
        meter: &mut Meter<'_>,
    ) -> Result<u16, Halt> {
        let marks = self.columns.read(position);
        let range = if is_winner_to_move { (1, i32::MAX) } else { (i32::MIN, -1) };
        Ok(plies_of_win(self.columns.free(marks.taken), self.score(marks, range, meter)?))
    }

    fn look_up(&self, position: IsOwn<'_>) -> Option<(Value, u16)> {
        let marks = self.columns.read(position);
        let (score, free) =
            (self.book.score(&self.columns, marks)?, self.columns.free(marks.taken));
        Some((
            Value::of_sign(score),
            if score == 0 { free as u16 } else { plies_of_win(free, score) },
        ))
    }
}

/// The plies until the game is won or lost with this score, with so many cells free.
fn plies_of_win(free: i32, score: i32) -> u16 {
    let waits = i32::from(score <= 0);
    let winners_moves = (free - waits + 1) / 2 - score.abs() + 1;
    (2 * winners_moves - 1 + waits).max(0) as u16
}
