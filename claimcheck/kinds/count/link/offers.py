"""The few things that a number is likeliest to count, for a person to choose from."""

from collections.abc import Sequence

from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters.wording import scope
from claimcheck.kinds.count.link.choice import by_value
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.options import Option
from claimcheck.kinds.count.link.reasons import subject
from claimcheck.linking.weights import weights
from claimcheck.model.assessment import Candidate

_MOST = 3
_COLLECTIONS = ("files", "folders", "members", "entries", "idiom")
_BY_NAME = frozenset(
    ("name ends in the noun", "name holds the noun", "name holds a synonym", "name is quoted")
)


def _is_namesake(option: Option) -> bool:
    """Whether it is a whole collection that is named after the noun."""
    is_whole = option.stock and option.stock.family in _COLLECTIONS and "affix" not in option.stock.traits
    return bool(is_whole) and tie(option.signs) == "close"


def _is_recognisable(option: Option) -> bool:
    """Any code has blocks, and lines that open alike, of nearly every size. An attribute marks a kind."""
    if not option.stock or option.stock.family not in ("openings", "block"):
        return True
    is_any_code = is_source(scope(option.stock.counter)) and not option.stock.name.startswith(
        ("@", "#[", "[")
    )
    is_likely = option.chance >= weights("count-today").thresholds["list"]
    return not is_any_code or is_likely or not _BY_NAME.isdisjoint(option.signs)


def _best_way(option: Option, today: Sequence[Option]) -> Option:
    """A page's list ages with the sentence, so a number is better pinned to the things themselves."""
    if option.offset or (option.is_a_thing and option.then not in (None, option.value)):
        return option
    equal = [one for one in today if one.value == option.value and one.counter]
    things = by_value(one for one in equal if one.is_a_thing and tie(one.signs) != "none")
    return things[0][1] if things else option if option.counter else next(iter(equal), option)


def candidates(options: list[Option], today: list[Option]) -> tuple[Candidate, ...]:
    """What history thinks little of may still be what a person would choose, so `today` fills the rest."""
    least = weights("count-today").thresholds["offer"]
    options, today = (list(filter(_is_recognisable, each)) for each in (options, today))
    likely: dict[int, Option] = {}
    for chance, option in (*by_value(options), *by_value(today)):
        if chance >= least:
            likely.setdefault(option.value, option)
    offered = [_best_way(one, today) for one in list(likely.values())[:_MOST]]
    if not any(map(_is_namesake, offered)):  # however far off its size is, one is worth a look
        offered[_MOST - 1 :] = list(filter(_is_namesake, today))[:1] or offered[_MOST - 1 :]
    return tuple(Candidate(one.value, subject(one), one.counter, one.offset) for one in offered)
