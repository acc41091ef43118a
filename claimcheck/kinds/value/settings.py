"""Linking a stated default or limit to the setting that it is about.

Names and places give each setting a chance. That it has the stated value, or once had it, raises that chance
by as much as the value is rare.
"""

import math
import posixpath
from collections import Counter
from typing import NamedTuple

from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters.index import paths_named
from claimcheck.inventory.counters.words import stems
from claimcheck.inventory.settings.lookup import is_rare, settings_of
from claimcheck.inventory.settings.places import is_product
from claimcheck.kinds.value.bound import BoundValue, Link
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.options import Option, agreeing_factor, options
from claimcheck.kinds.value.past import Past, Witness
from claimcheck.kinds.value.signs import SAME_SPELLING, SAME_WORDS, TERSE, TOOLING, rarity
from claimcheck.linking.product import product_words
from claimcheck.linking.weights import chances, weights
from claimcheck.model.setting import Setting, is_tolerance, words_of
from claimcheck.model.source import Evidence
from claimcheck.model.units import factors
from claimcheck.reader.genre import is_of_the_manual
from claimcheck.tree.base import Tree

_MOST_RECALLED = 4  # settings whose history is asked for
# Scores of name and place. However rare the value, a setting must be likely to give support, or to count for
# a value that it had at any time. One that is just possible counts for the value that it had when the text
# was written.
_LIKELY, _POSSIBLE = -1, -3.5
_STEPS = (60, 3600, 1e3, 1e6, 2**10, 2**20, 2**30)  # between units


class _Judged(NamedTuple):
    option: Option
    score: float  # of its name and place
    factor: float | None  # by which it agrees, or once did
    witness: Witness = Witness()

    @property
    def agrees(self) -> bool:
        return bool(self.factor and not self.witness.agreed)


def _chances(claim: ValueClaim, judged: list[_Judged]) -> list[float]:
    surprise = weights("values").score(rarity(claim))
    return chances([one.score + surprise * bool(one.factor) for one in judged])


def _namesakes(tree: Tree, setting: Setting) -> list[Setting]:
    """Return the settings of that name in that file, in any tree, though the file was moved."""
    name = posixpath.basename(setting.path)
    paths = [setting.path] if tree.exists(setting.path) else tree.glob(f"**/{name}")
    found = settings_of(tree, paths[0], setting.names[:2]) if len(paths) == 1 else ()
    return [one for one in found if not set(one.names[:2]).isdisjoint(setting.names[:2])]


def _selves(tree: Tree, then: Tree, setting: Setting) -> list[Setting]:
    """Return what a setting may have been. Its block may have been renamed, if it has no namesake."""
    found = _namesakes(then, setting)
    is_alone = len(found) == len(_namesakes(tree, setting)) == 1
    return [one for one in found if is_alone or one.scope[:1] == setting.scope[:1]]


def _recalled(tree: Tree, claim: ValueClaim, judged: _Judged) -> _Judged:
    named, setting, _ = judged.option
    found: list[float] = []

    def values(view: Tree) -> Counter[tuple[float | None, str]]:
        namesakes = {one for each in {named, setting} for one in _selves(tree, view, each)}
        return Counter((one.value, one.unit) for one in namesakes)

    def agrees(then: Counter[tuple[float | None, str]]) -> bool:
        """Whether the stated value is one that has gone since, and today's is one that has come."""
        gone = [agreeing_factor(claim, value, unit) for value, unit in then - today]
        is_new = any(value == setting.value for value, _ in today - then)
        found.extend(filter(None, gone if is_new else ()))
        return is_new and any(gone)

    today = values(tree)
    past = Past(tree, values, agrees)
    witness = past.at_any_time() if judged.score > _LIKELY else past.when_written(claim)
    return judged._replace(factor=found[0], witness=witness) if witness.agreed else judged


def _judge(tree: Tree, claim: ValueClaim) -> list[_Judged]:
    """History is asked only about a setting that differs, and that its answer could make the likeliest."""
    scorer = weights("values")
    judged = [
        _Judged(one, scorer.score(one.signs), agreeing_factor(claim, one.setting.value, one.setting.unit))
        for one in options(tree, claim)
    ]
    judged.sort(key=lambda one: -one.score)
    for at, one in enumerate(judged[:_MOST_RECALLED]):
        if not one.factor and one.option.setting.value is not None and one.score > _POSSIBLE:
            at_best = _chances(claim, [one._replace(factor=1), *judged[:at], *judged[at + 1 :]])[0]
            # To take the support from one that agrees needs less than a warning does.
            least = scorer.thresholds["offer" if any(each.factor for each in judged) else "warn"]
            judged[at] = _recalled(tree, claim, one) if at_best >= least else one
    return judged


