"""The network's inputs: for each free cell, what lies on each of its four lines.

`five/lines.rs` in core numbers the lines in the same way, from rays that each move updates.
"""

from itertools import product

import jax.numpy as jnp
import numpy as np
from jax import Array

FREE, OWN, OTHER, EDGE = KINDS = range(4)
REACH = 5
DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)

# How far the side to move sees in each role, and how far its opponent does. A side that wins by an
# overline has no need of the fifth cell.
REACHES = (4, 4), (5, 5), (5, 4), (4, 5)

HALVES = 128
# A line is a pair of halves, in either order.
HIGH, LOW = np.tril_indices(HALVES)
LINES = len(HIGH)
NUMBERS = np.zeros((HALVES, HALVES), np.int32)
NUMBERS[HIGH, LOW] = NUMBERS[LOW, HIGH] = range(LINES)


def ray(cells: tuple[int, ...], side: int, reach: int) -> int:
    """A bit for each of a side's marks, and one more where its view ends."""
    end = next((i for i in range(reach) if cells[i] not in (FREE, side)), reach)
    return sum(1 << i for i in range(end) if cells[i] == side) | 1 << end


def half(cells: tuple[int, ...], reaches: tuple[int, int]) -> int:
    """The longer of the two sides' rays, plus 64 if it holds the opponent's marks."""
    own, other = ray(cells, OWN, reaches[0]), ray(cells, OTHER, reaches[1])
    return max(own, other) + 64 * (other > own and other.bit_count() > 1)


# The half for each role, and for each run of cells as a number in base 4.
HALF = np.array([[half(cells, it) for cells in product(KINDS, repeat=REACH)] for it in REACHES])

_has_marks = np.bitwise_count(np.arange(HALVES) % 64) > 1
_swapped = np.arange(HALVES) ^ 64 * _has_marks
# Each line as the opponent sees it.
SWAPPED = NUMBERS[_swapped[HIGH], _swapped[LOW]]
HAS_MARKS = _has_marks[HIGH] | _has_marks[LOW]


def lines(board: Array, role: Array) -> list[Array]:
    """For each direction, the line through each cell. It is `LINES` where there is no input."""
    count, rows, cols = board.shape
    padded = jnp.pad(board, [(0, 0), (REACH, REACH), (REACH, REACH)], constant_values=EDGE)

    def halves(down: int, across: int) -> Array:
        run = role.astype(jnp.int32)[:, None, None]
        for step in range(1, REACH + 1):
            top, left = REACH + step * down, REACH + step * across
            run = run * len(KINDS) + padded[:, top : top + rows, left : left + cols]
        return jnp.asarray(HALF).ravel()[run]

    numbers = jnp.asarray(np.where(HAS_MARKS[NUMBERS], NUMBERS, LINES))
    found = (numbers[halves(down, across), halves(-down, -across)] for down, across in DIRECTIONS)
    return [jnp.where(board == FREE, line, LINES).reshape(count, -1) for line in found]
