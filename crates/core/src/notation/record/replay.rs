//! What the three formats share: making the moves, and saying what went wrong.

use alloc::{format, string::String};
use core::fmt::Display;

use super::RecordReader;
use crate::game::{Game, ImpossibleError};
use crate::memory;
use crate::notation::error::{FormatError, Place, ReadOption};
use crate::notation::text::excerpt;
use crate::rules::{Cell, LimitError, Move, MoveError, Player, RulesError};

/// Why a record was not read, or not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// It is damaged, does not say enough, or disagrees with the reader's rules.
    #[error(transparent)]
    Format(FormatError),
    /// One of its moves is illegal.
    #[error("{message}")]
    #[non_exhaustive]
    Move {
        /// The move's place in the history, from 0.
        index: usize,
        /// Why it was refused.
        cause: MoveError,
        /// The cause and the place, with the move as the record has it.
        message: String,
        /// Where the move stands in the text.
        place: Place,
    },
    /// Play cannot reach the position that it sets up.
    #[error(transparent)]
    Impossible(#[from] ImpossibleError),
    /// Its size, or `k`, is not allowed.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// It is too large.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The format cannot hold the game, for this reason.
    #[error("this format cannot hold {0}")]
    Unwritable(&'static str),
}

pub(super) type Result<T> = core::result::Result<T, RecordError>;

/// A record that is being read. Each `at` below is a slice of its text.
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub reader: RecordReader,
}

impl Source<'_> {
    pub fn fault(&self, at: &str, cause: impl Display) -> RecordError {
        RecordError::Format(FormatError::at(self.text, at, cause))
    }

    /// As `fault`, but the message quotes `at` before the cause.
    pub fn refuse(&self, at: &str, cause: impl Display) -> RecordError {
        self.fault(at, format_args!("'{}' {cause}", excerpt(at, 20)))
    }

    /// As `fault`, for one that an option would settle.
    pub fn needs(&self, option: ReadOption, at: &str, cause: impl Display) -> RecordError {
        RecordError::Format(FormatError::at(self.text, at, cause).needs(option))
    }

    /// Makes the move that is written at `at`. A `cell` of `None` is refused as off the board.
    pub fn play(
        &self,
        game: &mut Game,
        cell: Option<Cell>,
        player: Player,
        at: &str,
    ) -> Result<()> {
        let Cell { row, col } = cell.unwrap_or(Cell { row: usize::MAX, col: usize::MAX });
        game.mark(row, col, player).map(drop).map_err(|cause| self.illegal(game, cause, at))
    }

    pub fn illegal(&self, game: &Game, cause: MoveError, at: &str) -> RecordError {
        let (rules, index) = (game.rules(), game.history().len());
        let is_overline = game.winning_lines().all(|line| line.len > rules.k());
        let words = match cause {
            MoveError::Limit(error) => return error.into(),
            MoveError::OutOfBounds(_) => {
                format!("is off the {}x{} board", rules.rows(), rules.cols())
            }
            MoveError::GameOver { .. } if is_overline && game.winning_lines().next().is_some() => {
                "comes after a win by an overline, which is no win in standard gomoku".into()
            }
            MoveError::GameOver { .. } => format!("comes after the end: {}", game.describe()),
            MoveError::Occupied { .. } if rules.has_gravity() => "finds no room there".into(),
            MoveError::Occupied { holder, .. } => {
                format!("is on a cell that already holds {holder}")
            }
            MoveError::Floating { .. } | MoveError::NoGravity => "has a free cell below it".into(),
        };
        let (place, name) = (Place::of(self.text, at), excerpt(at, 20));
        let message = format!("{place}: move {}, '{name}', {words}", index + 1);
        RecordError::Move { index, cause, message, place }
    }
}

/// Unescapes a name or a date as SGF's SimpleText: an escaped line break is removed, and any other
/// white space becomes a space. Returns `None` for text that did not decode, and for `?`, which
/// programs write for an unknown value.
pub(super) fn note(text: &str) -> Result<Option<String>> {
    memory::check_available(text.len())?;
    let (mut note, mut rest) = (String::with_capacity(text.len()), text.trim().chars().peekable());
    while let Some(first) = rest.next() {
        let is_escaped = first == '\\';
        match if is_escaped { rest.next() } else { Some(first) } {
            Some(c @ ('\n' | '\r')) => {
                // CRLF and LFCR are each one line break.
                rest.next_if(|&next| matches!(next, '\n' | '\r') && next != c);
                note.extend((!is_escaped).then_some(' '));
            }
            Some('\t' | '\x0b' | '\x0c') => note.push(' '),
            c => note.extend(c),
        }
    }
    let is_known = note.contains(|c| !"?.-".contains(c));
    Ok((is_known && !note.contains(char::REPLACEMENT_CHARACTER)).then_some(note))
}

/// Refuses a game unless X began and the sides took turns, for formats that do not say who made
/// each move.
pub(super) fn check_turns(game: &Game) -> Result<()> {
    let turns = [Player::X, Player::O].into_iter().cycle();
    if game.first() != Player::X {
        Err(RecordError::Unwritable("a game that O began"))
    } else if game.history().zip(turns).any(|(mark, turn)| mark.player != turn) {
        Err(RecordError::Unwritable("moves that were made out of turn"))
    } else {
        Ok(())
    }
}

/// A record: its head, then each move as `spell` writes it, then its tail.
pub(super) fn write(
    moves: impl Iterator<Item = Move>,
    mut text: String,
    spell: impl Fn(Move) -> String,
    tail: &str,
) -> Result<String> {
    for piece in moves.map(spell).chain([tail.into()]) {
        text.try_reserve(piece.len()).map_err(LimitError::from)?;
        text.push_str(&piece);
    }
    Ok(text)
}
