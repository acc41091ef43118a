"""Other statements of how many of the same things there are: in the same document, and on the front pages."""

import posixpath

from msgspec import Struct

from claimcheck.cache.remember import checkpoint
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.inventory.counters.words import stem
from claimcheck.kinds.count.claim import DISTINCTIVE, FEW, CountClaim
from claimcheck.kinds.count.history import Past, earlier_numbers
from claimcheck.kinds.count.link.topic import labels_of
from claimcheck.model.history import Origin
from claimcheck.reader.documents import document, genre, is_excluded
from claimcheck.reader.genre import is_front_page
from claimcheck.tree.base import Tree

_MOST_PAGES = 6
_MOST_ON_A_PAGE = 12
_MOST_PEERS = 40
_SAME_TOTAL = 0.6  # of two totals, one that is less than this share of the other counts something else


class Other(Struct, frozen=True, array_like=True):
    """A statement without its position, so that an edit elsewhere on its page changes nothing here."""

    path: str
    noun: str
    phrase: str
    value: int
    kind: tuple[str, ...]
    whole: bool
    labels: tuple[str, ...]  # as stems
    is_listed: bool  # it introduces a list of just that length
    among: tuple[str, ...]  # the list or table that it is an entry of

    def is_beside(self, claim: CountClaim) -> bool:
        """Entries of one list speak of different things, even where one began as a copy of the other."""
        return self.path == claim.place.path and bool(self.among) and self.among == _among(claim)

    def is_alike(self, claim: CountClaim) -> bool:
        return _are_alike(_kind(claim), self.kind)

    def signs(self, claim: CountClaim) -> list[str]:
        wording = "same" if self.kind == _kind(claim) else "like" if self.is_alike(claim) else "other"
        page = "this" if self.path == claim.place.path else "another"
        own = _labels(claim)
        label = "no" if not (own and self.labels) else "same" if own[0] in self.labels else "other"
        return [
            f"cut {wording} wording",
            f"cut {page} page",
            f"cut {label} label",
            *["cut whole"] * self.whole,
        ]


def _among(claim: CountClaim) -> tuple[str, ...]:
    passage = claim.statement.passage
    return (passage, *claim.statement.context[-2:]) if passage in ("item", "cell", "diagram") else ()


def _labels(claim: CountClaim) -> tuple[str, ...]:
    return tuple(map(stem, labels_of(claim)))


def _kind(claim: CountClaim) -> tuple[str, ...]:
    """Return the words that say which of the noun's things are meant."""
    return tuple(sorted(set(claim.modifiers) - vocabulary("counters")["empty modifiers"]))


def _are_alike(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return set(one) <= set(other) or set(other) <= set(one)


@checkpoint
def _front_pages(tree: Tree) -> list[str]:
    pages = [name for name in tree.children("")[1] if is_front_page(name) and not tree.is_link(name)]
    living = [name for name in pages if genre(tree, name) == "manual" and not is_excluded(tree, name)]
    return sorted(living, key=lambda name: (not name.lower().startswith("readme"), len(name)))[:_MOST_PAGES]


def counts_on(tree: Tree, path: str) -> list[CountClaim]:
    """Return a page's exact totals of today."""
    try:
        claims = document(tree, path).claims
    except Unreadable:
        return []
    counts = (one for one in claims if isinstance(one, CountClaim))
    return [one for one in counts if one.stance == "current" and one.bound == "exact" and not one.part]


def _claims(tree: Tree, path: str, noun: str) -> list[CountClaim]:
    return [one for one in counts_on(tree, path) if one.noun == noun]


@checkpoint
def _on_page(tree: Tree, path: str, noun: str) -> list[Other]:
    return [
        Other(
            path,
            noun,
            one.phrase,
            one.value,
            _kind(one),
            one.whole,
            _labels(one),
            one.listed == one.value,
            _among(one),
        )
        for one in _claims(tree, path, noun)[:_MOST_PEERS]
    ]


def peers(tree: Tree, claim: CountClaim) -> list[Other]:
    """Return the other numbers that its page gives of the same noun, as of each of several parts."""
    said = _on_page(tree, claim.place.path, claim.noun) if claim.place.path else []
    return [one for one in said if one.value != claim.value]


def others(tree: Tree, claim: CountClaim) -> list[Other]:
    """The claim itself is among them."""
    pages = filter(None, dict.fromkeys((*_front_pages(tree), claim.place.path)))
    return [other for path in pages for other in _on_page(tree, path, claim.noun)[:_MOST_ON_A_PAGE]]


def claim_of(tree: Tree, path: str, noun: str, phrase: str) -> CountClaim | None:
    return next((one for one in _claims(tree, path, noun) if one.phrase == phrase), None)


def _is_told_apart(one: CountClaim, other: CountClaim) -> bool:
    """Rows and bracketed labels give the sizes of different parts, which are often equal."""
    are_labelled = (one.row_label or one.lead == "(") and (other.row_label or other.lead == "(")
    has_owner = one.owner not in ("", other.owner, *vocabulary("counts")["owners"])
    return bool(are_labelled) or has_owner or one.place_name not in ("", other.place_name)


def restatements(tree: Tree, claim: CountClaim, *, on_front_pages: bool = False) -> list[CountClaim]:
    """Return the other places where its page gives the same number of the same things."""
    is_telling = claim.value >= (FEW if claim.whole else DISTINCTIVE) and claim.bound == "exact"
    if not (is_telling and claim.place.path) or claim.part or claim.narrowed:
        return []
    elsewhere = _front_pages(tree) if on_front_pages and claim.value >= DISTINCTIVE else ()
    # Its own page says it once at least. Most pages say it no more, and need not be opened.
    pages = (
        path
        for path in dict.fromkeys((claim.place.path, *elsewhere))
        if sum(one.value == claim.value for one in _on_page(tree, path, claim.noun))
        > (path == claim.place.path)
    )
    twins = (one for path in pages for one in _claims(tree, path, claim.noun) if one.value == claim.value)
    alike = (one for one in twins if _are_alike(_kind(claim), _kind(one)))
    return [one for one in alike if one.place != claim.place and not _is_told_apart(claim, one)]


def contradiction(tree: Tree, claim: CountClaim) -> CountClaim | None:
    """Return the one other total that a front page gives of the same things. That needs no counter."""
    is_general = posixpath.dirname(claim.page) in ("", "doc", "docs") and claim.statement.genre == "manual"
    if not (claim.whole and is_general) or claim.bound != "exact" or claim.value < FEW or claim.named:
        return None
    said = [other for other in others(tree, claim) if other.kind == _kind(claim)]
    differing = [other for other in said if other.value != claim.value]
    if len({other.value for other in differing}) != 1 or any(
        one.path == claim.place.path for one in differing
    ):
        return None  # the noun has several meanings
    twin = claim_of(tree, differing[0].path, claim.noun, differing[0].phrase)
    if not (twin and twin.whole) or twin.named or claim.part or claim.narrowed or twin.narrowed:
        return None
    is_close = min(claim.value, twin.value) >= _SAME_TOTAL * max(claim.value, twin.value)
    is_reworded = twin.statement.text.replace(twin.written, claim.written) == claim.statement.text
    earlier = (
        ()
        if is_close or is_reworded
        else earlier_numbers(origin_of(tree, twin.place.path, twin.noun, twin.phrase))
    )
    return twin if is_close or is_reworded or claim.value in dict(earlier) else None


@checkpoint
def origin_of(tree: Tree, path: str, noun: str, phrase: str) -> Origin:
    claim = claim_of(tree, path, noun, phrase)
    return Past(tree, claim).origin if claim else Origin("unknown")
