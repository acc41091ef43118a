"""A statement of how many tests pass, or of how much they cover."""

from typing import Literal

from msgspec import Struct

from claimcheck.model.claim import Bound, Claim
from claimcheck.model.source import Place

Measure = Literal["passed", "failed", "skipped", "coverage"]


class Written(Struct, frozen=True, array_like=True):
    value: float
    text: str
    place: Place


class ScoreClaim(Claim, frozen=True, kw_only=True, omit_defaults=True, tag="score"):
    measure: Measure
    figure: Written | None = None  # none in "all tests pass"
    total: Written | None = None  # the 60 of 57/60
    bound: Bound = "exact"
    percent: bool = False
    every: bool = False  # "all 412", "no test fails"
    may_be_size: bool = False  # "412 tests, all green" may count skipped ones too
    aspect: str = ""  # of coverage: lines, branches
    exactly: bool = False  # they are identical to their references
    of_tests: bool = False  # it says so; "passes 9/10" may be of anything
    noun: str = ""  # what its number counts
    narrowing: tuple[str, ...] = ()  # each word that could pick out some tests, or some other run
    hints: tuple[str, ...] = ()  # those of its heading and its folder, which may do the same
    nested: bool = False  # its document is in a folder that may have tests of its own
    generated: bool = False  # it stands between markers that say so
    # Whether new numbers leave the sentence true and whole if every test passes, and if some fail.
    stands_alone: bool = False
    admits_failures: bool = False

    @property
    def denies_failures(self) -> bool:
        value = self.figure.value if self.figure else 0
        if self.measure != "passed":
            return self.measure == "failed" and not value
        is_all = value == 100 if self.percent else self.total is not None and value == self.total.value
        return self.every or is_all

    @property
    def size(self) -> float:
        """How many tests it speaks of at least; 0 if it does not say."""
        counted = self.figure if self.measure == "passed" and not self.percent else None
        return written.value if (written := self.total or counted) else 0

    def __str__(self) -> str:
        if self.figure is None:
            return "all pass"
        bound = "" if self.bound == "exact" else self.bound.replace("-", " ") + " "
        whole = f"{' of ' if self.percent else '/'}{self.total.text}" if self.total else ""
        return f"{'all ' * self.every}{bound}{self.figure.text}{'%' * self.percent}{whole}"
