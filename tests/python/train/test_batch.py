"""`ttt.batch`. Core's tests cover the rules on many more boards."""

import array
import copy
import io
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ttt
from tools import ROOT
from ttt import TicTacToe
from ttt.batch import Batch, encode


class Tagged(Batch):
    def __init__(self, tag):
        super().__init__(4, 3)
        self.tag = tag


def planes(game):
    sides = game.turn, 3 - game.turn
    return [[[int(mark == side) for side in sides] for mark in row] for row in game.board]


def listed(step):
    return {name: values.tolist() for name, values in vars(step).items()}


@pytest.mark.parametrize("reuse", [False, True])
@pytest.mark.parametrize(("rows", "cols", "k"), [(3, 3, 3), (2, 8, 2), (5, 4, 4), (15, 15, 3)])
def test_a_batch_is_so_many_single_games(rows, cols, k, reuse):
    batch = Batch(9, rows, cols=cols, k=k, seed=0, copy=not reuse)
    games = [TicTacToe(rows, cols=cols, k=k) for _ in range(9)]
    for _ in range(60):
        actions = batch.sample()
        step = batch.step(actions)
        won = [
            game.play(*divmod(action, cols)) > 0
            for game, action in zip(games, actions, strict=True)
        ]
        done = [game.is_over for game in games]
        assert batch.final_observation().tolist() == list(map(planes, games))
        for game in itertools.compress(games, done):
            game.reset()
        expected = {
            "observation": list(map(planes, games)),
            "action_mask": [[mark == 0 for row in game.board for mark in row] for game in games],
        }
        assert [values.tolist() for values in encode(games)] == list(expected.values())
        assert listed(step) == expected | {
            "turn": [game.turn for game in games],
            "reward": won,
            "done": done,
        }
        for values in vars(step).values():
            values.fill(1)  # What a user does to the arrays is nothing to the games.
    assert [str(values.dtype) for values in vars(step).values()] == [
        "int8",
        "bool",
        "int8",
        "float32",
        "bool",
    ]


@pytest.mark.parametrize("reuse", [False, True])
def test_arrays_change_only_where_asked(reuse):
    batch = Batch(2, 3, copy=not reuse)
    first, final = batch.reset(), batch.final_observation()
    before, second = listed(first), batch.step([0, 1])
    assert listed(first) == (listed(second) if reuse else before)
    assert not final.any()
    assert listed(batch.reset()) == before


@pytest.mark.parametrize(
    "actions",
    [
        *(
            np.array([1, 8], kind)
            for kind in [*np.typecodes["AllInteger"], ">i8", ">u8", ">i2", "O"]
        ),
        np.array([8, 0, 1])[::-2],
        np.frombuffer(b"\0" + np.array([1, 8]).tobytes(), np.int64, offset=1),
        array.array("q", [1, 8]),
        (True, np.int8(8)),
        range(1, 9, 7),
    ],
    ids=repr,
)
def test_kinds_of_actions(actions):
    assert Batch(2, 3).step(actions).action_mask.argmin(axis=1).tolist() == [1, 8]


@pytest.mark.parametrize("n", [3, 5])
@pytest.mark.parametrize(
    ("actions", "error", "index", "words"),
    [
        ([1, 0, 99], ttt.OccupiedError, 1, r"cell \(0, 0\) already holds X"),
        ([1, 1, -1], ttt.OutOfBoundsError, 2, "action -1 is off the"),
        ([10**30, 0, 0], ttt.OutOfBoundsError, 0, f"action {10**30} is"),
        (np.array([1, 33, 1], np.uint8), ttt.OutOfBoundsError, 1, "action 33 is"),
        (np.array([1, 2**32 + 1, 1]), ttt.OutOfBoundsError, 1, "action 4294967297 is"),
        (np.array([1, 1, -(2**63) + 1]), ttt.OutOfBoundsError, 2, "action -922"),
        (np.array([1, 1, 2**64 - 1], np.uint64), ttt.OutOfBoundsError, 2, "action 184"),
        ([1, 1], ttt.TicTacToeError, None, "3 items, not 2"),
        (np.ones((3, 1), int), ttt.TicTacToeError, None, r"shape \(3,\), not \(3, 1\)"),
        (np.ones(3), TypeError, None, "not float64"),
        (np.ones(3, bool), TypeError, None, "not bool"),
        ([0, 1, 1.0], TypeError, None, "float"),
        ({1, 2, 3}, TypeError, None, "not set"),
        (itertools.count(), TypeError, None, "not count"),
    ],
)
def test_a_refused_step_changes_nothing(n, actions, error, index, words):
    batch = Batch(3, n, seed=0, copy=False)
    step = batch.step([0, 0, 0])
    before = pickle.dumps(batch), listed(step)
    with pytest.raises(error, match=words) as refusal:
        batch.step(actions)
    assert (refusal.type, getattr(refusal.value, "index", None)) == (error, index)
    assert (pickle.dumps(batch), listed(step)) == before


