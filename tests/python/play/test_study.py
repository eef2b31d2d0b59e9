"""Opening and analysing games on `ttt web`, in Chromium."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from clicking import PHONE, button, centre, expect_link, expect_status
from playwright.sync_api import expect

from tools import TTT

FOUR = "rows=6&cols=7&k=4&variant=gravity"
SGF = "(;SZ[15]RU[Renju]PB[Jörg]PW[<i>two</i>];B[hh];W[ig];B[jf])"


def paste(page, text):
    page.get_by_label("Paste").fill(text)
    button(page, "Open").click()


def choose(page, data):
    file = {"name": "game", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("choose a file").set_input_files(file)


@pytest.mark.parametrize("scripts", [True, False])
def test_every_column_has_its_score_in_words(visit, scripts):
    page = visit(FOUR, java_script_enabled=scripts)
    expect(page.locator(".analysis")).to_be_hidden()
    page.get_by_role("switch", name="Analyse").click()
    expect(page.get_by_role("switch")).to_be_checked()
    expect(page.get_by_text("X wins in 41.")).to_be_visible()
    scores = sorted(page.locator(".scores span").all(), key=centre)
    halves = ["loses in 40", "loses in 42", "draw"]
    assert [it.inner_text() for it in scores] == [*halves, "wins in 41", *halves[::-1]]
    assert centre(scores[6])[0] == pytest.approx(centre(button(page, "column 7"))[0], abs=1)
    page.get_by_role("switch").click()
    expect(page.locator(".scores i")).to_have_count(0)


def test_analysis_deepens_and_leaves_a_pick_alone(visit):
    page, held = visit("rows=15&k=5&o=human&moves=h8-i9", **PHONE), []
    page.route(re.compile("do=deepen"), lambda route: held.append(route))
    with page.expect_request(re.compile("do=deepen-1")):
        page.get_by_role("switch").tap()
    expect(page.locator(".scores b")).to_have_text(list("12345"))
    button(page, "c3").tap()
    with page.expect_request(re.compile("do=deepen-2")):
        held.pop().continue_()
    expect(button(page, "Play c3")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_step_through_a_line_and_return(visit, scripts):
    page = visit("o=hard&moves=a1-b1&analyse=on", java_script_enabled=scripts)
    line = page.get_by_role("button", name=re.compile("^1. wins in 5"))
    first, second, *_, last = line.locator("span").inner_text().split()
    line.click()
    expect_status(page, f"You move for both sides. X played {first}.")
    expect(page.get_by_text("O loses in 4.")).to_be_visible()
    button(page, "Next move").click()
    expect_status(page, f"O played {second}.")
    button(page, "To the end").click()
    expect_status(page, re.compile(f"X wins.*X played {last}."))
    button(page, "Back to the game").click()
    expect_link(page, "o=hard&moves=a1-b1&analyse=on")


def test_an_opened_game_waits_and_keeps_its_moves_and_its_review(visit):
    page = visit("o=hard")
    paste(page, "(;SZ[3];B[bb];W[ba];B[aa];W[cc];B[ab];W[cb];B[ac])")
    button(page, "Review").click()
    expect(page.get_by_text("O lost the game at move 2, b1.")).to_be_visible()
    reviewed = page.url
    button(page, "Previous move").click()
    for name, words in ("c2", "X to move"), ("c1", "O to move"):
        button(page, name).click()
        expect_status(page, f"{words} You move for both sides.")
    button(page, "Play on").click()
    expect_status(page, "O played a3")
    button(page, "Back to the game").click()
    expect(page.locator(".moves button")).to_have_count(7)
    assert re.search("review=[^&]*", page.url)[0] in reviewed
    button(page, "Better at move 2").click()
    expect(page).to_have_url(re.compile("moves=b2-[ac][13](-..){2,}&at=2&fork=1&"))


def test_a_pasted_position_gets_a_verdict_and_no_moves(visit):
    page = visit("o=hard")
    paste(page, "XO.\n.X.\n...")
    expect(page.get_by_text("O loses in 4.")).to_be_visible()
    expect(page.locator(".moves button")).to_have_count(0)
    expect(page.locator("[download]")).to_have_count(3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_opens_as_it_is_chosen(visit, encoding):
    page = visit("o=hard")
    choose(page, SGF.encode(encoding))
    expect(page.locator(".names")).to_have_text("Jörg (X) \N{EN DASH} <i>two</i> (O)")
    expect_status(page, "O to move (white) You move for both sides.")


def test_a_file_opens_without_scripts(visit):
    page = visit("o=hard", java_script_enabled=False)
    choose(page, SGF.encode("utf-16"))
    button(page, "Open").click()
    expect_status(page, "X played j10.")


def test_a_dropped_collection_asks_for_the_game_and_then_its_rules(visit):
    page = visit("rows=15&variant=renju")
    text = '[Black "one"] [White "two"]\n1. h8 i9 1-0\n\n[Black "three"]\n1. a1 b2 2. c3'
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "games.txt"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, text)
    answers = page.locator(".answers button")
    expect(answers).to_have_text([re.compile("1. one . two, 1-0, 2 moves"), re.compile("2. three")])
    expect(answers.first).to_be_focused()
    answers.last.click()
    expect(answers).to_have_text(["Renju", "Tic-tac-toe", "Gomoku", "Freestyle gomoku"])
    button(page, "Gomoku").click()
    expect_link(page, "variant=exact&x=human&o=hard&x_name=three&moves=a15-b14-c13&study=game")
    expect(answers).to_have_count(0)


@pytest.mark.parametrize("query", ["rows=3&cols=3&k=3", FOUR])
def test_its_own_link_and_list_can_be_pasted(visit, query):
    page = visit(f"{query}&o=human&moves={'1-2-2' if query == FOUR else 'a1-b1-b2'}")
    link = page.url
    page.locator(".moves").select_text()
    moves = page.evaluate("getSelection().toString()")
    for text in link, moves:
        page.goto(link.partition("&moves")[0])
        paste(page, text)
        if text == moves:
            page.locator(".answers button").first.click()
        expect(page).to_have_url(f"{link}&study=game")


def test_the_picture_is_an_image_and_opens_again(visit):
    page = visit(f"{FOUR}&o=human&moves=4-4-5")
    link, download = page.url, page.get_by_role("link", name="Download Picture")
    width = (
        "async it => (image = new Image(), image.src = it.href, await image.decode(), image.width)"
    )
    assert download.evaluate(width) > 300
    with page.expect_download() as saving:
        download.click()
    page.get_by_role("link", name="Renju").click()
    expect_status(page, "black")
    choose(page, saving.value.path().read_bytes())
    expect(page).to_have_url(f"{link}&study=game")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's account of a process")
def test_a_large_paste_takes_memory_near_its_size(browser):
    command = [*TTT, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:

        def peak():
            return int(
                re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
            )

        try:
            page = browser.new_page()
            page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
            before = peak()
            # A text that is not shown costs the browser no time to lay out. The answer would undo
            # a `hidden` attribute.
            page.evaluate(
                "document.styleSheets[0].insertRule('#text { display: none !important }')"
            )
            page.locator("#text").evaluate("it => { it.value = '<\\n&%'.repeat(2**20) }")
            button(page, "Open").click()
            expect(page.get_by_role("alert")).to_contain_text("too long for a board")
            assert peak() - before < 24 << 10
        finally:
            server.kill()
