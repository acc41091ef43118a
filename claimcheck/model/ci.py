"""What continuous integration runs, when, and whether a failure there turns the build red.

The table has one `Command` for each program that a step reaches on each leg of its job's matrix.
"""

import posixpath
import re
from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from msgspec import Struct

from claimcheck.model.behaviour import ROOT, Environment, Shell
from claimcheck.model.source import Evidence, Fact

CheckKind = Literal[
    "tests",
    "lint",
    "format",
    "types",
    "coverage",
    "docs",
    "audit",
    "spelling",
    "links",
    "build",
    "benchmark",
    "fuzz",
]
# "chained" is the end of another workflow, and "other" anything else that happens on the forge.
Event = Literal[
    "push", "pull_request", "merge_queue", "schedule", "tag", "release", "manual", "chained", "other"
]
# A program that is not followed can only run what its text mentions, and a test suite only scripts.
# Somebody else's program or action may call the usual tools, but no script of which it cannot know.
Hidden = Literal["anything", "usual", "mentioned", "scripts"]
Toolchain = tuple[tuple[str, str], ...]  # ("python", "3.12"); the version may be UNKNOWN


def inside_root(path: str) -> str | None:
    """Turn an absolute path into one from the repository's root; None if it lies elsewhere."""
    path = posixpath.normpath(path)
    return path[len(ROOT) + 1 :] if f"{path}/".startswith(f"{ROOT}/") else None


def step_of(chain: tuple[Evidence, ...]) -> Evidence:
    """Return the workflow's own step in a chain that leads to a command, or the job that calls a workflow."""
    return next((link for link in chain if link.note.startswith("step ")), chain[-1])


def step_called(step: Evidence) -> str:
    """Say what `step_of` found."""
    kind, _, name = step.note.partition(" ")
    return f'the {kind if kind == "job" else "step"} "{name}"'


class Start(Struct, frozen=True, array_like=True):
    """An event that starts a workflow, and whether a step is then reached. In patterns, ! excludes."""

    event: Event
    runs: Fact[bool]
    branches: tuple[str, ...] = ("**",)  # pushed to, or the base of a pull request
    paths: tuple[tuple[str, ...], ...] = ()  # a change must pass each of these filters
    cron: str = ""  # empty if the schedule is kept outside the repository


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One step of one job, on one leg of its matrix."""

    runs: Fact[bool]  # on an ordinary push or pull request
    starts: tuple[Start, ...] = ()
    workflow: str = ""  # the path of the workflow that is triggered, even if it calls another
    job: str = ""
    title: str = ""  # under which the job is shown
    name: str = ""
    leg: tuple[tuple[str, str], ...] = ()  # the matrix's values
    os: str = ""  # "linux", "macos", "windows", "freebsd"; empty if unknown
    image: str = ""  # the runner's label, or the container
    arch: str = ""  # "x64" or "arm64"
    toolchain: Toolchain = ()  # what has been set up by now
    machine: int = 0  # steps with the same number share a machine, in the order listed
    hosted: bool = False  # on one of GitHub's own images, outside any container
    read_later: Evidence | None = None  # a later step that may fail on what this one wrote down

    @property
    def job_names(self) -> tuple[str, ...]:
        """Those that speak of each of its steps, which "lint + test" does not."""
        return tuple(
            name
            for name in (self.job, self.title)
            if not re.search(r"[+&,]|[ _-]and[ _-]", name.partition("(")[0])
        )


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A program or action that a step reaches: directly, or through scripts, make, npm, tox and the like."""

    argv: tuple[str, ...]  # without launchers such as env, npx or `python -m`; may hold UNKNOWN and ROOT
    env: Environment  # for an action, its `with` inputs
    cwd: str  # absolute; see `inside_root`
    step: Step
    reached: Fact[bool]  # whenever its step runs
    # Whether a failure turns that build red is costly to say, and `evidence.ci.blocks` says it from these:
    counts: Fact[bool]  # the jobs, steps, targets and tests on the way pass a failure on
    shells: tuple[tuple[Shell, int], ...] = ()  # the shell texts on the way, and its place in each
    chain: tuple[Evidence, ...]  # from the trigger to the line of this command
    tool: str = ""  # its entry in rules/ci/tools.yaml, as "cargo test"
    kinds: tuple[CheckKind, ...] = ()
    rewrites: Evidence | None = None  # it updates its snapshots, and nothing looks at the change
    script: str = ""  # the repository's file that it executes
    args: tuple[str, ...] = ()  # the script's own, and what stands before it
    interpreter: tuple[str, ...] = ()
    action: bool = False  # argv is the name of an action or an outside workflow, without its version
    targets: tuple[str, ...] = ()  # what led here or is named here: "make test", "npm lint", "tox py"

    @property
    def program(self) -> str:
        """Its name, without a folder or the version in `tool@2`."""
        return self.argv[0] if self.action else self.argv[0].rpartition("/")[2].partition("@")[0]

    @property
    def where(self) -> Evidence:
        return self.chain[-1]

    @property
    def runs(self) -> Fact[bool]:
        """On an ordinary push or pull request."""
        return self.reached if self.step.runs.value or self.reached.value is False else self.step.runs


class Gap(Struct, frozen=True, omit_defaults=True):
    """Something that CI may run and that was not read, so that "CI never runs X" is not known."""

    evidence: Evidence
    hides: Hidden = "anything"
    files: tuple[str, ...] = ()  # that text: paths, or endings of paths after a *
    text: str = ""
    within: Command | None = None  # None if it may be anywhere, at any time

    @property
    def is_wide(self) -> bool:
        """Whether it may hide a check that its text does not mention."""
        return self.hides in ("anything", "usual")


class Pipeline(Struct, frozen=True):
    commands: tuple[Command, ...] = ()
    gaps: tuple[Gap, ...] = ()

    @property
    def may_hide_anything(self) -> bool:
        return any(gap.hides == "anything" for gap in self.gaps)


class Sought(Struct, frozen=True):
    """The thing that a question is about, as something that was not read would have to name it."""

    what: str = ""
    names: tuple[str, ...] = ()
    path: str = ""  # if it is a file
    gaps: tuple[Gap, ...] = ()  # that concern only this thing
    is_place: bool = False  # a job or a workflow, which no gap elsewhere can hide
    is_closed: bool = False  # the same for some of its commands


class Reach(Struct, frozen=True):
    """The answer for one script, test, target, tool or workflow. A "no" means that all was read."""

    runs: Fact[bool]
    blocks: Fact[bool]  # whether the check is *required* is a setting that no file shows
    chain: tuple[Evidence, ...] = ()  # of the best command
    commands: tuple[Command, ...] = ()  # all that reach it on any occasion, best first
    sought: Sought = Sought()
    limits: tuple[str, ...] = ()  # what a "yes" does not show


def grouped(commands: Iterable[Command], key: Callable[[Command], Hashable]) -> list[list[Command]]:
    groups: dict[Hashable, list[Command]] = {}
    for each in commands:
        groups.setdefault(key(each), []).append(each)
    return list(groups.values())


def by_step(commands: Iterable[Command]) -> list[list[Command]]:
    return grouped(commands, lambda each: step_of(each.chain))
