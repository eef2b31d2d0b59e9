//! `Game`: which moves are legal, and when the game ends.

use alloc::vec::Vec;
use core::fmt;

use super::large::LargeBoard;
use crate::memory;
use crate::position::{Layout, Outcome, Position, Word};
use crate::rules::{BoundsError, Cell, LimitError, MAX_MOVES, Move, MoveError, Player, Rules};
use crate::rules::{Ending, Foul, RulesError, SequenceError, Status};

/// A game on any board. A move takes O(1) time, expected and amortised.
///
/// Two games are equal if they have the same rules, marks and turn, in any order of moves. Under
/// renju they must also agree on who is black, and on whether the last move was forbidden.
///
/// ```
/// use ttt_core::{Game, Player, Rules, Status};
///
/// let mut game = Game::with_rules(Rules::new(1, 5, 2)?);
/// game.play(0, 1)?;
/// game.play(0, 0)?;
/// assert_eq!(game.play(0, 2)?, Status::Won(Player::X));
/// assert_eq!(game.to_string(), "|O|X|X| | |");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    first: Player,
    status: Status,
    /// Why the last move lost, if it was forbidden.
    foul: Option<Foul>,
    /// The moves, each packed into a third of the size of a `Move`.
    history: Vec<u64>,
    board: Board,
}

#[derive(Clone)]
#[repr(u8)] // A tag of its own is quicker to read than one packed into a field.
enum Board {
    /// No move has been made. A new game allocates nothing, and so cannot fail.
    Unused,
    Small(Position),
    Large(LargeBoard),
}

impl Game {
    /// An empty `n` × `n` board on which a whole line wins, with X to move.
    #[inline]
    pub fn new(n: usize) -> Result<Self, RulesError> {
        Rules::new(n, n, n).map(Self::with_rules)
    }

    /// An empty board with X to move.
    #[inline]
    pub fn with_rules(rules: Rules) -> Self {
        Self::with_first(rules, Player::X)
    }

    /// An empty board with `first` to move.
    #[inline]
    pub fn with_first(rules: Rules, first: Player) -> Self {
        let (status, history) = (Status::InProgress, Vec::new());
        Self { rules, first, status, foul: None, history, board: Board::Unused }
    }

