"""The Gymnasium vector environment: many games of learner against opponent, on a `Batch`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ttt import Rules, TicTacToe, TicTacToeError, best_move
from ttt._ttt import count_actions
from ttt.batch import Batch, Step, _checked_actions
from ttt.envs import _board

Planes = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]


class ManyGames(VectorEnv[Planes, ArrayLike, NDArray[Any]]):
    metadata = _board.METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        num_envs: int,
        n: int | None = None,
        *,
        cols: int | None = None,
        k: int | None = None,
        variant: str | None = None,
        rules: Rules | None = None,
        opponent: str | int | Callable[[Planes, Flags], ArrayLike] = "random",
        player: int | None = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        render_mode: str | None = None,
    ) -> None:
        self._empty = game = _board.new_game(n, cols, k, variant, rules)
        _board.check_sides(game, opponent, 9, player)
        self._batch, self._opponent, self._player = Batch(num_envs, game.rules), opponent, player
        self._actions = count_actions(game.rules)
        self._mask: Flags | None = None
        self.num_envs, self.render_mode = len(self._batch), _board.check_mode(render_mode)
        self.single_observation_space = _board.observation_space(game)
        self.single_action_space = gymnasium.spaces.Discrete(self._actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.metadata = self.metadata | {"autoreset_mode": _check_autoreset(autoreset_mode)}
        # With next-step resets: the episodes that have just ended, and their last observations.
        self._waiting, self._final = np.zeros(self.num_envs, bool), self._batch.final_observation()
        self._drawn: list[TicTacToe] = []

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Planes, Info]:
        super().reset(seed=_one_seed(seed, self.num_envs))
        board, which = _board.start(self._empty.rules, options), (options or {}).get("reset_mask")
        player = self._player or (None if board is None else board.turn)
        with self._all_or_nothing():
            if which is None:
                which = np.ones(self.num_envs, bool)
                self._batch = Batch(self.num_envs, self._empty.rules, seed=self._new_seed())
            elif (which := np.asarray(which)).dtype != bool or which.shape != (self.num_envs,):
                raise TicTacToeError(f"reset_mask must be an array of {self.num_envs} bools")
            else:
                self.action_masks()  # This raises if there has been no full reset yet.
            step = self._begin(which, self._empty if board is None else board, player)
        self._waiting = self._waiting & ~which
        return self._show(step)

    def step(self, actions: ArrayLike) -> tuple[Planes, NDArray[np.float64], Flags, Flags, Info]:
        batch, mask = self._batch, self.action_masks()
        is_next_step = self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
        given = np.asarray(_checked_actions(np.asarray(actions), self.num_envs))
        in_range = np.clip(given, 0, self._actions - 1).astype(np.int64)
        is_legal = (given == in_range) & mask[np.arange(self.num_envs), in_range]
        # The batch keeps no game that has ended, so `render` needs copies to play the end on.
        drawn = list(batch) if is_next_step and self.render_mode else []
        # A batch moves every game in every step. So a game whose episode has ended makes dummy
        # moves until `_begin` restarts it.
        with self._all_or_nothing():
            final = batch.final_observation()
            own = batch.step(
                in_range if is_legal.all() else np.where(is_legal, in_range, batch.sample())
            )
            ended, goes_on = is_legal & own.done, is_legal & ~own.done
            final[ended] = batch.final_observation()[ended][..., ::-1]
            with _board.blame_opponent():
                reply = batch.step(replies := self._choose(own, goes_on))
            ended = goes_on & reply.done
            final[ended] = batch.final_observation()[ended]
            reward = np.where(goes_on, 0.0 - reply.reward, np.where(is_legal, own.reward, -1))
            # A game that is waiting has no legal action, but has not lost by that.
            done, reward[self._waiting] = (ended | ~goes_on) & ~self._waiting, 0
            step = self._begin(self._waiting if is_next_step else done, self._empty, self._player)
        if is_next_step:
            self._waiting, self._final, self._drawn = done.copy(), final, drawn
        for index, game in enumerate(drawn):
            if is_legal[index]:
                game.play_action(in_range[index])
            if goes_on[index]:
                game.play_action(np.asarray(replies)[index])
        observation, info = self._show(step)
        if done.any() and not is_next_step:
            info |= self._final_info(final, done)
        return observation, reward.astype(np.float64), done, np.zeros_like(done), info

    def action_masks(self) -> Flags:
        """The legal actions."""
        if self._mask is None:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset() first")
        return self._mask.copy()

    def render(self) -> tuple[Any, ...]:
        games = list(self._batch)
        for index, game in enumerate(self._drawn):
            games[index] = game if self._waiting[index] else games[index]
        return tuple(_board.render(game, self.render_mode) for game in games)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        saved = self._batch.__getstate__()
        try:
            yield
        except BaseException:
            self._batch.__setstate__(saved)
            raise

    def _begin(self, which: Flags, start: TicTacToe, player: int | None) -> Step:
        """Restart the games in `which`, and let the opponent open where it should."""
        step = self._batch._restart(which, start)
        learner = player or self.np_random.integers(1, 3, self.num_envs)
        if (is_due := which & (learner != start.turn)).any():
            with _board.blame_opponent():
                step = self._batch._restart(is_due, start, self._choose(step, is_due))
        return step

    def _show(self, step: Step) -> tuple[Planes, Info]:
        if self._waiting.any():
            step.observation[self._waiting] = self._final[self._waiting]
            step.action_mask[self._waiting] = False
        self._mask = step.action_mask
        if self.render_mode == "human":
            self.render()
        # `MultiDiscrete.sample` takes a mask only as int8.
        mask, everyone = step.action_mask.astype(np.int8), np.ones(self.num_envs, bool)
        return step.observation, {"action_mask": mask, "_action_mask": everyone}

    def _choose(self, step: Step, which: Flags) -> ArrayLike:
        """The opponent's action in every game. Outside `which`, any legal action will do."""
        if callable(self._opponent):
            return self._opponent(step.observation, step.action_mask)
        actions = self._batch.sample()
        if self._opponent != "random":
            seed = self._new_seed()
            for index in np.flatnonzero(which).tolist():
                row, col = best_move(self._batch[index], level=self._opponent, seed=seed + index)
                # With gravity there is one action a column, so the remainder is the column.
                actions[index] = (row * self._empty.cols + col) % self._actions
        return actions

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _final_info(self, final: Planes, done: Flags) -> Info:
        """The ends of the episodes that are `done`, laid out as by Gymnasium's own classes."""
        observations = np.full(self.num_envs, None)
        observations[done] = np.fromiter(final[done], object)
        mask = np.zeros((self.num_envs, self._actions), np.int8)
        return {
            "final_obs": observations,
            "_final_obs": done.copy(),
            "final_info": {"action_mask": mask, "_action_mask": done.copy()},
            "_final_info": done.copy(),
        }


def _check_autoreset(given: AutoresetMode | str) -> AutoresetMode:
    for mode in AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP:
        if given in (mode, mode.value):
            return mode
    raise TicTacToeError(f"autoreset_mode must be 'SameStep' or 'NextStep', not {given!r}")


def _one_seed(seed: int | Sequence[int | None] | None, size: int) -> int | None:
    """All games draw from one generator, so a seed for each is mixed into one."""
    if not isinstance(seed, Sequence | np.ndarray):
        return seed
    if len(seed) != size:
        raise TicTacToeError(
            f"a list of seeds must have {size}, one for each game, not {len(seed)}"
        )
    given = [each for each in seed if each is not None]
    return int(np.random.SeedSequence(given).generate_state(1, np.uint64)[0]) if given else None
