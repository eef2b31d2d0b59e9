"""The board on the page: transparent buttons that lie over the drawing."""

from collections.abc import Container, Iterator
from html import escape

from ttt._match import Match
from ttt._ttt import draw, piece
from ttt._web.markup import button, data_url, place
from ttt._words import MARKS, VARIANTS, Cell, link_name, winning_cells

Rings = dict[str, Cell | None]
"""The cells to point out, each by its reason: "hint", "better move" or "mistake"."""


def parts(match: Match, rings: Rings, *, is_open: bool) -> dict[str, str]:
    game = match.game
    playable = set(game.legal_moves()) - match.barred if is_open else set()
    drawing, margin = draw(game, match.from_bottom, match.last_cell is not None)
    preview = data_url("image/svg+xml", piece(game, game.turn)[0])
    aim = VARIANTS[game.rules.variant].format(k=game.k, first=MARKS[game.first])
    return {
        "geometry": f"--rows: {game.rows}; --cols: {game.cols}; --margin: {margin};"
        f" --fall: {game.last_move[0] + 1 if game.last_move else 0}; --piece: url({preview})",
        "drawing": drawing,
        "cells": "".join((_columns if game.rules.has_gravity else _cells)(match, rings, playable)),
        "rings": "".join(
            f'<i class="ring {reason}" {place(cell)}></i>' for reason, cell in rings.items() if cell
        ),
        "rules": f"{game.rows}\N{MULTIPLICATION SIGN}{game.cols} board, {aim}",
        "names": " \N{EN DASH} ".join(
            f"<bdi>{escape(name)}</bdi> ({MARKS[side]})" for side, name in match.names.items()
        ),
    }


def _cells(match: Match, rings: Rings, playable: set[Cell]) -> Iterator[str]:
    game, barred = match.game, match.barred
    notes: dict[str, Container[Cell | None]] = {
        "last move": {match.last_cell},
        "winning line": winning_cells(game),
        "forbidden": set(game.forbidden_moves()),
        **{reason: {cell} for reason, cell in rings.items()},
    }
    for row, players in enumerate(game.board):
        for col, player in enumerate(players):
            cell = row, col
            label = [match.name(cell), MARKS.get(player, "empty")]
            label += [note for note in notes if cell in notes[note]]
            reason = match.objection(cell) if player or cell in barred else None
            yield _button(link_name(game.rules, cell), label, cell in playable, reason)


def _columns(match: Match, rings: Rings, playable: set[Cell]) -> Iterator[str]:
    """A column's label lists its marks from the bottom up."""
    game, landing = match.game, {col: row for row, col in playable}
    for col, players in enumerate(zip(*game.board, strict=True)):
        marks = " ".join(MARKS[player] for player in reversed(players) if player)
        label = [match.move_name((0, col)), marks or "empty"]
        label += [reason for reason, cell in rings.items() if cell and cell[1] == col]
        style = f"grid-row: 1 / -1; --row: {landing.get(col, 0)}"
        reason = f"{label[0]} is full" if all(players) else None
        yield _button(str(col + 1), label, col in landing, reason, style)


def _button(
    move: str, label: list[str], enabled: bool, reason: str | None, style: str | None = None
) -> str:
    """`reason` says why the move cannot be made."""
    if "better move" in label:
        move, enabled = "better", True
    return button(
        move,
        "",
        enabled=enabled,
        aria_label=", ".join(label),
        title="forbidden" in label and reason and f"{reason}.",
        data_reason=not enabled and reason and f"{reason}.",
        tabindex=None if enabled else -1,
        style=style,
    )
