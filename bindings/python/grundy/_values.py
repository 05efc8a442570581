"""Conway's values: short, loopy and misère."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeVar, Union

from . import _core
from ._analysis import Analysis, one_of
from ._data import Genus, Outcome, Player
from ._errors import InputError
from ._figures import Figure
from ._numbers import exact, number_text, read_fraction, whole
from ._positions import Notated

Operand = Union["Value", "LoopyValue", int, Fraction]
_Held = TypeVar("_Held", bound="_Handled")


class _Handled(Notated):
    """Immutable, and safe to share between threads."""

    __slots__ = ("_handle",)
    _handle: _core.Handle

    @classmethod
    def _holding(cls: type[_Held], handle: _core.Handle) -> _Held:
        value = object.__new__(cls)
        value._handle = handle
        return value

    def __str__(self) -> str:
        return str(_operate("text", self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (str(self),)

    def latex(self) -> str:
        """For maths mode; needs no package."""
        return str(_operate("latex", self))

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"


def _operand(operand: object) -> _core.Handle | str:
    if isinstance(operand, _Handled):
        return operand._handle
    return str(operand) if isinstance(operand, str) else number_text(exact(operand, "a value"))


def _operate(name: str, *operands: object) -> Any:
    return read_value(Analysis()._call(_core.operate, name, tuple(map(_operand, operands))))


def read_value(raw: tuple[str, Any]) -> Any:
    """Reads what an operation on values can give."""
    tag, content = raw
    if tag in _CLASSES:
        return _CLASSES[tag]._holding(content)
    if tag == "list":
        return [read_value(item) for item in content]
    if tag == "genus":
        grundy, digits, kind, text, latex = content
        return Genus(grundy, tuple(digits), ("nim_heap", "tame", "restive", "wild")[kind], text, latex)
    return read_fraction(content) if tag == "number" else Outcome(content) if tag == "outcome" else content


def _player(player: Player | str) -> str:
    return str(one_of("left", "right")(player, "player"))


class _Partizan(_Handled):
    """The arithmetic and the partial order of games. Numbers may stand on either side."""

    __slots__ = ()

    def _compares(self, other: object, *signs: str) -> Any:
        return _operate("compare", self, other) in signs if _is_operand(other) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (_Partizan, numbers.Number)):
            return NotImplemented
        if isinstance(other, float):  # Equality rounds nothing, and a dict must be able to ask.
            return math.isfinite(other) and self == Fraction(other)
        if isinstance(other, numbers.Rational) and exact(other, "a value").denominator.bit_count() != 1:
            return False
        return bool(self._compares(other, "=="))

    def __lt__(self, other: Operand) -> bool:
        return self._compares(other, "<")  # type: ignore[no-any-return]

    def __le__(self, other: Operand) -> bool:
        return self._compares(other, "<", "==")  # type: ignore[no-any-return]

    def __gt__(self, other: Operand) -> bool:
        return self._compares(other, ">")  # type: ignore[no-any-return]

    def __ge__(self, other: Operand) -> bool:
        return self._compares(other, ">", "==")  # type: ignore[no-any-return]

    def is_confused_with(self, other: Operand) -> bool:
        """Whether it is neither greater, nor less, nor equal."""
        return bool(_operate("compare", self, other) == "<>")

    def __neg__(self) -> Any:
        return _operate("negate", self)

    def __add__(self, other: Operand) -> Any:
        return _operate("add", self, other) if _is_operand(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Any:
        return self + _operate("negate", other) if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Operand) -> Any:
        return -self + other

    @property
    def outcome(self) -> Outcome:
        """Who wins in normal play."""
        return Outcome(_operate("outcome", self))


def _is_operand(other: object) -> bool:
    """A float passes, to be refused with a message."""
    return isinstance(other, (_Partizan, numbers.Number))


class Value(_Partizan):
    """A short game in canonical form: `Value("{1|-1}")`, `Value(Fraction(1, 2))`, or from its options `Value([0], [1])`.

    The order is partial, so `not a < b` does not mean `a >= b`. A whole number times a value is a sum of copies.
    """

    __slots__ = ()

    def __init__(
        self, game: Operand | str | Iterable[Operand | str] = 0, right: Iterable[Operand | str] | None = None
    ) -> None:
        if right is None:
            self._handle = _operate("parse", game)._handle
            return
        if isinstance(game, str) or isinstance(right, str) or not isinstance(game, Iterable):
            raise InputError("the options of a value are two lists, as in Value([0], [1])")
        left = list(game)
        self._handle = _operate("braces", len(left), *left, *right)._handle

    def __hash__(self) -> int:
        return hash(self.mean) if self.is_number else hash(_operate("brief", self))

    def __bool__(self) -> bool:
        return self != 0

    def __mul__(self, copies: int) -> Value:
        if not isinstance(copies, numbers.Number):
            return NotImplemented
        return Value(whole(copies, "the number of copies")).norton(self)

    __rmul__ = __mul__

    def options(self, player: Player | str) -> list[Value]:
        """Those of the canonical form, as they are printed."""
        return list(_operate("options", self, _player(player)))

    def incentives(self, player: Player | str) -> list[Value]:
        """The greatest of what the player can gain by moving."""
        return list(_operate("incentives", self, _player(player)))

    def stop(self, player: Player | str) -> Fraction:
        """The number that best play reaches if the player starts."""
        return Fraction(_operate("stop", self, _player(player)))

    @property
    def is_number(self) -> bool:
        """Whether it equals a dyadic fraction, which `mean` then gives."""
        return bool(_operate("is_number", self))

    @property
    def is_all_small(self) -> bool:
        """Whether in every follower both players can move, or neither."""
        return bool(_operate("is_all_small", self))

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth on average."""
        return Fraction(_operate("mean", self))

    @property
    def temperature(self) -> Fraction:
        """Integers have temperature -1."""
        return Fraction(_operate("temperature", self))

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        return int(_operate("birthday", self))

    @property
    def atomic_weight(self) -> Value:
        """About how many ups it is worth. Every all-small game has one."""
        return self._giving("atomic_weight")

    def reduced(self) -> Value:
        """The simplest game that differs from it by an infinitesimal."""
        return self._giving("reduced")

    def cool(self, by: int | Fraction) -> Value:
        """The game with that tax on every move."""
        return self._giving("cool", exact(by, "by"))

    def heat(self, by: Operand) -> Value:
        """The game with that bonus for every move from a position that is no number."""
        return self._giving("heat", by)

    def norton(self, unit: Operand) -> Value:
        """The Norton product with that unit."""
        return self._giving("norton", unit)

    def ordinal_sum(self, branch: Operand) -> Value:
        """This game, in canonical form, with the branch on top."""
        return self._giving("ordinal_sum", branch)

    def thermograph(self) -> Thermograph:
        """Its stops at every temperature."""
        return Thermograph(self)

    def _giving(self, name: str, *others: object) -> Value:
        result: Value = _operate(name, self, *others)
        return result


