"""Steps a second of a batch, beside pgx and OpenSpiel."""

import numpy as np
from numpy.typing import NDArray
from timing import Work, best_seconds, use_one_core

from ttt import CONNECT_FOUR, RENJU, Rules
from ttt.batch import Batch

Actions = NDArray[np.int64]
SIZE, ROUNDS = 4096, 20
# OpenSpiel makes one move at a time, so it plays only this many of the batch's games.
FEW = 64


def ours(batch: Batch, steps: Actions | None, count: int) -> Work:
    def work() -> None:
        batch.reset()
        for number in range(count):
            batch.step(batch.sample() if steps is None else steps[number])

    return work


def with_pgx(name: str, steps: Actions) -> Work:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make(name), jax.random.split(jax.random.key(0), SIZE)
    advance = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    opening, moves = jax.vmap(env.init)(keys), list(jax.numpy.asarray(steps, "int32"))

    def work() -> None:
        state = opening
        for actions in moves:
            state = advance(state, actions, keys)
        jax.block_until_ready(state)

    return work


def with_open_spiel(name: str, steps: Actions) -> Work:
    import pyspiel
    from open_spiel.python.observation import make_observation

    rules = pyspiel.load_game(name)
    observation, games = make_observation(rules), steps[:, :FEW].T.tolist()

    def work() -> None:
        for actions in games:
            state = rules.new_initial_state()
            for action in actions:
                state.apply_action(action)
                if state.is_terminal():
                    state = rules.new_initial_state()
                observation.set_from(state, 0)

    return work


def compare(rules: Rules, count: int, *, open_spiel: str = "", pgx: str = "") -> None:
    fresh, reusing = Batch(SIZE, rules, seed=0), Batch(SIZE, rules, copy=False)
    steps = np.empty((count, SIZE), np.int64)
    for actions in steps:
        actions[:] = fresh.sample()
        fresh.step(actions)
    works = {
        "ttt": ours(fresh, steps, count),
        "ttt, copy=False": ours(reusing, steps, count),
        "ttt, with sample": ours(fresh, None, count),
    }
    if open_spiel:
        works["OpenSpiel"] = with_open_spiel(open_spiel, steps)
    if pgx:
        works["pgx"] = with_pgx(pgx, steps)
    print(f"\n{SIZE} games of {rules}")
    for name, seconds in best_seconds(works, ROUNDS).items():
        moves = count * (FEW if name == "OpenSpiel" else SIZE)
        print(f"  {name:24} {moves / seconds / 1e6:8.2f} million steps a second")


if __name__ == "__main__":
    use_one_core()
    compare(Rules(3), 64, open_spiel="tic_tac_toe", pgx="tic_tac_toe")
    compare(Rules(15, k=5), 256, open_spiel="gomoku")
    compare(CONNECT_FOUR, 64, open_spiel="connect_four", pgx="connect_four")
    compare(RENJU, 256)
