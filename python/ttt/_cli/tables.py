"""The engine's candidates and a review, as lines for the terminal."""

from collections.abc import Iterator, Mapping
from functools import partial

from ttt import Report, Review, Rules
from ttt._cli.screen import printable
from ttt._scores import blame, format_score, outlook, verdict
from ttt._words import MARKS, Cell, move_name

# The end of a line with no proof says little, and would not fit the screen.
_LONGEST_ESTIMATE = 10


def ranks(report: Report) -> dict[Cell, str]:
    """A digit for each of the first candidates, to show on the board."""
    return {each.move: str(rank) for rank, each in enumerate(report.candidates[:9], 1)}


def candidates(report: Report, rules: Rules, from_bottom: bool) -> Iterator[str]:
    """A line for each candidate, best first, with its score for the side to move."""
    names = [move_name(rules, each.move, from_bottom) for each in report.candidates]
    scores = [outlook(each) for each in report.candidates]
    wide, wider = max(map(len, [*names, "Move"])), max(map(len, [*scores, "Score"]))
    yield f"     {'Move':{wide}}  {'Score':>{wider}}  Line"
    for rank, (each, name, score) in enumerate(zip(report.candidates, names, scores, strict=True)):
        line = _line(each.line, each.value, rules, from_bottom)
        yield f"{rank + 1:3}. {name:{wide}}  {score:>{wider}}  {line}"


def review(
    found: Review, rules: Rules, from_bottom: bool, names: Mapping[int, str]
) -> Iterator[str]:
    """A line for each move, with the mover's score before and after it, and then the verdict."""
    name = partial(move_name, rules, from_bottom=from_bottom)
    named = {player: printable(text) for player, text in names.items()}
    if named:
        yield from (*(f"{MARKS[player]}: {text}" for player, text in named.items()), "")
    width = max((len(name(each.move)) for each in found.moves), default=0)
    yield f"{'Move':{width + 9}}Before  After  Better"
    for index, each in enumerate(found.moves):
        before = format_score(each.score, each.value)
        after = format_score(each.score_after, each.value_after)
        note = name(each.better) if each.better else ""
        if index == found.losing_move:
            note += f"  <- {blame(found)}"
        move = f"{index + 1:3}. {MARKS[each.player]} {name(each.move):{width}}"
        yield f"{move}  {before:>6}{after:>7}  {note}".rstrip()
    yield ""
    sides = MARKS | {player: f"{text} ({MARKS[player]})" for player, text in named.items()}
    yield verdict(found, name, sides)
    if found.losing_move is not None:
        lost = found.moves[found.losing_move]
        if lost.line and len(lost.line) > 1:
            yield f"The better line: {_line(lost.line, lost.value, rules, from_bottom)}"


def _line(cells: list[Cell], value: int | None, rules: Rules, from_bottom: bool) -> str:
    shown = cells if value else cells[:_LONGEST_ESTIMATE]
    return " ".join(move_name(rules, cell, from_bottom).removeprefix("column ") for cell in shown)
