"""A stated value, beside the settings that it may be about."""

from msgspec import Struct

from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.model.history import Commit
from claimcheck.model.source import Evidence


class Link(Struct, frozen=True, kw_only=True):
    """One setting, and how it stands to the claim."""

    name: str
    actual: float | str | None  # in the unit of the text; None if its expression was not evaluated
    where: Evidence
    agrees: bool | None
    agreed: Commit | None = None  # a commit at which it had the stated value
    parted: Commit | None = None  # the commit that gave it another


class BoundValue(Struct, frozen=True):
    claim: ValueClaim
    links: tuple[Link, ...] = ()  # the likeliest first
    decided: bool = False  # the first of them is sure enough for a verdict
    doubt: str = ""  # why not
    is_record: bool = False
