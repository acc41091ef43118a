"""`init`: a first claimcheck.yaml, with only what is certain and true today."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from claimcheck.cache.memos import encode
from claimcheck.config.edit import Addition, add
from claimcheck.config.facts import FactConfig
from claimcheck.config.load import load_config
from claimcheck.errors import ClaimcheckError
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.kinds.count.binding import linked
from claimcheck.model.pinning import Question
from claimcheck.model.source import Place
from claimcheck.pipeline.check import Request, check
from claimcheck.pipeline.declaring import ConfigFile, has_namesakes, new_fact
from claimcheck.pipeline.questions import questions
from claimcheck.reader.genre import is_front_page
from claimcheck.tree.base import Tree
from claimcheck.tree.edited import EditedTree
from claimcheck.tree.repository import CONFIG_NAME

_MOST_FACTS = 10
_MOST_CORPORA = 5


class Initialised(Struct, frozen=True):
    before: str
    after: str
    additions: tuple[Addition, ...]
    unbound: tuple[Question, ...]  # left for `pin`


def _corpora(tree: Tree) -> Iterator[Addition]:
    for corpus in sorted(corpora(tree), key=lambda corpus: -len(corpus.scenes))[:_MOST_CORPORA]:
        value = {"scenes": corpus.scene_glob, "references": corpus.reference_pattern}
        is_whole = not corpus.orphans and all(scene.has_reference for scene in corpus.scenes)
        if is_whole and not corpus.declared and encode(value) is not None:
            yield Addition("corpora", corpus.name, value)


def _certain_fact(tree: Tree, facts: dict[str, FactConfig], question: Question) -> Addition | None:
    """A corpus needs no fact, and a count that only its wording singles out is left to a person."""
    claim = question.claim
    if question.assessment.verdict != "supported" or not is_front_page(claim.place.path):
        return None
    match = linked(tree, claim)
    if not (match and match.counter and match.sure and match.tally.exact) or match.certain:
        return None
    try:
        return None if has_namesakes(tree, claim) else new_fact(tree, facts, claim, match.counter)
    except ClaimcheckError:
        return None


def _facts(tree: Tree, asked: Sequence[Question]) -> tuple[list[Addition], list[Question]]:
    """Return the facts, and the questions that they answer."""
    facts = dict(load_config(tree).facts)
    declared = set(facts)
    additions: dict[str, Addition] = {}
    answered = []
    for question in asked:
        addition = _certain_fact(tree, facts, question) if len(facts) < _MOST_FACTS else None
        if addition and addition.key and addition.key not in declared:
            additions[addition.key] = addition
            facts[addition.key] = msgspec.convert(addition.value, FactConfig)
            answered.append(question)
    return list(additions.values()), answered


def _demands(tree: Tree) -> set[tuple[str, Place, str]]:
    """Return what a check would report, fail on or rewrite."""
    return {
        (finding.rule, finding.place, demand)
        for finding in check(tree, Request(claims=False)).findings
        for demand in ("report", "fail" * finding.fails(), "rewrite" * bool(finding.fixes))
        if demand
    }


def init(tree: Tree, *, write: bool = True) -> Initialised:
    file, asked = ConfigFile(tree), questions(tree)
    facts, answered = _facts(tree, asked)
    found, before = list(_corpora(tree)), _demands(tree)
    # What is declared is judged more strictly, so each choice is tried before it is kept.
    for additions in ([*found, *facts], facts, found, []):
        text = add(file.text, additions) if additions else file.text
        edits = {CONFIG_NAME: text.encode(errors="surrogateescape")}
        if not additions or _demands(EditedTree(tree, edits)) <= before:
            break
    if write:
        file.write(text)
    is_answered = any(each.section == "facts" for each in additions)
    unbound = (each for each in asked if not (is_answered and each in answered))
    return Initialised(file.before, text, tuple(additions), tuple(unbound))
