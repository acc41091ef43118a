"""Results that documents report, as second-hand observations."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimcheck.cache.remember import checkpoint, memo
from claimcheck.evidence.names import key, words
from claimcheck.kinds.result.bound import Observation, Origin, Target
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.kinds.result.corpus import corpus_of, is_of_whole
from claimcheck.kinds.result.targets import home_target, is_api, targets
from claimcheck.model.corpus import Corpus
from claimcheck.reader.documents import results_in
from claimcheck.reader.outlines import documents_with_results
from claimcheck.tree.base import Tree

RANKS: tuple[Origin, ...] = ("record", "report", "note", "statement")


def _tolerance(claim: ResultClaim) -> float | None:
    """A report often gives its tolerance once, at the top."""
    from claimcheck.kinds.result.reading.outcomes import tolerance_in

    if claim.tolerance is not None or not claim.in_report:
        return claim.tolerance
    stated = {tolerance_in(text) for text in claim.around} - {None}
    return stated.pop() if len(stated) == 1 else None


def _observation(tree: Tree, claim: ResultClaim, corpus: Corpus, target: Target) -> Observation:
    home = home_target(tree, claim)
    titles = words(" ".join((claim.place.path, *claim.statement.context[-2:]))) if not target.key else []
    return Observation(
        origin=("report" if claim.in_report else "note") if claim.date else "statement",
        place=claim.place,
        corpus=corpus.name,
        target=target,
        date=claim.date,
        matched=claim.figure.matched or 0,
        total=claim.figure.total or 0,
        tolerance=_tolerance(claim),
        environment=claim.environment,
        at_home=home.key == target.key if home else key(target.label) in map(key, words(claim.place.path)),
        titles=tuple(dict.fromkeys(map(key, titles))),
    )


def _nameless(claim: ResultClaim) -> Target:
    """With no lane or runner named, a title such as "Metal results" still says what to call the renderer."""
    title = words("".join(claim.statement.context[-1:]))
    names = set(filter(is_api, title))
    return Target(label=names.pop() if len(names) == 1 else "")


def observed(tree: Tree, claim: ResultClaim) -> Iterator[Observation]:
    """Return what `claim` reports, if it gives an exact figure for a whole corpus on its own authority."""
    if claim.stance not in ("current", "dated") or claim.figure.matched is None:
        return
    meant = targets(tree, claim)
    corpus = corpus_of(tree, claim, meant)
    if corpus and is_of_whole(tree, claim) and not (claim.attributed and claim.cites):
        yield from (_observation(tree, claim, corpus, target) for target in meant or [_nameless(claim)])


@memo
def _in_document(tree: Tree, path: str, dated: bool) -> tuple[Observation, ...]:
    return tuple(found for claim in results_in(tree, path, dated) for found in observed(tree, claim))


def _in_documents(tree: Tree, dated: bool) -> tuple[Observation, ...]:
    paths = documents_with_results(tree)  # comments in code only repeat them
    return tuple(found for path in paths for found in _in_document(tree, path, dated))


@memo
def reported(tree: Tree) -> tuple[Observation, ...]:
    """Return the dated results: apart from the others, so that editing a living page disturbs no verdict."""
    return _in_documents(tree, dated=True)


@memo
def stated(tree: Tree) -> tuple[Observation, ...]:
    """Return the undated results, which can be cited and prove nothing."""
    return _in_documents(tree, dated=False)


def misquoted(
    copy: Observation, others: Sequence[Observation], cited: Sequence[str] = ()
) -> list[Observation]:
    """Return what the source says, if `copy` repeats a report's figure under another tolerance.

    The source is the renderer's own report. If one is `cited`, any figure that it lacks is a misquotation.
    """
    if copy.at_home and copy.origin == "report" and not cited:
        return []
    sources = [
        one
        for one in others
        if (one.place.path in cited if cited else one.at_home and one.origin == "report")
        and one.place.path != copy.place.path
        and (one.corpus, one.target.key, one.total) == (copy.corpus, copy.target.key, copy.total)
        and one.date <= (copy.date or "9")
    ]
    same = [one for one in sources if copy.tolerance in (None, one.tolerance)]
    if any(one.matched == copy.matched for one in same) or not same:
        return []
    elsewhere = [one for one in sources if one.matched == copy.matched and one.tolerance is not None]
    return [*elsewhere[:1], same[0]] if elsewhere or cited else []


def is_retold(note: Observation, others: Sequence[Observation]) -> bool:
    """Whether a note that names no renderer itself repeats that day's report on another one."""
    is_loose = note.origin == "note" and not note.target.firm
    return is_loose and any(
        one.origin == "report"
        and (one.date, one.ratio) == (note.date, note.ratio)
        and one.target.key != note.target.key
        for one in others
    )


def is_about(observation: Observation, corpus: str, target: Target) -> bool:
    is_titled = target.key.startswith("called ") and key(target.label) in observation.titles
    return observation.corpus == corpus and (observation.target.key == target.key or is_titled)


def ranked(found: Sequence[Observation]) -> list[Observation]:
    """Order by origin, then newest first; of one day's, the largest run and the renderer's own report."""
    newest = sorted(
        found, key=lambda one: (one.date, one.total, one.at_home, one.tolerance is not None), reverse=True
    )
    return sorted(newest, key=lambda one: RANKS.index(one.origin))


@checkpoint
def in_commit_messages(tree: Tree, folder: str, total: int) -> tuple[Observation, ...]:
    """Return the results over `total` scenes in the messages of the commits that touched the scenes."""
    from claimcheck.reader.read import read_sentence

    history = tree.history
    if history is None or not folder:
        return ()
    found = []
    for commit in history.search(folder, lambda message: f"/{total}" in message).commits[:3]:
        paragraphs = (text for text in history.message(commit.id).split("\n\n") if f"/{total}" in text)
        claims = (
            claim for text in paragraphs for claim in read_sentence(text) if isinstance(claim, ResultClaim)
        )
        found += [
            replace(one, origin="statement", date="", commit=f"{commit.id[:9]} of {commit.date}")
            for claim in claims
            for one in observed(tree, claim)
        ]
    return tuple(found)