def _link(claim: ValueClaim, judged: _Judged) -> Link:
    named, setting, _ = judged.option

    def distance(value: float) -> float:
        return abs(math.log((abs(value) + 1e-9) / (abs(claim.value) + 1e-9)))

    possible = [judged.factor] if judged.factor else factors(setting.unit, claim.unit)
    converted = (setting.value * each for each in possible) if setting.value is not None else ()
    actual = min(converted, key=distance, default=None)
    return Link(
        name=named.names[0],
        actual=None if actual is None else float(f"{actual:.12g}"),
        where=Evidence(setting.path, setting.line, f"sets {setting.names[0]} to {setting.expression}"),
        agrees=None if actual is None else judged.agrees,
        agreed=judged.witness.agreed,
        parted=judged.witness.parted,
    )


def _is_distinctive(name: str) -> bool:
    """Many things have a `max_size`, and one has a `MAX_SIZE` or a `--max-size`."""
    words = words_of(name)
    return len(words) > 1 and (
        name.isupper() or name.startswith("--") or len(set(words) - {"max", "min"}) > 1
    )


def _is_outright(claim: ValueClaim, option: Option) -> bool:
    """Whether the sentence gives the very name, of several words, of a default or a constant."""
    is_named = SAME_SPELLING in option.signs and _is_distinctive(claim.subject) and not claim.qualified
    # A test, an example or a script may set it to something else than its default.
    is_shipped = is_product(option.setting.path) and TOOLING not in option.signs
    is_named &= (claim.value not in (0, 1) or claim.unit == "%") and (
        is_shipped or is_tolerance(claim.subject)
    )
    if claim.role == "stated":
        is_marked = f"`{claim.subject}" in " ".join((claim.statement.text, *claim.statement.context[:1]))
        return is_named and is_marked and option.setting.form in ("constant", "field")
    # Which setting a comment in a program speaks of is too often a guess, and a 1 may just mark a name.
    is_defined = option.setting.form in ("default", "fallback", "constant", "field", "parameter")
    is_own = (
        TERSE in option.signs
        and (option.setting.value or 0) > 0
        and option.setting.value != 1
        and not is_source(claim.place.path)
    )
    return is_named and is_defined and is_own and claim.role == "default"


def _outright(tree: Tree, claim: ValueClaim, judged: list[_Judged]) -> _Judged | None:
    """Return the setting that the sentence names, if every setting of that name has one value."""
    named = next((one for one in judged if _is_outright(claim, one.option)), None)
    namesakes = (one.option.setting for one in judged if SAME_WORDS in one.option.signs)
    if not named or len({one.value for one in namesakes if one.form not in ("key", "bound")}) > 1:
        return None
    # Where one is the other in some unit, the text's unit has been missed.
    lesser, greater = sorted((claim.value, named.option.setting.value or 0))
    is_contested = any(one.agrees and one.score > _POSSIBLE for one in judged) or any(
        math.isclose(lesser * step, greater) for step in _STEPS
    )
    is_plain = not is_contested and is_of_the_manual(claim.place.path)
    return named if named.factor or (is_plain and is_rare(tree, claim.subject)) else None


def _is_rivalled(best: _Judged, judged: list[_Judged]) -> bool:
    """However rare the value, a setting that fits the words as well and says otherwise leaves it open."""
    return any(one.score >= best.score and not one.factor and one.option.setting.value for one in judged)


def _is_of_another_part(tree: Tree, claim: ValueClaim, option: Option) -> bool:
    """`GAS_SOAK_TIME` is not backed by a shared `SOAK_TIME`, where a folder is named after gas."""
    own = (*option.named.names, *option.setting.names, *option.setting.scope, option.setting.path)
    left = set(stems(claim.subject)) - set(stems(" ".join((*own, *product_words(tree)))))
    return any(path.endswith("/") for word in sorted(left) for path in paths_named(tree, word))


def bind_setting(tree: Tree, claim: ValueClaim) -> BoundValue | None:
    thresholds, judged = weights("values").thresholds, _judge(tree, claim)
    if outright := _outright(tree, claim, judged):
        return BoundValue(claim, (_link(claim, outright),), True)
    ranked = sorted(zip(_chances(claim, judged), judged, strict=True), key=lambda pair: -pair[0])
    if not ranked:
        return None
    best, links = ranked[0][1], [_link(claim, one) for _, one in ranked]
    # Settings that say the same of the claim add up: that it holds, that it held, or what holds instead.
    answers = [bool(one.agreed) or ("holds" if one.agrees else str(one.actual)) for one in links]
    together = sum(
        chance for (chance, _), answer in zip(ranked, answers, strict=True) if answer == answers[0]
    )
    if together < thresholds["offer"]:
        return None
    if best.agrees:
        is_doubted = claim.qualified or any(one.agreed for one in links) or _is_rivalled(best, judged)
        is_doubted = is_doubted or best.score <= _LIKELY or _is_of_another_part(tree, claim, best.option)
        is_decided = together >= thresholds["support"] and not is_doubted
    else:
        # A configuration file is often one user's choice, of which plain words do not speak.
        is_chosen = best.option.setting.form == "key" and not claim.subject
        is_decided = together >= thresholds["warn"] and bool(best.witness.agreed) and not is_chosen
    return BoundValue(claim, tuple(dict.fromkeys(links)), is_decided, "the text may mean another setting")
