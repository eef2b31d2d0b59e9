import pickle

import pytest

import ttt
from ttt import TicTacToe

HUGE = 10**30


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda game: game.move(1, 1, 2), ttt.OccupiedError, "cell (1, 1) already holds X"),
        (lambda game: game.move(-1, 0, 2), ttt.OutOfBoundsError, "cell (-1, 0) is off the 3x3"),
        (lambda game: game.play(0, 2**64), ttt.OutOfBoundsError, f"(0, {2**64})"),
        (lambda game: game.play(-HUGE, 0), ttt.OutOfBoundsError, f"({-HUGE}, 0)"),
        (lambda game: game.play(10**5000, 0), ttt.OutOfBoundsError, "16610-bit integer"),
        (lambda game: game[0, -1], ttt.OutOfBoundsError, "(0, -1)"),
        (lambda game: game.move(9, 9, 2**32 + 1), ttt.InvalidPlayerError, str(2**32 + 1)),
        (lambda game: game.has_open_line(-HUGE), ttt.InvalidPlayerError, str(-HUGE)),
        (lambda game: game.move(0.0, 0, 7), TypeError, "float"),
        (lambda game: game.move(HUGE, 0, "X"), TypeError, "str"),
        (lambda game: game.move(0, 0), TypeError, "player"),
        (lambda game: game.move(0, 0, 1, player=1), TypeError, "player"),
        (lambda game: game[0], TypeError, "game[row, col]"),
        (lambda game: game[0, 0, 0], TypeError, "game[row, col]"),
        (lambda game: game.__init__(0), ttt.TicTacToeError, "0x0"),
        (lambda _: TicTacToe(3, cols=-HUGE), ttt.TicTacToeError, f"3x{-HUGE}"),
        (lambda _: TicTacToe(10**6 + 1), ttt.LimitError, "1000001x1000001"),
        (lambda _: TicTacToe(HUGE), ttt.LimitError, str(HUGE)),
        (lambda _: TicTacToe(3, k=-2), ttt.TicTacToeError, "from 1 to 3, not -2"),
        (lambda _: TicTacToe(3, k=HUGE), ttt.TicTacToeError, str(HUGE)),
        (lambda _: TicTacToe(3, cols=4), ttt.TicTacToeError, "needs k"),
        (lambda _: TicTacToe(3, first=0), ttt.InvalidPlayerError, "not 0"),
        (lambda _: TicTacToe(3.0), TypeError, "float"),
        (lambda _: TicTacToe(3).undo(), ttt.TicTacToeError, "no move"),
        (lambda _: str(TicTacToe(1025)), ttt.LimitError, "1025x1025"),
        (lambda _: TicTacToe(1025).board, ttt.LimitError, "1025x1025"),
        (lambda _: TicTacToe(1025).legal_moves(), ttt.LimitError, "1025x1025"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, error, words):
    game = TicTacToe(3)
    game.play(1, 1)
    with pytest.raises(error) as refusal:
        call(game)
    assert refusal.type is error
    assert words in str(refusal.value)
    assert getattr(refusal.value, "index", None) is None
    assert game.history == [(1, 1, 1)]


def test_the_tree():
    for error in ttt.OutOfBoundsError, ttt.OccupiedError, ttt.GameOverError, ttt.InvalidPlayerError:
        assert issubclass(error, ttt.IllegalMoveError)
    assert ttt.IllegalMoveError.__mro__[1:3] == (ttt.TicTacToeError, ValueError)
    assert issubclass(ttt.OutOfBoundsError, IndexError)
    assert issubclass(ttt.LimitError, ttt.TicTacToeError)


def test_errors_can_be_pickled():
    with pytest.raises(ttt.OutOfBoundsError) as refusal:
        TicTacToe(3).move_many([(0, 0), (0, 3)])
    twin = pickle.loads(pickle.dumps(refusal.value))
    assert (type(twin), twin.args, twin.index) == (refusal.type, refusal.value.args, 1)
