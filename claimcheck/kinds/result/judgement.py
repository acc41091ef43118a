"""A verdict on one renderer, before it is joined with the others that a sentence names."""

from typing import NamedTuple

from claimcheck.kinds.result import citing
from claimcheck.kinds.result.bound import Case, Observation
from claimcheck.model.assessment import Assessment, Fix, Severity, Value, Verdict, assessed
from claimcheck.model.claim import Claim
from claimcheck.model.source import Evidence

WORST_FIRST: tuple[Verdict, ...] = ("unsupported", "stale", "unverified", "historical", "supported")


class Judgement(NamedTuple):
    verdict: Verdict
    reason: str
    basis: tuple[Observation, ...] = ()  # the deciding one first
    rule: str = ""
    advice: str = ""
    severity: Severity = "error"
    fixes: tuple[Fix, ...] = ()
    evidence: tuple[Evidence, ...] = ()


def subject_of(case: Case) -> str:
    corpus = f"the {case.corpus} corpus"
    return f"{case.target.label} on {corpus}" if case.target.label else corpus


def conclude(claim: Claim, stated: Value, case: Case | None, judgement: Judgement) -> Assessment:
    first = judgement.basis[0] if judgement.basis else None
    chain = [*(citing.cite(first) if first else ()), *(citing.cite(one)[0] for one in judgement.basis[1:])]
    chain = [*judgement.evidence, *chain]
    if case:
        facts = (fact.evidence for fact in (case.launcher, case.in_ci) if fact)
        chain += (case.sized, *filter(None, [case.target.named_by]), *facts)
    return assessed(
        claim,
        stated,
        judgement.verdict,
        judgement.reason,
        actual=first.ratio if first else None,
        evidence=tuple(dict.fromkeys(line for line in chain if line.note)),
        subject=subject_of(case) if case else "",
        limits=tuple(citing.limits(case, first)) if case and judgement.verdict != "historical" else (),
        rule=judgement.rule,
        severity=judgement.severity,
        advice=judgement.advice,
        fixes=judgement.fixes,
    )
