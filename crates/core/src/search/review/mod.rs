//! The review of a game: what each move was worth, and where the game was lost.
//!
//! Positions are judged from the last back. A position's score is that of the move played, as the
//! later positions show it, unless another move is searched and does better. So a side's score only
//! falls by its own mistakes.
//!
//! A position has a value only together with a move that is proved to achieve it. Connect Four's
//! book and the previous position can each give a value without a move, which then needs a search.

mod analyzer;

use alloc::vec::Vec;

use self::analyzer::{PositionAnalyzer, SearchRunner};
use super::engine::{Engine, Level};
use super::gravity::book;
use super::node::cells_within_limit;
use super::results::{Report, SearchError, Value};
use crate::game::Game;
use crate::rules::{Cell, LimitError, Move, Player};

/// A move that gives away this much is worth pointing out.
const MISTAKE: f64 = 0.2;
/// Scores that are closer than this are taken for the same.
const NOISE: f64 = 0.05;
/// The score that is nearest to a proof without being one.
const ALMOST: f64 = 0.999;

/// What a position is worth to the side to move.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Judgement {
    /// The expected moves, from the best one on. A finished game has none.
    pub line: Vec<Cell>,
    /// The expected result, from -1 to 1. Only a proof gives either end.
    pub score: f64,
    /// The value, if it is proved. The first move of `line` achieves it.
    pub value: Option<Value>,
}

impl Judgement {
    fn of(Report { line, score, value, .. }: Report) -> Self {
        Self { line, score, value }
    }

    fn prove(&mut self, value: Value) {
        (self.score, self.value) = (f64::from(value as i8), Some(value));
    }

    /// What the move that led here is worth to the side that made it.
    fn of_move(&self, cell: Cell) -> Self {
        // Adding 0 keeps a draw from showing as -0.
        let (score, value) = (-self.score + 0.0, self.value.map(Value::opposite));
        Self { line: [&[cell], &self.line[..]].concat(), score, value }
    }
}

/// One move of a [`Review`]. Scores and values are the mover's.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move.
    pub played: Move,
    /// The position before it, unless the move is not reviewed. The line begins with the move
    /// itself, unless a search of the position after another rates that higher.
    pub before: Option<Judgement>,
    /// The same, given this move.
    pub after: Option<Judgement>,
    /// The best move, if the one played gives away enough to mention.
    pub better: Option<Cell>,
}

/// What a [`Reviewer`] has found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// One for each move of the game.
    pub moves: Vec<ReviewedMove>,
    /// The side that has lost, or that is proved lost where the moves end.
    pub loser: Option<Player>,
    /// The index of the move by which it lost. Without a proof, this is the one that gave away the
    /// most, of those that it never made up for.
    pub losing_move: Option<usize>,
    /// Whether that move led from a position proved not lost to one proved lost.
    pub is_proved: bool,
}

/// Reviews a game, one position at a time.
///
/// ```
/// use ttt_core::{Game, Player, Reviewer};
///
/// let mut game = Game::new(3)?;
/// game.mark_all([(1, 1, None), (0, 1, None), (0, 0, None)])?;
/// let mut reviewer = Reviewer::new(&game, 0)?;
/// while reviewer.step(|| |nodes| nodes > 10_000, || false)? {}
/// let review = reviewer.review();
/// assert_eq!((review.loser, review.losing_move), (Some(Player::O), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reviewer {
    game: Game,
    start: usize,
    engine: Engine,
    judgements: Vec<Judgement>,
}

impl Reviewer {
    /// The moves before `start` are not reviewed, nor is one that was made out of turn.
    pub fn new(game: &Game, start: usize) -> Result<Self, LimitError> {
        cells_within_limit(game.rules())?;
        let (engine, start) = (Engine::of_level(Level::Hard), start.min(game.history().len()));
        Ok(Self { game: game.try_clone()?, start, engine, judgements: Vec::new() })
    }

    /// The positions judged so far, from the last back.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// Goes on from the [`judgements`](Self::judgements) of another reviewer of the same game.
    pub fn resume(&mut self, judgements: Vec<Judgement>) {
        self.judgements = judgements;
        self.judgements.truncate(self.game.history().len() - self.start + 1);
    }

    /// Judges one more position, and says whether it has. That may take a few searches, each of
    /// which ends by a new `stop` from `limit`. Once `cancel` is true, the position is left out.
    ///
    /// In Connect Four, `limit` does not apply to the search for the move that achieves a value
    /// which is already known. That search typically takes milliseconds.
    pub fn step<S: FnMut(u64) -> bool>(
        &mut self,
        mut limit: impl FnMut() -> S,
        mut cancel: impl FnMut() -> bool,
    ) -> Result<bool, SearchError> {
        let mut is_cancelled = cancel();
        let judgement = self.judge_next(&mut |is_limited, search| {
            let mut stop = limit();
            search(&mut |nodes| {
                is_cancelled = is_cancelled || cancel();
                is_cancelled || is_limited && stop(nodes)
            });
        })?;
        Ok(judgement.filter(|_| !is_cancelled).map(|it| self.judgements.push(it)).is_some())
    }

