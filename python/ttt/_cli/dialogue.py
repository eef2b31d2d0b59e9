"""A game in the terminal."""

import sys

from ttt import Engine, LimitError, TicTacToe, TicTacToeError
from ttt._cli import files, screen, tables
from ttt._match import HUMAN, Match
from ttt._scores import breadth
from ttt._ttt import MAX_SEARCH_CELLS, MAX_TEXT
from ttt._words import MARKS, last_cell, status, summary

ANALYSIS_SECONDS = 2.0

_MARK = "b3         mark column b of row 3; also 3 2 or 3,2 (row, then column)"
_DROP = "4          drop a mark into column 4"
_HELP = """\
undo       take back your last move
hint       ask for a good move
analyze    list the best moves, with their scores and lines
save FILE  save the moves, as JSON or in a .psq or .sgf, to go on with: ttt play FILE
help       show this list
quit       leave"""


def run(match: Match, saver: files.Saver) -> None:
    game = match.game
    if set(match.players.values()) != {HUMAN} and game.rows * game.cols > MAX_SEARCH_CELLS:
        advice = "two people can play on more, with --x human --o human"
        raise LimitError(f"the computer plays on at most {MAX_SEARCH_CELLS} cells; {advice}")
    picture = screen.board(game, match.from_bottom)
    players = ", ".join(
        f"{MARKS[side]}: {'level ' * who.isdecimal()}{who}" for side, who in match.players.items()
    )
    unit = "column" if game.rules.has_gravity else "cell"
    print(f"{summary(game.rules)}. {players}. Type a {unit}, or help.")
    try:
        print(f"\n{picture}\n", flush=True)
        while not game.is_over:
            if match.awaits_computer:
                match.reply()
                print(match.last_move())
            else:
                _converse(match, saver)
            print(f"\n{screen.board(game, match.from_bottom, last_cell(game))}\n", flush=True)
        print(status(game, match.from_bottom))
    except (EOFError, KeyboardInterrupt):
        print()


def _converse(match: Match, saver: files.Saver) -> None:
    """Obey commands until one changes the board."""
    rules = match.game.rules
    if forbidden := match.game.forbidden_moves():
        names = " ".join(map(match.name, forbidden))
        print(f"Forbidden for {MARKS[match.game.first]} ({screen.FORBIDDEN}): {names}")
    while True:
        line = _ask(f"{match.game.describe()}: ")
        try:
            match line.lower().split(maxsplit=1):
                case []:
                    pass
                case ["quit" | "exit" | "q"]:
                    sys.exit()
                case ["help" | "?"]:
                    print(_DROP if rules.has_gravity else _MARK, _HELP, sep="\n")
                case ["hint"]:
                    print(f"Hint: {match.move_name(match.hint())}")
                case ["analyze" | "analyse"]:
                    _analyze(match)
                case ["save", *_]:
                    _save(match.game, line[len("save") :].strip(), saver)
                case ["undo"]:
                    return match.undo()
                case _:
                    return match.choose(line)
        except TicTacToeError as error:
            screen.complain(str(error))


def _analyze(match: Match) -> None:
    game, rules = match.game, match.game.rules
    report = Engine().think(game, ANALYSIS_SECONDS, seed=0, multipv=breadth(rules))
    picture = screen.board(game, match.from_bottom, notes=tables.ranks(report))
    print("", picture, "", *tables.candidates(report, rules, match.from_bottom), "", sep="\n")


def _ask(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(MAX_TEXT)
    if not line:
        raise EOFError
    if len(line) == MAX_TEXT:
        raise LimitError(f"a line of input is longer than {MAX_TEXT >> 20} MiB")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(flush=True)  # No echo of the Enter key has ended the prompt's line.
    return line.removeprefix("\ufeff").strip()


def _save(game: TicTacToe, name: str, saver: files.Saver) -> None:
    if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
        name = name[1:-1]
    if not name:
        raise TicTacToeError("save needs a file's name, as in: save game.json")
    if name == "-":
        print(game.to_json())
    elif saver.would_lose_a_file(name) and not _confirm(f"Replace {screen.printable(name)}?"):
        print("Not saved")
    else:
        saver.save(game, name)
        print(f"Saved to {screen.printable(name)}")


def _confirm(question: str) -> bool:
    return _ask(f"{question} [y/N] ").lower() in ("y", "yes")
