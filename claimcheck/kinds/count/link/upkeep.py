"""Whether a page is kept true. In a report, a post or a plan, a number that has aged is no fault."""

from collections.abc import Iterable

from claimcheck.inventory.counters.words import stems
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.linking.weights import band, chances, weights
from claimcheck.reader.documents import is_declared_living
from claimcheck.tree.base import Tree

_VERSIONS = (2, 3, 6)


def page_signs(claim: CountClaim) -> list[str]:
    """What its path and its title say."""
    folder, _, name = claim.page.rpartition("/")
    signs = (
        "always",
        f"depth {min(claim.page.count('/'), 4)}",
        f"top {folder.partition('/')[0].lower()}",
        f"name words {min(len(stems(name)), 5)}",
        *["front page"] * claim.front_page,
        *["capitals"] * name.partition(".")[0].isupper(),
        *(f"in {word}" for word in stems(folder)),
        *(f"path {word}" for word in stems(claim.page)),
        *(f"title {word}" for word in stems(claim.title)),
    )
    return list(dict.fromkeys(signs))


def history_signs(tree: Tree, claim: CountClaim, past: Past) -> list[str]:
    """A report is written once. A manual is returned to, and its numbers are corrected."""
    versions = tree.count_versions(claim.place.path, _VERSIONS[-1]) if tree.has_long_history() else None
    edited = [] if versions is None else [f"versions {band(versions, _VERSIONS)}"]
    return edited + ["number was rewritten"] * bool(past.earlier)


def is_always_kept(tree: Tree, claim: CountClaim) -> bool:
    return claim.is_headline or claim.statement.genre == "code" or is_declared_living(tree, claim.place.path)


def chance_of_upkeep(claim: CountClaim, by_history: Iterable[str] = ()) -> float:
    return chances([weights("count-page").score((*page_signs(claim), *by_history))])[0]
