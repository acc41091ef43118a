"""The search that is made when a person asks about a number. It is slow, and has weights of its own."""

import math
import posixpath
import re
from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain

from msgspec.structs import replace

from claimcheck.errors import Unreadable
from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters import index, picked_stocks
from claimcheck.inventory.counters.file_stocks import is_text
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.wording import home, scope
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.kinds.count.link import options
from claimcheck.kinds.count.link.contents import Page
from claimcheck.kinds.count.link.joint import joined
from claimcheck.kinds.count.link.offers import candidate_of, is_namesake, is_recognisable, own_list
from claimcheck.kinds.count.link.options import Option
from claimcheck.kinds.count.link.pool import Places, nearest_paths, open_folder, places_for
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.kinds.count.link.weigh import Weighing, weighed
from claimcheck.linking.weights import chances, weights
from claimcheck.model.assessment import Candidate
from claimcheck.prose import is_document
from claimcheck.tree.base import Tree

_KEYS = 9  # each offer is chosen by one digit
_MOST_SEARCHED = 25  # files or folders, for each lead
_MOST_WORDS = 8
_MOST_HELPERS = 3  # in a folder, beside its things
_MOST_OPENED = 120  # options, whose things are looked at
_HOLDING = 100  # times as likely is one taken to be, in choosing those, if it bears the number out
_MOST_GROUPS = 6  # of files, whose keys are read together
_SLACK = 0.02  # of a number: so much nearer does an equal size count than one that is just off
_PLAIN_WORD = re.compile(r"[\s\"]*(?:self\.)?[a-z_]+[\":]*")


def _by_names(topic: Topic, words: Iterable[str], places: Places) -> None:
    """The rarest words lead furthest, and so do the paths that hold several of them."""
    named = [index.paths_named(topic.tree, word) for word in sorted(words)]
    rarest = sorted(filter(None, named), key=len)[:_MOST_WORDS]
    shared = Tally(chain.from_iterable(named)).most_common(_MOST_WORDS)
    for paths in (*rarest, *([path] for path, times in shared if times > 1)):
        places.look_into(nearest_paths(topic, filter(is_text, paths), 2))
        for folder in nearest_paths(topic, (path for path in paths if path.endswith("/")), 2):
            places.folders.append(folder)
            open_folder(topic.tree, folder, places)
    # A sentence that lists the things names many entries of their folder.
    parents = ({posixpath.dirname(path.rstrip("/")) for path in paths} for paths in named)
    listed = Tally(folder for each in parents for folder in sorted(each)).most_common(2)
    places.folders.extend(folder for folder, times in listed if times > 2)


def _by_size(topic: Topic, places: Places) -> None:
    """A folder may hold so many files or folders, or so many files at any depth."""
    above = [posixpath.dirname(path) for path in topic.tree.paths]
    folders = [posixpath.dirname(folder) for folder in dict.fromkeys(above) if folder]
    deep = (each for folder in above for each in accumulate(folder.split("/"), posixpath.join))
    for sizes in (Tally(above), Tally(folders), Tally(deep)):
        fitting = (each for each, size in sizes.items() if 0 <= size - topic.claim.value <= _MOST_HELPERS)
        places.folders.extend(nearest_paths(topic, fitting, _MOST_SEARCHED))


def _places(topic: Topic, page: Page) -> Places:
    """Where no name leads to the things, the page's words may stand among them, or their number fit."""
    places, said = places_for(topic, "wide"), topic.telling | topic.nearby
    for words in (said, page.listed):
        _by_names(topic, words, places)
    leads = (topic.telling, said, topic.telling | page.said, page.listed)
    for paths in index.files_speaking_of(topic.tree, leads, _MOST_SEARCHED):
        places.look_into(paths)
    for shelf in ("code", "data"):
        places.look_into(index.files_declaring(topic.tree, shelf, topic.claim.noun, _MOST_SEARCHED))
    _by_size(topic, places)
    return places


def _picked(topic: Topic, page: Page, places: Places, found: Sequence[Option]) -> Iterator[Stock]:
    """A word that is not the count's own picks out much by chance, so its things must bear the number out."""
    tree, labels = topic.tree, topic.label_stems.union(*topic.qualifiers.values())
    groups = (one.stock for one in found if one.stock and one.stock.family == "files" and one.stock.name)
    globs = list(dict.fromkeys(scope(stock.counter) for stock in groups))[:_MOST_GROUPS]
    for place in (*globs, *(path for path in places.files if not is_document(path))):
        with suppress(Unreadable):
            yield from picked_stocks.by_key(tree, place, topic.noun, labels)
            if place in places.files and is_source(place):
                yield from picked_stocks.by_call(tree, place, topic.telling | labels)
    for word in sorted(topic.telling | page.said | page.listed):
        named = picked_stocks.by_file_name(tree, word)
        yield from (one for one in named if word in topic.telling or one.value == topic.claim.value)


