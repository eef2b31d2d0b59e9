//! Saved games, for any format of serde's. What one version wrote, every later version must load.

use alloc::{format, string::ToString, vec::Vec};
use core::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::error::FormatError;
use super::text::excerpt;
use crate::game::Game;
use crate::rules::{LimitError, MAX_MOVES, MoveError, Player, PlayerError};
use crate::rules::{Rules, RulesError, SequenceError, Variant};

const FORMAT: u64 = 1;

/// A move as it is stored: the row, the column and the player's number.
type Triple = (usize, usize, i64);

/// Writes the fields of a saved game, and its whole history.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A binary format may identify fields by their order, so it needs even those that hold
        // defaults.
        let has_all = !serializer.is_human_readable();
        let has_variant = has_all || !self.rules().properties().is_plain;
        let has_first = has_all || self.first() != Player::X;
        let count = 5 + usize::from(has_variant) + usize::from(has_first);
        let mut fields = serializer.serialize_struct("Game", count)?;
        fields.serialize_field("format", &FORMAT)?;
        fields.serialize_field("rows", &self.rules().rows())?;
        fields.serialize_field("cols", &self.rules().cols())?;
        fields.serialize_field("k", &self.rules().k())?;
        if has_variant {
            fields.serialize_field("variant", &self.rules().variant())?;
        }
        if has_first {
            fields.serialize_field("first", &number(self.first()))?;
        }
        fields.serialize_field("moves", &History(self))?;
        fields.end()
    }
}

/// Replays the moves, so the result is always a legal game.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.replay().map_err(de::Error::custom)
    }
}

struct History<'a>(&'a Game);

impl Serialize for History<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.history().map(|m| (m.row, m.col, number(m.player))))
    }
}

#[derive(Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(super) struct Saved {
    format: u64,
    rows: usize,
    cols: usize,
    k: usize,
    #[serde(default)]
    variant: Variant,
    #[serde(default = "default_first")]
    first: i64,
    #[serde(deserialize_with = "read_moves")]
    moves: Result<Vec<Triple>, LimitError>,
}

fn number(player: Player) -> i64 {
    player.number().into()
}

fn default_first() -> i64 {
    number(Player::X)
}

impl Saved {
    pub fn replay(self) -> Result<Game, JsonError> {
        check_format(self.format)?;
        let rules = Rules::with_variant(self.rows, self.cols, self.k, self.variant)?;
        let first = Player::try_from(self.first).map_err(|e| damaged(format!("`first`: {e}")))?;
        let mut game = Game::with_first(rules, first);
        for (index, (row, col, player)) in self.moves?.into_iter().enumerate() {
            let player =
                Player::try_from(player).map_err(|cause| SequenceError { index, cause })?;
            game.mark(row, col, player).map_err(|cause| SequenceError { index, cause })?;
        }
        Ok(game)
    }
}

pub(super) fn check_format(format: u64) -> Result<(), JsonError> {
    let unknown = || format!("format {format} is unknown: this version reads format {FORMAT}");
    if format == FORMAT { Ok(()) } else { Err(damaged(unknown())) }
}

/// Serde's own reader of a `Vec` has no limit, and aborts where memory runs out.
fn read_moves<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<Vec<Triple>, LimitError>, D::Error> {
    struct Moves;

    impl<'de> Visitor<'de> for Moves {
        type Value = Result<Vec<Triple>, LimitError>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of moves")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut moves = Ok(Vec::new());
            while let Some(item) = items.next_element()? {
                // One move too many is kept, so that replaying it is refused.
                if let Ok(kept) = &mut moves
                    && kept.len() <= MAX_MOVES
                {
                    match kept.try_reserve(1) {
                        Ok(()) => kept.push(item),
                        Err(error) => moves = Err(error.into()),
                    }
                }
            }
            Ok(moves)
        }
    }

    deserializer.deserialize_seq(Moves)
}

/// Why a saved game does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JsonError {
    /// It is not JSON, or not a format that this version knows.
    #[error(transparent)]
    Format(FormatError),
    /// Its size or its `k` is not allowed, or does not suit its variant.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// One of its moves names no player.
    #[error(transparent)]
    Player(#[from] SequenceError<PlayerError>),
    /// One of its moves is illegal.
    #[error(transparent)]
    Move(#[from] SequenceError<MoveError>),
    /// The text is too long or too deeply nested, or memory has run out.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

pub(super) fn damaged(cause: impl fmt::Display) -> JsonError {
    let cause = excerpt(&cause.to_string(), 200);
    JsonError::Format(FormatError::new(format!("cannot load this saved game: {cause}")))
}
