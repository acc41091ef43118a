"""The words of a sentence that bring in something new: no recogniser knows them, and they name no subject."""

from collections.abc import Iterable

from claimcheck.evidence.names import words
from claimcheck.linking.product import product_words
from claimcheck.linking.subjects import index
from claimcheck.reader.known_words import is_known_word
from claimcheck.reader.tokens import Token
from claimcheck.tree.base import Tree


def unknown_words(tree: Tree, tokens: Iterable[Token]) -> tuple[str, ...]:
    plain = (one for one in tokens if one.kind == "word" or (one.kind == "name" and one.text.isalnum()))
    return tuple(
        word
        for token in plain
        for word in words(token.word.removesuffix("'s"))
        if not (
            token.code or is_known_word(word) or word in product_words(tree) or index(tree).find(token.text)
        )
    )
