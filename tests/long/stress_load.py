"""Threads that race, many clients of the page, and a million calls that must leak nothing."""

import gc
import pickle
import random
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest
from caps import capped, kilobytes

import ttt
from python.play.conftest import server
from ttt import TicTacToe
from ttt.batch import Batch


def race(calls, rounds, allowed):
    def racer(seed):
        rng = random.Random(seed)
        for _ in range(rounds):
            with suppress(allowed):
                rng.choice(calls)(rng.randrange(4), rng.randrange(4))

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(racer, range(4)))


def has_line(cells, k):
    steps = (0, 1), (1, 0), (1, 1), (1, -1)
    lines = ({(r + i * dr, c + i * dc) for i in range(k)} for r, c in cells for dr, dc in steps)
    return any(line <= cells for line in lines)


@capped
def test_threads_on_one_game():
    game, winners = TicTacToe(4), set()

    def check(*_):
        seen, board, winner = game.copy(), [[0] * 4 for _ in range(4)], 0
        for row, col, player in seen.history:
            assert winner == board[row][col] == 0
            board[row][col] = player
            own = {(r, c) for r, c in np.ndindex(4, 4) if board[r][c] == player}
            winner = player * has_line(own, seen.k)
        assert (seen.board, seen.winner) == (board, winner)
        winners.add(winner)

    calls = [game.play, lambda row, col: game.move(row, col, 1 + col % 2), check] * 4 + [
        lambda row, col: game.move_many((row, (col + i) % 4) for i in range(2)),
        lambda *_: game.undo(),
        lambda row, col: game.__init__(4, k=3 + col % 2) if row else game.reset(),
        lambda *_: ttt.best_move(game, level="medium"),
    ]
    race(calls, 20_000, ttt.TicTacToeError)
    assert winners == {0, 1, 2}


@pytest.mark.parametrize("copy", [True, False])
@capped
def test_threads_on_one_batch(copy):
    batch, marks = Batch(8, 4, k=3, copy=copy), set()

    def check(*_):
        for planes in pickle.loads(pickle.dumps(batch)).final_observation():
            mover, moved = ({*map(tuple, np.argwhere(plane).tolist())} for plane in planes.T)
            assert len(moved - mover) - len(mover) in (0, 1)
            assert not has_line(mover, 3)
            marks.add(len(moved))

    steps = [lambda *_: batch.step(batch.sample())] * 20
    race([*steps, check, check, lambda *_: batch.reset()], 10_000, ttt.IllegalMoveError)
    assert max(marks) > 3


@pytest.mark.parametrize("threads", [1, 4])
@capped
def test_threads_on_one_engine(threads):
    """Each call is refused as busy, or answers as if it were alone."""
    engine, outcomes = ttt.Engine(memory=1, threads=threads), Counter()
    games = [TicTacToe(3), TicTacToe(4, k=3), TicTacToe(ttt.RENJU), TicTacToe(ttt.CONNECT_FOUR)]
    values = [{None, 0}, {None, 1}, {None}, {None, 1}]

    def think(which, effort):
        try:
            report = engine.think(games[which], None, node_limit=10 * 10**effort)
        except ttt.TicTacToeError as error:
            outcomes[str(error)] += 1
            time.sleep(0.001)
        else:
            games[which].copy().move_many(report.line)
            assert report.value in values[which]
            outcomes[report.value] += 1

    def clear(*_):
        with suppress(ttt.TicTacToeError):
            engine.clear()

    race([think] * 9 + [clear], 3000, ())
    [refusal] = outcomes.keys() - {None, 0, 1}
    assert "thinking" in refusal
    assert len(outcomes) == 4


def test_a_thousand_requests_from_twenty_clients():
    def visit(number):
        n, who = (3, 15, 32)[number % 3], ("human", "easy", "medium", "hard")[number % 4]
        link = f"{site}/?rows={n}&k=3&o={who}&moves=a1-a2-b1-b2&do=c3"
        with build_opener(ProxyHandler({})).open(link, timeout=60) as response:
            page = response.read().decode()
        assert len(re.findall(r'aria-label="[a-z]+\d+, ', page)) == n * n
        assert f"<strong>{'O to move' if who == 'human' else 'O wins'}<" in page

    with server("--no-browser") as site, ThreadPoolExecutor(20) as pool:
        list(pool.map(visit, range(1000)))


class Cyclic(TicTacToe):
    def __init__(self):
        super().__init__(3)
        self.itself = self


GAME, WON, BATCH, HUGE = TicTacToe(10**6, k=5), TicTacToe(1), Batch(2, 3), 10**30
GAME.play(0, 0)
WON.play(0, 0)
TWICE, ACTIONS = np.array([[1, 1], [1, 1]]), np.array([0, 9])
ENGINE, LAST = ttt.Engine(memory=1), TicTacToe.from_board("XOX/XOO/OX.")
CALLS = {
    "game": (lambda: TicTacToe(3).play(1, 1), None),
    "subclass": (lambda: Cyclic().copy().play(1, 1), None),
    "lists": (lambda: (WON.history, WON.board, WON.winning_lines[0].cells), None),
    "size": (lambda: TicTacToe(HUGE), ttt.LimitError),
    "type": (lambda: GAME.move(HUGE, ACTIONS, 1), TypeError),
    "player": (lambda: GAME.move(1, 1, HUGE), ttt.InvalidPlayerError),
    "bounds": (lambda: GAME.play(HUGE, 0), ttt.OutOfBoundsError),
    "over": (lambda: WON.play(0, 0), ttt.GameOverError),
    "occupied": (lambda: GAME.play(0, 0), ttt.OccupiedError),
    "many": (lambda: GAME.move_many([(1, 1), HUGE]), TypeError),
    "array": (lambda: GAME.move_many(TWICE), ttt.OccupiedError),
    "rules": (lambda: TicTacToe(ttt.RENJU).rules.cell_name(7, 7), None),
    "record": (lambda: ttt.read("4453").to_record("sgf"), None),
    "records": (lambda: [each.info for each in ttt.read_records("(;SZ[3]PB[a])" * 2)], None),
    "think": (lambda: ENGINE.think(LAST, stop=bool, progress=id).line, None),
    "progress": (lambda: ENGINE.think(LAST, progress=len), TypeError),
    "picture": (lambda: WON.to_svg(numbers=True, notes={(0, 0): "a"}), None),
    "note": (lambda: WON.to_svg(notes={(HUGE, 0): "a"}), ttt.OutOfBoundsError),
    "attributes": (lambda: (WON.last_move, WON.ending, WON.foul(0, 0)), None),
    "refusal": (lambda: ttt.read("h8 i9"), ttt.BoardFormatError),
    "winning_moves": (lambda: ttt.winning_moves(LAST, 1, stop=bool), None),
    "review": (lambda: ttt.review(WON, stop=bool, progress=id).moves, None),
    "batch": (lambda: BATCH.step(ACTIONS), ttt.OutOfBoundsError),
}


@pytest.mark.parametrize("name", CALLS)
@capped
def test_a_million_calls_leak_nothing(name):
    call, error = CALLS[name]
    held = GAME, WON, BATCH, HUGE, TWICE, ACTIONS, ENGINE, LAST, TicTacToe, Cyclic, error

    def usage_after(count):
        for _ in range(count):
            with suppress(error or ()):
                call()
                assert not error
        gc.collect()
        return np.array([kilobytes("VmRSS"), sys.getallocatedblocks(), *map(sys.getrefcount, held)])

    before = usage_after(10_000)
    assert abs(usage_after(10**6) - before).max() < 2000
