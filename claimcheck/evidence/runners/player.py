"""Runs a script under one scenario, and says how each path ended."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from claimcheck.evidence.runners.engine import disk
from claimcheck.evidence.runners.engine.machine import MAX_STEPS, Machine, Opening
from claimcheck.evidence.runners.engine.program import GaveUp, Jump, MereProgram, Site
from claimcheck.evidence.runners.engine.scenario import Scenario, Trace
from claimcheck.evidence.runners.engine.state import State
from claimcheck.evidence.runners.engine.symbols import Symbols, masked
from claimcheck.evidence.runners.references import programs_under_test
from claimcheck.evidence.runners.tools.call import Call, Result
from claimcheck.evidence.runners.tools.process import run_script
from claimcheck.model.behaviour import ROOT, Environment
from claimcheck.model.source import Evidence

if TYPE_CHECKING:
    from claimcheck.tree.base import Tree

MAX_STEPS_IN_ALL = 3 * MAX_STEPS  # over all the runs of one script
# A script may hand a builtin or a library anything at all, which must not end the whole check.
_MISUSE = (ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError)


class End(Struct):
    """How one path ended. Without a status it could not be followed, and `out` is the reason."""

    state: State
    status: int | None
    site: Site
    out: str = ""


class Outcome(Struct):
    scenario: Scenario
    trace: Trace
    ends: list[End]
    steps: int = 0

    @property
    def good(self) -> list[End]:
        """The paths that end well and get furthest: to the comparison, or else to a program."""
        passing = [end for end in self.ends if end.status == 0]
        if self.scenario.listing:
            return passing
        if self.trace.comparisons:
            return [end for end in passing if end.state.compared]
        return [end for end in passing if end.state.last_run]

    @property
    def stopped(self) -> End | None:
        return next((end for end in self.ends if end.status is None), None)

    def allowed(self) -> dict[Hashable, bool]:
        """Return the guesses of which only one answer is on a good path: these are the guards."""
        taken: set[Any] = set().union(*(end.state.taken for end in self.good))
        return {key: answer for key, answer in taken if (key, not answer) not in taken}


def evidence(site: Site, note: str) -> Evidence:
    return Evidence(site[0], site[1] or None, masked(note))


def play(m: Machine, start: Callable[[], Result]) -> Outcome:
    """Follow every path of one process under the machine's scenario."""
    steps = m.steps
    try:
        found = m.attempt(State(names={disk.CWD: m.scenario.cwd}), start)
    except GaveUp as refusal:
        found = [(State(struck=True), m.stuck(refusal.reason))]
    except RecursionError:
        found = [(State(struck=True), m.stuck("it is nested too deeply"))]
    except _MISUSE as error:
        found = [(State(struck=True), m.stuck(f"this line is not followed ({type(error).__name__})"))]
    ends = [
        End(state, None, value.site, value.value)
        if isinstance(value, Jump)
        else End(state, value.status, state.ended or m.site, value.out)
        for state, value in found
    ]
    return Outcome(m.scenario, m.trace, ends, steps - m.steps)


class Player:
    """Runs one script again and again. `patience` is how many steps it may take to a first comparison."""

    def __init__(
        self,
        tree: Tree,
        path: str,
        env: Environment,
        interpreter: tuple[str, ...],
        patience: int = MAX_STEPS_IN_ALL,
    ) -> None:
        self.tree = tree
        self.path = path
        self.symbols = Symbols()
        self.steps = MAX_STEPS_IN_ALL
        self.patience = patience
        self.longest = MAX_STEPS  # of one run
        self._interpreter = interpreter
        self._env = {name: self.symbols.adopt(value, name) for name, value in env}

    def play(self, scenario: Scenario, opening: Opening | None = None) -> Outcome:
        """The outcome's scenario may name more scripts as mere programs."""
        steps = min(self.steps, self.longest)
        m = Machine(self.tree, self.symbols, scenario, steps)
        m.site, m.floor, m.opening = (self.path, 0), max(steps - self.patience, 0), opening
        call = Call((f"{ROOT}/{self.path}", *scenario.args), self._env)
        try:
            outcome = play(m, lambda: run_script(m, self.path, call, self._interpreter))
            programs = programs_under_test(m.trace) if scenario.usual is None else set()
        except MereProgram as found:
            programs = {found.path}
        self.steps -= steps - m.steps
        self.patience = MAX_STEPS_IN_ALL if m.trace.comparisons else self.patience - (steps - m.steps)
        return self.play(replace(scenario, opaque=scenario.opaque | programs)) if programs else outcome
