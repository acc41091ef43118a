"""What is written for people inside a fenced or literal block: comments, diagrams and output."""

import re

from msgspec.structs import replace

from claimcheck.model.passage import FILLER, Passage
from claimcheck.prose.diagrams import Diagram, is_diagram
from claimcheck.prose.formats import syntax_of
from claimcheck.prose.marks import MAX_CONTEXT, passage, plain, shortened

_LANGUAGE = re.compile(r"[\s{.]*+([\w+#-]*)")
_OUTPUT = frozenset(
    {"", "text", "txt", "plain", "plaintext", "none", "output", "log", "tree", "ascii", "terminal", "default"}
    | {"console", "shell-session", "shellsession", "sh-session", "bat", "cmd"}
)
_PROMPT = re.compile(r"[ \t\0]*+(?:[$❯]|PS>|>>>) ")
_PROMPTED = re.compile(r"^[ \t\0]*+[$❯] ", re.M)
# A program's help, or a reference of its options, however the block is marked.
_HELP = re.compile(r"(?m)^[^#\n]{0,300}?[\[(|,] ?[dD]efault(?::| =| is)? \S")
_REMARK = re.compile(r"(?<![^\s\0])(?:#++|//++|←|<--?)(?=\s)")
_LABEL = re.compile(r'"([^"\n]*+)"|[\[({|]([^\[\](){}|"\n]++)[\])}|]')
_LABEL_BREAK = re.compile(r"<br ?/?>|\\n|</?[bi]>")


def paint_body(body: str, start: int, info: str) -> list[Passage]:
    """Read the block `body`, which stands at `start`. The first word of `info` is its language."""
    found = _LANGUAGE.match(info)
    language = found[1].lower() if found else ""
    if language == "mermaid":
        return _labels(body, start)
    syntax = syntax_of(language)
    # People mark a session or a tree as shell for the sake of its colours.
    if language in _OUTPUT or (syntax == "shell" and _PROMPTED.search(body)):
        return _lines(body, start)
    if syntax in (None, "shell", "yaml") and _HELP.search(body):
        return _lines(body, start)
    if "└─" in body or "├─" in body or (syntax == "shell" and is_diagram(body)):
        return [piece for piece in _lines(body, start) if piece.kind != "output"]
    if syntax is None:
        return []
    from claimcheck.prose.comments import comment_passages

    return [
        replace(piece, start=piece.start + start, kind="snippet")
        for piece in comment_passages(body, syntax, None, strings=False)
    ]


def _lines(body: str, start: int) -> list[Passage]:
    diagram = Diagram() if is_diagram(body) else None
    found: list[Passage] = []
    command = ""
    lines = body.split("\n")
    above: list[Passage] = []  # the passages of the line before, if the next line may continue them
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        new = diagram.entry(line, start) if diagram else None
        if new is not None:
            wraps, continues = True, bool(above and new and above[0].beside == new[0].beside)
        else:
            new, command = _session_line(line, start, following, command)
            wraps = continues = _REMARK.match(line.lstrip()) is not None
        if continues and above and new and above[0].kind == new[0].kind and len(above[0].text) < MAX_CONTEXT:
            new = [_joined(found.pop(), new[0])]
        found += new
        above = new if wraps else []
        start += len(line) + 1
    return found


def _session_line(line: str, start: int, following: str, command: str) -> tuple[list[Passage], str]:
    """Return a line's output and comment, and the last command that was typed."""
    prompt, remark = _PROMPT.match(line), _REMARK.search(line)
    code = line[prompt.end() if prompt else 0 : remark.start() if remark else None]
    found = []
    if prompt:
        command = shortened(plain(code))
    elif not remark or remark[0][0] not in "#/":
        found = passage(start, code, "output", beside=command)
    if remark:
        beside = plain(code) or ("" if _REMARK.match(following.lstrip()) else plain(following))
        beside = shortened(beside.removeprefix("$ "))
        found += passage(start + remark.end(), line[remark.end() :], "snippet", beside=beside)
    return found, command


def _joined(first: Passage, second: Passage) -> Passage:
    text = f"{first.text} ".ljust(second.start - first.start, FILLER) + second.text
    return replace(second, start=first.start, text=text, links=first.links + second.links)


def _labels(body: str, start: int) -> list[Passage]:
    found = []
    for label in _LABEL.finditer(body):
        group = label.lastindex or 0
        words = _LABEL_BREAK.sub(lambda match: " ".ljust(len(match[0]), FILLER), label[group])
        found += passage(start + label.start(group), words, "output")
    return found
