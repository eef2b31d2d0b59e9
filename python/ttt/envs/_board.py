"""What the environments share: their options, spaces, planes, rewards and pictures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ttt import GameOverError, InvalidPlayerError, Rules, TicTacToe, TicTacToeError
from ttt._match import NAMED_LEVELS
from ttt.batch import encode

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}

_CELL_PIXELS = 32
_PAPER, _GRID, _BLUE, _RED = (255, 253, 248), (185, 178, 162), (31, 102, 208), (209, 73, 15)


def new_game(
    n: int | None, cols: int | None, k: int | None, variant: str | None, rules: Rules | None
) -> TicTacToe:
    if rules is None:
        return TicTacToe(3 if n is None else n, cols=cols, k=k, variant=variant)
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a ttt.Rules, not {type(rules).__name__}")
    if (n, cols, k, variant) != (None, None, None, None):
        raise TicTacToeError("with rules, leave out n, cols, k and variant")
    return TicTacToe(rules)


def check_sides(
    game: TicTacToe, opponent: str | int | Callable[..., object], top_level: int, player: object
) -> None:
    names = ("random", *(name for name, level in NAMED_LEVELS.items() if level <= top_level))
    if not (callable(opponent) or opponent in names or _is_level(opponent, top_level)):
        choices = f"callable, a level from 1 to {top_level} or one of {names}"
        raise TicTacToeError(f"opponent must be {choices}, not {opponent!r}")
    if player not in (1, 2, None):
        raise InvalidPlayerError(f"player must be 1, 2 or None, not {player!r}")
    if game.k == 1 and player != 1:
        raise TicTacToeError("with k=1 the first move wins, so the learner must be player 1")


def _is_level(given: object, top_level: int) -> bool:
    return isinstance(given, SupportsIndex) and 1 <= given.__index__() <= top_level


def start(rules: Rules, options: dict[str, Any] | None) -> TicTacToe | None:
    """The game that the options of a `reset` ask to start from, if they do."""
    board = (options or {}).get("board")
    if board is None:
        return None
    # A subclass may override any method, so the episode gets a copy that is a plain `TicTacToe`.
    is_game = isinstance(board, TicTacToe)
    game = (
        TicTacToe.from_json(TicTacToe.to_json(board))
        if is_game
        else TicTacToe.from_board(board, rules=rules)
    )
    if game.rules != rules:
        raise TicTacToeError(f"the board is {game.rules}, but the environment is {rules}")
    if game.is_over:
        raise GameOverError(f"an episode cannot start from a finished game: {game.describe()}")
    return game


@contextmanager
def blame_opponent() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        error.add_note("in the opponent's reply")
        raise


def observe(game: TicTacToe, player: int) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
    """The planes, with those of `player` first, and the legal actions."""
    observations, masks = encode([game])
    planes = observations[0] if player == game.turn else observations[0, :, :, ::-1].copy()
    return planes, masks[0]


def observation_space(game: TicTacToe) -> gymnasium.Space[Any]:
    """The space of one game's planes. Encoding them also refuses a board that is too large."""
    return gymnasium.spaces.Box(0, 1, observe(game, 1)[0].shape, np.int8)


def reward(game: TicTacToe, player: int) -> float:
    return 0.0 if not game.winner else 1.0 if game.winner == player else -1.0


def check_mode(mode: str | None) -> str | None:
    if mode not in (None, *METADATA["render_modes"]):
        raise TicTacToeError(
            f"render_mode must be None or one of {METADATA['render_modes']}, not {mode!r}"
        )
    return mode


def render(game: TicTacToe, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        return np.vstack([np.hstack(row) for row in _tiles()[np.array(game.board)]])
    text = f"{game}\n{game.describe()}\n"
    if mode == "human":
        print(text)
    elif mode is None:
        gymnasium.logger.warn("render() does nothing without a render_mode")
    return text if mode == "ansi" else None


def _tiles() -> NDArray[np.uint8]:
    """The pixels of an empty cell, of X and of O."""
    y, x = np.abs(np.indices((_CELL_PIXELS, _CELL_PIXELS)) / (_CELL_PIXELS - 1) - 0.5)
    tiles = np.full((3, *x.shape, 3), _PAPER, np.uint8)
    tiles[:, np.maximum(x, y) == 0.5] = _GRID
    tiles[1, (np.abs(x - y) < 0.08) & (x + y < 0.54)] = _BLUE
    tiles[2, np.abs(np.hypot(x, y) - 0.27) < 0.06] = _RED
    return tiles
