import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import parlour


# PettingZoo gives this advice to every environment with a mask but its own.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent|is not a NumPy array)")
@pytest.mark.parametrize(
    ("name", "options"),
    [("go", {"size": 5}), ("go", {"ply_limit": 9}), ("checkers", {}), ("bounce", {"size": 4})],
)
def test_pettingzoos_own_tests_pass(name, options):
    api_test(parlour.pettingzoo.env(name, **options), num_cycles=200)
    seed_test(lambda: parlour.pettingzoo.env(name, **options), num_cycles=50)


@pytest.mark.parametrize("name", ["klondike", "solitaire-chess"])
def test_gymnasiums_own_tests_pass(name):
    check_env(parlour.gymnasium.env(name))


def test_each_agent_gets_its_own_reward():
    env = parlour.pettingzoo.env("go", size=5)
    with pytest.raises(AssertionError, match="reset"):
        env.step(0)
    env.reset()
    with pytest.raises(parlour.IllegalMove):
        env.step(26)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else 25)
    assert rewards == {"player_0": -1, "player_1": 1}
    assert env.game.history == ["pass", "pass"]


def test_a_solved_solitaire_is_rewarded():
    env = parlour.gymnasium.env("solitaire-chess", card=5)
    env.reset()
    steps = [env.step(env.game.action_of(move))[1:4] for move in parlour.solve(env.game).line]
    assert steps == [(0, False, False)] * (len(steps) - 1) + [(1, True, False)]


def test_an_illegal_action_in_a_solitaire_wastes_a_step():
    env = parlour.gymnasium.env("klondike", ply_limit=1)
    before, info = env.reset(seed=0)
    after, _, terminated, truncated, info = env.step(info["action_mask"].argmin())
    assert np.array_equal(before, after)
    assert (terminated, truncated, info["illegal"]) == (False, True, True)


def test_gymnasium_makes_a_solitaire_by_name_and_deals_anew():
    env = gymnasium.make("parlour.gymnasium:parlour/klondike-v0", draw=3)
    assert not np.array_equal(env.reset(seed=0)[0], env.reset()[0])


def test_the_wrong_adapter_names_the_right_one():
    with pytest.raises(parlour.Error, match=r"parlour\.pettingzoo"):
        parlour.gymnasium.env("go")


def test_the_package_imports_neither_library():
    code = "import sys, parlour; assert not {'gymnasium', 'pettingzoo'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
