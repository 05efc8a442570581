"""The small types that answers are made of."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ._errors import InputError


class _Word(str, enum.Enum):
    """Equal to its text."""

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Outcome(_Word):
    """Who wins with best play: the Next or Previous player, nobody (a Draw), or Left or Right whoever starts."""

    N = "N"
    P = "P"
    D = "D"
    L = "L"
    R = "R"


class Player(_Word):
    """The two players of a partizan game."""

    LEFT = "left"
    RIGHT = "right"

    def __eq__(self, other: object) -> bool:
        # Rules that ask for "Left" or "L" would give both players the moves of Right.
        if type(other) is str and other not in ("left", "right") and other.lower() in ("l", "r", "left", "right"):
            raise InputError(f"a player is never {other!r}; compare it with grundy.Player.LEFT or grundy.Player.RIGHT")
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.value)


class Verdict(_Word):
    """How a game without chance turns out for the mover."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


@dataclass(frozen=True)
class InfiniteGrundy:
    """The Grundy value of a position on a cycle that plays like no nim-heap, with the finite values of its options."""

    exits: tuple[int, ...]

    def __str__(self) -> str:
        return "inf{" + ",".join(map(str, self.exits)) + "}" if self.exits else "inf"


@dataclass(frozen=True)
class Genus:
    """Conway's summary of a game in misère play. The last two digits alternate for ever."""

    grundy: int
    digits: tuple[int, ...]
    kind: str
    """One of nim_heap, tame, restive and wild."""
    text: str = field(compare=False, repr=False)
    latex: str = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"


@dataclass(frozen=True)
class Result:
    """Where a move leads. Only a gamble has more than one result."""

    to: Any
    """The text of a position, one of your own game, or a `Sum`. `solve` takes each."""
    chance: Fraction
    """In a game with letters it may be a formula, as may `roll_chance`."""
    gain: int | Fraction
    again: bool


@dataclass(frozen=True)
class Choice:
    """A move that is open to the player, and in a report how good it is."""

    results: tuple[Result, ...]
    name: str
    roll: str
    roll_chance: Fraction
    player: Player | None
    best: bool
    verdict: Verdict | None = None
    value: Any = None
    """With chance or scores, what the move is worth to the mover."""
    quantities: dict[str, Any] = field(default_factory=dict, compare=False)
    """Those of the position moved to."""

    @property
    def to(self) -> Any:
        """The position moved to, or None if chance decides that."""
        first = self.results[0].to
        return first if all(result.to == first for result in self.results) else None

    def __str__(self) -> str:
        if self.to is not None:
            return str(self.to)
        return self.name or " or ".join(str(each.to) for each in self.results)

    def __repr__(self) -> str:
        shown = {"to": self.to, "name": self.name or None, "roll": self.roll or None, "player": self.player}
        shown |= {"verdict": self.verdict, "value": self.value, "best": self.best}
        return "Choice(" + ", ".join(f"{key}={item!r}" for key, item in shown.items() if item is not None) + ")"


@dataclass(frozen=True)
class Check:
    """True if something was compared, and no difference was found."""

    passed: bool
    checked: int
    message: str
    """What was checked, or the first counterexample."""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.message


class Shown:
    """A result that has a text for people, which a notebook shows."""

    text: str

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))
