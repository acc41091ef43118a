"""The verdict on a stated tolerance or coverage floor. Neither is ever rewritten: it is a decision."""

import re
from math import isclose

from claimcheck.data import vocabulary
from claimcheck.kinds.tolerance.bound import BoundTolerance, Limit
from claimcheck.kinds.tolerance.claim import ToleranceClaim
from claimcheck.model.assessment import Assessment, Verdict, assessed, plain
from claimcheck.model.source import Evidence

_UNITS = {
    "": "",
    "channel": " per channel",
    "alpha": " in alpha",
    "pixels": " pixels",
    "percent": "%",
    "colour": " in colour distance",
    "rms": " RMS",
    "relative": " (relative)",
    "absolute": " (absolute)",
}
_BEST_FIRST: tuple[Verdict, ...] = ("supported", "unverified", "stale")


def _is_equal(claim: ToleranceClaim, stated: float, limit: Limit, value: float) -> bool:
    if claim.measure == "coverage":
        return value == stated or (claim.force != "floor" and value > stated)
    if claim.ceiling == "at most":
        return value <= stated
    # Code that does not say what its number is may set 1% as 0.01.
    may_be_share = claim.metric == "percent" and not limit.metric
    if not claim.metric and limit.metric == "percent":  # and a text may quote the ratio
        return isclose(value, stated) or isclose(value, stated * 100)
    return isclose(value, stated) or (may_be_share and isclose(value * 100, stated))


def _agrees_with_each(claim: ToleranceClaim, stated: float, limit: Limit) -> bool | None:
    # A lane's spread has each value once, so that one scene proves nothing.
    if claim.scenes > 1 and claim.metric != "alpha" and limit.spread.count(stated) == claim.scenes:
        return True
    if claim.partial or claim.metric == "alpha":
        return None
    if not limit.spread:  # whatever the values are, some scene is allowed a difference
        return None if stated else False
    widest = max(limit.spread)
    if claim.ceiling:
        return _is_equal(claim, stated, limit, widest)
    return None if stated == widest else False


def _agrees(claim: ToleranceClaim, limit: Limit) -> bool | None:
    value, stated = limit.value.value, claim.value
    if value is None:
        return None
    if stated == "per-scene":
        return value == stated
    if value == "per-scene":
        return _agrees_with_each(claim, stated, limit)
    is_other_metric = claim.metric and limit.metric and claim.metric != limit.metric and (value or stated)
    if is_other_metric:  # the runner may well have a second limit in that metric
        return None if claim.metric == "alpha" or value not in (stated, 0) else False
    return _is_equal(claim, stated, limit, value)


def _verdict(claim: ToleranceClaim, limit: Limit) -> Verdict:
    agrees = _agrees(claim, limit)
    if agrees is None or (agrees and limit.replaceable):
        return "unverified"
    return "supported" if agrees != claim.negated else "stale"


def truth(claim: ToleranceClaim, limit: Limit, subject: str) -> str:
    """Say what is in force, as a sentence that could stand in a document."""
    value = limit.value.value
    if not isinstance(value, int | float):
        spread = f", from {min(limit.spread):g} to {max(limit.spread):g}" if limit.spread else ""
        return f"{subject} sets its tolerance for each scene{spread}"
    if claim.measure == "coverage":
        return f"the coverage floor is {value:g}%{limit.aspect and ' of '}{limit.aspect}"
    if claim.measure == "comparison" and limit.chain:
        return f"{subject} compares at tolerance {value:g}{_UNITS[limit.metric] if value else ''}"
    return f"the tolerance of {subject} is {value:g}" if claim.measure == "row" else f"{subject} is {value:g}"