    /// Marks a cell for `player`, whoever's turn it is.
    ///
    /// Of several faults, the first in the order of [`MoveError`] is reported. A forbidden move of
    /// renju is no fault: it is made, and loses.
    ///
    /// ```
    /// # use ttt_core::{Game, MoveError, Player, Status};
    /// let mut game = Game::new(3)?;
    /// assert_eq!(game.mark(1, 1, Player::O)?, Status::InProgress);
    /// assert!(matches!(game.mark(1, 1, Player::X), Err(MoveError::Occupied { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn mark(&mut self, row: usize, col: usize, player: Player) -> Result<Status, MoveError> {
        let cell = self.rules.cell(row, col)?;
        if self.status.is_over() {
            return Err(MoveError::GameOver { cell, status: self.status });
        }
        if self.history.len() == self.history.capacity() {
            return self.grow_and_mark(cell, player);
        }
        let (history, entry) = (&mut self.history, pack(cell, player));
        let outcome = match &mut self.board {
            Board::Small(position) => {
                let place = position.layout.place(cell);
                position.check_move(cell)?;
                history.push(entry);
                position.play(place, player)
            }
            Board::Large(board) => {
                let cell_of = |ply| unpack(history.get(ply as usize).unwrap_or(&entry)).cell();
                let wins = board.make(cell, player, history.len() as u32, cell_of)?;
                history.push(entry);
                if wins { Outcome::Win } else { Outcome::GoesOn }
            }
            Board::Unused => unreachable!("`grow` has made the board"),
        };
        if outcome == Outcome::GoesOn && (history.len() as u64) < self.rules.cell_count() {
            return Ok(Status::InProgress);
        }
        (self.status, self.foul) = match outcome {
            Outcome::GoesOn => (Status::Draw, None),
            Outcome::Win => (Status::Won(player), None),
            Outcome::Foul(foul) => (Status::Won(player.opponent()), Some(foul)),
        };
        Ok(self.status)
    }

    /// Marks a cell for the side whose [`turn`](Self::turn) it is.
    #[inline]
    pub fn play(&mut self, row: usize, col: usize) -> Result<Status, MoveError> {
        self.mark(row, col, self.turn())
    }

    /// As [`play`](Self::play), for a cell such as a search returns.
    #[inline]
    pub fn play_at(&mut self, cell: Cell) -> Result<Status, MoveError> {
        self.play(cell.row, cell.col)
    }

    /// Under gravity, plays the lowest free cell of a column. A full one is
    /// [`Occupied`](MoveError::Occupied) at its top.
    ///
    /// ```
    /// # use ttt_core::{Game, Player, Rules};
    /// let mut game = Game::with_rules(Rules::CONNECT_FOUR);
    /// game.drop_in(3)?;
    /// game.drop_in(3)?;
    /// assert_eq!(game.get(4, 3)?, Some(Player::O));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn drop_in(&mut self, col: usize) -> Result<Status, MoveError> {
        if !self.rules.has_gravity() {
            return Err(MoveError::NoGravity);
        }
        self.rules.cell(0, col)?;
        self.play_at(match &self.board {
            Board::Unused => self.rules.landing(col, 0),
            Board::Small(position) => position.landing(col),
            Board::Large(board) => self.rules.landing(col, board.height(col)),
        })
    }

    /// Makes all of the moves, or none. A player of `None` is the side to move.
    ///
    /// ```
    /// # use ttt_core::{Game, Player};
    /// let mut game = Game::new(3)?;
    /// game.mark_all([(0, 0, None), (1, 1, None)])?;
    /// let refusal = game.mark_all([(2, 2, Player::X), (1, 1, Player::X)]).unwrap_err();
    /// assert_eq!((refusal.index, game.history().len()), (1, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mark_all<P: Into<Option<Player>>>(
        &mut self,
        moves: impl IntoIterator<Item = (usize, usize, P)>,
    ) -> Result<Status, SequenceError> {
        self.try_mark_all(moves.into_iter().map(Ok))
    }

    /// As [`mark_all`](Self::mark_all), for moves that are still being read: an item that is an
    /// error is refused like an illegal move.
    pub fn try_mark_all<P: Into<Option<Player>>, E: From<MoveError>>(
        &mut self,
        moves: impl IntoIterator<Item = Result<(usize, usize, P), E>>,
    ) -> Result<Status, SequenceError<E>> {
        let moves = moves.into_iter();
        if moves.size_hint().0 > self.history.capacity() - self.history.len() {
            // An error can be ignored here: the first move that finds no room will report it.
            _ = self.grow(moves.size_hint().0);
        }
        for (index, item) in moves.enumerate() {
            let marked = item.and_then(|(row, col, player)| {
                Ok(self.mark(row, col, player.into().unwrap_or_else(|| self.turn()))?)
            });
            if let Err(cause) = marked {
                for _ in 0..index {
                    self.undo();
                }
                return Err(SequenceError { index, cause });
            }
        }
        Ok(self.status)
    }

    /// This is kept out of `mark`, whose usual path then makes no call and saves no registers.
    #[cold]
    #[inline(never)]
    fn grow_and_mark(&mut self, cell: Cell, player: Player) -> Result<Status, MoveError> {
        self.grow(1)?;
        self.mark(cell.row, cell.col, player)
    }

    /// Makes room for more moves, as far as the board and the limit allow.
    #[inline(never)]
    fn grow(&mut self, wanted: usize) -> Result<(), LimitError> {
        let (made, most) = (self.history.len(), self.rules.cell_count().min(MAX_MOVES as u64));
        let moves = wanted.max(made).max(128).min(most as usize - made);
        if moves == 0 {
            return Err(LimitError::Moves);
        }
        if let Board::Unused = self.board {
            self.board = match Layout::new(self.rules) {
                Some(layout) => Board::Small(Position::new(layout, self.first)?),
                None => Board::Large(LargeBoard::new(self.rules)),
            };
        }
        if let Board::Large(board) = &mut self.board {
            board.reserve(moves)?;
        }
        Ok(self.history.try_reserve_exact(moves)?)
    }

    /// As `clone`, but a lack of memory is an error.
    pub fn try_clone(&self) -> Result<Self, LimitError> {
        let board = match &self.board {
            Board::Unused => Board::Unused,
            Board::Small(position) => Board::Small(position.try_clone()?),
            Board::Large(board) => Board::Large(board.try_clone()?),
        };
        Ok(Self { history: memory::copy(&self.history)?, board, ..*self })
    }

    /// Takes back the last move, if there is one.
    ///
    /// ```
    /// # use ttt_core::{Game, Move, Player};
    /// let mut game = Game::new(3)?;
    /// game.play(0, 2)?;
    /// assert_eq!(game.undo(), Some(Move { row: 0, col: 2, player: Player::X }));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        let last = unpack(&self.history.pop()?);
        match &mut self.board {
            Board::Unused => {}
            Board::Small(position) => {
                position.unmake(position.layout.place(last.cell()), last.player)
            }
            Board::Large(board) => board.unmake(last.cell(), last.player),
        }
        (self.status, self.foul) = (Status::InProgress, None);
        Some(last)
    }

    /// Empties the board, and keeps the rules and who moves first.
    #[inline]
    pub fn reset(&mut self) {
        if let Board::Small(position) = &mut self.board {
            // A small board keeps its few kilobytes for the next game.
            position.words.fill(Word::default());
            self.history.clear();
            (self.status, self.foul) = (Status::InProgress, None);
        } else {
            *self = Self::with_first(self.rules, self.first);
        }
    }

    /// The board's size, the length of a winning line, and the variant.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the game is in progress, won or drawn.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        match self.status {
            Status::InProgress => None,
            Status::Won(_) => Some(self.foul.map_or(Ending::Line, Ending::Foul)),
            Status::Draw => Some(Ending::FullBoard),
        }
    }

    /// The side to move on the empty board. Under renju it is black.
    #[inline]
    pub fn first(&self) -> Player {
        self.first
    }

    /// The side to move: the opponent of whoever moved last, or [`first`](Self::first).
    #[inline]
    pub fn turn(&self) -> Player {
        self.last_move().map_or(self.first, |last| last.player.opponent())
    }

    /// The newest move of the history.
    #[inline]
    pub fn last_move(&self) -> Option<Move> {
        self.history.last().map(unpack)
    }

    /// Whose mark a cell holds.
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> Result<Option<Player>, BoundsError> {
        Ok(self.mark_at(self.rules.cell(row, col)?))
    }

    /// The moves so far, oldest first.
    #[inline]
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.history.iter().map(unpack)
    }

    /// What every cell holds, in row-major order.
    pub fn board(&self) -> Result<Vec<Option<Player>>, LimitError> {
        memory::collect(self.rules.cells()?.map(|cell| self.mark_at(cell)))
    }

    /// The cells that a mark may go on, in row-major order, and none once the game is over.
    pub fn legal_moves(&self) -> Result<impl Iterator<Item = Cell>, LimitError> {
        Ok(self.rules.cells()?.filter(|&cell| self.is_legal(cell)))
    }

    #[inline]
    fn is_legal(&self, cell: Cell) -> bool {
        !self.status.is_over() && self.rules.check_move(cell, |cell| self.mark_at(cell)).is_ok()
    }

    /// Under renju, the legal moves by which black would lose, whoever is to move.
    pub fn forbidden_moves(&self) -> impl Iterator<Item = Cell> {
        self.foul_finder().into_iter().flat_map(|mut foul_at| {
            self.legal_moves().into_iter().flatten().filter(move |&cell| foul_at(cell).is_some())
        })
    }

    /// Why a cell is one of the [`forbidden_moves`](Self::forbidden_moves), if it is.
    ///
    /// ```
    /// # use ttt_core::{Foul, Game, Player, Rules};
    /// let mut game = Game::with_rules(Rules::RENJU);
    /// game.mark_all([0, 1, 2, 4, 5].map(|col| (0, col, Player::X)))?;
    /// assert_eq!((game.foul(0, 3)?, game.foul(0, 6)?), (Some(Foul::Overline), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn foul(&self, row: usize, col: usize) -> Result<Option<Foul>, BoundsError> {
        let cell = self.rules.cell(row, col)?;
        Ok(self.foul_finder().filter(|_| self.is_legal(cell)).and_then(|mut foul_at| foul_at(cell)))
    }

    /// Where there are fouls, a function that gives the one that black would make on a free cell.
    fn foul_finder(&self) -> Option<impl FnMut(Cell) -> Option<Foul>> {
        let (black, mut position) = (self.black()?, self.position()?);
        Some(move |cell| position.outcome(position.layout.place(cell), black).foul())
    }

    /// Who is black, in the variant where that matters.
    pub(crate) fn black(&self) -> Option<Player> {
        self.rules.properties().has_fouls.then_some(self.first)
    }

    /// A copy of the position, on a board that has few enough cells for one.
    pub(crate) fn position(&self) -> Option<Position> {
        match &self.board {
            Board::Unused => {
                let layout = Layout::new(self.rules)?;
                Some(Position {
                    layout,
                    black: self.first,
                    words: alloc::vec![[0; 2]; layout.words()],
                })
            }
            Board::Small(position) => Some(position.clone()),
            Board::Large(_) => None,
        }
    }

    /// Whose mark a cell of the board holds.
    #[inline]
    pub(crate) fn mark_at(&self, cell: Cell) -> Option<Player> {
        match &self.board {
            Board::Unused => None,
            Board::Small(position) => position.get(position.layout.place(cell)),
            Board::Large(board) => board.get(cell),
        }
    }
}

#[inline]
fn pack(Cell { row, col }: Cell, player: Player) -> u64 {
    (row as u64) << 32 | (col as u64) << 1 | player.index() as u64
}

#[inline]
fn unpack(&bits: &u64) -> Move {
    let player = if bits & 1 == 0 { Player::X } else { Player::O };
    Move { row: (bits >> 32) as usize, col: (bits as u32 >> 1) as usize, player }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules)
            .field("first", &self.first)
            .field("status", &self.status)
            .field("history", &self.history().collect::<Vec<_>>())
            .finish()
    }
}
