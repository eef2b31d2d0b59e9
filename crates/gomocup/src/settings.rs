//! What the manager has said with `INFO`, and the limits that follow from it.

use std::time::Duration;

use ttt_core::{Limits, MAX_THREADS, Variant};

use crate::Result;

/// A move takes at most the match's remaining time divided by this.
const MOVES_TO_GO: u32 = 16;

/// The time that is set aside for the command and the reply to pass through the pipes.
const LATENCY: Duration = Duration::from_millis(5);

/// The most megabytes that the engine's tables get, unless `hash_size` says otherwise.
const MEMORY: u64 = 512;

/// The megabytes that the process needs beside the engine's tables, and more for each thread.
const OVERHEAD: u64 = 6;
const THREAD_OVERHEAD: u64 = 3;

/// Times are in milliseconds. A limit of 0 means no limit, except that a `timeout_turn` of 0 means
/// to move at once.
pub struct Settings {
    timeout_turn: u64,
    timeout_match: Option<u64>,
    time_left: Option<u64>,
    /// The time used since `time_left` was given, or since the game began.
    pub spent: Duration,
    max_memory: u64,
    /// In kilobytes. Here 0 asks for the least.
    hash_size: u64,
    max_node: u64,
    max_depth: u64,
    thread_num: u64,
    rule: i128,
    /// Whether the manager has sent `YXSHOWINFO`, and so speaks Yixin-Board's dialect.
    pub is_analysis_board: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timeout_turn: 5000,
            timeout_match: None,
            time_left: None,
            spent: Duration::ZERO,
            max_memory: 0,
            hash_size: MEMORY << 10,
            max_node: 0,
            max_depth: 0,
            thread_num: 1,
            rule: 0,
            is_analysis_board: false,
        }
    }
}

impl Settings {
    /// Applies one `INFO` line. The protocol allows no reply to it, so unknown keys and malformed
    /// numbers are ignored.
    pub fn set(&mut self, (key, value): (&str, &str)) {
        let Ok(signed) = value.parse::<i128>() else { return };
        let number = signed.clamp(0, u64::MAX.into()) as u64;
        match key {
            "RULE" => self.rule = signed,
            "TIMEOUT_TURN" => self.timeout_turn = number,
            "TIMEOUT_MATCH" => self.timeout_match = Some(number),
            "TIME_LEFT" => (self.time_left, self.spent) = (Some(number), Duration::ZERO),
            "MAX_MEMORY" => self.max_memory = number,
            "HASH_SIZE" => self.hash_size = number,
            "MAX_NODE" => self.max_node = number,
            "MAX_DEPTH" => self.max_depth = number,
            "THREAD_NUM" => self.thread_num = number.clamp(1, MAX_THREADS as u64),
            _ => {}
        }
    }

    pub fn variant(&self) -> Result<Variant> {
        match self.rule {
            0 => Ok(Variant::Plain),
            1 => Ok(Variant::Exact),
            4 | 5 => Ok(Variant::Renju),
            // In Gomocup, 2 is a game that goes on after a five.
            2 if self.is_analysis_board => Ok(Variant::Renju),
            _ => Err("the rule must be 0 (freestyle), 1 (exactly five) or 4 (renju)".into()),
        }
    }

    /// Resets the clock for a new game. A `time_left` is kept only if no move has been made since
    /// it came: then the manager sent it just before `START`, and means it for the new game.
    pub fn restart_clock(&mut self) {
        self.time_left = self.time_left.filter(|_| self.spent.is_zero());
        self.spent = Duration::ZERO;
    }

    pub fn limits(&self) -> Limits {
        let mut time = Duration::from_millis(self.timeout_turn);
        if let Some(left) =
            self.time_left.or(self.timeout_match).filter(|_| self.timeout_match != Some(0))
        {
            time = time.min(Duration::from_millis(left).saturating_sub(self.spent) / MOVES_TO_GO);
        }
        let nodes = Some(self.max_node).filter(|&nodes| nodes > 0);
        Limits::new(Some(time.saturating_sub(LATENCY)), nodes).for_move()
    }

    pub fn max_depth(&self) -> usize {
        usize::try_from(self.max_depth).ok().filter(|&depth| depth > 0).unwrap_or(usize::MAX)
    }

    /// The engine's megabytes and threads.
    pub fn resources(&self) -> (usize, usize) {
        let allowed = if self.max_memory == 0 { u64::MAX } else { self.max_memory >> 20 };
        let spare = allowed.saturating_sub(OVERHEAD);
        // The threads' overhead may take at most half of the spare memory.
        let threads = self.thread_num.min(spare / 2 / THREAD_OVERHEAD).max(1);
        let memory =
            spare.saturating_sub(threads * THREAD_OVERHEAD).min(self.hash_size >> 10).max(1);
        (memory.try_into().unwrap_or(usize::MAX), threads as usize)
    }

    /// A limit on nodes asks for games that can be repeated. Otherwise they should vary.
    pub fn is_repeatable(&self) -> bool {
        self.max_node > 0
    }
}
