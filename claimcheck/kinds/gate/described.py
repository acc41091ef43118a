"""From words such as "the visual tests", "linting" or "the licence guard" to rows of CI's table."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import cast

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence import ci
from claimcheck.evidence.ci import tools
from claimcheck.evidence.ci.facts import rank
from claimcheck.evidence.names import words
from claimcheck.inventory.suites.subjects import suites_called, tests_of
from claimcheck.kinds.gate.bound import GateCase
from claimcheck.kinds.gate.claim import GateClaim, Name
from claimcheck.kinds.gate.names import is_runnable, of_file, of_name, paths_on
from claimcheck.kinds.gate.reach import case_of, confidence_in, inferred
from claimcheck.kinds.gate.reading.phrases import pairs
from claimcheck.kinds.gate.subjects import speaks_of_itself, speaks_of_others
from claimcheck.kinds.gate.ties import Tie, may_tie, rows_of, telling, ties
from claimcheck.model.ci import CheckKind, Command, Reach, step_of
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

_CHECK = re.compile(r"test|spec|check|lint|verif|validat|guard|gate")
_ANOTHER_CHECK = re.compile(r"(?i)\b(?:local|locally|same|before|otherwise|run)\b")
_NAME = re.compile(r"`([^`]++)`|((?<![\w/.-])[\w.-]++(?:/[\w-]++)++\.\w++)")
_HEADER_LINES = 40
_MOST_STEPS = 100
_MOST_TIES = 6
_LONGEST_KIND = 5  # words
_MOST_FILES = 12  # of a suite that are asked about


def completed(described: tuple[str, ...]) -> Iterator[str]:
    """In "unit and integration tests" the last noun serves both."""
    kinds = pairs("check kinds")
    last = described[-1].split() if described else []
    for text in described:
        said = content(text)
        is_modifier = (
            len(said) == 1
            and said[0] in vocabulary("gates")["kinds of test"]
            and len(last) > 1
            and last[-1] in kinds
        )
        yield f"{text} {last[-1]}" if is_modifier else text


def content(text: str) -> list[str]:
    """Return the words that say which check is meant. In "any test failure" that is "test"."""
    known = vocabulary("gates")
    idle = known["kind fillers"] | known["any failure"] | known["reporting a failure"] | known["linking"]
    said = [word for word in text.lower().split() if word not in idle]
    if len(said) > 1 and said[0] in pairs("found by") and known["differing"].issuperset(said[1:]):
        return [said[0], "tests"]
    return said


def _kind(said: list[str]) -> tuple[CheckKind, tuple[str, ...]] | None:
    """Return the kind of check, and the words that narrow it."""
    kinds, whole = pairs("check kinds"), vocabulary("gates")["whole"]
    if not said or said[-1] not in kinds or not {"this", "these", "that", "those", "same"}.isdisjoint(said):
        return None
    if len(said) > _LONGEST_KIND:
        return None
    kind = "docs" if said[-1].startswith("build") and kinds.get(said[0]) == "docs" else kinds[said[-1]]
    rest = [word for word in said[:-1] if kinds.get(word) != kind and (kind, word) != ("coverage", "test")]
    narrowing = ("full" if word in whole else word for word in rest if kind == "tests" or word not in whole)
    return cast(CheckKind, kind), tuple(dict.fromkeys(narrowing))


def is_plain(text: str) -> bool:
    """Whether it is no more than a kind of check, as "the tests" is."""
    found = _kind(content(text))
    return bool(found and not set(found[1]) - {"full"})


def _of_tie(tree: Tree, claim: GateClaim, tie: Tie) -> GateCase:
    rows, subject = rows_of(ci.pipeline(tree).commands, tie), f'the step "{tie.topic.where.note[5:]}"'
    if tie.topic.exits and not any(each.kinds or each.script for each in rows):  # the step is the check
        rows = [replace(each, shells=(), reached=Fact(True, each.where)) for each in rows]
    case = case_of(
        tree, replace(claim, terms=replace(claim.terms, cause="")), subject, ci.reach(tree, rows, subject)
    )
    return replace(case, limits=(*case.limits, "that the step does what its words say"))


def _is_at_home(claim: GateClaim) -> bool:
    """Elsewhere loose words are seldom about a step, and the table is not worth reading for them."""
    is_page = not vocabulary("gates")["project pages"].isdisjoint(
        words(posixpath.basename(claim.place.path).lower())
    )
    return speaks_of_itself(claim) or (bool(claim.host or is_page) and not speaks_of_others(claim))


def of_words(tree: Tree, claim: GateClaim, text: str) -> GateCase | None:
    """A step of like words may bear a claim out. It refutes one only if it is close, and alone."""
    if claim.negated or not (_is_at_home(claim) and may_tie(tree, claim, text)):
        return None
    host = claim.host and ci.reach_job(tree, claim.host.text)
    if claim.host and not host:
        return None
    if not (found := ties(tree, claim, text, host.commands if host else None)):
        return None
    cases = [_of_tie(tree, claim, each) for each in found[:_MOST_TIES]]
    best = (case for case, each in zip(cases, found, strict=False) if each.weight == found[0].weight)
    case = min(best, key=lambda each: rank(each.holds))
    is_sure = found[0].is_close and all(each.holds.value is False for each in cases)
    return replace(case, confidence="inferred" if is_sure and not claim.terms.is_loose else "guessed")


def _is_each(text: str) -> bool:
    return text.lower().partition(" ")[0] in ("all", "any", "every")


def _for_each(tree: Tree, claim: GateClaim, text: str, found: Reach, case: GateCase) -> GateCase:
    """What is said of "all checks" or "any test" must hold of each such step."""
    steps: dict[Evidence, list[Command]] = {}
    for each in found.commands:
        if each.kinds and each.runs.value:
            steps.setdefault(step_of(each.chain), []).append(each)
    cases = (
        case_of(tree, claim, text, ci.reach(tree, rows, text)) for rows in islice(steps.values(), _MOST_STEPS)
    )
    other = next((each for each in cases if not each.holds.value), None)
    return replace(other, holds=Fact(None, other.holds.evidence)) if other else case


def _of_suites(tree: Tree, claim: GateClaim, text: str) -> Iterator[GateCase]:
    """For "the visual tests" and "a visual regression". A suite runs if one of its tests does."""
    said = content(text)
    is_suite = any(pairs("check kinds").get(word) == "tests" or word in pairs("found by") for word in said)
    suites = suites_called(tree, said) if is_suite or "comparison" in text else ()
    own = [each for each in suites if vocabulary("gates")["elsewhere"].isdisjoint(each.home.split("/"))]
    for suite in own or suites:
        files = tests_of(tree, suite)[:_MOST_FILES]
        reached = [ci.reach_path(tree, path) for path in files]
        cases = [
            replace(
                case_of(tree, claim, f"the {suite.name} suite", found, files),
                confidence=confidence_in(claim, found),
            )
            for found in reached
        ]
        best = min(cases, key=lambda case: rank(case.holds), default=None)
        if best and (best.holds.value is not False or len(files) < _MOST_FILES):
            yield best


def _test_files(tree: Tree, said: tuple[str, ...]) -> tuple[str, ...]:
    """Return the files in which such tests could be told to skip themselves, unless there are too many."""
    wanted = {"test", *said} if said else set()
    found = [
        path
        for path in tree.paths
        if said and wanted <= {word.removesuffix("s") for word in words(path.lower())}
    ]
    return tuple(found) if len(found) <= _MOST_STEPS else ()


def _is_tool(tree: Tree, word: str) -> bool:
    """A tool whose name is an everyday word is meant only if CI runs it."""
    if word in vocabulary("gates")["everyday tools"]:
        return bool(ci.reach_tool(tree, word).commands)
    return word in ci.known_tools() or word == "pre-commit"


def _of_kind(
    tree: Tree, claim: GateClaim, text: str, kind: CheckKind, narrowing: tuple[str, ...]
) -> GateCase:
    found = ci.reach_kind(tree, kind, narrowing)
    files = _test_files(tree, narrowing) if claim.negated and kind == "tests" else ()
    case = case_of(tree, claim, text, found, files)
    if case.holds.value and _is_each(text) and "full" not in narrowing and not claim.negated:
        case = _for_each(tree, claim, text, found, case)
    if claim.negated:  # tests that are collected may skip themselves
        is_sure = bool(files) or not narrowing
    else:
        # Anything may be a build. And a word that is no kind of test only picked a step by its name.
        is_known = "full" in narrowing or vocabulary("gates")["kinds of test"].issuperset(narrowing)
        is_known &= kind == "tests"
        is_sure = bool(found.commands) or kind != "build"
        is_sure &= is_known or case_of(tree, claim, text, ci.reach_kind(tree, kind)).holds.value is False
    # In a comment, or on a page about one suite, "the tests" are those at hand.
    is_general = speaks_of_itself(claim) and claim.statement.passage != "comment"
    is_sure &= is_general or bool(
        claim.statement.genre != "code" and (claim.terms.legs or claim.terms.occasions)
    )
    return replace(case, confidence=confidence_in(claim, found) if is_sure else "guessed")


def _of_check(tree: Tree, claim: GateClaim, text: str) -> GateCase | None:
    said, known = content(text), vocabulary("gates")
    named = [word for word in said if word not in pairs("check kinds") and word not in known["roles"]]
    if len(named) == 1 and _is_tool(tree, named[0]):
        found = ci.reach_tool(tree, named[0])
    elif kind := _kind(said):
        is_usual = "full" in kind[1] or known["kinds of test"].issuperset(kind[1])
        return _of_kind(tree, claim, text, *kind) if is_usual or _is_at_home(claim) else None
    elif set(said) <= {"all"} and ("checks" in text or text == "all"):
        found = ci.reach_any(tree)
    else:
        return None
    case = case_of(tree, claim, text, found)
    if case.holds.value and _is_each(text) and not claim.negated:
        case = _for_each(tree, claim, text, found, case)
    return replace(case, confidence=confidence_in(claim, found))


def of_description(tree: Tree, claim: GateClaim, text: str) -> tuple[GateCase, ...]:
    if cases := tuple(_of_suites(tree, claim, text)):
        return cases
    case = _of_check(tree, claim, text)
    is_open = not case or case.holds.value is None or (not case.holds.value and case.confidence == "guessed")
    if is_open and not (case and _is_each(text)) and not {"full", "whole"} & set(text.split()):
        tied = of_words(tree, claim, text)
        is_sure = tied and (tied.holds.value or (tied.confidence == "inferred" and not is_plain(text)))
        case = tied if is_sure or not case else case
    return (case,) if case else ()


def _on_page(tree: Tree, claim: GateClaim, text: str) -> str | None:
    """Return the one test or script that this document names, and whose name's words are all in `text`."""
    said, dull = set(words(text.lower().partition("(")[0])), vocabulary("subjects")["generic"]
    if len(said) < 2:
        return None
    found = set()
    for path in paths_on(tree, claim.place.path):
        own = set(words(posixpath.basename(path).partition(".")[0].lower())) - dull
        if len(own) > 1 and own <= said and tree.exists(path) and is_runnable(tree, path):
            found.add(path)
    return found.pop() if len(found) == 1 else None


