"""The list that a count introduces: "7 tools: `a`, `b`, ...", or the items that follow its paragraph."""

from collections.abc import Sequence

from claimcheck.reader.nouns import NounPhrase
from claimcheck.reader.quantities import Quantity
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.tokens import Token

_OPENERS = frozenset((":", "(", "—", "namely"))
_SEPARATORS = frozenset((",", "and", "·", "|", "/"))
_OPEN_ENDED = frozenset(("etc", "…", "including", "e.g", "more", "others", "such", "like", "plus"))
_LONGEST_CAPTION = 10  # tokens
_GROUPING = frozenset(("across", "in", "grouped", "by", "over", "covering", "from", "for", "of", "with"))


def _items(tokens: Sequence[Token]) -> list[list[Token]]:
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0 or (depth == 0 and token.text in ";—" and not token.code):
            break
        if depth == 0 and token.word in _SEPARATORS and not token.code:
            items.append([])
        elif depth == 0 and token.kind != "mark":
            items[-1].append(token)
    return [item for item in items if item]


def _is_caption(sentence: Sentence, after: int) -> bool:
    """As "Soups (6 recipes)" is, in bold, in a `<summary>` or as the head of a nested list."""
    is_bracketed = sentence.words[after:] in ([")"], [")", ":"])
    return is_bracketed and after <= _LONGEST_CAPTION and not sentence.before.strip()


def introduced_list(
    sentence: Sentence, quantity: Quantity, phrase: NounPhrase
) -> tuple[int | None, tuple[str, ...]]:
    """Return its length, if it is plainly complete, and the names in it."""
    after = phrase.following(quantity)
    opener = next((at for at in range(after, after + 4) if sentence.word(at) in _OPENERS), None)
    between = sentence.words[after:opener]
    if not _GROUPING.isdisjoint(between) or any(other.index >= after for other in sentence.quantities):
        return None, ()
    items = _items(sentence.tokens[opener + 1 :]) if opener is not None else []
    if not items:
        is_caption = sentence.passage.kind == "heading" or _is_caption(sentence, after)
        leads_in = not sentence.after.strip() and (opener is not None or is_caption)
        return (sentence.passage.listed if leads_in else None), ()
    if len(items) < 2 or any(len(item) > 2 for item in items):
        return None, ()
    is_complete = _OPEN_ENDED.isdisjoint(sentence.words[after:]) and "..." not in sentence.statement.text
    return (len(items) if is_complete else None), tuple(item[0].text for item in items[:60])
