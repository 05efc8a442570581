"""How the library sees a game that is written in Python."""

from __future__ import annotations

import ast
import dataclasses
import inspect
import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ._boards import Board
from ._data import Player
from ._errors import InputError, LimitError
from ._formulas import has_letters, written
from ._numbers import LARGEST, exact, whole
from ._rules import FEATURES, LOSE, Finish, Gamble, Game, Move, Roll, Split

_VERBS = (Move, Gamble, Roll, Finish)
_MOST_WEIGHTS = 1_000_000
_MOST_STEPS_COMPARED = 10_000
BY_NUMBER = "\ue000"
"""Begins the word for a position whose text might be read as another."""


def _plain_text(position: object, nested: bool = False) -> str:
    if not isinstance(position, tuple):
        return str(position)
    fields = ",".join(_plain_text(each, True) for each in position)
    return f"[{fields}]" if nested or len(position) < 2 else fields


def _frozen(fields: Any) -> Any:
    return tuple(map(_frozen, fields)) if isinstance(fields, (list, tuple)) else fields


def _plain_position(text: str) -> Hashable:
    try:
        position: Hashable = _frozen(ast.literal_eval(text))
    except (ValueError, SyntaxError):
        return text
    return position if isinstance(position, (int, tuple)) else text


def _whole_fields(position: object) -> list[int] | None:
    if isinstance(position, int):
        return [position] if abs(position) <= LARGEST else None
    if not isinstance(position, (tuple, Split)):
        return None
    parts = [_whole_fields(each) for each in (position.parts if isinstance(position, Split) else position)]
    return None if None in parts else [number for part in parts for number in part or ()]


def _field_count(rules: Game) -> int:
    try:
        parameters = inspect.signature(rules.moves).parameters.values()
    except ValueError:  # A built-in function may have no signature.
        return 1
    needed = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) and p.default is p.empty]
    return len(needed) - rules.partizan


def _items(given: Any, what: str) -> Iterator[Any]:
    """All that `given` holds. A mapping's values and a generator's return value would be lost."""
    if isinstance(given, (str, Mapping, *_VERBS)) or not isinstance(given, Iterable):
        raise InputError(f"{what} or give a list of them, not {given!r:.80}")
    returned = yield from given
    if returned is not None and returned not in ([], ()):
        raise InputError(f"{what}, but it returns {returned!r:.80}; yield that, and then write a bare return")


def _refuse_rounded(position: object) -> None:
    if isinstance(position, (tuple, frozenset)):
        for each in position:
            _refuse_rounded(each)
    elif dataclasses.is_dataclass(position):
        _refuse_rounded(tuple(getattr(position, each.name) for each in dataclasses.fields(position) if each.compare))
    elif isinstance(position, float) and math.isfinite(position):
        if 0 < abs(position - round(position)) <= max(abs(position), 1) * 2**-44:
            raise InputError(f"the float {position!r} may be a rounded {round(position)}; use // or a Fraction")


def _written_weight(weight: object, declared: list[str]) -> int | str:
    text, letters = written(weight, "a weight")
    for letter in letters:
        if letter not in declared:
            raise InputError(f"a weight has the letter {letter}, so the game must name it, as in symbols={letter!r}")
    return text if text != "0" else 0


def _weights(weighted: Iterable[tuple[Any, Any]], letters: list[str]) -> list[tuple[int | str, Any]]:
    """Whole numbers, or with letters the texts of formulas."""
    pairs = list(itertools.islice(weighted, _MOST_WEIGHTS + 1))
    if len(pairs) > _MOST_WEIGHTS:
        raise LimitError(f"a position has more than {_MOST_WEIGHTS:,} rolls, or a gamble that many results")
    if any(has_letters(weight) for weight, _ in pairs if not isinstance(weight, int)):
        return [(_written_weight(weight, letters), result) for weight, result in pairs]
    weights: list[int | Fraction] = [
        weight if isinstance(weight, int) else exact(weight, "a weight") for weight, _ in pairs
    ]
    scale = math.lcm(*(weight.denominator for weight in weights))
    if scale != 1 and sum(weights) != 1:
        raise InputError(
            f"the chances add up to {sum(weights)}, not 1; list every case, or use ints as relative weights"
        )
    return [
        (whole(weight * scale, "a weight, cleared of fractions,", 0), pair[1]) for weight, pair in zip(weights, pairs)
    ]


Step = tuple[str, int, int | str, int, bool, str]


