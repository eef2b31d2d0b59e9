"""What the binding adds to the search. Core's tests hold the search itself to plain negamax."""

import dataclasses
import pickle
import signal
import sys
import threading

import numpy as np
import pytest

import ttt
from tools import ROOT, run
from ttt import TicTacToe

NAN = float("nan")
THINK = ttt.Engine().think
SEARCHES = [ttt.solve, ttt.analyze, ttt.best_move, THINK, lambda game: ttt.playouts(game, 1)]
SEARCHES += [lambda game: ttt.winning_moves(game, 3), lambda game: THINK(game, multipv=2)]
ENDLESS = [
    ttt.solve,
    ttt.analyze,
    lambda game: ttt.best_move(game, time_limit=None),
    lambda game: THINK(game, time_limit=None),
    lambda game: ttt.playouts(game, 2**62),
]


@pytest.fixture
def too_hard():
    return TicTacToe(15, k=6)


def test_results_are_in_rows_and_columns_of_a_wide_board():
    game = TicTacToe.from_board(["OO.XX", "O.X.O"], k=3, first=None)
    solution = ttt.solve(game)
    assert (solution.value, solution.move) == (1, (0, 2))
    assert ttt.best_move(game) == (0, 2)
    assert [(move, e.value, e.plies) for move, e in ttt.analyze(game).items()] == [
        ((0, 2), 1, 1),
        ((1, 1), -1, 2),
        ((1, 3), -1, 2),
    ]
    assert ttt.playouts(game, 60_000, seed=0) == pytest.approx((40_000, 20_000, 0), abs=500)
    assert len(game.history) == 7


def test_results_are_frozen_and_can_be_pickled():
    for result in ttt.solve(TicTacToe(3)), ttt.analyze(TicTacToe(3))[0, 0]:
        assert pickle.loads(pickle.dumps(result)) == result
        assert type(result).__module__ == "ttt"
        with pytest.raises(AttributeError):
            result.value = 1
        assert dataclasses.asdict(result) == vars(result)
        changed = dataclasses.replace(result, value=1)
        assert (changed.value, len({result, changed, dataclasses.replace(result)})) == (1, 2)


@pytest.mark.parametrize("name", ["results-1.pickle", "results-1-protocol-0.pickle"])
def test_stored_results_load(name):
    solution, evaluation = pickle.loads((ROOT / "tests/data/saved" / name).read_bytes())
    assert (solution.value, solution.move, solution.nodes) == (1, (0, 2), 1)
    assert (evaluation.value, evaluation.plies) == (-1, 2)


@pytest.mark.parametrize("search", SEARCHES)
def test_games_that_no_search_takes(search):
    with pytest.raises(ttt.GameOverError, match="won by X"):
        search(TicTacToe.from_board("XXX/OO./..."))
    with pytest.raises(ttt.LimitError, match="at most 1024 cells, not 1x1025"):
        search(TicTacToe(1, cols=1025, k=1))
    with pytest.raises(TypeError, match="TicTacToe"):
        search("X../.../...")
    with pytest.raises(ttt.TicTacToeError, match="no board"):
        search(TicTacToe.__new__(TicTacToe))


@pytest.mark.parametrize("search", SEARCHES[:4])
def test_time_limits(search):
    for limit in -1, -1e-9, NAN, -(10**400):
        with pytest.raises(ttt.TicTacToeError, match="time_limit must be 0 or more"):
            search(TicTacToe(3), time_limit=limit)
    with pytest.raises(TypeError):
        search(TicTacToe(3), time_limit="1")
    for limit in None, 60, np.float32(60), 1e300, 10**400, float("inf"):
        assert search(TicTacToe(3), time_limit=limit)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda g: ttt.best_move(g, level="Hard\n"), ttt.TicTacToeError, r"'hard', not 'Hard\n'"),
        (lambda g: ttt.best_move(g, level="\ud800"), ttt.TicTacToeError, "level must be"),
        (lambda g: ttt.best_move(g, level=11), ttt.TicTacToeError, "from 1 to 10"),
        (lambda g: ttt.best_move(g, level=-1), ttt.TicTacToeError, "not -1"),
        (lambda g: ttt.best_move(g, level=3.0), TypeError, "float"),
        (lambda g: ttt.best_move(g, stop=True), TypeError, "stop must be callable"),
        (lambda g: THINK(g, multipv=0), ttt.TicTacToeError, "multipv must be 1 or more, not 0"),
        (lambda g: ttt.winning_moves(g, -1), ttt.TicTacToeError, "plies must be 0 or more"),
        (lambda g: ttt.review(g, start=-1), ttt.TicTacToeError, "start must be 0 or more"),
        (lambda g: ttt.best_move(g, seed=1.5), TypeError, "float"),
        (lambda g: ttt.playouts(g, -1), ttt.TicTacToeError, "not -1"),
        (lambda g: ttt.playouts(g, 2**64), ttt.LimitError, str(2**64)),
        (lambda g: ttt.playouts(g, 1e6), TypeError, "float"),
        (lambda g: ttt.solve(g, progress=True), TypeError, "callable"),
    ],
)
def test_a_refusal_names_its_cause(call, error, words):
    with pytest.raises(error) as refusal:
        call(TicTacToe(3))
    assert refusal.type is error
    assert words in str(refusal.value)


@pytest.mark.parametrize("limit", [0, 0.01])
def test_out_of_time_a_proof_fails_and_the_opponent_moves(too_hard, limit):
    for search in ttt.solve, ttt.analyze:
        with pytest.raises(TimeoutError, match=f"{limit} s"):
            search(too_hard, time_limit=limit)
    assert ttt.best_move(too_hard, time_limit=limit) in too_hard.legal_moves()


def test_seeds():
    def tally(seed):
        return ttt.playouts(TicTacToe(3), 100_000, seed=seed)

    assert tally(np.uint64(2**64 - 1)) == tally(-1) == tally(2**200 - 1) != tally(0)
    assert len({tally(None) for _ in range(3)}) > 1
    assert ttt.playouts(TicTacToe(3), 0) == (0, 0, 0)


def test_progress_reports_nodes_and_may_end_the_search(too_hard):
    reports = []

    def report(nodes):
        reports.append(nodes)
        too_hard.play(0, len(reports))  # The search has a copy.
        if len(reports) == 2:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        ttt.solve(too_hard, time_limit=60, progress=report)
    assert 0 < reports[0] < reports[1]


@pytest.mark.parametrize("search", ENDLESS)
def test_another_thread_runs_and_ctrl_c_ends_the_search(too_hard, search):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        search(too_hard)
    signal.signal(signal.SIGINT, previous)


def test_python_exits_cleanly_while_a_daemon_thread_searches():
    script = """if True:
        import threading, time, ttt
        threading.Thread(target=ttt.solve, args=[ttt.TicTacToe(15, k=6)], daemon=True).start()
        time.sleep(0.1)
        print("done")
    """
    assert run(sys.executable, "-c", script) == "done\n"
