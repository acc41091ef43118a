"""Things that a word picks out: by the value of a key, by the name of a call, or by a file's name.

Words are stems here. There are far too many such groups to list them without one.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import accumulate, chain

from claimcheck.cache.remember import per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import suffix
from claimcheck.inventory.counters import count, index
from claimcheck.inventory.counters.openings import LARGEST, text_of
from claimcheck.inventory.counters.selection import select
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.wording import home
from claimcheck.inventory.counters.words import stems
from claimcheck.model.counter import Calls, Files, Matches
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_VALUE = r"[A-Za-z][\w.-]*"
_PAIR = re.compile(rf"""\b([A-Za-z_]{{3,30}}+)(["']? ?[:=] ?["']?)({_VALUE}+)""".encode())
_CALL = re.compile(rb"\b([A-Za-z_]\w{3,60}+)\(")
_NAME_PART = re.compile(r"_{0,3}+(?:[A-Z]?[a-z]++|[A-Z]++|\d++)")
_MOST_READ = 400  # files

_Pair = tuple[str, str, str]  # a key, what joins it to its value, and that value


def _stock(tree: Tree, counter: Calls | Files | Matches, name: str, cut: str) -> Stock:
    return Stock(counter, count(tree, counter).value or 0, "picked", home(counter), name, (cut,))


@per_file
def _pairs(path: str, data: bytes) -> list[_Pair]:
    found = _PAIR.findall(data[:LARGEST])
    return [(text_of(key), text_of(joint), text_of(value)) for key, joint, value in found]


def by_key(tree: Tree, glob: str, noun: str, labels: Set[str]) -> Iterator[Stock]:
    """Yield the distinct values of a key such as `category`, and the things that have `tier: free`."""
    paths = select(tree, glob, ())
    found = _pairs.many(tree, paths).values() if len(paths) <= _MOST_READ else ()
    pairs = Counter(chain.from_iterable(each for each in found if not isinstance(each, Unreadable)))
    for (key, joint), values in Counter(pair[:2] for pair in pairs).items():
        if values > 1 and stems(key)[-1:] == (noun,):
            yield _stock(tree, Matches(glob, rf"\b{key}{joint}({_VALUE})", "distinct"), key, "distinct")
    for (key, joint, value), times in pairs.items():
        if times > 1 and not labels.isdisjoint(stems(value)[-1:]):
            pattern = rf"\b{key}{joint}{re.escape(value)}\b"
            yield _stock(tree, Matches(glob, pattern), f"{key} {value}", "one value")


@per_file
def _called(path: str, data: bytes) -> dict[str, int]:
    return dict(Counter(map(text_of, _CALL.findall(data[:LARGEST]))))


def by_call(tree: Tree, path: str, words: Set[str]) -> Iterator[Stock]:
    """Yield the calls of a name such as `addTab`, and the functions whose names begin `upload_to`."""
    called = {name: times for name, times in _called(tree, path).items() if not words.isdisjoint(stems(name))}
    for name, times in called.items():
        if times > 2 and stems(name)[-1] in words:
            yield _stock(tree, Calls(globs.escape(path), name), name, "calls")
    starts = Counter(start for name in called for start in accumulate(_NAME_PART.findall(name)[:-1]))
    for start, names in starts.items():
        if names > 2 and not words.isdisjoint(stems(start)[-1:]):
            counter = Matches(globs.escape(path), rf"\b({re.escape(start)}\w+)\(", "distinct")
            yield _stock(tree, counter, start, "names")


def by_file_name(tree: Tree, word: str) -> Iterator[Stock]:
    """Yield the files of one folder and suffix whose names hold the word."""
    groups: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for path in index.paths_named(tree, word):
        folder, name = posixpath.split(path)
        for part in re.findall(r"[A-Z]?[a-z]+", name):
            if stems(part) == (word,) and suffix(name) not in ("", part):
                groups[folder, part, suffix(name)].add(name)
    for (folder, part, kind), names in groups.items():
        if len(names) > 1:
            glob = posixpath.join(globs.escape(folder), f"*{part}*.{globs.escape(kind)}")
            yield _stock(tree, Files(glob), part, "file names")