class Numbering:
    """A game as the library sees it: each position is a number, and has a text of its own."""

    def __init__(self, rules: Game, name: str) -> None:
        self.rules = rules
        self.name = name
        self.partizan = bool(rules.partizan)
        self.features = {key: bool(getattr(rules, key)) for key in FEATURES}
        self.letters = sorted(set(map(str, rules.symbols))) if rules.chance else []
        self._field_count = _field_count(rules)
        self._numbers: dict[Hashable, int] = {}
        self._positions: list[Any] = []
        self._texts: dict[int, str] = {}
        self._by_text: dict[str, int] = {}
        self._calls = 0
        self._answers: list[tuple[int, int, Counter[int | Step]]] = []  # the first, and the latest that was kept

    def number(self, position: Hashable) -> int:
        try:
            number = self._numbers.get(position)
        except TypeError as error:
            raise InputError(
                f"a position of {self.name} must be hashable, such as a tuple, not {position!r:.80}"
            ) from error
        if number is None:
            if isinstance(position, Split) and not self.rules.splits:
                raise InputError(f"{self.name} uses a Split, so it must be declared with splits=True")
            _refuse_rounded(position)
            number = self._numbers[position] = len(self._positions)
            self._positions.append(position)
        return number

    def _at(self, number: int) -> Any:
        return self._positions[number]

    def _written(self, position: Any) -> str:
        return str((self.rules.show or _plain_text)(position))

    def text(self, number: int) -> str:
        if number not in self._texts:
            text = self._written(self._positions[number])
            while text in self._by_text or text == "+":
                text += "'"
            self._texts[number] = text
            self._by_text[text] = number
        return self._texts[number]

    def word(self, position: Hashable) -> str:
        """What `parse` reads as just this position."""
        number = self.number(position)
        text = self.text(number)
        return f"{BY_NUMBER}{number}" if self._is_like_another(number) or not text or text != text.strip() else text

    def _is_like_another(self, number: int) -> bool:
        """Whether `show` writes this position as a pattern writes some other."""
        text = self.text(number)
        return self.rules.show is not None and _plain_position(text) not in (text, self._at(number))

    @property
    def reads_texts(self) -> bool:
        """Whether a text cannot be a position as it stands."""
        return self.rules.parse is not None or self._field_count > 1

    def parse(self, text: str) -> int:
        if text.startswith(BY_NUMBER):
            return int(text[1:])
        if text in self._by_text and not self._is_like_another(self._by_text[text]):
            return self._by_text[text]
        return self.number((self.rules.parse or _plain_position)(text))

    def position(self, text: str) -> Any:
        """The one that was printed so."""
        return self._at(self._by_text[text] if text in self._by_text else self.parse(text))

    def fields(self, number: int) -> list[int] | None:
        """Its own numbers, however it is shown."""
        return _whole_fields(self._at(number))

    def steps(self, number: int, player: int) -> Iterator[int | Step]:
        """The number of each plain move's target, and the rest in the order of the library's verbs."""
        self._calls += 1
        if self._calls > 16 and self._calls % 256:
            return self._steps(number, player)
        return self._checked_steps(number, player)

    def _checked_steps(self, number: int, player: int) -> Iterator[int | Step]:
        """Then asks about earlier positions again, which tells a record of play from a cache."""
        steps = self._steps(number, player)
        first = list(itertools.islice(steps, _MOST_STEPS_COMPARED))
        yield from first
        yield from steps
        # Positions that equal only themselves may be made anew at each call.
        equality: object = type(self._at(number)).__eq__
        if len(first) == _MOST_STEPS_COMPARED or equality is object.__eq__:
            return
        self._answers.append((number, player, Counter(first)))
        for earlier, mover, answer in self._answers:
            if Counter(itertools.islice(self._steps(earlier, mover), _MOST_STEPS_COMPARED)) != answer:
                raise InputError(
                    f"{self.name} gave other moves when asked again about {self.text(earlier)}; "
                    "all that the moves depend on must be part of the position"
                )
        del self._answers[1:-1]

    def _steps(self, number: int, player: int) -> Iterator[int | Step]:
        position = self._at(number)
        if self._field_count > 1 and not (isinstance(position, tuple) and len(position) == self._field_count):
            raise InputError(
                f"a position of {self.name} is a tuple of {self._field_count} fields, not {position!r:.80}"
            )
        fields = position if self._field_count > 1 else (position,)
        moves = (
            self.rules.moves(*fields, (Player.LEFT, Player.RIGHT)[player])
            if self.partizan
            else self.rules.moves(*fields)
        )
        remaining = _items(moves, f"{self.name} must yield its moves")
        for count, move in enumerate(remaining):
            if isinstance(move, bool) and not isinstance(position, bool):
                raise InputError(f"{self.name} yields {move} as a move; for an ending, yield grundy.WIN or grundy.LOSE")
            if not isinstance(move, _VERBS):
                yield self.number(move)
            elif isinstance(move, Roll) and count == 0:
                yield from self._rolls(itertools.chain([move], remaining))
            else:
                yield from self._choice(move)

    def _need(self, feature: str, used: object, what: str) -> None:
        if used and not self.features[feature]:
            raise InputError(f"{self.name} uses {what}, so it must be declared with {feature}=True")

    def _mixes_rolls(self) -> InputError:
        return InputError(f"{self.name} must yield only rolls or none in one position, and a Roll cannot hold another")

    def _rolls(self, rolls: Iterable[Any]) -> Iterator[int | Step]:
        self._need("chance", True, "a Roll")

        def weighted() -> Iterator[tuple[Any, Any]]:
            for roll in rolls:
                if not isinstance(roll, Roll):
                    raise self._mixes_rolls()
                # A generator expression must be read before the loop that made it goes on.
                moves = _items(roll.moves, "a Roll must yield its moves")
                yield roll.weight, (str(roll.name), [step for move in moves for step in self._choice(move)])

        listed = _weights(weighted(), self.letters)
        if len({bool(steps) for weight, (_, steps) in listed if weight}) > 1:
            raise InputError(
                f"a Roll of {self.name} has no move; give it grundy.LOSE if that ends the game, "
                "or a move that changes nothing to pass"
            )
        for weight, (name, steps) in listed:
            yield "roll", 0, weight, 0, False, name
            yield from steps

    def _choice(self, move: Any) -> Iterator[int | Step]:
        if isinstance(move, Roll):
            raise self._mixes_rolls()
        if isinstance(move, Finish):
            self._need("scores", move._verb == "finish", "Finish")
            self._need("endings", move._verb in ("win", "draw"), move._verb.upper())
            yield move._verb, 0, 0, whole(move.points, "the points of Finish"), False, ""
        elif isinstance(move, Gamble):
            self._need("chance", True, "a Gamble")
            yield "gamble", 0, 0, 0, False, str(move.name)
            odds = _items(move.odds, "a Gamble must yield pairs of a weight and a result")
            for weight, result in _weights(odds, self.letters):
                if isinstance(result, _VERBS) and (not isinstance(result, Move) or result.name):
                    raise InputError(f"a result of a Gamble is a position or a Move without a name, not {result!r:.80}")
                if weight:
                    yield self._step("odds", result if isinstance(result, Move) else Move(result), weight)
        else:
            yield self._step("move", move, 0) if isinstance(move, Move) else self.number(move)

    def _step(self, verb: str, move: Move, weight: int | str) -> Step:
        self._need("scores", move.gain, "a gain")
        self._need("extra_turns", move.again, "again=True")
        return (
            verb,
            self.number(move.to),
            weight,
            whole(move.gain, "a gain", -LARGEST),
            bool(move.again),
            str(move.name),
        )


