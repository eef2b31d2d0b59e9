"""`ttt play`, through a pipe and on a terminal."""

import os
import re
import shlex
import stat

import pexpect
import pytest

from tools import TTT, command, heed_ctrl_c, unix
from ttt import TicTacToe

PEOPLE = ["play", "--o", "human"]


def terminal(*arguments, **variables):
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    return pexpect.spawn(
        TTT[0], [*TTT[1:], *arguments], env=env, encoding="utf-8", preexec_fn=heed_ctrl_c
    )


def ending(child):
    """The exit status and the last of the output."""
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus, child.before


def moves_after(typed, *arguments, **options):
    """The game's moves once these lines have been typed, and the complaints."""
    status, output, errors = command(*arguments, typed=typed + b"\nsave -\n", **options)
    assert status == 0
    assert "\x1b" not in output + errors
    return TicTacToe.from_json(re.findall("^{.*", output, re.M)[-1]).history, errors.splitlines()


@unix
def test_a_game_against_the_computer_in_colour():
    child = terminal("play")
    for typed, seen in [("a1", "O played b2"), ("undo", "X to move: "), ("c3", "O played b2")]:
        child.sendline(typed)
        child.expect_exact(seen)
    child.expect_exact("\x1b[1;31;4mO\x1b[0m")
    while child.expect(["X to move: ", "Draw"]) == 0:
        child.sendline("hint")
        child.expect(r"Hint: (\w\d)")
        hint = child.match[1]
        child.expect("X to move: ")
        child.sendline(hint)
    assert ending(child)[0] == 0


