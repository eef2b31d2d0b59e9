"""The positions of self-play, and what the network is to learn from each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# A file has one record for each move. `best` is the cell that the search chose, if there was one,
# and `score` its expected result, times `SURE`. A block is a best move that stops a five.
MOVE = np.dtype([("ply", "u1"), ("cell", "i2"), ("best", "i2"), ("score", "i1"), ("is_block", "?")])
SURE = 127
NO_MOVE = -1
NEVER = 255

# As in TD(λ): the share of a position's target that comes from the next position's target. The rest
# comes from its own search.
LAMBDA = 0.9

# The roles of black and of white. Each role has its own layers above the cells.
ROLES = {"plain": (0, 0), "exact": (1, 1), "renju": (2, 3)}


class Positions(NamedTuple):
    """An array of each, with one item for each position."""

    game: NDArray[Any]
    ply: NDArray[Any]
    role: NDArray[Any]
    # The expected result, and the best move. A lost position has none.
    value: NDArray[Any]
    best: NDArray[Any]


class Games(NamedTuple):
    """Games on boards of one size."""

    # For each game, row and column, the ply at which that cell is taken.
    plies: NDArray[np.uint8]
    positions: Positions

    def where(self, is_kept: NDArray[np.bool]) -> "Games":
        return Games(self.plies, Positions(*(column[is_kept] for column in self.positions)))


def targets(score: NDArray[np.floating], goes_on: NDArray[np.bool]) -> NDArray[np.floating]:
    """Blends each score with those that follow, for as long as the best move was played."""
    value = score
    for _ in range(64):
        value = np.where(goes_on, (1 - LAMBDA) * score - LAMBDA * np.roll(value, -1), score)
    return value


def wins_by_fours(must_block: NDArray[np.bool], is_last: NDArray[np.bool]) -> NDArray[np.bool]:
    """Whether the side to move has a VCF: its opponent only blocks from there to the end."""
    is_vcf = np.zeros_like(is_last)
    for _ in range(32):
        is_vcf = np.roll(must_block & (is_last | np.roll(is_vcf, -1)), -1)
    return is_vcf


def read(path: Path) -> Games:
    with np.load(path) as file:
        ply, cell, best, score = (file[name] for name in ("ply", "cell", "best", "score"))
        side, roles, is_block = file["side"], ROLES[str(file["variant"])], file["is_block"]
    game = np.cumsum(ply == 0, dtype=np.int32) - 1
    plies = np.full((game[-1] + 1, side, side), NEVER, np.uint8)
    plies[game, cell // side, cell % side] = ply
    is_last = np.roll(ply, -1) == 0
    goes_on = (cell == best) & ~is_last & (abs(score) < SURE)
    value = targets(score.astype(np.float32) / SURE, goes_on)
    role = np.take(roles, ply % 2).astype(np.uint8)
    # The search needs no network to block a five, or to win by fours.
    is_vcf = wins_by_fours(is_block & (score == -SURE), is_last)
    is_asked = (best != NO_MOVE) & ~is_block & ~is_vcf
    best = np.where(score == -SURE, NO_MOVE, best)
    return Games(plies, Positions(game, ply, role, value, best)).where(is_asked)


def load(paths: Sequence[Path]) -> list[Games]:
    """The games in these files, by the size of the board."""
    sizes: dict[int, list[Games]] = {}
    for games in map(read, paths):
        sizes.setdefault(games.plies.shape[1], []).append(games)
    return [join(parts) for _, parts in sorted(sizes.items())]


def join(parts: list[Games]) -> Games:
    starts = np.cumsum([0, *(len(part.plies) for part in parts)], dtype=np.int32)
    shifted = (p._replace(game=p.game + n) for (_, p), n in zip(parts, starts, strict=False))
    positions = Positions(*map(np.concatenate, zip(*shifted, strict=True)))
    return Games(np.concatenate([part.plies for part in parts]), positions)
