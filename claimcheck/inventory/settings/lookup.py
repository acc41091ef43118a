"""Finding settings by the words of their names, without parsing files that have no such name."""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import accumulate, chain, filterfalse, islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from claimcheck.cache.remember import checkpoint, memo, per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.settings.files import MOST_BYTES, best_lines, settings_in, settings_on
from claimcheck.inventory.settings.places import sources
from claimcheck.inventory.settings.sites import constant_in
from claimcheck.model.setting import Setting, flat, spellings_of, words_of
from claimcheck.tree.base import Tree

# The distinct names of about 7 MB of source. Of a larger repository, the likeliest files are searched.
_MOST_NAME_BYTES = 1_800_000
_MOST_FILES, _OF_MANY = 8, 3  # read for one question; among very many files, only an exact name counts
_MOST_LINES, _LINES_OF_EACH = 14, 2  # the best of all, and those of each file
_NAME_WORDS = 4  # the last of a long name say most
_MOST_HITS = 1500  # names that hold one word
_BEST_NAMES = 12
_LEAD = 70  # bytes before a number
_LETTER = 0.2  # what each letter of a name costs that no word accounts for
_NO_NUMBER = 0.6  # what a name counts for that stands before no number
_ELSEWHERE = 0.3  # what a word counts for anywhere in a file
_LETTERS = bytes(
    ord(chr(byte).lower()) if byte < 128 and chr(byte).isalnum() else ord(" ") for byte in range(256)
)
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_DOTTED = re.compile(rb'"[a-z][\w-]*+(?:\.[\w${}-]++)++"')


@per_file
def _names_in(path: str, data: bytes) -> tuple[bytes, bytes]:
    """Return a file's distinct names, flat: those that stand shortly before a number, and the others."""
    if len(data) > MOST_BYTES or b"\0" in data[:1000]:
        return b"", b""
    text = data.translate(_LETTERS, b"_-")
    numbers = accumulate(len(piece) + 2 for piece in text.translate(_ZEROS).split(b" 0")[:-1])
    leads = [text[max(start, end - _LEAD) : end] for start, end in pairwise(chain([0], numbers))]
    dotted = b" ".join(_DOTTED.findall(data)).translate(_LETTERS, b"_-.")
    names = dict.fromkeys(text.split())
    near = dict.fromkeys([*filter(names.__contains__, b" ".join(leads).split()), *dotted.split()])
    return b" ".join(near), b" ".join(filterfalse(near.__contains__, names))


class _Index:
    def __init__(self, tree: Tree) -> None:
        self.paths = sources(tree)[0]
        # The numbers of the files that have each name, the likeliest first.
        self.setting: dict[str, list[int]] = defaultdict(list)  # before a number
        self.naming: dict[str, list[int]] = defaultdict(list)  # elsewhere
        size = 0
        for at, path in enumerate(self.paths):
            try:
                near, others = _names_in(tree, path)
            except Unreadable:
                continue
            if (size := size + len(near) + len(others)) > _MOST_NAME_BYTES:
                break
            for files, names in ((self.setting, near), (self.naming, others)):
                for name in names.decode().split():
                    files[name].append(at)
        self._text = f" {' '.join(self.setting | self.naming)} "
        self.holding = lru_cache(None)(self._holding)
        self.having = lru_cache(None)(self._having)

    def files(self, name: str) -> list[int]:
        return [*self.setting.get(name, ()), *self.naming.get(name, ())]

    def _names_with(self, root: str) -> Iterator[str]:
        text, end = self._text, 0
        while (at := text.find(root, end)) >= 0:
            end = text.find(" ", at)
            yield text[text.rfind(" ", 0, at) + 1 : end]

    def _holding(self, word: str) -> dict[str, int]:
        """Return the names that hold some spelling of `word`, each with that spelling's length."""
        roots = spellings_of(word)
        return {name: len(root) for root in roots for name in islice(self._names_with(root), _MOST_HITS)}

    def _having(self, word: str) -> set[int]:
        return set().union(*map(self.files, self.holding(word)))

    def rarity(self, word: str) -> int:
        """Whole numbers seldom change with an edit. Among few files, no word is common."""
        return max(1, round(math.log((len(self.paths) + 20) / (len(self.having(word)) + 1))))

    def by_names(self, words: dict[str, float]) -> dict[int, float]:
        """Return how well the best name in each file fits the words."""
        held: dict[str, float] = defaultdict(float)
        for word, weight in words.items():
            for name, length in self.holding(word).items():
                held[name] += weight + _LETTER * length
        fits = {name: fit - _LETTER * len(name.replace("default", "")) for name, fit in held.items()}
        found: dict[int, float] = {}
        for files, share in ((self.setting, 1), (self.naming, _NO_NUMBER)):
            for name in nlargest(_BEST_NAMES, filter(files.__contains__, fits), key=fits.__getitem__):
                for file in files[name][: 4 * _MOST_FILES]:
                    found[file] = max(fits[name] * share, found.get(file, 0))
        return found


