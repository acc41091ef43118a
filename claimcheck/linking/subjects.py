"""The one place that says which subjects a claim names, and how."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from claimcheck.data import vocabulary
from claimcheck.evidence.names import key, mentions
from claimcheck.evidence.subjects import corpus_subjects, subjects
from claimcheck.model.claim import Claim
from claimcheck.model.subject import How, Match, Naming, Subject, SubjectKind
from claimcheck.tree.base import Tree

_NEXT_WORD = re.compile(r"[`*'s]* ([a-z]+)")
# A comment this few lines above a test's registration is about that test.
_NEAR_LINES = 15


class Found(NamedTuple):
    """Words in a text, and the subjects that they may name."""

    subjects: tuple[Subject, ...]
    outright: bool
    start: int
    end: int


class Index:
    """Some subjects, by the keys of their names."""

    def __init__(self, some: Iterable[Subject]) -> None:
        self.subjects = tuple(some)
        self._spellings: dict[str, list[Subject]] = {}
        self._aliases: dict[str, list[Subject]] = {}
        for subject in self.subjects:
            for spelling in subject.spellings:
                self._spellings.setdefault(spelling, []).append(subject)
            for alias in subject.aliases:
                self._aliases.setdefault(alias, []).append(subject)
        self._keys = self._spellings.keys() | self._aliases.keys()
        # Headings and paths come again for each claim under them.
        self.find = lru_cache(maxsize=4096)(self._find)

    def _find(self, text: str) -> tuple[Found, ...]:
        if not self._keys:
            return ()
        return tuple(
            Found(
                tuple(self._spellings.get(name) or self._aliases[name]), name in self._spellings, start, end
            )
            for name, start, end in mentions(text, self._keys)
            if not _is_everyday(text, name, start, end)
        )

    def matches(self, text: str, how: How, outright: bool = False) -> list[Match]:
        found = [one for one in self.find(text) if one.outright or not outright]
        # "the Metal oracle, run by `diff-gl.sh`" is about the script.
        found = [one for one in found if one.outright] or found
        named = {subject: text[one.start : one.end] for one in found for subject in one.subjects}
        return [Match(subject, how, written) for subject, written in named.items()]


def _is_everyday(text: str, name: str, start: int, end: int) -> bool:
    words = vocabulary("subjects")
    if name not in words["plain"] or text[start].isupper() or text[start - 1 : start] in ("`", "/", "_", ""):
        return False
    following = _NEXT_WORD.match(text, end)
    return not (following and following[1] in words["roles"])


_INDEXES: dict[object, tuple[Sequence[Subject], Index]] = {}


def _index(every: Sequence[Subject], name: object, wanted: Callable[[Subject], bool]) -> Index:
    kept = _INDEXES.get(name)
    if kept is None or kept[0] is not every:
        kept = _INDEXES[name] = every, Index(filter(wanted, every))
    return kept[1]


def index(tree: Tree, *kinds: SubjectKind, comparing: bool = False) -> Index:
    """Return the subjects of those kinds, or of all; with `comparing`, no launcher or workflow."""
    return _index(
        corpus_subjects(tree) if kinds == ("corpus",) else subjects(tree),
        (kinds, comparing),
        lambda one: (not kinds or one.kind in kinds) and (one.compares or not comparing),
    )


def renderers(tree: Tree) -> Index:
    """Return the lanes, runners and tests that go through a corpus, and so can have results."""
    return _index(subjects(tree), "renderers", lambda one: one.compares and bool(one.corpus))


def by_comment(known: Index, claim: Claim) -> list[Match]:
    written = claim.statement.subject
    return [
        Match(one, "comment", written)
        for one in known.subjects
        if key(written) in (*one.spellings, key(one.name))
    ]


def by_file(known: Index, claim: Claim) -> list[Match]:
    place = claim.place
    if claim.statement.passage != "comment":
        return []
    here = [one for one in known.subjects if one.where.path == place.path]
    below = [one for one in here if one.where.line and 0 <= one.where.line - place.line <= _NEAR_LINES]
    found = sorted(below, key=lambda one: one.where.line or 0)[:1] or [
        one for one in here if not one.where.line
    ]
    return [Match(one, "file", place.path) for one in found if one.kind != "lane"]


def _tiers(known: Index, claim: Claim) -> Iterator[list[Match]]:
    statement = claim.statement
    yield by_comment(known, claim) if statement.subject else []
    yield known.matches(statement.text, "outright", outright=True)
    yield known.matches(statement.text, "sentence")
    yield by_file(known, claim)
    yield from (known.matches(text, "context") for text in statement.context)
    yield known.matches(claim.place.path, "path")


def named(tree: Tree, claim: Claim, *kinds: SubjectKind, comparing: bool = False) -> Naming:
    """Return the subjects of those `kinds` (by default any) that `claim` names most directly.

    A word such as a renderer's name gives a runner and its tests together, the runner first; that is not
    ambiguous. Ask for corpora apart from runners, since one sentence often names both.
    """
    known = index(tree, *kinds, comparing=comparing)
    return Naming(tuple(next(filter(None, _tiers(known, claim)), [])))
