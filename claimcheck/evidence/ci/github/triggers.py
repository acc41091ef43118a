"""Which events start a workflow, and which of them a job or step survives."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from claimcheck.config.yaml_nodes import Yaml
from claimcheck.evidence.ci import branches
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.ci.github.expressions import OURS, Context, Whole, holds, value_of
from claimcheck.evidence.ci.occasions import EVENT_NAMES
from claimcheck.evidence.ci.settings import CONVENTIONS, mapping, strings
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Event, Start
from claimcheck.model.source import Evidence, Fact

Starts = tuple[Start, ...]

CHANGED = "(changed)"  # in a context: `steps` and `needs` as they are when every path filter matches
NAMES = "(events)"  # in a context: what the workflow calls each event

MAX_STARTS = 40

_GITHUB = CONVENTIONS["github"]
_EVENTS: dict[str, Event] = _GITHUB["events"]
_FILTER_ACTIONS = ("paths-filter", "changed-files")
_REFS: dict[str, str] = _GITHUB["refs"]
_BRANCH = re.compile(r"(?:'refs/heads/|(?:ref_name|base_ref|base\.ref) [!=]= ')([\w./-]++)'")
_PART_OF_BRANCH = re.compile(
    r"(?i)(?:with|contains)\([^()]{0,80}\bgithub\.(?:ref|base_ref)(?![^()]{0,20}refs/tags)"
)
# A step that is skipped only when an earlier one says so, as for a change to the documents.
_UNLESS_TOLD = re.compile(r"(?<![!\w.])(?:(?:needs|steps)\.[\w-]++\.outputs|env)\.[\w-]++ *+!= *+'true'")
_EVERYDAY = _GITHUB["everyday"]["context"] | {"repository": OURS, "repository_owner": OURS}
_EVERYDAY_EVENT = _GITHUB["everyday"]["event"]
_OWN_BRANCH = {"head": {"repo": {"full_name": OURS, "fork": False}}}
_EVERYDAY_PULL_REQUEST = _GITHUB["everyday"]["pull_request"] | _OWN_BRANCH


class NoInputs(Whole):
    """The `inputs` of a workflow that is not called: there are none, unless it is started by hand."""


def triggers(on: Any) -> dict[str, Any]:
    return on if isinstance(on, dict) else dict.fromkeys(strings(on))


def event_names(on: dict[str, Any]) -> dict[str, str]:
    names: dict[str, str] = {_EVENTS[name]: name for name in sorted(on, reverse=True) if name in _EVENTS}
    return names | {"tag": "push", "other": UNKNOWN if len(on) > 1 else "".join(on)}


def starts_of(path: str, document: Yaml, on: dict[str, Any]) -> Starts:
    found: list[Start] = []
    for name, settings in on.items():
        if name != "workflow_call":
            event = _EVENTS.get(name, "other")
            found += _starts(event, settings, Evidence(path, document.line("on", name), f"runs on {name}"))
    return tuple(found[:MAX_STARTS])


def _starts(event: Event, data: Any, where: Evidence) -> Iterator[Start]:
    settings, start = mapping(data), Start(event, Fact(True, where))
    if event == "schedule":
        for line in map(mapping, data if isinstance(data, list) else [None]):
            yield replace(start, cron=f"{line.get('cron', '')} {line.get('timezone', '')}".strip())
        return
    has = {key.removesuffix("-ignore") for key in settings}
    if event == "push" and ("tags" in has or "branches" not in has):
        if branches.examples(_filter(settings, "tags")):
            yield replace(start, event="tag", branches=_filter(settings, "tags"))
        if "tags" in has and "branches" not in has:
            return
    if event == "pull_request" and {"opened", "synchronize"}.isdisjoint(
        strings(settings.get("types", "opened"))
    ):
        note = f"runs only when a pull request is {' or '.join(strings(settings['types']))}"
        start = replace(start, runs=Fact(None, replace(where, note=note)))
    if event in ("push", "pull_request"):
        paths = (_filter(settings, "paths"),) if "paths" in has else ()
        start = replace(start, branches=_filter(settings, "branches"), paths=paths * (paths != (("**",),)))
    yield start


def _filter(settings: dict[str, Any], key: str) -> tuple[str, ...]:
    return branches.filter_of(strings(settings.get(key)), strings(settings.get(f"{key}-ignore")))


def surviving(starts: Starts, condition: Any, context: Context, where: Evidence) -> Starts:
    """Apply an `if`. The note of `where` says whose it is."""
    if condition is None:
        return starts
    left = []
    for whole in starts:
        for start, branch in (
            _by_branch(whole, str(condition)) if len(starts) < MAX_STARTS else [(whole, UNKNOWN)]
        ):
            answer, is_filtered = _holds(start, branch, condition, context)
            if answer is not True:
                how = "is skipped" if answer is False else "runs only under a condition"
                note = f"{where.note} {how} on {EVENT_NAMES[start.event]}"
                start = replace(start, runs=both(start.runs, Fact(answer, replace(where, note=note))))
            left.append(replace(start, paths=(*start.paths, (UNKNOWN,))) if is_filtered else start)
    return tuple(left)


def _by_branch(start: Start, condition: str) -> list[tuple[Start, str]]:
    """Split an event into the branches that a condition names and all others."""
    names = _BRANCH.findall(condition) + (
        list(branches.MAIN_LINES[:2]) if "default_branch" in condition else []
    )
    if start.event == "schedule":  # it runs on the default branch
        return [(start, next((name for name in names if name in branches.MAIN_LINES), UNKNOWN))]
    if start.event not in ("push", "pull_request") or start.runs.value is False or not names:
        only = branches.examples(start.branches)
        return [(start, only[0] if tuple(only) == start.branches[:1] else UNKNOWN)]
    named = [name for name in dict.fromkeys(names) if branches.passes(start.branches, name)]
    rest = (*start.branches, *(f"!{name}" for name in named))
    other = UNKNOWN if _PART_OF_BRANCH.search(condition) else branches.OTHER
    found = [(replace(start, branches=(name,)), name) for name in named]
    return found + ([(replace(start, branches=rest), other)] if branches.examples(rest) else [])


def _holds(start: Start, branch: str, condition: Any, context: Context) -> tuple[bool | None, bool]:
    """Return the answer, and whether it rests on which files changed."""
    name, is_pull = context[NAMES].get(start.event, UNKNOWN), start.event == "pull_request"
    ref = _REFS.get(start.event, "refs/heads/") if name != "pull_request_target" else "refs/heads/"
    tag = re.split(r"[*?+\[]", start.branches[0])[0] * (start.event == "tag" and len(start.branches) == 1)
    ref_name = branch if ref == "refs/heads/" else tag + UNKNOWN
    default = branch if branch in (*branches.MAIN_LINES, UNKNOWN) else branches.MAIN_LINES[0]
    event = {"schedule": start.cron or None, "pull_request": {"base": {"ref": branch}} if is_pull else None}
    github = context["github"] | {
        "event_name": name,
        "ref": ref + ref_name,
        "ref_name": ref_name,
        "ref_type": {"refs/tags/": "tag", "refs/": UNKNOWN}.get(ref, "branch"),
        "base_ref": branch if is_pull else "",
        "head_ref": UNKNOWN if is_pull else "",
        "event": event if start.event not in ("other", "chained") else {},
    }
    if isinstance(context.get("inputs"), NoInputs):
        inputs = {} if start.event == "manual" else context["inputs"]
        context, github["event"] = context | {"inputs": inputs}, github["event"] | {"inputs": inputs}
    if (answer := holds(condition, context | {"github": github})) is not None:
        return answer, False
    usual = github["event"] | _EVERYDAY_EVENT | {"repository": {"fork": False, "default_branch": default}}
    usual |= {"pull_request": _EVERYDAY_PULL_REQUEST | {"base": {"ref": branch}}} if is_pull else {}
    context = context | {
        "github": github | _EVERYDAY | {"event": usual, "head_ref": branches.OTHER * is_pull}
    }
    if holds(condition, context):
        return True, False
    untold = _UNLESS_TOLD.sub("true", str(condition))
    is_filtered = bool(holds(untold, context) or holds(condition, context | context.get(CHANGED, {})))
    return is_filtered or None, is_filtered


def with_needs(context: Context, jobs: dict[str, dict[str, Any]], name: str, sure: set[str]) -> Context:
    """A step or a job that decides whether a change needs the work is a filter like the workflow's own.

    The jobs in `sure` are never skipped, and are taken to pass.
    """
    plain, changed = {}, {}
    for need in strings(jobs[name].get("needs")):
        job = jobs.get(need, {})
        known = {"steps": _filter_steps(job)}
        outputs = {key: value_of(text, known) for key, text in mapping(job.get("outputs")).items()}
        # An output that its job does not declare is empty. Those of a called workflow are not read.
        declared = {} if "uses" in job else Whole(dict.fromkeys(outputs, UNKNOWN))
        plain[need] = {"outputs": declared} | ({"result": "success"} if need in sure else {})
        changed[need] = plain[need] | {"outputs": outputs}
    return context | {"needs": plain, CHANGED: {"needs": changed, "steps": _filter_steps(jobs[name])}}


def _filter_steps(job: dict[str, Any]) -> dict[str, Any]:
    found = {}
    for step in map(mapping, job["steps"] if isinstance(job.get("steps"), list) else ()):
        if str(step.get("uses")).partition("@")[0].endswith(_FILTER_ACTIONS):
            names = re.findall(r"(?m)^([\w-]++):", str(mapping(step.get("with")).get("filters")))
            found[str(step.get("id"))] = {"outputs": dict.fromkeys([*names, "any_changed"], "true")}
        elif "true" in (text := str(step.get("run"))) and "GITHUB_OUTPUT" in text:
            names = re.findall(r"(?<![\w-])([\w-]++)=(?:true|\$(?!\{\{))", text)
            found[str(step.get("id"))] = {"outputs": dict.fromkeys(names, "true")}
    return found
