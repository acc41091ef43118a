"""Jobs, their matrices and their scripts."""

from __future__ import annotations

import re
from itertools import islice, product

from msgspec.structs import replace

from claimcheck.evidence.ci import GITLAB, machines, powershell
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.ci.follow import Follower, step_itself
from claimcheck.evidence.ci.gitlab import rules
from claimcheck.evidence.ci.gitlab.conditions import Variables
from claimcheck.evidence.ci.gitlab.documents import Configuration, Value
from claimcheck.evidence.ci.gitlab.rules import Occasion
from claimcheck.evidence.ci.occasions import on_event
from claimcheck.evidence.ci.recipe import Recipe
from claimcheck.evidence.ci.settings import strings
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Gap, Start, Step
from claimcheck.model.source import Evidence, Fact
from claimcheck.model.when import When

MAX_LEGS = 200  # GitLab's own limit

_VARIABLE = re.compile(r"\$\{?(\w++)\}?")
_PRESET = {"CI": "true", "GITLAB_CI": "true", "CI_PROJECT_DIR": ROOT}

Outcome = tuple[Start, bool | None, Evidence]  # and whether a failure counts, with the line that says so


def read(follower: Follower) -> None:
    configuration = Configuration(follower.tree, GITLAB)
    jobs, top = configuration.jobs(), configuration.top
    occasions = rules.occasions(configuration, jobs)
    if listed := configuration.flattened(top.get("workflow").get("rules")):
        where, variables = top.get("workflow").where("the pipeline"), _variables(top, {})
        for at, each in enumerate(occasions):
            start = rules.by_rules(follower.tree, listed, each.start, variables | each.variables, where)[0]
            occasions[at] = replace(each, start=start)
    manual = sorted((job for job in jobs.values() if "manual" in str(job.data)), key=configuration.stage_of)
    blockers = [_blocker(follower, configuration, manual, each) for each in occasions]
    for name, job in jobs.items():
        # A job with `needs` does not wait for the stages before it.
        stage = 0 if "needs" in job.fields else configuration.stage_of(job)
        held = [each if each and configuration.stage_of(each) < stage else None for each in blockers]
        own = [replace(each, waits=one) for each, one in zip(occasions, held, strict=True)]
        for leg in _legs(job.get("parallel").get("matrix")):
            if (machine := follower.new_machine(job.where(""))) is not None:
                step = Step(
                    runs=Fact(True, job.where("")), workflow=GITLAB, job=name, name=name, machine=machine
                )
                _job(follower, configuration, job, replace(step, leg=tuple(leg.items())), own)
    follower.gaps += configuration.gaps


def _blocker(
    follower: Follower, configuration: Configuration, manual: list[Value], occasion: Occasion
) -> Value | None:
    """Return the first manual job that is not allowed to fail. The pipeline stops at its stage."""
    for job in manual if occasion.start.runs.value else ():
        variables = _variables(job, _inherited(configuration.top, job))
        start, counts, _ = _outcome(follower, configuration, job, occasion, dict(variables))
        if start.event != occasion.start.event and start.runs.value and counts and not start.paths:
            return job
    return None


def _expanded(text: str, variables: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda name: variables.get(name[1], UNKNOWN), text)[:10_000]


def _variables(holder: Value, known: dict[str, str]) -> dict[str, str]:
    found = dict(known)
    for name, value in holder.get("variables").fields.items():
        data = value.get("value").data if value.fields else value.data
        found[name] = _expanded(
            str(data).lower() if isinstance(data, bool) else str(data or ""), _PRESET | found
        )
    return found


def _inherited(top: Value, job: Value) -> dict[str, str]:
    kept = job.get("inherit").get("variables").data
    given = _variables(top, {})
    return {name: given[name] for name in given if kept in (None, True) or name in strings(kept)}


def _set_by_rules(configuration: Configuration, job: Value) -> dict[str, str]:
    """Such a variable differs from one pipeline to the next."""
    holders = (configuration.top.get("workflow"), job)
    listed = (rule for each in holders for rule in configuration.flattened(each.get("rules")))
    return {name: UNKNOWN for rule in listed for name in rule.get("variables").fields}


def _in_request(configuration: Configuration, own: Outcome, of_branch: Outcome) -> Outcome:
    """A merge request that has no pipeline of its own shows that of its branch."""
    start, counts, line = of_branch
    if own[0].runs.value is not False or not start.runs.value or start.event != "push":
        return own
    runs = start.runs
    if configuration.has_request_pipelines:
        runs = Fact(
            None, replace(runs.evidence, note="it runs for the branch, and not for the merge request")
        )
    return replace(start, event="pull_request", branches=("**",), runs=runs), counts, line


def _legs(matrix: Value) -> list[dict[str, str]]:
    axes = (
        {name: [str(each.data) for each in axis.items or [axis]] for name, axis in entry.fields.items()}
        for entry in matrix.items
    )
    legs = (dict(zip(entry, values, strict=True)) for entry in axes for values in product(*entry.values()))
    return list(islice(legs, MAX_LEGS)) or [{}]


def _doubted(start: Start, where: Evidence) -> Start:
    return replace(start, runs=both(start.runs, Fact(None, where)))


