"""How far the words around a number in the code are those around a stated one. This knows no grammar."""

import re
from collections.abc import Iterable, Iterator

from claimcheck.inventory.settings.lookup import rarities
from claimcheck.inventory.settings.moves import Move
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.model.setting import words_of
from claimcheck.tree.base import Tree

_BEFORE, _AFTER = 6, 4  # words that are near a number
_NAME = re.compile(r"(?<![\w.-])([A-Za-z_][\w.-]*+)(?:: ?[\w.<>]{1,30}+ ?=)?\W{0,9}+(?:[\w.:]{1,40}+\()?$")


def at_least(what: str, amount: float, steps: Iterable[float]) -> list[str]:
    return [f"{what} at least {step}" for step in steps if amount >= step]


def _sides(claim: ValueClaim) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the words of its sentence that stand before the number, and those after it."""
    text, last = claim.statement.text, "".join(claim.lead.split()[-1:])
    places = re.finditer(rf"(?<![\w.]){re.escape(claim.written)}(?![0-9])", text)
    found = max(places, key=lambda one: last in text[: one.start()][-len(last) - 6 :], default=None)
    if not found:
        return words_of(claim.lead), ()
    return words_of(text[: found.start()]), words_of(text[found.end() :])


def _near(move: Move) -> set[str]:
    return {*words_of(move.before)[-_BEFORE:], *words_of(move.after)[:_AFTER]}


def _all(move: Move) -> set[str]:
    return set().union(*map(words_of, (move.before, move.after, move.note, move.path)))


def _stated_name(claim: ValueClaim) -> set[str]:
    """Return the words of its subject, or else of the last name that leads up to a default."""
    leading = [name for name in claim.names if claim.role == "default" and name in claim.words]
    return set(words_of(claim.subject or max(leading, key=claim.words.rfind, default="")))


def lacks_the_name(claim: ValueClaim, move: Move) -> bool:
    """One word of a name may be a prefix that the code adds elsewhere."""
    return len(_stated_name(claim) - _all(move)) > 1


def said_in(claim: ValueClaim) -> set[str]:
    return set().union(*map(words_of, (claim.statement.text, claim.words, claim.subject)))


class Likeness:
    def __init__(self, tree: Tree, claim: ValueClaim) -> None:
        self._claim, self.said = claim, said_in(claim)
        self._before, self._after = _sides(claim)
        entry = words_of(claim.words) if len(self._before) < 3 else ()  # which a terse sentence belongs to
        self._near = {*self._before[-_BEFORE:], *self._after[:_AFTER], *words_of(claim.subject), *entry}
        self._around = self.said.union(*map(words_of, (*claim.statement.context, claim.place.path)))
        self._rarities = rarities(tree, " ".join(sorted(word for word in self._around if word[1:])))

    def _weight(self, words: set[str]) -> int:
        return sum(self._rarities.get(word, 0) for word in words)

    def fit(self, move: Move) -> float:
        """A word counts for more the rarer it is, and the nearer to both numbers."""
        near, every = _near(move), _all(move)
        shared = (near & self._near, near & self.said, every & self.said)
        return sum(map(self._weight, shared)) + self._weight(every & self._around) / 2

    def signs(self, move: Move) -> Iterator[str]:
        claim, near = self._claim, _near(move)
        yield from at_least("its words fit by", self.fit(move), (4, 8, 13, 20, 30))
        yield from at_least("the words near both numbers weigh", self._weight(near & self._near), (1, 3))
        share = len(near & self._around) / max(1, len(near))
        yield from at_least("the text has, of the words near it,", share, (0.3, 0.6, 1))
        name = set(words_of("".join(_NAME.findall(move.before[-100:]))))
        yield from ["the text lacks most of its name"] * (2 * len(name & self._around) < len(name))
        if stated := _stated_name(claim):
            yield f"it has {'all' if stated <= _all(move) else 'not all'} of the stated name"
        sides = {
            "before": (self._before[-2:], words_of(move.before)[-2:]),
            "after": (self._after[:2], words_of(move.after)[:2]),
        }
        yield from (f"one word is {side} both" for side, (one, other) in sides.items() if {*one} & {*other})
        texts = (f"{claim.role} {claim.statement.text}", f"{move.before} {move.after} {move.note}")
        yield from ["both speak of a default"] * all("default" in text.lower() for text in texts)
