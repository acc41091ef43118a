"""Claims about CI that no verb of running makes: "the CI gate for X", "the nightly run", a note on a cron."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimcheck.kinds.gate.claim import Name, Phrase, Predicate, Terms
from claimcheck.kinds.gate.reading.events import events_in
from claimcheck.kinds.gate.reading.found import Reading, said_of_subject
from claimcheck.kinds.gate.reading.phrases import (
    after,
    before,
    name_at,
    names_between,
    object_after,
    opening,
    pairs,
    plain,
    subject_before,
    verb_at,
    words,
    written,
)
from claimcheck.kinds.gate.reading.terms import merged
from claimcheck.kinds.gate.reading.units import Unit, flat, is_workflow
from claimcheck.model.when import When
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import is_negation

_INTRODUCING = (":", "—", "-", ".", "for", "that", "against")  # after the "CI gate" that heads a file
_SETTING_OFF = ("—", "–", "-", ":", ",", "(", "/", "")
_LONGEST_TITLE = 3  # adjectives before "CI gate"
_MERGING = Terms((When(event="pull_request"),))


def _titled(sentence: Sentence, index: int) -> int:
    """Return the start of the noun phrase that ends in "CI gate"."""
    for at in range(index - 1, max(index - _LONGEST_TITLE - 2, -1), -1):
        word = plain(sentence, at)
        if word in words("determiners"):
            return at
        if not word.isalpha() or word in words("auxiliaries") or word in words("prepositions"):
            break
    return index


def a_gate(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "X, the CI gate for Y", "a CI check (`x`)" and "a stale row is a CI failure"."""
    blocking = after(sentence, index, words("gate nouns", "failure nouns"))
    end = blocking or after(sentence, index, words("check nouns"))
    if not end or sentence.word(end - 1) == "gates":  # which is a verb as a rule
        return
    says: Predicate = "blocks" if blocking else "runs"
    start, key = _titled(sentence, index), range(index, end)
    word, group = plain(sentence, start - 1), verb_at(sentence, start)
    is_title = sentence.passage.kind == "heading" and not sentence.is_negated(index) and bool(blocking)
    is_header = sentence.passage.kind == "comment" and not start and plain(sentence, end) in _INTRODUCING
    if after(sentence, index, words("failure nouns")):
        if group.start < start and not group.negated and not group.modal:
            yield Reading(says, key, subject_before(sentence, group.start).phrase)
    elif sentence.word(0) == "there" and plain(sentence, end) == "for":
        found = object_after(sentence, end + 1)[0]
        yield Reading(says, key, found, plain(sentence, start) == "no")
    elif word == "as":
        if not sentence.says(words("using", "modals", "running"), 0, start):
            yield Reading(says, key, opening(sentence, start - 1))
    elif group.start < start or sentence.is_negated(index):
        return
    elif not is_header and name_at(sentence, end + (plain(sentence, end) in ("(", ":", "is", ","))):
        yield Reading(says, key, object_after(sentence, end + (plain(sentence, end) == "is"))[0])
    elif name_at(sentence, index - 1) and sentence.tokens[index - 1].code:
        yield Reading(says, key, subject_before(sentence, index).phrase)
    elif is_title or is_header or (word in _SETTING_OFF and blocking):
        yield Reading(says, key, opening(sentence, max(0, start - 1)))


