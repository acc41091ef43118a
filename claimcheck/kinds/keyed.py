"""A claim as the argument of a memo, whose key would otherwise quote all of its context."""

from typing import Generic, TypeVar

from claimcheck.cache.memos import LIFETIME, fingerprint
from claimcheck.model.claim import Claim
from claimcheck.tree.base import Tree

AnyClaim = TypeVar("AnyClaim", bound=Claim)


class Keyed(Generic[AnyClaim]):
    def __init__(self, claim: AnyClaim) -> None:
        self.claim = claim

    def __repr__(self) -> str:
        return fingerprint(self.claim)

    def open(self, tree: Tree) -> AnyClaim:
        """Also tie the memo to the claim's document, so that its entry goes when the claim does."""
        tree.memos.need(LIFETIME + self.claim.place.path)
        return self.claim
