"""Whether CI runs a command as a document spells it: `make lint`, `cargo fmt --check`, `pytest tests/e2e`."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.evidence.ci import checks, fails, pipeline, reach_path, suites, tools
from claimcheck.evidence.ci.facts import rank
from claimcheck.evidence.ci.follow import typed_at_root
from claimcheck.evidence.ci.gaps import is_harmless
from claimcheck.evidence.ci.mentions import ANY_TOOL
from claimcheck.evidence.ci.questions import doubted, summed
from claimcheck.evidence.ci.recipe import in_repository
from claimcheck.evidence.ci.settings import CONVENTIONS
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Gap, Reach, Sought
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

_FILLERS = ("run", "run-script", ".", "./...", "--")
EVERYDAY = frozenset({"tests", "format", "types"})
_WHOLE = ("--workspace", "--all")


@memo
def expand(tree: Tree, text: str) -> tuple[Command, ...]:
    """Return the command that `text` is when typed at the root, and then all that it starts."""
    return typed_at_root(tree, text).rows()


@memo
def reach_command(tree: Tree, text: str) -> Reach | None:
    """For a command as a document spells it. None if it is no script, target or tool that is known."""
    commands = expand(tree, text)
    if not commands or UNKNOWN in commands[0].program:
        return None
    head, *inner = commands
    call = tools.find(head.argv) if head.tool else None
    if call and call.tool.goals:
        return _of_goals(tree, call, text)
    if head.script:
        return _of_script(tree, head)
    if call and (target := _target(head, call, inner)):
        return _of_task(tree, head, target, inner)
    if call and inner and not head.kinds and len(inner) == 1 and call.tool.tasks:  # `yarn jest`
        head = inner[0]
    return _of_tool(tree, head, text)


def _of_script(tree: Tree, head: Command) -> Reach:
    found = reach_path(tree, head.script)
    wanted = {word for word in head.args if word not in _FILLERS}
    note = f"CI runs {head.script} with other arguments"
    commands = (each if wanted <= set(each.args) else doubted(each, note) for each in found.commands)
    return summed(tree, commands, found.sought) if wanted and found.commands else found


def _target(head: Command, call: Call, inner: list[Command]) -> str:
    """Return the one task that a call of a task runner names, as "make test"."""
    runner = "npm" if call.tool.tasks == "npm" else call.tool.name.split()[0]
    named = [word for word in call.given.operands if word not in _FILLERS and "=" not in word]
    named += call.given.all("-e", "-s") if call.tool.tasks in ("tox", "nox") else []
    if len(named) != 1 or not call.tool.tasks or call.tool.mode == "aliases":
        return ""
    target = f"{runner} {named[0].rpartition(':')[2] if runner == 'hatch' else named[0]}"
    is_own = runner in ("make", "just") or (runner == "npm" and ("run" in head.argv or named == ["test"]))
    return target if is_own or any(target in each.targets for each in inner) else ""


def _of_target(tree: Tree, target: str) -> list[Command]:
    """A target that runs no program has no row of its own, and is known by the call that names it."""
    runner, _, name = target.partition(" ")
    commands = pipeline(tree).commands
    found = [each for each in commands if target in each.targets]
    steps = {each.step for each in found}
    callers = (each for each in commands if each.tool and each.step not in steps and name in each.argv[1:])
    found += [each for each in callers if runner in (each.program, tools.named(each.tool).tasks)]
    # What prepares a check is no verdict.
    judges = {each.step for each in found if set(each.kinds) - {"build"}}
    return [each for each in found if each.step not in judges or set(each.kinds) - {"build"}]


def _is_undefined(tree: Tree, target: str) -> bool:
    runner, _, goal = target.partition(" ")
    name = CONVENTIONS["tasks"].get(runner, "") if runner in ("make", "just", "npm") else ""
    files = (path for path in tree.paths if posixpath.basename(path) == name or path.endswith(".mk"))
    return tree.exists(name) and not any(goal in tree.text(path) for path in files)


def _of_task(tree: Tree, head: Command, target: str, inner: list[Command]) -> Reach | None:
    commands, sought = _of_target(tree, target), Sought(" ".join(head.argv), (target.partition(" ")[2],))
    if not (inner or commands or _is_undefined(tree, target)):
        return None
    own = [each for each in inner if each.kinds or each.script]
    machines = {each.step.machine for each in commands}
    alike = [[each for each in pipeline(tree).commands if _does_alike(one, each)] for one in own]
    # CI may make a target's checks by other commands, but not if it leaves a known tool out.
    if not all(found or one.script or not one.tool for one, found in zip(own, alike, strict=True)):
        alike = []
    others = (not any(each.runs.value for each in commands) and _one_by_one(tree, own)) or [
        doubted(each, f"CI runs {each.program}, but not through that target")
        for each in dict.fromkeys(chain.from_iterable(alike))
        if each.step.machine not in machines
    ]
    if extra := [word for word in head.argv[1:] if (word[:1] == "-" and word != "--") or "=" in word]:
        said = {word for each in pipeline(tree).commands for word in each.argv}
        commands = [
            each if said.issuperset(extra) else doubted(each, "it has other arguments") for each in commands
        ]
    return summed(tree, (*commands, *others), sought)


def _does_all_of(check: Command, other: Command) -> bool:
    """A test runner does so with more options too, if they leave no test out."""
    if check.cwd != other.cwd or check.argv == other.argv:
        return check.cwd == other.cwd
    is_more = check.tool == other.tool and _tokens(check.argv[1:]) <= _tokens(other.argv[1:])
    return is_more and suites.takes_all(other)


def _one_by_one(tree: Tree, own: list[Command]) -> list[Command]:
    """A job that makes each of a target's checks with the same arguments runs it in all but name."""

    def standing(command: Command) -> tuple[int, int]:
        return rank(command.runs), rank(fails(tree, command))

    jobs: dict[int, dict[int, Command]] = {}
    for at, check in enumerate(own):
        for each in sorted(
            (one for one in pipeline(tree).commands if _does_all_of(check, one)), key=standing
        ):
            jobs.setdefault(each.step.machine, {}).setdefault(at, each)
    return [max(best.values(), key=standing) for best in jobs.values() if len(best) == len(own)]


