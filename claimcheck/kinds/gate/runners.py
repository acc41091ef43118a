"""What a runner fails on, and whether it is a CTest."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence import gates
from claimcheck.evidence.ci import ctests, mentions
from claimcheck.evidence.cmake import registrations
from claimcheck.evidence.names import key
from claimcheck.inventory.suites.missing import missing_passes
from claimcheck.kinds.gate.bound import Confidence, GateCase
from claimcheck.kinds.gate.claim import GateClaim, Name
from claimcheck.kinds.gate.subjects import behaviour_of, calls_of, file_named, runner_of, speaks_of_itself
from claimcheck.model.behaviour import Behaviour
from claimcheck.model.ctest import Registration
from claimcheck.model.source import Evidence, Fact
from claimcheck.model.subject import Subject
from claimcheck.tree.base import Tree

_LITERAL = re.compile(r"[A-Za-z][\w -]*:")  # the start of a line in a log
_CMAKE_FILES = ("*CMakeLists.txt", "*.cmake")


def _event(claim: GateClaim, behaviour: Behaviour) -> Fact[bool]:
    is_launcher = claim.says == "gates" and behaviour.comparison is None
    fails: Fact[bool] = getattr(behaviour.fails_on, "missing_marker" if is_launcher else claim.event)
    tolerance = behaviour.tolerance
    if not (claim.strict and claim.event == "mismatch" and fails.value) or tolerance.value == 0:
        return fails
    if tolerance.value is None:
        return Fact(None, tolerance.evidence)
    return Fact(
        False, replace(tolerance.evidence, note=f"a small difference passes: {tolerance.evidence.note}")
    )


def _limits(claim: GateClaim, behaviour: Behaviour) -> Iterator[str]:
    if claim.event == "missing_marker" and behaviour.bypasses:
        switches = " or ".join(str(each.value) for each in behaviour.bypasses)
        yield f"that the check is on: {switches} switches it off"
    if claim.event == "mismatch" and behaviour.tolerance.value:
        yield "that every difference fails: one within the tolerance passes"
    if claim.event == "mismatch" and behaviour.fails_on.missing_reference.value is False:
        yield "that every scene is compared: one without a reference passes"
    yield "that anything runs it, or that it passes today"


def _as_called(tree: Tree, claim: GateClaim, subject: Subject, default: Fact[bool]) -> Fact[bool]:
    """A sentence that the defaults refute may be about the way in which the runner is called."""
    callers = (by for by, each in calls_of(tree, subject) if _event(claim, each).value is (not claim.negated))
    has_options = any(" -" in name.text for name in claim.about.names)
    if claim.says == "gates" and claim.negated and subject.kind == "runner" and not calls_of(tree, subject):
        return Fact(
            None, replace(default.evidence, note="a mismatch fails it, but no test or workflow calls it")
        )
    by = next(callers, "")
    note = f"it does otherwise as {by} calls it" if by else "its options may change that"
    doubt = replace(default.evidence, note=f"by default, {default.evidence.note}; {note}")
    return Fact(None, doubt) if by or has_options else default


def _other_status(claim: GateClaim, holds: Fact[bool]) -> str:
    stated, actual = claim.phrase.rpartition(" ")[2], holds.evidence.note.rpartition(" exits ")[2]
    return actual if stated.isdigit() and actual.isdigit() and stated not in ("0", actual) else ""


def _with_marker(claim: GateClaim, behaviour: Behaviour, holds: Fact[bool]) -> Fact[bool]:
    """It fails for want of a marker, but perhaps not of the one that the sentence gives."""
    if claim.event != "missing_marker" or not behaviour.marker:
        return holds
    pattern, where = key(str(behaviour.marker.value)), behaviour.marker.evidence
    said = claim.statement.text.partition(claim.phrase)[2]
    if any(
        _LITERAL.fullmatch(text) and key(text)[:4] not in pattern for text in re.findall("`([^`]+)`", said)
    ):
        return Fact(False, where)
    known, plain = vocabulary("gates")["marked runtimes"], re.findall(r"[\w-]+", re.sub("`[^`]*`", "", said))
    names = (each for each in plain if each.lower() in known or not each.islower())
    return holds if all(key(each) in pattern + key(where.path) for each in names) else Fact(None, where)


def fails(tree: Tree, claim: GateClaim, subject: Subject) -> GateCase:
    behaviour = behaviour_of(tree, subject)
    holds, line = _event(claim, behaviour), behaviour.comparison
    if claim.event == "missing_marker":
        line = behaviour.marker.evidence if behaviour.marker else None
    elif holds.value is claim.negated:
        holds = _as_called(tree, claim, subject, holds)
    status = _other_status(claim, holds) if holds.value and not claim.negated else ""
    if holds.value and not claim.negated:
        holds = Fact(False, holds.evidence) if status else _with_marker(claim, behaviour, holds)
    chain, limits = (subject.where, *filter(None, [line])), tuple(_limits(claim, behaviour))
    case = GateCase(subject=subject.name, says=claim.says, holds=holds, chain=chain, limits=limits)
    return replace(case, status=status)


def lenient_tests(tree: Tree, claim: GateClaim) -> Iterator[GateCase]:
    """For a named test that plainly passes without its reference. Not seeing that shows nothing."""
    for name in claim.about.names:
        path = file_named(tree, claim, name.text)
        if path and tree.exists(path) and (where := missing_passes(tree, path)):
            yield GateCase(subject=path, says="fails", holds=Fact(False, where), confidence="inferred")


def _registered(subject: str, test: Registration) -> GateCase:
    condition = (f"that it is in every build: it needs {' and '.join(test.guards)}",) if test.guards else ()
    limits = (*condition, "that CI runs it, or that it can fail")
    return GateCase(subject=subject, says="registered", holds=Fact(True, test.where), limits=limits)


def registered(tree: Tree, subject: Subject, under: Name | None) -> GateCase:
    """`under` is the name that the sentence gives the test."""
    path, known = subject.runner, registrations(tree)
    if subject.kind == "lane":
        names = runner_of(tree, subject).tests or ()
        tests = [test for test in known.tests if test.name in names]
    else:
        tests = [
            test for test in gates.tests_of(tree, path) if subject.kind != "test" or test.name == subject.name
        ]
    if own := [test for test in tests if not under or test.name == under.text]:
        return _registered(subject.name, own[0])
    if tests:
        other: Fact[bool] = Fact(None if any(test.many for test in tests) else False, tests[0].where)
        return GateCase(subject=subject.name, says="registered", holds=other)
    holds: Fact[bool] = Fact(False, Evidence(subject.where.path, None, "no CMake file registers it"))
    if subject.kind != "lane":
        through = next(filter(ctests.may_start(tree, path), known.tests), None)
        doubt = through and replace(
            through.where, note=f"the CTest {through.name} may start it through another program"
        )
        doubt = doubt or ctests.unread_registration(tree, known, path)
        holds = Fact(None, doubt) if doubt else holds
    return GateCase(subject=subject.name, says="registered", holds=holds)


def registered_name(tree: Tree, claim: GateClaim, name: Name) -> GateCase | None:
    """For a test that is given by its name, and calls no runner."""
    known = registrations(tree)
    if test := next((test for test in known.tests if test.name == name.text), None):
        return _registered(name.text, test)
    return missing_test(tree, claim, name)


def missing_test(tree: Tree, claim: GateClaim, name: Name) -> GateCase | None:
    """What is merely called a test is taken for a CTest if its name starts as those of the others do."""
    is_ctest = claim.says == "registered" or name.role == "ctest"
    if not (name.text.isidentifier() and (is_ctest or (name.role == "test" and "_" in name.text))):
        return None
    known, family = registrations(tree), name.text.partition("_")[0] + "_"
    is_own = is_ctest and speaks_of_itself(claim)
    is_read = known.complete and not any(test.many for test in known.tests)
    is_closed = is_read and (known.tests or (is_own and "_" in name.text))
    is_kin = family.lower() != "test_" and any(test.name.startswith(family) for test in known.tests)
    if not (is_closed and (is_ctest or is_kin)) or any(test.name == name.text for test in known.tests):
        return None
    if mentions.named_in(tree, _CMAKE_FILES, name.text):
        return None
    path = known.tests[0].path if known.tests else claim.place.path
    holds = Fact(False, Evidence(path, None, "no CMake file registers a test of that name"))
    confidence: Confidence = "named" if is_own else "inferred"
    return GateCase(subject=name.text, says="registered", holds=holds, missing=True, confidence=confidence)
