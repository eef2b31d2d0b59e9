"""The solver on empty boards, and playouts beside OpenSpiel's.

With arguments such as `4,8,4`, it solves only those boards, however long that takes.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import pyspiel

import ttt
from ttt import TicTacToe

T = TypeVar("T")
BOARDS = "3,3,3 4,4,4 5,5,4 12,12,4 4,9,4 7,7,5 7,8,5 8,8,5 9,9,6 5,5,4,exact 6,6,4,gravity"
VALUES = {1: "win", 0: "draw", -1: "loss"}


def empty(board: str) -> TicTacToe:
    rows, cols, k, *variant = board.split(",")
    return TicTacToe(int(rows), cols=int(cols), k=int(k), variant=variant[0] if variant else None)


def best_time(work: Callable[[], T]) -> tuple[float, T]:
    """The least CPU time of as many runs as start within a second, and the last result."""
    best, spent = float("inf"), 0.0
    while spent < 1:
        start = time.process_time()
        result = work()
        seconds = time.process_time() - start
        best, spent = min(best, seconds), spent + seconds
    return best, result


def solve_boards(boards: list[str]) -> None:
    print("\nrows,cols,k    value        nodes  milliseconds")
    for board in boards:
        seconds, found = best_time(partial(ttt.solve, empty(board)))
        print(f"{board:14} {VALUES[found.value]:5} {found.nodes:12,} {seconds * 1e3:13,.2f}")


def compare_playouts() -> None:
    """An MCTS of one simulation runs all of OpenSpiel's playouts in C++, from the empty board."""
    print("\nplayouts a second         ttt   OpenSpiel")
    for ours, name, count in (
        (ttt.Rules(3), "tic_tac_toe", 100_000),
        (ttt.Rules(15, k=5), "gomoku", 1000),
        (ttt.CONNECT_FOUR, "connect_four", 10_000),
        (ttt.RENJU, None, 1000),
    ):
        seconds, _ = best_time(partial(ttt.playouts, TicTacToe(ours), count, seed=0))
        print(f"{ours!s:16} {count / seconds:12,.0f}", end="" if name else "\n")
        if name:
            rules = pyspiel.load_game(name)
            evaluator = pyspiel.RandomRolloutEvaluator(count, 0)
            bot = pyspiel.MCTSBot(rules, evaluator, 1.4, 1, 1000, True, 0, False)
            seconds, _ = best_time(partial(bot.mcts_search, rules.new_initial_state()))
            print(f" {count / seconds:11,.0f}")


if __name__ == "__main__":
    solve_boards(sys.argv[1:] or BOARDS.split())
    if not sys.argv[1:]:
        compare_playouts()
