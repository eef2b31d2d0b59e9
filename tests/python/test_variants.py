"""What the binding adds to the variants. Core's tests hold their rules to a plain referee."""

import copy
import json
import pickle
import re

import numpy as np
import pytest

import ttt
from tools import ROOT
from ttt import CONNECT_FOUR, GOMOKU, RENJU, Rules, TicTacToe
from ttt._words import VARIANTS
from ttt.batch import Batch, encode

SAVED = ROOT / "tests/data/saved"
STRIP = Rules(2, cols=7, variant="renju")
# X's next mark at (0, 3) is an overline.
BEFORE_A_FOUL = [(row, col) for col in (0, 1, 2, 4, 5) for row in (0, 1)]


def test_rules_are_values():
    assert [
        (rules.rows, rules.cols, rules.k, rules.variant) for rules in (CONNECT_FOUR, GOMOKU)
    ] == [
        (6, 7, 4, "gravity"),
        (15, 15, 5, "exact"),
    ]
    assert (
        len({RENJU, Rules(15, variant="renju"), TicTacToe(15, variant="renju").rules, GOMOKU}) == 2
    )
    assert eval(repr(CONNECT_FOUR)) == copy.deepcopy(CONNECT_FOUR) == CONNECT_FOUR != (6, 7, 4)
    for protocol in range(6):
        assert pickle.loads(pickle.dumps(RENJU, protocol)) == RENJU
    with pytest.raises(AttributeError):
        RENJU.k = 4


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: Rules(3, variant="Exact"), ttt.TicTacToeError, "or 'gravity', not 'Exact'"),
        (lambda _: TicTacToe(3, variant=1), TypeError, "str"),
        (lambda _: Rules(15, k=4, variant="renju"), ttt.TicTacToeError, "k must be 5"),
        (lambda _: Rules(33, variant="renju"), ttt.LimitError, "1024 cells, not 33x33"),
        (lambda _: TicTacToe(RENJU, k=5), ttt.TicTacToeError, "leave out"),
        (lambda _: Batch(1, RENJU, variant="exact"), ttt.TicTacToeError, "leave out"),
        (lambda _: TicTacToe(3).drop(0), ttt.TicTacToeError, "only with gravity"),
        (lambda game: game.drop(0), ttt.OccupiedError, "column 0 is full"),
        (lambda game: game.drop(-1), ttt.OutOfBoundsError, "column -1 is off the 2x3 board"),
        (lambda game: game.play(0, 1), ttt.FloatingMoveError, "(0, 1) would float"),
        (lambda game: game.move_many([(1, 1), (0, 2)]), ttt.FloatingMoveError, "(0, 2)"),
        (lambda game: game.can_win(3), ttt.InvalidPlayerError, "not 3"),
        (lambda game: game.rules.cell_name(-1, 0), ttt.OutOfBoundsError, "(-1, 0)"),
        (lambda game: game.rules.parse_cell("d1"), ttt.OutOfBoundsError, "from a1 to c2"),
        (lambda game: game.rules.parse_cell("\x1b"), ttt.TicTacToeError, r"'\u{1b}' is not a cell"),
        (
            lambda game: game.from_board("X../...", rules=game.rules),
            ttt.ImpossibleBoardError,
            "floats",
        ),
        (lambda game: game.from_board("....", rules=game.rules), ttt.BoardFormatError, "for 2x3"),
        (lambda game: game.from_board("...", rules=game.rules, k=2), ttt.TicTacToeError, "k is 2"),
        (lambda game: Batch(1, game.rules).step([3]), ttt.OutOfBoundsError, "column 3 is off"),
        (lambda game: encode([game, TicTacToe(2, cols=3, k=3)]), ttt.TicTacToeError, "k=3 gravity"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, error, words):
    game = TicTacToe(2, cols=3, k=3, variant="gravity")
    assert [game.drop(0), game.drop(col=np.int8(0))] == [0, 0]
    with pytest.raises(error) as refusal:
        call(game)
    assert refusal.type is error
    assert words in str(refusal.value)
    assert game.history == [(1, 0, 1), (0, 0, 2)]


def test_a_forbidden_move_loses():
    game = TicTacToe(STRIP, first=2)
    game.move_many(BEFORE_A_FOUL)
    assert game.forbidden_moves() == [(0, 3)]
    assert (game.play(0, 3), game.winning_lines, game.forbidden_moves()) == (1, [], [])
    assert repr(game) == "<TicTacToe 2x7 k=5 renju moves=11: Winner X by a forbidden overline>"
    assert TicTacToe.from_board(game.board, rules=STRIP, first=2) == game
    assert (game.can_win(1), game.can_win(2)) == (True, False)


