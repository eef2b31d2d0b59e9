"""Connect Four by itself and beside BitBully: scoring every column, and games against it.

Any arguments are the command of one more solver. It gets a position on each line, such as `4453`,
and answers with the seconds that it took to score every column from an empty table.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import bitbully

import ttt

POSITIONS = 40
OPENINGS = 200
GAMES = 20


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peers_board(game: ttt.TicTacToe) -> bitbully.Board:
    return bitbully.Board([col for _, col, _ in game.history])


def position(marks: int, seed: int) -> ttt.TicTacToe:
    """The game after so many moves of `medium`, if it lasts that long, or else another."""
    rng = random.Random(seed)
    while True:
        game = ttt.TicTacToe(ttt.CONNECT_FOUR)
        while len(game.history) < marks and not game.is_over:
            game.play(*ttt.best_move(game, level="medium", seed=rng.getrandbits(64)))
        if not game.is_over:
            return game


def compare_solvers(command: list[str]) -> None:
    """All start from an empty table, past any book. Clearing a peer's table is not timed."""
    print("\nmarks  ms for every column: ttt  BitBully", "     other" * bool(command), sep="")
    peer = bitbully.BitBully(opening_book=None)
    for marks in 12, 18:
        games, ours, theirs = [position(marks, seed) for seed in range(POSITIONS)], 0.0, 0.0
        for game in games:
            peer.reset_transposition_table()
            theirs += seconds(partial(peer.score_all_moves, peers_board(game)))
            ours += seconds(partial(ttt.analyze, game))
        totals = [ours, theirs]
        if command:
            lines = "".join(f"{game.to_record()}\n" for game in games)
            answers = subprocess.check_output(command, input=lines, text=True)
            totals.append(sum(map(float, answers.split())))
        print(f"{marks:<21}", *(f"{1e3 * total / POSITIONS:9.1f}" for total in totals))


def random_opening(marks: int, rng: random.Random) -> ttt.TicTacToe:
    while True:
        game = ttt.TicTacToe(ttt.CONNECT_FOUR)
        while len(game.history) < marks and not game.is_over:
            game.play(*rng.choice(game.legal_moves()))
        if not game.is_over:
            return game


def time_openings() -> None:
    """With the book. Random moves leave the middle open, which makes the slowest positions."""
    print("\nmarks  ms for every column: mean   worst")
    for marks in 7, 8, 10, 12, 14:
        rng = random.Random(marks)
        times = [seconds(partial(ttt.analyze, random_opening(marks, rng))) for _ in range(OPENINGS)]
        print(f"{marks:5} {1e3 * sum(times) / OPENINGS:26.2f} {1e3 * max(times):7.2f}", flush=True)


def play_perfection() -> None:
    """`hard` begins, so it wins unless it errs. The peer picks any of its best moves."""
    peer, results = bitbully.BitBully(), [0, 0, 0]
    for seed in range(GAMES):
        game, rng = ttt.TicTacToe(ttt.CONNECT_FOUR), random.Random(seed)
        while not game.is_over:
            if game.turn == 1:
                game.play(*ttt.best_move(game, time_limit=1, seed=seed))
            else:
                scores = peer.score_all_moves(peers_board(game))
                game.drop(rng.choice([c for c in scores if scores[c] == max(scores.values())]))
        results[game.winner] += 1
    print(f"hard against perfect play: won {results[1]}, drew {results[0]}, lost {results[2]}")


if __name__ == "__main__":
    compare_solvers(sys.argv[1:])
    time_openings()
    play_perfection()
