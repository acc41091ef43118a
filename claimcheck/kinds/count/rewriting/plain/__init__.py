"""Whether the tests have changed only in ways that are counted as their runner would count them.

Reading cannot tell how many tests there are in general. But if it once gave the runner's number, and only
plain tests have come and gone since, it gives the runner's number still.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import accumulate

from claimcheck.cache.remember import memo, per_file
from claimcheck.inventory.code import C_SUFFIXES, suffix
from claimcheck.inventory.counters.frameworks import FileTests, conventions
from claimcheck.inventory.counters.suites import test_files
from claimcheck.kinds.count.rewriting.plain import bracketed, marked, python
from claimcheck.kinds.count.rewriting.plain.helpers import helpers
from claimcheck.kinds.count.rewriting.plain.oddity import Oddity
from claimcheck.model.counter import Framework, Tests
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_MANIFESTS = ("package.json", "Cargo.toml", "go.mod", "pyproject.toml")
_RUST_ROOT = re.compile(r"(?:\A|/)(?:lib|main|tests/[^/]+|src/bin/[^/]+)\.rs\Z")
_Files = dict[str, FileTests]


@per_file
def _oddities(path: str, data: bytes, framework: Framework, unit: str) -> list[Oddity]:
    match framework:
        case "pytest":
            return python.oddities(path, data)
        case "javascript":
            return bracketed.javascript(path, data)
        case "rust":
            return bracketed.rust(path, data)
        case "go":
            return bracketed.go(path, data, subtests=unit != "functions")
    return marked.oddities(data, conventions()[framework])


@per_file
def _digest(path: str, data: bytes) -> bytes:
    return blake2b(data.replace(b"\r\n", b"\n"), digest_size=16).digest()


_rust_modules = per_file(bracketed.rust_modules)


def _is_compiled(tree: Tree, path: str) -> bool:
    """A Rust file is part of a crate only through an unbroken chain of `mod` lines."""
    folder, name = posixpath.split(path.removesuffix(".rs").removesuffix("/mod"))
    parents = (f"{folder}.rs", *(posixpath.join(folder, f"{each}.rs") for each in ("mod", "lib", "main")))
    is_root = _RUST_ROOT.search(path) and "src/tests/" not in path
    return bool(is_root) or any(
        name in _rust_modules(tree, each) and _is_compiled(tree, each)
        for each in parents
        if each != path and tree.exists(each)
    )


def _odd_forms(tree: Tree, files: _Files, unit: str) -> Iterator[tuple[str, str]]:
    """Yield what tells each oddity from another, and where it is."""
    for path, tests in files.items():
        found = _oddities(tree, path, tests.framework, unit)
        if tests.framework == "rust" and tests.cases and not _is_compiled(tree, path):
            found = [Oddity(1, "", spreads=True)]
        for odd in found:
            if tests.cases or not odd.spreads or tests.framework == "pytest":
                yield f"{odd.text} {tests if odd.spreads else ''}", f"{path}:{odd.line}"


def _above(paths: Iterable[str]) -> set[str]:
    folders = {posixpath.dirname(path) for path in paths}
    return {"", *(each for folder in folders for each in accumulate(folder.split("/"), posixpath.join))}


def _settings(tree: Tree, files: _Files) -> set[tuple[str, str]]:
    """Return each file that has a say in which of these tests are run, with what it says."""
    frameworks = {tests.framework for tests in files.values()}
    rules = [rule for each in sorted(frameworks) for rule in conventions()[each].settings.items()]
    return {
        (path, " ".join(said.split()))
        for folder in sorted(_above(files) if rules else ())
        for path in (posixpath.join(folder, name) for name in tree.children(folder)[1])
        for names, pattern in rules
        if globs.matcher(names)(posixpath.basename(path))
        for said in re.findall(pattern, tree.text(path), re.M)
    }


def _helped(tree: Tree, files: _Files) -> set[tuple[str, bytes, bytes]]:
    """A change to a helper, or to a file that uses one, may add any number of tests."""
    scripts = (path for path, tests in files.items() if tests.framework == "javascript")
    return {(one, _digest(tree, one), _digest(tree, user)) for one, user in helpers(tree, scripts)}


def _company(tree: Tree, path: str, tests: FileTests, by_folder: bool) -> tuple[str, ...]:
    """Return what a new file must share with an old one, for the same command to run both."""
    folder, name = posixpath.split(path)
    homes = (each for each in _above([path]) for one in _MANIFESTS if tree.exists(posixpath.join(each, one)))
    if suffix(path) in C_SUFFIXES:
        return (path,)  # a build file must list it
    return tests.framework, folder if by_folder else max(homes, key=len, default=""), name.partition(".")[2]


def _holding(files: _Files) -> _Files:
    return {path: tests for path, tests in files.items() if tests.cases}


@memo
def doubt(tree: Tree, counter: Tests, since: str) -> str:
    """Return what is not plain among the changes since a commit or, with "", among all the tests."""
    now, earlier = test_files(tree, counter), tree.at(since) if since else None
    then = test_files(earlier, counter) if earlier else {}
    same = {
        path for path in now.keys() & then.keys() if earlier and _digest(earlier, path) == _digest(tree, path)
    }
    new, old = ({path: files[path] for path in files if path not in same} for files in (now, then))
    forms = list(_odd_forms(tree, new, counter.unit))
    old_forms = list(_odd_forms(earlier, old, counter.unit)) if earlier else []
    times, old_times = (Counter(form for form, _ in each) for each in (forms, old_forms))
    for form, where in forms + old_forms:
        if times[form] != old_times[form]:
            return f"only a run can count the tests at {where}"
    for path, *_ in sorted(_helped(tree, now) ^ (_helped(earlier, then) if earlier else set())):
        return f"{path} declares tests for other files"
    now, then = _holding(now), _holding(then)
    settings = _settings(tree, now)
    for path, _ in sorted(settings ^ (_settings(earlier, then) if earlier else set())):
        return f"{path} has a say in which tests are run"
    known = {_company(tree, path, tests, bool(settings)) for path, tests in then.items()}
    for path in now if earlier else ():
        if path not in then and _company(tree, path, now[path], bool(settings)) not in known:
            return f"{path} may not be run with the other tests"
    return ""
