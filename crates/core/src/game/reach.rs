//! Whether play can reach a board, and by which moves.

use alloc::vec::Vec;

use super::referee::Game;
use super::rewind::Rewind;
use crate::memory;
use crate::rules::{Cell, LimitError, Line, LineKind, MoveError, Player, Rules, SequenceError};

/// Why play cannot reach a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleError {
    /// One side has more marks than taking turns allows.
    #[error(
        "{player} has moved too often: X has {x} and O has {o} of the marks, and {first} began"
    )]
    #[non_exhaustive]
    TooManyMarks {
        /// That side.
        player: Player,
        /// The number of X's marks.
        x: usize,
        /// The number of O's marks.
        o: usize,
        /// Who began.
        first: Player,
    },
    /// Both sides have a winning line.
    #[error("X and O both have a line: play went on after a win")]
    TwoWinners,
    /// By the number of marks, the loser has moved after this player won.
    #[error(
        "{0} has a line, but {o} moved last: play went on after a win, or the other side began",
        o = .0.opponent()
    )]
    LoserMovedLast(Player),
    /// This player would have won before their last move, whichever it was.
    #[error("no single last move can have made all of {0}'s lines: play went on after a win")]
    WonTwice(Player),
    /// Under gravity, the mark on this cell has a free cell below it.
    #[error("the mark in row {}, column {} floats above a free cell", .0.row + 1, .0.col + 1)]
    Floating(Cell),
    /// Every order of the marks breaks a rule of the variant, or ends the game early.
    #[error("no legal order of moves gives this board")]
    NoOrder,
}

impl Game {
    /// A game that ends in `marks`, which are in row-major order. `first` is who began, or `None`
    /// if the players need not have taken turns, and then `last` may say who moved last. Under plain
    /// rules the time is linear in the cells.
    pub(crate) fn reaching<E: From<ImpossibleError> + From<LimitError>>(
        rules: Rules,
        marks: &[Option<Player>],
        first: Option<Player>,
        last: Option<Player>,
    ) -> Result<Self, E> {
        let mark_at = |cell| marks[rules.index(cell)];
        let floats = |&cell: &Cell| rules.is_floating(cell, mark_at) && mark_at(cell).is_some();
        if let Some(cell) = rules.cells()?.find(floats) {
            return Err(ImpossibleError::Floating(cell).into());
        }
        let cells_of =
            |player| memory::collect(rules.cells()?.filter(|&c| mark_at(c) == Some(player)));
        let cells = [cells_of(Player::X)?, cells_of(Player::O)?];
        let [x, o] = [cells[0].len(), cells[1].len()];
        let moved_last = first.map(|first| last_by_turns(first, x, o)).transpose()?.or(last);

        let runs_of = |player: Player| long_runs(rules, marks, &cells[player.index()], player);
        let runs = [runs_of(Player::X)?, runs_of(Player::O)?];
        let finish = |player: Player| {
            Ok::<_, LimitError>(
                finishing_moves(rules, &runs[player.index()])?.map(|cells| (player, cells)),
            )
        };
        let ending = match (finish(Player::X)?, finish(Player::O)?) {
            (Some(_), Some(_)) => Err(ImpossibleError::TwoWinners),
            (x, o) => match x.or(o) {
                Some((player, _)) if moved_last == Some(player.opponent()) => {
                    Err(ImpossibleError::LoserMovedLast(player))
                }
                Some((player, cells)) if cells.is_empty() => Err(ImpossibleError::WonTwice(player)),
                ending => Ok(ending),
            },
        }?;

        let mut rewind = Rewind::new(rules, marks, cells, runs.into_iter().flatten(), first)?;
        let is_found = if let Some((player, cells)) = ending {
            rewind.ends_with_one_of(&cells, player)?
        } else {
            let player = moved_last.unwrap_or(if x > o { Player::X } else { Player::O });
            let players = [player, player.opponent()];
            x + o == 0
                || rewind.ends_with_any(if moved_last.is_some() {
                    &players[..1]
                } else {
                    &players
                })?
        };
        if !is_found {
            return Err(ImpossibleError::NoOrder.into());
        }

        // Under renju `first` also says who is black, which the order found must not change.
        let opener = rewind.moves().next().filter(|_| !rules.properties().has_fouls);
        let first = first.or(opener.map(|mark| mark.player)).unwrap_or(Player::X);
        let mut game = Self::with_first(rules, first);
        match game.mark_all(rewind.moves().map(|mark| (mark.row, mark.col, mark.player))) {
            Ok(_) => Ok(game),
            Err(SequenceError { cause: MoveError::Limit(error), .. }) => Err(error.into()),
            Err(error) => unreachable!("the order that was found is legal: {error}"),
        }
    }
}

/// Who moved last, if the sides took turns from `first`, and X has `x` marks and O has `o`.
pub(crate) fn last_by_turns(first: Player, x: usize, o: usize) -> Result<Player, ImpossibleError> {
    let count = |player: Player| [x, o][player.index()];
    match count(first).checked_sub(count(first.opponent())) {
        Some(0) => Ok(first.opponent()),
        Some(1) => Ok(first),
        Some(_) => Err(ImpossibleError::TooManyMarks { player: first, x, o, first }),
        None => Err(ImpossibleError::TooManyMarks { player: first.opponent(), x, o, first }),
    }
}

/// Each whole run of `k` or more among `cells`, which are those of `player`.
fn long_runs(
    rules: Rules,
    marks: &[Option<Player>],
    cells: &[Cell],
    player: Player,
) -> Result<Vec<Line>, LimitError> {
    let runs = LineKind::ALL.into_iter().flat_map(|kind| {
        let own = move |from, steps| {
            rules.step(from, kind, steps).filter(|&cell| marks[rules.index(cell)] == Some(player))
        };
        cells.iter().filter(move |&&cell| own(cell, -1).is_none()).map(move |&start| Line {
            kind,
            start,
            len: (0..).map_while(|steps| own(start, steps)).count(),
        })
    });
    memory::collect(runs.filter(|run| run.len >= rules.k()))
}

/// The cells that can have been the last move, or `None` if none of these runs ends the game. Such
/// a cell lies in every run that does, and splits each into parts that would not have ended it.
fn finishing_moves(rules: Rules, runs: &[Line]) -> Result<Option<Vec<Cell>>, LimitError> {
    let mut shared: Option<Vec<Cell>> = None;
    for run in runs.iter().filter(|run| rules.is_final_run(run.len)) {
        let is_finish = |&(before, cell): &(usize, Cell)| {
            !rules.is_final_run(before)
                && !rules.is_final_run(run.len - 1 - before)
                // A run's cells come in row-major order, so each list is sorted.
                && shared.as_ref().is_none_or(|shared| shared.binary_search(&cell).is_ok())
        };
        shared =
            Some(memory::collect(run.cells().enumerate().filter(is_finish).map(|(_, cell)| cell))?);
    }
    Ok(shared)
}
