import itertools

import numpy as np
import pytest

import ttt
from ttt import TicTacToe

MOVES = [(0, 1, 1), (2, 0, 2), (1, 1, 1), (0, 2, 2), (2, 1, 1)]


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQO", ">i2", ">i8", "<i4"])
@pytest.mark.parametrize(
    "layout",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        lambda array: array[:, :2],
        lambda array: array[::-1].copy()[::-1],
    ],
)
def test_arrays_of_every_type_and_layout(dtype, layout):
    game = TicTacToe(3)
    assert game.move_many(layout(np.array(MOVES, dtype))) == 1
    assert game.history == MOVES


def test_iterables_may_mix_pairs_and_triples():
    game = TicTacToe(3)
    assert game.move_many(iter([[0, 0, 2], (0, 1), map(int, "12")])) == 0
    assert game.move_many([]) == game.move_many(np.empty((0, 3), int)) == 0
    assert game.history == [(0, 0, 2), (0, 1, 1), (1, 2, 2)]


@pytest.mark.parametrize(
    ("moves", "error", "index"),
    [
        ([(0, 0), (1, 1)], ttt.OccupiedError, 1),
        ([(1, 1), "no move"], ttt.OccupiedError, 0),
        ([(0, 0), (0, 1, 3)], ttt.InvalidPlayerError, 1),
        ([(0, 0, 1), (2, 2, 1), (0, 1, 2)], ttt.GameOverError, 2),
        ([(0, 0), (0,)], TypeError, 1),
        ([(0, 0, 1, 1)], TypeError, 0),
        ([(0, 0), 7], TypeError, 1),
        ([itertools.count()], TypeError, 0),
        (itertools.repeat((0, 0)), ttt.OccupiedError, 1),
        (np.array([[0, 0], [-1, 0]], np.int8), ttt.OutOfBoundsError, 1),
        (np.array([[0, 0], [2**64 - 1, 0]], np.uint64), ttt.OutOfBoundsError, 1),
        (memoryview(np.array([[0, 0, 1], [0, 1, 0]])), ttt.InvalidPlayerError, 1),
        (np.broadcast_to([0, 0], (10**15, 2)), ttt.OccupiedError, 1),
        (np.zeros((1, 3)), TypeError, 0),
        (np.zeros(3, int), TypeError, 0),
    ],
    ids=lambda _: "",
)
def test_all_or_nothing(moves, error, index):
    game = TicTacToe(3)
    game.play(1, 1)
    with pytest.raises(error) as refusal:
        game.move_many(moves)
    assert refusal.value.index == index
    assert (game.history, game.is_over) == ([(1, 1, 1)], False)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ((-1, 7, 2), "cell (-1, 7) is off the 3x3 board"),
        ((-1, 7, -3), "player must be 1 (X) or 2 (O), not -3"),
        ((0, 1, 2), "cell (0, 1) already holds X"),
    ],
)
@pytest.mark.parametrize("form", [list, np.array])
def test_a_refusal_names_the_values(form, move, message):
    with pytest.raises(ttt.IllegalMoveError) as refusal:
        TicTacToe(3).move_many(form([(0, 1, 1), move]))
    assert (str(refusal.value), refusal.value.__notes__) == (message, ["in moves[1]"])


def test_an_unraised_error_may_use_the_game_as_it_is_freed():
    game, seen = TicTacToe(3), []

    class NosyError(Exception):
        def __del__(self):
            seen.append(game.history)

    class Bad:
        def __index__(self):
            raise NosyError

    with pytest.raises(ttt.OutOfBoundsError):
        game.move_many([(0, 0), (9, 9), (Bad(), 0)])
    assert seen == [[]]


def test_an_iterator_that_fails_changes_nothing():
    game = TicTacToe(3)
    with pytest.raises(ZeroDivisionError):
        game.move_many((0, 2 // i) for i in (2, 1, 0))
    assert game.history == []
