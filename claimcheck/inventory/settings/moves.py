"""The numbers in the code that have changed while their lines stayed. They are few, and need no grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import compress, count, islice
from operator import ne
from typing import NamedTuple

from msgspec import Struct

from claimcheck.cache.remember import memo, per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.settings.places import watched
from claimcheck.tree.base import Tree

_DISTANCES = (0, 1, 3, 9, 27, 81, 243, 729, 2187)  # in commits, of the trees that today's is held against
_MOST_VERSIONS, _MOST_BYTES = 8000, 400_000
_MOST_MOVES = 30  # a file with more holds data, or was generated
_LONGEST_LINE = 500
_FURTHEST = 30  # lines above it that may name a number
_LEAD = 30  # characters before a number, by which it is known again
_NUMBER = re.compile(
    rb"(?<![\w.$#])v?([0-9]{1,3}+,[0-9]{3}(?= [a-z])|[0-9]{1,9}+(?:[._][0-9]{1,9}+){0,2}+)"
    rb"(?![.-]?[0-9]|[a-fx][0-9])"
)
_NEXT_WORD = re.compile(rb"(?: ?\* ?[\w.]++)++|[^ ]*+ ?[^ ]*+")  # or its factors, which give its unit
_NO_NUMBER = b"0123456789._"

_Spot = tuple[int, int, bytes]  # a number's line from 0, its column, and the number


class Move(Struct, frozen=True, array_like=True):
    path: str
    line: int
    before: str  # the text on its line
    now: str
    after: str
    was: str
    note: str  # the lines around it
    is_in_place: bool  # the lines next to it are what they were

    @property
    def spot(self) -> tuple[str, int, int]:
        return self.path, self.line, len(self.before)


class _Version:
    def __init__(self, data: bytes) -> None:
        is_read = len(data) <= _MOST_BYTES and b"\0" not in data[:1000]
        self.lines = [b"", *data.split(b"\n"), b""] if is_read else []
        self._bare = (b"\n" + data).translate(None, b"0123456789").split(b"\n")
        numbered = compress(count(), map(ne, self.lines, self._bare))
        self.numbered = {(self.lines[at - 1], self.lines[at]): at for at in numbered}

    def shape(self, at: int) -> bytes:
        return self.lines[at].translate(None, _NO_NUMBER).strip()

    def note(self, at: int) -> bytes:
        """Return the lines around one, and the nearest that it is indented under."""
        above = self.lines[max(0, at - _FURTHEST) : at + 1]
        depths = [len(line) - len(line.lstrip()) for line in above]
        outer = [
            line for line, depth in zip(above, depths, strict=True) if depth < depths[-1] and line.strip()
        ]
        return b" ".join(line[:200].strip() for line in (*outer[-1:], *above[-4:-1], self.lines[at + 1]))

    def spots(self, other: "_Version") -> dict[bytes, list[_Spot]]:
        """Return the numbers on the lines that `other` lacks, by the words that they stand between."""
        found = defaultdict(list)
        for at in sorted(map(self.numbered.__getitem__, self.numbered.keys() - other.numbered.keys())):
            line = self.lines[at]
            for number in _NUMBER.finditer(line) if len(line) < _LONGEST_LINE else ():
                start, end = number.span(1)
                lead = b"".join(line[:start].translate(None, _NO_NUMBER).split())[-_LEAD:]
                rest = _NEXT_WORD.match(line, end)
                after = rest[0].translate(None, _NO_NUMBER + b",;\r") if rest and len(lead) < _LEAD else b""
                found[lead + b"\0" + after].append((at, start, number[1]))
        return found


_version = lru_cache(16)(_Version)


def _pairs(old: _Version, new: _Version) -> Iterator[tuple[_Spot, _Spot]]:
    """Yield each number with what stood in its place. Of several alike, the lines above tell which."""
    were = old.spots(new)
    for key, now in new.spots(old).items() if were else ():
        then = were.get(key, [])
        for reach in range(4 if then else 0):
            places: dict[tuple[bytes, ...], tuple[list[_Spot], list[_Spot]]] = defaultdict(lambda: ([], []))
            for side, (version, spots) in enumerate(((old, then), (new, now))):
                for spot in spots:
                    above = range(max(0, spot[0] - reach), spot[0])
                    places[tuple(map(version.shape, above))][side].append(spot)
            yield from ((one[0], other[0]) for one, other in places.values() if len(one) == len(other) == 1)
            unsure = [sides for sides in places.values() if all(sides) and sum(map(len, sides)) > 2]
            then, now = ([spot for sides in unsure for spot in sides[side]] for side in (0, 1))


def _move(path: str, version: _Version, spot: _Spot, was: bytes, is_in_place: bool) -> Move:
    at, column, now = spot
    line = version.lines[at]
    texts = (line[:column].lstrip(), now, line[column + len(now) :].rstrip(), was, version.note(at))
    before, number, after, earlier, note = (text.decode(errors="replace") for text in texts)
    return Move(path, at, before, number, after, earlier, note, is_in_place)


@per_file
def unmoved(path: str, data: bytes, number: str) -> list[Move]:
    """Return the first places where a file has that number."""
    version, wanted = _version(data), number.encode()
    lines = ((at, version.lines[at]) for at in sorted(version.numbered.values()))
    found = (
        _move(path, version, (at, each.start(1), wanted), wanted, True)
        for at, line in lines
        if wanted in line and len(line) < _LONGEST_LINE
        for each in _NUMBER.finditer(line)
        if each[1] == wanted
    )
    return list(islice(found, _MOST_MOVES))


class _Older(NamedTuple):
    """An earlier version of a file. A cached row is keyed by its id, whichever commit has it."""

    tree: Tree
    id: str

    def __repr__(self) -> str:
        return self.id


@per_file
def _moves_in(path: str, data: bytes, older: _Older) -> tuple[Move, ...]:
    if (before := older.tree.read(path)) == data:  # the stamp of a file on disk is no id
        return ()
    old, new = _Version(before), _version(data)
    found = [
        _move(path, new, spot, was, all(old.shape(then + by) == new.shape(spot[0] + by) for by in (-1, 1)))
        for (then, _, was), spot in _pairs(old, new)
        if was != spot[2] and was not in _NUMBER.findall(new.lines[spot[0]])
    ]
    return tuple(found) if len(found) <= _MOST_MOVES else ()


def _since(tree: Tree, then: Tree, path: str) -> Sequence[Move]:
    with suppress(Unreadable):  # the clone lacks it
        if (older := then.stamp(path)) and older != tree.stamp(path):
            return _moves_in(tree, path, _Older(then, str(older)))
    return ()


def earlier(tree: Tree, then: Tree, move: Move) -> Move | None:
    """Return the same number's move from another tree; none if it was the same there, or absent."""
    return next((one for one in _since(tree, then, move.path) if one.spot == move.spot), None)


def _differing(tree: Tree, others: Sequence[Tree], path: str) -> list[Tree]:
    """Return one tree for each other version of a file."""
    versions = {}
    for then in others:
        with suppress(Unreadable):
            versions[then.stamp(path)] = then
    return [then for stamp, then in versions.items() if stamp not in (None, tree.stamp(path))]


@memo
def moves(tree: Tree) -> list[Move]:
    """Return every number that was another at one of a few commits, once for each value that it had."""
    paths = watched(tree)
    if not (paths and (history := tree.history)):
        return []
    line = history.first_parents(history.head)
    trees = [tree.at(commit) for commit in dict.fromkeys(line[min(at, len(line) - 1)] for at in _DISTANCES)]
    versions = ((path, then) for path in paths for then in _differing(tree, trees, path))
    found = (move for path, then in islice(versions, _MOST_VERSIONS) for move in _since(tree, then, path))
    return list({(move.spot, move.was): move for move in found}.values())
