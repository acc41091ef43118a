"""Test cases in the Test Anything Protocol."""

import re
import zlib
from collections.abc import Iterable, Iterator

from claimcheck.errors import Unreadable
from claimcheck.evidence.junit import Case, Status

_POINT = re.compile(r"( *)(not )?ok\b(?: [0-9]+)?(?: -)? ?(.*)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_PLAN = re.compile(r"1\.\.([0-9]{1,9})\b")
_FILE = re.compile(r"\S{1,300}\.[cm]?[jt]sx?(?= |$)")
_LEFT_OUT = re.compile(r"(?i)(?<!\\)# ?(?:skip|todo)")


def _outside_yaml(text: str) -> Iterator[str]:
    """A failure's details may quote other TAP."""
    closing = ""
    for line in map(str.rstrip, _COLOUR.sub("", text).split("\n")):
        if closing:
            closing = "" if line == closing else closing
        elif line.startswith(" ") and line.lstrip() == "---":
            closing = line.replace("---", "...")
        else:
            yield line


def _children_first(lines: Iterable[str]) -> Iterator[str]:
    """Vitest puts a test before its subtests, in braces; the protocol puts it after them."""
    parents: list[str] = []
    for line in lines:
        if line.endswith(" {") and _POINT.fullmatch(line):
            parents.append(line)
        else:
            yield parents.pop() if parents and line.strip() == "}" else line


def _grouped(cases: list[tuple[str, Status]], files: list[str]) -> list[Case]:
    """Few runners name a file. The same tests in another report are then another run of them."""
    unnamed = f"TAP {zlib.crc32(ascii([name for name, _ in cases]).encode()):08x}"
    return [Case(name, file or unnamed, status) for (name, status), file in zip(cases, files, strict=True)]


def read_tap(path: str, text: str) -> list[Case]:
    """A test with subtests counts as those, unless it alone failed."""
    cases: list[tuple[str, Status]] = []
    files: list[str] = []  # of each case, from the test at the margin
    plans: list[int] = []
    points = depth = 0
    has_failed = False  # since the last point at the margin
    for line in _children_first(_outside_yaml(text)):
        if line.startswith("Bail out!"):
            raise Unreadable(path, "the run bailed out")
        if plan := _PLAN.match(line):
            plans.append(int(plan[1]))
        elif point := _POINT.fullmatch(line):
            status: Status = "skipped" if _LEFT_OUT.search(line) else "failed" if point[2] else "passed"
            if len(point[1]) >= depth or (status == "failed" and not has_failed):
                cases.append((point[3].partition(" #")[0], status))
            depth = len(point[1])
            has_failed = bool(depth) and (has_failed or status == "failed")
            if not depth:
                points += 1
                file = _FILE.match(point[3])
                files += [file[0] if file else ""] * (len(cases) - len(files))
    if not plans or sum(plans) != points or depth:
        planned = f"its plan is for {sum(plans)}" if plans else "no plan"
        raise Unreadable(path, f"it is cut short: it has {points} tests, and {planned}")
    return _grouped(cases, files)
