"""Opening a repository, and the views that it offers. Each is imported only when it is asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeVar

from claimcheck.errors import ClaimcheckError
from claimcheck.tree.base import Tree, Views
from claimcheck.tree.clone import CONFIG_NAME
from claimcheck.tree.results import read_results
from claimcheck.tree.work import WorkTree

if TYPE_CHECKING:
    from claimcheck.tree.snapshot import CommitTree, IndexTree

__all__ = ["CONFIG_NAME", "Repository"]

T = TypeVar("T")


class Repository(Views):
    """Use it in a `with` block, which saves the cache. A view lists its files once."""

    def __init__(
        self, folder: str | os.PathLike[str] = ".", *, cache: bool = True, results: Iterable[str] = ()
    ) -> None:
        super().__init__(folder, cache)
        self._results = read_results(self.start, results)
        self._past: dict[str, Tree] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def work(self) -> Tree:
        return WorkTree(self, "work", self.git.head if self.git else None, self._results)

    def index(self) -> IndexTree:
        from claimcheck.tree.snapshot import IndexTree

        return IndexTree(self, "index", self.need_git().head, self._results)

    def base(self, revision: str) -> CommitTree:
        """Return the commit that a change is compared with."""
        from claimcheck.tree.snapshot import CommitTree

        if not (commit := self.need_git().commit(revision)):
            raise ClaimcheckError(f"{revision} is not a commit in this clone")
        return CommitTree(self, "base", commit)

    def shown(self, result: T) -> T:
        """Return a command's result with its paths as the user knows them."""
        return result

    def at(self, commit: str) -> Tree:
        if commit not in self._past:
            from claimcheck.tree.past import PastTree

            self._past[commit] = PastTree(self, commit)
        return self._past[commit]
