//! `Batch`: checks the arguments, counts the moves and restarts games, over either store of boards.

use alloc::vec::Vec;
use core::fmt;

use fastrand::Rng;

use super::bitboards::{self, Bitboards};
use super::boards::{Boards, Planes, turn};
use super::error::{BatchError, check_length};
use super::positions::Positions;
use crate::game::{Game, ImpossibleError};
use crate::memory::{self, zeros};
use crate::position::{Layout, Position};
use crate::random::generator;
use crate::rules::SequenceError;
use crate::rules::{Cell, LimitError, MAX_BATCH_CELLS, MAX_BATCH_GAMES, MoveError, Player, Rules};
use crate::search::{TreeError, TreeOptions, TreeSearch};

/// Games with the same rules, each of which takes one move in every step, and restarts as soon as
/// it ends. X begins. [`Rules::actions`] says what an action is. A step allocates nothing.
///
/// ```
/// use ttt_core::{Batch, Rules};
///
/// let mut batch = Batch::new(2, Rules::new(2, 2, 2)?, 0)?;
/// for actions in [[0, 3], [1, 2], [3, 1]] {
///     batch.step(&actions)?;
/// }
/// assert_eq!(batch.won(), [true, true]);
/// assert!(batch.step(&[0, 4]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    rules: Rules,
    storage: Storage,
    /// The number of marks on each board. It is 0 for a game that has just restarted.
    moves: Vec<u16>,
    won: Vec<bool>,
    lost: Vec<bool>,
    done: Vec<bool>,
    rng: Rng,
}

#[derive(Clone)]
enum Storage {
    Bitboards(Bitboards),
    Positions(Positions),
}

impl Storage {
    fn boards(&self) -> &dyn Boards {
        match self {
            Self::Bitboards(boards) => boards,
            Self::Positions(boards) => boards,
        }
    }

    fn boards_mut(&mut self) -> &mut dyn Boards {
        match self {
            Self::Bitboards(boards) => boards,
            Self::Positions(boards) => boards,
        }
    }
}

impl Batch {
    /// `size` empty boards. `seed` is for [`sample`](Self::sample).
    pub fn new(size: usize, rules: Rules, seed: u64) -> Result<Self, BatchError> {
        let layout = layout(size, rules)?;
        let make = || {
            let storage = if rules.properties().is_plain
                && rules.cell_count() <= bitboards::MOST_CELLS as u64
            {
                Storage::Bitboards(Bitboards::new(size, layout)?)
            } else {
                Storage::Positions(Positions::new(size, layout)?)
            };
            let (moves, won, lost, done) = (zeros(size)?, zeros(size)?, zeros(size)?, zeros(size)?);
            Ok(Self { rules, storage, moves, won, lost, done, rng: generator(seed) })
        };
        make().map_err(|_: LimitError| BatchError::Memory)
    }

    /// The number of cells on all boards together, if there can be such a batch. That is half the
    /// length of its observation, and without gravity the length of its action mask.
    pub fn cell_count(size: usize, rules: Rules) -> Result<usize, BatchError> {
        layout(size, rules).map(|_| size * rules.cell_count() as usize)
    }

    /// The batch that gave this [`observe_final`](Self::observe_final) and
    /// [`random_state`](Self::random_state). Renju needs [`resume_with_lost`](Self::resume_with_lost).
    pub fn resume(
        size: usize,
        rules: Rules,
        observation: &[u8],
        random_state: u64,
    ) -> Result<Self, BatchError> {
        Self::resume_with_lost(size, rules, observation, &[], random_state)
    }

    /// As [`resume`](Self::resume), with [`lost`](Self::lost) too: under renju, a board does not
    /// show whether its last move was forbidden. In other variants `lost` is not read.
    pub fn resume_with_lost(
        size: usize,
        rules: Rules,
        observation: &[u8],
        lost: &[bool],
        random_state: u64,
    ) -> Result<Self, BatchError> {
        let mut batch = Self { rng: Rng::with_seed(random_state), ..Self::new(size, rules, 0)? };
        if rules.properties().has_fouls {
            check_length("lost", lost, size)?;
            batch.lost.copy_from_slice(lost);
        }
        check_length("observation", observation, 2 * size * batch.cells())?;
        let mut position =
            Position::new(layout(size, rules)?, Player::X).or(Err(BatchError::Memory))?;
        for (index, planes) in observation.as_chunks().0.chunks(batch.cells()).enumerate() {
            batch.load(index, planes, &mut position).ok_or(BatchError::Damaged { index })?;
        }
        batch.finish_step(0);
        Ok(batch)
    }

    /// The number of games.
    pub fn size(&self) -> usize {
        self.done.len()
    }

