"""The environments, beside their libraries' own checkers and PettingZoo's own game."""

import functools
import pickle
import random

import gymnasium
import numpy as np
import pettingzoo
import pettingzoo.test
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import ttt
import ttt.envs

two_agents = functools.partial(pettingzoo.make, "aec", "ttt/tictactoe-v0")
one_learner = functools.partial(gymnasium.make, "ttt/TicTacToe-v0")


def first_free(game):
    return game.legal_moves()[0]


@pytest.mark.filterwarnings("ignore:Observation")  # It would like arrays, never empty boards.
@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"n": 2, "cols": 7, "k": 3},
        {"n": 15, "k": 5},
        {"rules": ttt.CONNECT_FOUR},
        {"rules": ttt.RENJU},
    ],
)
def test_pettingzoos_checkers(rules):
    make = functools.partial(two_agents, **rules)
    pettingzoo.test.api_test(make(), num_cycles=100)
    pettingzoo.test.seed_test(make)
    pettingzoo.test.render_test(make)


def test_the_same_as_pettingzoos_game_with_illegal_moves_too():
    def seen(env):
        views = [
            {name: (part.dtype, part.tolist()) for name, part in env.observe(agent).items()}
            for agent in env.agents
        ]
        return views, env.agents, env.agent_selection, env.rewards, env.last(observe=False)

    ours, theirs, rng = (
        two_agents(),
        pettingzoo.make("aec", "classic/tictactoe-v3"),
        random.Random(1),
    )
    endings = set()
    for _ in range(200):
        ours.reset(), theirs.reset()
        for agent in theirs.agent_iter():
            assert seen(ours) == seen(theirs)
            assert ours.observation_space(agent) == theirs.observation_space(agent)
            observation, reward, is_over, is_cut_short, _ = theirs.last()
            action = (
                None if is_over else rng.choices(range(9), observation["action_mask"] + 0.03)[0]
            )
            endings |= {(reward, is_cut_short)} if is_over else set()
            ours.step(action), theirs.step(action)
        assert ours.agents == []
    assert endings == {(1, False), (0, False), (-1, False), (0, True), (-1, True)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("player", [1, 2, None])
@pytest.mark.parametrize("opponent", ["random", "easy", "medium", "hard", 5, first_free])
def test_gymnasiums_checker(opponent, player):
    check_env(one_learner(opponent=opponent, player=player).unwrapped)


@pytest.mark.parametrize(
    ("player", "actions", "reward", "marks"),
    [
        (1, [6, 7, 8], 1, (3, 2)),
        (1, [3, 4, 6], -1, (3, 3)),
        (2, [4, 2, 6], 1, (3, 3)),
        (1, [4, 2, 3, 7, 8], 0, (5, 4)),
        (2, [0], -1, (0, 1)),
        (1, [-1], -1, (0, 0)),
        (1, [4, 9], -1, (1, 1)),
    ],
)
def test_episodes(player, actions, reward, marks):
    env = one_learner(opponent=first_free, player=player).unwrapped
    _, info = env.reset()
    for action in actions[:-1]:
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        observation, *outcome, info = env.step(action)
        assert outcome == [0, False, False]
        assert info["action_mask"].tolist() == (observation.sum(axis=-1) == 0).ravel().tolist()
    observation, *outcome, info = env.step(actions[-1])
    assert outcome == [reward, True, False]
    assert tuple(observation.sum(axis=(0, 1))) == marks
    assert not info["action_mask"].any()
    assert not env.action_masks().any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(8)


def test_a_seed_fixes_the_side_and_the_replies():
    def episode(env, seed):
        seen = [env.reset(seed=seed)]
        while (mask := seen[-1][-1]["action_mask"]).any():
            seen.append(env.step(mask.argmax()))
        return seen

    env = one_learner(player=None)
    episodes = [episode(env, seed) for seed in range(20)]
    twin = pickle.loads(pickle.dumps(env))
    assert data_equivalence(episodes, [episode(twin, seed) for seed in range(20)])
    assert {seen[0][0].sum() for seen in episodes} == {0, 1}
    assert max(seen[-1][1] for seen in episodes) <= 0


def test_a_fault_that_is_not_the_learners_move_changes_nothing():
    replies = iter([(0, 0), (2, 2)])

    def meddler(game):
        game.reset()
        return next(replies)

    env = one_learner(opponent=meddler, render_mode="ansi").unwrapped
    env.reset()
    with pytest.raises(TypeError):
        env.step(0.0)
    with pytest.raises(ttt.OccupiedError, match="in the opponent's reply"):
        env.step(0)
    env.step(1)
    assert env.render() == "| |X| |\n| | | |\n| | |O|\nX to move\n"


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_make_vec(mode):
    envs = gymnasium.make_vec("ttt/TicTacToe-v0", 2, mode, n=4, k=3, opponent="random", player=None)
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    rewards = set()
    for _ in range(100):
        _, reward, _, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        rewards.update(reward)
    envs.close()
    assert rewards == {-1, 0, 1}


def test_the_picture_has_row_0_at_the_top():
    env = one_learner(n=2, cols=3, k=3, opponent=first_free, render_mode="rgb_array")
    env.reset()
    env.step(5)
    cells = env.render().reshape(2, 32, 3, 32, 3).mean(axis=(1, 3))
    blueness = cells[..., 2] - cells[..., 0]
    assert np.sign(blueness - blueness[0, 1]).tolist() == [[-1, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    ("make", "options", "words"),
    [
        (two_agents, {"n": 33}, "at most 1024 cells"),
        (two_agents, {"render_mode": "film"}, "render_mode must be"),
        (one_learner, {"n": 10**6}, "at most 1024 cells"),
        (one_learner, {"opponent": "perfect"}, "opponent must be"),
        (one_learner, {"opponent": 11}, "a level from 1 to 10"),
        (one_learner, {"player": 0}, "player must be"),
        (one_learner, {"k": 1, "player": None}, "the first move wins"),
    ],
)
def test_bad_options(make, options, words):
    with pytest.raises(ttt.TicTacToeError, match=words):
        make(**options)


def test_the_same_as_pettingzoos_connect_four():
    envs = two_agents(rules=ttt.CONNECT_FOUR), pettingzoo.make("aec", "classic/connect_four-v3")
    rng = random.Random(1)
    for _ in range(30):
        for env in envs:
            env.reset()
        for _ in envs[0].agent_iter():
            ours, theirs = (env.last() for env in envs)
            assert data_equivalence(ours[0], theirs[0])
            assert ours[1:4] == theirs[1:4]
            action = None if ours[2] else rng.choice(np.flatnonzero(ours[0]["action_mask"]))
            for env in envs:
                env.step(action)


@pytest.mark.parametrize("opponent", ["random", "medium"])
def test_one_learner_drops_into_columns(opponent):
    env = one_learner(rules=ttt.CONNECT_FOUR, opponent=opponent)
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=0)
    observation, *_, info = env.step(6)
    assert (env.action_space.n, observation[5, 6, 0], info["action_mask"].shape) == (7, 1, (7,))
    assert env.step(7)[1:3] == (-1, True)


def test_a_forbidden_move_costs_the_learner_its_game():
    rules = ttt.Rules(2, cols=7, variant="renju")
    env = one_learner(rules=rules, opponent=lambda game: (1, game.history[-1][1]))
    env.reset()
    assert [env.step(action)[1] for action in (0, 1, 2, 4, 5, 3)] == [0] * 5 + [-1]
    with pytest.raises(ttt.TicTacToeError, match="leave out"):
        one_learner(rules=rules, n=3)


@pytest.mark.parametrize("board", ["XX./OO./...", ttt.TicTacToe.from_board("XX./OO./...")])
def test_an_episode_starts_from_a_board(board):
    env, aec = one_learner(player=None), two_agents()
    env.reset(options={"board": board}), aec.reset(options={"board": board})
    env.unwrapped.game.reset(), aec.unwrapped.game.reset()
    aec.step(2)
    assert (env.step(2)[1], aec.rewards["player_1"]) == (1, 1)
    assert (env.unwrapped.game.winner, aec.unwrapped.game.winner) == (1, 1)
    assert not getattr(board, "is_over", False)
    assert not env.reset()[0][..., 0].any()


def test_the_opponent_moves_first_on_a_board_where_it_is_due():
    env = one_learner(opponent=first_free)
    env.reset(options={"board": ".../.X./..."})
    assert env.unwrapped.game.history == [(1, 1, 1), (0, 0, 2)]


@pytest.mark.parametrize(
    ("board", "error", "words"),
    [
        ("XXX/OO./...", ttt.GameOverError, "finished game"),
        ("OO./XX./X..", ttt.GameOverError, "opponent's first move"),
        ("X./..", ttt.BoardFormatError, "3"),
        (ttt.TicTacToe(4), ttt.TicTacToeError, "the board is 4x4"),
    ],
)
def test_a_board_that_does_not_fit_leaves_the_episode(board, error, words):
    env = one_learner(opponent=first_free).unwrapped
    env.reset(), env.step(4)
    with pytest.raises(error, match=words):
        env.reset(options={"board": board})
    assert env.step(8)[0].sum() == 4