def _does_alike(command: Command, other: Command) -> bool:
    if command.script or other.script:
        return command.script == other.script
    return (command.tool or command.program) == (other.tool or other.program)


def _of_goals(tree: Tree, call: Call, text: str) -> Reach | None:
    named = [word for word in call.given.operands if "=" not in word and word != "clean"]
    wanted = {f"{call.tool.name} {goal}" for goal in named}
    settings = {word for word in call.words if word[:2] in ("-P", "-D")}
    found = []
    for each in pipeline(tree).commands:
        has = {*each.targets, *(f"{call.tool.name} {target.rpartition(':')[2]}" for target in each.targets)}
        if each.tool == call.tool.name and wanted <= has:
            is_same = settings <= set(each.argv) and wanted <= set(each.targets)
            found.append(each if is_same else doubted(each, f"CI runs {call.tool.name} with other arguments"))
    names = (*(goal.rpartition(":")[2] for goal in named), ANY_TOOL)
    return summed(tree, found, Sought(text, names)) if named else None


def _of_tool(tree: Tree, head: Command, text: str) -> Reach | None:
    call = tools.find(head.argv) if head.tool else None
    named = (in_repository(head, word.partition("::")[0]) for word in (call.given.operands if call else ()))
    paths = [path for path in named if path and (tree.exists(path) or tree.is_dir(path))]
    is_whole = call and not call.has((*call.tool.narrows, *call.tool.parts))
    if is_whole and "tests" in head.kinds and len(paths) == 1:
        return reach_path(tree, paths[0])
    if not (name := head.tool or head.program.strip()):  # a path that ends in a slash names no program
        return None
    found = checks.reach_tool(tree, name)
    if not (found.commands or (head.kinds and call)):
        return None
    return summed(
        tree,
        (_with_arguments(tree, head, call, each) for each in found.commands),
        replace(found.sought, what=text),
    )


def _tokens(words: tuple[str, ...]) -> set[str]:
    parts = (part for word in words for part in word.split("="))
    return {_WHOLE[0] if part in _WHOLE else part for part in parts if part not in _FILLERS}


def _covered(tree: Tree, head: Command, call: Call, command: Command, other: Call) -> Iterator[str]:
    """Yield the paths that lie within those which CI gives the tool."""
    roots = [in_repository(command, word) for word in other.given.operands or ["."]]
    for word in call.given.operands:
        path = in_repository(head, word)
        if path and (tree.exists(path) or tree.is_dir(path)):
            yield from (word for root in roots if root == "" or f"{path}/".startswith(f"{root}/"))


