"""Records as FILE, where row 1 is, `ttt analyze` and `ttt review`."""

import json
import random
from functools import cache

import pexpect
import pytest

from tools import TTT, command, unix
from ttt import TicTacToe, review

FOUR = "h8 a1 h9 a2 h10 a3 h11 c1"
UPWARD = "3 X X .\n2 O O .\n1 . . .\n"


def output(line, typed):
    status, printed, errors = command(*line.split(), typed=typed)
    return errors if status else printed


@pytest.mark.parametrize(
    ("text", "flags", "rules"),
    [
        ("h8 i9", "--game freestyle", "15x15 board, k=5\n"),
        ("```\n1. h8 i9\n```", "--variant renju", "15x15 board, k=5, renju"),
        ("b2 a1", "-n 3", "3x3 board, k=3"),
        ("b2 a1", "-n 19", "19x19 board, k=5"),
        ("Piskvorky 20x20, 1:1, 0\n1,1,0\n2,2,0\n1,2,0", "-k 4", "20x20 board, k=4"),
        ("(;SZ[3])(;SZ[9];B[aa];W[bb])", "--index 1 --from-top", "9x9 board, k=5"),
        ("10 12", "-n 5 --cols 12 -k 4 --variant gravity", "5x12 board, k=4, gravity"),
        ("1221", "--variant gravity -n 6", "6x7 board, k=4, gravity"),
        ("X,O,\nX,,\n", "-n 2", "2x2 board, k=2"),
        ("X,O,\n,,\n", "-n 2 -k 2", "2x3 board, k=2"),
        ("X,O,\n,,\n", "-n 2 --cols 2 -k 2", "2x2 board, k=2"),
    ],
)
def test_flags_give_what_a_file_does_not(text, flags, rules):
    assert f"\n\n{rules}" in output(f"judge - {flags}", text)


@pytest.mark.parametrize(
    ("line", "typed", "words"),
    [
        ("judge -", "1 2 1\n2 1\n1 2 2", "line 2, column 1: this row has 2 cells"),
        ("judge -", "X . .\n. . .", "the board is 2x3, and not square; give -k or --game"),
        ("judge -", "h8 i9", "which game it is; give --game, or -n and -k"),
        ("judge -", "4453\n4455", "one whose lines need joining; --index can pick"),
        ("judge - --index 0", "X../.../...", "cannot use --index: it has no meaning for a board"),
        ("judge -", "4 4 5 1-0", "6x7 board"),
        ("judge - -n 15 -k 5", "h8 i9 what", "line 1, column 7: 'what' is not a cell"),
        ("judge - --game gomoku", "(;RU[4])", "the record is renju, but the rules are exact"),
        ("judge - --marks 0,1,-1", "0 0\n1 -1", "Winner X at row[1]"),
        ("judge - --marks AB_", "AA\nB_", "Winner X at row[1]"),
        ("analyze -", "(;GM[1]SZ[15];B[hh])", "or renju; give --game"),
        ("solve - -n 15 -k 5", FOUR, "Move: h12"),
        ("solve - -n 15 -k 5 --from-top", FOUR.replace("c1", "h7"), " 1  O . ."),
        ("solve -", UPWARD, "Move: c3"),
        ("solve - --from-top", UPWARD, "Move: c1"),
        ("solve - --from-bottom", "XX./OO./...", "Move: c3"),
        ("judge -", "3 X X X\n2 O O .\n1 . . .", " 1  . . .\n\n3x3 board, k=3\nWinner X at row[3]"),
        ("play -n 6 -k 5 --o human", "a1\nsave -", '"moves":[[5,0,1]]'),
        ("play --game gomoku --o human", "a1", " 1  X . . ."),
        ("play --game gomoku --o human", "a1\n2 1\nsave -", '"moves":[[14,0,1],[13,0,2]]'),
        ("play --game gomoku --o human --from-top", "a1\nsave -", '"moves":[[0,0,1]]'),
        ("review -", "XX./OO./...", "a board does not show its moves"),
    ],
)
def test_commands(line, typed, words):
    assert words in output(line, typed)


