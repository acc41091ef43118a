"""What a sentence says of CI: that it runs a thing, or that the thing's failure stops a merge.

No phrasing is listed. Each verb is read with the units on either side of it, and makes a claim if one of
them is CI, a workflow, a job or something that starts them.
"""

import dataclasses
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from claimcheck.kinds.gate.claim import Phrase, Predicate, Terms
from claimcheck.kinds.gate.reading.events import events_in
from claimcheck.kinds.gate.reading.found import Reading
from claimcheck.kinds.gate.reading.listing import Group, Units, listing, text_of
from claimcheck.kinds.gate.reading.phrases import opening, pairs, words
from claimcheck.kinds.gate.reading.units import TERMS, flat, is_workflow
from claimcheck.kinds.gate.reading.verbs import Predication, predications
from claimcheck.reader.sentence import Sentence

_BLOCKING = ("enforcing", "failing", "advisory")
_DOING = ("checking", "acting")
_DENYING = ("skipping", "advisory")
_ANY_FAILURE = ("any failure", "reporting a failure", "differing", "causes")
_GRAMMAR = ("determiners", "pronouns", "linking", "idle")


class Subject(NamedTuple):
    group: Group
    is_ci: bool = False  # CI itself acts: "CI", "the `lint` job", "every pull request"
    negated: bool = False
    text: str = ""


def _fronted(sentence: Sentence, units: Units) -> Group:
    """Read "On every pull request," and "If it drifts,"."""
    group = listing(sentence, units)[0]
    is_leading = bool(units) and (units[0].kind in TERMS or units[0].word in words("causes") | {"only"})
    return group if is_leading and not group.has_things else Group()


def _are_ci(units: Units, negated: bool) -> bool:
    """Read "CI", "Linux CI", "the `lint` job in `ci.yml`", "nothing in CI" and "every pull request"."""
    is_led = units[0].kind == "leg" or units[0].word.endswith("'s") or units[0].word in words("leading")
    first, *rest = units[is_led and len(units) > 1 :]
    is_change = first.kind == "occasion" and first.whens[0].every
    is_acting = is_change or first.kind == "ci" or first.word == "we" or (negated and first.kind == "place")
    return is_acting and all(each.kind == "place" for each in rest)


def _subject(sentence: Sentence, said: Predication) -> Subject:
    units = [each for each in said.subject if each.word not in words("idle")]
    negated = bool(units) and sentence.word(units[0].span.start) in words("nothing")
    own = [each for each in units if each.kind != "aside" and each.word not in (*words("nothing"), "of")]
    beside = [each for unit in units for each in flat(unit.inner) if each.kind == "ci" and each.name]
    group = _fronted(sentence, said.fronted)
    # "The sanitizer (`asan.yml`) runs X".
    is_titled = bool(beside) and said.has_object and not any(each.kind == "name" for each in own)
    if is_titled or (own and _are_ci(own, negated)):
        timed = (
            each for unit in units for each in unit.inner if len(unit.inner) == 1 and each.kind == "occasion"
        )
        for each in (*own, *beside, *timed):
            if each.kind in (*TERMS, "ci"):
                group.take(each)
        return Subject(group, True, negated)
    found, *others = listing(sentence, units[negated:])
    found.unread = found.unread or (text_of(sentence, units) if others else "")
    found.occasions += group.occasions
    found.legs += group.legs
    found.is_placed |= group.is_placed
    found.cause = found.cause or group.cause
    return Subject(found, False, negated, text_of(sentence, units))


def _unread_cause(sentence: Sentence, cause: Units) -> str:
    """That a check fails "on any finding" says no more than that it fails."""
    plain = words(*_ANY_FAILURE, *_GRAMMAR)
    if all(unit.word in plain or unit.kind == "aside" for unit in cause):
        return ""
    events = events_in(sentence, cause[0].span.stop, cause[-1].span.stop)
    return "" if any(each.event == "mismatch" for each in events) else text_of(sentence, cause)


