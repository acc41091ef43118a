"""The source files that compare with a suite's references. The search begins beside them and is bounded."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence

from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import is_source
from claimcheck.inventory.suites.conventions import (
    by_folder,
    conventions,
    is_test_source,
    is_within,
    test_folder,
    words,
)
from claimcheck.model.corpus import Suite
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_MOST_READ = 120  # files, for one suite
_FEWEST_NAMED = 3  # references that a test names one by one, where it does not name their folder
_OTHER_SOURCES = (
    ".pl",
    ".lua",
    ".jl",
    ".R",
    ".hs",
    ".ml",
    ".bats",
    "CMakeLists.txt",
    "Makefile",
    "meson.build",
)
_TELLING = re.compile(r"golden|snapshot|screenshot|baseline|visual|regress|approv|reference|compar")
_PURPOSE = re.compile(rb"(?i)expect|golden|reference|baseline|snapshot|\bwant")
_QUOTED_NAME = re.compile(rb"""["'/]([\w-]{4,80})(?:\.\w{1,9})?["']""")


def package_of(tree: Tree, folder: str) -> str:
    """Return the nearest folder with a manifest, or else the root."""
    while folder and not any(tree.exists(f"{folder}/{name}") for name in words("manifests")):
        folder = posixpath.dirname(folder)
    return folder


def content(tree: Tree, path: str) -> bytes:
    try:
        return tree.read(path)
    except Unreadable:
        return b""


def is_telling(path: str) -> bool:
    """Whether it is named for comparing."""
    return bool(_TELLING.search(path.rpartition("/")[2].lower()))


@memo
def candidates(tree: Tree) -> tuple[str, ...]:
    """Return the sources that lie among tests, or are named for testing or comparing."""
    found: list[str] = []
    for folder, names in by_folder(tree.paths).items():
        if not is_within(folder, "foreign folders") and "/testdata/" not in f"/{folder}/":
            is_for_tests = test_folder(folder) or is_telling(folder)
            named = [one for one in names if is_for_tests or is_telling(one) or test_folder(one)]
            found += [
                f"{folder}/{one}".lstrip("/")
                for one in named
                if is_source(one) or one.endswith(_OTHER_SOURCES)
            ]
    return tuple(sorted(found))


def _under(tree: Tree, folder: str, suffixes: tuple[str, ...]) -> Sequence[str]:
    """Rust keeps tests in any file, but only a framework's call tells them from the program."""
    every = tree.paths if suffixes == (".rs",) else candidates(tree)
    found = every[bisect_left(every, f"{folder}/") : bisect_left(every, f"{folder}0")] if folder else every
    return [path for path in found if path.endswith(suffixes)] if suffixes else found


def _rings(tree: Tree, suite: Suite) -> Iterator[list[str]]:
    """Yield the candidates under the suite's folder, then those that each folder above it adds."""
    convention = conventions()[suite.convention]
    suffixes = tuple(f".{each}" for each in convention.suffixes.split())
    last = package_of(tree, suite.home) if convention.calls else ""
    seen = {*suite.references, *(scene.path for scene in (suite.corpus.scenes if suite.corpus else ()))}
    beside = {path.rsplit("/", 2)[0] for path in suite.references} if convention.scattered else ()
    folder = suite.home
    while True:
        ring = [path for path in _under(tree, folder, suffixes) if path not in seen]
        if convention.calls and not convention.scattered:  # tests further down have references of their own
            yield [path for path in ring if posixpath.dirname(path) == folder]
        yield sorted(ring, key=lambda path: (posixpath.dirname(path) not in beside, not is_telling(path)))
        if folder == last:
            return
        seen.update(ring)
        folder = posixpath.dirname(folder)


def _naming(folder: str) -> Callable[[bytes], bool]:
    """A folder's name as a path has it. Away from tests, a name that is merely quoted is too common."""
    *outer, name = folder.encode(errors="replace").split(b"/")
    last = re.escape(name)
    if test_folder(folder) or not outer:
        pattern = rb"""%b(?:(?<=["'`/ =]%b)/|(?:(?<=/%b)|(?<=[(,/]["']%b)|(?<=[,/] ["']%b))["'`])""" % (
            (last,) * 5
        )
    else:
        pattern = re.escape(outer[-1]) + rb"""(?:/|["'] ?[,/+] ?["']|"\)\.join\(")%b\b""" % last
    search = re.compile(pattern).search
    return lambda data: bool(search(data))


def _recogniser(suite: Suite) -> Callable[[str, bytes], bool]:
    convention = conventions()[suite.convention]
    if convention.calls:
        calls = re.compile(convention.calls.encode())
        return lambda _, data: bool(calls.search(data))
    inputs = globs.fixed_folder(suite.corpus.scene_glob) if suite.corpus and not suite.convention else ""
    namings = [_naming(each) for each in {suite.holder if convention.folder else suite.home, inputs} if each]
    stems = {posixpath.basename(path).partition(".")[0].encode(errors="replace") for path in suite.references}

    def names_folder(data: bytes) -> bool:
        return any(naming(data) for naming in namings)

    def is_tester(path: str, data: bytes) -> bool:
        if convention.proof == "purpose":
            lines = filter(names_folder, data.splitlines())
            return names_folder(data) and (is_telling(path) or any(map(_PURPOSE.search, lines)))
        if names_folder(data):
            return True
        if (suite.convention and convention.proof == "test") or not is_telling(path):
            return False
        is_among_them = posixpath.dirname(path) == suite.holder and is_test_source(path)
        return is_among_them or len(stems.intersection(_QUOTED_NAME.findall(data))) >= _FEWEST_NAMED

    return is_tester


def testers(tree: Tree, suite: Suite) -> tuple[str, ...]:
    """Return tests, their helpers and scripts alike."""
    convention = conventions()[suite.convention]
    if convention.test:
        return tuple(filter(tree.exists, dict.fromkeys(map(convention.test_of, suite.references))))
    is_tester, left = _recogniser(suite), _MOST_READ
    for ring in _rings(tree, suite):
        found = tuple(path for path in ring[:left] if is_tester(path, content(tree, path)))
        if found or (left := left - len(ring)) <= 0:
            return found
    return ()


def importers(tree: Tree, helper: str) -> list[str]:
    """Return the sources among a helper's tests that import it, or the folder of helpers that it is in."""
    top, (folder, name) = test_folder(helper), posixpath.split(helper)
    names = {name.partition(".")[0]} | words("helper folders").intersection([posixpath.basename(folder)])
    either = "|".join(map(re.escape, names)).encode(errors="replace")
    imports = re.compile(rb"\b(?:import|require|use|include|from)\b[^\n]{0,200}\b(?:%b)\b" % either)
    near = sorted(_under(tree, top, ()) if top else (), key=lambda path: not path.startswith(f"{folder}/"))
    return [path for path in near[:_MOST_READ] if imports.search(content(tree, path))]
