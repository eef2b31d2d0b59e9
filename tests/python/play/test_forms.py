"""The page's forms, and the texts that it gives away."""

import re
from html import unescape
from urllib.parse import unquote

import pytest

from ttt._web import forms, link, page

SMALL = "rows=3&cols=3&k=3"
FOUR = "rows=6&cols=7&k=4&variant=gravity"
GOMOKU = "rows=15&cols=15&k=5&variant=exact"
RENJU = "rows=15&cols=15&k=5&variant=renju"
PLAIN = "rows=15&cols=15&k=5"


def submit(query, **values):
    """The link that the form leads to, less its players and its `study`."""
    sent = {name: it if isinstance(it, bytes) else it.encode() for name, it in values.items()}
    view = forms.submit(link.read(query)[0], sent)
    return (
        link.write(view)
        .removeprefix("/?")
        .replace("&x=human&o=hard", "")
        .replace("&study=game", "")
    )


def refusal(query, **values):
    with pytest.raises(forms.Refusal) as caught:
        submit(query, **values)
    return caught.value


@pytest.mark.parametrize(
    ("rows", "cols", "k", "field", "reason"),
    [
        ("6", "7", "9", "k", "k must be a number from 1 to 7"),
        ("3", "", "5000", "k", "k must be a number from 1 to 3,"),
        ("3", "999", "3", "cols", "at most 1024 cells"),
        ("15", "", "", "k", "how many marks in a row"),
        ("", "3", "3", "rows", "how many rows"),
        ("3", "-1", "3", "cols", "must be a number from 1"),
        ("2.5", "", "2", "rows", "must be a number from 1"),
        ("33", "", "5", "rows", "at most 1024 cells"),
        ("99999999", "", "5", "rows", "must be"),
    ],
)
def test_a_refused_game_names_its_field(rows, cols, k, field, reason):
    found = refusal(SMALL, rows=rows, cols=cols, k=k)
    assert (found.field, reason in found.reason) == (field, True), found.reason


def test_a_number_may_begin_with_0():
    assert submit(SMALL, rows="06", cols="07", k="04", variant="gravity") == FOUR


@pytest.mark.parametrize(
    ("current", "text", "opened"),
    [
        (SMALL, "X../.../...", f"{SMALL}&moves=a1&setup=1&analyse=on"),
        (FOUR, "O../.../...", f"{SMALL}&first=o&moves=a1&setup=1&analyse=on"),
        (SMALL, "4453", f"{FOUR}&moves=d6-d5-e6-c6"),
        (SMALL, "(;SZ[19];B[hh])", "rows=19&cols=19&k=5&labels=from-bottom&moves=h8"),
        (GOMOKU, "(;RU[4];B[hh];W[ig])", f"{RENJU}&moves=h8-i7"),
        (SMALL, f" http://localhost:1/?{FOUR}&moves=d6&do=undo#new\r\n", f"{FOUR}&moves=d6"),
        (FOUR, "\ufeff/?moves=a1-b2&at=1", f"{SMALL}&moves=a1-b2&at=1"),
    ],
)
def test_text_that_gives_its_rules_opens_at_once(current, text, opened):
    assert submit(current, text=text) == opened


FIVES = ["Gomoku", "Renju", "Freestyle gomoku"]


@pytest.mark.parametrize(
    ("current", "text", "games", "opened"),
    [
        (SMALL, "a1 b2", ["Tic-tac-toe", *FIVES], f"{SMALL}&labels=from-bottom&moves=a3-b2"),
        (RENJU, "h8 i9", ["Renju", "Gomoku", "Freestyle gomoku"], f"{RENJU}&moves=h8-i7"),
        (SMALL, "(;SZ[15];B[hh])", FIVES, f"{GOMOKU}&moves=h8"),
        (SMALL, ("." * 15 + "\n") * 15, FIVES, GOMOKU),
        (SMALL, "1234", ["Connect Four"], f"{FOUR}&moves=a6-b6-c6-d6"),
        (SMALL, "5 1", ["Connect Four"], f"{FOUR}&moves=e6-a6"),
        (SMALL, "112211221", ["Tic-tac-toe", "Connect Four"], f"{SMALL}&moves="),
        (SMALL, "|x|", ["1x1 board, k=1"], "rows=1&cols=1&k=1&moves=a1&setup=1"),
        (SMALL, "..../" * 3 + "....", ["4x4 board, k=4", "4x4 board, k=3"], "rows=4&cols=4&k=4"),
        (FOUR, ".......\r\n" * 5 + "...XO..", ["Connect Four"], f"{FOUR}&moves=d6-e6&setup=2"),
        ("rows=2&cols=5&k=3", "XO.../.....", ["2x5 board, k=3"], "rows=2&cols=5&k=3&moves=a1-b1"),
        (
            SMALL,
            "\ufeff1. O a1\n2. X b1??",
            ["Tic-tac-toe", *FIVES],
            f"{SMALL}&first=o&moves=a1-b1",
        ),
    ],
)
def test_other_text_gets_a_question(current, text, games, opened):
    answers = refusal(current, text=text).question.answers
    assert list(answers.values()) == games
    assert submit(current, text=text, answer=next(iter(answers))).startswith(opened)


