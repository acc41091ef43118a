"""From the chances of a claim's options to what may be done: offer, support, warn or rewrite."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.options import Option
from claimcheck.model.counter import Tests

_UNEXPLAINED = ("modifiers none explained", "modifiers partly explained")
_ONCE_ALL = ("then equal", "before equal", "with a gap", "earlier number 1 equal")


class Choice(NamedTuple):
    option: Option
    is_named: bool  # its value is likely enough to be given as the true one
    is_sure: bool  # and to be written


def _is_plainer(option: Option, other: Option) -> bool:
    """Of two ways to count the same things, a suffix outlasts a prefix."""
    if not (option.stock and other.stock) or (option.stock.home, option.then) != (
        other.stock.home,
        other.then,
    ):
        return False
    return "main suffix" in option.stock.traits and "affix" in other.stock.traits


def by_value(options: Iterable[Option]) -> list[tuple[float, Option]]:
    """Return each value's chance, with its likeliest option, the best first. `options` come so too."""
    values: dict[int, tuple[float, Option]] = {}
    for option in options:
        chance, first = values.get(option.value, (0.0, option))
        values[option.value] = chance + option.chance, option if _is_plainer(option, first) else first
    return sorted(values.values(), key=lambda each: -each[0])


def as_runners_count(options: Sequence[Option]) -> list[Option]:
    """Where functions and cases were once the same number, it was a runner's, and a runner counts cases."""
    cases = {(one.counter, one.then): one for one in options if "cut cases" in one.signs and not one.offset}
    merged = []
    for option in options:
        counter, twin = option.counter, None
        if isinstance(counter, Tests) and counter.unit == "functions" and option.then and not option.offset:
            twin = cases.get((replace(counter, unit="cases"), option.then))
        merged.append(replace(twin, chance=option.chance) if twin else option)
    return merged


def _may_warn(claim: CountClaim, option: Option) -> bool:
    """No chance is enough where the sentence itself could explain the difference."""
    found = set(option.signs)
    if option.other:
        return "statement once said this" in found
    if claim.listed == claim.value and "earlier number 1 equal" not in found:
        return False
    is_namesake = any("the noun" in sign or sign in ("family tests", "family list") for sign in found)
    if not is_namesake and found.isdisjoint((*_ONCE_ALL, "then near")):
        return False  # a folder that the sentence names holds other things too
    is_narrowed = claim.part or claim.narrowed or not found.isdisjoint(_UNEXPLAINED)
    may_be_a_part = is_narrowed and option.value > claim.value and found.isdisjoint(_ONCE_ALL)
    return not may_be_a_part and claim.value + claim.added != option.value


def _is_prose(option: Option) -> bool:
    return option.other is not None or "cut said" in option.signs


def _is_contested(claim: CountClaim, best: Option, options: Sequence[Option]) -> bool:
    """Whether another like-named counter once gave the number too, and gives something else now."""
    rivals = (one for one in options if one.value != best.value and not one.offset and not _is_prose(one))
    return any(
        tie(one.signs) == "close" and (one.value == claim.value or one.then == claim.value) for one in rivals
    )


def _is_sure(claim: CountClaim, best: Option, options: Sequence[Option], least: float) -> bool:
    """No chance is enough to write on. The line must stand on a front page, or have followed its counter."""
    stock, is_followed = best.stock, "earlier number 1 equal" in best.signs
    if stock is None or stock.family == "stated" or "cut opens affix" in best.signs:
        return False
    # A gap in a count of tests still allows a floor; a document's list may itself be behind.
    if (best.offset and stock.family != "tests") or (stock.family == "section" and not is_followed):
        return False
    chance = sum(one.chance for one in options if one.value == best.value or one.counter == best.counter)
    is_kept = is_followed or claim.is_prominent or "home is placed" in best.signs
    return (
        chance >= least and is_kept and tie(best.signs) == "close" and not _is_contested(claim, best, options)
    )


def choose(claim: CountClaim, options: Sequence[Option], least: Mapping[str, float]) -> Choice | None:
    """Counters that differ on the number still agree that the text is wrong, so their chances add up."""
    # Other prose that says the same may have aged with it.
    agreeing = by_value(one for one in options if claim.holds(one.value) and not _is_prose(one))
    differing = by_value(one for one in options if not claim.holds(one.value) and _may_warn(claim, one))
    # Inner pages are more often records, and count more parts. A suite is the same on any page.
    warning = "warn-front" if claim.is_prominent or claim.noun == "test" else "warn"
    for side, action in ((agreeing, "support"), (differing, warning)):
        if side and sum(chance for chance, _ in side) >= least[action]:
            chance, best = side[0]
            is_sure = _is_sure(claim, best, options, least["rewrite"])
            return Choice(best, chance >= least["name"], is_sure)
    return None
