"""Finding the verbs of a sentence about CI, each with its subject and the words that follow it."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from claimcheck.data import vocabulary
from claimcheck.kinds.gate.reading.listing import Units, split
from claimcheck.kinds.gate.reading.phrases import after, plain, skip, words
from claimcheck.kinds.gate.reading.units import TERMS, Unit, flat
from claimcheck.model.when import When
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import is_negation

_MEANINGS = ("failing", "running", "checking", "enforcing", "skipping", "advisory")
_LONGEST_TITLE = 3  # adjectives before "CI gate"
_MERGE = (When(event="pull_request"),)


class Predication(NamedTuple):
    key: range  # the verb's tokens
    verb: str
    meaning: str  # its section of the vocabulary
    is_of_ci: bool = False  # the verb alone says so: "blocks merging"
    occasions: tuple[When, ...] = ()  # and when
    is_passive: bool = False
    negated: bool = False
    only: bool = False
    fronted: Units = ()  # "On every push,"
    subject: Units = ()
    is_shared: bool = False  # the subject is that of the verb before
    rest: Units = ()
    outer: Units = ()  # what stands before the bracket that it is in

    @property
    def has_object(self) -> bool:
        return bool(self.rest) and self.rest[0].kind not in TERMS and not self.is_passive


@cache
def _meanings() -> dict[str, str]:
    return {verb: meaning for meaning in _MEANINGS for verb in words(meaning)}


@cache
def _verbs() -> frozenset[str]:
    return frozenset(_meanings())


def _stopping(sentence: Sentence, at: int) -> Predication | None:
    """Read "fails CI", "blocks merging" and "gates every pull request"."""
    if plain(sentence, at) not in words("stopping"):
        return None
    start = skip(sentence, at + 1, words("own") | {"all", "every", "each", "your"})
    is_of_ci = (
        not {"ci", "job", "workflow"}.isdisjoint(sentence.words)
        or sentence.is_alone
        or sentence.passage.kind == "comment"
    )
    end = after(sentence, start, words("merges"))
    occasions = (When(event="pull_request", every=plain(sentence, start - 1) == "every"),) if end else ()
    end = end or after(sentence, start, words("ci")) or is_of_ci * after(sentence, start, words("builds"))
    is_turned = plain(sentence, at).startswith("turn")
    if not end or (is_turned and plain(sentence, end) != "red"):
        return None
    return Predication(range(at, end + is_turned), "", "failing", True, occasions)


def _being(sentence: Sentence, at: int) -> Predication | None:
    """Read the end of "is a hard CI gate", "runs as a CI check" and "is CI-tested"."""
    start = at + (plain(sentence, at) == "as")
    is_noun = plain(sentence, start) in ("a", "an", "the", "our")
    if not (is_noun or plain(sentence, at - 1) in words("auxiliaries") or "-" in plain(sentence, at)):
        return None
    for first in range(start + is_noun, start + is_noun * (_LONGEST_TITLE + 1) + 1):
        for section, meaning in (
            ("gate nouns", "enforcing"),
            ("check nouns", "running"),
            ("tested", "checking"),
        ):
            if end := after(sentence, first, words(section)):
                occasions = _MERGE if sentence.says(words("merges") | {"required"}, first, end) else ()
                return Predication(
                    range(first, end),
                    sentence.words[first].removeprefix("ci-"),
                    meaning,
                    True,
                    occasions,
                    True,
                )
        if plain(sentence, first) in words("prepositions"):
            break
    return None


def _acting(units: Units, index: int, before: Unit, is_linked: bool) -> Predication | None:
    """Whatever CI does, it runs something for it. And whatever a named thing does in CI, it runs there."""
    word = units[index].word
    rest = list(takewhile(lambda each: each.word not in words("boundaries", "joints"), units[index + 1 :]))
    if is_linked:  # "is published by CI"
        is_done = (
            word.endswith("ed") and word not in words("states") and any(each.kind == "place" for each in rest)
        )
        return Predication(units[index].span, word, "acting", is_passive=True) if is_done else None
    if not word.endswith("s") or word in words("roles", "auxiliaries", "prepositions", "passing", "states"):
        return None
    is_placed = any(each.kind in ("place", "occasion") for each in rest[-2:])
    is_placed &= before.kind == "name" and not any(each.word in words("restricting") for each in rest)
    is_agent = (
        (before.kind == "ci" or bool(_hosts([before])))
        and bool(rest)
        and rest[0].word not in words("linking")
    )
    return Predication(units[index].span, word, "acting") if is_placed or is_agent else None


def _hosts(units: Units) -> list[Unit]:
    """Return the workflows and jobs that are named there, also in brackets."""
    return [each for each in flat(units) if each.kind in ("ci", "place") and each.name]


def _is_noun(before: Unit | None, word: str, following: Unit | None, has_agent: bool) -> bool:
    """ "Tests", "checks" and "builds" are verbs only after a subject, or beside another verb of CI's."""
    then = following.word if following else "."
    if then in words("linking", "modals", "after a noun"):
        return True
    if word in ("run", "runs"):
        return bool(before) and before.word in words("before a noun")  # type: ignore[union-attr]
    if (
        before is None
        or before.kind in ("ci", "aside")
        or before.word == ":"
        or before.word in ("which", "it", "we", *words("auxiliaries"))
    ):
        return before is None and not (following and following.kind in TERMS and word.endswith("ed"))
    if before.kind in ("name", "place"):
        return then in (".", ",", "and") or (following is not None and following.kind in TERMS)
    return not (has_agent and before.word in words("joints"))