class Thermograph(Figure):
    """Each wall lists the temperatures and values at which it bends, up to the foot of the mast."""

    def __init__(self, game: Value) -> None:
        super().__init__(lambda format: bytes(Analysis()._call(_core.thermograph, game._handle, format)))
        left, right = _operate("thermograph", game)
        self.left_wall: list[tuple[Fraction, Fraction]] = [(temperature, value) for temperature, value in left]
        self.right_wall: list[tuple[Fraction, Fraction]] = [(temperature, value) for temperature, value in right]


class LoopyValue(_Partizan):
    """A game in which play may go on for ever: `LoopyValue("over")`. A result that is short comes as a `Value`."""

    __slots__ = ()

    def __init__(self, game: Operand | str) -> None:
        self._handle = _operate("parse_loopy", game)._handle

    def __hash__(self) -> int:
        simplest = _operate("simplest", self)
        if isinstance(simplest, Value):
            return hash(simplest)
        # Only sides that are stoppers have a canonical text.
        return hash(_operate("brief", self)) if _operate("is_stopper_sided", self) else 0

    @property
    def is_stopper(self) -> bool:
        """Whether it equals a game in which the players cannot move in turn for ever."""
        return bool(_operate("is_stopper", self))

    @property
    def onside(self) -> Value | LoopyValue:
        """What it would equal if Left won all endless play."""
        side: Value | LoopyValue = _operate("onside", self)
        return side

    @property
    def offside(self) -> Value | LoopyValue:
        """What it would equal if Right won all endless play."""
        side: Value | LoopyValue = _operate("offside", self)
        return side


class MisereValue(_Handled):
    """An impartial game in canonical form for misère play: `MisereValue("*[2#0]")`, or a nim-heap, `MisereValue(2)`."""

    __slots__ = ()

    def __init__(self, game: MisereValue | str | int) -> None:
        written = game if isinstance(game, (str, MisereValue)) else f"*[&{whole(game, 'a heap', 0)};]"
        self._handle = _operate("parse_misere", written)._handle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MisereValue) and bool(_operate("misere_equal", self, other))

    def __hash__(self) -> int:
        return hash(_operate("brief", self))

    def __add__(self, other: MisereValue) -> MisereValue:
        return MisereValue(_operate("misere_add", self, other)) if isinstance(other, MisereValue) else NotImplemented

    @property
    def outcome(self) -> Outcome:
        """Who wins in misère play."""
        return Outcome(_operate("misere_outcome", self))

    @property
    def genus(self) -> Genus:
        """How it behaves beside nim-heaps."""
        genus: Genus = _operate("genus", self)
        return genus

    def options(self) -> list[MisereValue]:
        """Largest first."""
        return list(_operate("misere_options", self))


_CLASSES: dict[str, type[_Handled]] = {"value": Value, "loopy_value": LoopyValue, "misere_value": MisereValue}
