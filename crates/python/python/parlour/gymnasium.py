"""The solitaires as Gymnasium environments. It needs `pip install gymnasium`."""

from dataclasses import replace
from typing import Any, SupportsIndex, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._environment import RENDER_MODES, Episodes
from .catalogue import games
from .errors import IllegalMove
from .game import Game

Observation = NDArray[np.float32]


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """A solitaire. A win is rewarded with 1, and `info["action_mask"]` has the legal actions.

    Gymnasium lets an agent try any action, so an illegal one leaves the position as it is, sets
    `info["illegal"]`, and counts towards the ply limit.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        render_mode: str | None = None,
        ply_limit: int | None = None,
        **options: Any,
    ) -> None:
        self._episodes = Episodes(game, 1, render_mode, ply_limit, options)
        self._steps = 0
        self.render_mode = render_mode
        self.action_space = cast(Any, spaces.Discrete(self.game.action_count))
        self.observation_space = spaces.Box(-1.0, 1.0, self.game.observation_shape, np.float32)

    @property
    def game(self) -> Game:
        """The game in play."""
        return self._episodes.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.restart(self.np_random)
        self._steps = 0
        return self._report(is_illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        is_illegal = False
        try:
            self.game.play(action)
        except IllegalMove:
            if self.game.is_over or action not in self.action_space:
                raise
            is_illegal = True
        self._steps += 1
        observation, details = self._report(is_illegal)
        is_cut_off = self._steps >= self._episodes.ply_limit and not self.game.is_over
        return observation, self.game.rewards[0], self.game.is_over, is_cut_off, details

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners ask for."""
        return self.game.mask()

    def render(self) -> Any:
        return self._episodes.render()

    def _report(self, is_illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        details = {"action_mask": self.game.mask().view(np.int8), "illegal": is_illegal}
        return self.game.observation(), details


def env(game: str, **options: Any) -> Env:
    """A solitaire under the game's `options`, with any `render_mode` and `ply_limit`."""
    made = Env(game, **options)
    spec = gymnasium.spec(f"parlour/{made.game.name}-v0")
    made.spec = replace(spec, kwargs=spec.kwargs | options)
    return made


for _game in games().values():
    if len(_game.sides) == 1:
        gymnasium.register(
            f"parlour/{_game.name}-v0", f"{__name__}:Env", kwargs={"game": _game.name}
        )
