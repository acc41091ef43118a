"""Gate claims, beside what the evidence says of the things that they name."""

from typing import Literal

from msgspec import Struct

from claimcheck.kinds.gate.claim import GateClaim, Predicate, Terms
from claimcheck.model.source import Evidence, Fact

Confidence = Literal[
    "named",  # a finding is an error
    "inferred",  # a warning
    "guessed",  # it may agree with the claim, but never refutes it
]


class GateCase(Struct, frozen=True, kw_only=True):
    subject: str
    says: Predicate  # the link of the chain that decides: what never runs cannot block
    holds: Fact[bool]  # of the claim without its negation
    confidence: Confidence = "named"
    chain: tuple[Evidence, ...] = ()
    limits: tuple[str, ...] = ()
    terms: Terms | None = None  # the one occasion and leg on which it fails, of those that are claimed
    status: str = ""  # with which it fails, if the sentence gives another
    missing: bool = False  # there is no such thing in the repository


Cases = tuple[GateCase, ...]


class BoundGate(Struct, frozen=True):
    claim: GateClaim
    cases: Cases = ()
    # The cases are the runners of one corpus, of which any may be meant; otherwise each is claimed.
    alternatives: bool = False
    unbound: str = ""  # why there are none
    corpus: str = ""  # what the sentence names, if that is their corpus
    is_record: bool = False  # it is dated, and is held against no tree
