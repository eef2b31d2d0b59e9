import inspect
import sys
import threading
import weakref

import numpy as np
import pytest

import ttt
from tools import ROOT, run
from ttt import TicTacToe

ERRORS = {
    "bounds": ttt.OutOfBoundsError,
    "player": ttt.InvalidPlayerError,
    "over": ttt.GameOverError,
    "occupied": ttt.OccupiedError,
}


@pytest.mark.parametrize(
    "move",
    [
        TicTacToe.move,
        lambda game, row, col, player: game.move(row=row, col=col, player=player),
        lambda game, *move: game.move(*np.array(move)),
        lambda game, *move: game.move_many([move]),
        lambda game, *move: game.move_many(np.array([move])),
    ],
    ids=["plain", "keywords", "numpy scalars", "list", "array"],
)
def test_recorded_games(move):
    for line in (ROOT / "tests/data/games.txt").read_text().splitlines():
        match line.split():
            case ["game", rows, cols, k]:
                game = TicTacToe(int(rows), cols=int(cols), k=int(k))
            case ["move", *numbers, result] if result in ERRORS:
                history = game.history
                with pytest.raises(ERRORS[result]):
                    move(game, *map(int, numbers))
                assert game.history == history
            case ["move", *numbers, result]:
                assert move(game, *map(int, numbers)) is int(result)
            case ["undo"]:
                assert game.history[-1] == game.undo()
            case ["says", *words]:
                assert game.describe() == " ".join(words)
            case _:
                assert not line or line.startswith("#")


def test_what_a_game_tells():
    game = TicTacToe(2, cols=3, k=2, first=2)
    assert (game.n, game.rows, game.cols, game.k, game.first, game.turn) == (2, 2, 3, 2, 2, 2)
    assert [game.play(0, 1), game.play(row=0, col=0)] == [0, 0]
    assert game.legal_moves() == [(0, 2), (1, 0), (1, 1), (1, 2)]
    assert game.has_open_line(1)
    assert (game.winner, game.is_over, game.winning_lines) == (0, False, [])
    assert game.play(1, 0) == 2
    assert (game.winner, game.is_over, game.is_draw, game.legal_moves()) == (2, True, False, [])
    assert (game.board, game[1, 0], game[1, 1]) == ([[1, 2, 0], [2, 0, 0]], 2, 0)
    assert str(game) == "|X|O| |\n|O| | |"
    assert repr(game) == "<TicTacToe 2x3 k=2 moves=3: Winner O at diagonal[2]>"
    game.reset()
    assert (game.history, game.turn, game.cols) == ([], 2, 3)


def test_one_move_completes_two_lines():
    game = TicTacToe(5, k=3)
    game.move_many((*cell, 1) for cell in [(2, 1), (2, 3), (1, 2), (3, 2), (2, 2)])
    assert [(line.kind, line.start, line.end) for line in game.winning_lines] == [
        ("row", (2, 1), (2, 3)),
        ("column", (1, 2), (3, 2)),
    ]
    assert game.winning_lines[1].cells == [(1, 2), (2, 2), (3, 2)]
    assert game.winning_lines == game.copy().winning_lines


def test_every_int_reads_as_itself():
    game = TicTacToe(600)
    moves = [(i, 599 - i, 1 + i % 2) for i in range(600)]
    for move in moves:
        game.move(*move)
    assert game.history == moves


def test_copies_and_equality():
    game = TicTacToe(3)
    twin = game.copy()
    assert twin == game
    twin.play(0, 0)
    assert (twin != game, game.history, game != "game") == (True, [], True)
    assert weakref.ref(game)() is game
    for refused in (hash, iter):
        with pytest.raises(TypeError):
            refused(game)


def test_subclass_with_its_own_arguments():
    class Match(TicTacToe):
        def __init__(self, name, depth=2):
            assert repr(self) == "<Match without a board>"
            with pytest.raises(ttt.TicTacToeError, match="__init__"):
                self.move(0, 0, 1)
            super().__init__(4)

        def move(self, row, col, player):
            return -super().move(row, col, player) - 1

    match = Match("final", depth=7)
    assert (match.n, match.move(3, 3, 1), match.history) == (4, -1, [(3, 3, 1)])


def test_the_shortcuts_keep_their_signatures():
    assert str(inspect.signature(TicTacToe)) == "(n, *, cols=None, k=None, variant=None, first=1)"
    assert str(inspect.signature(TicTacToe(3).move)) == "(row, col, player)"
    assert str(inspect.signature(TicTacToe(3).play)) == "(row, col)"
    assert TicTacToe.move.__doc__.startswith("Mark a cell")
    assert TicTacToe.move.__doc__ != TicTacToe.play.__doc__


def test_an_argument_may_use_the_game():
    game = TicTacToe(3)

    class Sly:
        def __index__(self):
            return game.play(2, len(game.history))

    game.move(Sly(), 0, 1)
    game.move_many([(Sly(), 1)])
    assert game.history == [(2, 0, 1), (0, 0, 1), (2, 2, 2), (0, 1, 1)]


def test_threads_share_a_game():
    game = TicTacToe(200)

    def fill(row):
        for col in range(199):
            game.move(row, col, 1 + col % 2)

    threads = [threading.Thread(target=fill, args=(row,)) for row in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert game.board[:8] == [[1, 2] * 99 + [1, 0]] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("k", [1_000_000, 999_999])
def test_a_million_moves_fit_in_200_mb(k):
    program = f"""
import ttt
game = ttt.TicTacToe(10**6, k={k})
for i in range(10**6):
    game.move(i, i * 7 % 10**6, 1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    assert int(run(sys.executable, "-c", program)) < 200_000
