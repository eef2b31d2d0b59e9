"""`ttt judge` and `ttt solve`, and what all commands share."""

import json
import os
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tools import IS_WINDOWS, ROOT, TTT, VERSION, command, run, unix
from ttt import TicTacToe

WON = "X.O\nOO.\nXXX\n"
SAVED = '{"format": 1, "rows": 2, "cols": 3, "k": 2, "moves": [[0, 0, 1], [1, 2, 2]]}'


def answer(*arguments, typed=""):
    status, output, errors = command(*arguments, "--json", typed=typed)
    assert (status, errors) == (0, "")
    return json.loads(output)


def test_the_installed_program_is_the_same():
    program = Path(sysconfig.get_path("scripts"), "ttt")
    assert run(program, "--version") == run(*TTT, "--version") == f"ttt {VERSION}\n"
    assert all(
        name in run(program, "--help") for name in ("play", "web", "judge", "solve", "review")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("text", "verdict"), [(WON, "Winner X at row[3]"), (SAVED, "X to move")])
def test_files_as_windows_saves_them(encoding, text, verdict, tmp_path):
    file = tmp_path / "a game.txt"
    file.write_text("\ufeff" + text, encoding, newline="\r\n")
    assert command("judge", file) == command("judge", "-", typed=text)
    assert command("judge", "-", typed=file.read_bytes())[1].endswith(f"{verdict}\n")


def test_a_board_in_braces_is_no_saved_game():
    assert answer("judge", "-", typed='{{"X", "X"},\n {"O", "."}}')["winner"] == 1


