"""The cost of a move from Python, beside a plain class, OpenSpiel and an empty native method."""

import random
from typing import Any

import floor
import numpy as np
import pyspiel
from timing import Work, best_seconds

from ttt import CONNECT_FOUR, RENJU, Rules, TicTacToe

Moves = list[tuple[int, int, int]]
ROUNDS = 40


class Counters:
    """The usual pure-Python answer: one sum for each line, and no checks."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.rows, self.cols = [0] * n, [0] * n
        self.down = self.up = 0

    def move(self, row: int, col: int, player: int) -> int:
        step = 1 if player == 1 else -1
        self.rows[row] += step
        self.cols[col] += step
        if row == col:
            self.down += step
        if row + col + 1 == self.n:
            self.up += step
        full = step * self.n
        won = (
            self.rows[row] == full or self.cols[col] == full or self.down == full or self.up == full
        )
        return player if won else 0


def random_games(rules: Rules, moves: int) -> list[Moves]:
    rng = random.Random(1)
    games = []
    while moves > 0:
        game = TicTacToe(rules)
        for cell in rng.sample(range(rules.rows * rules.cols), rules.rows * rules.cols):
            row, col = divmod(cell, rules.cols)
            if game.drop(col) if rules.variant == "gravity" else game.play(row, col):
                break
        games.append(game.history)
        moves -= len(games[-1])
    return games


def replay(
    make: Work, games: list[Any], step: str = "for r, c, p in moves: game.move(r, c, p)"
) -> Work:
    """Compile a loop for each contender, since CPython tunes a call site to one class."""
    scope: dict[str, Any] = {"make": make, "games": games}
    exec(f"def work():\n  for moves in games:\n    game = make()\n    {step}", scope)
    work: Work = scope["work"]
    return work


def contenders(rules: Rules, games: list[Moves]) -> dict[str, Work]:
    n, k, is_plain = rules.rows, rules.k, rules.variant == "plain"

    def ours() -> TicTacToe:
        return TicTacToe(n if k == n else rules)

    arrays = [np.array(moves) for moves in games]
    found = {
        "empty native method": replay(lambda: floor.Empty(), games),
        "ttt move": replay(ours, games),
        "ttt move_many, array": replay(ours, arrays, "game.move_many(moves)"),
        "ttt move_many, list": replay(ours, games, "game.move_many(moves)"),
    }
    if k == n:
        found["Python counter class"] = replay(lambda: Counters(n), games)
    if is_plain and n <= 15:  # OpenSpiel's time for a move grows with the board.
        peer = pyspiel.load_game("mnk", {"m": n, "n": n, "k": k})
        actions = [[row * n + col for row, col, _ in moves] for moves in games]
        found["OpenSpiel"] = replay(
            peer.new_initial_state, actions, "for a in moves: game.apply_action(a)"
        )
    return found


def main() -> None:
    for rules in Rules(3), Rules(15, k=5), Rules(100), CONNECT_FOUR, RENJU:
        games = random_games(rules, 20_000)
        best = best_seconds(contenders(rules, games), ROUNDS)
        print(f"\n{rules}")
        for name, seconds in best.items():
            nanoseconds = seconds * 1e9 / sum(map(len, games))
            ratio = seconds / best["ttt move"]
            print(f"  {name:22} {nanoseconds:8.1f} ns a move {ratio:8.2f} x ttt move")


if __name__ == "__main__":
    main()