class SplitNumbering(Numbering):
    """A position may be a `Split`, whose parts the library solves one by one."""

    def number(self, position: Hashable) -> int:
        if not isinstance(position, Split):
            return super().number(position)
        if not position.parts:
            raise InputError(f"a Split of {self.name} needs a part; for nothing, give a position without moves")
        for part in position.parts:
            super().number(part)
        return super().number(position if len(position.parts) > 1 else position.parts[0])

    def parts(self, number: int) -> list[int]:
        return [self.number(part) for part in Split(self._at(number)).parts]

    def canonical(self, number: int) -> int:
        return self._joined(sorted(self.parts(number)))

    def _joined(self, parts: Iterable[int]) -> int:
        return self.number(Split(*map(self._at, parts)))

    def _written(self, position: Any) -> str:
        if not isinstance(position, Split):
            return super()._written(position)
        return " + ".join(self.text(self.number(part)) for part in position.parts)

    def _choice(self, move: Any) -> Iterator[int | Step]:
        if move == LOSE:
            raise InputError(f"{self.name} splits, so it cannot yield LOSE; a part that is over yields no move")
        return super()._choice(move)

    def _steps(self, number: int, player: int) -> Iterator[int | Step]:
        parts = self.parts(number)
        for index, part in enumerate(parts):
            before, after = parts[:index], parts[index + 1 :]
            for step in super()._steps(part, player):
                if isinstance(step, int):
                    yield self._joined([*before, step, *after])
                else:
                    yield "move", self._joined([*before, step[1], *after]), 0, 0, False, step[5]


class BoardNumbering(Numbering):
    """The library keeps the boards of a game on a graph itself, so each stands in the place of its number."""

    def __init__(self, rules: Game, name: str) -> None:
        super().__init__(rules, name)
        if self._field_count > 1:
            raise InputError(f"{name} is played on a graph, so its position is one Board; keep the rest in marks")

    def number(self, position: Any) -> Any:
        return position if isinstance(position, Board) else Board(position)

    def _at(self, number: Any) -> Any:
        return number

    def text(self, number: Any) -> str:
        return str(number)

    def word(self, position: Any) -> str:
        return str(self.number(position))

    def parse(self, text: str) -> Any:
        return Board(text)


def numbering_for(rules: Game, name: str) -> Numbering:
    return (BoardNumbering if rules.graph else SplitNumbering if rules.splits else Numbering)(rules, name)
