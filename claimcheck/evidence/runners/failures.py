"""Whether each event reaches the exit status."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from claimcheck.evidence.runners.engine.scenario import Pair, Run, Trace
from claimcheck.evidence.runners.engine.symbols import NOWHERE, Source, is_known
from claimcheck.evidence.runners.player import Outcome, evidence
from claimcheck.evidence.runners.references import with_references
from claimcheck.evidence.runners.study import Study
from claimcheck.model.source import Evidence, Fact

T = TypeVar("T")
_MOST_SITES = 4


def verdict(outcomes: Iterable[Outcome], event: str, where: Evidence) -> Fact[bool]:
    """Answer only if every path on which the event happens agrees."""
    found: dict[bool, Evidence] = {}
    for outcome in outcomes:
        for end in outcome.ends:
            if not end.state.struck:
                continue
            if end.status is None:
                return Fact(None, evidence(end.site, end.out))
            found.setdefault(end.status != 0, evidence(end.site, f"after {event} it exits {end.status}"))
            if not end.status and (reservation := _reservation(outcome, event)):
                return Fact(None, reservation)
            if len(found) > 1:
                doubt = next((each.state.doubt for each in outcome.ends if each.state.doubt), None)
                if doubt:
                    return Fact(None, evidence(doubt, f"what follows {event} depends on this line"))
                return Fact(
                    None, Evidence(found[False].path, found[False].line, f"{event} fails it only sometimes")
                )
    return Fact(*found.popitem()) if found else Fact(None, where)


def _reservation(outcome: Outcome, event: str) -> Evidence | None:
    """Say why it cannot be trusted that an event passes, if the reading of the script was a loose one."""
    scenario, trace = outcome.scenario, outcome.trace
    if unread := next((test for test, passed in trace.tests.items() if not passed), None):
        return evidence(unread, f"this test is not followed, and may notice {event}")
    if scenario.inline and trace.comparisons:
        return evidence(next(iter(trace.comparisons.values())).site, "this line compares with no file")
    found = trace.comparisons.get(scenario.mismatch or frozenset())
    if found and found.of_tallies and scenario.affected not in trace.limits:
        return evidence(found.site, "this difference is weighed against nothing, and may be no comparison")
    failing = next((run for run in trace.runs if scenario.must_fail(run)), None)
    if failing and trace.comparisons and not scenario.listing:
        return evidence(failing.site, "it passes only if this program fails")
    return None


def spread(found: Sequence[T], sites: Sequence[object]) -> list[T]:
    """Choose the first and the last, and one from each of a few other lines."""
    places = {0, len(found) - 1}
    places |= {sites.index(site) for site in list(dict.fromkeys(sites))[:_MOST_SITES]}
    return [found[at] for at in sorted(places)] if found else []


def sampled_pairs(study: Study) -> list[Pair]:
    comparisons = with_references(study.steady.trace)
    return spread(list(comparisons), [comparison.site for comparison in comparisons.values()])


def mismatching(study: Study, pair: Pair, **more: object) -> Outcome:
    return study.run(mismatch=pair, affected=NOWHERE.union(*pair), **more)


def on_mismatch(study: Study) -> Fact[bool]:
    event = f"a mismatch under `{study.mode()}`" if study.mode() else "a mismatch"
    fails = verdict((mismatching(study, pair) for pair in sampled_pairs(study)), event, study.why_not())
    judge = _unknown_judge(study) if fails.value is False else None
    if judge:
        return Fact(None, evidence(judge.site, "this program is given the reference too, and may compare it"))
    return fails


def _unknown_judge(study: Study) -> Run | None:
    """Return a program that reads a reference, and whose failure is minded."""
    runs = study.steady.trace.runs
    for pair in sampled_pairs(study):
        given = {Source("file", path) for path in study.references(pair)}
        sources = NOWHERE.union(*pair)
        in_place = any(source.kind == "committed" for source in sources)
        for run in runs:
            reads = given & runs[run].inputs and (in_place or Source("run", run) not in sources)
            if reads and verdict([_failing(study, run)], "", study.why_not()).value is not False:
                return run
    return None


def _failing(study: Study, run: Run, *, crashes: bool = False) -> Outcome:
    affected = frozenset([Source("run", run), Source("crash", run)])
    return study.run(failing=frozenset([run]), crashes=crashes, affected=affected)


def _likely_producers(trace: Trace) -> list[Run]:
    """A program may choose the names of its files itself. It runs in the same turn, or else just before."""
    turns = {comparison.loops for comparison in trace.comparisons.values() if comparison.loops}
    runs = [run for run in trace.runs if not run.is_one_of("builders")]
    earlier = list(trace.runs)[: next(iter(trace.comparisons.values())).after]
    before = [run for run in earlier if run in runs]
    return [run for run in runs if run.loops in turns] or [
        run for run in before if run.site == before[-1].site
    ]


def renderers(study: Study) -> list[Run]:
    """Return the runs that make what is compared; or, in a mere wrapper, the program that it is for."""
    trace = study.steady.trace
    if trace.comparisons:
        return trace.producers() or _likely_producers(trace)
    last = {end.state.last_run for end in study.steady.good}
    launched = [run for run, start in trace.runs.items() if start.runtime]
    if launched and not any((run.site, run.argv[0]) in last for run in launched):
        last = {(launched[-1].site, launched[-1].argv[0])}
    final = [run for run in trace.runs if (run.site, run.argv[0]) in last]
    # The last program may be a judge of its own, and the renderer the one whose output it reads.
    read = {source.name for run in final for source in trace.runs[run].inputs if not launched}
    return [run for run in trace.runs if run in final or (run in read and not run.is_one_of("builders"))]


def on_render_failure(study: Study) -> Fact[bool]:
    """A renderer may fail with or without having written its output, at one scene or at all of them."""
    runs = [run for run in renderers(study) if not study.steady.scenario.must_fail(run)]
    compared = bool(study.steady.trace.comparisons)

    def outcomes() -> Iterable[Outcome]:
        chosen = spread(runs, [run.site for run in runs])
        yield from (_failing(study, run) for run in chosen[: max(len(chosen) - compared, 1)])
        if compared and chosen:
            yield _failing(study, chosen[-1], crashes=True)
        probes = study.steady.trace.runs.keys() - runs
        if runs and any(probe.argv[0] == runs[0].argv[0] for probe in probes):
            yield study.run(failing_program=runs[0].argv[0], crashes=True)

    where = Evidence(study.path, None, "it starts no program whose output is compared")
    fails = verdict(outcomes(), "a failed render", where)
    if fails.value is False and compared and not study.steady.trace.producers() and on_mismatch(study).value:
        return Fact(None, evidence(runs[0].site, "a failed render fails it only if its output then differs"))
    return fails


def on_missing_reference(study: Study) -> Fact[bool]:
    trace = study.steady.trace
    where = Evidence(study.path, None, "it compares with no file") if trace.comparisons else study.why_not()
    paths = {path: pair for pair in sampled_pairs(study) for path in study.references(pair)}
    inputs = NOWHERE.union(*(trace.runs[run].inputs for run in renderers(study)))
    both_sides = any(not one.isdisjoint(other) for one, other in trace.comparisons)
    own = [path for path in paths if Source("file", path) not in inputs]
    if both_sides or (paths and not own):
        site = next(iter(trace.comparisons.values())).site
        return Fact(None, evidence(site, "the reference is part of the scene's own file"))

    def without(path: str) -> Outcome:
        others = (side for side in paths[path] if Source("file", path) not in side)
        return study.run(missing=frozenset([path]), counterpart=NOWHERE.union(*others))

    fails = verdict(map(without, own), "a missing reference", where)
    if fails.value and _lists_references(study):
        return Fact(
            None, replace(fails.evidence, note="it may take its names from the references that are there")
        )
    return fails


def _lists_references(study: Study) -> bool:
    """Whether it also looked through their folder, in a way that was not followed to the comparison."""
    trace = study.steady.trace
    compared = {path for pair in trace.comparisons for path in study.references(pair) if not is_known(path)}
    folders = set(map(posixpath.dirname, compared)) - {""}  # two arguments need share no folder
    listed = (path for path in trace.asked - compared if not is_known(posixpath.basename(path)))
    return any(posixpath.dirname(path) in folders for path in listed)
