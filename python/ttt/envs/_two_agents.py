"""The PettingZoo environment, which behaves like PettingZoo's own tic-tac-toe and Connect Four."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ttt import Rules, TicTacToe
from ttt._ttt import count_actions, open_actions
from ttt.envs import _board

_PLAYERS = {"player_1": 1, "player_2": 2}


class TwoAgents(AECEnv[str, Any, Any]):
    metadata = _board.METADATA | {"name": "tictactoe_v0", "is_parallelizable": False}

    def __init__(
        self,
        n: int | None = None,
        *,
        cols: int | None = None,
        k: int | None = None,
        variant: str | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._game = game = _board.new_game(n, cols, k, variant, rules)
        self.render_mode = _board.check_mode(render_mode)
        self.possible_agents = list(_PLAYERS)
        self.observation_spaces, self.action_spaces = {}, {}
        # A space has a random state, so each agent has its own.
        for agent in _PLAYERS:
            planes, actions = _board.observation_space(game), count_actions(game.rules)
            mask = spaces.Box(0, 1, (actions,), np.int8)
            self.observation_spaces[agent] = spaces.Dict(observation=planes, action_mask=mask)
            self.action_spaces[agent] = spaces.Discrete(actions)

    @property
    def game(self) -> TicTacToe:
        """A copy of the game."""
        return self._game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        rules = self._game.rules
        self._game = _board.start(rules, options) or TicTacToe(rules)
        self.agents = list(_PLAYERS)
        self.agent_selection = self.agents[self._game.turn - 1]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        planes, _ = _board.observe(self._game, _PLAYERS[agent])
        # As in PettingZoo's own game, the selected agent sees the free cells even after the end.
        mask = np.frombuffer(open_actions(self._game), np.int8) * (agent == self.agent_selection)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            return self._was_dead_step(action)
        if action is None:
            raise TypeError("only an agent whose game has ended may step with None")
        game = self._game
        game.play_action(action)
        self.agent_selection = self.possible_agents[game.turn - 1]
        if game.is_over:
            self.rewards = {agent: _board.reward(game, _PLAYERS[agent]) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        return _board.render(self._game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


def wrapped(**options: Any) -> AECEnv[str, Any, Any]:
    """The environment, wrapped like PettingZoo's classic games, in which an illegal move loses."""
    losing_if_illegal = wrappers.TerminateIllegalWrapper(TwoAgents(**options), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(losing_if_illegal))
