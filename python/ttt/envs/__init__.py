"""Importing this registers one environment with PettingZoo, and two with Gymnasium.

Each takes `n=3`, `cols`, `k` and `variant`, or else `rules`, which Gymnasium cannot write with
`spec.to_json()`. `render_mode` is "ansi", "human" (printed text) or "rgb_array".
`reset(options={"board": board})` starts from an unfinished `TicTacToe`, or from anything that
`from_board` reads. Except in the vector environment, `env.unwrapped.game` is a copy of the game.

They pickle, for worker processes. Such a pickle holds private objects and those of PettingZoo or
Gymnasium, so a later version may not load it.

# ttt/tictactoe-v0

Two agents, in PettingZoo. On 3x3 it gives the observations, rewards and endings of
`classic/tictactoe-v3`, and with `rules=ttt.CONNECT_FOUR` those of `classic/connect_four-v3`. A move
on a taken cell ends the game with -1 for the mover and 0 for the other, and an action outside the
space is an `AssertionError`. Only the picture differs: PettingZoo draws actions down the columns.

# ttt/TicTacToe-v0

One learner, in Gymnasium.

- `opponent` is a level, by default "hard", or "random", or a callable that takes a copy of the game
  and returns (row, col).
- `player` is the learner's side: 1, the default, 2, or None to draw one at each reset. With None
  and a `board`, it is the side to move. With k = 1 it must be 1.
- The observation is two planes, the learner's first.
- The mask is `info["action_mask"]`, as int8 for `action_space.sample`, and
  `env.unwrapped.action_masks()`, as bool.
- The reward is 1, -1 or 0 at the end. An illegal action ends the episode with -1.

# ttt/TicTacToeBatch-v0

The same episodes on one `ttt.batch.Batch`, for `gymnasium.make_vec`, with a row for each game.

- `opponent` is "random", the default and the fastest, or a level from 1 to 9. Or it is a callable
  from observations and masks to actions, which always gets `num_envs` rows, up to twice a step.
- `autoreset_mode` says when an ended game restarts, on an empty board: an `AutoresetMode`, or its
  value for a spec in JSON. With "SameStep", the default, the last observation is in
  `info["final_obs"]`. With "NextStep", which the vector wrappers for observations need, it is the
  step's own, and the game's next action is ignored.
- `seed` is an integer, or a list of `num_envs`. Either seeds one generator that all games share.
- `reset` takes the options "board", which X must have begun with the sides taking turns, and
  Gymnasium's "reset_mask".
"""

from ttt._extra import needs_extra

with needs_extra("rl", __name__):
    import gymnasium
    import pettingzoo

__all__: list[str] = []

# Saved environment specs hold these paths, so they must not change.
pettingzoo.register("aec", "ttt/tictactoe-v0", "ttt.envs._two_agents:wrapped")
gymnasium.register("ttt/TicTacToe-v0", "ttt.envs._one_learner:OneLearner")
gymnasium.register("ttt/TicTacToeBatch-v0", vector_entry_point="ttt.envs._vector:ManyGames")
