"""From a phrase in today's text to the commit that wrote it, remembering each long search."""

from claimcheck import progress
from claimcheck.cache.memos import HOLDINGS
from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.model.history import Earlier, Origin
from claimcheck.tree.commits import Commits
from claimcheck.tree.history_origin import MOST_EARLIER, Position, Trail, furthest
from claimcheck.tree.history_spot import Phrase, Spot


def find_origin(commits: Commits, data: bytes, path: str, line: int, phrase: str, number: str) -> Origin:
    words = Phrase(phrase, number)
    try:
        start = len(data) - len(data.split(b"\n", line - 1)[-1])
        spot = next(words.spots(data, words.number, start), None)
        if spot is None or b"\n" in data[start : spot.start]:
            return Origin("unknown")
        committed = commits.folders.content(commits.head, path)
    except Unreadable:
        return Origin("unknown", cut="shallow")
    if old := spot if committed == data else words.same(spot, committed, adjacent=True):
        return _origin(commits, path, old, phrase, number)
    if old := words.previous(spot, committed):
        before = _origin(commits, path, old, phrase, number)
        if before.commit:
            replaced = Earlier(old.written.decode(errors="replace"), before.commit)
            return Origin("uncommitted", earlier=(replaced, *before.earlier)[:MOST_EARLIER])
    return Origin("uncommitted")


def _origin(commits: Commits, path: str, spot: Spot, phrase: str, number: str) -> Origin:
    # Starting from the document's last change keeps the answer cached while other files are committed.
    commit, extent = _last_change(commits, commits.head, path, commits.clone.need_git().holdings)
    # Once the document is committed again, the first stretch is new, but it ends where it did before.
    commit, start, end = _first_stretch(commits, commit, extent, path, spot.start, spot.end, phrase, number)
    return _trace(commits, commit, extent, path, start, end, phrase, number)


@memo
def _last_change(commits: Commits, head: str, path: str, holdings: str) -> tuple[str, str]:
    """Also name the extent of a history that is cut short, since answers hold only for that extent."""
    commits.memos.need(HOLDINGS)

    def unchanged(stamp: str, commit: str) -> str | None:
        try:
            return stamp if commits.folders.entry(commit, path) == stamp else None
        except Unreadable:
            return None

    commit, _ = furthest(commits.first_parents(head), commits.folders.entry(head, path), unchanged)
    return commit, commits.log.key if commits.log.cut else ""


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
