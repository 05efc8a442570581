"""Exact numbers on their way into the library and out of it."""

from __future__ import annotations

import decimal
import numbers
from fractions import Fraction

from ._errors import InputError

LARGEST = 2**63 - 1


def exact(number: object, what: str) -> Fraction:
    """Takes the integers and fractions of Python, NumPy, SymPy and Sage, and decimals, but no float."""
    if isinstance(number, numbers.Integral):
        return Fraction(int(number))
    if isinstance(number, Fraction) or (isinstance(number, decimal.Decimal) and number.is_finite()):
        return Fraction(number)
    if isinstance(number, numbers.Rational):
        return Fraction(str(number))
    if isinstance(number, numbers.Real):
        raise InputError(f"{what} must be exact, but {number!r} is a float; write an int or a Fraction")
    raise InputError(f"{what} must be an int or a Fraction, not {number!r:.80}")


def whole(number: object, what: str, least: int = -LARGEST, most: int = LARGEST) -> int:
    """An int in that range."""
    value: int | Fraction = number if isinstance(number, int) else exact(number, what)
    if isinstance(number, bool) or value.denominator != 1 or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most}")
    return int(value)


# Decimal converts integers of any length, which int and str refuse to do beyond some thousands of digits.


def number_text(number: int | Fraction) -> str:
    """As `7` or `-3/4`."""
    numerator = format(decimal.Decimal(number.numerator), "f")
    return numerator if number.denominator == 1 else f"{numerator}/{decimal.Decimal(number.denominator):f}"


def read_number(raw: int | str) -> int | Fraction:
    """An int if it is whole."""
    if isinstance(raw, int):
        return raw
    numerator, _, denominator = raw.partition("/")
    if not denominator:
        return int(decimal.Decimal(numerator))
    return Fraction(int(decimal.Decimal(numerator)), int(decimal.Decimal(denominator)))


def read_fraction(raw: int | str) -> Fraction:
    """A Fraction even if it is whole, so that dividing it stays exact."""
    number = read_number(raw)
    return number if isinstance(number, Fraction) else Fraction(number)
