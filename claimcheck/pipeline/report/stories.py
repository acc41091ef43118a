"""When a claim was written, and which commit made it false."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from claimcheck import prose
from claimcheck.cache.remember import memo
from claimcheck.config.load import load_config
from claimcheck.evidence.records import compare, find_corpus, records
from claimcheck.inventory import counters
from claimcheck.inventory.counters.wording import home
from claimcheck.kinds.count import binding as count
from claimcheck.kinds.count.bound import Match
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.result import binding as result
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.model.assessment import Assessment, Verdict
from claimcheck.model.claim import Claim, Kind
from claimcheck.model.counter import Counter, CTests, Files, Folders, Tests
from claimcheck.model.history import Cut
from claimcheck.model.report import Event, Story
from claimcheck.model.source import Place
from claimcheck.model.stated import StatedValue
from claimcheck.pipeline.assess import assess, kind_of
from claimcheck.pipeline.report.went_stale import Test, when_it_went_stale
from claimcheck.pipeline.verdicts import assessments
from claimcheck.reader.documents import document
from claimcheck.surveys.facts import gather as facts
from claimcheck.surveys.facts.findings import assess as assess_value
from claimcheck.tree.base import Tree

_CUTS: dict[Cut, str] = {
    "": "its wording could not be followed through history",
    "shallow": "it is older than what this clone holds",
    "bound": "it is older than the commits that are searched",
}
_NO_TEST = Event("unknown", reason="its evidence cannot be read at earlier commits")
_NEAR = 0.1
_NEXT_WORD = re.compile(r"[^\w\n]{0,4}\w{1,30}")


def claim_at(tree: Tree, place: Place, kind: Kind) -> Claim | None:
    """Return None for a value that a declared fact's `says` found, which may stand in any file."""
    claims = document(tree, place.path).claims if prose.readable(place.path) else ()
    return next((claim for claim in claims if claim.place == place and kind_of(claim) == kind), None)


@memo
def story(tree: Tree, place: Place, kind: Kind, verdict: Verdict) -> Story:
    stated = next((one for one in facts.gather(tree).values if one.place == place), None)
    claim = None if stated else claim_at(tree, place, kind)
    written = when_written(tree, place, claim)
    history = tree.history
    # A gate that is not enforced today is unsupported, whether or not it once was.
    may_have_held = verdict == "unsupported" and kind == "gate"
    if not (history and (verdict == "stale" or may_have_held)):
        return Story(written)
    test = _claim_test(tree, claim, written) if claim else _fact_test(tree, stated) if stated else None
    broken = when_it_went_stale(history, written, test) if test else _NO_TEST
    return Story(written, None if may_have_held and broken.state not in ("found", "uncommitted") else broken)


def when_written(tree: Tree, place: Place, claim: Claim | None) -> Event:
    if isinstance(claim, CountClaim):
        phrase, number = claim.phrase, claim.written
    else:
        text = tree.text(place.path)
        number = text[place.start : place.end].partition("\n")[0]
        following = _NEXT_WORD.match(text, place.start + len(number))
        phrase = number + (following[0] if following else "")
    if not number.strip():
        return Event("unknown", reason=_CUTS[""])
    origin = tree.origin(place.path, place.line, phrase, number)
    return Event(origin.state, origin.commit, _CUTS[origin.cut] if origin.state == "unknown" else "")


def _claim_test(tree: Tree, claim: Claim, written: Event) -> Test | None:
    found = next(one for one in assessments(tree) if (one.place, one.kind) == (claim.place, kind_of(claim)))
    if isinstance(claim, ResultClaim):
        return _result_test(tree, claim)
    if isinstance(claim, CountClaim):
        if match := counter_of(tree, claim, found):
            test = _count_test(claim, match, _error(tree, claim, match, written))
            if isinstance(match.counter, CTests) and not test.home:
                return test._replace(home=_registered_in(tree, match.counter))
            return test
        if found.actual is None:  # it conflicts with another statement, and nothing was counted
            return None
    return _verdict_test(claim, found)


