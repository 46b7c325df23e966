"""Solving, advice and analysis. Each releases the GIL, and stops on Ctrl-C.

All take a budget: `nodes` and `time` in seconds for each position, `memory` in MB, and `threads`.
With one thread and no limit on time, the same `seed` gives the same answer.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._arguments import MEGABYTES, budget, seed_or_fresh, settings, whole
from .errors import Error
from .game import Game, session_of
from .results import Advice, Judgement, RankedMove, Ranking, Solution

SOLVING_SECONDS = 60.0


@dataclass(frozen=True)
class Review:
    """Each move's judgement, the graph of the chances as SVG, and the game with them as notes."""

    moves: list[Judgement]
    graph: str = field(repr=False)
    annotated: Game

    def _repr_svg_(self) -> str:
        return self.graph


def solve(
    game: Game,
    *,
    count: bool = False,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
    **terms: Any,
) -> Solution:
    """Proves the result for the side to move, with every card seen, in 60 s unless limited.

    `count` also counts a solitaire's solutions. `terms` pose a Go problem, as in
    `goal="kill", target="B2"`; a loaded problem has its own.
    """
    return solve_all(
        [game],
        count=count,
        nodes=nodes,
        time=time,
        memory=memory,
        threads=threads,
        seed=seed,
        **terms,
    )[0]


def solve_all(
    games: Iterable[Game],
    *,
    count: bool = False,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
    **terms: Any,
) -> list[Solution]:
    """Solves many games, in order. Threads take a game each, and share the memory."""
    if nodes is None and time is None:
        time = SOLVING_SECONDS
    limits, games = budget(nodes, time, memory, threads), list(games)
    sessions = list(map(session_of, games))
    alike: dict[tuple[str, str, frozenset[tuple[str, str]]], list[int]] = {}
    for index, game in enumerate(games):
        question, posed = _pose(game, count, terms)
        alike.setdefault((game.name, question, frozenset(posed.items())), []).append(index)
    solutions: dict[int, Solution] = {}
    for (_, question, options), indices in alike.items():
        group = [sessions[index] for index in indices]
        answers = _native.solve(group, question, dict(options), seed_or_fresh(seed), limits)
        for index, found in zip(indices, answers, strict=True):
            solutions[index] = Solution._of(found, result=found["verdict"], move=found["best"])
    return [solutions[index] for index in range(len(games))]


def _pose(game: Game, count: bool, terms: dict[str, Any]) -> tuple[str, dict[str, str]]:
    """A problem's own terms are about its start, and hold unless others replace them."""
    given = settings(game.name, terms, "solve")
    is_sequel = game._terms is not None and game.plies > 0 and not (count or given)
    own = game._terms if is_sequel or game.plies == 0 else None
    question = "count" if count else "sequel" if is_sequel else "result"
    return question, game._settings | (own or {}) | given


def hint(
    game: Game,
    player: str = "best",
    *,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
) -> Advice | None:
    """A player's move, from what it may see, or None if the game is over or it gives up."""
    limits = budget(nodes, time, memory, threads)
    found = _native.advise(session_of(game), player, game._settings, seed_or_fresh(seed), limits)
    return None if found is None else Advice(*found)


def analyse(
    game: Game,
    top: int = 5,
    *,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
) -> Ranking:
    """Ranks the `top` moves, with every card seen."""
    limits, top = budget(nodes, time, memory, threads), whole("top", top, 1)
    found = _native.analyse(session_of(game), top, game._settings, seed_or_fresh(seed), limits)
    return Ranking._of(found, moves=[RankedMove._of(move) for move in found["moves"]])


def review(
    game: Game,
    *,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
) -> Review:
    """Judges every move of a game, with every card seen."""
    limits = budget(nodes, time, memory, threads)
    session = session_of(game)
    moves, graph, noted = _native.review(session, game._settings, seed_or_fresh(seed), limits)
    judgements = [
        Judgement._of(move, before=move["before"]["chance"], after=move["after"]["chance"])
        for move in moves
    ]
    return Review(judgements, graph, Game._of(noted, game._settings, game._terms))


def dead_stones(
    game: Game,
    *,
    nodes: int | None = None,
    time: float | None = None,
    memory: int = MEGABYTES,
    threads: int = 1,
    seed: int = 0,
) -> list[str]:
    """The points that the engine calls dead in a finished game of Go, for `Game.settle`."""
    if session_of(game).turn() is not None:
        raise Error("the game is not over")
    limits = budget(nodes, time, memory, threads)
    return _native.propose_dead(game._session, seed_or_fresh(seed), limits)
