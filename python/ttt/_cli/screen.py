"""What goes to the terminal: boards, progress and complaints."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ttt import TicTacToe
from ttt._cli import streams
from ttt._words import MARKS, Cell, column_labels, row_number, winning_cells

# The board reader takes this for an empty cell too.
FORBIDDEN = "-"

_DIM, _UNDERLINED, _REVERSED = "2", "4", "7"
_COLOURS = {0: _DIM, 1: "1;34", 2: "1;31"}


def board(
    game: TicTacToe,
    from_bottom: bool,
    last: Cell | None = None,
    notes: dict[Cell, str] | None = None,
) -> str:
    """The board with its coordinates. Without `notes`, `from_board` can read it back."""
    rows = game.board
    in_colour = streams.enable_colour()
    won, signs = winning_cells(game), dict.fromkeys(game.forbidden_moves(), FORBIDDEN)
    notes = notes or {}
    labels = column_labels(game.rules)
    # With gravity a person names only the column.
    numbers = [
        "" if game.rules.has_gravity else f"{row_number(game.rules, row, from_bottom)} "
        for row in range(game.rows)
    ]
    indent, width = max(map(len, numbers)) + 1, len(labels[-1]) + 1

    def field(cell: Cell, player: int) -> str:
        text = notes.get(cell) or MARKS.get(player) or signs.get(cell, ".")
        if in_colour and cell not in notes:
            stress = [_REVERSED] if cell in won else [_UNDERLINED] if cell == last else []
            text = f"\x1b[{';'.join([_COLOURS[player], *stress])}m{text}\x1b[0m"
        return " " * (width - 1) + text

    lines = [" " * indent + "".join(label.rjust(width) for label in labels)]
    for row, players in enumerate(rows):
        fields = (field((row, col), player) for col, player in enumerate(players))
        lines.append(numbers[row].rjust(indent) + "".join(fields))
    return "\n".join(lines)


@contextmanager
def progress(words: str) -> Iterator[Callable[[int], None] | None]:
    """Yield a callback that shows `words` with a count, or None if stderr is not a terminal.

    The line is erased afterwards, with any ^C that the terminal has echoed.
    """
    start, shown = time.monotonic(), ""

    def show(count: int) -> None:
        nonlocal shown
        shown = f"{words.format(count)} in {time.monotonic() - start:.0f} s"
        print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print(f"\r{' ' * len(shown + '^C')}\r", end="", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that the terminal obeys none."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
