"""The ways to say what makes a runner fail."""

from collections.abc import Iterator
from typing import NamedTuple

from claimcheck.kinds.gate.claim import Event, Phrase
from claimcheck.kinds.gate.reading.found import Reading, said_of_subject
from claimcheck.kinds.gate.reading.phrases import (
    after,
    before,
    object_after,
    plain,
    skip,
    subject_before,
    verb_at,
    words,
)
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import is_negation

_LONGEST_EVENT = 16  # tokens


class Happening(NamedTuple):
    event: Event
    denied: bool  # ", not on a mismatch"
    strict: bool
    slight: bool  # only small differences are spoken of


def _event(sentence: Sentence, start: int, stop: int, barred: bool) -> Event | None:
    """With `barred` the words name what prevents the event: "unless the marker appears"."""
    said = set(sentence.words[start:stop])

    def has(section: str) -> bool:
        return sentence.says(words(section), start, stop)

    is_denied = any(map(is_negation, said))
    is_absent = has("absent") or is_denied
    is_of_log = ("log" in said or "line" in said) and not has("differing")
    if is_of_log or has("markers") or (has("runtimes") and has("engaged")):
        return "missing_marker" if is_absent != barred else None
    if has("fallbacks"):
        return None if barred else "missing_marker"
    if has("other differences"):
        return None
    is_about_pictures = has("pictures") or words("bare").issuperset(
        said - words("differing") - words("matching")
    )
    is_beyond = (
        has("beyond") and not said.isdisjoint(("tolerance", "threshold", "policy")) and has("pictures")
    )
    if is_beyond or (has("differing") and is_about_pictures):
        return "mismatch" if barred == is_denied else None
    if has("matching") and has("pictures"):
        return "mismatch" if barred != is_denied or "equality" in said else None
    if has("crashes") or (has("rendering") and has("broken") != barred):
        return "render_failure"
    return "missing_reference" if has("references") and is_absent != barred else None


def events_in(sentence: Sentence, start: int, stop: int, barred: bool = False) -> Iterator[Happening]:
    """Read "a mismatch or a missing reference, not a crash"."""
    stop = min(stop, start + 2 * _LONGEST_EVENT)
    cuts = [at for at in range(start, stop) if plain(sentence, at) in (",", "or", "and", "(", ")", ".", ":")]
    for first, last in zip((start, *(at + 1 for at in cuts)), (*cuts, stop), strict=True):
        denied = first > start and plain(sentence, first) in ("not", "never")
        first += denied
        if first < last and (event := _event(sentence, first, last, barred)):
            said = set(sentence.words[first:last])
            is_any = {"any", "single", "one"} & said and words("finest") & said
            strict = bool(is_any) and words("beyond").isdisjoint(said)
            yield Happening(event, denied, strict, not words("slight").isdisjoint(said))
        elif first < last and first > start:
            return
        if plain(sentence, last) in ("(", ")", ".", ":"):
            return


def _readings(reading: Reading, found: list[Happening], only: bool = False) -> Iterator[Reading]:
    """`reading` says whether it fails. To fail only on other events is not to fail on a mismatch."""
    for each in found:
        negated = reading.negated != each.denied
        if not (negated and each.slight):
            yield reading._replace(event=each.event, negated=negated, strict=each.strict and not negated)
    if only and found and not reading.negated and all(each.event != "mismatch" for each in found):
        yield reading._replace(negated=True)


def _end_of_event(sentence: Sentence, start: int) -> int:
    stop = sentence.clause(start - 1).stop
    return next(
        (at for at in range(start + 1, stop) if plain(sentence, at) in ("so", "which", "since")), stop
    )


def _exit_ends(sentence: Sentence, index: int) -> int:
    """Return the end of "exits with status 3"."""
    at = skip(sentence, index + 1, frozenset(("with", "exit", "status", "code")))
    is_exit = sentence.word(index) in words("exiting") and sentence.word(at).isdigit()
    return at + 1 if is_exit and sentence.word(at) != "0" else 0


