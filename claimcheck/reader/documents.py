"""Which files are read for claims, and what each one holds."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from claimcheck import prose
from claimcheck.cache.memos import fingerprint
from claimcheck.cache.remember import checkpoint, memo, per_file
from claimcheck.config.load import load_config
from claimcheck.errors import Unreadable
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.model.claim import Genre
from claimcheck.model.document import AnyClaim, Document
from claimcheck.model.source import HERE
from claimcheck.reader.defined import text_as_read, values_in, written
from claimcheck.reader.genre import genre_of, is_foreign
from claimcheck.tree import globs
from claimcheck.tree.base import Tree
from claimcheck.tree.repository import CONFIG_NAME

Scope = tuple[str, ...]  # files and folders; none means everything


@per_file
def _read(
    path: str, data: bytes, genre: Genre, thorough: bool, nouns: tuple[str, ...], values: dict[str, str]
) -> Document:
    from claimcheck.reader.read import read_document

    return read_document(path, data, genre, thorough, nouns, values)


@per_file
def _read_results(
    path: str, data: bytes, genre: Genre, thorough: bool, nouns: tuple[str, ...], values: dict[str, str]
) -> Document:
    from claimcheck.reader.read import read_document

    return read_document(path, data, genre, thorough, nouns, values, results_only=True)


@checkpoint
def _nouns_by_path(tree: Tree) -> dict[str, tuple[str, ...]]:
    """Return the nouns of the facts that apply in each path that one names, and under "" in any other."""
    found: dict[str, set[str]] = {"": set()}
    for name, fact in load_config(tree).facts.items():
        paths = [path for each in fact.paths for path in tree.glob(tree.own(each))] if fact.paths else [""]
        for path in paths:
            found.setdefault(path, set()).update(phrase.lower().split()[-1] for phrase in fact.phrases(name))
    return {path: tuple(sorted(nouns | found[""])) for path, nouns in found.items()}


def _declared_nouns(tree: Tree, path: str) -> tuple[str, ...]:
    nouns = _nouns_by_path(tree)
    return nouns.get(path, nouns[""])


def readable(tree: Tree, paths: Iterable[str]) -> list[str]:
    """Return those of `paths` whose text may hold claims."""
    living = load_config(tree).living
    return [
        path
        for path in paths
        if path.removeprefix(HERE) != CONFIG_NAME  # whose comments quote other documents
        if prose.readable(path) and (not is_foreign(path) or globs.matches_any(path, living))
    ]


def is_declared_living(tree: Tree, path: str) -> bool:
    return globs.matches_any(path, load_config(tree).living) and prose.is_document(path)


def genre(tree: Tree, path: str) -> Genre:
    if globs.matches_any(path, load_config(tree).historical):
        return "record"
    return "manual" if is_declared_living(tree, path) else genre_of(path.removeprefix(HERE))


def plain_files(tree: Tree, paths: Iterable[str]) -> list[str]:
    """A link's text is checked once, where it really stands."""
    return [path for path in paths if not tree.is_link(path) and not tree.is_submodule(path)]


@memo
def candidates(tree: Tree, scope: Scope = ()) -> list[str]:
    """Return the files that `check` would read if none were a link or excluded."""
    found = (path for each in scope for path in (each, *tree.under(each)) if tree.exists(path))
    return readable(tree, sorted(set(found)) if scope else tree.under(tree.own("")))


@memo
def documents(tree: Tree, scope: Scope = ()) -> list[str]:
    return plain_files(tree, candidates(tree, scope))


def _manner(
    tree: Tree, path: str, thorough: bool = False
) -> tuple[Genre, bool, tuple[str, ...], dict[str, str]]:
    return genre(tree, path), thorough, _declared_nouns(tree, path), written(values_in(tree, path))


def read_file(tree: Tree, path: str, *, thorough: bool = False) -> Document:
    return _read(tree, path, *_manner(tree, path, thorough))


def read_with_noun(tree: Tree, path: str, noun: str) -> Document:
    """Read it as it would be read if a fact declared that noun too."""
    kind, thorough, nouns, values = _manner(tree, path, False)
    return _read(tree, path, kind, thorough, (*nouns, noun), values)


@checkpoint
def _digest(tree: Tree, path: str, thorough: bool) -> str:
    return fingerprint(read_file(tree, path, thorough=thorough))


def document(tree: Tree, path: str, *, thorough: bool = False) -> Document:
    """Like `read_file`, but what rests on it outlasts an edit that leaves the claims as they were."""
    _digest(tree, path, thorough)
    with tree.memos.unnoted():
        return read_file(tree, path, thorough=thorough)


def read_in_part(tree: Tree, path: str, part: range, rest: Iterable[AnyClaim]) -> None:
    """Make a view on trial take `rest` for the claims that a document has outside `part`."""
    from claimcheck.reader.read import read_document
    from claimcheck.reader.sentence import MAX_SENTENCE

    def read(path: str, data: bytes, *how: Any, **_: Any) -> Document:
        only = range(part.start - MAX_SENTENCE, part.stop + MAX_SENTENCE)
        found = partial(read_document, only=only)(path, data, *how)
        claims = (*rest, *(claim for claim in found.claims if claim.place.start in part))
        return Document(tuple(sorted(claims, key=lambda claim: claim.place.start)), found.directives)

    _read.by(read, tree, path, *_manner(tree, path))


def results(tree: Tree, path: str) -> list[ResultClaim]:
    """A document that is only evidence for another is read for nothing else."""
    with suppress(Unreadable):
        how = _manner(tree, path)
        read = (_read if _read.knows(tree, path, *how) else _read_results)(tree, path, *how)
        return [claim for claim in read.claims if isinstance(claim, ResultClaim)]
    return []


@checkpoint
def results_in(tree: Tree, path: str, dated: bool) -> tuple[ResultClaim, ...]:
    return tuple(claim for claim in results(tree, path) if bool(claim.date) == dated)


@checkpoint
def excerpt(tree: Tree, path: str, start: int, end: int) -> str:
    return text_as_read(tree, path)[start:end]


def earlier_document(tree: Tree, earlier: Tree, path: str) -> Document:
    """Read a past version by today's configuration."""
    return _read(earlier, path, genre(tree, path), False, _declared_nouns(tree, path), {})


def is_excluded(tree: Tree, path: str) -> bool:
    return globs.matches_any(path, load_config(tree).exclude)
