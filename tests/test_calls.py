"""docs/calls.md against what each language exports, so that none falls behind unnoticed.

JavaScript's column is checked in js/test/.
"""

import re
from inspect import isbuiltin

import pytest

import ttt
from c.header import NAMES
from tools import ROOT, run

LINES = (ROOT / "docs/calls.md").read_text().splitlines()
ROWS = [[cell.strip() for cell in line[1:-1].split("|")] for line in LINES if line[:1] == "|"]
SHARED = [row for row in ROWS if len(row) == 6]


def python():
    members = [("", ttt.TicTacToe), ("Rules.", ttt.Rules), ("Engine.", ttt.Engine)]
    names = {prefix + name for prefix, kind in members for name in dir(kind) if name[0] != "_"}
    return names | {f"ttt.{name}" for name in ttt.__all__ if isbuiltin(getattr(ttt, name))}


def rust():
    # These are the flags of `make lint`, so that only one of the two writes the pages.
    command = "cargo doc --locked --no-deps -p ttt-core --all-features"
    run(*command.split(), RUSTDOCFLAGS="-Dwarnings", CARGO_TARGET_DIR=ROOT / "target")
    pages = ROOT / "target/doc/ttt_core"
    functions = re.findall(r'href="fn\.(\w+)\.html"', (pages / "all.html").read_text())
    names = {f"ttt_core::{name}" for name in functions}
    for prefix, kind in ("", "Game"), ("Rules::", "Rules"), ("Engine::", "Engine"):
        inherent = (pages / f"struct.{kind}.html").read_text().split('id="trait-implementations"')
        names |= {prefix + name for name in re.findall(r'id="method\.(\w+)"', inherent[0])}
    return names


def cpp():
    header = (ROOT / "include/ttt.hpp").read_text()
    header = re.sub(r"namespace detail \{.*namespace detail", "", header, flags=re.S)
    definition = r"(?!friend|using)[\w:][\w:<> ]* \*?([a-z_]+)\("
    names = {f"ttt::{name}" for name in re.findall(f"^{definition}", header, re.M)}
    for prefix, kind in ("", "Game"), ("Engine::", "Engine"):
        public = re.search(rf"^class {kind} \{{.*?^public:(.*?)^private:", header, re.S | re.M)[1]
        names |= {prefix + name for name in re.findall(f"^    {definition}", public, re.M)}
    return names


EXPORTS = {"Python": python, "Rust": rust, "C": lambda: NAMES, "C++": cpp}


@pytest.mark.parametrize("language", EXPORTS)
def test_the_table_names_exactly_what_is_exported(language):
    cells = [row[SHARED[0].index(language)] for row in SHARED]
    assert all(cells)
    cells += [row[1] for row in ROWS if row[0] == language]
    assert set(re.findall(r"`((?:\w+(?:\.|::))?[a-z_]+)`", " ".join(cells))) == EXPORTS[language]()
