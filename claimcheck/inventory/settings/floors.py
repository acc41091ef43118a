"""The coverage floors that a repository's configuration, scripts and workflows set."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct

from claimcheck.cache.remember import memo, per_file
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_MOST_BYTES = 300_000
_LONGEST_LINE = 1000
_NEAR_LINES = 6

_NUMBER = r"(?P<value>[0-9]{1,3}(?:\.[0-9]{1,4})?)(?![\w.])"
_IS = r"""["']?[ \t]*+(?::-|[:?]?=|[:>(])?[ \t"']*+"""
_ASPECT = r"(?P<aspect>line|branch|function|statement)(?:e?s)?"
_FAIL_UNDER = re.compile(rf"fail[-_]?under(?:[-_]{_ASPECT})?[\w-]{{0,40}}+{_IS}(?:{_NUMBER}|(?=[$%{{]))")
_BY_ASPECT = re.compile(rf"\b{_ASPECT}{_IS}{_NUMBER}")
_SETTING = re.compile(
    rf"(?<![\w.-])(?!(?:math\.)?min\()(?P<name>[\w.-]{{3,60}}+)"
    rf"(?:: ?(?:float|int|number))?{_IS}(?:\$\{{\w+:-)?{_NUMBER}"
)
_COMPARED = re.compile(rf"""(?:<=?|>=?|-l[te]|-g[te])[ "']*+{_NUMBER}""")
_ALL = re.compile(r"""--100\b|\b100["']?: true""")
_THRESHOLDS = re.compile(r"coveragethreshold|thresholds|check-?coverage|minimum_coverage [lb]")
_OF_A_FOLDER = re.compile(r"""/[\w./*-]{0,99}+["']: \{\s*+["']?(?:line|bran|func|stat)[^{}]{0,300}+\}""")
_LIMIT_WORD = re.compile(r"thresh|floor|min(?!ute|or)|require|acceptable|limit|gate|target")
_OTHER_TOOL = re.compile(r"pylint|confidence|interrogate|docstr|type.?cov|mutat|stryker")
_REFUSES = re.compile(r"exit|fail|error|raise|throw")
_TELLING_NAME = re.compile(r"(?<!dis)(?<!re)cov|\.conf")
_NO_SETTINGS = re.compile(r"lock\b|^test .*py$|[. ](?:test|spec)\.")
_PROSE = re.compile(r"^\W*+(?:echo|print|puts|console\.)[^|]*+$|(?:\b[a-z]++,? ){7}")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*|\* |<!--).*")


class Floor(Struct, frozen=True):
    value: float | None  # a percentage; None if it is set to something that is not read
    aspect: str  # lines, branches, functions, statements, or all of them
    where: Evidence


def _is_limit(path: str, name: str, near: str) -> bool:
    """A name such as `threshold` or `minimum` is a floor only where coverage is being spoken of."""
    base = posixpath.basename(path)
    if "codecov" in base:
        return name == "target"  # its `threshold` is a drop that is forgiven
    if "testcoverage" in base and name in ("file", "package", "total"):
        return True
    is_near = "cov" in name or ("." not in name and ("cov" in base or "cover" in near or "jacoco" in near))
    return is_near and bool(_LIMIT_WORD.search(name)) and "version" not in name and "time" not in name


def _on_line(path: str, lines: list[str], at: int, has_thresholds: bool) -> Iterator[re.Match[str]]:
    line, near = lines[at], " ".join(lines[max(0, at - _NEAR_LINES) : at + _NEAR_LINES])
    found = list(_FAIL_UNDER.finditer(line))
    if has_thresholds:
        found += _BY_ASPECT.finditer(line)
    found = found or [each for each in _SETTING.finditer(line) if _is_limit(path, each["name"], near)]
    is_checked = "cover" in near and _REFUSES.search(" ".join(lines[at : at + _NEAR_LINES]))
    yield from found or (
        _COMPARED.finditer(line) if is_checked and re.search(r"\b(?:if|awk|bc|test)\b|\[ ", line) else ()
    )


def _percent(written: str) -> float:
    value = float(written)
    return round(value * 100, 4) if value <= 1 and "." in written else value


@per_file
def floors_in(path: str, data: bytes) -> tuple[Floor, ...]:
    text = data[:_MOST_BYTES].decode(errors="replace").lower()
    text = re.sub("(?:dis|re)cov", "", text)  # which have nothing to do with coverage
    if "cov" not in text + path.lower() and "tarpaulin" not in text + path and "nyc" not in text + path:
        return ()
    text = _OF_A_FOLDER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = [_COMMENT.sub("", line[:_LONGEST_LINE]) for line in text.split("\n")]
    opened = next((at for at, line in enumerate(lines) if _THRESHOLDS.search(line)), None)
    found, section = [], ""
    for at, line in enumerate(lines):
        section = line if line.startswith("[") else section
        if _OTHER_TOOL.search(section + line) or _PROSE.search(line):
            continue
        where = Evidence(path, at + 1, "sets a coverage floor")
        found += [Floor(100, "", where)] if _ALL.search(line) else []
        for each in _on_line(path, lines, at, opened is not None):
            value = _percent(each["value"]) if each["value"] else None
            aspect = each.groupdict().get("aspect") or ""
            if value is None or 5 <= value <= 100:
                found.append(Floor(value, aspect and f"{aspect}{'es' if aspect == 'branch' else 's'}", where))
    if opened is not None and not found and "cov" in " ".join(lines[max(0, opened - 20) : opened + 1]):
        found.append(Floor(None, "", Evidence(path, opened + 1, "sets a coverage floor")))
    return tuple(found)


def _may_set_one(path: str) -> bool:
    folder, name = posixpath.split(path.lower().replace("_", " "))
    ending, words = name.rpartition(".")[2], vocabulary("tolerances")
    is_program = ending in words["floor programs"] or "." not in name[1:]
    is_known = ending in words["floor files"] or name.lstrip(".") in words["floor files"]
    if not (is_known or (is_program and _TELLING_NAME.search(name))) or _NO_SETTINGS.search(name):
        return False
    stance = vocabulary("stance")
    others = vocabulary("gates")["elsewhere"] | stance["foreign folders"] | stance["data folders"]
    return others.isdisjoint(folder.split("/"))


@memo
def floors(tree: Tree) -> tuple[Floor, ...]:
    answers = floors_in.many(tree, filter(_may_set_one, tree.paths))
    return tuple(floor for found in answers.values() if not isinstance(found, Unreadable) for floor in found)