def merges_wait(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "merges are gated on X" and "pull requests cannot merge unless X passes"."""
    group, following, key = verb_at(sentence, index), plain(sentence, index + 1), range(index, index + 2)
    is_held, clause = sentence.words[index] not in words("merging"), sentence.clause(index)
    if group.start == index or before(sentence, group.start, words("merges")) is None:
        return
    if is_held and following in ("on", "by"):
        yield Reading("blocks", key, object_after(sentence, index + 2)[0], group.negated, terms=_MERGING)
    elif following in ("unless", "until", "if", "when") and is_held != group.negated:
        verbs = ("passes", "pass") if following.startswith("un") else ("fails", "fail")
        stop = next((at for at in clause if sentence.word(at) in verbs), 0)
        if stop > index:
            found = object_after(sentence, index + 2, stop)[0]
            yield Reading(
                "blocks",
                key,
                found if found.names else replace(found, described=(found.text,)),
                terms=_MERGING,
            )
        elif any(
            each.event == "mismatch" for each in events_in(sentence, index + 2, clause.stop, barred=True)
        ):
            yield Reading("blocks", key, Phrase(written(sentence, index + 2, clause.stop)), terms=_MERGING)


def enforced_by(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "enforced by `x`" and "the coverage floor is enforced by Jest", which name no CI."""
    if plain(sentence, index + 1) != "by" or "ci" in sentence.words:
        return
    found = object_after(sentence, index + 2)[0]
    for reading in said_of_subject(sentence, "gates", index, index + 2):
        if (
            "coverage" in sentence.words[:index]
            and found.text.isalpha()
            and (found.names or found.text.istitle())
        ):
            yield reading._replace(key=range(index, index + 3))
        elif any("/" in name.text for name in found.names) and not reading.negated:
            yield reading._replace(says="exists", about=found)


def the_nightly(sentence: Sentence, index: int) -> Iterator[Reading]:
    """ "The nightly run" takes for granted that there is one. A product may have nightly jobs of its own."""
    end = after(sentence, index + 1, words("nightly things"))
    is_of_checks = "test" in sentence.source.path.lower() or "ci" in sentence.words
    is_of_checks |= "CONTRIBUTING" in sentence.source.path or sentence.is_alone
    if (
        end
        and plain(sentence, index - 1) in ("the", "our")
        and is_of_checks
        and not sentence.is_negated(index)
    ):
        unread = written(sentence, index - 1, end)
        about = Phrase(refers=sentence.passage.kind == "comment")  # the test that the comment heads
        yield Reading("runs", range(index, end), about, terms=Terms((When(event="schedule"),), unread=unread))


def a_hook(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "the pre-commit hook runs X"."""
    is_ours = plain(sentence, index - 2) in ("a", "the", "our") and sentence.word(index - 1) in words("hooks")
    if (
        is_ours
        and plain(sentence, index + 1) in ("runs", "enforces", "checks")
        and not sentence.is_negated(index)
    ):
        yield Reading("hooked", range(index - 1, index + 2), Phrase(written(sentence, index - 1, index + 1)))


def no_such_ci(sentence: Sentence, index: int) -> Iterator[Reading]:
    """Read "there is no Windows CI"."""
    system = pairs("systems").get(plain(sentence, index + 1))
    if (
        system
        and sentence.word(index + 2) == "ci"
        and sentence.word(index + 3) in ("", ".", ",", ";", ")", "yet")
    ):
        sentence.taken.add(index + 1)
        yield Reading(
            "runs", range(index, index + 3), Phrase(), True, terms=Terms(legs=(When(system=system),))
        )


def mirrors(sentence: Sentence) -> list[Reading]:
    """Read "`make ci` runs what CI runs", and "same checks as CI" beside a command."""
    keys = (range(at, after(sentence, at, words("as in ci"))) for at in range(len(sentence.words)))
    if not (key := next(filter(None, keys), None)) or any(map(is_negation, sentence.words)):
        return []
    clause = sentence.clause(key.start)
    names = tuple(name for name in names_between(sentence, clause.start, clause.stop) if name.text != "CI")
    said = [word for at in clause if at not in key and (word := plain(sentence, at))]
    # A comment on a line of its own may head several commands.
    is_beside = bool(sentence.source.text[: sentence.passage.start].rpartition("\n")[2].strip())
    if not words("beside as in ci").issuperset(said) or len(names) > 1 or not (names or is_beside):
        return []
    # What "is what CI runs" need not be all that it runs.
    says: Predicate = (
        "runs" if sentence.word(key.start) == "what" and words("running").isdisjoint(said) else "mirrors"
    )
    return [Reading(says, key, Phrase(names[0].text, names) if names else Phrase(refers=True))]


def beside_cron(sentence: Sentence, units: Sequence[Unit]) -> list[Reading]:
    """A comment on a `cron:` line spells out its schedule."""
    path = sentence.source.path
    if not (is_workflow(path) and sentence.passage.beside.lstrip("- ").startswith("cron:")):
        return []
    timed = [each for each in flat(units) if each.kind == "occasion" and each.whens[0].event == "schedule"]
    if not timed or sentence.says(words("irregular")) or any(map(is_negation, sentence.words)):
        return []
    terms = Terms(merged([when for each in timed for when in each.whens]))
    if len(terms.occasions) > 1:  # the same hour in two zones, or another workflow's days
        return []
    return [Reading("runs", timed[0].span, Phrase(), host=Name(path, "workflow"), terms=terms)]


def in_passing(sentence: Sentence, units: Sequence[Unit]) -> Iterator[Reading]:
    """Read a sentence that no grammar fits, but that names a workflow, or a thing and CI as its place.

    The table can bear it out, by the names and words that it shares with a step, and never refutes it.
    """
    every = list(flat(units))
    said = {each.word for each in every}
    anchors = [each for each in every if each.kind in ("ci", "place")]
    host = next((each for each in anchors if each.name), None)
    is_placed = any(each.kind == "place" for each in anchors) and any(each.kind == "name" for each in every)
    occasions = merged([when for each in every if each.kind == "occasion" for when in each.whens])
    is_done = bool(occasions) or not said.isdisjoint(words("running", "checking", "enforcing", "failing"))
    is_hedged = not said.isdisjoint(
        words("restricting", "modals", "nothing", "skipping") - {"if", "when", "without"}
    )
    is_beside = sentence.passage.kind == "snippet" or sentence.words[-1] == ":"
    is_like = is_beside and bool(anchors) and not said.isdisjoint(words("likeness"))
    if (is_like or ((host or is_placed) and is_done)) and not (is_hedged or any(map(is_negation, said))):
        legs = tuple(dict.fromkeys(when for each in every if each.kind == "leg" for when in each.whens))
        says: Predicate = "runs" if said.isdisjoint(words("enforcing", "failing")) else "blocks"
        about, terms = (
            Phrase(refers=True, before="" if is_like else sentence.statement.text),
            Terms(occasions, legs, is_guessed=True),
        )
        yield Reading(says, (host or anchors[0]).span, about, host=host and host.name, terms=terms)
