"""Finds the checks that cannot fail. The table is read only where a file's text suggests one."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.evidence import ci
from claimcheck.evidence.ci.settings import CONVENTIONS, may_hold
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import tests_of
from claimcheck.model.gates import IdleCheck
from claimcheck.model.when import When
from claimcheck.reader.genre import is_foreign
from claimcheck.surveys.ci import matrices, suspects
from claimcheck.tree.base import Tree

_FLOOR_FILES = tuple(CONVENTIONS["coverage"]["files"])
_FLOOR = "fail[-_]under|coverageThreshold|thresholds"
_SKIPPING = r"(?i)skip|ignore|disabled|fixme|\bxit\("
_TEST_FILE = re.compile(r"(?:/test_[^/]*+|(?:[._](?:test|spec)|Test)\.\w++)$")
_MOST_TESTS = 20  # of one suite
_MOST_FOLDERS = 50


@memo
def gather(tree: Tree) -> tuple[IdleCheck, ...]:
    if not (paths := ci.workflow_paths(tree)):
        return ()
    found = [
        each for path in paths for each in (*matrices.unused_axes(tree, path), *_of_workflow(tree, path))
    ]
    found += (*_floors(tree), *_skipped(tree))
    return tuple({(each.where.path, each.where.line): each for each in found}.values())


@memo
def _of_workflow(tree: Tree, path: str) -> tuple[IdleCheck, ...]:
    if not (jobs := suspects.jobs_that_may_lose(tree, path)):
        return ()
    from claimcheck.surveys.ci.verdicts import lost

    return tuple(lost(tree, path, jobs))


def _floors(tree: Tree) -> Iterator[IdleCheck]:
    """Only the root's floors are looked at, and they make one note."""
    names = tree.children("")[1]
    paths = [name for name in names if name.startswith(_FLOOR_FILES) and may_hold(tree, name, _FLOOR)]
    if not paths:
        return
    from claimcheck.evidence.ci.checks import reach_kind
    from claimcheck.evidence.ci.coverage import inert
    from claimcheck.inventory.settings.floors import floors_in

    floors = tuple(floor for path in paths for floor in floors_in(tree, path) if floor.value)
    reasons = [inert(tree, floor.where) for floor in floors]
    if reason := next(filter(None, reasons), None):
        yield IdleCheck("floor", "the coverage floor", reason)
    elif floors and not _may_measure(tree, paths):
        tests = [each for each in reach_kind(tree, "tests").commands if each.tool and each.runs.value]
        if tests and ci.ask(tree, ci.reach_floors(tree, floors), When(event="ever")).runs.value is False:
            where = replace(floors[0].where, note="CI runs the tests, and never applies this coverage floor")
            yield IdleCheck("floor", "the coverage floor", where, tests[0].where)


def _may_measure(tree: Tree, settings: list[str]) -> bool:
    """Where coverage is asked for at all, the floor is seldom idle, and the table is not worth reading."""
    in_ci = (may_hold(tree, path, r"(?m)^[^#\n]*(?<!re)(?<!dis)cov") for path in ci.workflow_paths(tree))
    return any(in_ci) or any(may_hold(tree, path, r"--cov\b") for path in settings)


def _suites(tree: Tree) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield the tests of each golden suite, and of each folder that has several or is the only one."""
    yield from ((each.name, tests_of(tree, each)) for each in suites(tree) if each.convention)
    folders: dict[str, list[str]] = {}
    for path in filter(_TEST_FILE.search, tree.paths):
        folders.setdefault(posixpath.dirname(path), []).append(path)
    for folder, tests in islice(folders.items(), _MOST_FOLDERS):
        if (len(tests) > 1 or len(folders) == 1) and not is_foreign(tests[0]):
            yield folder or ".", tests


def _skipped(tree: Tree) -> Iterator[IdleCheck]:
    for name, tests in _suites(tree):
        if 0 < len(tests) <= _MOST_TESTS and may_hold(tree, tests[0], _SKIPPING):
            from claimcheck.evidence.ci.suites import all_skipped

            marks = [all_skipped(tree, path) for path in tests]
            is_forced = any(may_hold(tree, each, "-ignored") for each in ci.workflow_paths(tree))
            if marks[0] and all(marks) and not is_forced:
                yield IdleCheck("skipped", name, replace(marks[0], note=f"every test of {name} is skipped"))
