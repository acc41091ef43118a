"""Filling the cache on several processors at once. Each process tells the others what it has learnt."""

import contextlib
import mmap
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Protocol

import msgspec

from claimcheck import forks, progress
from claimcheck.cache.entries import Entry
from claimcheck.cache.memos import Memos
from claimcheck.cache.remember import Files
from claimcheck.cache.store import NewRows
from claimcheck.errors import ClaimcheckError

WORTH_SHARING = 24  # jobs
_BETWEEN_EXCHANGES = 0.02  # seconds
_HEAD = 8  # bytes before each message: its length and its checksum

Job = Callable[[], object]
_News = tuple[list[dict[str, Entry]], dict[str, NewRows]]


class Forkable(Files, Protocol):
    def prepare_fork(self) -> list[Memos]: ...


def share(tree: Forkable, jobs: Sequence[Job]) -> None:
    """Run `jobs` for the memos and per-file rows that they leave; or run none.

    The caller then does the same work itself, and finds it remembered. So it meets any failure too.
    Each process has a stretch of the jobs, so those that need the same evidence should stand together.
    """
    count = forks.processes()
    if count < 2 or len(jobs) < WORTH_SHARING:
        return
    with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
        memos = tree.prepare_fork()
        journal = _Journal(tree, memos, stack.enter_context(forks.shared_file()))
        for each in memos:
            stack.enter_context(each.shared(journal.turn))
        work = partial(_work, jobs, stack.enter_context(mmap.mmap(-1, len(jobs))), journal)
        starts = [len(jobs) * number // count for number in range(count + 1)]
        own, *others = map(range, starts, starts[1:])
        with contextlib.ExitStack() as helpers:
            for stretch in others:
                helpers.enter_context(forks.forked(partial(_help, tree, work, stretch)))
            work(own)
        journal.exchange()


class _Journal:
    """A file to which every process appends, so that an entry always follows those that it rests on."""

    def __init__(self, tree: Forkable, memos: Sequence[Memos], file: int) -> None:
        self._store, self._memos, self._file = tree.store, memos, file
        self._read = 0
        self._note_sizes()

    def _note_sizes(self) -> None:
        self._entries, self._rows = [each.size() for each in self._memos], self._store.sizes()

    def exchange(self) -> None:
        entries = [each.since(size) for each, size in zip(self._memos, self._entries, strict=True)]
        body = msgspec.msgpack.encode((entries, self._store.rows_since(self._rows)))
        own = len(body).to_bytes(4) + zlib.crc32(body).to_bytes(4)
        os.write(self._file, own + body)
        while len(head := os.pread(self._file, _HEAD, self._read)) == _HEAD:
            length = int.from_bytes(head[:4])
            if head != own:
                body = os.pread(self._file, length, self._read + _HEAD)
                if zlib.crc32(body).to_bytes(4) != head[4:]:  # it is still being written, or never will be
                    break
                self._adopt(*msgspec.msgpack.decode(body, type=_News))
            self._read += _HEAD + length
        self._note_sizes()

    @contextlib.contextmanager
    def turn(self, key: str) -> Iterator[None]:
        """Wait for whoever is working out that answer, and learn it; or else work it out, and tell it."""
        with forks.locked(self._file, zlib.crc32(key.encode())):
            self.exchange()
            yield
            self.exchange()

    def _adopt(self, entries: list[dict[str, Entry]], tables: dict[str, NewRows]) -> None:
        for memos, news in zip(self._memos, entries, strict=True):
            for entry in news.values():
                entry.value = entry.value.copy()  # or each would keep the whole message in memory
            memos.adopt(news)
        self._store.adopt(tables)


def _work(jobs: Sequence[Job], begun: mmap.mmap, journal: _Journal, own: range) -> None:
    """Do a stretch of the jobs, then others' from the far end. Two that begin the same one only lose time."""
    exchanged = time.monotonic()
    for at in chain(own, reversed(range(len(jobs)))):
        if begun[at]:
            continue
        begun[at] = 1
        with contextlib.suppress(ClaimcheckError):
            jobs[at]()
        if time.monotonic() - exchanged > _BETWEEN_EXCHANGES:
            journal.exchange()
            exchanged = time.monotonic()
    journal.exchange()


def _help(tree: Forkable, work: Callable[[range], None], own: range) -> None:
    progress.silence()
    work(own)
    tree.prepare_fork()  # which ends this process's git
