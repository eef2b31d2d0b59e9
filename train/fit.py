"""Fits the network to the games of self-play."""

import argparse
import random
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from jax.lax import optimization_barrier
from tqdm import trange

import network
import positions
from lines import FREE, HALVES, HIGH, LINES, LOW, OWN, lines
from network import FEATURES, ROLES, SHAPES, UNIT, Head, Weights
from positions import Games

# How much the value's loss counts, and the policy's.
IMPORTANCE = np.array([8, 1])
# One game in so many is held out.
HELD_OUT = 50
WIDTH = 64
# The positions that a processor takes at once.
PART = 16


class Change(NamedTuple):
    """What is learned: a change to the weights, in a form that shares what it can.

    Most lines are rare, so their weights come mainly from a small network over their halves. It is
    run once for each line, and is no part of the engine.
    """

    halves: Array
    layers: tuple[Array, Array, Array]
    of_each_line: Array
    of_all_roles: Head
    of_each_role: Head

    def applied_to(self, weights: Weights) -> Weights:
        inner, outer, last = self.layers
        units = jax.nn.relu(self.halves[HIGH] + self.halves[LOW])
        units += jax.nn.relu(units @ inner) @ outer
        layers = zip(weights.head, self.of_all_roles, self.of_each_role, strict=True)
        head = Head(*(old + shared + own / 2 for old, shared, own in layers))
        return Weights(weights.lines + (units @ last + self.of_each_line) * UNIT, head)


def noise(rng: np.random.Generator, rows: int, cols: int) -> Array:
    return jnp.asarray(rng.normal(0, rows**-0.5, (rows, cols)))


def no_change(rng: np.random.Generator) -> Change:
    layers = noise(rng, WIDTH, WIDTH), noise(rng, WIDTH, WIDTH), jnp.zeros((WIDTH, FEATURES))
    shared, own = (Head(*(jnp.zeros((n, *shape)) for shape in SHAPES)) for n in (1, ROLES))
    return Change(8 * noise(rng, HALVES, WIDTH), layers, jnp.zeros((LINES, FEATURES)), shared, own)


def random_weights(rng: np.random.Generator) -> Weights:
    head = Head(*(jnp.stack([noise(rng, *shape)] * ROLES) for shape in SHAPES))
    return Weights(jnp.ones((LINES, FEATURES)), head)


class Batch(NamedTuple):
    lines: list[Array]
    is_free: Array
    role: Array
    value: Array
    best: Array


def batch_of(games: Games, picks: Array) -> Batch:
    game, ply, role, value, best = (jnp.take(column, picks) for column in games.positions)
    plies, ply = jnp.take(games.plies, game, axis=0), ply[:, None, None]
    board = jnp.where(plies < ply, OWN + (plies ^ ply) % 2, FREE)
    return Batch(lines(board, role), board == FREE, role, value, best)


def losses(head: Head, sums: Array, batch: Batch) -> Array:
    """The value's divergence from its targets, and the policy's cross-entropy."""
    value, logits = network.predict(head, sums, batch.is_free, batch.role)
    share = (1 + batch.value) / 2
    entropy = jax.scipy.special.entr(share) + jax.scipy.special.entr(1 - share)
    value_loss = optax.sigmoid_binary_cross_entropy(2 * value, share) - entropy
    policy_loss = optax.softmax_cross_entropy(logits, jax.nn.one_hot(batch.best, logits.shape[1]))
    return jnp.stack([value_loss.mean(), policy_loss.mean()])


