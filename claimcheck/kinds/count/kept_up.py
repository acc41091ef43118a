"""A number that reads as a record, but that its authors have kept in step with what it counts.

A README has such numbers under "What's new" and "Completed", or after a version. A true record is left alone.
"""

from claimcheck.kinds.count.bound import Match
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.reader.documents import document
from claimcheck.tree.base import Tree


def _is_marked(tree: Tree, claim: CountClaim) -> bool:
    marks = (one for one in document(tree, claim.place.path).directives if one.action == "historical")
    return any(one.start <= claim.place.start < one.end for one in marks)


def was_revised(tree: Tree, claim: CountClaim, past: Past) -> bool:
    """Whether it replaced another number, later than any date that it stands under."""
    is_in_doubt = claim.stance in ("dated", "instruction") and claim.statement.genre == "manual"
    if not (is_in_doubt and claim.is_headline) or not past.earlier or _is_marked(tree, claim):
        return False
    written = past.origin.commit
    return written is not None and (not claim.date or written.date[: len(claim.date)] > claim.date)


def has_followed(claim: CountClaim, match: Match, past: Past) -> bool:
    """Whether this number and the one before it were each the counter's, when they were written."""
    number, commit = past.earlier[0]
    return past.value(match) == claim.value and past.value(match, commit) == number
