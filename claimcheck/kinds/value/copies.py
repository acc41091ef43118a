"""Words that were copied from the source, such as an option's help, and have fallen behind it."""

import re
from itertools import islice

from claimcheck.cache.remember import per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.settings.lookup import files_with
from claimcheck.kinds.value.bound import BoundValue, Link
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.past import Past
from claimcheck.model.setting import flat
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_LEAST_WORDS = 6
_MOST_COPIES = 20
_NUMBER = r"(?<![0-9.])([0-9]++(?:[.,_][0-9]++)*+)"


@per_file
def _numbers_in(path: str, data: bytes, wording: str) -> list[tuple[int, str]]:
    """Return each line that has the wording, with the number that stands there in the place of its `#`."""
    if not all(word.encode() in data for word in wording.split() if word != "#"):
        return []
    pieces = (_NUMBER if word == "#" else re.escape(word) for word in wording.split())
    text = data.decode(errors="replace")
    found = islice(re.finditer(r"\W{0,20}+".join(pieces), text), _MOST_COPIES)
    return [(text.count("\n", 0, each.start(1)) + 1, each[1]) for each in found]


def _originals(tree: Tree, paths: list[str], claim: ValueClaim) -> list[tuple[str, int, str]]:
    answers = _numbers_in.many(tree, paths, claim.wording).items()
    return [(path, *each) for path, found in answers if not isinstance(found, Unreadable) for each in found]


def bind_copy(tree: Tree, claim: ValueClaim) -> BoundValue | None:
    """Words set nothing, so they can support no claim."""
    words = [flat(word) for word in claim.wording.split() if word.isalpha() and word.isascii()]
    if len(words) < _LEAST_WORDS or claim.statement.genre == "code":
        return None
    originals = _originals(tree, files_with(tree, " ".join(words)), claim)
    numbers = {number for _, _, number in originals}
    if len(numbers) != 1 or claim.written in numbers:
        return None
    path, line, number = originals[0]

    def read(then: Tree) -> set[str]:
        return {each for _, _, each in _originals(then, [path], claim)}

    witness = Past(tree, read, lambda numbers: numbers == {claim.written}).at_any_time()
    is_quantity = not claim.is_version and re.fullmatch(r"[0-9_]+(?:\.[0-9]+)?", number)
    link = Link(
        name="",
        actual=float(number.replace("_", "")) if is_quantity else number,
        where=Evidence(path, line, f"has the same words with {number}"),
        agrees=False,
        agreed=witness.agreed,
        parted=witness.parted,
    )
    return BoundValue(claim, (link,), True) if witness.agreed else None
