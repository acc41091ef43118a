"""The table of where frameworks keep their references, and the files that each row fits."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct, convert

from claimcheck.data import table, word_lists

# Notes and build files, which may lie in any folder.
_BYSTANDER = re.compile(
    r"\..*|(?i:readme|license)(?:\.(?:md|rst|txt))?|(?:__init__|conftest)\.py|Makefile|CMakeLists\.txt"
    r"|BUILD(?:\.\w+)?"
)
_LITTER = re.compile(r"\.(?:new|diff|old|actual|received)\.\w+$|\.(?:new|pyc)$")  # of a failed run
_TEST_SOURCE = re.compile(
    r"^test_\w+\.py$|_test\.(?:go|py|dart|cc|cpp)$|\.(?:test|spec|cy)\.[cm]?[jt]sx?$|Tests?\.(?:swift|kt|java|cs)$"
)
_BY_PRODUCT = re.compile(r"[-_](?:diff|actual)(?=\.\w+$)")
_TEST_WORD = re.compile(
    r"(?<![a-z])(?:(?:unit)?test(?:s|ing|data|cases|suite)?|specs?|e2e|regress(?:ion)?|fixtures|cypress)(?![a-z])"
    r"|Test(?:s|Data)?(?![a-z])"
)

words = word_lists("corpora")


class Convention(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    folder: str = ""
    file: str = ""
    test: tuple[str, str] | None = None
    calls: str = ""
    suffixes: str = ""
    proof: Literal["name", "place", "test", "module", "purpose", "inputs"] = "test"
    scattered: bool = False
    entry: str = ""
    missing: Literal["", "always", "outside CI"] = ""
    strict: str = ""
    command: str = ""
    words: str = ""

    @property
    def is_by_name(self) -> bool:
        """Whether it has only a folder's name to go by."""
        return bool(self.folder) and not (self.title or self.scattered)

    def test_of(self, reference: str) -> str:
        return re.sub(*self.test, reference, count=1) if self.test else ""


class Fit(NamedTuple):
    """The references in one folder."""

    holder: str  # the folder that the convention names, or else the outermost one of tests
    folder: str
    names: list[str]


@cache
def conventions() -> dict[str, Convention]:
    """The empty key is for a corpus that follows none."""
    return convert(table("suites"), dict[str, Convention]) | {"": Convention()}


def path_words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z][a-z0-9]*|[A-Z][A-Z0-9]*(?![a-z])", text)]


def is_picture(path: str) -> bool:
    return path.rpartition(".")[2].lower() in words("images")


def is_test_source(path: str) -> bool:
    return bool(_TEST_SOURCE.search(posixpath.basename(path)))


def test_folder(path: str) -> str:
    """Return the path as far as its first part that is named for tests, if any is."""
    found = _TEST_WORD.search(path)
    return path[: f"{path}/".index("/", found.end())] if found else ""


def is_within(folder: str, section: str) -> bool:
    return not words(section).isdisjoint(folder.replace("_", " ").split("/"))


def by_folder(paths: Iterable[str]) -> dict[str, list[str]]:
    folders: dict[str, list[str]] = {}
    for path in paths:
        folder, _, name = path.rpartition("/")
        folders.setdefault(folder, []).append(name)
    return folders


def is_scratch(inner: str) -> bool:
    """`__diff_output__` and `render_cache` are; `diff_viewer` is a thing under test."""
    parts = (path_words(part.removesuffix("output__")) for part in inner.split("/"))
    return any(
        part and part[-1] in words("scratch folders") and (len(part) == 1 or part[-1] == "cache")
        for part in parts
    )


def _references(names: Sequence[str], pattern: str) -> list[str]:
    fitting = list(filter(re.compile(pattern).search, names))
    present = set(fitting)
    return [
        name
        for name in fitting
        if not (_LITTER.search(name) or _TEST_SOURCE.search(name))
        and (pattern or not _BYSTANDER.fullmatch(name))  # README.md.golden is a reference
        and ((plain := _BY_PRODUCT.sub("", name)) == name or plain not in present)
    ]


def fits(convention: Convention, folders: Mapping[str, Sequence[str]]) -> Iterator[Fit]:
    pattern = re.compile(f"/(?:{convention.folder})/" if convention.folder else "")
    for folder, names in folders.items():
        if not (found := pattern.search(f"/{folder}/")):
            continue
        if convention.folder and not convention.test and is_scratch(folder[found.end() - 1 :]):
            continue
        if references := _references(names, convention.file):
            holder = folder[: found.end() - 2] if convention.folder else test_folder(folder) or folder
            yield Fit(holder, folder, references)
