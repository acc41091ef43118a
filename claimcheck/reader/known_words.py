"""Telling the words of testing and rendering from those of any other topic."""

import re
from functools import cache

from claimcheck.data import vocabulary
from claimcheck.reader.nouns import singular

_WORD = re.compile(r"[^\W_]+")
_VOCABULARIES = ("counts", "gates", "numbers", "results", "scope", "stance", "subjects", "tolerances")
# The recognisers know the words of these sections as signs of some other topic.
_OTHER_TOPICS = frozenset(("labels", "units", "other units", "other differences", "other work", "praise"))


@cache
def _known_words() -> frozenset[str]:
    sections = (pair for name in _VOCABULARIES for pair in vocabulary(name).items())
    entries = (entry for title, section in sections if title not in _OTHER_TOPICS for entry in section)
    return frozenset(word for entry in entries for word in _WORD.findall(entry))


def is_known_word(word: str) -> bool:
    """Whether some recogniser knows this lower-case word. One that none does brings in something new."""
    return not _known_words().isdisjoint((word, singular(word), word.removesuffix("ly")))
