"""The files as one path sees them: the repository, under what was written or removed since."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from claimcheck.cache.remember import per_file
from claimcheck.errors import ClaimcheckError
from claimcheck.evidence.runners.engine.machine import MAX_TEXT, Machine
from claimcheck.evidence.runners.engine.symbols import Kind, Source, is_known, is_symbol
from claimcheck.evidence.runners.names import is_reference_name
from claimcheck.model.behaviour import ROOT
from claimcheck.tree import globs
from claimcheck.tree.text import decode

if TYPE_CHECKING:
    from claimcheck.tree.base import Tree

HOME = "/@home"
TEMPORARY = "/@tmp"
NULL = "/dev/null"
CWD = "PWD"  # the name under which every language keeps its working directory
MOVED = "<moved>"  # set once that no longer is the caller's
_INSTALLED = (HOME, "/usr/", "/opt/", "/bin/")  # what a script looks for there is taken to be set up
_MOST_SUFFIXES = 4
_LONGEST_LOG = 400


def in_repository(path: str) -> str | None:
    """Return the repository's own name for an absolute path, if it lies inside and is wholly known."""
    inside = path == ROOT or path.startswith(ROOT + "/")
    return path[len(ROOT) + 1 :] if inside and is_known(path) else None


def is_file(tree: Tree, path: str) -> bool:
    name = in_repository(path)
    return name is not None and tree.exists(name)


def is_folder(tree: Tree, path: str) -> bool:
    name = in_repository(path)
    return name is not None and tree.is_dir(name)


def absolute(m: Machine, path: str) -> str:
    if not (path.startswith("/") or is_symbol(path[:1])):
        if MOVED not in m.state.names:
            m.trace.relative.add(globs.escape(path))
        path = f"{m.state.names[CWD]}/{path}"
    if is_symbol(path[:1]) and "/.." in path:
        return path
    return posixpath.normpath(path) if "/." in path or "//" in path or path.endswith("/") else path


def change_folder(m: Machine, path: str) -> None:
    relative = not path.startswith("/") and MOVED not in m.state.names
    m.state.names[CWD] = absolute(m, path)
    if not relative or path not in (".", ""):
        m.state.names[MOVED] = "yes"


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _is_missing(m: Machine, path: str) -> bool:
    m.trace.asked.add(path)
    gone = path in m.scenario.missing
    m.state.struck |= gone
    return gone


def exists(m: Machine, path: str, kind: str = "any") -> bool:
    """Test an absolute path. `kind` is "file", "folder", "program" or "any"."""
    files = m.state.files
    if path in files:
        return files[path] is not None and (kind != "folder" or m.guess("folder", path))
    if _is_missing(m, path):
        return False
    if is_file(m.tree, path) or path in m.scenario.present:
        return kind != "folder"
    if is_folder(m.tree, path) or files.get(path + "/") is not None:
        return kind != "file"
    if kind in ("file", "any") and _surely_absent(m, path):
        m.trace.absent.setdefault(path, m.state.loops)
        return False
    if path.startswith(_INSTALLED) and not m.scenario.lenient:
        return True
    return m.guess("exists", path)


def _surely_absent(m: Machine, path: str) -> bool:
    """A scene's companion that the repository lacks is absent; a build product or an output may be there."""
    name = in_repository(path)
    if name is None or not m.state.loops or m.scenario.lenient:
        return False
    folder, suffix = posixpath.dirname(name), posixpath.splitext(name)[1]
    if not (suffix and m.tree.is_dir(folder)):
        return False
    if not any(run.loops == m.state.loops for run in m.trace.runs):
        return True
    return any(sibling.endswith(suffix) for sibling in m.tree.under(folder))


def read(m: Machine, path: str) -> str | None:
    """Return what is at an absolute path, or None if it is known not to be there."""
    files = m.state.files
    if path == NULL:
        return ""
    if path in files:
        return files[path]
    if _is_missing(m, path) or m.state.facts.get(("exists", path)) is False or "*" in path:
        return None
    tree = m.tree
    if not is_file(tree, path):
        for folder in _folders_above(path):
            # A program was given this folder to write in.
            if files.get(folder) and not is_reference_name(path[len(folder) :]):
                return m.symbols.derive(("in", path), files[folder])
    sources = frozenset([Source("file", path)])
    return m.symbols.make(path, Kind.CONTENT, sources, known=cache(lambda: committed_text(tree, path)))


def written(m: Machine, words: Iterable[object]) -> tuple[str | None, ...]:
    """Return what the script has put in any files that the words name."""
    folder, files = m.state.names[CWD], m.state.files
    paths = (posixpath.normpath(posixpath.join(folder, word)) for word in words if isinstance(word, str))
    return tuple(files[path] for path in paths if path in files) if files else ()


def committed_text(tree: Tree, path: str) -> str | None:
    name = in_repository(path)
    try:
        return tree.text(name) if name and _is_plain_text(tree, name) else None
    except ClaimcheckError:
        return None


@per_file
def _is_plain_text(path: str, data: bytes) -> bool:
    text = decode(path, data)
    return len(text) <= MAX_TEXT and is_known(text)


