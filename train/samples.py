"""Writes what the trainer makes of some random positions, for a test in core to compare with.

Each line of `samples.txt`, beside the weights, is `variant:moves:numbers`. The numbers are in
core's units: the score, and then the rating of each free cell.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import jax.numpy as jnp
import numpy as np

import network
from lines import FREE, OWN, lines
from positions import ROLES

SHAPE = 8, 11
SCORE_UNIT, RATING_UNIT = 256, 64


def samples(weights: network.Weights) -> Iterator[str]:
    rng, table = random.Random(0), network.table_of(weights.lines)
    for variant, roles in ROLES.items():
        for count in 1, 6, 13, 22, 45:
            cells = np.full(np.prod(SHAPE), FREE)
            moves = rng.sample(range(len(cells)), count)
            cells[moves] = OWN + (count - np.arange(count)) % 2
            board, role = jnp.asarray(cells).reshape(1, *SHAPE), jnp.array([roles[count % 2]])
            sums = network.sums_of(table, lines(board, role))
            [value], [logits] = network.predict(weights.head, sums, board == FREE, role)
            numbers = np.append(value * SCORE_UNIT, logits[cells == FREE] * RATING_UNIT).astype(int)
            yield f"{variant}:{' '.join(map(str, moves))}:{' '.join(map(str, numbers))}\n"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.with_name("samples.txt").write_text("".join(samples(network.read(path))))
