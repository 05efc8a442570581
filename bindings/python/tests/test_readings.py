"""Python objects mean what they are, however their text might be read."""

from fractions import Fraction

import networkx
import numpy
import pandas
import pytest

import grundy


def test_a_pattern_is_not_read_as_what_show_writes():
    @grundy.impartial(show=lambda n: format(n, "b"))
    def take(n):
        yield from range(max(0, n - 2), n)

    shared = grundy.Analysis()
    assert grundy.solve(take, 2, analysis=shared).position == 2
    assert grundy.seq(take, "n", n=range(13), analysis=shared) == [n % 3 for n in range(13)]
    assert grundy.evaluate(take, 2, "grundy", analysis=shared) == 2
    assert grundy.seq(take, "n", n=range(5), of="total") == [0, 1, 2, 3, 4]
    assert grundy.find(take, "n", n=range(13), where="total % 3 == 0") == [0, 3, 6, 9, 12]


def test_listed_texts_are_positions_as_they_stand():
    @grundy.impartial
    def fill(row):
        yield from (row[:at] + "xx" + row[at + 2 :] for at in range(len(row)) if row[at : at + 2] in ("  ", "00"))

    rows = ["x  ", "", "    ", "00", "0000"]
    assert grundy.seq(fill, positions=rows) == [1, 0, 2, 1, 2]
    assert grundy.find(fill, positions=rows, where="grundy == 1") == ["x  ", "00"]
    with pytest.raises(grundy.InputError, match="empty text"):
        grundy.seq("hackenbush", positions=["", "L"])


def test_tables_are_not_read_by_their_keys():
    assert grundy.seq("nim", positions=pandas.DataFrame([[1, 2], [3, 4], [5, 6]])) == [3, 7, 3]
    with pytest.raises(grundy.InputError, match="not a dict"):
        grundy.check("nim", "n", n=range(2), terms={0: 5, 1: 5})
    with pytest.raises(grundy.InputError, match="not a dict"):
        grundy.guess({n: n * n for n in range(12)})


def test_a_matrix_keeps_its_shape():
    assert grundy.evaluate("matrix", [[1, "1/3", 0], [0, "(1/3)", 1]], "score") == Fraction(1, 3)
    row, column = [[3, 0], [5, 1]], [[3, 5], [0, 1]]
    assert grundy.evaluate("matrix", (numpy.array(row), numpy.array(column)), "payoffs") == [[1, 1]]
    with pytest.raises(grundy.InputError, match="two matrices or two rows"):
        grundy.solve("matrix", (row, column))


def test_an_arc_of_a_poset_leads_upwards():
    assert grundy.evaluate("poset", networkx.DiGraph([(1, 2), (1, 3)]), "grundy") == 1


def test_a_digit_mark_is_a_number():
    assert grundy.Board("path(2)").marked(0, 1).mark(0) == 1
    with pytest.raises(grundy.InputError, match="without quotes"):
        grundy.Board("path(2)").marked(0, "1")


def test_a_game_of_several_fields_reads_patterns_and_texts():
    @grundy.impartial
    def rook(a, b):
        yield from ((less, b) for less in range(a))
        yield from ((a, less) for less in range(b))

    assert grundy.seq(rook, ("n", 1), n=range(4)) == [1, 0, 3, 2]
    assert grundy.seq(rook, positions=["1,2", (3, 3)]) == [3, 0]


@pytest.mark.parametrize("is_left", [lambda player: player == "Left", lambda player: not player != "L"])
def test_a_misspelt_player_is_refused(is_left):
    def takers(is_left):
        @grundy.partizan
        def take(n, player):
            yield from (left for left in [n - 1 if is_left(player) else n - 2] if left >= 0)

        return take

    with pytest.raises(grundy.InputError, match="Player.LEFT"):
        grundy.evaluate(takers(is_left), 2, "value")
    for rightly in (lambda player: player == "left", lambda player: {"left": True, "right": False}[player]):
        assert grundy.evaluate(takers(rightly), 2, "value") == grundy.Value("{1|0}")
