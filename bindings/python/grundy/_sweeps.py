"""Questions about families of positions."""

from __future__ import annotations

import io
import itertools
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from . import _core
from ._analysis import SETTINGS, Analysis, Reader, analysis_for, between, path, take, text, truth, unknown_keyword
from ._data import Check, Shown
from ._errors import InputError, with_keywords
from ._figures import Figure, cell_text, chart, html_table
from ._numbering import BY_NUMBER
from ._numbers import LARGEST, exact, whole
from ._positions import GameLike
from ._reading import Reading
from ._rules import Game
from ._values import Value


@dataclass(frozen=True)
class Conjecture(Shown):
    """A pattern that was fitted to some terms, and holds on the rest. It is not proved."""

    kind: str
    formula: str
    """A recurrence, a rule or a formula."""
    fitted: int
    confirmed: int
    text: str = field(repr=False)
    closed_form: str = ""
    generating_function: str = ""


def _exact_text(term: object) -> tuple[str, bool]:
    """The term's text, and whether that is a number."""
    if isinstance(term, Decimal):
        raise InputError("a guess needs exact terms; leave out digits=")
    if isinstance(term, numbers.Number) and not (isinstance(term, float) and math.isinf(term)):
        return cell_text(exact(term, "a term")), True
    return cell_text(term), isinstance(term, Value) and term.is_number


def _in_order(terms: Iterable[Any]) -> Iterable[Any]:
    if isinstance(terms, (Mapping, set, frozenset)) or hasattr(terms, "columns"):
        raise InputError(f"terms are a list, not a {type(terms).__name__}; give its values, or one column")
    return terms


