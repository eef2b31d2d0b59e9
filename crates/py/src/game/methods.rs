//! The methods of `TicTacToe`.

use pyo3::types::{PyBytes, PyDict, PyMapping, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, prelude::*};
use ttt_core::{Ending, Foul, Game, Move, MoveError, Player, RecordFormat, RecordReader, Status};

use super::attribute::Attribute;
use super::line::Line;
use super::state::{This, TicTacToe, look_at, read, start, write};
use super::{board, drawing, moves, pickle};
use crate::convert::results::{self, List, Text};
use crate::convert::{Int, indices, items, named, number, player, utf8};
use crate::errors;
use crate::exceptions::TicTacToeError;
use crate::rules::{self, PyRules};

/// Return the game's rules, even if a subclass uses the name `rules` for something else.
#[pyfunction]
pub fn rules_of(game: &This<'_>) -> PyResult<PyRules> {
    read(game, Game::rules).map(PyRules)
}

/// Returns the winner or 0, or an error that shows the row and the column as the caller wrote them.
fn outcome(result: Result<Status, MoveError>, row: &Int, col: &Int) -> PyResult<u8> {
    let status = result.map_err(|error| errors::illegal_move(error, Some((row, col))))?;
    Ok(number(status.winner()))
}

fn play_number(
    this: &This<'_>,
    given: &Int,
    play: impl FnOnce(&mut Game, usize) -> Result<Status, MoveError>,
) -> PyResult<u8> {
    let (result, rules) = write(this, |game| (play(game, given.index()), game.rules()))?;
    Ok(number(result.map_err(|error| errors::action(error, rules, given))?.winner()))
}

fn triple(Move { row, col, player }: Move) -> (usize, usize, u8) {
    (row, col, player.number())
}

