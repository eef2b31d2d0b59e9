import itertools
import json
import random
import re

import numpy as np
import pytest

import ttt
from printing import printer
from tools import ROOT
from ttt import TicTacToe

BOARD = [[1, 0, 0], [2, 1, 0], [0, 0, 2]]
CASES = list(map(json.loads, (ROOT / "tests/data/boards.jsonl").read_text("utf-8").splitlines()))


def random_game(rng, rows, cols, k):
    game = TicTacToe(rows, cols=cols, k=k)
    for _ in range(rng.randint(0, rows * cols)):
        if not game.is_over:
            game.play(*rng.choice(game.legal_moves()))
    return game


def picture(game):
    return "/".join("".join(".XO"[cell] for cell in row) for row in game.board)


@pytest.mark.parametrize("size", [(1, 1, 1), (1, 4, 2), (4, 1, 2), (3, 3, 3), (9, 7, 4)], ids=str)
def test_a_printed_game_reads_back(size):
    rng = random.Random(1)
    for _ in range(300):
        game = random_game(rng, *size)
        assert TicTacToe.from_board(str(game), k=game.k) == game


@pytest.mark.parametrize("size", [(3, 3, 3), (4, 4, 3), (3, 4, 3), (6, 7, 4), (11, 11, 5)], ids=str)
def test_a_print_is_read_rightly_or_refused(size):
    rng, refused = random.Random(2), 0
    for _ in range(3000):
        game, (print_board, sign) = random_game(rng, *size), printer(rng)
        text, with_rules = print_board(game.board), {"rules": game.rules}
        # Strokes may also be rules, and numbers labels, so only these signs leave no doubt.
        is_certain = sign in (".", "*", "·", "None") and not all(map(all, game.board))
        for options in [with_rules, {"k": game.k}] + [{}] * (size == (3, 3, 3)):
            try:
                assert TicTacToe.from_board(text, **options) == game, (text, options)
            except ttt.BoardFormatError:
                assert not is_certain, (text, options)
                refused += options is with_rules
    assert refused < 200


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["board"])[:40])
def test_cases(case):
    """Each has a board, any options, and what it reads as or the words of its refusal."""
    options = {name: case[name] for name in ("k", "marks") if name in case}
    if "rules" in case:
        rows, cols, k = case["rules"]
        options["rules"] = ttt.Rules(rows, cols=cols, k=k)
    if "reads" in case:
        assert picture(TicTacToe.from_board(case["board"], first=None, **options)) == case["reads"]
    else:
        with pytest.raises(ttt.BoardFormatError, match=re.escape(case["error"])):
            TicTacToe.from_board(case["board"], first=None, **options)


@pytest.mark.parametrize(
    "board",
    [
        (["x", None, ""], ["O", "X", " "], [".", "_", "o"]),
        map(iter, BOARD),
        np.array(BOARD).ravel(),
        np.array(BOARD, ">i2"),
        np.array(BOARD, np.float32),
        np.array([[*"X  "], [*"OX "], [*"  O"]]),
        memoryview(np.array(BOARD)),
    ],
    ids=lambda board: type(board).__name__,
)
def test_containers(board):
    assert TicTacToe.from_board(board).board == BOARD


def test_what_json_cannot_hold_is_refused_too():
    with pytest.raises(ttt.BoardFormatError, match="line 2, column 2"):
        TicTacToe.from_board("X..\n.\ud800.\n...")
    with pytest.raises(ttt.BoardFormatError, match="not ndarray"):
        TicTacToe.from_board(np.zeros((3, 3, 2)))
    with pytest.raises(TypeError, match="marks is a string or a sequence, not int"):
        TicTacToe.from_board("X...", marks=3)


@pytest.mark.parametrize("size", [(4, 4, 3), (4, 3, 3), (6, 7, 4)], ids=str)
def test_a_damaged_row_is_never_dropped(size):
    rng = random.Random(3)
    for _ in range(1000):
        game = random_game(rng, *size)
        gap, frame = rng.choice([("", ""), (" ", ""), (",", ""), (" | ", "|")])
        rows = [list(row) for row in picture(game).split("/")]
        row = rng.choice([rows[0], rows[-1]])
        if rng.random() < 0.5:
            row[-1] += rng.choice([" wins", "  best move"])
        else:
            row[rng.randrange(game.cols)] = rng.choice(["?", "q", "qq", "#REF!", "é"])
        text = "\n".join(frame + gap.join(row) + frame for row in rows)
        with pytest.raises(ttt.BoardFormatError):
            TicTacToe.from_board(text, k=game.k, first=None)