def _verb(sentence: Sentence, units: Units, index: int, earlier: Predication | None) -> Predication | None:
    unit, at = units[index], units[index].span.start
    group = index
    while group and units[group - 1].word in words("auxiliaries") | {"must"}:
        group -= 1
    auxiliaries = [each.word for each in units[group:index]]
    before = units[group - 1] if group else None
    is_linked = not words("linking").isdisjoint(auxiliaries)
    is_located = unit.name is not None and plain(sentence, at) != "part"  # "the matrix is in `ci.yml`"
    if (
        (unit.kind in ("place", "occasion") or sentence.word(at).endswith("-only"))
        and is_linked
        and not is_located
    ):  # "is in CI", "is manual-only"
        return Predication(range(at, at), "", "running", is_passive=True)
    if unit.kind != "word" and not is_linked:
        return None
    if (is_linked or "-" in unit.word or (earlier and unit.word == "as")) and (found := _being(sentence, at)):
        return found
    is_article = before is not None and before.word in words("before a noun") and not auxiliaries
    if not is_article and (found := _stopping(sentence, at)):
        return found
    if unit.kind != "word" or is_article:
        return None
    if not (end := after(sentence, at, _verbs())):
        return _acting(units, index, before, is_linked) if before else None
    verb = " ".join(sentence.words[at:end])
    following = next((each for each in units[index:] if each.span.start >= end), None)
    is_beside = (
        earlier is not None
        and before is not None
        and earlier.key.stop >= before.span.start - (units[max(group - 2, 0)].word == ",")
    )
    has_object = following is not None and following.word in words("determiners") and before is not None
    is_verb_listed = is_beside or (earlier is not None and has_object)
    if auxiliaries[-1:] in (["all"], ["each"], ["both"]) and verb in words("roles"):  # "all checks"
        return None
    if (
        verb in words("bare verbs")
        and not auxiliaries
        and not (before and (before.kind == "ci" or before.word == "we"))
    ):
        return None
    if verb in words("nouns too") and not auxiliaries and _is_noun(before, verb, following, is_verb_listed):
        return None
    is_participle = (verb.endswith("ed") and " " not in verb) or verb in words("participles")
    is_said_of_terms = following is not None and (following.kind in TERMS or following.word in words("idle"))
    if verb in words("adjectives") and not is_linked and before is not None and before.word != ",":
        return None
    if (
        is_participle
        and verb != "run"
        and not (
            auxiliaries
            or is_said_of_terms
            or (following and following.word in (*words("instruments"), "and"))
        )
    ):
        return None
    if verb == "pass" and "must" not in auxiliaries:
        return None
    is_passive = is_participle and (verb != "run" or is_linked or before is None)
    return Predication(range(at, end), verb, _meanings()[verb], is_passive=is_passive)


