"""What `pin` asks about."""

from msgspec import Struct

from claimcheck.kinds.count.claim import CountClaim
from claimcheck.model.assessment import Assessment


class Question(Struct, frozen=True):
    claim: CountClaim
    assessment: Assessment  # with the candidates
    fact: str = ""  # that declares it already
    is_read: bool = True  # by `check`, as a count of today
