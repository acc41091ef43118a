"""Comparisons that claimcheck makes itself: `claimcheck run LANE` and `claimcheck diff`."""

from __future__ import annotations

from msgspec.structs import replace

from claimcheck.config.lanes import LaneConfig
from claimcheck.config.load import load_config
from claimcheck.config.yaml_nodes import read_yaml
from claimcheck.evidence.ci import callers, ctests, pipeline, reach
from claimcheck.evidence.ci.facts import any_of
from claimcheck.evidence.ci.recipe import Options, in_repository, options
from claimcheck.evidence.cmake import registrations
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.model.behaviour import UNKNOWN, Behaviour, FailsOn, Tolerance
from claimcheck.model.ci import Command
from claimcheck.model.corpus import Scene
from claimcheck.model.gates import Runner
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree
from claimcheck.tree.repository import CONFIG_NAME

_TOLERANCES = ("--tolerance", "--rgb-tolerance", "--alpha-tolerance")
_VALUED = frozenset(
    {"-C", "--format", "--color", "--shard", "--diff-out", *_TOLERANCES}
    | {"--max-raw-differing-pixels", "--allowed-raw-diff-rect"}
)
_METRIC = "per-channel delta"


def _call(command: Command, verb: str) -> Options | None:
    given = options(command.argv[1:], _VALUED)
    return given if command.program == "claimcheck" and given.operands[:1] == [verb] else None


def lane_runners(tree: Tree) -> list[Runner]:
    return [_lane_runner(tree, name, lane) for name, lane in load_config(tree).lanes.items()]


def _lane_runner(tree: Tree, name: str, lane: LaneConfig) -> Runner:
    line = read_yaml(CONFIG_NAME, tree.text(CONFIG_NAME)).line("lanes", name)
    where = Evidence(CONFIG_NAME, line, f"lane {name}")
    scenes = next((corpus.scenes for corpus in corpora(tree) if corpus.name == lane.corpus), ())

    def behaviour(command: Command) -> Behaviour | None:
        given = _call(command, "run")
        if given is None or given.operands[1:2] != [name]:
            return None
        return _lane_behaviour(lane, where, scenes, given.operands[2:] + [UNKNOWN] * given.has("--shard"))

    steps = [(command, found) for command in pipeline(tree).commands if (found := behaviour(command))]
    tests = [
        callers.by_test(tree, test, callers.under_ctest(tree, found, test, command))
        for test in registrations(tree).tests
        if name in test.command
        for command in ctests.started_by(tree, test).commands
        if (found := behaviour(command))
    ]
    unsure = [
        replace(command, reached=Fact(None, replace(command.where, note="which lane this runs is not known")))
        for command in pipeline(tree).commands
        if command.runs.value is not False
        and (given := _call(command, "run"))
        and UNKNOWN in "".join(given.operands[1:2])
    ]
    answer = reach(tree, [*(command for command, _ in steps), *unsure], f"the lane {name}", ["claimcheck"])
    runner = Runner(
        path=CONFIG_NAME,
        lane=name,
        behaviour=_lane_behaviour(lane, where, scenes, []),
        tests=tuple(dict.fromkeys(test.by for test in tests)),
        in_ci=any_of([answer.runs, *(test.ci_runs for test in tests)]),
        invocations=(*tests, *callers.by_steps(tree, steps)),
        chain=answer.chain,
    )
    return callers.with_path_filters(tree, runner, answer)


def _lane_behaviour(
    lane: LaneConfig, where: Evidence, scenes: tuple[Scene, ...], asked: list[str]
) -> Behaviour:
    is_any = not asked or UNKNOWN in "".join(asked)
    chosen = [scene for scene in scenes if is_any or scene.name in asked or scene.path in asked]
    allowed = [lane.tolerances[scene.name].value if scene.name in lane.tolerances else 0 for scene in chosen]
    tolerance: Tolerance = "per-scene" if len(set(allowed)) > 1 else max(allowed, default=0)
    yes = Fact(True, where)
    baseline: Fact[bool] = Fact(
        None, replace(where, note="a measurement fails only when worse than its baseline")
    )
    unmarked = Fact(False, replace(where, note="the lane has no `engagement`"))
    return Behaviour(
        iterates=Fact(
            len(chosen) if len(chosen) >= len(set(asked)) and UNKNOWN not in "".join(asked) else None, where
        ),
        tolerance=Fact(tolerance, where),
        fails_on=FailsOn(
            yes if lane.kind == "gate" else baseline, yes, yes, yes if lane.engagement else unmarked
        ),
        scenes=tuple(scene.path for scene in chosen),
        tolerances=tuple(sorted(allowed)) if tolerance == "per-scene" else (),
        metric=_METRIC,
        comparison=where,
        judge="claimcheck",
    )


def diff_runners(tree: Tree) -> list[Runner]:
    """A call inside a shell script is that script's comparison, and is not listed again."""
    lines: dict[tuple[str, int | None], list[tuple[Command, Behaviour]]] = {}
    scripts = {command.script for command in pipeline(tree).commands}
    for command in pipeline(tree).commands:
        where = command.where
        if (given := _call(command, "diff")) and where.path not in scripts:
            lines.setdefault((where.path, where.line), []).append(
                (command, _diff_behaviour(tree, command, given))
            )
    answers = [(calls, reach(tree, [command for command, _ in calls], "it")) for calls in lines.values()]
    return [
        Runner(
            path=calls[0][0].where.path,
            behaviour=calls[0][1],
            tests=(),
            in_ci=answer.runs,
            invocations=tuple(callers.by_steps(tree, calls)),
            chain=answer.chain,
        )
        for calls, answer in answers
    ]


def _diff_behaviour(tree: Tree, command: Command, given: Options) -> Behaviour:
    where = command.where
    reference = in_repository(command, "".join(given.operands[1:2])) or UNKNOWN
    images = [path for path in tree.under(reference) if path.lower().endswith(".png")]
    values = [given.last(name) or given.last("--tolerance") or "0" for name in _TOLERANCES[1:]]
    known = all(value.isdecimal() and len(value) < 4 for value in values)
    yes = Fact(True, where)
    outside: Fact[bool] = Fact(None, replace(where, note="it only compares"))
    return Behaviour(
        iterates=Fact(
            len(images) or None, where if images else replace(where, note="it is given no folder here")
        ),
        tolerance=Fact(max(map(int, values)) if known else None, where),
        fails_on=FailsOn(yes, outside, yes, outside),
        metric=_METRIC,
        comparison=where,
        judge="claimcheck",
    )
