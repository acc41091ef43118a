"""A sentence that outlived its step, its trigger or its power to fail.

An unread program may run anything, so the table seldom shows that CI does *not* run a thing. But if a step
bore the sentence out until it was removed, and nothing like it has come since, that step is what it meant.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from claimcheck.evidence import ci
from claimcheck.evidence.ci import tools
from claimcheck.evidence.ci.removals import Removal, removals
from claimcheck.evidence.ci.topics import block_at, job_at
from claimcheck.evidence.watched import MAX_CHANGES, last_changes
from claimcheck.kinds.gate import steps
from claimcheck.kinds.gate.bound import BoundGate, GateCase
from claimcheck.kinds.gate.claim import GateClaim, Terms
from claimcheck.kinds.gate.ties import is_preparing, known_as, telling
from claimcheck.model.ci import step_called, step_of
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

Bind = Callable[[Tree], BoundGate]  # gives the same claim's cases in an earlier tree

_SHARE = 0.8  # of a sentence's pairs of words, that an earlier page must have had; links break the others


@lru_cache(64)
def _about(lines: frozenset[str]) -> frozenset[str]:
    calls = filter(None, (tools.find(tuple(line.split())) for line in lines))
    return telling(" , ".join((*lines, *(kind for call in calls for kind in call.tool.kinds))))


def _may_concern(removal: Removal, claim: GateClaim) -> bool:
    about = claim.about
    texts = [each.text for each in (*about.things, *about.around)] + [name.text for name in about.names]
    texts += (each.unread for each in (claim.terms, *(thing.terms for thing in about.things)))
    known = (check.runs or check.needs for text in texts if (check := known_as(text)))
    shared = telling(" ".join((*texts, *known))) & _about(removal.lines)
    return bool(shared) and not any(shared <= _about(frozenset([line])) for line in removal.since)


def _was_said(then: Tree, claim: GateClaim) -> bool:
    page = then.text(claim.place.path) if then.exists(claim.place.path) else ""
    said, known = (set(pairwise(("", *re.findall(r"\w+", text)))) for text in (claim.statement.text, page))
    return len(said & known) >= _SHARE * (len(said) - 1)


def _held(tree: Tree, claim: GateClaim, case: GateCase, job: str) -> bool:
    """Ask about the case's own command, and read no more than its job."""
    paths = [link.path for link in case.chain if link.path in ci.workflow_paths(tree)]
    found = ci.pipeline(tree, paths[0], (job,)).commands if paths else ()
    rows = [each for each in found if each.where.note == case.chain[-1].note]
    terms = case.terms or claim.terms
    asked = replace(claim, host=None, terms=Terms(terms.occasions, terms.legs))
    return bool(rows and steps.of_step(tree, asked, rows, is_alone=True).holds.value)


def _confirmed(tree: Tree, claim: GateClaim, case: GateCase) -> GateCase:
    """A guess at what a sentence means was right if it held until its workflow's last change.

    Nor has a program that is not read taken the work over, if it was there all along.
    """
    where = case.holds.evidence
    is_unread = case.holds.value is None and ", which is not " in where.note
    is_guess = case.holds.value is False and case.confidence == "guessed"
    if not (case.chain and (is_unread or is_guess)):
        return case
    path = step_of(case.chain).path
    for before, _ in last_changes(tree, path)[:1] if path in ci.workflow_paths(tree) else ():
        calls = (link.note[4:] for link in case.chain if link.note.startswith("job "))
        then, job = tree.at(before), next(calls, job_at(tree, step_of(case.chain)).note)
        if not _was_said(then, claim) or not _held(then, claim, case, job) or _held(tree, claim, case, job):
            return case
        if is_guess:
            return replace(case, confidence="inferred")
        old = then.text(where.path) if then.exists(where.path) else ""
        if old and where.line and tree.line(where.path, where.line).strip() in old:
            lost = Fact(False, Evidence(path, None, "it held until this workflow's last change"))
            return replace(case, holds=lost, confidence="inferred")
    return case


