"""Which corpus a claim about runs means, and whether it speaks of all of it."""

import posixpath
from collections.abc import Sequence

from claimcheck.data import vocabulary
from claimcheck.evidence.names import key, words
from claimcheck.evidence.records import records
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.kinds.result.bound import Target
from claimcheck.kinds.result.claim import ResultClaim
from claimcheck.linking.product import product_words
from claimcheck.linking.subjects import by_comment, index
from claimcheck.model.corpus import Corpus
from claimcheck.reader.known_words import is_known_word
from claimcheck.reader.tokens import tokenise
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_LONGEST_TITLE = 60


def is_pictures(corpus: Corpus) -> bool:
    suffix = corpus.reference_pattern.rpartition(".")[2].lower()
    return corpus.declared or suffix in vocabulary("corpora")["images"]


def _fits(corpus: Corpus, noun: str) -> bool:
    own = {word.removesuffix("s") for word in words(corpus.scene_glob.lower())}
    return noun in own or (is_pictures(corpus) and noun not in ("case", "fixture", "sample", "scenario"))


def named_corpus(tree: Tree, texts: Sequence[str], among: Sequence[Corpus]) -> Corpus | None:
    """Return the corpus that the first text to name one means. "Oracle" yields to a name of its own."""
    by_name = {corpus.name: corpus for corpus in among}
    for text in texts:
        found = index(tree, "corpus").find(text)
        proper = [
            one for one in found if key(text[one.start : one.end]) not in vocabulary("subjects")["oracles"]
        ]
        if names := {subject.name for one in proper or found for subject in one.subjects}:
            return by_name.get(names.pop()) if len(names) == 1 else None
    return None


def _has_topic(claim: ResultClaim) -> bool:
    """A bare ratio is about scenes where the text around it is; if it merely passes, its own sentence."""
    texts = (claim.statement.text, *(() if claim.passes else (*claim.around, claim.place.path)))
    return any(not vocabulary("results")["topic"].isdisjoint(words(text.lower())) for text in texts)


def is_close(total: int, size: int) -> bool:
    """Whether a corpus of `size` may well have had `total` scenes a while ago."""
    return 0.6 * size <= total <= 1.3 * size + 1


def _likeliest(tree: Tree, claim: ResultClaim, meant: Sequence[Target]) -> Corpus | None:
    known = corpora(tree)
    if said := named_corpus(tree, [claim.statement.text], known):
        return said
    if own := [corpus for corpus in known if any(target.corpus == corpus.name for target in meant)]:
        return own[0]
    fitting = [corpus for corpus in known if _fits(corpus, claim.noun)]
    homes = [one for one in fitting if _is_beside(one, claim.place.path)]
    around = (*claim.around, claim.place.path)
    if any(index(tree, "corpus").find(text) for text in around):
        return named_corpus(tree, around, fitting)
    sized = [one for one in fitting if is_close(claim.figure.total or 0, len(one.scenes))]
    return next((some[0] for some in (fitting, homes, sized) if len(some) == 1), None)


def corpus_of(tree: Tree, claim: ResultClaim, meant: Sequence[Target]) -> Corpus | None:
    if claim.statement.subject and (marked := by_comment(index(tree, "corpus"), claim)):
        return next(corpus for corpus in corpora(tree) if corpus.name == marked[0].subject.name)
    corpus = _likeliest(tree, claim, meant)
    if corpus is None or (claim.noun and _fits(corpus, claim.noun)):
        return corpus
    if _is_of_something_else(tree, claim, meant):
        return None
    if claim.noun:
        return corpus
    is_meant = _counts_scenes(claim, meant, len(corpus.scenes)) or _is_its_ratio(tree, claim, meant, corpus)
    return corpus if is_meant else None


def _is_of_something_else(tree: Tree, claim: ResultClaim, meant: Sequence[Target]) -> bool:
    """Read "Glyph widths: 8/8 exact", far from any word of scenes. Evidence is held to its headings too."""
    statement, results = claim.statement, vocabulary("results")
    near = set(words(" ".join((statement.text, *claim.around, claim.place.path)).lower()))
    if not claim.place.path or near & results["scene words"] or any(target.outright for target in meant):
        return False
    if claim.date and near & results["suites"]:
        return True
    # A table that compares renderers may stand under the name of any other one.
    is_titled = claim.date and not (statement.passage == "cell" and claim.actors)
    titles = [text for text in statement.context[-2:] if is_titled and len(text) < _LONGEST_TITLE]
    names = {key(word) for name in (*claim.actors, *(one.label for one in meant)) for word in words(name)}
    said = (token for token in tokenise(" ".join((statement.text, *titles))) if token.kind == "word")
    return not all(
        is_known_word(word) or word in names or word in product_words(tree)
        for token in said
        for word in words(token.word)
    )


def _is_its_ratio(tree: Tree, claim: ResultClaim, meant: Sequence[Target], corpus: Corpus) -> bool:
    """With no word of scenes, "0/8 diverge" is of a corpus of just that size, where results are expected."""
    runs = [record for record in records(tree).values() if record.corpus == corpus.name]
    is_expected = corpus.declared or runs or (claim.in_report and meant)
    is_sized = claim.figure.total in (len(corpus.scenes), *(record.corpus_size for record in runs))
    near = words(" ".join((claim.statement.text, *claim.statement.context[:3])).lower())
    is_of_tests = claim.passes or not vocabulary("results")["suites"].isdisjoint(near)
    return bool(is_expected) and is_sized and not is_of_tests and claim.statement.genre != "code"


def _counts_scenes(claim: ResultClaim, meant: Sequence[Target], size: int) -> bool:
    """A bare ratio may as well count pixels, or the checks of another suite."""
    total, is_audited = claim.figure.total, not claim.place.path
    firm = [target for target in meant if target.firm]
    is_told = is_audited or any(target.lane for target in firm)
    if is_audited and claim.passes and total != size:
        return _has_topic(claim) or (is_close(total or 0, size) and any(target.named_by for target in firm))
    if not (is_audited or claim.value_slot or firm) and (total is None or total > size):
        return False
    if total and not is_close(total, size) and (total > size or not (is_told or claim.in_report)):
        return total <= 3 * size and any(target.outright for target in meant)
    has_runner = total == size and any(target.named_by for target in firm)
    is_compared = has_runner or (bool(firm) and claim.tolerance is not None)
    return is_told or (is_compared and not claim.passes) or _has_topic(claim)


def _is_beside(corpus: Corpus, document: str) -> bool:
    folder = posixpath.dirname(document)
    return bool(folder) and f"{globs.fixed_folder(corpus.scene_glob)}/".startswith(f"{folder}/")


def is_of_whole(tree: Tree, claim: ResultClaim) -> bool:
    """Whether the words before its noun could all be said of a whole corpus."""
    plain = (
        vocabulary("counts")["neutral"] | vocabulary("results")["topic"] | vocabulary("subjects")["oracles"]
    )
    odd = (word for modifier in claim.modifiers for word in words(modifier.removesuffix("'s")))
    return not claim.part and all(
        word in plain or word.isdigit() or word in product_words(tree) or index(tree).find(word.upper())
        for word in odd
    )
