"""Whether CI reaches a runner, and what a claim says of CI itself or of the step below a comment."""

import posixpath
import re

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence import ci
from claimcheck.evidence.ci import suites
from claimcheck.evidence.ci.checks import reach_any
from claimcheck.evidence.ci.facts import both, rank
from claimcheck.evidence.ci.paths import checks_naming, reach_test
from claimcheck.evidence.watched import page_says
from claimcheck.kinds.gate.bound import GateCase
from claimcheck.kinds.gate.claim import GateClaim, Name
from claimcheck.kinds.gate.names import is_runnable, of_name
from claimcheck.kinds.gate.reach import case_of, confidence_in, inferred
from claimcheck.kinds.gate.subjects import file_named, runner_of, speaks_of_itself, speaks_of_others
from claimcheck.linking.subjects import index
from claimcheck.model.ci import Reach, step_of
from claimcheck.model.source import Evidence, Fact
from claimcheck.model.subject import Subject
from claimcheck.tree.base import Tree

_ITSELF = re.compile(r"(?i)|this \w+|(?:its|the) exit (?:status|code).*")
_STOPPED = ("job", "build", "ci", "merge", "merging", "workflow", "pipeline")
_PERIODIC = ("Nightly ", "Daily ", "Weekly ", "Monthly ")
_FOR_USERS = re.compile(r"(?i)setup|started|install|guide|integrat|usage")
_JOB = re.compile(r"([\w-]+):")


def of_runner(tree: Tree, claim: GateClaim, subject: Subject) -> GateCase:
    """A runner blocks only if a mismatch reaches the build, and not merely its exit status."""
    if subject.kind == "lane":
        lane = runner_of(tree, subject)
        found = Reach(lane.in_ci, lane.in_ci, lane.chain)
    elif subject.kind == "test":
        found = reach_test(tree, subject.name)
    else:
        found = ci.reach_path(tree, subject.runner)
    case = case_of(tree, claim, subject.name, found)
    if subject.compares and case.says == "blocks" and case.holds.value is not False:
        runner = runner_of(tree, subject)
        calls = [
            each.ci_blocks for each in runner.invocations if subject.kind != "test" or each.by == subject.name
        ]
        blocks = min(calls, key=rank, default=runner.behaviour.fails_on.mismatch)
        case = replace(case, holds=both(case.holds, blocks))
    return replace(case, chain=(subject.where, *case.chain))


def of_suites(tree: Tree, claim: GateClaim, corpus: str) -> list[GateCase]:
    """CI may go through a corpus without a runner: in a test file, or by giving a program its folder."""
    folders = [
        one.where.path for one in index(tree, "corpus").subjects if one.name == corpus and one.where.path
    ]
    if not folders:
        return []
    running = (each for each in ci.pipeline(tree).commands if each.runs.value is not False)
    places = [each.where for each in running if any(folders[0] in word for word in each.argv)]
    naming = filter(suites.tools_for, checks_naming(tree, folders[0]))
    places += [
        Evidence(path, None, "") for path in naming if ci.reach_path(tree, path).runs.value is not False
    ]
    doubts = (
        replace(where, note="CI may go through the corpus here, without a runner") for where in places[:1]
    )
    return [
        GateCase(subject=f"the {corpus} corpus", says=claim.says, holds=Fact(None, each)) for each in doubts
    ]


def of_host(tree: Tree, claim: GateClaim) -> GateCase | None:
    return of_name(tree, replace(claim, host=None), claim.host) if claim.host else None


def of_frame(tree: Tree, claim: GateClaim) -> GateCase | None:
    """For a claim of no thing, but of CI itself or of a workflow: "CI runs on Linux"."""
    terms = claim.terms
    if claim.host or terms.is_loose or not ci.workflow_paths(tree):
        return of_host(tree, claim)
    # A release or a nightly job need check nothing.
    is_of_checks = all(each.event in ("push", "pull_request") for each in terms.occasions)
    found = reach_any(tree) if is_of_checks else ci.reach(tree, ci.pipeline(tree).commands, "anything")
    case = case_of(tree, claim, "any check" if is_of_checks else "anything", found)
    return replace(case, confidence=confidence_in(claim, found))


