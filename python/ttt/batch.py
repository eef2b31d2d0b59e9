"""Many games at once, on NumPy arrays."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex

from ttt import BoardFormatError, Rules, TicTacToe, TicTacToeError, _ttt
from ttt._extra import needs_extra

with needs_extra("batch", __name__):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ttt._arrays import Arrays

__all__ = ["Batch", "SearchResult", "Step", "encode"]

_FORMAT = 1

_Shape = tuple[int, ...]
_Network = Callable[[NDArray[np.int8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
_Arrays = tuple[
    NDArray[np.int8], NDArray[np.bool_], NDArray[np.int8], NDArray[np.float32], NDArray[np.bool_]
]


# It can be pickled, so a new field needs a default.
@dataclass(eq=False)
class Step(Arrays):
    """A batch after a step. A game that has ended has restarted, and shows its new board."""

    observation: NDArray[np.int8]
    """(size, rows, cols, 2): the marks of the side to move, then those of its opponent."""

    action_mask: NDArray[np.bool_]
    """(size, rows * cols), or with gravity (size, cols): the legal actions, fouls included."""

    turn: NDArray[np.int8]
    """The side to move: 1 or 2."""

    reward: NDArray[np.float32]
    """1 where the move just made won, -1 where it was forbidden, and otherwise 0."""

    done: NDArray[np.bool_]
    """Whether the move just made ended the game."""


# It can be pickled, so a new field needs a default.
@dataclass(eq=False)
class SearchResult(Arrays):
    """What `Batch.search` has found. Values are for the side to move."""

    action: NDArray[np.int64]
    """(size,): the action to play."""

    policy: NDArray[np.float32]
    """(size, actions): the probabilities to train the network towards."""

    visits: NDArray[np.int32]
    """(size, actions): how many simulations began with each action."""

    q: NDArray[np.float32]
    """(size, actions): the mean value of those simulations, or 0 if there are none."""

    value: NDArray[np.float32]
    """(size,): the mean of the network's value of the position and those of all simulations."""


