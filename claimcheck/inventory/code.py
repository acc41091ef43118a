"""Just enough of a lexer to count in source files of any bracketed language, at bulk speed.

Comments become spaces and the insides of strings become underscores, so offsets stay as they were and
every bracket and comma that is left is real.
"""

import re
from collections.abc import Iterator
from functools import cache

Span = tuple[int, int]

C_SUFFIXES = ("c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "m", "mm")
JS_SUFFIXES = ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts")

_SLASHES = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_HASH = r"#[^\n]*"
_DOUBLE = r'"(?:[^"\\\n]++|\\.)*+"?'
_SINGLE = r"'(?:[^'\\\n]++|\\.)*+'?"
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_TRIPLE = r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
_TEMPLATE = r"`(?:[^`\\]++|\\.)*+`?"
_REGEX = r"/(?:(?<=[(,=:!\[]/)|(?<=[,=:&|>?] /))(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,80}+\]){1,300}+/"
_SYNTAX = {
    "py pyi": (_HASH, _TRIPLE, _TRIPLE.replace('"', "'"), _DOUBLE, _SINGLE),
    " ".join(JS_SUFFIXES): (_SLASHES, _DOUBLE, _SINGLE, _TEMPLATE, _REGEX),
    "go": (_SLASHES, _DOUBLE, _CHARACTER, r"`[^`]*+`?"),
    "rs": (_SLASHES, r'r(?<![\w]r)(#{0,9})".*?(?:"\1|\Z)', r'"(?:[^"\\]++|\\.)*+"?', _CHARACTER),
    " ".join(C_SUFFIXES): (_SLASHES, r'R"(\w{0,16})\(.*?(?:\)\1"|\Z)', _DOUBLE, _CHARACTER),
    "java kt kts cs swift scala zig proto": (_SLASHES, _TRIPLE, _DOUBLE, _CHARACTER),
    "php dart groovy": (_SLASHES, _DOUBLE, _SINGLE),
    "rb sh bash ex exs cmake tf gd nim jl cr": (_HASH, _DOUBLE, _SINGLE),
    "lua": (r"--[^\n]*", _DOUBLE, _SINGLE),
}
_PATTERNS = {suffix: "|".join(parts) for suffixes, parts in _SYNTAX.items() for suffix in suffixes.split()}
_BRACKET = re.compile(r"[(\[{}\])]")
_BLANK = re.compile(r"\s*")


def suffix(path: str) -> str:
    stem, _, found = path.rpartition("/")[2].rpartition(".")
    return found if stem else ""


def is_source(path: str) -> bool:
    return suffix(path) in _PATTERNS


@cache
def _lexer(kind: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS.get(kind) or _DOUBLE, re.S)


def _blank(found: re.Match[str]) -> str:
    text = found[0]
    if text.startswith(("#", "//", "/*", "--")):
        return " " * len(text)
    return '"'.ljust(len(text) - 1, "_") + '"'[: len(text) - 1]


class Code:
    def __init__(self, path: str, data: bytes) -> None:
        self.suffix = suffix(path)
        self.source = "\n" + data.decode("utf-8-sig", errors="replace")  # so that every line follows a break
        self.text = _lexer(self.suffix).sub(_blank, self.source)
        self._closers: dict[int, int] = {}

    def line(self, offset: int) -> int:
        return self.source.count("\n", 0, offset + 1)

    def skip_blank(self, offset: int) -> int:
        blank = _BLANK.match(self.text, offset)
        return blank.end() if blank else offset

    def close(self, opening: int) -> int:
        """Return the offset of the bracket that closes this one, or the end of the text."""
        if opening not in self._closers:
            unclosed = [opening]
            for bracket in _BRACKET.finditer(self.text, opening + 1):
                if bracket[0] in "([{":
                    unclosed.append(bracket.start())
                    continue
                self._closers[unclosed.pop()] = bracket.start()
                if not unclosed:
                    break
            self._closers.update(dict.fromkeys(unclosed, len(self.text)))
        return self._closers[opening]

    def outside_brackets(self, marks: str, start: int, end: int) -> Iterator[re.Match[str]]:
        """Yield the matches of the pattern `marks` that are at the same depth as `start`."""
        pattern = re.compile(rf"{marks}|(?P<opening>[(\[{{])")
        while found := pattern.search(self.text, start, end):
            if found["opening"]:
                start = self.close(found.start()) + 1
            else:
                start = found.end()
                yield found

    def split(self, marks: str, start: int, end: int) -> list[Span]:
        """Return the parts between `marks` that are not blank, trimmed."""
        cuts = [found.span() for found in self.outside_brackets(marks, start, end)]
        parts = zip([start, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), end], strict=True)
        trimmed = (
            (self.skip_blank(first), first + len(self.text[first:last].rstrip())) for first, last in parts
        )
        return [(first, last) for first, last in trimmed if first < last]

    def items(self, opening: int) -> list[Span]:
        return self.split(",", opening + 1, self.close(opening))

    def last_brace(self, start: int, end: int) -> int:
        """Return where the last of the outermost braces in a span opens, or `end` if it has none."""
        last = end
        while (start := self.text.find("{", start, end)) >= 0:
            last, start = start, self.close(start)
        return last