    fn judge_next(
        &mut self,
        run_search: SearchRunner<'_>,
    ) -> Result<Option<Judgement>, SearchError> {
        let moves = self.game.history().len().checked_sub(self.judgements.len());
        let Some(moves) = moves.filter(|&moves| moves >= self.start) else { return Ok(None) };
        let mut game = self.game.try_clone()?;
        while game.history().len() > moves {
            game.undo();
        }
        let later_moves: Vec<_> = self.game.history().skip(moves).collect();
        let played = later_moves.first().filter(|it| it.player == game.turn()).map(|it| it.cell());
        let mut analyzer = PositionAnalyzer { engine: &mut self.engine, run_search };
        let mut found = match played.zip(self.judgements.last()) {
            Some((played, next)) => analyzer.compare(&game, played, next)?,
            None => analyzer.position(&game)?,
        };
        if found.value.is_none() && book::value(&game).is_some() {
            found = analyzer.search_known_value(&game)?;
        }
        analyzer.propagate_proof(game, &found, &later_moves, &mut self.judgements)?;
        // Among moves of the same proved value, the one that was played is preferred.
        let own = played.zip(self.judgements.last()).map(|(played, next)| next.of_move(played));
        Ok(Some(own.filter(|it| it.value.is_some() && it.value == found.value).unwrap_or(found)))
    }

    /// The review, as far as it has got.
    pub fn review(&self) -> Review {
        let unreviewed = |played| ReviewedMove { played, before: None, after: None, better: None };
        let mut moves: Vec<_> = self.game.history().map(unreviewed).collect();
        let mut positions: Vec<_> = self.judgements.iter().rev().cloned().collect();
        let first = moves.len() + 1 - positions.len();
        let is_in_turn = |&index: &usize| {
            let turn = index.checked_sub(1).map(|before| moves[before].played.player.opponent());
            moves[index].played.player == turn.unwrap_or(self.game.first())
        };
        let reviewed_indices: Vec<_> = (first..moves.len()).filter(is_in_turn).collect();
        for &index in &reviewed_indices {
            let (earlier, later) = positions.split_at_mut(index - first + 1);
            reconcile_values(&mut earlier[index - first], &mut later[0]);
        }
        for index in reviewed_indices {
            let at = index - first;
            let ReviewedMove { played, before, after, better } = &mut moves[index];
            let (mut best, own) = (positions[at].clone(), positions[at + 1].of_move(played.cell()));
            if own.score >= best.score && (best.value.is_none() || own.value == best.value) {
                best.line.clone_from(&own.line);
            }
            let is_mistake = own.value == Some(Value::Loss) || best.score - own.score >= MISTAKE;
            *better =
                best.line.first().copied().filter(|&cell| is_mistake && cell != played.cell());
            (*before, *after) = (Some(best), Some(own));
        }
        let loser = positions.last().and_then(|last| match last.value? {
            Value::Loss => Some(self.game.turn()),
            Value::Draw => None,
            Value::Win => Some(self.game.turn().opponent()),
        });
        let losing = loser.and_then(|loser| losing_move(&moves, loser));
        if let Some((index, _)) = losing {
            moves[index].better = moves[index].before.as_ref().map(|best| best.line[0]);
        }
        let is_proved = losing.is_some_and(|(_, is_proved)| is_proved);
        Review { moves, loser, losing_move: losing.map(|(index, _)| index), is_proved }
    }
}

/// Bounds the score of an unproved position by the value of the `previous` one.
fn reconcile_values(previous: &mut Judgement, next: &mut Judgement) {
    match (previous.value, next.value) {
        // A loss implies a win in `next`. With no winning move known, both become estimates.
        (Some(Value::Loss), None) => {
            (previous.value, previous.score, next.score) = (None, -ALMOST, ALMOST);
        }
        // A move that may lose ranks below the one that is proved to draw.
        (Some(Value::Draw), None) => next.score = next.score.max(1.0 - ALMOST),
        _ => {}
    }
}

/// The index of the losing move, and whether it is proved.
fn losing_move(moves: &[ReviewedMove], loser: Player) -> Option<(usize, bool)> {
    let (mut best_later, mut worst) = (-1.0, None);
    for (index, it) in moves.iter().enumerate().rev().filter(|(_, it)| it.played.player == loser) {
        let Some((before, after)) = it.before.as_ref().zip(it.after.as_ref()) else { continue };
        best_later = after.score.max(best_later);
        // It has made up for a move once it stands as well as before, or at least level.
        let is_lasting = best_later < before.score.min(0.0);
        let has_better = before.line.first().is_some_and(|&best| best != it.played.cell());
        let (loss, is_proved) = (
            before.score - after.score,
            before.value.is_some() && after.value == Some(Value::Loss),
        );
        if is_lasting && has_better && loss > NOISE {
            if is_proved {
                return Some((index, true));
            }
            worst = worst.filter(|&(_, most)| most > loss).or(Some((index, loss)));
        }
        best_later = before.score.max(best_later);
    }
    worst.map(|(index, _)| (index, false))
}