def test_cell_names():
    assert GOMOKU.cell_name(0, 8, from_bottom=True) == "i15"
    assert (GOMOKU.parse_cell("H12"), GOMOKU.parse_cell("H12", from_bottom=False)) == (
        (3, 7),
        (11, 7),
    )
    every = ttt.Rules(5), ttt.Rules(6, k=4), ttt.Rules(6, k=5), ttt.CONNECT_FOUR
    assert [rules.cell_name(0, 0) for rules in every] == ["a1", "a1", "a6", "a6"]


def test_a_new_game_shares_nothing_with_one_that_was_freed():
    for rules, first in (STRIP, 1), (STRIP, 1), (STRIP, 2), (GOMOKU, 2):
        game = TicTacToe(rules, first=first)
        assert (game.rules, game.first, game.history, game[0, 0]) == (rules, first, [], 0)
        assert game.move_many([*BEFORE_A_FOUL, (0, 3)]) == (3 - first if rules == STRIP else 0)
        del game


class House(TicTacToe):
    def __init__(self):
        super().__init__(CONNECT_FOUR)
        self.rules = self.last_move = self.ending = "no sulking"


class Club(Batch):
    def __init__(self):
        super().__init__(1, CONNECT_FOUR)
        self.rules = "no sulking"


def test_a_subclass_may_have_rules_of_its_own():
    game, batch = pickle.loads(pickle.dumps((House(), Club())))
    assert game.rules == game.last_move == game.ending == batch.rules == "no sulking"
    assert encode([game])[1].shape == batch.reset().action_mask.shape == (1, 7)
    assert "gravity" in game._repr_svg_()


def test_a_foul_is_named_before_it_is_made_and_after():
    game = TicTacToe(STRIP)
    assert (game.last_move, game.ending) == (None, None)
    game.move_many(BEFORE_A_FOUL)
    assert [game.foul(0, col) for col in (2, 3, 6)] == [None, "overline", None]
    assert (game.play_action(3), game.last_move, game.ending) == (2, (0, 3, 1), "overline")
    with pytest.raises(ttt.OutOfBoundsError, match=r"\(-1, 0\)"):
        game.foul(-1, 0)
    ended = [TicTacToe.from_board(board) for board in ("XXX/OO./...", "XOX/XOO/OXX")]
    assert [game.ending for game in ended] == ["line", "full board"]


def test_an_action_is_a_cell_or_a_column():
    game, wide = TicTacToe(CONNECT_FOUR), TicTacToe(2, cols=5, k=3)
    assert game.play_action(6) == wide.play_action(np.int64(6)) == 0
    assert (game.last_move, wide.last_move) == ((5, 6, 1), (1, 1, 1))
    for action in -1, 10, 10**30:
        with pytest.raises(ttt.OutOfBoundsError, match=f"action {action} is off"):
            wide.play_action(action)


def test_the_front_ends_have_words_for_every_variant():
    with pytest.raises(ttt.TicTacToeError) as refusal:
        Rules(3, variant="")
    assert re.findall(r"'(\w+)'", str(refusal.value)) == list(VARIANTS)


def test_a_batch_rewards_a_foul_and_resumes_after_one():
    batch = Batch(2, STRIP)
    for row, col in BEFORE_A_FOUL:
        batch.step([row * 7 + col] * 2)
    step = batch.step([3, 10])
    assert (step.reward.tolist(), step.done.tolist()) == ([-1, 0], [True, False])
    twin = pickle.loads(pickle.dumps(batch))
    assert twin.rules == STRIP
    assert twin.step([3, 3]).turn.tolist() == batch.step([3, 3]).turn.tolist() == [2, 1]


def test_stored_variants_open():
    text = (SAVED / "variant-1.json").read_text()
    game = TicTacToe.from_json(text)
    assert (game.rules, game.first, game.winner) == (STRIP, 2, 1)
    assert json.loads(game.to_json()) == json.loads(text)
    rules, twin, batch = pickle.loads((SAVED / "variant-1.pickle").read_bytes())
    assert (rules, twin.history, twin, batch.rules) == (CONNECT_FOUR, game.history, game, STRIP)
    assert batch.final_observation().sum() == 22
    assert batch.step([3, 3]).turn.tolist() == [2, 1]
