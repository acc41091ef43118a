"""Workflows and their jobs."""

from __future__ import annotations

import posixpath
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec.structs import replace

from claimcheck.config.yaml_nodes import Yaml, read_yaml
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import machines
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.ci.follow import Follower
from claimcheck.evidence.ci.github import expressions, triggers
from claimcheck.evidence.ci.github.expressions import Whole, as_text, render, truth, value_of
from claimcheck.evidence.ci.github.matrix import combinations
from claimcheck.evidence.ci.github.scope import RUNNER_NAMES, Scope, inputs_for
from claimcheck.evidence.ci.github.steps import Steps
from claimcheck.evidence.ci.occasions import on_event
from claimcheck.evidence.ci.settings import mapping, strings
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Gap, Step
from claimcheck.model.source import Evidence, Fact
from claimcheck.model.when import When

MAX_CALL_DEPTH = 10
MAX_NEEDS = 200  # jobs that one job waits for, directly or not

Jobs = dict[str, dict[str, Any]]


def read(follower: Follower, paths: list[str]) -> None:
    reader = _Reader(follower)
    for path in paths:
        reader.workflow(path)


class _Reader:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._steps = Steps(follower, self._load)
        self._loaded: dict[str, Yaml | None] = {}

    def _load(self, path: str) -> Yaml | None:
        if path not in self._loaded:
            try:
                self._loaded[path] = read_yaml(path, self._follower.tree.text(path))
            except Unreadable as refusal:
                self._loaded[path] = None
                self._follower.gaps.append(
                    Gap(Evidence(path, getattr(refusal, "line", None), refusal.reason))
                )
        return self._loaded[path]

    def workflow(self, path: str) -> None:
        if (document := self._load(path)) is None:
            return
        on = triggers.triggers(mapping(document.data).get("on"))
        starts = triggers.starts_of(path, document, on)
        top = Evidence(path, document.line("on"), f"runs on {', '.join(on) or 'no event'}")
        if starts:
            context = {
                "github": {"workspace": ROOT},
                "runner": {"temp": "/@temp", "workspace": "/@work"},
                "inputs": {} if "workflow_dispatch" in on and len(starts) == 1 else triggers.NoInputs(),
                triggers.NAMES: triggers.event_names(on),
            }
            step = Step(workflow=path, starts=starts, runs=on_event(starts, When(), top))
            self._jobs(Scope(path, document, step, context, {}, Fact(True, top), (top,)), (path,))

    def _jobs(self, scope: Scope, calls: tuple[str, ...]) -> None:
        data = mapping(scope.document.data)
        jobs = {name: mapping(job) for name, job in mapping(data.get("jobs")).items()}
        scope = scope.with_env(data.get("env")).with_defaults(data)
        awaited: dict[str, list[str]] = {}
        contexts: dict[str, dict[str, Any]] = {}
        sure: set[str] = set()
        for name in _in_order(jobs):
            needs = strings(jobs[name].get("needs"))
            before = (each for need in needs for each in (*awaited.get(need, ()), need))
            awaited[name] = list(dict.fromkeys(before))[-MAX_NEEDS:]
            contexts[name] = triggers.with_needs(scope.context, jobs, name, sure)
            inner = scope
            # A skip travels down the whole chain, even past a job that runs in any case.
            for each in (
                *(() if expressions.has_status_function(jobs[name].get("if")) else awaited[name]),
                name,
            ):
                line = scope.document.line("jobs", *((each, "if") if each in contexts else (name, "needs")))
                what = f"job {name}" if each == name else f"job {name} needs {each}, which"
                condition = jobs[each].get("if") if each in contexts else False
                inner = replace(inner, context=contexts.get(each, scope.context)).narrowed(
                    condition, line, what
                )
            sure.update([name] * (inner.step.starts == scope.step.starts))
            if len(calls) > 1 or name in (self._follower.jobs or jobs):
                self._job(inner, name, jobs[name], calls)

    def _job(self, scope: Scope, name: str, job: dict[str, Any], calls: tuple[str, ...]) -> None:
        where = Evidence(scope.path, scope.document.line("jobs", name), f"job {name}")
        for matrix in combinations(mapping(job.get("strategy")).get("matrix"), scope.context):
            if (machine := self._follower.new_machine(where)) is None:
                return
            inner, before = _on_machine(scope, name, job, matrix, machine), len(self._follower.commands)
            if "uses" in job:
                self._call(replace(inner, chain=(*inner.chain, where)), job, calls)
            else:
                self._steps.read(inner.with_env(job.get("env")).with_defaults(job), ("jobs", name, "steps"))
            if len(self._follower.commands) == before:  # a job that starts no program still has a row
                self._follower.commands.append(inner.command(replace(where, note=f"step {name}")))

    def _call(self, scope: Scope, job: dict[str, Any], calls: tuple[str, ...]) -> None:
        name, where = as_text(job["uses"]), scope.chain[-1]
        path = posixpath.normpath(name)
        if not name.startswith("./"):
            self._steps.outside(scope, name, job.get("with"), where)
        elif path in calls or len(calls) > MAX_CALL_DEPTH:
            self._follower.gaps.append(Gap(replace(where, note="calls workflows in a circle, or too deeply")))
        elif document := self._load(path):
            declared = mapping(triggers.triggers(mapping(document.data).get("on")).get("workflow_call"))
            inputs = inputs_for(declared.get("inputs"), job.get("with"), scope.context)
            context = scope.context | {"inputs": inputs, "matrix": Whole()}
            self._jobs(
                Scope(path, document, scope.step, context, {}, scope.counts, scope.chain), (*calls, path)
            )


def _on_machine(scope: Scope, name: str, job: dict[str, Any], matrix: Any, machine: int) -> Scope:
    context = scope.context | {"matrix": matrix}
    runs_on = value_of(job.get("runs-on"), context)
    labels = strings(runs_on.get("labels") if isinstance(runs_on, dict) else runs_on)
    step = machines.on_runner(scope.step, [render(label, context) for label in labels])
    container = value_of(job.get("container"), context)
    if image := as_text(
        value_of(container.get("image") if isinstance(container, dict) else container, context)
    ):
        step = machines.in_container(step, image)
    context["runner"] = context["runner"] | {"os": RUNNER_NAMES.get(step.os, UNKNOWN)}
    title = render(as_text(job.get("name")), context).replace(UNKNOWN, "?")
    leg = (*step.leg, *((key, as_text(value)) for key, value in matrix.items()))
    step = replace(step, job=name, title=title, leg=leg, machine=machine)
    counts = scope.counts
    if (lenient := truth(value_of(job.get("continue-on-error"), context))) is not False:
        line = scope.document.line("jobs", name, "continue-on-error")
        counts = both(
            counts, Fact(lenient and False, Evidence(scope.path, line, "the job continues on error"))
        )
    return replace(scope, step=step, context=context, counts=counts)


def _in_order(jobs: Jobs) -> list[str]:
    """Put each job after those that it needs. Jobs that need each other never run."""
    needs = {name: [need for need in strings(job.get("needs")) if need in jobs] for name, job in jobs.items()}
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError:
        return list(jobs)
