//! A game. The class `TicTacToe` holds one of these.

use serde_json::json;
use ttt_core::{BoundsError, Cell, Drawing, Game, Move, MoveError, Player, Rules, Status, Variant};
use wasm_bindgen::prelude::*;

use crate::convert::{flat, index, named, number, pair, parse, player, reserve};
use crate::errors::{Error, Result};
use crate::rules::GivenRules;

#[wasm_bindgen]
pub struct Referee(Game);

impl Referee {
    pub fn holding(game: Game) -> Result<Self> {
        reserve(0).map(|()| Self(game))
    }

    /// Asks about a cell.
    fn look<T>(
        &self,
        (row, col): (f64, f64),
        ask: impl FnOnce(&Game, usize, usize) -> std::result::Result<T, BoundsError>,
    ) -> Result<T> {
        let answer = ask(&self.0, index(row), index(col));
        answer.map_err(|error| Error::off_board(format!("cell ({row}, {col})"), error))
    }

    /// The winner after a move that was given as one number.
    fn after_action(&self, action: f64, result: Outcome) -> Result<u8> {
        let has_gravity = self.0.rules().has_gravity();
        let kind = if has_gravity { "column" } else { "action" };
        match result {
            Err(error @ MoveError::Occupied { .. }) if has_gravity => {
                Err(Error::from(error).saying(format!("column {action} is full")))
            }
            _ => winner(result, || format!("{kind} {action}")),
        }
    }
}

type Outcome = std::result::Result<Status, MoveError>;

/// `given` says which move it was, if that is off the board.
#[inline]
fn winner(result: Outcome, given: impl FnOnce() -> String) -> Result<u8> {
    match result {
        Ok(status) => Ok(number(status.winner())),
        Err(MoveError::OutOfBounds(error)) => Err(Error::off_board(given(), error)),
        Err(error) => Err(error.into()),
    }
}

fn triple(Move { row, col, player }: Move) -> [usize; 3] {
    [row, col, player.number().into()]
}

