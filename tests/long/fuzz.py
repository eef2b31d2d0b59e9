"""Fuzzes a reader, as `make fuzz` does: fuzz.py TARGET FOLDER [libFuzzer's options]

FOLDER keeps the corpus, and any input that fails.
"""

import ast
import json
import re
import sys
from collections import Counter
from contextlib import suppress
from ctypes import CDLL, RTLD_GLOBAL
from functools import partial
from html import unescape
from io import StringIO
from pathlib import Path
from unicodedata import category
from unittest.mock import Mock, patch
from urllib.parse import parse_qsl
from xml.etree.ElementTree import fromstring

import atheris

# The extension reports its coverage to libFuzzer, and so must see its symbols.
CDLL(Path(atheris.path(), "ubsan_with_fuzzer.so"), RTLD_GLOBAL)
with atheris.instrument_imports(include=["ttt"]):
    from ttt import RENJU, Rules, TicTacToe, TicTacToeError, read, read_records
    from ttt._cli import dialogue
    from ttt._match import Match
    from ttt._ttt import open_game
    from ttt._web import link, opening, page
    from ttt._words import column_labels, parse_cell

TESTS = Path(__file__).parent.parent
DEFAULTS = {"first": 1, "variant": "plain"}


def check_for_controls(text):
    assert not {"Cc", "Cf", "Cs", "Zl", "Zp"} & set(map(category, text)), ascii(text)


def attempt(call, *arguments, **options):
    """What is read, or None after a refusal that is fit to show."""
    try:
        return call(*arguments, **options)
    except TicTacToeError as error:
        reason = str(error)
    check_for_controls(reason)
    if call is link.read:
        assert unescape(re.search('"alert">([^<>]*)</p>\n', page.refusal(reason))[1]) == reason


def board(text):
    for given, k, first in [(text, None, 1), (text, 2, None), (text.split("\n"), 3, 2)]:
        if game := attempt(TicTacToe.from_board, given, k=k, first=first):
            assert TicTacToe.from_board(str(game), k=game.k, first=first) == game
    for variant, k in ("exact", 2), ("gravity", 3), ("renju", 5):
        if found := attempt(open_game, text, k=k, variant=variant, first=0):
            assert TicTacToe.from_json(found[0].game.to_json()) == found[0].game
    attempt(TicTacToe.from_board, text[3:], marks=text[:3], rules=Rules(3))


def record(text):
    for options in {}, {"rules": RENJU, "index": 1}, {"rules": Rules(3), "from_bottom": False}:
        if game := attempt(TicTacToe.from_record, text, **options):
            for form in "moves", "psq", "sgf":
                if (written := attempt(game.to_record, form)) is not None:
                    assert TicTacToe.from_record(written, rules=game.rules).history == game.history


def saved(text):
    if game := attempt(TicTacToe.from_json, text):
        given, written = (
            json.loads(text[text.index("{") : text.rindex("}") + 1]),
            json.loads(game.to_json()),
        )
        assert DEFAULTS | given == DEFAULTS | written
        assert TicTacToe.from_json(game.to_json()).history == game.history


def file(text):
    data = text.encode(errors="surrogateescape")
    game = attempt(read, data)
    if not re.search("[\0\udc80-\udcff]", text):
        if "CA" in text:
            # The byte-order mark and the str below both override SGF's CA property.
            game = attempt(read, data, encoding="utf-8")
        assert game == attempt(read, text.removeprefix("\ufeff").encode("utf-16"))
        readers = TicTacToe.from_json, TicTacToe.from_board, TicTacToe.from_record
        assert game is None or game in [attempt(reader, text) for reader in readers]


def collection(text):
    data = text.encode(errors="surrogateescape")
    for options in {}, {"rules": RENJU}:
        records = attempt(read_records, data, **options) or iter([])
        for index, found in enumerate(iter(partial(attempt, next, records, None), None)):
            assert found.setup <= len(found.game.history)
            assert found.info.get("result") in (None, "1-0", "0-1", "1/2-1/2")
            # `read` also refuses damage that comes later in the text.
            assert attempt(read, data, index=index, **options) in (found.game, None)


def move(text):
    game, line, shown = TicTacToe(999), text.partition("\n")[0], StringIO()
    terminal = patch.multiple(sys, stdin=StringIO(line), stdout=shown, stderr=shown)
    with terminal, suppress(EOFError, SystemExit):
        dialogue._converse(Match(game, {}), Mock())
    check_for_controls(shown.getvalue().replace("\n", ""))
    for row, col, _ in game.history:
        words = [word.lstrip("0") for word in re.findall("[a-z]+|[0-9]+", line.lower())]
        assert words in (
            [column_labels(game.rules)[col], str(row + 1)],
            [str(row + 1), str(col + 1)],
        )


def query(text):
    # The server reads a request's bytes as Latin-1.
    text = text.encode(errors="surrogateescape").decode("latin-1").removeprefix("/?")
    if found := attempt(link.read, text):
        view, moves = found[0], dict(parse_qsl(text)).get("moves")
        game = view.match.game
        for name, (row, col, _) in zip(
            moves.split("-") if moves else [], game.history, strict=True
        ):
            if name.strip().isdecimal():
                assert int(name.strip()) == col + 1
            else:
                assert parse_cell(game.rules, name) == (row, col)
        twin, _ = link.read(link.write(view).removeprefix("/?"))
        # Writing may shorten a review's lines, and nothing else.
        assert (twin.match, twin.at, link.write(twin)) == (view.match, view.at, link.write(view))
        assert page.game(twin) == page.game(view) or view.judgements


def paste(text):
    """What the page opens has a link that gives the same game."""
    data, answers = text.encode(errors="surrogateescape"), [""]
    while answers:
        try:
            view = attempt(opening.open_view, data, link.read("rows=3")[0], answers.pop())
        except opening.Question as question:
            answers += list(question.answers)[:2]
        else:
            assert not view or link.read(link.write(view)[2:])[0].match.game == view.match.game


def note(text):
    """A note adds no element to a picture that a plain letter would not."""
    if svg := attempt(TicTacToe(3).to_svg, notes={(1, 1): text}):
        plain = TicTacToe(3).to_svg(notes={(1, 1): "a"})
        found, usual = (Counter(it.tag for it in fromstring(each).iter()) for each in (svg, plain))
        assert found <= usual


def seeds():
    """The saved samples, and every string in the tests."""
    yield (TESTS / "data/saved/format-1.json").read_text()
    for path in TESTS.glob("data/saved/links-*.jsonl"):
        yield from (json.loads(line)["link"] for line in path.read_text().splitlines())
    for line in (TESTS / "data/boards.jsonl").read_text().splitlines():
        yield str(json.loads(line)["board"])
    for path in TESTS.glob("python/**/*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        yield from (node.value for node in nodes if isinstance(getattr(node, "value", 0), str))


if __name__ == "__main__":
    program, name, folder, *options = sys.argv
    targets = board, record, saved, file, collection, move, query, paste, note
    target = {target.__name__: target for target in targets}[name]
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(dict.fromkeys(seeds())):
        Path(folder, f"seed-{number}").write_text(seed, "utf-8", "replace")
    limits = ["-max_len=300", "-timeout=25", f"-artifact_prefix={folder}/"]
    atheris.Setup(
        [program, folder, *limits, *options],
        lambda data: target(data.decode(errors="surrogateescape")),
    )
    atheris.Fuzz()
