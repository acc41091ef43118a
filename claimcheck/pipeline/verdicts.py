"""The verdict on every claim in a tree."""

from collections.abc import Iterator
from functools import partial

from claimcheck import progress
from claimcheck.cache.remember import is_remembered, memo
from claimcheck.cache.sharing import Job, share
from claimcheck.config.load import load_config
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.keyed import Keyed
from claimcheck.model.assessment import Assessment
from claimcheck.model.claim import Claim
from claimcheck.pipeline.assess import assess, kind_of
from claimcheck.pipeline.definitions import at_definitions
from claimcheck.pipeline.rivals import settled
from claimcheck.reader.defined import users_of
from claimcheck.reader.documents import Scope, document, is_excluded
from claimcheck.reader.outlines import Outline, checked_outlines
from claimcheck.tree.base import Tree


@memo
def assessments(tree: Tree, scope: Scope = ()) -> tuple[Assessment, ...]:
    read = checked_outlines(tree, scope and (*scope, *users_of(tree, scope)))
    share(tree, _jobs(tree, read))
    using = {path for path, outline in read.items() if outline.uses_values}
    found = at_definitions(tree, settled(_assess_all(tree, read), _stated_values(tree)), using)
    return tuple(sorted(found, key=lambda one: (one.place.path, one.place.start, one.kind)))


@memo
def _stated_values(tree: Tree) -> list[Assessment]:
    """Judge what the `says` patterns of facts find. They outrank a claim that was read in the same place."""
    if not any(fact.says for fact in load_config(tree).facts.values()):
        return []
    from claimcheck.pipeline.pointing import assess_said
    from claimcheck.surveys.facts.gather import gather

    return [assess_said(tree, one) for one in gather(tree).values if not is_excluded(tree, one.place.path)]


def _jobs(tree: Tree, read: dict[str, Outline]) -> list[Job]:
    """Return the judging that is yet to be done."""
    claims = [
        Keyed(claim)
        for path, outline in read.items()
        for kind in outline.kinds
        if not is_remembered(_assess_document, tree, path, kind)
        for claim in _claims(tree, path, kind)
    ]
    unknown = (keyed for keyed in claims if not is_remembered(assess_claim, tree, keyed))
    progress.step("checking the claims")
    return [partial(assess_claim, tree, keyed) for keyed in sorted(unknown, key=_family)]


def _family(keyed: Keyed[Claim]) -> tuple[int, str]:
    """Claims of one family rest on the same evidence, which one process should then work out."""
    claim = keyed.claim
    if isinstance(claim, CountClaim) and not claim.is_of_scenes:
        return 2, claim.noun
    return kind_of(claim) == "value", kind_of(claim)


def _claims(tree: Tree, path: str, kind: str) -> list[Claim]:
    return [claim for claim in document(tree, path).claims if kind_of(claim) == kind]


def _assess_all(tree: Tree, read: dict[str, Outline]) -> Iterator[Assessment]:
    for done, (path, outline) in enumerate(read.items()):
        progress.step(f"checking the claims: {done / len(read):.0%}")
        for kind in outline.kinds:
            yield from _assess_document(tree, path, kind)


@memo
def _assess_document(tree: Tree, path: str, kind: str) -> tuple[Assessment, ...]:
    """Kinds are remembered apart, since each rests on other things."""
    return tuple(found for claim in _claims(tree, path, kind) if (found := assess_claim(tree, Keyed(claim))))


@memo
def assess_claim(tree: Tree, keyed: Keyed[Claim]) -> Assessment | None:
    """Remembered too, so that after a commit only the claims that consulted history are bound again."""
    return assess(tree, keyed.open(tree))
