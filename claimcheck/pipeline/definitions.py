"""A number that documents use by name is judged at each use, but reported and mended where it is defined."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from claimcheck.cache.remember import memo
from claimcheck.config.load import load_config
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.kinds.score.claim import ScoreClaim
from claimcheck.model.assessment import Assessment, Finding, Fix
from claimcheck.model.source import HERE, Evidence, Place
from claimcheck.prose.substitutions import uses
from claimcheck.reader.defined import users_of, values_in, written
from claimcheck.reader.documents import document
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_MOST_USES = 5  # that a finding lists


class _Use(NamedTuple):
    value: Place  # in the text as it was read
    defined: Place

    def moved(self, place: Place) -> Place | None:
        """Return the same part of the definition, if `place` is part of the value."""
        if not self.value.start <= place.start < place.end <= self.value.end:
            return None
        shift = place.start - self.value.start
        start = self.defined.start + shift
        return replace(
            self.defined, column=self.defined.column + shift, start=start, end=start + place.end - place.start
        )


@memo
def _uses(tree: Tree, path: str) -> list[_Use]:
    values = values_in(tree, path)
    return [
        _Use(Place(path, start=start, end=start + len(values[name].text)), values[name].place)
        for name, _, start in (uses(path, tree.text(path), written(values)) if values else ())
    ]


def _overlap(one: Place, other: Place) -> bool:
    return one.path == other.path and one.start < other.end and other.start < one.end


def _met(tree: Tree, place: Place) -> _Use | None:
    return next((use for use in _uses(tree, place.path) if _overlap(use.value, place)), None)


def _at(place: Place) -> str:
    return f"{place.path.removeprefix(HERE)}:{place.line}"


def _bound_to_a_run(tree: Tree, defined: Place) -> Iterator[Place]:
    """Yield the uses that a new number would make false, though nothing flags them."""
    for path in dict.fromkeys((defined.path, *users_of(tree, [defined.path]))):
        own = [use for use in _uses(tree, path) if _overlap(use.defined, defined)]
        for claim in document(tree, path).claims if own else ():
            places = _places(claim) if claim.date or isinstance(claim, ResultClaim | ScoreClaim) else ()
            if any(_overlap(use.value, place) for place in places for use in own):
                yield claim.place


def _places(part: object) -> Iterator[Place]:
    """A result has several numbers."""
    if isinstance(part, Place):
        yield part
    elif isinstance(part, Struct):
        yield from chain.from_iterable(map(_places, astuple(part)))


def _obstacle(tree: Tree, defined: Place, judged: Sequence[Assessment]) -> str:
    flagged = next(one for one in judged if one.finding)
    for one in judged:
        if one.verdict == "supported" or (one.finding and one.actual not in (None, flagged.actual)):
            return f"it stands for something else at {_at(one.place)}"
    return next(
        (f"it is part of a result or a record at {_at(place)}" for place in _bound_to_a_run(tree, defined)),
        "",
    )


def _moved_fixes(tree: Tree, finding: Finding, defined: Place) -> list[Fix]:
    """Return none if one of them would change another definition, or only part of a use."""
    fixes = []
    for fix in finding.fixes:
        use = _met(tree, fix.place)
        if use and use.moved(fix.place) != defined:
            return []
        fixes.append(replace(fix, place=defined) if use else fix)
    return fixes


def _reported(tree: Tree, defined: Place, judged: Sequence[Assessment]) -> Assessment:
    """Return the one finding about a definition, from the verdicts on all its uses."""
    flagged = [(one, one.finding, _moved_fixes(tree, one.finding, defined)) for one in judged if one.finding]
    flagged.sort(key=lambda each: (not each[2], each[1].severity != "error"))
    first, finding, fixes = flagged[0]
    fixes = [fix for _, _, each in flagged for fix in each if each[:1] == fixes[:1]]
    advice = finding.advice
    if obstacle := _obstacle(tree, defined, judged) if fixes else "":
        advice = f"mend it by hand; `repin` leaves it, since {obstacle}"
    elif not fixes and (finding.fixes or finding.floor_fixes):
        advice = "mend it by hand"
    used = (Evidence(one.place.path, one.place.line, f"used here: {one.text[:200]}") for one, _, _ in flagged)
    evidence = (*finding.evidence, *list(used)[:_MOST_USES])
    fixed = () if obstacle else tuple(dict.fromkeys(fixes))
    finding = replace(finding, place=defined, evidence=evidence, fixes=fixed, floor_fixes=(), advice=advice)
    return replace(first, place=defined, evidence=evidence, finding=finding, candidates=())


def _without_fixes_of_uses(tree: Tree, one: Assessment) -> Assessment:
    finding = one.finding
    if finding and any(_met(tree, fix.place) for fix in (*finding.fixes, *finding.floor_fixes)):
        advice = (
            "mend it by hand; `repin` leaves it, since that would change a number which is defined elsewhere"
        )
        return replace(one, finding=replace(finding, fixes=(), floor_fixes=(), advice=advice))
    return one


def at_definitions(tree: Tree, judged: Sequence[Assessment], using: Container[str]) -> list[Assessment]:
    """Each use keeps its verdict, but its finding moves. `using` are the documents that have a use."""
    untouched = (*load_config(tree).exclude, *load_config(tree).historical)
    found: list[Assessment] = []
    groups: dict[Place, list[Assessment]] = defaultdict(list)
    for one in judged:
        use = _met(tree, one.place) if one.place.path in using else None
        if (defined := use and use.moved(one.place)) and not globs.matches_any(defined.path, untouched):
            groups[defined].append(one)
            found.append(replace(one, finding=None))
        else:
            found.append(_without_fixes_of_uses(tree, one) if one.place.path in using else one)
    reported = {
        defined: _reported(tree, defined, group)
        for defined, group in groups.items()
        if any(one.finding for one in group)
    }
    # A definition such as "12 scenes" is a claim by itself too.
    return [*(one for one in found if one.place not in reported), *reported.values()]
