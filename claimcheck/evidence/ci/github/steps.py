"""The steps of a job or of a composite action."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from claimcheck.config.yaml_nodes import KeyPath, Yaml
from claimcheck.evidence.ci import machines, powershell
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.ci.follow import Follower
from claimcheck.evidence.ci.github import actions, later_steps
from claimcheck.evidence.ci.github.expressions import Whole, as_text, render, truth, value_of
from claimcheck.evidence.ci.github.scope import Scope, inputs_for
from claimcheck.evidence.ci.recipe import EXITS, Recipe
from claimcheck.evidence.ci.settings import mapping
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Gap
from claimcheck.model.source import Evidence, Fact

MAX_ACTION_DEPTH = 10
MAX_STEPS = 10_000


class Steps:
    def __init__(self, follower: Follower, load: Callable[[str], Yaml | None]) -> None:
        self._follower = follower
        self._load = load
        self._budget = MAX_STEPS
        self._readers: dict[object, list[int | None]] = {}  # the same on each leg of a matrix

    def read(self, scope: Scope, keys: KeyPath) -> None:
        node = scope.document.node(*keys)
        steps = [mapping(step) for step in node.data] if node and isinstance(node.data, list) else []
        self._budget -= len(steps)
        if self._budget < 0:
            self._follower.gaps.append(
                Gap(Evidence(scope.path, None, f"reading stops after {MAX_STEPS:,} steps"))
            )
            return
        if (place := (scope.path, keys)) not in self._readers:
            self._readers[place] = later_steps.readers(steps)
        for index, (step, reader) in enumerate(zip(steps, self._readers[place], strict=True)):
            entered = replace(scope.step, read_later=_reader(scope, (*keys, index), step, reader))
            inner = _enter(replace(scope, step=entered), (*keys, index), step, steps[index + 1 :])
            where = Evidence(scope.path, scope.document.line(*keys, index), f"step {inner.step.name}")
            inner = replace(inner, step=machines.with_toolchain(inner.step, self._follower.installed))
            if "run" in step:
                self._run(inner, (*keys, index), step, where)
            elif "uses" in step:
                self._uses(inner, step, where)
            scope = _after(scope, step)

    def _run(self, scope: Scope, keys: KeyPath, step: dict[str, Any], where: Evidence) -> None:
        settings = scope.defaults | step
        folder = posixpath.join(ROOT, render(as_text(settings.get("working-directory")), scope.context))
        text, cwd = _within_checkout(render(as_text(step["run"]), scope.context), folder, scope.checkout)
        node = scope.document.node(*keys, "run")
        assert node
        shell = render(as_text(settings.get("shell")), scope.context)
        parent, before = scope.command(where, cwd), len(self._follower.commands)
        for recipe in _recipes(
            text, shell or ("pwsh" if scope.step.os == "windows" else ""), scope.path, node.start
        ):
            self._follower.follow(parent, recipe)
        if len(self._follower.commands) == before and EXITS.search(text):  # a check that starts no program
            self._follower.commands.append(parent)

    def _uses(self, scope: Scope, step: dict[str, Any], where: Evidence) -> None:
        name = as_text(step["uses"])
        if not name.startswith("./"):
            self.outside(scope, name, step.get("with"), where)
            return
        folder = posixpath.normpath(name).removeprefix(f"{scope.checkout}/")
        paths = [posixpath.normpath(f"{folder}/action.{ending}") for ending in ("yml", "yaml")]
        path = next(filter(self._follower.tree.exists, paths), "")
        usable = path and path not in scope.actions and len(scope.actions) < MAX_ACTION_DEPTH
        document = self._load(path) if usable else None
        action = mapping(document.data) if document else {}
        if not document or mapping(action.get("runs")).get("using") != "composite":
            self.outside(scope, name, step.get("with"), where)
            return
        home = posixpath.normpath(f"{ROOT}/{folder}")
        inputs = inputs_for(action.get("inputs"), step.get("with"), scope.context)
        context = scope.context | {
            "inputs": Whole({name: as_text(value) for name, value in inputs.items()}),
            "github": scope.context["github"] | {"action_path": home},
        }
        env, chain = scope.env | {"GITHUB_ACTION_PATH": home}, (*scope.chain, where)
        inner = replace(
            scope, path=path, document=document, context=context, env=env, chain=chain, defaults={}
        )
        self.read(replace(inner, actions=(*scope.actions, path)), ("runs", "steps"))

    def outside(self, scope: Scope, name: str, given: Any, where: Evidence) -> None:
        """Note an action or workflow whose text is not here."""
        inputs = {key: as_text(value) for key, value in inputs_for({}, given, scope.context).items()}
        actions.follow(self._follower, scope.command(where), name, inputs)


def _enter(scope: Scope, keys: KeyPath, step: dict[str, Any], later: list[dict[str, Any]]) -> Scope:
    scope = scope.with_env(step.get("env"))
    title = as_text(step.get("name") or step.get("uses") or step.get("run")).strip().partition("\n")[0]
    name = scope.step.name if scope.actions else render(title, scope.context).replace(UNKNOWN, "?")
    scope = scope.narrowed(step.get("if"), scope.document.line(*keys, "if"), "the step")
    return replace(scope, step=replace(scope.step, name=name), counts=_counts(scope, keys, step, later))


def _job_of(scope: Scope, keys: KeyPath) -> dict[str, Any]:
    """Return a step's job; for a composite action, the whole file, where its outputs are."""
    node = scope.document.node(*keys[: 0 if scope.actions else 2])
    return mapping(node.data) if node else {}


