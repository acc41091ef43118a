"""From CI's calls of ctest and cmake to the registered tests and custom targets that they run."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.evidence.ci import builds, mentions, pipeline, suites
from claimcheck.evidence.ci.builds import Build, Use
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.ci.follow import Follower, outside_ci
from claimcheck.evidence.ci.recipe import Recipe, located, options
from claimcheck.evidence.ci.selection import VALUED, selection
from claimcheck.evidence.ci.settings import may_hold
from claimcheck.evidence.cmake import configured, files_naming, registrations
from claimcheck.evidence.cmake.conditions import is_on
from claimcheck.evidence.cmake.properties import failure_counts, is_disabled
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, inside_root
from claimcheck.model.ctest import NO_TESTING, Registration, Registrations, with_unknowns
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

MAX_CONFIGURATIONS = 12  # read for one question; in any further one, a test is only ruled out by its guards


@memo
def _direct_uses(tree: Tree) -> list[Use]:
    return builds.uses(tree, pipeline(tree).commands)


@memo
def _test_uses(tree: Tree) -> list[Use]:
    """Return the calls of ctest, by a step or by a custom target; those of manual workflows last."""
    found = [use for use in _direct_uses(tree) if use.tests]
    steps = [step for step in registrations(tree).builds if step.command[:1] == ("ctest",)]
    for step, use in _target_uses(tree, steps):
        found.append(Use(use.command, use.build, selection(options(step.argv[1:], VALUED), {})))
    return sorted(found, key=lambda use: use.command.runs.value is False)


def _words(test: Registration) -> list[str]:
    words, name = list(test.argv), "".join(test.command[:1]).upper()
    is_variable = words[:1] == [UNKNOWN] and "TARGET_" not in name
    if "PYTHON" in name and (is_variable or "::INTERPRETER" in name):
        words[0] = "python3"
    elif is_variable and re.search(r"(?:\b|_)(?:BASH|SH|SHELL)(?:\b|_)", name):
        words[0] = "bash"
    return words


def _recipe(test: Registration) -> Recipe:
    """Return a test's command as shell text. The words are quoted, since CTest uses no shell."""
    cwd = located(UNKNOWN, with_unknowns(test.properties.get("WORKING_DIRECTORY", "")))
    env = tuple((name, with_unknowns(value)) for name, value in test.environment)
    return Recipe(shlex.join(_words(test)), test.where, cwd=cwd, env=env)


def started_by(tree: Tree, test: Registration, parent: Command | None = None) -> Follower:
    """Follow a test's command, by itself or as `parent` runs it."""
    follower, what = Follower(tree), _recipe(test)
    follower.follow(
        parent or outside_ci(test.where, UNKNOWN), replace(what, where=replace(what.where, note=""))
    )
    return follower


def direct_call(test: Registration, path: str, parent: Command | None = None) -> Command | None:
    """Recognise the usual form, `[env A=b] [interpreter] script arguments`, without following the script."""
    what, words = _recipe(test), _words(test)
    at = next((at for at, word in enumerate(words) if inside_root(located(what.cwd, word)) == path), None)
    if at is None:
        return None
    before = [word for word in words[:at] if word not in ("cmake", "-E", "env")]
    env = [word.partition("=")[::2] for word in before if "=" in word]
    interpreter = tuple(word for word in before if "=" not in word)
    if " ".join(map(posixpath.basename, interpreter)) not in ("", "bash", "sh", "python", "python3"):
        return None
    parent = parent or outside_ci(test.where, UNKNOWN)
    return replace(
        parent,
        argv=tuple(words[at - len(interpreter) :]),
        env=(*parent.env, *what.env, *env),
        cwd=what.cwd,
        script=path,
        args=tuple(words[at + 1 :]),
        interpreter=interpreter,
    )


def _contradicts(test: Registration, build: Build) -> bool:
    """Say whether a guard tests an option for something other than the value that it is given."""
    for name, value in build.defines:
        if "${" not in value:
            wanted = [guard for guard in test.guards if guard.startswith(f'{name} STREQUAL "')]
            if (f"NOT {name}" if is_on(value) else name) in test.guards or any(
                guard != f'{name} STREQUAL "{value}"' for guard in wanted
            ):
                return True
    return False


def _in_build(
    tree: Tree, test: Registration, build: Build, read: set[Build], is_step: bool = False
) -> tuple[Registration, Fact[bool]] | None:
    """Return the test as that build registers it, and whether it surely does; None if it does not."""
    if build.source is None or (build not in read and len(read) >= MAX_CONFIGURATIONS):
        is_ours = build.source == test.project or (build.is_unseen and _has_one_project(tree))
        if is_ours and not (test.guards or is_step):
            return test, Fact(True, test.where)
        return _perhaps(test, build, "how its build folder is configured is not known")
    read.add(build)
    found = configured(tree, build.source, build.defines, build.closed)
    for each in found.builds if is_step else found.tests:
        if each.name == test.name and (each.line == test.line or not is_step) and _alike(each, test):
            where = each.where
            if each.guards:
                where = replace(where, note=f"is registered only if {' and '.join(each.guards)}")
            return each, Fact(not (each.guards or found.refusal) or None, found.refusal or where)
    # A test that ctest itself listed may be one of those that are discovered at build time.
    unnamed = any(each.many and each.folder == test.folder for each in found.tests) and not test.guards
    if found.complete and not (found.refusal or test.many or unnamed):
        return None
    return _perhaps(
        test, build, found.refusal.note if found.refusal else "its configuration was not all read"
    )


def _perhaps(test: Registration, build: Build, reason: str) -> tuple[Registration, Fact[bool]] | None:
    return None if _contradicts(test, build) else (test, Fact(None, replace(test.where, note=reason)))


