"""Runs a script under events, starting from a run in which all goes well."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from msgspec.structs import replace

from claimcheck.evidence.runners.baseline import Search
from claimcheck.evidence.runners.engine.machine import MAX_STEPS, Opening
from claimcheck.evidence.runners.engine.scenario import Pair, Scenario, Trace
from claimcheck.evidence.runners.engine.state import State
from claimcheck.evidence.runners.player import End, Outcome
from claimcheck.evidence.runners.references import references, unreferenced


class Study:
    def __init__(self, search: Search, baseline: Outcome) -> None:
        self.tree, self.path, self.symbols = search.player.tree, search.player.path, search.player.symbols
        self.why_not = search.why_not
        self._play = search.player.play
        self._baseline = baseline
        self._guarded = replace(baseline.scenario, allowed=baseline.allowed())
        self._opening = Opening()
        self._outcomes: dict[str, Outcome] = {}

    @cached_property
    def steady(self) -> Outcome:
        """The baseline, without the paths on which a guard fails or the comparison is left out."""
        if len(self._baseline.ends) == 1:
            return replace(self._baseline, scenario=self._guarded)
        outcome = self._play(self._guarded, self._opening)
        return outcome if outcome.good else self._baseline

    @cached_property
    def whole(self) -> Outcome:
        """The same, over every scene."""
        if not self.steady.trace.shortened:
            return self.steady
        scenario = replace(self._guarded, sample=())
        if self.steady.steps * self.steady.trace.shortened > MAX_STEPS:
            reason = f"it has too many scenes to follow each (the limit is {MAX_STEPS:,} steps)"
            return Outcome(scenario, Trace(), [End(State(struck=True), None, (self.path, 0), reason)])
        outcome = self._play(scenario)
        if not outcome.good and (lacking := unreferenced(self.tree, outcome.trace)):
            return self._play(replace(scenario, present=frozenset(lacking)))
        return outcome

    def run(self, **event: Any) -> Outcome:
        """Run under an event, given as fields of a Scenario."""
        key = repr(event)
        if key not in self._outcomes:
            self._outcomes[key] = self._run(event)
        return self._outcomes[key]

    def _run(self, event: dict[str, Any]) -> Outcome:
        """Where a share of the scenes may fail, a few of them cannot stand for all."""
        scenario = self._scenario(self.steady, event)
        opens_alike = not scenario.settings and scenario.missing.isdisjoint(self._opening.asked)
        outcome = self._play(scenario, self._opening if opens_alike else None)
        weighed = outcome.trace.weighed - self.steady.trace.weighed
        if not (outcome.trace.shortened and weighed):
            return outcome
        if self.whole.stopped:  # `passed < total` comes out the same for any number of scenes
            return outcome if all(abs(one - other) == 1 for _, one, other in weighed) else self.whole
        allowed, present = self._guarded.allowed | self.whole.allowed(), self.whole.scenario.present
        scenario = self._scenario(self.whole, event)
        return self._play(replace(scenario, sample=(), allowed=allowed, present=present))

    def _scenario(self, healthy: Outcome, event: dict[str, Any]) -> Scenario:
        """A program that is started after the last comparison may be there to read the results."""
        trace = healthy.trace
        last = max((comparison.after for comparison in trace.comparisons.values()), default=len(trace.runs))
        runs = [run for at, run in enumerate(trace.runs) if run.loops or at < last]
        return replace(self._guarded, usual=frozenset([*trace.comparisons, *trace.calls, *runs]), **event)

    def references(self, pair: Pair) -> list[str]:
        return references(self.tree, self.steady.trace, pair)

    def mode(self) -> str:
        """Return the arguments that it turned out to need, such as a subcommand."""
        facts = self.steady.good[0].state.facts
        return " ".join(facts["value", word] for word in self._guarded.args if ("value", word) in facts)
