"""What CI runs, when, and whether it can fail: one table, read from each provider's files and all they call.

A question first finds a thing (`reach_path`, `checks.reach_kind`, `places.reach_job`...), and so has the
answer for an ordinary push or pull request. `ask` then answers for any other occasion. "No" is said only
when nothing unread could run the thing.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from claimcheck.cache.remember import memo
from claimcheck.evidence.ci.facts import both
from claimcheck.evidence.runners import command_fails
from claimcheck.model.ci import CheckKind, Command, Pipeline, Reach, Sought
from claimcheck.model.source import Fact
from claimcheck.model.when import When
from claimcheck.tree.base import Tree

if TYPE_CHECKING:
    from claimcheck.inventory.settings.floors import Floor

FOLDER = ".github/workflows"
GITLAB = ".gitlab-ci.yml"


@memo
def pipeline(tree: Tree, only: str = "", jobs: tuple[str, ...] = ()) -> Pipeline:
    """Return every workflow, or `only` one, and the commands that they reach, short of the CTests' own.

    With `jobs`, only those are read.
    """
    from claimcheck.evidence.ci.table import read_pipeline

    return read_pipeline(tree, [only] if only else workflow_paths(tree), jobs)


def workflow_paths(tree: Tree) -> list[str]:
    names = (name for name in tree.children(FOLDER)[1] if name.endswith((".yml", ".yaml")))
    return [f"{FOLDER}/{name}" for name in names] + [GITLAB] * tree.exists(GITLAB)


@memo
def workflow_titles(tree: Tree) -> dict[str, str]:
    """Return the `name` of each workflow, without reading its jobs."""
    from claimcheck.evidence.ci.places import title_of

    return {path: title_of(tree, path) for path in workflow_paths(tree)}


def pipelines_naming(tree: Tree, path: str, words: tuple[str, ...] = ()) -> list[Pipeline]:
    """Read only the workflows that lead to a script by name, and that hold one of `words` if any is given.

    This is far quicker than reading all, and cannot show a "no".
    """
    from claimcheck.evidence.ci.mentions import leads_to, named_in

    held = (one for one in workflow_paths(tree) if not words or any(named_in(tree, (one,), w) for w in words))
    return [pipeline(tree, each) for each in held if leads_to(tree, each, path)]


def fails(tree: Tree, command: Command, mismatch: bool = False) -> Fact[bool]:
    """Say whether a command's failure turns its build red. `mismatch` means a snapshot that differs."""
    answer = command.counts
    if command.rewrites:
        answer = both(answer, Fact(False if mismatch else None, command.rewrites))
    for shell, index in command.shells:
        if answer.value is not False:
            passed_on = command_fails(tree, shell, index)
            if passed_on.value is False and command.step.read_later:
                passed_on = Fact(None, command.step.read_later)
            answer = both(answer, passed_on)
    return answer


def blocks(tree: Tree, command: Command) -> Fact[bool]:
    """Say whether a push or pull request runs a command, and its failure turns that build red."""
    return command.runs if command.runs.value is False else both(command.runs, fails(tree, command))


def reach(tree: Tree, commands: Iterable[Command], what: str, names: Iterable[str] | None = ()) -> Reach:
    """Sum up any selection of the pipeline's commands.

    An unread program that mentions `names` may run it too. With None, no other command is meant.
    """
    from claimcheck.evidence.ci.questions import summed

    return summed(tree, commands, Sought(what, tuple(names or ()), is_closed=names is None))


def ask(tree: Tree, found: Reach, when: When) -> Reach:
    """Answer for another occasion. An answer that rests on no search of the table stays as it is."""
    from claimcheck.evidence.ci.questions import summed

    return summed(tree, found.commands, found.sought, when) if found.commands or found.sought.what else found


@memo
def reach_path(tree: Tree, path: str) -> Reach:
    """For a script, a test file, a folder or a glob of them, or a workflow."""
    from claimcheck.evidence.ci import paths, places

    return places.of_workflow(tree, path) if path in workflow_paths(tree) else paths.of_path(tree, path)


@memo
def reach_floors(tree: Tree, floors: tuple[Floor, ...]) -> Reach:
    """For the commands that apply any of these coverage floors. One that its tool ignores does not block."""
    from claimcheck.evidence.ci.coverage import of_floors

    return of_floors(tree, floors)


def known_tools() -> dict[str, tuple[CheckKind, ...]]:
    """Return the names of the tools that check something, with their kinds."""
    from claimcheck.evidence.ci.tools import with_kinds

    return with_kinds()
