"""Binding a stated coverage floor to those that apply."""

import re

from msgspec.structs import replace

from claimcheck.evidence import ci
from claimcheck.evidence.ci.coverage import inert
from claimcheck.inventory.settings.floors import Floor
from claimcheck.kinds.gate.floors import bind_floor
from claimcheck.kinds.tolerance.bound import BoundTolerance, Limit
from claimcheck.kinds.tolerance.claim import ToleranceClaim
from claimcheck.kinds.value.past import written
from claimcheck.reader.genre import is_front_page
from claimcheck.tree.base import Tree

_FOREIGN_WORKFLOW = re.compile(
    rb"uses: ?[\w-]++/[\w.-]++/\.github/workflows/[\w.-]{0,40}?(?:ci|test|cov|build)"
)
_SCRIPTS = (".sh", ".bash", ".ps1")


def _values(bound: BoundTolerance | None) -> list[object]:
    return [limit.value.value for group in (bound.groups if bound else ()) for limit in group]


def _applying(tree: Tree, limits: tuple[Limit, ...]) -> tuple[Limit, ...]:
    """Leave out a floor that another file shadows, and one that CI passes over for another."""

    def is_run(limit: Limit) -> bool:
        return bool(ci.reach_floors(tree, (Floor(None, limit.aspect, limit.value.evidence),)).commands)

    def says(limit: Limit, option: str) -> bool:
        where = limit.value.evidence
        return option in tree.line(where.path, where.line)

    live = [one for one in limits if not inert(tree, one.value.evidence)]
    configured = [one for one in live if says(one, "fail_under")]
    is_passed = configured and any(says(one, "fail-under") and is_run(one) for one in live)
    live = [one for one in live if not (is_passed and one in configured and not is_run(one))]
    by_hand = [one for one in live if one.value.evidence.path.endswith(_SCRIPTS) and not is_run(one)]
    is_enforced = by_hand and any(is_run(one) for one in live if one not in by_hand)
    return tuple(one for one in live if not (is_enforced and one in by_hand))


def _calls_out(tree: Tree) -> bool:
    """Whether CI runs another repository's workflow, which may have the floor."""
    return any(_FOREIGN_WORKFLOW.search(tree.read(path)) for path in tree.under(".github/workflows"))


def bind_coverage(tree: Tree, claim: ToleranceClaim) -> BoundTolerance | None:
    """A figure that a floor backed when it was written is about that floor, however it is worded."""
    bound = bind_floor(tree, claim)
    if not bound:
        return None
    if "fail_under" not in claim.statement.text:  # which speaks of that setting, whether it applies or not
        bound = replace(bound, groups=tuple(_applying(tree, group) for group in bound.groups))
    if not _values(bound) and _calls_out(tree):
        return replace(bound, confidence="guessed")
    is_own, today = bound.confidence != "guessed", _values(bound)
    is_prominent = "/" not in claim.page or is_front_page(claim.page)
    if (
        claim.value in today
        or claim.force == "level"
        or claim.partial
        or claim.of_module
        or (is_own and today and claim.force == "floor" and is_prominent)
    ):
        return bound
    commit = written(tree, claim.place, f"{claim.value:g}")
    then = _values(bind_floor(tree.at(commit.id), claim)) if commit else []
    if claim.value in then or (is_own and then and not today):
        return replace(bound, claim=replace(claim, force="floor", enforced=True), confidence="inferred")
    # Its author saw another floor, and so meant an aim, a later stage or some other measure.
    is_apart = then and commit and commit.parents and not (is_prominent and claim.force == "floor")
    return replace(bound, confidence="guessed") if is_apart else bound