#[wasm_bindgen]
impl Referee {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rows: f64,
        cols: Option<f64>,
        k: Option<f64>,
        variant: Option<String>,
        first: f64,
    ) -> Result<Self> {
        let rules = GivenRules { rows, cols, k, variant }.check()?;
        Self::holding(Game::with_first(rules, player(first)?))
    }

    pub fn mark(&mut self, row: f64, col: f64, side: f64) -> Result<u8> {
        let result = self.0.mark(index(row), index(col), player(side)?);
        winner(result, || format!("cell ({row}, {col})"))
    }

    /// The winner, or -1 if `mark` would throw. To return a `Result` costs as much as the move.
    #[wasm_bindgen(js_name = tryMark)]
    pub fn try_mark(&mut self, row: f64, col: f64, side: f64) -> i8 {
        let side = Player::try_from(side as i64).ok();
        let status = side.and_then(|side| self.0.mark(index(row), index(col), side).ok());
        status.map_or(-1, |status| number(status.winner()) as i8)
    }

    #[wasm_bindgen(js_name = dropIn)]
    pub fn drop_in(&mut self, col: f64) -> Result<u8> {
        let result = self.0.drop_in(index(col));
        self.after_action(col, result)
    }

    #[wasm_bindgen(js_name = playAction)]
    pub fn play_action(&mut self, action: f64) -> Result<u8> {
        let (rules, cols) = (self.0.rules(), self.cols() as f64);
        let result = match index(action) {
            // The largest boards have more cells than a `usize` counts here.
            usize::MAX if !rules.has_gravity() => {
                self.0.play(index(action / cols), index(action % cols))
            }
            action => self.0.play_action(action),
        };
        self.after_action(action, result)
    }

    /// Each move is a row, a column and a player, which is NaN for the side to move.
    #[wasm_bindgen(js_name = markAll)]
    pub fn mark_all(&mut self, numbers: &[f64]) -> Result<u8> {
        // `self` is borrowed for the moves, so an empty twin checks their bounds.
        let empty = Self(Game::with_rules(self.0.rules()));
        let moves = numbers.as_chunks().0.iter().map(|&[row, col, side]| {
            let side = (!side.is_nan()).then(|| player(side)).transpose()?;
            empty.look((row, col), Game::get)?;
            Ok::<_, Error>((index(row), index(col), side))
        });
        Ok(number(self.0.try_mark_all(moves)?.winner()))
    }

    pub fn undo(&mut self) -> Result<Vec<usize>> {
        let last = self.0.undo().ok_or_else(|| Error::value("there is no move to undo"))?;
        Ok(triple(last).into())
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }

    pub fn copy(&self) -> Result<Self> {
        Self::holding(self.0.try_clone()?)
    }

    /// The whole game as numbers, for `unpack`. It is several times faster than a saved game.
    pub fn pack(&self) -> Result<Vec<usize>> {
        let rules = self.0.rules();
        let variant = Variant::ALL.iter().take_while(|&&it| it != rules.variant()).count();
        let head = [[rules.rows(), rules.cols(), rules.k()], [variant, self.first().into(), 0]];
        flat(head.into_iter().chain(self.0.history().map(triple)))
    }

    pub fn unpack(numbers: &[usize]) -> Result<Self> {
        let &[[rows, cols, k], [variant, first, _], ref moves @ ..] = numbers.as_chunks().0 else {
            unreachable!("`pack` wrote them")
        };
        let side = |number| if number == 1 { Player::X } else { Player::O };
        let rules = Rules::with_variant(rows, cols, k, Variant::ALL[variant])?;
        let mut game = Game::with_first(rules, side(first));
        let marked = game.mark_all(moves.iter().map(|&[row, col, by]| (row, col, side(by))));
        marked.map_err(|error| error.cause)?;
        Self::holding(game)
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    pub fn key(&self, canonical: bool) -> Result<Vec<u8>> {
        Ok(if canonical { self.0.canonical_key() } else { self.0.key() }?)
    }

    pub fn rows(&self) -> usize {
        self.0.rules().rows()
    }

    pub fn cols(&self) -> usize {
        self.0.rules().cols()
    }

    pub fn k(&self) -> usize {
        self.0.rules().k()
    }

    pub fn variant(&self) -> String {
        self.0.rules().variant().name().into()
    }

    pub fn first(&self) -> u8 {
        self.0.first().number()
    }

    pub fn turn(&self) -> u8 {
        self.0.turn().number()
    }

    pub fn winner(&self) -> u8 {
        number(self.0.status().winner())
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.status().is_over()
    }

    pub fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| ending.name().into())
    }

    #[wasm_bindgen(js_name = winningLines)]
    pub fn winning_lines(&self) -> Result<String> {
        let lines = self.0.winning_lines().map(|line| {
            let (start, end) = (pair(line.start()), pair(line.end()));
            json!({ "kind": line.kind().name(), "start": start, "end": end })
        });
        Ok(serde_json::Value::from_iter(lines).to_string())
    }

    #[wasm_bindgen(js_name = winningCells)]
    pub fn winning_cells(&self, line: usize) -> Result<Vec<usize>> {
        flat(self.0.winning_lines().nth(line).into_iter().flat_map(|it| it.cells().map(pair)))
    }

    pub fn get(&self, row: f64, col: f64) -> Result<u8> {
        self.look((row, col), Game::get).map(number)
    }

    pub fn board(&self) -> Result<Vec<u8>> {
        Ok(self.0.board()?.into_iter().map(number).collect())
    }

    pub fn history(&self) -> Result<Vec<usize>> {
        flat(self.0.history().map(triple))
    }

    #[wasm_bindgen(js_name = lastMove)]
    pub fn last_move(&self) -> Result<Vec<usize>> {
        flat(self.0.last_move().into_iter().map(triple))
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Result<Vec<usize>> {
        flat(self.0.legal_moves()?.map(pair))
    }

    #[wasm_bindgen(js_name = forbiddenMoves)]
    pub fn forbidden_moves(&self) -> Result<Vec<usize>> {
        flat(self.0.forbidden_moves().map(pair))
    }

    pub fn foul(&self, row: f64, col: f64) -> Result<Option<String>> {
        Ok(self.look((row, col), Game::foul)?.map(|foul| foul.name().into()))
    }

    #[wasm_bindgen(js_name = canWin)]
    pub fn can_win(&self, side: f64) -> Result<bool> {
        Ok(self.0.can_win(player(side)?)?)
    }

    #[wasm_bindgen(js_name = hasOpenLine)]
    pub fn has_open_line(&self, side: f64) -> Result<bool> {
        Ok(self.0.try_has_open_line(player(side)?)?)
    }

    pub fn describe(&self) -> String {
        self.0.describe()
    }

    #[wasm_bindgen(js_name = toBoard)]
    pub fn to_board(&self) -> Result<String> {
        Ok(self.0.to_board()?)
    }

    #[wasm_bindgen(js_name = toSaved)]
    pub fn to_saved(&self) -> Result<String> {
        Ok(self.0.try_to_json()?)
    }

    #[wasm_bindgen(js_name = toRecord)]
    pub fn to_record(&self, format: &str, from_bottom: bool) -> Result<String> {
        Ok(self.0.to_record(named(format)?, from_bottom)?)
    }

    #[wasm_bindgen(js_name = toSvg)]
    pub fn to_svg(&self, numbers: bool, notes: &[u8], from_bottom: Option<bool>) -> Result<String> {
        let given: Vec<((f64, f64), String)> = parse(notes)?;
        let notes = given.iter().map(|&(cell @ (row, col), ref text)| {
            self.look(cell, Game::get)?;
            Ok((Cell { row: index(row), col: index(col) }, &text[..]))
        });
        let notes = notes.collect::<Result<Vec<_>>>()?;
        Ok(Drawing::new(&self.0)
            .numbers(numbers)
            .notes(&notes)
            .from_bottom(from_bottom)
            .to_svg()?)
    }
}
