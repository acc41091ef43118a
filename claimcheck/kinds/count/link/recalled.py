"""What history adds to the options: what each gave when the number, and those before it, were written."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimcheck.errors import Unreadable
from claimcheck.inventory.counters import count
from claimcheck.inventory.counters.file_stocks import is_text
from claimcheck.inventory.counters.selection import is_foreign
from claimcheck.inventory.counters.stock import Stock
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past, earlier_numbers
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.options import Option, relation
from claimcheck.kinds.count.link.pool import Places, places_for, stocks_at
from claimcheck.kinds.count.link.statements import Other, origin_of
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.linking.weights import band
from claimcheck.reader.documents import earlier_document

_MOST_CHANGED = 8  # files, of the commit that wrote the number
_LIKELY = 0.1  # by today alone, for an option that was far off to be followed further back
_MOST_EQUAL = 150  # so many stocks of one size say nothing by having it
# The shares of a number by which a counter may have missed it: any counter, and one of tests.
_NEAR, _ROUGH = 0.12, 0.4


def _changed_places(topic: Topic, past: Past) -> Places:
    """The commit that writes a number often adds one of the things, whatever they are called there."""
    changed = [
        path for path in past.changed if not is_foreign(posixpath.dirname(path)) and "lock" not in path
    ]
    folders = Counter(map(posixpath.dirname, changed))
    folders.update(posixpath.dirname(folder) for folder in list(folders))
    del folders[""]
    files = sorted(filter(is_text, changed), key=lambda path: (path.endswith(".md"), len(path)))
    return Places(
        {path: [""] for path in files[:_MOST_CHANGED]},
        [folder for folder, _ in folders.most_common(_MOST_CHANGED // 2)],
    )


def once_equal(topic: Topic, past: Past) -> list[Stock]:
    """Return the stocks that gave the number when it was written, with their values of today."""
    if topic.is_of_tests or topic.place or topic.claim.bound != "exact" or not (then := past.tree_then):
        return []
    changed = _changed_places(topic, past)
    pages = {path: words for path, words in places_for(topic, "wide").files.items() if path.endswith(".md")}
    searched = replace(changed, files=pages | changed.files)
    return list(stocks_at(then, topic, searched, (topic.claim.value,)))[:_MOST_EQUAL]


def recounted(topic: Topic, stock: Stock) -> Stock | None:
    value = count(topic.tree, stock.counter).value
    return replace(stock, value=value) if value else None


def _likeness(value: int | None, stated: float) -> str:
    if not value:
        return "absent"
    gap = abs(value - stated) / (stated or 1)
    return "equal" if not gap else "near" if gap <= _NEAR else "rough" if gap <= _ROUGH else "far"


def _by_earlier_numbers(option: Option, stated: int, past: Past) -> Iterator[str]:
    """A line that kept step with a counter before is about that counter."""
    gap = stated - (option.then or 0)
    for depth, (number, commit) in enumerate(past.earlier[:2], 1):
        value = past.value_of(option.counter, commit)
        likeness = "the same gap" if gap and value and number - value == gap else _likeness(value, number)
        yield f"earlier number {depth} {likeness}"
        if likeness in ("absent", "far"):
            break


def _just_before(option: Option, stated: int, past: Past) -> str:
    before = past.value_before(option.counter)
    named = {stated: "equal", option.then: "the same", 0: "absent", None: "absent"}
    return f"before {named.get(before, 'different')}"


def _movement(then: int, now: int) -> str:
    return f"{'grew' if now > then else 'shrank'} {band(abs(now - then) / then, (0.03, 0.2, 0.6, 1.5))}"


def _history_signs(stated: int, option: Option, past: Past) -> Iterator[str]:
    then = option.then
    likeness = _likeness(then, stated)
    yield from (f"then {likeness}", f"then {likeness}, {'unmoved' if then == option.value else 'moved'}")
    if then and then != option.value:
        yield _movement(then, option.value)
    if likeness in ("equal", "near") or (then and option.chance >= _LIKELY):
        yield _just_before(option, stated, past)
        yield from _by_earlier_numbers(option, stated, past)


def _with_a_gap(topic: Topic, option: Option) -> Option | None:
    """A counter that was a little off when the number was written may have been as far off ever since."""
    stated, then = topic.claim.value, option.then
    gaps = ("then near", "earlier number 1 the same gap", *["then rough"] * topic.is_of_tests)
    if not then or then in (stated, option.value) or topic.claim.holds(option.value):
        return None
    if not any(sign in option.signs for sign in gaps):
        return None
    value = option.value + stated - then
    kept = [sign for sign in option.signs if sign not in relation(topic, option.value)]
    gap = f"with a gap {band(abs(stated - then) / stated, (0.01, 0.03, 0.08, 0.2))}"
    signs = [*kept, *relation(topic, value), "with a gap", gap]
    return replace(option, value=value, offset=stated - then, signs=signs)


def _of_stock(topic: Topic, option: Option, past: Past) -> list[Option]:
    option = replace(option, then=past.value_of(option.counter))
    # Once it is known to have given the number, how far it has moved says all that its distance could.
    is_moved = option.then == topic.claim.value != option.value
    kept = [sign for sign in option.signs if not (is_moved and sign.startswith(("above by", "below by")))]
    option.signs = [*kept, *_history_signs(topic.claim.value, option, past)]
    return [option, *filter(None, [_with_a_gap(topic, option)])]


def _of_statement(topic: Topic, other: Other, past: Past) -> list[str]:
    origin = origin_of(topic.tree, other.path, other.noun, other.phrase)
    numbers = [number for number, _ in earlier_numbers(origin)]
    history = (
        "once said this" if topic.claim.value in numbers else "was updated" if numbers else "never changed"
    )
    return [f"statement {history}", f"statement {'is newer' if past.is_before(origin) else 'is no newer'}"]


def _listed_then(topic: Topic, past: Past) -> int | None:
    claim = topic.claim
    if claim.listed == claim.value or past.tree_then is None:
        return claim.listed
    try:
        claims = earlier_document(topic.tree, past.tree_then, claim.place.path).claims
    except Unreadable:
        return None
    return next(
        (one.listed for one in claims if isinstance(one, CountClaim) and one.phrase == claim.phrase), None
    )


def recall(topic: Topic, option: Option, past: Past) -> list[Option]:
    """Return the option with history's signs; also with a gap, if it may always have been a little off."""
    if option.stock:
        return _of_stock(topic, option, past)
    if option.other:
        found = _of_statement(topic, option.other, past)
        is_telling = "statement once said this" in found or "statement is newer" in found
        return [replace(option, signs=option.signs + found)] * is_telling
    then = _listed_then(topic, past)
    return [
        replace(option, then=then, signs=[*option.signs, f"list then {_likeness(then, topic.claim.value)}"])
    ]


def _in_step(option: Option, options: Sequence[Option]) -> set[str]:
    """Return the files and folders that went from the same number to the same number as this one."""
    alike = (one for one in options if (one.then, one.value) == (option.then, option.value))
    return {one.stock.home for one in alike if one.stock and not one.offset}


def compare(options: Sequence[Option], claim: CountClaim) -> None:
    """Give each option the signs that come of the others. Many may once have been equal by chance."""
    equal = [one for one in options if one.then == claim.value and not one.offset]
    places = len({one.stock.home for one in equal if one.stock})
    said = {one.value for one in options if one.other}
    for option in options:
        option.signs.append(f"places that were equal {band(places, (1, 2, 4, 8))}")
    named = [one for one in equal if tie(one.signs) != "none"]
    for option in equal:
        state = "holds" if claim.holds(option.value) else "differs"
        option.signs.append(f"{state}, named places in step {min(len(_in_step(option, named)), 3)}")
        option.signs += [f"{state}, moved to a stated number"] * (option.value in said)


def origin_signs(past: Past) -> list[str]:
    """Nothing here tells how old the number is: the cases that are fitted on are younger than users'."""
    return [f"rewritten {min(len(past.earlier), 2)} times", *["came with its page"] * past.came_with_its_page]
