"""Whether a number that differs makes a claim stale. rules/weights/value-flags.txt weighs the signs."""

from typing import NamedTuple

from claimcheck.inventory.settings.places import sources
from claimcheck.kinds.value.bound import Witness
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.comparison import compare
from claimcheck.kinds.value.options import Option
from claimcheck.kinds.value.past import Line, held_at, witness
from claimcheck.kinds.value.recall import former, wording
from claimcheck.kinds.value.signs import ONLY_A_LIMIT, WHOLE_NAME
from claimcheck.model.history import Commit
from claimcheck.model.setting import Setting
from claimcheck.tree.base import Tree

# These bound the work, by the scores of options: which are looked up, and which are followed line by line.
_MOST_RECALLED, _MOST_FOLLOWED = 6, 2
_POSSIBLE, _LIKELY, _PROBABLE = -2, -1, 1.5  # the last, among very many files
_OUTDONE = 2.5  # by a setting that agrees
_OWN_LINES = 5  # from a setting to its help
_SCORES, _LEADS = (-1, 0, 1, 2), (-4, -3, -2, -1, 0, 1)


class Suspect(NamedTuple):
    option: Option
    witness: Witness
    signs: list[str]


def differing(tree: Tree, options: list[Option]) -> list[Option]:
    """Return those that are worth asking history about."""
    agreeing = (one.score - _OUTDONE for one in options if one.agrees and one.setting.is_named)
    least = max(_POSSIBLE if sources(tree)[1] else _PROBABLE, next(agreeing, _POSSIBLE))
    found = (one for one in options if one.score > least and one.actual is not None and not one.agrees)
    return [one for one in found if ONLY_A_LIMIT not in one.signs][:_MOST_RECALLED]


def _rivals(option: Option, options: list[Option]) -> list[str]:
    """Its own help may agree, and is then as wrong as the claim."""

    def is_its_help(other: Setting) -> bool:
        own = option.setting
        is_beside = other.path == own.path and abs(other.line - own.line) <= _OWN_LINES
        return is_beside and own.is_named and not other.is_named

    leads = [one.score - option.score for one in options if one.agrees and not is_its_help(one.setting)]
    return [f"another agrees, with a lead of over {step}" for step in _LEADS if leads and leads[0] > step]


def _suspect(
    tree: Tree, claim: ValueClaim, option: Option, wrote: Commit | None, is_followed: bool
) -> Suspect | None:
    setting = option.setting

    def agreeing_in(then: Tree) -> Setting | None:
        were = filter(None, (former(tree, then, each) for each in dict.fromkeys((setting, option.named))))
        return next((one for one in were if (found := compare(claim, one)) and found.agrees), None)

    line = Line(setting.path, setting.line, setting.expression, agreeing_in)
    if not (seen := witness(tree, line, wrote, is_followed)):
        return None
    was, is_own = agreeing_in(tree.at(seen.agreed.id)), seen.agreed == wrote and seen.agreed.parents
    signs = {
        f"it had the value {seen.when}": True,
        "the two were written together": is_own and not held_at(tree, line, seen.agreed.parents[0]),
        "only its number has changed": was and wording(was) == wording(setting),
        "its block was another": was and was.scope[:1] != setting.scope[:1],
        "it is among words": setting.form == "text",
        WHOLE_NAME: WHOLE_NAME in option.signs,
        **{f"its score is over {step}": option.score > step for step in _SCORES},
    }
    return Suspect(option, seen, [sign for sign, holds in signs.items() if holds])


def suspects(tree: Tree, claim: ValueClaim, options: list[Option], wrote: Commit | None) -> list[Suspect]:
    """Return the options that once had the stated value. `wrote` is the commit that wrote the claim."""
    found = (
        _suspect(tree, claim, one, wrote, one.score > _LIKELY and at < _MOST_FOLLOWED)
        for at, one in enumerate(differing(tree, options))
    )
    return [one._replace(signs=[*one.signs, *_rivals(one.option, options)]) for one in found if one]
