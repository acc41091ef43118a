"""Puts a runner's Behaviour together."""

from __future__ import annotations

import posixpath
import re
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.evidence.runners import engagement, failures
from claimcheck.evidence.runners.baseline import Search
from claimcheck.evidence.runners.cues import cues
from claimcheck.evidence.runners.iteration import iterated
from claimcheck.evidence.runners.player import MAX_STEPS_IN_ALL, Player, evidence
from claimcheck.evidence.runners.references import is_golden, with_references
from claimcheck.evidence.runners.scripts import SHELLS, is_python, shebang
from claimcheck.evidence.runners.study import Study
from claimcheck.evidence.runners.tolerance import override_of, tolerance_of, tolerances_of
from claimcheck.model.behaviour import Behaviour, Environment, FailsOn
from claimcheck.model.source import Evidence, Fact

if TYPE_CHECKING:
    from claimcheck.tree.base import Tree

_PATIENCE = {"shell": 700, "python": 500}  # steps
_LONGEST_TRIAL = 4_000  # steps: over a sample of its scenes, a runner takes under a thousand


def _unknown(reason: Evidence, comparison: Evidence | None = None) -> Behaviour:
    fact: Fact[Any] = Fact(None, reason)
    fails_on = FailsOn(fact, fact, fact, fact)
    return Behaviour(iterates=fact, tolerance=fact, fails_on=fails_on, comparison=comparison)


def _usual_interpreter(path: str, data: bytes) -> tuple[str, ...]:
    is_test_file = (
        path.endswith(".py") and re.search(rb"(?m)^[ \t]*(async )?def test", data) and b"__main__" not in data
    )
    return ("pytest",) if is_test_file and b"sys.argv" not in data and "test" in path else shebang(path, data)


def behaviour(
    tree: Tree,
    path: str,
    args: tuple[str, ...] | None,
    env: Environment,
    cwd: str | None,
    interpreter: tuple[str, ...],
) -> Behaviour:
    if (args, env, cwd, interpreter) == (None, (), None, ()) and (quick := glance(tree, path).runner):
        return quick
    try:
        interpreter = interpreter or _usual_interpreter(path, tree.read(path))
    except Unreadable as refusal:
        return _unknown(Evidence(path, None, refusal.reason))
    program = posixpath.basename(interpreter[0]) if interpreter else ""
    if not (program in SHELLS or program == "pytest" or is_python(program)):
        return _unknown(Evidence(path, None, "only shell and Python scripts are read"))
    return _described(Search(Player(tree, path, env, interpreter), args, cwd))


class Glance(Struct, frozen=True):
    runner: Behaviour | None  # with its defaults; None unless the script soon shows itself to be a runner
    steps: int = 0


@memo
def glance(tree: Tree, path: str) -> Glance:
    found = cues.many(tree, [path])[path]
    if isinstance(found, Unreadable) or not found.language:
        return Glance(None)
    player = Player(tree, path, (), _usual_interpreter(path, tree.read(path)), _PATIENCE[found.language])
    player.longest = _LONGEST_TRIAL
    search = Search(player, None, None)
    runner = _described(search) if not search.gave_up and _is_runner(search) else None
    return Glance(runner, MAX_STEPS_IN_ALL - player.steps)


def _is_runner(search: Search) -> bool:
    """An installer checks a download, and a release script a version. Neither has references."""
    traces = [outcome.trace for outcome in ([search.baseline] if search.baseline else search.attempts)]
    if search.baseline and any(start.runtime for start in traces[0].runs.values()):
        return True
    return any(
        is_golden(search.player.path, *found) for trace in traces for found in trace.comparisons.items()
    )


def _described(search: Search) -> Behaviour:
    if search.baseline is None:
        sites = [each.site for outcome in search.attempts for each in outcome.trace.comparisons.values()]
        return _unknown(search.why_not(), evidence(sites[0], "the comparison") if sites else None)
    study = Study(search, search.baseline)
    tree, path = study.tree, study.path
    trace = study.steady.trace
    iterates, scenes = iterated(study)
    tolerance, metric = tolerance_of(study)
    marker = engagement.marker(study)
    fails_on = FailsOn(
        failures.on_mismatch(study),
        failures.on_render_failure(study),
        failures.on_missing_reference(study),
        engagement.on_missing_marker(study, marker),
    )
    comparison = next(iter(with_references(trace).values()), None)
    judge = comparison.judge if comparison else ""
    return Behaviour(
        iterates=iterates,
        tolerance=tolerance,
        fails_on=fails_on,
        scenes=scenes,
        tolerances=tolerances_of(study) if tolerance.value == "per-scene" else (),
        metric=metric,
        tolerance_override=override_of(study, tolerance.value),
        comparison=evidence(comparison.site, "the comparison") if comparison else None,
        judge=judge,
        judge_imports=tuple(sorted({*comparison.imports, *trace.imports})) if comparison else (),
        calls=tuple(each for each in {**trace.scripts, judge: None} if each != path and tree.exists(each)),
        marker=marker,
        bypasses=engagement.bypasses(study, marker) if fails_on.missing_marker.value else (),
        **engagement.runtime_facts(study),
    )
