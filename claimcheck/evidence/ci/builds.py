"""The CMake build folders that a job configures, and the calls that build or test them."""

from __future__ import annotations

import json
import posixpath
import re
from typing import Any

from msgspec import Struct

from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.recipe import Options, located, options
from claimcheck.evidence.ci.selection import VALUED, Selection, selection
from claimcheck.evidence.ci.settings import CONVENTIONS, mapping, strings
from claimcheck.evidence.ci.tasks import make
from claimcheck.evidence.cmake.values import word_set
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, inside_root
from claimcheck.tree.base import Tree

_CMAKE_VALUED = word_set("""-S -B -D -G -A -T -U -C -P --preset --toolchain --build --target -t --config""")
_OTHER_PLATFORMS = ["EMSCRIPTEN", "ANDROID", "IOS", "CMAKE_CROSSCOMPILING"]
# GitHub's own images all have Python.
_HOSTED = word_set(
    "Python_FOUND Python3_FOUND Python_Interpreter_FOUND Python3_Interpreter_FOUND PYTHONINTERP_FOUND"
)
_PLATFORMS = CONVENTIONS["cmake"]["systems"]


class Build(Struct, frozen=True):
    source: str | None = None  # None if it is not in this repository, or not known
    defines: tuple[tuple[str, str], ...] = ()
    closed: bool = False  # no other variable is defined
    is_unseen: bool = False  # the job configures nothing itself: a script or another job does


class Use(Struct, frozen=True):
    """A call that runs tests, or builds targets."""

    command: Command
    build: Build
    tests: Selection | None = None
    targets: tuple[str, ...] = ()
    below: str = ""  # the subfolder of the build in which it starts


def uses(tree: Tree, commands: tuple[Command, ...]) -> list[Use]:
    found: list[Use] = []
    machines: dict[int, dict[str, Build]] = {}
    for command in commands:
        builds = machines.setdefault(command.step.machine, {})
        program = command.program.removesuffix(".exe")
        if program == "ctest":
            given = options(command.argv[1:], VALUED)
            preset = _preset(tree, command.cwd, "testPresets", given.last("--preset"))
            folder = _folder_of(tree, command, preset, given.last("--test-dir"))
            if not given.has("-N", "--show-only", "--version", "--print-labels"):
                found.append(_use(command, builds, folder, selection(given, preset)))
        elif program == "cmake":
            found += _cmake(tree, command, builds)
        elif program in ("make", "gmake", "ninja"):
            given, goals = make.arguments(command)
            folder = located(command.cwd, *given.all("-C", "--directory"))
            if any(f"{folder}/".startswith(f"{each}/") for each in builds):
                found += _building(command, builds, folder, goals)
    return found


def _cmake(tree: Tree, command: Command, builds: dict[str, Build]) -> list[Use]:
    words = command.argv[1:]
    given = options(words, _CMAKE_VALUED - ({"--build"} if "--preset" in "".join(words[1:2]) else set()))
    if given.has("--build"):
        preset = _preset(tree, command.cwd, "buildPresets", given.last("--preset"))
        targets = given.all("--target", "-t") + [word for word in given.operands if not word.isdigit()]
        folder = _folder_of(tree, command, preset, given.last("--build"))
        return _building(command, builds, folder, targets or strings(preset.get("targets")))
    if given.has("--workflow"):
        return [Use(command, Build(), Selection(open=True), (UNKNOWN,))]
    if words and not given.has("-E", "-P", "--install", "--version"):
        folder, build = _configure(tree, command, given)
        before = builds.get(folder, build)
        builds[folder] = Build(
            build.source, tuple(dict(before.defines + build.defines).items()), build.closed
        )
    return []


def _building(command: Command, builds: dict[str, Build], folder: str, targets: list[str]) -> list[Use]:
    use = _use(command, builds, folder, None)
    found = [Use(command, use.build, None, tuple(targets or ["all"]), use.below)]
    if {"test", "RUN_TESTS"}.intersection(targets):
        narrowed = any(word.startswith("ARGS=") for word in command.argv)
        found.append(_use(command, builds, folder, Selection(open=narrowed)))
    return found


