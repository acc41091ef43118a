"""The other figures that a number is bound to by arithmetic."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, filterfalse, pairwise, permutations, product
from typing import NamedTuple

from claimcheck.kinds.count.rewriting.obstacle import Obstacle
from claimcheck.kinds.count.rewriting.page import Figure, Page, figures
from claimcheck.model.passage import Passage

_VERSION = re.compile(r"\d+\.\d+")
_TOTAL = re.compile(r"(?i)\b(?:sub)?totals?\b")
_LONGEST = 10  # figures in a sum in running text
_LONGEST_RUN = 60  # figures of a block, on each side
_MORE = re.compile(r" (?:more|fewer|less|extra|additional|new|left|remaining|short|to go)\b")
_NEXT = re.compile(r"[\s\0]{0,9}(\w{1,4}|\S)")
_TIMES = re.compile(r"[×=*]|\b(?:x|each|per)\b")
_CHANCE_FACTOR = 3  # one number is often this many times another by chance


class Sum(NamedTuple):
    total: Figure
    parts: tuple[Figure, ...]


def _all(passages: list[Passage]) -> list[Figure]:
    return [each for passage in passages for each in figures(passage) if each.value]


def _counts(passages: list[Passage]) -> list[Figure]:
    return [
        each for each in _all(passages) if not _VERSION.fullmatch(each.written) and not each.is_percentage
    ]


def is_called_total(figure: Figure) -> bool:
    return bool(_TOTAL.search(" ".join(figure.passage.row) or figure.passage.text))


def _inline(page: Page, figure: Figure) -> Iterator[Sum]:
    """A total stands right before its parts or right after them. One stray figure may be among them."""
    series = _counts(page.beside(figure.passage))
    at = series.index(figure) if figure in series else 0
    for first, last in product(
        range(max(0, at - _LONGEST), at + 1), range(at, min(at + _LONGEST, len(series)))
    ):
        run = series[first : last + 1]
        for total, parts in ((run[0], run[1:]), (run[-1], run[:-1])):
            yield Sum(total, tuple(parts))
            yield from (Sum(total, (*parts[:stray], *parts[stray + 1 :])) for stray in range(len(parts) - 1))


def _level(page: Page, passage: Passage) -> tuple[object, ...]:
    """Passages of one level are a column, a list, the entries of a folder, or the headings of a section."""
    if passage.kind == "heading":
        return passage.headings[:-1]
    indent = page.indent(passage.start) if passage.kind != "cell" else 0
    return passage.kind, passage.headings, passage.lead_in, passage.header, passage.column, indent


def _alike_below(page: Page, figure: Figure) -> Iterator[Sum]:
    """Wherever they stand in its section, parts are written alike: "(19)", "(27)" and "(24)"."""
    shapes = defaultdict(list)
    for each in _counts(
        page.section(figure.passage) if figure.passage.kind in ("heading", "paragraph") else []
    ):
        text, at = each.passage.text, each.start - each.passage.start
        following = _NEXT.match(text, at + len(each.written))
        shapes[text[at - 1 : at].strip(" \0"), following and following[1]].append(each)
    return (Sum(figure, tuple(parts)) for parts in shapes.values())


def _in_blocks(page: Page, figure: Figure) -> Iterator[Sum]:
    """A level's total is among its own figures, or in a caption, or above it in the same section."""
    own = figure.passage
    levels = defaultdict(list)
    for passage in page.around(own):
        if passage.kind not in ("paragraph", "badge") and (found := _counts([passage])):
            levels[_level(page, passage)].append(found)
    for rows in levels.values():
        first, last = rows[0][0].passage, rows[-1][0].passage
        block = page.block(first) if first.kind == "cell" else [first, last]
        captions = _counts(page.next_to(block[0])[0] + page.next_to(block[-1])[1])
        captions += _counts(page.heading_above(first)) + [figure] * (own.kind in ("paragraph", "heading"))
        for series in ([row[0] for row in rows], [row[-1] for row in rows]):
            parts = tuple(filterfalse(is_called_total, series))
            yield from (Sum(total, parts) for total in (*captions, *filter(is_called_total, series)))
            yield from (Sum(series[0], tuple(series[1:])), Sum(series[-1], tuple(series[:-1])))
            cuts = [-1, *(at for at, each in enumerate(series) if is_called_total(each))]
            yield from (Sum(series[end], tuple(series[start + 1 : end])) for start, end in pairwise(cuts))


@lru_cache(64)
def equations(page: Page, figure: Figure) -> tuple[Sum, ...]:
    """Return the sums that hold today, and that the figure is the total or a part of."""
    return tuple(
        each
        for each in chain(_inline(page, figure), _alike_below(page, figure), _in_blocks(page, figure))
        if len(each.parts) > 1 and sum(part.value for part in each.parts) == each.total.value
        if figure in (each.total, *each.parts)
    )


def require_no_distant_total(page: Page, figure: Figure) -> None:
    """A run of the figures in a list, a table or a diagram may be added up in another section."""
    block = [each for each in page.block(figure.passage) if each.column == figure.passage.column]
    series = [found[-1] for each in block if (found := _counts([each]))]
    if figure not in series or len(series) < 3:
        return
    at, ends = series.index(figure), [0, *accumulate(each.value for each in series)]
    firsts, lasts = range(max(0, at - _LONGEST_RUN), at + 1), range(at, min(at + _LONGEST_RUN, len(series)))
    sums = {ends[last + 1] - ends[first] for first, last in product(firsts, lasts) if last - first > 1}
    mended = {each.total for each in equations(page, figure)}
    for other in _counts(page.between(0, len(page.text))):
        if other.value in sums and other.passage not in block and other not in mended:
            raise Obstacle(
                f"the {other.written} on line {page.lines.position(other.start)[0]} may be its total"
            )


def repeats(page: Page, figure: Figure) -> list[Figure]:
    """In reStructuredText, a badge's address and its alternative text have a line each."""
    own = figure.passage
    halves = [each for each in chain(*page.next_to(own)) if each.kind == own.kind == "badge"]
    found = _counts(list(dict.fromkeys((*page.beside(own), *halves))))
    return [each for each in found if each.value == figure.value and each != figure]


def require_no_derived(page: Page, figure: Figure) -> None:
    """A percentage, a difference or a product could be worked out again, but not its meaning."""
    beside = sorted(_all(page.beside(figure.passage)), key=lambda each: abs(each.start - figure.start))
    others = [each for each in beside[: 2 * _LONGEST] if each != figure]
    totals = [each.total for each in equations(page, figure)] if others else []
    is_spelled_out = _TIMES.search(figure.passage.text)
    for one, other in permutations([*others, *totals], 2):
        low, high = sorted((figure.value, other.value))
        if one.is_percentage:
            if not other.is_percentage and abs(100 * low / high - one.value) < 1:
                raise Obstacle(f"the {one.written}% beside it rests on it")
        elif high - low == one.value and (
            one.before.endswith(("+", "\u2212", " -")) or _MORE.match(one.after)
        ):
            raise Obstacle(f"the difference of {one.written} beside it rests on it")
        elif low * one.value == high and min(low, one.value) > (1 if is_spelled_out else _CHANCE_FACTOR):
            raise Obstacle(f"the {one.written} and the {other.written} beside it rest on it")