def counter_of(tree: Tree, claim: CountClaim, found: Assessment) -> Match | None:
    """A statement that another one bound takes that one's counter."""
    alike = (one for one in assessments(tree) if one.kind == "count" and one.subject == found.subject)
    for one in (found, *alike):
        other = claim_at(tree, one.place, "count")
        bound = count.bind(tree, other) if isinstance(other, CountClaim) else None
        if bound and bound.match and bound.match.counter and bound.match.subject == found.subject:
            return bound.match if other == claim else replace(bound.match, then=None)
    return None


def _counting(counter: Counter, is_right: Callable[[int], bool], offset: int = 0) -> Test:
    def value(past: Tree) -> int | None:
        counted = counters.count(past, counter).value
        return None if counted is None else counted + offset

    def is_true(past: Tree) -> bool | None:
        counted = value(past)
        return None if counted is None else is_right(counted)

    return Test(is_true, home(counter), value, _is_cheap(counter))


def _registered_in(tree: Tree, counter: CTests) -> str:
    """Return the one file that registers them all, if any: reading a whole project at a commit is slow."""
    from claimcheck.evidence.cmake import registrations

    total = counters.count(tree, counter).value
    files = dict.fromkeys(test.path for test in registrations(tree).tests)
    return next(
        (path for path in files if counters.count(tree, replace(counter, under=path)).value == total), ""
    )


def _is_cheap(counter: Counter) -> bool:
    lists = isinstance(counter, Folders) or (isinstance(counter, Files) and not counter.containing)
    return bool(home(counter)) and (lists or hasattr(counter, "file"))


def _error(tree: Tree, claim: CountClaim, match: Match, written: Event) -> int:
    """A static count is often off by a constant, and the claim is then stale because the count moved."""
    then, history = match.then, tree.history
    if then is None and isinstance(match.counter, Tests) and history and written.commit:
        then = counters.value_at(history, match.counter, written.commit.id).value
        then = then if then and abs(then - claim.value) <= _NEAR * claim.value else None
    return 0 if then is None or match.certain or claim.holds(then) else then - claim.value


def _count_test(claim: CountClaim, match: Match, error: int) -> Test:
    lag = float("inf") if match.max_lag is None else match.max_lag

    def is_right(value: int) -> bool:
        return claim.holds(value - error) and abs(value - claim.value) <= lag

    assert match.counter
    return _counting(match.counter, is_right, match.offset)


def _result_test(tree: Tree, claim: ResultClaim) -> Test | None:
    """A result ages with the record that agreed with it; failing that, with its denominator."""
    bound = result.bind(tree, claim)
    if not bound or len({case.corpus for case in bound.cases}) != 1:
        return None
    seen = [one for case in bound.cases for one in case.observations if one.origin == "record"]
    agreeing = {one.place.path for one in seen if one.says(claim.figure, claim.tolerance)}
    if agreeing:
        return _record_test(tree, agreeing, {one.place.path for one in seen})
    corpus, total = find_corpus(tree, bound.cases[0].corpus), claim.figure.total
    if corpus is None or total in (None, len(corpus.scenes)) or any(case.is_subset for case in bound.cases):
        return None
    return _counting(Files(corpus.scene_glob), lambda size: size == total)


def _record_test(tree: Tree, agreeing: set[str], of_lane: set[str]) -> Test:
    stored = {path: record for path, record in records(tree).items() if path in of_lane}

    def is_backed(past: Tree) -> bool | None:
        newest = next(filter(past.exists, stored), None)
        if newest is None:
            return None
        drift = compare(past, stored[newest])
        return newest in agreeing and replace(drift, code=False).fresh and not drift.uncovered

    return Test(is_backed)


def _verdict_test(claim: Claim, found: Assessment) -> Test:
    """Judge today's sentence by an earlier tree."""

    def is_supported(past: Tree) -> bool | None:
        then = assess(past, claim)
        if then is None or then.subject != found.subject:
            return None
        return {"supported": True, "stale": False, "unsupported": False}.get(then.verdict)

    return Test(is_supported)


def _fact_test(tree: Tree, stated: StatedValue) -> Test:
    fact = load_config(tree).facts[stated.fact]

    def is_right(past: Tree) -> bool | None:
        tally = counters.count(past, fact.source)
        actual = tally.text if tally.value is None else str(tally.value + fact.offset)
        return assess_value(replace(stated, actual=actual)).verdict == "supported" if actual else None

    return Test(is_right, home(fact.source), is_cheap=_is_cheap(fact.source))
