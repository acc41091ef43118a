"""Whether the things counted are also written out, in a list that a new number would contradict."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, takewhile
from pathlib import PurePosixPath

from claimcheck.kinds.count.rewriting.obstacle import Obstacle
from claimcheck.kinds.count.rewriting.page import Figure, Page
from claimcheck.kinds.count.rewriting.wording import any_of, sentence
from claimcheck.model.passage import FILLER, Passage

_CODE = re.compile(r"`+[^`]*+`+")
_BRACKETED = re.compile(r"\(([^()]*+)\)")
_BREAK = re.compile(r"[:—–]|\s--?\s|\.(?:\s|\Z)")
_SEPARATORS = (r",(?!\d)(?: (?:and|or)\b)?|(?: and | or | & )(?=[^,]*+\Z)", r"[|·•;]| / | \+ ")
_OPEN_ENDED = re.compile(r"(?i)\b(?:more|others|etc|e\.g|such as|like|including|includes?)\b|\.\.\.|…")
_COUNTED = re.compile(r"(?:\A|[,·•|+;] ?)\s*+\d+\+? ")  # a run of counts is no list of names
_SCOPE = re.compile(r"[^,;:(]{0,60}? (?:across|covering|spanning|for|over|from) ([^;(]++)")
_NAME = re.compile(r"[\w-]++")
_LISTED = "they are also listed there, and the list must change with the number"
_FEWEST_NAMED = 4
_BRIEF = 200  # characters
_NEARLY = 0.6  # a list of this share of the things, or more, is hardly one of examples


def _inline(text: str) -> Iterator[int]:
    """Yield the length of each run of names in running text."""
    text = _CODE.sub("x", text.replace(FILLER, ""))
    for part in (*_BRACKETED.findall(text), *_BREAK.split(_BRACKETED.sub("", text))):
        if not _OPEN_ENDED.search(part) and len(_COUNTED.findall(part)) < 2:
            yield from (len(re.findall(each, part)) + 1 for each in _SEPARATORS)


def _lengths(passages: list[Passage]) -> set[int]:
    """Return every way to count what some blocks write out: by list, by table, by level, or all together."""
    groups: Counter[object] = Counter()
    for each in passages:
        if each.kind == "heading":
            groups[each.headings[-1].level if each.headings else 0] += 1
        elif each.kind != "paragraph" and not (each.kind == "cell" and (each.column or not each.header)):
            groups.update((each.kind, (each.kind, each.lead_in, each.header, each.headings)))
    names = {name for each in passages for name in _CODE.findall(each.text)}
    return {*groups.values(), len(names)}


def _entries_below(page: Page, figure: Figure) -> int:
    """Count the lines of a fenced block that are one step deeper than the figure's: a folder's files."""
    line = page.lines.position(figure.start)[0]
    starts = takewhile(lambda start: start < len(page.text), map(page.lines.start, count(line + 1)))
    own = page.indent(figure.start)
    deeper = list(takewhile(lambda depth: depth > own, map(page.indent, starts)))
    return deeper.count(min(deeper, default=0))


def _until_heading(page: Page, passage: Passage) -> list[Passage]:
    return list(takewhile(lambda other: other.kind != "heading", page.section(passage)))


def _introduced(page: Page, figure: Figure) -> set[int]:
    """Return the lengths of what the figure seems to announce."""
    passage = figure.passage
    before, after = sentence(figure)
    if passage.kind in ("diagram", "snippet", "output"):
        return {_entries_below(page, figure)}
    aside = re.match(r"[^,;]{0,80}?(?:[:(—–]|\s--?\s)(.+)", after)
    found = set(_inline(aside[0][aside.start(1) - 1 :])) if aside else set()
    if passage.kind == "item":
        return found | _lengths(
            page.following(passage, lambda other: other.lead_in != passage.lead_in and other.kind == "item")
        )
    is_last = len(after) >= len(_CODE.sub("``", figure.after).rstrip())
    is_lead = is_last and (after.rstrip().endswith(":") or not after.rstrip().endswith("."))
    if (
        passage.kind == "heading"
        or any_of("pointers").search(f"{before} {after}")
        or (is_lead and passage.kind == "paragraph")
    ):
        section = (
            page.section(passage)
            if passage.kind == "heading" or after.rstrip().endswith(":")
            else _until_heading(page, passage)
        )
        found |= _lengths(section) | {length for each in section[:1] for length in _inline(each.text)}
    return found


def _is_brief(page: Page, figure: Figure) -> bool:
    """Whether all that stands under its heading is a line or two of prose, with no room for a list."""
    section, start = page.section(figure.passage), page.line_end(figure.start)
    beyond = page.following(section[-1], lambda _: True)[:1] if section else []
    text = page.text[start : beyond[0].start if beyond else None]
    is_prose = len(section) == 1 and section[0].kind == "paragraph" and len(text) <= _BRIEF
    return is_prose and max(_inline(section[0].text), default=0) <= 2 and text.count("`") <= 4


def _has_deeper_lines(page: Page, figure: Figure) -> bool:
    line = page.lines.position(figure.start)[0]
    own, *below = page.text.split("\n")[line - 1 : line + 2]
    # A diagram may leave a line of bare branches before a folder's entries. A fence or a rule lists nothing.
    below = below[1:] if below and re.fullmatch(r"[ |│]*[|│][ \r]*", below[0]) else below[:1]
    marks = " \t" if figure.passage.kind == "item" else " \t│├└─|`+-*"
    depths = [len(each) - len(each.lstrip(marks)) for each in (own, *below) if re.search(r"\w", each)]
    return (own.startswith("#") and figure.passage.kind != "snippet") or depths[-1] > depths[0]


def _leads_in(page: Page, figure: Figure) -> bool:
    if figure.passage.kind == "badge":
        return False
    if sentence(figure)[1].rstrip("*_ ").endswith(":"):
        return True
    return (
        not _is_brief(page, figure) if figure.passage.kind == "heading" else _has_deeper_lines(page, figure)
    )


def require_no_unread_list(page: Page, figure: Figure, new: int) -> None:
    """What a heading, a colon or a folder introduces may list the things in a way that cannot be counted."""
    if _leads_in(page, figure) and new not in _introduced(page, figure):
        raise Obstacle("it heads what follows, which may list them")
    if (scope := _SCOPE.match(sentence(figure)[1])) and max(_inline(scope[1]), default=0) > 2:
        raise Obstacle("the new ones may lie outside the areas that it lists")


def require_unnamed(page: Page, figure: Figure, paths: Sequence[str]) -> None:
    """However they are laid out, a section that names most of the files lists them."""
    names = {PurePosixPath(path).stem for path in paths}
    if len(names) < len(paths):  # as with `*/SKILL.md`
        names = {PurePosixPath(path).parent.name for path in paths}
    said = {word for each in page.around(figure.passage) for word in _NAME.findall(each.text)}
    if max(_NEARLY * figure.value, _FEWEST_NAMED) <= len(names & said) < len(names):
        raise Obstacle(_LISTED)


def require_unlisted(page: Page, figure: Figure, new: int) -> None:
    passage = figure.passage
    announced = _introduced(page, figure)
    near = {length for each in page.beside(passage) for length in _inline(each.text)}
    if passage.kind == "paragraph":
        # Under a page's title, the section is the whole page, where some list has almost any length.
        is_titled = passage.headings and passage.headings[-1].level > 1
        below = page.section(passage) if is_titled else _until_heading(page, passage)
        near |= _lengths(below) if figure.value >= 5 else set()
        for other in chain(*page.next_to(passage)):
            near |= set(_inline(other.text)) if other.kind == "paragraph" else _lengths(page.block(other))
    is_stale = figure.value in near | announced and new not in announced
    if is_stale or (new not in announced and max(announced, default=0) >= max(_NEARLY * figure.value, 2)):
        raise Obstacle(_LISTED)