def against_frame(tree: Tree, claim: GateClaim) -> GateCase | None:
    """Whatever it is said to run, the workflow or CI itself must run when and where the sentence says."""
    terms, case = claim.terms, None
    claim = replace(claim, terms=replace(terms, cause=""))
    is_own = speaks_of_itself(claim) and "CI" in claim.statement.text and not (terms.only or terms.is_loose)
    if claim.host and not claim.negated:
        case = of_host(tree, claim)
    elif is_own and (terms.occasions or terms.legs) and ci.workflow_paths(tree) and not claim.negated:
        case = case_of(tree, claim, "anything", ci.reach(tree, ci.pipeline(tree).commands, "anything"))
    return inferred(case) if case and case.holds.value is False else None


def of_comment(tree: Tree, claim: GateClaim) -> GateCase | None:
    """A comment in a workflow is about what it stands above: the workflow, a job, a step or a command."""
    path, line, beside = claim.place.path, claim.place.line, "".join(claim.statement.context[:1])
    every = (claim.terms, *(each.terms for each in claim.about.things))
    has_terms = any(each.occasions or each.legs for each in every) and not any(each.unread for each in every)
    is_verdict = claim.says == "blocks" and claim.phrase.lower().endswith(_STOPPED)
    is_itself = _ITSELF.fullmatch(claim.about.text) or claim.statement.text.startswith(
        (claim.phrase, *_PERIODIC)
    )
    if claim.host or claim.negated or not (is_verdict or (has_terms and is_itself)):
        return None
    terms = next((each for each in every if each.occasions or each.legs), every[0])
    claim = replace(claim, terms=replace(terms, cause=""))
    if not re.search(r"(?m)^jobs:", tree.text(path)[: claim.place.start]) and path.startswith(ci.FOLDER):
        return of_name(tree, claim, Name(path)) if is_itself else None
    rows = list(ci.reach_path(tree, path).commands)
    if job := _JOB.fullmatch(beside):
        rows = [each for each in rows if each.step.job == job[1]]
    elif beside.startswith("- "):
        below = (at for each in rows if (at := step_of(each.chain).line or 0) >= line)
        first = min(below, default=0)
        rows = [each for each in rows if step_of(each.chain).line == first]
    else:
        rows = [each for each in rows if (each.where.path, each.where.line) == (path, line + 1)][:1]
    if claim.says == "blocks":
        rows = [each for each in rows if each.kinds or each.script]
    subject = f"the job {job[1]}" if job else "this step"
    return case_of(tree, claim, subject, ci.reach(tree, rows, subject, None)) if rows else None


def without_ci(tree: Tree, claim: GateClaim) -> GateCase | None:
    """Whatever a project says that its CI does is untrue if it has none."""
    page = claim.place.path
    is_front = posixpath.basename(page).lower().startswith("readme")  # the product may be for anybody's CI
    if claim.negated or "CI" not in claim.phrase or is_front or ci.workflow_paths(tree):
        return None
    is_prose = claim.statement.passage not in ("comment", "snippet")
    if not (is_prose and speaks_of_itself(claim)) or ci.pipeline(tree).gaps:
        return None
    if any(page_says(tree, page, name) for name in sorted(vocabulary("ci")["providers"])):
        return None
    is_pronoun = claim.about.text.lower() in ("", *vocabulary("gates")["pronouns"])
    subject = "any check" if is_pronoun else claim.about.text
    return inferred(case_of(tree, claim, subject, ci.reach(tree, [], "it")))


def of_snippet(tree: Tree, claim: GateClaim) -> GateCase | None:
    """A snippet of a workflow that is not there is an example, unless it runs a script that CI never does."""
    if tree.exists(claim.about.text) or speaks_of_others(claim) or _FOR_USERS.search(claim.place.path):
        return None
    for name in claim.about.names:
        path = file_named(tree, claim, name.text)
        if path and "/" in path and is_runnable(tree, path) and not ci.reach_path(tree, path).commands:
            holds = Fact(False, Evidence(ci.FOLDER, None, f"has no such workflow, and no other names {path}"))
            return GateCase(subject=claim.about.text, says="runs", holds=holds, missing=True)
    return None
