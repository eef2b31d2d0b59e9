"""Moves and results in the terms that people use: names of cells, and numbers from 1."""

import re
import reprlib
from string import digits

from ttt._ttt import Line, Rules, TicTacToe, TicTacToeError

Cell = tuple[int, int]

MARKS = {1: "X", 2: "O"}
VARIANTS = {
    "plain": "{k} in a row to win",
    "exact": "exactly {k} in a row to win",
    "renju": "renju: {k} in a row to win, with forbidden moves for {first}",
    "gravity": "{k} in a row to win, with gravity",
}
"""Each variant's aim, in words."""

# Nine digits are ample for any board, and keep `int` from being given a huge number.
_ROW_AND_COLUMN = re.compile(r"(\d{1,9})(?:\s*,\s*|\s+)(\d{1,9})", re.ASCII)
_COLUMN = re.compile(r"\d{1,9}", re.ASCII)


def column_labels(rules: Rules) -> list[str]:
    """Letters, or with gravity the numbers by which a column is played."""
    if rules.has_gravity:
        return [str(col + 1) for col in range(rules.cols)]
    return [rules.cell_name(0, col).rstrip(digits) for col in range(rules.cols)]


def row_number(rules: Rules, row: int, from_bottom: bool) -> int:
    return rules.rows - row if from_bottom else row + 1


def move_name(rules: Rules, cell: Cell, from_bottom: bool = False) -> str:
    if rules.has_gravity:
        return f"column {cell[1] + 1}"
    return rules.cell_name(*cell, from_bottom=from_bottom)


def link_name(rules: Rules, cell: Cell) -> str:
    """A link counts the rows from the top, whatever the board's labels do."""
    return rules.cell_name(*cell, from_bottom=False)


def status(game: TicTacToe, from_bottom: bool) -> str:
    """As `describe()`, but a winning row has the number that the person sees beside it."""
    match game.winning_lines:
        case [Line(kind="row", start=(row, _)), *_]:
            return f"Winner {MARKS[game.winner]} at row[{row_number(game.rules, row, from_bottom)}]"
    return game.describe()


def outcome(game: TicTacToe, from_bottom: bool) -> tuple[str, str]:
    """How the game stands, such as "X wins", and how it was won, such as "from b1 to b3"."""
    if not game.winner:
        return game.describe(), ""
    rules, headline = game.rules, f"{MARKS[game.winner]} wins"
    if game.ending != "line":
        return headline, f"by a forbidden {game.ending}"

    def place(cell: Cell) -> tuple[int, int]:
        return cell[1] + 1, row_number(rules, cell[0], from_bottom)

    def course(line: Line) -> str:
        start, end = (
            move_name(rules, it, from_bottom) for it in sorted((line.start, line.end), key=place)
        )
        if not rules.has_gravity:
            return f"from {start} to {end}"
        # With gravity the rows have no labels.
        way = "across" if line.kind == "row" else "diagonally"
        return f"in {start}" if start == end else f"{way} from {start} to {end}"

    return headline, " and ".join(map(course, game.winning_lines))


def parse_column(rules: Rules, text: str) -> int | None:
    """With gravity, the column of a lone number, counted from 0. It may be off the board."""
    found = _COLUMN.fullmatch(text.strip())
    return int(found[0]) - 1 if found and rules.has_gravity else None


def parse_cell(rules: Rules, text: str, from_bottom: bool = False) -> Cell:
    """The (row, col) of `b3`, `3 2` or `3,2`. The last two may be off the board."""
    if found := _ROW_AND_COLUMN.fullmatch(text.strip()):
        return rules.rows - int(found[1]) if from_bottom else int(found[1]) - 1, int(found[2]) - 1
    if rules.has_gravity and not text.strip()[-1:].isdecimal():
        raise TicTacToeError(f"{reprlib.repr(text)} is not a column, from 1 to {rules.cols}")
    return rules.parse_cell(text, from_bottom=from_bottom)


def summary(rules: Rules) -> str:
    variant = "" if rules.variant == "plain" else f", {rules.variant}"
    return f"{rules.rows}x{rules.cols} board, k={rules.k}{variant}"


def last_cell(game: TicTacToe) -> Cell | None:
    return game.last_move and game.last_move[:2]


def winning_cells(game: TicTacToe) -> set[Cell]:
    return {cell for line in game.winning_lines for cell in line.cells}
