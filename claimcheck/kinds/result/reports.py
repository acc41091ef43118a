"""What a reported run lacks and a record has: where it took place, and what has changed since."""

from collections.abc import Sequence

from msgspec.structs import replace

from claimcheck.cache.remember import checkpoint, per_file
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.evidence.digests import code_digest, is_code
from claimcheck.kinds.result.bound import Observation
from claimcheck.kinds.result.claim import Setting
from claimcheck.kinds.result.observations import (
    reported,
)
from claimcheck.model.claim import Genre
from claimcheck.model.history import Commit
from claimcheck.model.record import Drift, Environment
from claimcheck.reader.documents import genre
from claimcheck.tree.base import History, Tree
from claimcheck.tree.text import decode


@per_file
def _settings(path: str, data: bytes, kind: Genre) -> tuple[Setting, ...]:
    from claimcheck.kinds.result.reading.environment import read_settings

    return read_settings(path, decode(path, data), kind)


def _merged(environments: Sequence[Environment]) -> Environment:
    """Where a report names two adapters or two systems, it is not known which one a figure is from."""
    layers = tuple(dict.fromkeys(layer for each in environments for layer in each.layers))
    translators = vocabulary("scope")["windows layers"]
    systems = {each.system for each in environments if each.system}
    if not translators.isdisjoint(layers):
        systems.discard("Windows")
    drew = [each for each in environments if each.adapter]
    agree = len({each.software for each in drew}) == 1
    best = (
        max(drew, key=lambda each: ("software" not in each.adapter, len(each.adapter)))
        if agree
        else Environment()
    )
    return Environment(
        system=systems.pop() if len(systems) == 1 else "",
        layers=tuple(sorted(layers, key=lambda layer: layer not in translators)),
        adapter=best.adapter,
        software=best.software,
        display=next((each.display for each in environments if each.display), ""),
    )


def with_environment(tree: Tree, one: Observation) -> Observation:
    """A figure that a report quotes for another renderer was not measured where the report's own were."""
    path = one.place.path
    if one.origin != "report" or (not one.at_home and _has_home(tree, one)):
        return one
    settings = [each for each in _settings(tree, path, genre(tree, path)) if each.date == one.date]
    fullest = sorted(
        settings, key=lambda each: -len(each.environment.layers) - 2 * bool(each.environment.adapter)
    )
    return replace(
        one,
        environment=_merged([one.environment, *(each.environment for each in settings)]),
        settings=tuple(each.line for each in fullest[:1]),
    )


def _has_home(tree: Tree, one: Observation) -> bool:
    return any(
        other.at_home and (other.place.path, other.date) == (one.place.path, one.date)
        for other in reported(tree)
    )


def _as_reported(history: History, path: str, date: str) -> Commit | None:
    commit = history.commit_on(date)
    if commit and history.at(commit.id).exists(path):
        return commit
    later = history.changes(path)  # it was committed after the day that it names
    return later.commits[-1] if later.commits and not later.cut else None


@checkpoint
def _drift_since(tree: Tree, path: str, date: str) -> Drift | None:
    """Return whether anything but documents has changed since a report; None if history cannot tell."""
    history = tree.history
    try:
        if history is None or not (commit := _as_reported(history, path, date)):
            return None
        then, head = history.at(commit.id), history.at(history.head)
        # Ids settle nearly every case, and spare reading each file twice.
        if any(then.stamp(name) != head.stamp(name) for name in tree.paths if is_code(name)):
            return Drift(code=True)
        return Drift(code=code_digest(then, ()) != code_digest(tree, ()))
    except Unreadable:
        return None


def with_drift(tree: Tree, one: Observation) -> Observation:
    return replace(one, drift=_drift_since(tree, one.place.path, one.date))
