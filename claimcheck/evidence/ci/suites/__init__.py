"""Whether a command runs a test file. Which files are tests is in rules/ci/suites.yaml."""

import posixpath
import re
from functools import cache

import msgspec
from msgspec import Struct

from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import tools
from claimcheck.evidence.ci.recipe import below, in_repository, located
from claimcheck.evidence.ci.settings import may_hold
from claimcheck.evidence.ci.suites import compiled, javascript, python
from claimcheck.evidence.ci.suites.options import is_plain
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, inside_root
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree
from claimcheck.tree.globs import fits

_INTERPRETERS = ("sh", "bash", "python", "node", "ruby", "perl")
# Test runners with settings of their own. For all others, the paths in the command decide.
_READERS = {
    "pytest": python.pytest_runs,
    "unittest": python.unittest_runs,
    **dict.fromkeys(
        ("cargo test", "cargo llvm-cov", "cargo tarpaulin", "cargo insta test"), compiled.cargo_runs
    ),
    "go test": compiled.go_runs,
    "dotnet test": compiled.dotnet_runs,
    **dict.fromkeys(("jest", "vitest", "playwright test", "node-test", "bun test"), javascript.runs),
}


class Suite(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained at the top of rules/ci/suites.yaml."""

    name: str
    endings: str
    files: str
    programs: str
    folder: str = ""
    test: str = ""
    skipped: str = ""
    all_skipped: str = ""
    integration: str = ""
    compiled: bool = False


@cache
def _by_ending() -> dict[str, Suite]:
    found = (msgspec.convert(entry, Suite) for entry in tools.entries("suites").values())
    return {ending: suite for suite in found for ending in suite.endings.split()}


def suite_of(path: str) -> Suite | None:
    suite = _by_ending().get(path.rpartition(".")[2])
    return suite if suite and re.search(suite.files, path) else None


def tools_for(path: str) -> tuple[str, ...]:
    """Return the programs that would run a file as a test without being given its name."""
    return tuple(suite.programs.split()) if (suite := suite_of(path)) else ()


def is_compiled(command: Command) -> bool:
    name = tools.named(command.tool).suite if command.tool else ""
    return bool(name and tools.entries("suites")[name].get("compiled"))


def takes_all(command: Command) -> bool:
    """Say whether a test runner is given no choice of files, names or projects."""
    call = tools.find(command.argv) if command.tool and "tests" in command.kinds else None
    if call is None or not call.tool.suite or call.tool.goals:
        return False
    chosen = {word.strip("./") for word in call.given.operands} - {"", "run", "test", "tests", "spec"}
    return not chosen and is_plain(call)


def runs_file(tree: Tree, command: Command, path: str) -> bool | None:
    call = tools.find(command.argv) if command.tool else None
    if command.action or command.program in vocabulary("ci")["harmless-programs"]:
        return False
    if call is None or not (call.tool.kinds or call.tool.suite):
        return None if _may_be_given(command, path) else False
    suite = _by_ending().get(path.rpartition(".")[2])
    if "tests" not in command.kinds or suite is None or suite.name != call.tool.suite:
        return False
    if call.tool.integration and re.search(suite.integration, path):
        is_open = not tree.exists("pom.xml") or may_hold(tree, "pom.xml", "<(?:include|parent|modules)")
        return call.tool.integration in command.argv or (is_open and None)
    if call.tool.refuses and may_hold(tree, path, call.tool.refuses):
        return False
    if reader := _READERS.get(call.tool.name):
        return reader(tree, command, call, path)
    return _by_paths(tree, command, call, suite, path)


def _by_paths(tree: Tree, command: Command, call: Call, suite: Suite, path: str) -> bool | None:
    cwd = in_repository(command)
    named = [] if call.tool.goals else [in_repository(command, word) for word in call.given.operands]
    if path in named:
        return is_plain(call) or None
    if not re.search(suite.files, path):
        return False
    if cwd is None or not all(
        each is not None and (tree.exists(each) or tree.is_dir(each)) for each in named
    ):
        return None
    if not any(below(path, each) for each in named or [cwd]):
        return False if named and not any("." in posixpath.basename(each or "") for each in named) else None
    is_usual = named or (suite.folder and re.match(suite.folder, posixpath.relpath(path, cwd or ".")))
    is_asked = not call.tool.goals or f"{call.tool.name} test" in command.targets
    return bool(is_usual and is_asked and is_plain(call)) or None


def all_skipped(tree: Tree, path: str) -> Evidence | None:
    """Return the mark that skips a test file, if each of its tests has one and none has a condition."""
    suite = suite_of(path)
    if suite is None or not suite.test:
        return None
    try:
        text = tree.text(path)
    except Unreadable:
        return None
    marks = list(re.finditer(suite.skipped, text, re.M))
    mark = re.search(suite.all_skipped, text, re.M) if suite.all_skipped else None
    if not mark and marks and len(marks) == len(re.findall(suite.test, text, re.M)):
        mark = marks[0]
    return Evidence(path, text.count("\n", 0, mark.end()) + 1, "all its tests are skipped") if mark else None


def _may_be_given(command: Command, path: str) -> bool:
    """A copy in a build folder, a path from an unknown folder, or `./$NAME.sh` may well be this file."""
    name = posixpath.basename(path)
    for at, word in enumerate(command.argv):
        place, last = located(command.cwd, word), word.rpartition("/")[2]
        if last == name and (UNKNOWN in place or inside_root(place) == path):
            return True
        is_started = not at or (at == 1 and command.program.startswith(_INTERPRETERS))
        is_telling = UNKNOWN in last and (last.strip(UNKNOWN) or "/" in word.lstrip(UNKNOWN))
        if is_started and is_telling and fits(f"{ROOT}/{path}", place.replace(UNKNOWN, "*")):
            return True
    return False