def _reader(scope: Scope, keys: KeyPath, step: dict[str, Any], at: int | None) -> Evidence | None:
    if at is not None:
        line = scope.document.line(*keys[:-1], at)
        return Evidence(scope.path, line, "this step may fail on what an earlier one wrote")
    if "id" in step and f"steps.{step['id']}.outputs" in str(_job_of(scope, keys).get("outputs")):
        return Evidence(scope.path, scope.document.line(*keys), "this step's output is passed on")
    return None


def _counts(scope: Scope, keys: KeyPath, step: dict[str, Any], later: list[dict[str, Any]]) -> Fact[bool]:
    lenient = truth(value_of(step.get("continue-on-error"), scope.context))
    if lenient is False:
        return scope.counts
    caught = later_steps.catches(as_text(step.get("id")), later, scope.context, _job_of(scope, keys))
    if caught is False and scope.step.read_later:
        caught = None
    note = "the step continues on error" + ("" if caught is False else ", and its result is read later")
    where = Evidence(scope.path, scope.document.line(*keys, "continue-on-error"), note)
    return scope.counts if caught else both(scope.counts, Fact(lenient and caught, where))


def _after(scope: Scope, step: dict[str, Any]) -> Scope:
    """Return the scope with what a step leaves behind."""
    given = mapping(step.get("with"))
    if names := later_steps.assigned(step, "GITHUB_ENV"):
        return scope.with_env(dict.fromkeys(names, UNKNOWN))
    if as_text(step.get("uses")).startswith("actions/checkout") and "repository" not in given:
        folder = posixpath.normpath(render(as_text(given.get("path")), scope.context))
        return replace(scope, checkout=folder) if folder != "." else scope
    return scope


def _within_checkout(text: str, folder: str, checkout: str) -> tuple[str, str]:
    """Where the repository is checked out into a subfolder, treat that folder as the root."""
    folder = posixpath.normpath(folder)
    if not checkout:
        return text, folder
    name = re.escape(checkout) + r"(?![\w.-])"
    workspace = rf"(?:{ROOT}|\$GITHUB_WORKSPACE|\$\{{GITHUB_WORKSPACE\}})/{name}"
    text = re.sub(workspace, ROOT, text)
    if folder == ROOT:
        text = re.sub(rf"(?<![\w./-])(?:\./)?{name}", ".", text)
    return text, re.sub(workspace, ROOT, folder)


def _recipes(text: str, shell: str, path: str, line: int) -> list[Recipe | Gap]:
    program, *flags = re.sub(r"^\S*\benv ", "", shell).split() or [""]
    where = Evidence(path, line, "")
    program = posixpath.basename(program)
    if program in ("pwsh", "powershell", "cmd"):
        return [powershell.recipe(text, where, program)]
    if program not in ("", "bash", "sh", "msys2", UNKNOWN):
        unread = replace(where, note=f"is a {program} program, which is not followed")
        return [Gap(unread, "mentioned" if program.startswith("python") else "usual", text=text)]
    if "{0}" in flags:
        return [Recipe(text, where, tuple(flag for flag in flags if flag != "{0}" and flag[:2] != "--"))]
    if program == UNKNOWN:
        return [Recipe(text, where, counts=None)]
    return [Recipe(text, where, ("-e", "-o", "pipefail") if program == "bash" else ("-e",))]
