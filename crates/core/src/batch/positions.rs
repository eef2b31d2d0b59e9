//! The store for any board: a `Position` for each game. Each cell is also kept as a byte, so that
//! the observations are one straight pass over all games.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fastrand::Rng;

use super::boards::{Boards, Planes, turn};
use crate::memory::{self, zeros};
use crate::position::{Layout, Outcome, Place, Position, Word};
use crate::rules::{LimitError, Player};

#[derive(Clone)]
pub struct Positions {
    layout: Layout,
    /// The place of each cell, which is the same on every board.
    places: Vec<Place>,
    /// The number of actions. Action `i` is legal if cell `i` is free. That holds under gravity
    /// too, where the first cells are the top row.
    actions: usize,
    words: Vec<Word>,
    /// A byte for each cell of each game: 0 if it is free, or else the number of one of `sides`.
    cells: Vec<u8>,
    /// The last boards of the games that have just restarted.
    finals: Vec<u8>,
    /// Which player stands for the side to move in the stored boards, and which for its opponent.
    /// All games move at once, so swapping these two passes the turn in every game. Games restart
    /// at different times, so in about half of them the stored X is really O.
    sides: [Player; 2],
}

impl Positions {
    pub fn new(size: usize, layout: Layout) -> Result<Self, LimitError> {
        let places = memory::collect(layout.rules.cells()?.map(|cell| layout.place(cell)))?;
        let (words, len) = (zeros(size * layout.words())?, size * places.len());
        let (actions, cells, finals) = (layout.rules.actions()?, zeros(len)?, zeros(len)?);
        Ok(Self { layout, places, actions, words, cells, finals, sides: [Player::X, Player::O] })
    }

    fn planes(&self) -> impl Fn(u8) -> Planes + use<> {
        let [own, other] = self.sides.map(Player::number);
        move |mark| [u8::from(mark == own), u8::from(mark == other)]
    }
}

impl Boards for Positions {
    fn get(&self, game: usize, cell: usize) -> Planes {
        self.planes()(self.cells[game * self.places.len() + cell])
    }

    fn add(&mut self, game: usize, cell: usize, plane: usize) {
        let words = &mut self.words[game * self.layout.words()..];
        Position { layout: self.layout, black: Player::X, words }
            .make(self.places[cell], self.sides[plane]);
        self.cells[game * self.places.len() + cell] = self.sides[plane].number();
    }

    fn clear_one(&mut self, game: usize) {
        let (cells, words) = (self.places.len(), self.layout.words());
        self.cells[game * cells..][..cells].fill(0);
        self.words[game * words..][..words].fill(Word::default());
    }

    fn clear(&mut self) {
        self.cells.fill(0);
        self.words.fill(Word::default());
    }

    fn play(
        &mut self,
        actions: &[u32],
        moves: &[u16],
        won: &mut [bool],
        lost: &mut [bool],
    ) -> bool {
        let (layout, places) = (self.layout, &self.places[..]);
        let is_legal = |(board, &action): (&[u8], &u32)| {
            board[..self.actions].get(action as usize) == Some(&0)
        };
        if !self.cells.chunks_exact(places.len()).zip(actions).all(is_legal) {
            return false;
        }
        let [mover, opponent] = self.sides;
        let mut position = Position { layout, black: mover, words: &mut [][..] };
        let boards = self.cells.chunks_exact_mut(places.len());
        let games = self.words.chunks_exact_mut(layout.words()).zip(boards).zip(moves);
        for ((((words, board), &moves), &action), (won, lost)) in
            games.zip(actions).zip(won.iter_mut().zip(lost))
        {
            position.words = words;
            position.black = select_unpredictable(turn(moves) == Player::X, mover, opponent);
            let mut cell = action as usize;
            if layout.rules.has_gravity() {
                cell = layout.rules.index(position.landing(cell));
            }
            board[cell] = mover.number();
            let outcome = position.play(places[cell], mover);
            (*won, *lost) = (outcome == Outcome::Win, outcome.foul().is_some());
        }
        self.sides.swap(0, 1);
        true
    }

    fn restart(&mut self, done: &[bool]) {
        let cells = self.places.len();
        for game in (0..done.len()).filter(|&game| done[game]) {
            let board = &self.cells[game * cells..][..cells];
            self.finals[game * cells..][..cells].copy_from_slice(board);
            self.clear_one(game);
        }
    }

    fn observe(&self, observation: &mut [Planes], mask: &mut [u8]) {
        let planes = self.planes();
        if self.actions == self.places.len() {
            for ((cell, is_free), &mark) in observation.iter_mut().zip(mask).zip(&self.cells) {
                (*cell, *is_free) = (planes(mark), u8::from(mark == 0));
            }
            return;
        }
        observation.iter_mut().zip(&self.cells).for_each(|(cell, &mark)| *cell = planes(mark));
        let boards = self.cells.chunks_exact(self.places.len());
        for (mask, board) in mask.chunks_exact_mut(self.actions).zip(boards) {
            mask.iter_mut().zip(board).for_each(|(is_free, &mark)| *is_free = u8::from(mark == 0));
        }
    }

    fn observe_final(&self, done: &[bool], observation: &mut [Planes]) {
        let (planes, cells) = (self.planes(), self.places.len());
        for (game, position) in observation.chunks_exact_mut(cells).enumerate() {
            let boards = if done[game] { &self.finals } else { &self.cells };
            for (cell, &mark) in position.iter_mut().zip(&boards[game * cells..]) {
                *cell = planes(mark);
            }
        }
    }

    /// Draws actions until one is legal. Over a whole game, that is O(log cells) draws a move.
    fn sample(&self, rng: &mut Rng, actions: &mut [u32]) {
        for (board, action) in self.cells.chunks_exact(self.places.len()).zip(actions) {
            *action = rng.u32(..self.actions as u32);
            while board[*action as usize] != 0 {
                *action = rng.u32(..self.actions as u32);
            }
        }
    }
}
