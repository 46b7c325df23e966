"""Many games, stepped at once."""

import operator
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import MOST_THREADS, seed_or_fresh, settings, whole
from .catalogue import info
from .errors import Error
from .game import Game, session_of


class Step(NamedTuple):
    """A batch's arrays, with a row for each game.

    A game that has just finished has already given way to a new one: the first three arrays are
    about the new game, and the last three about the old.
    """

    observations: NDArray[np.float32]
    """What the side to move knows."""
    masks: NDArray[np.bool_]
    """Whether each action is legal."""
    sides: NDArray[np.uint8]
    """The side to move: 0 or 1."""
    rewards: NDArray[np.float32]
    """A column for each side: 1 for a win, -1 if the opponent wins, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """Whether the game ended by its rules."""
    truncated: NDArray[np.bool_]
    """Whether it was cut off at the ply limit, and so has no result."""


class Batch:
    """`count` games that each make one move at a step. A new game replaces one that finishes.

    Games begin as `options` say, or else at one of `starts`. The same seed and actions give the
    same games on any number of threads.
    """

    def __init__(
        self,
        game: str,
        count: int,
        *,
        seed: int | None = None,
        threads: int = 1,
        ply_limit: int | None = None,
        starts: Iterable[Game] | None = None,
        **options: Any,
    ) -> None:
        about, count = info(game), whole("count", count, 1)
        if starts is not None and options:
            raise Error("options would have no effect beside starts, which have their own")
        self.name = about.name
        self.sides = about.sides
        self.seed = seed_or_fresh(seed)
        self._games = _native.Batch(
            about.name,
            count,
            self.seed,
            whole("threads", threads, 1, MOST_THREADS),
            None if ply_limit is None else whole("ply_limit", ply_limit, 1, 2**32 - 1),
            settings(about.name, options, "rule", "start"),
            None if starts is None else list(map(session_of, starts)),
        )
        self.action_count, self.observation_shape = self._games.spaces()
        self._count = count
        self._layout = (
            ((count, *self.observation_shape), np.dtype(np.float32)),
            ((count, self.action_count), np.dtype(np.bool_)),
            ((count,), np.dtype(np.uint8)),
            ((count, len(about.sides)), np.dtype(np.float32)),
            ((count,), np.dtype(np.bool_)),
            ((count,), np.dtype(np.bool_)),
        )

    def reset(self, *, out: Step | None = None) -> Step:
        """Starts every game afresh, unless no step has been made since it began."""
        out = self._arrays(out)
        self._games.reset(out)
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Makes one move in each game. An illegal action or a wrong shape changes nothing.

        The engine writes straight into new arrays, or into those of `out`.
        """
        actions = np.asarray(actions)
        if actions.shape != (self._count,):
            raise Error(f"actions has the shape {actions.shape}, and needs {(self._count,)}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        out = self._arrays(out)
        self._games.step(actions.astype(np.int64), out)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, all with the same chance."""
        return self._games.random_actions()

    def finished(self) -> dict[int, Game]:
        """Each game that the latest step ended or cut off, by index."""
        return {index: Game._of(session, {}) for index, session in self._games.finished()}

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Game]:
        return (self[index] for index in range(self._count))

    def __getitem__(self, index: SupportsIndex) -> Game:
        """A copy of one game, with its moves so far."""
        index = operator.index(index)
        if not -self._count <= index < self._count:
            raise IndexError(f"there is no game {index} in a batch of {self._count}")
        return Game._of(self._games.game(index % self._count), {})

    def __repr__(self) -> str:
        return f"<parlour.Batch of {self._count} games of {self.name}>"

    def _arrays(self, out: Step | None) -> Step:
        if out is None:
            observations, masks, sides, rewards, terminated, truncated = self._layout
            # Any bytes are a number, but only 0 and 1 are a bool to Rust.
            return Step(
                np.empty(*observations),
                np.zeros(*masks),
                np.empty(*sides),
                np.empty(*rewards),
                np.zeros(*terminated),
                np.zeros(*truncated),
            )
        for name, array, (shape, dtype) in zip(Step._fields, out, self._layout, strict=True):
            if not (
                isinstance(array, np.ndarray)
                and array.shape == shape
                and array.dtype == dtype
                and array.flags.carray
            ):
                raise Error(f"out.{name} must be a writable C array of {dtype}, of shape {shape}")
        # Asking NumPy about every pair would take a fifth of a step.
        are_apart = len({id(array) for array in out if array.flags.owndata}) == len(out)
        if not are_apart and any(np.may_share_memory(*pair) for pair in combinations(out, 2)):
            raise Error("the arrays of out must not overlap")
        return out
