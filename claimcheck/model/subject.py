"""The things that a claim can be about, and how a claim was found to name one."""

from typing import Literal

from msgspec import Struct

from claimcheck.model.source import Evidence

SubjectKind = Literal["corpus", "runner", "test", "workflow", "lane"]

# How a subject is named, the most direct way first.
How = Literal[
    "comment",  # a `claimcheck: subject` comment
    "outright",  # its path or its whole name is in the sentence
    "sentence",  # a distinctive word for it is
    "file",  # the sentence is a comment in it, or just above its registration
    "context",  # the row, the passage or a heading names it
    "path",  # the document's own path does
]


class Subject(Struct, frozen=True, kw_only=True):
    kind: SubjectKind
    name: str  # of a runner or a workflow, its path
    where: Evidence
    spellings: tuple[str, ...]  # what names it outright, as keys (see `evidence.names`)
    aliases: tuple[str, ...]  # distinctive words, as keys; a runner and its tests share theirs
    label: str  # what to call it, or the renderer that it exercises, in a sentence
    corpus: str = ""  # the corpus that it is or that it goes through
    runner: str = ""  # the path of the runner that it is or that it calls
    compares: bool = False  # a runner, test or lane that judges images, as opposed to a launcher

    @property
    def family(self) -> str:
        """The same for a runner and the tests that call it."""
        return self.runner or f"{self.kind} {self.name}"


class Match(Struct, frozen=True):
    subject: Subject
    how: How
    written: str  # the words that named it

    @property
    def evidence(self) -> Evidence:
        reason = {
            "comment": "a claimcheck comment names it",
            "outright": "the sentence names it",
            "sentence": f"the sentence says {self.written}",
            "file": "the comment stands there",
            "context": f"the text around the sentence says {self.written}",
            "path": f"the document's path says {self.written}",
        }[self.how]
        where = self.subject.where
        return Evidence(where.path, where.line, f"{where.note}; {reason}")


class Naming(Struct, frozen=True):
    """The subjects that are named most directly, in the order in which they are named."""

    matches: tuple[Match, ...] = ()

    @property
    def ambiguous(self) -> bool:
        return len({match.subject.family for match in self.matches}) > 1

    @property
    def best(self) -> Match | None:
        return self.matches[0] if self.matches and not self.ambiguous else None