class Batch:
    """`size` games that each move in every step. The rules are given as for `TicTacToe`.

    An action is `row * cols + col`, or with gravity a column. `seed` is for `sample`. With
    `copy=False` every step overwrites the arrays of the one before; otherwise they never change.

    X begins, and a game that ends restarts at once on an empty board. The work runs without the
    GIL, and threads that share a batch take turns. It holds up to 1,048,576 games, and 2**26 cells
    in all: more is a `LimitError`, and a lack of memory a `MemoryError`. A pickled batch resumes
    with its positions and its random state. Pickle the last `Step` with it, to have the
    observation to act on.
    """

    def __init__(
        self,
        size: SupportsIndex,
        n: SupportsIndex | Rules,
        *,
        cols: SupportsIndex | None = None,
        k: SupportsIndex | None = None,
        variant: str | None = None,
        seed: SupportsIndex | None = None,
        copy: bool = True,
    ) -> None:
        self.__set_up(size, TicTacToe(n, cols=cols, k=k, variant=variant).rules, seed, copy)

    def __set_up(
        self,
        size: SupportsIndex,
        rules: Rules,
        seed: SupportsIndex | None,
        copy: bool,
        saved: tuple[NDArray[np.uint8], NDArray[np.uint8]] | None = None,
    ) -> None:
        self.__games = _ttt.Games(size, rules, seed, saved)
        self.__size, self.__rules = self.__games.size, rules
        self.__shapes = _shapes(self.__size, rules)
        self.__reused = None if copy else self.__new_arrays()

    # Unlike a plain property, this lets a subclass set `self.rules`.
    @cached_property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self.__rules

    def __len__(self) -> int:
        return self.__size

    def __getitem__(self, index: SupportsIndex) -> TicTacToe:
        """A new game in that position. Its history is some legal order of the marks.

        As for a pasted board, the search for one is a `LimitError` if it takes too long.
        """
        if not -self.__size <= (index := operator.index(index)) < self.__size:
            raise IndexError(f"a batch of {self.__size} games has no such game")
        return self.__games.game(index % self.__size)

    def __iter__(self) -> Iterator[TicTacToe]:
        return map(self.__games.game, range(self.__size))

    def reset(self, games: Iterable[TicTacToe] | None = None) -> Step:
        """Empty every board, or start from `size` unfinished games that X began.

        They must have the batch's rules, and the sides must have taken turns.
        """
        arrays = self.__reused or self.__new_arrays()
        if games is None:
            self.__games.reset(arrays)
        else:
            self.__games.reset_to(games, arrays)
        return Step(*arrays)

    def step(self, actions: ArrayLike | Sequence[SupportsIndex]) -> Step:
        """Make one move in every game, or none: an error's `index` names the first at fault.

        The wrong number of actions is a `TicTacToeError`, and a non-integer a `TypeError`.
        """
        arrays = self.__reused or self.__new_arrays()
        self.__games.step(_checked_actions(actions, self.__size), arrays)
        return Step(*arrays)

    def sample(self) -> NDArray[np.int64]:
        """Choose a legal action for every game, uniformly at random."""
        actions = np.empty(self.__size, np.int64)
        self.__games.sample((actions,))
        return actions

    def search(
        self,
        evaluate: _Network,
        *,
        simulations: SupportsIndex,
        gumbel: SupportsIndex = 0,
        c_puct: float = 1.25,
        noise: float | None = None,
        alpha: float = 0.3,
        seed: SupportsIndex | None = None,
    ) -> SearchResult:
        """Grow a tree for each game, and leave the batch as it is.

        `evaluate(observation, action_mask)` gets new arrays, as in a `Step`. It returns logits and
        values for the side to move, shaped (size, actions) and (size,), as anything that NumPy can
        convert. It is called `simulations + 1` times. No row is a finished game: where a simulation
        has reached one, that row shows the root again, and its answer is unused. Values are clipped
        to lie from -1 to 1. A wrong shape, a NaN or an infinity is a `TicTacToeError`, but a logit
        may be `-inf`.

        `gumbel=0` is AlphaZero's PUCT. A node picks the highest
        `q + c_puct * prior * sqrt(its visits) / (1 + the move's visits)`, and an untried move has a
        `q` of 0. `noise` is the share of Dirichlet(`alpha`) noise in the root's priors, by default
        0.25. The `action` is the most visited, and the `policy` the shares of the visits.

        `gumbel=m` is the search of Danihelka et al., 2022, with mctx's default constants. It
        samples m root moves, and halves them in rounds. `noise` scales the Gumbel draws, by default
        by 1. The `action` is the one that survives, and the `policy` the priors, improved by the
        values found.

        `seed` fixes the noise, and `noise=0` turns it off.

        A simulation makes at most one node. That takes 48 bytes, and 4 more for each action, with
        the actions rounded up to a multiple of 8. A search whose trees could pass 8 GiB is a
        `LimitError` at once, which says how many simulations would fit.
        """
        trees = _ttt.Trees(self.__games, simulations, gumbel, c_puct, noise, alpha, seed)
        size, table = self.__size, self.__shapes[1]
        logits, policy, q = (np.empty(table, np.float32) for _ in range(3))
        values, value = np.empty(size, np.float32), np.empty(size, np.float32)
        found = np.empty(size, np.int64), policy, np.empty(table, np.int32), q, value
        while True:
            leaves = _empty_positions(*self.__shapes)
            trees.observe(leaves)
            _copy_answer(evaluate(*leaves), logits, values)
            if trees.advance(logits, values, found):
                return SearchResult(*found)

    def final_observation(self) -> NDArray[np.int8]:
        """The observation right after the last step, before any game restarted."""
        return self.__snapshot()[0]

    def _restart(self, which: NDArray[np.bool_], start: TicTacToe, actions: object = None) -> Step:
        """Restart some games from `start`, then play their `actions`. The vector env uses this."""
        arrays = self.__new_arrays()
        given = () if actions is None else _checked_actions(actions, self.__size)
        self.__games.restart(which.tobytes(), start, given, arrays)
        return Step(*arrays)

    def __snapshot(self) -> tuple[NDArray[np.int8], NDArray[np.bool_], int]:
        arrays = np.empty(self.__shapes[0], np.int8), np.empty(self.__size, bool)
        return *arrays, self.__games.snapshot(arrays)

    def __new_arrays(self) -> _Arrays:
        size, positions = self.__size, _empty_positions(*self.__shapes)
        return *positions, np.empty(size, np.int8), np.empty(size, np.float32), np.empty(size, bool)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.__size} games, {self.__rules}>"

    # Every later version must load this state, so it holds plain values and no private names.
    def __getstate__(self) -> dict[str, Any]:
        rules, (observation, lost, random_state) = self.__rules, self.__snapshot()
        state = {
            "format": _FORMAT,
            "size": self.__size,
            "rows": rules.rows,
            "cols": rules.cols,
            "k": rules.k,
            "random_state": random_state,
            "copy": self.__reused is None,
            "final_observation": np.packbits(observation).tobytes(),
            "attributes": {
                name: value
                for name, value in vars(self).items()
                if not name.startswith("_Batch__") and not (name == "rules" and value is rules)
            },
        }
        if rules.variant != "plain":
            state |= {"variant": rules.variant, "lost": np.packbits(lost).tobytes()}
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != _FORMAT:
            raise BoardFormatError(
                f"format {state['format']!r} is unknown: this version reads format {_FORMAT}"
            )
        size, variant = state["size"], state.get("variant", "plain")
        rules = Rules(state["rows"], cols=state["cols"], k=state["k"], variant=variant)
        games = f"{size} games of {rules}"
        observation = _unpack(state["final_observation"], size * rules.rows * rules.cols * 2, games)
        lost = (
            np.zeros(size, np.uint8) if variant == "plain" else _unpack(state["lost"], size, games)
        )
        self.__set_up(size, rules, state["random_state"], state["copy"], (observation, lost))
        vars(self).update(state["attributes"])


