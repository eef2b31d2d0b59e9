"""Tic-tac-toe, Connect Four, gomoku and k-in-a-row on any board, with O(1) moves at native speed.

>>> from ttt import TicTacToe
>>> game = TicTacToe(2)
>>> game.move(0, 0, 1), game.move(0, 1, 2), game.move(1, 1, 1)
(0, 0, 1)

`ttt.batch` and `ttt.envs` are for training. The results of searches are dataclasses, which load
when the first is needed or an `Engine` is made. That keeps `import ttt` near 2 ms, and costs about
15 ms once.

A program may exit while a daemon thread is inside a call. A `Batch` or an `Engine` that another
thread was using at a `fork` raises `TicTacToeError` in the child, which can make a new one.
"""

import os as _os

from ttt._ttt import (
    CONNECT_FOUR,
    FREESTYLE,
    GOMOKU,
    RENJU,
    BoardFormatError,
    Engine,
    FloatingMoveError,
    GameOverError,
    IllegalMoveError,
    ImpossibleBoardError,
    InvalidPlayerError,
    LimitError,
    Line,
    OccupiedError,
    OutOfBoundsError,
    Record,
    Rules,
    TicTacToe,
    TicTacToeError,
    analyze,
    best_move,
    playouts,
    read,
    read_records,
    review,
    solve,
    winning_moves,
)
from ttt._ttt import __version__ as __version__

__all__ = [
    "CONNECT_FOUR",
    "FREESTYLE",
    "GOMOKU",
    "RENJU",
    "BoardFormatError",
    "Candidate",
    "Engine",
    "Evaluation",
    "FloatingMoveError",
    "GameOverError",
    "IllegalMoveError",
    "ImpossibleBoardError",
    "InvalidPlayerError",
    "LimitError",
    "Line",
    "OccupiedError",
    "OutOfBoundsError",
    "Record",
    "Report",
    "Review",
    "ReviewedMove",
    "Rules",
    "Solution",
    "TicTacToe",
    "TicTacToeError",
    "analyze",
    "best_move",
    "playouts",
    "read",
    "read_records",
    "review",
    "solve",
    "winning_moves",
]

# A pickle names a function by its module, and only the public module's name is stable.
for _function in analyze, best_move, playouts, read, read_records, review, solve, winning_moves:
    _function.__module__ = __name__

# The results are dataclasses. That module takes several times as long to import as ttt, so they
# load when they are first needed.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ttt._results import Candidate, Evaluation, Report, Review, ReviewedMove, Solution
else:

    def __getattr__(name: str) -> type:
        if name not in __all__:
            raise AttributeError(f"module 'ttt' has no attribute {name!r}")
        from ttt import _results

        return getattr(_results, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


# A child that is forked while another thread loads them would wait for that thread for ever.
if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(before=lambda: __import__("ttt._results"))
