"""What a number counts: what is declared or named, else a corpus or a run, else what the link finds."""

from msgspec.structs import replace

from claimcheck.config.load import load_config
from claimcheck.config.marks import marking
from claimcheck.data import vocabulary
from claimcheck.inventory.counters.wording import home
from claimcheck.kinds.count.bound import UNTIED, BoundCount, Match
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.corpus import corpus_match, counted_corpora
from claimcheck.kinds.count.declared import ci_match, declared_match, restated_match, runner_match
from claimcheck.kinds.count.history import Past
from claimcheck.kinds.count.otherwise import other_meaning
from claimcheck.kinds.count.verdict import is_stale
from claimcheck.model.assessment import Candidate
from claimcheck.model.claim import NOT_ASSERTED
from claimcheck.tree.base import Tree

_MOST_STATES = 60  # of one day or month, at which a counter is recounted


def _is_familiar(claim: CountClaim) -> bool:
    return claim.noun in vocabulary("counts")["common nouns"]


def _on_the_day(tree: Tree, claim: CountClaim, match: Match) -> tuple[int, ...]:
    """Return the values that a day or a month saw; none if they cannot all be had."""
    history, past = tree.history, Past(tree, claim)
    if history is None or match.counter is None or (last := history.commit_on(claim.date)) is None:
        return ()
    day = history.commits_on(claim.date)
    before = history.commit(day[-1].parents[0]) if day and day[-1].parents else None
    moves = [
        each for each in history.changes(home(match.counter)).commits if each.date.startswith(claim.date)
    ]
    commits = (last, *moves[:: len(moves) // _MOST_STATES + 1], before)
    values = dict.fromkeys(past.value(match, commit) for commit in commits if commit)
    is_whole = len(moves) < _MOST_STATES or claim.value in values
    return tuple(value for value in values if value is not None) if is_whole else ()


def _certain_match(tree: Tree, claim: CountClaim, past: Past) -> Match | None:
    if match := declared_match(tree, claim):
        return match
    if not claim.is_of_scenes:
        return corpus_match(tree, claim, past)
    is_of_a_loop = claim.verb or claim.statement.subject
    match = ci_match(tree, claim) or (runner_match(tree, claim) if is_of_a_loop else None)
    match = match or corpus_match(tree, claim, past)
    is_open = match is None or (match.counter and match.tally.value != claim.value)
    return (runner_match(tree, claim) if is_open and not claim.verb else None) or match


def _bound_to(claim: CountClaim, match: Match) -> BoundCount:
    offered = Candidate(match.tally.value, match.subject, match.counter, match.offset)
    return BoundCount(claim=claim, match=match, candidates=(offered,) * (match.tally.value is not None))


def _bind_current(tree: Tree, claim: CountClaim) -> BoundCount | None:
    past = Past(tree, claim)
    if match := _certain_match(tree, claim, past) or restated_match(tree, claim):
        return _bound_to(claim, match)
    if claim.is_of_scenes and counted_corpora(tree, claim):
        reason = "nothing shows that it counts a whole corpus rather than a part, or something else"
        return BoundCount(claim=claim, reason=reason, cut_short=past.cut_short)
    from claimcheck.kinds.count.inferred import inferred

    bound = inferred(tree, claim, past)
    if bound and bound.match and (reason := other_meaning(tree, claim)):
        return BoundCount(claim=claim, reason=reason, candidates=bound.candidates)
    return bound


def linked(tree: Tree, claim: CountClaim) -> Match | None:
    """Return what a count of today is about, without asking whether it may be rewritten."""
    bound = _bind_current(tree, claim) if claim.stance == "current" else None
    return bound.match if bound and not bound.reason else None


def _with_rewriting(tree: Tree, bound: BoundCount) -> BoundCount:
    claim, match = bound.claim, bound.match
    if match is None or bound.reason or not is_stale(claim, match):
        return bound
    from claimcheck.kinds.count.rewriting import rewriting

    return replace(bound, rewriting=rewriting(tree, claim, match))


def bind(tree: Tree, claim: CountClaim, *, auditing: bool = False) -> BoundCount | None:
    mark = marking(load_config(tree).marked, claim)
    if mark == "ignored":
        return None
    if mark == "history":
        return BoundCount(claim=replace(claim, stance="dated"))
    if claim.stance == "current":
        bound = _bind_current(tree, claim)
        if bound is None and (auditing or _is_familiar(claim)):
            return BoundCount(claim=claim, reason=UNTIED)
        return bound and _with_rewriting(tree, bound)
    reason = NOT_ASSERTED.get(claim.stance, "")
    if not auditing:
        is_example = bool(reason) and claim.statement.genre == "code"
        return BoundCount(claim=claim, reason=reason) if _is_familiar(claim) and not is_example else None
    if reason or not claim.date:
        return BoundCount(claim=claim, reason=reason or "it is of the past, but names no date")
    found = _bind_current(tree, claim)
    if found is None or found.match is None:
        return BoundCount(claim=claim, reason=(found and found.reason) or UNTIED)
    return BoundCount(claim=claim, match=found.match, on_the_day=_on_the_day(tree, claim, found.match))
