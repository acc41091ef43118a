"""The settings of one file. Only the lines near the words that are asked about are read."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from heapq import nlargest
from itertools import accumulate, islice

from claimcheck.cache.remember import per_file
from claimcheck.inventory.settings.outline import Outline
from claimcheck.inventory.settings.sites import Site, constant_in, sites_on, unnamed_on
from claimcheck.model.expressions import LONGEST, Amount, evaluate
from claimcheck.model.setting import LISTED, Setting, flat, spellings_of, unit_in

MOST_BYTES = 600_000
_MOST_MENTIONS = 150
_MOST_LINES = 10  # that one file offers for one question
_DEEPEST_CONSTANT = 5  # constants that are defined by one another
_SCOPES = 4
# Where a value may stand, in lines from its name if it has none of its own, and from its comment or help.
_NAMED, _DESCRIBED = range(-6, 14), range(-2, 5)
_NEARLY, _PARTLY = 0.8, 0.5  # what a word counts for there
_LETTER, _LONG = 0.04, 150  # a short line with a word is likelier to define it than a long one

_HAS_NUMBER = re.compile(r"[0-9](?:(?<![\w.][0-9])|(?<=PT.))(?<!\[[01])[^\n]*+")
_IN_PLACE_OF_A_NUMBER = ("default", "fallback", "timesecond", "timeminute", "timehour")
_COMMENT = re.compile(r"\s*+(?://|/?\*|#(?!\[|define)|;|--\s)")
_HAS_NO_NAME = re.compile(
    r"\b(?i:def(?:ault)?(?:_?value\w*+|sto)?|value|initial|max|maximum)\b(?! \w)|Default\w{0,80}+\("
    r"|^\W*+(?:return |[\w.:]++\()?[0-9]|^\s*+p\w+ .*= "
)
_DEFINES = re.compile(r"(?:[: ][^=(),]{0,40})?=|\s+[(0-9]")
_CALCULATION = re.compile(r"""(?=.*\b[0-9])[^"']{1,60}""")
_RUST_TESTS = re.compile(
    r"#\[cfg\(test\)\]\s*+(?:#\[[^\n]*+\s*+)*+(?:pub )?mod \w++ \{(?:[^\n]*+\n(?!\}))*+[^\n]*+"
)
_BLOCK_COMMENT = re.compile(r"/\*(?<!\S/\*)(?:[^*]++|\*(?!/))*+(?:\*/)?")
_DOCSTRING = re.compile(r'"""(?:[^"]++|"(?!""))*+(?:""")?([,)]*+)')
_LOWER = bytes(range(256)).lower()


def _blank(found: re.Match[str]) -> str:
    """Keep the lines as they are numbered, and a string as an empty one."""
    stub = '""' + found[1] if found.lastindex else ""
    return stub + "\n" * found[0].count("\n")