@pytest.mark.parametrize("n", [3, 4, 5])
def test_sample_is_uniform_over_the_free_cells(n):
    batch = Batch(60_000, n, seed=0)
    for action in 0, 4:
        batch.step(np.full(60_000, action))
    expected = [0 if cell in (0, 4) else 60_000 / (n * n - 2) for cell in range(n * n)]
    assert np.bincount(batch.sample()).tolist() == pytest.approx(expected, rel=0.07)


@pytest.mark.parametrize("seed", [0, 1, 2, 41])
def test_neighbouring_seeds_are_independent(seed):
    ours, theirs = (Batch(90_000, 3, seed=each).sample() for each in (seed, seed + 1))
    assert np.bincount(9 * ours + theirs).tolist() == pytest.approx([90_000 / 81] * 81, rel=0.15)


def test_seeds():
    samples = [Batch(99, 3, seed=seed).sample().tolist() for seed in (-7, -7, 8, None, None)]
    assert [samples.count(sample) for sample in samples] == [2, 2, 1, 1, 1]


@pytest.mark.parametrize("clone", [copy.copy, lambda batch: pickle.loads(pickle.dumps(batch, 0))])
@pytest.mark.parametrize(("n", "reuse"), [(3, False), (5, True)])
def test_a_checkpoint_resumes(clone, n, reuse):
    batch = Batch(51, n, k=3, copy=not reuse)
    for _ in range(30):
        twin = clone(batch)
        assert (twin.final_observation() == batch.final_observation()).all()
        assert listed(twin.step(twin.sample())) == listed(batch.step(batch.sample()))
    assert (twin.reset().done is twin.reset().done) == reuse


def test_a_subclass_keeps_its_attributes():
    twin = pickle.loads(pickle.dumps(Tagged("run 7")))
    assert (repr(twin), twin.tag) == ("<Tagged of 4 games, 3x3 k=3>", "run 7")


def test_a_checkpoint_of_an_earlier_version_opens_whole():
    batch, step = pickle.loads((ROOT / "tests/data/saved/batch-1.pickle").read_bytes())
    won, going = (TicTacToe.from_board(board, k=2) for board in ("XX./O..", "X.X/.O."))
    assert repr(batch) == "<Batch of 2 games, 2x3 k=2>"
    assert batch.__getstate__()["random_state"] == 12345
    assert batch.final_observation().tolist() == [planes(won), planes(going)]
    assert (step.reward.tolist(), step.done.tolist(), step.turn.tolist()) == (
        [1, 0],
        [True, False],
        [1, 2],
    )
    assert batch.step([0, 1]).reward.tolist() == [0, 1]


@pytest.mark.parametrize("protocol", [4, 5])
def test_a_pickled_step_names_only_what_the_oldest_numpy_has(protocol):
    class OldNumPy(pickle.Unpickler):
        def find_class(self, module, name):
            # NumPy 1.26 writes the first name, and reads both.
            arrays = "numpy.core.multiarray", "numpy._core.multiarray"
            assert module in ("ttt.batch", "numpy", *arrays)
            return super().find_class(module, name)

    step = Batch(2, 2, cols=3, k=2).step([0, 5])
    step.observation = step.observation[:, ::-1]
    twin = OldNumPy(io.BytesIO(pickle.dumps(step, protocol))).load()
    assert repr(twin) == repr(step)
    twin.done[0] = True


def test_a_stored_step_of_protocol_5_opens():
    step = pickle.loads((ROOT / "tests/data/saved/step-1.pickle").read_bytes())
    assert repr(step) == repr(Batch(2, 2, cols=3, k=2).step([0, 5]))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"format": 2}, "format 2 is unknown"),
        ({"final_observation": b"\xff\0\0"}, "game 0 of this batch is damaged"),
        ({"final_observation": b"\0"}, "1 bytes do not hold 1 games of 3x3"),
        ({"final_observation": b"\0\0\1"}, "3 bytes do not hold"),
        ({"rows": 2}, "3 bytes do not hold 1 games of 2x3"),
    ],
)
def test_a_damaged_checkpoint(damage, words):
    batch = Batch(1, 3)
    with pytest.raises(ttt.TicTacToeError, match=words):
        batch.__setstate__(batch.__getstate__() | damage)


