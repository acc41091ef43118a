"""Where a word occurs: in the names of folders and files, and in what files declare or head."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from heapq import nlargest
from itertools import chain, islice

from msgspec import Struct

from claimcheck.cache.remember import checkpoint, memo, per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import is_source, suffix
from claimcheck.inventory.counters.blocks import DATA, MARKDOWN
from claimcheck.inventory.counters.openings import LARGEST, text_of
from claimcheck.inventory.counters.selection import is_foreign
from claimcheck.inventory.counters.words import stems
from claimcheck.tree.base import OWN_FILES, Tree

TEST_PATH = re.compile(
    r"(?:\A|/)(?:(?i:tests?|specs?|__tests__|testdata)/|test_)|[._](?:test|spec)\.\w+\Z|Tests?[./]"
)

_TYPES = ("enum", "class", "struct", "interface", "trait", "type")
_HEAD = re.compile(
    rb"\n(?: {0,8}+|\t{1,2}+)([\w@#\[.\"][^\n(={;,]{2,80}+(?=[(={])|(?:[a-z]++ ){0,2}(?:%s) \w++(?=[ :\r\n]))"
    % "|".join(_TYPES).encode()
)
_KEY = re.compile(rb"\n {0,4}+[\"\[]{0,2}+([\w.-]{3,60}+)(?:\"?: *+[\[{\r\n]|\]| = \[)")
_HEADING = re.compile(rb"\n#{1,4}+ ([^\n]{3,100}+)")
_SMALL, _LARGE = 25, 1500  # files of code, data and documents
_MANY_PAGES = 200
_MOST_DEFINING = 4
_MOST_OPENED, _LONGEST_OPENED = 3000, 400_000  # files of a shelf, and bytes of each
_SHORT = 2000  # bytes
_BATCH = 100
_MOST_ALIKE = 300  # data files in one folder; more than that are records, which declare nothing


class _Paths(Struct, frozen=True):
    by_stem: dict[str, list[str]]  # folders end in a slash
    shelves: dict[str, list[str]]  # the files worth looking into: code, data and documents


def _shelf(path: str) -> str:
    kind = suffix(path)
    if kind in MARKDOWN:
        return "documents"
    if TEST_PATH.search(path) or ".min." in path:
        return ""
    return "code" if is_source(path) else "data" if kind in DATA and "lock" not in path else ""


@memo
def _paths(tree: Tree) -> _Paths:
    index = _Paths({}, {"code": [], "data": [], "documents": [], "": []})
    is_own, data_files = {"": True}, dict[str, int]()
    for path in tree.paths:
        folder, _, name = path.rpartition("/")
        above = folder
        while above not in is_own:
            is_own[above] = not is_foreign(above) and not above.startswith(".claimcheck")
            for word in set(stems(above.rpartition("/")[2])) if is_own[above] else ():
                index.by_stem.setdefault(word, []).append(above + "/")
            above = above.rpartition("/")[0]
        if is_own[folder] and path not in OWN_FILES:
            for word in set(stems(name)):
                index.by_stem.setdefault(word, []).append(path)
            if (shelf := _shelf(path)) == "data":
                data_files[folder] = data_files.get(folder, 0) + 1
            index.shelves["" if data_files.get(folder, 0) > _MOST_ALIKE else shelf].append(path)
    del index.shelves[""]
    return index


@checkpoint
def paths_named(tree: Tree, word_stem: str) -> list[str]:
    """Return the files, and the folders with a closing slash, whose own name holds the word."""
    return _paths(tree).by_stem.get(word_stem, [])


@per_file
def _heads(path: str, data: bytes) -> str:
    """What a file declares, calls or heads, in lower case: a tenth of the file, and quick to search."""
    pattern = _HEADING if suffix(path) in MARKDOWN else _KEY if suffix(path) in DATA else _HEAD
    return text_of(b"\n".join((*dict.fromkeys(pattern.findall(b"\n" + data[:LARGEST])), b"")).lower())


@checkpoint
def _shelved(tree: Tree, shelf: str) -> list[str]:
    return _paths(tree).shelves[shelf]


@checkpoint
def _some_heads(tree: Tree, shelf: str, start: int) -> dict[str, str]:
    """An edit seldom changes a file's heads, and to see that only its batch need be opened."""
    found = _heads.many(tree, _shelved(tree, shelf)[start : start + _BATCH])
    return {path: heads for path, heads in found.items() if heads and not isinstance(heads, Unreadable)}


@memo
def _all_heads(tree: Tree, shelf: str) -> dict[str, str]:
    batches = (_some_heads(tree, shelf, start) for start in range(0, len(_shelved(tree, shelf)), _BATCH))
    return {path: heads for batch in batches for path, heads in batch.items()}


