"""One countable thing that the inventory offers."""

from typing import Literal

from msgspec import Struct

from claimcheck.model.counter import Counter

Family = Literal[
    "files", "folders", "block", "section", "openings", "members", "entries", "lines", "tests", "ctests",
    "stated", "idiom", "picked",
]  # fmt: skip


class Stock(Struct, frozen=True, array_like=True):
    counter: Counter
    value: int
    family: Family
    home: str  # its file or folder; "" is the root
    name: str = ""  # what the things are called there, beyond that path
    traits: tuple[str, ...] = ()  # how it was cut, such as "deep" or "without helpers"

    @property
    def is_attribute(self) -> bool:
        """Whether its lines are decorators or attributes, which mark a kind of thing."""
        return self.name.startswith(("@", "#[", "["))
