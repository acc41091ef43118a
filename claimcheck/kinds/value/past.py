"""History as a witness: a line that once held the stated value, and now holds another."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from claimcheck.cache.remember import checkpoint
from claimcheck.errors import Unreadable
from claimcheck.kinds.value.bound import Witness
from claimcheck.model.history import Commit
from claimcheck.model.source import Place
from claimcheck.tree.base import Tree

Wrote = Callable[[], Commit | None]  # finds the commit that wrote a claim, which costs dozens of reads


class Line(NamedTuple):
    """Where a value is set today, and how to tell that it was once the stated one."""

    path: str
    line: int
    expression: str
    held_in: Callable[[Tree], object]


def written(tree: Tree, place: Place, number: str) -> Commit | None:
    """Return the commit that wrote the number at that place."""
    return tree.origin(place.path, place.line, number, number).commit if place.path else None


@checkpoint
def anchor(tree: Tree, path: str, line: int) -> tuple[int, int]:
    """Name a line so that an edit elsewhere changes nothing: by its checksum, and its copies above it."""
    lines = tree.read(path).split(b"\n", line)[:line] if path else [b""]
    return crc32(lines[-1]), lines.count(lines[-1]) - 1


@checkpoint
def written_at(tree: Tree, path: str, anchored: tuple[int, ...], number: str) -> Commit | None:
    """Like `written`, for an `anchor`."""
    (checksum, copies), lines = anchored, tree.read(path).split(b"\n") if path else []
    found = [at for at, line in enumerate(lines, 1) if crc32(line) == checksum][copies:]
    return written(tree, Place(path, found[0]), number) if found else None


def _held_at(tree: Tree, line: Line, commit: str) -> bool:
    try:
        return bool(line.held_in(tree.at(commit)))
    except Unreadable:  # the clone lacks it
        return False


def _parting(tree: Tree, line: Line) -> tuple[Commit | None, Commit | None]:
    """Follow the line back through its values. Return a commit that had the stated one, and its end."""
    origin = tree.origin(line.path, line.line, line.expression, "")
    # The trail may have strayed to a line that looks alike, so each value is read again by its name.
    for parted in filter(None, (origin.commit, *(one.commit for one in origin.earlier))):
        if parted.parents and _held_at(tree, line, parted.parents[0]):
            return tree.commit(parted.parents[0]), parted
    return None, None


def witness(tree: Tree, line: Line, wrote: Commit | None, at_any_time: bool) -> Witness | None:
    """To look at the commit that `wrote` the statement costs one file; to follow a line, some dozens."""
    is_held = wrote and _held_at(tree, line, wrote.id)
    agreed, parted = _parting(tree, line) if is_held or at_any_time else (None, None)
    is_later = not (parted and wrote) or tree.is_older(wrote.id, parted.id)
    if wrote and is_held:
        return Witness("when it was written", wrote, parted if is_later else None)
    return Witness("since" if is_later and wrote else "before", agreed, parted) if agreed else None
