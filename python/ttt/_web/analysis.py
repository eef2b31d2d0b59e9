"""The engine's candidates on the page: their scores on the board, and their lines beside it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from ttt import Engine, Report, TicTacToe
from ttt._scores import breadth, outlook, prospect
from ttt._web import link
from ttt._web.markup import attributes, button, place
from ttt._web.moves import line_button
from ttt._web.view import View
from ttt._words import MARKS

SECONDS = 0.1, 0.3, 1, 3, 9, 27
"""The time of each round. The server keeps no table between them, so each is far the longer."""

# With no more free cells than this, each gets a score.
_FEW_CELLS = 9
# The plies of a loss to an open three.
_PLAIN_LOSS = 4


class Analysis(NamedTuple):
    report: Report
    next_round: int | None
    """None if the scores are exact, or this round was the last."""


def search(view: View, number: int, is_abandoned: Callable[[], bool]) -> Analysis | None:
    """One round on the position shown, if analysis is on and the page has no other work."""
    game = view.position(view.shown).game
    if not view.is_analysed or view.next_action or game.is_over:
        return None
    deadline, is_cut_short = time.monotonic() + SECONDS[number], False

    def stop() -> bool:
        nonlocal is_cut_short
        is_cut_short = time.monotonic() > deadline or is_abandoned()
        return is_cut_short

    count = len(game.legal_moves()) if _scores_all(game) else breadth(game.rules)
    report = Engine().think(game, None, seed=0, stop=stop, multipv=count)
    return Analysis(report, number + 1 if is_cut_short and number + 1 < len(SECONDS) else None)


def _scores_all(game: TicTacToe) -> bool:
    return game.rules.has_gravity or len(game.legal_moves()) <= _FEW_CELLS


def parts(view: View, found: Analysis | None) -> dict[str, str]:
    if not found:
        words = "Waiting for the computer…" if view.next_action else "The game is over."
        panel = f"<div {attributes(class_='analysis card', hidden=not view.is_analysed)}>"
        return {"scores": "", "analysis": f"{panel}<p>{words * view.is_analysed}</p></div>"}
    game, scores, lines = view.position(view.shown).game, [], []
    best, *others = found.report.candidates
    if not _scores_all(game):
        # Where a threat has to be met, every far corner would be listed as losing to it.
        others = [it for it in others if it.value != -1 or len(it.line) > _PLAIN_LOSS]
    for rank, each in enumerate([best, *others], 1):
        words = outlook(each)
        kind = {1: "good", 0: "level", -1: "bad", None: "guess"}[each.value]
        kind += " best" * (words == outlook(best))
        scores.append(f'<i class="{kind}" {place(each.move)}><b>{rank}</b><span>{words}</span></i>')
        head = f'<small>{rank}.</small> <b class="{kind}">{words}</b>'
        lines.append(line_button(view, view.shown, head, each.line))
    action = f"deepen-{found.next_round}" if found.next_round else None
    depth = f"Depth {found.report.depth}{'…' if action else '.'}" * (best.value is None)
    return {
        "scores": "".join(scores),
        "analysis": f"<div {attributes(class_='analysis card', data_next=link.to(view, action))}>"
        f"<p>{prospect(best, MARKS[game.turn])} <small>{depth}</small></p>{''.join(lines)}"
        f"{button(action, 'Look deeper', class_='scriptless') if action else ''}</div>",
    }
