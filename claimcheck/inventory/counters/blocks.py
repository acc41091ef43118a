"""The children of each indented block of a file, and of each section of a document, in any language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from claimcheck.cache.remember import per_file
from claimcheck.data import vocabulary
from claimcheck.inventory.code import suffix
from claimcheck.inventory.counters.openings import LARGEST, OPENING, text_of
from claimcheck.tree.base import Tree

MARKDOWN = ("md", "mdx", "markdown")
DATA = ("json", "yaml", "yml", "toml")
JOINT = " > "
_RULER = re.compile(r"\|[ :]*+-{2}")  # under the head of a table

# A block's line and size, and how many of its children open in each way.
Block = tuple[int, int, dict[str, int]]
_Open = tuple[int, bytes, int, list[bytes]]  # depth, header, line, and the openings of its children
_Found = tuple[str, int, list[bytes]]

_ROW = re.compile(rb"\n([ \t]*+)(?:(?=(?!#[^\[]|//|/?\*|[)\]}]|end\b)(%s))|)([^\n]{0,160}+)" % OPENING)
_LABELS = re.compile(
    r"""[\s"'-]*+([\w.$/-]++)["']?+:(?!:)\s*+[\[{(]?+\s*+\Z"""  # a key
    r"|.{0,160}?\b(\w++)(?:\[\w*+\])?+(?: ?:[^=]{1,120}+| \[\]\w++)?+ *+:?=(?![=>])"  # what is assigned
    r"|.{0,160}?\b(?:enum class|enum|class|struct|interface|object|impl|module|match|switch)\b[ (]*+([\w.]++)"
    r"|.{0,160}?\b(\w++)!?+(?:<[^()]{1,80}>)?+ ?\("  # what is defined or called
    r"|\W*+(?:[a-z]++ )*+([\w.-]++)"
)
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_ENTRY = re.compile(r"(#{1,6}+) |(?:([-*+]|(?:\*\*)?+\d{1,4}+[.)]) ++|(\|) *+)([`*\[]?+)")
_NUMBERED = re.compile(r"#++ \W{0,4}+(?:[A-Z][a-z]++ )?+\d{1,3}+(?!\.?\d)[.:)]")  # "## 2. Mix", "## Step 2:"
_HEADER = re.compile(
    rb"([ \t]{0,40}+)([^\n]{1,300}+)(?:(?<=[\[{(:])|(?<=[\[{(:]\r)|(?=\n[ \t]*+\{)|(?<= do))"
)
_FEWEST = 2


def section_name(heading: str) -> str:
    """Numbers are left out, since a heading that counts its items changes with them."""
    return " ".join(re.findall(r"[^\W\d_][\w-]*+", re.sub(r"\]\([^)]{0,200}+\)", "", heading[:200])))


def _label(header: bytes) -> str:
    found = _LABELS.match(text_of(header))
    return found[found.lastindex or 0] if found else ""


def _name(header: bytes, around: list[_Open], is_data: bool) -> str:
    """A block that has no telling name, as a `return [`, is called after the one around it too."""
    label = _label(header)
    if is_data or not label or label in vocabulary("counters")["nameless blocks"]:
        outer = next(filter(None, (_label(each[1]) for each in reversed(around[-3:]))), "")
        return JOINT.join(filter(None, (outer, label or "[]")))
    return label


def _indented(data: bytes, first_line: int, is_data: bool) -> Iterator[_Found]:
    around: list[_Open] = [(-2, b"", 1, [])]
    rows = [*_ROW.findall(b"\n" + data), (b"", b"end", b"")]
    for line, (indent, opening, text) in enumerate(rows, first_line):
        if not opening:
            continue
        depth = 2 * len(indent) + (opening[:2] == b"- ")  # YAML lets a list stand level with its key
        if around[-1][0] == depth and not is_data and text.rstrip() == b"{" and not around[-1][3]:
            continue  # the brace of the line before
        while around[-1][0] >= depth:
            _, header, start, children = around.pop()
            if len(children) >= _FEWEST:
                yield _name(header, around, is_data), start, children
        around[-1][3].append(opening)
        around.append((depth, text, line, []))
    yield "", 1, around[0][3][:-1]


