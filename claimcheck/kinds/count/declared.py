"""Counts whose subject is spelled out: by a fact, by a comment, or by the name of a runner."""

import re

from msgspec.structs import replace

from claimcheck.config.facts import fact_for
from claimcheck.config.load import load_config
from claimcheck.evidence.gates import behaviour_of, runners
from claimcheck.inventory.counters import count, describe
from claimcheck.inventory.counters.reported_tests import reported
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.kinds.count.bound import Match, said
from claimcheck.kinds.count.claim import FEW, CountClaim
from claimcheck.kinds.count.sizes import scenes_match
from claimcheck.linking.subjects import named
from claimcheck.model.counter import Tally, Tests
from claimcheck.model.source import Evidence
from claimcheck.model.subject import Match as Named
from claimcheck.tree.base import Tree
from claimcheck.tree.repository import CONFIG_NAME

_OF_CI = re.compile(r"\bCI\b|\b(?i:every|each) (?:push|pull request|PR)\b")
_ARE_RUN = re.compile(r"\b(?:are|is) (?:run|compared|checked|rendered|diffed)\b|\brun in\b")


def declared_match(tree: Tree, claim: CountClaim) -> Match | None:
    facts = load_config(tree).facts
    if name := fact_for(facts, claim):
        fact = facts[name]
        tally = count(tree, fact.source)
        # A run sees the tests that the offset stands for.
        offset = 0 if isinstance(fact.source, Tests) and reported(tree, fact.source) else fact.offset
        return Match(
            subject=f"the fact `{name}`",
            tally=tally if tally.value is None else replace(tally, value=tally.value + offset),
            reasons=(Evidence(CONFIG_NAME, None, f"declares `{name}` as {describe(fact.source)}"),),
            counter=fact.source,
            certain=True,
            sure=True,
            offset=offset,
            max_lag=fact.max_lag,
        )
    comment = said(claim, "a claimcheck comment names it")
    subject = claim.statement.subject
    return next(
        (scenes_match(each, comment) for each in corpora(tree) if subject and each.name == subject), None
    )


def restated_match(tree: Tree, claim: CountClaim) -> Match | None:
    """Where a declared count has gone stale, so has its page's repeat of it, as far as can be told."""
    facts = load_config(tree).facts
    if not any(fact.covers(claim.place.path) for fact in facts.values()):
        return None
    from claimcheck.kinds.count.link.statements import restatements

    for twin in restatements(tree, claim):
        match = declared_match(tree, twin) if fact_for(facts, twin) else None
        if match and match.tally.value not in (None, claim.value):
            repeats = Evidence(twin.place.path, twin.place.line, "says the same, and is declared")
            return replace(match, certain=False, sure=False, reasons=(repeats, *match.reasons))
    return None


def _iterated(tree: Tree, found: Named) -> Match | None:
    subject = found.subject
    if subject.kind == "lane":
        corpus = next((each for each in corpora(tree) if each.name == subject.corpus), None)
        return scenes_match(corpus, found.evidence) if corpus else None
    iterates = behaviour_of(tree, subject.runner, subject.name if subject.kind == "test" else "").iterates
    tally = Tally(iterates.value, iterates.evidence)
    return Match(
        subject=f"the loop of {subject.name}",
        tally=tally,
        reasons=(found.evidence,),
        certain=True,
        sure=True,
    )


def runner_match(tree: Tree, claim: CountClaim) -> Match | None:
    """A runner named with a verb is the subject; one that is only nearby is, if its loop gives the number."""
    naming = named(tree, claim, "runner", "test", "lane", comparing=True)
    matches = [match for found in naming.matches if (match := _iterated(tree, found))]
    best = naming.best
    is_said = best and (best.how == "comment" or (best.how in ("outright", "sentence") and claim.verb))
    agreeing = [match for match in matches if match.tally.value == claim.value]
    if agreeing and (is_said or claim.value >= FEW):
        return agreeing[0]
    # A mere word for a runner may as well be the name of something else, so it can only agree.
    is_named = is_said and best and best.how != "sentence"
    return matches[0] if matches and is_named and (claim.share or not claim.part) else None


def ci_match(tree: Tree, claim: CountClaim) -> Match | None:
    """In "CI compares 12 scenes", the number is what CI passes to the runner, however many exist."""
    text = claim.statement.text
    if claim.part or not _OF_CI.search(text) or not (claim.verb or _ARE_RUN.search(text)):
        return None
    judging = [runner for runner in runners(tree) if runner.behaviour.comparison]
    loops = [
        call.behaviour.iterates for runner in judging for call in runner.invocations if call.ci_runs.value
    ]
    sizes = {len(corpus.scenes) for corpus in corpora(tree)}
    # Whether CI runs it at all is a claim of its own, and if it runs all of it, the corpus gives the number.
    if not loops or any(loop.value in sizes or loop.value is None for loop in loops):
        return None
    loop = next((each for each in loops if each.value == claim.value), loops[0])
    is_known = loop.value == claim.value or len(loops) == len(judging) == 1
    reason = loop.evidence if is_known else replace(loop.evidence, note="it may mean another call in CI")
    why = said(claim, "the sentence speaks of what CI goes through")
    tally = Tally(loop.value if is_known else None, reason)
    return Match(subject="the loop that CI runs", tally=tally, reasons=(why,), certain=True, rivals=True)