class SourceFile:
    def __init__(self, path: str, data: bytes, with_tests: bool = False) -> None:
        self._path = path
        text = data.decode("utf-8-sig", errors="replace") if len(data) <= MOST_BYTES else ""
        self._text = _RUST_TESTS.sub(_blank, text) if path.endswith(".rs") and not with_tests else text
        self.lines = ["", *self._text.split("\n")]
        self._sites: dict[int, list[Site]] = {}
        self._constants: dict[tuple[str, int], Amount | None] = {}
        self._near: dict[str, dict[int, float]] = {}

    @cached_property
    def _flat(self) -> bytes:
        return self._text.encode().translate(_LOWER, b"_-.")

    @cached_property
    def outline(self) -> Outline:
        comments = _DOCSTRING if self._path.endswith(".py") else _BLOCK_COMMENT
        return Outline(self._path, comments.sub(_blank, self._text))

    @cached_property
    def _numbered(self) -> list[int]:
        """The lines that may set something."""
        between = _HAS_NUMBER.split(self._text)[:-1]
        lines = {above + 1 for above in accumulate(text.count("\n") for text in between)}
        lines.update(*map(self._mentions, _IN_PLACE_OF_A_NUMBER))
        return sorted(at for at in lines if not _COMMENT.match(self.lines[at]))

    @cached_property
    def _nameless(self) -> set[int]:
        return {at for at in self._numbered if _HAS_NO_NAME.search(self.lines[at], 0, 300)}

    def _mentions(self, name: str) -> Iterator[int]:
        text, needle, line, counted = self._flat, name.encode(), 1, 0
        at = text.find(needle) if name else -1
        while at >= 0:
            line, counted = line + text.count(b"\n", counted, at), at
            yield line
            end = text.find(b"\n", at)
            at = text.find(needle, end) if end >= 0 else -1

    def near(self, word: str) -> dict[int, float]:
        """Return the lines with a number that have a flat word on them, as 1, or around them, as less."""
        if word not in self._near:
            found = self._near[word] = {}
            roots = spellings_of(word)
            for line in {at for root in roots for at in islice(self._mentions(root), _MOST_MENTIONS)}:
                first, last = (bisect_left(self._numbered, line + end) for end in (_NAMED[0], _NAMED.stop))
                for at in self._numbered[first:last]:
                    share = _NEARLY if at in self._nameless else _PARTLY * (at - line in _DESCRIBED)
                    found[at] = 1 if at == line else max(share, found.get(at, 0))
        return self._near[word]

    def lines_of(self, names: Iterable[str]) -> list[int]:
        """Return the lines that may give a value to one of the flat `names`."""
        return sorted({at for name in names for at, share in self.near(name).items() if share >= _NEARLY})

    def _defined(self, name: str, depth: int) -> Amount | None:
        lines = islice(self._mentions(flat(name)), _MOST_MENTIONS)
        defining = [at for at in lines if _DEFINES.match(self.outline.source[at][:300].partition(name)[2])]
        sites = [one for at in defining for one in self._sites_on(at) if one.names[0] == name]
        found = self._setting(sites[0], depth + 1) if len({one.expression for one in sites}) == 1 else None
        return Amount(found.value, found.unit) if found and found.value is not None else None

    def constant(self, name: str, depth: int = 0) -> Amount | None:
        if (name, depth) not in self._constants and depth < _DEEPEST_CONSTANT:
            self._constants[name, depth] = self._defined(name, depth)
        return self._constants.get((name, depth))

    def _sites_on(self, line: int) -> list[Site]:
        if line not in self._sites:
            self._sites[line] = sites_on(self.outline, line)
        return self._sites[line]

    def _setting(self, site: Site, depth: int = 0) -> Setting | None:
        """Return None for what is neither a number, a list, a constant nor a calculated default."""
        given, form, expression, line = site
        names = tuple(dict.fromkeys(name for name in given if len(name.rpartition(" ")[2].strip("-")) > 1))
        amount = evaluate(expression, partial(self.constant, depth=depth)) if names else None
        is_calculated = form in ("constant", "default", "field") and _CALCULATION.fullmatch(expression)
        is_other = form in ("number", "text") or LISTED.fullmatch(expression) or constant_in(expression)
        if not (names and (amount or is_calculated or is_other)):
            return None
        outline, units = self.outline, set(filter(None, map(unit_in, names)))
        blocks = filter(None, map(outline.name, islice(outline.ancestors(line), 2 * _SCOPES)))
        near = (*self.lines[max(0, line - _DESCRIBED[-1]) : line], *self.lines[line + 1 : line + 3])
        return Setting(
            names,
            amount.value if amount else None,
            (amount.unit if amount else "") or (units.pop() if len(units) == 1 else ""),
            form,
            self._path,
            line,
            tuple(islice(blocks, _SCOPES)),
            expression[:LONGEST],
            self.lines[line][:400].strip(),
            " ".join(each[:200].strip() for each in near),
        )

    def on(self, line: int) -> list[Setting]:
        """Return what a line sets, and then its other numbers."""
        found = list(filter(None, map(self._setting, self._sites_on(line))))
        known = [one for one in found if one.value is not None or LISTED.fullmatch(one.expression)]
        others = unnamed_on(self.outline, line, self.lines[line], [one.expression for one in known])
        return [*(known or found), *filter(None, map(self._setting, others))]


_opened = lru_cache(128)(SourceFile)  # many claims ask about the same few files


@per_file
def best_lines(path: str, data: bytes, words: dict[str, float]) -> list[tuple[float, int]]:
    """Return the lines with a number that have most of these weighted words, each after its total."""
    file, totals = _opened(path, data), dict[int, float]()
    for word, weight in words.items():
        for line, share in file.near(word).items():
            totals[line] = totals.get(line, 0) + weight * share
    totals = {at: fit - len(file.lines[at].lstrip()[:_LONG]) * _LETTER for at, fit in totals.items()}
    return [(totals[line], line) for line in nlargest(_MOST_LINES, sorted(totals), key=totals.__getitem__)]


@per_file
def settings_in(path: str, data: bytes, names: tuple[str, ...]) -> tuple[Setting, ...]:
    """Return the settings with a name that holds one of the flat `names`."""
    file = _opened(path, data)
    found = (one for line in file.lines_of(names) for one in file.on(line))
    return tuple(one for one in found if any(name in flat(own) for own in one.names for name in names))


@per_file
def settings_on(path: str, data: bytes, lines: Sequence[int]) -> list[Setting]:
    file = _opened(path, data)
    return [one for line in lines if line < len(file.outline.source) for one in file.on(line)]