def guess(terms: Iterable[Any], offset: int = 0, variable: str = "n") -> list[Conjecture]:
    """Looks for a period, a recurrence or a formula. The first term has the index `offset`."""
    first = whole(offset, "offset", -LARGEST // 2, LARGEST // 2)
    return _guess(_in_order(terms), first, text(variable, "variable"), None)


def _guess(terms: Iterable[Any], offset: int, variable: str, source: _Family | None) -> list[Conjecture]:
    analysis, request = (source.analysis, source.request) if source else (Analysis(), {})
    found = analysis._call(_core.guess_terms, [_exact_text(term) for term in terms], offset, variable, request)
    return [Conjecture(*each) for each in found]


class _Swept:
    """Remembers the sweep that it came from, though a stored copy does not."""

    _source: _Family | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_source"}


class Terms(_Swept, list[Any]):
    """The terms of a sequence, as a list that also knows their indices."""

    def __init__(
        self, terms: Iterable[Any], indices: list[int], labels: list[str], source: _Family | None = None
    ) -> None:
        super().__init__(terms)
        self._source = source
        self.indices = indices
        self._labels = labels

    def _indexed(self) -> list[tuple[int, Any]]:
        if len(self) != len(self.indices):
            raise InputError("terms were added or removed, so their indices are not known")
        return list(zip(self.indices, self))

    def _has_gaps(self) -> bool:
        return any(index != self.indices[0] + place for place, (index, _) in enumerate(self._indexed()))

    def guess(self) -> list[Conjecture]:
        """Looks for a period, a recurrence or a formula, and tests it on further terms where they are cheap."""
        if self._has_gaps():
            raise InputError("a guess needs indices without gaps; offset= numbers the terms anew")
        return _guess(self, self.indices[0], self._labels[1], self._source)

    def plot(self, *, title: str = "", monochrome: bool = False) -> Figure:
        """A scatter plot."""
        return chart(self._labels, self._indexed(), False, title, monochrome)

    def b_file(self) -> str:
        """One index and term a line, as the OEIS has them."""
        if self._has_gaps():
            raise InputError("a b-file has no gaps; offset= numbers the terms anew")
        lines = [(index, cell_text(term)) for index, term in self._indexed()]
        for index, written in lines:
            if not written.removeprefix("-").isdecimal():
                raise InputError(f"a b-file holds only integers, but term {index} is {written}")
        return "".join(f"{index} {written}\n" for index, written in lines)


class Table(_Swept, list[dict[str, Any]]):
    """One row for each position, which `pandas.DataFrame` takes as they are."""

    def __init__(
        self, rows: Iterable[dict[str, Any]], variables: list[str], columns: list[str], source: _Family | None = None
    ) -> None:
        super().__init__(rows)
        self._source = source
        self.variables = variables
        self.columns = columns
        """The other keys of a row."""

    def guess(self) -> Conjecture | None:
        """Looks for a formula in the variables, and tests it on further rows where they are cheap."""
        if len([name for name in self.columns if name != "position"]) > 1:
            raise InputError("a guess needs one quantity, over ranges of whole numbers")
        cells = [([row[name] for name in self.variables], _exact_text(row[self.columns[-1]])) for row in self]
        if not all(is_number for _, (_, is_number) in cells):
            return None
        numbered = [(values, written) for values, (written, _) in cells]
        analysis, request = (self._source.analysis, self._source.request) if self._source else (Analysis(), {})
        found = analysis._call(_core.guess_table, self.variables, self.columns[-1], numbered, request)
        return None if found is None else Conjecture(*found)

    def _repr_html_(self) -> str:
        if len(self.variables) != 2 or len(self.columns) != 1:
            return html_table([*self.variables, *self.columns], (row.values() for row in self))
        down, across = self.variables
        cells = {(row[down], row[across]): row[self.columns[0]] for row in self}
        rows, columns = (sorted({key[side] for key in cells}) for side in (0, 1))
        return html_table(
            [f"{down}\\{across}", *columns], ([row, *(cells.get((row, at)) for at in columns)] for row in rows)
        )


def _expression(value: object, name: str) -> str:
    return value if isinstance(value, str) else str(whole(value, name))


_TOTALS = ("count", "sum", "min", "max", "distinct")
_SELECTION: dict[str, Reader] = {
    **dict.fromkeys(["of", "where", "first", "records", "by", *_TOTALS], text),
    **dict.fromkeys(["count", "reachable", "symmetry"], truth),
    "offset": between(-LARGEST // 2, LARGEST // 2),
    "total": _expression,
}


def _range(name: str, values: Any) -> str:
    """The range as the library reads it."""
    if isinstance(values, str):
        return f"{name}={values}"
    if isinstance(values, bool) or not isinstance(values, (numbers.Number, Iterable)):
        raise unknown_keyword(name, [*SETTINGS, *_SELECTION, "analysis", "ranges", "positions"])
    if not isinstance(values, Iterable):
        return f"{name}={whole(values, name)}"
    if isinstance(values, range) and values[1:]:
        return f"{name}={values[0]}..{values[-1]}" + ("" if values.step == 1 else f"..{values.step}")
    most_listed = 10_000
    listed = [
        each if isinstance(each, str) else cell_text(exact(each, name))
        for each in itertools.islice(values, most_listed + 1)
    ]
    if not 0 < len(listed) <= most_listed:
        raise InputError(f"{name} must list from 1 to {most_listed:,} values; for more, give a range")
    if any("," in each for each in listed):
        raise InputError(f"the words that {name} lists cannot hold commas; give each number a variable")
    return f"{name}={','.join(listed)},"


class _Family:
    """The keywords of a sweep, sorted into the ranges, the selection and the settings."""

    def __init__(self, game: GameLike, pattern: Any, options: dict[str, Any]) -> None:
        self.request = take(options, _SELECTION)
        if self.request.get("symmetry") and not self.request.get("reachable"):
            raise InputError("symmetry= needs reachable=")
        listed = options.pop("positions", None)
        ranges = dict(options.pop("ranges", None) or {})
        ranges |= {name: options.pop(name) for name in list(options) if name not in SETTINGS and name != "analysis"}
        read = [_range(text(name, "a variable"), values) for name, values in ranges.items()]
        self.variables = list(ranges)
        self.analysis = analysis_for(options)
        self.reading = Reading(self.analysis._numberings)
        words = (
            self.analysis._words(game, pattern, self.variables) if listed is None else self._list(game, pattern, listed)
        )
        self.title = " ".join(word for word in words if not word.startswith(BY_NUMBER))
        self.request["words"] = words + read
        self.filters = [name for name in ("where", "first", "records") if name in self.request]
        totals = [name for name in _TOTALS if self.request.get(name, False) is not False]
        if len(totals) + ("of" in self.request) > 1:
            raise InputError("give only one of of=, count=, sum=, min=, max= and distinct=")
        self.total = totals[0] if totals else None
        if self.total:
            self.request |= {
                "total_kind": 1 + _TOTALS.index(self.total),
                "of": "" if self.total == "count" else self.request[self.total],
            }

    def _list(self, game: GameLike, pattern: Any, positions: Any) -> list[str]:
        """Puts the positions in the request, and gives the game's name."""
        if pattern is not None or isinstance(positions, str) or not isinstance(positions, Iterable):
            raise InputError("positions= takes the place of a pattern, and is a list or an open file")
        is_file = isinstance(positions, io.IOBase)
        listed = positions.to_numpy() if hasattr(positions, "to_numpy") else positions
        are_objects = isinstance(game, Game) and not is_file and not self.analysis._numbering(game).reads_texts
        variables = None if are_objects else self.variables
        lines = [self.analysis._words(game, each, variables)[-1].strip() for each in listed]
        if not is_file and "" in lines:
            raise InputError("positions= has an empty text; write the empty position as the game does")
        if any("\n" in line for line in lines):
            raise InputError("positions= takes no position with a line break in it")
        self.request["positions"] = "\n".join(lines)
        return self.analysis._words(game, "", self.variables)[:1]

    def terms(self) -> tuple[str, list[tuple[int, Any, Any]]]:
        """The quantity's name, and the index, key and value of each term."""
        quantity, found = self.analysis._call(_core.terms, self.request)
        kind = "" if self.total in ("count", "distinct") else quantity
        return quantity, [
            (index, self.reading.datum(key), self.reading.datum(value, kind)) for index, key, value in found
        ]

    def refuse(self, function: str, *names: str) -> None:
        for name in names:
            if name in self.filters or (name != "where" and name in self.request):
                raise InputError(f"{function}() takes no {name}=")


def seq(game: GameLike, pattern: Any = None, **options: Any) -> Terms:
    """A quantity for each value of the variables.

    Each variable is a keyword, and takes a range, a list of numbers or words, a number, or a text such as "a..9". Put
    one that has the name of another keyword into `ranges={...}`.

    - `positions` lists the positions, in place of a pattern.
    - `reachable=True` visits all that play can reach from them, in `ply` moves; `symmetry=True` merges mirror images.
    - `of` is a quantity or an expression; `total` is shared among the blanks of a pattern such as "_,_,_".
    - `where`, `first` and `records` keep some positions.
    - `count=True`, `sum`, `min`, `max` or `distinct` give a total for each value of `by`.
    - `offset` is the index of the first term.

    >>> seq("bacterial", "n,0", n=range(1, 3))
    [Fraction(3, 2), Fraction(23, 8)]
    """
    family = _Family(game, pattern, options)
    quantity, found = family.terms()
    indices = [index for index, _, _ in found]
    is_plain = len(family.variables) == 1 and not (
        family.filters or family.total or family.request.keys() & {"offset", "total", "reachable"}
    )
    by = family.request.get("by")
    variable = (
        family.variables[0] if is_plain else by if by in family.variables and "offset" not in family.request else "n"
    )
    return Terms((value for _, _, value in found), indices, [family.title, variable, quantity], family)


def table(game: GameLike, pattern: Any = None, **options: Any) -> Table:
    """Rows of the variables and a quantity, or for a graph file of its nodes. Ranges, `of` and `total` are as in `seq`.

    `of` may also be a list, for a column each.

    >>> table("wythoff", "a,b", a=1, b=range(2))
    [{'a': 1, 'b': 0, 'grundy': 1}, {'a': 1, 'b': 1, 'grundy': 2}]
    """
    if isinstance(options.get("of"), (list, tuple)):
        options["of"] = ",".join(text(each, "of") for each in options["of"])
    family = _Family(game, pattern, options)
    family.refuse("table", "where", "first", "records", "by", "offset", *_TOTALS)
    variables, lists_positions, quantities, found = family.analysis._call(_core.table, family.request)
    names = [name + "_" if name in variables else name for name in ["position"] * lists_positions + quantities]
    rows = []
    for values, position, cells in found:
        at = [family.reading.position([(family.request["words"][0], position)])] if lists_positions else []
        rows.append(dict(zip(variables + names, [*values, *at, *map(family.reading.datum, cells, quantities)])))
    return Table(rows, variables, names, family)


def find(game: GameLike, pattern: Any = None, **options: Any) -> Any:
    """The positions that are kept; or their total; or with `by`, a dict of totals. The keywords are those of `seq`.

    >>> find("wythoff", "a,b", a=range(4), b="a..5", where="outcome == P")
    ['0,0', '1,2', '3,5']
    """
    family = _Family(game, pattern, options)
    family.refuse("find", "offset", *([] if family.total else ["of"]))
    if "by" in family.request:
        return {tuple(key) if isinstance(key, list) else key: value for _, key, value in family.terms()[1]}
    if family.total:
        return family.terms()[1][0][2]
    return [family.reading.position(each) for each in family.analysis._call(_core.matches, family.request)]


def check(
    game: GameLike,
    pattern: Any = None,
    *,
    that: str | None = None,
    terms: str | Iterable[Any] | None = None,
    against: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Check:
    """Checks a claim, a list of terms, or a b-file. The other keywords are those of `seq`.

    >>> bool(check("nim", "a,b", a=range(9), b=range(9), that="grundy == a xor b"))
    True
    """
    if [that is None, terms is None, against is None].count(False) != 1:
        raise InputError("say what to check, with one of that=, terms= and against=")
    family = _Family(game, pattern, options)
    if that is not None:
        family.refuse("a claim in check", "of")
        kind, given = "that", text(that, "that")
    elif terms is not None:
        listed = (
            [terms]
            if isinstance(terms, str)
            else [str(term) if isinstance(term, Decimal) else _exact_text(term)[0] for term in _in_order(terms)]
        )
        kind, given = "terms", ", ".join(listed)
    else:
        kind, given = "against", path(against, "against")
    passed, checked, message = family.analysis._call(_core.check, family.request, kind, given)
    return Check(passed, checked, with_keywords(message))
