"""Coverage floors: which ones a claim is about, and whether anything enforces them."""

import posixpath

from msgspec.structs import replace

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.evidence import ci
from claimcheck.evidence.ci.recipe import EXITS
from claimcheck.evidence.ci.topics import block_at
from claimcheck.evidence.names import words
from claimcheck.inventory.settings.floors import Floor, floors
from claimcheck.kinds.gate.bound import GateCase
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.kinds.gate.reach import case_of, guessed
from claimcheck.kinds.gate.steps import of_step
from claimcheck.kinds.gate.subjects import speaks_of_itself, speaks_of_others
from claimcheck.kinds.tolerance.bound import BoundTolerance, Limit
from claimcheck.kinds.tolerance.claim import ToleranceClaim
from claimcheck.kinds.tolerance.reading.floors import is_of_code
from claimcheck.model.ci import by_step, step_of
from claimcheck.model.source import Evidence, Fact
from claimcheck.reader.documents import document
from claimcheck.tree.base import Tree

_FLOOR_WORDS = frozenset(("threshold", "thresholds", "floor", "minimum", "gate", "below", "under"))


def _is_applied(tree: Tree, floor: Floor) -> bool:
    """A limit inside a script is the project's floor if the script is for that, or something runs it."""
    path = floor.where.path
    name = posixpath.basename(path).partition(".")[0]
    is_for_it = "cov" in name or vocabulary("subjects")["generic"].issuperset(words(name))
    return (
        not path.endswith((".sh", ".bash", ".ps1")) or is_for_it or bool(ci.reach_path(tree, path).commands)
    )


def _applied(tree: Tree) -> tuple[Floor, ...]:
    return tuple(floor for floor in floors(tree) if _is_applied(tree, floor))


def _nearest(found: tuple[Floor, ...], document: str) -> list[Floor]:
    """A package's page speaks of that package's floors, if it has any, and of the workflows'."""
    folder = posixpath.dirname(document)
    while folder:
        if own := [each for each in found if each.where.path.startswith(f"{folder}/")]:
            return own + [each for each in found if each.where.path.startswith(".") and each not in own]
        folder = posixpath.dirname(folder)
    return list(found)


@memo
def _demanded(tree: Tree, path: str) -> frozenset[float | str]:
    """A page that demands 80% in one place means the same by "over 80% coverage" in another."""
    claims = (each for each in document(tree, path).claims if isinstance(each, ToleranceClaim))
    stated = (each for each in claims if each.measure == "coverage" and each.stance == "current")
    return frozenset(each.value for each in stated if each.force != "level")


def bind_floor(tree: Tree, claim: ToleranceClaim) -> BoundTolerance | None:
    if speaks_of_others(claim):
        return None
    if claim.force == "level" and claim.place.path and claim.value in _demanded(tree, claim.place.path):
        claim = replace(claim, force="rule")
    found = _nearest(_applied(tree), "" if claim.place.path.startswith(".") else claim.place.path)
    found = [each for each in found if claim.aspect in ("", each.aspect) or not each.aspect] or found
    limits = tuple(
        Limit(
            subject="the coverage floor",
            value=Fact(
                each.value,
                each.where if each.value else replace(each.where, note="its value is not a literal"),
            ),
            metric="percent",
            aspect=each.aspect,
            limits=("that CI measures coverage, or what the coverage is today",),
        )
        for each in found
    )
    is_own = speaks_of_itself(claim)
    is_sure = is_own and claim.force == "floor" and not claim.partial
    # Any page that speaks of what CI does with a floor that exists is about this repository's.
    is_own |= bool(found) and claim.force == "floor" and "CI" in words(claim.statement.text)
    return BoundTolerance(claim, (limits,), "named" if is_sure else "inferred" if is_own else "guessed")


def _tells_of_floor(text: str) -> bool:
    said = words(" ".join(word for word in text.lower().split() if "/" not in word))
    is_of_coverage = any(is_of_code(said, at) for at, word in enumerate(said) if word == "coverage")
    return is_of_coverage and (not _FLOOR_WORDS.isdisjoint(said) or "%" in text)


def _points_at_floor(claim: GateClaim) -> bool:
    """Read "coverage is at 90%, and CI fails below that"."""
    about, said = claim.about, words(claim.about.text.lower())
    is_bare = about.refers or "%" in about.text or not _FLOOR_WORDS.isdisjoint(said) or said == ["coverage"]
    texts = (claim.statement.text, *(each.text for each in about.around[:1]))
    return is_bare and len(about.things) < 2 and any(map(_tells_of_floor, texts))


def _in_step(tree: Tree, claim: GateClaim, floor: Floor) -> GateCase | None:
    """A step may compare the figure itself."""
    steps = by_step(
        each for each in ci.pipeline(tree).commands if step_of(each.chain).path == floor.where.path
    )
    for rows in steps:
        where = step_of(rows[0].chain)
        text, distance = block_at(tree, where), (floor.where.line or 0) - (where.line or 0)
        is_inside = 0 < distance <= text.count("\n") and tree.line(where.path, floor.where.line or 0) in text
        if is_inside and EXITS.search(text):
            return guessed(of_step(tree, claim, [each for each in rows if not each.kinds] or rows))
    return None


def floor_case(tree: Tree, claim: GateClaim) -> GateCase | None:
    """For "the coverage threshold is enforced in CI"."""
    if claim.negated or claim.says == "runs" or not speaks_of_itself(claim):
        return None
    if not ((is_named := _tells_of_floor(claim.about.text)) or _points_at_floor(claim)):
        return None
    subject, found, claim = "the coverage floor", _applied(tree), replace(claim, says="blocks")
    if not found:
        holds = Fact(False, Evidence(claim.place.path, claim.place.line, "no file sets one"))
        return GateCase(subject=subject, says="blocks", holds=holds, missing=True) if is_named else None
    case = case_of(tree, claim, subject, ci.reach_floors(tree, found))
    if case.holds.value is None:
        case = next(filter(None, (_in_step(tree, claim, each) for each in found)), case)
    return replace(case if is_named else guessed(case), says="blocks")
