"""What each command does with its arguments."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict

import ttt
from ttt import LimitError, TicTacToe, TicTacToeError
from ttt._cli import dialogue, files, screen, streams, tables
from ttt._cli.loading import Loaded, load
from ttt._match import USUAL_PLAYERS, Match
from ttt._scores import breadth
from ttt._words import MARKS, Cell, move_name, status, summary


def play(arguments: Namespace) -> None:
    loaded = load(arguments)
    # A board's own row numbers do not decide how the moves that follow are typed.
    from_bottom = _from_bottom(arguments, Loaded(loaded.game) if loaded.form == "board" else loaded)
    match = Match(loaded.game, _players(arguments), from_bottom)
    if arguments.file == "-" and sys.stdout.isatty():
        # The board has used up the input, so the moves come from the keyboard.
        streams.listen_to_keyboard()
    is_own = loaded.form == "saved" and arguments.file != "-"
    dialogue.run(match, files.Saver(arguments.file if is_own else None))


def web(arguments: Namespace) -> None:
    # Imported here, since the other commands need not wait for the HTTP modules.
    from ttt._web import View, serve, study

    loaded = load(arguments)
    from_bottom = _from_bottom(arguments, loaded)
    match = Match(loaded.game, _players(arguments), from_bottom, loaded.setup, dict(loaded.names))
    # To name a player is to ask for the game to go on.
    is_studied = arguments.file and not (arguments.x or arguments.o)
    serve(
        study(match) if is_studied else View(match),
        arguments.port,
        open_browser=not arguments.no_browser,
    )


def judge(arguments: Namespace) -> None:
    loaded = load(arguments)
    game = loaded.game
    if arguments.json:
        lines = [_fields(line, "kind", "start", "end", "cells") for line in game.winning_lines]
        _print_json(game, _fields(game, "winner", "is_over", "is_draw") | {"winning_lines": lines})
    else:
        _print_position(game, _from_bottom(arguments, loaded))


def solve(arguments: Namespace) -> None:
    loaded = load(arguments)
    game, from_bottom = loaded.game, _from_bottom(arguments, loaded)
    with screen.progress("Solving: {:,} positions") as progress:
        solution = ttt.solve(game, time_limit=arguments.time_limit, progress=progress)
    if arguments.json:
        _print_json(game, _fields(solution, "value", "move", "nodes"))
    else:
        _print_position(game, from_bottom)
        mover, move = MARKS[game.turn], move_name(game.rules, solution.move, from_bottom)
        verdict = {1: f"{mover} wins", 0: "It is a draw", -1: f"{mover} loses"}[solution.value]
        print(f"{verdict} with perfect play. Move: {move}")


def analyze(arguments: Namespace) -> None:
    loaded = load(arguments)
    game, from_bottom = loaded.game, _from_bottom(arguments, loaded)
    top = arguments.top or breadth(game.rules)
    with screen.progress("Analysing: depth {}") as show:
        progress = (lambda so_far: show(so_far.depth)) if show else None
        report = ttt.Engine().think(
            game, arguments.time_limit, seed=0, progress=progress, multipv=top
        )
    if arguments.json:
        candidates = [asdict(each) for each in report.candidates]
        _print_json(game, {"candidates": candidates} | _fields(report, "depth", "nodes"))
    else:
        _print_position(game, from_bottom, tables.ranks(report))
        print("", *tables.candidates(report, game.rules, from_bottom), sep="\n")


def review(arguments: Namespace) -> None:
    loaded = load(arguments)
    game, from_bottom = loaded.game, _from_bottom(arguments, loaded)
    if loaded.form == "board":
        raise TicTacToeError("a board does not show its moves: review a record or a saved game")
    with screen.progress(f"Reviewing: {{}} of {len(game.history)} moves") as progress:
        limit = arguments.time_limit
        found = ttt.review(game, time_limit=limit, start=loaded.setup, progress=progress)
    if arguments.json:
        _print_json(game, asdict(found))
    else:
        _print_position(game, from_bottom)
        print("", *tables.review(found, game.rules, from_bottom, loaded.names), sep="\n")


def _players(arguments: Namespace) -> dict[int, str]:
    return {1: arguments.x or USUAL_PLAYERS[1], 2: arguments.o or USUAL_PLAYERS[2]}


def _from_bottom(arguments: Namespace, loaded: Loaded) -> bool:
    """Whether row 1 is at the bottom: as a flag says, or else the file, or else the game."""
    said = arguments.from_bottom, loaded.from_bottom, loaded.game.rules.counts_from_bottom
    return next(bool(each) for each in said if each is not None)


def _print_position(
    game: TicTacToe, from_bottom: bool, notes: dict[Cell, str] | None = None
) -> None:
    try:
        print(screen.board(game, from_bottom, notes=notes), end="\n\n")
    except LimitError:
        print("(too large to print)")
    print(summary(game.rules), status(game, from_bottom), sep="\n")


def _print_json(game: TicTacToe, findings: dict[str, object]) -> None:
    variant = {} if game.rules.variant == "plain" else _fields(game.rules, "variant")
    print(
        json.dumps(_fields(game, "rows", "cols", "k") | variant | _fields(game, "turn") | findings)
    )


def _fields(source: object, *names: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in names}
