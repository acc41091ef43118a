"""Finding the commit at which a statement stopped being true, in a bounded number of probes."""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from claimcheck.errors import ClaimcheckError, Unreadable
from claimcheck.model.history import Commit
from claimcheck.model.report import Event
from claimcheck.tree.base import Tree

if TYPE_CHECKING:
    from claimcheck.tree.base import History

# Up to this many commits are tried one by one, newest first, which is right even for a count that went
# back and forth. A longer stretch is bisected.
MOST_TRIED = 24
MOST_TRIED_IF_CHEAP = 400
_MOST_BRANCHES = 12
_LOST = Event(
    "unknown", reason="its evidence was elsewhere, or cannot be read, in the commits that would tell"
)


class Test(NamedTuple):
    holds: Callable[[Tree], bool | None]  # None where that tree cannot tell
    home: str = ""  # the file or folder whose changes are worth trying; by default, all are
    value: Callable[[Tree], int | None] = lambda _: None
    is_cheap: bool = False  # it lists one folder, or reads one file


def when_it_went_stale(history: History, written: Event, test: Test) -> Event:
    """Return what made a statement false, which it is in the work tree."""
    search = _Search(history, test)
    at_head = search.holds(history.head)
    if at_head:
        return Event("uncommitted")
    if written.state == "uncommitted":
        return Event("never-true")
    if at_head is None:
        return _LOST
    if written.commit is None:
        found = search.turn(history.head, history.log.commits)
        return found if found.state == "found" else written
    found = search.turn(history.head, _descendants(history, written.commit))
    if (
        found.state == "never-true" and test.is_cheap
    ):  # it may have been copied from a text that was once true
        earlier = search.turn(written.commit.id, history.log.commits)
        return replace(earlier, state="never-true") if earlier.state == "found" else found
    return found


def _descendants(history: History, origin: Commit) -> set[str]:
    found = {origin.id}
    for commit in reversed(history.log.commits.values()):
        if not found.isdisjoint(commit.parents):
            found.add(commit.id)
    return found


class _Search:
    def __init__(self, history: History, test: Test) -> None:
        self._history = history
        self._commits = history.log.commits
        self._test = test
        self._answers: dict[str, bool | None] = {}

    def holds(self, commit: str) -> bool | None:
        if commit not in self._answers:
            try:
                self._answers[commit] = self._test.holds(self._history.at(commit))
            except ClaimcheckError:  # a missing object, or a configuration that no longer loads
                self._answers[commit] = None
        return self._answers[commit]

    def turn(self, tip: str, among: Container[str]) -> Event:
        """Go back from `tip` to the first false commit, and from a merge into the branch that brought it."""
        for _ in range(_MOST_BRANCHES if tip in among else 0):
            first = self._first_false(self._history.first_parents(tip), among)
            parents = {id_: self.holds(id_) for id_ in first.parents if id_ in among}
            if not parents:
                return Event("never-true")
            if branch := next((id_ for id_, held in parents.items() if held is False), None):
                tip = branch
            elif any(parents.values()):
                return Event("found", first, value=self._test.value(self._history.at(first.id)))
            else:
                break
        return _LOST

    def _first_false(self, line: list[str], among: Container[str]) -> Commit:
        """`line` runs from a false commit back along first parents."""
        steps = self._steps(line)[::-1]
        later = [id_ for id_ in line if id_ in among]
        oldest = later.pop()
        # Commits keep their places in the whole line, since those decide where it is split.
        low = len(steps) - len(set(later).intersection(steps)) - 1
        high = len(steps) - 1
        is_short = high - low <= (MOST_TRIED_IF_CHEAP if self._test.is_cheap else MOST_TRIED)
        if high == low or (not is_short and self.holds(oldest) is self.holds(steps[low + 1]) is False):
            return self._commits[oldest]
        start = low
        while high - low > 1:
            at = high - 1 if is_short else _roundest(low, high)
            low, high = (low, at) if self.holds(steps[at]) is False else (at, high)
        return self._commits[oldest if low == start and self.holds(oldest) is False else steps[high]]

    def _steps(self, line: list[str]) -> list[str]:
        """Leave out each commit that has the same evidence as the one before it."""
        home = self._test.home
        if not home:
            return line
        touched = {commit.id for commit in self._history.changes(home).commits}
        return [id_ for id_ in line if id_ in touched or self._merges_in(self._commits[id_], home)]

    def _merges_in(self, commit: Commit, home: str) -> bool:
        if len(commit.parents) < 2:
            return False
        try:
            entry = self._history.folders.entry
            return entry(commit.id, home) != entry(commit.parents[0], home)
        except Unreadable:
            return True


def _roundest(low: int, high: int) -> int:
    """Split at a multiple of the largest power of two, so that searches share commits, and so the cache."""
    shift = (max(low, 0) ^ (high - 1)).bit_length() - 1
    return (high - 1) >> shift << shift if shift >= 0 else 0
