"""Comparing a stated result with the records and reports of its renderer."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from claimcheck.kinds.result import citing
from claimcheck.kinds.result import verdict_living as result_living
from claimcheck.kinds.result import verdict_past as result_past
from claimcheck.kinds.result.bound import BoundResult, Case, Observation
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.kinds.result.judgement import WORST_FIRST, Judgement, conclude, subject_of
from claimcheck.model.assessment import Assessment
from claimcheck.model.record import Environment


def _misquotation(bound: BoundResult) -> Judgement:
    claim, sources = bound.claim, bound.misquoted
    at = "" if claim.tolerance is None else f" at tolerance {claim.tolerance:g}"
    has = citing.listed([citing.figure(one) for one in sources[::-1]])
    return Judgement(
        "unsupported",
        f"says {claim.figure}{at}, but its source, {sources[0].place.path}, has {has}",
        sources[::-1],
        "misquoted-result",
        "copy the figure together with its tolerance, or say that it is a run of your own",
    )


def _unshown(bound: BoundResult, case: Case, one: Observation) -> str:
    """Return the first words of the claim that the run does not show."""
    lines = (*citing.cite(one), case.sized, *filter(None, [case.target.named_by]))
    account = " ".join((subject_of(case), *(f"{line.path} {line.note}" for line in lines))).lower()

    def has(text: str) -> bool:
        return re.search(rf"(?<![a-z0-9]){re.escape(text.lower())}(?![0-9])", account) is not None

    unmet = (each for each in bound.conditions if not all(map(has, each.shown)) or any(map(has, each.absent)))
    return next((f'"{each.text}"' for each in unmet), "")


def _qualified(bound: BoundResult, case: Case, judgement: Judgement) -> Judgement:
    """A figure is backed only where it was measured, and a lenient test "passes" whatever the figure."""
    claim = bound.claim
    if claim.passes and case.target.outright and case.is_lenient:
        reason = f"{case.target.runner} passes on a mismatch too, so passing says nothing of the pixels"
        return Judgement("unverified", reason, judgement.basis)
    if claim.in_ci and judgement.verdict == "supported" and not (case.in_ci and case.in_ci.value):
        return Judgement("unverified", f"{judgement.reason}, but nothing shows a run in CI", judgement.basis)
    if claim.universal and judgement.verdict == "supported" and len(bound.cases) == 1:
        reason = f"{judgement.reason}, but that is one renderer, and the sentence speaks of every one"
        return Judgement("unverified", reason, judgement.basis)
    one = judgement.basis[0] if judgement.basis else None
    if one is None:
        return judgement
    elsewhere, ran = citing.conflict(claim.environment, one.environment), citing.where(one.environment)
    other = elsewhere or _unshown(bound, case, one)
    is_refuted = judgement.rule and claim.stance == "current" and one.total == case.size
    could_explain = ran if elsewhere else judgement.verdict == "unsupported"
    if other and (judgement.verdict == "supported" or (is_refuted and could_explain)):
        reason = f"{citing.source(one)} has {citing.figure(one)}, but does not show {other}"
        return Judgement("unverified", reason + (ran and f": it ran {ran}"), judgement.basis)
    return judgement


def _bare_figure(bound: BoundResult, case: Case, judgement: Judgement) -> Judgement:
    claim = bound.claim
    is_living = claim.stance == "current" and not (claim.date_slot and claim.date_slot.written)
    is_open = not judgement.rule and not any(one.origin == "record" for one in judgement.basis)
    has_figure = claim.value_slot is not None and claim.figure.total == case.size
    stated = {"host": claim.environment != Environment(), "tolerance": claim.tolerance is not None}
    is_bare = has_figure and bool(case.target.key) and not bound.vague and not all(stated.values())
    if not (is_living and is_open and is_bare):
        return judgement
    missing = citing.listed(["date", *(name for name, is_there in stated.items() if not is_there)], "or")
    return judgement._replace(
        reason=f"{case.target.label}'s figure has no {missing}: {judgement.reason}",
        rule="bare-figure",
        severity="note",
        advice="say when, where and at what tolerance it was measured; `claimcheck audit` words it",
    )


def _judge(bound: BoundResult, case: Case) -> Judgement:
    judgement = (result_living if bound.claim.stance == "current" else result_past).judge(bound, case)
    return _bare_figure(bound, case, _qualified(bound, case, judgement))


def _for_any(claim: ResultClaim, judged: Sequence[tuple[Case, Judgement]]) -> tuple[Case | None, Judgement]:
    """A claim that names no renderer has a verdict only if that is the same whichever is meant."""
    known = [pair for pair in judged if pair[0].observations] or list(judged)
    if claim.date:
        known = [
            pair for pair in known if any(one.date.startswith(claim.date) for one in pair[0].observations)
        ] or known
    whole = [pair for pair in known if not pair[0].is_subset] or known
    if len({bool(judgement.rule) or judgement.verdict for _, judgement in whole}) == 1:
        case, judgement = max(whole, key=lambda pair: bool(pair[1].basis))
        if len(whole) == 1 or judgement.verdict != "unverified":
            return case, judgement._replace(fixes=judgement.fixes if len(whole) == 1 else ())
    labels = citing.listed(sorted({case.target.label for case, _ in known} - {""}))
    basis = tuple(one for _, judgement in known for one in judgement.basis[:1])
    evidence = tuple(citing.cite(one)[0] for one in basis)
    return None, Judgement(
        "unverified", f"it names no renderer, and results differ among {labels}", evidence=evidence
    )


def _decide(bound: BoundResult) -> tuple[Case | None, Judgement]:
    claim = bound.claim
    if bound.reason:
        return None, Judgement("unverified", bound.reason)
    judged = [(case, _judge(bound, case)) for case in bound.cases]
    case, judgement = None, Judgement("unverified", "")
    if judged:
        worst = min(judged, key=lambda pair: WORST_FIRST.index(pair[1].verdict))
        case, judgement = _for_any(claim, judged) if bound.vague and len(judged) > 1 else worst
        if len(judged) > 1 and case and not bound.vague:
            judgement = judgement._replace(reason=f"{case.target.label}: {judgement.reason}", fixes=())
    if bound.misquoted and not any(one.origin == "record" for one in judgement.basis):
        return case, _misquotation(bound)
    if claim.stance == "dated" and not bound.auditing and judgement.verdict != "supported":
        return None, Judgement("historical", f"a record of {claim.date or 'an earlier run'}")
    return case, judgement


def assess(bound: BoundResult) -> Assessment:
    figure = bound.claim.figure
    is_ratio = figure.total is not None and figure.bound == "exact" and not figure.percent
    stated = f"{figure.value:g}/{figure.total}" if is_ratio and bound.claim.value_slot else str(figure)
    case, judgement = _decide(bound)
    found = conclude(bound.claim, stated, case, judgement)
    if judgement.basis and is_ratio and bound.claim.value_slot and figure.counts == "differing":
        one = judgement.basis[0]
        return replace(found, actual=f"{one.total - one.matched}/{one.total}")
    return found
