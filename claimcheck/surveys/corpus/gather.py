"""Scenes without references and references without scenes, where that is not simply the custom."""

import posixpath
from collections.abc import Iterator
from itertools import accumulate

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.inventory.suites.conventions import is_test_source, test_folder
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import without_tests
from claimcheck.model.corpus import Corpus, Scene, Suite
from claimcheck.model.unpaired import Lenience, Unpaired
from claimcheck.surveys.corpus.lenience import leniences
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_SEPARATORS = "._-@/ "


@memo
def gather(tree: Tree) -> tuple[tuple[Unpaired, ...], tuple[Lenience, ...]]:
    unpaired = tuple(found for suite in suites(tree) for found in _of_suite(tree, suite))
    return unpaired, leniences(tree)


def _of_suite(tree: Tree, suite: Suite) -> Iterator[Unpaired]:
    """What only a convention has found is never certain enough to fail a repository."""
    if (corpus := suite.corpus) and not (suite.convention and _is_borrowed(suite, corpus)):
        yield from _unpaired(
            tree, corpus, corpus.declared or (not suite.convention and _is_dedicated(corpus))
        )
    lost = without_tests(tree, suite)
    for test, path in {test: path for path, test in reversed(lost.items())}.items():
        yield Unpaired("test", path, suite.name, test, len(suite.references) - len(lost), False)


def _is_borrowed(suite: Suite, corpus: Corpus) -> bool:
    """Inputs outside the tests' folder are there for other ends, or only have the same names."""
    is_near = f"{globs.fixed_folder(corpus.scene_glob)}/".startswith(test_folder(suite.home))
    return not (is_near or _is_dedicated(corpus))


def _unpaired(tree: Tree, corpus: Corpus, certain: bool) -> Iterator[Unpaired]:
    missing = [scene for scene in corpus.scenes if not scene.has_reference]
    paired = len(corpus.scenes) - len(missing)
    missing = [scene for scene in missing if not _out_of_sight(tree, scene.reference)]
    orphans = list(corpus.orphans) if corpus.scenes else []
    if not corpus.declared:
        missing = _lacking(tree, corpus, missing) if _is_rare(len(missing), paired) else []
        orphans = _ownerless(tree, corpus, orphans) if _is_rare(len(orphans), paired) else []
    for scene in missing:
        yield Unpaired("reference", scene.path, corpus.name, scene.reference, paired, certain)
    for path in orphans:
        yield Unpaired("scene", path, corpus.name, corpus.scene_glob, paired, certain)


def _is_rare(unpaired: int, paired: int) -> bool:
    return 0 < unpaired <= max(1, paired // 3)


def _is_dedicated(corpus: Corpus) -> bool:
    """Files that are called scenes are all meant to be rendered; fixtures and cases serve other ends too."""
    folder, leaf = posixpath.split(corpus.scene_glob)
    return leaf.endswith(".scene") or posixpath.basename(globs.fixed_folder(folder + "/")).lower() == "scenes"


def _out_of_sight(tree: Tree, path: str) -> bool:
    """What a submodule or a linked folder holds is not listed, so it is unknown."""
    while path := posixpath.dirname(path):
        if tree.exists(path):
            return True
    return False


def _beginnings(name: str) -> set[str]:
    """glow-linux.png begins with glow and glow-linux."""
    return {name[:at] for at, char in enumerate(name) if char in _SEPARATORS}


def _lacking(tree: Tree, corpus: Corpus, missing: list[Scene]) -> list[Scene]:
    """Leave out helpers, and scenes whose reference is named another way: for a platform, say."""
    if corpus.scene_glob.endswith((".sh", ".bash", ".py")):  # the scripts that run the tests lie among them
        return []
    if any(is_test_source(scene.path) for scene in corpus.scenes):  # a test may assert in other ways
        return []
    if corpus.reference_pattern.rpartition(".")[2] in vocabulary("corpora")["streams"]:
        return []
    head = corpus.reference_pattern.partition("{name}")[0]
    known = {path for scene in corpus.scenes for path in (scene.path, scene.reference)}
    others = (path for path in tree.under(posixpath.dirname(head)) if path.startswith(head))
    served = {name for path in others if path not in known for name in _beginnings(path[len(head) :])}
    return [scene for scene in missing if scene.name not in served and not _is_helper(scene.name)]


def _is_helper(name: str) -> bool:
    leaf = posixpath.basename(name).lower()
    return leaf.startswith(("_", ".")) or leaf in vocabulary("scenes")["helper files"] | {"readme"}


def _ownerless(tree: Tree, corpus: Corpus, orphans: list[str]) -> list[str]:
    """Leave out a scene's further references, and those of a folder or of a scene with another suffix."""
    head, _, tail = corpus.reference_pattern.partition("{name}")
    folder = globs.fixed_folder(corpus.scene_glob)
    # `wall_lit.png` is more likely left over from a deleted scene than a second picture of `wall`.
    names = {scene.name + mark for scene in corpus.scenes for mark in ".-@"}
    beside = [path[len(folder) :].lstrip("/") for path in set(tree.under(folder)) - set(orphans)]
    stems = {posixpath.splitext(path)[0] for path in beside}
    stems.update(each for path in beside for each in accumulate(path.split("/")[:-1], posixpath.join))

    def is_owned(name: str) -> bool:
        return name in stems or any(name[: len(start) + 1] in names for start in _beginnings(name))

    return [path for path in orphans if not is_owned(path[len(head) :].removesuffix(tail))]
