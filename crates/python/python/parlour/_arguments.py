"""Python's arguments, checked and put as the engine takes them."""

import operator
import secrets
from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np

from . import _native
from .catalogue import Scope, info
from .errors import Error

MEGABYTES = 512
MOST_THREADS = 256
LONGEST_SECONDS = 1e9


def whole(name: str, value: SupportsIndex, least: int, most: int = 2**63 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise Error(f"{name} must be from {least} to {most}, and is {number}")
    return number


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    return secrets.randbits(48) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def budget(nodes: int | None, time: float | None, memory: int, threads: int) -> _native.Budget:
    if time is not None and not 0 < time <= LONGEST_SECONDS:
        raise Error(f"time must be seconds above 0 and up to a billion, and is {time}")
    return _native.Budget(
        None if nodes is None else whole("nodes", nodes, 1),
        time,
        whole("memory in MB", memory, 1, 4_000_000) * 1_000_000,
        whole("threads", threads, 1, MOST_THREADS),
    )


def as_text(options: Mapping[str, object]) -> dict[str, str]:
    given = ((name, value) for name, value in options.items() if value is not None)
    return {name.replace("_", "-"): _text(value) for name, value in given}


def settings(game: str, options: Mapping[str, object], *scopes: Scope) -> dict[str, str]:
    """Options as text. One that would have no effect in these scopes is refused."""
    if not options:
        return {}
    known = [option.name for option in info(game).options if option.scope in scopes]
    for name in options:
        if name.replace("-", "_") not in known:
            listed = ", ".join(known) or "none"
            raise Error(f"{game} has no such option here; it has {listed}", [f"option {name}"])
    return as_text(options)


def _text(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value)
