"""Arithmetic on numbers that may be symbols."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Callable
from typing import Any

from claimcheck.evidence.runners.engine import events
from claimcheck.evidence.runners.engine.machine import Machine
from claimcheck.evidence.runners.engine.symbols import HUGE, Kind, Symbols

_RESCALED = {  # what a metric becomes; an empty one is not known
    ("/", "differing pixels"): "share of pixels",
    ("/", "total difference"): "mean difference",
    ("/", "difference"): "",
    ("**", "difference"): "",
}
_GRADES = (Kind.MEASURE, Kind.LIKENESS)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "**": lambda base, power: float(base) ** power,
    "<<": lambda value, bits: value << min(bits, 64),
    ">>": operator.rshift,
}


def calculate(m: Machine, sign: str, one: Any, other: Any, *, of_tallies: bool = False) -> Any:
    """Subtracting one content from another gives a measure; scaling and summing leave it one."""
    symbols = m.symbols
    if isinstance(one, int | float) and isinstance(other, int | float):
        with contextlib.suppress(ArithmeticError, KeyError, TypeError, ValueError):
            if abs(result := _OPERATORS[sign](one, other)) < 2**63:
                return result
    elif sign in ("-", "^") and (sides := events.are_comparable(m, one, other)):
        size = events.difference(m, *sides, tolerance=0, of_tallies=of_tallies)
        return symbols.measure(sides[0] | sides[1], size, "difference")
    if sign in ("+", "|", "*") and symbols.kind(other) in _GRADES and symbols.kind(one) not in _GRADES:
        one, other = other, one
    if sign in ("+", "|") and 0 in (one, other):
        return other if one == 0 else one
    if (sign in ("*", "/") and one == 0) or (sign == "*" and other == 0):
        return 0
    for rule in (_of_measure, _of_likeness, _of_counts):
        if (result := rule(symbols, sign, one, other)) is not None:
            return result
    return symbols.derive(sign, one, other)


def _is_positive(value: Any) -> bool:
    return isinstance(value, int | float) and value > 0


def _of_measure(symbols: Symbols, sign: str, one: Any, other: Any) -> Any:
    left, right = symbols.get(one), symbols.get(other)
    if left is None or left.kind is not Kind.MEASURE:
        return None
    if right and right.kind is Kind.MEASURE:
        sizes = left.size, right.size
        if sign in ("+", "|", "*") or not any(sizes) or (sign == "/" and not left.size):
            size = max(sizes) if sign in ("+", "|") else min(sizes)
            return symbols.measure(left.sources | right.sources, size, left.label)
        return None
    if sign == "-" and other == 0:
        return one
    if sign == "+" and _is_positive(other):
        return one if left.size else other
    if sign in ("*", "/", "**") and (right or _is_positive(other)):
        return symbols.measure(left.sources, left.size, _RESCALED.get((sign, left.label), left.label), sign)
    return None


def _of_likeness(symbols: Symbols, sign: str, one: Any, other: Any) -> Any:
    """Taking a measure from a whole gives a likeness, and the other way round."""
    left, right = symbols.get(one), symbols.get(other)
    if sign == "-" and right and _is_positive(one):
        if right.kind is Kind.MEASURE:
            return symbols.likeness(right.sources, one - right.size)
        if right.kind is Kind.LIKENESS and right.size in (one, -HUGE):
            return symbols.measure(right.sources, one - right.size)
    if sign == "/" and right and right.kind is Kind.MEASURE and _is_positive(one):  # as in a signal's ratio
        return symbols.likeness(right.sources, -HUGE if right.size else HUGE)
    if sign in ("*", "/") and left and left.kind is Kind.LIKENESS and _is_positive(other):
        return symbols.likeness(left.sources, _OPERATORS[sign](left.size, other))
    return None


def _of_counts(symbols: Symbols, sign: str, one: Any, other: Any) -> Any:
    is_index = sign == "+" and symbols.kind(one) is Kind.ITEM
    if sign in ("+", "|", "*") and (is_index or symbols.is_count(one)) and symbols.is_count(other):
        return symbols.make((sign, one, other), Kind.COUNT, filled=True)
    return None


def any_size(m: Machine, name: Any) -> str:
    """Return a count that a loop over pixels or lines has raised."""
    return m.symbols.measure(m.touched_sources(), m.scenario.size, "", name)
