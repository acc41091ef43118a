"""From a phrase in today's text to the commit that wrote it, remembering each long search."""

from claimcheck import progress
from claimcheck.cache.memos import HOLDINGS
from claimcheck.cache.remember import memo
from claimcheck.model.history import Earlier, Origin, Version
from claimcheck.tree.commits import Commits
from claimcheck.tree.history_origin import MOST_EARLIER, Position, Trail
from claimcheck.tree.history_spot import Phrase, Spot


def find_origin(
    commits: Commits, version: Version, data: bytes, path: str, line: int, phrase: str, number: str
) -> Origin:
    """`data` is the file as it is now, and `version` is its last committed one."""
    words = Phrase(phrase, number)
    start = len(data) - len(data.split(b"\n", line - 1)[-1])
    spot = next(words.spots(data, words.number, start), None)
    if spot is None or b"\n" in data[start : spot.start]:
        return Origin("unknown")
    committed = commits.folders.content(version.commit, path)
    if old := spot if committed == data else words.same(spot, committed, adjacent=True):
        return _origin(commits, version, path, old, phrase, number)
    if old := words.previous(spot, committed):
        before = _origin(commits, version, path, old, phrase, number)
        if before.commit:
            replaced = Earlier(old.written.decode(errors="replace"), before.commit)
            return Origin("uncommitted", earlier=(replaced, *before.earlier)[:MOST_EARLIER])
    return Origin("uncommitted")


def _origin(commits: Commits, version: Version, path: str, spot: Spot, phrase: str, number: str) -> Origin:
    # Once the document is committed again, the first stretch is new, but it ends where it did before.
    commit, extent = version.commit, version.extent
    commit, start, end = _first_stretch(commits, commit, extent, path, spot.start, spot.end, phrase, number)
    return _trace(commits, commit, extent, path, start, end, phrase, number)


def _position(commits: Commits, commit: str, extent: str, path: str, start: int, end: int) -> Position:
    progress.step("tracing numbers through history")
    if extent:
        commits.memos.need(HOLDINGS)
    return Position(commit, path, Spot(commits.folders.content(commit, path), start, end))


@memo
def _first_stretch(
    commits: Commits, commit: str, extent: str, path: str, start: int, end: int, phrase: str, number: str
) -> tuple[str, int, int]:
    trail = Trail(commits, Phrase(phrase, number))
    commit, _, spot = trail.along_first_parents(_position(commits, commit, extent, path, start, end))
    return commit, spot.start, spot.end


@memo
def _trace(
    commits: Commits, commit: str, extent: str, path: str, start: int, end: int, phrase: str, number: str
) -> Origin:
    return Trail(commits, Phrase(phrase, number)).origin(_position(commits, commit, extent, path, start, end))
