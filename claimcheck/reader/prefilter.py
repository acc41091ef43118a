"""Searching a file's bytes for cues, which costs far less than reading its sentences."""

import codecs
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

import re2

from claimcheck.errors import Unreadable

MAX_CUES = 10_000
_NOT_WORDS = bytes(byte for byte in range(128) if not chr(byte).isalnum())

Span = tuple[int, int]  # of bytes


@cache
def _compiled(cues: tuple[str, ...]) -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.never_capture = True
    options.encoding = re2.Options.Encoding.LATIN1  # bytes as they are, valid or not
    options.max_mem = 64 * 2**20
    return re2.compile(("(?m)" + "|".join(f"(?:{cue})" for cue in cues)).encode(), options)


def search(path: str, cues: tuple[str, ...], data: bytes, most: int = MAX_CUES) -> list[Span]:
    spans = [found.span() for found in islice(_compiled(cues).finditer(data), most + 1)]
    if len(spans) > most:
        raise Unreadable(path, f"it has more than {most:,} possible claims")
    return spans


def is_met(cues: tuple[str, ...], data: bytes) -> bool:
    return _compiled(cues).search(data) is not None


def last_letters(data: bytes, spans: Iterable[Span]) -> list[int]:
    """Return, sorted and as offsets into the decoded text, the last letter or digit of each span."""
    ends = sorted(start + max(len(data[start:end].rstrip(_NOT_WORDS)) - 1, 0) for start, end in spans)
    if not ends or data.isascii():
        return ends
    offsets, decoded, length = [], len(codecs.BOM_UTF8) * data.startswith(codecs.BOM_UTF8), 0
    for end in ends:
        text, used = codecs.utf_8_decode(data[decoded:end], "replace")  # it leaves half a character
        decoded, length = decoded + used, length + len(text)
        offsets.append(length)
    return offsets
