"""Whether an inferred subject is as certain as a declared one, so that it may be written or declared.

No chance is enough alone. A counter that gave the number once may since have taken in a helper, or have
missed things of a new form. In the fitted repositories it is right 98 times in 100 after one step, 94 after
two or three that another place bears out, and about 80 otherwise.
"""

from collections.abc import Sequence

from claimcheck.inventory.counters.stock import Stock
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.options import Option

_FOLLOWED = "earlier number 1 equal"
_FEW_STEPS = 3
_SINGLED_OUT = frozenset(
    ("home is placed", "home is named", "home is this folder", "home is below", "modifiers all explained")
)


def _is_contested(claim: CountClaim, best: Option, options: Sequence[Option]) -> bool:
    """Whether another like-named counter once gave the number too, and gives something else now."""
    rivals = (one for one in options if one.value != best.value and not one.offset and not one.is_prose)
    return any(tie(one.signs) == "close" and claim.value in (one.value, one.then) for one in rivals)


def _is_the_suite_meant(best: Option, options: Sequence[Option]) -> bool:
    """One folder's tests may once have been all that there were."""
    alike = (one for one in options if one.value == best.value and "family tests" in one.signs)
    return any(one.stock and (not one.stock.home or _SINGLED_OUT.intersection(one.signs)) for one in alike)


def _is_seconded(claim: CountClaim, best: Option, options: Sequence[Option]) -> bool:
    """Whether the things went from the stated number to this one, and some other place says so too."""
    equal = [one for one in options if one.value == best.value and not one.offset]
    moved = [one for one in equal if one.stock and one.then == claim.value and tie(one.signs) != "none"]
    homes = {one.stock.home for one in moved if one.stock}
    is_said = any(one.other for one in equal)
    return any(one.is_a_thing for one in moved) and (is_said or len(homes) > 1)


def _may_take_in_a_helper(claim: CountClaim, stock: Stock, options: Sequence[Option]) -> bool:
    """Any new folder joins a count of folders, and a place that has one helper may be given another."""
    alike = (one.stock for one in options if one.then == claim.value and one.value == stock.value)
    marked = (one for one in alike if one and (one.family != "folders" or "affix" in one.traits))
    return "without helpers" in stock.traits or not any(marked)


def _is_borne_out(claim: CountClaim, best: Option, options: Sequence[Option]) -> bool:
    stock, step = best.stock, abs(best.value - claim.value)
    if stock and stock.family == "tests" and "files" not in stock.traits:  # a gap there still allows a floor
        return _is_the_suite_meant(best, options) and not _is_contested(claim, best, options)
    if stock is None or best.offset or (step and best.then != claim.value):
        return False
    if stock.family == "stated":  # a figure that code asserts takes in nothing by accident, and cannot age
        return not best.is_prose and not _is_contested(claim, best, options)
    if step <= _FEW_STEPS and _is_seconded(claim, best, options):
        return True
    if step > 1 or stock.family == "section":
        return False  # a page's list may be what is wrong, and its last item an exception
    if step and _may_take_in_a_helper(claim, stock, [best, *options]):
        return False
    is_the_thing = best.is_a_thing and tie(best.signs) == "close" and not _is_contested(claim, best, options)
    return is_the_thing or _FOLLOWED in best.signs


def is_sure(claim: CountClaim, best: Option, options: Sequence[Option], least: float) -> bool:
    """A line that has followed its counter before is kept true. Else a page may be a report or a draft.

    A front page speaks for its own folder, and for no other.
    """
    chance = sum(
        one.chance for one in options if one.value == best.value or (one.stock and one.stock == best.stock)
    )
    is_below = "home is this folder" in best.signs or "home is below" in best.signs
    is_kept = claim.is_headline or "home is placed" in best.signs or (claim.is_prominent and is_below)
    return chance >= least and (is_kept or _FOLLOWED in best.signs) and _is_borne_out(claim, best, options)
