"""What one file offers for counting: its blocks or sections, its collections and its lines."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from claimcheck.cache.remember import checkpoint, per_file
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import Code, is_source, suffix
from claimcheck.inventory.counters import structured
from claimcheck.inventory.counters.blocks import DATA, MARKDOWN, blocks
from claimcheck.inventory.counters.literals import Literals
from claimcheck.inventory.counters.openings import LARGEST, openings
from claimcheck.inventory.counters.stock import Family, Stock
from claimcheck.model.counter import Children, Entries, Lines, Members, Openings
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_LISTS = ("txt", "csv", "tsv", "jsonl", "list")
_LARGEST_LEXED = 400_000  # bytes
_PLURAL_ENDING = re.compile(r"(?:_[A-Za-z]+|(?<=[a-z])[A-Z][a-z]+)[sS]\Z")

_Sizes = dict[str, tuple[int, dict[str, int]]]  # of each block, and of its lines that open alike


@lru_cache(64)
def _lengths(path: str, data: bytes) -> dict[str, int]:
    literals = Literals(Code(path, data))
    names = [*literals.enums, *(one for one in literals.assignments if one[0].isupper() or one[-1] == "s")]
    return {name: length for name in names if (length := literals.named(name, 0))}


@per_file
def _written_out(path: str, data: bytes, word: str) -> dict[str, int]:
    """Return the length of each enum, and of each collection that is named as one, if it holds the word."""
    after = rb"\w{0,40}+(?:[^\n(=]{0,120}+=\s*+(?:[\[({&|'\"]|\w[\w.<> ]{0,40}+[(\[!])|\([\w., ]{0,80}+\):)"
    pattern = re.escape(word.encode())
    if len(data) > _LARGEST_LEXED or (
        word
        and not re.search(pattern + after, data.lower())
        and not re.search(rb"enum [\w ]{0,60}?" + pattern, data.lower())
    ):
        return {}
    return {name: length for name, length in _lengths(path, data).items() if word in name.lower()}


@per_file
def _json_lengths(path: str, data: bytes) -> dict[str, int]:
    """Indentation cannot be relied on in JSON, which is often on one line."""
    try:
        value = structured.load(path, data) if len(data) <= 4 * LARGEST else None
    except Unreadable:
        return {}
    keyed = {"": value, **(value if isinstance(value, dict) and len(value) < 50 else {})}
    return {key: len(each) for key, each in keyed.items() if isinstance(each, list | dict)}


@per_file
def _line_count(path: str, data: bytes, pattern: str) -> int:
    """The counter matches a user's pattern line by line, which for these takes many times as long."""
    return len(re.findall(b"(?m)" + pattern.encode(), data))


def _sizes(tree: Tree, path: str, word: str) -> _Sizes:
    found = blocks(tree, path, word).items()
    return {name: (size, alike) for name, (_, size, alike) in found if word in name.lower()}


@checkpoint
def _sections(tree: Tree, path: str, word: str) -> _Sizes:
    """A page is searched for each of its own counts, and few edits to it change what is found.

    A section comes before the one around it, and so wins a tie: the outer one will take in other lists.
    """
    return dict(reversed(_sizes(tree, path, word).items()))


def _of_blocks(path: str, found: _Sizes, wanted: Container[int]) -> Iterator[Stock]:
    family: Family = "section" if suffix(path) in MARKDOWN else "block"
    endings: dict[str, list[int]] = {}
    for name, (size, alike) in found.items():
        if size in wanted:
            yield Stock(
                Children(path, name),
                size,
                family,
                path,
                name,
                ("all alike" if size in alike.values() else "all",),
            )
        for start, count in alike.items():
            # "- `" adds nothing where every item opens so.
            if count in wanted and count != size and count != alike.get(start[:-2]):
                yield Stock(Children(path, name, start), count, family, path, name, (f"opens {start}",))
        if size and (ending := _PLURAL_ENDING.search(name)):
            endings.setdefault(ending[0], []).append(size)
    for last, sizes in endings.items():
        if len(sizes) > 1 and sum(sizes) in wanted:
            yield Stock(Children(path, f"*{last}"), sum(sizes), family, path, last, ("sum",))


def opening_stocks(tree: Tree, path: str, wanted: Container[int], words: Sequence[str]) -> Iterator[Stock]:
    alike = openings(tree, path)
    for start, count in alike.items():
        is_new = count in wanted and (not start[0].isspace() or count != alike[start.lstrip()])
        if is_new and any(word in start.lower() for word in words):
            traits = ("one file", *["one depth"] * start[0].isspace())
            yield Stock(Openings(globs.escape(path), start), count, "openings", path, start, traits)


def _stocks(tree: Tree, path: str, wanted: Container[int], words: Sequence[str]) -> Iterator[Stock]:
    kind = suffix(path)
    if kind in _LISTS:
        pattern = r"^[ \t]*\S" if kind in ("csv", "tsv") else r"^[^#\s]"  # a table has no comments
        yield Stock(Lines(globs.escape(path), pattern), _line_count(tree, path, pattern), "lines", path)
        return
    if kind == "json":
        yield from (
            Stock(Entries(path, key), size, "entries", path, key)
            for key, size in _json_lengths(tree, path).items()
        )
    for word in words:
        exact = _written_out(tree, path, word) if is_source(path) else {}
        yield from (Stock(Members(path, name), size, "members", path, name) for name, size in exact.items())
        found = _of_blocks(path, (_sections if kind in MARKDOWN else _sizes)(tree, path, word), wanted)
        # A collection's lines only come near its members, of which two may share a line.
        yield from (one for one in found if one.name not in exact or one.traits[0].startswith("opens"))
    if kind not in MARKDOWN:
        yield from opening_stocks(tree, path, wanted, words)


def file_stocks(tree: Tree, path: str, wanted: Container[int], words: Sequence[str]) -> list[Stock]:
    """Return those whose value is `wanted` and whose name holds one of the `words`; "" is in every name."""
    try:
        found = _stocks(tree, path, wanted, words) if is_text(path) and tree.exists(path) else ()
        is_manifest = path.rpartition("/")[2] in vocabulary("counters")["manifests"]  # its keys are no things
        return [stock for stock in found if stock.value in wanted and (stock.name or not is_manifest)]
    except Unreadable:
        return []


def is_text(path: str) -> bool:
    return is_source(path) or suffix(path) in (
        *MARKDOWN,
        *_LISTS,
        *DATA,
        *vocabulary("counters")["other text"],
    )
