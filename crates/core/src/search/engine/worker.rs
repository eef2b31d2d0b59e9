//! What one thread of the playing search works on: a board, its key, and the order of its moves.

use alloc::vec::Vec;

use super::board::{Move, Rated, SearchBoard};
use super::history::{Context, History};
use crate::game::Game;
use crate::random::generator;

/// The longest line that is followed. It bounds the stack.
pub const MAX_PLY: usize = 160;

/// A score, and the move that has it.
pub type Choice = (i32, Option<Move>);

pub struct Worker<B> {
    pub board: B,
    /// The position's Zobrist hash.
    pub key: u64,
    /// The plies from the root.
    pub ply: usize,
    /// The moves yet to be tried at each ply, one list after the other.
    pub lists: Vec<Rated>,
    /// If set, the only move to try at the root.
    pub only_move: Option<Move>,
    /// The best score and move at the root so far.
    pub best: Choice,
    pub nodes: u64,
    pub history: History,
    /// The killer heuristic: at each ply, the last move that caused a cutoff.
    killers: [Option<Move>; MAX_PLY],
    /// The game's moves, and then the search's.
    path: Vec<Move>,
    /// Whether the side to move is the one that began.
    is_black: bool,
}

/// A random number for a mark. A position's key combines those of its marks, and `TURN`.
fn mark_key(mv: Move, is_black: bool) -> u64 {
    generator(u64::from(mv) << 1 | u64::from(is_black)).u64(..)
}

const TURN: u64 = 0x9e37_79b9_7f4a_7c15;

impl<B: SearchBoard> Worker<B> {
    pub fn new(board: B, game: &Game, history: History) -> Self {
        let black = game.first();
        let path: Vec<_> = game.history().map(|mark| board.number(mark.cell())).collect();
        let marks = game.history().zip(&path).map(|(mark, &mv)| mark_key(mv, mark.player == black));
        Self {
            // No empty board has the key 0, which marks a free slot in the table.
            key: marks.fold(if game.turn() == black { !TURN } else { !0 }, |key, mark| key ^ mark),
            path,
            board,
            ply: 0,
            lists: Vec::new(),
            only_move: None,
            best: (0, None),
            nodes: 0,
            history,
            killers: [None; MAX_PLY],
            is_black: game.turn() == black,
        }
    }

    pub fn make(&mut self, mv: Move) {
        self.board.make(mv);
        self.path.push(mv);
        self.key ^= mark_key(mv, self.is_black) ^ TURN;
        (self.ply, self.is_black) = (self.ply + 1, !self.is_black);
    }

    pub fn unmake(&mut self, mv: Move) {
        (self.ply, self.is_black) = (self.ply - 1, !self.is_black);
        self.key ^= mark_key(mv, self.is_black) ^ TURN;
        self.path.pop();
        self.board.unmake(mv);
    }

    /// Makes the position after a move the root.
    pub fn enter(&mut self, mv: Move) {
        self.make(mv);
        self.ply = 0;
    }

    /// Takes back `enter`.
    pub fn leave(&mut self, mv: Move) {
        self.ply = 1;
        self.unmake(mv);
    }

    /// Lists the moves other than `tried`, rated by the board and by how they have done elsewhere.
    /// Those that the board rates more than `range` below its best are left out.
    pub fn list_moves(&mut self, is_threatened: bool, tried: Option<Move>, range: Option<i32>) {
        let (start, context) = (self.lists.len(), self.context(is_threatened));
        self.board.moves(is_threatened, &mut self.lists);
        let moves = &mut self.lists[start..];
        let least = range.zip(moves.iter().copied().max()).map(|(range, top)| top.rating() - range);
        let (least, mut kept) = (least.unwrap_or(i32::MIN), 0);
        // The list is filtered without a branch, since which moves stay is hard to predict.
        for place in 0..moves.len() {
            let rated = moves[place];
            moves[kept] = rated;
            kept += usize::from((rated.rating() >= least) & (Some(rated.mv()) != tried));
        }
        for rated in &mut moves[..kept] {
            let mv = rated.mv();
            let killer = B::TUNING.killer * i32::from(self.killers[self.ply] == Some(mv));
            let merit = self.history.merit(mv, context);
            *rated = Rated::new(rated.rating() + merit + killer, mv);
        }
        self.lists.truncate(start + kept);
    }

    /// Takes the best playable move off the list that begins at `start`.
    pub fn take_move(&mut self, start: usize) -> Option<Rated> {
        loop {
            let best = self.lists[start..].iter().copied().max()?;
            let place = self.lists[start..].iter().position(|&rated| rated == best)?;
            let rated = self.lists.swap_remove(start + place);
            if self.board.is_playable(rated.mv()) {
                return Some(rated);
            }
        }
    }

    /// Rewards a move that caused a cutoff, and penalises those that were tried before it.
    pub fn note_cutoff(&mut self, best: Move, before: &[Move], is_threatened: bool, depth: i32) {
        self.killers[self.ply] = Some(best);
        self.history.note_cutoff(best, before, self.context(is_threatened), depth);
    }

    pub fn context(&self, is_threatened: bool) -> Context {
        let recent = match self.path[..] {
            [.., own, last] => [last, own],
            _ => [0; 2],
        };
        Context { recent, is_black: self.is_black, is_threatened }
    }
}
