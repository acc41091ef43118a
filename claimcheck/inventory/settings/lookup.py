"""Finding settings by the words of their names, without parsing files that have no such name."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import accumulate, chain, filterfalse, islice, pairwise

from msgspec.structs import replace

from claimcheck.cache.remember import checkpoint, memo, per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.settings.files import MOST_BYTES, settings_in
from claimcheck.inventory.settings.places import sources
from claimcheck.inventory.settings.sites import constant_in
from claimcheck.model.setting import Setting, flat, spellings_of
from claimcheck.tree.base import Tree

# The distinct names of about 7 MB of source. Of a larger repository, the likeliest files are searched.
_MOST_NAME_BYTES = 1_800_000
_MOST_FILES = 10  # read for one question
_MOST_NAMES = 3  # in each
_MOST_HITS = 1500  # names that hold one word
_BEST_NAMES = 20
_LEAD = 70  # bytes before a number
_MUCH_BETTER = 1.2  # words, by which a setting that was found makes other files not worth opening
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
        self.paths, is_all = sources(tree)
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
        self.is_whole = is_all and size <= _MOST_NAME_BYTES
        self._text = f" {' '.join(self.setting | self.naming)} "
        self.holding = lru_cache(None)(self._holding)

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


@memo
def _state(tree: Tree) -> int:
    """Whatever asks this rests on every source file, at the price of one dependency."""
    return zlib.crc32(ascii([(path, tree.stamp(path)) for path in sources(tree)[0]]).encode())


@lru_cache(2)
def _index(tree: Tree, state: int) -> _Index:
    """It is too large to be kept as a memo."""
    return _Index(tree)


@checkpoint
def _files_naming(tree: Tree, anchors: str, words: str) -> list[tuple[float, str, list[str]]]:
    """Return how well each file fits, with its names that hold one of `anchors` and most of `words`."""
    index = _index(tree, _state(tree))
    anchored = {name: None for anchor in anchors.split() for name in index.holding(anchor)}
    held: Counter[str] = Counter()
    for word in dict.fromkeys((*anchors.split(), *words.split())):
        names = index.holding(word)
        # A word counts for one, and each letter of the name that no word accounts for costs a little.
        held.update({name: 12 + names[name] for name in anchored.keys() & names.keys()})
    fits = {name: (held[name] - len(name) + 13 * ("default" in name)) / 12 for name in anchored}
    leads: dict[int, dict[str, float]] = defaultdict(dict)
    for name in nlargest(_BEST_NAMES, fits, key=lambda name: fits[name] + (name in index.setting)):
        for files, bonus in ((index.setting, 1), (index.naming, 0)):
            for file in files.get(name, [])[: 2 * _MOST_FILES]:
                leads[file][name] = fits[name] + bonus
    said = [word for word in words.split() if len(word) > 3]

    def rank(file: int) -> tuple[float, int]:
        is_said = any(map(index.paths[file].lower().__contains__, said))
        return round(2 * max(leads[file].values())) + is_said, -file

    best = {
        file: nlargest(_MOST_NAMES, leads[file], key=leads[file].__getitem__)
        for file in nlargest(_MOST_FILES, leads, key=rank)
    }
    return [(max(map(fits.__getitem__, names)), index.paths[file], names) for file, names in best.items()]


@checkpoint
def files_with(tree: Tree, names: str) -> list[str]:
    """Return the likeliest of the files that have every one of these flat names."""
    index = _index(tree, _state(tree))
    found = set.intersection(*(set(index.files(name)) for name in names.split()))
    return [index.paths[file] for file in sorted(found)[: 2 * _MOST_FILES]]


@checkpoint
def is_rare(tree: Tree, name: str) -> bool:
    """Whether so few files have the name that every setting of that name is sure to be found."""
    index = _index(tree, _state(tree))
    return index.is_whole and len(index.files(flat(name))) < _MOST_FILES


def settings_of(tree: Tree, path: str, names: Iterable[str]) -> Sequence[Setting]:
    """Return a file's settings with a name that holds one of `names`, in whatever style."""
    try:
        return settings_in(tree, path, tuple(filter(None, map(flat, names))))
    except Unreadable:
        return ()


def settings_named(
    tree: Tree, anchors: Sequence[str], words: Sequence[str], least: float = 0.5
) -> list[Setting]:
    """Return the settings whose names have one of `anchors`, and about `least` of `words` or more."""
    found: list[Setting] = []
    for fit, path, names in _files_naming(tree, " ".join(anchors), " ".join(words)) if anchors else ():
        if fit > least and (more := settings_of(tree, path, names)):
            found += more
            least = max(least, fit - _MUCH_BETTER)
    return found


def resolved(tree: Tree, setting: Setting) -> Setting:
    """Return the constant that a setting is set to, if there is just one of that name, or else itself."""
    name = constant_in(setting.expression)
    if not flat(name):
        return setting
    for paths in ([setting.path], files_with(tree, flat(name))):
        found = [one for path in paths for one in settings_of(tree, path, [name]) if one.names[0] == name]
        if len({one.value for one in found}) == 1:
            return replace(found[0], unit=found[0].unit or setting.unit)
    return setting
