"""Signs that are made of others: an equality tells more, the closer the tie and the larger the number."""

from collections.abc import Iterator, Sequence
from typing import Literal

from claimcheck.linking.weights import band

Tie = Literal["close", "loose", "none"]

_CLOSE = frozenset(
    ("home is placed", "home is named", "home is this section", "name is quoted", "family tests")
)
_LOOSE = (
    "name holds",
    "home holds",
    "name ends",
    "home ends",
    "home is under",
    "a folder above",
    "the block around",
)
_WHOLE_FILES = ("family files", "family folders", "family entries", "family lines")
_PASTS = ("then equal", "then near", "earlier number 1 equal")


def tie(found: Sequence[str]) -> Tie:
    """Return how well an option's name and path answer to the claim's words."""
    if not _CLOSE.isdisjoint(found):
        return "close"
    for where in ("name", "home") if found[0] in _WHOLE_FILES else ("name",):
        if f"{where} ends in the noun" in found and f"{where} has 2 more words" not in found:
            return "close"
    return "loose" if any(sign.startswith(_LOOSE) for sign in found) else "none"


def _rivals(options: Sequence[list[str]]) -> list[str]:
    """Return what speaks for the text as it stands."""
    agreeing = [found for found in options if "agrees" in found and "family stated" not in found]
    close = [found for found in agreeing if tie(found) == "close"]
    said = {
        "its own list agrees": any("family list" in found for found in agreeing),
        "a close rival agrees": close,
        "a close rival always agreed": any("then equal" in found for found in close),
    }
    return [sign for sign, holds in said.items() if holds] or ["no rival agrees"]


def _crossed(found: list[str], size: str, rivals: list[str], is_small: bool) -> Iterator[str]:
    family, how = found[0], f"tie {tie(found)}"
    state = "holds" if "holds" in found else "with a gap" if "with a gap" in found else "differs"
    for case in (state, *(f"{state}, {sign}" for sign in found if sign in _PASTS)):
        yield from (f"{case}, {how}", f"{case}, {size}", f"{case}, {how}, {size}")
        if is_small:  # there the things have nowhere else to be
            yield f"{case}, {how}, small tree"
    yield from (f"{family}, {state}", f"{family}, {how}")
    for sign in found:
        if sign.startswith("then "):
            yield f"{family}, {sign}"
        elif sign.startswith(("grew ", "shrank ")):
            yield f"{sign}, {how}"
    for rival in () if state == "holds" else rivals:
        yield from (rival, f"{how}, {rival}")


def _again_for_tests(found: list[str]) -> list[str]:
    """Reading only comes near a suite's size, and suites grow fast, so each sign weighs otherwise."""
    return [*found, *(f"tests, {sign}" for sign in found)] if found[0] == "family tests" else found


def joined(options: Sequence[list[str]], stated: int, shared: Sequence[str]) -> list[list[str]]:
    """Return each option's signs, of which its family is the first, with those that come of joining them."""
    size, rivals = f"size {band(stated, (6, 12, 30))}", _rivals(options)
    each = ([*found, *_crossed(found, size, rivals, "small tree" in shared)] for found in options)
    return list(map(_again_for_tests, each))
