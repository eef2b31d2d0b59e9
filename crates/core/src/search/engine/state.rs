//! `Engine`: its settings, and the tables that last from move to move.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use super::candidates::Ranker;
use super::history::History;
use super::level::Level;
use super::playing::{Playing, PlayingTables};
use super::table::TABLE_MEMORY;
use super::think::{Progress, Thinker};
use crate::game::Game;
use crate::memory;
use crate::rules::{Cell, LimitError, MAX_THREADS, Rules};
use crate::search::gravity::Book;
use crate::search::meter::{Stop, working_memory};
use crate::search::node::{Node, with_bitboards};
use crate::search::proof::{PROOF_MEMORY, ProofTable, Prover};
use crate::search::results::{Report, SearchError, Value};

const MEGABYTE: usize = 1 << 20;

/// What a thread of the playing search needs on the smallest board.
const WORKER_BYTES: usize = (128 << 10) + History::BYTES;

/// A player that keeps what it has found out from one move to the next.
///
/// ```
/// use ttt_core::{Engine, Game, Rules};
///
/// let (mut engine, mut game) = (Engine::new(16, 1)?, Game::with_rules(Rules::RENJU));
/// let report = engine.think(&game, 0, |nodes| nodes > 10_000, |_so_far| ())?;
/// assert!(report.value.is_none() && report.score.abs() < 1.0);
/// game.play_at(report.cell)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    /// The most bytes of the playing search's table, and of the prover's.
    table_bytes: usize,
    proof_bytes: usize,
    threads: usize,
    has_book: bool,
    cache: Cache,
}

/// What the engine keeps while the rules stay the same. Each part is made when it is first needed.
#[derive(Default)]
struct Cache {
    rules: Option<Rules>,
    /// A `ProofTable`, whose type depends on the size of the board.
    proofs: Option<Box<dyn Any + Send + Sync>>,
    /// Boxed, since a binding may have an engine on the stack at each level of a deep recursion.
    playing: Option<Box<PlayingTables>>,
    wins: Wins,
}

/// The wins that it has reported, oldest first: how many cells were free then, and how many will
/// be, at least, when the win is complete. The older ones still hold after moves are taken back.
type Wins = Vec<(usize, usize)>;

