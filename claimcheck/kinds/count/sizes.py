"""The sizes of a corpus: its scenes, with or without those in subfolders, and its references."""

import posixpath
from collections.abc import Collection

from msgspec.structs import replace

from claimcheck.inventory.suites.corpora import reference_glob, references_of
from claimcheck.kinds.count.bound import Match
from claimcheck.model.corpus import Corpus
from claimcheck.model.counter import Files, Tally
from claimcheck.model.source import Evidence
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_MOST_EXCLUDED = 20


def scenes_match(corpus: Corpus, reason: Evidence) -> Match:
    folder, references = globs.fixed_folder(corpus.scene_glob), corpus.reference_pattern
    note = f"{len(corpus.scenes)} files match {corpus.scene_glob}"
    if corpus.nested:
        note += f"; {len(corpus.nested)} more are in subfolders"
    are_mixed = "{name}" in posixpath.basename(references) and folder == globs.fixed_folder(references)
    return Match(
        subject=f"the {corpus.name} corpus",
        tally=Tally(len(corpus.scenes), Evidence(folder, None, note)),
        reasons=(reason,),
        counter=Files(corpus.scene_glob, (reference_glob(references),) if are_mixed else ()),
        certain=True,
        sure=True,
    )


def references_match(tree: Tree, corpus: Corpus, reason: Evidence) -> Match:
    glob = reference_glob(corpus.reference_pattern, "**" in corpus.scene_glob)
    subject = f"the reference set of the {corpus.name} corpus"
    return replace(files_match(tree, subject, glob, references_of(corpus), reason), certain=True, sure=True)


def with_nested_match(tree: Tree, corpus: Corpus, reason: Evidence) -> Match:
    return _deeper(tree, corpus, f"the {corpus.name} corpus with its subfolders", "**", reason)


def nested_match(tree: Tree, corpus: Corpus, reason: Evidence) -> Match:
    return _deeper(tree, corpus, f"the nested part of the {corpus.name} corpus", "*/**", reason)


def _deeper(tree: Tree, corpus: Corpus, subject: str, between: str, reason: Evidence) -> Match:
    folder, leaf = posixpath.split(corpus.scene_glob)
    glob = f"{folder}/{between}/{leaf}"
    return replace(files_match(tree, subject, glob, tree.glob(glob), reason), certain=True, sure=True)


def _counter(tree: Tree, glob: str, files: Collection[str]) -> Files | None:
    """Return a counter that gives just these, less the diffs and notes that the glob may also match."""
    matched = set(tree.glob(glob))
    folders = {posixpath.dirname(path) for path in files}
    others = {
        globs.escape(path) if (folder := posixpath.dirname(path)) in folders else f"{globs.escape(folder)}/*"
        for path in matched.difference(files)
    }
    is_whole = matched.issuperset(files) and len(others) <= _MOST_EXCLUDED
    return Files(glob, tuple(sorted(others))) if is_whole else None


def files_match(tree: Tree, subject: str, glob: str, files: Collection[str], reason: Evidence) -> Match:
    counter = _counter(tree, glob, files)
    verb = "match" if counter and not counter.exclude else "of its own match"
    tally = Tally(len(files), Evidence(globs.fixed_folder(glob), None, f"{len(files)} files {verb} {glob}"))
    return Match(subject=subject, tally=tally, reasons=(reason,), counter=counter)