@pytest.mark.parametrize("board", [None, 5, b"X...", {1: "X"}, {"X"}])
def test_not_a_board(board):
    with pytest.raises(TypeError, match=type(board).__name__):
        TicTacToe.from_board(board)


def test_who_began():
    def read(text, first):
        game = TicTacToe.from_board(text, first=first)
        return game.first, game.turn, game.winner

    assert read("O........", 2) == read("O........", None) == (2, 1, 0)
    assert read("XO.......", 2) == (2, 2, 0)
    assert read("XO.......", None) == read(".........", None) == (1, 1, 0)
    assert read("OO.XXXOO.", None) == (2, 2, 1)
    with pytest.raises(ttt.ImpossibleBoardError, match=r"O has moved too often.* first"):
        read("O........", 1)
    with pytest.raises(ttt.InvalidPlayerError, match="not 0"):
        read("X........", 0)
    with pytest.raises(ttt.TicTacToeError, match="from 1 to 3, not -1"):
        TicTacToe.from_board("X........", k=-1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: " " * ((128 << 20) + 1),
        lambda: "|" * (40 << 20),
        lambda: "[" * 9,
        lambda: "\n".join(["." * 1025] * 1024),
        lambda: itertools.repeat("X"),
        lambda: itertools.repeat("X" * 10**6),
        lambda: [itertools.repeat(0)],
        lambda: np.broadcast_to(0, (10**8, 10**8)),
    ],
)
def test_limits(make):
    with pytest.raises(ttt.LimitError):
        TicTacToe.from_board(make(), k=3)


def test_trimmed_rows_are_not_padded_past_the_limit():
    with pytest.raises(ttt.LimitError):
        TicTacToe.from_board("X" + " " * 50_000 + "\nX" * 50_000, rules=ttt.Rules(50_001, k=3))


def test_the_largest_board_reads():
    game = TicTacToe(1024, k=5)
    game.play(1023, 1023)
    assert TicTacToe.from_board(str(game), k=5) == game
    assert TicTacToe.from_board("[" * 8 + "1" + "]" * 8).winner == 1


def test_a_wide_board_under_its_labels_reads():
    labels = " ".join(map(str, range(1, 200_001)))
    assert TicTacToe.from_board(f"{labels}\nX{' .' * 199_999}", k=3).cols == 200_000


def test_keys():
    left, right = TicTacToe.from_board("X........"), TicTacToe.from_board("..X......")
    assert len({left.key(), right.key(), left.copy().key()}) == 2
    assert left.key(canonical=True) == right.key(canonical=True)
    assert type(left.key()) is bytes
    with pytest.raises(ttt.LimitError):
        TicTacToe(1025).key()


@pytest.mark.parametrize(
    "letters", ["\u03a7\u039f", "\u0425\u041e", "\u0445\u043e", "\uff38\uff2f"]
)
def test_homoglyphs_are_x_and_o(letters):
    text = "XOX\n...\n.O.".replace("XOX", letters + letters[0])
    assert picture(TicTacToe.from_board(text, k=3)) == "XOX/.../.O."


@pytest.mark.parametrize(
    ("text", "k"),
    [
        ("AZA\n...\n...", 3),
        ("...\n...\n黑白黑", 3),
        ("qzq\n---\n---", 3),
        ("3 qzq\n2 ...\n1 ...", 3),
        ("a ....\nb ....\nc qz.q", 3),
        ('"...",\n"...",\n"qzq"', 3),
        ("red blue red\n. . .\n. . .", 3),
        ("qzq\n\n\n...\n\n\n...", 3),
        ("qzqz\n\n....", 2),
        ("qzq\n \n...\n...", 3),
        ("qzqz\nzqzq\nqzqz\n....", None),
        ("qzqz\n O  \n    \nXX  \n", None),
    ],
)
def test_row_of_unknown_symbols_is_not_dropped_as_a_caption(text, k):
    with pytest.raises(ttt.BoardFormatError, match="damaged row"):
        TicTacToe.from_board(text, k=k, first=None)


@pytest.mark.parametrize("caption", ["Board", "Game 1", "X to move", "Ход игрока", "qzqzq\n"])
def test_caption_that_cannot_be_a_row_is_dropped(caption):
    assert picture(TicTacToe.from_board(f"{caption}\nX....\n.....", k=3)) == "X..../....."
