"""Reading the numbers that a person points at. They are counts of today, however they are worded."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from msgspec.structs import replace

from claimcheck import prose
from claimcheck.data import vocabulary
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.reading.recognise import claim_of, noun_phrase
from claimcheck.reader.nouns import NounPhrase, noun_of, phrase_after
from claimcheck.reader.quantities import Quantity
from claimcheck.reader.sentence import Sentence, Source, sentence_spans
from claimcheck.reader.tokens import Token, tokenise

_LONGEST_LABEL = 3  # words


def _is_telling(token: Token) -> bool:
    return token.kind in ("word", "name") and token.word not in vocabulary("counts")["stops"]


def _label(sentence: Sentence, quantity: Quantity) -> list[Token]:
    """Return the words of "8 cloud", or else those of "Cloud (8)"."""
    after = list(islice(takewhile(_is_telling, sentence.tokens[quantity.after :]), _LONGEST_LABEL))
    before = [token for token in sentence.tokens[: quantity.first] if token.kind != "mark"]
    return after or list(islice(takewhile(_is_telling, reversed(before)), _LONGEST_LABEL))[::-1]


def _counted_nouns(tokens: Sequence[Token]) -> list[str]:
    """Return the nouns of the numbers among them."""
    phrases = (phrase_after(tokens, at + 1) for at, token in enumerate(tokens) if token.kind == "number")
    return [phrase.noun for phrase in phrases if phrase]


def _borrowed(sentence: Sentence, quantity: Quantity) -> NounPhrase:
    """A part takes the noun of its whole, which was counted before it or heads it."""
    label, passage = _label(sentence, quantity), sentence.passage
    earlier = _counted_nouns([*tokenise(sentence.before), *sentence.tokens[: quantity.first]])
    titles = (*passage.header[passage.column :][:1], *(each.text for each in reversed(passage.headings)))
    heading = (noun for title in titles for noun in map(noun_of, tokenise(title)) if noun)
    words = [token.word for token in label]
    noun = next(iter((*filter(None, map(noun_of, label)), *earlier[::-1], *heading, *words[::-1])), "item")
    modifiers = (token.word for token in label if noun not in (token.word, noun_of(token)))
    return NounPhrase(noun, tuple(modifiers), quantity.index)


def _counts(sentence: Sentence) -> Iterator[CountClaim]:
    """In "3 of the 14", each number is a count."""
    for quantity in sentence.quantities:
        is_share = quantity.whole and sentence.tokens[quantity.index].kind == "number"
        for each in [quantity._replace(whole=None)] * bool(is_share) + [quantity]:
            value = (each.whole or each.number).value
            if isinstance(value, int) and value > 0 and not each.percent:
                phrase = noun_phrase(sentence, each) or _borrowed(sentence, each)
                yield replace(claim_of(sentence, each, phrase), stance="current", date="")


def numbers_on(source: Source, line: int | None) -> list[CountClaim]:
    """With no `line`, return those of the whole text."""
    offsets = range(source.lines.start(line), source.lines.start(line + 1)) if line else None
    sentences = (
        Sentence(source, passage, *span)
        for passage in prose.passages(source.path or "sentence.md", source.text, offsets)
        for span in sentence_spans(passage.text)
    )
    return [
        claim for sentence in sentences for claim in _counts(sentence) if line in (None, claim.place.line)
    ]
