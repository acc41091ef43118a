"""What the facts of claimcheck.yaml give, beside what documents say of them."""

from msgspec import Struct

from claimcheck.model.assessment import Severity
from claimcheck.model.source import Evidence, Place


class StatedValue(Struct, frozen=True):
    fact: str
    place: Place
    written: str
    line: str  # the text around it
    actual: str
    exact: bool
    evidence: Evidence
    is_a_count: bool = False  # its sentence is read too, for a bound and for what rests on it


class BrokenFact(Struct, frozen=True):
    fact: str
    place: Place
    reason: str
    severity: Severity = "error"


class Declared(Struct, frozen=True):
    values: tuple[StatedValue, ...]
    broken: tuple[BrokenFact, ...]
