"""Deciding by history alone, where a claim's words lead to no setting."""

from functools import partial
from importlib import import_module

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.inventory.settings.files import settings_on
from claimcheck.inventory.settings.moves import Move, earlier
from claimcheck.kinds.keyed import Keyed
from claimcheck.kinds.value.bound import BoundValue, Link
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.echoes import echoes, possible
from claimcheck.kinds.value.options import may_mean, options
from claimcheck.kinds.value.past import Line, anchor, origin_at, witness
from claimcheck.kinds.value.suspicion import is_validation, may_refute
from claimcheck.linking.weights import chances, weights
from claimcheck.model.claim import Claim
from claimcheck.model.source import Evidence, Place
from claimcheck.reader.documents import document
from claimcheck.tree.base import Tree

_RIVAL = 1  # the lead in score that a line needs over a definition that agrees


def _is_ruled_out(tree: Tree, claim: ValueClaim, move: Move) -> bool:
    """Where the claim and the line can be read, what they say outweighs a likeness."""
    there = settings_on(tree, move.path, [move.line])[:1]
    if any(is_validation(claim, one) or not may_mean(tree, claim, one) for one in there):
        return True
    if claim.role == "mentioned":
        return False
    found = [one for one in options(tree, claim) if one.actual is not None]
    own = next((one for one in found if (one.setting.path, one.setting.line) == move.spot[:2]), None)
    least = (own.score if own else 0) - _RIVAL
    is_backed = any(one.agrees and one.setting.is_definition and one.score > least for one in found)
    return is_backed or bool(own and not own.agrees and not may_refute(claim, own))


@memo
def _echoed(tree: Tree, keyed: Keyed[ValueClaim], line: tuple[int, ...]) -> tuple[Link, ...]:
    claim, scorer = keyed.open(tree), weights("value-echoes")
    origin = partial(origin_at, tree, claim.place.path, line, claim.written)
    best = max(echoes(tree, claim, origin), key=lambda one: scorer.score(one.signs), default=None)
    if not best or chances([scorer.score(best.signs)])[0] < scorer.thresholds["warn"]:
        return ()
    if _is_ruled_out(tree, claim, move := best.move):
        return ()

    def held_in(then: Tree) -> bool:
        return (found := earlier(tree, then, move)) is not None and found.was == move.was

    seen = witness(tree, Line(move.path, move.line, move.now, held_in), origin().commit, at_any_time=False)
    where = Evidence(move.path, move.line, f"has changed from {move.was} to {move.now}")
    return (Link(name="", actual=best.actual, where=where, agrees=False, witness=seen),)


def _is_decided(tree: Tree, claim: Claim) -> bool:
    kind = f"claimcheck.kinds.{claim.__struct_config__.tag}"
    bound = import_module(f"{kind}.binding").bind(tree, claim)
    found = bound and import_module(f"{kind}.verdict").assess(bound)
    return bool(found) and found.verdict != "unverified"


def _is_decided_otherwise(tree: Tree, place: Place) -> bool:
    """A count or a floor that is read in the same place rests on better evidence."""
    others = (one for one in document(tree, place.path).claims if not isinstance(one, ValueClaim))
    same = (one for one in others if one.place.start < place.end and place.start < one.place.end)
    return any(_is_decided(tree, one) for one in same)


def bind_echo(tree: Tree, claim: ValueClaim) -> BoundValue | None:
    place = claim.place
    is_in_a_manual = place.path and claim.statement.genre == "manual"
    if not (is_in_a_manual and claim.unit != "list" and possible(tree, claim)):
        return None
    links = _echoed(tree, Keyed(replace(claim, place=Place(place.path))), anchor(tree, place))
    return BoundValue(claim, links, True) if links and not _is_decided_otherwise(tree, place) else None
