"""Following a phrase back to the commit that wrote it.

Commits are probed at doubling distances and then bisected, so a phrase costs a few dozen small reads however
long the history is, and no diff. A probe that misses is tried again from closer, where edits are smaller.
"""

import posixpath
from typing import NamedTuple

from claimcheck.errors import Unreadable
from claimcheck.model.history import Commit, Cut, Earlier, Origin
from claimcheck.tree.commits import Commits, furthest
from claimcheck.tree.history_spot import Phrase, Spot

MOST_EARLIER = 4
_MOST_SOURCES = 16  # files that a commit changed, searched for the text that it moved
_MOST_DELETED = 200  # more of them, since a commit that reorganises files deletes many


class _Edge(Exception):
    """The trail leaves the commits that can be read."""

    def __init__(self, cut: Cut) -> None:
        self.cut = cut


class Position(NamedTuple):
    commit: str
    path: str
    spot: Spot


class Trail:
    def __init__(self, history: Commits, phrase: Phrase) -> None:
        self._history = history
        self._folders = history.folders
        self._phrase = phrase

    def origin(self, start: Position) -> Origin:
        """`start` is as far as `along_first_parents` goes."""
        try:
            position = self._first(start)
        except _Edge as edge:
            return Origin("unknown", cut=edge.cut)
        except Unreadable:
            return Origin("unknown", cut="shallow")
        return Origin("found", self._commit(position.commit), self._earlier(position))

    def _earlier(self, position: Position) -> tuple[Earlier, ...]:
        earlier: list[Earlier] = []
        try:
            while len(earlier) < MOST_EARLIER and (replaced := self._replaced(position)):
                position = self._first(self.along_first_parents(replaced))
                written = position.spot.written.decode(errors="replace")
                earlier.append(Earlier(written, self._commit(position.commit)))
        except (_Edge, Unreadable):
            pass  # the values that were found stand without the older ones
        return tuple(earlier)

    def _commit(self, id_: str) -> Commit:
        log = self._history.log
        if id_ not in log.commits:
            raise _Edge(log.cut)
        return log.commits[id_]

    def _parents(self, id_: str) -> tuple[str, ...]:
        commit = self._commit(id_)
        if self._history.is_edge(commit):
            raise _Edge("shallow")
        return commit.parents

    def _first(self, position: Position) -> Position:
        while True:
            parents = self._parents(position.commit)
            older = next(filter(None, (self._in_parent(position, parent) for parent in parents)), None)
            if older is None:
                return position
            position = self.along_first_parents(older)

    def along_first_parents(self, position: Position) -> Position:
        def probe(spot: Spot, commit: str) -> Spot | None:
            try:
                return self._find(spot, self._folders.content(commit, position.path), adjacent=False)
            except Unreadable:
                return None  # it is asked for again if the answer depends on it

        commit, spot = furthest(self._history.first_parents(position.commit), position.spot, probe)
        return Position(commit, position.path, spot)

    def _find(self, spot: Spot, older: bytes, *, adjacent: bool) -> Spot | None:
        return spot if older == spot.data else self._phrase.same(spot, older, adjacent=adjacent)

    def _in_parent(self, position: Position, parent: str) -> Position | None:
        older = self._folders.content(parent, position.path)
        if spot := self._find(position.spot, older, adjacent=True):
            return Position(parent, position.path, spot)
        if self._phrase.previous(position.spot, older):
            return None
        for path, before, after in self._sources(position, parent):
            source = self._folders.blob(before, path)
            # A renamed file may have been edited too; out of a file that lives on, a line is moved whole.
            is_likely = not after or position.spot.line() in source
            spot = self._phrase.same(position.spot, source, adjacent=False) if is_likely else None
            if spot and not (after and spot.line() in self._folders.blob(after, path)):
                return Position(parent, path, spot)
        return None

    def _sources(self, position: Position, parent: str) -> list[tuple[str, str, str]]:
        """Return the files that the text could have been moved out of, the likeliest first."""
        name = posixpath.basename(position.path)
        roots = (self._folders.folder_id(commit, "") for commit in (parent, position.commit))
        replaced, suffix = self._folders.replaced(*roots), name.rpartition(".")[2]
        suffixes = ("txt", "cmake") if name == "CMakeLists.txt" or suffix == "cmake" else (suffix,)
        changed = [one for each in suffixes for one in replaced.get(each, ())]
        kin = [one for one in changed if one[0] != position.path]
        kin.sort(key=lambda one: (not f"/{one[0]}".endswith(f"/{name}"), bool(one[2])))
        return kin[:_MOST_SOURCES] + [one for one in kin[_MOST_SOURCES:] if not one[2]][:_MOST_DELETED]

    def _replaced(self, position: Position) -> Position | None:
        for parent in self._parents(position.commit):
            if spot := self._phrase.previous(position.spot, self._folders.content(parent, position.path)):
                return Position(parent, position.path, spot)
        return None
