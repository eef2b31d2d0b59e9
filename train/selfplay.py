"""The engine plays itself, and notes what each search found.

Games are kept in numbered files, which are written whole or not at all. So a run can be stopped,
and the next one plays only the files that are missing.
"""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

import ttt
from positions import MOVE, NO_MOVE, SURE

# The files take these rules in turn. Renju comes most often, since its two sides differ.
RULES = [
    *[ttt.FREESTYLE, ttt.RENJU, ttt.GOMOKU] * 2,
    ttt.RENJU,
    ttt.Rules(20, k=5),
]

# A longer game is nearly always a dull draw.
LONGEST = 150

# How often a game strays from the best move. A search meets many positions that good play avoids.
STRAY = 0.05

Cell = tuple[int, int]


def opening(rules: ttt.Rules, engine: ttt.Engine, rng: random.Random) -> ttt.TicTacToe:
    """A few random marks close together, anywhere on the board. Most are about even."""
    while True:
        game, spread = ttt.TicTacToe(rules), rng.randint(3, 8)
        top, left = (rng.randint(0, rules.rows - spread) for _ in range(2))
        cells = [(top + row, left + col) for row in range(spread) for col in range(spread)]
        game.move_many(rng.sample(cells, rng.randint(1, 6)))
        if abs(engine.think(game, None, 200, seed=0).score) < 0.3 or rng.random() < 0.15:
            return game


def is_block(game: ttt.TicTacToe, cell: Cell) -> bool:
    opponent = 3 - game.turn
    return game.copy().move(*cell, opponent) == opponent


def searches(
    game: ttt.TicTacToe, engine: ttt.Engine, nodes: int, rng: random.Random
) -> Iterator[tuple[Cell, Cell, float]]:
    """The move to play, the best one and its score, for each position that the game comes to."""
    while not game.is_over and len(game.history) < LONGEST:
        report = engine.think(game, None, nodes, seed=rng.getrandbits(32))
        if report.value:
            # The last three moves are an open four and what follows, which need no network.
            for ply, cell in enumerate(report.line[:-3]):
                yield cell, cell, report.value * (-1) ** ply
            return
        cell = report.move
        if rng.random() < STRAY and not is_block(game, cell):
            others = engine.think(game, None, nodes // 2, seed=0, multipv=6).candidates
            cell = rng.choice(others).move
        yield cell, report.move, report.score


def play(path: Path, positions: int, nodes: int) -> None:
    """Fills one file. Its number gives the rules and the seed."""
    number = int(path.stem)
    rules, rng, engine = RULES[number % len(RULES)], random.Random(number), ttt.Engine(memory=4)
    moves: list[tuple[int, ...]] = []
    searched = 0
    while searched < positions:
        game = opening(rules, engine, rng)
        for ply, (row, col, _) in enumerate(game.history):
            moves.append((ply, row * rules.cols + col, NO_MOVE, 0, False))
        for cell, best, score in searches(game, engine, nodes, rng):
            cells = (row * rules.cols + col for row, col in (cell, best))
            moves.append((len(game.history), *cells, round(score * SURE), is_block(game, best)))
            game.play(*cell)
            searched += 1
    draft, records = path.with_suffix(".draft"), np.array(moves, MOVE)
    with draft.open("wb") as file:
        columns: dict[str, Any] = {name: records[name] for name in MOVE.fields or ()}
        np.savez_compressed(file, side=rules.rows, variant=rules.variant, **columns)
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="their directory")
    parser.add_argument("--files", type=int, default=400, help="how many it is to hold")
    parser.add_argument("--positions", type=int, default=25_000, help="in a file")
    parser.add_argument("--nodes", type=int, default=1000, help="a move")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    args = parser.parse_args()

    args.games.mkdir(parents=True, exist_ok=True)
    paths = [args.games / f"{number:05}.npz" for number in range(args.files)]
    missing = [path for path in paths if not path.exists()]
    with Pool(args.jobs) as pool:
        fill = partial(play, positions=args.positions, nodes=args.nodes)
        played = pool.imap_unordered(fill, missing)
        list(tqdm(played, "playing", args.files, initial=args.files - len(missing), unit="file"))


if __name__ == "__main__":
    main()
