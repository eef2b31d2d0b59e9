"""The C and C++ programs of this folder, and the examples."""

import re
import shutil
from pathlib import Path

import pytest

from header import NAMES
from tools import EXAMPLE_GAME, ROOT, run

C, CPP = (sorted(Path(__file__).parent.glob(pattern)) for pattern in ("*.c", "*.cpp"))


@pytest.mark.parametrize("source", C + CPP, ids=lambda source: source.name)
def test_program_passes_its_checks(build_c, source):
    run(build_c(source))


@pytest.mark.skipif(not shutil.which("clang++"), reason="needs Clang, which .ci/run installs")
@pytest.mark.parametrize("source", C + CPP, ids=lambda source: source.name)
def test_program_passes_its_checks_with_clang(build_c, source):
    run(build_c(source, uses_clang=True))


@pytest.mark.parametrize("name", ["game.c", "game.cpp"])
def test_example(build_c, name):
    assert run(build_c(ROOT / "crates/ffi/examples" / name)) == EXAMPLE_GAME


SHORT_FORMS = {"ttt_new", "ttt_solve", "ttt_best_move", "ttt_think"}


@pytest.mark.parametrize(("sources", "spared"), [(C, set()), (CPP, SHORT_FORMS)], ids=["c", "cpp"])
def test_the_programs_reach_every_function(build_c, sources, spared):
    """So ttt.hpp wraps them all, but for the short forms of other functions."""
    imports = run("nm", "-u", *map(build_c, sources))
    assert set(re.findall(r"\b_?(ttt_\w+)", imports)) == NAMES - spared
