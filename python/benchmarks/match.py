"""A match between two Gomocup engines, which play each opening once from either side."""

import argparse
import math
import random
import shlex
import statistics
import subprocess
import time
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import ttt

RULES = {"plain": 0, "exact": 1, "renju": 4}

# A game that lasts this many moves counts as a draw.
LONGEST = 200

# The sequential test ends at this log-likelihood ratio, where a verdict is wrong one time in 20.
BOUND = math.log(19)


class Brain(subprocess.Popen[str]):
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        super().__init__(shlex.split(command), stdin=pipe, stdout=pipe, text=True)
        self.seconds: list[float] = []

    def tell(self, *lines: str) -> None:
        time.sleep(0.005)  # Some engines miss a command that comes just after their move.
        print(*lines, sep="\n", file=self.stdin, flush=True)

    def ask(self, *lines: str) -> str:
        self.tell(*lines)
        start = time.perf_counter()
        for line in self.stdout or ():
            if line.startswith(("ERROR", "UNKNOWN")):
                raise SystemExit(f"{self.args!r} answered {line!r}")
            if not line.startswith(("MESSAGE", "DEBUG")):
                self.seconds.append(time.perf_counter() - start)
                return line.strip()
        raise SystemExit(f"{self.args!r} ended early")

    def play(self, game: ttt.TicTacToe) -> None:
        stones = [f"{c},{r},{1 if player == game.turn else 2}" for r, c, player in game.history]
        col, row = map(int, self.ask("BOARD", *stones, "DONE").split(","))
        game.play(row, col)


def opening(rules: ttt.Rules, seed: int) -> ttt.TicTacToe:
    """A few random marks close together, which our engine takes to be about even."""
    rng = random.Random(seed)
    while True:
        game, (top, left) = ttt.TicTacToe(rules), rng.choices(range(rules.rows - 5), k=2)
        cells = [(top + row, left + col) for row in range(6) for col in range(6)]
        game.move_many(rng.sample(cells, rng.randint(3, 6)))
        thoughts = (ttt.Engine().think(game, None, nodes, seed=0) for nodes in (1000, 30_000))
        if all(abs(report.score) < 0.2 for report in thoughts):
            return game


def play_pair(args: argparse.Namespace, rules: ttt.Rules, seed: int) -> tuple[float, ...]:
    """The first engine's share of one opening's points, and each engine's seconds a move."""
    start, points = opening(rules, seed), 0.0
    info = {"rule": RULES[rules.variant], "timeout_turn": args.ms, "max_node": args.nodes}
    with Brain(args.first) as first, Brain(args.second) as second:
        for brains in {1: first, 2: second}, {1: second, 2: first}:
            for brain in first, second:
                brain.ask(f"START {rules.rows}")
                brain.seconds.pop()
                brain.tell(*(f"INFO {key} {value}" for key, value in info.items()))
            first.tell(f"INFO thread_num {args.threads}")
            game = start.copy()
            while not game.is_over and len(game.history) < LONGEST:
                brains[game.turn].play(game)
            points += brains[game.winner] is first if game.winner else 0.5
        for brain in first, second:
            brain.tell("END")
    return points / 2, statistics.mean(first.seconds), statistics.mean(second.seconds)


def log_likelihood_ratio(shares: Sequence[float], elo: float) -> float:
    """For a gain of `elo` against none, if the mean of the openings' shares is normal."""
    gained = 1 / (1 + 10 ** (-elo / 400))
    # A win and a loss are added, or a few equal results would have no variance and end the test.
    variance = statistics.pvariance([*shares, 0, 1])
    return (gained - 0.5) * sum(share - (gained + 0.5) / 2 for share in shares) / variance


def play_pairs(
    args: argparse.Namespace, rules: ttt.Rules
) -> Generator[tuple[float, ...], None, None]:
    with ThreadPoolExecutor(args.jobs) as pool:
        seeds = range(args.seed, args.seed + args.openings)
        yield from pool.map(partial(play_pair, args, rules), seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="an engine's command")
    parser.add_argument("second", help="the other's")
    parser.add_argument("--variants", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--openings", type=int, default=50, help="for each variant; at least 2")
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    parser.add_argument("--sprt", type=float, metavar="ELO", help="end once this gain is decided")
    parser.add_argument("--ms", type=int, default=200, help="a move")
    parser.add_argument("--nodes", type=int, default=0, help="a move, if not 0")
    parser.add_argument("--threads", type=int, default=1, help="of the first engine")
    parser.add_argument("--jobs", type=int, default=1, help="games at once")
    args = parser.parse_args()

    print("\nrules              games  first engine's points  milliseconds a move")
    for variant in args.variants:
        rules, pairs, ratio = ttt.Rules(args.size, k=5, variant=variant), [], 0.0
        with closing(play_pairs(args, rules)) as played:
            for pair in played:
                pairs.append(pair)
                ratio = log_likelihood_ratio([pair[0] for pair in pairs], args.sprt or 0)
                if abs(ratio) > BOUND:
                    break
        share, first, second = map(statistics.mean, zip(*pairs, strict=True))
        error = statistics.stdev(pair[0] for pair in pairs) / len(pairs) ** 0.5
        points, times = f"{share:.0%} ± {error:.0%}", f"{first * 1e3:.0f} and {second * 1e3:.0f}"
        print(f"{rules!s:18} {2 * len(pairs):5} {points:>22} {times:>20}", flush=True)
        if args.sprt:
            verdict = "undecided" if abs(ratio) <= BOUND else "a gain" if ratio > 0 else "no gain"
            print(f"  {verdict}: the log-likelihood ratio is {ratio:.2f}, of ±{BOUND:.2f}")


if __name__ == "__main__":
    main()
