"""Whether a run is of all of a tree's tests, as far as reading them can tell."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.evidence.junit import UNNAMED_FILE
from claimcheck.inventory.code import JS_SUFFIXES, suffix
from claimcheck.inventory.counters.frameworks import FileTests
from claimcheck.inventory.counters.suites import test_files
from claimcheck.inventory.suites.testers import content
from claimcheck.model.counter import Tests
from claimcheck.model.run import Outcomes, Run
from claimcheck.tree.base import Tree

_SEPARATOR = re.compile(r"[./\\$:+ ]")
_SKIPS = re.compile(rb"(?i)skip|todo|fixme|maybe|(?:run|it|test|describe)If|\bx(?:it|test|describe)\b")


def _fewest(tests: FileTests) -> int:
    if tests.framework == "rust":  # nextest omits ignored tests and doctests
        return max(tests.functions - tests.skipped, 0)
    return tests.cases if tests.exact else tests.functions


@memo
def declared(tree: Tree) -> dict[str, int]:
    """Return the fewest tests that a run of each test file can report."""
    apart = vocabulary("scores")["folders apart"]
    return {
        path: _fewest(tests)
        for path, tests in test_files(tree, Tests()).items()
        if tests.cases and apart.isdisjoint(path.split("/")[:-1])
    }


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]


def _missing_ctests(tree: Tree, groups: Mapping[str, Outcomes]) -> tuple[int | None, str] | None:
    """Return nothing unless it is CTest's report, in which one test may be a whole program of them."""
    if not tree.exists("CMakeLists.txt") or any(one.total > 1 for one in groups.values()):
        return None
    from claimcheck.evidence.cmake import registrations

    known = registrations(tree)
    absent = [test for test in known.tests if test.name not in groups]
    if len(absent) == len(known.tests):
        return None
    if certain := {test.name: test.path for test in absent if not (test.guards or test.many)}:
        return len(certain), min(certain.values())
    return 0 if known.complete and not absent else None, ""


def _by_name(files: Mapping[str, int], groups: Mapping[str, Outcomes]) -> tuple[int, str]:
    """Most runners name each test's file or class. Tests that name none are set against the files left."""
    stems = {_stem(path) for path in files}
    ran: Counter[str] = Counter()
    for group, outcomes in groups.items():
        names = (_stem(group), *reversed(_SEPARATOR.split(group)))
        ran[next((name for name in names if name in stems), "")] += outcomes.total
    owed: Counter[str] = Counter()
    for path, count in files.items():
        owed[_stem(path) if _stem(path) in ran else ""] += count
    short = owed - ran
    lacking = (path for path in files if (_stem(path) if _stem(path) in ran else "") in short)
    return short.total(), next(lacking, "") if set(ran) != {""} else ""


def _in_absent_groups(files: Mapping[str, int], groups: Mapping[str, Outcomes]) -> int:
    """Jest has a group for each file, and Go for each folder. Their subtests would make up for one."""
    if all(UNNAMED_FILE in group for group in groups):
        return sum(sorted(files.values())[: max(len(files) - len(groups), 0)])
    ran = {f"/{group}".rpartition("/")[2] for group in groups}
    packages = ((path.split("/")[-2:-1], count) for path, count in files.items() if path.endswith(".go"))
    return sum(count for folder, count in packages if not ran.issuperset(folder))


def _is_filtered(tree: Tree, files: Mapping[str, int], groups: Mapping[str, Outcomes]) -> bool:
    """JavaScript's runners report what `-t` left out as skipped, in files that skip nothing themselves."""
    skipping = sum(one.skipped > 0 for one in groups.values())
    if not skipping or not all(suffix(path) in JS_SUFFIXES for path in files):
        return False
    return skipping > sum(bool(_SKIPS.search(content(tree, path))) for path in files)


def with_extent(tree: Tree, run: Run) -> Run:
    """Add how many tests the run lacks, and a file that has some of them."""
    if not (groups := run.measured.groups):
        return run
    if found := _missing_ctests(tree, groups):
        return replace(run, missing=found[0], lacks=found[1])
    if not (files := declared(tree)):
        return run
    left_out = run.measured.outcomes.skipped if _is_filtered(tree, files, groups) else 0
    if left_out:
        groups = {name: replace(one, skipped=0) for name, one in groups.items()}
    short, where = _by_name(files, groups)
    missing = max(short, _in_absent_groups(files, groups), left_out)
    return replace(run, measured=replace(run.measured, groups=groups), missing=missing, lacks=where)
