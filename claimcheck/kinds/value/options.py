"""The settings that a stated default or limit may be about, going by names and places."""

import math
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from claimcheck.inventory.code import is_source
from claimcheck.inventory.settings.comparisons import tolerance_settings
from claimcheck.inventory.settings.files import settings_on
from claimcheck.inventory.settings.lookup import resolved, settings_named, settings_of
from claimcheck.inventory.settings.places import is_product, sources
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.signs import BESIDE, SAME_WORDS, Signs
from claimcheck.linking.product import product_words
from claimcheck.model.setting import Setting, is_tolerance, parts_of, spellings_of, words_of
from claimcheck.model.units import factors, unit_of
from claimcheck.tree.base import Tree

_LINES_BELOW = 8  # from a comment to the setting that it describes
_ANCHORS = 6  # plain words by which a setting is looked for
_MOST_BESIDE = 30  # source files in the folder of an example


class Option(NamedTuple):
    named: Setting  # which the signs are of
    setting: Setting  # the constant that it is set to, or else the same
    signs: list[str]


def _anchors(name: str) -> list[str]:
    """Return the words by which a name is looked for: its last, and the longest near its end."""
    words = [word for word in words_of(name) if len(word) > 2] or words_of(name)
    return list(dict.fromkeys((*words[-1:], *sorted(words[-3:], key=len)[-1:])))


def _in_file(tree: Tree, path: str, claim: ValueClaim) -> list[Setting]:
    return list(
        settings_of(
            tree, path, [root for word in _anchors(claim.subject)[-1:] for root in spellings_of(word)]
        )
    )


def _by_name(tree: Tree, name: str, is_loose: bool) -> list[Setting]:
    words = words_of(name)
    units = [part for part in parts_of(name) if unit_of(part) and len(part) > 1]
    return settings_named(tree, _anchors(name), (*words, *units), 0 if is_loose else len(words) - 0.5)


def _in_folder(tree: Tree, claim: ValueClaim) -> list[Setting]:
    folder = posixpath.dirname(claim.place.path)
    files = [name for name in tree.children(folder)[1] if is_source(name)]
    paths = [posixpath.join(folder, name) for name in files if len(files) <= _MOST_BESIDE]
    return [one for path in paths for one in _in_file(tree, path, claim)]


def _by_words(tree: Tree, claim: ValueClaim, signs: Signs) -> list[Setting]:
    anchors = [word for word in words_of(claim.words) if len(word) > 2 and word != "max"][-_ANCHORS:]
    return settings_named(tree, anchors, sorted(word for word in signs.said if len(word) > 2))


def _beside(tree: Tree, claim: ValueClaim) -> list[Setting]:
    """Return the setting on a comment's line, or else on the code that follows it."""
    line, code = claim.place.line, "".join(claim.statement.context[:1])
    near = settings_on(tree, claim.place.path, line, line + _LINES_BELOW) if claim.role != "shown" else ()
    return [one for one in near if one.line == line or (one.names[0] in code and re.search("[0-9]", code))][
        :1
    ]


def _for_comment(tree: Tree, claim: ValueClaim, beside: list[Setting]) -> Iterator[list[Setting]]:
    """In a configuration file, the value under "the default is 5" is there to differ from it."""
    path = claim.place.path
    yield [one for one in (*_in_file(tree, path, claim), *beside) if one.form != "key"]
    if len(words_of(claim.subject)) > 1 and claim.value != 1 and (sources(tree)[1] or not is_source(path)):
        yield [one for one in _by_name(tree, claim.subject, True) if one.path != path and one.form != "key"]


def _for_document(tree: Tree, claim: ValueClaim, signs: Signs) -> Iterator[list[Setting]]:
    path, is_small = claim.place.path, sources(tree)[1]
    if not is_small and len(signs.subject) < 2:  # in much source, a word fits some setting by chance
        return
    own = _in_folder(tree, claim) if claim.subject and not is_product(path) else []  # of an example
    yield own + _by_name(tree, claim.subject, claim.role != "stated")
    yield _by_name(tree, "".join(claim.names[:1]), False)
    # A tolerance is the tests' to define. A document has thresholds of all sorts, though.
    if len(signs.subject) > 1 and is_tolerance(claim.subject) and not (path and "threshold" in signs.subject):
        yield [one for one in tolerance_settings(tree) if one.form == "constant"]
    yield _by_words(tree, claim, signs) if is_small else []


def _is_incidental(setting: Setting) -> bool:
    """A counter starts at 0, and not every name in capitals that is passed on stands for a number."""
    if setting.value is None:
        return setting.form in ("listed", "argument", "variable", "bound")
    return setting.form in ("variable", "bound") and setting.value in (-1, 0)


def options(tree: Tree, claim: ValueClaim) -> list[Option]:
    """Search in ever wider circles, until a setting has the very name."""
    is_comment = claim.statement.genre == "code"
    # In a test, a comment says why a default is not used. And "0 by default" is seldom wrong.
    if is_comment and not (claim.value and is_product(claim.place.path)):
        return []
    signs, beside = Signs(claim, product_words(tree)), _beside(tree, claim) if is_comment else []
    found: dict[Setting, Option] = {}
    for circle in _for_comment(tree, claim, beside) if is_comment else _for_document(tree, claim, signs):
        for one in circle:
            its = signs.of(one, one in beside) if one not in found else []
            if its and not _is_incidental(setting := resolved(tree, one)):
                found[one] = Option(one, setting, its)
        if any(SAME_WORDS in one.signs or BESIDE in one.signs for one in found.values()):
            break
    return list(found.values())


def agreeing_factor(claim: ValueClaim, value: float | None, unit: str) -> float | None:
    """Return the conversion by which a setting's value is the stated one, if there is one."""
    if value is None:
        return None
    # 32K and 64M may be of either base.
    binary = [
        (1000 / 1024) ** power for power, ends in enumerate(("kK", "M"), 1) if claim.written[-1] in ends
    ]
    possible = (*factors(unit, claim.unit), *binary)
    return next((each for each in possible if math.isclose(value * each, claim.value)), None)
