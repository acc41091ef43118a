"""What every claim has, whatever it is about."""

from typing import Literal

from msgspec import Struct

from claimcheck.model.passage import PassageKind
from claimcheck.model.source import HERE, Place

_LONGEST_TITLE = 100

Kind = Literal["count", "value", "tolerance", "gate", "result", "scope"]

Stance = Literal[
    "current",  # asserted of today
    "dated",  # a record of some day; `date` has the day if the text gives it
    "denied",  # said to be false
    "planned",  # an aim, a condition, a question or a hypothesis
    "instruction",  # what the reader is told to do, or what must be so
    "quoted",  # somebody else's words, or an example
    "foreign",  # about something else: the reader's project, or a rival
]

# Why a claim of that stance is not held against the repository.
NOT_ASSERTED: dict[Stance, str] = {
    "denied": "it is denied, not asserted",
    "planned": "it is an aim or a condition, not a statement of today",
    "instruction": "it is an instruction, not a statement of what is so",
    "quoted": "it is quoted or given as an example, not asserted",
    "foreign": "it is about something other than this repository",
}

Genre = Literal[
    "manual",  # a README, a guide, a site
    "plan",  # open rows and the status header are living; findings are warnings
    "record",  # a changelog, diary, audit or dated report
    "code",  # comments in source, build and workflow files
]

Bound = Literal["exact", "about", "at-least", "more-than", "at-most", "fewer-than"]


class Statement(Struct, frozen=True):
    """The sentence that makes a claim, and its surroundings."""

    text: str  # without markup, but with backticks
    names: tuple[str, ...]  # paths, code spans and identifiers in it
    context: tuple[str, ...]  # nearest first: row and header, rest of the passage, lead-in, headings
    passage: PassageKind
    genre: Genre
    subject: str = ""  # what a `claimcheck: subject` comment binds it to


class Claim(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """The base of every kind. Each subclass is tagged with its Kind."""

    place: Place  # the number, ratio or key phrase
    statement: Statement
    stance: Stance
    date: str = ""  # ISO; a day, or a month such as 2026-07

    @property
    def page(self) -> str:
        """Its document's path. One that is kept apart from the evidence has HERE before that."""
        return self.place.path.removeprefix(HERE)

    @property
    def title(self) -> str:
        """Its outermost heading, if it has one."""
        return "".join(text for text in self.statement.context[-1:] if len(text) < _LONGEST_TITLE)