def _outcome(
    follower: Follower, configuration: Configuration, job: Value, occasion: Occasion, own: Variables
) -> Outcome:
    start, variables, deciding = occasion.start, own | occasion.variables, job
    lenient: object = job.get("allow_failure").data
    if "rules" in job.fields:
        listed = configuration.flattened(job.get("rules"))
        start, rule = rules.by_rules(
            follower.tree, listed, start, variables, job.get("rules").where("the job")
        )
        if rule is None and any({"when", "allow_failure"} & each.fields.keys() for each in listed):
            start = _doubted(start, job.get("rules").where("which rule applies is not known"))
        deciding = Value(None, job.path, job.line, fields=job.fields | (rule.fields if rule else {}))
        lenient = deciding.get("allow_failure").data
    else:
        start = rules.by_policy(job, start, variables, "rules" in configuration.top.get("workflow").fields)
    when = deciding.get("when")
    if "(unread)" in job.fields:
        start = _doubted(start, job.get("extends").where("extends a job that is not read"))
    if awaited := configuration.manual_need(job):
        start = _doubted(start, awaited.where("it needs a job that may wait to be started by hand"))
    if when.data == "manual":
        if lenient is None and when is job.fields.get("when"):  # but not if a rule makes it manual
            lenient = True
        start = replace(
            start, event="manual", runs=both(start.runs, Fact(True, when.where("is started by hand")))
        )
    elif when.data in ("on_failure", "never"):
        start = replace(start, runs=Fact(False, when.where(f"the job has `when: {when.data}`")))
    elif occasion.waits:
        where = occasion.waits.where("the pipeline waits here to be started by hand")
        start = replace(start, event="manual", runs=both(start.runs, Fact(True, where)))
    # With `exit_codes`, it depends on how the command fails.
    counts = None if isinstance(lenient, dict) else lenient is not True
    return start, counts, deciding.get("allow_failure").where("the job is allowed to fail")


def _job(
    follower: Follower, configuration: Configuration, job: Value, step: Step, occasions: list[Occasion]
) -> None:
    variables = _variables(job, _inherited(configuration.top, job)) | _set_by_rules(configuration, job)
    variables |= dict(step.leg)
    step = machines.on_runner(step, [_expanded(tag, variables) for tag in strings(job.get("tags").data)])
    if image := job.get("image").get("name").data or job.get("image").data:
        step = machines.in_container(step, _expanded(str(image), variables))
    outcomes = [_outcome(follower, configuration, job, each, dict(variables)) for each in occasions]
    at = [each.start.event for each in occasions].index("pull_request")
    outcomes[at] = _in_request(configuration, outcomes[at], outcomes[at - 1])
    # A job that may fail in some pipelines and not in others has a row for each sort.
    for counts in dict.fromkeys(counts for start, counts, _ in outcomes if start.runs.value is not False) or [
        True
    ]:
        starts = tuple(start for start, own, _ in outcomes if own is counts or start.runs.value is False)
        line = next((line for _, own, line in outcomes if own is counts), job.where(""))
        where, runs = job.where(f"step {step.job}"), on_event(starts, When(), job.where("is never started"))
        parent = step_itself(replace(step, starts=starts, runs=runs), where, ROOT)
        env = tuple((_PRESET | variables).items())
        parent = replace(parent, env=env, counts=Fact(counts, line), chain=(runs.evidence, where))
        _scripts(follower, configuration, job, parent)


def _scripts(follower: Follower, configuration: Configuration, job: Value, parent: Command) -> None:
    follower.commands.append(parent)
    if not {"trigger", "run", "(unread)"}.isdisjoint(job.fields):
        follower.follow(parent, Gap(job.where("starts a pipeline or steps that are not read")))
    for keys, counts in ((("before_script", "script"), True), (("after_script",), False)):
        if lines := [line for key in keys for line in configuration.flattened(job.get(key))]:
            text, where = _one_script(lines)
            # GitLab or the project's settings may set these, which the shell would take to be unset.
            outside = {name: UNKNOWN for name in _VARIABLE.findall(text) if name.isupper()}
            recipe: Recipe | Gap = Recipe(text, where, ("-o", "pipefail"))
            recipe = powershell.recipe(text, where, "pwsh") if parent.step.os == "windows" else recipe
            if isinstance(recipe, Recipe):
                env = tuple((outside | dict(parent.env)).items())
                recipe = replace(recipe, flags=("-e", *recipe.flags), env=env, counts=counts)
            follower.follow(parent, recipe)


def _one_script(lines: list[Value]) -> tuple[str, Evidence]:
    """One shell runs all the lines. The last ones that follow each other keep their numbers."""
    first = len(lines) - 1
    while (
        first
        and lines[first - 1].path == lines[first].path
        and 0 < lines[first].start - lines[first - 1].start < 100
    ):
        first -= 1
    text = "".join(f"{str(line.data).rstrip()}\n" for line in lines[:first])
    start = lines[first].start - text.count("\n")
    for line in lines[first:]:
        text += "\n" * (line.start - start - text.count("\n")) + f"{str(line.data).rstrip()}\n"
    return text, Evidence(lines[first].path, start, "")
