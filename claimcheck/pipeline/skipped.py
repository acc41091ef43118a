"""The files that a check could not read, and which of them make it fail."""

from collections.abc import Mapping

from claimcheck import prose
from claimcheck.cache.remember import memo
from claimcheck.errors import Unreadable
from claimcheck.model.outcome import Skipped
from claimcheck.prose.formats import format_of
from claimcheck.reader.documents import Scope, candidates, is_excluded
from claimcheck.reader.outlines import Outline
from claimcheck.tree.base import Tree
from claimcheck.tree.text import LFS_POINTER
from claimcheck.tree.work import WorkTree

_RECORDS = ".claimcheck"


def skipped_files(tree: Tree, read: Mapping[str, Outline], scope: Scope) -> list[Skipped]:
    # The index and every commit hold only the pointer to a file in LFS, and no commit could mend that.
    lenient = LFS_POINTER if not isinstance(tree.documents, WorkTree) else ""
    refused = [
        Skipped(path, one.refusal, _matters(path) and one.refusal != lenient)
        for path, one in read.items()
        if one.refusal
    ]
    found = [
        *refused,
        *_links(tree, scope),
        *(_records(tree) if not scope or any(each.startswith(_RECORDS) for each in scope) else ()),
    ]
    return sorted((one for one in found if not is_excluded(tree, one.path)), key=lambda one: one.path)


def _matters(path: str) -> bool:
    """Data and logs are often binary or huge under a suffix of source or plain text, or none."""
    is_readme = path.rpartition("/")[2].lower().startswith("readme")
    return prose.is_document(path) and (format_of(path) != "text" or is_readme)


@memo
def _links(tree: Tree, scope: Scope) -> tuple[Skipped, ...]:
    """A link's text is checked where it stands. One that leads elsewhere holds none of the repository's."""
    found = []
    for path in filter(tree.is_link, candidates(tree, scope)):
        if prose.is_document(path):
            try:
                tree.read(path)
            except Unreadable as refusal:
                found.append(Skipped(path, refusal.reason, "outside" in refusal.reason and _matters(path)))
    return tuple(found)


@memo
def _records(tree: Tree) -> tuple[Skipped, ...]:
    from claimcheck.evidence.records import refused_records

    return tuple(Skipped(refusal.path, refusal.reason, True) for refusal in refused_records(tree))
