"""Questions about one position."""

from __future__ import annotations

import functools
import html
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _core
from ._analysis import Analysis, analysis_for, text, truth
from ._data import Choice, InfiniteGrundy, Outcome, Shown, Verdict
from ._errors import InputError, with_keywords
from ._numbers import exact, number_text, read_fraction
from ._positions import GameLike, Notated
from ._reading import QUANTITIES, Reading
from ._values import LoopyValue, Value


class Report(Shown):
    """All that is found about a position. Every quantity is an attribute; one that was left out is worked out on demand."""

    outcome: Outcome
    grundy: int | InfiniteGrundy
    value: Value | LoopyValue
    time: Fraction
    variance: Fraction
    win: Fraction
    score: Fraction
    best: list[Choice]

    def __init__(self, raw: Any, analysis: Analysis, question: tuple[GameLike, Any, dict[str, Any]]) -> None:
        self._reading = Reading(analysis._numberings)
        self._question = question
        self._position, natural, self._findings, self._moves, listed, rated, self._sections, working, self._text = raw
        self.quantity: str = natural
        """The name of the one that says most about the game."""
        self.explanation: str = working
        """The working, if `explain=True` was given."""
        self.lists_every_move: bool = listed
        """If not, `all=True` may list them."""
        self.marks_best_moves: bool = rated
        """If not, that would have taken much longer than the verdict; `best` insists."""

    @property
    def text(self) -> str:  # type: ignore[override]
        """What the command line prints."""
        return with_keywords(self._text)

    @property
    def game(self) -> str:
        """The name with every option in force."""
        return " + ".join(game for game, _ in self._position)

    @property
    def position(self) -> Any:
        """As the game writes it."""
        return self._reading.position(self._position)

    @functools.cached_property
    def quantities(self) -> dict[str, Any]:
        """Those that the report shows."""
        return self._reading.findings(self._findings)

    @functools.cached_property
    def moves(self) -> list[Choice]:
        """By player and roll, best first."""
        read = self._reading
        return [
            read.choice(
                move,
                value=read.datum(value, "score"),
                verdict=None if verdict is None else list(Verdict)[verdict],
                quantities=read.findings(findings),
            )
            for move, value, verdict, findings in self._moves
        ]

    @functools.cached_property
    def sections(self) -> dict[str, list[dict[str, Any]]]:
        """For a strategic game, the rows of each table in the report."""
        return {
            name: [dict(zip(columns or map(str, range(len(row))), map(self._reading.datum, row))) for row in rows]
            for name, columns, rows in self._sections
        }

    def latex(self) -> str:
        """A solution key with the working, for `\\input`."""
        game, position, settings = self._question
        analysis = analysis_for(settings)
        return str(analysis._call(_core.latex_report, analysis._words(game, position)))

    def __getattr__(self, name: str) -> Any:
        if name not in QUANTITIES:
            raise AttributeError(f"a report has no {name!r}; grundy.quantities() lists the quantities")
        for found, raw in self._findings:
            if found == name:
                return self.__dict__.setdefault(name, self._reading.datum(raw, name))
        game, position, settings = self._question
        return self.__dict__.setdefault(name, evaluate(game, position, name, **settings))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.quantities]

    def __repr__(self) -> str:
        shown = "".join(f", {name}={value!r}" for name, value in self.quantities.items())
        return f"Report({self.game!r}, {self.position!r}{shown})"

    def _repr_html_(self) -> str:
        return f'<pre class="tex2jax_ignore">{html.escape(str(self))}</pre>'


def solve(game: GameLike, position: Any = None, *, explain: bool = False, all: bool = False, **settings: Any) -> Report:
    """Says who wins, gives the value, and rates every move.

    `explain` adds the working, and `all` cuts no long list. The other keywords are those of `Analysis`.

    >>> solve("bacterial", "3,0").time
    Fraction(135, 32)
    """
    analysis = analysis_for(settings, ("explain", "all"))
    raw = analysis._call(_core.solve, analysis._words(game, position), truth(explain, "explain"), truth(all, "all"))
    return Report(raw, analysis, (game, position, settings))


def evaluate(game: GameLike, position: Any = None, of: str | None = None, **settings: Any) -> Any:
    """One quantity or expression, and no more work than it takes.

    >>> evaluate("nim", (3, 4, 5), "grundy")
    2
    """
    analysis = analysis_for(settings, ("of",))
    if of is None:
        raise InputError('say what to evaluate, as in of="outcome"; solve() gives a whole report')
    quantity = text(of, "of")
    raw = analysis._call(_core.evaluate, analysis._words(game, position), quantity)
    return Reading(analysis._numberings).datum(raw, quantity)


def calc(expression: str, /, **variables: Any) -> Any:
    """What the calculator makes of an expression: a value, a list, a number, an outcome, a truth or a text.

    >>> calc("G + G > 0", G=Value("^"))
    True
    """
    line = ""
    for name, value in variables.items():
        if not (name.isascii() and name.isidentifier()):
            raise InputError(f"{name!r} cannot name a variable of the calculator")
        line += f"{name} = {value if isinstance(value, Notated) else number_text(exact(value, name))}\n"
    return Reading({}).datum(Analysis()._call(_core.calculate, line + text(expression, "expression")))


def strategy(game: GameLike, position: Any = None, **settings: Any) -> list[tuple[Any, Choice]]:
    """A way to play perfectly: a move for each position and roll that the first player can then meet."""
    analysis = analysis_for(settings)
    read = Reading(analysis._numberings)
    return [
        (read.position(at), read.choice(move))
        for at, move in analysis._call(_core.strategy, analysis._words(game, position))
    ]


@dataclass(frozen=True)
class Review:
    """A fixed strategy beside the optimum."""

    quantity: str
    best: Fraction | Decimal | float
    followed: Fraction | Decimal | float
    choices: int
    """How many it can meet."""
    undecided: int
    """Choices too close to call with these `digits`."""
    mistakes: list[dict[str, Any]]
    """Rows of position, roll, played, best and cost; the costliest first."""


def _printed_number(printed: str) -> Fraction | Decimal | float:
    return float(printed) if printed.endswith("inf") else Decimal(printed) if "." in printed else read_fraction(printed)


def review(game: GameLike, position: Any = None, **settings: Any) -> Review:
    """Where the strategy that `follow=` names goes wrong."""
    analysis = analysis_for(settings)
    if "follow" not in analysis._settings:
        raise InputError("name the strategy to review with follow=")
    quantity, best, followed, choices, undecided, mistakes = analysis._call(
        _core.review, analysis._words(game, position)
    )
    read = Reading(analysis._numberings)
    rows = [
        {"position": read.position(at), "roll": roll, "played": played, "best": better, "cost": _printed_number(cost)}
        for at, roll, played, better, cost in mistakes
    ]
    return Review(quantity, _printed_number(best), _printed_number(followed), choices, undecided, rows)