def _by_cause(sentence: Sentence, cause: Units) -> tuple[Phrase, str]:
    """Return what fails CI in "CI fails if `x` reports anything", and what more is said of it."""
    text, reporting = text_of(sentence, cause[1:]), words("reporting a failure", "joints")
    pairings = (*pairwise(cause), *pairwise(cause[::-1]))
    names = list(
        dict.fromkeys(unit.name for unit, other in pairings if unit.name and other.word in reporting)
    )
    if not names or not any(unit.word in words("reporting a failure") for unit in cause):
        return Phrase(text, described=(text,)), ""
    return Phrase(text, tuple(names)), _unread_cause(
        sentence, [each for each in cause if each.name not in names]
    )


def _as_checked(said: Predication, group: Group) -> None:
    """What is tested or built is not thereby run: it names the tests or the build."""
    kind = pairs("verb kinds").get(said.verb, "")
    things = [*group.described, *(name.text for name in group.names)]
    things = [each for each in things if not (kind and each.rpartition(" ")[2] in words("itself"))]
    group.names, group.pointer = [], "" if kind else group.pointer
    group.described = [f"{each} {kind}".strip() for each in things] or ([kind] if kind else [])
    is_narrowed = not words("restricting").isdisjoint(
        group.unread.lower().split()
    ) or group.unread.startswith("to ")
    if not (
        kind
        or is_narrowed
        or (set(" ".join(things).split()) & set(pairs("check kinds")) and said.meaning != "acting")
    ):
        # "Against the schema" and "for dead links" tell which check it is.
        last = (said.verb * (said.meaning == "acting"), *group.described[-1:], group.unread)
        group.described[-1:], group.unread = filter(None, [" ".join(filter(None, last))]), ""


def _phrase(sentence: Sentence, group: Group, start: int, text: str = "") -> Phrase:
    """A pronoun, or nothing at all, stands for what the sentence has before `start`."""
    if group.names or group.described:
        text = text or " and ".join((*group.described, *(name.text for name in group.names)))
        is_universal = text.lower().partition(" ")[0] in words("universals")
        return Phrase(text, tuple(group.names), bool(group.pointer), is_universal, tuple(group.described))
    found = opening(sentence, start)
    is_host = any(
        name.role in words("hosts") or name.text.endswith((".yml", ".yaml")) for name in found.names
    )
    return found if not group.pointer or (found.names and not is_host) else Phrase(group.pointer, refers=True)


def _run_by_ci(sentence: Sentence, said: Predication, group: Group) -> Phrase:
    if said.meaning == "checking" and group.cause and group.cause[0].word == "that" and not group.has_things:
        group.described, group.cause = [text_of(sentence, group.cause[1:])], ()
    elif said.meaning in _DOING and not group.is_instrument and not (said.is_passive and group.has_things):
        _as_checked(said, group)
    elif not group.has_things and said.subject[-1].inner:  # "CI (lint, tests) must pass"
        group.described = listing(sentence, said.subject[-1].inner)[0].described
    is_by_job = group.host and group.host.role == "job" and not group.host.is_title
    # "Python 3.12 or 3.13 (CI runs both)".
    if group.pointer and not group.legs and said.meaning != "enforcing":
        group.legs = [when for each in said.outer[-1:] if each.kind == "leg" for when in each.whens]
        group.pointer = "" if group.legs else group.pointer
    if not group.has_things or (is_by_job and group.pointer):  # "CI enforces this through the `lint` job"
        return Phrase()
    return _phrase(sentence, group, said.key.start)