def write(m: Machine, path: str, text: str | None) -> None:
    if path != NULL:
        m.state.files = m.state.files | {path: text}


def append(m: Machine, path: str, text: str) -> None:
    if path == NULL or not text:
        return
    files = m.state.files
    before = (files[path] if path in files else read(m, path) if is_file(m.tree, path) else "") or ""
    if len(before) > (MAX_TEXT if path.startswith("<") else _LONGEST_LOG):
        before = m.symbols.derive("log", before) + "\n"
    write(m, path, before + text)


def make_folder(m: Machine, path: str) -> None:
    write(m, path + "/", "")


def remove(m: Machine, path: str, *, tree: bool = False) -> None:
    """After a whole tree is removed, a program may well make it again, so it is unknown and not absent."""
    if tree and not is_file(m.tree, path):
        below = path + "/"
        m.state.files = {
            name: text for name, text in m.state.files.items() if not (name + "/").startswith(below)
        }
    elif is_file(m.tree, path) or m.state.files.get(path) is not None:
        write(m, path, None)


def temporary(m: Machine, *, folder: bool, suffix: str = "") -> str:
    path = f"{TEMPORARY}/{m.fresh(('temporary', suffix), Kind.NAME, filled=True)}{suffix}"
    write(m, path + "/" if folder else path, "")
    return path


def glob(
    m: Machine, pattern: str, *, hidden: bool = False, kind: str = "any", keep: Callable[[str], bool] = bool
) -> list[str]:
    """Return the matches of a pattern, spelled as it is. Where they are unknown, two stand for them all."""
    folder = globs.fixed_folder(pattern)
    rest = pattern[len(folder) :].lstrip("/")
    if not pattern.startswith("/") and MOVED not in m.state.names:
        m.trace.relative.add(pattern)
    base, prefix = absolute(m, folder or "."), folder + "/" if folder else ""
    kind, slash = ("folder", "/") if rest.endswith("/") else (kind, "")
    names = _matches(m, base, rest.rstrip("/"), hidden, kind)
    own = _own_matches(m, base, rest) if kind != "folder" else {}
    if own and not names and not rest.endswith("*"):  # files of this kind are the script's own doing
        names = [name for name in sorted(own) if own[name] and keep(prefix + name)]
    elif not names:  # a program or the caller may provide them
        head, star, tail = rest.rstrip("/").replace("**/", "").rpartition("*")
        head = head.replace("*", "x").replace("?", "x")
        names = [head + item + tail if star else item for item in m.symbols.sample(("glob", base))]
        m.state.facts = m.state.facts | {("exists", f"{base}/{name}"): True for name in names}
        names += [name for name in sorted(own) if own[name] and keep(prefix + name)]
    else:
        names = _shortened(m, [name for name in names if keep(prefix + name)])
    return [prefix + name + slash for name in names if not _is_missing(m, f"{base}/{name}")]


def _own_matches(m: Machine, base: str, pattern: str) -> dict[str, bool]:
    """Return the matching files that the script has itself written or removed, and which are still there."""
    below = {
        path[len(base) + 1 :]: text is not None
        for path, text in m.state.files.items()
        if path.startswith(base + "/") and not path.endswith("/") and m.symbols.label(text) != path
    }
    matches = _matcher(pattern) if below else None
    return {name: there for name, there in below.items() if matches and matches(name)}


def _matcher(pattern: str) -> Callable[[str], object] | None:
    try:
        return globs.matcher(pattern.replace("{", "[{]"))
    except ClaimcheckError:
        return None


def _matches(m: Machine, base: str, pattern: str, hidden: bool, kind: str) -> list[str] | None:
    folder = in_repository(base)
    if folder is None or not is_known(pattern) or not m.tree.is_dir(folder):
        return None
    skip = len(folder) + 1 if folder else 0
    deep = "/" in pattern or "**" in pattern
    if deep:
        files = [path[skip:] for path in m.tree.under(folder)]
        folders = list({above for name in files for above in _folders_above(name)}) if kind != "file" else []
    else:
        folders, files = m.tree.children(folder)
    m.spend(len(files) // 200)
    if (matches := _matcher(pattern)) is None:
        return None
    names = (files if kind != "folder" else []) + (folders if kind != "file" else [])
    hidden = hidden or pattern.startswith(".")
    return sorted(name for name in names if matches(name) and (hidden or "/." not in "/" + name))


def _shortened(m: Machine, names: Sequence[str]) -> list[str]:
    """A script may go on to pick one kind of file, so each of the commonest suffixes keeps its sample."""
    sample = m.scenario.sample
    if not sample or len(names) <= len(sample) + 1:
        return list(names)
    suffixes = Counter(posixpath.splitext(name)[1] for name in names)
    common = {suffix for suffix, count in suffixes.most_common(_MOST_SUFFIXES) if count > 1}
    kinds: dict[str | None, list[str]] = {}
    for name in names:
        suffix = posixpath.splitext(name)[1]
        kinds.setdefault(suffix if suffix in common else None, []).append(name)
    kept = sorted({kind[round(share * (len(kind) - 1))] for kind in kinds.values() for share in sample})
    if len(kept) < len(names):
        m.trace.shortened = max(m.trace.shortened, len(names) / len(kept))
    return kept