    /// The rules of every game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What [`resume`](Self::resume) needs for [`sample`](Self::sample) to go on from here.
    pub fn random_state(&self) -> u64 {
        self.rng.get_seed()
    }

    /// Empties every board.
    pub fn reset(&mut self) {
        self.storage.boards_mut().clear();
        self.moves.fill(0);
        self.won.fill(false);
        self.lost.fill(false);
        self.done.fill(false);
    }

    /// Starts from these games, one for each board, or changes nothing. They must be unfinished and
    /// have the batch's rules. X must have begun them, and the sides taken turns.
    pub fn reset_to(&mut self, games: &[Game]) -> Result<(), BatchError> {
        check_length("games", games, self.size())?;
        games.iter().enumerate().try_for_each(|(index, game)| self.check_start(index, game))?;
        games.iter().enumerate().try_for_each(|(index, game)| self.set_game(index, game))
    }

    /// As [`reset_to`](Self::reset_to), for one board.
    pub fn set_game(&mut self, index: usize, game: &Game) -> Result<(), BatchError> {
        self.check_index(index)?;
        self.check_start(index, game)?;
        let boards = self.storage.boards_mut();
        boards.clear_one(index);
        for mark in game.history() {
            boards.add(
                index,
                self.rules.index(mark.cell()),
                usize::from(mark.player != game.turn()),
            );
        }
        self.moves[index] = game.history().len() as u16;
        (self.won[index], self.lost[index], self.done[index]) = (false, false, false);
        Ok(())
    }

    /// One board as a game. A batch keeps no history, so the game's is some legal order of its
    /// marks. Under a variant the search for one may give up, with [`LimitError::Order`].
    pub fn game(&self, index: usize) -> Result<Game, BatchError> {
        self.check_index(index)?;
        let marks = memory::collect((0..self.cells()).map(|cell| self.mark_at(index, cell)))?;
        Game::reaching(self.rules, &marks, Some(Player::X), None).map_err(|error| match error {
            Unreached::Limit(error) => error.into(),
            Unreached::Impossible(_) => BatchError::Damaged { index },
        })
    }

    /// Begins a tree search from every board. It has its own copy of them, and `seed` fixes its noise.
    pub fn search(&self, options: TreeOptions, seed: u64) -> Result<TreeSearch, TreeError> {
        let layout = Layout::new(self.rules).expect("a batch's boards have a layout");
        TreeSearch::new(self.size(), layout, options, seed, |observation, action_mask| {
            self.storage.boards().observe(observation.as_chunks_mut().0, action_mask);
        })
    }

    /// Makes one move in every game, or none if any is illegal.
    pub fn step(&mut self, actions: &[u32]) -> Result<(), BatchError> {
        check_length("actions", actions, self.size())?;
        if !self.storage.boards_mut().play(actions, &self.moves, &mut self.won, &mut self.lost) {
            return actions.iter().enumerate().try_for_each(|(index, &action)| {
                self.check_action(index, action as usize)
                    .map_err(|cause| BatchError::Action(SequenceError { index, cause }))
            });
        }
        self.finish_step(1);
        Ok(())
    }

    /// Chooses a legal action for every game, uniformly at random.
    pub fn sample(&mut self, actions: &mut [u32]) -> Result<(), BatchError> {
        check_length("actions", actions, self.size())?;
        self.storage.boards().sample(&mut self.rng, actions);
        Ok(())
    }

    /// Writes the games as 0s and 1s, one after another, with their cells in row-major order.
    ///
    /// `observation` has two bytes for a cell: whether it holds a mark of the side to move, and
    /// whether one of its opponent. `action_mask` has one for each action: whether it is legal.
    pub fn observe(
        &self,
        observation: &mut [u8],
        action_mask: &mut [u8],
    ) -> Result<(), BatchError> {
        check_length("observation", observation, 2 * self.size() * self.cells())?;
        check_length("action_mask", action_mask, self.size() * self.rules.actions()?)?;
        self.storage.boards().observe(observation.as_chunks_mut().0, action_mask);
        Ok(())
    }

    /// Writes the observation right after the last step, before any game restarted.
    pub fn observe_final(&self, observation: &mut [u8]) -> Result<(), BatchError> {
        check_length("observation", observation, 2 * self.size() * self.cells())?;
        self.storage.boards().observe_final(&self.done, observation.as_chunks_mut().0);
        Ok(())
    }