def fails_when(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "X fails when a scene differs", "X passes only if all match" and "X never fails"."""
    passes = after(sentence, index, words("passing"))
    if not (end := passes or after(sentence, index, words("failing")) or _exit_ends(sentence, index)):
        return
    at = skip(sentence, end, words("statuses"))
    only = "only" in (plain(sentence, at), plain(sentence, index - 1))
    at += plain(sentence, at) == "only"
    barred = after(sentence, at, words("barring"))
    start = barred or after(sentence, at, words("upon"))
    is_possible = bool(passes and start) and plain(sentence, index - 1) == "can"  # "can pass with a mismatch"
    for reading in said_of_subject(sentence, "fails", index - is_possible, end):
        if reading.about.text.lower() in words("ci"):
            return
        is_pass = bool(passes) != reading.negated
        if not start:
            yield from _unconditional(sentence, reading._replace(negated=is_pass), at)
            continue
        # "Passes only if A" and "does not pass unless A" both mean "fails unless A".
        turned = is_pass and bool(only or barred)
        stop = _end_of_event(sentence, start)
        reading = reading._replace(negated=is_pass and not turned)
        found = list(events_in(sentence, start, stop, barred=bool(barred) != (is_pass and only)))
        if is_pass and barred:
            happening = list(events_in(sentence, start, stop))
            if happening and sentence.word(at) != "without":  # "passes unless a render fails"
                found, only = happening, True
            elif not passes or verb_at(sentence, index).negated == (sentence.word(at) == "without"):
                reading, only = reading._replace(negated=not passes), False
            else:  # "passes without the marker"
                reading = reading._replace(negated=True)
        yield from _readings(reading, found, only and (not is_pass or bool(barred)))


def _unconditional(sentence: Sentence, reading: Reading, end: int) -> Iterator[Reading]:
    """Read "X always exits 0", and "if a scene differs, X fails"."""
    clause = sentence.clause(reading.key.start)
    start = after(sentence, clause.start, words("upon", "barring"))
    if start and "," in sentence.words[start : reading.key.start]:
        stop = sentence.words.index(",", start)
        barred = sentence.word(clause.start) in words("barring")
        yield from _readings(reading, list(events_in(sentence, start, stop, barred)))
        return
    group = sentence.words[verb_at(sentence, reading.key.start).start : reading.key.start]
    is_closed = end >= clause.stop or sentence.tokens[end].kind == "mark"
    if reading.negated and is_closed and {"always", "never", "cannot", "can't"}.intersection(group):
        yield reading


def catches(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "X rejects any mismatch", "X ignores pixel differences" and "X requires the marker"."""
    for section in ("catching", "ignoring", "demanding"):
        if end := after(sentence, index, words(section)):
            is_none = section == "demanding" and plain(sentence, end) == "no"
            stop = _end_of_event(sentence, end)
            found = list(events_in(sentence, end + is_none, stop, section == "demanding"))
            if section == "demanding":  # to require a match states a tolerance
                is_check = not sentence.words[index].startswith("ha") or "check" in sentence.words[end:stop]
                wanted = ["missing_marker"] + ["mismatch"] * (sentence.word(end - 1) == "that")
                found = [each for each in found if each.event in wanted and is_check]
            is_by_ci = plain(sentence, verb_at(sentence, index).start - 1) == "ci"
            for reading in said_of_subject(sentence, "fails", index, end) if found and not is_by_ci else ():
                negated = reading.negated != (section == "ignoring" or is_none)
                yield from _readings(reading._replace(negated=negated), found)


def treats(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "X treats a mismatch as a failure"."""
    stop = next((at for at in range(index, sentence.clause(index).stop) if plain(sentence, at) == "as"), 0)
    if stop and sentence.says(words("failures"), stop, stop + 4):
        for reading in said_of_subject(sentence, "fails", index, index + 1):
            yield from _readings(reading, list(events_in(sentence, index + 1, stop)))


def event_fails(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "a mismatch fails X", "a mismatch makes X fail" and "a missing reference is a failure"."""
    word, clause = plain(sentence, index), sentence.clause(index)
    about = None
    if word in ("fail", "fails", "breaks", "break") and plain(sentence, index + 1) not in words("upon"):
        about = object_after(sentence, index + 1)[0]
        about = about if about.text and about.text.lower() not in words("merges", "ci") else None
    elif word.startswith("affect") and sentence.says(words("statuses"), index, index + 5):
        owner = next((at + 1 for at in range(index, clause.stop) if plain(sentence, at) == "of"), index + 1)
        about = object_after(sentence, owner)[0]
    elif word in words("causing") and sentence.says(words("failing") | {"red"}, index, clause.stop):
        stop = next(
            (at for at in range(index, clause.stop) if after(sentence, at, words("failing") | {"red"})), 0
        )
        about = object_after(sentence, index + 1, stop)[0]
    elif word in ("is", "are", "as") and sentence.says(
        words("failures"), index + 1, min(index + 5, clause.stop)
    ):
        at = next((at for at in range(index, clause.stop) if plain(sentence, at) in words("failures")), index)
        is_placed = plain(sentence, at + 1) in ("in", "for", "of")
        about = object_after(sentence, at + 2)[0] if is_placed else Phrase(refers=True)
        about = None if plain(sentence, at - 1) == "ci" else about
    if about is None:
        return
    group = verb_at(sentence, before(sentence, index, words("amounting")) or index)
    subject = subject_before(sentence, group.start)
    if not (subject.is_listing or group.modal) and plain(sentence, index + 1) != "to":
        negated = (group.negated or is_negation(plain(sentence, index + 1))) != subject.negated
        reading = Reading("fails", range(index, index + 1), about, negated)
        only = plain(sentence, clause.start) == "only"
        start = clause.start if only else subject.start + subject.negated
        yield from _readings(reading, list(events_in(sentence, start, group.start)), only)


def skips(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "X skips a scene that has no reference", and the same with "is skipped by X"."""
    clause, group = sentence.clause(index), verb_at(sentence, index)
    is_passive = plain(sentence, index + 1) == "by"
    span = (clause.start, group.start) if is_passive else (index + 1, _end_of_event(sentence, index + 1))
    found = [each for each in events_in(sentence, *span) if each.event == "missing_reference"]
    about = (
        object_after(sentence, index + 2)[0] if is_passive else subject_before(sentence, group.start).phrase
    )
    if not group.modal:
        yield from _readings(Reading("fails", range(index, index + 1), about, not group.negated), found)
