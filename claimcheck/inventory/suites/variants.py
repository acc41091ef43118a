"""Cases versus files: one case may have a reference for each platform, and one file may hold many cases."""

import posixpath
import re
from collections.abc import Iterable

from claimcheck.cache.remember import per_file
from claimcheck.inventory.suites.conventions import conventions, is_picture, words
from claimcheck.model.corpus import Suite
from claimcheck.tree.base import Tree

VERSION = re.compile(r"(?:[a-z]{1,12}[-_]?)?\d+(?:\.(?:\d+|x))+")
_DRAWINGS = (".svg", ".pdf", ".eps")


def is_visual(suite: Suite) -> bool:
    """Whether people would call its references images, though drawings have no pixels to examine."""
    drawings = sum(path.endswith(_DRAWINGS) for path in suite.references)
    return suite.is_pictures or 2 * drawings > len(suite.references)


def _is_variant(folder: str) -> bool:
    return bool(VERSION.fullmatch(folder)) or words("platforms").issuperset(
        re.split(r"[-_ ]", folder.lower())
    )


def case_of(reference: str) -> str:
    """Return the path without what says for which platform, version or picture format it is."""
    folder, name = posixpath.split(reference)
    stem, suffix = posixpath.splitext(name)
    pieces = re.split(r"(?=[-_.])", stem)
    marks = words("platforms")
    while len(pieces) > 1 and (last := pieces[-1][1:].lower()) in marks:
        marks = words("platforms") | (words("devices") if last in ("chrome", "safari") else set())
        pieces.pop()
    kept = [part for part in folder.split("/") if not _is_variant(part)]
    return posixpath.join(
        *kept, "".join(pieces) + ("" if is_picture(name) or suffix in _DRAWINGS else suffix)
    )


@per_file
def _entries(path: str, data: bytes, pattern: str) -> int:
    return len(re.findall(pattern.encode(), data, re.M))


def count_cases(tree: Tree, suite: Suite, references: Iterable[str]) -> int:
    """Count the cases that some of a suite's references stand for."""
    if entry := conventions()[suite.convention].entry:
        texts = _entries.many(tree, references, entry)
        return sum(number if isinstance(number, int) and number else 1 for number in texts.values())
    return len(set(map(case_of, references)))
