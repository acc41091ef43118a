"""A number that the code or its configuration sets, and the words by which names in any style meet."""

import re
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from claimcheck.data import vocabulary
from claimcheck.model.source import Evidence
from claimcheck.model.units import unit_of

Form = Literal[
    "default",  # of a command-line option, or of a field in a schema
    "fallback",  # for a variable or a key that is not set
    "constant",
    "parameter",  # its default, in a function's signature
    "field",  # of a class or a struct, or an entry of a literal
    "key",  # of a configuration file
    "variable",
    "argument",  # what one call passes
    "listed",  # one of several numbers that follow a name
    "bound",  # what something is compared with, or clamped to
    "number",  # any other in the code, which goes by the words before it
    "text",  # the same among the words of a string, such as an option's help
]

_ENDING = re.compile(r"(?<=....)(?:ed|ing|e)$")  # cache, cached, caching
_WORD = re.compile(r"[A-Z]+[0-9]*(?![a-z])|[A-Z]?[a-z]+[0-9]*")
# Several numbers as one value: `[1, 2]`, `vec![1, 2]`, "1,2".
LISTED = re.compile(
    r""" ?((?:vec!|&|\[\]\w++|listOf|List\.of)?[\[({"'] ?[0-9.]++(?:, ?[0-9.]++)++,? ?[\])}"'])"""
)


class Setting(Struct, frozen=True, array_like=True):
    names: tuple[str, ...]  # as written: identifier, flag, variable, key
    value: float | None  # None for an expression that was not evaluated
    unit: str
    form: Form
    path: str
    line: int
    scope: tuple[str, ...] = ()  # the names of the blocks around it, innermost first
    expression: str = ""  # as written
    text: str = ""  # its line
    note: str = ""  # the lines around that, with its comment or its help

    @property
    def is_named(self) -> bool:
        return self.form not in ("number", "text")

    @property
    def is_definition(self) -> bool:
        return self.form in ("default", "fallback", "constant", "field", "parameter")


class Floor(Struct, frozen=True, array_like=True):
    """A version of a toolchain, where a manifest or a workflow gives it."""

    version: str
    path: str
    line: int


class Allowance(Struct, frozen=True):
    """How much a comparison lets pass, in one metric."""

    name: str
    metric: str  # channel, colour, pixels, percent, rms, relative, absolute, or "" if the code does not say
    value: float | None
    where: Evidence


class Comparing(Struct, frozen=True):
    """A place where a test compares, with everything that it allows."""

    path: str
    library: str  # "" for the project's own comparator
    allowances: tuple[Allowance, ...]
    scene: str = ""  # if it is for that one only


@cache
def _same_words() -> dict[str, str]:
    return dict(entry.split("=") for entry in vocabulary("values")["same words"])


@lru_cache(2**13)
def _stem(word: str) -> str:
    if word.endswith("ies") and word != "tries":
        word = f"{word[:-3]}y"
    elif word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "us", "tries")):
        word = word[:-1]
    return _ENDING.sub("", _same_words().get(word, word))


@lru_cache(2**12)
def spellings_of(word: str) -> list[str]:
    """Return how a name may spell a word of `words_of`. "retr" covers "retries"."""
    others = (one for one in _same_words() if _stem(one) == word)
    every = {word.removesuffix("y") or word, word, *others}
    return sorted(one for one in every if not any(other in one for other in every - {one}))


def _is_unit(word: str) -> bool:
    return bool(unit_of(word)) and word not in vocabulary("values")["no unit in a name"]


@lru_cache(2**13)
def flat(name: str) -> str:
    """Return the spelling that a name has in any style."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in _WORD.findall(name)]


@lru_cache(2**15)
def words_of(text: str) -> tuple[str, ...]:
    """`--max-retries`, `DEFAULT_MAX_RETRIES` and "the maximum of retries" all give max, retry."""
    empty = vocabulary("values")["empty words"]
    parts = [part for part in parts_of(text) if empty.isdisjoint((part, part.removesuffix("s")))]
    # A unit is a name's own word only if it is all that the name has to say: `max_bytes`.
    kept = [part for part in parts if not _is_unit(part) or unit_of(part) == "ratio"]
    return tuple(map(_stem, kept if set(kept) - {"max", "min"} else parts))


def is_tolerance(name: str) -> bool:
    parts = parts_of(name)
    return not vocabulary("tolerances")["setting words"].isdisjoint(parts) or (
        "max" in parts and not {"diff", "delta"}.isdisjoint(parts)
    )


def unit_in(name: str) -> str:
    """Return the unit that a name such as `timeout_ms` gives its number, or ""."""
    parts = parts_of(name)
    found = [part for part in parts if _is_unit(part)] or [part for part in parts[1:][-1:] if part == "s"]
    return unit_of(found[-1]) if found and "per" not in parts else ""


def version_numbers(version: str, length: int = 3) -> tuple[int, ...]:
    return (*map(int, version.split(".")), 0, 0)[:length]


def version_order(stated: str, actual: str) -> int:
    """Return -1, 0 or 1 for a stated version that is older, the same as far as it goes, or newer."""
    # "18.0.0" is a way to write 18, but "20" says nothing against 20.19.
    one, other = (version_numbers(each, stated.count(".") + 1) for each in (stated, actual))
    return (one > other) - (one < other)
