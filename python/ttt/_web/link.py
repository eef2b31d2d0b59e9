"""A view as a link, in the format that `links.md` describes.

People keep links, so every later version must read each field and default as it does here.
"""

import re
import reprlib
from collections.abc import Collection
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from ttt import Rules, TicTacToe, TicTacToeError
from ttt._match import HUMAN, PLAYERS, Match, shortened
from ttt._scores import RESULTS, format_score
from ttt._ttt import MAX_SEARCH_CELLS
from ttt._web.view import Judgement, View, check_size
from ttt._words import VARIANTS, Cell, link_name

_FIELDS = (  # noqa: SIM905
    "rows cols k variant first labels x o x_name o_name moves setup at review"
    " fork rest rest_review study analyse do"
).split()
_LABELS = ("from-top", "from-bottom")
_JUDGEMENT = re.compile(r"((?:[a-z]+[0-9]+\.)*+)(win|draw|loss|-?[0-9]{1,2})")
# The most moves of a review's better line, with a proof and without. A link has to stay short.
_PROVED_LINE, _ESTIMATED_LINE = 42, 10


def write(view: View) -> str:
    return f"/?{urlencode(fields(view))}"


def to(view: View, action: str | None) -> str | None:
    return action and f"{write(view)}&do={action}"


def fields(view: View) -> dict[str, str]:
    match, game, rules, kept = view.match, view.match.game, view.match.game.rules, view.kept
    is_usual = _LABELS[match.from_bottom] == _usual_labels(rules)
    every = {
        "rows": game.rows,
        "cols": game.cols,
        "k": game.k,
        "variant": None if rules.variant == "plain" else rules.variant,
        "first": "o" if game.first == 2 else None,
        "labels": None if is_usual else _LABELS[match.from_bottom],
        "x": match.players[1],
        "o": match.players[2],
        "x_name": match.names.get(1),
        "o_name": match.names.get(2),
        "moves": _write_moves(rules, view.moves),
        "setup": match.setup or None,
        "at": view.at,
        "review": _write_review(view),
        "fork": kept and view.fork,
        "rest": kept and _write_moves(rules, kept.moves[view.fork :]),
        "rest_review": kept and _write_review(kept),
        "study": view.study,
        "analyse": "on" if view.is_analysed else None,
    }
    return {name: str(value) for name, value in every.items() if value not in (None, "")}


def read(query: str) -> tuple[View, str | None]:
    """The view, with its moves replayed, and what the link asks to `do` to it."""
    given = _split(query)
    rows, cols, k = (number(given, name) for name in ("rows", "cols", "k"))
    match = start(given, 3 if rows is None else rows, cols, k)
    match.play_all(_parts(given, "moves", "-"))
    rules = match.game.rules
    labels = _choice(given, "labels", _LABELS, _usual_labels(rules))
    match.from_bottom, match.setup = labels == "from-bottom", number(given, "setup", 0) or 0
    names = {1: given.get("x_name"), 2: given.get("o_name")}
    match.names = {side: shortened(name) for side, name in names.items() if name}
    view = View(
        match,
        number(given, "at", 0),
        [_read_judgement(rules, text) for text in _parts(given, "review", "_")],
        study=_choice(given, "study", ("game", "line"), "game") if "study" in given else None,
        is_analysed=_choice(given, "analyse", ("off", "on"), "off") == "on",
    )
    if (fork := number(given, "fork", match.setup, view.length)) is not None:
        kept = view.position(fork)
        replace(kept, from_bottom=False).play_all(_parts(given, "rest", "-"))
        review = [_read_judgement(rules, text) for text in _parts(given, "rest_review", "_")]
        view.kept = View(kept, judgements=review)
    elif given.keys() & {"rest", "rest_review"}:
        raise TicTacToeError("rest and rest_review need fork")
    return view, given.get("do")


def start(given: dict[str, str], rows: int, cols: int | None, k: int | None) -> Match:
    """A match with no moves, of the variant and between the players that the fields name."""
    first = 1 if _choice(given, "first", ("x", "o"), "x") == "x" else 2
    variant = _choice(given, "variant", VARIANTS, "plain")
    game = TicTacToe(rows, cols=cols, k=k, variant=variant, first=first)
    check_size(game)
    players = {1: _choice(given, "x", PLAYERS, HUMAN), 2: _choice(given, "o", PLAYERS, "hard")}
    return Match(game, players)


def number(
    given: dict[str, str], name: str, least: int = 1, most: int = MAX_SEARCH_CELLS
) -> int | None:
    if not (text := given.get(name)):
        return None
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise TicTacToeError(
            f"{name} must be a number from {least} to {most}, not {reprlib.repr(text)}"
        )
    return int(text)


def _usual_labels(rules: Rules) -> str:
    """What a link with no `labels` shows. That is fixed, and so is not `counts_from_bottom`."""
    return _LABELS[rules.has_gravity or (rules.variant != "plain" and rules.k == 5)]


def _split(query: str) -> dict[str, str]:
    given = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        # An unknown field may come from a later version, and ignoring it could show the wrong game.
        if name not in _FIELDS:
            raise TicTacToeError(f"{reprlib.repr(name)} is not a field of a link")
        if name in given:
            raise TicTacToeError(f"{name} is given twice")
        given[name] = value
    return {name: value for name, value in given.items() if value}


def _choice(given: dict[str, str], name: str, choices: Collection[str], default: str) -> str:
    value = given.get(name, default)
    if value not in choices:
        raise TicTacToeError(
            f"{name} must be one of {', '.join(choices)}, not {reprlib.repr(value)}"
        )
    return value


def _parts(given: dict[str, str], name: str, separator: str) -> list[str]:
    return given[name].split(separator) if name in given else []


def _write_moves(rules: Rules, cells: list[Cell]) -> str:
    return "-".join(link_name(rules, cell) for cell in cells)


def _write_review(view: View) -> str:
    """Write a proved value as in `b2.draw`, and an estimate in hundredths, as in `b2.c3.-25`."""
    rules, parts = view.match.game.rules, []
    for played, (line, score, value) in zip(
        [None, *reversed(view.moves)], view.judgements, strict=False
    ):
        # After the move that was played, the line is the next position's.
        most = 1 if line[:1] == [played] else _PROVED_LINE if value else _ESTIMATED_LINE
        result = round(100 * float(format_score(score, None))) if value is None else RESULTS[value]
        parts.append(".".join([*(link_name(rules, cell) for cell in line[:most]), str(result)]))
    return "_".join(parts)


def _read_judgement(rules: Rules, text: str) -> Judgement:
    if not (found := _JUDGEMENT.fullmatch(text)):
        raise TicTacToeError(f"{reprlib.repr(text)} is not a part of a review, such as b2.draw")
    value = next((value for value, name in RESULTS.items() if name == found[2]), None)
    score = int(found[2]) / 100 if value is None else float(value)
    line = [rules.parse_cell(name, from_bottom=False) for name in found[1].split(".")[:-1]]
    return line, score, value
