//! The searches that give one position of a review its score, value and line.

use alloc::vec;
use alloc::vec::Vec;

use super::{ALMOST, Judgement, NOISE};
use crate::game::Game;
use crate::rules::{Cell, LimitError, Move, Rules};
use crate::search::engine::Engine;
use crate::search::meter::Stop;
use crate::search::results::{Report, SearchError, Value};

/// The most alternatives to one move that are searched, if each is proved to lose.
const TRIES: usize = 4;

/// Runs a search: within fresh limits if the flag is true, and otherwise until it is cancelled.
pub type SearchRunner<'a> = &'a mut dyn FnMut(bool, &mut dyn FnMut(Stop<'_>));

pub struct PositionAnalyzer<'a> {
    pub engine: &'a mut Engine,
    pub run_search: SearchRunner<'a>,
}

impl PositionAnalyzer<'_> {
    /// The best move that is not among `skipped`, if there is one.
    fn best(
        &mut self,
        game: &Game,
        skipped: &[Cell],
        is_limited: bool,
    ) -> Result<Option<Judgement>, SearchError> {
        let mut found = Ok(Vec::new());
        // The distance to the end is of no use here, so a search ends once a side is proved to win.
        let is_proved = core::cell::Cell::new(false);
        (self.run_search)(is_limited, &mut |stop| {
            let stop = &mut |nodes| is_proved.get() || stop(nodes);
            let progress = &mut |so_far: &[Report]| is_proved.set(so_far[0].plies.is_some());
            found = self.engine.rank(game, (1, skipped), 0, stop, progress);
        });
        Ok(found?.pop().map(Judgement::of))
    }

    pub fn position(&mut self, game: &Game) -> Result<Judgement, SearchError> {
        if !game.status().is_over() {
            return Ok(self.best(game, &[], true)?.expect("an unfinished game has a move"));
        }
        let mut end = Judgement { line: Vec::new(), score: 0.0, value: None };
        end.prove(match game.status().winner() {
            Some(winner) if winner == game.turn() => Value::Win,
            Some(_) => Value::Loss,
            None => Value::Draw,
        });
        Ok(end)
    }

    fn after(&mut self, game: &Game, cell: Cell) -> Result<Judgement, SearchError> {
        let mut next = game.try_clone()?;
        next.play_at(cell).map_err(|_| LimitError::Memory)?;
        self.position(&next)
    }

    /// Searches for a move that achieves a value which is known. The result may still be unproved,
    /// except in Connect Four, where the solver is fast enough to run without limits.
    pub fn search_known_value(&mut self, game: &Game) -> Result<Judgement, SearchError> {
        let is_limited = game.rules() != Rules::CONNECT_FOUR;
        Ok(self.best(game, &[], is_limited)?.expect("an unfinished game has a move"))
    }

    /// Judges a position, given the one after the move that was played.
    pub fn compare(
        &mut self,
        game: &Game,
        played: Cell,
        next: &Judgement,
    ) -> Result<Judgement, SearchError> {
        if next.value == Some(Value::Loss) {
            return Ok(next.of_move(played));
        }
        let choice = self.position(game)?;
        if choice.value.is_some() {
            Ok(choice)
        } else {
            self.improve(game, next.of_move(played), choice)
        }
    }

    /// Extends a proof for `game` to the unproved positions after each of `later_moves`, until one
    /// stays unproved. `later_judgements` holds those positions, from the last back.
    pub fn propagate_proof(
        &mut self,
        mut game: Game,
        judgement: &Judgement,
        later_moves: &[Move],
        later_judgements: &mut [Judgement],
    ) -> Result<(), SearchError> {
        let mut previous = judgement;
        for (played, next) in later_moves.iter().zip(later_judgements.iter_mut().rev()) {
            let Some(value) = previous.value else { break };
            if next.value.is_some() || played.player != game.turn() {
                break;
            }
            game.play_at(played.cell()).map_err(|_| LimitError::Memory)?;
            let continuation = previous.line.strip_prefix(&[played.cell()]);
            match (value, continuation) {
                // The line of a win or a loss is part of its proof. That of a draw is an estimate.
                (Value::Win | Value::Loss, Some(line @ [_, ..])) => {
                    next.line = line.to_vec();
                    next.prove(value.opposite());
                }
                // Every move achieves a loss, but the replies in this line are estimates.
                (Value::Win, Some(_)) => {
                    next.line.truncate(1);
                    next.prove(Value::Loss);
                }
                _ => {
                    // Even if the value is unknown, the table now holds a proof that may give it.
                    let is_known = value == Value::Loss || continuation.is_some();
                    let found = match is_known {
                        true => self.search_known_value(&game)?,
                        false => self.position(&game)?,
                    };
                    if found.value.is_some() {
                        *next = found;
                    }
                }
            }
            previous = next;
        }
        Ok(())
    }

    /// In a position with no proof, the move played, or the engine's choice if that does better.
    fn improve(
        &mut self,
        game: &Game,
        own: Judgement,
        choice: Judgement,
    ) -> Result<Judgement, SearchError> {
        let mut tried = vec![own.line[0]];
        // If the later positions bear the engine out, no other move needs a look.
        let is_confirmed = choice.line[0] == own.line[0] && choice.score - own.score < NOISE;
        let (mut choice, mut best) = (Some(choice).filter(|it| it.line[0] != tried[0]), own);
        for _ in 0..if is_confirmed { 0 } else { TRIES } {
            let other = match choice.take() {
                None => self.best(game, &tried, true)?,
                choice => choice,
            };
            let Some(other) = other.filter(|it| it.value != Some(Value::Loss)) else {
                if best.value == Some(Value::Loss) {
                    return Ok(best);
                }
                break;
            };
            let cell = other.line[0];
            let checked = match other.value {
                None => self.after(game, cell)?.of_move(cell),
                Some(_) => other,
            };
            tried.push(cell);
            if checked.value != Some(Value::Loss) {
                best = if checked.score > best.score { checked } else { best };
                break;
            }
        }
        // One move's draw or loss says nothing certain of the position.
        best.value.take_if(|value| *value != Value::Win);
        best.score =
            if best.value.is_none() { best.score.clamp(-ALMOST, ALMOST) } else { best.score };
        Ok(best)
    }
}