def _headed_by(data: bytes, word: str) -> Iterator[_Found]:
    """Read only the blocks whose name holds the word, which is many times quicker than to read all."""
    lowered, wanted, end, line = data.lower(), word.encode(), 0, 1
    while (at := lowered.find(wanted, end)) >= 0:
        start, before = data.rfind(b"\n", 0, at) + 1, end
        header = _HEADER.match(data, start)
        end = data.find(b"\n", at) + 1 or len(data)
        if header and word in _label(header[2][:160]).lower():
            closing = _closing(len(header[1])).search(data, end - 1)
            end = closing.start() + 1 if closing else len(data)
            found = _indented(data[start:end], line + data.count(b"\n", before, start), is_data=False)
            yield from (each for each in found if word in each[0].lower())
        line += data.count(b"\n", before, end)


@cache
def _closing(indent: int) -> re.Pattern[bytes]:
    return re.compile(rb"\n[ \t]{0,%d}+[^\s{/#]" % indent)


@cache
def _entry_openings(hashes: str, bullet: str, bar: str, markup: str) -> list[bytes]:
    mark = hashes or bar or ("1." if bullet[-1] in ".)" else "-")
    return [each.encode() for each in (mark, markup and f"{mark} {markup}") if each]


def _entries(lines: list[str]) -> Iterator[tuple[int, int, list[bytes]]]:
    """Yield each item, row and heading: its line, its level if it is a heading, and how it opens."""
    is_code = False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        is_code ^= bool(_FENCE.match(line))
        entry = None if is_code else _ENTRY.match(line)
        if entry and not (entry[3] and (_RULER.match(line) or _RULER.match(following))):
            markup = "1" if entry[1] and _NUMBERED.match(line) else entry[4]
            yield number, len(entry[1] or ""), _entry_openings(*entry.groups()[:3], markup)


def entries_opening(lines: list[str], starting: str) -> Iterator[str]:
    return (lines[number - 1] for number, _, opened in _entries(lines) if starting.encode() in opened)


def _sections(text: str) -> list[_Found]:
    """Return each section's items, rows and headings, with those of its subsections."""
    sections: list[_Found] = [("", 1, [])]
    around, lines = [(0, sections[0][2])], text.split("\n")
    for number, level, opened in _entries(lines):
        while level and around[-1][0] >= level:
            around.pop()
        for _, entries in around:
            entries += opened
        if level:
            sections.append((section_name(lines[number - 1]) or "#", number, []))
            around.append((level, sections[-1][2]))
    return sections


def _found(path: str, data: bytes, word: str) -> Iterable[_Found]:
    if suffix(path) in MARKDOWN:
        return _sections(text_of(data))
    return _headed_by(data, word) if word else _indented(data, 1, suffix(path) in DATA)


def blocks(tree: Tree, path: str, word: str = "") -> dict[str, Block]:
    """Blocks of one name are added up, and the top level is named "". In code, a `word` narrows them."""
    return _blocks(tree, path, "" if suffix(path) in (*MARKDOWN, *DATA) else word.lower())


@per_file
def _blocks(path: str, data: bytes, word: str) -> dict[str, Block]:
    return _read(path, data.removeprefix(b"\xef\xbb\xbf"), word) if len(data) <= LARGEST else {}


@lru_cache(256)  # most files are the same at an earlier commit, where they have another stamp
def _read(path: str, data: bytes, word: str) -> dict[str, Block]:
    is_document = suffix(path) in MARKDOWN
    merged: dict[str, tuple[int, list[bytes]]] = {}
    for name, line, children in _found(path, data, word):
        merged.setdefault(name, (line, []))[1].extend(children)
    return {
        name: (line, 0 if is_document else len(children), _alike(children))
        for name, (line, children) in merged.items()
        if len(children) >= _FEWEST
    }


def _alike(children: list[bytes]) -> dict[str, int]:
    return {text_of(raw).rstrip(): count for raw, count in Counter(children).items() if count >= _FEWEST}
