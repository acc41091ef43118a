"""Remembered answers for one view, each with the things that were looked at to get it."""

import os
import zlib
from array import array
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, partial
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from claimcheck.cache.entries import Archive, Call, Entry, Packed, pack
from claimcheck.cache.store import Store, latest

T = TypeVar("T")
Stamp = int | str
Stamps = Mapping[str, Stamp | bytes]

# A dependency is a file's path, a folder's path with a closing slash (its listing), another memo's key,
# or one of these, which no path can equal.
HISTORY = "\0history"  # HEAD, and how much of its past the clone holds
HOLDINGS = "\0holdings"  # an object was missing, and a fetch may bring it
SPECIAL = "\0special"  # which entries are links or submodules
RESULTS = "\0results"  # the reports that the command line names
ANYTHING = "\0anything"  # any change at all
# These stand before a path.
PRESENCE = "\0presence "  # whether there is such a file
LIFETIME = "\0lifetime "  # once that file changes, the entry is kept only if it is asked for again

# A larger value has a file of its own, since a run after an edit needs few of them and changes fewer.
_INLINE_BYTES = 8192
# More entries than this go into an archive. Changes bring a few back out, which are all that a run rewrites.
_MANY_ENTRIES = 3000
_NOTHING = Raw(b"\xc0")
_PASSED = Entry(b"", _NOTHING)


# Works out a doubted checkpoint anew, so that what rests on it can hold.
Recheck = Callable[[str, Call], object]
# Keeps forked twins from working out the answer with that key at the same time.
Turn = Callable[[str], AbstractContextManager[None]]


class _Saved(Struct, array_like=True):
    stamps: Raw
    entries: dict[str, Entry]  # a callee stands before its callers, or in the archive
    archive: str
    taken: set[int]


def _number(dependency: str) -> int:
    return zlib.crc32(dependency.encode(errors="replace"))


def _unpacked(stamps: Raw) -> Stamps:
    found: Stamps = msgspec.msgpack.decode(stamps)
    return found


def _differing(before: Stamps, now: Stamps) -> set[str]:
    return {path for path, _ in before.items() ^ now.items()}


def _changes(before: Stamps, now: Stamps) -> set[str]:
    paths = _differing(before, now)
    changed = {ANYTHING, *paths, *(LIFETIME + path for path in paths)}
    for path in paths:
        if path in before and path in now:
            continue
        changed.add(PRESENCE + path)
        while path:
            path = path.rpartition("/")[0]
            changed.add(path + "/")
    return changed


def _digest(packed: Raw) -> str:
    from hashlib import blake2b

    return blake2b(packed, digest_size=16).hexdigest()


def _have_one_value(one: Entry, other: Entry) -> bool:
    if one.digest:
        return one.digest == (other.digest or _digest(other.value))
    return not other.digest and one.value == other.value


def encode(value: Any) -> Raw | None:
    """Return None for a value with a name that is not Unicode, or a huge number; it is then not kept."""
    try:
        return Raw(msgspec.msgpack.encode(value))
    except (UnicodeEncodeError, OverflowError):
        return None


def fingerprint(value: Any) -> str:
    return _digest(encode(value) or Raw(ascii(value).encode()))


