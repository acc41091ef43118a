"""Task runners whose tasks are a TOML or JSON table of commands: pdm, poe, hatch, pixi, cargo's aliases."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from claimcheck.evidence.ci.recipe import Recipe, in_repository, located, options
from claimcheck.evidence.ci.settings import line_of, mapping, sections, strings
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_PROGRAMS = ("cmd", "shell", "command")
_COMMANDS = (*_PROGRAMS, "run", "ref", "sequence", "composite", "chain", "parallel")
_NEEDS = ("deps", "depends", "depends-on", "depends_on", "dependencies")
_ARGUMENTS = re.compile(r"\{(?:args|posargs)(?::([^{}]*+))?\}|\$POE_EXTRA_ARGS")
_FIELD = re.compile(r"\{\{[^{}]*+\}\}|(?<!\$)\{\w++(?::[^{}]*+)?\}")


def recipes(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    given = options(call.words, call.tool.valued, stop=True)
    if not given.operands:
        return None
    name, *args = [word for word in given.operands if word != "--" or call.tool.mode == "aliases"]
    group = given.last("-e", "--environment", "--env")
    if any("{group}" in place for place in call.tool.tables) and ":" in name:
        group, _, name = name.partition(":")
    found = list(_tables(tree, command, call, group.partition(".")[0]))
    defining = [(path, table) for path, table in found if name in table]
    if not defining:
        if UNKNOWN in name and found:
            return [Gap(replace(command.where, note="runs a task whose name is not known"), "usual")]
        is_program = ":" in given.operands[0] and group
        return [Recipe(shlex.join([name, *args]), replace(command.where, note=""))] if is_program else None
    # Which of several definitions applies depends on environments that are not followed.
    prefix = f"{group}:" if given.operands[0] == f"{group}:{name}" else ""
    return [
        replace(each, surely=len(defining) == 1) if isinstance(each, Recipe) else each
        for path, table in defining
        for each in _task(tree, call, path, table, name, args, prefix)
    ]


def _tables(tree: Tree, command: Command, call: Call, group: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for place in call.tool.tables:
        file, _, keys = place.partition(":")
        paths = (posixpath.join(folder, file) for folder in (in_repository(command) or "", ""))
        path = next(filter(tree.exists, paths), "")
        holders = [sections(tree, path)] if path else []
        for key in keys.split("."):
            key = (group or "default") if key == "{group}" else key
            holders = [
                mapping(value) for each in holders for name, value in each.items() if key in ("*", name)
            ]
        yield from ((path, table) for table in holders if table)


def _base(tree: Tree, call: Call, path: str, name: str, settings: dict[str, Any]) -> Recipe:
    text = tree.text(path)
    line = line_of(text, f"\n{name} =") + 1 if f"\n{name} =" in text else line_of(text, name)
    folder = strings(settings.get("cwd") or settings.get("dir"))
    return Recipe(
        "",
        Evidence(path, line, f"task {name}"),
        ("-e",),
        located(posixpath.join(ROOT, posixpath.dirname(path)), *folder),
        env=tuple((key, str(value)) for key, value in mapping(settings.get("env")).items()),
        targets=(f"{call.tool.name.split()[0]} {name}",),
        counts=settings.get("ignore_fail") is not True,
    )


def _task(
    tree: Tree, call: Call, path: str, table: dict[str, Any], name: str, args: list[str], prefix: str
) -> Iterator[Recipe | Gap]:
    settings = table[name] if isinstance(table[name], dict) else {"run": table[name]}
    base, again = _base(tree, call, path, name, settings), f"{call.tool.name} {prefix}"
    if call.tool.mode == "aliases":
        yield replace(base, text=f"{again}{' '.join(strings(table[name]))} {shlex.join(args)}", cwd="")
        return
    for need in (need for key in _NEEDS for need in strings(settings.get(key))):
        yield replace(base, text=again + (need if need.partition(" ")[0] in table else UNKNOWN))
    if settings.keys().isdisjoint((*_COMMANDS, *_NEEDS)) or {"script", "args"} & settings.keys():
        yield Gap(replace(base.where, note=f"the task {name} is not followed"), "usual")
    for key in (key for key in _COMMANDS if key in settings):
        for line in _lines(key, settings[key], args):
            text = line.lstrip("-@ ")
            first = text.partition(" ")[0]
            is_task = first in table and first != name and key not in _PROGRAMS
            yield replace(base, text=again * is_task + text, counts=base.counts and not line.startswith("- "))


def _lines(key: str, body: Any, args: list[str]) -> Iterator[str]:
    """A list is the words of one program, or else one task or command after another."""
    if not isinstance(body, list) or key in _PROGRAMS:
        yield _filled(shlex.join(strings(body)) if isinstance(body, list) else str(body).strip(), args, True)
        return
    for item in body:
        lines = (item.get(key) for key in _COMMANDS) if isinstance(item, dict) else [item]
        yield _filled(next((line for line in lines if isinstance(line, str)), UNKNOWN), args, False)


def _filled(line: str, args: list[str], appends: bool) -> str:
    text, count = _ARGUMENTS.subn(lambda found: shlex.join(args) or found[1] or "", line)
    return f"{_FIELD.sub(UNKNOWN, text)} {shlex.join(args) if appends and not count else ''}"
