"""Candidates, winning moves, reviews and levels, as Python has them. Core tests their values."""

import dataclasses
import pickle
import time

import numpy as np
import pytest

import ttt
from tools import ROOT
from ttt import Engine, TicTacToe


@pytest.fixture
def lost():
    return TicTacToe.from_record("b2 b1 a1 c3", rules=ttt.Rules(3))


def test_the_first_candidate_is_the_reports_own():
    reports = []
    game = TicTacToe.from_record("44535362")  # Past the book, so it deepens.
    reports.append(Engine().think(game, node_limit=10**5, multipv=10**30, progress=reports.append))
    for report in reports:
        assert sorted(found.move for found in report.candidates) == game.legal_moves()
        assert vars(report.candidates[0]).items() <= vars(report).items()
    assert len(reports) > 3
    assert len(Engine().think(game, node_limit=100).candidates) == 1


def test_winning_moves():
    game = TicTacToe.from_board("XO./.../...")
    assert ttt.winning_moves(game, 10**30) == {(1, 0): 5, (1, 1): 5, (2, 0): 5}
    assert ttt.winning_moves(game, 4) == {}


def test_stop_ends_every_search():
    game = TicTacToe(15, k=6)
    assert ttt.best_move(game, time_limit=None, stop=lambda: True) in game.legal_moves()
    for search in ttt.solve, ttt.analyze, lambda game, stop: ttt.winning_moves(game, 99, stop=stop):
        with pytest.raises(TimeoutError, match="stopped"):
            search(game, stop=lambda: True)
        with pytest.raises(ZeroDivisionError):
            search(game, stop=lambda: 1 / 0)


def test_a_node_limit_alone_lifts_the_default_second():
    def think(**limits):
        def wait(report):
            time.sleep(1 if report.depth == 1 else 0)

        return Engine().think(TicTacToe(ttt.RENJU), node_limit=5000, progress=wait, **limits).nodes

    assert think() >= 5000 > think(time_limit=1)


def test_a_level_is_a_name_or_any_kind_of_integer():
    game = TicTacToe.from_record("4453")
    for name, number in ("easy", 2), ("medium", np.int8(3)), ("7", 7):
        for seed in range(10):
            moves = {ttt.best_move(game, level=level, seed=seed) for level in (name, number)}
            assert len(moves) == 1


def test_a_review(lost):
    counts = []
    review = ttt.review(lost, time_limit=None, start=1, progress=counts.append)
    assert (review.loser, review.losing_move, review.is_proved, counts) == (2, 1, True, [1, 2, 3])
    skipped, blunder, *_ = review.moves
    assert dataclasses.astuple(skipped) == (1, (1, 1), *[None] * 7)
    assert (blunder.move, blunder.value, blunder.value_after) == ((2, 1), 0, -1)
    assert blunder.best == blunder.better == blunder.line[0] in [(0, 0), (0, 2), (2, 0), (2, 2)]
    assert ttt.review(lost, start=10**30).losing_move is None
    assert ttt.review(TicTacToe(3)).moves == []
    with pytest.raises(ttt.LimitError):
        ttt.review(TicTacToe(33))


def test_a_stopped_review_has_the_moves_that_were_done(lost):
    counts = []

    def note(count):
        counts.append(count)
        time.sleep(0.02)  # Longer than the time between two calls of `stop`.

    review = ttt.review(lost, stop=lambda: len(counts) == 2, progress=note)
    assert [move.value for move in review.moves] == [None, None, 1, -1]
    assert ttt.review(lost, stop=lambda: True).loser is None
    with pytest.raises(ZeroDivisionError):
        ttt.review(lost, progress=lambda _: 1 / 0)


def test_stored_analysis_loads():
    report, review = pickle.loads((ROOT / "tests/data/saved/analysis-1.pickle").read_bytes())
    assert report.candidates == [
        ttt.Candidate((0, 2), [(0, 2)], 1.0, 1, 1),
        ttt.Candidate((1, 2), [(1, 2), (0, 2), (2, 0), (2, 1), (2, 2)], 0.0, 0, None),
    ]
    assert (review.loser, review.losing_move, review.is_proved) == (2, 1, True)
    blunder = review.moves[1]
    assert (blunder.move, blunder.best, blunder.score, blunder.value_after) == (
        (2, 1),
        (2, 0),
        0,
        -1,
    )
