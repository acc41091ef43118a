"""Static counts of anything in a tree, at any commit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from claimcheck import progress
from claimcheck.cache.remember import checkpoint, memo
from claimcheck.inventory.counters.wording import describe, home, scope
from claimcheck.model.counter import Children, Counter, Items, Tally
from claimcheck.model.history import Point, Series
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

if TYPE_CHECKING:
    from claimcheck.tree.base import History

__all__ = ["count", "describe", "series", "value_at"]

MOST_POINTS = 60


def count(tree: Tree, counter: Counter) -> Tally:
    if isinstance(counter, Children):
        return _children(tree, counter.file, counter.of, counter.starting)
    if isinstance(counter, Items):
        return _items(tree, counter.file, counter.after)
    return _count(tree, counter)


@checkpoint
def _children(tree: Tree, file: str, of: str, starting: str) -> Tally:
    """These are often on the page that is being edited, and most edits leave them as they are."""
    return _count(tree, Children(file, of, starting))


@checkpoint
def _items(tree: Tree, file: str, after: str) -> Tally:
    return _count(tree, Items(file, after))


@memo
def _count(tree: Tree, counter: Counter) -> Tally:
    from claimcheck.inventory.counters.tally import tally

    return tally(tree, counter)


def value_at(history: History, counter: Counter, commit: str) -> Tally:
    progress.step("counting at earlier commits")
    return count(history.at(commit), counter)


def series(history: History, counter: Counter, most: int = MOST_POINTS) -> Series:
    """Return the counter's value after each of the newest `most` commits that touched its files."""
    glob = scope(counter)
    changes = history.changes(home(counter), globs.matcher(glob + "**") if glob != home(counter) else None)
    points = tuple(Point(one, value_at(history, counter, one.id).value) for one in changes.commits[:most])
    return Series(points, "bound" if len(changes.commits) > most else changes.cut)
