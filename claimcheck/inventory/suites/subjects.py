"""A suite as the subject of a sentence: what it is called, which tests it is, and what runs them."""

import posixpath
from collections.abc import Iterable

from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import is_source, suffix
from claimcheck.inventory.suites.conventions import (
    conventions,
    is_test_source,
    is_within,
    path_words,
    test_folder,
    words,
)
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.testers import importers, is_telling, testers
from claimcheck.inventory.suites.variants import is_visual
from claimcheck.model.corpus import Suite
from claimcheck.tree.base import Tree

_MOST_HELPERS = 2
_COMMANDS = {
    "go": "go test ./{folder}",
    "rs": "cargo test",
    "py": "pytest",
    "swift": "swift test",
    "sh": "{path}",
}


@memo
def _sources(tree: Tree, name: str) -> tuple[str, ...]:
    return testers(tree, next(suite for suite in suites(tree) if suite.name == name))


def sources_of(tree: Tree, suite: Suite) -> tuple[str, ...]:
    """Return its tests with the helpers and scripts that name it: where its settings may be."""
    found = _sources(tree, suite.name)
    # A harness that is a program of its own names the folder in one module and compares in another.
    folders = {folder for folder in map(posixpath.dirname, found) if posixpath.basename(folder) == "src"}
    modules = (
        f"{folder}/{name}"
        for folder in sorted(filter(test_folder, folders))
        for name in tree.children(folder)[1]
    )
    return tuple(dict.fromkeys((*found, *filter(is_source, modules))))


def _is_test(tree: Tree, path: str) -> bool:
    """A script that only regenerates the references is not what CI has to run."""
    from claimcheck.inventory.counters.frameworks import file_tests, named_for

    try:
        if is_test_source(path) or (named_for(path) and file_tests(tree, path).functions):
            return True
        from claimcheck.evidence.runners import analyse

        return suffix(path) in ("sh", "bash", "py") and analyse(tree, path).comparison is not None
    except Unreadable:
        return False


@memo
def _tests(tree: Tree, name: str, convention: str) -> tuple[str, ...]:
    found = [path for path in _sources(tree, name) if conventions()[convention].test or _is_test(tree, path)]
    if not found:  # a helper does the comparing
        users = (path for helper in _sources(tree, name)[:_MOST_HELPERS] for path in importers(tree, helper))
        found = [path for path in dict.fromkeys(users) if _is_test(tree, path)]
    # Many tests borrow a corpus's inputs. Those that are named for comparing are the suite.
    named = [] if conventions()[convention].title else list(filter(is_telling, found))
    return tuple(named or found)


def tests_of(tree: Tree, suite: Suite) -> tuple[str, ...]:
    """Return the test files and scripts that compare with it; none if they are not known."""
    return _tests(tree, suite.name, suite.convention)


def without_tests(tree: Tree, suite: Suite) -> dict[str, str]:
    """Return the references whose test is gone, with its path. If most are, the tests live elsewhere."""
    convention = conventions()[suite.convention]
    tests = {path: convention.test_of(path) for path in suite.references} if convention.test else {}
    gone = {test for test in tests.values() if is_test_source(test) and not tree.exists(test)}
    is_custom = 2 * len(gone) > len(set(tests.values()))
    return {} if is_custom else {path: test for path, test in tests.items() if test in gone}


def command_of(tree: Tree, suite: Suite) -> str:
    """Return what usually runs such tests; nothing where a project's own scripts decide that."""
    if command := conventions()[suite.convention].command:
        return command
    path = next(iter(tests_of(tree, suite)), "")
    is_script = suffix(path) == "py" and not is_test_source(path)
    template = "{path}" if is_script else _COMMANDS.get(suffix(path), "")
    return template.format(path=path, folder=posixpath.dirname(path))


def stems(texts: Iterable[str]) -> set[str]:
    """Return their words, in a form that singular and plural share."""
    return {word.removesuffix("s") or word for text in texts for word in path_words(text)}


def kind_words(suite: Suite) -> frozenset[str]:
    return words("suite words") | (words("picture words") if is_visual(suite) else frozenset())


def own_words(tree: Tree, suite: Suite) -> set[str]:
    """Return the words that tell it from other suites."""
    scenes = suite.corpus.scene_glob if suite.corpus else ""
    return stems(
        (suite.name, suite.glob, scenes, conventions()[suite.convention].words, *tests_of(tree, suite))
    )


def best_named(tree: Tree, found: Iterable[Suite], said: set[str]) -> tuple[Suite, ...]:
    """Of suites that all fit, return those whose own paths have the most of the words."""
    shared = [(len(said & own_words(tree, suite)), suite) for suite in found]
    most = max((number for number, _ in shared), default=0)
    return tuple(suite for number, suite in shared if number == most)


def suites_called(tree: Tree, phrase: Iterable[str]) -> tuple[Suite, ...]:
    """Return what "the visual tests" are. One word must be of golden suites, and every other must fit."""
    said = stems(phrase) - stems(words("plain words"))
    if said.isdisjoint(words("suite words") | words("picture words")):
        return ()
    fitting = (
        suite
        for suite in suites(tree)
        if (rest := said - kind_words(suite)) != said and (not rest or rest <= own_words(tree, suite))
    )
    found = best_named(tree, fitting, said)
    return tuple(suite for suite in found if not is_within(suite.home, "example folders")) or found
