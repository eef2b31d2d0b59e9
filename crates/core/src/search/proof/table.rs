//! The transposition table: what is already proved, under exact keys and in bounded memory.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::goal::{Answer, Goal};
use crate::memory;
use crate::rules::{LimitError, Rules};
use crate::search::gravity::{self, Book, Solve};
use crate::search::meter::working_memory;
use crate::search::node::Bits;

/// The size limit, in bytes, of a table that lasts for only one call.
pub const PROOF_MEMORY: usize = 200_000_000;

/// The table is split into shards, which grow and evict entries one at a time. One large map would
/// pause for too long, and the search must be able to stop promptly.
const SHARD_BYTES: usize = 2_200_000;
const LEAST_SHARDS: usize = 16;

/// For the side to move and for its opponent, the cells that it holds or may take. The cells in
/// both sets are the free ones.
pub type Outline<const W: usize> = [Bits<W>; 2];

/// A position, and the flags that tell which kind of goal its entry is about.
pub type Key<const W: usize> = (Outline<W>, [bool; 3]);

/// What is known of a position, for goals ranked by `Goal::ease`.
struct Entry {
    /// `best_move` reaches every goal that is at least this easy.
    reached_from: u16,
    best_move: u16,
    /// No move reaches a goal whose ease is below this.
    missed_below: u16,
    /// The logarithm of the nodes that it took to find out.
    cost: u8,
    /// The length of the attacker's win, if one is known. The highest number stands for any more.
    plies: u8,
}

pub struct ProofTable<const W: usize> {
    /// The gravity solver, if it can play these rules. It has its own table, so `shards` stay
    /// empty.
    pub gravity: Option<Box<dyn Solve>>,
    shards: Vec<HashMap<Key<W>, Entry>>,
    /// The most entries in a shard.
    max_entries: usize,
    /// The bytes that the table leaves for the rest of the search.
    reserve: usize,
}

impl<const W: usize> ProofTable<W> {
    /// The size of a key, an entry and the map's control byte, on the platform where it is largest.
    /// It is a constant so that every platform evicts the same entries.
    const SLOT_BYTES: usize = 16 * W + 17;

    pub fn new(rules: Rules, book: Book, bytes: usize, reserve: usize) -> Result<Self, LimitError> {
        // A map has a power of two of slots, and fills 7 in 8 of them.
        let slots = 1 << (SHARD_BYTES.min(bytes / LEAST_SHARDS) / Self::SLOT_BYTES).ilog2();
        // One shard's worth is held back, since growing or evicting briefly needs a copy.
        let shards = (1..bytes / (slots * Self::SLOT_BYTES)).map(|_| HashMap::new()).collect();
        Ok(Self {
            gravity: gravity::solver(rules, book, bytes, reserve)?,
            shards,
            max_entries: slots / 8 * 7,
            reserve,
        })
    }

    pub fn for_one_call(rules: Rules) -> Result<Self, LimitError> {
        Self::new(rules, Book::of(rules), PROOF_MEMORY, working_memory(rules.rows() * rules.cols()))
    }

    /// A fixed hash for choosing shards and evicting entries. The maps' own hash differs from run
    /// to run, which would make the search unrepeatable.
    fn hash(([own, other], _): Key<W>) -> u64 {
        other.mix(own.mix(0))
    }

    fn shard(&self, key: Key<W>) -> usize {
        (((Self::hash(key) >> 32) * self.shards.len() as u64) >> 32) as usize
    }

    pub fn get(&self, key: Key<W>, goal: Goal) -> Option<Answer> {
        let entry = self.shards[self.shard(key)].get(&key)?;
        let best = (goal.ease() >= entry.reached_from).then_some(entry.best_move.into());
        let plies = if entry.plies == u8::MAX { goal.plies() as u16 } else { entry.plies.into() };
        (best.is_some() || goal.ease() < entry.missed_below).then_some(Answer { best, plies })
    }

    pub fn insert(&mut self, key: Key<W>, goal: Goal, answer: Answer, nodes: u64) {
        let shard = self.shard(key);
        let shard = &mut self.shards[shard];
        if shard.len() == shard.capacity() {
            let growth = 4 * (shard.len() + 1) * size_of::<(Key<W>, Entry)>();
            if memory::check_available(self.reserve + growth).is_err() {
                return; // The search is only slower without this entry.
            }
        }
        if shard.len() == self.max_entries {
            // Evict the half that was cheapest to prove. The fixed hash breaks ties.
            let rank = |key, entry: &Entry| u64::from(entry.cost) << 56 | Self::hash(key) >> 8;
            let ranks = shard.iter().map(|(&key, entry)| rank(key, entry));
            let median = *ranks.collect::<Vec<_>>().select_nth_unstable(self.max_entries / 2).1;
            let kept = shard.drain().filter(|(key, entry)| rank(*key, entry) > median);
            let kept: Vec<_> = kept.collect();
            shard.extend(kept);
        }
        let unknown =
            Entry { reached_from: u16::MAX, best_move: 0, missed_below: 0, cost: 0, plies: 0 };
        let entry = shard.entry(key).or_insert(unknown);
        entry.cost = entry.cost.max((nodes + 1).ilog2() as u8);
        if answer.best.is_some() == goal.attacks {
            entry.plies = answer.plies.try_into().unwrap_or(u8::MAX);
        }
        match answer.best {
            Some(bit) => (entry.reached_from, entry.best_move) = (goal.ease(), bit as u16),
            None => entry.missed_below = goal.ease() + 1,
        }
    }
}
