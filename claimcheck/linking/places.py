"""Turning the paths that a document mentions into paths of the repository."""

import posixpath
import re
from collections import defaultdict

from claimcheck.cache.remember import memo
from claimcheck.errors import ClaimcheckError
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_PLACEHOLDER = re.compile(r"<[\w -]{1,30}>|\{[\w-]{1,30}\}")  # as in `skills/<name>/SKILL.md`


def _is_there(tree: Tree, path: str) -> bool:
    if "*" not in path:
        return tree.exists(path) or tree.is_dir(path)
    try:
        return bool(globs.fixed_folder(path) and tree.glob(path))
    except ClaimcheckError:
        return False


@memo
def _by_last_name(tree: Tree) -> dict[str, list[str]]:
    found = defaultdict(list)
    seen = {""}
    for path in tree.paths:
        while path not in seen:
            seen.add(path)
            folder, _, name = path.rpartition("/")
            found[name].append(path)
            path = folder
    return dict(found)


def _by_ending(tree: Tree, name: str) -> str | None:
    """A tree diagram may start at the project's own name, and prose may give only the end of a path."""
    ends = [
        path
        for path in _by_last_name(tree).get(posixpath.basename(name), ())
        if f"/{path}".endswith(f"/{name}")
    ]
    if len(ends) == 1:
        return ends[0]
    rest = name.partition("/")[2]
    return rest if rest and not ends and _is_there(tree, rest) else None


def resolve(tree: Tree, document: str, written: str) -> str | None:
    """Return the file, folder or glob that `written` means in `document`, if there is just one."""
    name = written.partition("#")[0].partition("::")[0].removesuffix("/...").strip("/")
    name = _PLACEHOLDER.sub("*", name)
    if not name or name.startswith("-") or "://" in name:
        return None
    last = name.rpartition("/")[2]
    if "*" not in last and last not in (".", "..") and last not in _by_last_name(tree):
        return None  # as most words are not paths
    folder = posixpath.dirname(document)
    while True:
        path = posixpath.normpath(posixpath.join(folder, name))
        if path != "." and not path.startswith("..") and _is_there(tree, path):
            return path
        if not folder:
            break
        folder = posixpath.dirname(folder)
    if "*" in last and (home := _by_ending(tree, posixpath.dirname(name))):
        return f"{home}/{last}" if _is_there(tree, f"{home}/{last}") else None
    looks_like_path = "/" in written or "." in name
    return _by_ending(tree, posixpath.normpath(name)) if looks_like_path else None
