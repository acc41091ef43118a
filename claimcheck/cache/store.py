"""The cache's files: plain data in the user's cache folder. A missing or damaged one is merely empty."""

import contextlib
import os
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import msgspec

from claimcheck import data
from claimcheck.errors import ClaimcheckError
from claimcheck.files import write_atomically

T = TypeVar("T")
NewRows = tuple[dict[str, msgspec.Raw], bool]  # and whether their table sheds its oldest

# Rows for earlier contents stay, since history and the index ask for them again, until there are this many.
_MOST_ROWS = 300_000
_SPARE_BYTES = 2**20  # of the rows in a table of files that a run neither read nor added
_MAPPED_BYTES = 2**20  # a larger file is not copied into memory, at the price of a descriptor
_DECODED_BYTES = 3 * 2**20  # of rows; their values take several times as much


def cache_folder(root: str) -> str | None:
    """Each installation has its own, since a hook's copy of claimcheck and the user's take turns."""
    homes = (os.environ.get("XDG_CACHE_HOME", ""), os.path.expanduser("~/.cache"))
    usual = next((os.path.join(home, "claimcheck") for home in homes if os.path.isabs(home)), None)
    home = os.environ.get("CLAIMCHECK_CACHE_DIR") or usual
    number = zlib.crc32(os.fsencode(f"{root} {data.PACKAGE}"))
    return home and os.path.join(home, f"{os.path.basename(root)[:40]}-{number:08x}")


def latest(items: dict[str, T], size: int) -> dict[str, T]:
    """Return, in order, what was added to a dictionary since it had that size."""
    return dict(reversed(list(islice(reversed(items.items()), len(items) - size))))


def _source_stamps(folder: str) -> list[int]:
    stamps: list[int] = []
    for entry in os.scandir(folder):
        if entry.is_dir():
            stamps += _source_stamps(entry.path) if entry.name != "__pycache__" else ()
        else:
            stamps.append(entry.stat().st_mtime_ns + entry.stat().st_size)
    return stamps


def _libraries() -> list[str]:
    """An installer names each library's metadata after its version. To open it would double a repeat."""
    homes = {os.path.dirname(msgspec.__path__[0]), *(path for path in sys.path if path.endswith("-packages"))}
    names = (name for home in filter(os.path.isdir, homes) for name in os.listdir(home))
    return sorted(name for name in names if name.endswith((".dist-info", ".egg-info")))


def _content(path: str) -> memoryview:
    """Files are only ever replaced, which Windows would refuse for one that is mapped."""
    with open(path, "rb", buffering=0) as file:
        if sys.platform != "linux" or os.fstat(file.fileno()).st_size < _MAPPED_BYTES:
            return memoryview(file.readall())
        import mmap

        return memoryview(mmap.mmap(file.fileno(), 0, mmap.MAP_PRIVATE | mmap.MAP_POPULATE, mmap.PROT_READ))


