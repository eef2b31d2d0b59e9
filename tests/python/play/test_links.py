"""`ttt web`, as HTTP."""

import json
import os
import re
import socket
import subprocess
import sys
from html import unescape
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tools import IS_WINDOWS, ROOT, command, unix
from ttt._web import link

SAVED = [
    line
    for path in sorted(ROOT.glob("tests/data/saved/links-*.jsonl"))
    for line in path.read_text().splitlines()
]
FIELDS = ["rows", "x", "labels", "moves", "setup", "at", "review", "fork", "study", "analyse", "do"]
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}
NO_ROWS = b'--cut\r\nContent-Disposition: form-data; name="rows"\r\n\r\n0\r\n--cut--\r\n'


def fetch(url, **options):
    """The status, the address after redirects, and the page."""
    try:
        response = build_opener(ProxyHandler({})).open(Request(url, **options), timeout=30)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.url, response.read().decode()


@pytest.mark.parametrize("saved", list(map(json.loads, SAVED)), ids=lambda saved: saved["link"])
def test_links_of_earlier_versions_open_whole(site, saved):
    status, url, page = fetch(site + saved["link"])
    assert status == 200
    match = link.read(urlsplit(url).query)[0].match
    game = match.game
    assert game.describe() == saved["status"]
    headline = re.sub("Winner (.).*", r"\1 wins", saved["status"])
    assert all(words in page for words in saved.get("shows", [f"<strong>{headline}"]))
    assert ([game.rows, game.cols, game.k], game.first) == (saved["rules"], saved["first"])
    assert game.rules.variant == saved.get("variant", "plain")
    assert [match.players[1], match.players[2]] == saved["players"]
    assert [[row, col] for row, col, _ in game.history] == saved["moves"]


def test_flags_choose_the_opening_and_never_change_a_link(serve):
    site = serve(
        "--no-browser", "-n", "4", "-k", "3", "--first", "o", "--x", "easy", "--o", "human"
    )
    assert fetch(site)[1] == f"{site}/?rows=4&cols=4&k=3&first=o&x=easy&o=human"
    assert fetch(f"{site}/?rows=3")[1] == f"{site}/?rows=3&cols=3&k=3&x=human&o=hard"


@pytest.mark.parametrize(
    ("text", "flags", "query"),
    [
        (
            "h8 i9",
            ["-n", "15", "-k", "5"],
            "rows=15&cols=15&k=5&labels=from-bottom&x=human&o=hard&moves=h8-i7&study=game",
        ),
        (
            "h8 i9",
            ["--game", "renju", "--o", "hard"],
            "rows=15&cols=15&k=5&variant=renju&x=human&o=hard&moves=h8-i7",
        ),
        (
            "44",
            ["--game", "connect4"],
            "rows=6&cols=7&k=4&variant=gravity&x=human&o=hard&moves=d6-d5&study=game",
        ),
        (
            "XO./.../...",
            [],
            "rows=3&cols=3&k=3&x=human&o=hard&moves=a1-b1&setup=2&study=game&analyse=on",
        ),
    ],
)
def test_a_file_is_the_opening(serve, tmp_path, text, flags, query):
    (tmp_path / "game").write_text(text)
    site = serve("--no-browser", tmp_path / "game", *flags)
    assert fetch(site)[1] == f"{site}/?{query}"


