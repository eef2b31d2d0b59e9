"""Playing on `ttt web`, in Chromium."""

import os
import re

import pytest
from clicking import (
    LYING_PHONE,
    PHONE,
    button,
    centre,
    click_at_once,
    expect_link,
    expect_status,
    hold_replies,
)
from playwright.sync_api import expect


@pytest.mark.parametrize("scripts", [True, False])
def test_two_people_click_a_game(visit, scripts):
    page = visit("o=human", java_script_enabled=scripts)
    for number, name in enumerate(["a1", "a2", "b2", "a3", "c3"]):
        expect_status(page, f"{'XO'[number % 2]} to move")
        button(page, name).click()
        expect(button(page, name)).to_be_disabled()
    expect_status(page, "X wins From a1 to c3.")
    expect(page).to_have_title("X played c3. X wins · ttt")
    expect(button(page, "c3")).to_have_accessible_name("c3, X, last move, winning line")
    expect(button(page, "a2")).to_have_accessible_name("a2, O")
    expect(button(page, "b1")).to_have_accessible_name("b1, empty")
    expect(page.locator(".cells").get_by_role("button", disabled=False)).to_have_count(0)
    page.go_back()
    expect_status(page, "X to move")
    page.go_forward()
    button(page, "Play again").click()
    expect_link(page, "o=human")


@pytest.mark.parametrize("scripts", [True, False])
def test_reply_hint_undo_and_back(visit, scripts):
    page = visit("o=hard", java_script_enabled=scripts)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "a1").click()
    expect(button(page, "b2")).to_have_accessible_name("b2, O, last move")
    button(page, "b1").click()
    expect(button(page, "c1")).to_have_accessible_name("c1, O, last move")
    button(page, "Hint").click()
    expect(button(page, "a3")).to_have_accessible_name("a3, empty, hint")
    assert centre(page.locator(".ring")) == pytest.approx(centre(button(page, "a3")), abs=1)
    button(page, "Undo").click()
    expect_link(page, "moves=a1-b2")
    page.go_back()
    expect(button(page, "c1")).to_be_disabled()


def test_while_the_computer_thinks_it_says_so_and_the_board_is_closed(visit):
    page = visit("moves=a1-b2&do=hint")
    held = hold_replies(page)
    with page.expect_request(re.compile("do=reply")):
        click_at_once(page, "b1", "c3")
    expect_status(page, "O is thinking")
    expect(page.locator(".ring")).to_have_count(0)
    expect(button(page, "c3")).to_be_disabled()
    held.pop().continue_()
    expect_link(page, "moves=a1-b2-b1-c1")


def test_quick_clicks_of_two_people_all_count(visit):
    page = visit("o=human")
    click_at_once(page, "a1", "a1", "b1", "c3")
    expect_link(page, "moves=a1-b1-c3")


