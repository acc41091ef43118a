"""Finds a way to call a script in which all goes well."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from claimcheck.evidence.runners.cues import cues
from claimcheck.evidence.runners.engine.events import EMPTY
from claimcheck.evidence.runners.engine.machine import MAX_STEPS
from claimcheck.evidence.runners.engine.scenario import Scenario, Trace
from claimcheck.evidence.runners.engine.symbols import Kind
from claimcheck.evidence.runners.folders import likeliest_folder
from claimcheck.evidence.runners.player import Outcome, Player, evidence
from claimcheck.model.behaviour import ROOT
from claimcheck.model.source import Evidence

_MOST_ARGUMENTS = 4
_OTHER_SAMPLES = ((0, 0.1), (0.9, 1), (0.3, 0.7))  # some scenes may be skipped, or lack a reference


class Search:
    """Where `args` or `cwd` is None, the search has to come up with them."""

    def __init__(
        self, player: Player, args: tuple[str, ...] | None, cwd: str | None, *, judging: bool = False
    ) -> None:
        self.player = player
        self.attempts: list[Outcome] = []
        self._args_are_open, self._cwd_is_open = args is None, cwd is None
        self._cwd = player.symbols.adopt(cwd or posixpath.dirname(f"{ROOT}/{player.path}"), "cwd")
        given = tuple(player.symbols.adopt(word, at) for at, word in enumerate(args or ()))
        self.baseline = self._find(Scenario(args=given, judging=judging))
        self.gave_up = player.patience <= 0
        player.patience, player.longest = player.steps, MAX_STEPS

    def _invented(self, count: int, kind: Kind = Kind.ARGUMENT) -> tuple[str, ...]:
        return tuple(self.player.symbols.make(("given", at), kind, filled=True) for at in range(count))

    def _with_arguments(self, plain: Scenario, kind: Kind, most: int) -> Iterator[Scenario]:
        for count in range(1, most + 1):
            if self._args_are_open and any(each.trace.reads_arguments for each in self.attempts):
                yield replace(plain, args=self._invented(count, kind))

    def _ways(self, plain: Scenario) -> Iterator[Scenario]:
        """Yield each way of calling the script, from the one that assumes least."""
        for scenario in chain([plain], self._with_arguments(plain, Kind.ARGUMENT, _MOST_ARGUMENTS)):
            yield scenario
            if not self.attempts[-1].good:
                yield from self._variants(scenario, self.attempts[-1].trace)
        lenient = replace(plain, lenient=True, fallible=True)
        yield lenient
        yield from self._with_arguments(lenient, Kind.ARGUMENT, _MOST_ARGUMENTS)
        yield from self._with_arguments(plain, Kind.PLAIN, 2)  # which may be options
        if not any(outcome.trace.comparisons for outcome in self.attempts):
            busiest = max(self.attempts, key=lambda each: len(each.trace.runs) + len(each.trace.calls))
            for fallible in (False, True):
                yield replace(plain, args=busiest.scenario.args, inline=True, fallible=fallible)

    def _variants(self, plain: Scenario, failed: Trace) -> Iterator[Scenario]:
        """Yield what else to try when a script fails although nothing is wrong."""
        if failed.shortened and (failed.runs or failed.comparisons or failed.absent):
            yield from (replace(plain, sample=sample) for sample in _OTHER_SAMPLES)
        if broken := frozenset(test for test, passed in failed.tests.items() if not passed):
            yield replace(plain, left_out=broken)
        if programs := frozenset(
            path for path in failed.starters if not cues(self.player.tree, path).is_telling
        ):
            yield replace(plain, opaque=programs)
        if failed.comparisons:
            yield replace(plain, fallible=True)
        if failed.shortened:  # it may count its scenes, or look them up in a table
            yield replace(plain, sample=())

    def _attempt(self, scenario: Scenario) -> Outcome:
        player = self.player
        outcome = player.play(replace(scenario, cwd=self._cwd))
        folder = likeliest_folder(player.tree, player.path, outcome.trace) if self._cwd_is_open else None
        if folder and folder != self._cwd:
            self._cwd = folder
            outcome = player.play(replace(scenario, cwd=folder))
        self.attempts.append(outcome)
        return outcome

    def _find(self, plain: Scenario) -> Outcome | None:
        for scenario in self._ways(plain):
            outcome = self._attempt(scenario)
            if outcome.good and self._is_complete(outcome):
                break
            stuck = outcome.stopped and len(outcome.ends) == 1
            if stuck or outcome.steps > MAX_STEPS // 2 or min(self.player.steps, self.player.patience) <= 0:
                break
        comparing = [each for each in self.attempts if each.trace.comparisons]
        passing = [each for each in comparing or self.attempts if each.good]
        if not passing:
            return None
        return self._with_several_scenes(next(filter(self._is_complete, passing), passing[0]))

    def _is_complete(self, outcome: Outcome) -> bool:
        """Say whether no other way of calling the script can show more."""
        trace = outcome.trace
        if trace.comparisons:  # without its argument, `$1 < scene` writes nothing
            return bool(trace.producers()) or all(EMPTY not in pair for pair in trace.comparisons)
        launched = any(start.runtime for start in trace.runs.values())
        scripts = {*trace.scripts, *outcome.scenario.opaque}
        return launched or not any(cues(self.player.tree, path).compares for path in scripts)

    def _with_several_scenes(self, outcome: Outcome) -> Outcome:
        """Where the arguments are the scenes, one of them cannot show that only the last counts."""
        args, trace = outcome.scenario.args, outcome.trace
        loops = [run.loops for run in trace.runs] + [each.loops for each in trace.comparisons.values()]
        if self._args_are_open and args and any(item in (args[-1], 0) for _, item in chain(*loops)):
            longer = self.player.play(replace(outcome.scenario, args=self._invented(len(args) + 1)))
            if longer.good and len(longer.trace.comparisons) >= len(trace.comparisons):
                return longer
        return outcome

    def why_not(self) -> Evidence:
        """Say why there is no baseline, or no comparison in it."""
        stopped = next(filter(None, (outcome.stopped for outcome in self.attempts)), None)
        if stopped:
            return evidence(stopped.site, stopped.out)
        for outcome in self.attempts:
            for end in outcome.ends:
                if end.state.compared:
                    return evidence(end.site, "it seems to fail even when everything matches")
        return Evidence(self.player.path, None, "no comparison was found in it")
