import re
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
import pytest

import fit
import network
import positions
import samples
import ttt

ROOT = Path(__file__).parents[1]
WEIGHTS = ROOT / "crates/core/src/search/engine/five/weights.bin"
PLAY = ["--files", "8", "--positions", "10000", "--nodes", "50"]


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    """The directory of a whole round from random weights, and what it printed."""
    path = tmp_path_factory.mktemp("toy")
    settings = {
        "GAMES": path,
        "WEIGHTS": path / "weights.bin",
        "PLAY": " ".join(PLAY),
        "FIT": "--steps 300 --batch 128 --rate 0.006",
        "MATCH": "--openings 2 --nodes 100",
    }
    return path, run("make", "train", *(f"{name}={value}" for name, value in settings.items()))


def test_a_round_learns_and_plays_its_match(toy):
    path, output = toy
    losses = re.findall(r"side 15: value (\S+), policy (\S+)", output)
    before, after = np.array(losses, float)
    assert all(after < before * [0.95, 0.6])
    assert np.ptp(network.read(path / "weights.bin").lines) > 20
    assert output.count("undecided") == 3


def test_self_play_goes_on_with_the_missing_files(toy):
    kept, lost = toy[0] / "00000.npz", toy[0] / "00001.npz"
    written, before = kept.stat().st_mtime_ns, positions.read(lost)
    lost.unlink()
    run(sys.executable, "train/selfplay.py", toy[0], *PLAY)
    assert kept.stat().st_mtime_ns == written
    np.testing.assert_equal(positions.read(lost), before)


def test_positions_are_those_of_legal_games(toy):
    plies, found = positions.read(toy[0] / "00001.npz")
    assert len(found.ply) > 1000
    for number, ply, role, value, best in zip(*found, strict=True):
        game = ttt.TicTacToe(ttt.RENJU)
        game.move_many([divmod(int(it), 15) for it in plies[number].argsort(None)[:ply]])
        assert role == 1 + game.turn
        assert value == -1 if best == positions.NO_MOVE else divmod(best, 15) in game.legal_moves()


def test_a_win_by_fours_begins_after_the_last_move_that_is_no_block():
    # Two games. The first one's loser, second to move, blocks, moves freely, and then blocks twice.
    must_block = np.array([0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0], bool)
    is_last = np.isin(np.arange(12), [7, 11])
    assert np.flatnonzero(positions.wins_by_fours(must_block, is_last)).tolist() == [4, 6]


def test_a_target_blends_the_scores_while_the_best_move_is_played():
    score, goes_on = np.array([0.2, -0.4, 1, 0.5, 0.1]), np.array([1, 1, 0, 0, 0], bool)
    expected = [0.02 + 0.9 * 0.94, -0.04 - 0.9, 1, 0.5, 0.1]
    np.testing.assert_allclose(positions.targets(score, goes_on), expected)


def test_the_gradient_in_parts_is_the_plain_one(toy):
    weights, picks = network.read(WEIGHTS), np.arange(3 * fit.PART)
    games = positions.read(toy[0] / "00000.npz")
    plain = jax.jit(jax.grad(lambda it: fit.losses_of(it, games, picks) @ fit.IMPORTANCE))(weights)
    found = jax.jit(lambda it: fit.gradient(it, fit.batch_of(games, picks)))(weights)
    for ours, theirs in zip(*map(jax.tree.leaves, (found, plain)), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=abs(theirs).max() / 1000)


def test_the_samples_that_core_is_tested_on_are_current():
    saved = WEIGHTS.with_name("samples.txt").read_text()
    found = "".join(samples.samples(network.read(WEIGHTS)))
    numbers = (np.array(re.findall(r"-?\d+", text), int) for text in (found, saved))
    np.testing.assert_allclose(*numbers, atol=1)


def test_weights_are_read_whole_or_refused(tmp_path):
    path, data = tmp_path / "weights.bin", WEIGHTS.read_bytes()
    network.write(network.read(WEIGHTS), path)
    assert path.read_bytes() == data
    for damaged in b"", data[:-1], data + b"\0", data[:12] + b"\x10" + data[13:]:
        path.write_bytes(damaged)
        with pytest.raises(SystemExit, match="of this shape"):
            network.read(path)