def test_the_keyboard_alone(visit):
    page = visit("o=human&moves=a1-a2-b1-b2")
    page.get_by_role("link", name="Custom").focus()
    for key, name in [("Tab", "b2"), ("ArrowRight", "c2"), ("ArrowRight", "c2"), ("Tab", "Undo")]:
        page.keyboard.press(key)
        expect(button(page, name)).to_be_focused()
    for key in ["Shift+Tab", "ArrowUp", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect_status(page, "X wins")
    expect(button(page, "c1")).to_be_focused()
    for key in ["Enter", "Tab"]:
        page.keyboard.press(key)
    # The first step hides the tool that had the focus.
    for shown in 4, 3:
        page.keyboard.press("ArrowLeft")
        expect_link(page, f"moves=a1-a2-b1-b2-c1&at={shown}")
    expect(button(page, "Previous move")).to_be_focused()
    # Both come before the first one's page.
    left = "new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true })"
    page.evaluate(f"for (const _ of [1, 2]) document.activeElement.dispatchEvent({left})")
    expect_link(page, "moves=a1-a2-b1-b2-c1&at=1")
    # A tool that hides itself leaves the focus to the board.
    button(page, "Play on").press("Enter")
    expect(button(page, "c1")).to_be_focused()


def test_a_double_click_does_not_press_the_tool_that_comes_next(visit):
    page = visit("o=human&moves=a1-b2-a2&at=2")
    button(page, "Play on").click()
    expect(button(page, "Undo")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(page, "c3").click()
    expect_link(page, "moves=a1-b2-c3&fork=2&rest=a2")


def test_games_by_name(visit):
    page = visit("o=human")
    page.get_by_role("link", name="Connect Four").click()
    for marks in "X", "X O":
        button(page, "column 4").click()
        expect(button(page, "column 4")).to_have_accessible_name(f"column 4, {marks}")
    expect(page.locator(".cells button")).to_have_count(7)
    page.get_by_role("link", name="Renju").click()
    button(page, "a1").click()
    expect_status(page, "O to move (white)")
    expect_link(page, "variant=renju&x=human&o=human&moves=a15")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_new_game_after_a_refusal(visit, scripts):
    page = visit("x=human&o=easy&moves=a1-b2", java_script_enabled=scripts)
    typed = {"Rows": "6", "Columns": "7", "k in a row": "9"}
    fields = {name: page.get_by_role("spinbutton", name=name) for name in typed}
    for name, value in typed.items():
        fields[name].fill(value)
    page.get_by_label("First").select_option(label="O")
    page.get_by_label("Variant").select_option("gravity")
    button(page, "Start").click()
    expect(fields["k in a row"]).to_have_accessible_description(re.compile("k must .* 1 to 7"))
    # The message stands right below that field, and ends where it does.
    field = fields["k in a row"].bounding_box()
    words = "node => (r = new Range(), r.selectNodeContents(node), [...r.getClientRects()].at(-1))"
    message = page.get_by_role("alert").evaluate(f"node => ({words})(node).toJSON()")
    assert message["right"] == pytest.approx(field["x"] + field["width"], abs=2)
    assert 0 < message["top"] - field["y"] < 2.5 * field["height"]
    expect(button(page, "b2")).to_be_disabled()
    expect(fields["k in a row"]).to_be_focused()
    fields["k in a row"].fill("4")
    page.keyboard.press("Enter")
    expect(page).to_have_url(
        re.compile("rows=6&cols=7&k=4&variant=gravity&first=o&x=human&o=easy&moves")
    )
    expect(page.get_by_role("alert")).to_have_count(0)


def test_two_computers_leave_the_forms_and_the_scrolling_alone(visit):
    page = visit("x=hard&at=0", **PHONE)
    held, rows = hold_replies(page), page.get_by_label("Rows", exact=True)
    button(page, "Play on").click()
    expect_status(page, "X is thinking")
    rows.fill("2")
    rows.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Paste").fill("half")
    scrolled = page.evaluate("scrollY")
    held[-1].continue_()
    page.unroute_all()
    expect_status(page, "Draw")
    expect(rows).to_have_value("2")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator(":focus")).to_have_value("half")
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_press_on_pause_outlasts_a_move_and_a_person_picks_a_side(visit):
    page = visit("rows=15&k=5&x=easy&o=easy")
    page.mouse.move(*centre(button(page, "Pause")))
    page.mouse.down()
    moves = page.locator(".moves button")
    expect(moves.nth(moves.count())).to_be_attached()
    page.mouse.up()
    expect(button(page, "Play on")).to_be_focused()
    button(page, "Take over O").click()
    expect_status(page, "O to move (white) You are O (white), against Easy.")


def test_two_computers_play_without_scripts(visit):
    expect_status(visit("rows=2&x=hard", java_script_enabled=False), "X wins")


@pytest.mark.parametrize("scripts", [True, False])
def test_paste_review_and_try_the_better_move(visit, scripts):
    page = visit("o=human", java_script_enabled=scripts)
    text = page.get_by_label("Paste")
    text.fill("\n<b>b2 b2")
    button(page, "Open").click()
    expect(text).to_have_accessible_description(re.compile("Line"))
    expect(text).to_have_value("\n<b>b2 b2")
    text.fill("b2 b1 a1 c3 a2 c2 a3")
    button(page, "Open").click()
    button(page, "Tic-tac-toe").click()
    button(page, "Review").click()
    expect_status(page, re.compile(r"O played b1, the losing move. Better was [ac][13] \(draw"))
    expect(button(page, "[ac][13], empty, better move")).to_be_visible()
    heights = re.findall(r",(\S+)", page.locator("polyline").get_attribute("points"))
    assert [-float(height) for height in heights] == [0, 0, 1, 1, 1, 1, 1, 1]
    button(page, "Move 5").click()
    expect_status(page, "X played a2 (win).")
    button(page, "To the beginning").click()
    expect(button(page, "b2")).to_be_enabled()
    button(page, "Next move").click()
    expect_status(page, "X played b2 (draw).")
    button(page, "Move 2").click()
    button(page, "[ac][13], empty, better move").click()
    expect(page).to_have_url(re.compile("moves=b2-[ac][13]&fork=1&"))


@pytest.mark.parametrize("scripts", [True, False])
def test_a_review_that_has_begun_goes_on(visit, scripts):
    page = visit("moves=b2-b1-a1-a2-c3&review=loss", java_script_enabled=scripts)
    expect(page.get_by_text("O lost the game at move 2, b1.")).to_be_visible()


def test_copy_and_download(visit):
    page = visit(
        "rows=15&variant=renju&moves=h8-i7", permissions=["clipboard-read", "clipboard-write"]
    )
    button(page, "Copy Moves").click()
    expect(button(page, "Copy Moves")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"h8 i9{os.linesep}"
    with page.expect_download() as saving:
        page.get_by_role("link", name="Download SGF").click()
    assert saving.value.suggested_filename == "game.sgf"
    assert saving.value.path().read_text() == "(;FF[4]GM[4]SZ[15]RU[Renju];B[hh];W[ig])\n"


@pytest.mark.parametrize("device", [PHONE, LYING_PHONE])
def test_a_finger_confirms_on_small_cells_and_the_board_stays_put(visit, device):
    page = visit("rows=15&k=5&o=human", **device)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    place = centre(button(page, "o15"))
    for name in "a1", "o15":
        page.touchscreen.tap(*centre(button(page, name)))
        expect_status(page, f"Tap {name} again")
    page.touchscreen.tap(*place)
    expect_link(page, "moves=o15")
    assert centre(page.locator(".board .pieces > g")) == pytest.approx(place, abs=1)
    button(page, "h8").tap()
    button(page, "Play h8").tap()
    expect_link(page, "moves=o15-h8")
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_one_tap_marks_a_large_cell(visit):
    page = visit("o=human", **PHONE)
    button(page, "c3").tap()
    expect_link(page, "moves=c3")


def test_a_wider_board_scrolls_by_itself_to_the_last_move(visit):
    page = visit("rows=1&cols=1024&k=5&o=human", **PHONE)
    click_at_once(page, "amj1")
    expect_status(page, "O to move")
    expect(button(page, "amj1")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(("scheme", "is_light"), [("light", True), ("dark", False)])
def test_light_and_dark(visit, scheme, is_light):
    page = visit("rows=3", color_scheme=scheme)
    for part, colour in [("body", "backgroundColor"), (".paper", "fill")]:
        rgb = page.locator(part).evaluate(f"part => getComputedStyle(part).{colour}")
        assert [int(level) > 128 for level in re.findall(r"\d+", rgb)] == [is_light] * 3


@pytest.mark.parametrize(
    ("query", "name", "reason"),
    [
        (
            "rows=15&variant=renju&moves=f8-a1-g8-c1-h6-e1-h7-g1",
            "h8",
            "h8 is forbidden: X would lose by the double three.",
        ),
        ("moves=a1-c3", "c3", "c3 already holds O."),
        ("rows=2&cols=4&k=3&variant=gravity&moves=1-1", "column 1", "column 1 is full."),
    ],
)
def test_a_closed_cell_says_why_where_it_is_seen(visit, query, name, reason):
    page = visit(f"{query}&o=human", **PHONE)
    page.evaluate("scrollTo(0, 130)")
    button(page, name).tap(force=True)
    expect(page.get_by_text(reason)).to_be_in_viewport(ratio=1)


def double(page, place, count=2):
    """Press twice in one place, with a new page in between."""
    before = page.url
    page.mouse.click(*place)
    expect(page).not_to_have_url(before)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def test_a_double_click_drops_one_disc(visit):
    page = visit("rows=6&cols=7&k=4&variant=gravity&o=human")
    double(page, centre(button(page, "column 4")))
    button(page, "column 1").click()
    expect_link(page, "moves=d6-a6")


def test_a_double_tap_drops_one_disc_where_the_browser_counts_no_taps(visit):
    page = visit("rows=6&cols=7&k=4&variant=gravity&o=human", **PHONE)
    button(page, "column 4").evaluate("""column => [1, 2].forEach(() => {
        const tap = {bubbles: true, cancelable: true, pointerType: "touch", detail: 1};
        for (const type of ["pointerdown", "click"]) {
            column.dispatchEvent(new PointerEvent(type, tap));
        }
    })""")
    button(page, "column 1").tap()
    expect_link(page, "moves=d6-a6")


def test_a_double_click_on_pause_pauses(visit):
    page = visit("x=easy&o=easy&at=0")
    hold_replies(page)
    button(page, "Play on").click()
    double(page, centre(button(page, "Pause")))
    button(page, "a1").click()
    expect_link(page, "moves=a1&fork=0&study=line")


def test_a_double_tap_on_the_last_move_leaves_the_result(visit):
    page = visit("rows=15&k=5&o=human&moves=a1-a2-b1-b2-c1-c2-d1-d2", **PHONE)
    button(page, "e1").tap()
    place = centre(button(page, "Play e1"))
    double(page, place)
    box = button(page, "Play again").bounding_box()
    assert box["x"] < place[0] < box["x"] + box["width"]
    button(page, "Previous move").tap()
    expect_link(page, "d2-e1&at=8")


@pytest.mark.parametrize("moves", ["", "h8-h9"])
@pytest.mark.parametrize("name", ["Undo", "Previous move"])
def test_another_button_drops_the_pick(visit, name, moves):
    page = visit(f"rows=15&k=5&o=human&moves={moves}", **PHONE)
    button(page, "c3").tap()
    expect(button(page, "Play c3")).to_be_visible()
    button(page, name).tap(force=True)
    expect(button(page, "Play c3")).to_be_hidden()
    expect(page.locator(".picked")).to_have_count(0)


def luminance(colour):
    levels = [int(level) / 255 for level in re.findall(r"\d+", colour)]
    linear = [it / 12.92 if it < 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("query", ["rows=3", "rows=15&variant=renju", "variant=gravity"])
def test_the_keyboards_ring_stands_out_from_the_board(visit, query, scheme):
    page = visit(query, color_scheme=scheme)
    page.get_by_role("link", name="Custom").focus()
    page.keyboard.press("Tab")
    ring = page.locator(".cells :focus-visible").evaluate("it => getComputedStyle(it).outlineColor")
    paper = page.locator(".paper").evaluate("it => getComputedStyle(it).fill")
    dark, light = sorted(map(luminance, [ring, paper]))
    assert (light + 0.05) / (dark + 0.05) >= 3


def test_the_players_outlast_the_choice_of_a_game(visit):
    page = visit("moves=a1-b2")
    page.get_by_label("O is").select_option(label="Level 7")
    page.get_by_role("link", name="Gomoku").click()
    expect_link(page, "variant=exact&x=human&o=7")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_change_of_players_keeps_the_position(visit, scripts):
    page = visit("moves=a1-b2", java_script_enabled=scripts)
    expect(page.get_by_label("X is").locator("option")).to_have_count(11)
    page.get_by_label("X is").select_option(label="Easy")
    if not scripts:
        button(page, "Change").click()
    expect_link(page, "x=easy&o=hard&moves=a1-b2&at=2")
    expect(page.get_by_label("X is")).to_have_value("easy")


def test_a_win_with_gravity_is_told_by_its_columns(visit):
    page = visit("rows=6&cols=7&k=4&variant=gravity&o=human&moves=2-2-3-3-4-4")
    button(page, "column 5").click()
    expect_status(page, "X wins (red) Across from column 2 to column 5.")


def test_a_narrow_screen_shows_the_whole_status(visit):
    review = "a1.90_o15.a1.-10_c3.10"
    page = visit(f"rows=15&variant=renju&o=medium&moves=h8-m13&at=2&review={review}", **PHONE)
    button(page, "Previous move").tap()
    for words in "Paused", "Probably better was":
        expect_status(page, words)
        box, text = (page.locator(it).bounding_box() for it in (".status", ".status p"))
        assert box["y"] <= text["y"] < text["y"] + text["height"] <= box["y"] + box["height"]
        button(page, "Next move").tap(force=True)
