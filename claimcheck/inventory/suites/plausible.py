"""Whether files could be references, where no framework says that they are. It goes by the listing alone."""

import posixpath
import re
from collections.abc import Sequence

from claimcheck.inventory.code import is_source, suffix
from claimcheck.inventory.suites.conventions import Convention, Fit, is_picture, is_within, test_folder, words
from claimcheck.model.corpus import Suite
from claimcheck.tree.base import Tree

_INPUT = re.compile(r"^input\.|\.input(?:\.\w+)?$|\.in$")


def mostly_pictures(paths: Sequence[str]) -> bool:
    return 2 * sum(map(is_picture, paths)) > len(paths)


def _is_written(name: str) -> bool:
    return is_source(name) or name.rpartition(".")[2] in words("prose")


def plausible_names(convention: Convention, fit: Fit) -> list[str]:
    is_among_tests = bool(test_folder(fit.holder))
    names = [name for name in fit.names if not (_INPUT.search(name) or suffix(name) in words("compiled"))]
    if not is_among_tests and (is_within(fit.holder, "other folders") or convention.proof == "inputs"):
        return []
    if is_within(fit.folder[len(fit.holder) :], "raw folders"):
        return []
    if not convention.folder:  # run_golden.sh is a script, and loop.expected.js what one should print
        return [one for one in names if not _is_written(one) or (is_among_tests and "golden" not in one)]
    is_expected = is_among_tests and convention.proof in ("place", "inputs")
    if not is_expected and 2 * sum(map(_is_written, names)) > len(names):
        return []  # a reference manual, or a reference implementation
    # Elsewhere screenshots are for showing, a baseline is a linter's and a snapshot a database's.
    name = posixpath.basename(fit.holder).lower()
    is_telling = re.search("golden|expected|vectors", name) or mostly_pictures(names)
    return names if is_among_tests or (is_telling and "screenshot" not in name) else []


def without_scripts(holder: str, references: list[str]) -> list[str]:
    """A few sources at the top of a folder of other files are what makes or checks those."""
    is_data = 4 * sum(map(is_source, references)) < len(references)
    return [
        path for path in references if not (is_data and is_source(path) and posixpath.dirname(path) == holder)
    ]


def has_inputs_beside(tree: Tree, suite: Suite) -> bool:
    """Whether a folder of inputs next to it has the same names, for half of each."""

    def names(folder: str) -> set[str]:
        return {posixpath.splitext(path[len(folder) :])[0] for path in tree.under(folder)}

    ours, parent = names(suite.holder), posixpath.dirname(suite.holder)
    beside = (names(posixpath.join(parent, name)) for name in words("input folders"))
    return any(2 * len(ours & theirs) >= max(len(ours), len(theirs)) for theirs in beside)
