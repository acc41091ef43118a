"""A remembered answer as it is saved, and many of them packed so that a run opens only those it needs."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate

import msgspec
from msgspec import Raw, Struct

_LOW = 2**32


class Call(Struct, array_like=True, gc=False):
    """How to work out a checkpoint when nobody has asked for it."""

    tag: str
    module: str
    arguments: str


class Entry(Struct, array_like=True, gc=False):
    needs: bytes  # a number for each dependency; two that share one cost a little work, never an answer
    value: Raw
    digest: str = ""  # of a value that is kept apart
    call: Call | None = None

    @property
    def numbers(self) -> memoryview:
        return memoryview(self.needs).cast("I")


class Packed(Struct, array_like=True):
    """Each index is a sorted array of pairs in 64 bits: a number, and the position of a record."""

    by_key: memoryview
    by_need: memoryview
    offsets: memoryview
    records: memoryview  # a key and its entry, each
    digests: list[str]


def pack(entries: Mapping[str, Entry], number: Callable[[str], int]) -> Packed:
    records = list(map(msgspec.msgpack.encode, entries.items()))
    by_key = sorted(number(key) * _LOW + at for at, key in enumerate(entries))
    by_need = sorted(need * _LOW + at for at, entry in enumerate(entries.values()) for need in entry.numbers)
    arrays = (by_key, by_need, accumulate(map(len, records), initial=0))
    first, second, third = (memoryview(array("Q", each).tobytes()) for each in arrays)
    digests = [entry.digest for entry in entries.values() if entry.digest]
    return Packed(first, second, third, memoryview(b"".join(records)), digests)


def _positions(index: memoryview, number: int) -> Iterator[int]:
    at = bisect_left(index, number * _LOW)
    while at < len(index) and index[at] // _LOW == number:
        yield index[at] % _LOW
        at += 1


_RECORD = msgspec.msgpack.Decoder(tuple[str, Entry])


class Archive:
    """Packed entries, less those that have been taken out."""

    def __init__(self, name: str, packed: Packed, taken: set[int]) -> None:
        self.name = name
        self.packed = packed
        self.taken = taken
        self._by_key, self._by_need = packed.by_key.cast("Q"), packed.by_need.cast("Q")
        self._offsets = packed.offsets.cast("Q")

    def __len__(self) -> int:
        return len(self._by_key) - len(self.taken)

    def copy(self) -> "Archive":
        return Archive(self.name, self.packed, set(self.taken))

    def _record(self, at: int) -> tuple[str, Entry]:
        return _RECORD.decode(self.packed.records[self._offsets[at] : self._offsets[at + 1]])

    def get(self, key: str, number: int) -> Entry | None:
        for at in _positions(self._by_key, number):
            if at not in self.taken and (record := self._record(at))[0] == key:
                return record[1]
        return None

    def take_needing(self, number: int) -> Iterator[tuple[str, Entry]]:
        for at in _positions(self._by_need, number):
            if at not in self.taken:
                self.taken.add(at)
                yield self._record(at)

    def entries(self) -> dict[str, Entry]:
        return dict(self._record(at) for at in range(len(self._by_key)) if at not in self.taken)
