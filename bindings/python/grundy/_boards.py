"""Boards that are graphs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Union

from . import _core
from ._errors import InputError

Vertex = Union[int, str]
Mark = Union[int, str, None]
"""A letter, a digit, or one of + - # * @. None is no mark."""

_REMOVED = "\0"


def is_networkx(graph: object) -> bool:
    return all(hasattr(graph, name) for name in ("nodes", "edges", "is_directed"))


def networkx_text(graph: Any) -> str:
    """Each node is named by its `str`. The attribute `mark` of a node or an edge is kept; no other counts."""
    index = {node: number for number, node in enumerate(graph.nodes)}
    edges = [(index[one], index[other]) for one, other in graph.edges()]
    board = Board(_core.board_text([str(node) for node in index], edges, graph.is_directed()))
    for node, mark in graph.nodes(data="mark"):
        board = board if mark is None else board.marked(str(node), _read(str(mark)))
    for one, other, mark in graph.edges(data="mark"):
        board = board if mark is None else board.marked_edge(str(one), str(other), _read(str(mark)))
    return str(board)


def _read(word: str) -> Vertex:
    return int(word) if word.isascii() and word.isdigit() else word


def _names(vertices: Iterable[Vertex | Iterable[Vertex]]) -> list[str]:
    lists = ([each] if isinstance(each, str) or not isinstance(each, Iterable) else each for each in vertices)
    return [str(vertex) for some in lists for vertex in some]


def _mark_text(mark: Mark) -> str:
    if isinstance(mark, str) and mark.isdigit():
        raise InputError(f"a digit comes back from mark() as a number, so write {mark} without quotes")
    if mark is not None and not re.fullmatch(r"[A-Za-z0-9+\-#*@.]", str(mark)):
        raise InputError(f"a mark is one letter, one digit or one of + - # * @, not {mark!r:.80}")
    return "." if mark is None else str(mark)


class Board:
    """A graph with marks: the position of a game made with `graph=True`. It never changes; its methods give new ones.

    >>> print(Board("cycle(4)").without(0).marked(2, "L"))
    cycle(4),2:L without 0
    """

    __slots__ = ("_board", "_text")

    def __init__(self, graph: Any) -> None:
        """From the text of a board, or from a networkx graph."""
        if isinstance(graph, Board):
            graph = graph._board
        if not isinstance(graph, (str, _core.Board)) and not is_networkx(graph):
            raise InputError(f"a board is a text such as 'cycle(5)', or a networkx graph, not {graph!r:.80}")
        is_ready = isinstance(graph, _core.Board)
        self._board: _core.Board = (
            graph if is_ready else _core.Board(graph if isinstance(graph, str) else networkx_text(graph))
        )
        self._text = ""

    def vertices(self, *marks: Mark) -> list[Vertex]:
        """All of them, or those with one of these marks."""
        wanted = [_mark_text(mark) for mark in marks]
        return [_read(name) for name in self._board.vertices() if not marks or self._board.mark(name) in wanted]

    def edges(self) -> list[tuple[Vertex, Vertex]]:
        """The ends of each edge or arc."""
        return [(_read(one), _read(other)) for one, other in self._board.edges()]

    def neighbours(self, vertex: Vertex) -> list[Vertex]:
        """Where its edges and arcs lead."""
        return [_read(name) for name in self._board.neighbours(str(vertex))]

    neighbors = neighbours

    def reachable(self, vertex: Vertex) -> list[Vertex]:
        """Where paths from it lead, itself first."""
        return [_read(name) for name in self._board.reachable(str(vertex))]

    def mark(self, vertex: Vertex) -> Mark:
        """None if it has none."""
        mark = self._board.mark(str(vertex))
        return None if mark == "." else _read(mark)

    def edge_mark(self, one: Vertex, other: Vertex) -> Mark:
        """None if it has none."""
        mark = self._board.edge_mark(str(one), str(other))
        return None if mark == "." else _read(mark)

    def without(self, *vertices: Vertex | Iterable[Vertex]) -> Board:
        """Without these vertices, or lists of them, and their edges."""
        return Board(self._board.marked(_names(vertices), _REMOVED))

    def without_edge(self, one: Vertex, other: Vertex) -> Board:
        """Its ends stay."""
        return Board(self._board.marked_edge(str(one), str(other), _REMOVED))

    def marked(self, vertices: Vertex | Iterable[Vertex], mark: Mark) -> Board:
        """With this mark on a vertex, or on each of a list."""
        return Board(self._board.marked(_names([vertices]), _mark_text(mark)))

    def marked_edge(self, one: Vertex, other: Vertex, mark: Mark) -> Board:
        """With this mark on an edge."""
        return Board(self._board.marked_edge(str(one), str(other), _mark_text(mark)))

    def __str__(self) -> str:
        self._text = self._text or self._board.text()
        return self._text

    def __repr__(self) -> str:
        return f"Board({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))
