"""History as a witness: a setting that once had the stated value is what the claim was about."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from claimcheck.errors import Unreadable
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.model.history import Commit
from claimcheck.model.source import Place
from claimcheck.tree.base import Tree
from claimcheck.tree.history_origin import furthest

T = TypeVar("T")

_MOST_CHANGES = 4  # of one setting, that are looked behind


class Witness(NamedTuple):
    agreed: Commit | None = None
    parted: Commit | None = None


def written(tree: Tree, place: Place, number: str) -> Commit | None:
    """Return the commit that wrote the number at that place."""
    return tree.origin(place.path, place.line, number, number).commit if place.path else None


class Past(Generic[T]):
    """`read` gives a setting's value in any tree, and `agrees` says whether that is the stated one."""

    def __init__(self, tree: Tree, read: Callable[[Tree], T], agrees: Callable[[T], bool]) -> None:
        self._tree, self._read, self._agrees = tree, read, agrees

    def _at(self, commit: str) -> T | None:
        try:
            return self._read(self._tree.at(commit)) or None
        except Unreadable:  # the clone lacks it
            return None

    def _unchanged(self, value: T, commit: str) -> T | None:
        return value if self._at(commit) == value else None

    def at_any_time(self) -> Witness:
        """Go back along the main line, from each value to the one before, until one agrees."""
        history, parted = self._tree.history, None
        line = history.first_parents(history.head) if history else []
        for _ in range(_MOST_CHANGES + 1):
            if not line or (value := self._at(line[0])) is None:
                break
            if self._agrees(value):
                return Witness(self._tree.commit(line[0]), parted)
            oldest, _ = furthest(line, value, self._unchanged)
            parted, line = self._tree.commit(oldest), line[line.index(oldest) + 1 :]
        return Witness()

    def when_written(self, claim: ValueClaim) -> Witness:
        commit = written(self._tree, claim.place, claim.written)
        value = self._at(commit.id) if commit else None
        return Witness(commit, self.at_any_time().parted) if value and self._agrees(value) else Witness()