def _deciding(bound: BoundTolerance) -> tuple[Verdict, Limit]:
    claim = bound.claim

    def rank(judged: tuple[Verdict, Limit]) -> int:
        return _BEST_FIRST.index(judged[0])

    each = [min(((_verdict(claim, limit), limit) for limit in group), key=rank) for group in bound.groups]
    worst, best = max(each, key=rank), min(each, key=rank)
    is_split = bound.alternatives and not claim.about.universal and worst[0] != best[0]
    # A floor for a part of the code may be kept elsewhere. A denial that names nothing may be of anything.
    may_mean_more = claim.force == "level" or claim.of_module
    may_mean_more |= claim.partial and claim.measure == "coverage"
    may_mean_more |= claim.force == "rule" and claim.value == 100  # an ideal that reviewers hold up
    may_mean_more |= claim.negated and not claim.about.names
    is_open = bound.confidence == "guessed" or (worst[0] == "stale" and may_mean_more)
    # No word that was not understood can make loose comparisons exact.
    is_open |= bool(bound.unchecked) and not (worst[0] == best[0] == "stale" and not claim.value)
    return ("unverified" if is_split or is_open else worst[0]), worst[1]


def _without_floor(bound: BoundTolerance) -> Assessment:
    claim = bound.claim
    reason = "no configuration, script or workflow sets a coverage floor"
    if not claim.value:
        return assessed(claim, 0, "unverified" if bound.confidence == "guessed" else "supported", reason)
    # "Keep coverage above 80%" is a rule for people, unless something is said to enforce it.
    said = re.findall(r"[a-z]+", claim.statement.text.lower())
    is_policy = vocabulary("tolerances")["enforcing"].isdisjoint(said) and not claim.enforced
    if bound.confidence == "guessed" or claim.force == "level" or claim.of_module or is_policy:
        reason += ", and coverage is not measured here"
        return assessed(claim, plain(claim.value), "unverified", reason)
    return assessed(
        claim,
        plain(claim.value),
        "unsupported",
        f"this gives a floor of {claim.value:g}%, but {reason}",
        subject="the coverage floor",
        rule="coverage-floor",
        severity="warning",
        advice="Configure the floor, or call the figure an aim.",
    )


def _unenforced(bound: BoundTolerance, limit: Limit, where: Evidence) -> Assessment:
    is_sure = bound.confidence != "guessed" and not bound.alternatives
    return assessed(
        bound.claim,
        plain(bound.claim.value),
        "unsupported" if is_sure else "unverified",
        f"{limit.subject} compares at that tolerance but does not enforce it: {where.note}",
        evidence=(*limit.chain, where),
        subject=limit.subject,
        rule="unbacked-gate" if is_sure else "",
        severity="error" if bound.confidence == "named" else "warning",
        advice="Let a mismatch reach the exit status, or call it a measurement.",
    )


def _reason(bound: BoundTolerance, verdict: Verdict, limit: Limit) -> str:
    claim = bound.claim
    if limit.value.value is None:
        return f"the value for {limit.subject} is not known: {limit.value.evidence.note}"
    said = truth(claim, limit, limit.subject)
    if verdict == "unverified":
        if len(bound.groups) > 1 and bound.alternatives and bound.confidence != "guessed":
            return f"the comparisons differ, so name one: {said}"
        return f"{said}, but the sentence may mean another"
    if verdict == "stale" and claim.value != "per-scene" and not claim.negated:
        return f"this says {claim.value:g}{_UNITS[claim.metric]}, but {said}"
    return said


def assess(bound: BoundTolerance) -> Assessment:
    claim = bound.claim
    if not bound.groups:
        return assessed(
            claim, plain(claim.value), "historical" if bound.is_record else "unverified", bound.unbound
        )
    if not bound.groups[0]:
        return _without_floor(bound)
    verdict, limit = _deciding(bound)
    if verdict == "supported" and claim.enforced and not claim.negated and limit.toothless:
        return _unenforced(bound, limit, limit.toothless)
    is_floor = claim.measure == "coverage"
    others = [each.value.evidence for group in bound.groups for each in group if verdict == "stale"]
    return assessed(
        claim,
        plain(claim.value),
        verdict,
        _reason(bound, verdict, limit),
        actual=plain(limit.value.value),
        evidence=tuple(dict.fromkeys((limit.value.evidence, *limit.chain, *others[:5]))),
        subject=limit.subject,
        limits=limit.limits if verdict == "supported" else (),
        rule=("coverage-floor" if is_floor else "stale-tolerance") if verdict == "stale" else "",
        severity="error" if bound.confidence == "named" and not is_floor else "warning",
        advice="Decide which value is right, and change the other.",
    )
