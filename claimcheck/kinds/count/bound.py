"""A count claim with the thing that it counts."""

from msgspec import Struct

from claimcheck.kinds.count.claim import CountClaim
from claimcheck.model.assessment import Candidate
from claimcheck.model.counter import Counter, Tally
from claimcheck.model.history import Commit
from claimcheck.model.rewriting import Rewriting
from claimcheck.model.source import Evidence

UNTIED = "nothing here answers to it"


class Match(Struct, frozen=True, kw_only=True):
    """What a number is about, and why."""

    subject: str  # as a message names it: "`def test_` under tests/"
    tally: Tally
    reasons: tuple[Evidence, ...]
    counter: Counter | None = None  # none for a runner's loop, or a list in the sentence
    certain: bool = False  # declared, or a corpus or runner: a finding is then an error
    sure: bool = False  # the subject is certain enough for `repin` to write its number
    then: int | None = None  # the counter's value when the number was written, if that is a reason
    written: Commit | None = None
    rivals: bool = False  # other counters are as likely, and give other values
    offset: int = 0  # what is added to the counter's value, for things that it cannot see
    max_lag: int | None = None  # how far the count may outgrow a bound


def said(claim: CountClaim, note: str) -> Evidence:
    """Return a reason that lies in the claim's own line."""
    return Evidence(claim.place.path, claim.place.line, note)


class BoundCount(Struct, frozen=True, kw_only=True):
    claim: CountClaim
    match: Match | None = None
    reason: str = ""  # why there is no match
    cut_short: bool = False
    candidates: tuple[Candidate, ...] = ()
    on_the_day: tuple[int, ...] | None = None  # auditing a dated claim: the values that its day saw
    conflict: CountClaim | None = None  # a living statement of the same thing with another number
    is_older: bool = False  # than that statement
    rewriting: Rewriting = Rewriting()  # of a stale count
