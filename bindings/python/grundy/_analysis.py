"""Settings, and the one door to the compiled half."""

from __future__ import annotations

import difflib
import math
import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from . import _core
from ._errors import InputError, Remark, with_keywords
from ._formulas import letter_list, letter_values
from ._numbering import Numbering, numbering_for
from ._numbers import LARGEST, exact, number_text, whole
from ._positions import GameLike, Notated, Position, Sum, position_text
from ._rules import Game

Reader = Callable[[Any, str], Any]
"""Takes a keyword's value and its name, and gives what the library takes."""


def truth(value: object, name: str) -> bool:
    if value not in (True, False) or isinstance(value, float):
        raise InputError(f"{name} is True or False, not {value!r:.80}")
    return bool(value)


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be a text, not {value!r:.80}")
    return value


def path(value: object, name: str) -> str:
    written = (
        value if isinstance(value, str) else text(os.fspath(value) if isinstance(value, os.PathLike) else value, name)
    )
    if "\0" in written:
        raise InputError(f"{name} cannot hold a null character")
    return written


def between(least: int, most: int = LARGEST) -> Reader:
    return lambda value, name: whole(value, name, least, most)


def one_of(*choices: str) -> Reader:
    def read(value: object, name: str) -> str:
        if not isinstance(value, str) or value not in choices:
            raise InputError(f"{name} is {' or '.join(map(repr, choices))}, not {value!r:.80}")
        return str(value)

    return read


def _numbers(separator: str) -> Reader:
    def read(value: object, name: str) -> str:
        if isinstance(value, str):
            return value
        return separator.join(
            number_text(exact(each, name)) for each in (value if isinstance(value, Iterable) else [value])
        )

    return read


def _filled(read: Reader) -> Reader:
    def read_filled(value: object, name: str) -> Any:
        given = read(value, name)
        if not given.strip():
            raise InputError(f"{name} is empty; give it a value, or leave it out")
        return given

    return read_filled


def _seconds(value: object, name: str) -> float:
    if not isinstance(value, (int, float)) or isinstance(value, bool) or not 0 < value < math.inf:
        raise InputError(f"{name} is a positive number of seconds, not {value!r:.80}")
    return float(value)


def _size(value: object, name: str) -> int:
    if not isinstance(value, str):
        return whole(value, name, 1)
    written = re.fullmatch(r"(\d{1,18}) ?([KMGT])(?:I?B)?", value.upper())
    if not written:
        raise InputError(f"{name} is a number of bytes, or a text such as '500M' or '4G', not {value!r:.80}")
    return whole(int(written[1]) << 10 * (1 + "KMGT".index(written[2])), name, 1)


SETTINGS: dict[str, Reader] = {
    "misere": truth,
    "impartial": truth,
    "random_turn": truth,
    "break_ties": truth,
    "plain": truth,
    "player": one_of("left", "right"),
    "roll": _filled(_numbers("-")),
    "threat": _filled(_numbers(",")),
    "follow": _filled(text),
    "database": _filled(path),
    "digits": between(0, 100_000),
    "threads": between(1, 256),
    "max_positions": between(1),
    "max_fraction_digits": between(1),
    "max_formula_digits": between(1),
    "symbols": lambda value, name: [str(letter) for letter in letter_list(value, name)],
    "at": letter_values,
    "max_memory": _size,
    "timeout": _seconds,
}


def unknown_keyword(name: str, known: Iterable[str]) -> InputError:
    close = difflib.get_close_matches(name, list(known), 1)
    return InputError(f"there is no keyword {name!r}" + (f"; did you mean {close[0]!r}?" if close else ""))


def take(options: dict[str, Any], readers: dict[str, Reader]) -> dict[str, Any]:
    """Removes those of the options that have a reader, and gives them checked. None is the same as leaving one out."""
    given = {name: options.pop(name) for name in list(options) if name in readers}
    return {name: readers[name](value, name) for name, value in given.items() if value is not None}


