"""One game: its moves, its pictures, and its numbers."""

import operator
import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import seed_or_fresh, settings, whole
from .catalogue import info
from .errors import Error, IllegalMove, warn_of_file

StrPath = str | os.PathLike[str]


class Symmetry(NamedTuple):
    """An image is `observation.ravel()[cells]`, with the mask or policy `policy[actions]`."""

    cells: NDArray[np.intp]
    actions: NDArray[np.intp]


class Origin(NamedTuple):
    """Where a game is stored, and a digest of what the file held then."""

    path: Path
    number: int
    digest: bytes

    @classmethod
    def of(cls, path: StrPath, number: int) -> Self:
        return cls(Path(path).resolve(), number, sha256(Path(path).read_bytes()).digest())


class Game:
    """A game in play, from its own start or from a position's text.

    `options` are the game's own, such as `size=9`. Without a `seed`, each deal is new. Moves are
    text in the game's notation, or action numbers. A game copies, pickles, prints, and draws
    itself in a notebook.
    """

    def __init__(
        self, name: str, position: str | None = None, *, seed: int | None = None, **options: Any
    ) -> None:
        name = info(name).name
        given = settings(name, options, "rule", "start", "display")
        if position is None:
            session = _native.Session.start(name, given, seed_or_fresh(seed))
        elif seed is None:
            session = _native.Session.at(name, position, given)
        else:
            raise Error("a seed would have no effect on a given position")
        self._adopt(session, given)

    def _adopt(
        self, session: _native.Session, given: dict[str, str], terms: dict[str, str] | None = None
    ) -> Self:
        self._session = session
        self._settings = given
        # What a problem asks, if this is one.
        self._terms = terms
        self._origin: Origin | None = None
        return self

    @classmethod
    def _of(
        cls, session: _native.Session, given: dict[str, str], terms: dict[str, str] | None = None
    ) -> Self:
        return cls.__new__(cls)._adopt(session, given, terms)

    @property
    def name(self) -> str:
        return self._session.game()

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the sides, first mover first."""
        return info(self.name).sides

    @property
    def seed(self) -> int | None:
        """The seed that dealt the start, if it was dealt."""
        return self._session.seed()

    @property
    def position(self) -> str:
        """The position as one line, hidden cards included."""
        return self._session.position()

    @property
    def to_move(self) -> str | None:
        """The side to move, or None once the game is over."""
        side = self._session.turn()
        return None if side is None else self.sides[side]

    @property
    def is_over(self) -> bool:
        return self._session.turn() is None

    @property
    def winner(self) -> str | None:
        """The side that has won, if one has."""
        side = self._session.winner()
        return None if side is None else self.sides[side]

    @property
    def rewards(self) -> tuple[float, ...]:
        """For each side: 1 if it has won, -1 if its opponent has, and otherwise 0."""
        winner = self.winner
        return tuple(0.0 if not winner else 1.0 if it == winner else -1.0 for it in self.sides)

    @property
    def plies(self) -> int:
        """The number of moves played."""
        return self._session.plies()

    @property
    def ply_limit(self) -> int:
        """The moves after which an environment cuts the game off."""
        return self._session.ply_limit()

    @property
    def history(self) -> list[str]:
        return self._session.history()

    @property
    def facts(self) -> dict[str, Any]:
        """What only this game has to report, such as Go's prisoners."""
        return self._session.facts()

    @property
    def tags(self) -> dict[str, str]:
        """What the game's file says of it, such as the players' names."""
        return dict(self._session.tags())

    def moves(self) -> list[str]:
        """The legal moves."""
        return self._session.moves()

    def play(self, *moves: str | SupportsIndex) -> None:
        """Plays moves or actions in turn. If one is illegal, none is played."""
        before = self._session.fork() if len(moves) > 1 else None
        for number, move in enumerate(moves, 1):
            try:
                self._session.play(move if isinstance(move, str) else self.move_of(move))
            except BaseException as error:
                if before is not None:
                    self._session = before
                    if isinstance(error, IllegalMove):
                        raise IllegalMove(error.cause, [f"move {number} ({move})"]) from None
                raise

    def undo(self) -> bool:
        """Takes back the ending or else the last move, and tells whether there was either."""
        return self._session.undo()

    def redo(self) -> bool:
        """Plays again what was taken back, or a record's next move, if there is any."""
        return self._session.redo()

    def go_to(self, ply: int) -> None:
        """Goes back or forward to the position after so many moves."""
        self._session.go_to_ply(whole("ply", ply, 0))

    def resign(self) -> None:
        """Gives up, for the side to move."""
        self._session.resign()

    def settle(self, dead: Iterable[str]) -> None:
        """Scores a finished game of Go without the stones at these points."""
        self._session.settle(dead.split() if isinstance(dead, str) else list(dead))

    @property
    def action_count(self) -> int:
        return self._session.spaces()[0]

    @property
    def observation_shape(self) -> tuple[int, int, int]:
        """The planes, rows and columns."""
        return self._session.spaces()[1]

    def observation(self) -> NDArray[np.float32]:
        """What the side to move knows. It shows no hidden card."""
        return self._session.observation().reshape(self.observation_shape)

    def mask(self) -> NDArray[np.bool_]:
        """Whether each action is legal."""
        return self._session.mask()

    def action_of(self, move: str) -> int:
        """The number of a legal move."""
        return self._session.action_of(move)

    def move_of(self, action: SupportsIndex) -> str:
        """The legal move that has this number."""
        number = operator.index(action)
        move = self._session.move_of(number) if 0 <= number < 2**32 else None
        if move is None:
            raise IllegalMove(f"action {number} is not legal")
        return move

    def symmetries(self) -> list[Symmetry]:
        """The symmetries of every position of this size, the identity first."""
        found = self._session.symmetries()
        return [Symmetry(np.array(cells), np.array(actions)) for cells, actions in found]

    def text(self, *, open: bool = False) -> str:
        """The position, drawn in text. `open` shows hidden cards."""
        return self._session.text(open)

    def svg(self, *, open: bool = False) -> str:
        """The position, drawn in SVG. `open` shows hidden cards."""
        return self._session.svg(open)

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes the game as the name's ending says: `.ron`, `.svg`, or the game's own format.

        An old file is kept as `NAME~`, unless `force` is set. In the file that the game was
        loaded from, only its own record changes.
        """
        origin, number = self._origin, None
        if origin and origin.path == Path(path).resolve() and origin.path.is_file():
            if not force and Origin.of(path, origin.number) != origin:
                raise Error("it has changed since the game was loaded", [os.fspath(path)])
            number = origin.number
        dropped = _native.save(self._session, path, number, force)
        if number:
            self._origin = Origin.of(path, number)
        warn_of_file(os.fspath(path), dropped)

    def copy(self) -> Self:
        """A game that goes its own way from here."""
        twin = self._of(self._session.fork(), self._settings, self._terms)
        twin._origin = self._origin
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {"save": self._session.to_ron(), "options": self._settings, "terms": self._terms}

    def __setstate__(self, state: dict[str, Any]) -> None:
        session = _native.Session.from_ron(state["save"], state["options"])
        self._adopt(session, state["options"], state["terms"])

    def __str__(self) -> str:
        return self.text() + self._session.status()

    def __repr__(self) -> str:
        return f"<parlour.Game {self.name}, ply {self.plies}: {self._session.status()}>"

    def _repr_svg_(self) -> str:
        return self.svg()


def session_of(game: Game) -> _native.Session:
    if not isinstance(game, Game):
        raise TypeError(f"a parlour.Game is needed, not {type(game).__name__}")
    return game._session
