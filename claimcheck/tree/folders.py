"""The files of past commits, read one folder at a time. Commits share the folders they have in common."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from claimcheck.cache.memos import HOLDINGS
from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.tree import globs
from claimcheck.tree.clone import Clone
from claimcheck.tree.objects import LINK, SUBMODULE

FOLDER = "folder "
_PREFIXES = {b"40000": FOLDER, b"120000": LINK, b"160000": SUBMODULE}
_DEEPEST = 100
_MOST_ENTRIES = 1_000_000
_MOST_CHANGES = 20_000
_MOST_CHANGED_PATHS = 300
_KEPT_BYTES = 12 * 2**20


@lru_cache(2**16)
def _decoded(raw: bytes) -> tuple[str, str]:
    """One version of a folder has nearly all of its entries in common with the next."""
    head, _, id_ = raw.partition(b"\0")
    mode, _, name = head.partition(b" ")
    return os.fsdecode(name), _PREFIXES.get(mode.lstrip(b"0"), "") + id_.hex()


class Folders:
    """What the clone lacks is Unreadable."""

    memo_prefix = ""

    def __init__(self, clone: Clone) -> None:
        self.memos = clone.lasting_memos
        self._objects = clone.objects
        self._entry = re.compile(
            rb"[^\0]++\0.{%d}" % (20 if clone.need_git().hashing == "sha1" else 32), re.S
        )
        self._folder_ids: dict[tuple[str, str], str] = {}
        self._blobs: dict[str, bytes] = {}
        self._blob_bytes = 0
        self._sizes: dict[str, int] = {}
        self.entries = lru_cache(4096)(self._entries)
        self.files = lru_cache(4096)(self._files)
        self.matching = lru_cache(1024)(self._matching)
        self.replaced = lru_cache(64)(self._replaced)

    def read(self, name: str, path: str) -> bytes:
        try:
            return self._objects.read(name, path)
        except Unreadable:
            self.memos.need(HOLDINGS)
            raise

    def blob(self, id_: str, path: str) -> bytes:
        """Like `read`, for what will be asked for again."""
        if id_ not in self._blobs:
            if self._blob_bytes > _KEPT_BYTES:
                self._blobs, self._blob_bytes = {}, 0
            self._blobs[id_] = self.read(id_, path)
            self._blob_bytes += len(self._blobs[id_])
        return self._blobs[id_]

    def content(self, commit: str, path: str) -> bytes:
        """Return a plain file's bytes at a commit; none if it was not there."""
        entry = self.entry(commit, path)
        return self.blob(entry, path) if entry.isalnum() else b""

    def entry(self, commit: str, path: str) -> str:
        """Return the id of what stood at `path`, behind a prefix unless it is a plain file; or ""."""
        folder, _, name = path.rpartition("/")
        folder_id = self.folder_id(commit, folder)
        return self.entries(folder_id).get(name, "") if folder_id else ""

    def folder_id(self, commit: str, folder: str) -> str:
        """Return "" if there is no such folder."""
        if not folder:
            return f"{commit}^{{tree}}"
        if (commit, folder) not in self._folder_ids:
            entry = self.entry(commit, folder) if folder.count("/") < _DEEPEST else ""
            self._folder_ids[commit, folder] = entry.removeprefix(FOLDER) if entry.startswith(FOLDER) else ""
        return self._folder_ids[commit, folder]

    @memo
    def changed(self, parent: str, commit: str) -> tuple[str, ...]:
        """Return some hundreds of the plain files that were added, changed or deleted."""
        roots = self.folder_id(parent, ""), self.folder_id(commit, "")
        paths: set[str] = set()
        for before, after in (roots, roots[::-1]):
            changes = filter(None, islice(self._differences(before, after, ""), _MOST_CHANGES))
            paths.update(path for path, *_ in islice(changes, _MOST_CHANGED_PATHS))
        return tuple(sorted(paths)[:_MOST_CHANGED_PATHS])

    def _entries(self, folder_id: str) -> dict[str, str]:
        found = self._entry.findall(self.read(folder_id, "a folder in history"))
        return dict(map(_decoded, found))

    def _size(self, folder_id: str, depth: int) -> int:
        """Count by id, since a few objects that each name the next many times stand for billions."""
        if depth > _DEEPEST:
            raise Unreadable("a folder in history", f"it is more than {_DEEPEST} folders deep")
        if folder_id not in self._sizes:
            entries = self.entries(folder_id).values()
            folders = (entry.removeprefix(FOLDER) for entry in entries if entry.startswith(FOLDER))
            self._sizes[folder_id] = len(entries) + sum(self._size(each, depth + 1) for each in folders)
        return self._sizes[folder_id]

    def _files(self, folder_id: str, prefix: str) -> list[str]:
        if self._size(folder_id, prefix.count("/")) > _MOST_ENTRIES:
            raise Unreadable(prefix or ".", f"it held more than {_MOST_ENTRIES:,} files and folders")
        paths: list[str] = []
        for name, entry in self.entries(folder_id).items():
            if entry.startswith(FOLDER):
                paths += self.files(entry.removeprefix(FOLDER), f"{prefix}{name}/")
            else:
                paths.append(prefix + name)
        return paths

    def _matching(self, folder_id: str, pattern: str) -> list[str]:
        folder = globs.fixed_folder(pattern)
        return list(filter(globs.matcher(pattern), self.files(folder_id, folder and folder + "/")))

    def _replaced(self, before: str, after: str) -> dict[str, list[tuple[str, str, str]]]:
        """Group by suffix what `_differences` yields."""
        groups: dict[str, list[tuple[str, str, str]]] = {}
        for change in filter(None, islice(self._differences(before, after, ""), _MOST_CHANGES)):
            groups.setdefault(change[0].rpartition("/")[2].rpartition(".")[2], []).append(change)
        return groups

    def _differences(self, before: str, after: str, prefix: str) -> Iterator[tuple[str, str, str] | None]:
        """Yield each plain file of folder `before` that `after` changed, with both ids ("" if it is gone)."""
        yield None  # so that folders count towards the limit too
        now = self.entries(after) if after else {}
        for name, entry in sorted(self.entries(before).items() - now.items()):
            other = now.get(name, "")
            if entry.isalnum():
                yield prefix + name, entry, other if other.isalnum() else ""
            elif entry.startswith(FOLDER) and prefix.count("/") < _DEEPEST:
                folder = other.removeprefix(FOLDER) if other.startswith(FOLDER) else ""
                yield from self._differences(entry.removeprefix(FOLDER), folder, f"{prefix}{name}/")
