"""reStructuredText."""

import re
from functools import partial
from itertools import pairwise

from claimcheck.model.passage import FILLER, Passage, PassageKind
from claimcheck.prose.badges import badge
from claimcheck.prose.layout import Block, Span, pipe_cells
from claimcheck.prose.lines import LineReader
from claimcheck.prose.marks import Near, indent_of, passage, without_emphasis

_EXPLICIT = re.compile(
    r"\s*+\.\.(?:\s++|$)(?:\|[^|]++\|\s++)?(?:(?P<name>[\w-]++(?::[\w-]++)*)::\s*+|(?P<note>\[\S+\] ))?"
)
_FIELD = re.compile(r"\s*+:([\w -]++):(?:\s++|$)")
_GRID_RULE = re.compile(r"\s*+\+[-=][-=+]*+\s*+")
_SIMPLE_RULE = re.compile(r"\s*+=++ ++=[= ]*+")
_LIST_CELL = re.compile(r"\s*+(?P<row>\*\s++)?-(?:\s|$)")
_INLINE = re.compile(
    r"``(?P<literal>[^`]++(?:`[^`]++)?)``"
    r"|(?::(?P<role>[\w:+.-]{1,40}):)?`(?P<text>[^`<]*+)(?:<(?P<target>[^`<>]*+)>)?`(?P<link>__?)?"
    r"|\\(?=\W)|\[[#*\w]{1,40}\]_|\|(?=\w[\w -]{0,60}\|)[^|]++\|_{0,2}|(?<=:):(?=\s*+\Z)"
)
_CODE = frozenset({"code", "code-block", "sourcecode", "parsed-literal", "mermaid"})
_NOT_PROSE = frozenset(
    {"autosummary", "csv-table", "doctest", "graphviz", "highlight", "include", "index", "literalinclude"}
    | {"math", "meta", "plot", "raw", "testcode", "testoutput", "testsetup", "toctree", "ipython", "uml"}
)
# The argument of these is prose too; that of the others is a name or a signature.
_WORDY = frozenset(
    {"admonition", "attention", "caution", "danger", "error", "hint", "important", "note", "replace", "tip"}
    | {"rubric", "seealso", "sidebar", "table", "list-table", "todo", "topic", "warning"}
)
_HISTORY = frozenset({"versionadded", "versionchanged", "deprecated"})
_PROSE_ROLES = frozenset({"ref", "doc", "term", "abbr", "emphasis", "strong", "guilabel"})


def read(text: str, near: Near) -> list[Block]:
    return _Reader(text).read()


