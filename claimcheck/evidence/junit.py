"""Test cases in a JUnit XML file, as CTest, pytest and most other runners write it."""

import zlib
from collections import Counter
from collections.abc import Callable
from typing import Literal
from xml.parsers import expat

from msgspec import Struct, structs

from claimcheck.errors import Unreadable

MAX_DEPTH = 100
UNNAMED_FILE = ", file "  # in a group, before a digest of its tests' titles
Status = Literal["passed", "failed", "skipped"]

_BY_CHILD: dict[str, Status] = {"failure": "failed", "error": "failed", "skipped": "skipped"}
_BY_ATTRIBUTE: dict[str, Status] = {
    "fail": "failed",
    "failed": "failed",
    "notrun": "skipped",
    "disabled": "skipped",
    "skipped": "skipped",
}
# CTest files a test that it could not start under "skipped", and fails the run for it.
_NOT_STARTED = ("Unable to find executable", "Required Files Missing", "Fixture dependency failed")


class Case(Struct, frozen=True, array_like=True):
    name: str
    group: str  # its file, class or package
    status: Status
    output: str = ""


class Report(Struct, frozen=True):
    cases: tuple[Case, ...]
    timestamp: str  # of the first suite that has one, as written


class _Suite(Struct):
    name: str
    stated: str  # its `tests`
    cases: list[Case] = []
    instant: list[int] = []  # the positions of those that passed in no time at all
    is_go: bool = False
    unplaced: int = 0  # the cases that name no class and no file

    def settled(self) -> list[Case]:
        """Undo what runners add to the list: an entry for each attempt, and Jest's for a todo."""
        surplus = len(self.cases) - int(self.stated) if self.stated.isdecimal() else 0
        # Elsewhere two tests may well share a name.
        if self.is_go or (surplus > 0 and not self.instant) or self.name == "pytest":
            return list({(case.group, case.name): case for case in self.cases}.values())
        for at in self.instant[-surplus:] if surplus > 0 else ():
            self.cases[at] = structs.replace(self.cases[at], status="skipped")
        return self.cases


class _Reader:
    def __init__(self, path: str) -> None:
        self.path = path
        self.cases: list[Case] = []
        self.timestamp = ""
        self._open: list[str] = []
        self._suites: list[_Suite] = []
        self._files: Counter[int] = Counter()
        self._case: dict[str, str] = {}
        self._status: Status = "passed"
        self._output: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open and tag not in ("testsuites", "testsuite"):
            raise Unreadable(self.path, f"it is not a JUnit file: its root is <{tag}>")
        if len(self._open) == MAX_DEPTH:
            raise Unreadable(self.path, f"it is nested deeper than the limit of {MAX_DEPTH}")
        if tag == "testcase":
            self._case, self._output = attributes, []
            self._status = _BY_ATTRIBUTE.get(attributes.get("status", ""), "passed")
        elif tag in _BY_CHILD and self._open[-1] == "testcase" and self._status != "failed":
            self._status = "failed" if attributes.get("message") in _NOT_STARTED else _BY_CHILD[tag]
        elif tag in ("testsuites", "testsuite"):
            self._suites.append(_Suite(attributes.get("name", ""), attributes.get("tests", "")[:15]))
            self.timestamp = self.timestamp or attributes.get("timestamp", "")
        elif tag == "property" and attributes.get("name") == "go.version":
            self._suites[-1].is_go = True
        self._open.append(tag)

    def text(self, text: str) -> None:
        if self._open[-2:-1] == ["testcase"] and self._open[-1] in ("system-out", "system-err"):
            self._output.append(text)

    def _end_case(self) -> None:
        suite, name, group = self._suites[-1], self._case.get("name", ""), self._case.get("classname", "")
        if group == name and "status" not in self._case:  # Jest repeats the title there
            group = self._case.get("file", suite.name)
            suite.unplaced += "file" not in self._case
        if self._status == "passed" and self._case.get("time") == "0":
            suite.instant.append(len(suite.cases))
        suite.cases.append(Case(name, group, self._status, "".join(self._output)))

    def _end_suite(self, suite: _Suite) -> None:
        """Two of Jest's files may share a suite's name and a title, and must not be taken for one."""
        cases = suite.settled()
        if suite.unplaced == len(cases):
            titles = zlib.crc32(ascii([case.name for case in cases]).encode())
            self._files[titles] += 1
            group = f"{suite.name}{UNNAMED_FILE}{titles:08x}-{self._files[titles]}"
            cases = [structs.replace(case, group=group) for case in cases]
        self.cases += cases

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag == "testcase":
            self._end_case()
        elif tag in ("testsuites", "testsuite"):
            self._end_suite(self._suites.pop())
        elif tag in ("system-out", "system-err"):
            self._output.append("\n")


def parse_xml(
    path: str,
    data: bytes,
    start: Callable[[str, dict[str, str]], None],
    text: Callable[[str], None] | None = None,
    end: Callable[[str], None] | None = None,
) -> None:
    def refuse_entity(*_: object) -> None:
        raise Unreadable(path, "its DOCTYPE declares entities, which could expand without bound")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.CharacterDataHandler = text
    parser.EndElementHandler = end
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise Unreadable(path, f"it is not valid XML: {error}") from None


def read_junit(path: str, data: bytes) -> Report:
    """Raises `Unreadable`. Totals are counted from the cases, as the attributes that state them can lie."""
    reader = _Reader(path)
    parse_xml(path, data, reader.start, reader.text, reader.end)
    return Report(tuple(reader.cases), reader.timestamp)
