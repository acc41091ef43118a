"""Verdicts on claims, and the findings that reach the user."""

from typing import Literal

from msgspec import Struct

from claimcheck.model.claim import Claim, Kind
from claimcheck.model.counter import Counter
from claimcheck.model.source import Evidence, Place

Verdict = Literal["supported", "stale", "unsupported", "historical", "unverified"]
Severity = Literal["error", "warning", "note"]
Value = int | float | str | bool | None


def plain(value: Value) -> Value:
    """Return 3.0 as 3, which is how it is shown."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Fix(Struct, frozen=True):
    """Replace `old`, which stands at `place`, with `new`."""

    place: Place
    old: str
    new: str


class Finding(Struct, frozen=True, omit_defaults=True):
    rule: str  # the name of a page in rules/
    severity: Severity
    place: Place
    message: str
    advice: str = ""  # what to do next
    evidence: tuple[Evidence, ...] = ()
    fixes: tuple[Fix, ...] = ()  # applied together; none when only a person or a run can mend it
    subject: str = ""  # with the rule, path and sentence, its identity when lines move
    sentence: str = ""
    floor_fixes: tuple[Fix, ...] = ()  # what `repin --floor` applies instead: a round lower bound

    def fails(self, strict: bool = False) -> bool:
        return self.severity == "error" or (strict and self.severity == "warning")


class Candidate(Struct, frozen=True, omit_defaults=True):
    """Something that a claim may be about."""

    actual: Value
    note: str
    counter: Counter | None = None  # the source of the fact that would declare it
    offset: int = 0  # that fact's offset, which `actual` includes


class Assessment(Struct, frozen=True, omit_defaults=True):
    place: Place
    kind: Kind
    text: str
    stated: Value
    verdict: Verdict
    reason: str
    actual: Value = None
    evidence: tuple[Evidence, ...] = ()
    subject: str = ""  # what it was bound to
    limits: tuple[str, ...] = ()  # what the evidence does not establish
    finding: Finding | None = None
    cut_short: bool = False  # a bound on history ended the search for what it counted
    candidates: tuple[Candidate, ...] = ()  # up to three, the likeliest first

    @property
    def can_be_pinned(self) -> bool:
        return self.kind == "count" and any(each.counter for each in self.candidates)


def assessed(
    claim: Claim,
    stated: Value,
    verdict: Verdict,
    reason: str,
    *,
    actual: Value = None,
    evidence: tuple[Evidence, ...] = (),
    subject: str = "",
    limits: tuple[str, ...] = (),
    rule: str = "",
    severity: Severity = "error",
    advice: str = "",
    fixes: tuple[Fix, ...] = (),
    floor_fixes: tuple[Fix, ...] = (),
    cut_short: bool = False,
    candidates: tuple[Candidate, ...] = (),
) -> Assessment:
    """Give `claim` a verdict, and a finding whose message is `reason` if a `rule` is named."""
    text = claim.statement.text
    if severity == "error" and claim.statement.genre == "plan":
        severity = "warning"
    finding = None
    if rule:
        finding = Finding(
            rule, severity, claim.place, reason, advice, evidence, fixes, subject, text, floor_fixes
        )
    kind: Kind = claim.__struct_config__.tag  # type: ignore[assignment]
    return Assessment(
        claim.place,
        kind,
        text,
        stated,
        verdict,
        reason,
        actual,
        evidence,
        subject,
        limits,
        finding,
        cut_short,
        candidates,
    )
