"""Go, checkers, Bounce, Klondike and Solitaire Chess: rules, solvers and batched environments.

>>> import parlour
>>> game = parlour.Game("bounce", size=4)
>>> game.play("b1-a1")
>>> game.to_move
'blue'
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from . import _native
from .batch import Batch, Step
from .catalogue import GameInfo, Option, games
from .errors import Error, FileWarning, IllegalMove
from .files import load, load_all, loads
from .game import Game, Symmetry
from .guided import Leaves, Visits, guided_search
from .puzzles import Puzzle, generate, load_puzzles, save_puzzles
from .results import Advice, Judgement, RankedMove, Ranking, Solution
from .search import Review, analyse, dead_stones, hint, review, solve, solve_all

__version__ = _native.VERSION

__all__ = [
    "Advice",
    "Batch",
    "Error",
    "FileWarning",
    "Game",
    "GameInfo",
    "IllegalMove",
    "Judgement",
    "Leaves",
    "Option",
    "Puzzle",
    "RankedMove",
    "Ranking",
    "Review",
    "Solution",
    "Step",
    "Symmetry",
    "Visits",
    "analyse",
    "dead_stones",
    "games",
    "generate",
    "guided_search",
    "hint",
    "load",
    "load_all",
    "load_puzzles",
    "loads",
    "review",
    "save_puzzles",
    "solve",
    "solve_all",
]

if TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports an adapter when it is first used, since its library is optional."""
        if name in ("gymnasium", "pettingzoo"):
            return import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
