"""The game that a command's flags and FILE describe."""

from argparse import Namespace
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import ttt
from ttt import Rules, TicTacToe, TicTacToeError
from ttt._cli import files
from ttt._match import names_of
from ttt._ttt import open_game
from ttt._words import summary

FIRST = {"x": 1, "o": 2, "any": 0}
GAMES = {
    "connect4": ttt.CONNECT_FOUR,
    "freestyle": ttt.FREESTYLE,
    "gomoku": ttt.GOMOKU,
    "renju": ttt.RENJU,
}
_ADVICE = {
    "rules": "give --game, or -n and -k",
    "k": "give -k or --game",
    "first": "--first can say who began",
    "marks": "--marks can name the three symbols",
    "index": "--index can pick a game, from 0",
    "encoding": "pass the file's encoding, as in --encoding gbk",
}


class Loaded(NamedTuple):
    game: TicTacToe
    setup: int = 0
    """How many of the history's first moves are setup stones."""
    form: str | None = None
    """"saved", "record" or "board", if the game comes from a file."""
    from_bottom: bool | None = None
    """Whether the file counts its rows from the bottom, if it counts them."""
    names: Mapping[int, str] = {}
    """Who played each of 1 and 2, where the file says."""


def load(arguments: Namespace) -> Loaded:
    """The game in FILE, which must agree with the flags, or a new one."""
    n, cols, k, variant = arguments.n, arguments.cols, arguments.k, arguments.variant
    if named := GAMES.get(arguments.game):
        # -n keeps a square board square.
        cols = named.cols if cols is None and named.rows != named.cols else cols
        n, k = named.rows if n is None else n, named.k if k is None else k
        rules = Rules(n, cols=cols, k=k, variant=variant or named.variant)
        n, cols, variant = rules.rows, rules.cols, rules.variant
    if arguments.file is None:
        rules = Rules(3 if n is None else n, cols=cols, k=k, variant=variant or "plain")
        return Loaded(TicTacToe(rules, first=FIRST.get(arguments.first) or 1))
    try:
        loaded = _open(files.read(arguments.file), arguments, n, cols, k, variant)
    except (OSError, TicTacToeError) as error:
        source = "standard input" if arguments.file == "-" else arguments.file
        raise TicTacToeError(f"{source}: {_explain(error)}") from None
    if cols not in (None, loaded.game.cols):
        raise TicTacToeError(f"--cols is {cols}, but the file holds a {summary(loaded.game.rules)}")
    return loaded


def _open(
    data: bytes,
    flags: Namespace,
    n: int | None,
    cols: int | None,
    k: int | None,
    variant: str | None,
) -> Loaded:
    def read(shape: tuple[int, int] | None, from_top: bool = flags.from_bottom is False) -> Loaded:
        first, marks, index = FIRST.get(flags.first), flags.marks, flags.index
        try:
            record, form, from_bottom = open_game(
                data,
                shape=shape,
                k=k,
                variant=variant,
                first=first,
                marks=marks,
                from_bottom=not from_top,
                index=index,
                encoding=flags.encoding,
            )
        except TicTacToeError as error:
            # --from-top also says how to show the game, which applies to any file.
            if error.option == "from_bottom":
                return read(shape, from_top=False)
            raise
        return Loaded(record.game, record.setup, form, from_bottom, names_of(record))

    if n is None:
        return read(None)
    if cols is None:
        # -n alone need not mean as many columns, if the file has its own.
        with suppress(TicTacToeError):
            if (own := read(None)).game.rows == n:
                return own
    return read((n, n if cols is None else cols))


def _explain(error: Exception) -> str:
    """A reader's refusal, with flags in place of its options."""
    if not isinstance(error, TicTacToeError) or error.option is None:
        return files.cause(error)
    if type(error) is TicTacToeError:
        return f"cannot use --{error.option}: {error.reason}"
    return f"{error.reason}; {_ADVICE[error.option]}"
