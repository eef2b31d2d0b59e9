import functools
import os
import shlex

import pytest

from tools import ROOT, run

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
SANITIZERS = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
COMPILERS = {
    ".c": [*shlex.split(os.environ.get("CC", "cc")), "-std=c99"],
    ".cpp": [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17"],
}
CLANG_COMPILERS = {".c": ["clang", "-std=c99"], ".cpp": ["clang++", "-std=c++17"]}


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """The C library, installed."""
    prefix = tmp_path_factory.mktemp("prefix")
    run("make", "install", f"PREFIX={prefix}", f"LIBDIR={prefix}/lib", "DESTDIR=")
    return prefix


@pytest.fixture(scope="session")
def build_c(prefix, tmp_path_factory):
    """Build a C or C++ program once, with warnings as errors and under the sanitizers."""

    @functools.cache
    def build(source, *, uses_clang=False):
        program, lib = tmp_path_factory.mktemp("build") / source.stem, prefix / "lib"
        # Clang's sanitizers are a separate package, which the tests do not require.
        compiler = (
            CLANG_COMPILERS[source.suffix]
            if uses_clang
            else [*COMPILERS[source.suffix], *SANITIZERS]
        )
        flags = [*WARNINGS, f"-I{prefix}/include", f"-I{ROOT}/tests/c"]
        link = [f"-L{lib}", "-lttt", f"-Wl,-rpath,{lib}"]
        run(*compiler, *flags, source, *link, "-o", program)
        return program

    return build
