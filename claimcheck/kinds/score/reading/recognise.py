"""Recognising scores: "412 tests pass", "all tests pass", "passes 57/60", "coverage is 91%"."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from claimcheck.data import vocabulary, word_lists
from claimcheck.kinds.result.reading.pairing import readings
from claimcheck.kinds.score.claim import Measure, ScoreClaim, Written
from claimcheck.model.claim import Genre
from claimcheck.model.source import HERE
from claimcheck.reader.nouns import phrase_after, singular
from claimcheck.reader.quantities import Number, Quantity
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import GAP, cue, holds_phrase, is_negation

_OUTCOMES: tuple[Measure, ...] = ("passed", "failed", "skipped")
_LONGEST_NOUN_PHRASE = 4
_LONGEST_LABEL = 3
_WORD = re.compile(r"[^\W_]+(?:\.[0-9]+)*")
_OPENS_GENERATED = re.compile(r"(?i)<!--(?![^>]*(?:/|\bend|end\b|\bstop))[^>]*(?:generated|\bauto)")
_LOOK_BACK = 4000

_words = word_lists("scores")


class _Score(NamedTuple):
    measure: Measure
    span: range  # from its amount to its outcome, in either order
    quantity: Quantity | None = None


@cache
def _measures() -> dict[str, Measure]:
    found: dict[str, Measure] = dict.fromkeys(_words("matched") | _words("exact"), "passed")
    return found | {word: measure for measure in _OUTCOMES for word in _words(measure)}


def cues(genre: Genre) -> Iterable[str]:
    if genre != "manual":
        return ()
    gap = r"(?:[\s*_`,(:|+-]|%2[05c])+"
    passed, some = f"(?:{'|'.join(sorted(_words('passed')))})", rf"(?:[\w.-]+{gap})"
    return (
        rf"(?:{'|'.join(sorted(_words('tests')))}|[0-9]%?){gap}(?:(?:all|are|is|now){gap})?{passed}",
        rf"\ball{gap}(?:of{gap}them{gap})?{passed}",
        rf"{passed}{gap}(?:all\b|every\b|rate|[0-9.]+(?:%|/| of))",
        rf"[0-9](?:/| of | of the )[0-9]+{gap}{some}{{0,3}}{passed}",
        rf"[0-9] ?%{gap}{some}{{0,4}}{cue(_words('coverage'))}",
        rf"{cue(_words('coverage') | _words('rates'))}[^\n.]{{0,30}}[0-9] ?%",
        rf"(?:tests|suite){gap}covers?\b",
        rf"\b(?:no|zero){GAP}(?:failing|tests?{GAP}fail)|tests-[0-9]+(?:/|%2f)[0-9]",
    )


def _outcome_at(sentence: Sentence, at: int) -> Measure | None:
    word, following = sentence.word(at), sentence.word(at + 1)
    is_attribute = word in _words("exact") and following.isalpha() and following not in ("to", "with", "at")
    return _measures().get(word) if word and not (sentence.tokens[at].code or is_attribute) else None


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
            if others > _LONGEST_NOUN_PHRASE or is_foreign:
                break
    return None


def _outcome_before(sentence: Sentence, first: int) -> int | None:
    at = first - 1
    while sentence.word(at) in ("all", "the", "its", ":", "(", "rate", "is", "of"):
        at -= 1
    return at if _outcome_at(sentence, at) else None


def _titles(sentence: Sentence) -> list[str]:
    """Return the words of a cell's column and row."""
    passage = sentence.passage
    titles = (*passage.header[passage.column : passage.column + 1], *passage.row[: min(passage.column, 1)])
    return _WORD.findall(" ".join(titles).lower())


def _of_quantity(sentence: Sentence, quantity: Quantity) -> _Score | None:
    own, clause = range(quantity.first, quantity.after), sentence.clause(quantity.index)
    earlier = (other.after for other in sentence.quantities if other.after <= own.start)
    near = sentence.words[max(clause.start, own.start - 10, *earlier) : min(clause.stop, own.stop + 4)]
    near += _titles(sentence) if not own.start else ()
    after, before = _outcome_after(sentence, own.stop), _outcome_before(sentence, own.start)
    is_covered = holds_phrase(near, _words("coverage")) or (
        holds_phrase(near, _words("covering")) and sentence.says(_words("tests"), clause.start, clause.stop)
    )
    if quantity.percent and after != own.stop and is_covered:
        return _Score("coverage", own, quantity)
    is_share = quantity.percent or quantity.whole or sentence.word(own.start - 1) in ("all", ":")
    if before is not None and sentence.word(own.start - 1) == ":":  # "passed: 57, failed: 3"
        after = None
    if after is not None and (measure := _outcome_at(sentence, after)):
        return _Score(measure, range(own.start, after + 1), quantity)
    if before is not None and is_share and (measure := _outcome_at(sentence, before)):
        return _Score(measure, range(before, own.stop), quantity)
    is_rate = quantity.percent and holds_phrase(near, _words("rates"))
    is_labelled = sentence.passage.kind == "badge" and quantity.whole and sentence.says(_words("tests"))
    return _Score("passed", own, quantity) if is_rate or is_labelled else None


