"""Keeping the reports of a test suite's run as a record."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from claimcheck.errors import ClaimcheckError
from claimcheck.evidence import runs
from claimcheck.evidence.records import SUITES, file_name
from claimcheck.evidence.runs.reports import measure, read_report
from claimcheck.model.run import SuiteRecord, added
from claimcheck.oracle.importing import shown_path
from claimcheck.oracle.privacy import Scrubber
from claimcheck.oracle.recording import moment, store
from claimcheck.tree.base import Tree
from claimcheck.tree.results import read_results


def record_suite(tree: Tree, names: Sequence[str], suite: str) -> tuple[str, SuiteRecord]:
    """Write the record, and return it with its path."""
    start = tree.repository.start
    files = read_results(start, names)
    reports = [read_report(file.name, file.data) for file in files]
    # The digests come from today's files, which would make an old result look fresh.
    if newer := runs.newer_than(tree, files, reports):
        raise ClaimcheckError(f"{newer} is newer than the report, so that is not of it; run the tests again")
    # A CI job is often called after its folder of tests, and a name that is in the tree is no secret.
    listing = "\n".join(tree.paths)
    scrub = Scrubber(tree.root, {name: value for name, value in os.environ.items() if value not in listing})
    measured = measure(reports)
    groups = sorted(((scrub(name), one) for name, one in measured.groups.items()), key=itemgetter(0))
    imported = tuple(shown_path(tree, os.path.join(start, file.name)) for file in files)
    record = SuiteRecord(
        version=1,
        suite=suite,
        date=moment(datetime.fromtimestamp(min(file.written for file in files), UTC)),
        imported=imported,
        tests=runs.tests_digest(tree),
        code=runs.code_digest(tree, imported),
        measured=replace(
            measured,
            groups={name: added(one for _, one in same) for name, same in groupby(groups, key=itemgetter(0))},
            failures=tuple(map(scrub, measured.failures)),
        ),
    )
    path = f"{SUITES}/{file_name(suite)}/{record.date.replace(':', '')}.json"
    store(tree.root, path, record)
    return path, record
