"""Gathering what records, reports and runners say about one renderer."""

from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.evidence import ci
from claimcheck.evidence.gates import behaviour_of, own_runners
from claimcheck.evidence.names import key
from claimcheck.evidence.records import drift, records
from claimcheck.kinds.result.bound import Case, Observation, Target
from claimcheck.kinds.result.observations import (
    in_commit_messages,
    is_about,
    is_retold,
    misquoted,
    ranked,
    reported,
    stated,
)
from claimcheck.kinds.result.reports import with_environment
from claimcheck.kinds.result.targets import called, known_targets
from claimcheck.model.corpus import Corpus
from claimcheck.model.record import Engaged, Record, SceneResult
from claimcheck.model.source import Evidence, Fact, Place
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_ENGAGEMENT: tuple[Engaged, ...] = ("not-engaged", "bypassed", "unchecked", "engaged")


def _matches(scene: SceneResult, tolerance: float | None) -> bool | None:
    if tolerance is not None:
        return scene.matches_at(tolerance)
    return None if scene.behaviour == "skipped" else scene.behaviour == "match"


def _of_record(tree: Tree, path: str, record: Record, target: Target, tolerance: float | None) -> Observation:
    own = {scene.tolerance for scene in record.scenes}
    answers = [_matches(scene, tolerance) for scene in record.scenes]
    widest = None if None in own else max(value or 0 for value in own)
    return Observation(
        origin="record",
        place=Place(path),
        corpus=record.corpus,
        target=target,
        date=record.day,
        matched=answers.count(True),
        total=record.corpus_size,
        undecided=answers.count(None) + record.corpus_size - len(answers),
        tolerance=widest if tolerance is None else tolerance,
        per_scene=tolerance is None and len(own) > 1,
        environment=record.environment,
        engagement=min((scene.engagement for scene in record.scenes), key=_ENGAGEMENT.index),
        drift=drift(tree, path),
    )


def _is_run_of(record: Record, corpus: Corpus, target: Target) -> bool:
    """A lane that is only ever imported is known by its name alone."""
    if target.lane:
        return record.lane == target.lane
    return record.corpus == corpus.name and key(record.lane) == key(target.label)


def recorded(tree: Tree, corpus: Corpus, target: Target, tolerance: float | None) -> list[Observation]:
    own = ((path, one) for path, one in records(tree).items() if _is_run_of(one, corpus, target))
    return [_of_record(tree, path, one, target, tolerance) for path, one in own]


def _in_ci(tree: Tree, target: Target) -> Fact[bool] | None:
    """The best answer among the lane and the script, either of which would run the comparison."""
    answers = [ci.reach_path(tree, target.runner).runs] if target.runner else []
    answers += (one.in_ci for one in own_runners(tree) if one.lane and one.lane == target.lane)
    return max(answers, key=lambda fact: (False, None, True).index(fact.value), default=None)


def _second_hand(tree: Tree, corpus: Corpus, target: Target, auditing: bool) -> Iterator[Observation]:
    dated = reported(tree)
    is_alone = [one.key for one in known_targets(tree, corpus.name)] == [target.key]
    for one in (*dated, *(stated(tree) if auditing else ())):
        is_nameless = is_alone and not one.target.key and one.corpus == corpus.name
        # In a diary, the nearest name is too often that of another renderer.
        is_sure = one.origin == "report" or one.target.firm or one.at_home or not one.target.key
        is_own = is_nameless or (is_sure and is_about(one, corpus.name, target))
        if is_own and not misquoted(one, dated) and not is_retold(one, dated):
            yield with_environment(tree, one)


def case(tree: Tree, corpus: Corpus, target: Target, tolerance: float | None, *, auditing: bool) -> Case:
    """An audit adds what changes no verdict, but is shown: undated statements, and whether CI runs it."""
    behaviour = behaviour_of(tree, target.runner, target.test) if target.runner else None
    folder, size = globs.fixed_folder(corpus.scene_glob), len(corpus.scenes)
    sized = Evidence(folder, None, f"{size} files match {corpus.scene_glob}")
    iterates = behaviour.iterates if behaviour and target.corpus == corpus.name and not target.lane else None
    if iterates and iterates.value is not None and 0 < iterates.value < size:
        size, sized = iterates.value, iterates.evidence
    second_hand = ranked(list(_second_hand(tree, corpus, target, auditing)))
    return Case(
        target=target,
        corpus=corpus.name,
        size=size,
        sized=sized,
        observations=(*recorded(tree, corpus, target, tolerance), *second_hand),
        behaviour=behaviour,
        in_ci=_in_ci(tree, target) if auditing else None,
        is_subset=iterates is not None and iterates.value != len(corpus.scenes),
    )


def with_commit_messages(tree: Tree, found: Case) -> Case:
    told = in_commit_messages(tree, found.sized.path, found.size) if not found.is_subset else ()
    own = (one for one in told if is_about(one, found.corpus, found.target))
    return replace(found, observations=(*found.observations, *own))


def every_target(tree: Tree, corpus: Corpus) -> list[Target]:
    """Return the renderers of a corpus: its lanes and runners, and those that only reports name."""
    found = {target.key: target for target in known_targets(tree, corpus.name)}
    for record in records(tree).values():
        if record.corpus == corpus.name and not any(
            _is_run_of(record, corpus, one) for one in found.values()
        ):
            imported = called(record.lane)
            found[imported.key] = imported
    for one in reported(tree):
        if one.corpus == corpus.name and one.origin == "report" and (one.target.key or not found):
            found.setdefault(one.target.key, replace(one.target, named_by=None, firm=False))
    return list(found.values()) or [Target()]


def has_reports(tree: Tree, target: Target) -> bool:
    return any(one.origin == "report" and is_about(one, one.corpus, target) for one in reported(tree))
