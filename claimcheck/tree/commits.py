"""Questions about the commits that lead to a view. Work is bounded in commits, never in time."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from claimcheck.cache.memos import HOLDINGS
from claimcheck.errors import Unreadable
from claimcheck.model.history import Changes, Commit, Version
from claimcheck.tree import history_log
from claimcheck.tree.clone import Clone
from claimcheck.tree.folders import Folders

T = TypeVar("T")


def furthest(line: list[str], state: T, probe: Callable[[T, str], T | None]) -> tuple[str, T]:
    """Return the last commit of `line` to which `probe` carries `state` from the first."""
    reached, stride, growing = 0, 1, True
    while stride:
        found = probe(state, line[reached + stride]) if reached + stride < len(line) else None
        if found is None:
            growing = False
        else:
            reached, state = reached + stride, found
        stride = stride * 2 if growing else stride // 2
    return line[reached], state


class Commits:
    memo_prefix = ""

    def __init__(self, clone: Clone, folders: Folders, head: str) -> None:
        self.clone = clone
        self.folders = folders
        self.head = head
        self.memos = clone.lasting_memos
        self._touches: dict[str, dict[str, bytes]] = {}

    @cached_property
    def log(self) -> history_log.Log:
        return history_log.read_log(self.clone, self.head)

    def commit(self, id_: str) -> Commit | None:
        """Return the commit with this id, which may be abbreviated, if it leads to this view."""
        commits = self.log.commits
        if id_ in commits:
            return commits[id_]
        found = [commit for commit in commits.values() if commit.id.startswith(id_)]
        return found[0] if len(found) == 1 else None

    def commit_on(self, date: str) -> Commit | None:
        """Return the main line's last commit by the end of an ISO day or month; None if it is not held."""
        line = (self.log.commits[id_] for id_ in self.first_parents(self.head) if id_ in self.log.commits)
        return next((commit for commit in line if commit.date[: len(date)] <= date), None)

    def commits_on(self, date: str) -> list[Commit]:
        """Return all the commits of an ISO day or month, on any merged branch, newest first."""
        return [commit for commit in self.log.commits.values() if commit.date.startswith(date)]

    def first_parents(self, commit: str) -> list[str]:
        """Every line soon joins the main one, of which the rest is then copied."""
        main, positions = self._main_line
        line: list[str] = []
        for each in self._walk(commit):
            if each in positions:
                return line + main[positions[each] :]
            line.append(each)
        return line

    @cached_property
    def _main_line(self) -> tuple[list[str], dict[str, int]]:
        line = list(self._walk(self.head))
        return line, {commit: at for at, commit in enumerate(line)}

    def _walk(self, commit: str) -> Iterator[str]:
        commits = self.log.commits
        yield commit
        while (known := commits.get(commit)) and known.parents and known.parents[0] in commits:
            yield (commit := known.parents[0])

    def _written_in(self, start: str, path: str) -> str:
        """Return the commit of the main line from which a file has been as it is at `start`."""

        def unchanged(entry: str, commit: str) -> str | None:
            try:
                return entry if self.folders.entry(commit, path) == entry else None
            except Unreadable:
                return None

        return furthest(self.first_parents(start), self.folders.entry(start, path), unchanged)[0]

    def version(self, path: str) -> Version:
        return Version(self._written_in(self.head, path), self.log.key if self.log.cut else "")

    def count_versions(self, latest: Version, path: str, most: int) -> int | None:
        """Return how many versions of a file the main line has had, up to `most`; None if it cannot tell."""
        commit = latest.commit
        for number in range(most):
            if not self.folders.entry(commit, path):
                return number
            older = self.first_parents(self._written_in(commit, path))[1:2]
            if not older:
                return None if self.log.cut else number + 1
            commit = older[0]
        return most

    def is_edge(self, commit: Commit) -> bool:
        """Tell a commit whose parents a shallow clone hides from one that has none."""
        if commit.parents or not self.clone.need_git().shallow:
            return False
        return b"\nparent " in self.folders.read(commit.id, commit.id).partition(b"\n\n")[0]

    def changes(self, path: str, wanted: Callable[[str], bool] | None = None) -> Changes:
        """Return the commits that touched a file, or a folder's files (only the `wanted` ones, if given)."""
        self.memos.need(HOLDINGS)
        top = path.partition("/")[0]
        if top not in self._touches:
            comparable = [commit for commit in self.log.commits.values() if not self.is_edge(commit)]
            self._touches[top] = history_log.touched(self.clone, comparable, top)
        touches = self._touches[top]
        file, folder = os.fsencode(f"\0{path}\0"), os.fsencode(f"\0{path}/" if path else "\0")
        commits = [
            self.log.commits[id_]
            for id_, paths in touches.items()
            if (file in paths or folder in paths)
            and (wanted is None or any(map(wanted, os.fsdecode(paths)[1:-1].split("\0"))))
        ]
        whole = len(touches) == len(self.log.commits)
        return Changes(tuple(commits), self.log.cut or ("" if whole else "shallow"))

    def message(self, commit: str) -> str:
        try:
            return self.folders.read(commit, commit).partition(b"\n\n")[2].decode(errors="replace")
        except Unreadable:
            return ""

    def search(self, path: str, wanted: Callable[[str], object]) -> Changes:
        """Return the commits that touched `path` and whose whole message is `wanted`."""
        changes = self.changes(path)
        return Changes(tuple(one for one in changes.commits if wanted(self.message(one.id))), changes.cut)
