"""The ladder: the share of the points that each level takes from the one below, and its times."""

import argparse
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from match import opening

import ttt

GAMES = {"gomoku": ttt.GOMOKU, "connect4": ttt.CONNECT_FOUR}


def play_pair(rules: ttt.Rules, level: int, seed: int) -> tuple[float, list[float]]:
    """The level's share of one opening's points, from either side, and the seconds of its moves."""
    rng, start = random.Random(seed), opening(rules, seed) if rules.k == 5 else ttt.TicTacToe(rules)
    for _ in range(2 * rules.has_gravity):
        start.drop(rng.randrange(rules.cols))
    points, seconds = 0.0, []
    for side in 1, 2:
        game = start.copy()
        while not game.is_over:
            is_own, began = game.turn == side, time.process_time()
            move = ttt.best_move(game, level=level - (not is_own), seed=rng.getrandbits(64))
            seconds += [time.process_time() - began] * is_own
            game.play(*move)
        points += game.winner == side if game.winner else 0.5
    return points / 2, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--levels", nargs="+", type=int, default=range(2, 11))
    parser.add_argument("--openings", type=int, default=200, help="level 10 gets a tenth")
    args = parser.parse_args()

    print("\ngame      level     points  mean ms  most ms")
    with ProcessPoolExecutor() as pool:
        for name in args.games:
            for level in args.levels:
                openings = range(max(2, args.openings // (10 if level == 10 else 1)))
                pairs = pool.map(partial(play_pair, GAMES[name], level), openings)
                shares, times = zip(*pairs, strict=True)
                error = statistics.stdev(shares) / len(shares) ** 0.5
                points = f"{statistics.mean(shares):.0%} ± {error:.0%}"
                ms = [1e3 * seconds for each in times for seconds in each]
                print(f"{name:9} {level:5} {points:>10} {statistics.mean(ms):8.2f} {max(ms):8.1f}")


if __name__ == "__main__":
    main()