def test_a_file_with_moves_out_of_turn_is_refused():
    status, _, errors = command("web", "-", "--first", "any", "--no-browser", typed="XX./.../...")
    assert (status, errors) == (
        1,
        "ttt: the page takes only a game in which the sides took turns\n",
    )


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("moves=b1-a1-b2-c1-b3", "X wins From b1 to b3."),
        ("moves=a1-b2-a2-b3-b1-c2-c1", "X wins From a1 to c1."),
        ("moves=b1-b2-c1-c2-a2-b3-a3-c3-a1", "X wins From a1 to c1 and from a1 to a3."),
        ("moves=a3-a1-b2-b1-c1", "X wins From a3 to c1."),
        ("moves=a1-a2-b1-b2-c1&labels=from-bottom", "X wins From a3 to c3."),
        (
            "k=2&variant=gravity&moves=1-2-2",
            "X wins (red) Diagonally from column 1 to column 2.",
        ),
        ("k=2&variant=gravity&moves=3-1-3", "X wins (red) In column 3."),
        (
            "rows=2&cols=6&variant=renju&first=o&moves=a1-a2-b1-b2-c1-c2-e1-e2-f1-f2-d1",
            "X wins (white) By a forbidden overline. You are X (white), against Hard.",
        ),
        (
            "rows=15&variant=renju&x=easy&o=human&at=0",
            "X to move (black) Paused. You are O (white), against Easy.",
        ),
        (
            "variant=gravity&x=easy&moves=1",
            "O is thinking (yellow) X is Easy, and O is Hard.",
        ),
    ],
)
def test_the_status(site, query, status):
    page = fetch(f"{site}/?{query}")[2]
    assert re.sub("<.*?>", "", re.search('role="status">(.*)', page)[1]).startswith(status)


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        ("o=hard&moves=a1-b2-c3-b1", "show-1", "x=human&o=hard&moves=a1-b2-c3-b1&at=1"),
        ("o=hard&moves=a1-b2-c3-b1&at=1", "show-4", "x=human&o=hard&moves=a1-b2-c3-b1"),
        (
            "o=hard&moves=a1-c1-c3-b1&at=1",
            "resume",
            "x=human&o=hard&moves=a1-b2&fork=1&rest=c1-c3-b1",
        ),
        (
            "o=human&moves=a1-b2-c3&at=1&review=b1.draw",
            "a2",
            "x=human&o=human&moves=a1-a2&fork=1&rest=b2-c3&rest_review=b1.draw",
        ),
        (
            "moves=a1-a2&fork=1&rest=b2&rest_review=b1.c1.5",
            "return",
            "x=human&o=hard&moves=a1-b2&at=1&review=b1.c1.5",
        ),
        ("moves=a1-b2&study=game", "c3", "x=human&o=hard&moves=a1-b2-c3&fork=2&study=game"),
        ("moves=a1-b2-c3&at=1&study=game", "b2", "x=human&o=hard&moves=a1-b2-c3&at=2&study=game"),
        (
            "moves=a1-a2&at=1&fork=1&rest=b2&study=game",
            "b2",
            "x=human&o=hard&moves=a1-b2&study=game",
        ),
        ("moves=a1-b2-c3&at=1", "b1", "x=human&o=hard&moves=a1-b1&fork=1&rest=b2-c3&study=line"),
        (
            "moves=a1-b2",
            "line-1-c3-b1",
            "x=human&o=hard&moves=a1-c3-b1&at=2&fork=1&rest=b2&study=line",
        ),
        ("moves=a1&fork=0&rest=b2&study=game&x_name=one", "restart", "x=human&o=hard"),
        ("o=human&moves=a1-b2-c3&setup=1", "restart", "x=human&o=human&moves=a1&setup=1"),
        (
            "o=human&moves=b2-b1&review=a1.win_a3.draw",
            "better",
            "x=human&o=human&moves=b2-a3&fork=1&rest=b1&rest_review=a1.win_a3.draw",
        ),
        ("moves=a1-a2-b1-b2-c1", "review", "x=human&o=hard&moves=a1-a2-b1-b2-c1&review=loss"),
        ("x=easy&moves=a1", "show-1", "x=easy&o=hard&moves=a1&at=1"),
        ("x=easy&moves=a1&at=1", "reply", "x=easy&o=hard&moves=a1&at=1"),
        ("o=9", "a1", "x=human&o=9&moves=a1-b2"),
        ("x=easy&moves=a1", "take-x", "x=human&o=hard&moves=a1-b2"),
        ("x=easy&moves=a1", "take-o", "x=easy&o=human&moves=a1"),
    ],
)
def test_what_a_link_can_do(site, before, action, after):
    assert fetch(f"{site}/?{before}&do={action}")[1] == f"{site}/?rows=3&cols=3&k=3&{after}"


def test_a_reply_is_in_the_link(site):
    assert fetch(f"{site}/?do=a1")[1] == f"{site}/?rows=3&cols=3&k=3&x=human&o=hard&moves=a1-b2"


