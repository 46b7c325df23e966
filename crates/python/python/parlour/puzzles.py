"""Making, reading and writing puzzles."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from . import _native
from ._arguments import MEGABYTES, budget, seed_or_fresh, settings, whole
from .catalogue import info
from .errors import warn_of_file
from .files import loads
from .game import Game, StrPath
from .results import Record


@dataclass(frozen=True)
class Puzzle(Record):
    """A position, a goal, and a `line` that reaches it. `ron` is all of it, as it is saved."""

    game: str
    title: str
    level: int
    themes: list[str]
    position: str
    options: dict[str, str]
    goal: str
    terms: dict[str, str]
    line: list[str]
    ron: str = field(repr=False)

    def start(self) -> Game:
        """The puzzle as a game, which `solve` asks the puzzle's own question about."""
        return loads(self.ron)

    def _repr_svg_(self) -> str:
        return self.start().svg()


def generate(
    game: str,
    count: int = 1,
    *,
    level: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Iterator[Puzzle]:
    """Makes `count` different puzzles as they are asked for. The budget is for each."""
    game = info(game).name
    generator = _native.Generator(
        game,
        None if level is None else whole("level", level, 1, 4),
        settings(game, options, "rule", "start", "generate"),
        seed_or_fresh(seed),
        budget(nodes, time, memory, threads),
    )
    return map(Puzzle._of, islice(iter(generator.next, None), whole("count", count, 0)))


def load_puzzles(
    path: StrPath, *, skip_bad: bool = False, encoding: str | None = None
) -> list[Puzzle]:
    """The puzzles of a pack, PDN or SGF file. With `skip_bad`, a bad one is only a warning."""
    data, warnings = _native.read(path, encoding)
    puzzles, more = _native.load_puzzles(os.fspath(path), data, skip_bad)
    warn_of_file(os.fspath(path), warnings + more)
    return [Puzzle._of(puzzle) for puzzle in puzzles]


def save_puzzles(
    puzzles: Iterable[Puzzle], path: StrPath, *, title: str = "", force: bool = False
) -> None:
    """Writes a pack (`.ron`), a worksheet (`.html`, `.svg`) or the game's own format.

    An old file is kept as `NAME~`, unless `force` is set.
    """
    dropped = _native.save_puzzles([puzzle.ron for puzzle in puzzles], path, title, force)
    warn_of_file(os.fspath(path), dropped)
