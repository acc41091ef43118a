"""Runs of test suites as evidence: the reports that `--results` names, and the records of earlier ones."""

import contextlib
from collections.abc import Sequence
from datetime import date, timedelta

from claimcheck.cache.remember import memo
from claimcheck.errors import ClaimcheckError, Unreadable
from claimcheck.evidence import digests
from claimcheck.evidence.names import words
from claimcheck.evidence.records import suite_records
from claimcheck.evidence.runs.extent import declared, with_extent
from claimcheck.evidence.runs.reports import Report, measure, read_report
from claimcheck.inventory.counters.frameworks import frameworks_of
from claimcheck.model.run import Measured, Run, SuiteRecord
from claimcheck.model.source import Evidence
from claimcheck.tree import globs
from claimcheck.tree.base import Tree
from claimcheck.tree.results import ResultsFile

# Some file systems keep no finer times.
_SLACK_SECONDS = 1


def _is_source(path: str) -> bool:
    return bool(frameworks_of(path))


def _committed_since(tree: Tree, timestamp: str) -> str:
    """Copying a report renews its file's time, and not the one in it. That may be of any time zone."""
    history = tree.history
    with contextlib.suppress(ValueError, OverflowError):
        latest = str(date.fromisoformat(timestamp[:10]) + timedelta(days=1))
        if history and (head := history.commit(history.head)) and head.date > latest:
            commits = history.changes("", _is_source).commits
            return next((f"the commit of {one.date}" for one in commits[:1] if one.date > latest), "")
    return ""


def newer_than(tree: Tree, files: Sequence[ResultsFile], reports: Sequence[Report]) -> str:
    """Return a source file or a commit that came after one of the reports, if any did."""
    oldest = min(file.written for file in files) + _SLACK_SECONDS
    sources = (path for path in filter(_is_source, tree.paths) if tree.stamp(path))
    newer = next((path for path in sources if (tree.written(path) or 0) > oldest), "")
    return newer or _committed_since(
        tree, min((one.timestamp for one in reports if one.timestamp), default="")
    )


@memo
def given(tree: Tree) -> Run | None:
    """Return what `--results` shows. A damaged report ends the command, whatever the claims are."""
    if not (files := tree.results):
        return None
    try:
        reports = [read_report(file.name, file.data) for file in files]
    except Unreadable as refusal:
        raise ClaimcheckError(str(refusal)) from None
    newer = newer_than(tree, files, reports)
    run = Run(
        name=files[0].name if len(files) == 1 else f"the run in {len(files)} reports",
        where=tuple(Evidence("", None, f"the report {file.name}") for file in files[:3]),
        measured=measure(reports),
        aged=newer and f"it is older than {newer}",
    )
    return with_extent(tree, run)


def tests_digest(tree: Tree) -> str:
    return digests.digest(ascii({path: digests.file_digest(tree, path) for path in declared(tree)}).encode())


def code_digest(tree: Tree, imported: Sequence[str]) -> str:
    return digests.code_digest(tree, tuple(map(globs.escape, imported)))


def _of_record(tree: Tree, path: str, record: SuiteRecord, is_of_today: bool) -> Run:
    day = record.date[:10]
    outdated = is_of_today and record.tests != tests_digest(tree)
    has_moved = is_of_today and not outdated and record.code != code_digest(tree, record.imported)
    run = Run(
        name=f"the record of {day}",
        where=(Evidence(path, None, f"a run of {record.suite}, recorded on {day}"),),
        measured=record.measured,
        called=tuple(words(record.suite.lower())),
        aged="the tests have changed since" if outdated else "code has changed since" * has_moved,
        outdated=outdated,
    )
    return with_extent(tree, run) if is_of_today else run


def _together(tree: Tree, runs: Sequence[Run]) -> Run:
    """Suites that share a file are runs of it in several places, of which the worst counts."""
    each = (pair for run in runs for pair in run.measured.groups.items())
    measured = Measured(
        groups=dict(sorted(each, key=lambda pair: (pair[1].failed + pair[1].disputed, pair[1].total))),
        failures=tuple(name for run in runs for name in run.measured.failures),
    )
    where = tuple(line for run in runs for line in run.where)
    return with_extent(tree, Run(name=f"the run in {len(runs)} records", where=where, measured=measured))


@memo
def recorded(tree: Tree, of_coverage: bool, day: str = "") -> tuple[Run, ...]:
    """Return each suite's best record, of today or of that day, after all of them together."""
    valid = [(path, one) for path, one in suite_records(tree).items() if isinstance(one, SuiteRecord)]
    best: dict[str, Run] = {}
    for path, one in sorted(valid, key=lambda pair: pair[1].date, reverse=True):
        is_open = one.suite not in best or best[one.suite].aged
        if (
            is_open
            and one.date.startswith(day)
            and (one.measured.coverage if of_coverage else one.measured.groups)
        ):
            # After a change is undone, an older record is the one that speaks for the tree.
            run = _of_record(tree, path, one, not day)
            best[one.suite] = best.get(one.suite, run) if run.aged else run
    runs = sorted(best.values(), key=lambda run: bool(run.aged))
    fresh = [run for run in runs if not run.aged]
    return (*([_together(tree, fresh)] if len(fresh) > 1 and not (of_coverage or day) else ()), *runs)


def runs(tree: Tree, of_coverage: bool = False) -> tuple[Run, ...]:
    """Return the runs that may speak for the tree, the one for all of its tests first."""
    run = given(tree)
    has_it = run and (run.measured.coverage if of_coverage else run.measured.groups)
    kept = recorded(tree, of_coverage)
    return (run, *kept) if run and has_it else kept
