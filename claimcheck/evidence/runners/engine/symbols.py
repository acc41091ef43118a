"""Unknown values. Each is one private-use character, so text can be partly known and still be a `str`."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from claimcheck.evidence.runners.engine.program import GaveUp
from claimcheck.model.behaviour import UNKNOWN

_FIRST, _LAST = 0xF0000, 0x10FFFD
_SYMBOL = re.compile(f"[{UNKNOWN}{chr(_FIRST)}-{chr(_LAST)}]")
HUGE = float("inf")


class Kind(Enum):
    PLAIN = auto()
    ARGUMENT = auto()  # one that the script needs and nobody gave; not an option
    ITEM = auto()  # stands for some of the members of a list of unknown length
    NAME = auto()  # a fresh name, as from mktemp
    CONTENT = auto()  # what a file holds or a program printed, however it was filtered since
    SHAPE = auto()  # a content's size or format, which a mismatch is taken to leave alone
    MEASURE = auto()  # how far two contents differ
    LIKENESS = auto()  # how alike they are: its best value, or else far below it
    COUNT = auto()  # a whole number above zero
    FOREIGN = auto()  # made by a library that is not modelled

    __hash__ = object.__hash__  # an Enum's own is written in Python


class Source(NamedTuple):
    """Where a content came from: "file", "committed", "run", "crash" or "value", and which one."""

    kind: str
    name: Any


Sources = frozenset[Source]
NOWHERE: Sources = frozenset()


class Symbol(Struct, frozen=True):
    kind: Kind = Kind.PLAIN
    sources: Sources = NOWHERE
    filled: bool = False  # surely not empty
    size: float = 0  # of a measure or a likeness
    known: Callable[[], Any] | None = None  # works out a content's real value, or gives None
    label: str = ""  # a measure's metric; the path at which a program may have written a content
    fractional: bool = False  # a measure that may be printed as 85.6667 or 2.0736e+06


_ANYTHING = Symbol()


def is_known(text: str) -> bool:
    return text.isascii() or not _SYMBOL.search(text)


def is_symbol(value: object) -> bool:
    return type(value) is str and len(value) == 1 and not is_known(value)


def masked(text: str) -> str:
    return _SYMBOL.sub(UNKNOWN, text)


def known_parts(text: str) -> list[str]:
    return _SYMBOL.split(text)


class Symbols:
    """The same key always gives the same symbol, so that runs under different scenarios can be compared."""

    def __init__(self) -> None:
        self._by_key: dict[Hashable, str] = {}
        self._symbols: dict[str, Symbol] = {}

    def make(self, key: Hashable, kind: Kind = Kind.PLAIN, sources: Sources = NOWHERE, **more: Any) -> str:
        key = key, kind
        if key not in self._by_key:
            if len(self._symbols) > _LAST - _FIRST:
                raise GaveUp("it has too many unknown values")
            name = self._by_key[key] = chr(_FIRST + len(self._symbols))
            self._symbols[name] = Symbol(kind, sources, **more)
        return self._by_key[key]

    def adopt(self, text: str, key: Hashable) -> str:
        """Give each of a caller's UNKNOWN marks a symbol of its own."""
        return re.sub(UNKNOWN, lambda found: self.make((key, found.start()), Kind.ARGUMENT), text)

    def get(self, value: object) -> Symbol | None:
        """Return the symbol that `value` is, if it is exactly one."""
        return self._symbols.get(value) if type(value) is str else None

    def kind(self, value: object) -> Kind | None:
        symbol = self.get(value)
        return symbol.kind if symbol else None

    def label(self, value: object) -> str:
        return (self.get(value) or _ANYTHING).label

    def within(self, value: object) -> Iterator[Symbol]:
        if type(value) is str:
            if not value.isascii():
                yield from (self._symbols.get(name, _ANYTHING) for name in _SYMBOL.findall(value))
        elif isinstance(value, tuple):
            for member in value:
                if type(member) is not str or not member.isascii():
                    yield from self.within(member)

    def holds(self, value: object, *kinds: Kind) -> bool:
        return any(symbol.kind in kinds for symbol in self.within(value))

    def first(self, text: str, kind: Kind) -> str | None:
        return next((name for name in _SYMBOL.findall(text) if self.kind(name) is kind), None)

    def sources(self, value: object, kind: Kind | None = None) -> Sources:
        if type(value) is str and (value.isascii() or len(value) == 1):  # as nearly all are
            symbol = self._symbols.get(value, _ANYTHING)
            return symbol.sources if kind in (None, symbol.kind) else NOWHERE
        return NOWHERE.union(*(each.sources for each in self.within(value) if kind in (None, each.kind)))

    def is_filled(self, text: str) -> bool:
        return any(known_parts(text)) or any(symbol.filled for symbol in self.within(text))

    def is_count(self, value: object) -> bool:
        """Say whether `value` is a whole number above zero, as either language keeps it."""
        if type(value) is str:
            return self.kind(value) is Kind.COUNT or (value.isdecimal() and value[0] != "0")
        return type(value) is int and value > 0

    def derive(self, how: Hashable, *operands: Any, known: Callable[[], Any] | None = None) -> str:
        """Return the result of an operation that is not modelled. A content stays one."""
        kinds = {symbol.kind for symbol in self.within(operands)}
        contents = {self.sources(operand, Kind.CONTENT) for operand in operands} - {NOWHERE}
        key = how, operands
        if len(contents) == 1 and Kind.MEASURE not in kinds:
            return self.make(key, Kind.CONTENT, contents.pop(), known=known)
        if contents or Kind.MEASURE in kinds:
            return self.make(key, Kind.PLAIN, self.sources(operands))
        kind = next((each for each in (Kind.FOREIGN, Kind.SHAPE, Kind.ITEM) if each in kinds), Kind.PLAIN)
        return self.make(key, kind, self.sources(operands))

    def measure(
        self, sources: Sources, size: float, metric: str = "", name: Hashable = None, **more: Any
    ) -> str:
        key = sources, size, metric, name, *more
        return self.make(key, Kind.MEASURE, sources, size=size, filled=True, label=metric, **more)

    def likeness(self, sources: Sources, value: float) -> str:
        return self.make((sources, value), Kind.LIKENESS, sources, size=value, filled=True)

    def sample(self, key: Hashable, sources: Sources = NOWHERE) -> tuple[str, str]:
        """Two members are enough to tell the last one from the others."""
        first, last = (self.make((key, index), Kind.ITEM, sources, filled=True) for index in range(2))
        return first, last

    def revealed(self, value: Any) -> Any:
        """Return the real value of a content, where the repository holds it; else `value` itself."""
        symbol = self.get(value)
        real = symbol.known() if symbol and symbol.known else None
        return value if real is None else real

    def revealed_text(self, text: str) -> str:
        return text if text.isascii() else _SYMBOL.sub(lambda found: str(self.revealed(found[0])), text)
