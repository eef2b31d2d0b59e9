"""`to_svg`, and the picture in a notebook."""

import io
import shutil
from xml.etree import ElementTree

import cairosvg
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

import ttt
from ttt import TicTacToe


def drawn(game, name, **options):
    """The shapes in the group of this name."""
    picture = ElementTree.fromstring(game.to_svg(**options))
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    return list(picture.find(f"*[@class='{name}']"))


def places(game, shape):
    """Those of the pieces that have such a shape."""
    pieces = drawn(game, "pieces")
    return [piece.get("transform") for piece in pieces if piece.findall(f".//*[@{shape}]")]


def test_marks_the_last_move_and_every_winning_line():
    game = TicTacToe(3, cols=4, k=3)
    game.move_many([(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (2, 0, 2), (0, 3, 1)])
    assert places(game, "class='o'") == ["translate(0 200)"]
    assert len(places(game, "class='x'")) == 5
    assert places(game, "class='last'") == ["translate(300 0)"]
    assert [line.get("d") for line in drawn(game, "won")] == [
        "M150 50L350 50",
        "M350 50L350 250",
    ]


@pytest.mark.parametrize("rule", ["Freestyle", "Standard", "Renju"])
def test_sgf_black_stones_are_black(rule):
    game = ttt.read(f"(;SZ[15]RU[{rule}]AB[ba]AW[ca]PL[W])")
    assert (places(game, "fill='#1c1c1f'"), game.turn) == (["translate(100 0)"], 2)


def test_discs_are_red_for_x_and_renju_stones_black_for_the_side_that_began():
    assert places(TicTacToe.from_record("45"), "fill='#ea3b33'") == ["translate(300 500)"]
    game = TicTacToe(ttt.RENJU, first=2)
    game.move_many([(0, 1, 2), (0, 2, 1)])
    assert places(game, "fill='#1c1c1f'") == ["translate(100 0)"]


@pytest.mark.parametrize(
    ("rules", "last"),
    [
        (ttt.Rules(2, cols=28, k=3), "y z aa ab 1 2"),
        (ttt.CONNECT_FOUR, "2 3 4 5 6 7"),
        (ttt.GOMOKU, "6 5 4 3 2 1"),
    ],
)
def test_coordinates(rules, last):
    assert [label.text for label in drawn(TicTacToe(rules), "coordinates")][-6:] == last.split()


@pytest.mark.parametrize(("n", "is_drawn"), [(1, True), (32, True), (33, False), (10**6, False)])
def test_a_large_board_falls_back_to_repr(n, is_drawn):
    assert (TicTacToe(n)._repr_svg_() is not None) == is_drawn


def labels(game, **options):
    shown = drawn(game, "labels", **options)
    return {label.get("transform"): "".join(label.itertext()) for label in shown}


@pytest.mark.parametrize("rules", [ttt.Rules(2, variant="gravity"), ttt.Rules(2), ttt.RENJU])
def test_numbers_and_notes(rules):
    game, row = TicTacToe(rules), rules.rows - 1
    game.move_many([(row, 1), (row, 0)])
    first, second = f"translate(100 {row}00)", f"translate(0 {row}00)"
    assert labels(game) == {}
    assert labels(game, numbers=True) == {first: "1", second: "2"}
    noted = labels(game, numbers=True, notes={(row, 1): "!", (0, 0): "A"})
    assert noted == {first: "!", second: "2", "translate(0 0)": "A"}


def test_the_rows_count_from_either_end():
    for from_bottom, names in (True, "ab21"), (False, "ab12"):
        shown = drawn(TicTacToe(2), "coordinates", from_bottom=from_bottom)
        assert "".join(label.text for label in shown) == names


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("</text><script>&amp;]]>'\"", "</text><script>&amp;]]>'\""),
        ("a\0\x1b\uffff\n\ud800\u9ed2", "a\ufffd\ufffd\ufffd ?\u9ed2"),
    ],
)
def test_a_note_stays_text(note, shown):
    assert labels(TicTacToe(3), notes={(0, 0): note}) == {"translate(0 0)": shown}


@pytest.mark.parametrize(
    ("n", "notes", "error", "words"),
    [
        (33, None, ttt.LimitError, "at most 1024 cells, not 33x33"),
        (3, {(0, 0): "x" * 257}, ttt.LimitError, "at most 256 characters"),
        (3, {(-1, 0): "x"}, ttt.OutOfBoundsError, r"\(-1, 0\)"),
        (3, {"a1": "x"}, TypeError, "must be a .row, col"),
        (3, {(0, 0): 1}, TypeError, "must be a str"),
        (3, ["x"], TypeError, "Mapping"),
    ],
)
def test_refusals(n, notes, error, words):
    with pytest.raises(error, match=words):
        TicTacToe(n).to_svg(notes=notes)


def test_chromium_and_cairosvg_draw_the_same_picture():
    def coarse(png):
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
        return np.asarray(image.convert("L").resize((40, 40)), float)

    games = {ttt.Rules(3): "a1 b1 b2 c1 c3", ttt.CONNECT_FOUR: "4455667", ttt.RENJU: "h8 i9 j7"}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for rules, moves in games.items():
            svg = TicTacToe.from_record(moves, rules=rules).to_svg()
            page.set_content(svg)
            seen = coarse(page.locator("svg").screenshot())
            assert seen.std() > 5
            assert abs(seen - coarse(cairosvg.svg2png(svg.encode()))).mean() < 3
