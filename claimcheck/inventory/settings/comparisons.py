"""Where tests compare, and what they allow: by a library's options, or by a literal of the project's own."""

import posixpath
import re
from collections.abc import Iterable

from claimcheck.cache.remember import memo, per_file
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.inventory.settings.files import MOST_BYTES, SourceFile
from claimcheck.inventory.settings.libraries import allowance, library_comparisons
from claimcheck.inventory.settings.places import is_product
from claimcheck.inventory.settings.tables import TOLERANCE, prefilter, sources
from claimcheck.inventory.suites.subjects import sources_of
from claimcheck.model.corpus import Suite
from claimcheck.model.setting import Comparing, Setting, is_tolerance, parts_of, words_of
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

# A tolerance that is chosen as the test runs, between the one that was passed in and another.
_CHOSEN = re.compile(rb"(?i)tol\w{0,30}+ ?:?= ?(?=.{0,200}tol).{0,200}?(?:\belse\b| \? )")
_EXCEEDS = re.compile(
    r"(?i)(?:(?:diff|delta)[\w.()]{0,40}+|abs\([^<>]{1,60}?\))"
    r" (?:<=|>) (?!0(?!\.0*+[1-9]))([0-9]++(?:\.[0-9]++)?+)(?!e)"
)


@per_file
def _tolerances_in(path: str, data: bytes, word: str = "") -> tuple[Setting, ...]:
    """Return the settings that are named as tolerances, and those of scenes in a call that is."""
    named = rf"{word}\w*(?:{TOLERANCE}|diff|delta)|(?:{TOLERANCE})\w*{word}" if word else TOLERANCE
    if not prefilter(f"(?i){named}").search(data):
        return ()
    file = SourceFile(path, data, with_tests=True)
    lines = file.lines_of([word] if word else ("tol", "thresh", "epsilon", "fuzz", "diff", "delta"))
    return tuple(
        one
        for one in (one for line in lines for one in file.on(line) if one.is_named)
        if any(map(is_tolerance, one.names))
        or (one.form == "fallback" and is_tolerance(file.outline.code(one.line)))
    )


@per_file
def _bounds_in(path: str, data: bytes) -> tuple[Setting, ...]:
    """Return the literals that a difference may not exceed: `assert diff.max() <= 4`."""
    lines = enumerate(data[:MOST_BYTES].decode(errors="replace").split("\n"), 1)
    found = ((line, bound[1]) for line, text in lines if (bound := _EXCEEDS.search(text[:300])))
    return tuple(Setting(("tolerance",), float(one), "", "bound", path, at, (), one) for at, one in found)


def tolerances_in(tree: Tree, paths: Iterable[str], word: str = "") -> tuple[Setting, ...]:
    answers = _tolerances_in.many(tree, paths, word).values()
    return tuple(each for found in answers if not isinstance(found, Unreadable) for each in found)


@memo
def tolerance_settings(tree: Tree, word: str) -> tuple[Setting, ...]:
    """Return those with that word in their names. Unlike other settings, they are mostly in tests."""
    return tuple(one for one in tolerances_in(tree, sources(tree), word) if word in words_of(one.names[0]))


@per_file
def is_chosen_in(path: str, data: bytes) -> bool:
    """Whether the file may put another tolerance in the place of a scene's own."""
    return any(_CHOSEN.search(line[:300]) for line in data.split(b"\n") if b"=" in line)


def _metric(words: Iterable[str]) -> str:
    signs = dict(entry.split("=") for entry in vocabulary("tolerances")["metrics in code"])
    found = {signs[word] for word in words if word in signs}
    found -= {"pixels"} if len(found) > 1 else set()  # "percent of the pixels"
    return found.pop() if len(found) == 1 else ""


def own_comparison(tree: Tree, setting: Setting) -> Comparing:
    """Its metric is in its name, or else in the lines of its file that speak of a tolerance."""
    name = next(filter(is_tolerance, setting.names), "")
    lines = (
        line for line in tree.read(setting.path).split(b"\n") if re.search(rb"(?i)tol|thresh", line[:300])
    )
    metric = _metric(parts_of(name)) or _metric(parts_of(b" ".join(lines)[:20_000].decode(errors="replace")))
    where = Evidence(setting.path, setting.line, f"sets {name or 'its tolerance'} to {setting.expression}")
    scene = "" if name else setting.names[0]
    return Comparing(setting.path, "", (allowance(name, metric, setting.value, where),), scene)


@memo
def comparisons_in(tree: Tree, path: str, with_own: bool = True) -> tuple[Comparing, ...]:
    try:
        found = tuple(library_comparisons(tree, path))
        own = _tolerances_in(tree, path) or _bounds_in(tree, path) if with_own and not found else ()
        return found or tuple(own_comparison(tree, one) for one in own)
    except Unreadable:
        return ()


@memo
def library_calls(tree: Tree) -> tuple[Comparing, ...]:
    return tuple(each for path in sources(tree) for each in comparisons_in(tree, path, False))


def suite_comparisons(tree: Tree, suite: Suite) -> list[Comparing]:
    """Where the files that name a suite of pictures set nothing, its comparator is a file beside them."""
    paths = sources_of(tree, suite)
    found = [each for path in paths for each in comparisons_in(tree, path)]
    if found or not suite.is_pictures:
        return found
    folders = {posixpath.dirname(path) for path in paths}
    beside = (path for path in sources(tree) if posixpath.dirname(path) in folders and not is_product(path))
    return [own_comparison(tree, one) for one in tolerances_in(tree, beside)]
