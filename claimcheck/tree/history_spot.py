"""Finding the place where a phrase stands in another version of its document."""

import re
from collections.abc import Iterator
from functools import lru_cache
from heapq import nlargest
from itertools import accumulate, islice
from typing import NamedTuple

_DIGITS = rb"\d+(?:[,._]\d+)*"
_ANY_NUMBER = _DIGITS + rb"|[A-Za-z]{3,9}(?:-[A-Za-z]{3,5})?"
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_PART_OF_NUMBER = re.compile(rb"(?:\d[,.]|\d)\Z")
_GOES_ON = re.compile(rb"[,.]?\d")
_REACH = 300  # bytes either side that stand for a line: some documents have lines of megabytes
_MOST_CANDIDATES = 500
_MOST_RANKED = 20
_ALIKE = 0.6


class Spot(NamedTuple):
    """A number in one version of a document."""

    data: bytes
    start: int
    end: int

    @property
    def written(self) -> bytes:
        return self.data[self.start : self.end]

    def sides(self) -> tuple[bytes, bytes]:
        """Return the rest of its line, before and after it."""
        before = self.data[max(0, self.start - _REACH) : self.start].rpartition(b"\n")[2]
        return before.lstrip(), self.data[self.end : self.end + _REACH].partition(b"\n")[0].rstrip()

    def line(self) -> bytes:
        return self.written.join(self.sides())

    def with_its_surroundings_in(self, other: bytes) -> "Spot | None":
        before = min(self.start, _REACH)
        text = self.data[self.start - before : self.end + _REACH]
        # A stretch that the file's own ends cut short could be part of something longer.
        at = other.find(text) if len(text) > _REACH + 20 and self.start and self.end < len(self.data) else -1
        return Spot(other, at + before, at + before + len(self.written)) if at >= 0 else None

    def words(self) -> set[bytes]:
        return set(_WORD.findall(b" ".join(self.sides()).lower()))

    def surroundings(self) -> tuple[set[bytes], set[bytes]]:
        before, after = (
            self.data[max(0, self.start - _REACH) : self.start],
            self.data[self.end : self.end + _REACH],
        )
        return set(_WORD.findall(before)), set(_WORD.findall(after))


def _likeness(one: set[bytes], other: set[bytes]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0


def _spaced(text: bytes) -> bytes:
    """Rewrapping a paragraph, or making a word bold, does not rewrite a phrase."""
    return rb"[\s>*_`]{0,40}".join(map(re.escape, re.split(rb"[\s*`]+", text)))


class Phrase:
    """A number and the words beside it."""

    def __init__(self, phrase: str, number: str) -> None:
        text = phrase.encode()
        found = re.search(re.escape(number.encode()) if number else _DIGITS, text) or re.search(rb"\S*", text)
        assert found
        self.number = found[0]
        before, after = text[: found.start()], text[found.end() :]
        self._before = re.compile(_spaced(before) + rb"\Z") if before else None
        self._after = re.compile(_spaced(after))
        self._next_word = max(re.split(rb"[\s*`]+", after), key=len)
        self._has_words = bool(_WORD.search(before + after))

    def _fits(self, data: bytes, start: int, end: int) -> bool:
        lead = data[max(0, start - _REACH) : start]
        if data[start : start + 1].isdigit():
            if _PART_OF_NUMBER.search(lead[-2:]) or _GOES_ON.match(data, end):
                return False
        elif lead[-1:].isalpha() or data[end : end + 1].isalpha():
            return False
        return bool(self._after.match(data, end) and (not self._before or self._before.search(lead)))

    def spots(self, data: bytes, number: bytes, start: int = 0) -> Iterator[Spot]:
        pattern = re.compile(b"%s(?=%s)" % (re.escape(number), self._after.pattern))
        spans = (found.span() for found in pattern.finditer(data, start)) if number else ()
        return (Spot(data, *span) for span in spans if self._fits(data, *span))

    def same(self, spot: Spot, older: bytes, *, adjacent: bool) -> Spot | None:
        """Find `spot` in `older`. Only the very next version is trusted to have rewritten its line."""
        if untouched := spot.with_its_surroundings_in(older):
            return untouched
        candidates = list(islice(self.spots(older, spot.written), _MOST_CANDIDATES))
        best = _best(spot, candidates, 0.0 if adjacent and self._has_words else _ALIKE)
        # A line that was copied is new, though its model is still there.
        if best and best.line() == spot.line() and older.count(best.line()) < spot.data.count(best.line()):
            twins = [twin for twin in self.spots(spot.data, spot.written) if twin.line() == best.line()]
            if _best(best, twins[:_MOST_CANDIDATES], _ALIKE) != spot:
                return None
        return best

    def previous(self, spot: Spot, older: bytes) -> Spot | None:
        """Find the different number that `spot` replaced."""
        number = _DIGITS if spot.written[:1].isdigit() or not self._has_words else _ANY_NUMBER
        pattern = re.compile(b"(?:%s)(?=%s)" % (number, self._after.pattern))
        spans = (
            found.span()
            for start, end in _changed_lines(older, spot.data)
            if older.find(self._next_word, start, end + _REACH) >= 0
            for found in pattern.finditer(older, start, end + _REACH)
            if found.start() < end
        )
        spots = (Spot(older, *span) for span in spans if self._fits(older, *span))
        best = _best(spot, list(islice(spots, _MOST_CANDIDATES)), _ALIKE)
        return best if best and best.written != spot.written else None


@lru_cache(4)
def _changed_lines(older: bytes, newer: bytes) -> list[tuple[int, int]]:
    """Return the spans of the lines of `older` that `newer` lacks."""
    lines, kept = older.split(b"\n"), set(newer.split(b"\n"))
    ends = accumulate(map(len, lines))
    return [
        (at + end - len(line), at + end)
        for at, (line, end) in enumerate(zip(lines, ends, strict=True))
        if line not in kept
    ]


def _best(spot: Spot, candidates: list[Spot], least: float) -> Spot | None:
    """Choose the likest candidate. One whose line lives on elsewhere in the newer version is another."""
    if not candidates:
        return None
    sides, words, (before, after) = spot.sides(), spot.words(), spot.surroundings()
    if len(candidates) > _MOST_RANKED:  # a bare number, in a file that is full of them
        candidates = nlargest(
            _MOST_RANKED,
            candidates,
            key=lambda old: (
                old.sides() == sides,
                _likeness(words, old.words()),
                -abs(old.start - spot.start),
            ),
        )

    def rank(old: Spot) -> tuple[float, float, int]:
        old_before, old_after = old.surroundings()
        around = (_likeness(before, old_before) + _likeness(after, old_after)) / 2
        line = 2.0 if old.sides() == sides else max(_likeness(words, old.words()), around - 0.25)
        return line, around, -abs(old.start - spot.start)

    for (likeness, *_), old in sorted(((rank(old), old) for old in candidates), reverse=True):
        if likeness >= least and (old.line() in spot.line() or old.line() not in spot.data):
            return old
    return None
