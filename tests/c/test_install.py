"""What `make install` leaves, and programs that find it as their build systems would."""

import ctypes
import os
import re
import shlex
import shutil
import sysconfig

import pytest

from header import NAMES
from tools import EXAMPLE_GAME, ROOT, VERSION, examples, run

CMAKE = f"{sysconfig.get_path('scripts')}/cmake"
EXAMPLES = ROOT / "crates/ffi/examples"
INSTALLED, VENDORED = examples(ROOT / "docs/c.md", "cmake")


def needed_libraries(program):
    return re.findall(r"NEEDED +(libttt\S*)", run("objdump", "-p", program))


def pkg_config(lib, *options):
    flags = shlex.split(run("pkg-config", *options, "ttt", PKG_CONFIG_PATH=lib / "pkgconfig"))
    return list(map(os.path.normpath, flags))


def build_with_cmake(folder, script, *options):
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    (folder / "CMakeLists.txt").write_text(script)
    run(CMAKE, "-B", "build", *options, cwd=folder)
    run(CMAKE, "--build", "build", cwd=folder)
    return folder / "build/game"


@pytest.mark.parametrize(("library", "table"), [("libttt.so", "-D"), ("libttt.a", "-g")])
def test_exports_are_the_functions_of_the_header(prefix, library, table):
    symbols = run("nm", table, "--defined-only", prefix / "lib" / library)
    assert set(re.findall(r"^\w+ \w (.*)", symbols, re.M)) == NAMES


@pytest.mark.parametrize(("compiler", "source"), [("cc", "game.c"), ("c++", "game.cpp")])
@pytest.mark.parametrize("is_static", [False, True], ids=["shared", "static"])
def test_pkg_config(prefix, tmp_path, compiler, source, is_static):
    lib, program = prefix / "lib", tmp_path / "game"
    assert pkg_config(lib, "--modversion") == [VERSION]
    flags = pkg_config(lib, "--cflags", "--libs", *["--static"] * is_static)
    run(compiler, EXAMPLES / source, *["-static"] * is_static, *flags, "-o", program, cwd=tmp_path)
    assert run(program, cwd=tmp_path, LD_LIBRARY_PATH=lib) == EXAMPLE_GAME
    assert needed_libraries(program) == ([] if is_static else ["libttt.so.0"])


@pytest.mark.parametrize("source", ["game.c", "game.cpp"])
@pytest.mark.parametrize(("target", "needed"), [("ttt", ["libttt.so.0"]), ("static", [])])
def test_cmake_as_in_the_manual(prefix, tmp_path, source, target, needed):
    script = INSTALLED.replace("game.cpp", source).replace("ttt::ttt", f"ttt::{target}")
    program = build_with_cmake(tmp_path / "user", script, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(program, cwd=tmp_path) == EXAMPLE_GAME
    assert needed_libraries(program) == needed


@pytest.mark.parametrize(
    ("wanted", "is_found"),
    [
        ("0.0.1", True),
        (f"{VERSION} EXACT", True),
        (f"0.0.1...{VERSION}", True),
        (f"{VERSION}...<999", True),
        ("999", False),
        ("998...999", False),
        ("0.0.1...0.0.2", False),
        (f"0.0.1...<{VERSION}", False),
    ],
)
def test_cmake_heeds_the_version(prefix, tmp_path, wanted, is_found):
    script = f"""cmake_minimum_required(VERSION 3.19)
        project(user NONE)
        find_package(ttt {wanted})
        message(STATUS "found: ${{ttt_FOUND}}")"""
    (tmp_path / "CMakeLists.txt").write_text(script)
    report = run(CMAKE, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    assert f"found: {is_found:d}" in report


@pytest.mark.usefixtures("prefix")
@pytest.mark.parametrize(("target", "needed"), [("ttt", ["libttt.so.0"]), ("static", [])])
def test_cmake_builds_a_vendored_copy(tmp_path, target, needed):
    # Cargo finds its earlier work there, which saves most of a minute.
    cache = tmp_path / "build/_deps/ttt-build/cargo"
    cache.parent.mkdir(parents=True)
    cache.symlink_to(ROOT / "target/lib/cargo")
    script = INSTALLED.replace("find_package(ttt 0.1 REQUIRED)", VENDORED)
    script = script.replace("ttt::ttt", f"ttt::{target}")
    program = build_with_cmake(tmp_path, script, f"-DFETCHCONTENT_SOURCE_DIR_TTT={ROOT}")
    assert run(program) == EXAMPLE_GAME
    assert needed_libraries(program) == needed


@pytest.mark.usefixtures("prefix")
def test_every_build_asks_cargo_and_follows_its_archive(tmp_path):
    """Cargo alone knows of such sources as weights.bin. Here a script stands in for it."""
    [archive] = ROOT.glob("target/lib/cargo/*/release/libttt.a")
    copy = tmp_path / archive.relative_to(ROOT / "target/lib")
    copy.parent.mkdir(parents=True)
    cargo, built = tmp_path / "cargo.sh", tmp_path / "built.a"
    cargo.write_text(f"#!/bin/sh\ncmp -s {built} {copy} || cp {built} {copy}\n")
    cargo.chmod(0o755)
    run(CMAKE, "-B", tmp_path, f"-DTTT_CARGO={cargo}", f"-DTTT_RUST_TARGET={copy.parts[-3]}")
    for words in b"already holds a mark", b"ALREADY HOLDS A MARK":
        built.write_bytes(archive.read_bytes().replace(words.lower(), words))
        run(CMAKE, "--build", tmp_path)
        assert all(words in (tmp_path / name).read_bytes() for name in ("libttt.a", "libttt.so"))


def test_a_staged_install_works_where_it_is_moved(tmp_path):
    stage, prefix, moved = tmp_path / "stage", tmp_path / "usr", tmp_path / "R&D tools"
    run("make", "install", f"DESTDIR={stage}", f"PREFIX={prefix}/", f"LIBDIR={prefix}/lib/x 64")
    assert list(tmp_path.iterdir()) == [stage]
    lib = (stage / prefix.relative_to("/")).rename(moved) / "lib/x 64"
    assert pkg_config(lib, "--cflags", "--libs") == [f"-I{moved}/include", f"-L{lib}", "-lttt"]

    program = build_with_cmake(tmp_path / "user", INSTALLED, f"-Dttt_DIR={lib}/cmake/ttt")
    assert run(program) == EXAMPLE_GAME


@pytest.mark.usefixtures("prefix")  # It builds the library, which Cargo cannot in another home.
def test_a_prefix_may_start_with_a_tilde(tmp_path):
    run("make", "install", "PREFIX=~/local", "LIBDIR=~/lib", "DESTDIR=", HOME=tmp_path)
    assert pkg_config(tmp_path / "lib", "--cflags") == [f"-I{tmp_path}/local/include"]


def test_the_library_knows_its_version(prefix):
    version = ctypes.CDLL(prefix / "lib/libttt.so").ttt_version
    version.restype = ctypes.c_char_p
    assert version().decode() == VERSION
