"""JavaScript modules that declare tests on behalf of the files that import them."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from claimcheck.cache.remember import per_file
from claimcheck.inventory.code import JS_SUFFIXES, Code
from claimcheck.tree.base import Tree

_IMPORT = re.compile(rb"""\b(?:from|import|require)[ (]*+["'](\.{1,2}/[\w./@-]++)["']""")
_DECLARES = re.compile(r"(?<![\w.$])(?:it|test)(?:\.\w++)?\(\s*+\"")


@per_file
def _imported(path: str, data: bytes) -> list[str]:
    folder = posixpath.dirname(path)
    return [posixpath.normpath(posixpath.join(folder, name.decode())) for name in _IMPORT.findall(data)]


@per_file
def _declares_tests(path: str, data: bytes) -> bool:
    return bool(_DECLARES.search(Code(path, data).text))


def _modules(tree: Tree, name: str) -> Iterator[str]:
    """An import may leave out the suffix, give that of the compiled file, or name a folder."""
    stems = (re.sub(r"\.[cm]?[jt]sx?\Z", "", name), f"{name}/index")
    return filter(tree.exists, (f"{stem}.{suffix}" for stem in stems for suffix in JS_SUFFIXES))


def helpers(tree: Tree, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each such module with a file that imports it."""
    for path in paths:
        modules = (module for name in _imported(tree, path) for module in _modules(tree, name))
        yield from ((module, path) for module in modules if _declares_tests(tree, module))
