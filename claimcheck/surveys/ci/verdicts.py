"""Tests, linters and formatters that a push or pull request runs, and whose verdict goes nowhere."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.evidence import ci, runners
from claimcheck.evidence.ci.tools import kinds_named
from claimcheck.model.ci import Command, Pipeline
from claimcheck.model.gates import IdleCheck
from claimcheck.model.source import Evidence
from claimcheck.surveys.ci.suspects import GATING, is_advisory
from claimcheck.tree.base import Tree

MAX_CHECKS = 60  # of one workflow

# Its output is kept for something else to judge, or it runs in the background for others to talk to.
_PASSED_ON = re.compile(
    r"\$\(|(?<![|])\| ?(?![| ]|tee\b|tail\b|cat\b)|(?<![2&])> ?(?!/dev/null|&)|--output|-o |\bif\b"
    r"|(?<![&>])&\s*+\Z"
)


def lost(tree: Tree, workflow: str, jobs: tuple[str, ...]) -> Iterator[IdleCheck]:
    near = ci.pipeline(tree, workflow, jobs)
    checks = {(each.where, each.counts): each for each in near.commands if _is_check(each)}
    for command in list(checks.values())[:MAX_CHECKS]:
        found = _idle(tree, command)
        if found and not (_is_made_in(tree, near, command) or _is_made_in(tree, ci.pipeline(tree), command)):
            yield found


def _is_check(command: Command) -> bool:
    is_known = command.tool and not GATING.isdisjoint(command.kinds) and "audit" not in command.kinds
    return bool(is_known and command.runs.value)


def _idle(tree: Tree, command: Command) -> IdleCheck | None:
    subject = f"{command.step.job}: {command.tool}"
    cause = command.rewrites or (
        verdict.evidence if (verdict := ci.fails(tree, command)).value is False else None
    )
    if cause is None or is_advisory(tree, command, cause):
        return None
    if command.rewrites:
        note = f"{command.tool} passes whatever it draws or prints: {cause.note}"
        return IdleCheck("snapshots", subject, replace(cause, note=note))
    if "rewrites the files" in cause.note or "only prints" in cause.note:
        line = tree.line(command.where.path, command.where.line)
        is_read = "<(" in line or "$(" in line.partition(command.program)[0]
        return IdleCheck("format", subject, cause) if _is_meant_as_check(command) and not is_read else None
    where = cause if cause == command.counts.evidence else _dropping(tree, command)
    if where is None:
        return None
    reason = f": {cause.note}" if where is cause else ""
    note = f"job {command.step.job} passes when {command.script or command.tool} fails{reason}"
    is_there = (where.path, where.line) == (command.where.path, command.where.line)
    return IdleCheck("lost", subject, replace(where, note=note), None if is_there else command.where)


def _is_meant_as_check(command: Command) -> bool:
    """A build also formats the code that it has just generated."""
    names = (command.step.name, *command.targets[:1])
    is_called_so = any({"format", "lint"}.intersection(kinds_named(name)) for name in names)
    is_called_so |= not command.targets and command.program in command.step.name.lower().split()[:3]
    context = " ".join((*command.targets, command.step.job.replace("build", ""), command.step.name)).lower()
    return is_called_so and not any(word in context for word in ("gen", "build"))


def _dropping(tree: Tree, command: Command) -> Evidence | None:
    """Return the line of shell that drops a status, unless it hands the output on."""
    for shell, index in command.shells:
        if runners.command_fails(tree, shell, index).value is False:
            where = runners.commands(tree, shell).found[index].where
            lines = "\n".join(tree.text(where.path).split("\n")[(where.line or 1) - 1 :][:20])
            line = lines.replace("\\\n", " ").partition("\n")[0]
            is_ignored = "|" in line or "$?" not in (shell.text or tree.text(shell.path))
            return where if is_ignored and not _PASSED_ON.search(line) else None
    return None


def _is_made_in(tree: Tree, found: Pipeline, command: Command) -> bool:
    """A second try, or a run for a report, follows or precedes the one that counts."""
    folders = {word for word in command.argv if "tests" in command.kinds and tree.is_dir(word.rstrip("/"))}
    alike = (each for each in found.commands if (each.tool, each.cwd) == (command.tool, command.cwd))
    rivals = (each for each in alike if folders <= set(each.argv) and each.runs.value is not False)
    calls = {(each.chain, each.counts): each for each in rivals}
    return any(ci.fails(tree, each, mismatch=True).value is not False for each in calls.values())
