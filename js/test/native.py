"""Answers calls with the native build, in JavaScript's spelling. Both sides are JSON."""

import dataclasses
import json
import re
import sys

import ttt


def camel(fields):
    return {re.sub("_(.)", lambda it: it[1].upper(), name): value for name, value in fields}


def answer(call, text, *rest):
    *arguments, given = rest
    options = {re.sub("[A-Z]", r"_\g<0>", name).lower(): value for name, value in given.items()}
    if call == "read":
        return ttt.read(text, rules=ttt.read(arguments[0]).rules).history
    calls = {"think": ttt.Engine().think, "bestMove": ttt.best_move}
    found = (calls.get(call) or getattr(ttt, call))(ttt.read(text), *arguments, **options)
    if call == "analyze":
        return [{"move": move, **dataclasses.asdict(it)} for move, it in found.items()]
    is_plain = isinstance(found, tuple)
    return found if is_plain else dataclasses.asdict(found, dict_factory=camel)


print(json.dumps([answer(*call) for call in json.load(sys.stdin)]))
