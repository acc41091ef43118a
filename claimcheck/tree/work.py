"""The files on disk: tracked or untracked, but not ignored."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from functools import cached_property

from claimcheck.cache.memos import HOLDINGS, Stamp
from claimcheck.errors import ClaimcheckError, Unreadable
from claimcheck.files import inside
from claimcheck.tree.base import DEAD_LINK, OWN_FILES, Tree
from claimcheck.tree.objects import LINK, MAX_FILE_BYTES, SUBMODULE, TOO_LARGE

_SECOND = 10**9


def _stamp(status: os.stat_result, now: int) -> int:
    changed = status.st_ctime_ns
    # A file written within one tick of the file system's clock could change again and keep its times.
    tick = _SECOND // 50 if changed % _SECOND else 2 * _SECOND
    return hash((changed, status.st_mtime_ns, status.st_size, status.st_ino, now - changed < tick and now))


def _content(path: str, real: str) -> bytes:
    try:
        status = os.stat(real)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(path, "it is not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise Unreadable(path, TOO_LARGE)
        with open(real, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise Unreadable(path, (error.strerror or "it cannot be read").lower()) from error


class WorkTree(Tree):
    _last = "", b""

    def _list(self) -> dict[str, Stamp]:
        now = time.time_ns()
        stamps: dict[str, Stamp] = {}
        prefix, submodules = self.root + os.sep, []
        for entry in self._candidates():
            path = entry[2:]
            try:
                status = os.lstat(prefix + path)
            except (FileNotFoundError, NotADirectoryError):
                # What a sparse checkout leaves out is still part of the repository.
                if entry[0] == "S" and (staged := self._index.stamp(path)):
                    stamps[path] = staged
                    self._sparse.add(path)
                continue
            except OSError:
                stamps[path] = now  # reading it will name the cause
                continue
            if stat.S_ISREG(status.st_mode):
                stamps[path] = _stamp(status, now)
            elif stat.S_ISLNK(status.st_mode):
                stamps[path] = f"{LINK}{self._target_stamp(path, now)}"
            elif stat.S_ISDIR(status.st_mode):
                stamps[path.rstrip("/")] = SUBMODULE
                submodules.append(path.rstrip("/"))
        return stamps | self._pinned(submodules)

    def _pinned(self, submodules: list[str]) -> dict[str, Stamp]:
        """A submodule's stamp holds its pinned commit, which can move while nothing on disk does."""
        git = self.repository.git
        listing = git.run("ls-files", "-z", "--stage", "--", *submodules) if git and submodules else b""
        rows = (entry.partition("\t") for entry in os.fsdecode(listing).split("\0")[:-1])
        return {path: SUBMODULE + row.split(" ")[1] for row, _, path in rows if row.startswith("160000")}

    def _candidates(self) -> Iterator[str]:
        """Yield each path behind the two-character tag that `git ls-files -t` gives it."""
        git = self.repository.git
        if git is None:
            from claimcheck.tree.walk import walk

            yield from (f"? {path}" for path in walk(self.root))
            return
        kept = (f"--exclude=!/{name}" for name in OWN_FILES)
        # git searches the folders for untracked files while the tracked ones are being looked at.
        with git.start("ls-files", "-z", "-t", "--others", "--exclude-standard", *kept) as untracked:
            yield from os.fsdecode(git.run("ls-files", "-z", "-t", "--cached")).split("\0")[:-1]
            yield from os.fsdecode(git.finish(untracked, "ls-files")).split("\0")[:-1]

    @cached_property
    def _sparse(self) -> set[str]:
        return set()

    @cached_property
    def _index(self) -> Tree:
        return self.repository.index()

    def _target_stamp(self, path: str, now: int) -> int | None:
        try:
            return _stamp(os.stat(inside(self.root, path)), now)
        except (OSError, ClaimcheckError):
            return None

    @cached_property
    def _plain_folders(self) -> dict[str, bool]:
        return {"": True}

    def _is_plain(self, folder: str) -> bool:
        """A tracked file's folder, or one above it, may have been replaced by a link."""
        unknown = []
        while folder not in self._plain_folders:
            unknown.append(folder)
            folder = folder.rpartition("/")[0]
        plain = self._plain_folders[folder]
        for each in reversed(unknown):
            plain = self._plain_folders[each] = plain and not os.path.islink(f"{self.root}/{each}")
        return plain

    def _locate(self, path: str) -> str:
        if type(self._stamps[path]) is int and self._is_plain(path.rpartition("/")[0]):
            return f"{self.root}/{path}"
        try:
            real = inside(self.root, path)
        except ClaimcheckError:
            raise Unreadable(path, "it is a link that leads outside the repository") from None
        # An ignored file is no part of the repository, and may hold secrets.
        if not self.exists(os.path.relpath(real, self.root).replace(os.sep, "/")):
            raise Unreadable(path, DEAD_LINK)
        return real

    def written(self, path: str) -> float | None:
        try:
            return os.lstat(f"{self.root}/{path}").st_mtime if self.stamp(path) is not None else None
        except OSError:
            return None

    def _read(self, path: str) -> bytes:
        if path in self._sparse:
            self.memos.need(HOLDINGS)
            return self._index.read(path)
        real = self._locate(path)
        if self._last[0] != path:  # one reading of a file often follows another
            self._last = path, _content(path, real)
        return self._last[1]
