"""Monte Carlo tree search that a network guides."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import MEGABYTES, budget, seed_or_fresh, whole
from .errors import Error
from .game import Game, session_of


class Leaves(NamedTuple):
    """Positions that wait for priors and values. The first are the roots, where noise belongs."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    are_roots: bool


class Visits(NamedTuple):
    """For each game, the simulations that began with each action, and the mover's mean reward."""

    counts: NDArray[np.int64]
    values: NDArray[np.float32]


def guided_search(
    games: Iterable[Game],
    network: Callable[[Leaves], tuple[ArrayLike, ArrayLike]],
    simulations: int = 800,
    *,
    batch: int = 8,
    exploration: float = 1.5,
    memory: int = MEGABYTES,
    seed: int = 0,
) -> Visits:
    """Searches several games at once, as AlphaZero does. It sees no hidden card.

    `network` is given up to `batch` leaves, or one from each game if that is more. It returns
    their priors (weights, not logits) for every action, and their values for the side to move.
    """
    if not 0 <= exploration < math.inf:
        raise Error(f"exploration must be 0 or more, and is {exploration}")
    search = _native.GuidedSearch(
        list(map(session_of, games)),
        budget(whole("simulations", simulations, 1), None, memory, 1),
        seed_or_fresh(seed),
        whole("batch", batch, 1),
        exploration,
    )
    actions, shape = search.spaces()
    while waiting := search.leaves():
        cells, masks, are_roots = waiting
        if count := len(masks) // actions:
            leaves = Leaves(cells.reshape(count, *shape), masks.reshape(count, -1), are_roots)
            priors, values = (np.asarray(it, np.float32) for it in network(leaves))
            if priors.shape != (count, actions) or values.shape not in ((count,), (count, 1)):
                found, wanted = (priors.shape, values.shape), ((count, actions), (count,))
                raise Error(f"priors and values have the shapes {found}, and need {wanted}")
            search.answer(priors.ravel(), values.ravel())
    counts, means = search.visits()
    return Visits(counts.reshape(-1, actions), means)
