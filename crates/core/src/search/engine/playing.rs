//! Starts the playing search on the board that suits the rules.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::board::SearchBoard;
use super::five::{self, FiveBoard, Tables};
use super::gravity::GravityBoard;
use super::history::History;
use super::iteration::Deepen;
use super::table::Table;
use super::worker::Worker;
use crate::game::Game;
use crate::memory;
use crate::rules::{LimitError, Move};
use crate::search::meter::Halt;
use crate::search::node::{Board, Node};

/// The shapes, if the game is five-in-a-row, and what the searches have found out.
pub type PlayingTables = (Option<Tables>, Kept);

pub struct Playing<'a, 'b, const W: usize> {
    /// They are made when they are first needed, and the table grows to at most `bytes`.
    pub tables: &'a mut Option<Box<PlayingTables>>,
    pub bytes: usize,
    /// The memory that the threads need beside them.
    pub reserve: usize,
    pub threads: usize,
    pub board: &'b Board<W>,
    pub game: &'a Game,
    pub seed: u64,
}

impl<const W: usize> Playing<'_, '_, W> {
    pub fn run(&mut self, search: &mut impl Deepen) -> Result<Result<(), Halt>, LimitError> {
        let Self { game, threads, seed, .. } = *self;
        let (five, kept) = &mut **match &mut *self.tables {
            Some(tables) => tables,
            tables => {
                memory::check_available(self.reserve)?;
                let five =
                    five::fits(game.rules()).then(|| Tables::new(game.rules())).transpose()?;
                let kept = Kept { table: Table::new(self.bytes, self.reserve)?, last: None };
                tables.insert(Box::new((five, kept)))
            }
        };
        memory::check_available(self.reserve)?;
        Ok(match (five, GravityBoard::new(game)) {
            (Some(five), _) => kept.run(search, FiveBoard::new(five, game), game, threads, seed),
            (None, Some(board)) => kept.run(search, board, game, threads, seed),
            (None, None) => kept.run(search, Node::new(self.board, game), game, threads, seed),
        })
    }
}

/// What one search leaves to the next.
pub struct Kept {
    table: Table,
    /// Its game's moves, and its history, which is of use only if that game goes on.
    last: Option<(Vec<Move>, History)>,
}

impl Kept {
    fn run<B: SearchBoard>(
        &mut self,
        search: &mut impl Deepen,
        board: B,
        game: &Game,
        threads: usize,
        seed: u64,
    ) -> Result<(), Halt> {
        let moves: Vec<_> = game.history().collect();
        let mut last = self.last.take().filter(|(before, _)| moves.starts_with(before));
        let history = |n| last.take().map_or_else(|| History::new(seed.wrapping_add(n)), |it| it.1);
        let worker = |history| Worker::new(board.clone(), game, history);
        let mut workers: Vec<_> = (0..threads as u64).map(history).map(worker).collect();
        self.table.begin_search();
        let result = search.deepen(&mut workers, &mut self.table);
        self.last = B::TUNING.is_fitted.then(|| (moves, workers.swap_remove(0).history));
        result
    }
}