def _use(command: Command, builds: dict[str, Build], folder: str, tests: Selection | None) -> Use:
    for top in sorted(builds, key=len, reverse=True):
        if f"{folder}/".startswith(f"{top}/"):
            return Use(command, builds[top], tests, below=folder[len(top) + 1 :])
    return Use(command, Build(is_unseen=not builds), tests)


def _configure(tree: Tree, command: Command, given: Options) -> tuple[str, Build]:
    operands = [word for word in given.operands if UNKNOWN not in word]
    home = located(command.cwd, given.last("-S") or "".join(operands[-1:]))
    preset = _preset(tree, home, "configurePresets", given.last("--preset"))
    defines = {name: _cache_value(value) for name, value in mapping(preset.get("cacheVariables")).items()}
    for definition in given.all("-D"):
        name, _, value = definition.partition("=")
        defines[name.partition(":")[0]] = value
    chosen = given.last("--toolchain") or preset.get("toolchainFile")
    toolchain = chosen or dict(command.env).get("CMAKE_TOOLCHAIN_FILE")
    if toolchain:
        defines.setdefault("CMAKE_TOOLCHAIN_FILE", str(toolchain))
    native = "vcpkg" in defines.get("CMAKE_TOOLCHAIN_FILE", "vcpkg") and "CMAKE_SYSTEM_NAME" not in defines
    if native and command.step.os:
        defines = _PLATFORMS[command.step.os] | dict.fromkeys(_OTHER_PLATFORMS, "") | defines
    if command.step.hosted:
        defines = dict.fromkeys(_HOSTED, "TRUE") | defines
    defines = {name: _macros(value, home, "").replace(UNKNOWN, "${}") for name, value in defines.items()}
    unread = given.has("-C", "-U") or (given.has("--preset") and not preset)
    closed = not unread and len(operands) == len(given.operands) and UNKNOWN not in "".join(defines)
    usual = _binary_dir(preset, home) or command.cwd
    folder = located(command.cwd, given.last("-B")) if given.has("-B") else usual
    source = inside_root(home)
    known = source is not None and tree.exists(posixpath.join(source, "CMakeLists.txt"))
    return folder, Build(source if known else None, tuple(sorted(defines.items())), closed)


def _cache_value(value: Any) -> str:
    value = value.get("value") if isinstance(value, dict) else value
    return {True: "ON", False: "OFF"}[value] if isinstance(value, bool) else str(value or "")


def _macros(text: str, home: str, name: str) -> str:
    known = {"${sourceDir}": home, "${presetName}": name, "${sourceParentDir}": posixpath.dirname(home)}
    return re.sub(r"\$\w{0,6}\{\w*+\}", lambda macro: known.get(macro[0], UNKNOWN), text)


def _binary_dir(preset: dict[str, Any], home: str) -> str:
    folder = preset.get("binaryDir")
    return located(home, _macros(str(folder), home, str(preset.get("name")))) if folder else ""


def _folder_of(tree: Tree, command: Command, preset: dict[str, Any], named: str) -> str:
    configure = _preset(tree, command.cwd, "configurePresets", str(preset.get("configurePreset", "")))
    return (not named and _binary_dir(configure, command.cwd)) or located(command.cwd, named)


def _preset(tree: Tree, home: str, kind: str, name: str) -> dict[str, Any]:
    """Return a preset with all that it inherits; nothing if any part of it cannot be found."""
    folder = inside_root(home)
    if not name or folder is None:
        return {}
    try:
        listed = json.loads(tree.text(posixpath.join(folder, "CMakePresets.json")))[kind]
        presets = {each["name"]: dict(each) for each in listed}
        order, waiting = [], [name]
        while waiting:
            if (each := waiting.pop()) not in order:
                order.append(each)
                waiting += strings(presets[each].get("inherits"))[::-1]
    except (Unreadable, ValueError, LookupError, TypeError, RecursionError):
        return {}
    merged: dict[str, Any] = {}
    for each in reversed(order):
        merged |= {
            key: mapping(merged.get(key)) | value if isinstance(value, dict) else value
            for key, value in presets[each].items()
        }
    return merged
