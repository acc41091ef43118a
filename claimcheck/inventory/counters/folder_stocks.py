"""What a folder offers for counting: its subfolders, its files by suffix or affix, and their lines."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters import count
from claimcheck.inventory.counters.blocks import DATA
from claimcheck.inventory.counters.openings import openings
from claimcheck.inventory.counters.selection import is_foreign, without
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.wording import scope
from claimcheck.model.counter import Files, Folders, Openings
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_MOST_SUFFIXES = 4
_MOST_GROUPS = 2
_MOST_READ = 300  # files, to add up their lines
_FEWEST_ALIKE = 3
_TESTS = re.compile(r"(?:\A|/)(?:(test_)|(tests?|__tests__)/)|([._](?:test|spec)\.\w+)\Z")
_IN_CAPITALS = re.compile(r"[A-Z]\.md\Z")
_PREFIX = re.compile(r"[A-Za-z]+[_-]|[A-Z]?[a-z]+(?=[A-Z0-9])")
_ENDING = re.compile(r"(?:[._-][A-Za-z]+|(?<=\w)[A-Z][a-z]+)\.\w+\Z")
_FOLDER_ENDING = re.compile(r"[._-][A-Za-z]{1,40}+\Z")


def _glob(folder: str, pattern: str) -> str:
    return posixpath.join(globs.escape(folder), pattern)


def _test_patterns(names: Sequence[str]) -> set[str]:
    found = filter(None, (_TESTS.search(name) for name in names if "test" in name or "spec" in name))
    return {"test_*" if each[1] else each[2] or f"*{each[3]}" for each in found}


def _helpers(names: Sequence[str], section: str) -> set[str]:
    """Return patterns for what sits among a folder's things without being one of them."""
    known, last = vocabulary("counters")[section], {name.rpartition("/")[2] for name in names}
    hidden = {f"{name[0]}*" for name in last if name[0] in "_."}
    return hidden | {globs.escape(name) for name in last if name.partition(".")[0].lower() in known}


def _kept(folder: str, names: Sequence[str], exclude: tuple[str, ...]) -> int:
    """Only the few names that hold a pattern's letters need the matcher."""
    letters = re.compile("|".join(re.escape(re.sub(r"[*\[].*", "", one.lstrip("*"))) for one in exclude))
    paths = [f"{folder}/{name}".lstrip("/") for name in names]
    suspects = list(filter(letters.search, paths)) if exclude else []
    return len(paths) - len(suspects) + len(without(suspects, exclude))


def _cuts(folder: str, names: Sequence[str], pattern: str, name: str, *traits: str) -> Iterator[Stock]:
    """Yield the files whole, and then without more and more of what may not be meant."""
    notices = _helpers([name for name in names if _IN_CAPITALS.search(name)], "not members in capitals")
    fixtures = _helpers(names, "not members") | notices | _test_patterns(names)
    cuts = {
        "all": set(),
        "without fixtures": fixtures,
        "without helpers": fixtures | _helpers(names, "helpers"),
    }
    values: dict[int, tuple[str, tuple[str, ...]]] = {}
    for cut, patterns in cuts.items():
        exclude = tuple(sorted(patterns))
        values.setdefault(_kept(folder, names, exclude) if exclude else len(names), (cut, exclude))
    for value, (cut, exclude) in values.items():
        said = (cut, *traits, "leanest" if value == min(values) else "not the leanest")
        yield Stock(Files(_glob(folder, pattern), exclude), value, "files", folder, name, said)


@cache
def _affixes(name: str) -> list[str]:
    """A name such as `a-specialist.agent.md` has an ending before each of its suffixes."""
    endings = (_ENDING.search(each) for each in (name, name.rpartition(".")[0]))
    found = [f"*{name[ending.start() :]}" for ending in endings if ending]
    prefix = _PREFIX.match(name)
    return found + [one for one in (prefix and f"{prefix[0]}*", name[0].isdigit() and "[0-9]*") if one]


