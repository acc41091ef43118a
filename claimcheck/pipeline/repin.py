"""`repin`: applying the fixes that a check's findings carry."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from claimcheck.errors import ClaimcheckError, Unreadable
from claimcheck.files import inside, write_atomically
from claimcheck.model.assessment import Finding, Fix
from claimcheck.model.outcome import Skipped
from claimcheck.model.repinning import Repinning, Rewrite
from claimcheck.pipeline.check import Request, check, view
from claimcheck.pipeline.fixable import claim_space
from claimcheck.pipeline.rewrite import CHANGED, rewrite
from claimcheck.tree.base import Tree
from claimcheck.tree.repository import Repository

_FIGURES = ("count", "value", "result", "tolerance")

_State = tuple[int, ...] | None


def repin(repository: Repository, request: Request, *, floor: bool, write: bool) -> Repinning:
    tree = view(repository, request)
    states = file_states(tree)
    outcome = check(tree, request)
    groups = (_group(finding, floor) for finding in outcome.findings)
    results = list(mend(tree, groups, states, write))
    done = [result for result in results if isinstance(result, Rewrite)]
    refused = [result for result in results if isinstance(result, Skipped)]
    mended = {(fix.place.path, fix.place.start) for rewrite in done for fix in rewrite.fixes}
    left = [
        one
        for one in outcome.entries
        if one.kind in _FIGURES and not _group(one.finding, floor)
        if (one.finding.place.path, one.finding.place.start) not in mended
    ]
    accepted = outcome.summary.hidden.get("baseline", 0)
    return Repinning(tuple(done), tuple(left), (*outcome.skipped, *refused), write, accepted)


def _group(finding: Finding, floor: bool) -> Sequence[Fix]:
    return (floor and finding.floor_fixes) or finding.fixes


def _by_file(groups: Iterable[Sequence[Fix]]) -> dict[str, list[Fix]]:
    taken: dict[tuple[str, int], Fix] = {}
    for group in groups:
        claim_space(taken, group)
    files = defaultdict(list)
    for fix in sorted(set(taken.values()), key=lambda fix: (fix.place.path, fix.place.start)):
        files[fix.place.path].append(fix)
    return files


def file_states(tree: Tree) -> dict[str, _State]:
    """Take these before anything is read: a first check is slow enough for someone to save meanwhile."""
    return {path: _state(tree, path) for path in tree.under(tree.own(""))}


def _state(tree: Tree, path: str) -> _State:
    try:
        status = os.stat(f"{tree.root}/{path}")
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def mend(
    tree: Tree, groups: Iterable[Sequence[Fix]], states: dict[str, _State], write: bool
) -> Iterator[Rewrite | Skipped]:
    """One file's refusal does not hold up the others."""
    for path, found in _by_file(groups).items():
        try:
            yield _mend_file(tree, path, found, states[path], write)
        except Unreadable as refusal:
            yield Skipped(path, refusal.reason, True)
        except OSError as error:
            yield Skipped(path, (error.strerror or "it cannot be read").lower(), True)
        except ClaimcheckError as error:
            yield Skipped(path, str(error).rpartition(f"{path}: ")[2], True)


def _mend_file(tree: Tree, path: str, fixes: Sequence[Fix], state: _State, write: bool) -> Rewrite:
    def refuse_if_changed() -> None:
        if _state(tree, path) != state:
            raise Unreadable(path, CHANGED)

    real = inside(tree.root, path)
    if not os.path.isfile(real):
        raise Unreadable(path, "it is not in the work tree")
    with open(real, "rb") as file:
        before = file.read()
    refuse_if_changed()
    after = rewrite(path, tree.text(path), before, fixes)
    if write:
        write_atomically(real, after, before_replace=refuse_if_changed)
    return Rewrite(path, tuple(fixes), before, after)