def _with_arguments(tree: Tree, head: Command, call: Call | None, command: Command) -> Command:
    """CI must give each argument that the document does. Another part of the suite is another command."""
    other = tools.find(command.argv) if call else None
    missing = _tokens(call.words if call else head.argv[1:]) - _tokens(
        other.words if other else command.argv[1:]
    )
    if call and other:
        wanted, chosen = (each.given.all(*each.tool.parts) for each in (call, other))
        is_less = call.given.has(*_WHOLE) and not other.given.has(*_WHOLE)
        is_other = is_less or (wanted and set(wanted).isdisjoint(chosen))
        if is_other and chosen and UNKNOWN not in "".join(chosen):
            note = f"CI runs {call.tool.name} only for {', '.join(chosen)}"
            return replace(command, reached=Fact(False, replace(command.where, note=note)))
        given = " ".join((*command.argv, *dict(command.env).values()))
        stricter = vocabulary("ci")["stricter"].union(() if other.has(call.tool.checks) else call.tool.checks)
        lacking = [each for each in missing & stricter if each not in given]
        if lacking and UNKNOWN not in " ".join(command.argv):
            note = f"CI runs {call.tool.name} without {min(lacking)}"
            return replace(command, reached=Fact(False, replace(command.where, note=note)))
        if "tests" not in call.tool.kinds:
            missing.difference_update(_covered(tree, head, call, command, other))
        elif not call.given.operands:  # a single file is not the suite
            missing.update(each for each in other.given.operands if suites.suite_of(each) and "*" not in each)
        missing -= vocabulary("ci")["output-options"]
        if wanted and not chosen and call.tool.mode == "all-parts":
            missing -= {*wanted, *call.tool.parts}
    return doubted(command, f"CI runs {command.program} with other arguments") if missing else command


@memo
def reach_parts(tree: Tree, text: str) -> tuple[Reach, ...]:
    """For each check that a command makes, by whatever target or options CI makes it."""
    rows = expand(tree, text)
    entered = {link.path for each in rows if each.kinds for link in each.chain}
    work = (each for each in rows if each.kinds or each.script or not (each.tool or is_harmless(each)))
    own = {(each.argv, each.cwd): each for each in work if not (each.script and each.script in entered)}
    return tuple(
        summed(tree, _made_by(tree, one), Sought(" ".join(one.argv), is_closed=True)) for one in own.values()
    )


def _made_by(tree: Tree, check: Command) -> Iterator[Command]:
    """A linter makes its check with other options too. A test runner's or a script's choose the check."""
    call = tools.find(check.argv) if check.tool else None
    is_fixed = call and not (check.script or "tests" in check.kinds)
    for each in pipeline(tree).commands:
        if each.cwd == check.cwd and _does_alike(check, each):
            found = _with_arguments(tree, check, call, each)
            yield each if is_fixed and found.reached.value is None else found


@memo
def same_checks(tree: Tree, text: str) -> Fact[bool]:
    """Say whether a local command makes each check that a push or pull request does."""
    local = typed_at_root(tree, text)
    own = [each for each in local.commands if each.kinds]
    found = pipeline(tree)
    made = [
        each for each in found.commands if each.runs.value and set(each.kinds) - {"build"} and not each.action
    ]
    # Scans and other side jobs have workflows of their own, and are not what "CI" means here.
    shared = Counter(each.step.workflow for each in made if any(_does_alike(one, each) for one in own))
    main = {path for path, _ in shared.most_common(1)} or {each.step.workflow for each in made}
    wanted = [each for each in made if each.step.workflow in main or not EVERYDAY.isdisjoint(each.kinds)]
    if not (own and wanted):
        return Fact(None, Evidence("", None, f"which checks {text if wanted else 'CI'} makes is not known"))
    lacking = [each for each in wanted if not any(_does_alike(one, each) for one in own)]
    if not lacking:
        is_read = not any(gap.is_wide and _is_gating(gap) for gap in found.gaps)
        note = "CI makes the same checks" if is_read else "CI may make more checks"
        return Fact(is_read or None, replace(wanted[0].where, note=note))
    kinds = {kind for each in own for kind in each.kinds}
    absent = next(
        (each for each in lacking if kinds.isdisjoint(each.kinds) and each.step.workflow in main), None
    )
    is_sure = absent and all(gap.hides == "scripts" for gap in local.gaps)
    where = (absent or lacking[0]).where
    return Fact(False if is_sure else None, replace(where, note=f"CI also {where.note}"))


def _is_gating(gap: Gap) -> bool:
    return gap.within is None or gap.within.runs.value is not False