def _run_in_ci(sentence: Sentence, said: Predication, subject: Subject, group: Group) -> Phrase | None:
    """Return the instrument, the subject, or what the subject is said to start."""
    own = subject.group
    is_order = said.verb == "run" and not said.subject and group.has_things  # "run the tests on each push"
    # In "for the systems covered by CI", nothing is asserted.
    is_governed = bool(said.subject) and said.subject[0].word in words("prepositions")
    if is_order or (own.unread and not own.names and (is_governed or not (group.is_placed or said.is_of_ci))):
        return None
    if own.unread and not own.names:
        own.described, own.unread = [subject.text], ""
    if (
        sentence.passage.kind == "snippet"
        and not own.names
        and sentence.clauses.part(said.key.start).role == "aside"
    ):
        return Phrase(refers=True)  # the command beside the comment
    if said.is_passive and group.is_instrument and said.negated and said.meaning == "running":
        return None  # "is not run by `go test`" denies nothing of `go test`
    if said.is_passive and group.is_instrument and (said.meaning != "running" or not own.names):
        return _phrase(sentence, group, 0, f"{subject.text} {text_of(sentence, said.rest)}".strip())
    if said.has_object and said.meaning == "running" and group.has_things:
        group.names[:0] = own.names
        return _phrase(sentence, group, said.key.start)
    if said.is_passive and group.has_things:
        group.unread = group.unread or text_of(sentence, said.rest)
    if said.meaning in ("checking", "acting") and not said.is_passive and own.described and not own.names:
        return None
    if said.meaning in _DOING and said.is_passive:
        if not (own.has_things or own.legs or group.legs or (group.is_placed and group.occasions)):
            return None
        own.unread, group.unread = own.unread or group.unread, ""
        if (
            subject.text.istitle()
            and " " not in subject.text
            and group.legs
            and subject.text.lower() not in words("kinds of test")
        ):
            own.described = []  # the product's name
        _as_checked(said, own)
    return _phrase(
        sentence, own, said.subject[0].span.start if said.subject else said.key.start, subject.text
    )


def _is_of_ci(sentence: Sentence, said: Predication, terms: Terms, is_placed: bool) -> bool | None:
    """None is for a mere occasion: a hook runs on every push too, and a product may have nightly jobs."""
    has_runner = any("-latest" in leg.system for leg in terms.legs)
    if is_placed or said.is_of_ci or has_runner or is_workflow(sentence.source.path):
        return said.meaning != "acting" or not any(each.kind == "name" for each in said.subject) or None
    events = {each.event for each in terms.occasions} - {"manual"}  # "by hand" may mean outside CI
    if not events or "hook" in sentence.statement.text or "pre-" in sentence.statement.text:
        return False
    is_sure = any(each.event in ("pull_request", "change") and each.every for each in terms.occasions)
    return (is_sure and said.meaning != "acting") or None


def _key(said: Predication, subject: Subject) -> range:
    """Return the tokens of "CI runs" or "runs in CI"."""
    if subject.is_ci:
        return range(said.key.start if said.is_shared else said.subject[-1].span.start, said.key.stop)
    is_placed = said.rest and said.rest[0].kind in TERMS
    return range(said.key.start, said.rest[0].span.stop if is_placed else said.key.stop)


def _reading(sentence: Sentence, said: Predication, group: Group) -> Reading | None:
    says: Predicate = "blocks" if said.meaning in _BLOCKING else "runs"
    subject = _subject(sentence, said)
    about = _run_by_ci(sentence, said, group) if subject.is_ci else _run_in_ci(sentence, said, subject, group)
    terms, host = group.terms(subject.group), group.host or subject.group.host
    cause = group.cause or subject.group.cause
    why = _unread_cause(sentence, cause) if says == "blocks" else ""
    if cause and about == Phrase() and says == "blocks":
        about, why = _by_cause(sentence, cause)
    # "Keep it in step, or CI fails".
    is_else = subject.is_ci and says == "blocks" and about == Phrase() and not (host or said.negated)
    if is_else and ("otherwise" in sentence.words or sentence.word(said.subject[0].span.start - 1) == "or"):
        about, said = Phrase(refers=True), said._replace(is_of_ci=True)
    is_tested = subject.is_ci and said.meaning == "checking" and bool(terms.legs and terms.occasions)
    is_of_ci = _is_of_ci(sentence, said, terms, group.is_placed or subject.group.is_placed or is_tested)
    terms = Terms(
        occasions=terms.occasions or said.occasions,
        legs=terms.legs,
        only=terms.only
        or said.only
        or any(sentence.word(each.span.start).endswith("-only") for each in said.rest[:1]),
        unread=terms.unread or (text_of(sentence, cause) if says == "runs" else ""),
        cause=why,
        is_loose=not is_of_ci,
        is_guessed=said.meaning == "acting" and said.is_passive,
    )
    negated = said.negated ^ subject.negated ^ group.denied ^ (said.meaning in _DENYING)
    is_leading = sentence.words[-1] == ":" and not negated
    is_bare = about == Phrase() or (
        subject.is_ci and said.meaning == "checking" and not said.rest
    )  # "CI tests"
    is_whole = subject.is_ci and not (said.subject[0].span.start or negated or terms.unread or said.is_shared)
    is_whole &= said.meaning not in _DOING and said.verb not in ("gate", "")
    is_empty = is_bare and not (host or terms.occasions or terms.legs or is_leading or is_whole)
    is_complaint = said.meaning == "failing" and not (cause or said.is_of_ci or negated)  # "`x` fails in CI"
    is_held_back = subject.is_ci and said.verb in words("held")  # "the job is gated"
    # "A job triggered on each tag would ...".
    is_empty |= said.is_passive and any(each.word in ("would", "could", "might") for each in said.rest)
    if about is None or is_of_ci is False or is_empty or is_complaint or is_held_back:
        return None
    return Reading(says, _key(said, subject), about, negated, host=host, terms=terms)


