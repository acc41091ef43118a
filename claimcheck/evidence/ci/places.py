"""Jobs and workflows, by any name under which people know them."""

from __future__ import annotations

import posixpath
import re
from contextlib import suppress

from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import GITLAB, occasions, pipeline, workflow_titles
from claimcheck.evidence.ci.questions import summed
from claimcheck.evidence.ci.settings import may_hold
from claimcheck.model.ci import Pipeline, Reach, Sought
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

_TITLE = re.compile(r"(?m)^name: ([^#\n]++)")
_DULL = frozenset({"the", "ci", "workflow", "job", "yml", "yaml", "github", "actions"})


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z0-9]++", text.lower()) if word not in _DULL}


def _within(tree: Tree, found: Pipeline, name: str) -> Reach | None:
    titles = workflow_titles(tree)
    commands = [each for each in found.commands if occasions.is_within(each.step, each.chain, name, titles)]
    machines = {each.step.machine for each in commands}
    wide = (gap for gap in found.gaps if gap.is_wide)
    gaps = (gap for gap in wide if gap.within and gap.within.step.machine in machines)
    return summed(tree, commands, Sought(name, gaps=tuple(gaps), is_place=True)) if commands else None


def title_of(tree: Tree, path: str) -> str:
    with suppress(Unreadable):
        return "".join(_TITLE.findall(tree.text(path))[:1]).strip("'\" \r")
    return ""


def _table_of(tree: Tree, path: str) -> Pipeline:
    """The others are read only if they may call it."""
    return pipeline(tree) if "workflow_call" in tree.text(path) else pipeline(tree, path)


def of_workflow(tree: Tree, path: str) -> Reach:
    found = _table_of(tree, path)
    if reach := _within(tree, found, path):
        return reach
    unread = [gap.evidence for gap in found.gaps if gap.evidence.path == path]
    runs = Fact(None if unread else False, [*unread, Evidence(path, None, "no event starts a job of it")][0])
    return Reach(runs, runs, (runs.evidence,))


def _has(tree: Tree, path: str, word: str) -> bool:
    return word in path.lower() or may_hold(tree, path, f"(?i){word}")


@memo
def reach_job(tree: Tree, name: str) -> Reach | None:
    """For a job or a workflow. A name that fits nothing exactly may hold some words of just one's name."""
    titles, said = workflow_titles(tree), _words(name)
    if paths := [path for path in titles if posixpath.basename(path) == posixpath.basename(name)]:
        return of_workflow(tree, paths[0])
    paths = [path for path in titles if path == GITLAB or all(_has(tree, path, word) for word in said)]
    if not paths:
        return None
    found = _table_of(tree, paths[0]) if len(paths) == 1 else pipeline(tree)
    if (exact := _within(tree, found, name)) or not said or name.endswith((".yml", ".yaml")):
        return exact
    paths = [path for path in paths if said <= _words(f"{posixpath.basename(path)} {titles[path]}")]
    steps = (each.step for each in found.commands)
    jobs = {(step.workflow, step.job) for step in steps if said <= _words(f"{step.job} {step.title}")}
    if len(paths) == 1:
        return of_workflow(tree, paths[0])
    return _within(tree, found, jobs.pop()[1]) if len(jobs) == 1 and not paths else None
