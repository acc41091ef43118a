"""Every golden suite: the corpora of scenes, and the references that are kept by some convention."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.inventory.suites import mirrors
from claimcheck.inventory.suites.conventions import (
    Convention,
    by_folder,
    conventions,
    fits,
    is_picture,
    is_within,
    path_words,
    test_folder,
)
from claimcheck.inventory.suites.corpora import corpora, reference_glob, references_of
from claimcheck.inventory.suites.plausible import (
    has_inputs_beside,
    mostly_pictures,
    plausible_names,
    without_scripts,
)
from claimcheck.inventory.suites.testers import package_of, testers
from claimcheck.inventory.suites.variants import VERSION
from claimcheck.model.corpus import Corpus, Suite
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_Key = tuple[str, bool, bool]  # a folder, and whether they are of a version, and pictures
_FEWEST = 3  # references, unless a framework vouches for them or they are pictures called golden


def _of_corpus(corpus: Corpus) -> Suite:
    home = posixpath.dirname(corpus.reference_pattern.partition("{name}")[0])
    return Suite(
        name=corpus.name or home or ".",
        home=home,
        glob=reference_glob(corpus.reference_pattern, "**" in corpus.scene_glob),
        references=references_of(corpus),
        is_pictures=is_picture(corpus.reference_pattern),
        corpus=corpus,
    )


def _ending(convention: Convention, references: Sequence[str]) -> str:
    """Return what all their names end in: the convention's mark, or else a suffix."""
    for pattern in filter(None, (convention.file, r"\.\w+$")):
        found = (re.search(pattern, posixpath.basename(path)) for path in references)
        if len(endings := {each[0] if each else "" for each in found}) == 1:
            return endings.pop()
    return ""


def _of_references(key: str, holder: str, references: Iterable[str]) -> Suite:
    listed = tuple(sorted(references))
    folders = {posixpath.dirname(path) for path in listed}
    home = posixpath.commonpath(list(folders))
    lasts = {posixpath.basename(folder) for folder in folders}
    between = "" if len(folders) == 1 else f"**/{globs.escape(*lasts)}/" if len(lasts) == 1 else "**/"
    leaf = "*" + globs.escape(_ending(conventions()[key], listed))
    return Suite(
        name=home or ".",
        convention=key,
        home=home,
        holder=holder,
        glob=posixpath.join(globs.escape(home), between + leaf),
        references=listed,
        is_pictures=mostly_pictures(listed),
    )


class _Finder:
    """Each file goes to one suite."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._taken: set[str] = set()
        self._taken_folders: set[str] = set()
        folders = by_folder(tree.paths).items()
        self._folders = {
            folder: names for folder, names in folders if not is_within(folder, "foreign folders")
        }

    @cached_property
    def _stems(self) -> mirrors.Stems:
        return mirrors.by_stem(self._tree.paths)

    def take(self, found: Iterable[Suite]) -> Iterator[Suite]:
        for suite in found:
            if self._taken.isdisjoint(suite.references) or (suite.corpus and suite.corpus.declared):
                self._taken.update(suite.references)
                self._taken_folders.update(map(posixpath.dirname, suite.references))
                yield suite

    def _sets(self, convention: Convention) -> dict[_Key, list[str]]:
        """Pictures and text in folders of their own are two sets, as are a version's files and the rest."""
        sets: dict[_Key, list[str]] = defaultdict(list)
        for fit in fits(convention, self._folders):
            names = (
                fit.names
                if convention.proof == "name" or convention.title
                else plausible_names(convention, fit)
            )
            if convention.scattered:
                key = package_of(self._tree, fit.holder), False, False
            else:
                is_versioned = any(map(VERSION.fullmatch, fit.folder[len(fit.holder) :].split("/")))
                key = fit.holder, is_versioned, convention.is_by_name and mostly_pictures(names)
            if convention.title or not convention.folder or fit.folder not in self._taken_folders:
                paths = (posixpath.join(fit.folder, name) for name in names)
                sets[key] += [path for path in paths if path not in self._taken]
        return sets

    def _is_leftover(self, convention: Convention, holder: str) -> bool:
        """What else lies in a folder that a surer convention has explained is likely not references."""
        around = posixpath.dirname(holder) if convention.proof == "purpose" else holder
        return convention.is_by_name and not self._taken.isdisjoint(self._tree.under(around))

    def _is_project(self, convention: Convention, holder: str) -> bool:
        """`delete-snapshots/` with a manifest is a project about them; `expected/` may be a generated one."""
        is_phrase = len(path_words(posixpath.basename(holder))) > 1
        return convention.is_by_name and is_phrase and package_of(self._tree, holder) == holder

    def by_convention(self, key: str) -> list[Suite]:
        convention = conventions()[key]
        found: list[Suite] = []
        for (holder, _, is_pictures), files in self._sets(convention).items():
            references = without_scripts(holder, files) if convention.is_by_name else files
            is_marked = convention.title or (is_pictures and convention.proof == "place")
            is_other = self._is_leftover(convention, holder) or self._is_project(convention, holder)
            if len(references) >= (1 if is_marked else _FEWEST) and not is_other:
                found += filter(self._is_proved, self._parts(_of_references(key, holder, references)))
        return list(self.take(found))

    def _parts(self, whole: Suite) -> list[Suite]:
        convention = conventions()[whole.convention]
        if convention.scattered or convention.test or len(whole.references) < _FEWEST:
            return [whole]
        parts = [
            replace(_of_corpus(corpus), convention=whole.convention, holder=whole.holder)
            for corpus in mirrors.paired(self._tree, whole, self._stems)
        ]
        left = set(whole.references).difference(*(part.references for part in parts))
        return [*parts, _of_references(whole.convention, whole.holder, left)] if left else parts

    def _is_proved(self, suite: Suite) -> bool:
        convention = conventions()[suite.convention]
        proof = convention.proof
        if proof == "inputs":
            return has_inputs_beside(self._tree, suite)
        parent = posixpath.dirname(suite.holder)
        if proof == "module" and not (
            test_folder(parent) or (parent and package_of(self._tree, parent) == parent)
        ):
            return False
        place = parent if convention.folder else suite.home  # test-baseline/ does not vouch for itself
        is_plain = proof == "name" or (proof == "place" and test_folder(place))
        return bool(is_plain or testers(self._tree, suite))


def _named_apart(found: Sequence[Suite]) -> Iterator[Suite]:
    uses = Counter(suite.name for suite in found)
    seen: Counter[str] = Counter()
    for suite in found:
        name = suite.glob if suite.convention and uses[suite.name] > 1 else suite.name
        seen[name] += 1
        name += f" ({seen[name]})" * (seen[name] > 1)
        yield replace(suite, name=name, corpus=suite.corpus and replace(suite.corpus, name=name))


@memo
def suites(tree: Tree) -> tuple[Suite, ...]:
    """A framework that names its tests is surer than a shape, and a shape than a folder's name."""
    finder = _Finder(tree)
    shaped = corpora(tree)
    found = list(finder.take(_of_corpus(corpus) for corpus in shaped if corpus.declared))
    for key in (key for key, each in conventions().items() if each.test):
        found += finder.by_convention(key)
    found += finder.take(_of_corpus(corpus) for corpus in shaped if not corpus.declared)
    for key in (key for key, each in conventions().items() if key and not each.test):
        found += finder.by_convention(key)
    return tuple(_named_apart(found))