def _is_check(name: str) -> bool:
    call = tools.find(tuple(name.split())) if name.strip() else None
    return bool(_CHECK.search(name.rpartition("/")[2]) or (call and set(call.tool.kinds) - {"build"}))


def of_mentioned(tree: Tree, claim: GateClaim) -> GateCase | None:
    """In "`test_x.py` reads the table, so a stale row fails CI" it is the test that would fail it."""
    said = telling(" ".join(claim.about.described))
    names = dict.fromkeys(code or path for code, path in _NAME.findall(claim.about.before))
    fitting = (
        name
        for name in names
        if (_is_check(name) if claim.says == "blocks" else not said or said & telling(name))
        and not name.endswith((".yml", ".yaml"))
        and not (claim.host and name == claim.host.text)
        and not (claim.says == "blocks" and name in claim.about.text)
    )
    if claim.negated or speaks_of_others(claim):
        return None
    asked = replace(claim, terms=replace(claim.terms, cause=claim.terms.cause or claim.about.text))
    found = (of_name(tree, asked if claim.says == "blocks" else claim, Name(name)) for name in fitting)
    if not (cases := [each for each in found if each and not each.missing]):
        return None
    case = max(cases, key=lambda each: rank(each.holds))
    is_sure = len(cases) == 1 and claim.says == "blocks" and case.subject in claim.statement.text
    is_sure &= tree.exists(case.subject) and not (
        claim.terms.is_loose or _ANOTHER_CHECK.search(claim.statement.text)
    )
    return inferred(case) if is_sure else replace(case, confidence="guessed")


def of_implied_file(tree: Tree, claim: GateClaim) -> GateCase | None:
    """For the file that the comment heads, or a script that the page names and the subject describes."""
    about, place, statement = claim.about, claim.place, claim.statement
    is_event = claim.phrase.lower().endswith(("ci failure", "fails ci", "fail ci")) and not claim.negated
    is_self = about.refers or is_event or "this" in about.text.lower().split()
    is_header = statement.passage == "comment" and place.line <= _HEADER_LINES
    # A module of data in scripts/ may tell what makes some other check fail.
    is_check = not is_event or _CHECK.search(posixpath.basename(place.path))
    if is_header and is_self and is_check and is_runnable(tree, place.path):
        return inferred(of_file(tree, claim, place.path))
    said = statement.text if statement.passage == "heading" else about.text
    path = None if speaks_of_others(claim) else _on_page(tree, claim, said)
    return inferred(of_file(tree, claim, path)) if path else None
