"""The pipelines that GitLab starts, and which of them a job is in: `rules`, `only`, `except` and `when`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from claimcheck.evidence.ci import branches
from claimcheck.evidence.ci.facts import all_of, both, negated, one_of
from claimcheck.evidence.ci.gitlab.conditions import Variables, holds, matches
from claimcheck.evidence.ci.gitlab.documents import Configuration, Value
from claimcheck.evidence.ci.occasions import EVENT_NAMES
from claimcheck.evidence.ci.settings import CONVENTIONS, mapping, strings
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Event, Start
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

MAX_BRANCHES = 8

_SET = f"some {UNKNOWN}"  # a variable that has a value, which is not known
_SOURCES: dict[Event, str] = {"pull_request": "merge_request_event", "schedule": "schedule", "manual": "web"}
_KEYWORDS: dict[Event, list[str]] = CONVENTIONS["gitlab"]["keywords"]
_NAMED_BRANCH = re.compile(r"(?:BRANCH|REF_NAME|BRANCH_NAME)\}? ?[!=]= ?\\?[\"']([\w./-]++)")


class Occasion(Struct, frozen=True):
    """One kind of pipeline, with the variables that GitLab sets in it."""

    start: Start
    variables: Variables
    waits: Value | None = None  # a manual job that holds up the one at hand


def occasions(configuration: Configuration, jobs: dict[str, Value]) -> list[Occasion]:
    refs = (ref for job in jobs.values() for key in ("only", "except") for ref in _refs(job.get(key).data))
    keywords = {word for words in _KEYWORDS.values() for word in words}
    names = _NAMED_BRANCH.findall(str(configuration.top.data))
    names += (ref for ref in refs if ref[:1] != "/" and ref not in keywords)
    main = next((name for name in branches.MAIN_LINES if name in names), branches.MAIN_LINES[0])
    named = list(dict.fromkeys((main, *names)))[:MAX_BRANCHES]
    where = Evidence(configuration.top.path, 1, "")

    def occasion(event: Event, branch: str | None, patterns: tuple[str, ...] = ("**",)) -> Occasion:
        is_request = event == "pull_request"
        runs = Fact(True, replace(where, note=f"runs on {EVENT_NAMES[event]}"))
        if event == "schedule":
            runs = Fact(None, replace(where, note="its schedules are kept outside the repository"))
        variables: Variables = {
            "CI_PIPELINE_SOURCE": _SOURCES.get(event, "push"),
            "CI_DEFAULT_BRANCH": main,
            "CI_COMMIT_BRANCH": branch,
            "CI_COMMIT_REF_NAME": branch or (branches.OTHER if is_request else _SET),
            "CI_COMMIT_TAG": _SET if event == "tag" else None,
            "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": main if is_request else None,
            "CI_OPEN_MERGE_REQUESTS": _SET if is_request else None,
            **dict.fromkeys(("CI_MERGE_REQUEST_ID", "CI_MERGE_REQUEST_IID"), _SET if is_request else None),
            **dict.fromkeys(("CI_COMMIT_MESSAGE", "CI_COMMIT_TITLE"), UNKNOWN),
        }
        return Occasion(Start(event, runs, patterns), variables)

    return [
        *(occasion("push", name, (name,)) for name in named),
        occasion("push", branches.OTHER, branches.filter_of([], named)),
        *(occasion(event, None) for event in ("pull_request", "tag")),
        *(occasion(event, main) for event in ("schedule", "manual")),
    ]


def _refs(policy: Any) -> list[str]:
    return [
        ref.partition("@")[0] for ref in strings(policy.get("refs") if isinstance(policy, dict) else policy)
    ]


def _with(start: Start, answer: bool | None, where: Evidence) -> Start:
    how = "is left out" if answer is False else "runs only under a condition"
    note = f"{where.note} {how} on {EVENT_NAMES[start.event]}"
    return start if answer else replace(start, runs=both(start.runs, Fact(answer, replace(where, note=note))))


def _paths(changes: Any) -> tuple[tuple[str, ...], ...]:
    patterns = tuple(strings(changes.get("paths") if isinstance(changes, dict) else changes))
    return ((UNKNOWN,) if "$" in "".join(patterns) else patterns,) if patterns else ()


def by_rules(
    tree: Tree, rules: list[Value], start: Start, variables: Variables, where: Evidence
) -> tuple[Start, Value | None]:
    """The first rule that matches decides. Return it too, unless several may."""
    outcomes: list[tuple[bool, Value | None]] = []
    for rule, answer in _matching(tree, rules, variables):
        is_in = rule.get("when").data != "never"
        if "changes" in rule.fields and answer:
            if not is_in or outcomes:  # other changes get past it
                start = replace(start, paths=(*start.paths, (UNKNOWN,)))
                continue
            start = replace(start, paths=(*start.paths, *_paths(rule.get("changes").data)))
        outcomes.append((is_in, rule))
        if answer:
            break
    else:
        outcomes.append((False, None))
    answers = {is_in for is_in, _ in outcomes}
    first = outcomes[0][1]
    start = _with(
        start, answers.pop() if len(answers) == 1 else None, first.where(where.note) if first else where
    )
    effects = {str((rule.get("when").data, rule.get("allow_failure").data)) for _, rule in outcomes if rule}
    is_alike = len(effects) == 1
    return start, first if is_alike else None


def _matching(tree: Tree, rules: list[Value], variables: Variables) -> Iterator[tuple[Value, bool | None]]:
    for rule in rules:
        answers = [holds(str(rule.get("if").data), variables)] if "if" in rule.fields else []
        if "exists" in rule.fields:
            globs = strings(rule.get("exists").data)
            is_plain = not re.search(r"[${]", "".join(globs))
            answers.append(any(tree.glob(glob) for glob in globs) if is_plain else None)
        if (answer := all_of(*answers, bool(rule.fields) or None)) is not False:
            yield rule, answer


def by_policy(job: Value, start: Start, variables: Variables, has_workflow: bool) -> Start:
    """Without `rules`, a job is in every pipeline but a merge request's, unless `workflow` has rules."""
    only, but = job.get("only"), job.get("except")
    refs = _refs(only.data) or ([] if has_workflow else ["branches", "tags"])
    answers = [_has_ref(refs, start, variables)] if refs else []
    if listed := strings(mapping(only.data).get("variables")):
        answers.append(one_of(*(holds(each, variables) for each in listed)))
    start = _with(start, all_of(*answers), only.where("the job"))
    excluded = [holds(each, variables) for each in strings(mapping(but.data).get("variables"))]
    excluded.append(_has_ref(_refs(but.data), start, variables))
    start = _with(start, negated(one_of(*excluded)), but.where("the job"))
    ignored = ((UNKNOWN,),) if "changes" in but.fields else ()
    return replace(start, paths=(*start.paths, *_paths(only.get("changes").data), *ignored))


def _has_ref(refs: list[str], start: Start, variables: Variables) -> bool | None:
    name = variables["CI_COMMIT_REF_NAME"] or "" if start.event != "pull_request" else ""
    own = (*_KEYWORDS[start.event], name)
    return one_of(*(ref in own or (ref[:1] == "/" and bool(name) and matches(ref, name)) for ref in refs))