@memo
def _state(tree: Tree) -> int:
    """Whatever asks this rests on every source file, at the price of one dependency."""
    return zlib.crc32(ascii([(path, tree.stamp(path)) for path in sources(tree)[0]]).encode())


@lru_cache(2)
def _index(tree: Tree, state: int) -> _Index:
    """It is too large to be kept as a memo."""
    return _Index(tree)


@checkpoint
def _leads(tree: Tree, name: str, others: str, home: str) -> tuple[dict[str, float], dict[str, float]]:
    """Return the weight of each word, and the likeliest files with what their paths add."""
    index = _index(tree, _state(tree))
    words: dict[str, float] = {word: index.rarity(word) for word in f"{others} {name}".split()}
    words |= {word: 2 * index.rarity(word) + 1 for word in name.split()[-_NAME_WORDS:]}
    named, near = index.by_names(words), set(words_of(home.rpartition(".")[0]))

    def by_path(file: int) -> float:
        own = set(words_of(index.paths[file].rpartition(".")[0]))
        return sum(words.get(word) or index.rarity(word) / 2 for word in own & {*words, *near})

    def fit(file: int) -> float:
        anywhere = sum(weight for word, weight in words.items() if file in index.having(word))
        return named.get(file, 0) + _ELSEWHERE * anywhere + by_path(file)

    rare = (files for word in words if len(files := index.having(word)) <= _MOST_FILES)
    best = nlargest(_MOST_FILES if sources(tree)[1] else _OF_MANY, sorted(set(named).union(*rare)), key=fit)
    return words, {index.paths[file]: by_path(file) / 2 for file in best}


@checkpoint
def _files_with(tree: Tree, name: str) -> list[str]:
    index = _index(tree, _state(tree))
    return [index.paths[file] for file in index.files(name)[: 2 * _MOST_FILES]]


class Query(NamedTuple):
    name: Sequence[str]  # the words of a setting's name, as far as it is known
    others: Sequence[str]  # any that may stand near it
    home: str  # the document that asks
    paths: Sequence[str] = ()  # files to read in any case
    is_local: bool = False  # and no others


def search(tree: Tree, query: Query) -> tuple[dict[Setting, float], dict[str, float]]:
    """Return the numbers whose lines best fit the words, each with its fit, and the weight of each word."""
    words: dict[str, float] = dict.fromkeys(query.others, 2) | dict.fromkeys(query.name, 5)
    files: dict[str, float] = {}
    if not query.is_local:
        words, files = _leads(tree, " ".join(query.name), " ".join(query.others), query.home)
    files = files | dict.fromkeys(query.paths, 2)
    found = best_lines.many(tree, files, words).items()
    lines = {
        path: {line: fit + files[path] for fit, line in its} for path, its in found if isinstance(its, list)
    }
    best = nlargest(_MOST_LINES, (fit for fits in lines.values() for fit in fits.values()))
    settings: dict[Setting, float] = {}
    for path, fits in lines.items():
        wanted = [
            line
            for at, (line, fit) in enumerate(fits.items())
            if fit >= min(best[0], best[0] / 4 - 1) and (at < _LINES_OF_EACH or fit >= best[-1])
        ]
        settings |= {one: fits[one.line] for one in (settings_on(tree, path, wanted) if wanted else ())}
    return settings, words


def settings_of(tree: Tree, path: str, names: Iterable[str]) -> Sequence[Setting]:
    """Return a file's settings with a name that holds one of `names`, in whatever style."""
    try:
        words = (flat(name.rpartition(" ")[2]) for name in names)
        return settings_in(tree, path, tuple(filter(None, words)))
    except Unreadable:
        return ()


def resolved(tree: Tree, setting: Setting) -> Setting:
    """Return the constant that a setting is set to, if there is just one of that name, or else itself."""
    name = constant_in(setting.expression)
    if not flat(name):
        return setting
    for paths in ([setting.path], _files_with(tree, flat(name))):
        named = (one for path in paths for one in settings_of(tree, path, [name]) if one.is_named)
        found = [one for one in named if one.names[0] == name]
        if len({one.value for one in found}) == 1:
            return replace(found[0], unit=found[0].unit or setting.unit)
    return setting