class Store:
    """With no folder it keeps nothing, which is how `--no-cache` runs the same code."""

    def __init__(self, root: str, folder: str | None) -> None:
        self.keeps = folder is not None
        self._root = root
        self._folder = folder
        self._tables: dict[str, dict[str, msgspec.Raw]] = {}
        self._loaded_rows: dict[str, int] = {}
        self._asked: dict[str, set[str]] = defaultdict(set)
        self._decoded: dict[int, tuple[msgspec.Raw, Any]] = {}
        self._decoded_bytes = 0

    @cached_property
    def _identity(self) -> int:
        """Answers hold for one repository and one state of claimcheck, of Python and of the libraries."""
        stamps = sorted(
            stamp for each in (data.PACKAGE, data.RULES, data.SCHEMAS) for stamp in _source_stamps(each)
        )
        return zlib.crc32(os.fsencode(f"{self._root} {hash(tuple(stamps))} {sys.version} {_libraries()}"))

    def _checksum(self, body: memoryview) -> bytes:
        return zlib.crc32(body, self._identity).to_bytes(4)

    def load(self, name: str, shape: type[T]) -> T | None:
        if self._folder is None:
            return None
        with contextlib.suppress(OSError, msgspec.DecodeError):
            content = _content(os.path.join(self._folder, name))
            if content[:4] == self._checksum(content[4:]):
                return msgspec.msgpack.decode(content[4:], type=shape)
        return None

    def has(self, name: str) -> bool:
        return self._folder is not None and os.path.exists(os.path.join(self._folder, name))

    def save(self, name: str, value: Any) -> None:
        if self._folder is None:
            return
        # A cache that cannot be written costs time, never an answer.
        with contextlib.suppress(OSError, ClaimcheckError, UnicodeEncodeError):
            content = bytearray(4)
            msgspec.msgpack.Encoder().encode_into(value, content, 4)
            content[:4] = self._checksum(memoryview(content)[4:])
            if not os.path.isdir(self._folder):
                os.makedirs(self._folder, mode=0o700, exist_ok=True)  # it quotes the repository's text
                # Some CI services keep only a cache that lies in the checkout.
                write_atomically(os.path.join(self._folder, ".gitignore"), b"*\n", durable=False)
            write_atomically(os.path.join(self._folder, name), content, durable=False)

    def prune(self, prefix: str, wanted: Container[str]) -> None:
        """Remove each file whose name is `prefix` and then something that is not `wanted`."""
        with contextlib.suppress(OSError):
            for entry in list(os.scandir(self._folder)) if self._folder else ():
                if entry.name.startswith(prefix) and entry.name.removeprefix(prefix) not in wanted:
                    os.unlink(entry)

    def table(self, name: str) -> dict[str, msgspec.Raw]:
        """Return the rows of one per-file function, for the caller to read and add to."""
        if name not in self._tables:
            rows = self.load(name, dict[str, msgspec.Raw]) or {}
            self._tables[name] = rows if len(rows) < _MOST_ROWS else {}
            self._loaded_rows[name] = len(self._tables[name])
        return self._tables[name]

    def row(self, name: str, key: str) -> msgspec.Raw | None:
        """Look a row up. A table that is read this way sheds its oldest rows, as each edit adds one."""
        self._asked[name].add(key)
        return self.table(name).get(key)

    def decoded(self, row: msgspec.Raw, decode: Callable[[msgspec.Raw], Any]) -> Any:
        """History asks for one file's row at many commits, so the values are kept for a while."""
        if id(row) not in self._decoded:
            if self._decoded_bytes > _DECODED_BYTES:
                self._decoded, self._decoded_bytes = {}, 0
            self._decoded[id(row)] = row, decode(row)  # while the row is held, no other has its id
            self._decoded_bytes += len(row) + 50
        return self._decoded[id(row)][1]

    def _shed(self, name: str) -> None:
        rows, spare = self._tables[name], 0
        for key in reversed(list(islice(rows, self._loaded_rows[name]))):
            if key not in self._asked[name]:
                spare += len(key) + len(rows[key])
                if spare > _SPARE_BYTES:
                    del rows[key]

    def forget(self, is_gone: Callable[[str], bool]) -> None:
        """Drop the rows, among those that were asked for, whose key is of a content that will not return."""
        for name, asked in self._asked.items():
            for key in list(filter(is_gone, asked)):
                asked.remove(key)
                self._decoded.pop(id(self._tables[name].pop(key, None)), None)

    def sizes(self) -> dict[str, int]:
        return {name: len(rows) for name, rows in self._tables.items()}

    def rows_since(self, sizes: dict[str, int]) -> dict[str, NewRows]:
        """Return the rows that were added to each table after `sizes` were taken."""
        before = self._loaded_rows | sizes
        grown = ((name, rows) for name, rows in self._tables.items() if len(rows) > before[name])
        return {name: (latest(rows, before[name]), name in self._asked) for name, rows in grown}

    def adopt(self, news: dict[str, NewRows]) -> None:
        for name, (rows, sheds) in news.items():
            self.table(name).update((key, row.copy()) for key, row in rows.items())
            if sheds:
                self._asked[name].update(rows)

    def save_tables(self) -> None:
        for name, rows in self._tables.items():
            if len(rows) != self._loaded_rows[name]:
                if name in self._asked:
                    self._shed(name)
                self.save(name, rows)
