"""The cells under a table's header and the items after a lead-in, which have no cue of their own."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck import prose
from claimcheck.model.passage import FILLER, Passage
from claimcheck.reader.sentence import Sentence

_REACH = 60_000  # characters
_BLANKS = ("\n\n", "\n\r\n")
_BLANK = re.compile("|".join(_BLANKS))


def _passages(sentence: Sentence, blank_lines: int) -> Iterator[Passage]:
    """Read again only the block that the sentence stands in, up to that many blank lines after it."""
    text, own = sentence.source.text, sentence.passage
    first = max(text.rfind(blank, max(0, own.start - _REACH), own.start) for blank in _BLANKS) + 1
    if own.kind == "cell" and text[first : own.start].lstrip().startswith("* -"):  # the body of a directive
        first = max(0, text.rfind(".. list-table::", 0, first))
    start = end = own.start + len(own.text)
    for _ in range(blank_lines):
        blank = _BLANK.search(text, end + 2, start + _REACH)
        end = blank.start() + 1 if blank else min(len(text), start + _REACH)
    for found in prose.passages(sentence.source.path or "sentence.md", text[first:end], None):
        if first + found.start >= start and found.text.strip(f"{FILLER} `"):
            lead_in = own.lead_in if found.kind == "cell" else found.lead_in
            yield replace(
                found, start=first + found.start, headings=own.headings, label=own.label, lead_in=lead_in
            )


def is_header(passage: Passage) -> bool:
    return passage.kind == "cell" and not passage.header


def cells_below(header: Sentence) -> Iterator[Sentence]:
    for cell in _passages(header, 1):
        if cell.header == header.passage.row and cell.column == header.passage.column:
            yield Sentence(header.source, cell, 0, len(cell.text))


def items_after(lead_in: Sentence) -> Iterator[Sentence]:
    items = list(_passages(lead_in, 2)) if lead_in.passage.listed else []
    for item in items:
        if item.kind == "item" and item.lead_in == items[0].lead_in:
            yield Sentence(lead_in.source, item, 0, min(len(item.text), 300))
