"""The manual's examples. Those in Rust run in rust/test_crate.py, and JavaScript's in js/test/."""

import doctest
import os
import re
import sys

import pytest

import ttt
from tools import PAGES, ROOT, examples, run


def pages_with(*languages):
    found = [(page, language) for language in languages for page in PAGES]
    return [
        pytest.param(language, blocks, id=f"{page.name}-{language}")
        for page, language in found
        if (blocks := examples(page, language))
    ]


@pytest.mark.parametrize(("language", "blocks"), pages_with("pycon"))
def test_python(language, blocks):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, language, None, 0)
    results = doctest.DocTestRunner().run(session)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(("language", "blocks"), pages_with("c", "cpp"))
def test_c_and_cpp(language, blocks, build_c, tmp_path):
    for number, block in enumerate(blocks):
        source = tmp_path / f"example{number}.{language}"
        source.write_text(block)
        assert run(build_c(source)).splitlines() == re.findall(r"// prints: (.*)", block)


@pytest.mark.parametrize(("language", "blocks"), pages_with("console"))
def test_command_line(language, blocks, tmp_path):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
    assert steps
    for line, output in steps:
        assert run("sh", "-c", line, cwd=tmp_path, PATH=path) == output


def test_package_docstring():
    assert doctest.testmod(ttt) == (0, 3)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    links = [
        (page, *link)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for link in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]
    assert links
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.is_file(), page
        assert not anchor or anchor in anchors(target), page


def test_the_reference_has_each_public_name_and_its_details(tmp_path):
    run(sys.executable, "docs/reference.py", tmp_path)
    page = (tmp_path / "ttt.html").read_text("utf-8")
    members = [f"TicTacToe.{name}" for name in dir(ttt.TicTacToe) if name[0] != "_"]
    assert [name for name in ttt.__all__ + members if f'id="{name}"' not in page] == []
    assert all(
        words in page for words in ("Blank cells", "Piskvorky", "The newest (row", "may count as")
    )