def _further_signs(topic: Topic, page: Page, option: Option, stock: Stock) -> list[str]:
    flags = {
        "namesake": is_namesake(option),
        "unrecognisable": not is_recognisable(option),
        "opens with a plain word": stock.family == "openings" and _PLAIN_WORD.fullmatch(stock.name),
        "introduced": "cut own list" in option.signs and topic.claim.listed == stock.value,
    }
    place = "this page" if stock.home == topic.claim.place.path else "elsewhere"
    found = [*filter(flags.get, flags), *page.signs(stock), f"{stock.family} {place}"]
    return [*found, *(f"holds, {sign}" for sign in found if "holds" in option.signs)]


def described(tree: Tree, claim: CountClaim, *, is_told: bool = False) -> list[tuple[Option, list[str]]]:
    """Return what may be offered, with all of its signs. If `is_told`, a person has named the place."""
    weighing = Weighing(tree, claim, Past(tree, claim))
    topic, shared = weighing.topic, weighing.shared
    page, stated = Page(topic), topic.claim.value
    places = replace(places_for(topic, "named") if is_told else _places(topic, page), is_thorough=True)
    found = weighed(options.today(topic, places), stated, shared, "today")
    stocks = (*own_list(topic), *_picked(topic, page, places, found))
    more = options.of_stocks(topic, (stock for stock in stocks if stock.value in topic.plausible))
    found = weighed([one for one in (*found, *more) if one.stock], stated, shared, "today")
    found.sort(key=lambda one: -one.chance * (_HOLDING if "holds" in one.signs else 1))
    kept = [
        one for at, one in enumerate(found) if is_told or at < _MOST_OPENED or "cut own list" in one.signs
    ]
    return [
        (one, signs + _further_signs(topic, page, one, one.stock))
        for one, signs in zip(kept, joined([one.signs for one in kept], stated, shared), strict=True)
        if one.stock
    ]


def _ranked(found: Sequence[tuple[Option, list[str]]]) -> list[Option]:
    """Most numbers that a person asks about are right, unlike those that `count-today` was fitted on."""
    usual, asked = weights("count-today"), weights("count-asked")
    scores = [usual.score(signs) + asked.score(signs) for _, signs in found]
    for (option, _), chance in zip(found, chances(scores), strict=True):
        option.chance = chance
    return sorted((option for option, _ in found), key=lambda option: -option.chance)


def _sort_of(one: Candidate) -> tuple[object, ...]:
    """Counters of one value, kind and place are the same to a person; on a page, rows are not items."""
    place = home(one.counter) if one.counter else ""
    return one.actual, type(one.counter), place, is_document(place) and getattr(one.counter, "starting", "")


def _distinct(offered: Sequence[Candidate], options: Iterable[Option]) -> tuple[Candidate, ...]:
    found: dict[tuple[object, ...], Candidate] = {}
    for one in (*offered, *map(candidate_of, options)):
        found.setdefault(_sort_of(one), one)
    return tuple(one for one in found.values() if one not in offered)[: _KEYS - len(offered)]


def further_offers(tree: Tree, claim: CountClaim, offered: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """The first offers are of the place that the sentence seems to name, so these may be of any."""
    return _distinct(offered, _ranked(described(tree, replace(claim, place_name=""))))


def offers_in(tree: Tree, claim: CountClaim, place: str) -> tuple[Candidate, ...]:
    """`place` is a path, a glob or a declared name. Whatever is there may be meant, and size tells most."""
    claim = replace(claim, place_name=place, named=(place,))
    path = Topic(tree, claim).place

    def is_there(stock: Stock) -> bool:
        return "own list" not in stock.traits and bool(path or place in stock.name)

    def merit(option: Option) -> float:
        return math.sqrt(option.chance) / (_SLACK + abs(option.value - claim.value) / claim.value)

    found = (
        one for one in _ranked(described(tree, claim, is_told=True)) if one.stock and is_there(one.stock)
    )
    return _distinct((), sorted(found, key=merit, reverse=True))
