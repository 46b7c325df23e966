"""The games, and what each offers."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from . import _native
from .errors import Error

Scope = Literal["rule", "start", "display", "solve", "generate"]


@dataclass(frozen=True)
class Option:
    """A keyword that a game takes. Its `scope` tells what it bears on."""

    name: str
    scope: Scope
    help: str
    choices: tuple[str, ...]
    default: str | None


@dataclass(frozen=True)
class GameInfo:
    """One game. `players` has a line about each, from the weakest."""

    name: str
    title: str
    rules: str
    sides: tuple[str, ...]
    players: dict[str, str]
    options: tuple[Option, ...]


def games() -> dict[str, GameInfo]:
    """Every game, by name."""
    return {
        game["name"]: GameInfo(
            game["name"],
            game["title"],
            game["rules"],
            tuple(game["sides"]),
            dict(game["players"]),
            tuple(
                Option(
                    option["name"].replace("-", "_"),
                    option["scope"],
                    option["help"],
                    tuple(option["choices"]),
                    option["default"],
                )
                for option in game["options"]
            ),
        )
        for game in _native.games()
    }


@cache
def info(name: str) -> GameInfo:
    """The game of this name, which may have underscores for hyphens."""
    known = games()
    try:
        return known[str(name).strip().lower().replace("_", "-")]
    except KeyError:
        raise Error(f"there is no game {name!r}; choose from {', '.join(known)}") from None
