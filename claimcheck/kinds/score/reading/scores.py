"""Finding in a sentence each amount of tests with its outcome."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from claimcheck.data import vocabulary, word_lists
from claimcheck.kinds.score.claim import Measure
from claimcheck.reader.quantities import Quantity
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import holds_phrase

_OUTCOMES: tuple[Measure, ...] = ("passed", "failed", "skipped")
LONGEST_NOUN_PHRASE = 4
WORD = re.compile(r"[^\W_]+(?:\.[0-9]+)*")

_words = word_lists("scores")


class Score(NamedTuple):
    measure: Measure
    span: range  # from its amount to its outcome, in either order
    quantity: Quantity | None = None


@cache
def measures() -> dict[str, Measure]:
    found: dict[str, Measure] = dict.fromkeys(_words("matched") | _words("exact"), "passed")
    return found | {word: measure for measure in _OUTCOMES for word in _words(measure)}


def _outcome_at(sentence: Sentence, at: int) -> Measure | None:
    word, following = sentence.word(at), sentence.word(at + 1)
    is_attribute = word in _words("exact") and following.isalpha() and following not in ("to", "with", "at")
    return measures().get(word) if word and not (sentence.tokens[at].code or is_attribute) else None


def _is_link(sentence: Sentence, at: int) -> bool:
    """An "and" is one in "unit and browser tests pass" and in "12 tests and they pass"."""
    if sentence.word(at) != "and":
        return sentence.word(at) in _words("links")
    is_in_phrase = sentence.word(at + 2) in _words("tests") and sentence.word(at - 1) not in _words("tests")
    return is_in_phrase or sentence.word(at + 1) in ("all", "they")


def _outcome_after(sentence: Sentence, start: int) -> int | None:
    """Pass over a noun phrase, where its tests are, and the words that link it to its verb."""
    others, is_placed = 0, False
    for at in range(start, sentence.clause(start - 1).stop):
        word = sentence.words[at]
        if _outcome_at(sentence, at):
            return at
        if word in _words("places") and sentence.word(at - 1) in _words("tests"):
            others, is_placed = 0, True
        elif not _is_link(sentence, at):
            others += 1
            kinds = ("word", "name", "number") if is_placed and others == 1 else ("word", "name")
            is_foreign = word in vocabulary("counts")["stops"] or sentence.tokens[at].kind not in kinds
            if others > LONGEST_NOUN_PHRASE or is_foreign:
                break
    return None


def _outcome_before(sentence: Sentence, first: int) -> int | None:
    at = first - 1
    while sentence.word(at) in ("all", "the", "its", ":", "(", "rate", "is", "of"):
        at -= 1
    return at if _outcome_at(sentence, at) else None


def titles(sentence: Sentence) -> list[str]:
    """Return the words of a cell's column and row."""
    passage = sentence.passage
    titles = (*passage.header[passage.column : passage.column + 1], *passage.row[: min(passage.column, 1)])
    return WORD.findall(" ".join(titles).lower())


def _of_quantity(sentence: Sentence, quantity: Quantity) -> Score | None:
    own, clause = range(quantity.first, quantity.after), sentence.clause(quantity.index)
    earlier = (other.after for other in sentence.quantities if other.after <= own.start)
    near = sentence.words[max(clause.start, own.start - 10, *earlier) : min(clause.stop, own.stop + 4)]
    near += titles(sentence) if not own.start else ()
    after, before = _outcome_after(sentence, own.stop), _outcome_before(sentence, own.start)
    is_covered = holds_phrase(near, _words("coverage")) or (
        holds_phrase(near, _words("covering")) and sentence.says(_words("tests"), clause.start, clause.stop)
    )
    if quantity.percent and after != own.stop and is_covered:
        return Score("coverage", own, quantity)
    is_share = quantity.percent or quantity.whole or sentence.word(own.start - 1) in ("all", ":")
    if before is not None and sentence.word(own.start - 1) == ":":  # "passed: 57, failed: 3"
        after = None
    if after is not None and (measure := _outcome_at(sentence, after)):
        return Score(measure, range(own.start, after + 1), quantity)
    if before is not None and is_share and (measure := _outcome_at(sentence, before)):
        return Score(measure, range(before, own.stop), quantity)
    is_rate = (quantity.percent or quantity.whole) and holds_phrase(near, _words("rates"))
    is_labelled = sentence.passage.kind == "badge" and quantity.whole and sentence.says(_words("tests"))
    return Score("passed", own, quantity) if is_rate or is_labelled else None


def _of_the_suite(sentence: Sentence) -> Iterator[Score]:
    """Read "the suite is green" and a badge's "tests: passing", but not "the tests pass a flag"."""
    opening = sentence.word(0) in ("the", "our", "its") or sentence.passage.kind == "badge"
    outcome = _outcome_after(sentence, 1) if opening else None
    if outcome is None or _outcome_at(sentence, outcome) != "passed" or sentence.quantities:
        return
    is_plural = sentence.says(_words("tests") - {"test", "spec"}, 0, outcome)
    if is_plural and sentence.word(outcome + 1) in ("", ".", "!"):
        yield Score("passed", range(outcome + 1))


def _without_number(sentence: Sentence) -> Iterator[Score]:
    """Read "all tests pass", "passes every test" and "no test fails"."""
    for at, word in enumerate(sentence.words):
        if word not in ("all", "every", "no", "zero"):
            continue
        after, before = _outcome_after(sentence, at + 1), _outcome_before(sentence, at)
        outcome = before if after is None else after
        meant = "failed" if word in ("no", "zero") else "passed"
        if outcome is None or _outcome_at(sentence, outcome) != meant:
            continue
        if sentence.says(_words("tests"), at, at + LONGEST_NOUN_PHRASE + 1):
            yield Score("passed", range(min(at, outcome), max(at, outcome) + 1))


def find_scores(sentence: Sentence) -> list[Score]:
    found: list[Score] = []
    for quantity in sentence.quantities:
        last = found[-1] if found else None
        is_taken = quantity.index in sentence.taken or (last and quantity.index in last.span)
        score = None if is_taken else _of_quantity(sentence, quantity)
        if last and not score and quantity.percent and sentence.word(quantity.first - 1) == "(":
            score = Score(last.measure, range(quantity.first, quantity.after), quantity)  # "57/60 pass (95%)"
        found += [score] if score else []
    return found or list(_without_number(sentence)) or list(_of_the_suite(sentence))