def _rested_on(then: Tree, case: GateCase, removal: Removal) -> Evidence | None:
    """Return the step that bore a case out, if it has lost a command."""
    step = step_of(case.chain) if case.holds.value and case.chain else None
    if not step or step.path not in ci.workflow_paths(then) or is_preparing(step.note):
        return None
    text = " ".join(block_at(then, step).replace("\\\n", " ").split())
    whole = (rf"(?<![\w:.-]){re.escape(line)}(?![\w:.-])" for line in removal.lines if line in text)
    return step if any(re.search(each, text) for each in whole) else None


def _is_missed(claim: GateClaim, removal: Removal) -> bool:
    """Whether it has a name that only they had. Just after the change, a word or a likeness is enough."""
    gone, left = ("\n".join(each) for each in (removal.lines, removal.left))
    lost = [
        name
        for name in (*claim.statement.names, *(each.text for each in claim.about.names))
        if name in gone and name not in left
    ]
    if not removal.is_latest:
        return any(f"`{name}`" in claim.statement.text for name in lost)
    if lost or (not claim.about.names and _may_concern(removal, claim)):
        return True
    shared = telling(claim.statement.text) & _about(removal.lines)
    return bool(shared) and not shared <= _about(removal.left)


def _lost(subject: str, removal: Removal, path: str, what: str, is_sure: bool) -> GateCase:
    by = f"commit {removal.by[:7]}" if removal.by else "a change that is not committed"
    holds = Fact(False if is_sure else None, Evidence(path, None, f"{by} took {what}"))
    return GateCase(subject=subject, says="runs", holds=holds, confidence="inferred")


def _outlived(tree: Tree, bound: BoundGate, bind: Bind, is_sure: bool) -> GateCase | None:
    """Return the case that a removed command bore out, and that did not survive its removal."""
    removal = next((each for each in removals(tree) if _may_concern(each, bound.claim)), None)
    if not (removal and _was_said(then := tree.at(removal.before), bound.claim)):
        return None
    sure = {each.subject for each in bound.cases if each.holds.value and each.confidence != "guessed"}
    for case in bind(then).cases:
        if case.subject not in sure and (step := _rested_on(then, case, removal)):
            after = bind(tree.at(removal.by)).cases if removal.by else ()
            if any(each.subject == case.subject and each.holds.value for each in after):
                return None
            return _lost(case.subject, removal, step.path, f"it out of {step_called(step)}", is_sure)
    return None


def after_changes(tree: Tree, bound: BoundGate, bind: Bind) -> BoundGate:
    claim, terms, cases = bound.claim, bound.claim.terms, bound.cases
    is_borne = bool(cases) and all(each.holds.value for each in cases)
    is_refuted = any(each.holds.value is False and each.confidence != "guessed" for each in cases)
    if is_refuted or claim.negated or not claim.place.path:
        return bound
    is_vague = terms.is_guessed or (terms.is_loose and not terms.occasions)
    if not is_vague and (confirmed := tuple(_confirmed(tree, claim, each) for each in cases)) != cases:
        return replace(bound, cases=confirmed)
    # If it is still borne out, another step may have taken the work over.
    is_open = not is_borne or any(each.confidence == "guessed" for each in cases)
    if is_open and (lost := _outlived(tree, bound, bind, is_sure=not (is_borne or is_vague))):
        return replace(bound, cases=(lost,))
    is_seen = all(tree.exists(each.subject) and ci.FOLDER not in each.subject for each in cases)
    if is_seen or not is_borne:
        return bound
    for last in removals(tree, MAX_CHANGES + 1 if "`" in claim.statement.text else 1):
        if _is_missed(claim, last) and _was_said(tree.at(last.before), claim):
            what = "out a command that the sentence may speak of"
            return replace(bound, cases=(_lost(cases[0].subject, last, ci.FOLDER, what, is_sure=False),))
    return bound