def _of_the_suite(sentence: Sentence) -> Iterator[_Score]:
    """Read "the suite is green" and a badge's "tests: passing", but not "the tests pass a flag"."""
    opening = sentence.word(0) in ("the", "our", "its") or sentence.passage.kind == "badge"
    outcome = _outcome_after(sentence, 1) if opening else None
    if outcome is None or _outcome_at(sentence, outcome) != "passed" or sentence.quantities:
        return
    is_plural = sentence.says(_words("tests") - {"test", "spec"}, 0, outcome)
    if is_plural and sentence.word(outcome + 1) in ("", ".", "!"):
        yield _Score("passed", range(outcome + 1))


def _without_number(sentence: Sentence) -> Iterator[_Score]:
    """Read "all tests pass", "passes every test" and "no test fails"."""
    for at, word in enumerate(sentence.words):
        if word not in ("all", "every", "no", "zero"):
            continue
        after, before = _outcome_after(sentence, at + 1), _outcome_before(sentence, at)
        outcome = before if after is None else after
        meant = "failed" if word in ("no", "zero") else "passed"
        if outcome is None or _outcome_at(sentence, outcome) != meant:
            continue
        if sentence.says(_words("tests"), at, at + _LONGEST_NOUN_PHRASE + 1):
            yield _Score("passed", range(min(at, outcome), max(at, outcome) + 1))


def _scores(sentence: Sentence) -> list[_Score]:
    found: list[_Score] = []
    for quantity in sentence.quantities:
        last = found[-1] if found else None
        is_taken = quantity.index in sentence.taken or (last and quantity.index in last.span)
        score = None if is_taken else _of_quantity(sentence, quantity)
        if last and not score and quantity.percent and sentence.word(quantity.first - 1) == "(":
            score = _Score(
                last.measure, range(quantity.first, quantity.after), quantity
            )  # "57/60 pass (95%)"
        found += [score] if score else []
    return found or list(_without_number(sentence)) or list(_of_the_suite(sentence))


@cache
def _plain() -> frozenset[str]:
    sections = ("tests", "coverage", "covering", "links", "plain")
    return vocabulary("counts")["stops"].union(_measures(), _aspects(), *map(_words, sections))


@cache
def _aspects() -> dict[str, str]:
    return dict(entry.split("=") for entry in _words("aspects"))


def _telling(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(singular(word) or word for word in words if word not in _plain()))


def _bearing(sentence: Sentence, score: _Score) -> Iterator[int]:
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


def _said(sentence: Sentence, score: _Score, at: int) -> list[str]:
    """A path says which tests are meant, or else where their results are written down."""
    token = sentence.tokens[at]
    if token.code and "/" in token.word:
        return [posixpath.splitext(token.word)[0]] if at in score.span else []
    return [] if token.kind == "date" else [token.word]


def _narrowing(sentence: Sentence, score: _Score, scores: list[_Score]) -> tuple[str, ...]:
    amounts = [one.quantity for one in scores if one.quantity]
    # "72 tests" and "in 14 files" give the suite's size.
    amounts += (
        one for one in sentence.quantities if sentence.word(one.after) in _words("tests") | _words("holders")
    )
    skipped = {at for one in amounts for at in range(one.first, one.after)}
    skipped |= {one.after for one in amounts if sentence.word(one.after) in _words("holders")}
    said = [
        word for at in _bearing(sentence, score) if at not in skipped for word in _said(sentence, score, at)
    ]
    # "Test ROMs" are tests.
    said = [word for lead, word in pairwise(("", *said)) if not (lead == "test" and singular(word))]
    rest = " ".join(word.removesuffix("'s") for word in said if word not in _plain())
    return _telling((*_WORD.findall(rest), *_titles(sentence)))


