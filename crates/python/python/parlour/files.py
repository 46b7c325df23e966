"""Reading games from saves, packs, PDN, SGF and Solvitaire's JSON."""

import os
from pathlib import Path
from typing import Any

from . import _native
from ._arguments import as_text, settings, whole
from .errors import warn_of_file
from .game import Game, Origin, StrPath

TEXT = "the text"


def load(path: StrPath, index: int = 1, *, encoding: str | None = None, **options: Any) -> Game:
    """Record number `index` of a file, from 1. `options` override the file's rules.

    A problem opens at its first position, a save where it was left, and a game at its last.
    """
    name = os.fspath(path)
    data, warnings = _native.read(path, encoding)
    opened, more = _native.load(name, data, whole("index", index, 1), as_text(options))
    game = _game(opened, options)
    if Path(path).is_file():
        game._origin = Origin.of(path, index)
    warn_of_file(name, warnings + more)
    return game


def loads(text: str | bytes, index: int = 1, **options: Any) -> Game:
    """As `load`, from a file's contents."""
    # A byte-order mark overrules any encoding that the text names for itself.
    data = text.removeprefix("\ufeff").encode("utf-8-sig") if isinstance(text, str) else text
    opened, warnings = _native.load(TEXT, data, whole("index", index, 1), as_text(options))
    warn_of_file(TEXT, warnings)
    return _game(opened, options)


def load_all(
    path: StrPath, *, skip_bad: bool = False, encoding: str | None = None, **options: Any
) -> list[Game]:
    """The main line of every record of a file. With `skip_bad`, a bad one is only a warning."""
    name = os.fspath(path)
    data, warnings = _native.read(path, encoding)
    records, more = _native.load_all(name, data, skip_bad, as_text(options))
    warn_of_file(name, warnings + more)
    return [_game(opened, options) for opened in records]


def _game(opened: tuple[_native.Session, dict[str, str] | None], options: dict[str, Any]) -> Game:
    session, terms = opened
    return Game._of(session, settings(session.game(), options, "rule", "display"), terms)
