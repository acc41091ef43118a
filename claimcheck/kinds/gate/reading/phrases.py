"""The subject before a verb, the object after it, and whether the verb asserts anything."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.kinds.gate.claim import Name, Phrase
from claimcheck.model.passage import FILLER
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.tokens import is_name
from claimcheck.reader.words import first_words, is_negation

_LONGEST_ENTRY = 5  # of the vocabulary, in tokens
_LONGEST_LEAD = 9  # plain words in a subject
_LONGEST_ITEM = 5  # plain words in one item of a list


class Verb(NamedTuple):
    """A verb with its auxiliaries."""

    start: int
    negated: bool
    modal: bool


class Subject(NamedTuple):
    phrase: Phrase
    start: int
    negated: bool = False  # "no test"
    is_listing: bool = False  # "the tests that fail", of which nothing is asserted


@cache
def words(*sections: str) -> frozenset[str]:
    return frozenset().union(*(vocabulary("gates")[section] for section in sections))


@cache
def pairs(section: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in words(section))


def plain(sentence: Sentence, index: int) -> str:
    """Return the word at `index`, or "" if that is code or beyond either end."""
    return (
        sentence.words[index] if 0 <= index < len(sentence.words) and not sentence.tokens[index].code else ""
    )


def after(sentence: Sentence, index: int, entries: frozenset[str]) -> int:
    """Return where the longest of `entries` that starts at `index` ends; 0 if none does."""
    if plain(sentence, index) not in first_words(entries):
        return 0
    ends = range(min(index + _LONGEST_ENTRY, len(sentence.words)), index, -1)
    return next((end for end in ends if " ".join(sentence.words[index:end]) in entries), 0)


def before(sentence: Sentence, stop: int, entries: frozenset[str]) -> int | None:
    """Return where the longest of `entries` that ends at `stop` starts."""
    starts = range(max(0, stop - _LONGEST_ENTRY), stop) if plain(sentence, stop - 1) else ()
    return next((start for start in starts if " ".join(sentence.words[start:stop]) in entries), None)


def skip(sentence: Sentence, index: int, entries: frozenset[str]) -> int:
    while end := after(sentence, index, entries):
        index = end
    return index


def _slice(sentence: Sentence, start: int, end: int) -> str:
    return sentence.passage.text[start - sentence.passage.start : end - sentence.passage.start]


def written(sentence: Sentence, start: int, stop: int) -> str:
    if start >= stop:
        return ""
    text = _slice(sentence, sentence.tokens[start].start, sentence.tokens[stop - 1].end)
    return " ".join(text.replace(FILLER, "").replace("`", "").split())


def _continues(sentence: Sentence, index: int) -> bool:
    """Whether the token is in the same code span as the one before."""
    if not 0 < index < len(sentence.tokens):
        return False
    one, other = sentence.tokens[index - 1], sentence.tokens[index]
    return one.code and other.code and "`" not in _slice(sentence, one.end, other.start)


def name_at(sentence: Sentence, index: int) -> range | None:
    """Return the tokens of the code span, path or identifier that `index` is part of."""
    if not 0 <= index < len(sentence.tokens):
        return None
    token = sentence.tokens[index]
    if token.code:
        start, stop = index, index + 1
        while _continues(sentence, start):
            start -= 1
        while _continues(sentence, stop):
            stop += 1
        return range(start, stop)
    for start in (index - 1, index - 2, index):
        is_driver = plain(sentence, start) in words("drivers") and (
            sentence.word(start - 1) in words("running") or (not start and not sentence.source.path)
        )
        stop = start + 2 + (sentence.word(start + 1) == "run")
        if is_driver and index < stop <= len(sentence.tokens) and sentence.word(start + 1) != "sure":
            return range(start, stop)
    return range(index, index + 1) if is_name(token) and token.word not in words("not names") else None


def name_of(sentence: Sentence, span: range) -> Name:
    roles = pairs("telling roles")
    following = plain(sentence, span.stop + (plain(sentence, span.stop) == "ci"))
    role = roles.get(following) or roles.get(plain(sentence, span.start - 1), "")
    return Name(written(sentence, span.start, span.stop).removesuffix("'s").removesuffix("’s"), role)


def names_between(sentence: Sentence, start: int, stop: int) -> Iterator[Name]:
    while start < stop:
        span = name_at(sentence, start)
        if span:
            yield name_of(sentence, span)
        start = span.stop if span else start + 1


def bracket(sentence: Sentence, index: int) -> int:
    """Return the partner of the parenthesis at `index`, or the last token in that direction."""
    step, depth = (1 if sentence.word(index) == "(" else -1), 0
    while True:
        depth += {"(": step, ")": -step}.get(plain(sentence, index), 0)
        if not depth or not 0 <= index + step < len(sentence.words):
            return index
        index += step


def verb_at(sentence: Sentence, index: int) -> Verb:
    start = index
    while plain(sentence, start - 1) in words("auxiliaries") or sentence.words[start - 1 : start + 1] == [
        "no",
        "longer",
    ]:
        start -= 1
    group = sentence.words[start:index]
    negated = any(map(is_negation, group)) and not {"only", "just", "merely"} & set(group[1:])
    return Verb(start, negated, plain(sentence, start - 1) in words("modals"))


def _heads(sentence: Sentence, floor: int, stop: int) -> tuple[list[Name], list[Name], int]:
    """Read a list of names backwards. Return them, those in brackets beside them, and where they start."""
    heads: list[Name] = []
    asides: list[Name] = []
    at = start = stop
    while at > floor:
        word = plain(sentence, at - 1)
        if span := name_at(sentence, at - 1):
            is_listed = not heads or not words("joints").isdisjoint(sentence.words[at:start])
            if not is_listed or (heads and sentence.clauses.part(at - 1).role == "condition"):
                break
            heads.insert(0, name_of(sentence, span))
            at = start = span.start
        elif word == ")":
            opening = bracket(sentence, at - 1)
            asides = asides or list(names_between(sentence, opening + 1, at - 1))
            start = start if heads else opening
            at = opening
        elif word in words("roles") or word == "ci" or (heads and (word in words("joints") or word == "the")):
            at -= 1
        else:
            break
    return heads, asides, start


def _lead(sentence: Sentence, floor: int, stop: int) -> int:
    """Return where the noun phrase that runs up to `stop` begins."""
    start = stop
    while start > max(floor, stop - _LONGEST_LEAD):
        word = plain(sentence, start - 1)
        is_mark = word and sentence.tokens[start - 1].kind == "mark" and word not in "-%/+≥>"
        is_joint = word in ("and", "or") and plain(sentence, start) in words("determiners") | words(
            "pronouns"
        )
        if word in words("boundaries") or is_mark or is_joint:
            break
        start -= 1
    return start


def _governs(lead: list[str]) -> bool:
    """Whether the names after `lead` are the subject, and not as in "editing `x`" or "a change to `x`"."""
    if lead in ([], ["run"]):  # "run `x`, which fails on a mismatch"
        return True
    if lead[-1] in words("holders") or lead[-2:] in (["of", "the"], ["in", "the"]):
        return not (words("roles", "nothing", "universals")).isdisjoint(lead[-3:])
    has_verb = any(word in words("prepositions") or word in words("auxiliaries") for word in lead[1:])
    opens = lead[0] in words("determiners") or lead[-1] in words("roles") or lead[0].endswith("'s")
    return opens and not has_verb and (len(lead) == 1 or lead[-1] not in words("determiners"))


def opening(sentence: Sentence, stop: int) -> Phrase:
    """Return what the sentence starts with, or its part after a semicolon,

    which a later pronoun or a verb without a subject is about."""
    start = max((at + 1 for at in range(stop - 1) if plain(sentence, at) == ";"), default=0)
    tokens = sentence.tokens
    at = next((at for at in range(start, stop) if tokens[at].kind != "mark" or tokens[at].code), stop)
    first = at
    while at < min(stop, first + _LONGEST_ITEM) and not name_at(sentence, at):
        word = plain(sentence, at)
        if word in words("prepositions", "auxiliaries") or sentence.tokens[at].kind == "mark":
            break
        at += 1
    found, end = object_after(sentence, at, stop) if at < stop else (Phrase(), at)
    is_subject = _governs(sentence.words[first:at]) and name_at(sentence, at + (sentence.word(at) == "("))
    if not is_subject:
        return Phrase(written(sentence, first, at), refers=True)
    names = found.names or tuple(names_between(sentence, at, at + 1))
    return Phrase(written(sentence, first, max(end, at + 1)), names, refers=True)


def subject_before(sentence: Sentence, stop: int, steps: int = 3) -> Subject:
    """`steps` bounds how many brackets, colons and relative pronouns are looked behind."""
    floor = sentence.clause(min(stop, len(sentence.words) - 1)).start
    last = plain(sentence, stop - 1)
    if steps and (last in ("which", "that", "(", ":") or (last == "," and name_at(sentence, stop - 2))):
        found = subject_before(sentence, stop - 1, steps - 1) if stop > 1 else Subject(Phrase(refers=True), 0)
        if last in ("which", "that") and _is_predicative(sentence, found.start, stop):
            return Subject(opening(sentence, stop - 1), stop)
        return found._replace(is_listing=found.is_listing or (last == "that" and not found.phrase.names))
    if stop <= floor or last in ("and", "or", ","):
        return Subject(opening(sentence, max(0, stop - 1)), stop)
    heads, asides, names_start = _heads(sentence, floor, stop)
    start = _lead(sentence, floor, names_start)
    lead = sentence.words[start:names_start]
    names = (heads if _governs(lead) else []) if heads else asides
    phrase = Phrase(
        written(sentence, start, stop), tuple(names), universal=lead[:1] in (["every"], ["all"], ["each"])
    )
    if not heads and words("pronouns").issuperset(lead):
        phrase = replace(opening(sentence, start), universal=False)
    negated = plain(sentence, start) in words("nothing")
    return Subject(phrase, start, negated)


def _is_predicative(sentence: Sentence, start: int, stop: int) -> bool:
    """Read "X is a test that runs in CI", where the relative clause is about X."""
    said = sentence.words[max(0, start - 1) : stop]
    is_one = any(verb == "is" and article in ("a", "an", "the") for verb, article in pairwise(said))
    return is_one and not name_at(sentence, stop - 2)


def _ends_item(sentence: Sentence, index: int) -> bool:
    """Whether a name that ends at `index` is an object, and not the subject of a new clause."""
    word = plain(sentence, index)
    if index >= len(sentence.words) or sentence.tokens[index].kind == "mark":
        return True
    return word in words("joints", "roles", "prepositions", "boundaries") or word in ("but", "ci")


def object_after(sentence: Sentence, start: int, ceiling: int | None = None) -> tuple[Phrase, int]:
    """Read a noun phrase, or a list of them. Also return where it ends."""
    if start >= len(sentence.words):
        return Phrase(), start
    ceiling = min(sentence.clause(max(0, start - 1)).stop, ceiling or len(sentence.words))
    names: list[Name] = []
    at = end = start
    plain_words, is_named = 0, False
    while at < ceiling and plain_words <= _LONGEST_ITEM:
        word = plain(sentence, at)
        if span := name_at(sentence, at):
            is_whole = span.stop >= ceiling or _ends_item(sentence, span.stop)
            is_modifier = not (sentence.tokens[at].code or names or is_whole)
            if not (is_modifier or is_whole):
                break
            names += [] if is_modifier else [name_of(sentence, span)]
            at, is_named = span.stop, not is_modifier
        elif word == "(":
            closing = bracket(sentence, at)
            names += [] if is_named or not name_at(sentence, at + 1) else names_between(sentence, at, closing)
            at = closing + 1
        elif joint := after(sentence, at, words("joints")):
            at, plain_words, is_named = joint, 0, False
            continue
        elif _continues_object(sentence, at, start, is_named):
            at, plain_words = at + 1, plain_words + 1
        else:
            break
        end = at
    is_universal = plain(sentence, start) in words("universals")
    return Phrase(written(sentence, start, min(end, ceiling)), tuple(names), universal=is_universal), end


def _continues_object(sentence: Sentence, at: int, start: int, is_named: bool) -> bool:
    word, token = sentence.words[at], sentence.tokens[at]
    if is_named:
        return word in words("roles")
    if word in words("holders") or word in words("instruments"):
        is_held = word not in words("holders") or plain(sentence, at - 1) in words("roles")
        return (at > start and is_held and bool(name_at(sentence, at + 1))) or (word == "of" and at > start)
    is_verb = word in words("auxiliaries") - words("universals") or word in words("modals")
    is_stop = is_verb or word in words("prepositions") or (word in words("boundaries") and word != ":")
    return not is_stop and (token.kind != "mark" or word in "-%" or (word == ":" and at == start))
