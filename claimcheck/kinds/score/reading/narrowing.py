"""The words around a score that could pick out some of the tests, or some other run."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from claimcheck.data import vocabulary, word_lists
from claimcheck.kinds.score.reading.scores import (
    LONGEST_NOUN_PHRASE,
    WORD,
    Score,
    measures,
    titles,
)
from claimcheck.reader.nouns import singular
from claimcheck.reader.quantities import Quantity
from claimcheck.reader.sentence import Sentence

_LONGEST_LABEL = 3

_words = word_lists("scores")


@cache
def _plain() -> frozenset[str]:
    sections = ("tests", "runners", "coverage", "covering", "links", "plain")
    return vocabulary("counts")["stops"].union(measures(), aspects(), *map(_words, sections))


@cache
def aspects() -> dict[str, str]:
    return dict(entry.split("=") for entry in _words("aspects"))


def telling(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(singular(word) or word for word in words if word not in _plain()))


def _bearing(sentence: Sentence, score: Score) -> Iterator[int]:
    """Yield the tokens that could narrow it: its own phrase, a label, and any "on Windows" around it."""
    parts = sentence.clauses.statement(score.span.start)
    first, stop = parts[0].span.start, parts[-1].span.stop
    marks = [at for at in range(first, stop) if sentence.word(at) in (",", ":", "(", ")")]
    for before, after in pairwise((first - 1, *marks, stop)):
        phrase = range(before + 1, after)
        is_own = phrase.start < score.span.stop and score.span.start < phrase.stop
        is_label = after <= score.span.start and sentence.word(after) in ":("
        is_short = len(phrase) <= _LONGEST_LABEL and (is_label or sentence.word(before) == "(")
        is_own |= is_label and after + 1 == score.span.start
        if is_own or is_short or sentence.word(phrase.start) in vocabulary("stance")["circumstances"]:
            yield from phrase


def _is_size(sentence: Sentence, quantity: Quantity) -> bool:
    """Read "72 unit tests", "tests: 72" and "in 14 files"."""
    near = range(max(quantity.first - 2, 0), quantity.after + LONGEST_NOUN_PHRASE)
    is_label = sentence.word(quantity.first - 1) == ":"
    is_of_tests = sentence.says(_words("tests"), near.start if is_label else quantity.after, near.stop)
    return is_of_tests or sentence.word(quantity.after) in _words("holders")


def _said(sentence: Sentence, score: Score, at: int) -> list[str]:
    """A path says which tests are meant, or else where their results are written down."""
    token = sentence.tokens[at]
    if token.code and "/" in token.word:
        return [posixpath.splitext(token.word)[0]] if at in score.span else []
    return [] if token.kind == "date" else [token.word]


def _arguments(sentence: Sentence) -> list[str]:
    """Return the words by which the command or the entry beside a comment picks its tests."""
    parts = sentence.passage.beside.lower().split() if sentence.passage.kind in ("snippet", "diagram") else []
    starts = (at + 1 for at, part in enumerate(parts) if part in _words("runners") | _words("tests"))
    # A short option says nothing itself, but its value may.
    picking = (one for one in parts[next(starts, 0) :] if not re.fullmatch(r"-\w+", one))
    kept = (one for one in picking if one.partition("=")[0] not in _words("plain options"))
    return WORD.findall(" ".join(posixpath.splitext(one)[0] for one in kept))


def narrowing_words(sentence: Sentence, score: Score, scores: list[Score]) -> tuple[str, ...]:
    amounts = [one.quantity for one in scores if one.quantity]
    amounts += (one for one in sentence.quantities if _is_size(sentence, one))
    skipped = {at for one in amounts for at in range(one.first, one.after)}
    skipped |= {one.after for one in amounts if sentence.word(one.after) in _words("holders")}
    said = [
        word for at in _bearing(sentence, score) if at not in skipped for word in _said(sentence, score, at)
    ]
    # "Test ROMs" are tests.
    said = [word for lead, word in pairwise(("", *said)) if not (lead == "test" and singular(word))]
    rest = " ".join(word.removesuffix("'s") for word in said if word not in _plain())
    return telling((*WORD.findall(rest), *titles(sentence), *_arguments(sentence)))
