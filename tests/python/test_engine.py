"""What the binding adds to the engine. Core's tests hold the engine itself to the referee."""

import dataclasses
import pickle
import threading

import pytest

import ttt
from tools import ROOT
from ttt import Engine, TicTacToe


@pytest.fixture
def game():
    game = TicTacToe(ttt.RENJU)
    game.move_many([(7, 7), (6, 8), (4, 4)])
    return game


def test_an_exact_report_on_a_wide_board():
    report = Engine().think(TicTacToe.from_board([".X..", "O..."], k=3), time_limit=None)
    assert (report.move, report.value, report.plies, report.score) == ((0, 2), 1, 3, 1.0)
    assert report.line in ([(0, 2), (0, 0), (0, 3)], [(0, 2), (0, 3), (0, 0)])


def test_a_report_is_frozen_and_can_be_pickled(game):
    report = Engine().think(game, node_limit=100)
    assert (report.value, report.plies) == (None, None)
    assert len({report, pickle.loads(pickle.dumps(report)), dataclasses.replace(report)}) == 1
    with pytest.raises(AttributeError):
        report.value = 1
    stored = pickle.loads((ROOT / "tests/data/saved/report-1.pickle").read_bytes())
    fields = {"move": (0, 2), "line": [(0, 2)], "score": 1.0, "value": 1, "plies": 1}
    assert dataclasses.asdict(stored) == fields | {"depth": 1, "nodes": 2, "candidates": [fields]}


def test_a_node_limit_is_repeatable(game):
    limits = {"node_limit": 5000, "seed": 1}
    report = Engine().think(game, **limits)
    assert report == Engine().think(game, **limits)
    assert report.move == ttt.best_move(game, **limits)
    assert 5000 <= report.nodes < 5100
    for search in ttt.solve, ttt.analyze:
        with pytest.raises(TimeoutError, match="the limit of 100 nodes"):
            search(game, node_limit=100)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_comes_at_each_depth_until_stop(game, threads):
    stop, depths = threading.Event(), []

    def progress(report):
        depths.append(report.depth)
        if report.depth == 6:
            stop.set()

    report = Engine(threads=threads).think(game, None, stop=stop.is_set, progress=progress)
    assert depths == list(range(1, report.depth + 1))
    assert report.depth >= 6


def test_a_stop_that_is_set_ends_it_at_once(game):
    assert Engine().think(game, None, stop=lambda: "yes").nodes < 100


@pytest.mark.parametrize("name", ["stop", "progress"])
@pytest.mark.parametrize("call", [Engine.clear, lambda engine: engine.think(TicTacToe(3))])
def test_a_busy_engine_refuses_and_the_error_ends_the_search(game, name, call):
    engine = Engine()
    with pytest.raises(ttt.TicTacToeError, match="busy"):
        engine.think(game, None, **{name: lambda *_: call(engine)})
    assert engine.think(TicTacToe(3)).value == 0


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: Engine(0), ttt.TicTacToeError, "memory must be 1 megabyte or more, not 0"),
        (lambda _: Engine(10**30), MemoryError, "not enough memory"),
        (lambda _: Engine(0.5), TypeError, "float"),
        (lambda _: Engine(threads=-1), ttt.TicTacToeError, "from 1 to 1024, not -1"),
        (lambda g: Engine().think(g, node_limit=-1), ttt.TicTacToeError, "0 or more, not -1"),
        (lambda g: Engine().think(g, node_limit=1e6), TypeError, "float"),
        (lambda g: Engine().think(g, stop=threading.Event()), TypeError, "stop must be callable"),
        (lambda g: Engine().think(g, progress=[]), TypeError, "progress must be callable"),
    ],
)
def test_a_refusal_names_its_cause(game, call, error, words):
    with pytest.raises(error, match=words):
        call(game)