def _written(sentence: Sentence, number: Number | None) -> Written | None:
    if number is None:
        return None
    return Written(number.value, number.written, sentence.source.place(number.start, number.end))


def _is_generated(sentence: Sentence) -> bool:
    text, start = sentence.source.text, sentence.passage.start
    comment = text.rfind("<!--", max(0, start - _LOOK_BACK), start)
    return comment >= 0 and _OPENS_GENERATED.match(text, comment, start) is not None


def _stands_alone(sentence: Sentence, scores: list[_Score]) -> bool:
    """No other number rests on it, no link leads to it, and it cannot be a target in disguise."""
    passage, words = sentence.passage, vocabulary("stance")
    is_placed = bool(passage.row) or passage.kind == "heading" or sentence.words[-1] == ":"
    is_placed |= passage.kind != "badge" and any(map(str.isdigit, sentence.before + sentence.after))
    is_aim = sentence.says(words["obligations"] | words["planned"] | words["checklists"])
    return len(scores) == len(sentence.quantities) and not (is_placed or is_aim)


def _claim(sentence: Sentence, score: _Score, scores: list[_Score]) -> ScoreClaim:
    span, quantity, passage = score.span, score.quantity, sentence.passage
    said = [*sentence.words[max(0, span.start - 3) : span.stop + 4], *_titles(sentence)]
    last = (quantity.whole or quantity.number).end if quantity else None
    heading = passage.headings[-1].text if passage.headings and passage.headings[-1].level > 1 else ""
    folder = posixpath.basename(posixpath.dirname(sentence.source.path.removeprefix(HERE)))
    narrowing = _narrowing(sentence, score, scores)
    every = "all" in sentence.words[max(0, span.start - 1) : span.stop] and score.measure == "passed"
    return ScoreClaim(
        **sentence.common(quantity.index if quantity else span.start, end=last, form="assertion", own=span),
        measure=score.measure,
        figure=_written(sentence, quantity.number if quantity else None),
        total=_written(sentence, quantity.whole if quantity else None),
        bound=quantity.bound if quantity else "exact",
        percent=bool(quantity and quantity.percent),
        every=quantity is None or (every and not quantity.percent and not quantity.whole),
        may_be_size=every and span.start < sentence.words.index("all"),
        aspect=next((_aspects()[word] for word in said if word in _aspects()), ""),
        exactly=not _words("exact").isdisjoint(said),
        of_tests=(score.measure == "coverage" and not narrowing)
        or not _words("tests").isdisjoint((*sentence.words, *said)),
        noun=phrase.noun if quantity and (phrase := phrase_after(sentence.tokens, quantity.after)) else "",
        narrowing=narrowing,
        hints=_telling(_WORD.findall(f"{heading} {folder}".lower())),
        nested=bool(folder) and folder not in _words("own folders"),
        generated=_is_generated(sentence),
        stands_alone=_stands_alone(sentence, scores),
        admits_failures=any(
            one.measure == "failed" and one.quantity and one.quantity.number.value for one in scores
        )
        or bool(quantity and (quantity.whole or quantity.percent)),
    )


def _is_score(sentence: Sentence, score: _Score, claim: ScoreClaim) -> bool:
    """A bare number that "passes" or "matches" may be an argument or a pattern."""
    is_share = claim.percent or claim.total or claim.every
    is_matching = sentence.says(_words("matched") | _words("exact"), score.span.start, score.span.stop)
    is_denied = claim.figure and any(map(is_negation, sentence.words[score.span.start : score.span.stop]))
    return bool(is_share or (claim.of_tests and not is_matching)) and not is_denied


def _is_of_corpus(sentence: Sentence) -> bool:
    """That "31/40 conformance tests pass" may be a corpus's result or a suite's, and is read as both."""
    nouns = ("", *vocabulary("results")["tests"])
    return any(not (one.outcome.passes and one.amount.noun.word in nouns) for one in readings(sentence))


def recognise(sentence: Sentence) -> Iterator[ScoreClaim]:
    is_told = "%" in sentence.words or not _measures().keys().isdisjoint(sentence.words)
    if sentence.passage.kind == "output" or not (is_told or sentence.passage.kind == "badge"):
        return
    scores = _scores(sentence)
    for score in scores if scores and not _is_of_corpus(sentence) else ():
        if _is_score(sentence, score, claim := _claim(sentence, score, scores)):
            yield claim
