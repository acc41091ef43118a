"""The CTests and workflow steps that call a runner, and what it enforces when they do."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable

from msgspec.structs import astuple, replace

from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import blocks, branches, ctests, mentions, pipeline, reach_path
from claimcheck.evidence.ci.facts import any_of, both
from claimcheck.evidence.ci.occasions import CHANGES
from claimcheck.evidence.ci.paths import of_tests
from claimcheck.evidence.ci.suites import runs_file
from claimcheck.evidence.cmake import registrations
from claimcheck.evidence.cmake.properties import failure_counts, success_passes
from claimcheck.evidence.runners import analyse
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.model.behaviour import UNKNOWN, Behaviour, FailsOn
from claimcheck.model.ci import Command, Reach, Start
from claimcheck.model.ctest import Registration, Registrations
from claimcheck.model.gates import Invocation, Runner
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

_EXIT = re.compile(r"\bexit[ (]+(\d{1,3})\b")


def script_runner(tree: Tree, path: str, shown: tuple[str, bytes] | None) -> Runner:
    behaviour, known, reach = analyse(tree, path), registrations(tree, shown), reach_path(tree, path)
    calls = test_calls(tree, known, path)
    steps, compares = step_calls(tree, pipeline(tree).commands, path), behaviour.comparison is not None
    invocations = [
        by_test(tree, test, as_registered(tree, test, command), compares) for test, command in calls
    ]
    invocations += by_steps(tree, [(command, as_called(tree, command, path)) for command in steps], compares)
    names = tuple(dict.fromkeys(test.name for test, _ in calls))
    found = Runner(
        path=path,
        behaviour=behaviour,
        tests=None if _may_have_more_tests(tree, known, path, names) else names,
        in_ci=any_of([reach.runs, *(each.ci_runs for each in invocations)]),
        invocations=tuple(invocations),
        chain=reach.chain,
    )
    return with_path_filters(tree, found, reach)


def test_calls(tree: Tree, known: Registrations, path: str) -> list[tuple[Registration, Command]]:
    """Return the tests that start the script themselves, and not through another script."""
    name = posixpath.basename(path)
    calls = []
    for test in known.tests:
        if name in " ".join(test.command):
            direct = ctests.direct_call(test, path)
            started = [direct] if direct else ctests.started_by(tree, test).commands
            calls += [
                (test, each) for each in started if each.script == path and each.where.path == test.path
            ]
    return calls


def step_calls(tree: Tree, commands: tuple[Command, ...], path: str) -> list[Command]:
    """Return the commands that start the script, or that collect it as a test."""
    collecting = {each for each in commands if each.program == "pytest" and runs_file(tree, each, path)}
    return [each for each in commands if each.script == path or each in collecting]


def _may_have_more_tests(tree: Tree, known: Registrations, path: str, names: tuple[str, ...]) -> bool:
    name = posixpath.basename(path)
    elsewhere = (test for test in known.tests if test.name not in names)
    # A copy in the build folder, or the script behind a program that is not known.
    starts = (
        word for test in elsewhere for word in test.argv[: 3 if UNKNOWN in "".join(test.argv[:2]) else 1]
    )
    if any(word.rpartition("/")[2] == name for word in starts):
        return True
    return ctests.unread_registration(tree, known, path) is not None


def as_called(tree: Tree, command: Command, path: str) -> Behaviour:
    if command.script != path:
        return analyse(tree, path, (), (), None, (command.program,))
    return analyse(tree, path, command.args, command.env, command.cwd, command.interpreter)


def as_registered(tree: Tree, test: Registration, command: Command) -> Behaviour:
    return under_ctest(tree, as_called(tree, command, command.script), test, command)


def under_ctest(tree: Tree, behaviour: Behaviour, test: Registration, command: Command) -> Behaviour:
    facts = (_test_fails(tree, fact, test, command) for fact in astuple(behaviour.fails_on))
    return replace(behaviour, fails_on=FailsOn(*facts))


def _test_fails(tree: Tree, fails: Fact[bool], test: Registration, command: Command) -> Fact[bool]:
    """Turn "the script exits non-zero" into "the test fails"."""
    if fails.value is None:
        return fails
    passed_on = blocks(tree, command).value
    if not fails.value or passed_on is False:
        passes = success_passes(test)
        if not passes.value:
            return passes
        dropped = replace(test.where, note="its command drops the status")
        return Fact(False, dropped) if fails.value else fails
    status = _status(tree, fails.evidence)
    skip = test.properties.get("SKIP_RETURN_CODE", "")
    if status is None and skip and mentions.named_in(tree, (command.script,), skip):
        return Fact(None, replace(test.where, note=f"the script can exit {skip}, which is a skip"))
    kept: Fact[bool] = Fact(passed_on, replace(test.where, note="its command may drop the status"))
    return both(failure_counts(test, status), kept, fails)


def _status(tree: Tree, where: Evidence) -> int | None:
    """Return the exit status that is written on a line, if exactly one is."""
    try:
        line = tree.line(where.path, where.line) if where.line else ""
    except Unreadable:
        return None
    found = _EXIT.findall(line)
    return int(found[0]) if len(found) == 1 else None


def _verdict(behaviour: Behaviour, compares: bool) -> Fact[bool]:
    """A launcher has no mismatch to fail on. `compares` is about the runner, and not about this call."""
    fails = behaviour.fails_on
    is_launcher = not (compares or behaviour.comparison) and fails.mismatch.value is None
    return fails.render_failure if is_launcher else fails.mismatch


def by_test(tree: Tree, test: Registration, behaviour: Behaviour, compares: bool = True) -> Invocation:
    reach = of_tests(tree, [test], f"the CTest {test.name}")
    return Invocation(
        by=test.name,
        kind="ctest",
        where=test.where,
        behaviour=behaviour,
        ci_runs=reach.runs,
        ci_blocks=both(reach.blocks, _verdict(behaviour, compares)),
        labels=test.labels,
        guards=test.guards,
        chain=reach.chain,
    )


def step_name(command: Command) -> str:
    return f"{command.step.workflow}: {command.step.job}: {command.step.name}"


def by_steps(
    tree: Tree, calls: Iterable[tuple[Command, Behaviour]], compares: bool = True
) -> list[Invocation]:
    """Combinations of a matrix that call it alike are one invocation."""
    found = (
        Invocation(
            by=step_name(command),
            kind="workflow",
            where=command.where,
            behaviour=behaviour,
            ci_runs=command.runs,
            ci_blocks=both(blocks(tree, command), _verdict(behaviour, compares)),
            chain=command.chain,
        )
        for command, behaviour in calls
    )
    return list(dict.fromkeys(found))


def _watches(start: Start, path: str) -> bool:
    return all(UNKNOWN in patterns or branches.passes(patterns, path) for patterns in start.paths)


def with_path_filters(tree: Tree, runner: Runner, reach: Reach) -> Runner:
    """A workflow that no change to the runner, its scenes or its references starts runs it only sometimes."""
    steps = dict.fromkeys(command.step for command in reach.commands if command.runs.value is not False)
    changes = (each for step in steps for each in step.starts if each.event in CHANGES)
    starts = [each for each in changes if each.runs.value is not False]
    if not starts:
        return runner
    first = runner.behaviour.scenes[:1]
    pairs = ((scene.path, scene.reference) for corpus in corpora(tree) for scene in corpus.scenes)
    own = (runner.path, *next((pair for pair in pairs if set(first) & set(pair)), first))
    unwatched = tuple(path for path in own if not any(_watches(each, path) for each in starts))
    if unwatched != own:
        return replace(runner, unwatched=unwatched)
    where = replace(starts[0].runs.evidence, note="its path filter leaves out all of the runner's files")
    doubt: Fact[bool] = Fact(None, where)
    calls = tuple(
        replace(call, ci_runs=both(call.ci_runs, doubt), ci_blocks=both(call.ci_blocks, doubt))
        for call in runner.invocations
    )
    return replace(runner, unwatched=unwatched, in_ci=both(runner.in_ci, doubt), invocations=calls)