/// Settings that no engine can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The memory is 0.
    #[error("memory must be 1 megabyte or more")]
    Memory,
    /// The threads are 0, or more than [`MAX_THREADS`].
    #[error("threads must be from 1 to {MAX_THREADS}")]
    Threads,
    /// The machine cannot supply the memory.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Engine {
    /// An engine whose tables grow to at most `memory` megabytes, of 2<sup>20</sup> bytes.
    ///
    /// It runs no more threads than the machine has cores, and only one without the feature `std`.
    pub fn new(memory: usize, threads: usize) -> Result<Self, EngineError> {
        if memory == 0 {
            return Err(EngineError::Memory);
        }
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::Threads);
        }
        let bytes = memory.saturating_mul(MEGABYTE);
        memory::check_available(bytes)?;
        #[cfg(feature = "std")]
        let cores = std::thread::available_parallelism().map_or(threads, usize::from);
        #[cfg(not(feature = "std"))]
        let cores = 1;
        Ok(Self {
            table_bytes: bytes / 2,
            proof_bytes: bytes / 2,
            threads: threads.min(cores),
            has_book: true,
            cache: Cache::default(),
        })
    }

    /// The engine of a level. Its tables are as large as those of `solve`, and only the last level
    /// has the book.
    pub(crate) fn of_level(level: Level) -> Self {
        Self {
            table_bytes: TABLE_MEMORY,
            proof_bytes: PROOF_MEMORY,
            threads: 1,
            has_book: level == Level::Hard,
            cache: Cache::default(),
        }
    }

    /// Forgets all that it has found out, and frees its tables. Thinking about a game with other
    /// rules does the same.
    pub fn clear(&mut self) {
        self.cache = Cache::default();
    }

    /// Looks for the best move, until it has the exact result or `stop` returns true.
    ///
    /// `stop` gets the nodes so far, very often, and `progress` a report at each new depth. Both are
    /// called on this thread. `seed` chooses among equal moves: with one thread, the same calls on a
    /// new engine give the same reports on every machine, unless `stop` reads a clock.
    pub fn think(
        &mut self,
        game: &Game,
        seed: u64,
        stop: impl FnMut(u64) -> bool,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, SearchError> {
        let progress = |reports: &[Report]| progress(&reports[0]);
        Ok(self.candidates(game, 1, seed, stop, progress)?.swap_remove(0))
    }

    /// As [`think`](Self::think), with a report on each of the best `multipv` moves, best first, or
    /// on every legal move if there are fewer. It ends by itself once all are exact.
    ///
    /// ```
    /// let game = ttt_core::Game::from_record("4453")?;
    /// let mut engine = ttt_core::Engine::new(16, 1)?;
    /// let columns = engine.candidates(&game, 7, 0, |nodes| nodes > 10_000, |_so_far| ())?;
    /// assert!(columns.len() == 7 && columns[0].plies > columns[6].plies);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(
        &mut self,
        game: &Game,
        multipv: usize,
        seed: u64,
        mut stop: impl FnMut(u64) -> bool,
        mut progress: impl FnMut(&[Report]),
    ) -> Result<Vec<Report>, SearchError> {
        self.rank(game, (multipv, &[]), seed, &mut stop, &mut progress)
    }

    /// `wanted` is how many moves to report on, and which to leave out.
    pub(crate) fn rank(
        &mut self,
        game: &Game,
        wanted: (usize, &[Cell]),
        seed: u64,
        stop: Stop<'_>,
        progress: Progress<'_>,
    ) -> Result<Vec<Report>, SearchError> {
        with_bitboards!(game, |board| {
            let node = Node::new(board, game);
            match wanted {
                (0, _) => Err(SearchError::Multipv),
                (1, []) => Ok(vec![self.think_at(node, game, seed, stop, Some(progress))?]),
                _ => {
                    let (proofs, mut playing, _) = self.tables(&node, game, seed)?;
                    let prover = Prover::new(board, proofs, stop);
                    let mut ranker = Ranker::new(game, node, prover, wanted, progress);
                    // An error within only means that the search was stopped.
                    _ = playing.run(&mut ranker)?;
                    Ok(ranker.finish())
                }
            }
        })
    }

    /// Without `progress` the caller wants only the move, so no line is played out.
    pub(super) fn think_at<const W: usize>(
        &mut self,
        node: Node<W>,
        game: &Game,
        seed: u64,
        stop: Stop<'_>,
        progress: Option<Progress<'_>>,
    ) -> Result<Report, LimitError> {
        let (free, (proofs, mut playing, wins)) =
            (node.free.len(), self.tables(&node, game, seed)?);
        let prover = Prover::new(node.board, proofs, stop);
        let mut thinker = Thinker::new(game, seed, node, prover, progress);
        if thinker.consult_book() {
            return Ok(thinker.finish());
        }
        wins.retain(|&(free_then, _)| free_then >= free);
        let lengths = wins.iter().rev().map(|&(_, after)| free.saturating_sub(after).max(1));
        let mut outcome = if wins.is_empty() { Ok(()) } else { thinker.recall(lengths) };

        // Once the playing search has a table it always gets a turn, since that may hold a win too.
        if outcome.is_ok() && playing.tables.is_none() {
            outcome = thinker.prove_quickly();
        }
        if outcome.is_ok() && (playing.tables.is_some() || !thinker.has_value()) {
            outcome = playing.run(&mut thinker)?;
        }
        // An error here only means that the search was stopped. The report holds the best so far.
        _ = outcome.and_then(|()| thinker.refine());
        let report = thinker.finish();
        if let (Some(Value::Win), Some(plies)) = (report.value, report.plies) {
            wins.retain(|&(free_then, _)| free_then > free);
            wins.push((free, free - plies));
            wins.dedup_by_key(|&mut (_, after)| after);
        }
        Ok(report)
    }

    /// What it has kept for these rules.
    fn tables<'a, 'b, const W: usize>(
        &'a mut self,
        node: &Node<'b, W>,
        game: &'a Game,
        seed: u64,
    ) -> Result<(&'a mut ProofTable<W>, Playing<'a, 'b, W>, &'a mut Wins), LimitError> {
        let rules = game.rules();
        if self.cache.rules != Some(rules) {
            self.cache = Cache { rules: Some(rules), ..Cache::default() };
        }
        let Cache { proofs, playing: tables, wins, .. } = &mut self.cache;
        let (bytes, threads) = (self.table_bytes, self.threads);
        let reserve = threads * (working_memory(node.board.len()) + WORKER_BYTES);
        let proofs = match proofs {
            Some(proofs) => proofs,
            None => {
                let book = if self.has_book { Book::of(rules) } else { Book::default() };
                proofs.insert(Box::new(ProofTable::<W>::new(
                    rules,
                    book,
                    self.proof_bytes,
                    reserve,
                )?))
            }
        };
        let proofs = proofs.downcast_mut().expect("the same rules have the same size of board");
        let board = node.board;
        Ok((proofs, Playing { tables, board, game, seed, bytes, reserve, threads }, wins))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let memory = (self.table_bytes + self.proof_bytes) / MEGABYTE;
        f.debug_struct("Engine")
            .field("memory", &memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
