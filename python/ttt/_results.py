"""What the searches return. These can be pickled, so the older forms must still load."""

from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Solution:
    """What `solve` has proved."""

    value: int
    """1, 0 or -1: a win, a draw or a loss for the side to move."""

    move: tuple[int, int]
    """A (row, col) that keeps the value, though not always by the shortest way."""

    nodes: int
    """How many positions the search looked at."""


@dataclass(frozen=True)
class Evaluation:
    """What `analyze` has proved of one move."""

    value: int
    """1, 0 or -1: a win, a draw or a loss for the side that makes the move."""

    plies: int | None
    """The moves to the end, counting this one, if the winner hurries and the loser holds out.

    None for a draw.
    """


@dataclass(frozen=True)
class Candidate:
    """What `Engine.think` has found out about one move, for the side that makes it."""

    move: tuple[int, int]
    """The (row, col)."""

    line: list[tuple[int, int]] = field(hash=False)
    """The moves that it expects, from `move` on.

    With a proved win or loss they end the game, unless the search was stopped with a result from
    Connect Four's book.
    """

    score: float
    """The expected result, from -1 to 1. Only a proof gives either end."""

    value: int | None
    """1, 0 or -1 if a win, a draw or a loss is proved, and otherwise None."""

    plies: int | None
    """With a proved win or loss, the most moves that are left if the winner follows the proof.

    That takes this engine, while its tables hold the proof.
    It is exact if `think` ended before any limit.
    """


@dataclass(frozen=True)
class Report(Candidate):
    """What `Engine.think` has found. The best move's score and value are the position's."""

    depth: int
    """The depth, in plies, of the last completed iteration. A proof may count as one more."""

    nodes: int
    """How many positions all of its threads looked at."""

    candidates: list[Candidate] = field(hash=False)
    """The best `multipv` moves, best first. The first is this report's own."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A stored report may lack its candidates.
        own = Candidate(*(state[each.name] for each in fields(Candidate)))
        vars(self).update({"candidates": [own]} | state)


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a `Review`. Scores are the mover's. What is not known is None."""

    player: int
    move: tuple[int, int]

    best: tuple[int, int] | None
    """The move itself, unless a search of the position after another rates that higher."""

    score: float | None
    """The expected result before the move, from -1 to 1."""

    value: int | None
    """1, 0 or -1, if that is proved. `best` achieves it."""

    score_after: float | None
    value_after: int | None

    line: list[tuple[int, int]] | None = field(hash=False)
    """The expected moves, from `best` on."""

    better: tuple[int, int] | None
    """`best`, if the move loses, is the losing move, or gives away 0.2 or more."""


@dataclass(frozen=True)
class Review:
    """What `review` has found."""

    moves: list[ReviewedMove] = field(hash=False)
    """One for each move of the game."""

    loser: int | None
    """The side that has lost, or that is proved lost where the moves end."""

    losing_move: int | None
    """The index of the move by which it lost.

    Without a proof, it is the one that gave away the most, of those that it never made up for.
    """

    is_proved: bool
    """Whether that move led from a position proved not lost to one proved lost."""


# A pickle names a class by its module, and only the public module's name is stable.
for _class in Solution, Evaluation, Candidate, Report, ReviewedMove, Review:
    _class.__module__ = "ttt"