@unix
@pytest.mark.parametrize("variables", [{}, {"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_the_winning_line_stands_out_unless_colour_is_off(variables):
    status, output = ending(terminal("play", "-n", "2", "--x", "easy", **variables))
    assert status == 0
    assert output.count(";7mX") == (0 if variables else 2)
    assert ("\x1b" in output) == (not variables)


@unix
@pytest.mark.parametrize("keys", ["\x03", "\x04", "quit\n"])
def test_ways_to_leave(keys):
    child = terminal("play")
    child.expect("X to move: ")
    child.send(keys)
    assert ending(child)[0] == 0


@unix
def test_a_piped_board_is_played_from_the_keyboard():
    child = pexpect.spawn(
        "sh", ["-c", f"echo XX./OO./... | {shlex.join(TTT)} play -"], encoding="utf-8"
    )
    child.expect("X to move: ")
    child.sendline("c1")
    assert "Winner X at row[1]" in ending(child)[1]


@unix
def test_ctrl_c_while_the_computer_thinks():
    child = terminal("play", "-n", "15", "-k", "5", "--x", "hard")
    child.expect("X played")
    child.sendintr()
    assert ending(child)[0] == 0


@unix
def test_solve_shows_progress_and_stops_at_ctrl_c():
    child = terminal("solve", "-n", "15", "-k", "5")
    child.expect(r"Solving: [\d,]+ positions")
    child.sendintr()
    assert ending(child)[0] == 130


def test_ways_to_type_a_cell():
    typed = b"\xef\xbb\xbfb3\r\n  AB1 \n3 1\n2,28\n1 , 2\nz2\n\naa3"
    moves, errors = moves_after(typed, *PEOPLE, "--cols", "28", "-k", "9")
    assert [move[:2] for move in moves] == [
        (2, 1),
        (0, 27),
        (2, 0),
        (1, 27),
        (0, 1),
        (1, 25),
        (2, 26),
    ]
    assert errors == []


def test_a_mistake_costs_nothing():
    mistakes = {
        b"B2": "b2 already holds X",
        b"d1": "d1 is off the board, which runs from a1 to c3",
        b"0 1": "0 1 is off the board",
        b"a0": "a0 is off the board",
        b"-1 1": "is not a cell",
        b"11": "is not a cell",
        b"1 2 3": "is not a cell",
        b"undo 2": "is not a cell",
        b"a" + b"9" * 9999: "is off the board",
        "a²".encode(): "is not a cell",
        b"\x1b[2J\xff\0": "is not a cell",
        b"save": "needs a file's name",
    }
    moves, errors = moves_after(b"\n".join([b"b2", *mistakes]), *PEOPLE)
    assert moves == [(1, 1, 1)]
    for error, cause in zip(errors, mistakes.values(), strict=True):
        assert cause in error
        assert len(error) < 100


def test_undo_stops_at_the_computers_opening():
    moves, errors = moves_after(b"undo", "play", "--first", "o")
    assert [player for _, _, player in moves] == [2]
    assert errors == ["there is no move of yours to undo"]
    assert moves_after(b"a1\nb1\nundo", *PEOPLE)[0] == [(0, 0, 1)]


@unix
def test_a_saved_game_goes_on(tmp_path):
    (tmp_path / "link").symlink_to("My Game")
    moves_after(b'a1\nsave "My Game"', *PEOPLE, cwd=tmp_path)
    (tmp_path / "My Game").chmod(0o640)
    moves_after(
        b"b2\nSAVE ~/link", *PEOPLE, "link", cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}
    )
    assert TicTacToe.from_json((tmp_path / "My Game").read_text()).history == [(0, 0, 1), (1, 1, 2)]
    assert stat.S_IMODE((tmp_path / "My Game").stat().st_mode) == 0o640
    assert sorted(os.listdir(tmp_path)) == ["My Game", "link"]


def test_a_name_in_any_script_is_saved_in_the_home_and_opened_from_it(tmp_path):
    env = os.environ | {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    output = command(*PEOPLE, typed="a1\nsave ~/五目.sgf\nb2\nsave ~/五目.sgf", env=env)[1]
    assert output.count("Saved to ~/五目.sgf\n") == 2
    assert os.listdir(tmp_path) == ["五目.sgf"]
    assert moves_after(b"", *PEOPLE, "~/五目.sgf", env=env)[0] == [(0, 0, 1), (1, 1, 2)]


@pytest.mark.parametrize(("answer", "is_replaced"), [("", False), ("\n", False), ("Y\n", True)])
def test_save_asks_before_it_replaces_a_file(tmp_path, answer, is_replaced):
    library = "(;SZ[3]C[notes];B[bb](;W[aa])(;W[ab]))"
    (tmp_path / "a.sgf").write_text(library)
    output = command(*PEOPLE, "a.sgf", typed=f"save a.sgf\n{answer}", cwd=tmp_path)[1]
    assert "Replace a.sgf? [y/N]" in output
    assert ((tmp_path / "a.sgf").read_text() != library) == is_replaced


@unix
def test_save_replaces_its_own_file_until_something_else_does(tmp_path):
    child = terminal(*PEOPLE, HOME=str(tmp_path))
    for _ in range(2):
        child.sendline("save ~/a.sgf")
        child.expect("Saved to")
    (tmp_path / "a.sgf").write_text("notes")
    child.sendline("save ~/a.sgf")
    child.expect("Replace")
    child.sendeof()
    assert (ending(child)[0], (tmp_path / "a.sgf").read_text()) == (0, "notes")


@unix
def test_a_failed_save_loses_neither_the_game_nor_the_older_file(tmp_path):
    def fill_the_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    (tmp_path / "older").write_text("kept")
    os.mkfifo(tmp_path / "pipe")
    typed = b"a1\nsave older\ny\nsave pipe\nsave .\nsave no/folder\nsave new/\nsave a\0b\nb2"
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    moves, errors = moves_after(typed, *PEOPLE, cwd=tmp_path, env=env, preexec_fn=fill_the_disk)
    assert moves == [(0, 0, 1), (1, 1, 2)]
    assert [error.startswith("cannot save to ") for error in errors] == [True] * 6
    assert (tmp_path / "older").read_text() == "kept"
    assert sorted(os.listdir(tmp_path)) == ["older", "pipe"]


def test_with_gravity_a_person_types_a_column():
    flags = [*PEOPLE, "--game", "connect4", "-n", "2"]
    moves, errors = moves_after(b"4\n4\n4\n8\n0\nd\nb2\n 7 ", *flags)
    assert moves == [(1, 3, 1), (0, 3, 2), (1, 6, 1)]
    assert errors == [
        "column 4 is full",
        "column 8 is off the board, which runs from 1 to 7",
        "column 0 is off the board, which runs from 1 to 7",
        "'d' is not a column, from 1 to 7",
        "b2 has a free cell below it",
    ]
    output = command("play", "--game", "connect4", "--o", "easy", typed="4\n")[1]
    assert re.search(r"O played column \d\n\n  1 2 3 4 5 6 7\n  \. \.", output)


def test_a_forbidden_cell_is_marked_and_refused():
    flags = [*PEOPLE, "--variant", "renju", "-n", "2", "--cols", "6"]
    typed = "a1 a2 b1 b2 c1 c2 e1 e2 f1 f2 d1".replace(" ", "\n")
    status, output, errors = command(*flags, typed=typed)
    assert (status, errors) == (0, "d1 is forbidden: X would lose by the overline\n")
    assert " 1  X X X - X X\n" in output
    assert "Forbidden for X (-): d1\n" in output


def test_a_forbidden_move_is_played_if_there_is_no_other(tmp_path):
    (tmp_path / "board").write_text("XXX.XXO\nOOXOOXO\nOXOOXOX\n")
    output = command(*PEOPLE, "--variant", "renju", tmp_path / "board", typed="d3\n")[1]
    assert output.endswith("Winner O by a forbidden overline\n")


def test_analyze_lists_the_candidates_and_makes_no_move():
    typed = "a1\na2\nb1\nb2\nanalyze\nc1\n"
    status, output, errors = command("play", "--o", "human", typed=typed)
    assert (status, errors) == (0, "")
    assert re.search(r"X X 1\n.*O O 2\n(?s:.*)1\. c1 +wins in 1 +c1\n.*2\. c2 +draw", output)
    assert output.endswith("Winner X at row[1]\n")
