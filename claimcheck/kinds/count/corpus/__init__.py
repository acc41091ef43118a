"""Numbers that are the size of a corpus: one file of cases, scenes with references, or a golden suite."""

from claimcheck.kinds.count.bound import Match
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.corpus.case_file import case_file_match
from claimcheck.kinds.count.corpus.scenes import counted_corpora, scene_corpus_match
from claimcheck.kinds.count.corpus.suites import suite_match
from claimcheck.kinds.count.history import Past
from claimcheck.tree.base import Tree

__all__ = ["corpus_match", "counted_corpora"]


def corpus_match(tree: Tree, claim: CountClaim, past: Past) -> Match | None:
    ways = (case_file_match, scene_corpus_match, suite_match)
    return next(filter(None, (way(tree, claim, past) for way in ways)), None)
