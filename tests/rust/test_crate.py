"""The crate that `cargo package` makes, as a dependency of a project away from the checkout."""

import shutil

import pytest

from tools import EXAMPLE_GAME, PAGES, ROOT, VERSION, examples, run

TARGET = ROOT / "target"


def cargo(*arguments, cwd):
    return run("cargo", *arguments, cwd=cwd, CARGO_TARGET_DIR=TARGET)


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("crate"), f"ttt-core-{VERSION}"
    cargo("package", "--locked", "--allow-dirty", "-p", "ttt-core", cwd=ROOT)
    # -m, since with the archive's fixed dates Cargo would take an earlier build for current.
    run("tar", "-xmf", TARGET / f"package/{name}.crate", cwd=folder)
    return folder / name


def project(folder, crate, *options):
    cargo("init", "--lib", "--name=user", "--vcs=none", cwd=folder)
    shutil.copy(crate / "Cargo.lock", folder)
    cargo("add", "--path", crate, *options, cwd=folder)


def test_the_example_without_default_features(crate, tmp_path):
    project(tmp_path, crate, "--no-default-features")
    shutil.copy(crate / "examples/game.rs", tmp_path / "src/main.rs")
    assert cargo("run", cwd=tmp_path) == EXAMPLE_GAME


def test_the_manual(crate, tmp_path):
    project(tmp_path, crate, "--features=json")
    pages = [f'#[doc = include_str!("{page}")] mod page{n} {{}}' for n, page in enumerate(PAGES)]
    (tmp_path / "src/lib.rs").write_text("\n".join(pages))
    count = sum(len(examples(page, "rust")) for page in PAGES)
    assert f"ok. {count} passed" in cargo("test", "--doc", cwd=tmp_path)
