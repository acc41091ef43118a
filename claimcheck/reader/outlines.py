"""The little that is needed of every document, so that after an edit only the edited one is opened."""

import zlib
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from claimcheck import progress
from claimcheck.cache.remember import checkpoint, is_remembered, memo, per_file
from claimcheck.cache.sharing import Job, share
from claimcheck.errors import Unreadable
from claimcheck.model.claim import Genre
from claimcheck.model.passage import Directive
from claimcheck.prose import is_document
from claimcheck.reader.defined import values_in
from claimcheck.reader.documents import (
    Scope,
    documents,
    genre,
    is_excluded,
    plain_files,
    read_file,
    readable,
    results,
)
from claimcheck.tree.base import Tree

_BATCHES = 128


class Outline(Struct, frozen=True, omit_defaults=True):
    kinds: tuple[str, ...] = ()  # of its claims
    directives: tuple[Directive, ...] = ()
    uses_values: bool = False  # which are defined elsewhere, by a macro or a substitution
    refusal: str = ""  # why it could not be read


def outlines(tree: Tree) -> dict[str, Outline]:
    """Return the outline of each of the evidence's documents that has one, in order of path."""
    found: dict[str, Outline] = {}
    progress.step("reading the documents")
    share(tree, reading_jobs(tree))
    for number in _numbers(tree):
        found |= _outline_batch(tree, number)
    return dict(sorted(found.items()))


def reading_jobs(tree: Tree) -> list[Job]:
    """Return the reading that `outlines` has yet to do."""
    return _jobs(tree, _outline_batch)


def _jobs(tree: Tree, of_batch: Callable[[Tree, int], object]) -> list[Job]:
    unknown = (number for number in _numbers(tree) if not is_remembered(of_batch, tree, number))
    return [partial(of_batch, tree, number) for number in unknown]


def checked_outlines(tree: Tree, scope: Scope = ()) -> dict[str, Outline]:
    found = _outlines_within(tree, scope) if scope or tree.is_apart else outlines(tree)
    return {path: outline for path, outline in found.items() if not is_excluded(tree, path)}


@memo
def _outlines_within(tree: Tree, scope: Scope) -> dict[str, Outline]:
    paths = documents(tree, scope)
    share(tree, [partial(_outline, tree, path) for path in paths])
    return {path: found for path in paths if (found := _outline(tree, path)) != Outline()}


@checkpoint
def documents_with_results(tree: Tree) -> tuple[str, ...]:
    """Return the evidence's prose that has the cue of a result and a result, without reading the rest."""
    if reading_jobs(tree):
        share(tree, _jobs(tree, _with_results))
    return tuple(sorted(path for number in _numbers(tree) for path in _with_results(tree, number)))


@memo
def _with_results(tree: Tree, number: int) -> list[str]:
    paths = _batch(tree, number)
    if is_remembered(_outline_batch, tree, number):  # all were read, so few need be searched
        read = _outline_batch(tree, number)
        paths = [path for path, outline in read.items() if outline.refusal or "result" in outline.kinds]
    return [path for path in paths if _is_cued(tree, path) and results(tree, path)]


def _is_cued(tree: Tree, path: str) -> bool:
    try:
        return is_document(path) and _has_cue(tree, path, genre(tree, path))
    except Unreadable:
        return False


@per_file
def _has_cue(path: str, data: bytes, genre: Genre) -> bool:
    from claimcheck.kinds.result.reading.recognise import cues
    from claimcheck.reader.prefilter import is_met

    return is_met(tuple(cues(genre)), data)


@memo
def _batches(tree: Tree) -> dict[int, list[str]]:
    batches: dict[int, list[str]] = {}
    for path in plain_files(tree, readable(tree, tree.paths)):
        batches.setdefault(zlib.crc32(path.encode(errors="replace")) % _BATCHES, []).append(path)
    return batches


@memo
def _numbers(tree: Tree) -> list[int]:
    return list(_batches(tree))


@checkpoint
def _batch(tree: Tree, number: int) -> list[str]:
    return _batches(tree).get(number, [])


@memo
def _outline_batch(tree: Tree, number: int) -> dict[str, Outline]:
    return {path: found for path in _batch(tree, number) if (found := _outline(tree, path)) != Outline()}


def _outline(tree: Tree, path: str) -> Outline:
    try:
        read = read_file(tree, path)
    except Unreadable as refusal:
        return Outline(refusal=refusal.reason)
    kinds = dict.fromkeys(str(claim.__struct_config__.tag) for claim in read.claims)
    return Outline(tuple(kinds), read.directives, bool(values_in(tree, path)))
