"""The few things that a number is likeliest to count, for a person to choose from."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters import count
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.wording import home, scope
from claimcheck.kinds.count.link.choice import by_value
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.options import Option
from claimcheck.kinds.count.link.reasons import subject
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.linking.weights import weights
from claimcheck.model.assessment import Candidate
from claimcheck.model.counter import Counter, Items

_MOST = 3
_KEYS = 9  # each is chosen by one digit
_NAMED = 5.0  # times as much does a fitting name count, once the likeliest have been turned down
_LONGEST_AFTER = 60  # characters
_SLACK = 0.02  # of a number: so much nearer does an equal size count than one that is just off
_WIDEST_GAP = 0.12  # of a count; beyond it, a counter of anything but tests counts something else
_COLLECTIONS = ("files", "folders", "members", "entries", "idiom")
_PLAIN_WORD = re.compile(r"[\s\"]*(?:self\.)?[a-z_]+[\":]*")
_BY_NAME = ("name ends", "name holds", "name is quoted", "the block around")


def _is_namesake(option: Option) -> bool:
    """Whether it is a whole collection that is named after the noun."""
    is_whole = option.stock and option.stock.family in _COLLECTIONS and "affix" not in option.stock.traits
    return bool(is_whole) and tie(option.signs) == "close"


def _is_recognisable(option: Option) -> bool:
    """Any code has blocks, and lines that open alike, of nearly every size. An attribute marks a kind."""
    if abs(option.offset) > _WIDEST_GAP * option.value and "family tests" not in option.signs:
        return False
    if not option.stock or option.stock.family not in ("openings", "block"):
        return True
    is_any_code = is_source(scope(option.stock.counter)) and not option.stock.is_attribute
    is_likely = option.chance >= weights("count-today").thresholds["list"]
    is_likely &= "opens with keywords" not in option.signs or option.then is not None
    return not is_any_code or is_likely or any(sign.startswith(_BY_NAME) for sign in option.signs)


def _own_list(topic: Topic) -> list[Option]:
    """Return the list below the sentence, known by the words of the sentence that outlast its number."""
    claim, path = topic.claim, topic.claim.place.path
    if not (claim.listed and path) or claim.sample:
        return []
    after = max(re.split(r"\d+", topic.tree.line(path, claim.place.line)), key=len).strip()[:_LONGEST_AFTER]
    stock = Stock(Items(path, after), claim.listed, "section", path)
    return [Option(stock.value, [], stock)] * (count(topic.tree, stock.counter).value == stock.value)


def _best_way(option: Option, every: Sequence[Option], own_list: Sequence[Option]) -> Option:
    """A page's list ages with the sentence, so a number is better pinned to the things themselves."""
    if option.is_a_thing and not option.offset and option.then not in (None, option.value):
        return option
    equal = [one for one in every if one.value == option.value and one.counter and not one.offset]
    things = by_value(one for one in equal if one.is_a_thing and (tie(one.signs) != "none" or one.then))
    if things:
        return things[0][1]
    # A section takes in whatever other lists are added to it.
    if not option.is_a_thing and (below := [one for one in own_list if one.value == option.value]):
        return below[0]
    return option if option.counter else next(iter(equal), option)


def with_gap(candidate: Candidate, gap: int) -> Candidate:
    """Say what is added to its counter. Its value includes that already."""
    added = f", {'plus' if gap > 0 else 'less'} {abs(gap):,} as when the number was written"
    return replace(candidate, note=candidate.note + added, offset=gap) if gap else candidate


def _candidate(option: Option) -> Candidate:
    return with_gap(Candidate(option.value, subject(option), option.counter), option.offset)


def candidates(topic: Topic, options: list[Option], today: list[Option]) -> tuple[Candidate, ...]:
    """What history thinks little of may still be what a person would choose, so `today` fills the rest."""
    least = weights("count-today").thresholds
    options, today = (list(filter(_is_recognisable, each)) for each in (options, today))
    likely: dict[int, Option] = {}
    for chance, option in (*by_value(options), *by_value(today)):
        if chance >= least["offer"]:
            likely.setdefault(option.value, option)
    every, own_list = [*today, *options], _own_list(topic)
    ways = [_best_way(one, every, own_list) for one in list(likely.values())[: 2 * _MOST]]
    # No fact can count another statement, so an unlikely one makes way for a thing.
    offered = sorted(ways, key=lambda one: bool(one.other) and one.chance < least["list"])[:_MOST]
    if not any(map(_is_namesake, offered)):  # however far off its size is, one is worth a look
        offered[_MOST - 1 :] = list(filter(_is_namesake, today))[:1] or offered[_MOST - 1 :]
    return tuple(dict.fromkeys(map(_candidate, offered)))


def _is_any_line(option: Option) -> bool:
    """One plain word opens all sorts of lines, unlike a decorator, a method or a pattern of names."""
    stock = option.stock
    return stock is not None and stock.family == "openings" and bool(_PLAIN_WORD.fullmatch(stock.name))


def _merit(option: Option) -> float:
    """Most numbers that a person asks about are right, unlike those that the weights were fitted on."""
    how = tie(option.signs)
    points = (how != "none") + (how == "close") + _is_namesake(option) + ("holds" in option.signs)
    return option.chance * math.pow(_NAMED, points - _is_any_line(option))


def _sort_of(value: object, counter: Counter | None) -> tuple[object, ...]:
    return value, type(counter), counter and home(counter)


def _distinct(offered: Sequence[Candidate], ranked: Iterable[Option]) -> tuple[Candidate, ...]:
    """Counters of one value are the same to a person if they are of one kind and place, or of one name."""
    seen = {_sort_of(one.actual, one.counter) for one in offered}
    found = []
    for option in ranked:
        counter, name = option.counter, option.stock and option.stock.name
        marks = {_sort_of(option.value, counter), (option.value, name or counter)}
        if seen.isdisjoint(marks):
            found.append(_candidate(option))
        seen |= marks
    return tuple(found[: _KEYS - len(offered)])


def further(topic: Topic, offered: Sequence[Candidate], options: list[Option]) -> tuple[Candidate, ...]:
    """Return the next things to offer. Some things exist only as a list, above all the sentence's own."""
    own_list = _own_list(topic)
    lists = [] if own_list else [one for one in options if {"family section", "holds"}.issubset(one.signs)]
    beside = own_list or [one for one in lists if "home is this section" in one.signs]
    things = [one for one in options if one.is_a_thing and _is_recognisable(one)]
    best = sorted((one for one in (*things, *lists) if not one.offset), key=_merit, reverse=True)
    # A number that has long been left alone may be far off, and a namesake is then worth a look.
    far = (one for one in best if _is_namesake(one) and one.value not in topic.plausible)
    return _distinct(offered, [*beside[:1], *best[:_MOST], *islice(far, 1), *best[_MOST:]])


def nearest(stated: int, options: list[Option]) -> tuple[Candidate, ...]:
    """Return what to offer in a place that a person has named: whatever is there, by how near its size is."""

    def merit(option: Option) -> float:
        return math.sqrt(_merit(option)) / (_SLACK + abs(option.value - stated) / stated)

    return _distinct((), sorted(options, key=merit, reverse=True))