def test_a_request_makes_one_move_for_two_computers(site):
    assert "moves" not in fetch(f"{site}/?x=hard")[1]
    assert re.search(r"moves=[a-c][1-3]$", fetch(f"{site}/?x=hard&do=reply")[1])


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/?rows=0", 400, "rows must be a number from 1 to 1024, not '0'"),
        ("/?rows=-1", 400, "rows must be a number"),
        ("/?rows=%C2%B2", 400, "rows must be a number"),
        ("/?k=" + "9" * 5000, 400, "k must be a number"),
        ("/?rows=33", 400, "at most 1024 cells, not 33x33"),
        ("/?rows=1000000", 400, "rows must be a number from 1 to 1024"),
        ("/?cols=4", 400, "needs k"),
        ("/?k=4", 400, "k must be from 1 to 3"),
        ("/?rows=3&rows=4", 400, "rows is given twice"),
        ("/?gravity=on", 400, "'gravity' is not a field"),
        ("/?first=any", 400, "first must be one of x, o"),
        ("/?moves=a1-a1", 400, "move 2: a1 already holds X"),
        ("/?moves=a1--b1", 400, "move 2: '' is not a cell"),
        ("/?moves=a1-d1", 400, "move 2: d1 is off the board"),
        ("/?k=1&moves=a1-b1", 400, "b1 comes after the end"),
        ("/?k=1&moves=a1&do=hint", 400, "the game is over"),
        ("/?do=undo", 400, "no move of yours"),
        ("/?moves=a1-b2&setup=2&do=undo", 400, "no move of yours"),
        ("/?moves=a1&setup=2", 400, "setup is 2, but the game has only 1"),
        ("/?moves=a1&at=2", 400, "the moves run from 0 to 1"),
        ("/?moves=a1-b2&setup=2&do=show-1", 400, "the moves run from 2 to 2"),
        ("/?review=a1.0_a1.0", 400, "the review is longer than the game"),
        ("/?variant=gravity&moves=9%1F", 400, "column 9 is off the board"),
        ("/?do=return", 400, "the game's own moves"),
        ("/?do=line-0-a1-a1", 400, "move 2: a1 already holds X"),
        ("/?do=line-1-a1", 400, "the moves run from 0 to 0"),
        ("/?analyse=on&do=deepen-6", 400, "'deepen-6'"),
        ("/?moves=a1&fork=2", 400, "fork must be a number from 0 to 1"),
        ("/?moves=a1&fork=1&rest=a1", 400, "move 2: a1 already holds X"),
        ("/?rest=a1", 400, "need fork"),
        ("/?do=better", 400, "no better move"),
        ("/?review=d1.0", 400, "d1 is off the board"),
        ("/?moves=%ff%00%ed%a0%80", 400, "is not a cell"),
        *((f"/?{name}=<xmp>", 400, "'<xmp>'") for name in [*FIELDS, "<xmp>"]),
        ("/../page.css", 404, "no page"),
        ("/?moves=" + "a1-" * 1_000_000, 414, "too long"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_link_gets_its_reason_and_a_way_back(site, path, status, cause):
    found, _, page = fetch(site + path)
    assert found == status
    assert cause in unescape(page)
    assert '<a href="/">' in page
    assert "<xmp" not in page


def test_other_methods(site):
    assert fetch(f"{site}/?rows=3&cols=3&k=3&x=human&o=hard", method="HEAD")[::2] == (200, "")
    assert fetch(site, data=b"moves=a1")[0] == 400
    assert fetch(site, data=b"text=" + b"." * 2**23)[0] == 413
    assert fetch(site, data=iter([b"rows=3"]))[0] == 411


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("127.0.0.1", 200), ("a.test", 403), ("localhost.a.test:80", 403)],
)
def test_only_its_own_names_are_served(site, host, status):
    link = f"{site}/?rows=3&cols=3&k=3&x=human&o=hard"
    assert fetch(link, headers={"Host": host})[0] == status
    assert fetch(link, headers={"Host": host, **FORM}, data=NO_ROWS)[0] == status


def test_clients_that_stall_babble_or_leave_hold_nobody_up(site):
    address = ("127.0.0.1", urlsplit(site).port)
    with socket.create_connection(address), socket.create_connection(address) as babbler:
        with socket.create_connection(address) as leaver:
            leaver.sendall(b"GET /?rows=32&cols=32&k=5&x=human&o=hard HTTP/1.1\r\n\r\n")
        babbler.sendall(b"<xmp>\xff\r\n\r\n")
        reply = babbler.makefile("rb").read()
        assert reply.startswith(b"HTTP/1.0 400")
        assert b"<xmp" not in reply
        assert fetch(site)[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_only(site):
    with open("/proc/net/tcp") as table:
        listening = re.findall(rf"(\w+):{urlsplit(site).port:04X} 0+:0+ 0A", table.read())
    assert [int(host, 16).to_bytes(4, sys.byteorder) for host in listening] == [b"\x7f\0\0\1"]


def test_a_port_in_use(site):
    status, output, errors = command("web", "--no-browser", "--port", str(urlsplit(site).port))
    assert (status, output) == (1, "")
    assert "; choose another with --port" in errors
    assert "already in use" in errors or IS_WINDOWS  # It has other words, in its own language.


@unix
def test_it_opens_the_browser(serve, tmp_path):
    os.mkfifo(tmp_path / "opened")
    site = serve(cwd=tmp_path, env=os.environ | {"BROWSER": "sh -c 'echo %s > opened'"})
    assert (
        subprocess.check_output(["cat", tmp_path / "opened"], timeout=30).decode() == f"{site}/\n"
    )


def test_a_link_cannot_make_a_forbidden_or_a_floating_move(site):
    renju = "rows=2&cols=6&variant=renju&o=human&moves=a1-a2-b1-b2-c1-c2-e1-e2-f1-f2"
    page = fetch(f"{site}/?{renju}")[2]
    assert 'aria-disabled="true" aria-label="d2, empty, forbidden"' in page
    assert '<g class="forbidden"><g transform="translate(300 0)">' in page
    for query, words in (
        (f"{renju}&do=d1", "d1 is forbidden"),
        ("variant=gravity&do=a1", "free cell below"),
    ):
        status, _, page = fetch(f"{site}/?{query}")
        assert (status, words in page) == (400, True)


def test_analysis_ends_when_the_browser_hangs_up(site):
    with socket.create_connection(("127.0.0.1", urlsplit(site).port), timeout=20) as browser:
        browser.sendall(b"GET /?rows=15&k=5&analyse=on&do=deepen-5 HTTP/1.1\r\n\r\n")
        browser.shutdown(socket.SHUT_WR)
        # The whole round would take 27 s.
        assert b"is probably" in browser.makefile("rb").read()
