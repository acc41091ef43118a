"""The `facts` section, and which fact a stated count falls under."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from claimcheck.data import vocabulary
from claimcheck.errors import ClaimcheckError
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.model.counter import Counter, Value
from claimcheck.model.fields import Glob, Pattern
from claimcheck.tree import globs

_Text = Annotated[str, Meta(pattern=r"\S")]
NUMBER = "{n}"
_GROUP = re.compile(r"(?<!\\)\((?!\?[^P])")
Near = Annotated[
    tuple[_Text, ...],
    Meta(
        description="It applies only where one of these is in the sentence or heading. `{n}` is the number."
    ),
]


class FactConfig(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something that documents state, and where its true value is."""

    source: Annotated[Counter, Meta(description="How to count it, or where its value is set.")]
    nouns: Annotated[
        tuple[_Text, ...],
        Meta(
            description="What documents call it: `tool`, `unit test`, `* test`. By default, the fact's name."
        ),
    ] = ()
    paths: Annotated[
        tuple[Glob, ...], Meta(description="The documents that it applies in; by default all.")
    ] = ()
    near: Near = ()
    says: Annotated[
        Pattern,
        Meta(description="Instead of nouns: a pattern whose one group or `{n}` is the value in a document."),
    ] = ""
    offset: Annotated[int, Meta(description="Added to the count.", ge=-(10**9), le=10**9)] = 0
    max_lag: Annotated[
        Annotated[int, Meta(ge=0, le=10**9)] | None,
        Meta(description="How far the count may be from a bound or an approximation that still holds."),
    ] = None

    def __post_init__(self) -> None:
        fields = (getattr(self.source, name, "") for name in ("glob", "under"))
        try:
            for pattern in (*fields, *getattr(self.source, "exclude", ())):
                if "[" in pattern:  # nothing else can be malformed, and compiling costs a repeat its speed
                    globs.matcher(pattern)
        except ClaimcheckError as error:
            raise ValueError(str(error)) from None
        if self.says and (self.nouns or self.near or self.max_lag is not None):
            raise ValueError(
                "`says` finds the value by itself, so `nouns`, `near` and `max_lag` do not apply"
            )
        if self.says and not (_GROUP.search(self.says) or self.says_a_count):
            raise ValueError(r"`says` needs a group around the value, as in 'version (\S+)'")
        if isinstance(self.source, Value) and not (self.says or self.nouns):
            raise ValueError("a stated value needs `says`, or `nouns` if it is a number of things")

    @property
    def says_a_count(self) -> bool:
        """Whether `{n}` stands for the number in `says`, which is then judged as any count is."""
        return NUMBER in self.says and not _GROUP.search(self.says)

    def phrases(self, name: str) -> tuple[str, ...]:
        """Return what documents call the fact of that name."""
        return () if self.says else self.nouns or (re.sub("[_-]", " ", name).strip() or "*",)

    def covers(self, path: str) -> bool:
        return not self.paths or globs.matches_any(path, self.paths)


def _telling(words: tuple[str, ...] | list[str]) -> set[str]:
    return set(words) - vocabulary("counters")["neutral modifiers"]


def _forms(noun: str) -> set[str]:
    """No rule tells whether "lenses" are of a "lens" or a "lense", so nouns are compared by their plurals."""
    return {noun, f"{noun}s", re.sub("(?<=[sxzho])$", "es", noun), re.sub("y$", "ies", noun)}


def _is_called(claim: CountClaim, phrase: str) -> bool:
    """ "5 integration tests" are not "tests": a fact must name the modifiers, or allow any with `*`."""
    *modifiers, noun = phrase.lower().split()
    if _forms(noun).isdisjoint(_forms(claim.noun)):
        return False
    wanted, given = _telling(modifiers), _telling(" ".join(claim.modifiers).split())
    return wanted - {"*"} <= given if "*" in wanted else wanted == given


def called(claim: CountClaim) -> str:
    return " ".join((*claim.modifiers, claim.noun))


def _holds(texts: tuple[str, ...], phrase: str, claim: CountClaim) -> bool:
    words = " ".join(phrase.replace(NUMBER, claim.written).lower().split())
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", " ".join(" ".join(texts).lower().split())))


def is_placed(claim: CountClaim, near: tuple[str, ...]) -> bool:
    """A phrase with the number in it is looked for in the sentence alone."""
    text, context = claim.statement.text, claim.statement.context
    return not near or any(_holds((text, *(() if NUMBER in each else context)), each, claim) for each in near)


def applies(name: str, fact: FactConfig, claim: CountClaim) -> bool:
    # A sentence that is audited stands in no document, so no path rules it out.
    if claim.place.path and not fact.covers(claim.place.path):
        return False
    near = tuple(each for each in fact.near if NUMBER in each) if claim.part else fact.near
    is_called = any(_is_called(claim, phrase) for phrase in fact.phrases(name))
    return is_called and bool(near or not claim.part) and is_placed(claim, near)


def fact_for(facts: Mapping[str, FactConfig], claim: CountClaim) -> str | None:
    """Return the name of the fact that `claim` states: the narrowest that applies, and then the first."""
    if claim.statement.subject in facts:
        return claim.statement.subject

    def breadth(name: str) -> tuple[bool, bool, bool, bool]:
        fact = facts[name]
        in_sentence = any(_holds((claim.statement.text,), phrase, claim) for phrase in fact.near)
        return not in_sentence, not fact.near, not fact.paths, any("*" in noun for noun in fact.nouns)

    return min(
        (name for name, fact in facts.items() if applies(name, fact, claim)), key=breadth, default=None
    )
