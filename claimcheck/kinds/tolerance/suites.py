"""Binding a tolerance to the tests that compare, where no runner is meant."""

from collections.abc import Sequence
from typing import cast

from claimcheck.data import vocabulary
from claimcheck.inventory.settings import comparisons
from claimcheck.inventory.settings.places import is_product
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import suites_called
from claimcheck.kinds.gate.subjects import file_named, speaks_of_itself, speaks_of_others
from claimcheck.kinds.tolerance.bound import LITERAL, BoundTolerance, Limit
from claimcheck.kinds.tolerance.claim import Metric, ToleranceClaim
from claimcheck.model.corpus import Suite
from claimcheck.model.setting import Comparing, parts_of, words_of
from claimcheck.model.source import Fact
from claimcheck.tree.base import Tree

_NUMERIC = ("relative", "absolute")


def _words(section: str) -> set[str]:
    return set(words_of(" ".join(vocabulary("tolerances")[section])))


def _is_of_numbers(comparing: Comparing) -> bool:
    return any(one.metric in _NUMERIC for one in comparing.allowances)


def _defaults(tree: Tree, said: set[str]) -> list[Comparing]:
    """Return the default tolerances of the product itself, if that is a tool that compares."""
    found = [
        (len(said.intersection(words_of(" ".join(labels)))), one)
        for one in comparisons.tolerance_settings(tree)
        if is_product(one.path)
        and ("default" in parts_of(" ".join(labels := (*one.names, *one.scope[:1]))) or one.form == "default")
    ]
    most = max((shared for shared, _ in found), default=0)
    named = (one for shared, one in found if shared == most > 0 and one.value is not None)
    return [comparisons.own_comparison(tree, one) for one in named]


def _of_pixels(tree: Tree) -> list[Comparing]:
    """Return the literals whose very names say that they are for comparing pictures."""
    settings = comparisons.tolerance_settings(tree)
    return [comparisons.own_comparison(tree, one) for one in settings if "pixel" in words_of(one.names[0])]


def _narrowed(found: Sequence[Comparing], said: set[str]) -> tuple[list[Comparing], set[str]]:
    """Keep those that each word names, by scene or by path. Also return the words that name none."""
    unknown = set()
    for word in sorted(said):
        named = [one for one in found if word in words_of(f"{one.path} {one.library}")]
        found = named or found
        unknown |= set() if named else {word}
    return list(found), unknown


def _suites(tree: Tree, claim: ToleranceClaim) -> Sequence[Suite]:
    kinds = [word for word in parts_of(claim.about.text) if word in vocabulary("tolerances")["topic"]]
    called = (suites_called(tree, [word]) for word in kinds)
    return next(filter(None, called), ()) or (suites(tree) if claim.about.names else ())


def _of_subject(tree: Tree, claim: ToleranceClaim) -> tuple[list[Comparing], set[str]]:
    said = set(words_of(claim.about.text))
    is_pictorial = not said.isdisjoint(_words("topic"))
    is_numeric = claim.metric in _NUMERIC
    if "default" in parts_of(claim.about.text) and (found := _defaults(tree, said)):
        return found, set()
    if not (claim.about.names or is_pictorial or is_numeric):
        return [], set()
    meant = () if is_numeric else _suites(tree, claim)
    found = [one for suite in meant for one in comparisons.suite_comparisons(tree, suite)]
    found = found or [one for one in comparisons.library_calls(tree) if _is_of_numbers(one) == is_numeric]
    if not found and is_pictorial and claim.metric in ("percent", "pixels"):
        found = _of_pixels(tree)
    mentioned = {*(name.text for name in claim.about.names), *claim.about.text.split()}
    if scenes := [one for one in found if one.scene in mentioned]:
        return scenes, set()
    found, unknown = _narrowed(found, said - _words("plain subjects") - _words("topic"))
    return found, unknown - _words("drawn")


def _limits(tree: Tree, claim: ToleranceClaim, comparing: Comparing) -> tuple[Limit, ...]:
    allowances = [one for one in comparing.allowances if claim.metric in (one.metric, "") or not one.metric]
    # The loosest first. One that is not zero is enough to make a comparison inexact.
    allowances.sort(key=lambda one: (not one.value, one.value is not None))
    if claim.value == 0 and not claim.metric:
        allowances = allowances[:1]
    return tuple(
        Limit(
            subject=comparing.scene or comparing.path,
            value=Fact(one.value, one.where),
            metric=cast(Metric, one.metric),
            replaceable=bool(comparing.scene) and comparisons.is_chosen_in(tree, comparing.path),
            chain=(one.where,),
            limits=LITERAL,
        )
        for one in allowances
    )


def bind_tests(tree: Tree, claim: ToleranceClaim) -> BoundTolerance | None:
    """For "screenshots may differ in 1% of their pixels", and "`test_fit.py` has an `rtol` of 1e-6"."""
    if claim.value == "per-scene" or speaks_of_others(claim):
        return None
    files = list(filter(None, (file_named(tree, claim, name.text) for name in claim.about.names)))
    own = [claim.place.path] if claim.statement.genre == "code" else []
    found = [
        one for path in files or own if tree.exists(path) for one in comparisons.comparisons_in(tree, path)
    ]
    unknown: set[str] = set()
    # Elsewhere, "the screenshots" may be anybody's.
    if not (found or own) and speaks_of_itself(claim):
        found, unknown = _of_subject(tree, claim)
    groups = tuple(dict.fromkeys(filter(None, (_limits(tree, claim, one) for one in found))))
    if not groups:
        return None
    return BoundTolerance(
        claim,
        groups,
        "inferred",
        alternatives=True,
        unchecked=tuple(sorted(unknown)),
    )