@checkpoint
def is_small(tree: Tree) -> bool:
    """There things have nowhere to hide."""
    return sum(map(len, _paths(tree).shelves.values())) < _SMALL


@checkpoint
def is_large(tree: Tree) -> bool:
    """There a search for each number is dear."""
    shelves = _paths(tree).shelves
    return sum(map(len, shelves.values())) > _LARGE or len(shelves["documents"]) > _MANY_PAGES


def prepare(tree: Tree) -> None:
    for shelf in _paths(tree).shelves:
        _all_heads(tree, shelf)


@checkpoint
def files_declaring(tree: Tree, shelf: str, word: str, most: int) -> list[str]:
    """Return the files of a shelf that are likeliest to hold a stock of what `word` names."""
    part = word.removesuffix("y")
    escaped = re.escape(part)
    gathered = re.compile(
        rf"{escaped}(?:y|ies|es|s|_?(?:names|types|kinds?|list|map|registry|def\w*+))\b[^\n.]*+$", re.M
    )
    holding = {path: heads for path, heads in _all_heads(tree, shelf).items() if part in heads}

    def promise(path: str) -> float:
        heads = holding[path]
        return 3 * min(len(gathered.findall(heads)), 3) + min(heads.count(part), 30) / 5 - path.count("/") / 3

    plurals = (f"{part}ies", f"{word}s", f"{word}es")
    likely = nlargest(
        5 * most, holding, key=lambda path: sum(map(holding[path].count, plurals)) - path.count("/") / 3
    )
    return nlargest(most, likely, key=promise)


@checkpoint
def files_defining(tree: Tree, name: str) -> list[str]:
    """Return a few files of code that define a type of that name, or else that may assign to it."""
    name = name.lower()
    holding = {path: heads for path, heads in _all_heads(tree, "code").items() if name in heads}
    escaped = re.escape(name)
    # Each pattern opens with the name, which lets the search skip to it.
    patterns = (
        rf"{escaped}\b(?:{'|'.join(f'(?<={kind} {escaped})' for kind in _TYPES)})",
        rf"(?m){escaped}(?<![\w.]{escaped})(?:\[\w*+\])?(?:: .*| \S*)?$",
    )
    for search in (re.compile(each).search for each in patterns if holding):
        if found := list(islice((path for path, heads in holding.items() if search(heads)), _MOST_DEFINING)):
            return found
    return []


@checkpoint
def files_registering(tree: Tree, word: str) -> dict[str, list[str]]:
    """Return, by suffix, the files of code in which the name of a call, decorator or class ends in `word`."""
    ending = re.compile(
        rf"^(?:[\w@#\[.:]*?|[a-z ]*?(?:class|struct|return|await) [\w.]*?){re.escape(word)}\b", re.M
    )
    ends = tuple(word + mark for mark in "\n ]<")
    found: dict[str, list[str]] = {}
    for path, heads in _all_heads(tree, "code").items():
        is_likely = word in heads and any(map(heads.__contains__, ends))
        if is_likely and any(ending.match(line) for line in heads.split("\n") if word in line):
            found.setdefault(suffix(path), []).append(path)
    return found


def files_speaking_of(tree: Tree, leads: Iterable[Iterable[str]], most: int) -> list[list[str]]:
    """Return, for each set of stems, the files that hold the most of them. It opens every file, once."""
    sought = [{word.removesuffix("y").encode() for word in words if len(word) > 2} for words in leads]
    parts = sorted(set().union(*sought))
    held, sizes = dict[str, list[bytes]](), dict[str, int]()
    for path in chain.from_iterable(shelf[:_MOST_OPENED] for shelf in _paths(tree).shelves.values()):
        with suppress(Unreadable):
            data = (path.encode(errors="replace") + tree.read(path)[:_LONGEST_OPENED]).lower()
            held[path], sizes[path] = [part for part in parts if part in data], len(data)
    own = (
        {path: [part for part in found if part in each] for path, found in held.items()} for each in sought
    )
    return [_fittest(each, sizes, most) for each in own]


def _fittest(held: Mapping[str, list[bytes]], sizes: Mapping[str, int], most: int) -> list[str]:
    """Rare words count most."""
    holders = Counter(chain.from_iterable(held.values()))

    def fit(path: str) -> float:
        """A long file holds many words by chance."""
        rarity = sum(math.log(1 + len(held) / holders[part]) for part in held[path])
        return rarity / math.log(sizes[path] + _SHORT) ** 2

    return nlargest(most, filter(held.get, held), key=fit)
