"""From a file's bytes to its claims: prefilter, read the passages that were hit, recognise."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import NamedTuple

from claimcheck import prose
from claimcheck.kinds.count.reading import recognise as count
from claimcheck.kinds.count.reading.cues import noun_cue
from claimcheck.kinds.count.reading.spots import spots
from claimcheck.kinds.gate.reading import recognise as gate
from claimcheck.kinds.result.reading import recognise as result
from claimcheck.kinds.result.reading import tables as result_tables
from claimcheck.kinds.scope.reading import recognise as scope
from claimcheck.kinds.score.reading import recognise as score
from claimcheck.kinds.tolerance.reading import recognise as tolerance
from claimcheck.kinds.value.reading import recognise as value
from claimcheck.model.claim import Genre
from claimcheck.model.document import REPORT_MARK, AnyClaim, Document
from claimcheck.model.passage import Passage
from claimcheck.prose.directives import directives
from claimcheck.prose.substitutions import expanded, uses
from claimcheck.reader.genre import is_front_page
from claimcheck.reader.prefilter import last_letters, search
from claimcheck.reader.sentence import Sentence, Source, sentence_spans
from claimcheck.reader.surroundings import CURRENT
from claimcheck.tree.text import decode, refuse_binary

# Each has `cues(genre)`, patterns of which a sentence must meet one, and `recognise(sentence)`.
# In this order, so that a number that states a tolerance or a result is not also read as a count.
_KINDS = (tolerance, value, score, result, count, gate, scope)
# These see any sentence that is read: a count has no word of its own, and a score may say that it passes.
_ALWAYS = (score, count)
# A cue of one kind also calls those that may have a better right to its number, or say where it holds.
_KIN = {value: (tolerance,), tolerance: (value,), count: (result, scope), result: (scope,), scope: (result,)}
_DIRECTIVE = b"claimcheck:"


class _Hits(NamedTuple):
    """Sorted offsets of the characters at which cues end, and the kinds that those cues are of."""

    offsets: list[int]
    kinds: tuple[ModuleType, ...] = ()  # none for a count of anything, which matters only in living text

    def within(self, start: int, end: int) -> bool:
        return bisect_left(self.offsets, start) < bisect_left(self.offsets, end)


@cache
def _cues(genre: Genre, nouns: tuple[str, ...]) -> dict[tuple[str, ...], tuple[ModuleType, ...]]:
    groups: dict[tuple[str, ...], tuple[ModuleType, ...]] = {
        tuple(kind.cues(genre)): (kind, *_KIN.get(kind, ())) for kind in _KINDS
    }
    groups |= {(noun_cue(nouns),): (count,)} if nouns and genre != "record" else {}
    # A manual has so many cues that their union would outgrow the automaton that makes RE2 fast.
    return (
        {cues: kinds for cues, kinds in groups.items() if cues}
        if genre == "manual"
        else {sum(groups, ()): _KINDS}
    )


def _hits(path: str, data: bytes, genre: Genre, nouns: tuple[str, ...], results_only: bool) -> list[_Hits]:
    found = []
    for cues, kinds in _cues(genre, nouns).items():
        if result in kinds or not results_only:
            spans = search(path, cues, data)
            spans += list(result_tables.cells(data, spans)) if result in kinds else ()
            spans += gate.comments(path, data) if gate in kinds else ()
            found.append(_Hits(last_letters(data, spans), kinds))
    if not results_only:
        found.append(_Hits(last_letters(data, spots(path, data, genre))))
    return [hits for hits in found if hits.offsets]


def _kinds(
    source: Source, passage: Passage, span: tuple[int, int], hits: list[_Hits]
) -> Sequence[ModuleType]:
    met = [one for one in hits if one.within(passage.start + span[0], passage.start + span[1])]
    cued = {kind for one in met for kind in one.kinds}
    is_read = cued or (
        met and (is_front_page(source.path) or source.setting(passage, not span[0]) == CURRENT)
    )
    return [kind for kind in _KINDS if kind in cued or kind in _ALWAYS] if is_read else ()


def _recognise(
    source: Source, passage: Passage, hits: list[_Hits] | None, wanted: Sequence[ModuleType]
) -> Iterator[AnyClaim]:
    for span in sentence_spans(passage.text):
        cued = _KINDS if hits is None else _kinds(source, passage, span, hits)
        if kinds := [kind for kind in cued if kind in wanted]:
            sentence = Sentence(source, passage, *span)
            for kind in kinds:
                yield from kind.recognise(sentence)


def _read(
    source: Source, hits: list[_Hits] | None, wanted: Sequence[ModuleType] = _KINDS
) -> tuple[AnyClaim, ...]:
    near = None if hits is None else sorted(offset for one in hits for offset in one.offsets)
    passages = prose.passages(source.path or "sentence.md", source.text, near)
    claims = (claim for passage in passages for claim in _recognise(source, passage, hits, wanted))
    return tuple(sorted(claims, key=lambda claim: claim.place.start))


def read_document(
    path: str,
    data: bytes,
    genre: Genre,
    thorough: bool = False,
    nouns: tuple[str, ...] = (),
    values: Mapping[str, str] = {},
    only: range | None = None,
    results_only: bool = False,
) -> Document:
    """`thorough` reads every sentence, as an audit of one line needs; otherwise only those with a cue.

    `nouns` are those of the declared facts that apply in it, which are looked for all through it.
    `values` are the numbers that its macros or substitutions stand for. With `only`, the cues at other
    offsets are passed over. With `results_only` so are the other kinds, on which no result depends.
    """
    refuse_binary(path, data)
    if REPORT_MARK.encode() in data[:100]:
        return Document()
    hits = _hits(path, data, genre, nouns, results_only)
    if not (thorough or values or hits or _DIRECTIVE in data):
        return Document()
    text = decode(path, data)
    found = directives(path, text)
    if values:
        hits.append(_Hits([use.start for use in uses(path, text, values)], _KINDS))
        text = expanded(path, text, values)
    if only is not None:
        hits = [one._replace(offsets=[at for at in one.offsets if at in only]) for one in hits]
    is_whole = thorough or any(directive.action == "subject" for directive in found)
    source = Source(path, text, genre, found, nouns)
    return Document(_read(source, None if is_whole else hits, (result,) if results_only else _KINDS), found)


def read_sentence(text: str) -> tuple[AnyClaim, ...]:
    """Read text that stands in no file, as Markdown in a living document. Its claims have the path ""."""
    return _read(Source("", text, "manual"), None)
