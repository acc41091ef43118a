"""What can be said instead of a gate or a tolerance claim that the evidence does not bear out."""

from msgspec.structs import replace

from claimcheck.kinds.gate import binding as gate_binding
from claimcheck.kinds.gate import verdict as gate
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.kinds.tolerance import binding as tolerance_binding
from claimcheck.kinds.tolerance import verdict as tolerance
from claimcheck.kinds.tolerance.claim import ToleranceClaim
from claimcheck.model.claim import Claim
from claimcheck.tree.base import Tree


def _quoted(subject: str, described: tuple[str, ...] = ()) -> str:
    return subject if subject.startswith(("the ", "its ", "any")) or subject in described else f"`{subject}`"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def corrections(tree: Tree, claim: Claim) -> list[str]:
    """Return a sentence for each thing that the claim names and of which the evidence is definite."""
    if isinstance(claim, GateClaim) and (bound := gate_binding.bind(tree, claim, auditing=True)):
        cases = (replace(case, missing=False) for case in bound.cases if case.holds.value is not None)
        described = tuple(each.text for each in claim.about.things if not each.names)
        return [_sentence(gate.truth(claim, case, _quoted(case.subject, described))) for case in cases]
    if isinstance(claim, ToleranceClaim) and (found := tolerance_binding.bind(tree, claim, auditing=True)):
        limits = (group[0] for group in found.groups if group and group[0].value.value is not None)
        return [_sentence(tolerance.truth(claim, limit, _quoted(limit.subject))) for limit in limits]
    return []
