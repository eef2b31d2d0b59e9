//! A position, with each side's lines sorted by how far they are from winning.
//!
//! Here a *line* is any window of k cells. It is *open* to a side if it holds no opposing mark,
//! and then it *lacks* its free cells.

use alloc::{vec, vec::Vec};
use core::array;

use super::bits::{Bit, Bits};
use super::board::{Board, Lines};
use crate::game::Game;
use crate::position::Position;
use crate::rules::{Cell, Player};

#[derive(Clone, Copy)]
pub enum Side {
    /// The side to move.
    Own,
    Other,
}

#[derive(Clone)]
pub struct Node<'a, const W: usize> {
    pub board: &'a Board<W>,
    pub free: Bits<W>,
    /// Under a variant, the same marks again, for the rules to judge.
    pub(super) position: Option<Position>,
    /// The index of the side to move in the arrays below.
    turn: usize,
    players: [Player; 2],
    marks: [Bits<W>; 2],
    /// For each player and each n from 0 to k, the lines in which the player has at least k - n
    /// marks. Blocked lines are included, and `within` takes them out.
    short_by: [Vec<Lines<W>>; 2],
}

impl<'a, const W: usize> Node<'a, W> {
    pub fn new(board: &'a Board<W>, game: &Game) -> Self {
        let [own, other, free] = board.read(game);
        let short_by = [own, other].map(|marks| {
            let mut lines = vec![[Bits::EMPTY; 4]; board.k + 1];
            for (d, starts) in board.all.iter().enumerate() {
                starts.iter().for_each(|s| lines[(board.line(d, s) & !marks).len()][d].toggle(s));
            }
            for n in 1..=board.k {
                lines[n] = array::from_fn(|d| lines[n][d] | lines[n - 1][d]);
            }
            lines
        });
        let position = game.position().filter(|_| !board.rules.properties().is_plain);
        let players = [game.turn(), game.turn().opponent()];
        Self { board, free, position, turn: 0, players, marks: [own, other], short_by }
    }

    /// Looks at the position after a move, then takes the move back.
    pub fn after<T>(&mut self, bit: Bit, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(bit);
        let seen = look(self);
        self.take_back(bit);
        seen
    }

    pub fn after_pass<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        self.turn ^= 1;
        let seen = look(self);
        self.turn ^= 1;
        seen
    }

    /// Marks a cell for the side to move, and passes the turn.
    ///
    /// Not inlined, so that its bitboards stay out of the frames of recursive callers.
    #[inline(never)]
    pub fn play(&mut self, bit: Bit) {
        if let Some(position) = &mut self.position {
            position.make(self.board.place(bit), self.players[self.turn]);
        }
        self.free.toggle(bit);
        self.marks[self.turn].toggle(bit);
        let (lines, through) = (&mut self.short_by[self.turn][..], &self.board.through[bit]);
        for n in 1..lines.len() {
            lines[n - 1] = array::from_fn(|d| lines[n - 1][d] | lines[n][d] & through[d]);
        }
        self.turn ^= 1;
    }

    #[inline(never)]
    pub fn take_back(&mut self, bit: Bit) {
        self.turn ^= 1;
        if let Some(position) = &mut self.position {
            position.unmake(self.board.place(bit), self.players[self.turn]);
        }
        self.free.toggle(bit);
        self.marks[self.turn].toggle(bit);
        let (lines, through) = (&mut self.short_by[self.turn][..], &self.board.through[bit]);
        for n in (1..lines.len() - 1).rev() {
            lines[n] = array::from_fn(|d| lines[n][d] & !through[d] | lines[n - 1][d]);
        }
        lines[0] = array::from_fn(|d| lines[0][d] & !through[d]);
    }

    pub fn player(&self, side: Side) -> Player {
        self.players[self.index(side)]
    }

    fn index(&self, side: Side) -> usize {
        (self.turn ^ side as usize) % 2
    }

    pub fn marks(&self, side: Side) -> Bits<W> {
        self.marks[self.index(side)]
    }

    /// Whether the mark on a cell, if it has one, is that of the side to move.
    pub fn is_own(&self, cell: Cell) -> Option<bool> {
        let bit = self.board.bit(cell);
        (!self.free.contains(bit)).then(|| self.marks(Side::Own).contains(bit))
    }

    /// A side's open lines that lack at most `cells` cells.
    pub fn within(&self, side: Side, cells: usize) -> Lines<W> {
        let (player, k) = (self.index(side), self.board.k);
        // A line is blocked if the opponent has at least one mark in it.
        let (near, blocked) =
            (&self.short_by[player][cells.min(k)], &self.short_by[player ^ 1][k - 1]);
        array::from_fn(|d| near[d] & !blocked[d])
    }

    /// A side's open lines that lack exactly `cells` cells, which must be from 1 to k.
    pub fn lacking(&self, side: Side, cells: usize) -> Lines<W> {
        let (within, nearer) =
            (self.within(side, cells), &self.short_by[self.index(side)][cells - 1]);
        array::from_fn(|d| within[d] & !nearer[d])
    }

    /// What [`within`](Self::within) and `free` would be if the side's opponent took `bit`.
    pub fn left_after(&self, bit: Bit, side: Side, cells: usize) -> (Lines<W>, Bits<W>) {
        debug_assert!(self.free.contains(bit));
        let (lines, mut free) = (self.within(side, cells), self.free);
        free.toggle(bit);
        (array::from_fn(|d| lines[d] & !self.board.through[bit][d]), free)
    }

    /// The free cells of a side's open lines that lack at most `cells` cells.
    pub fn lacked(&self, side: Side, cells: usize) -> Bits<W> {
        self.board.cells_of(&self.within(side, cells)) & self.free
    }
}