def _rest(said: Predication) -> Units:
    """Of "`x` finds dead links in CI", what the tool does is its own affair, and only its terms are read."""
    first = next((at for at, each in enumerate(said.rest) if each.kind in ("place", "occasion")), 0)
    is_tool = any(each.kind == "name" for each in said.subject) and not said.is_passive
    is_plain = not any(each.word in words("restricting", "causes") for each in said.rest[:first])
    if is_tool and is_plain and said.meaning in ("checking", "acting"):
        return said.rest[first:]
    # "Every pull request is checked against X" is "CI runs X".
    return said.rest[said.is_passive and bool(said.rest) and said.rest[0].word == "against" :]


def _read(sentence: Sentence, said: Predication) -> Iterator[Reading]:
    groups = listing(sentence, _rest(said))
    first, is_placed = groups[0], any(each.is_placed for each in groups)
    if first.pointer and not (first.names or first.described) and groups[1:] and groups[1].has_things:
        # "The same checks on every push: `a` and `b`".
        groups = [
            dataclasses.replace(
                each,
                occasions=each.occasions or first.occasions,
                legs=each.legs or first.legs,
                host=each.host or first.host,
            )
            for each in groups[1:]
        ]
    for group in groups:
        if group.denied:
            group.names, group.described, group.pointer = first.names, first.described, first.pointer
        group.is_placed = is_placed
        if found := _reading(sentence, said, group):
            yield found


def _continued(sentence: Sentence, said: Predication, earlier: Reading) -> Iterator[Reading]:
    """ "`x` runs in CI and fails on any finding" is one claim. With "but does not block" it is two."""
    group, negated = listing(sentence, said.rest)[0], said.negated != (said.meaning in _DENYING)
    if negated or group.has_things:
        yield earlier
    if not group.has_things:
        unread, cause = earlier.terms.unread or group.unread, _unread_cause(sentence, group.cause)
        key, terms = said.key if negated else earlier.key, replace(earlier.terms, unread=unread, cause=cause)
        yield earlier._replace(says="blocks", key=key, negated=negated, terms=terms)


def of_ci(sentence: Sentence, units: Units) -> list[Reading]:
    found: list[Reading] = []
    for said in predications(sentence, units):
        is_verdict = said.meaning in ("failing", "advisory") and (said.is_shared or not said.subject)
        if is_verdict and found and found[-1].says == "runs" and not found[-1].negated:
            found[-1:] = _continued(sentence, said, found[-1])
        else:
            found += _read(sentence, said)
    if any(each.terms.legs and not each.terms.is_loose for each in found):  # "on Windows" is of the runner
        sentence.taken.update(at for unit in units if unit.kind == "leg" for at in unit.span)
    return found
