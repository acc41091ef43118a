"""Whether a sentence that CI's table refutes is likelier to have been misread than to be false.

One that held when it was written has been read rightly. Of the others, the longer are mostly misread.
"""

import re

from msgspec.structs import replace

from claimcheck.errors import Unreadable
from claimcheck.kinds.gate.bound import BoundGate, GateCase
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.kinds.gate.dropped import Bind
from claimcheck.kinds.gate.reach import guessed
from claimcheck.kinds.gate.reading.phrases import words
from claimcheck.kinds.gate.reading.spans import is_workflow
from claimcheck.reader.tokens import tokenise
from claimcheck.reader.words import holds_phrase
from claimcheck.tree.base import Tree

_WORD = re.compile(r"`[^`]*`\S*|\S+")
_SHORT = 12  # words: such a sentence can mean little else
_SHORTER = 10
_LONG = 24  # words: such a one is refuted only if it once held


def _is_refuted(claim: GateClaim, case: GateCase) -> bool:
    return case.holds.value is claim.negated and case.confidence == "inferred" and not case.missing


def _held_when_written(tree: Tree, claim: GateClaim, bind: Bind) -> bool | None:
    """None where history does not tell. A first commit may bring in text of any age."""
    place = claim.place
    wrote = tree.origin(place.path, place.line, tree.line(place.path, place.line).strip(), "").commit
    if wrote is None:
        return None
    try:
        answers = {case.holds.value for case in bind(tree.at(wrote.id)).cases}
    except Unreadable:  # the clone lacks it
        return None
    is_held = claim.negated not in answers and (not claim.negated) in answers
    return is_held or (False if wrote.parents else None)


def _is_spelled_out(claim: GateClaim) -> bool:
    """Whether it says outright that CI does something, as no label, order or list of features does."""
    said = [token.word for token in tokenise(claim.statement.text) if not token.code]
    verbs = words("running", "enforcing") | (words("checking") - words("nouns too"))
    return not claim.terms.is_loose and holds_phrase(said, verbs)


def without_misreadings(tree: Tree, bound: BoundGate, bind: Bind) -> BoundGate:
    claim = bound.claim
    if not any(_is_refuted(claim, case) for case in bound.cases):
        return bound
    length = len(_WORD.findall(claim.statement.text))
    is_loose = claim.statement.passage in ("comment", "heading")  # which leave much unsaid
    # A word that was mistaken for a check is found nowhere, so that answer needs more care.
    is_absent = not any(case.chain for case in bound.cases if _is_refuted(claim, case))
    if length <= (_SHORTER if is_absent else _SHORT) and not is_loose and _is_spelled_out(claim):
        return bound
    # A long comment in a workflow tells why, and seldom when.
    is_hopeless = length > (_LONG if is_workflow(claim.place.path) else 2 * _LONG)
    held = not is_hopeless and _held_when_written(tree, claim, bind)
    if held or (held is None and length <= _LONG and not (is_absent and tree.has_long_history())):
        return bound
    cases = (guessed(case) if _is_refuted(claim, case) else case for case in bound.cases)
    return replace(bound, cases=tuple(cases))
