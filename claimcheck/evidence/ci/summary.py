"""The table as a person reads it: one row for each check, with the legs of its matrix put together."""

from __future__ import annotations

from collections.abc import Iterable

from claimcheck.evidence.ci import branches, fails, paths, pipeline
from claimcheck.evidence.ci.facts import any_of
from claimcheck.evidence.ci.toolchains import FORCED
from claimcheck.evidence.ci.tools import named
from claimcheck.evidence.runners import find_runners
from claimcheck.inventory.settings.comparisons import suite_comparisons
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import command_of, tests_of
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Start
from claimcheck.model.corpus import Suite
from claimcheck.model.gates import Check, GoldenSuite
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

MAX_CALLS = 3  # of one line, whose failure is followed


def checks(tree: Tree) -> list[Check]:
    lines: dict[object, list[Command]] = {}
    for command in pipeline(tree).commands:
        if set(command.kinds) - {"build"}:
            step, where = command.step, command.where
            name = command.tool or command.program
            key = (step.workflow, step.job, where.path, where.line, name, command.counts.value)
            lines.setdefault(key, []).append(command)
    return [_check(tree, commands) for commands in lines.values()]


def _check(tree: Tree, commands: list[Command]) -> Check:
    live = [each for each in commands if any(start.runs.value is not False for start in each.step.starts)]
    first = (live or commands)[0]
    starts = (start for each in live for start in each.step.starts if start.runs.value is not False)
    events = _distinct(map(_event, starts))
    is_any_push = any(each.partition("[")[0] == "push" for each in events)
    calls = list({each.shells: each for each in live or commands}.values())[:MAX_CALLS]
    return Check(
        workflow=first.step.workflow,
        job=first.step.job,
        command=" ".join(first.argv).replace(f"{ROOT}/", "").replace(UNKNOWN, "?"),
        kinds=first.kinds,
        where=first.where,
        events=tuple(each for each in events if not (is_any_push and each.startswith(("tag", "push(")))),
        systems=_distinct(each.step.os or "?" for each in live),
        toolchains=_distinct(name for each in live for name in _toolchain(each)),
        runs=any_of(each.runs for each in commands),
        can_fail=any_of(fails(tree, each, mismatch=True) for each in calls),
        chain=first.chain,
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _event(start: Start) -> str:
    """As in "push(main)", "schedule(0 3 * * *)" or "pull_request[paths]?"."""
    is_any = branches.passes(start.branches, branches.OTHER)
    detail = start.cron or ("" if is_any else ",".join(each for each in start.branches if each[:1] != "!"))
    marks = "[paths]" * bool(start.paths) + "?" * (not start.runs.value)
    return start.event + f"({detail})" * bool(detail) + marks


def _toolchain(command: Command) -> list[str]:
    language = named(command.tool).language if command.tool else ""
    versions = (
        each for each in command.step.toolchain if language in ("", each[0]) and FORCED not in each[0]
    )
    return [f"{name} {version.replace(UNKNOWN, '?')}" for name, version in versions]


def unread(tree: Tree) -> list[Evidence]:
    """Return what may run checks that the table does not show."""
    gaps = (gap for gap in pipeline(tree).gaps if gap.is_wide)
    live = (gap.evidence for gap in gaps if not gap.within or gap.within.runs.value is not False)
    return list({each.note: each for each in live}.values())


def golden_suites(tree: Tree) -> list[GoldenSuite]:
    """A corpus that a runner goes through has that runner's row instead."""
    found = []
    for suite in suites(tree):
        tests = tests_of(tree, suite)
        if tests and (suite.convention or set(tests).isdisjoint(find_runners(tree))):
            reach = paths.of_any(tree, tests, tests[0])
            own = (suite.name, len(suite.references), tests, command_of(tree, suite))
            found.append(GoldenSuite(*own, _tolerances(tree, suite), reach.runs, reach.blocks))
    return found


def _tolerances(tree: Tree, suite: Suite) -> tuple[str, ...]:
    """A zero may be a default that another allowance overrides."""
    allowed = [each for found in suite_comparisons(tree, suite) for each in found.allowances]
    given = (each for each in allowed if each.value != 0)
    shown = ("?" if each.value is None else f"{each.value:g} {each.metric}".strip() for each in given)
    return _distinct(shown) or ("0",) * bool(allowed)
