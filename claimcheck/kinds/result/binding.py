"""What a result is about: a corpus, a renderer, and the records and reports of its runs."""

from msgspec.structs import replace

from claimcheck.evidence.names import words
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.kinds.result import runs
from claimcheck.kinds.result.bound import BoundResult, Case, Observation, Target
from claimcheck.kinds.result.claim import ResultClaim, RunClaim
from claimcheck.kinds.result.conditions import conditions
from claimcheck.kinds.result.corpus import corpus_of, is_close, is_of_whole, named_corpus
from claimcheck.kinds.result.observations import misquoted, observed, reported
from claimcheck.kinds.result.reports import with_drift, with_environment
from claimcheck.kinds.result.targets import known_targets, targets
from claimcheck.linking.places import resolve
from claimcheck.model.claim import NOT_ASSERTED
from claimcheck.model.corpus import Corpus
from claimcheck.model.counter import Files
from claimcheck.model.history import Commit
from claimcheck.model.source import Evidence
from claimcheck.reader.documents import excerpt
from claimcheck.tree.base import Tree


def not_asserted(claim: RunClaim) -> str:
    return NOT_ASSERTED.get(claim.stance, "")


def _size_at(tree: Tree, corpus: Corpus, commit: Commit | None) -> int | None:
    from claimcheck.inventory.counters import count

    return count(tree.at(commit.id), Files(corpus.scene_glob)).value if commit else None


def _first_written(tree: Tree, claim: ResultClaim) -> Commit | None:
    place = (claim.total_slot or claim).place
    if not place.path or claim.total_slot is None:
        return None
    start = min(claim.place.start, place.start)
    text = excerpt(tree, place.path, start, place.end + 30)
    before = text[: place.start - start].rpartition("\n")[2]
    after = " ".join(text[place.start - start :].partition("\n")[0].split(" ")[:2])
    return tree.origin(place.path, place.line, before + after, claim.total_slot.written).commit


def _cited(tree: Tree, claim: ResultClaim) -> tuple[str, ...]:
    paths = (resolve(tree, claim.place.path, name) for name in claim.cites if claim.attributed)
    return tuple(filter(None, paths))


def _misquoted(tree: Tree, claim: ResultClaim, cited: tuple[str, ...]) -> tuple[Observation, ...]:
    if claim.tolerance is None and not cited:
        return ()
    copies = [one for one in observed(tree, replace(claim, cites=())) if one.target.key]
    # A renderer's own report is the source, and a diary's entry may be a run of its own.
    quoting = [
        one
        for one in copies
        if cited or (one.target.firm and (claim.in_report or not one.date or not claim.place.path))
    ]
    sources = (found for one in quoting for found in misquoted(one, reported(tree), cited))
    return tuple(with_environment(tree, one) for one in sources)


def _bind_record_of_its_day(
    tree: Tree, bound: BoundResult, corpus: Corpus, meant: list[Target]
) -> BoundResult:
    """`check` leaves a dated result alone, so it needs no report: only a record of that day can back it."""
    claim, sized = bound.claim, Evidence("", None, "")
    cases = (
        Case(
            target=target, corpus=corpus.name, size=len(corpus.scenes), sized=sized, observations=tuple(found)
        )
        for target in meant or known_targets(tree, corpus.name)
        if (found := runs.recorded(tree, corpus, target, claim.tolerance))
    )
    return replace(bound, cases=tuple(cases))


def _is_meant_whole(tree: Tree, bound: BoundResult, corpus: Corpus, written: Commit | None) -> bool:
    """Whether a denominator that is not today's size was meant as the size, and not as that of some part."""
    claim, size = bound.claim, len(corpus.scenes)
    total = claim.figure.total or 0
    if any(one.total == total and one.date for case in bound.cases for one in case.observations):
        return True
    if written and _size_at(tree, corpus, written) == total:
        return True
    if any(case.is_subset for case in bound.cases) and not bound.vague:
        return bound.auditing and total > min(case.size for case in bound.cases)
    is_named = named_corpus(tree, [claim.statement.text], [corpus]) is not None
    if bound.auditing:
        return is_close(total, size) or is_named or total > size
    has_lane = any(case.target.lane and case.target.firm for case in bound.cases)
    is_corpus = not {"corpus", "scenes"}.isdisjoint(words(claim.statement.text.lower()))
    is_scenes = claim.noun == "scene" or (is_named and bool(claim.noun)) or has_lane or is_corpus
    return is_close(total, size) and is_scenes and claim.statement.genre != "code"


def _would_back(one: Observation, case: Case, claim: ResultClaim) -> bool:
    return one.origin == "report" and one.total == case.size and bool(one.says(claim.figure, claim.tolerance))


def _without_itself(tree: Tree, case: Case, claim: ResultClaim, full: bool) -> Case:
    """No document is evidence for itself. A report that would back a living claim is checked for its age."""
    kept = [one for one in case.observations if one.commit or one.place.path != claim.place.path]
    if claim.stance == "current":
        kept = [with_drift(tree, one) if _would_back(one, case, claim) else one for one in kept]
    case = replace(case, observations=tuple(kept))
    is_unproven = not any(one.date and one.total == case.size for one in kept)
    return runs.with_commit_messages(tree, case) if full and is_unproven else case


def _bind_cases(tree: Tree, bound: BoundResult, corpus: Corpus, meant: list[Target]) -> BoundResult:
    claim = bound.claim
    everyone = runs.every_target(tree, corpus) if claim.universal or not meant else meant
    cases = (
        runs.case(tree, corpus, target, claim.tolerance, auditing=bound.auditing or claim.in_ci)
        for target in everyone
    )
    bound = replace(
        bound,
        cases=tuple(_without_itself(tree, case, claim, bound.auditing) for case in cases),
        vague=not meant and not claim.universal,
    )
    if claim.date and tree.history:
        return replace(bound, size_then=_size_at(tree, corpus, tree.history.commit_on(claim.date)))
    if claim.figure.total in (None, *(case.size for case in bound.cases)):
        return bound
    written = _first_written(tree, claim)
    return replace(
        bound,
        written=written.date if written else "",
        was_whole=_is_meant_whole(tree, bound, corpus, written),
    )


def bind(tree: Tree, claim: ResultClaim, *, auditing: bool = False) -> BoundResult | None:
    bound = BoundResult(claim=claim, auditing=auditing)
    if reason := not_asserted(claim):
        return replace(bound, reason=reason) if auditing else None
    # Most repositories have no corpus: spare them the runners.
    meant = targets(tree, claim) if corpora(tree) else []
    corpus = corpus_of(tree, claim, meant)
    if corpus is None:
        reason = "it names no corpus of this repository, so nothing shows which scenes it counts"
        return replace(bound, reason=reason) if auditing else None
    if not is_of_whole(tree, claim):
        reason = f"it is about some of the scenes only; state it of the whole {corpus.name} corpus"
        return replace(bound, reason=reason) if auditing else None
    cited = _cited(tree, claim)
    bound = replace(
        bound,
        cited=cited,
        conditions=tuple(conditions(tree, claim)),
        misquoted=_misquoted(tree, claim, cited),
    )
    if claim.stance == "dated" and not auditing and not cited:
        return _bind_record_of_its_day(tree, bound, corpus, meant)
    return _bind_cases(tree, bound, corpus, meant)