def test_json_of_a_win_with_two_lines():
    row = {"kind": "row", "start": [0, 0], "end": [0, 2], "cells": [[0, 0], [0, 1], [0, 2]]}
    found = answer("judge", "-", "-k", "3", "--first", "any", typed="OOO.\nO.X.\nO...")
    assert [line["kind"] for line in found["winning_lines"]] == ["row", "column"]
    assert found.pop("winning_lines")[0] == row
    rules = {"rows": 3, "cols": 4, "k": 3, "turn": 1}
    assert found == rules | {"winner": 2, "is_over": True, "is_draw": False}


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (3, 3), (15, 15), (2, 30), (120, 4)])
def test_a_printed_board_reads_back(rows, cols):
    game = TicTacToe(rows, cols=cols, k=max(rows, cols))
    game.move_many({(rows - 1, cols - 1), (0, 0), (0, cols // 2)})
    _, output, _ = command("judge", "-", typed=game.to_json())
    assert TicTacToe.from_board(output, k=game.k) == game


def test_a_game_too_large_to_print_is_still_judged():
    game = TicTacToe(1_000_000, k=1)
    game.play(999_999, 0)
    status, output, _ = command("judge", "-", typed=game.to_json())
    assert status == 0
    assert output.endswith("1000000x1000000 board, k=1\nWinner X at row[1000000]\n")


def test_solve():
    found = answer("solve", "-", "--first", "o", typed="XX./OO./...")
    assert (found["value"], found["move"], found["turn"]) == (1, [1, 2], 2)
    assert answer("solve")["value"] == 0
    assert answer("solve", "-n", "3", "--cols", "4", "-k", "3")["value"] == 1
    assert "O loses with perfect play" in command("solve", "-", typed="XO./.X./...")[1]


@pytest.mark.parametrize(
    ("line", "typed", "cause"),
    [
        ("judge nowhere", "", "nowhere: No such file"),
        ("judge \x1b[2J", "", r"\x1b[2J: " + ("Invalid" if IS_WINDOWS else "No such file")),
        ("judge tests", "", "tests: Is a directory"),
        pytest.param("judge /dev/zero", "", "longer than 128 MiB", marks=unix),
        ("judge -", b"\x89PNG\r\n\x1a\n\0", "not text"),
        ("judge -", WON.encode("utf-16-le"), "not text"),
        ("judge -", "", "standard input: line 1, column 1: found no board"),
        ("judge -", "XXX\nOOO\n...", "both"),
        ("judge -", "O../.../...", "X began; --first can say who began"),
        ("judge -", f"// Ours\n{SAVED}", "saved game: expected a JSON object"),
        ("judge -", SAVED[:-3], "cannot load this saved game"),
        ("judge -", SAVED.replace("1, 2, 2", "0, 0, 2"), "already holds X, in moves[1]"),
        ("judge - -n 4", WON, "the board is 3x3, but the rules are for 4x4"),
        ("judge - --cols 2", SAVED, "--cols is 2"),
        ("judge - -k 3", SAVED, "is for 2 in a row, but the rules are for 3"),
        ("judge - --first o", SAVED, "X began"),
        ("solve -", WON, "the game is over"),
        ("solve -n 33", "", "at most 1024 cells"),
        ("solve -n 15 -k 5 --time-limit 0.3", "", "no proof within the time limit"),
        ("solve --time-limit nan", "", "0 or more seconds"),
        ("play -n 0", "", "not 0x0"),
        ("play --cols 4", "", "needs k"),
        ("play -n 33", "", "at most 1024 cells"),
        ("play -n 2000 --o human", "", "more than 1048576"),
        ("web --no-browser --port 0 -n 33", "", "at most 1024 cells"),
    ],
)
def test_bad_input_is_one_line_and_status_1(line, typed, cause):
    status, output, errors = command(*line.split(), typed=typed, cwd=ROOT)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert cause in errors


@pytest.mark.parametrize(
    "line",
    ["", "judge", "play --x me", "solve -n x", "solve --js", "web --port 65536", "play a \x1b"],
)
def test_bad_usage_is_status_2(line):
    status, output, errors = command(*line.split())
    assert (status, output) == (2, "")
    assert errors.startswith("usage: ttt")
    assert "\x1b" not in errors


@pytest.mark.parametrize("line", ["solve", "play --x easy", "play -n 300 --o human", "--help"])
def test_a_closed_pipe_ends_it_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdin": subprocess.DEVNULL, "stdout": writer, "stderr": subprocess.PIPE}
    done = subprocess.run([*TTT, *line.split()], **streams)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode == 1 or line == "--help"


@unix
@pytest.mark.parametrize(
    ("line", "status"),
    [("play <&-", 0), ("solve >&-", 0), ("judge - <&-", 1), ("judge nowhere 2>&-", 1)],
)
def test_closed_streams(line, status):
    done = subprocess.run(f"{shlex.join(TTT)} {line}", shell=True, capture_output=True)
    assert done.returncode == status
    assert b"Traceback" not in done.stderr
    assert b"nowhere" not in done.stdout


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--game connect4", "6x7 board, k=4, gravity"),
        ("--game connect4 -n 5 -k 3", "5x7 board, k=3, gravity"),
        ("--game gomoku -n 19", "19x19 board, k=5, exact"),
        ("--game renju --variant plain --cols 9", "15x9 board, k=5."),
        ("--variant renju -n 9", "9x9 board, k=5, renju"),
    ],
)
def test_other_flags_override_a_named_game(flags, rules):
    assert command("play", *flags.split())[1].startswith(rules)


def test_a_file_is_read_in_its_variant():
    def judge(text, flags):
        status, output, errors = command("judge", "-", *flags.split(), typed=text)
        return errors if status else output

    overline = "XXXX.\nOO.O.\n"
    assert judge(overline, "-k 3").endswith("Winner X at row[1]\n")
    assert '"variant": "exact", "turn": 2, "winner": 0' in judge(
        overline, "-k 3 --variant exact --json"
    )
    assert "floats" in judge(overline, "-k 3 --variant gravity")
    assert "the rules are for 6x7" in judge(overline, "--game connect4")

    game = TicTacToe(6, cols=7, k=4, variant="gravity")
    game.drop(3)
    shown = judge(game.to_json(), "")
    assert judge(shown.partition("\n\n")[0], "--game connect4") == shown
    assert "is gravity, but the rules are plain" in judge(game.to_json(), "--variant plain")
    assert "is for 6x7, but the rules are for 15x15" in judge(game.to_json(), "--game renju")


def test_a_review_names_black_as_x_whoever_began():
    output = command("review", "-", typed="(;SZ[3]PB[one]PW[two];W[aa];B[bb])")[1]
    assert "X: one\nO: two\n" in output
