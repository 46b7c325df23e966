"""Exceptions and warnings."""

import warnings
from collections.abc import Iterable, Sequence


class Error(ValueError):
    """Bad input: its `cause`, and the `places` that lead to it, outermost first."""

    def __init__(self, cause: str, places: Sequence[str] = ()) -> None:
        super().__init__(cause, places)
        self.cause = cause
        self.places = tuple(places)

    def __str__(self) -> str:
        return f"{', '.join(self.places)}: {self.cause}" if self.places else self.cause


class IllegalMove(Error):
    """A move or an action that cannot be played."""


class FileWarning(UserWarning):
    """A fault that was passed over in reading a file, or what was dropped in writing one."""


def warn_of_file(name: str, messages: Iterable[str]) -> None:
    """Warns whoever called the caller."""
    for message in messages:
        warnings.warn(f"{name}: {message}", FileWarning, stacklevel=3)
