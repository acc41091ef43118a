"""What is known of runs, first-hand or second-hand, and the claims bound to it."""

from typing import Literal

from msgspec import Struct

from claimcheck.kinds.result.claim import Figure, ResultClaim, ScopeClaim
from claimcheck.model.behaviour import Behaviour
from claimcheck.model.record import Drift, Engaged, Environment
from claimcheck.model.source import Evidence, Fact, Place

# Strongest first.
Origin = Literal[
    "record",  # a run record
    "report",  # a dated document that is about the run
    "note",  # a dated line of a diary, a plan or a manual
    "statement",  # an undated line, or a commit message: it can be cited, and proves nothing
]


class Target(Struct, frozen=True, omit_defaults=True):
    """The renderer whose results are meant: a lane, a runner, or a name that only documents use."""

    key: str = ""  # empty when nothing says which
    label: str = ""
    lane: str = ""
    runner: str = ""
    test: str = ""  # the CTest by which it was named
    corpus: str = ""
    named_by: Evidence | None = None
    firm: bool = False  # the sentence or its row names it
    outright: bool = False  # as a test or a script, not as a renderer


class Observation(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """How many scenes matched in one run."""

    origin: Origin
    place: Place
    corpus: str
    target: Target
    date: str  # empty for a statement
    matched: int
    total: int
    undecided: int = 0  # scenes that it left out, or cannot judge at this tolerance
    tolerance: float | None  # None if unknown
    per_scene: bool = False  # each scene had its own, and `tolerance` is the largest
    environment: Environment = Environment()
    settings: tuple[int, ...] = ()  # the lines that give the environment
    at_home: bool = False  # its document is about this renderer
    titles: tuple[str, ...] = ()  # where it has no target, the words of its document's path and headings
    commit: str = ""  # of a commit message
    engagement: Engaged = "engaged"  # a record's worst
    drift: Drift | None = None  # of a record, and of a report where history can tell

    def says(self, figure: Figure, tolerance: float | None) -> bool | None:
        """Whether `figure` holds in this run, at `tolerance`. None if that does not follow either way."""
        least, most = self.matched, self.matched + self.undecided
        if tolerance is not None and tolerance != self.tolerance:
            # What matches at one tolerance matches at any wider one.
            least *= self.tolerance is not None and self.tolerance < tolerance
            most = most if self.tolerance is not None and self.tolerance > tolerance else self.total
        answers = {figure.holds(matched, self.total) for matched in range(least, most + 1)}
        return answers.pop() if len(answers) == 1 else None

    @property
    def may_count(self) -> bool:
        """A run that fell back, or was let off its check, shows nothing either way."""
        return self.engagement in ("engaged", "unchecked")

    @property
    def ratio(self) -> str:
        return f"{self.matched}/{self.total}"


class Case(Struct, frozen=True, kw_only=True):
    """Everything that bears on one renderer's results."""

    target: Target
    corpus: str
    size: int  # how many scenes it goes through today
    sized: Evidence
    observations: tuple[Observation, ...]  # by origin, then newest first
    behaviour: Behaviour | None = None  # of its runner
    in_ci: Fact[bool] | None = None
    is_subset: bool = False  # its runner takes only some of the corpus, or an unknown number

    @property
    def is_lenient(self) -> bool:
        return self.behaviour is not None and self.behaviour.fails_on.mismatch.value is False

    @property
    def launcher(self) -> Fact[str] | None:
        """Wine or Proton, if its runner is known to use one."""
        found = self.behaviour and self.behaviour.launcher
        return found if found and found.value else None


class Condition(Struct, frozen=True):
    """Words of a claim that narrow or widen it: "under Mesa 22.3", "on every machine"."""

    text: str
    shown: tuple[str, ...] = ()  # what the account of a run must have, to back it
    absent: tuple[str, ...] = ()  # and must not


class BoundResult(Struct, frozen=True, kw_only=True):
    claim: ResultClaim
    auditing: bool = False
    reason: str = ""  # why it cannot be judged
    cases: tuple[Case, ...] = ()
    vague: bool = False  # it names no renderer, so any of the cases may be meant
    conditions: tuple[Condition, ...] = ()
    cited: tuple[str, ...] = ()  # documents that it is attributed to
    written: str = ""  # the day on which it was written, if history says
    was_whole: bool = False  # its denominator is shown to be meant as the whole corpus
    size_then: int | None = None  # of the corpus, at the end of the claim's date
    misquoted: tuple[Observation, ...] = ()  # what its source really says


class BoundScope(Struct, frozen=True, kw_only=True):
    claim: ScopeClaim
    reason: str = ""
    cases: tuple[Case, ...] = ()
