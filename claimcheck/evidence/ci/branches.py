"""Filters on branches and paths: lists of globs, in which ! excludes and the last match decides."""

import re
from collections.abc import Iterable
from functools import lru_cache

from claimcheck.evidence.ci.recipe import matches

MAIN_LINES = ("main", "master", "trunk", "develop", "dev", "development", "devel", "next", "default")
OTHER = "some-other-branch"  # stands for any branch that nothing names


@lru_cache(4096)
def passes(patterns: tuple[str, ...], name: str) -> bool:
    matching = [pattern for pattern in patterns if matches(pattern.removeprefix("!"), name)]
    return bool(matching) and not matching[-1].startswith("!")


def examples(patterns: tuple[str, ...], names: Iterable[str] = ()) -> list[str]:
    """Return some names that pass: those of `names` that do, and one for each pattern."""
    own = (pattern.replace("**", "*").replace("*", OTHER) for pattern in patterns if pattern[:1] != "!")
    return [name for name in dict.fromkeys((*names, *own)) if passes(patterns, name) or "[" in name]


def has_main_line(patterns: tuple[str, ...]) -> bool:
    """No file says which branch is the default, so any of the usual names may be."""
    excluded = [name for name in MAIN_LINES[:2] if f"!{name}" in patterns]
    return any(passes(patterns, name) for name in excluded or MAIN_LINES)


def filter_of(wanted: list[str], ignored: list[str]) -> tuple[str, ...]:
    return (*(wanted or ["**"]), *(f"!{pattern}" for pattern in ignored))


def has_tag(patterns: tuple[str, ...], said: str) -> bool:
    """`said` is a tag as a document writes it: `v*`, `vX.Y.Z` or `v1.2.3`."""
    examples = (
        re.sub(r"[XYZ]|(?<=[v.])[xyz]\b|<\w++>", "1", said).replace("*", each) for each in ("1", "1.1.1")
    )
    return said in patterns or any(passes(patterns, each) for each in examples)
