"""One view of a repository's files. Every question is noted, so that a memo knows what it rests on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial

from claimcheck.cache.memos import HISTORY, HOLDINGS, PRESENCE, RESULTS, SPECIAL, Memos, Stamp
from claimcheck.cache.remember import checkpoint, memo
from claimcheck.cache.store import Store
from claimcheck.errors import Unreadable
from claimcheck.model.history import Commit, Origin, Version
from claimcheck.tree import globs
from claimcheck.tree.clone import Clone
from claimcheck.tree.commits import Commits
from claimcheck.tree.folders import Folders
from claimcheck.tree.history_log import read_commits
from claimcheck.tree.objects import LINK, MAX_FILE_BYTES, SUBMODULE, TOO_LARGE
from claimcheck.tree.results import ResultsFile
from claimcheck.tree.text import decode

__all__ = ["DEAD_LINK", "MAX_FILE_BYTES", "OWN_FILES", "SUBMODULE", "TOO_LARGE", "History", "Tree", "Views"]

DEAD_LINK = "it is a link that leads to no file in the repository"
_LONG = 20  # commits; in fewer, that a file was seldom changed says nothing of it

# Listed even if .gitignore covers them: to disregard a configuration silently would be worse.
OWN_FILES = ("claimcheck.yaml", "claimcheck-baseline.json")


class Views(Clone, ABC):
    """What one view may ask of the repository that made it."""

    @abstractmethod
    def work(self) -> Tree: ...

    @abstractmethod
    def index(self) -> Tree: ...

    @abstractmethod
    def at(self, commit: str) -> Tree: ...

    def with_evidence(self, documents: Tree) -> Tree:
        """Return the tree in which the documents of one of its views are judged."""
        return documents

    @cached_property
    def folders(self) -> Folders:
        return Folders(self)

    @cached_property
    def history(self) -> Callable[[str], History]:
        return cache(partial(History, self))


class History(Commits):
    """The commits that lead to `head`, each of which is a view too."""

    def __init__(self, repository: Views, head: str) -> None:
        super().__init__(repository, repository.folders, head)
        self.at = repository.at


class Tree(ABC):
    """Paths are relative to the root and use forward slashes; the root itself is ""."""

    memo_prefix = ""
    is_past = False
    is_apart = False  # whether its documents and its evidence come from different views

    def __init__(
        self, repository: Views, view: str, head: str | None, results: Sequence[ResultsFile] = ()
    ) -> None:
        self.repository = repository
        self.root = repository.root
        self.source = repository  # of the evidence
        self._view = view
        self._head = head
        self._results = results

    @abstractmethod
    def _list(self) -> dict[str, Stamp]:
        """Return every file with a stamp that changes whenever its content does."""

    @abstractmethod
    def _read(self, path: str) -> bytes: ...

    @cached_property
    def _stamps(self) -> dict[str, Stamp]:
        return self._list()

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._stamps)

    @cached_property
    def _special(self) -> dict[str, str]:
        """Whether each entry that is not a plain file is a LINK or a SUBMODULE."""
        return {
            path: LINK if stamp.startswith(LINK) else SUBMODULE
            for path, stamp in self._stamps.items()
            if type(stamp) is str and stamp.startswith((LINK, SUBMODULE))
        }

    @cached_property
    def _past(self) -> str:
        return f"{self._head} {self.source.git.holdings}" if self.source.git else ""

    @cached_property
    def _state(self) -> dict[str, Stamp]:
        results = " ".join(file.stamp for file in self._results)
        return self._stamps | {HISTORY: self._past, SPECIAL: ascii(self._special), RESULTS: results}

    @property
    def documents(self) -> Tree:
        return self

    @property
    def store(self) -> Store:
        return self.source.store

    @cached_property
    def memos(self) -> Memos:
        return self.source.open_memos(self._view, self._state)

    @cached_property
    def answers(self) -> Memos:
        return self.source.open_memos(f"{self._view}-answers", self.memos.whole_state())

    @property
    def history(self) -> History | None:
        """The commits that lead to this view; None without git or before the first commit."""
        self.memos.need(HISTORY)
        return self.source.history(self._head) if self._head else None

    @checkpoint
    def origin(self, path: str, line: int, phrase: str, number: str) -> Origin:
        """Find the commit that first wrote `phrase`, whose number stands on `line` of `path`.

        `phrase` is source text, such as "328 tests". `number` is the part of it that earlier values stood in
        for; if empty, its first digits, or else its first word.
        """
        try:
            return self.trace(path, line, phrase, number)
        except Unreadable:
            return Origin("unknown", cut="shallow")

    @checkpoint
    def is_older(self, one: str, other: str) -> bool:
        """Compare two commits that history gave. Within a day, the order of the log decides."""
        commits = self.history.log.commits if self.history else {}
        if one == other or one not in commits or other not in commits:
            return False
        if commits[one].date != commits[other].date:
            return commits[one].date < commits[other].date
        return next(id_ for id_ in commits if id_ in (one, other)) == other

    def trace(self, path: str, line: int, phrase: str, number: str) -> Origin:
        from claimcheck.tree.tracing import find_origin

        if (version := self._version(path)) is None:
            return Origin("unknown")
        return find_origin(self._lasting_history, version, self.read(path), path, line, phrase, number)

    @checkpoint
    def _version(self, path: str) -> Version | None:
        return self.history.version(path) if self.history else None

    @checkpoint
    def has_long_history(self) -> bool:
        return self.history is not None and len(self.history.first_parents(self.history.head)) >= _LONG

    @memo
    def count_versions(self, path: str, most: int) -> int | None:
        """Return how many versions of a file were committed, up to `most`; None if that is not known."""
        try:
            version = self._version(path)
            return self._lasting_history.count_versions(version, path, most) if version else None
        except Unreadable:
            return None

    @property
    def _lasting_history(self) -> History:
        """For questions about a commit that history gave, whose answers outlast a new commit."""
        self.memos.need(HOLDINGS)
        return self.source.history(self._head or "")

    # These three take a whole id that history gave. What rests on them alone outlasts a new commit.

    def at(self, commit: str) -> Tree:
        self.memos.need(HOLDINGS)
        return self.source.at(commit)

    def commit(self, id_: str) -> Commit | None:
        self.memos.need(HOLDINGS)
        listed = self.source.history(self._head or id_).log.commits.get(id_)
        return listed or next(iter(read_commits(self.source, "--max-count=1", "--ignore-missing", id_)), None)

    def changed_in(self, id_: str) -> tuple[str, ...]:
        """Return up to 300 files that differ from the first parent's; none where the clone cannot tell."""
        commit = self.commit(id_)
        try:
            return self.source.folders.changed(commit.parents[0], id_) if commit and commit.parents else ()
        except Unreadable:
            return ()

    def prepare_fork(self) -> list[Memos]:
        """Return the memos that a forked process may add to. Each process needs a git of its own."""
        self.source.close_objects()
        return [self.memos, self.source.lasting_memos]

    @property
    def results(self) -> Sequence[ResultsFile]:
        """The reports given with `--results`. They are of today's files, so a commit has none."""
        self.memos.need(RESULTS)
        return self._results

    @property
    def paths(self) -> Sequence[str]:
        return self.under("")

    def own(self, path: str) -> str:
        """Return what this tree calls a path, or a glob, of the repository that the documents are in."""
        return path

    def under(self, folder: str) -> Sequence[str]:
        """Return the sorted files at any depth below `folder`."""
        found = self._range(folder)
        return self._sorted[found.start : found.stop] if folder else self._sorted

    def _range(self, folder: str) -> range:
        self.memos.need(folder + "/")
        paths = self._sorted
        if not folder:
            return range(len(paths))
        return range(bisect_left(paths, folder + "/"), bisect_left(paths, folder + "0"))  # "0" follows "/"

    def children(self, folder: str) -> tuple[list[str], list[str]]:
        """Return the names of the subfolders and of the files directly in `folder`."""
        skip = len(folder) + 1 if folder else 0
        parts = [path[skip:].partition("/") for path in self.under(folder)]
        folders = dict.fromkeys(name for name, slash, _ in parts if slash)
        return list(folders), [name for name, slash, _ in parts if not slash]

    def glob(self, pattern: str) -> list[str]:
        return list(filter(globs.matcher(pattern), self.under(globs.fixed_folder(pattern))))

    def is_dir(self, path: str) -> bool:
        return bool(self._range(path))

    def stamp(self, path: str) -> Stamp | None:
        self.memos.need(path)
        return self._stamps.get(path)

    def written(self, path: str) -> float | None:
        """When the file was last written, in seconds since the epoch. Only files on disk have such a time."""
        return None

    def exists(self, path: str) -> bool:
        self.memos.need(PRESENCE + path)
        return path in self._stamps

    def is_link(self, path: str) -> bool:
        self.memos.need(SPECIAL)
        return self._special.get(path) == LINK

    def is_submodule(self, path: str) -> bool:
        """A submodule is one entry, whose files are not listed: what is in it is unknown."""
        self.memos.need(SPECIAL)
        return self._special.get(path) == SUBMODULE

    def read(self, path: str) -> bytes:
        if (stamp := self.stamp(path)) is None:
            raise Unreadable(path, "there is no such file in the repository")
        if type(stamp) is str and stamp.startswith(SUBMODULE):
            raise Unreadable(path, "it is a submodule")
        return self._read(path)

    def text(self, path: str) -> str:
        return decode(path, self.read(path))

    @checkpoint
    def line(self, path: str, number: int | None) -> str:
        """Return a line, counted from 1; by default the first. Beyond the end it is empty."""
        return "".join(self.text(path).split("\n")[(number or 1) - 1 : number or 1])