def _subject_starts(lead: Units, has_earlier: bool) -> int:
    """Return where, in the units before a verb, its subject begins."""
    said = [each.word for each in lead]
    cuts = [
        at + 1
        for at, word in enumerate(said)
        if word in words("boundaries") - {"if", "when", "unless"}
        or (word == "and" and said[at - 1 : at] == [","] and has_earlier)
    ]
    if cuts or not has_earlier:
        start = cuts[-1] if cuts else 0
        # Short of "and", a comma ends a fronted phrase, and CI is never one of a list.
        commas = [at + 1 for at in range(start, len(said)) if said[at] == ","]
        is_list = any(word in ("and", "or") for word in said[(commas or [0])[-1] :]) and said[
            start : start + 1
        ] not in (["if"], ["when"])
        start = commas[-1] if commas and not is_list else start
        agents = [at for at in range(start + 1, len(said)) if lead[at].kind == "ci" and said[at - 1] == "and"]
        return agents[-1] if agents else len(said) if said[-1:] == ["and"] else start
    return max((at + 1 for at, word in enumerate(said) if word in words("joints")), default=len(said))


def _found(sentence: Sentence, units: Units) -> list[tuple[int, int, Predication]]:
    """Return each verb, with the units at which its auxiliaries begin and what follows it does."""
    found: list[tuple[int, int, Predication]] = []
    for index, unit in enumerate(units):
        earlier = found[-1][2] if found else None
        if (earlier and unit.span.start < earlier.key.stop) or sentence.clauses.part(
            unit.span.start
        ).role == "condition":
            continue
        if said := _verb(sentence, units, index, earlier):
            start, helpers = index, words("auxiliaries") | {"must", "no"}
            is_by_hand = any(
                when.event == "manual" for each in units[index : index + 2] for when in each.whens
            )
            helpers |= {"to", "can", "needs"} if is_by_hand else set()
            while start > (found[-1][1] if found else 0) and units[start - 1].word in helpers:
                start -= 1
            group = [each.word for each in units[start:index]]
            only = "only" in group or (is_by_hand and not {"to", "must"}.isdisjoint(group))
            said = said._replace(negated=any(map(is_negation, group)) and not only, only=only)
            stop = next(
                (at for at in range(index, len(units)) if units[at].span.start >= said.key.stop), len(units)
            )
            if not (start and units[start - 1].word in words("modals")):
                found.append((start, stop, said))
    return found


def _verbless(sentence: Sentence, units: Units) -> Iterator[Predication]:
    """Read "CI: `pytest` on Linux", "CI (lint, tests)" and "`cargo audit` on every pull request"."""
    if (
        len(units) > 2
        and units[0].kind == "ci"
        and (colon := next((at for at in (1, 2) if units[at].word == ":"), 0))
    ):
        yield Predication(units[colon].span, "", "running", subject=units[:colon], rest=units[colon + 1 :])
    elif [each.kind for each in units] == ["ci", "aside"] and not units[0].name:
        yield Predication(units[0].span, "", "running", subject=units)
    elif at := next((at for at, unit in enumerate(units) if unit.kind in ("occasion", "leg")), 0):
        if units[at - 1].kind == "ci" and sentence.word(units[at].span.start) == "on":  # "CI on every push"
            span = units[at].span
            yield Predication(
                range(span.start, span.start),
                "",
                "running",
                subject=units[at - 1 : at],
                rest=units[at : at + 1],
            )
        lead = units[_subject_starts(units[:at], False) : at]
        if any(unit.kind == "name" or unit.word == "tests" for unit in lead[-1:]) and lead[
            0
        ].word not in words("running", "using"):
            start = units[at].span.start
            yield Predication(range(start, start), "", "running", subject=lead, rest=units[at:])


def _legs_before(units: Units) -> Units:
    """Return the systems of "Linux and macOS, both tested in CI", and of "macOS works, but is not tested"."""
    own = [each for each in units if each.word not in words("joints") | {":"}]
    return [each for each in (*own[-1:], *own[:1]) if each.kind == "leg"][:1]