    /// The side to move in each game.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Player> {
        self.moves.iter().map(|&moves| turn(moves))
    }

    /// For each game, whether the last step won it.
    pub fn won(&self) -> &[bool] {
        &self.won
    }

    /// For each game, whether the last step lost it, by a forbidden move of renju.
    pub fn lost(&self) -> &[bool] {
        &self.lost
    }

    /// For each game, whether the last step ended it.
    pub fn done(&self) -> &[bool] {
        &self.done
    }

    fn cells(&self) -> usize {
        self.rules.rows() * self.rules.cols()
    }

    /// Adds to each game's count of moves, and restarts the games that are won, lost or full.
    fn finish_step(&mut self, added: u16) {
        let cells = self.cells() as u16;
        let results = self.won.iter().zip(&self.lost);
        for ((moves, done), (&won, &lost)) in self.moves.iter_mut().zip(&mut self.done).zip(results)
        {
            *done = won | lost | (*moves + added == cells);
            *moves = if *done { 0 } else { *moves + added };
        }
        self.storage.boards_mut().restart(&self.done);
    }

    /// Loads one game of a checkpoint onto its empty board. Returns `None` if no step can have left
    /// the board like that. `position` is working memory.
    fn load(&mut self, game: usize, planes: &[Planes], position: &mut Position) -> Option<()> {
        let (layout, rules) = (position.layout, self.rules);
        let marked = || (0..planes.len()).filter(|&cell| planes[cell] != [0, 0]);
        let moves = marked().count() as u16;
        let (players, mut counts) = ([turn(moves), turn(moves).opponent()], [0, 0]);
        position.words.fill([0, 0]);
        for cell in marked() {
            let plane = [[1, 0], [0, 1]].iter().position(|&plane| plane == planes[cell])?;
            counts[plane] += 1;
            position.make(layout.place(rules.cell_at(cell)), players[plane]);
            self.storage.boards_mut().add(game, cell, plane);
        }
        let [mover_has_line, won] = [0, 1].map(|plane| {
            let mut cells = marked().filter(|&cell| planes[cell][plane] == 1);
            cells.any(|cell| position.wins(layout.place(rules.cell_at(cell)), players[plane]))
        });
        (self.moves[game], self.won[game]) = (moves, won);
        let floats =
            |cell| rules.is_floating(rules.cell_at(cell), |at| position.get(layout.place(at)));
        // A game is lost only by a foul, so X must have moved last, and must not have a winning
        // line.
        let is_impossible_loss = self.lost[game] && (won || players[0] == Player::X);
        let is_damaged = mover_has_line || is_impossible_loss || marked().any(floats);
        (counts[0] == moves / 2 && !is_damaged).then_some(())
    }

    /// Why an action is illegal, if it is.
    fn check_action(&self, game: usize, action: usize) -> Result<(), MoveError> {
        let (rules, Cell { row, col }) = (self.rules, self.rules.entry(action));
        match rules.check_move(rules.cell(row, col)?, |cell| self.mark_at(game, rules.index(cell)))
        {
            // An action names the top of its column, from which the mark falls, so it cannot float.
            Err(MoveError::Floating { .. }) => Ok(()),
            checked => checked,
        }
    }

    fn check_index(&self, index: usize) -> Result<(), BatchError> {
        let size = self.size();
        if index < size { Ok(()) } else { Err(BatchError::Index { index, size }) }
    }

    fn check_start(&self, index: usize, game: &Game) -> Result<(), BatchError> {
        let mut movers = game.history().map(|mark| mark.player).chain([game.turn()]).zip(0..);
        if game.rules() != self.rules {
            Err(BatchError::OtherRules { index, expected: self.rules, found: game.rules() })
        } else if game.status().is_over() {
            Err(BatchError::GameOver { index })
        } else if game.black() == Some(Player::O) || movers.any(|(mover, ply)| mover != turn(ply)) {
            Err(BatchError::OutOfTurn { index })
        } else {
            Ok(())
        }
    }

    fn mark_at(&self, game: usize, cell: usize) -> Option<Player> {
        match self.storage.boards().get(game, cell) {
            [0, 0] => None,
            [0, _] => Some(turn(self.moves[game]).opponent()),
            _ => Some(turn(self.moves[game])),
        }
    }
}

/// Why no game was found for a board. Only a damaged checkpoint can hold an impossible one.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Unreached {
    Impossible(#[from] ImpossibleError),
    Limit(#[from] LimitError),
}

/// The layout of each board, if there can be such a batch.
fn layout(size: usize, rules: Rules) -> Result<Layout, BatchError> {
    if size == 0 {
        return Err(BatchError::Empty);
    }
    let (rows, cols) = (rules.rows(), rules.cols());
    let layout = Layout::new(rules).ok_or(LimitError::BatchBoard { rows, cols })?;
    if size > MAX_BATCH_GAMES || size * rows * cols > MAX_BATCH_CELLS {
        return Err(LimitError::Batch.into());
    }
    Ok(layout)
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("size", &self.size())
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
