"""The commands that run a file, a folder or a CTest."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import ctests, mentions, pipeline, suites
from claimcheck.evidence.ci.facts import rank
from claimcheck.evidence.ci.questions import doubted, summed, undecided
from claimcheck.evidence.cmake import registrations
from claimcheck.model.ci import Command, Gap, Reach, Sought
from claimcheck.model.ctest import Registration
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

MAX_FOLDER_FILES = 40  # asked about for a whole folder
MAX_TESTS = 2000  # whose text is searched
MAX_DOUBTED = 2  # of those files, before the answer is left at that
MAX_STEPS = 40  # of a CMake build that are followed to one file


def _uses_cmake(tree: Tree) -> bool:
    programs = {command.program for command in pipeline(tree).commands}
    return not programs.isdisjoint(("ctest", "cmake", "ctest.exe", "cmake.exe"))


def of_tests(tree: Tree, tests: list[Registration], what: str) -> Reach:
    commands = [command for _, command in ctests.test_runs(tree, tests)]
    gaps: list[Gap] = []
    if not tests and _uses_cmake(tree):
        known = registrations(tree)
        gaps += [Gap(where) for where in (*known.gaps, *(test.where for test in known.tests if test.many))]
    return summed(tree, commands, Sought(what, ("ctest", "colcon"), gaps=tuple(gaps)))


@memo
def reach_test(tree: Tree, name: str) -> Reach:
    """For a CTest by its name, or for the best of those that have this label."""
    tests = registrations(tree).tests
    named = [test for test in tests if test.name == name] or [test for test in tests if name in test.labels]
    return of_tests(tree, named, f"the CTest {name}")


@memo
def checks_naming(tree: Tree, text: str) -> list[str]:
    """Return the scripts of CI's, and the test files, in which some text stands."""
    tests = (path for path in tree.paths if suites.tools_for(path) and not tree.is_link(path))
    scripts = sorted({each.script for each in pipeline(tree).commands if each.script})
    found = []
    for path in dict.fromkeys((*scripts, *islice(tests, MAX_TESTS))):
        with suppress(Unreadable):
            found += [path] * (text.encode(errors="replace") in tree.read(path))
    return found


def of_path(tree: Tree, path: str) -> Reach:
    if "*" in path and not tree.exists(path):
        return _of_all(tree, path, tree.glob(path))
    return _of_folder(tree, path) if tree.is_dir(path) else _of_file(tree, path)


def _of_all(tree: Tree, pattern: str, paths: list[str]) -> Reach:
    """The files of a glob are run if the one that fares worst is."""
    if not 0 < len(paths) <= MAX_FOLDER_FILES:
        return undecided(tree, pattern, Evidence(pattern, None, "matches no file, or too many"))
    return max(
        (_of_file(tree, path) for path in paths), key=lambda each: (rank(each.runs), rank(each.blocks))
    )


def of_any(tree: Tree, files: Sequence[str], what: str) -> Reach:
    """Return the commands that run any of the files, with the doubts about the one that fares best."""
    answers = []
    for path in files[:MAX_FOLDER_FILES]:
        answers.append(_of_file(tree, path))
        if answers[-1].blocks.value or sum(each.blocks.value is None for each in answers) > MAX_DOUBTED:
            break
    best = min(answers, key=lambda each: (rank(each.blocks), rank(each.runs)))
    others = (
        each for path in files[:MAX_FOLDER_FILES] for each in running(tree, pipeline(tree).commands, path)
    )
    return summed(tree, dict.fromkeys((*best.commands, *others)), replace(best.sought, what=what))


def _of_folder(tree: Tree, folder: str) -> Reach:
    """A folder is run if any test or script in it is."""
    paths = tree.under(folder)
    files = [path for path in paths if suites.tools_for(path)] or [
        path for path in paths if path.endswith(mentions.SCRIPT_ENDINGS)
    ]
    best = of_any(tree, files, f"any file in {folder}") if files else None
    if best and best.blocks.value:
        return best
    tests = [test for test in registrations(tree).tests if f"{test.folder}/".startswith(f"{folder}/")]
    if tests and not (best and best.runs.value):
        by_ctest = of_tests(tree, tests[:MAX_FOLDER_FILES], folder)
        best = by_ctest if best is None or rank(by_ctest.runs) < rank(best.runs) else best
    if best is None or (best.runs.value is False and max(len(files), len(tests)) > MAX_FOLDER_FILES):
        if not pipeline(tree).commands:
            return summed(tree, [], Sought(folder))
        return undecided(tree, folder, Evidence(folder, None, "what would run its files is not known"))
    return best


def running(tree: Tree, commands: Iterable[Command], path: str) -> list[Command]:
    """Return the commands that may run a file. The legs of a matrix mostly give one answer."""
    found = []
    answers: dict[tuple[object, ...], bool | None] = {}
    for command in commands:
        if (key := (command.argv, command.cwd, command.env, command.kinds)) not in answers:
            is_started = command.script == path and command.program != "pytest"
            answers[key] = is_started or suites.runs_file(tree, command, path)
        if answers[key] is None:
            found.append(doubted(command, f"{command.program} may or may not run {path}"))
        elif answers[key]:
            found.append(command)
    if found and (mark := suites.all_skipped(tree, path)):
        return [
            replace(each, reached=Fact(None if "ignored" in " ".join(each.argv) else False, mark))
            for each in found
        ]
    return found


def _of_file(tree: Tree, path: str) -> Reach:
    tools = suites.tools_for(path)
    commands = running(tree, pipeline(tree).commands, path)
    names = [path, *tools]
    gaps: list[Gap] = []
    if not (commands and summed(tree, commands, Sought(is_place=True)).blocks.value):
        through, gaps, tools_of_cmake = _through_cmake(tree, path)
        commands += through
        names += tools_of_cmake
    is_program = path.endswith(mentions.SCRIPT_ENDINGS) or "." not in posixpath.basename(path)
    if not (tools or is_program or commands) and pipeline(tree).commands:
        gaps.append(Gap(Evidence(path, None, "which program it is part of is not known")))
    return summed(tree, commands, Sought(path, tuple(names), path, tuple(gaps)))


def _through_cmake(tree: Tree, path: str) -> tuple[list[Command], list[Gap], list[str]]:
    """Return what reaches a file through CMake, the gaps, and the programs through which others could."""
    known = registrations(tree)
    wanted = ctests.may_start(tree, path)
    tests = list(filter(wanted, known.tests))
    commands: list[Command] = []
    gaps: list[Gap] = []
    steps = list(filter(wanted, known.builds)) if _uses_cmake(tree) else []
    note = "too many steps of the build may run it"
    gaps += [Gap(replace(step.where, note=note)) for step in steps[MAX_STEPS:][:1]]
    for test, parent in (*ctests.test_runs(tree, tests), *ctests.target_runs(tree, steps[:MAX_STEPS])):
        if direct := ctests.direct_call(test, path, parent):
            commands.append(direct)
        elif parent.runs.value is not False:
            follower = ctests.started_by(tree, test, parent)
            commands += running(tree, follower.commands, path)
            gaps += follower.gaps
    if _uses_cmake(tree):
        gaps += [Gap(where)] if (where := ctests.unread_registration(tree, known, path)) else []
    is_built = not tests and ctests.named_in_cmake(tree, path)
    return commands, gaps, ["ctest"] if tests else ["ninja", "--build"] if is_built else []
