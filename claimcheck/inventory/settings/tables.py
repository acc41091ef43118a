"""The files that may hold a tolerance, and the tables in them that give one to each scene."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import re2
from msgspec import Struct

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

MAX_FILES = 1500  # in a larger repository, only files whose path suggests a comparison are read
TOLERANCE = r"tol|thresh|epsilon|fuzz|mismatch|max\w*(?:diff|delta)"
_MOST_BYTES = 400_000
_WINDOW = 240  # characters after a scene's name

_NUMBER = r"(?<![\w.])[0-9]+(?:\.[0-9]+)?(?=(?:_?f(?:32|64)?|[uU])?(?![\w.]))"
_COMMENT = re.compile(r"^[ \t]*+(?:#(?!define)|//|/?\*).*+|[ \t](?:#|//) .*+", re.M)
_NAMED_LIMIT = re.compile(rf"(?i:toleran|thresh|\btol\b|\bvalue\b)\w{{0,30}}+[^\w\n]{{1,6}}({_NUMBER})")
_WORD = re.compile(r"[a-z0-9]+")


class Entry(Struct, frozen=True):
    """The numbers that follow a scene's name."""

    values: tuple[float, ...]
    where: Evidence


@cache
def prefilter(pattern: str) -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1  # bytes as they are, valid or not
    return re2.compile(pattern.encode(), options)


def _is_telling(path: str) -> bool:
    return not vocabulary("tolerances")["telling paths"].isdisjoint(_WORD.findall(path.lower()))


@memo
def sources(tree: Tree) -> list[str]:
    """Return the files that may hold a tolerance, the likeliest first."""
    endings, foreign = vocabulary("tolerances")["source endings"], vocabulary("stance")["foreign folders"]
    paths = [
        path
        for path in tree.paths
        if path.rpartition(".")[2] in endings and foreign.isdisjoint(path.replace("_", " ").split("/"))
    ]
    telling = dict.fromkeys(filter(_is_telling, paths))
    return list(telling | dict.fromkeys(paths if len(paths) <= MAX_FILES else ()))[:MAX_FILES]


def _code(data: bytes) -> str:
    is_wanted = len(data) <= _MOST_BYTES and prefilter(f"(?i){TOLERANCE}").search(data)
    return _COMMENT.sub("", data.decode(errors="replace")) if is_wanted else ""


def _entries(path: str, text: str, keys: Sequence[str]) -> dict[str, list[Entry]]:
    names = "|".join(map(re.escape, keys))
    places = list(
        re.finditer(rf"""(?m)(?:["'/]|^[ \t-]*+)({names})(?:\.[a-z]+)?(?:["']|(?=[ \t,:=]))""", text)
    )
    found: dict[str, list[Entry]] = {}
    line, counted = 1, 0
    for place, following in zip(places, [*places[1:], None], strict=False):
        line, counted = line + text.count("\n", counted, place.end()), place.end()
        window = text[place.end() : following.start() if following else None][:_WINDOW]
        rest, _, below = window.partition("\n")
        is_open = rest.rstrip().endswith((":", "{")) or rest.strip() == ","
        # An entry that is spread over lines names its limit, or is a call with one argument to a line.
        spread = _NAMED_LIMIT.findall(window.partition("}")[0])[:1] or re.findall(
            rf"\A\s*+({_NUMBER})", below
        )
        numbers = re.findall(_NUMBER, rest) or (spread if is_open else [])
        if numbers:
            where = Evidence(path, line, f"gives the tolerance of {place[1]}")
            found.setdefault(place[1], []).append(Entry(tuple(map(float, numbers)), where))
    return found


def tables(tree: Tree, keys: Sequence[str]) -> Iterator[dict[str, list[Entry]]]:
    """Yield, for each file that gives numbers to at least half of `keys`, its entries for each."""
    needles = [key.encode(errors="replace") for key in keys]
    for path in sources(tree):
        try:
            data = tree.read(path)
        except Unreadable:
            continue
        if len(data) <= _MOST_BYTES and 2 * sum(needle in data for needle in needles) >= len(keys):
            found = _entries(path, _code(data + b"\n# " + path.encode(errors="replace")), keys)
            if 2 * len(found) >= len(keys):
                yield found
