"""Positions and sums, and their text in a game's own notation."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Union

from ._boards import Board, is_networkx
from ._errors import InputError
from ._numbers import LARGEST, exact, number_text
from ._rules import Game


@dataclass(frozen=True)
class Position:
    """A game with a position, or in a sweep with a pattern. Adding two gives a `Sum`."""

    game: str | os.PathLike[str] | Game
    at: Any = None

    @property
    def parts(self) -> tuple[Position, ...]:
        """Itself alone."""
        return (self,)

    def __add__(self, other: Position | Sum) -> Sum:
        return Sum(self.parts + other.parts) if isinstance(other, (Position, Sum)) else NotImplemented

    def __str__(self) -> str:
        name = self.game.name if isinstance(self.game, Game) else os.fspath(self.game)
        return name if self.at is None else f"{name} {self.at}"


@dataclass(frozen=True)
class Sum:
    """The game in which the mover chooses one of the parts, and moves there."""

    parts: tuple[Position, ...]

    def __add__(self, other: Position | Sum) -> Sum:
        return Sum(self.parts + other.parts) if isinstance(other, (Position, Sum)) else NotImplemented

    def __str__(self) -> str:
        return " + ".join(map(str, self.parts))


class Notated:
    """A value, whose text is its position in the game `value`."""

    __slots__ = ()


GameLike = Union[str, "os.PathLike[str]", Game, Position, Sum, Notated]
"""A name with its options, a file, rules in Python, or in place of both game and position a sum or a value."""


def _items(position: Any, depth: int) -> Sequence[Any] | None:
    """Those of a list, tuple, range, array or data frame; None for a number or a text."""
    if depth > 200:
        raise InputError("a position is nested more than 200 deep")
    if hasattr(position, "to_numpy"):
        position = position.to_numpy()
    if hasattr(position, "tolist"):
        position = position.tolist()
    if isinstance(position, (Mapping, set, frozenset, bytes)):
        raise InputError(f"a position is a text, a number or a list, not a {type(position).__name__}")
    return position if isinstance(position, Sequence) and not isinstance(position, str) else None


def _number(number: object, in_brackets: bool) -> str:
    text = number_text(number if isinstance(number, int) else exact(number, "a number in a position"))
    return f"({text})" if in_brackets and "/" in text else text


def _bracketed(position: Any, depth: int) -> str:
    items = _items(position, depth)
    if items is None:
        return json.dumps(position, ensure_ascii=False) if isinstance(position, str) else _number(position, False)
    return "[" + ",".join(_bracketed(item, depth + 1) for item in items) + "]"


def _rows(position: Any, separators: str) -> str:
    """Rows between slashes, cells between commas, and the payoffs of a cell between colons."""
    items = _items(position, 0)
    if items is None:
        if not isinstance(position, str):
            return _number(position, True)
        if "," in separators or "/" not in position:
            return position
        return ":".join(
            f"({each})" if "/" in each and not each.startswith("(") else each for each in position.split(":")
        )
    if not separators:
        raise InputError("a position is nested deeper than rows of cells with a payoff each")
    return separators[0].join(_rows(item, separators[1:]) for item in items)


def _is_pair_of_matrices(position: Any) -> bool:
    """Row's and Column's. Two lists in a list are two rows, and two in a tuple could be either."""
    if not isinstance(position, (tuple, list)) or len(position) != 2:
        return False
    if isinstance(position, tuple) and all(
        isinstance(each, list) and each and isinstance(each[0], list) for each in position
    ):
        raise InputError("these may be two matrices or two rows; give two numpy arrays, or a list of rows")
    return all(getattr(each, "ndim", 0) == 2 for each in position)


def _cells_of(first: Any, second: Any) -> list[list[tuple[Any, Any]]]:
    if first.shape != second.shape:
        raise InputError("the two players' matrices must have the same shape")
    return [list(zip(*rows)) for rows in zip(_items(first, 0) or (), _items(second, 0) or ())]


def position_text(game: str, position: Any) -> str:
    """What the command line would take for it."""
    if isinstance(position, (str, Notated)):
        return str(position)
    name = game.partition(":")[0]
    if name == "poset" and is_networkx(position) and position.is_directed():
        position = position.reverse()  # An arc leads upwards, as in a file, but the text a>b has a above b.
    if isinstance(position, Board) or is_networkx(position):
        return str(Board(position))
    if name == "matrix" and _is_pair_of_matrices(position):
        position = _cells_of(*position)
    fields = position if type(position) in (tuple, list) and name != "tree" else (position,)
    if fields and all(type(each) is int and abs(each) <= LARGEST for each in fields):
        return ",".join(map(str, fields))
    items = _items(position, 0)
    if items is None:
        return _number(position, False)
    if name == "tree":
        return _bracketed(items, 0)
    if name.lower().endswith(".lua"):
        return _bracketed(items, 0)[1:-1] or "[]"
    has_rows = all(isinstance(item, str) for item in items) or any(_items(item, 1) is not None for item in items)
    return _rows(items, "/,:" if has_rows else ",")
