"""One row of a list of parts, as "Billing (6 tools)", counted in the way that fits the rows around it."""

import posixpath
from collections import Counter as Tally
from collections.abc import Iterator
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from claimcheck.cache.remember import checkpoint
from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters import count, index
from claimcheck.inventory.counters.file_stocks import opening_stocks
from claimcheck.inventory.counters.folder_stocks import folder_stocks, line_stocks, main_suffix
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.wording import scope
from claimcheck.inventory.counters.words import stems
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.link.options import Option, of_stocks
from claimcheck.kinds.count.link.statements import counts_on
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

FITS_NEIGHBOURS = "fits its neighbours"
_REACH = 4  # rows on each side
_LONGEST_LABEL = 6  # words
_MOST_PLACES = 6
_FEWEST_AGREEING = 2  # different numbers


class _Row(Struct, frozen=True, array_like=True):
    shape: tuple[str, ...]  # what the rows of one list have in common
    label: tuple[str, ...]  # as stems
    value: int


class _Part(NamedTuple):
    words: set[str]  # that tell it from the other parts
    value: int


def _row(claim: CountClaim) -> _Row:
    statement = claim.statement
    texts = (claim.row_label, statement.text.partition(claim.written)[0], *statement.context[:1])
    label = next((text for text in texts if stems(text) and len(text.split()) <= _LONGEST_LABEL), "")
    # In "Billing (6)" the word before the number is its label, and no noun.
    noun = claim.noun if claim.phrase.startswith(claim.written) else ""
    name = posixpath.basename(claim.place_name.rstrip("/"))
    return _Row((statement.passage, claim.lead, noun), stems(name or label), claim.value)


@checkpoint
def _rows(tree: Tree, path: str) -> list[_Row]:
    return [row for row in map(_row, counts_on(tree, path)) if row.label]


def _parts(topic: Topic) -> list[_Part]:
    """Return the claim's own part and then its neighbours; none if it has too few."""
    own = _row(topic.claim)
    alike = [row for row in _rows(topic.tree, topic.claim.place.path) if row.shape == own.shape]
    if own not in alike or len(alike) <= _FEWEST_AGREEING:
        return []
    at = alike.index(own)
    rows = [own, *alike[max(0, at - _REACH) : at], *alike[at + 1 : at + 1 + _REACH]]
    uses = Tally(word for row in rows for word in set(row.label))
    return [_Part({word for word in row.label if 2 * uses[word] <= len(rows)}, row.value) for row in rows]


def _likeness(part: _Part, path: str) -> tuple[int, int]:
    name = set(stems(posixpath.basename(path)))
    return len(name & part.words), -len(name)


def _places(tree: Tree, part: _Part) -> list[str]:
    named = {path for word in part.words for path in index.paths_named(tree, word)}
    own = (
        path for path in named if (path[-1] == "/" or is_source(path)) and not index.TEST_PATH.search(path)
    )
    return nlargest(_MOST_PLACES, sorted(path.rstrip("/") for path in own), key=partial(_likeness, part))


def _beside(tree: Tree, place: str, parts: list[_Part]) -> dict[str, int]:
    """Return the files or folders next to `place` that are named after the parts, each with its number."""
    parent = posixpath.dirname(place)
    folders, files = tree.children(parent)
    paths = [posixpath.join(parent, name) for name in (folders if tree.is_dir(place) else files)]
    best = ((max(paths, key=partial(_likeness, part)), part) for part in parts if paths)
    return {path: part.value for path, part in best if path != place and _likeness(part, path)[0]}


def _is_telling(topic: Topic, stock: Stock) -> bool:
    """Any code has lines that open alike, of nearly every number."""
    return stock.family != "openings" or stock.is_attribute or topic.noun in stems(stock.name)


def _stocks(topic: Topic, place: str) -> Iterator[Stock]:
    tree = topic.tree
    if tree.is_dir(place):
        stocks = [*folder_stocks(tree, place), *line_stocks(tree, place, main_suffix(tree, place))]
    else:
        stocks = list(opening_stocks(tree, place, topic.plausible, [""]))
    return (stock for stock in stocks if stock.value in topic.plausible and _is_telling(topic, stock))


def _agreeing(tree: Tree, stock: Stock, beside: dict[str, int]) -> int:
    """Return how many different numbers come out when the others are counted alike; 0 if most do not."""
    below = scope(stock.counter).removeprefix(globs.escape(stock.home))
    right, wrong = [], 0
    for path, stated in beside.items():
        if count(tree, replace(stock.counter, glob=globs.escape(path) + below)).value == stated:
            right.append(stated)
        elif 2 * (wrong := wrong + 1) > len(beside):
            return 0
    return len(set(right))


def like_neighbours(topic: Topic) -> Option | None:
    tree, claim = topic.tree, topic.claim
    if not claim.place.path or claim.bound != "exact" or topic.is_of_tests or not (parts := _parts(topic)):
        return None
    fitting: list[tuple[int, Stock]] = []
    for place in [topic.place] if topic.place else _places(tree, parts[0]):
        if "*" not in place and len(beside := _beside(tree, place, parts[1:])) >= _FEWEST_AGREEING:
            fitting += ((_agreeing(tree, stock, beside), stock) for stock in _stocks(topic, place))
    agreeing, stock = max(
        fitting, key=lambda each: (each[0], topic.noun in stems(each[1].name)), default=(0, None)
    )
    if stock is None or agreeing < _FEWEST_AGREEING:
        return None
    (option,) = of_stocks(topic, [stock])
    return replace(option, signs=[*option.signs, FITS_NEIGHBOURS], chance=1.0)