#[pymethods]
impl TicTacToe {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(n, *, cols=None, k=None, variant=None, first=1)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::unset()
    }

    #[pyo3(signature = (n, *, cols=None, k=None, variant=None, first=Player::X))]
    fn __init__(
        this: &Bound<'_, Self>,
        n: &Bound<'_, PyAny>,
        cols: Option<Int>,
        k: Option<Int>,
        variant: Option<&Bound<'_, PyAny>>,
        #[pyo3(from_py_with = player)] first: Player,
    ) -> PyResult<()> {
        let rules = rules::from_arguments(n, cols.as_ref(), k.as_ref(), variant)?;
        start(this, rules, first)
    }

    /// Mark a cell for `player`, whoever's turn it is. Return the winner, or 0.
    #[pyo3(name = "move")]
    fn mark(this: &Bound<'_, Self>, row: Int, col: Int, player: Int) -> PyResult<u8> {
        let player = player.player()?;
        outcome(write(this, |game| game.mark(row.index(), col.index(), player))?, &row, &col)
    }

    /// Mark a cell for the side whose turn it is. Return the winner, or 0.
    fn play(this: &Bound<'_, Self>, row: Int, col: Int) -> PyResult<u8> {
        outcome(write(this, |game| game.play(row.index(), col.index()))?, &row, &col)
    }

    /// With gravity, play the lowest free cell of a column. Return the winner, or 0.
    fn drop(this: &Bound<'_, Self>, col: Int) -> PyResult<u8> {
        play_number(this, &col, Game::drop_in)
    }

    /// Play the cell `row * cols + col`, or with gravity a column. Return the winner, or 0.
    fn play_action(this: &Bound<'_, Self>, action: Int) -> PyResult<u8> {
        play_number(this, &action, Game::play_action)
    }

    /// Make all of the moves, or none. Return the winner, or 0.
    ///
    /// `moves` is an iterable or an integer array of (row, col, player), or of (row, col) for
    /// the side to move. An error's `index` names the item that was refused.
    fn move_many(this: &Bound<'_, Self>, moves: &Bound<'_, PyAny>) -> PyResult<u8> {
        Ok(number(moves::mark_all(this, moves)?.winner()))
    }

    /// Take back the last move, and return it as (row, col, player).
    fn undo(this: &Bound<'_, Self>) -> PyResult<(usize, usize, u8)> {
        let last = write(this, Game::undo)?;
        last.map(triple).ok_or_else(|| TicTacToeError::new_err("there is no move to undo"))
    }

    /// Empty the board, and keep the rules and `first`.
    fn reset(this: &Bound<'_, Self>) -> PyResult<()> {
        write(this, Game::reset)
    }

    /// Return an independent game with the same history, subclass and attributes.
    fn copy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        pickle::copy(this)
    }

    /// Read a board from text, a list of row strings, nested lists or a 2-D array.
    ///
    /// Without `k` or `rules` the board must be square. `first` is who began; with None the players
    /// need not have taken turns. `marks` names the symbols of X, O and an empty cell, as in "BW."
    /// or (0, 1, -1). The game's history is one order of moves that gives the board.
    ///
    /// A flat list of cells reads too. A masked entry of an array reads as None, an empty cell, and so
    /// does not mix with unmasked zeros. What `str(game)` prints reads back, given the game's `rules`
    /// and `first`. The result is a plain `TicTacToe`, even from a subclass.
    ///
    /// It raises `BoardFormatError` for the text, `ImpossibleBoardError` for the position, and
    /// `LimitError` past a limit.
    #[doc = include_str!("../../../core/src/notation/board/spellings.md")]
    #[staticmethod]
    #[pyo3(signature = (board, *, k=None, first=Some(Int::Small(1)), rules=None, marks=None))]
    #[pyo3(text_signature = "(board, *, k=None, first=1, rules=None, marks=None)")]
    fn from_board(
        board: &Bound<'_, PyAny>,
        k: Option<Int>,
        first: Option<Int>,
        rules: Option<&PyRules>,
        marks: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        board::read(board, k, rules, first, marks)
    }

    /// Read a game from a list of moves such as "h8 i9" or "4453", from psq or from SGF.
    ///
    /// A list of cells needs `rules`, and digits are Connect Four. In a list, row 1 is at the
    /// bottom unless `from_bottom` is false. `index` picks a game, from 0, if there are several.
    /// Damaged text, or several games with no `index`, is a `BoardFormatError`.
    #[doc = include_str!("../../../core/src/notation/record/formats.md")]
    #[staticmethod]
    #[pyo3(signature = (text, *, rules=None, from_bottom=true, index=None))]
    fn from_record(
        text: &Bound<'_, PyString>,
        rules: Option<&PyRules>,
        from_bottom: bool,
        index: Option<Int>,
    ) -> PyResult<Self> {
        let reader = RecordReader::new().from_bottom(from_bottom).index(index.map(|it| it.index()));
        let reader = rules.map_or(reader, |rules| reader.rules(rules.0));
        let (py, text) = (text.py(), utf8(text)?);
        Self::holding(py.detach(|| reader.read(&text)).map_err(|error| errors::record(py, error))?)
    }

    /// Return the history as "moves", "psq" or "sgf". All but a list hold the rules too.
    ///
    /// A game that the format cannot hold is refused. Only SGF holds moves out of turn, or a game
    /// that O began, and none holds a game of renju that O began.
    #[pyo3(signature = (format=RecordFormat::Moves, *, from_bottom=true))]
    #[pyo3(text_signature = "($self, format='moves', *, from_bottom=True)")]
    fn to_record<'py>(
        this: &Bound<'py, Self>,
        #[pyo3(from_py_with = named)] format: RecordFormat,
        from_bottom: bool,
    ) -> Text<'py> {
        let text = read(this, |game| game.to_record(format, from_bottom))?;
        results::text(this.py(), &text.map_err(|error| errors::record(this.py(), error))?)
    }

    /// Load a game that `to_json` saved, by replaying its moves.
    ///
    /// An illegal move raises its usual error, with its `index`, and so does a bad size or `k`. Any
    /// other fault, such as an unknown field, format or variant, or a negative row, is a
    /// `BoardFormatError`. Key order, white space, a code fence and a byte-order mark do not matter.
    /// The text may have up to 128 MiB, and nest 8 deep. Like `move`, it does not enforce turns.
    /// The result is a plain `TicTacToe`, even from a subclass.
    #[staticmethod]
    fn from_json(text: &Bound<'_, PyString>) -> PyResult<Self> {
        pickle::load(text).and_then(Self::holding)
    }

    /// Return the rules and the history as JSON, which every later version can load.
    ///
    /// The fields are `format`, which is 1; `rows`, `cols` and `k`; `variant` unless it is plain;
    /// `first` if it is 2; and `moves`, each `[row, col, player]`, oldest first.
    fn to_json<'py>(this: &Bound<'py, Self>) -> Text<'py> {
        pickle::save(this)
    }

    /// Return bytes that are equal for two games exactly when the games are equal.
    ///
    /// Canonical keys are also equal under the board's rotations and mirrors: eight on a square
    /// board, four on any other, and under gravity only left and right. Keys may differ between
    /// versions of ttt, so do not store them.
    #[pyo3(signature = (*, canonical=false))]
    fn key<'py>(this: &Bound<'py, Self>, canonical: bool) -> PyResult<Bound<'py, PyBytes>> {
        let key = read(this, if canonical { Game::canonical_key } else { Game::key })?;
        results::bytes(this.py(), &key.map_err(errors::limit)?)
    }

    #[classattr]
    fn rules() -> Attribute {
        Attribute {
            doc: "The size, `k` and the variant, as a `Rules`.",
            get: |this| rules_of(this)?.into_bound_py_any(this.py()),
        }
    }

    #[classattr]
    fn last_move() -> Attribute {
        Attribute {
            doc: "The newest (row, col, player), in O(1) time, or None.",
            get: |this| read(this, Game::last_move)?.map(triple).into_bound_py_any(this.py()),
        }
    }

    #[classattr]
    fn ending() -> Attribute {
        Attribute {
            doc: r#""line", "full board", the `foul` by which black lost, or None during play."#,
            get: |this| read(this, Game::ending)?.map(Ending::name).into_bound_py_any(this.py()),
        }
    }

    /// The number of rows.
    #[getter]
    fn n(this: &Bound<'_, Self>) -> PyResult<usize> {
        Self::rows(this)
    }

    /// The number of rows.
    #[getter]
    fn rows(this: &Bound<'_, Self>) -> PyResult<usize> {
        read(this, |game| game.rules().rows())
    }

    /// The number of columns.
    #[getter]
    fn cols(this: &Bound<'_, Self>) -> PyResult<usize> {
        read(this, |game| game.rules().cols())
    }

    /// The shortest line that wins.
    #[getter]
    fn k(this: &Bound<'_, Self>) -> PyResult<usize> {
        read(this, |game| game.rules().k())
    }

    /// The side to move on the empty board. Under renju it is black.
    #[getter]
    fn first(this: &Bound<'_, Self>) -> PyResult<u8> {
        read(this, |game| game.first().number())
    }

    /// The side to move: the opponent of whoever moved last, or `first`.
    #[getter]
    fn turn(this: &Bound<'_, Self>) -> PyResult<u8> {
        read(this, |game| game.turn().number())
    }

    /// 1 or 2, or 0 if nobody has won.
    #[getter]
    fn winner(this: &Bound<'_, Self>) -> PyResult<u8> {
        read(this, |game| number(game.status().winner()))
    }

    /// Whether the game is won or drawn.
    #[getter]
    fn is_over(this: &Bound<'_, Self>) -> PyResult<bool> {
        read(this, |game| game.status().is_over())
    }

    /// Whether the board is full and nobody has won.
    #[getter]
    fn is_draw(this: &Bound<'_, Self>) -> PyResult<bool> {
        read(this, |game| game.status() == Status::Draw)
    }

    /// A new list of rows, in which a cell is 1, 2, or 0 if it is free.
    #[getter]
    fn board<'py>(this: &Bound<'py, Self>) -> List<'py> {
        let (board, cols) = read(this, |game| (game.board(), game.rules().cols()))?;
        results::rows(this.py(), &board.map_err(errors::limit)?, cols, |&mark| number(mark))
    }

    /// A new list of every (row, col, player), oldest first.
    #[getter]
    fn history<'py>(this: &Bound<'py, Self>) -> List<'py> {
        let numbers = |Move { row, col, player }| [row, col, player.number().into()];
        results::tuples(this.py(), read(this, |game| items::collect(game.history().map(numbers)))??)
    }

    /// Every line that the last move completed: row, column, diagonal, then anti-diagonal.
    ///
    /// With k = 1 it is one row. A win by the opponent's foul has none.
    #[getter]
    fn winning_lines(this: &Bound<'_, Self>) -> PyResult<Vec<Line>> {
        read(this, |game| game.winning_lines().map(Line).collect())
    }

    /// Return each legal (row, col) in row-major order, or [] once the game is over.
    fn legal_moves<'py>(this: &Bound<'py, Self>) -> List<'py> {
        let free = read(this, |game| items::collect(game.legal_moves().map_err(errors::limit)?))??;
        results::tuples(this.py(), free.into_iter().map(|cell| [cell.row, cell.col]))
    }

    /// Under renju, return each legal (row, col) on which black would lose, whoever is to move.
    fn forbidden_moves<'py>(this: &Bound<'py, Self>) -> List<'py> {
        let cells = read(this, |game| items::collect(game.forbidden_moves()))??;
        results::tuples(this.py(), cells.into_iter().map(|cell| [cell.row, cell.col]))
    }

    /// Return why a cell is one of the `forbidden_moves`, or None if it is not.
    ///
    /// The reason is "overline", "double four" or "double three".
    fn foul(this: &Bound<'_, Self>, row: Int, col: Int) -> PyResult<Option<&'static str>> {
        Ok(look_at(this, &row, &col, Game::foul)?.map(Foul::name))
    }

    /// Return whether a line without an opposing mark needs no more moves than `player` has left.
    ///
    /// For a finished game, return whether `player` won. Fouls, overlines and gravity are ignored.
    fn can_win(this: &Bound<'_, Self>, player: Int) -> PyResult<bool> {
        let player = player.player()?;
        read(this, |game| game.can_win(player))?.map_err(errors::limit)
    }

    /// Return whether some k cells in a line hold no mark of `player`'s opponent.
    ///
    /// If that is false for both players, a draw is certain, unless black fouls.
    fn has_open_line(this: &Bound<'_, Self>, player: Int) -> PyResult<bool> {
        let player = player.player()?;
        read(this, |game| game.try_has_open_line(player))?.map_err(errors::limit)
    }

    /// Return words such as "Winner X at row[3]", "Draw" or "O to move". They count from 1.
    ///
    /// "diagonal[1]" runs down to the right, and "diagonal[2]" down to the left.
    fn describe(this: &Bound<'_, Self>) -> PyResult<String> {
        read(this, Game::describe)
    }

    /// Return the board as an SVG file, for up to 1,024 cells.
    ///
    /// `numbers` puts each move's number on its mark. `notes` maps a (row, col) to a short text.
    /// `from_bottom` says where row 1 is, by default as `rules.counts_from_bottom`.
    ///
    /// It has discs under gravity, stones for renju and for five in a row past 5x5, and otherwise X
    /// and O. It shows the coordinates, the last move, the winning lines and the forbidden cells.
    ///
    /// A note replaces the number. It is never markup, and a control character shows as U+FFFD. Its
    /// type shrinks to fit the cell, and past a dozen characters it spills over. More than 256 are a
    /// `LimitError`, and a note off the board is an `OutOfBoundsError`.
    #[pyo3(signature = (*, numbers=false, notes=None, from_bottom=None))]
    fn to_svg<'py>(
        this: &Bound<'py, Self>,
        numbers: bool,
        notes: Option<&Bound<'_, PyMapping>>,
        from_bottom: Option<bool>,
    ) -> Text<'py> {
        drawing::to_svg(this, numbers, notes, from_bottom)
    }

    /// Return a picture for notebooks, or None if the board is too large for one.
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyString>>> {
        drawing::for_notebook(this)
    }

    fn __getitem__(this: &Bound<'_, Self>, cell: &Bound<'_, PyAny>) -> PyResult<u8> {
        let (row, col) = indices(cell, "a cell takes two indices: game[row, col]")?;
        look_at(this, &row, &col, Game::get).map(number)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        pickle::reduce(this)
    }

    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        read(this, |game| read(other, |other| game == other))?
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> Text<'py> {
        results::text(this.py(), &read(this, Game::to_board)?.map_err(errors::limit)?)
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let summary = read(this, |game| {
            format!("{} moves={}: {}", game.rules(), game.history().len(), game.describe())
        });
        let summary = summary.unwrap_or_else(|_| "without a board".into());
        Ok(format!("<{} {summary}>", this.get_type().name()?))
    }
}