def test_file_is_decoded_as_declared_and_pasted_text_is_not():
    text = "(;SZ[3]CA[ISO-8859-1]PB[é])"
    expected = f"{SMALL}&x_name=%C3%A9"
    assert (
        submit(SMALL, text=text) == submit(SMALL, text="", file=text.encode("latin-1")) == expected
    )


def test_a_question_tells_of_a_likely_slip():
    assert "move 3, 'b4', is off the 3x3 board" in refusal(SMALL, text="b2 a1 b4").reason
    assert "floats above a free cell" in refusal(FOUR, text="...X.../" + "......./" * 5).reason


def test_a_game_after_a_damaged_one_opens_by_its_number():
    text = "(;SZ[3]PB[one];B[aa])(;SZ[3];B[zz])(;SZ[3];B[cc])"
    question = refusal(SMALL, text="", file=text).question
    assert (question.answers, question.has_more) == ({"1": "1. one \N{EN DASH} O, 1 move"}, True)
    assert submit(SMALL, text="", file=text, number="3") == f"{SMALL}&moves=c3"
    assert "there are 3 games" in refusal(SMALL, text=text, number="4").reason


@pytest.mark.parametrize(
    ("current", "text", "reason"),
    [
        (SMALL, "", "paste a game"),
        (SMALL, "x", "cannot tell where these marks stand"),
        (SMALL, "z26 y25", "which game it is; start a game with its rules"),
        (SMALL, "X../.Q./...", "line 1, column 6: 'Q' is not a mark"),
        (SMALL, "XX./.../...", "X has moved too often"),
        (PLAIN, "h8 i9 h8", "move 3, 'h8', is on a cell that already holds X"),
        (SMALL, "1. X a1 2. O a1", "move 2: a1 already holds X"),
        (SMALL, "3. X a1 4. O b1", "lacks move 1"),
        (SMALL, "/?moves=a1-a1", "move 2: a1 already holds X"),
        (SMALL, "(;SZ[40];B[aa])", "at most 1024 cells"),
        (SMALL, "(;SZ[3];B[aa];B[bb])", "took turns"),
    ],
)
def test_refused_text(current, text, reason):
    found = refusal(current, text=text)
    assert (reason in found.reason, found.question) == (True, None), found.reason


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("X../.Q./...", "is not a mark"),
        (".X./.0./...", "the board's other symbols"),
        ("XX./.../...", "and X began"),
        ("(;B[aa])(;B[bb])", "there are 2 games. Which one?"),
    ],
)
def test_a_refusal_names_no_option_that_the_page_lacks(text, ending):
    assert refusal(SMALL, text=text).reason.endswith(ending)


def test_refused_text_stays_text():
    view, text = link.read(SMALL)[0], '</textarea><xmp>$script"'
    names = f"(;SZ[3]PB[{text}])"
    for values in {"text": text}, {"text": "", "file": names * 2}, {"rows": text, "first": text}:
        shown = page.game(view, refusal=refusal(SMALL, **values))
        assert "<xmp" not in shown
        assert text in unescape(shown)


@pytest.mark.parametrize(
    ("query", "kinds"),
    [
        (SMALL, "txt sgf json svg"),
        (f"{SMALL}&moves=a1-b1", "txt txt sgf json svg"),
        (f"{SMALL}&first=o&moves=a1-b1", "txt sgf json svg"),
        (f"{SMALL}&first=o&moves=a1-b1-c3&setup=2", "txt sgf svg"),
        (f"{SMALL}&moves=a1-a2-b1-b2-c1&setup=5", "txt sgf svg"),
        (f"{FOUR}&moves=1-1-2", "txt txt json svg"),
        (f"{FOUR}&moves=1-2-1-2", "txt txt json svg"),
        (f"{FOUR}&moves=1", "txt txt json svg"),
        (f"{FOUR}&moves=1-1-2&setup=2", "txt sgf svg"),
        ("rows=4&cols=5&k=3&variant=gravity&moves=1-1-2", "txt txt json svg"),
        (f"{RENJU}&moves=h8-a1&x_name=%5D%5C%C3%B6&o_name=%3C%26", "txt txt sgf psq json svg"),
        (f"{PLAIN}&moves=h8-a1", "txt txt sgf psq json svg"),
    ],
)
def test_every_download_opens_again(query, kinds):
    view = link.read(query)[0]
    match, texts = view.match, re.findall(r'download="(.*?)" href=".*?,(.*?)"', page.game(view))
    assert [file.split(".")[1] for file, _ in texts] == kinds.split()
    for file, text in texts:
        sent = {"text": b"", "file": unquote(text).encode()}
        try:
            opened = forms.submit(view, sent).match
        except forms.Refusal as asked:
            assert file.endswith(".txt")
            answer = next(iter(asked.question.answers))
            opened = forms.submit(view, sent | {"answer": answer.encode()}).match
        assert (opened.game, opened.game.turn) == (match.game, match.game.turn)
        if file != "board.txt":
            assert opened.setup == match.setup
            assert opened.game.history[match.setup :] == match.game.history[match.setup :]
        assert opened.names == (match.names if file in ("game.sgf", "game.svg") else {})
