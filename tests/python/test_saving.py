import copy
import json
import pickle

import pytest

import ttt
from tools import ROOT
from ttt import TicTacToe

# These files stand for what users have stored. Add to them; never rewrite them.
SAVED = ROOT / "tests/data/saved"
HISTORY = [(3, 4, 2), (0, 0, 1), (0, 1, 1), (2, 3, 2), (1, 2, 2)]
FIELDS = {"format": 1, "rows": 2, "cols": 3, "k": 2, "moves": [[0, 0, 1]]}


class Match(TicTacToe):
    def __init__(self, name):
        super().__init__(4, cols=5, k=3, first=2)
        self.name, self.itself = name, self
        self.move_many(HISTORY)


class Slotted(TicTacToe):
    __slots__ = ("score",)

    def __new__(cls, score):
        return super().__new__(cls)

    def __init__(self, score):
        super().__init__(2)
        self.score = score


class Forgetful(TicTacToe):
    def __getstate__(self):
        return "packed"

    def __setstate__(self, state):
        self.state = state


def is_the_saved_game(game):
    return (game.rows, game.cols, game.k, game.first, game.history) == (4, 5, 3, 2, HISTORY)


def test_format_1_opens():
    assert is_the_saved_game(TicTacToe.from_json((SAVED / "format-1.json").read_text()))
    plain, match = pickle.loads((SAVED / "format-1.pickle").read_bytes())
    assert is_the_saved_game(plain)
    assert is_the_saved_game(match)
    assert (type(plain), type(match), match.name) == (TicTacToe, Match, "final")


def test_a_stored_pickle_whose_json_is_a_call_of_str_opens():
    assert is_the_saved_game(pickle.loads((SAVED / "format-1-str.pickle").read_bytes()))


def test_first_is_saved_only_where_o_begins():
    assert json.loads(TicTacToe.from_json(json.dumps(FIELDS | {"first": 1})).to_json()) == FIELDS
    assert json.loads(TicTacToe(3, first=2).to_json())["first"] == 2


def test_a_file_that_an_editor_saved_again_loads():
    text = json.dumps(json.loads(Match("").to_json()), indent="\t", sort_keys=True)
    assert is_the_saved_game(TicTacToe.from_json("\ufeff\n" + text.replace("\n", "\r\n") + "\r\n"))


@pytest.mark.parametrize(
    ("damage", "error", "words"),
    [
        ({"format": 2, "gravity": True}, ttt.BoardFormatError, "format 2 is unknown"),
        ({"gravity": True}, ttt.BoardFormatError, "unknown field `gravity`"),
        ({"\x1b[2J": 0}, ttt.BoardFormatError, r"`\u{1b}[2J`"),
        ({"rows": "2"}, ttt.BoardFormatError, "line 1 column"),
        ({"rows": 0}, ttt.TicTacToeError, "0x3"),
        ({"cols": 10**7}, ttt.LimitError, "2x10000000"),
        ({"k": 4}, ttt.TicTacToeError, "not 4"),
        ({"first": 3}, ttt.BoardFormatError, "`first`"),
        ({"moves": [[0, 0]]}, ttt.BoardFormatError, "length 2"),
        ({"moves": [[-1, 0, 1]]}, ttt.BoardFormatError, "-1"),
        ({"moves": [[10**30, 0, 1]]}, ttt.BoardFormatError, "line 1 column"),
        ({"moves": [[0, 0, 1], [0, 1, 3]]}, ttt.InvalidPlayerError, "not 3"),
        ({"moves": [[0, 0, 1], [2, 0, 2]]}, ttt.OutOfBoundsError, "(2, 0)"),
        ({"moves": [[0, 0, 1], [0, 0, 2]]}, ttt.OccupiedError, "(0, 0)"),
        ({"moves": [[0, 0, 1], [0, 1, 1], [1, 1, 2]]}, ttt.GameOverError, "won by X"),
        ('{"format": 1, "rows": 2}', ttt.BoardFormatError, "missing field `cols`"),
        ('{"format": 1, "k": 2, "k": 3}', ttt.BoardFormatError, "duplicate field `k`"),
        (json.dumps(FIELDS)[:-2], ttt.BoardFormatError, "EOF"),
        (json.dumps(FIELDS) * 2, ttt.BoardFormatError, "trailing"),
        ("[1, 2, 3, 2, 1, []]", ttt.BoardFormatError, "object"),
        ("[" * 99, ttt.LimitError, "nested"),
    ],
)
def test_a_damaged_file_is_refused(damage, error, words):
    with pytest.raises(error) as refusal:
        TicTacToe.from_json(damage if isinstance(damage, str) else json.dumps(FIELDS | damage))
    assert refusal.type is error
    assert words in str(refusal.value)
    if isinstance(refusal.value, ttt.IllegalMoveError):
        assert refusal.value.index == len(damage["moves"]) - 1


def pickled(protocol):
    return lambda game: pickle.loads(pickle.dumps(game, protocol))


@pytest.mark.parametrize(
    "clone", [TicTacToe.copy, copy.copy, copy.deepcopy, pickled(0), pickled(5)]
)
def test_a_copy_keeps_history_subclass_and_attributes(clone):
    match = Match(["final"])
    twin = clone(match)
    assert is_the_saved_game(twin)
    assert (type(twin), twin.name) == (Match, ["final"])
    is_shallow = clone in (TicTacToe.copy, copy.copy)
    assert (twin.name is match.name) == is_shallow
    assert twin.itself is (match if is_shallow else twin)
    twin.undo()
    assert match.history == HISTORY
    assert clone(Slotted(7)).score == 7
    assert clone(Forgetful(2)).state == "packed"


def test_readers_return_a_plain_game():
    assert type(Match.from_board("X...")) is type(Match.from_json(json.dumps(FIELDS))) is TicTacToe
