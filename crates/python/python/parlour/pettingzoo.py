"""The two-player games as PettingZoo environments. It needs `pip install pettingzoo`."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from ._environment import RENDER_MODES, Episodes
from .game import Game

Observation = dict[str, NDArray[Any]]


class Env(AECEnv[str, Observation, SupportsIndex | None]):
    """A game between `player_0`, the game's first side, and `player_1`.

    Both see the position as the side to move does, and only that side's mask has legal actions.
    An illegal action raises, and changes nothing.
    """

    def __init__(
        self,
        game: str,
        *,
        render_mode: str | None = None,
        ply_limit: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._episodes = Episodes(game, 2, render_mode, ply_limit, options)
        self._rng = np.random.default_rng()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"parlour_{self.game.name}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = ["player_0", "player_1"]
        actions, shape = self.game.action_count, self.game.observation_shape
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(-1.0, 1.0, shape, np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> Game:
        """The game in play."""
        return self._episodes.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._episodes.restart(self._rng)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._give_turn()

    def observe(self, agent: str) -> Observation:
        mask = self.game.mask() & (agent == self.agent_selection)
        return {"observation": self.game.observation(), "action_mask": mask.view(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{agent} is still playing, and needs an action")
        self.game.play(action)
        is_cut_off = self.game.plies >= self._episodes.ply_limit and not self.game.is_over
        self.rewards = dict(zip(self.agents, self.game.rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        self._accumulate_rewards()
        self._give_turn()

    def render(self) -> str | None:
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _give_turn(self) -> None:
        if side := self.game.to_move:
            self.agent_selection = self.possible_agents[self.game.sides.index(side)]
        else:
            self.agent_selection = next(it for it in self.agents if it != self.agent_selection)
        if self.render_mode == "human":
            self.render()


def env(game: str, **options: Any) -> OrderEnforcingWrapper[str, Observation, SupportsIndex | None]:
    """A two-player game under its `options`, with any `render_mode` and `ply_limit`."""
    return OrderEnforcingWrapper(Env(game, **options))
