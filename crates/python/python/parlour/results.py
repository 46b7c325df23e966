"""What searches find. Results and chances are for the side that is to move, or that moved."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

Result = Literal["win", "loss", "draw", "unknown"]


@dataclass(frozen=True)
class Record:
    """A value that is made of the engine's fields of the same names."""

    @classmethod
    def _of(cls, found: Mapping[str, Any], **others: Any) -> Self:
        known = {**found, **others}
        return cls(*(known[field.name] for field in fields(cls)))


@dataclass(frozen=True)
class Solution(Record):
    """A solver's answer. `move` is the best found, even if nothing was proved.

    `plies` are the moves to the end, and `solutions` their count, where those are known.
    """

    result: Result
    move: str | None
    line: list[str]
    plies: int | None
    solutions: int | None
    nodes: int
    facts: dict[str, Any]


@dataclass(frozen=True)
class Advice:
    """A player's move, and why it chose that."""

    move: str
    reason: str


@dataclass(frozen=True)
class RankedMove(Record):
    """One move of a ranking. `chance` is the expected score; only a proof is 0 or 1."""

    move: str
    result: Result
    chance: float
    line: list[str]
    plies: int | None


@dataclass(frozen=True)
class Ranking(Record):
    """The best moves, best first, and the position's own result."""

    moves: list[RankedMove]
    result: Result
    nodes: int
    facts: dict[str, Any]


@dataclass(frozen=True)
class Judgement(Record):
    """One move of a review, with the mover's chance `before` and `after` it."""

    ply: int
    side: str
    move: str
    best: str
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    loss: float
    proved: bool
    before: float
    after: float
    line: list[str]