def gradient(weights: Weights, batch: Batch) -> Weights:
    """As `jax.grad` would give it, but in parts that stay in a processor's cache."""
    parts = len(batch.role) // PART if jax.default_backend() == "cpu" else 1
    table, pull_back = jax.vjp(network.table_of, weights.lines)
    of_part = jax.grad(lambda *args: losses(*args) @ IMPORTANCE / parts, argnums=(0, 1))

    def add(total: Weights, part: Batch) -> tuple[Weights, None]:
        # Without the barriers the compiler would work out each array again for each use.
        sums = optimization_barrier(network.sums_of(table, part.lines))
        (head, sums), rows = optimization_barrier(of_part(weights.head, sums, part)), total.lines
        for line in part.lines:
            rows = rows.at[line].add(sums, mode="drop")
        return Weights(rows, jax.tree.map(jnp.add, total.head, head)), None

    zeros = jax.tree.map(jnp.zeros_like, Weights(table[:LINES], weights.head))
    split = jax.tree.map(lambda array: array.reshape(parts, -1, *array.shape[1:]), batch)
    total, _ = jax.lax.scan(add, zeros, split)
    [rows] = pull_back(jnp.pad(total.lines, [(0, 1), (0, 0)]))
    return Weights(rows, total.head)


def matrix_axes(array: Array) -> optax.contrib.MuonDimensionNumbers | None:
    """Muon steps the small matrices, and leaves the lines' table and the value's column to Adam."""
    rows, cols = array.shape[-2:]
    return optax.contrib.MuonDimensionNumbers(-2, -1) if rows < LINES and cols > 1 else None


def fit(start: Weights, sizes: list[Games], steps: int, batch: int, rate: float) -> Weights:
    schedule = optax.warmup_cosine_decay_schedule(0, rate, steps // 50, steps)
    muon = optax.contrib.muon(
        schedule,
        weight_decay=0.02,
        adam_weight_decay=0.02,
        adam_b2=0.98,
        muon_weight_dimension_numbers=partial(jax.tree.map, matrix_axes),
        consistent_rms=0.3,
    )
    optimiser = optax.chain(optax.clip_by_global_norm(2), muon)

    @jax.jit
    def step(
        change: Change, state: optax.OptState, games: Games, seed: int
    ) -> tuple[Change, optax.OptState]:
        picks = jax.random.randint(jax.random.key(seed), batch, 0, len(games.positions.ply))
        weights, pull_back = jax.vjp(partial(Change.applied_to, weights=start), change)
        [slope] = pull_back(gradient(weights, batch_of(games, picks)))
        updates, state = optimiser.update(slope, state, change)
        return optax.apply_updates(change, updates), state

    change = no_change(np.random.default_rng(1))
    state, counts = optimiser.init(change), [len(games.positions.ply) for games in sizes]
    order = random.Random(0).choices(jax.device_put(sizes), counts, k=steps)
    for seed in trange(steps, desc="fitting", unit="step", mininterval=2):
        change, state = step(change, state, order[seed], seed)
    return change.applied_to(start)


@jax.jit
def losses_of(weights: Weights, games: Games, picks: Array) -> Array:
    batch = batch_of(games, picks)
    sums = network.sums_of(network.table_of(weights.lines), batch.lines)
    return losses(weights.head, sums, batch)


def report(name: str, weights: Weights, sizes: list[Games]) -> None:
    for games in jax.device_put(sizes):
        count, side = len(games.positions.ply), games.plies.shape[1]
        parts = np.resize(np.arange(count), (-(-count // 256), 256))
        value, policy = np.mean([losses_of(weights, games, part) for part in parts], axis=0)
        print(
            f"{name}, on {count} positions of side {side}: value {value:.4f}, policy {policy:.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="rewritten; if missing, it starts at random")
    parser.add_argument("games", type=Path, help="their directory")
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--batch", type=int, default=1024, help="positions a step")
    parser.add_argument("--rate", type=float, default=0.001, help="the peak learning rate")
    args = parser.parse_args()

    sizes = positions.load(sorted(args.games.glob("*.npz")))
    if not sizes or args.batch % PART:
        parser.error(f"it needs some games, and a batch that is a multiple of {PART}")
    held = [games.where(games.positions.game % HELD_OUT == 0) for games in sizes]
    rest = [games.where(games.positions.game % HELD_OUT != 0) for games in sizes]
    is_new = not args.weights.exists()
    start = random_weights(np.random.default_rng(0)) if is_new else network.read(args.weights)
    report("before", start, held)
    weights = fit(start, rest, args.steps, args.batch, args.rate)
    network.write(weights, args.weights)
    report("after", weights, held)


if __name__ == "__main__":
    main()