@memo
def _has_one_project(tree: Tree) -> bool:
    return len({test.project for test in registrations(tree).tests}) == 1


def _alike(first: Registration, second: Registration) -> bool:
    """Tell the variants of one test apart by the repository's files that they run."""
    files = [
        {word for word in test.command if word.startswith(ROOT) and "${" not in word}
        for test in (first, second)
    ]
    return files[1] <= files[0] or first.guards == second.guards


def test_runs(tree: Tree, tests: list[Registration]) -> Iterator[tuple[Registration, Command]]:
    """Return each test with each call of ctest that may run it, as a command that stands for the test."""
    read: set[Build] = set()
    for use in _test_uses(tree) if tests else ():
        for test in tests:
            if use.tests is None or use.tests.selects(test) is False:
                continue
            # A manual workflow changes no answer, and is not worth the reading of a configuration.
            build = replace(use.build, source=None) if use.command.runs.value is False else use.build
            if found := _in_build(tree, test, build, read):
                yield from _run(tree, use, *found)


def _run(
    tree: Tree, use: Use, test: Registration, registered: Fact[bool]
) -> Iterator[tuple[Registration, Command]]:
    assert use.tests
    command = use.command
    selected = use.tests.selects(test)
    folder = f"{test.folder}/".removeprefix(f"{use.build.source}/")
    if use.below and not folder.startswith(f"{use.below}/"):
        selected = selected and None if use.build.source is None or UNKNOWN in use.below else False
    if selected is False:
        return
    if NO_TESTING in test.guards and not use.below and _is_self_contained(tree, test):
        registered = Fact(
            False, replace(test.where, note="enable_testing() is not called above it, or too late")
        )
    chosen: Fact[bool] = Fact(
        selected, replace(command.where, note="whether this selects the test is not known")
    )
    runs = both(command.reached, registered, chosen, _negated(is_disabled(test)))
    runs = Fact(True, command.where) if runs.value else runs
    counts = both(failure_counts(test), command.counts)
    argv, chain = test.argv or ("",), (*command.chain, test.where)
    yield test, replace(command, argv=argv, reached=runs, counts=counts, chain=chain, script="")


def _is_self_contained(tree: Tree, test: Registration) -> bool:
    """A package or a module from elsewhere may enable testing."""
    files = (posixpath.join(test.project, "CMakeLists.txt"), test.path)
    return not any(
        may_hold(tree, path, r"(?i)find_package|include ?\((?!CTest\))|FetchContent") for path in files
    )


def _negated(fact: Fact[bool]) -> Fact[bool]:
    return Fact(None if fact.value is None else not fact.value, fact.evidence)


def target_runs(tree: Tree, steps: list[Registration]) -> Iterator[tuple[Registration, Command]]:
    """Return each of these commands of custom targets with each build that may run it."""
    return ((step, use.command) for step, use in _target_uses(tree, steps))


def _target_uses(tree: Tree, steps: list[Registration]) -> Iterator[tuple[Registration, Use]]:
    builds_used = [use for use in _direct_uses(tree) if use.targets] if steps else []
    read: set[Build] = set()
    needed = {
        name for step in registrations(tree).builds for name in step.properties.get("DEPENDS", "").split(";")
    }
    for step in steps:
        for use in builds_used:
            asked = _is_built(step, step.name in needed, use.targets)
            if asked is not False and (found := _in_build(tree, step, use.build, read, is_step=True)):
                command = use.command
                where = replace(
                    step.where, note=f"target {step.name}" if step.name else "a step of the build"
                )
                runs = both(command.reached, found[1], Fact(asked, where))
                command = replace(command, reached=runs, chain=(*command.chain, where))
                yield found[0], replace(use, command=command)


def _is_built(step: Registration, is_needed: bool, targets: tuple[str, ...]) -> bool | None:
    if step.name in targets or ("ALL" in step.properties and "all" in targets):
        return True
    return None if not step.name or "${" in step.name or is_needed or UNKNOWN in "".join(targets) else False


def may_start(tree: Tree, path: str) -> Callable[[Registration], bool]:
    """Return a quick test: the command names the file, a tool that collects it or a script that may."""
    tools = frozenset(suites.tools_for(path))

    @cache
    def leads_there(word: str) -> bool:
        name = posixpath.basename(word)
        if name in tools or posixpath.basename(path) in word:
            return True
        if not name.endswith(mentions.SCRIPT_ENDINGS):
            return False
        words = mentions.words_from(tree, (), name)
        return words is None or mentions.names(words, path)

    return lambda test: any(map(leads_there, test.command))


def named_in_cmake(tree: Tree, path: str) -> bool:
    """Say whether a CMake file has a file's name outside its comments."""
    name = posixpath.basename(path)
    return any(mentions.named_in(tree, (file,), name) for file in files_naming(tree, (name,)).get(name, ()))


def unread_registration(tree: Tree, known: Registrations, path: str) -> Evidence | None:
    """Return a line that may register the script: a gap or an unknown command, in files that name it."""
    name = posixpath.basename(path)
    if known.gaps and named_in_cmake(tree, path):
        return known.gaps[0]
    for test in known.tests:
        first = "".join(test.command[:1])
        is_unknown = (
            first[:2] == "${" and first[-1] == "}" and not first.startswith(("${TARGET_", "${CMAKE_"))
        )
        is_unknown = is_unknown and not any(word.endswith(mentions.SCRIPT_ENDINGS) for word in test.command)
        if is_unknown and mentions.named_in(tree, (test.path,), name):
            return replace(test.where, note=f"the command of {test.name} is not known")
    return None
