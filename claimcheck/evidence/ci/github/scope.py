"""What a workflow, a job or an action passes down to its steps."""

from __future__ import annotations

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from claimcheck.config.yaml_nodes import Yaml
from claimcheck.evidence.ci.follow import step_itself
from claimcheck.evidence.ci.github import triggers
from claimcheck.evidence.ci.github.expressions import Context, Whole, as_text, value_of
from claimcheck.evidence.ci.occasions import on_event
from claimcheck.evidence.ci.settings import mapping
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Step
from claimcheck.model.source import Evidence, Fact
from claimcheck.model.when import When

RUNNER_NAMES = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}

_RUNNER_ENV = {"CI": "true", "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": ROOT, "RUNNER_TEMP": "/@temp"} | {
    f"GITHUB_{name}": UNKNOWN
    for name in ["BASE_REF", "HEAD_REF", "REF", "REF_NAME", "SHA", "EVENT_NAME", "STEP_SUMMARY"]
}


class Scope(Struct, frozen=True):
    path: str
    document: Yaml
    step: Step
    context: Context
    env: dict[str, str]
    counts: Fact[bool]  # a failure turns the build red
    chain: tuple[Evidence, ...]
    defaults: dict[str, Any] = {}  # shell and working-directory
    checkout: str = ""  # the folder of the workspace that holds this repository
    actions: tuple[str, ...] = ()  # the composite actions that led here

    def with_env(self, data: Any) -> Scope:
        env = self.env | {
            name: as_text(value_of(value, self.context)) for name, value in mapping(data).items()
        }
        return replace(self, env=env, context=self.context | {"env": env})

    def with_defaults(self, holder: dict[str, Any]) -> Scope:
        return replace(self, defaults=self.defaults | mapping(mapping(holder.get("defaults")).get("run")))

    def narrowed(self, condition: Any, line: int, what: str) -> Scope:
        where = Evidence(self.path, line, what)
        starts = triggers.surviving(self.step.starts, condition, self.context, where)
        if starts == self.step.starts:
            return self
        return replace(self, step=replace(self.step, starts=starts, runs=on_event(starts, When(), where)))

    def command(self, where: Evidence, cwd: str = ROOT) -> Command:
        """Return the step itself, as the parent of the commands that it runs."""
        env = _RUNNER_ENV | {"RUNNER_OS": RUNNER_NAMES.get(self.step.os, UNKNOWN)} | self.env
        own = step_itself(self.step, where, cwd)
        return replace(own, env=tuple(env.items()), counts=self.counts, chain=(*self.chain, where))


def inputs_for(declared: Any, given: Any, context: Context) -> Whole:
    defaults = {name: mapping(each).get("default") for name, each in mapping(declared).items()}
    return Whole({name: value_of(value, context) for name, value in (defaults | mapping(given)).items()})
