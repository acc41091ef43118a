"""A source or configuration file as lines under lines. Indentation shows structure in any language."""

import re
from collections.abc import Iterator

from claimcheck.inventory.code import Code, is_source

_LONGEST_LINE = 400
_MOST_SIBLINGS = 25
_FURTHEST = 600  # lines above a line that its parent is looked for
_NO_OPENINGS = (")", "//", "/*", "*", "# ", "##", "#if", "#e")
_SECTION = re.compile(r"\[\[?[\w. \"-]+\]\]?\s*")
_DECLARED = re.compile(
    r"\b(?:class|struct|fn|def|func(?: \([^()]*\))?|function|fun"
    r"|object|enum|interface|module|namespace|type|for)"
    r" +(?P<declared>\w+)|\bimpl (?P<type>\w+) *\{"
)
_ASSIGNED = re.compile(
    r"""(?<![\w.-])([A-Za-z_$][\w.-]*+)["'\]]*+(?:: ?[\w.<>\[\]|&, ]{1,60}?)? *(?::?=(?![=>])|:(?!:)|by )"""
)
_OPENED = re.compile(r"(?<![\w.-])([A-Za-z_][\w.-]*+)\"?[\] ]*+(?:[({\]]|$)")
_KEYWORDS = frozenset(
    ("if", "else", "for", "while", "try", "switch", "match", "return", "const", "var", "do", "case")
)


class Outline:
    """Lines are counted from 1. Only those that are asked about are lexed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.is_program = is_source(path) and not path.endswith(".tf")
        self.source = ["", *text.split("\n")]
        self._codes: dict[int, str] = {}
        self._parents: dict[int, int] = {}
        self._names: dict[int, str] = {}

    def code(self, line: int) -> str:
        """Return the line with its comments and the insides of its strings blanked."""
        if line not in self._codes:
            text = self.source[line]
            is_read = len(text) <= _LONGEST_LINE and not text.lstrip().startswith("* ")
            # Configuration has the comments and the quotes of a shell script.
            path = self.path if is_source(self.path) else "configuration.sh"
            self._codes[line] = Code(path, text.encode()).text[1:].rstrip() if is_read else ""
        return self._codes[line]

    def written(self, line: int) -> str:
        """Return the line with its strings, but without a comment at its end."""
        return self.source[line][: len(self.code(line))]

    def _depth(self, line: int) -> int | None:
        """A comment, a brace on a line of its own and the end of a long signature open nothing."""
        whole = self.source[line]
        text = whole.strip()
        if not text or text.startswith(_NO_OPENINGS) or (text == "{" and self.is_program):
            return None
        if whole[0] == "[" and not self.is_program and _SECTION.fullmatch(whole):
            return -1
        return len(whole[: whole.index(text[0])].expandtabs())

    def parent(self, line: int) -> int:
        """Return the line that this one is indented under, or 0."""
        if line not in self._parents:
            own, at = self._depth(line), line - 1
            if own is None:
                own = len(self.source[line].expandtabs()) - len(self.source[line].lstrip()) + 1
            is_top = own <= (0 if self.is_program else -1)
            while at > 0 and not is_top and ((depth := self._depth(at)) is None or depth >= own):
                at = self._parents.get(at, at - 1) if depth is not None else at - 1
                is_top = line - at > _FURTHEST
            self._parents[line] = 0 if is_top else max(at, 0)
        return self._parents[line]

    def ancestors(self, line: int) -> Iterator[int]:
        while line := self.parent(line):
            yield line

    def elder_siblings(self, line: int) -> Iterator[int]:
        own, near = self._depth(line), range(line - 1, max(self.parent(line), line - _MOST_SIBLINGS), -1)
        return (at for at in near if own is not None and self._depth(at) == own)

    def name(self, line: int) -> str:
        """Return what the line declares, assigns or opens."""
        if line not in self._names:
            self._names[line] = name_in(self.written(line))
        return self._names[line]


def assigned_in(text: str) -> str:
    """Return the name that the statement gives a value to, or ""."""
    found = _ASSIGNED.search(text.partition("(")[0])
    return found[1] if found and found[1] not in _KEYWORDS else ""


def name_in(text: str) -> str:
    if declared := _DECLARED.search(text):
        return declared["declared"] or declared["type"]
    if text.lstrip("} \t").partition(" ")[0] in _KEYWORDS - {"const", "var", "return"}:
        return ""
    opened = _OPENED.search(text)
    return assigned_in(text) or (opened[1] if opened and opened[1] not in _KEYWORDS else "")