def _implied(lead: Units, outer: Units, is_bracketed: bool) -> Units:
    """Return the subject of a verb that has none of its own. `lead` is what stands before the verb."""
    if hosts := _hosts(
        [each for each in lead or outer if each.word not in (*words("hosts"), ":", ",", "that", "which")][-1:]
    ):
        return [hosts[-1]._replace(kind="ci")]
    if lead and lead[-1].word in ("which", "that"):
        outer = [each for each in lead[:-1] if each.word != ","]
        outer = outer[-2:] if outer and outer[-1].kind == "aside" else outer[-1:]
        return outer if outer and outer[0].kind != "word" else ()
    if outer and outer[-1].kind in ("name", "ci", "leg") and not lead:
        return outer[-1:]
    if is_bracketed and not lead:
        return outer[_subject_starts(outer, False) :]
    return _legs_before(lead or outer)


def _of_stretch(sentence: Sentence, units: Units, outer: Units, is_bracketed: bool) -> Iterator[Predication]:
    """`outer` is what stands before the bracket that the stretch is in, or else the stretch before."""
    verbs = _found(sentence, units)
    found: list[Predication] = []
    for index, (start, stop, said) in enumerate(verbs):
        lead = units[verbs[index - 1][1] if index else 0 : start]
        cut = _subject_starts(lead, bool(index))
        said = said._replace(
            subject=lead[cut:],
            rest=units[stop:],
            fronted=() if index else lead[:cut],
            outer=outer if is_bracketed else (),
        )
        if found:
            found[-1] = found[-1]._replace(rest=lead[:cut])
        is_relative = bool(cut) and lead[cut - 1].word in ("which", "that") and not said.subject
        if not said.subject and found and not is_relative:
            said = said._replace(subject=found[-1].subject, fronted=found[-1].fronted, is_shared=True)
        elif not said.subject:
            said = said._replace(subject=_implied(lead[:cut], outer, is_bracketed))
        elif all(each.word in words("pointers") | {"all"} for each in said.subject):
            said = said._replace(subject=_legs_before(lead[:cut] or outer) or said.subject)
        # "The tests that run in CI" asserts nothing, but "it is a test that runs in CI" does.
        if said.subject or not is_relative or any(each.word == "is" for each in lead):
            found.append(said)
    for said, following in zip(found, [*found[1:], None], strict=False):
        # "Builds and tests on Linux", and "runs as a CI gate".
        is_bare = (
            following is not None
            and following.is_shared
            and all(each.word in words("joints") for each in said.rest)
        )
        yield said._replace(rest=following.rest) if following and is_bare else said
    yield from () if verbs else _verbless(sentence, units)


def _direct(units: Units) -> Units:
    """ "We use CI to run X" and "CI is configured to run X" say that CI runs X."""
    said = [each.word or each.kind for each in units]
    for at in (at for at, word in enumerate(said) if word == "ci"):
        if said[max(0, at - 1) : at + 2] in (["use", "ci", "to"], ["uses", "ci", "to"]):
            return [units[at], *units[at + 2 :]]
        if said[at + 1 : at + 4] == ["is", "configured", "to"]:
            return [*units[: at + 1], *units[at + 4 :]]
    return units


def _stretches(sentence: Sentence, units: Units) -> Iterator[Units]:
    """Split at the clauses' ends, and at a full stop that was not taken for the sentence's."""
    inside = (unit for unit in units if unit.word not in vocabulary("stance")["dividers"])
    for _, clause in groupby(inside, lambda unit: sentence.clause(unit.span.start)):
        yield from map(_direct, split(list(clause), frozenset(".")))


def predications(sentence: Sentence, units: Units, outer: Units = ()) -> Iterator[Predication]:
    for earlier, stretch in pairwise(((), *_stretches(sentence, units))):
        yield from _of_stretch(sentence, stretch, outer or earlier, bool(outer))
        for at, unit in enumerate(stretch):
            if unit.inner:
                yield from predications(sentence, unit.inner, stretch[:at])
