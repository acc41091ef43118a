"""Numbers in the code that were the stated one when it was written, and have changed since.

Few numbers ever change, so a few shared words can tie one to a sentence that names no setting. It may be the
setting, or repeat it in a test, a manifest or a comment. rules/weights/value-echoes.txt weighs the signs.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from claimcheck.inventory.code import is_source
from claimcheck.inventory.settings.lookup import files_having
from claimcheck.inventory.settings.moves import Move, earlier, moves, unmoved
from claimcheck.inventory.settings.places import is_product, sources
from claimcheck.inventory.settings.toolchains import is_toolchain
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.likeness import Likeness, at_least, lacks_the_name, said_in
from claimcheck.kinds.value.signs import FLOOR
from claimcheck.model.history import Commit, Origin
from claimcheck.model.setting import version_order, words_of
from claimcheck.model.units import factors
from claimcheck.reader.genre import is_front_page
from claimcheck.tree.base import Tree

_MOST_RECALLED = 8
_SLIGHT, _CLOSE = 3, 10  # fits: of a line that is known to have had the number, and of any other
_ROUND = frozenset(
    ("12", "15", "16", "24", "25", "32", "64", "75", "128", "256", "512", "1024", "2048", "4096")
)
_WORDS = re.compile(r"^\*|(?:^|\s)(?://|#|/\*|--\s)|[a-z] [a-z]++ [a-z]++[ :]")  # a comment or a message
_ASSERTS = re.compile(r"(?i)assert|expect|\b(?:it|test)\(|#|//")


class Echo(NamedTuple):
    move: Move  # from the time of the text to today
    actual: float | str  # in the unit of the text
    signs: list[str]


@lru_cache(2**12)
def plain(number: str) -> str:
    """Return one spelling for 5_000, 5,000 and 5000.0."""
    whole, *parts = re.sub("[_,]", "", number).split(".")
    while parts and not parts[-1].strip("0"):
        parts.pop()
    return ".".join((whole, *parts))


def spellings(claim: ValueClaim) -> dict[str, float]:
    """Return how the code may write the stated number, each with what turns it into that."""
    scales = factors("", claim.unit) if claim.unit and claim.value else ()
    return {f"{claim.value / scale:.12g}": scale for scale in scales} | {plain(claim.written): 1}


def _may_refute(claim: ValueClaim, move: Move) -> bool:
    """Beside the true value, another is a former one. And a newer pin lies within "1.3 or later"."""
    now = plain(move.now)
    if now in spellings(claim) or now in map(plain, claim.company) or lacks_the_name(claim, move):
        return False
    if not claim.is_version:  # beside a release's number, a text mostly tells of that release
        return move.now.count(".") < 2 and move.was.count(".") < 2
    if claim.role == "used":
        return True
    is_floor = not is_toolchain(claim.subject) and FLOOR.search(move.before + move.now + move.after)
    return bool(is_floor) and version_order(claim.written, now) < 0


def _home(tree: Tree, path: str) -> str:
    """The front page of one package among others speaks of that package."""
    folder = path.rpartition("/")[0] + "/"
    is_nested = is_front_page(path) and folder.count("/") > 1
    return folder if is_nested and any(one.startswith(folder) for one in sources(tree)[0]) else ""


def possible(tree: Tree, claim: ValueClaim) -> dict[Move, float]:
    """Return each with the fit that it needs. Between two commits, a line may have had any number."""
    said, stated = said_in(claim), spellings(claim)
    found: dict[Move, float] = {}
    for move in moves(tree):
        if plain(move.was) in stated:
            found[move] = _SLIGHT * (len(claim.written) < 3)
        elif len(said.intersection(words_of(move.before) + words_of(move.after))) > 1:
            found[move] = _CLOSE
    home = _home(tree, claim.place.path) if found else ""
    return {
        move: fit for move, fit in found.items() if move.path.startswith(home) and _may_refute(claim, move)
    }


def _nearest(likeness: Likeness, least: dict[Move, float]) -> list[Move]:
    fits = {move: fit for move in least if (fit := likeness.fit(move)) >= least[move]}
    ranked = sorted(fits, key=lambda move: (least[move], -fits[move]))
    return list({move.spot: move for move in ranked}.values())[:_MOST_RECALLED]


def _sort_of(number: str) -> str:
    digits = re.sub("[^0-9]", "", number).strip("0")
    if len(plain(number)) < 2:
        return "one digit"
    if len(digits) < 2 or digits in _ROUND:
        return "round"
    return "dotted" if "." in plain(number) else f"of {min(len(digits), 3)} digits"


def _is_in_a_test(move: Move) -> bool:
    return is_source(move.path) and not is_product(move.path)


def _by_history(tree: Tree, move: Move, wrote: Commit, origin: Origin) -> Iterator[str]:
    """No sign tells how long ago it moved, which in a maintainer's correction is always one commit."""
    for parent in map(tree.at, wrote.parents[:1]):
        if not (before := earlier(tree, parent, move)):
            is_edited = parent.stamp(move.path) != tree.at(wrote.id).stamp(move.path)
            yield from ["the commit that wrote the text added it"] * is_edited
        elif before.was != move.was:
            yield "the commit that wrote the text gave it that value"
    were = ((one.written, earlier(tree, tree.at(one.commit.id), move)) for one in origin.earlier[:2])
    if any(then and plain(then.was) == plain(written) for written, then in were):
        yield "the two have changed together before"
    yield from ["the lines next to it have changed"] * (not move.is_in_place)


