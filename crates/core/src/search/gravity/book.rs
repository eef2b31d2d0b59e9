//! The opening book of Connect Four: exact scores, which `make book` gets from the solver.
//!
//! It is a sorted list of entries of four bytes, which is searched where it lies. An entry is a
//! position's code, and then its score in six bits. The code is a number in base 3, which lists the
//! columns from the foot up: 1 for a mark of the side to move, 2 for its opponent's, and 0 between
//! columns. Of two mirror images only one has an entry, and a position with a win in one has none.

use super::columns::{Columns, Marks, Word};
use crate::game::Game;
use crate::rules::Rules;
use crate::search::results::Value;

/// The most marks of a position whose code fits an entry.
pub const MOST_MARKS: usize = 10;

const SCORE_BITS: u32 = 6;
/// What is added to a score, so that none is negative.
const BIAS: i32 = 1 << (SCORE_BITS - 1);

/// Big-endian, so that entries sort as their codes do.
pub type Entry = [u8; 4];

#[derive(Clone, Copy, Default)]
pub struct Book(pub &'static [Entry]);

impl Book {
    /// The book for these rules, which is empty unless they are Connect Four's.
    pub fn of(rules: Rules) -> Self {
        #[cfg(feature = "book")]
        static BYTES: &[u8] = include_bytes!("book.bin");
        #[cfg(not(feature = "book"))]
        static BYTES: &[u8] = &[];
        if rules == Rules::CONNECT_FOUR { Self(BYTES.as_chunks().0) } else { Self::default() }
    }

    /// The exact score for the side to move, if the book tells it.
    #[inline(never)]
    pub fn score<T: Word>(self, columns: &Columns<T>, marks: Marks<T>) -> Option<i32> {
        if self.0.is_empty() || marks.taken.count() > MOST_MARKS as i32 {
            return None;
        } else if !(marks.threats[0] & columns.playable(marks.taken)).is_empty() {
            return Some((columns.free(marks.taken) + 1) / 2);
        }
        let (code, number) = (code(columns, marks), |entry: &Entry| u32::from_be_bytes(*entry));
        let place = self.0.binary_search_by_key(&code, |entry| number(entry) >> SCORE_BITS).ok()?;
        Some((number(&self.0[place]) % (1 << SCORE_BITS)) as i32 - BIAS)
    }
}

/// The value of an unfinished game for the side to move, if its book tells it.
pub fn value(game: &Game) -> Option<Value> {
    let columns = Columns::<u64>::new(game.rules())?;
    Book::of(game.rules()).score(&columns, columns.marks(game)).map(Value::of_sign)
}

pub fn entry(columns: &Columns<u64>, marks: Marks<u64>, score: i32) -> Entry {
    (code(columns, marks) << SCORE_BITS | (score + BIAS) as u32).to_be_bytes()
}

fn code<T: Word>(columns: &Columns<T>, marks: Marks<T>) -> u32 {
    let key = columns.key(marks.own, marks.taken);
    let key: u128 = key.min(columns.mirrored(key)).into();
    // A column has seven bits, of which the highest that is set stands above its marks.
    (0..7).map(|col| (key >> (7 * col)) as u32 & 0x7f).fold(0, |code, column| {
        (0..column.ilog2()).fold(3 * code, |code, row| 3 * code + 2 - (column >> row & 1))
    })
}

#[cfg(all(test, feature = "book"))]
mod tests {
    use alloc::collections::BTreeMap;
    use alloc::vec::Vec;

    use super::*;
    use crate::search::gravity::BookAuthor;

    fn connect_four() -> (Book, Columns<u64>) {
        (Book::of(Rules::CONNECT_FOUR), Columns::new(Rules::CONNECT_FOUR).unwrap())
    }

    #[test]
    fn a_sample_of_entries_is_solved_again_without_the_book() {
        let ((book, columns), mut rng) = (connect_four(), fastrand::Rng::with_seed(0));
        let mut author = BookAuthor::new(64 << 20, &[]).unwrap();
        for marks in [8; 10].into_iter().chain([9, 9, 10, 10, 10]) {
            let mut games = core::iter::repeat_with(|| {
                let mut game = Game::with_rules(Rules::CONNECT_FOUR);
                (0..marks).try_for_each(|_| game.drop_in(rng.usize(..7)).map(drop)).ok()?;
                let score = book.score(&columns, columns.marks(&game))?;
                let entry = entry(&columns, columns.marks(&game), score);
                book.0.binary_search(&entry).is_ok().then_some((game, entry))
            });
            let (game, entry) = games.find_map(|found| found).unwrap();
            assert_eq!(author.solve(&game), entry, "{game}");
        }
    }

    #[test]
    fn every_position_of_under_8_marks_scores_as_its_best_move_does() {
        let (book, columns) = connect_four();
        let mut layer = Vec::from([columns.read(&|_| None)]);
        // The counts of unfinished positions are those that John Tromp lists.
        for count in [7, 49, 238, 1120, 4263, 16_422, 54_131, 182_383] {
            let mut next = BTreeMap::new();
            for marks in layer {
                let scores = columns.playable(marks.taken).bits().map(|cell| {
                    let after = columns.after(marks, cell);
                    if columns.has_line(after.other()) {
                        return (columns.free(marks.taken) + 1) / 2;
                    }
                    next.insert(columns.key(after.own, after.taken), after);
                    -book.score(&columns, after).unwrap()
                });
                assert_eq!(scores.max(), book.score(&columns, marks));
            }
            layer = next.into_values().collect();
            assert_eq!(layer.len(), count);
        }
    }

    #[test]
    fn it_is_sorted_and_small() {
        let Book(entries) = connect_four().0;
        assert!(entries.is_sorted_by(|a, b| a < b) && size_of_val(entries) < 1_000_000);
    }
}
