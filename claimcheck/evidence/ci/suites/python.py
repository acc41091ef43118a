"""Which files pytest and unittest run."""

import ast
import posixpath
import re
import shlex
from collections.abc import Callable
from typing import Any

from claimcheck.cache.remember import memo
from claimcheck.evidence.ci.facts import all_of, negated, one_of
from claimcheck.evidence.ci.recipe import below, in_repository
from claimcheck.evidence.ci.settings import CONVENTIONS, mapping, may_hold, sections, strings
from claimcheck.evidence.ci.suites.options import is_plain
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command
from claimcheck.tree.base import Tree
from claimcheck.tree.globs import fits

_PYTEST_SECTIONS: dict[str, str] = CONVENTIONS["pytest"]
_UNDERSTOOD = ("-m", "-k", "--ignore", "--ignore-glob", "--deselect")


@memo
def _pytest_settings(tree: Tree, folder: str) -> tuple[str, dict[str, list[str]]]:
    """Return pytest's root folder, and its settings as lists of words."""
    for name, section in _PYTEST_SECTIONS.items():
        if (found := _section(tree, posixpath.join(folder, name), section)) is not None:
            return folder, {key: _words(value) for key, value in found.items()}
    return _pytest_settings(tree, posixpath.dirname(folder)) if folder else ("", {})


def _words(value: Any) -> list[str]:
    try:
        return strings(value) if isinstance(value, list) else shlex.split(str(value))
    except ValueError:
        return [UNKNOWN]


def _section(tree: Tree, path: str, section: str) -> dict[str, Any] | None:
    found = sections(tree, path)
    table = found.get(section) if section else mapping(found.get("tool")).get("pytest")
    return None if table is None else mapping(mapping(table).get("ini_options", table))


def with_added_options(tree: Tree, command: Command, call: Call) -> Call:
    """Return a call of pytest with what its settings and its variable put before the arguments."""
    settings = _pytest_settings(tree, in_repository(command) or "")[1]
    added = settings.get("addopts", []) + _words(dict(command.env).get("PYTEST_ADDOPTS", ""))
    return Call(call.tool, (*added, *call.words))


def pytest_runs(tree: Tree, command: Command, call: Call, path: str) -> bool | None:
    cwd = in_repository(command)
    if cwd is None or UNKNOWN in cwd:
        return None
    root, settings = _pytest_settings(tree, cwd)
    call = with_added_options(tree, command, call)
    given = call.given
    places = [in_repository(command, word.partition("::")[0]) for word in given.operands]
    # A word that is no path is the value of some plugin's option.
    named = [each for each in places if each is not None and (tree.exists(each) or tree.is_dir(each))]
    if path in named:
        return _pytest_filters(tree, path, call)
    patterns = settings.get("python_files", ["test_*.py", "*_test.py"])
    is_open = given.has("-c", "-o", "--pyargs") or UNKNOWN in "".join(given.operands)
    if is_open or path.endswith("conftest.py"):
        return None
    if not any(_fits(path, each) for each in patterns):
        return None if given.has("--doctest-modules") else False
    starts = named or (_test_paths(tree, root, settings) if cwd == root else []) or [cwd]
    ignored = [in_repository(command, each) or UNKNOWN for each in given.all("--ignore", "--ignore-glob")]
    if not any(_covers(start, path) for start in starts) or any(_covers(each, path) for each in ignored):
        return False
    skipped_folder = any(
        _fits(part, each) for each in settings.get("norecursedirs", ()) for part in _folders(path)
    )
    if skipped_folder or UNKNOWN in "".join(ignored) or _is_collection_customised(tree, path):
        return None
    return _pytest_filters(tree, path, call)


def _fits(path: str, pattern: str) -> bool:
    """A pattern with a slash is held against the path's end, and any other against its last part."""
    return fits(f"/{path}", f"*/{pattern}") if "/" in pattern else fits(posixpath.basename(path), pattern)


def _covers(start: str, path: str) -> bool:
    return below(path, start) or fits(path, start) or fits(path, f"{start}/*")


def _folders(path: str) -> list[str]:
    parts = path.split("/")[:-1]
    return ["/".join(parts[:depth]) for depth in range(len(parts) + 1)]


def _test_paths(tree: Tree, root: str, settings: dict[str, list[str]]) -> list[str]:
    """If none of them is there, pytest looks everywhere."""
    given = (posixpath.join(root, each) for each in settings.get("testpaths", ()))
    paths = (posixpath.normpath(each).removeprefix(".") for each in given)
    return [path for path in paths if not path or "*" in path or tree.exists(path) or tree.is_dir(path)]


def _is_collection_customised(tree: Tree, path: str) -> bool:
    files = [posixpath.join(folder, "conftest.py") for folder in _folders(path)]
    return any(may_hold(tree, file, "collect_ignore|ignore_collect") for file in files)


def _selects(expression: str, has: Callable[[str], bool | None]) -> bool | None:
    """Work out a `-m` or a `-k` for all tests of a file. `has` is None of a word that only some may have."""

    def value(node: ast.expr) -> bool | None:
        if isinstance(node, ast.BoolOp):
            return (all_of if isinstance(node.op, ast.And) else one_of)(*map(value, node.values))
        if isinstance(node, ast.UnaryOp):
            return negated(value(node.operand))
        return has(node.id) if isinstance(node, ast.Name) else None

    try:
        return not expression or value(ast.parse(expression, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _pytest_filters(tree: Tree, path: str, call: Call) -> bool | None:
    files = (path, *(posixpath.join(folder, "conftest.py") for folder in _folders(path)))

    def is_marked(mark: str) -> bool | None:
        if may_hold(tree, path, rf"(?m)^pytestmark = .*mark\.{mark}\b"):
            return True
        return any(may_hold(tree, each, rf"mark\.{mark}\b|add_marker") for each in files) and None

    def is_called(word: str) -> bool | None:
        is_inside = any(may_hold(tree, each, f"(?i){re.escape(word)}|parametrize") for each in files)
        return word.lower() in path.lower() or (is_inside and None)

    left_out = [each.rstrip("/").partition("::") for each in call.given.all("--deselect")]
    return all_of(
        is_plain(call, _UNDERSTOOD) or None,
        _selects(call.given.last("-m"), is_marked),
        _selects(call.given.last("-k"), is_called),
        *(None if test else False for place, _, test in left_out if below(path, place)),
    )


def unittest_runs(tree: Tree, command: Command, call: Call, path: str) -> bool | None:
    given = call.given
    if given.operands[:1] not in ([], ["discover"]):
        stems = (word.removesuffix(".py").replace(".", "/") for word in given.operands)
        modules = [in_repository(command, stem) or "" for stem in stems]
        is_named = any(below(module, path.removesuffix(".py")) for module in modules)
        return (is_plain(call) or None) if is_named else (UNKNOWN in "".join(modules) and None)
    start = in_repository(command, given.last("-s", "--start-directory") or "".join(given.operands[1:2]))
    if not below(path, start) or not fits(
        posixpath.basename(path), given.last("-p", "--pattern") or "test*.py"
    ):
        return None if start is None or UNKNOWN in start else False
    folder = posixpath.dirname(path)
    return ((folder == start or tree.exists(f"{folder}/__init__.py")) and is_plain(call)) or None
