"""Answers about the past. Each says whether the bound on commits, or a shallow clone, cut it short."""

from typing import Literal

from msgspec import Struct

# "" if the answer is whole; "shallow" if the clone lacks commits or objects; "bound" at the limit of work.
Cut = Literal["", "shallow", "bound"]


class Commit(Struct, frozen=True, array_like=True):
    id: str
    date: str  # the ISO day on which it was committed, in the committer's time zone
    subject: str
    parents: tuple[str, ...] = ()


class Earlier(Struct, frozen=True, array_like=True):
    """A number that once stood where a phrase's number stands, and the commit that wrote it."""

    written: str
    commit: Commit


class Origin(Struct, frozen=True):
    """Where a phrase was first written. `commit` is given exactly when it was found."""

    state: Literal["found", "uncommitted", "unknown"]
    commit: Commit | None = None
    earlier: tuple[Earlier, ...] = ()  # newest first; an uncommitted phrase can have them too
    cut: Cut = ""  # why it is unknown


class Version(Struct, frozen=True, array_like=True):
    """The commit of the main line that last changed a file. What is traced from it outlasts other commits."""

    commit: str
    extent: str  # names a history that is cut short, since what is traced holds only for that extent


class Changes(Struct, frozen=True):
    commits: tuple[Commit, ...]  # newest first: never a parent before its child
    cut: Cut = ""


class Point(Struct, frozen=True, array_like=True):
    commit: Commit
    value: int | None


class Series(Struct, frozen=True):
    """A counter's value at each commit that touched its files, newest first."""

    points: tuple[Point, ...]
    cut: Cut = ""
