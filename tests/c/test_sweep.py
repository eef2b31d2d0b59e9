"""Calls every function of ttt.h with every mix of NULL, extreme numbers and short buffers.

The program is written from the header: a pointer before a `size_t` is a buffer of that many items,
and the comment says how many ints an item has. It holds each call to the header's opening rules.
"""

import re

import pytest

from header import ERRORS, FUNCTIONS
from tools import run

SIGNED = "INT_MIN, -1, 0, 1, 2, 3, 1000000, INT_MAX"
UNSIGNED = "0, 1, 2, 3, ({0})-1 / 2 + 1, ({0})-1"
FLOATING = "NAN, -INFINITY, -1, 0, 1e-300, 0.01, 1e300, INFINITY"
LENGTHS = "0, 1, 2, 3, 100"
# Each mix of these costs a search, and the most playouts that can be asked for would never end.
BY_NAME = {"seed": "UINT64_MAX", "nodes": "0, 1, UINT64_MAX", "games": "0, 1, 100"}
BY_NAME |= dict.fromkeys(("plies", "start"), "INT_MIN, 0, 3, INT_MAX")
# These hold a whole line, and a hundred would not fit the fenced memory.
LARGE = "ttt_report *", "ttt_reviewed_move *"


def numbers(kind):
    if kind in ("float", "double"):
        return FLOATING
    if kind == "uint32_t":  # Flags.
        return f"8, 18, 32, 512, {UNSIGNED.format(kind)}"
    if kind == "size_t":
        return LENGTHS
    return UNSIGNED.format(kind) if kind.startswith("u") else SIGNED


def argument(function, slot):
    """How many values a parameter takes, the one numbered `i<slot>`, and its check on failure."""
    kind, name = function.parameters[slot]
    next_kind, next_name = [*function.parameters, (None, None)][slot + 1]
    choice = f"i{slot}"
    if kind.endswith("ttt_game *"):
        game = f"kept_game({choice}, {slot})" if "const" in kind else f"game_of_kind({choice})"
        return "GAMES", game, f"is_unchanged({name}, {choice})"
    if kind == "ttt_engine *":
        return "2", f"new_engine({choice})", "1"
    if kind == "const ttt_note *":
        return "3", f"some_notes({choice}, {next_name})", "1"
    if kind == "const char *" and next_kind != "size_t":
        return "COUNT(texts)", f"texts[{choice}]", "1"
    if kind.endswith("*"):
        ints = re.search(r"(\d+) ints", function.comment) if kind.endswith("int *") else None
        size = "1" if kind.endswith("void *") else f"sizeof *{name}"
        size += f" * {ints[1]}" if ints else ""
        size += f" * {next_name}" if next_kind == "size_t" else ""
        memory = f"{choice} ? ({kind})fenced({slot}, {size}) : NULL"
        return "2", memory, f"is_unwritten({name}, {size})"
    if kind.startswith("ttt_"):  # A callback.
        return "1", "NULL", "1"
    few = "0, 1, 3" if function.parameters[slot - 1][0] in LARGE and kind == "size_t" else None
    values = f"(({kind}[]){{{BY_NAME.get(name) or few or numbers(kind)}}})"
    return f"COUNT({values})", f"{values}[{choice}]", "1"


def sweep(function):
    loops, setup, checks, cleanup = [], [], [], []
    for slot, (kind, name) in enumerate(function.parameters):
        count, value, is_intact = argument(function, slot)
        loops.append(f"for (size_t i{slot} = 0; i{slot} < {count}; i{slot}++)")
        setup.insert(0, f"{kind} {name} = {value};")  # A buffer needs the length that follows it.
        checks.append(f"CHECK(result_ >= 0 || {is_intact});")
        if kind.endswith("ttt_game *") and function.name != "ttt_free":
            checks.append(f"CHECK({name} || result_ == TTT_ERR_NULL);")
            cleanup.append("" if "const" in kind else f"ttt_free({name});")
        if kind == "ttt_engine *" and function.name != "ttt_engine_free":
            checks.append(f"CHECK({name} || result_ == TTT_ERR_NULL);")
            cleanup.append(f"ttt_engine_free({name});")
        if free := {"ttt_game **": "ttt_free", "ttt_engine **": "ttt_engine_free"}.get(kind):
            cleanup.append(f"if (result_ >= 0) {free}(*{name});")
    call = f"{function.name}({', '.join(name for _, name in function.parameters)})"
    body = {
        "int": [f"int result_ = {call};", "CHECK(result_ != TTT_ERR_INTERNAL);", *checks, *cleanup],
        "ttt_game *": [f"ttt_free({call});"],
        "const char *": [f"CHECK(strlen({call}));"],
    }.get(function.result, [f"{call};"])
    return "\n".join([*loops, "{", *setup, *body, 'puts("called");', "}"])


@pytest.fixture(scope="module")
def program(build_c, tmp_path_factory):
    source = tmp_path_factory.mktemp("sweep") / "sweep.c"
    cases = [f'if (!strcmp(argv[argc - 1], "{f.name}")) {{\n{sweep(f)}\n}}' for f in FUNCTIONS]
    lines = ['#include "sweep.h"', "int main(int argc, char **argv) {", *cases, "return 0;", "}\n"]
    source.write_text("\n".join(lines))
    return build_c(source)


@pytest.mark.parametrize("name", [function.name for function in FUNCTIONS])
def test_bad_arguments(program, name):
    assert "called" in run(program, name)


def test_each_error_has_its_own_message(build_c, tmp_path):
    codes = ["0", "INT_MIN", *ERRORS]
    calls = "".join(f"puts(ttt_strerror({code}));" for code in codes)
    includes = "#include <limits.h>\n#include <stdio.h>\n#include <ttt.h>\n"
    (tmp_path / "messages.c").write_text(f"{includes}int main(void) {{ {calls} }}\n")
    assert len(set(run(build_c(tmp_path / "messages.c")).splitlines())) == len(codes) > 10