def _folder_affixes(name: str) -> list[str]:
    prefix, ending = _PREFIX.match(name), _FOLDER_ENDING.search(name)
    return [one for one in (prefix and f"{prefix[0]}*", ending and f"*{ending[0]}") if one]


def _fewer_of_one_name(folder: str, names: Sequence[str], name: str, every: int) -> Iterator[Stock]:
    """Where each thing is a folder with a `PLUGIN.toml`, some such folders may be nested, or be helpers."""
    if (below := sum(map(globs.matcher(f"*/{name}"), names))) != every:
        yield Stock(Files(_glob(folder, f"*/{name}")), below, "files", folder, name, ("one name",))
    paths = list(filter(globs.matcher(f"*/**/{name}"), names))
    exclude = tuple(sorted(_helpers([path.partition("/")[0] for path in paths], "helpers")))
    if exclude and (value := _kept(folder, paths, exclude)) != every:
        counter = Files(_glob(folder, f"*/**/{name}"), exclude)
        yield Stock(counter, value, "files", folder, name, ("one name", "without helpers"))


def _files(folder: str, names: Sequence[str], depth: str) -> Iterator[Stock]:
    traits = ("deep",) if depth else ()
    by_suffix = defaultdict(list)
    for name in names:
        by_suffix[name.rpartition(".")[2]].append(name)
    commonest = sorted(
        (kind for kind in by_suffix if kind.isalnum() and by_suffix[kind][0] != kind),
        key=lambda kind: -len(by_suffix[kind]),
    )
    for rank, kind in enumerate(commonest[:_MOST_SUFFIXES]):
        lead = "minor suffix" if rank else "main suffix"
        yield from _cuts(folder, by_suffix[kind], f"{depth}*.{kind}", kind, lead, *traits)
    if len(by_suffix) > 1:
        yield from _cuts(folder, names, f"{depth}*", "", "any suffix", *traits)
    leaves = [name.rpartition("/")[2] for name in names]
    patterns = Counter(chain.from_iterable(map(_affixes, leaves)))
    patterns.update(
        {globs.escape(leaf): count for leaf, count in Counter(leaves if depth else ()).most_common(2)}
    )
    for pattern, alike in patterns.most_common(4):
        if alike >= _FEWEST_ALIKE:
            value = sum(map(globs.matcher(pattern), leaves))
            trait = "affix" if "*" in pattern else "one name"
            yield Stock(
                Files(_glob(folder, depth + pattern)), value, "files", folder, pattern, (trait, *traits)
            )
            if trait == "one name":
                yield from _fewer_of_one_name(folder, names, pattern, value)


def _folders(folder: str, names: Sequence[str]) -> Iterator[Stock]:
    children = list(dict.fromkeys(name.partition("/")[0] for name in names if "/" in name))
    exclude = tuple(sorted(_helpers(children, "helpers") | _test_patterns([f"{name}/" for name in children])))
    yield Stock(Folders(_glob(folder, "*")), len(children), "folders", folder, "", ("all",))
    if exclude:
        value = _kept(folder, children, exclude)
        yield Stock(Folders(_glob(folder, "*"), exclude), value, "folders", folder, "", ("without helpers",))
    for pattern, alike in Counter(chain.from_iterable(map(_folder_affixes, children))).most_common(3):
        if 1 < alike < len(children):
            value = sum(map(globs.matcher(pattern), children))
            yield Stock(Folders(_glob(folder, pattern)), value, "folders", folder, pattern, ("affix",))
    below = {tuple(name.split("/", 2)[:2]) for name in names if name.count("/") > 1}
    yield Stock(Folders(_glob(folder, "*/*")), len(below), "folders", folder, "", ("deep",))


