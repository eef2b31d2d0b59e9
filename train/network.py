"""The network, as `five/network.rs` in core computes it, and its file."""

import struct
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from lines import HAS_MARKS, LINES, REACHES, SWAPPED

FEATURES, HIDDEN, ROLES = 32, 32, len(REACHES)
# Features are whole numbers up to `CEILING`, and count in units of `UNIT`.
CEILING, UNIT, SUM_UNIT = 63, 32, 512
# The weights that rate the cells are scaled by this, and cut to 16 bits.
WEIGHT_SCALE = 256

HEADER = struct.pack("<8s4I40x", b"ttt-net1", LINES, FEATURES, HIDDEN, ROLES)


class Head(NamedTuple):
    """For each role, a layer has a row for each input, and last its biases."""

    first: Array
    second: Array
    value: Array
    policy: Array


SHAPES = (
    (2 * FEATURES + 1, HIDDEN),
    (HIDDEN + 1, HIDDEN),
    (HIDDEN + 1, 1),
    (HIDDEN + 1, 2 * FEATURES),
)


class Weights(NamedTuple):
    lines: Array
    head: Head


LAYERS = np.dtype([(name, "<f4", shape) for name, shape in zip(Head._fields, SHAPES, strict=True)])
FILE = np.dtype(
    [("header", "V64"), ("lines", "i1", (LINES, FEATURES)), ("heads", LAYERS, (ROLES,))]
)


def read(path: Path) -> Weights:
    data = path.read_bytes()
    if not data.startswith(HEADER) or len(data) != FILE.itemsize:
        raise SystemExit(f"{path} does not hold a network of this shape")
    file = np.frombuffer(data, FILE)[0]
    head = Head(*(jnp.asarray(file["heads"][name]) for name in Head._fields))
    return Weights(jnp.asarray(file["lines"], float), head)


def write(weights: Weights, path: Path) -> None:
    heads = list(zip(*map(np.asarray, weights.head), strict=True))
    path.write_bytes(np.array((HEADER, whole(weights.lines), heads), FILE).tobytes())


def straight_through(exact: Array, rounded: Array) -> Array:
    """The rounded numbers, with the gradient of the exact ones."""
    return exact + jax.lax.stop_gradient(rounded - exact)


def whole(weights: Array) -> Array:
    """The lines' weights as the file holds them."""
    weights = jnp.clip(weights, -CEILING, CEILING) * HAS_MARKS[:, None]
    return straight_through(weights, weights.round())


def table_of(weights: Array) -> Array:
    """Each line's weights for the side to move and for its opponent, and last a row of zeros."""
    rows = whole(weights)
    return jnp.pad(jnp.hstack([rows, rows[SWAPPED]]), [(0, 1), (0, 0)])


def sums_of(table: Array, lines: list[Array]) -> Array:
    a, b, c, d = (table.at[line].get(mode="promise_in_bounds") for line in lines)
    return a + b + c + d


def predict(head: Head, sums: Array, is_free: Array, role: Array) -> tuple[Array, Array]:
    """The inverse hyperbolic tangent of each board's expected result, and each cell's logit."""

    def apply(layer: Array, inputs: Array) -> Array:
        outputs = jnp.einsum("bi,rio->bro", inputs, layer[:, :-1]) + layer[:, -1]
        return jnp.einsum("bro,br->bo", outputs, jax.nn.one_hot(role, ROLES))

    features = jnp.where(sums < CEILING, jax.nn.relu(sums), CEILING)
    hidden = jax.nn.relu(apply(head.first, features.sum(1) / SUM_UNIT))
    hidden = jax.nn.relu(apply(head.second, hidden))
    weights = jnp.clip(apply(head.policy, hidden) * WEIGHT_SCALE, -(2**15), 2**15 - 1)
    weights = straight_through(weights, jnp.trunc(weights)) / WEIGHT_SCALE
    logits = jnp.einsum("bcf,bf->bc", features, weights / UNIT)
    return apply(head.value, hidden)[:, 0], jnp.where(is_free.reshape(logits.shape), logits, -1e4)