def _by_rivals(likeness: Likeness, move: Move, held: list[Move], kept: list[Move]) -> Iterator[str]:
    """Code that has kept the number may be what is meant. Words may have been left behind like the claim."""
    best = max(likeness.fit(one) for one in held if plain(one.now) == plain(move.now)) + 0.1
    shares = {False: 0.0, True: 0.0}
    for one in kept:
        is_copy = _is_in_a_test(one) or bool(_WORDS.search(one.before))
        shares[is_copy] = max(shares[is_copy], likeness.fit(one) / best)
    yield from at_least("code that still agrees fits, of the best,", shares[False], (0.4, 0.7, 1))
    yield from at_least("a copy that still agrees fits, of the best,", shares[True], (0.7, 1.2))
    others = (one for one in held if plain(one.now) != plain(move.now))
    yield from ["one as like took another value"] * any(
        likeness.fit(one) >= likeness.fit(move) for one in others
    )


def _kept(tree: Tree, claim: ValueClaim, held: list[Move]) -> Iterator[Move]:
    words = " ".join(sorted(word for word in said_in(claim) if len(word) > 2))
    for number in dict.fromkeys((claim.written, *(one.was for one in held))):
        paths = dict.fromkeys((*files_having(tree, number, words), *(one.path for one in held)))
        for found in unmoved.many(tree, paths, number).values():
            yield from found if isinstance(found, list) else ()


def echoes(tree: Tree, claim: ValueClaim, origin_of: Callable[[], Origin]) -> Iterator[Echo]:
    likeness = Likeness(tree, claim)
    if not (
        (nearest := _nearest(likeness, possible(tree, claim))) and (wrote := (origin := origin_of()).commit)
    ):
        return
    stated, were = spellings(claim), (earlier(tree, tree.at(wrote.id), move) for move in nearest)
    held = [move for move in were if move and plain(move.was) in stated]
    kept = list(_kept(tree, claim, held)) if held else []
    for move in held:
        signs = [
            "always",
            f"the number is {_sort_of(claim.written)}",
            *["the text calls it a default"] * (claim.role == "default"),
            *["a test merely uses it"] * (_is_in_a_test(move) and not _ASSERTS.search(move.before)),
            *likeness.signs(move),
            *_by_history(tree, move, wrote, origin),
            *_by_rivals(likeness, move, held, kept),
        ]
        actual = move.now if claim.is_version else float(plain(move.now)) * stated[plain(move.was)]
        yield Echo(move, actual, signs)