def encode(games: Iterable[TicTacToe]) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """The `observation` and `action_mask` of games with the same rules, as in a `Step`.

    A finished game has no legal action. The limits are those of a batch.
    """
    listed = _ttt.gather(games)
    arrays = _empty_positions(*_shapes(len(listed), _ttt.rules_of(listed[0])))
    _ttt.encode(listed, arrays)
    return arrays


def _shapes(size: int, rules: Rules) -> tuple[_Shape, _Shape]:
    """The shapes of the observation and of the action mask."""
    return (size, rules.rows, rules.cols, 2), (size, _ttt.count_actions(rules))


def _empty_positions(planes: _Shape, mask: _Shape) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    return np.empty(planes, np.int8), np.empty(mask, np.bool_)


def _copy_answer(answer: object, logits: NDArray[np.float32], values: NDArray[np.float32]) -> None:
    """Copy the network's output. Unlike NumPy's assignment, refuse to broadcast or parse text."""
    if not isinstance(answer, Sequence) or len(answer) != 2:
        raise TypeError(f"evaluate must return (logits, value), not {type(answer).__name__}")
    for name, given, out in ("logits", answer[0], logits), ("value", answer[1], values):
        array = np.asarray(given)
        if array.shape != out.shape:
            raise TicTacToeError(
                f"evaluate's {name} must have shape {out.shape}, not {array.shape}"
            )
        if not np.can_cast(array.dtype, np.float32, "same_kind"):
            raise TypeError(f"evaluate's {name} must be real numbers, not {array.dtype}")
        out[...] = array


def _unpack(packed: bytes, count: int, contents: str) -> NDArray[np.uint8]:
    """Unpack `count` bits, and check that only the last byte's padding of zeros is left over."""
    bits = np.unpackbits(np.frombuffer(packed, np.uint8))
    if count < 1 or not 0 <= len(bits) - count < 8 or bits[count:].any():
        raise BoardFormatError(f"this batch is damaged: {len(packed)} bytes do not hold {contents}")
    return bits[:count]


def _checked_actions(actions: object, size: int) -> Sequence[Any] | NDArray[Any]:
    """Check that there is one action for each game.

    An array is converted to int64 if its type fits, since the native module reads that fastest.
    """
    if hasattr(actions, "__array__"):
        array = np.asarray(actions)
        if array is not actions and np.ma.is_masked(actions):
            raise TypeError("a masked entry of an array is no action to play")
        if array.dtype.kind not in "iuO":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (size,):
            raise TicTacToeError(f"actions must have shape ({size},), not {array.shape}")
        fits = array.dtype.kind == "i" or array.itemsize < 8
        return np.ascontiguousarray(array, np.int64) if fits else array
    if not isinstance(actions, Sequence):
        raise TypeError(f"actions must be a sequence or an array, not {type(actions).__name__}")
    if len(actions) != size:
        raise TicTacToeError(f"actions must have {size} items, not {len(actions)}")
    return actions