@pytest.mark.parametrize(
    ("size", "n", "error"),
    [
        (0, 3, ttt.TicTacToeError),
        (-(10**30), 3, ttt.TicTacToeError),
        (2**20 + 1, 1, ttt.LimitError),
        (10**30, 3, ttt.LimitError),
        (2**16 + 1, 32, ttt.LimitError),
        (1, 33, ttt.LimitError),
        (2.0, 3, TypeError),
    ],
)
def test_limits(size, n, error):
    with pytest.raises(error) as refusal:
        Batch(size, n)
    assert refusal.type is error


def test_threads_that_race_leave_every_game_whole():
    batch = Batch(2, 32)

    def race(first):
        for action in range(first, 400, 4):
            step = batch.step([action, action])
            marks = step.observation.sum(axis=(1, 2, 3))
            assert (step.action_mask.sum(axis=1) == 1024 - marks).all()
            assert (step.turn == 1 + marks % 2).all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(race, range(4)))
    assert batch.final_observation().sum() == 800


def test_encode_takes_any_position():
    lopsided, won = (
        TicTacToe.from_board(board, first=None) for board in ("OO./.../...", "XXX/.../...")
    )
    observation, mask = encode(game for game in (lopsided, won))
    assert observation.tolist() == [planes(lopsided), planes(won)]
    assert mask.sum(axis=1).tolist() == [7, 0]


@pytest.mark.parametrize(
    ("games", "error", "words"),
    [
        ([], ttt.TicTacToeError, "at least one game"),
        ([TicTacToe(3), TicTacToe(3, k=2)], ttt.TicTacToeError, r"games\[1\] is 3x3 k=2"),
        ([TicTacToe(3), "X../.../..."], TypeError, "TicTacToe"),
        ([TicTacToe(10**6)], ttt.LimitError, "at most 1024 cells"),
        ((TicTacToe(33) for _ in itertools.count()), ttt.LimitError, "at most 1024 cells"),
        (itertools.repeat(TicTacToe(1)), ttt.LimitError, "at most 1048576 games"),
    ],
)
def test_what_encode_refuses(games, error, words):
    with pytest.raises(error, match=words):
        encode(games)


@pytest.mark.parametrize("rules", [ttt.Rules(3), ttt.Rules(5, k=3), ttt.CONNECT_FOUR, ttt.RENJU])
def test_games_go_out_of_one_batch_and_into_another(rules):
    source, target = Batch(7, rules, seed=0), Batch(7, rules)
    for _ in range(40):
        step = source.step(source.sample())
        games = [source[index] for index in range(-len(source), 0)]
        assert (games, list(map(planes, games))) == (list(source), step.observation.tolist())
        assert listed(target.reset(games)) == listed(step) | {"reward": [0] * 7, "done": [0] * 7}
        assert target.final_observation().tolist() == step.observation.tolist()
        twin, actions = pickle.loads(pickle.dumps(target)), source.sample()
        expected = listed(source.step(actions))
        assert listed(target.step(actions)) == listed(twin.step(actions)) == expected
    for index in 7, -8, 10**30:
        with pytest.raises(IndexError):
            source[index]


def played(*moves):
    game = TicTacToe(3)
    game.move_many(moves)
    return game


@pytest.mark.parametrize(
    ("rest", "error", "words"),
    [
        ([], ttt.TicTacToeError, "2 items, not 1"),
        (itertools.repeat(TicTacToe(3)), ttt.TicTacToeError, "2 items, not more"),
        ([TicTacToe(10**6)], ttt.TicTacToeError, "game 1 is 1000000x1000000"),
        ([TicTacToe.from_board("XXX/OO./...")], ttt.GameOverError, "game 1 is over"),
        ([played((0, 0, 2), (0, 1, 1))], ttt.TicTacToeError, "X begins"),
        ([played((0, 0, 1), (0, 1, 1), (1, 1, 2))], ttt.TicTacToeError, "take turns"),
        ([TicTacToe.from_board(".../.../...", first=2)], ttt.TicTacToeError, "X begins"),
        (["X../.../..."], TypeError, "TicTacToe"),
    ],
)
def test_a_refused_reset_changes_nothing(rest, error, words):
    batch = Batch(2, 3)
    batch.step([4, 4])
    before = pickle.dumps(batch)
    with pytest.raises(error, match=words):
        batch.reset(itertools.chain([TicTacToe(3)], rest))
    assert pickle.dumps(batch) == before
