"""What a run assumes, and what it notices on the way."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from msgspec import Struct

from claimcheck.data import vocabulary
from claimcheck.evidence.runners.engine.program import Site
from claimcheck.evidence.runners.engine.state import Turn
from claimcheck.evidence.runners.engine.symbols import HUGE, NOWHERE, Sources
from claimcheck.model.behaviour import ROOT, Environment

Pair = frozenset[Sources]  # the two sides of a comparison


class Run(NamedTuple):
    """One start of a program."""

    site: Site
    argv: tuple[str, ...]
    loops: tuple[Turn, ...]

    def is_one_of(self, programs: str) -> bool:
        """Look the program's name up in a section of the vocabulary."""
        return self.argv[0].rpartition("/")[2] in vocabulary("runners")[programs]


class Scenario(Struct, frozen=True, kw_only=True):
    # The set-up.
    args: tuple[str, ...] = ()
    cwd: str = ROOT
    # Long listings are cut to the names that stand this far through them; with none, they are left whole.
    sample: tuple[float, ...] = (0, 0.5, 1)
    opaque: frozenset[str] = frozenset()  # scripts of the repository that are taken as mere programs
    left_out: frozenset[Site] = frozenset()  # test functions that seem to fail whatever happens
    lenient: bool = False  # files and variables that seem absent may be there
    fallible: bool = False  # a program may fail although all is well, as for a scene that tests an error
    inline: bool = False  # what is expected stands in the script or its table, and not in a file of its own
    present: frozenset[str] = frozenset()  # references that the repository lacks, taken to be there
    listing: bool = False  # the commands are wanted, and not the comparison
    judging: bool = False  # the script is itself being studied as a judge
    settings: dict[str, str] = {}  # values for variables and options that the caller left alone
    # What an earlier run, in which all went well, has shown.
    allowed: dict[Hashable, bool] = {}  # the answer that a guard needs
    usual: frozenset[Hashable] | None = None  # its comparisons, and the calls that the event leaves alone
    # The event.
    mismatch: Pair | None = None
    size: float = HUGE
    failing: frozenset[Run] = frozenset()
    failing_program: str | None = None  # fails wherever it is run
    crashes: bool = False  # a failing program also leaves no output
    missing: frozenset[str] = frozenset()
    counterpart: Sources = NOWHERE  # what the missing file was compared with, which is not empty
    unmarked: str | None = None  # this pattern is in no output
    affected: Sources = NOWHERE  # contents of which nothing may be assumed afterwards

    def must_fail(self, run: Run) -> bool:
        return self.allowed.get((run.site, ("succeeds", run, False))) is False


class Comparison(Struct):
    site: Site
    loops: tuple[Turn, ...]
    after: int  # how many runs had been seen
    judge: str = ""
    imports: tuple[str, ...] = ()
    metric: str = ""
    tolerance: float | None = None  # None: not known
    policy: Hashable = None  # its other limits, which may differ between scenes too
    of_tallies: bool = False  # a shell subtracted two whole numbers, as it may just to report them

    @property
    def is_exact(self) -> bool:
        """Say whether it is of a kind that takes no tolerance."""
        return self.metric in ("text", "bytes", "")


class Start(Struct):
    env: Environment
    cwd: str
    inputs: Sources = NOWHERE
    runtime: str = ""  # "wine" or "proton"
    script: str = ""
    args: tuple[str, ...] = ()
    interpreter: tuple[str, ...] = ()


class Trace(Struct):
    """Everything that happened on any path. Statements are replayed, so noting twice must do no harm."""

    comparisons: dict[Pair, Comparison] = {}
    runs: dict[Run, Start] = {}
    calls: set[Hashable] = set()  # of libraries that are not modelled
    limits: dict[Sources, dict[float, tuple[Site, str]]] = {}  # what each measure was weighed against
    weighed: set[tuple[Site, Any, Any]] = set()  # orderings that may depend on the number of scenes
    searches: dict[str, Site] = {}  # patterns looked for in programs' output
    absent: dict[str, tuple[Turn, ...]] = {}  # files of the repository that were asked for in vain
    asked: set[str] = set()  # paths that were looked at
    relative: set[str] = set()  # paths and globs that depend on the caller's folder
    settings: dict[str, tuple[str, Site]] = {}  # variables and options left alone, with their defaults
    assigned: dict[str, Site] = {}  # where each path was first put in a variable
    roles: dict[str, str] = {}  # the variable or option that each unknown argument is kept in
    scripts: dict[str, None] = {}
    helpers: set[str] = set()  # scripts that were started, and compared, launched or passed a command on
    starters: set[str] = set()  # those that only started programs of their own, or failed
    imports: set[str] = set()
    shortened: float = 0  # how many times longer the longest listing that was cut really is
    tests: dict[Site, bool] = {}  # whether each test function has passed on any path
    reads_arguments: bool = False
    wine: Site | None = None  # any use of Wine's tools

    def producers(self) -> list[Run]:
        """Return the runs whose output is compared."""
        compared = {source.name for pair in self.comparisons for side in pair for source in side}
        return [run for run in self.runs if run in compared]
