"""The vector environment, beside Gymnasium's own one around our single environment."""

import functools
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import vector

import ttt
import ttt.envs

many_games = functools.partial(gymnasium.make_vec, "ttt/TicTacToeBatch-v0")
MODES = AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP


def first_legal(observation, mask):
    return mask.argmax(axis=1)


def first_legal_move(game):
    return min(game.legal_moves(), key=lambda cell: cell[1] if game.k == 4 else cell)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("player", [1, 2])
@pytest.mark.parametrize(
    "rules", [ttt.Rules(3), ttt.CONNECT_FOUR, ttt.Rules(2, cols=8, variant="renju")], ids=str
)
def test_the_same_as_single_environments_with_illegal_moves_too(rules, player, mode):
    options = {"rules": rules, "player": player, "render_mode": "ansi"}

    def single():
        return gymnasium.make("ttt/TicTacToe-v0", opponent=first_legal_move, **options)

    ours = many_games(8, opponent=first_legal, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([single] * 8, autoreset_mode=mode)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(), theirs.reset(), exact=True)
    rng, rewards = np.random.default_rng(0), set()
    for number in range(200):
        mask = ours.action_masks()
        actions = (mask * rng.random(mask.shape)).argmax(axis=1)
        actions = np.where(rng.random(8) < 0.03, rng.integers(-2, 20, 8), actions)
        outcome = ours.step(actions)
        assert data_equivalence(outcome, theirs.step(actions), exact=True)
        rewards.update(outcome[1])
        if number % 7 == 0:
            assert ours.render() == theirs.render()
            some = np.arange(8) % 3 == 0
            seen = [env.reset(options={"reset_mask": some})[0] for env in (ours, theirs)]
            assert data_equivalence(*seen, exact=True)
    assert rewards == {-1, 0, 1}


def rollout(envs, seed):
    seen = [envs.reset(seed=seed)]
    envs.action_space.seed(0)
    for _ in range(40):
        seen.append(envs.step(envs.action_space.sample(tuple(seen[-1][-1]["action_mask"]))))
    return seen


def test_a_seed_fixes_sides_and_replies_and_stronger_levels_score_more():
    scores = []
    for opponent in "random", 1, "medium", 9:
        envs = many_games(32, opponent=opponent, player=None)
        seen = rollout(envs, 5)
        assert data_equivalence(seen, rollout(pickle.loads(pickle.dumps(envs)), 5), exact=True)
        assert set(seen[0][0].sum(axis=(1, 2, 3))) == {0, 1}
        scores.append(sum(outcome[1].sum() for outcome in seen[1:]))
    assert scores[0] > scores[1] > scores[2] > scores[3]


def test_only_the_first_episode_starts_from_a_board():
    envs = many_games(2, opponent=first_legal, render_mode="ansi")
    envs.reset(options={"board": ".../XX./OO."})
    assert envs.step([5, 2])[1].tolist() == [1, 0]
    assert [text.count("X") for text in envs.render()] == [1, 4]


def test_a_fault_that_is_not_the_learners_move_changes_nothing():
    replies = iter([[0, 4], [0, 0]])
    envs = many_games(2, opponent=lambda *_: next(replies))
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([4, 4])
    envs.reset()
    with pytest.raises(TypeError):
        envs.step([4.0, 4.0])
    with pytest.raises(ttt.TicTacToeError, match=r"shape \(2,\)"):
        envs.step([4])
    with pytest.raises(ttt.OccupiedError, match="in the opponent's reply"):
        envs.step([4, 4])
    assert envs.step([4, 4])[0].sum(axis=(1, 2, 3)).tolist() == [2, 2]


def test_hard_is_too_slow_to_be_an_opponent():
    with pytest.raises(ttt.TicTacToeError, match="opponent must be"):
        many_games(2, opponent="hard")


@pytest.mark.parametrize("mode", MODES)
def test_gymnasium_counts_the_episodes_rightly(mode):
    envs = many_games(3, opponent=first_legal, autoreset_mode=mode)
    envs = vector.RecordEpisodeStatistics(envs)
    info = envs.reset()[1]
    for _ in range(20):
        info = envs.step(first_legal(None, info["action_mask"]))[-1]
    # Taking the first free cell, X wins with its fourth move.
    episodes = 3 * (5 if mode == AutoresetMode.SAME_STEP else 4)
    assert (list(envs.length_queue), list(envs.return_queue)) == ([4] * episodes, [1] * episodes)


def test_a_saved_spec_with_next_step_resets_takes_observation_wrappers():
    spec = many_games(2, n=6, cols=7, k=4, variant="gravity", autoreset_mode="NextStep").spec
    envs = vector.FlattenObservation(gymnasium.make_vec(type(spec).from_json(spec.to_json())))
    envs.reset()
    assert np.flatnonzero(envs.step([3, 3])[0][0, ::2]).tolist() == [5 * 7 + 3]
    assert many_games(2).metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    with pytest.raises(ttt.TicTacToeError, match="autoreset_mode must be"):
        many_games(2, autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(ttt.TicTacToeError, match="leave out"):
        many_games(2, rules=ttt.RENJU, variant="exact")


def test_a_list_of_seeds_fixes_the_games():
    envs = many_games(3, player=None)
    seen = rollout(envs, [1, 2, 3])
    assert data_equivalence(seen, rollout(envs, np.arange(1, 4)), exact=True)
    assert not data_equivalence(seen, rollout(envs, [1, 2, None]), exact=True)
    assert not data_equivalence(rollout(envs, [None] * 3), rollout(envs, [None] * 3), exact=True)
    with pytest.raises(ttt.TicTacToeError, match="must have 3"):
        envs.reset(seed=[1, 2])