@memo
def folder_stocks(tree: Tree, folder: str, deep: bool = True) -> list[Stock]:
    names = [path[len(folder) + bool(folder) :] for path in tree.under(folder)]
    direct = [name for name in names if "/" not in name]
    stocks = [*_folders(folder, names), *_files(folder, direct, "")]
    if deep and len(direct) < len(names):
        known = {(stock.name, stock.value) for stock in stocks}
        stocks += (stock for stock in _files(folder, names, "**/") if (stock.name, stock.value) not in known)
    return [stock for stock in stocks if stock.value > 1]


def like_folders(folders: Sequence[str]) -> list[str]:
    """Return globs for the largest groups that have one name and depth, such as `plugins/*/commands`."""
    groups: dict[tuple[object, ...], list[list[str]]] = defaultdict(list)
    for parts in (globs.escape(folder).split("/") for folder in folders):
        groups[len(parts), parts[-1]].append(parts)
        groups[len(parts), parts[-1], parts[0]].append(parts)
    largest = sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)
    merged = (
        "/".join(names[0] if len(set(names)) == 1 else "*" for names in zip(*group, strict=True))
        for group in largest
    )
    return list(dict.fromkeys(merged))[:_MOST_GROUPS]


@memo
def like_folder_stocks(tree: Tree, pattern: str) -> list[Stock]:
    """Add up the folders that a glob of `like_folders` matches."""
    names = [path.split("/", pattern.count("/") + 1)[-1] for path in tree.glob(f"{pattern}/**")]
    stocks = [*_folders("", names), *_files("", [name for name in names if "/" not in name], "")]
    stocks += _files("", names, "**/")
    found: dict[tuple[str, str, int], Stock] = {}
    for stock in stocks:
        counter = replace(stock.counter, glob=f"{pattern}/{scope(stock.counter)}")
        if (value := count(tree, counter).value or 0) > 1:
            merged = replace(stock, counter=counter, value=value, home=pattern, traits=(*stock.traits, "sum"))
            found.setdefault((stock.family, stock.name, value), merged)
    return list(found.values())


def like_file_stocks(tree: Tree, paths: Sequence[str]) -> Iterator[Stock]:
    """Where many of these files have one name, as each `PLUGIN.toml` has, count all that are called so."""
    for name, alike in Counter(map(posixpath.basename, paths)).most_common(1):
        if alike >= _FEWEST_ALIKE:
            home = posixpath.commonpath([path for path in paths if posixpath.basename(path) == name])
            counter = Files(_glob(home, f"**/{globs.escape(name)}"))
            yield Stock(counter, count(tree, counter).value or 0, "files", home, name, ("one name", "deep"))


@memo
def line_stocks(tree: Tree, folder: str, kind: str) -> list[Stock]:
    """Add up the lines that open alike in a folder's files of one suffix, at any depth, tests aside."""
    paths = [path for path in tree.under(folder) if path.endswith(f".{kind}")]
    exclude = tuple(sorted(_test_patterns([path[len(folder) :] for path in paths])))
    paths = without(paths, exclude)
    if not 1 < len(paths) <= _MOST_READ or any(is_foreign(path.rpartition("/")[0]) for path in paths):
        return []
    totals, files = Counter[str](), Counter[str]()
    for found in openings.many(tree, paths).values():
        if not isinstance(found, Unreadable):
            totals.update(found)
            files.update(found.keys())
    glob = _glob(folder, f"**/*.{kind}")
    spreads = {
        start: "one a file" if totals[start] == held else "many files" for start, held in files.items()
    }
    return [
        Stock(Openings(glob, start, exclude), total, "openings", folder, start, (spreads[start],))
        for start, total in totals.items()
        if total >= _FEWEST_ALIKE and files[start] > 1 and not start[0].isspace()
    ]


def main_suffix(tree: Tree, folder: str) -> str:
    """Return the commonest suffix of the code and data in a folder; "" if it has none."""
    kinds = Counter(path.rpartition(".")[2] for path in tree.under(folder)).most_common(3)
    return next((kind for kind, _ in kinds if is_source(f"a.{kind}") or kind in DATA), "")
