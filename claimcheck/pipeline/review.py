"""Every finding of one tree, with what hides it. It is remembered whole, so a repeat does none of this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from claimcheck.cache.remember import memo, rechecks
from claimcheck.cache.sharing import Job, share
from claimcheck.config.load import load_config
from claimcheck.model.assessment import Assessment, Finding, Verdict
from claimcheck.model.identity import Identity
from claimcheck.model.outcome import Entry, Review
from claimcheck.pipeline.assess import SURVEYS, SURVEYS_OF_DOCUMENTS, SURVEYS_OF_PROGRAMS, survey
from claimcheck.pipeline.baseline import Pairing, lapsed, read_baseline
from claimcheck.pipeline.doubts import Doubts
from claimcheck.pipeline.excerpts import excerpts
from claimcheck.pipeline.fixable import withhold_fixes
from claimcheck.pipeline.skipped import skipped_files
from claimcheck.pipeline.suppress import Suppressions
from claimcheck.pipeline.verdicts import assessments
from claimcheck.prose import is_document
from claimcheck.reader.documents import Scope, candidates, documents, is_excluded
from claimcheck.reader.outlines import checked_outlines, reading_jobs
from claimcheck.tree.base import Tree

_ITEM_LINES = 6  # from one item of a list to the next
_FEW_BATCHES = 18
_BELOW_THE_READER = ("claimcheck.tree.", "claimcheck.inventory.", "claimcheck.evidence.")


def make_review(tree: Tree, use_baseline: bool, scope: Scope) -> Review:
    """Within its `scope` it equals the whole review. It holds whatever else happened to be found."""
    if tree.results:  # a damaged report is an error even if no claim needs it
        from claimcheck.evidence.runs import given

        given(tree)
    surveys = _surveys(tree, scope)
    if not (scope or tree.is_apart):
        share(tree, _early_jobs(tree, surveys))
    read = checked_outlines(tree, scope)
    claims = assessments(tree, scope)
    skipped = skipped_files(tree, read, scope)
    doubts = Doubts(tree, read, claims)

    suppressions = Suppressions(tree, read)
    entries = [_entry(found, suppressions, one) for found, one in _distinct(claims)]
    entries += _entries(tree, [found for name in surveys for found in _survey(tree, name)], suppressions)
    entries += _entries(tree, list(suppressions.idle_comments(doubts)), suppressions)
    if not scope:
        entries += _entries(tree, list(suppressions.idle_entries(doubts)), suppressions)

    baseline = Pairing(read_baseline(tree) if use_baseline else (), entries)
    if scope and not baseline.is_exact:  # a finding elsewhere may have a better right to an entry
        return make_review(tree, use_baseline, ())
    # What this run could not judge, it cannot call mended.
    unread, idle = {one.path for one in skipped}, {} if scope else baseline.idle
    unseen = {
        at: one
        for at, one in idle.items()
        if tree.own(one.path) in unread or one.sentence in doubts.sentences
    }
    unused = lapsed(tree, {at: one for at, one in idle.items() if at not in unseen})
    entries = [*baseline.entries, *_entries(tree, unused, suppressions)]

    excluded = _excluded(tree, scope)
    unread.update(excluded)
    return Review(
        entries=_finish(tree, entries),
        skipped=tuple(skipped),
        files=tuple(path for path in documents(tree, scope) if path not in unread),
        excluded=tuple(excluded),
        verdicts=_tally(claims),
        cut_short=tuple(one.place.path for one in claims if one.cut_short),
        history=doubts.history,
        unseen=tuple(unseen.values()),
    )


def review_change(tree: Tree, findings: Sequence[Finding]) -> tuple[Entry, ...]:
    """Treat the findings about a change like any others, except that no baseline can know them."""
    suppressions = Suppressions(tree, checked_outlines(tree))
    return _finish(tree, _entries(tree, findings, suppressions))


def _early_jobs(tree: Tree, surveys: Sequence[str]) -> list[Job]:
    """Return the reading, and work on the evidence that can go on beside it."""
    reading = reading_jobs(tree)
    if len(reading) < _FEW_BATCHES:
        return reading and [*reading, *rechecks(tree, *_BELOW_THE_READER)]
    return [*(partial(_survey, tree, name) for name in surveys), partial(_index_names, tree), *reading]


def _index_names(tree: Tree) -> None:
    """Every process that links counts needs this, so it is made once, beforehand."""
    from claimcheck.inventory.counters.index import prepare

    prepare(tree)


def _surveys(tree: Tree, scope: Scope) -> Sequence[str]:
    if tree.is_apart:
        return SURVEYS_OF_DOCUMENTS
    is_prose = scope and all(is_document(path) and tree.exists(path) for path in scope)
    return [name for name in SURVEYS if not (is_prose and name in SURVEYS_OF_PROGRAMS)]


@memo
def _survey(tree: Tree, name: str) -> tuple[Finding, ...]:
    return survey(name, tree)


@memo
def _excluded(tree: Tree, scope: Scope) -> list[str]:
    return [path for path in candidates(tree, scope) if is_excluded(tree, path)]


def _distinct(claims: Sequence[Assessment]) -> Iterator[tuple[Finding, Assessment]]:
    """Yield their findings, each fault once.

    Where a threshold does not exist, that nothing enforces it is the same fault. So is each item of a list
    of what a missing workflow runs.
    """
    absent = {
        (one.place.path, one.text, one.subject)
        for one in claims
        if one.kind == "tolerance" and one.verdict == "unsupported"
    }
    last_said: dict[tuple[object, ...], int] = {}
    for one in claims:
        if not one.finding or (one.kind == "gate" and (one.place.path, one.text, one.subject) in absent):
            continue
        fault = one.place.path, one.subject, one.stated
        is_said = fault in last_said and one.place.line - last_said[fault] <= _ITEM_LINES
        if one.finding.rule == "missing-gate":
            last_said[fault] = one.place.line
        if not is_said:
            yield one.finding, one


def _entry(finding: Finding, suppressions: Suppressions, claim: Assessment | None = None) -> Entry:
    return Entry(finding, claim.kind if claim else None, hidden_by=suppressions.hider(finding))


def _entries(tree: Tree, findings: Iterable[Finding], suppressions: Suppressions) -> list[Entry]:
    return [_entry(one, suppressions) for one in findings if not is_excluded(tree, one.place.path)]


def _finish(tree: Tree, entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Sort the entries, and give each its configured severity, its excerpt and its occurrence."""
    levels = load_config(tree).severity
    entries = withhold_fixes(tree, sorted(entries, key=lambda entry: entry.order))
    lines = excerpts(tree, (entry.finding.place for entry in entries if not entry.hidden_by))
    seen: Counter[Identity] = Counter()
    finished = []
    for entry in entries:
        finding = entry.finding
        level = levels.get(finding.rule, finding.severity)
        if level != "off":
            finding = replace(finding, severity=level)
        identity = Identity.of(finding)
        excerpt = None if entry.hidden_by else lines.get(finding.place)
        finished.append(replace(entry, finding=finding, excerpt=excerpt, occurrence=seen[identity]))
        seen[identity] += 1
    return tuple(finished)


def _tally(claims: Sequence[Assessment]) -> dict[str, dict[Verdict, int]]:
    tallies: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)
    for one in claims:
        tallies[one.place.path][one.verdict] += 1
    return {path: dict(tally) for path, tally in tallies.items()}
