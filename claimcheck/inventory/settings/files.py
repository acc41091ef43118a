"""The settings of one file that have a given name. Only the lines around that name are read."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import islice

from claimcheck.cache.remember import per_file
from claimcheck.inventory.settings.expressions import LONGEST, Amount, evaluate
from claimcheck.inventory.settings.outline import Outline
from claimcheck.inventory.settings.sites import Site, constant_in, sites_on
from claimcheck.model.setting import Setting, flat, unit_in

MOST_BYTES = 600_000
_MOST_MENTIONS = 150
_DEEPEST_CONSTANT = 5  # constants that are defined by one another
_SCOPES = 4
_LINES_ABOVE, _LINES_BELOW = 6, 14  # from a name to a value that has none on its own line
_NOTE_LINES = 2  # on each side

_MAY_SET = re.compile(r"[0-9](?<![\w.][0-9])|efault|EFAULT|allback|time\.[A-Z]")
_HAS_NO_NAME = re.compile(
    r"[dD]ef(?! )|DEF|[vV]alue\b|initial|\bmax\b|maximum|^\W*+(?:return |[\w.:]++\()?[0-9]|^\s*+p\w+ .*= "
)
# A line that has a name in a string, opens a block, or declares a field under an attribute.
_OPENS = re.compile(r"""["'][\w.-]++["' ]|(?:[(\[{:=]|: \w++) ?\r?$|^\s*+(?:@|pub|priv|-? ?name|\w++: \w)""")
_DEFINES = re.compile(r"(?:[: ][^=(),]{0,40})?=| +[(0-9]")
_CALCULATION = re.compile(r"""(?=.*\b[0-9])[^"']{1,60}""")
_RUST_TESTS = re.compile(r"#\[cfg\(test\)\]\s*+mod \w++ \{(?:[^\n]*+\n(?!\}))*+[^\n]*+")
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
        code = (_DOCSTRING if path.endswith(".py") else _BLOCK_COMMENT).sub(_blank, text)
        self._code = _RUST_TESTS.sub(_blank, code) if path.endswith(".rs") and not with_tests else code
        self._flat = self._code.encode().translate(_LOWER, b"_-.")
        self._sites: dict[int, list[Site]] = {}
        self._statements: dict[int, list[Site] | None] = {}  # of Python, by their first line
        self._constants: dict[tuple[str, int], Amount | None] = {}

    @cached_property
    def outline(self) -> Outline:
        return Outline(self._path, self._code)

    def _mentions(self, name: str) -> Iterator[int]:
        text, needle, line, counted = self._flat, name.encode(), 1, 0
        at = text.find(needle) if name else -1
        while at >= 0:
            line, counted = line + text.count(b"\n", counted, at), at
            yield line
            end = text.find(b"\n", at)
            at = text.find(needle, end) if end >= 0 else -1

    def _defined(self, name: str, depth: int) -> Amount | None:
        lines = islice(self._mentions(flat(name)), _MOST_MENTIONS)
        defining = [at for at in lines if _DEFINES.match(self.outline.source[at][:300].partition(name)[2])]
        sites = [one for one in self._sites_on(defining) if one.names[0] == name]
        found = self._setting(sites[0], depth + 1) if len({one.expression for one in sites}) == 1 else None
        return Amount(found.value, found.unit) if found and found.value is not None else None

    def constant(self, name: str, depth: int = 0) -> Amount | None:
        if (name, depth) not in self._constants and depth < _DEEPEST_CONSTANT:
            self._constants[name, depth] = self._defined(name, depth)
        return self._constants.get((name, depth))

    def _read(self, line: int) -> list[Site]:
        if not self._path.endswith(".py"):
            return sites_on(self.outline, line)
        from claimcheck.inventory.settings import python

        first = python.statement_at(self.outline, line)
        if first not in self._statements:
            self._statements[first] = python.statement_sites(self.outline, first)
        found = self._statements[first]
        return sites_on(self.outline, line) if found is None else [one for one in found if one.line == line]

    def _sites_on(self, lines: Collection[int]) -> Iterator[Site]:
        source = self.outline.source if lines else []
        for line in lines:
            if line not in self._sites:
                may_set = 0 < line < len(source) and _MAY_SET.search(source[line][:400])
                self._sites[line] = self._read(line) if may_set else []
            yield from self._sites[line]

    def _setting(self, site: Site, depth: int = 0) -> Setting | None:
        """Return None for what is neither a number, a constant nor a calculation that is called a default."""
        given, form, expression, line = site
        names = tuple(dict.fromkeys(name for name in given if len(name.rpartition(" ")[2].strip("-")) > 1))
        amount = evaluate(expression, partial(self.constant, depth=depth)) if names else None
        is_calculated = form in ("constant", "default", "field") and _CALCULATION.fullmatch(expression)
        if not (names and (amount or is_calculated or constant_in(expression))):
            return None
        outline, units = self.outline, set(filter(None, map(unit_in, names)))
        blocks = filter(None, map(outline.name, islice(outline.ancestors(line), 2 * _SCOPES)))
        near = outline.source[max(0, line - _NOTE_LINES) : line + _NOTE_LINES + 1]
        return Setting(
            names,
            amount.value if amount else None,
            (amount.unit if amount else "") or (units.pop() if len(units) == 1 else ""),
            form,
            self._path,
            line,
            tuple(islice(blocks, _SCOPES)),
            expression[:LONGEST],
            " ".join(each.strip()[:200] for each in near),
        )

    def on(self, lines: Collection[int], names: Collection[str] = ()) -> list[Setting]:
        """With flat `names`, only the settings whose own names hold one of them are worked out."""
        sites = self._sites_on(lines)
        wanted = (
            one for one in sites if not names or any(name in flat(own) for own in one.names for name in names)
        )
        found = list(filter(None, map(self._setting, wanted)))
        known = {one.line for one in found if one.value is not None}
        return [one for one in found if one.value is not None or one.line not in known]

    def lines_of(self, names: Iterable[str]) -> list[int]:
        """Return the lines that have one of the flat `names`, and those that may hold their values."""
        lines = {at for name in names for at in islice(self._mentions(name), _MOST_MENTIONS)}
        source = self.outline.source if lines else []
        near: set[int] = set()
        for line in lines:
            if _OPENS.search(source[line][:300]):
                near.update(range(max(1, line - _LINES_ABOVE), min(line + _LINES_BELOW, len(source))))
        return sorted(lines.union(at for at in near if _HAS_NO_NAME.search(source[at][:300])))


_opened = lru_cache(128)(SourceFile)  # many claims ask about the same few files


@per_file
def settings_in(path: str, data: bytes, names: tuple[str, ...]) -> tuple[Setting, ...]:
    """Return the settings with a name that holds one of the flat `names`."""
    file = _opened(path, data)
    return tuple(file.on(file.lines_of(names), names))


@per_file
def settings_on(path: str, data: bytes, first: int, last: int) -> tuple[Setting, ...]:
    return tuple(_opened(path, data).on(range(first, last + 1)))
