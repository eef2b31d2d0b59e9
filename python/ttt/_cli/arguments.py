"""The commands and their flags."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NoReturn

from ttt import __version__
from ttt._cli import commands, loading
from ttt._cli.dialogue import ANALYSIS_SECONDS
from ttt._cli.screen import printable
from ttt._match import PLAYERS, USUAL_PLAYERS
from ttt._words import VARIANTS

_FILE = "a board, a record or a saved game; - is standard input"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parser() -> ArgumentParser:
    # An abbreviated flag would stop working once another flag began the same way.
    program = _Parser(
        "ttt", description="Tic-tac-toe, Connect Four, gomoku and k-in-a-row.", allow_abbrev=False
    )
    program.add_argument("--version", action="version", version=f"ttt {__version__}")
    program.set_defaults(run=lambda _: program.error("choose a command, or see ttt --help"))
    choices = program.add_subparsers(title="commands")

    def command(run: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        added = choices.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        added.set_defaults(run=run)
        board = added.add_argument_group("the board")
        board.add_argument(
            "--game",
            type=str.lower,
            choices=loading.GAMES,
            help="its rules, unless a flag below differs; -n keeps a square board square",
        )
        board.add_argument("-n", type=int, help="rows (default: 3, or as in FILE)")
        board.add_argument("--cols", type=int, help="columns (default: as many as rows)")
        board.add_argument("-k", type=int, help="marks in a line that win (default: N, if square)")
        board.add_argument(
            "--variant",
            type=str.lower,
            choices=VARIANTS,
            help="exact: longer lines do not win; renju: the first player has forbidden moves;"
            " gravity: marks drop down a column (default: plain)",
        )
        board.add_argument(
            "--first",
            type=str.lower,
            choices=loading.FIRST,
            help="who began (default: x); any: the sides need not have taken turns",
        )
        return added

    play = command(commands.play, "play in the terminal")
    web = command(commands.web, "play in the browser")
    judge = command(commands.judge, "say who has won")
    solve = command(commands.solve, "prove who wins with perfect play, and give a move")
    analyze = command(commands.analyze, "list the best moves, with their scores and lines")
    review = command(commands.review, "find where a game was lost, and the better moves")

    for each in (play, web, judge, solve, analyze, review):
        count = None if each in (judge, review) else "?"
        each.add_argument("file", metavar="FILE", nargs=count, help=_FILE)
        each.add_argument(
            "--marks",
            type=_marks,
            help="a board's symbols for X, O and an empty cell, as in BW. or 0,1,-1",
        )
        each.add_argument("--index", type=int, help="which game of a file of several, from 0")
        each.add_argument(
            "--encoding", help="FILE's encoding, such as gbk (default: as declared, or UTF-8)"
        )
        rows = each.add_mutually_exclusive_group()
        for flag, where in (("--from-bottom", True), ("--from-top", False)):
            rows.add_argument(
                flag,
                dest="from_bottom",
                action="store_const",
                const=where,
                help=f"row 1 is at the {flag.removeprefix('--from-')}",
            )
    for each in (play, web):
        for flag, default in zip(("--x", "--o"), USUAL_PLAYERS.values(), strict=True):
            each.add_argument(
                flag,
                metavar="WHO",
                type=str.lower,
                choices=PLAYERS,
                help=f"human, easy, medium, hard, or a level from 1 to 10 (default: {default})",
            )
    for each in (judge, solve, analyze, review):
        each.add_argument("--json", action="store_true", help="write JSON, which counts from 0")
    solve.add_argument("--time-limit", metavar="S", type=float, help="give up after S seconds")
    for each, seconds, what in (
        (analyze, ANALYSIS_SECONDS, "the position"),
        (review, 0.5, "each position"),
    ):
        each.add_argument(
            "--time-limit",
            metavar="S",
            type=float,
            default=seconds,
            help=f"think for up to S seconds about {what} (default: %(default)s)",
        )
    analyze.add_argument(
        "--top", metavar="N", type=_top, help="how many moves (default: 5, or every column)"
    )
    web.add_argument(
        "--port",
        metavar="P",
        type=_port,
        default=3333,
        help="0 picks a free one (default: %(default)s)",
    )
    web.add_argument("--no-browser", action="store_true", help="only print the address")
    return program


def _marks(text: str) -> str | list[str]:
    return text.split(",") if text.count(",") == 2 else text


def _top(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text) > 0):
        raise ArgumentTypeError(f"give a number of moves from 1 up, not {text!r}")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is from 0 to 65535, not {text!r}")
    return int(text)
