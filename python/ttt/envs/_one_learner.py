"""The Gymnasium environment: one learner, against an opponent that is part of the world."""

from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ttt import GameOverError, IllegalMoveError, Rules, TicTacToe, best_move
from ttt._ttt import count_actions
from ttt.envs import _board

Planes = NDArray[np.int8]


class OneLearner(gymnasium.Env[Planes, SupportsIndex]):
    metadata = _board.METADATA.copy()

    def __init__(
        self,
        n: int | None = None,
        *,
        cols: int | None = None,
        k: int | None = None,
        variant: str | None = None,
        rules: Rules | None = None,
        opponent: str | int | Callable[[TicTacToe], tuple[int, int]] = "hard",
        player: int | None = 1,
        render_mode: str | None = None,
    ) -> None:
        self._game = game = _board.new_game(n, cols, k, variant, rules)
        _board.check_sides(game, opponent, 10, player)
        self._opponent, self._player, self._learner, self._is_running = opponent, player, 1, False
        self.render_mode = _board.check_mode(render_mode)
        self.observation_space = _board.observation_space(game)
        self.action_space = gymnasium.spaces.Discrete(count_actions(game.rules))

    @property
    def game(self) -> TicTacToe:
        """A copy of the game."""
        return self._game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        rules = self._game.rules
        if (game := _board.start(rules, options)) is None:
            game, learner = TicTacToe(rules), self._player or int(self.np_random.integers(1, 3))
        else:
            learner = self._player or game.turn
        self._reply(game, learner)
        if game.is_over:
            raise GameOverError("on this board the opponent's first move has ended the game")
        self._game, self._learner, self._is_running = game, learner, True
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset() first")
        reward = -1.0
        try:
            self._game.play_action(action)
        except IllegalMoveError:
            self._is_running = False
        else:
            try:
                with _board.blame_opponent():
                    self._reply(self._game, self._learner)
            except BaseException:
                self._game.undo()  # Or the learner's next action would be the opponent's move.
                raise
            reward = _board.reward(self._game, self._learner)
            self._is_running = not self._game.is_over
        observation, info = self._show()
        return observation, reward, not self._is_running, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, of which there are none once the episode has ended."""
        return _board.observe(self._game, self._learner)[1] & self._is_running

    def render(self) -> Any:
        return _board.render(self._game, self.render_mode)

    def _reply(self, game: TicTacToe, learner: int) -> None:
        if game.is_over or game.turn == learner:
            return
        if callable(self._opponent):
            game.play(*self._opponent(game.copy()))
        elif self._opponent == "random":
            free = np.flatnonzero(_board.observe(game, game.turn)[1])
            game.play_action(free[self.np_random.integers(len(free))])
        else:
            game.play(*best_move(game, level=self._opponent, seed=self.np_random.integers(2**63)))

    def _show(self) -> tuple[Planes, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        planes, mask = _board.observe(self._game, self._learner)
        # `Discrete.sample` takes a mask only as int8.
        return planes, {"action_mask": (mask & self._is_running).view(np.int8)}
