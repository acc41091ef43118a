"""Recognising scores: "412 tests pass", "all tests pass", "passes 57/60", "coverage is 91%"."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from claimcheck.data import vocabulary, word_lists
from claimcheck.kinds.result.reading.pairing import readings
from claimcheck.kinds.score.claim import ScoreClaim, Written
from claimcheck.kinds.score.reading.narrowing import aspects, narrowing_words, telling
from claimcheck.kinds.score.reading.scores import (
    WORD,
    Score,
    find_scores,
    measures,
    titles,
)
from claimcheck.model.claim import Bound, Genre
from claimcheck.model.source import HERE
from claimcheck.reader.nouns import phrase_after
from claimcheck.reader.quantities import Number, Quantity
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import GAP, cue, is_negation

_OPENS_GENERATED = re.compile(r"(?i)<!--(?![^>]*(?:/|\bend|end\b|\bstop))[^>]*(?:generated|\bauto)")
_LOOK_BACK = 4000

_words = word_lists("scores")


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
        rf"\b(?:no|zero){GAP}(?:failing|tests?{GAP}fail)",
        rf"(?:tests-|{cue(_words('rates'))}{gap})[0-9]+(?:/|%2f)[0-9]",
    )


def _written(sentence: Sentence, number: Number | None) -> Written | None:
    if number is None:
        return None
    return Written(number.value, number.written, sentence.source.place(number.start, number.end))


def _bound(sentence: Sentence, quantity: Quantity) -> Bound:
    return "more-than" if sentence.word(quantity.first - 1) == "above" else quantity.bound


def _is_generated(sentence: Sentence) -> bool:
    text, start = sentence.source.text, sentence.passage.start
    comment = text.rfind("<!--", max(0, start - _LOOK_BACK), start)
    return comment >= 0 and _OPENS_GENERATED.match(text, comment, start) is not None


def _stands_alone(sentence: Sentence, scores: list[Score]) -> bool:
    """No other number rests on it, no link leads to it, and it cannot be a target in disguise."""
    passage, words = sentence.passage, vocabulary("stance")
    is_placed = bool(passage.row) or passage.kind == "heading" or sentence.words[-1] == ":"
    is_placed |= passage.kind != "badge" and any(map(str.isdigit, sentence.before + sentence.after))
    is_aim = sentence.says(words["obligations"] | words["planned"] | words["checklists"])
    return len(scores) == len(sentence.quantities) and not (is_placed or is_aim)


def _claim(sentence: Sentence, score: Score, scores: list[Score]) -> ScoreClaim:
    span, quantity, passage = score.span, score.quantity, sentence.passage
    said = [*sentence.words[max(0, span.start - 3) : span.stop + 4], *titles(sentence)]
    last = (quantity.whole or quantity.number).end if quantity else None
    heading = passage.headings[-1].text if passage.headings and passage.headings[-1].level > 1 else ""
    folder = posixpath.basename(posixpath.dirname(sentence.source.path.removeprefix(HERE)))
    narrowing, command = narrowing_words(sentence, score, scores), WORD.findall(passage.beside.lower())
    every = "all" in sentence.words[max(0, span.start - 1) : span.stop] and score.measure == "passed"
    return ScoreClaim(
        **sentence.common(quantity.index if quantity else span.start, end=last, form="assertion", own=span),
        measure=score.measure,
        figure=_written(sentence, quantity.number if quantity else None),
        total=_written(sentence, quantity.whole if quantity else None),
        bound=_bound(sentence, quantity) if quantity else "exact",
        percent=bool(quantity and quantity.percent),
        every=quantity is None or (every and not quantity.percent and not quantity.whole),
        may_be_size=every and span.start < sentence.words.index("all"),
        aspect=next((aspects()[word] for word in said if word in aspects()), ""),
        exactly=not _words("exact").isdisjoint(said),
        of_tests=(score.measure == "coverage" and not narrowing)
        or not (_words("tests") | _words("runners")).isdisjoint((*sentence.words, *said, *command)),
        noun=phrase.noun if quantity and (phrase := phrase_after(sentence.tokens, quantity.after)) else "",
        narrowing=narrowing,
        hints=telling(WORD.findall(f"{heading} {folder}".lower())),
        nested=bool(folder) and folder not in _words("own folders"),
        generated=_is_generated(sentence),
        stands_alone=_stands_alone(sentence, scores),
        admits_failures=any(
            one.measure == "failed" and one.quantity and one.quantity.number.value for one in scores
        )
        or bool(quantity and (quantity.whole or quantity.percent)),
    )


def _is_score(sentence: Sentence, score: Score, claim: ScoreClaim) -> bool:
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
    is_told = "%" in sentence.words or not measures().keys().isdisjoint(sentence.words)
    if sentence.passage.kind == "output" or not (is_told or sentence.passage.kind == "badge"):
        return
    scores = find_scores(sentence)
    for score in scores if scores and not _is_of_corpus(sentence) else ():
        if _is_score(sentence, score, claim := _claim(sentence, score, scores)):
            yield claim