def test_play_counts_from_the_top_after_a_board(tmp_path):
    (tmp_path / "board").write_text(UPWARD)
    assert "Winner X at row[1]" in output(f"play {tmp_path}/board", "c1")


@pytest.mark.parametrize(("name", "start"), [("a.PSQ", "Piskvorky 15x15"), ("a.sgf", "(;FF[4]")])
def test_save_goes_by_the_extension(tmp_path, name, start):
    output("play --game gomoku --o human", f"h8\ng9\nsave {tmp_path / name}")
    text = (tmp_path / name).read_text()
    assert text.startswith(start)
    assert TicTacToe.from_record(text).to_record() == "h8 g9"


@cache
def value(saved):
    """Plain negamax, for the side to move."""
    game = TicTacToe.from_board(saved)
    if game.is_over:
        return -bool(game.winner)
    return max(-value(after(game, cell)) for cell in game.legal_moves())


def after(game, cell):
    game = game.copy()
    game.play(*cell)
    return str(game)


def test_a_review_agrees_with_negamax():
    rng = random.Random(1)
    for _ in range(100):
        game, positions = TicTacToe(3), []
        while not game.is_over and rng.random() < 0.9:
            positions.append(game.copy())
            game.play(*rng.choice(game.legal_moves()))
        found, values = review(game, time_limit=60), [value(str(each)) for each in positions]
        assert [move.score for move in found.moves] == values
        for position, move in zip(positions, found.moves, strict=True):
            assert -value(after(position, move.best)) == move.score
            assert (move.better is None) == (-value(after(position, move.move)) == move.score)
        loser = {-1: game.turn, 0: None, 1: 3 - game.turn}[value(str(game))]
        chances = [i for i, before in enumerate(values) if i % 2 + 1 == loser and before > -1]
        assert (found.loser, found.losing_move) == (loser, max(chances, default=None))


def test_a_review_leaves_out_what_was_set_up():
    text = "(;SZ[3]AB[aa][ba]AW[ab]PL[W];W[bb];B[ca])"
    found = json.loads(output("review - -k 3 --json", text))
    assert [move["score"] for move in found["moves"]] == [None, None, None, -1, 1]
    assert (found["loser"], found["losing_move"]) == (2, None)


@unix
def test_a_review_shows_its_progress_on_a_terminal(tmp_path):
    (tmp_path / "game").write_text("b2 b1 a1")
    shown = pexpect.run(f"{' '.join(TTT)} review -n 3 {tmp_path}/game", encoding="utf-8")
    assert "Reviewing: 3 of 3 moves" in shown
    assert "O lost the game at move 2, b1. Better was " in shown


def test_a_review_names_the_players_as_text_and_shows_the_better_line():
    shown = output("review -", "(;SZ[3]PB[Ann\x1b]PW[Bo];B[bb];W[ba];B[aa])")
    assert "X: Ann\\x1b\nO: Bo\n" in shown
    assert "Bo (O) lost the game at move 2, b1." in shown
    assert len(shown.split("The better line: ")[1].split()) == 8


def test_a_review_without_a_proof_says_probably():
    shown = output("review - --game gomoku --time-limit 0", "h8 a1 h9 a2 h10 a4 h11 c1 h12")
    assert "<- probably the losing move" in shown
    assert "O probably lost the game at move" in shown


def test_analyze_shows_the_candidates_on_the_board_and_as_a_table():
    assert output("analyze - --top 2", "XX./OO./...").splitlines() == [
        "    a b c",
        " 1  X X 1",
        " 2  O O 2",
        " 3  . . .",
        "",
        "3x3 board, k=3",
        "X to move",
        "",
        "     Move      Score  Line",
        "  1. c1    wins in 1  c1",
        "  2. c2         draw  c2 c1 a3 b3 c3",
    ]


def test_analyze_gives_every_column_with_gravity():
    found = json.loads(output("analyze - --json --time-limit 0", "4453"))["candidates"]
    assert sorted(each["move"][1] for each in found) == list(range(7))
    assert set(found[0]) == {"move", "line", "score", "value", "plies"}
    assert "from 1 up, not '0'" in output("analyze --top 0", "")
    assert "the game is over" in output("analyze -", "XXX/OO./...")