class Memos:
    """An entry that rests on something changed is doubted rather than dropped.

    It holds again once all that it rests on has been worked out anew and has come out the same.
    """

    def __init__(self, store: Store, name: str, stamps: Stamps) -> None:
        self._store = store
        self._name = name
        self._stamps = stamps
        self._packed_stamps = encode(stamps) if store.keeps else None
        self._doubted: dict[str, Entry] = {}
        self._changed: dict[int, set[str]] = {}  # by their number
        self._values: dict[str, Any] = {}
        self._needs: list[set[str]] = [set()]
        self._dirty = False
        self._like: Memos | None = None
        self._turn: Turn | None = None
        self._is_sound = True  # until a value cannot be kept, whose callers could not be told of a change
        self._archive: Archive | None = None

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        """Those that hold, beside the archive's."""
        if self._packed_stamps is None:
            return {}
        saved, like = self._store.load(self._name, _Saved), self._like
        if like is None or like._packed_stamps is None:
            return self._restored(saved)
        # After a commit, the saved answers are about the very files that the next change starts from.
        if saved is None or self._distance(like._stamps) <= self._distance(_unpacked(saved.stamps)):
            return self._taken_over(like, like._packed_stamps)
        self._entries = self._restored(saved)
        lender = Memos(self._store, self._name, self._stamps)
        self.adopt(lender._taken_over(like, like._packed_stamps))
        self._values |= lender._values
        return self._entries

    def _distance(self, stamps: Stamps) -> int:
        return sum(not path.startswith("\0") for path in _differing(stamps, self._stamps))

    def _restored(self, saved: _Saved | None) -> dict[str, Entry]:
        if saved and saved.archive:
            if (packed := self._store.load(f"{self._name}@{saved.archive}", Packed)) is None:
                return {}
            self._archive = Archive(saved.archive, packed, saved.taken)
        return self._still_valid(saved.stamps, saved.entries) if saved else {}

    def _taken_over(self, other: "Memos", stamps: Raw) -> dict[str, Entry]:
        """Return those of its entries that hold here, and take their values as they are in memory."""
        entries = dict(other._entries)
        self._archive = other._archive.copy() if other._archive else None
        entries = self._still_valid(stamps, entries)
        self._values |= {key: other._values[key] for key in other._values.keys() - self._doubted.keys()}
        return entries

    def _still_valid(self, stamps: Raw, entries: dict[str, Entry]) -> dict[str, Entry]:
        if stamps == self._packed_stamps:
            return entries
        self._dirty = True
        changes = list(_changes(_unpacked(stamps), self._stamps))
        for dependency in changes:  # which grow meanwhile
            self._changed.setdefault(number := _number(dependency), set()).add(dependency)
            for key, entry in self._archive.take_needing(number) if self._archive else ():
                self._doubted[key] = entry
                changes.append(key)
        for key, entry in list(entries.items()):
            if not self._changed.keys().isdisjoint(entry.numbers):
                self._changed.setdefault(_number(key), set()).add(key)
                self._doubted[key] = entries.pop(key)
        return entries

    def _entry(self, key: str) -> Entry | None:
        return self._entries.get(key) or (self._archive.get(key, _number(key)) if self._archive else None)

    def start_from(self, like: "Memos") -> None:
        """Start from the answers of a view that differs little, and save none: it has them next time."""
        self._like, self._name = like, like._name

    def succeed(self, earlier: "Memos") -> None:
        """Take over the answers of a view that is finished with."""
        if self._packed_stamps is None or earlier._packed_stamps is None:
            return
        earlier._settle()
        self._entries = self._taken_over(earlier, earlier._packed_stamps)
        self._dirty = self._dirty or earlier._dirty

    def _settle(self) -> None:
        """Let each doubted entry hold again if it can without any work."""
        for key in list(self._doubted):
            self._revive(key, None)

    def whole_state(self) -> Stamps:
        """Return stamps that change whenever these memos' do, and are quicker to compare."""
        return self._stamps if self._packed_stamps is None else {ANYTHING: bytes(self._packed_stamps)}

    @contextmanager
    def shared(self, turn: Turn) -> Iterator[None]:
        """Meanwhile answers are entered even without a cache, for a forked twin to `adopt`."""
        outer, self._turn = self._turn, turn
        try:
            yield
        finally:
            self._turn = outer

    def size(self) -> int:
        return len(self._entries)

    def since(self, size: int) -> dict[str, Entry]:
        added = latest(self._entries, size) if self._is_sound else {}
        news = {key: entry for key, entry in added.items() if entry is not _PASSED}
        for key in filter(self._values.__contains__, news):
            self._release(key)
        return news

    def _release(self, key: str) -> None:
        """Without a cache, a packed value serves only to pass between forked twins."""
        if not self._store.keeps:
            self._entries[key] = _PASSED

    def adopt(self, news: Mapping[str, Entry]) -> None:
        for key, entry in news.items():
            if not self._entry(key):
                self._keep(key, entry, self._doubted.pop(key, None))

    def _revive(self, key: str, recheck: Recheck | None) -> Entry | None:
        """There is a `recheck` when somebody wants the entry, and none when it is merely being saved."""
        entry = self._doubted.pop(key, None)
        if entry is None:
            return None
        for number in filter(self._changed.__contains__, entry.numbers):
            if not all(self._is_unchanged(each, recheck) for each in list(self._changed[number])):
                self._doubted[key] = entry
                return None
        self._changed[_number(key)].discard(key)
        return self._entries.setdefault(key, entry)

    def _is_unchanged(self, dependency: str, recheck: Recheck | None) -> bool:
        if dependency.startswith(LIFETIME):
            return recheck is not None
        doubted = None if self._revive(dependency, recheck) else self._doubted.get(dependency)
        if recheck and doubted and doubted.call:
            recheck(dependency, doubted.call)
        return dependency not in self._changed[_number(dependency)]

    def awaited(self, recheck: Recheck, modules: tuple[str, ...]) -> list[Callable[[], object]]:
        """Return a job that settles each doubted checkpoint of those modules on which an entry waits."""
        self.size()  # which loads them
        needed = set(memoryview(b"".join(entry.needs for entry in self._doubted.values())).cast("I"))
        return [
            partial(self._is_unchanged, key, recheck)
            for key, entry in self._doubted.items()
            if entry.call and entry.call.module.startswith(modules) and _number(key) in needed
        ]

    def need(self, dependency: str) -> None:
        self._needs[-1].add(dependency)

    @contextmanager
    def unnoted(self) -> Iterator[None]:
        """For a caller that has just asked a checkpoint which vouches for all that it looks at meanwhile."""
        self._needs.append(set())
        try:
            yield
        finally:
            self._needs.pop()

    def assume(self, key: str, value: object) -> None:
        self._values[key] = value

    def at_hand(self, key: str) -> Any:
        """A short cut for `recall`. Return None if the value is not in memory yet."""
        self._needs[-1].add(key)
        return self._values.get(key)

    def holds(self, key: str, recheck: Recheck | None) -> bool:
        return key in self._values or bool(self._entry(key) or self._revive(key, recheck))

    def recall(
        self,
        key: str,
        compute: Callable[[], T],
        decode: Callable[[Raw], T],
        recheck: Recheck | None = None,
        call: Call | None = None,
    ) -> T:
        if key not in self._values:
            # An answer without arguments is about the whole tree: dear, and wanted by many.
            is_contested = key.endswith("()") and not self._entry(key)
            with self._turn(key) if self._turn and is_contested else nullcontext():
                entry = self._entry(key) or self._revive(key, recheck)
                if (packed := self._value_of(entry) if entry else None) is None:
                    self._values[key] = self._compute(key, compute, call)
                else:
                    self._values[key] = decode(packed)
                    self._release(key)
        self.need(key)
        value: T = self._values[key]
        return value

    def _compute(self, key: str, compute: Callable[[], T], call: Call | None) -> T:
        before = self._doubted.pop(key, None)
        self._needs.append(set())
        try:
            value = compute()
        except BaseException:
            # A caller that handles the failure still depends on whatever caused it.
            self._needs[-2] |= self._needs[-1]
            raise
        finally:
            needs = self._needs.pop()
        if self._packed_stamps is None and not self._turn:
            return value
        if (packed := encode(value)) is None:
            self._packed_stamps, self._is_sound = None, False
        else:
            self._keep(key, Entry(array("I", map(_number, needs)).tobytes(), packed, call=call), before)
        return value

    def _value_of(self, entry: Entry) -> Raw | None:
        return self._store.load(f"{self._name}@{entry.digest}", Raw) if entry.digest else entry.value

    def _keep(self, key: str, entry: Entry, before: Entry | None) -> None:
        if before and _have_one_value(before, entry):
            self._changed[_number(key)].discard(key)
            entry = Entry(entry.needs, before.value, before.digest, entry.call)
        if first := self._entry(key):  # a twin was quicker, and its place suits only its own needs
            entry.needs = first.needs
        self._entries[key] = entry
        self._dirty = True

    def save(self) -> None:
        if not self._dirty or self._packed_stamps is None or self._like:
            return
        self._settle()
        for key, entry in self._entries.items():
            if len(entry.value) > _INLINE_BYTES:
                self._entries[key] = apart = Entry(entry.needs, _NOTHING, _digest(entry.value), entry.call)
                self._store.save(f"{self._name}@{apart.digest}", entry.value)
        archive = self._archive
        is_lost = archive and not self._store.has(f"{self._name}@{archive.name}")  # to another process
        if is_lost or len(self._entries) > max(_MANY_ENTRIES, len(archive or ()) // 2):
            packed = pack((archive.entries() if archive else {}) | self._entries, _number)
            archive = self._archive = Archive(os.urandom(8).hex(), packed, set())
            self._entries = {}
            self._store.save(f"{self._name}@{archive.name}", packed)
        wanted = {entry.digest for entry in self._entries.values()}
        saved = _Saved(self._packed_stamps, self._entries, "", set())
        if archive:
            saved.archive, saved.taken = archive.name, archive.taken
            wanted.update((archive.name, *archive.packed.digests))
        self._store.save(self._name, saved)
        self._store.prune(f"{self._name}@", wanted)
        self._dirty = False
