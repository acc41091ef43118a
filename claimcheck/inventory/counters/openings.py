"""Lines that open alike, in a file of any language: `@app.route`, `name:`, `pub mod`, `class *Rule`."""

import re
from collections import Counter

from claimcheck.cache.remember import per_file

LARGEST = 3_000_000  # bytes

# Keywords up to the name that they declare, or else the first name, quoted key or mark.
OPENING = (
    rb"(?:- )?+(?:(?:[a-z]{2,12}+ ){1,3}(?=[\w\"'`(])|(?:[A-Z]{2,12}+ ){1,2}(?=[\w\"'`])"
    rb"|(?:[@<]|#?\[\[?)?+[A-Za-z_$][\w.$-]{0,60}+(?:::\w{1,40}+){0,3}+:?|\"[\w-]{1,40}+\":|\S)"
)
_LINE = re.compile(rb"\n([ \t]{0,16}+(?!#[^\[]|//|/?\*|[)\]}])%s)" % OPENING)
_DECLARED = re.compile(
    rb"\n[ \t]{0,4}+(?:[a-z]{2,10}+ ){0,3}?(class|def|fn|func|function|struct|type|const) "
    rb"(?:\([^()\n]{1,60}+\) )?+_?([A-Z]?[a-z]++|[A-Z]++)\w{0,60}?([A-Z][a-z]++|_[A-Za-z]++)\b"
)


def text_of(raw: bytes) -> str:
    return raw.decode(errors="replace")


@per_file
def openings(path: str, data: bytes) -> dict[str, int]:
    """Count the lines by how they open. An opening that keeps its indentation counts only that depth."""
    data = b"\n" + data[:LARGEST].removeprefix(b"\xef\xbb\xbf")
    found: Counter[str] = Counter()
    for raw, count in Counter(_LINE.findall(data)).items():
        indented = text_of(raw).rstrip()
        found[indented.lstrip()] += count
        if indented[:1].isspace():
            found[indented] += count
    for keyword, first, last in _DECLARED.findall(data):
        found[text_of(b"%s %s*" % (keyword, first))] += 1
        found[text_of(b"%s *%s" % (keyword, last))] += 1
    del found[""]  # a control character is a mark to the pattern, and white space to Python
    return dict(found)
