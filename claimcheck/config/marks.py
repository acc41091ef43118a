"""The `marked` section: single counts that are history, or are not to be checked."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from claimcheck.config.facts import Near, called, is_placed
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.model.fields import RepoPath

Marking = Literal["history", "ignored"]


class MarkConfig(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One count in one document, as `claimcheck pin` marks it."""

    path: RepoPath
    count: Annotated[str, Meta(description="The number and its noun, in the singular: `8 plugin`.")]
    marking: Marking = field(name="as")
    near: Near = ()

    def applies(self, claim: CountClaim) -> bool:
        return (self.path, self.count) == (claim.page, said(claim)) and is_placed(claim, self.near)


def said(claim: CountClaim) -> str:
    return f"{claim.written} {called(claim)}"


def marking(marks: Iterable[MarkConfig], claim: CountClaim) -> Marking | None:
    return next((mark.marking for mark in marks if mark.applies(claim)), None)
