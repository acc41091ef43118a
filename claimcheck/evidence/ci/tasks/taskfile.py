"""What a call of Task (taskfile.dev) runs. Included files, and templates but for variables, are unread."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from claimcheck.config.yaml_nodes import Yaml, read_yaml
from claimcheck.evidence.ci.recipe import Recipe, in_repository, located
from claimcheck.evidence.ci.settings import mapping, strings
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

MAX_TASKS = 100

_FILES = ("Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml", "Taskfile.dist.yml")
_FIELD = re.compile(r"\{\{-? *+([^{}]*+)\}\}")
_CONDITIONS = ("status", "platforms", "if", "for")


def recipes(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    given = call.given
    folders = (located(command.cwd, given.last(*call.tool.folder)), ROOT)
    names = given.all("-t", "--taskfile") or _FILES
    paths = (in_repository(command, folder, name) for folder in folders for name in names)
    path = next((path for path in paths if path and tree.exists(path)), None)
    if path is None:
        return None
    document = read_yaml(path, tree.text(path))
    cwd = posixpath.join(ROOT, posixpath.dirname(path)).rstrip("/")
    values = _with_variables({"CLI_ARGS": shlex.join(given.rest), "ROOT_DIR": cwd}, mapping(document.data))
    values |= dict(word.partition("=")[::2] for word in given.operands if "=" in word)
    flags = ("-e", *(("-o", "pipefail") if "pipefail" in strings(mapping(document.data).get("set")) else ()))
    base, seen = Recipe("", Evidence(path, 1, ""), flags, cwd), set[str]()
    names = [word for word in given.operands if "=" not in word] or ["default"]
    return [each for name in names for each in _run(document, name, values, base, seen)]


def _filled(text: Any, values: dict[str, str]) -> str:
    if isinstance(text, dict | list):
        return UNKNOWN
    return _FIELD.sub(lambda field: values.get(field[1].strip("- ").removeprefix("."), UNKNOWN), str(text))[
        :10_000
    ]


def _with_variables(values: dict[str, str], holder: dict[str, Any]) -> dict[str, str]:
    values = dict(values)
    for name, value in mapping(holder.get("vars")).items():
        values[name] = _filled(value, values)
    return values


def _run(
    document: Yaml, name: str, values: dict[str, str], base: Recipe, seen: set[str]
) -> Iterator[Recipe | Gap]:
    tasks = mapping(mapping(document.data).get("tasks"))
    name = next((key for key, task in tasks.items() if name in strings(mapping(task).get("aliases"))), name)
    if name not in tasks or len(seen) > MAX_TASKS:
        yield Gap(replace(base.where, note=f"the task {name} is not followed"), "usual")
        return
    if name in seen:
        return
    seen.add(name)
    task = tasks[name] if isinstance(tasks[name], dict) else {"cmds": tasks[name]}
    values = _with_variables(values, task)
    base = _under(replace(base, targets=(*base.targets, f"task {name}")), task)
    cwd = located(base.cwd, _filled(task.get("dir", ""), values))
    for key in ("deps", "cmd", "cmds"):
        listed = task.get(key) or []
        for at, item in enumerate(listed if isinstance(listed, list) else [listed]):
            step = item if isinstance(item, dict) else {"task" if key == "deps" else "cmd": item}
            inner = _under(base, step)
            if "task" in step:
                yield from _run(
                    document, _filled(step["task"], values), _with_variables(values, step), inner, seen
                )
            elif "cmd" in step:
                where = Evidence(base.where.path, document.line("tasks", name, key, at), f"task {name}")
                yield replace(inner, text=_filled(step["cmd"], values), where=where, cwd=cwd)


def _under(base: Recipe, settings: dict[str, Any]) -> Recipe:
    """Apply the conditions and the lenience of a task, or of one of its commands."""
    surely = base.surely and not any(key in settings for key in _CONDITIONS)
    return replace(base, surely=surely, counts=base.counts and settings.get("ignore_error") is not True)
