"""Every limit, at its value and one past it, in Python, in C and on the command line."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from caps import cap, capped, kilobytes

import ttt
from tools import command, run
from ttt import TicTacToe
from ttt.batch import Batch, encode

SIDE, MOVES, TEXT = 10**6, 2**22, 2**27
SAVED = TicTacToe(3).to_json()


def moves(count, cols=SIDE):
    """Row by row, with never three alike in a line."""
    row, col = np.divmod(np.arange(count), cols)
    return np.stack([row, col, 1 + (row // 2 + col) % 2], axis=1)


def wide(more):
    """17 x 61,681 is one cell more than 1,024 x 1,024."""
    return TicTacToe(17, cols=61_681, k=5) if more else TicTacToe(1024, k=5)


def strip(more):
    return TicTacToe(1, cols=1024 + more, k=2)


def first_move(game):
    game.play(0, 1)
    return game


def steps(batch):
    batch.step(batch.sample())
    return pickle.loads(pickle.dumps(batch)).final_observation().sum()


def deepest_search(more):
    """Any move ends the game, so the tree stays small."""
    answer = np.zeros((1, 1024)), np.zeros(1)
    batch, nodes = Batch(1, 32, k=1), (8 << 30) // (48 + 4 * 1024)
    return batch.search(lambda *_: answer, simulations=nodes - 1 + more).visits.sum() == nodes - 1


# Each call gets 0 at the limit, where it has this result, and 1 past it.
LIMITS = {
    "rows": (lambda more: TicTacToe(SIDE + more, cols=1, k=1).play(SIDE - 1, 0), 1),
    "cols": (lambda more: TicTacToe(1, cols=SIDE + more, k=SIDE).play(0, SIDE - 1), 0),
    "str": (lambda more: str(wide(more)).count(" "), 2**20),
    "board": (lambda more: sum(map(len, wide(more).board)), 2**20),
    "legal_moves": (lambda more: len(wide(more).legal_moves()), 2**20),
    "key": (lambda more: wide(more).key(canonical=True) == wide(0).key(), True),
    "read text": (lambda more: TicTacToe.from_board("." * (1024 + more) ** 2).n, 1024),
    "read array": (lambda more: TicTacToe.from_board(np.zeros([1024 + more] * 2)).n, 1024),
    "read column": (lambda more: TicTacToe.from_board([[0]] * (SIDE + more), k=5).n, SIDE),
    "board text": (lambda more: TicTacToe.from_board("X... //".ljust(TEXT + more)).turn, 2),
    "saved text": (lambda more: TicTacToe.from_json(SAVED.ljust(TEXT + more)).n, 3),
    "nesting": (lambda more: TicTacToe.from_board("[" * (8 + more) + "0" + "]" * 8).n, 1),
    "solve": (lambda more: ttt.solve(strip(more)).value, 1),
    "analyze": (lambda more: len(ttt.analyze(strip(more))), 1024),
    "best_move": (lambda more: ttt.best_move(strip(more))[0], 0),
    "playouts": (lambda more: sum(ttt.playouts(strip(more), 1000)), 1000),
    "think": (lambda more: ttt.Engine().think(strip(more)).plies, 3),
    "candidates": (
        lambda more: len(ttt.Engine().think(strip(more), multipv=2000).candidates),
        1024,
    ),
    "winning_moves": (lambda more: len(ttt.winning_moves(strip(more), 3)), 1022),
    "review": (lambda more: ttt.review(first_move(strip(more))).loser, 2),
    "picture": (lambda more: strip(more).to_svg()[:4], "<svg"),
    "note": (lambda more: strip(0).to_svg(notes={(0, 0): "é" * (256 + more)}).count("é"), 256),
    "record text": (lambda more: ttt.read("4".ljust(TEXT + more)).turn, 2),
    "collection": (lambda more: len([*ttt.read_records(b"4".ljust(TEXT + more))]), 1),
    "exact": (lambda more: TicTacToe(SIDE + more, k=1, variant="exact").play(SIDE - 1, 0), 1),
    "gravity": (lambda more: TicTacToe(SIDE + more, k=1, variant="gravity").drop(SIDE - 1), 1),
    "renju": (lambda more: TicTacToe(1, cols=1024 + more, variant="renju").play(0, 1023), 0),
    "batch board": (lambda more: steps(Batch(1, 1024 + more, cols=1, k=5)), 1),
    "batch games": (lambda more: steps(Batch(2**20 + more, 8, k=4)), 2**20),
    "batch cells": (lambda more: steps(Batch(2**16 + more, 32, k=5)), 2**16),
    "tree": (deepest_search, True),
    "encode": (lambda more: encode([strip(0)] * (2**16 + more))[1].sum(), 2**26),
}


@pytest.mark.parametrize("name", LIMITS)
@capped
def test_python(name):
    call, result = LIMITS[name]
    assert call(0) == result
    with pytest.raises(ttt.LimitError):
        call(1)


@pytest.mark.parametrize("variant", ["plain", "exact", "gravity"])
@pytest.mark.parametrize("k", [5, SIDE])
@capped
def test_the_longest_game(k, variant):
    game, every = TicTacToe(SIDE, k=k, variant=variant), moves(MOVES + 1)
    every[:, 0] = SIDE - 1 - every[:, 0]
    game.move_many(every[: MOVES - 1])
    with pytest.raises(ttt.LimitError):
        game.move_many(every[MOVES - 1 :])
    assert game.move(*every[MOVES - 1]) == 0
    with pytest.raises(ttt.LimitError):
        game.play(SIDE - 5, SIDE - 1)
    assert pickle.loads(pickle.dumps(game)) == game.copy() == game
    for move in every[:MOVES][::-1]:
        assert game.undo() == tuple(move.tolist())
    assert game == TicTacToe(SIDE, k=k, variant=variant)


@pytest.mark.parametrize("form", ["moves", "psq"])
@capped
def test_the_longest_record(form):
    game, every = TicTacToe(4096, k=4096), np.stack(np.divmod(np.arange(MOVES), 4096), axis=1)
    game.move_many(every)
    text = game.to_record(form)
    assert TicTacToe.from_record(text, rules=game.rules) == game
    longer = text + " a1" if form == "moves" else text.replace("homo-1", "1,4096,0\nhomo-1")
    with pytest.raises(ttt.LimitError):
        TicTacToe.from_record(longer, rules=game.rules)


@capped
def test_the_largest_and_the_deepest_sgf():
    game = TicTacToe(52, k=52)
    game.move_many([(51, 51)])
    assert TicTacToe.from_record(game.to_record("sgf"), rules=game.rules) == game
    with pytest.raises(ttt.TicTacToeError, match="52"):
        TicTacToe(53).to_record("sgf")
    nested = "(;RU[Renju];B[hh]" + "(;" * 10**7 + ")" * (10**7 + 1)
    assert TicTacToe.from_record(nested).history == [(7, 7, 1)]


@capped
def test_the_most_threads():
    assert ttt.Engine(threads=1024).think(TicTacToe(32, k=5), 0.3).depth > 4
    with pytest.raises(ttt.TicTacToeError, match="1024"):
        ttt.Engine(threads=1025)


@pytest.mark.parametrize("memory", [1, 16])
@pytest.mark.parametrize(
    "rules", [ttt.RENJU, ttt.CONNECT_FOUR, ttt.Rules(8, k=5), ttt.Rules(32, k=6)], ids=str
)
@capped
def test_an_engine_keeps_to_its_memory(rules, memory):
    game, before = TicTacToe(rules), kilobytes("VmRSS")
    assert ttt.Engine(memory, threads=2).think(game, 3).move in game.legal_moves()
    # Beside the tables come the library's own pages, and the search's lists of moves.
    lists = 16 * (rules.rows * rules.cols) ** 2
    assert (kilobytes("VmHWM") - before) << 10 < ((memory + 5) << 20) + lists


@pytest.mark.parametrize(("rows", "cols"), [(32, 32), (1, 1024), (1024, 1), (4, 256)])
@pytest.mark.parametrize("variant", ["plain", "exact", "renju", "gravity"])
@capped
def test_searches_fit_a_stack_of_512_kb(rows, cols, variant):
    def search(k):
        game = TicTacToe(rows, cols=cols, k=k, variant=variant)
        assert ttt.best_move(game, time_limit=0.3) in game.legal_moves()
        assert all(ttt.best_move(game, level=level) in game.legal_moves() for level in (1, 3, 9))
        assert len(ttt.Engine().think(game, 0.3, multipv=3).candidates) <= 3
        for prove in ttt.solve, ttt.analyze, partial(ttt.winning_moves, plies=1024):
            with suppress(TimeoutError):
                prove(game, time_limit=0.3)

    threading.stack_size(512 << 10)
    with ThreadPoolExecutor(1) as pool:
        list(pool.map(search, [5] if variant == "renju" else [1, 3, 4, 5, 7, max(rows, cols)]))


def saved(count):
    listed = ",".join(f"[{i // 4096},{i % 4096},1]" for i in range(count))
    return f'{{"format":1,"rows":5000,"cols":5000,"k":5000,"moves":[{listed}]}}'


# The words at the limit, and in the refusal one past it.
COMMANDS = {
    "side": ("judge -", lambda more: ".\n" * (SIDE + more), "-k5", "1000000x1", "1000001x1"),
    "cells": ("play --o human", lambda _: "a1", "-n{}", "O to move", "more than 1048576"),
    "search": ("solve -n1 -k2", lambda _: "", "--cols={}", "X wins", "at most 1024"),
    "moves": ("judge -", lambda more: saved(MOVES + more), "", "O to move", "at most 4194304"),
    "UTF-8": ("judge -", lambda more: SAVED.ljust(TEXT + more), "", "X to move", "128 MiB"),
    "UTF-16": ("judge -", lambda more: SAVED.ljust(TEXT + more).encode("utf-16"), "", "3x3", "MiB"),
    "nesting": ("judge -", lambda more: "[" * (8 + more) + "0" + "]" * 8, "", "1x1", "8 deep"),
}


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("more", [0, 1])
def test_command_line(name, more):
    line, text, flag, *words = COMMANDS[name]
    arguments = f"{line} {flag.format(1024 + more)}".split()
    status, *streams = command(*arguments, typed=text(more), preexec_fn=cap)
    assert status == more
    assert words[more] in streams[more]


def test_a_file_with_no_end():
    status, _, errors = command("judge", "/dev/zero", preexec_fn=cap)
    assert (status, errors) == (1, "ttt: /dev/zero: the text is longer than 128 MiB\n")


def test_c(build_c):
    # The sanitizer's own map would not fit under a cap on addresses.
    program = build_c(Path(__file__).with_name("stress.c"))
    run("timeout", "300", program, ASAN_OPTIONS="hard_rss_limit_mb=2048")
