"""What a run of a test suite showed: as its reports give it, and as a record keeps it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from claimcheck.model.record import Count, Digest, Moment
from claimcheck.model.source import Evidence

# "overall" is lines and branches together, which is the figure that coverage.py prints.
Aspect = Literal["overall", "lines", "statements", "branches", "functions"]


class Outcomes(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How many tests ended each way."""

    passed: Count = 0
    failed: Count = 0
    skipped: Count = 0
    disputed: Annotated[Count, Meta(description="They passed in one report and failed in another.")] = 0

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.skipped + self.disputed

    def __str__(self) -> str:
        others = {"failing": self.failed, "skipped": self.skipped, "disputed": self.disputed}
        return ", ".join(
            (f"{self.passed} passing", *(f"{count} {name}" for name, count in others.items() if count))
        )


def added(parts: Iterable[Outcomes]) -> Outcomes:
    rows = ((one.passed, one.failed, one.skipped, one.disputed) for one in parts)
    return Outcomes(*map(sum, zip(*rows, strict=True)))


class Measured(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    groups: Annotated[dict[str, Outcomes], Meta(description="By file, class or package.")] = {}
    failures: Annotated[tuple[str, ...], Meta(description="The names of the first few.")] = ()
    coverage: Annotated[dict[Aspect, tuple[Count, Count]], Meta(description="Covered, and in all.")] = {}

    @property
    def outcomes(self) -> Outcomes:
        return added(self.groups.values())


class SuiteRecord(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """One run of a test suite."""

    version: Literal[1]
    suite: str
    date: Moment
    imported: Annotated[tuple[str, ...], Meta(description="The reports that `record` read.")]
    tests: Annotated[Digest, Meta(description="Of the test files.")]
    code: Annotated[Digest, Meta(description="Of all but documents, records and those reports.")]
    measured: Measured

    def __post_init__(self) -> None:
        datetime.fromisoformat(self.date)


class Run(Struct, frozen=True, kw_only=True):
    """A run as evidence about a tree."""

    name: str  # as a reason calls it: "junit.xml", "the record of 2026-03-02"
    where: tuple[Evidence, ...]
    measured: Measured
    called: tuple[str, ...] = ()  # the words of its suite's name
    missing: int | None = None  # the tree's tests that it lacks; None if reading cannot tell
    lacks: str = ""  # where some of those are
    aged: str = ""  # what has changed since
    outdated: bool = False  # it is a record, and the tests themselves have changed
    second_hand: bool = False  # the project wrote it down; no report of a runner was seen
    is_share: bool = False  # only the ratio of its numbers is known
    only_failures: bool = False  # how many passed is not known
    exactly: bool = False  # what passed is identical to its reference, and not only close enough