class _Reader(LineReader):
    def interrupts(self, line: str) -> bool:
        return bool(_FIELD.match(line)) or line.lstrip().startswith(".. ")

    def special(self, index: int) -> int | None:
        line = self.lines[index]
        if explicit := _EXPLICIT.match(line):
            return self._explicit(index, explicit)
        if _GRID_RULE.fullmatch(line):
            return self._grid_table(index)
        if _SIMPLE_RULE.fullmatch(line):
            return self._simple_table(index)
        if line.lstrip().startswith(">>> "):
            after = self.until(index, "")
            self.code(index, after, "python")
            return after
        return self.underlined(index)

    def paragraph(self, index: int, column: int) -> int:
        after = super().paragraph(index, column)
        last = self.lines[after - 1]
        if not last.rstrip().endswith("::"):
            return after
        end = self._body_end(after - 1, indent_of(last) if after - 1 > index else column)
        if end > after:
            self.code(after, end, "")
        return end

    def paint(self, start: int, end: int, kind: PassageKind) -> list[Passage]:
        links: list[str] = []
        text = _INLINE.sub(partial(_inline, links), self.text[start:end])
        return passage(start, without_emphasis(text), kind, links)

    def _body_end(self, index: int, indent: int) -> int:
        """Return the line after the last that is indented under this one."""
        end = index + 1
        for at in range(end, len(self.lines)):
            if self.lines[at].strip():
                if indent_of(self.lines[at]) <= indent:
                    break
                end = at + 1
        return end

    def _explicit(self, index: int, found: re.Match[str]) -> int:
        name, indent = found["name"], indent_of(found[0])
        argument = self.lines[index][found.end() :].strip()
        if found["note"]:
            return self.paragraph(index, found.end())
        if name is None:
            end = self._body_end(index, indent)
            self.comment(index, end)
            return end
        body = index + 1
        options = {}
        while option := _FIELD.match(self.line(body)):
            options[option[1]] = (self.starts[body] + option.end(), self.starts[body + 1] - 1)
            body += 1
        if span := options.get("default"):  # of a setting
            self.layout.aside(self.text.rfind("default", 0, span[0]), span[1], self.paint, "paragraph")
        if name in _HISTORY:
            # The directive's name and version stay in the text: they say that it speaks of a past release.
            return self.paragraph(index, found.start("name"))
        if name in _WORDY and argument:
            body = max(body, super().paragraph(index, found.end()))
        if name in ("image", "figure"):
            self._image(index, found.end(), options.get("alt"))
        elif name in _CODE or name in _NOT_PROSE or name == "list-table":
            end = max(body, self._body_end(index, indent))
            if name in _CODE:
                self.code(body, end, name if name == "mermaid" else argument)
            elif name == "list-table":
                self._list_table(body, end, "header-rows" in options)
            return end
        return body

    def _image(self, index: int, column: int, alternative: Span | None) -> None:
        def paint(start: int, end: int, _: PassageKind) -> list[Passage]:
            return badge(self.text[start:end].strip(), start)

        self.layout.aside(self.starts[index] + column, self.starts[index + 1] - 1, paint, "badge")
        if alternative:
            self.layout.aside(*alternative, self.paint, "badge")

    def _grid_table(self, index: int) -> int:
        after = index
        while self.line(after).lstrip().startswith(("+", "|")):
            after += 1
        titled = any(line.lstrip().startswith("+=") for line in self.lines[index + 1 : after])
        self.layout.open(self.starts[index])
        for at in range(index + 1, after):
            if not _GRID_RULE.fullmatch(self.lines[at]):
                cells, header = partial(pipe_cells, self.text), titled and at == index + 1
                self.layout.row(*self.span(at, at + 1), cells, self.paint, header=header)
        self.layout.close()
        return after

    def _simple_table(self, index: int) -> int:
        columns = [found.start() for found in re.finditer("=+", self.lines[index])]
        after = self.until(index, "")

        def cells(start: int, end: int) -> list[Span]:
            return list(pairwise([*(min(start + column, end) for column in columns), end]))

        self.layout.open(self.starts[index])
        for at in range(index + 1, after):
            if self.lines[at].strip("=- "):
                header = at == index + 1 and at + 2 < after and _SIMPLE_RULE.fullmatch(self.lines[at + 1])
                self.layout.row(*self.span(at, at + 1), cells, self.paint, header=bool(header))
        self.layout.close()
        return after

    def _list_table(self, first: int, after: int, titled: bool) -> None:
        rows: list[list[Span]] = []
        for at in range(first, after):
            start, end = self.span(at, at + 1)
            if cell := _LIST_CELL.match(self.lines[at]):
                if cell["row"] or not rows:
                    rows.append([])
                rows[-1].append((start + cell.end(), end))
            elif rows:
                rows[-1][-1] = (rows[-1][-1][0], end)
        self.layout.table(self.span(first, after)[0], rows, self.paint, titled=titled)


def _inline(links: list[str], match: re.Match[str]) -> str:
    if match["literal"]:
        return f"{FILLER}`{match['literal']}`{FILLER}"
    if match["text"] is None:
        return FILLER * len(match[0])
    if match["target"]:
        links.append(match["target"])
    wordy = match["link"] or match["target"] or match["role"] in _PROSE_ROLES
    tick = FILLER if wordy else "`"
    before = FILLER * (match.start("text") - match.start() - 1)
    return f"{before}{tick}{match['text']}{tick}".ljust(len(match[0]), FILLER)