def _warn(remark: str) -> None:
    """Blames the first caller outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(with_keywords(remark), Remark, level)


class Analysis:
    """Remembers what it has worked out. Pass it as `analysis=` to calls that should share their work.

    Its keywords are the settings that every function takes:

    - the rules: `misere`, `impartial`, `random_turn`, `follow`, `threat`, and for letters `symbols` and `at`;
    - the question: `player`, `roll`, `digits`, `break_ties`;
    - the method: `plain`, `database`, `threads`;
    - the limits: `max_positions`, `max_memory`, `max_fraction_digits`, `max_formula_digits`, and `timeout`, in
      seconds for each call.

    It reads a file once. Threads that share one take turns.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = take(settings, SETTINGS) if settings else {}
        for name in settings:
            raise unknown_keyword(name, SETTINGS)
        self._session = _core.Session(self._settings)
        self._lock = threading.RLock()
        self._is_busy = False
        self._is_shared = True
        self._open_names: set[str] = set()
        self._numberings: dict[str, Numbering] = {}

    def __repr__(self) -> str:
        return "Analysis(" + ", ".join(f"{name}={value!r}" for name, value in self._settings.items()) + ")"

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            if self._is_busy:
                raise InputError(
                    "a game's rules cannot use the analysis that is calling them; leave out analysis= there"
                )
            try:
                self._is_busy = True
                result = function(self._session, *arguments)
            except TypeError as error:
                if (
                    "incompatible function arguments" not in str(error)
                    or error.__traceback__
                    and error.__traceback__.tb_next
                ):
                    raise
                raise InputError("a text is not valid Unicode") from None
            finally:
                self._is_busy = False
                remarks = self._session.take_remarks()
        for remark in remarks:
            _warn(remark.decode(errors="replace"))
        return result

    def _numbering(self, rules: Game) -> Numbering:
        with self._lock:
            for numbering in self._numberings.values():
                if numbering.rules is rules:
                    return numbering
            name = rules.name
            while name in self._numberings or name in _BUILT_IN:
                name += "_"
            numbering = numbering_for(rules, name)
            self._call(_core.Session.define, numbering)
            self._numberings[name] = numbering
            return numbering

    def _words(self, game: GameLike, position: Any, variables: Iterable[str] | None = None) -> list[str]:
        """The game and position as on a command line. With `variables`, a text is a pattern."""
        if isinstance(game, (Position, Sum, Notated)):
            if position is not None:
                raise InputError(f"{game} has its position already")
            parts = (Position("value", game),) if isinstance(game, Notated) else game.parts
            return [word for part in parts for word in ("+", *self._words(part.game, part.at, variables))][1:]
        if isinstance(game, Game):
            numbering = self._numbering(game)
            position = game.start if position is None else position
            if position is None:
                raise InputError(f"{game.name} needs a position, since it has no start=")
            if variables is not None and isinstance(position, str):
                return [numbering.name, position]
            with self._lock:
                return [numbering.name, numbering.word(position)]
        if callable(game):
            raise InputError("a function becomes a game through @grundy.impartial, @grundy.partizan or @grundy.game")
        name = path(game, "game")
        if self._is_shared and (position is not None or " " not in name):
            self._keep_open(name, variables)
        return [name] if position is None else [name, position_text(name, position)]

    def _keep_open(self, name: str, variables: Iterable[str] | None) -> None:
        if name in self._open_names:
            return
        options = name.partition(":")[2]
        if name[:1] not in "{*^+-" and not any(variable in options for variable in variables or ()):
            self._call(_core.Session.keep_open, name)
            self._open_names.add(name)


_BUILT_IN = frozenset(entry[0] for entry in _core.games())


def analysis_for(settings: dict[str, Any], other_keywords: Iterable[str] = ()) -> Analysis:
    """The one that was passed, or else a new one with these settings."""
    shared = settings.get("analysis")
    own = {name: value for name, value in settings.items() if name != "analysis"}
    for name in own:
        if name not in SETTINGS:
            raise unknown_keyword(name, [*SETTINGS, *other_keywords, "analysis"])
    if shared is None:
        fresh = Analysis(**own)
        fresh._is_shared = False
        return fresh
    if not isinstance(shared, Analysis):
        raise InputError(f"analysis must be a grundy.Analysis, not {shared!r:.80}")
    for name in own:
        raise InputError(f"an analysis has its own settings; give {name}= to Analysis()")
    return shared
