"""What the Gymnasium and PettingZoo adapters share."""

from typing import Any

import numpy as np

from ._arguments import whole
from .catalogue import games, info
from .errors import Error
from .game import Game

RENDER_MODES = ["ansi", "human"]


class Episodes:
    """One game after another, each cut off at a ply limit."""

    def __init__(
        self,
        name: str,
        sides: int,
        render_mode: str | None,
        ply_limit: int | None,
        options: dict[str, Any],
    ) -> None:
        if len(info(name).sides) != sides:
            fitting = ", ".join(it.name for it in games().values() if len(it.sides) == sides)
            other = "pettingzoo" if sides == 1 else "gymnasium"
            raise Error(f"{name} is for parlour.{other}; choose from {fitting}")
        if render_mode not in (None, *RENDER_MODES):
            raise Error(f"render_mode is {' or '.join(RENDER_MODES)}, not {render_mode!r}")
        self.game = Game(name, **options)
        if self.game.is_over:
            raise Error("the game is already over")
        self._options = options
        self._render_mode = render_mode
        self.ply_limit = (
            self.game.ply_limit if ply_limit is None else whole("ply_limit", ply_limit, 1)
        )

    def restart(self, rng: np.random.Generator) -> None:
        is_fixed = any(self._options.get(name) is not None for name in ("position", "seed"))
        deal: dict[str, Any] = {} if is_fixed else {"seed": int(rng.integers(2**63))}
        self.game = Game(self.game.name, **self._options | deal)

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.game)
        return str(self.game) if self._render_mode == "ansi" else None
