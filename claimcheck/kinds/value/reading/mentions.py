"""Numbers that no phrase makes a setting, but that stand near a word such as "default" or "limit"."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from claimcheck.data import word_lists
from claimcheck.kinds.value.reading.amounts import Amount, amount_at
from claimcheck.kinds.value.reading.phrases import Stated, is_chosen
from claimcheck.model.setting import parts_of
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import cue

_PLAIN = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,3})?")
_MOST_NUMBERS = 10  # a sentence with more reports measurements

_words = word_lists("values")


@cache
def _topics() -> frozenset[str]:
    return _words("defaults") | _words("limits") | _words("topics")


def cues() -> tuple[str, ...]:
    topics = cue(_topics()).replace(r"\b", r"(?:\b|_)")
    number = r"[\s*`(=\xa5<>\[\"'](?:[2-9]|[01][0-9]|[01]\.[0-9])"
    return rf"{topics}(?:[^\n0-9.;]|\.[a-z])*{number}", rf"{number}[0-9.,]*[^\n0-9.;|]*{topics}"


def _is_on_topic(sentence: Sentence) -> bool:
    words = parts_of(" ".join((sentence.before[-80:], sentence.statement.text, *sentence.passage.row)))
    return not _topics().isdisjoint(words) or sentence.says(_topics())


def _part_at(sentence: Sentence, at: int) -> Amount | None:
    """Read a number in a sum or a range."""
    word = sentence.word(at)
    is_plain = _PLAIN.fullmatch(word) and sentence.word(at + 1) not in _words("other units")
    return Amount(at, at + 1, word, float(word), "") if is_plain else None


def _may_go_stale(sentence: Sentence, amount: Amount) -> bool:
    """ "Over 300", "300+" and "raised to 300" stay true as the number grows. And a 0 or a 1 is everywhere."""
    at = amount.at
    return not (
        amount.written in ("0", "1")
        or amount.unit == "list"
        or (amount.unit == "%" and sentence.word(at - 1) in (">", "≥"))  # which is read as a floor
        or sentence.word(at - 1) in _words("before no setting")
        or sentence.word(at + 1) == "+"
        or sentence.says(_words("newer"), at + 1, at + 3)
        or sentence.says(_words("former"), sentence.clause(at).start, at)
    )


def mentions(sentence: Sentence, read: Collection[int]) -> Iterator[Stated]:
    numbers, done = [at for at, word in enumerate(sentence.words) if word[0].isdigit()], 0
    is_kept = sentence.source.genre == "manual" and not sentence.is_alone
    for at in numbers if is_kept and len(numbers) <= _MOST_NUMBERS and _is_on_topic(sentence) else ():
        if at >= done and (amount := amount_at(sentence, at) or _part_at(sentence, at)):
            stated, done = Stated("mentioned", amount, at), amount.after
            if at not in read and _may_go_stale(sentence, amount) and not is_chosen(sentence, stated):
                yield stated
