"""Which files jest, vitest, Playwright and `node --test` run."""

import posixpath
import re

from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.facts import one_of
from claimcheck.evidence.ci.recipe import below, in_repository, matches
from claimcheck.evidence.ci.settings import CONVENTIONS
from claimcheck.evidence.ci.suites.options import is_plain
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command
from claimcheck.tree.base import Tree
from claimcheck.tree.globs import fits

_NODE_DEFAULT = re.compile(r"(?:[.-]test|(?:^|/)test/[^\0]{0,300})\.[cm]?js$")
_COVERAGE = re.compile(r"\b(?:coverage|optimizeDeps|deps): *+\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_LISTS = re.compile(
    r"\b(include|testMatch|exclude|testDir|roots|testPathIgnorePatterns)"
    r"['\"]?: *+(\[[^\[\]]*+\]|['\"][^'\"\n]*+['\"])"
)
_NARROWING = re.compile(
    r"testMatch|testRegex|[tT]est\w{0,4}Ignore|roots|rootDir\b(?!>)|testDir|include|exclude|grep|\b(?:dir|root):"
)
_SETTINGS = {name: tuple(starts) for name, starts in CONVENTIONS["javascript"].items()}
_MAIN = re.compile(r"\w++\.(?:(?:config|workspace)\.)?\w++")
_NAME = re.compile(r"\bname: ['\"]([^'\"\n]*+)")
_PLAIN_TEXT = re.compile(r"[\w./@-]++")


def runs(tree: Tree, command: Command, call: Call, path: str) -> bool | None:
    cwd, given, name = in_repository(command), call.given, call.tool.name
    if cwd is None or UNKNOWN in cwd:
        return None
    inside = posixpath.relpath(path, cwd or ".")
    left_out = [_fits(each, inside) for each in given.all(*call.tool.excludes)]
    named = [_fits(word, inside) for word in given.operands if word != "run"]
    if any(left_out) or (named and all(each is False for each in named)):
        return False
    is_open = None in left_out or (named and not any(named))
    if is_open or not is_plain(call, (*call.tool.excludes, *call.tool.parts)):
        return None
    if name not in _SETTINGS:
        return bool(named or (not inside.startswith("..") and _NODE_DEFAULT.search(inside))) or None
    if not below(path, cwd):
        return False
    projects = _projects(_settings(tree, cwd, _SETTINGS[name]), given.all(*call.tool.parts))
    return one_of(*(_is_collected(each, inside, name) for each in projects)) if projects else None


def _fits(word: str, path: str) -> bool | None:
    """An argument may be a glob, a part of a path or a regular expression."""
    word = word.removeprefix("./").removeprefix("<rootDir>/")
    if matches(word, path) or (_PLAIN_TEXT.fullmatch(word) and word in f"/{path}"):
        return True
    is_path = _PLAIN_TEXT.fullmatch(word.replace("**", "").replace("/*", "/")) and "/@" not in word
    return False if is_path else None


def _settings(tree: Tree, folder: str, openings: tuple[str, ...]) -> str:
    names = [name for name in tree.children(folder)[1] if name.startswith(openings) and _MAIN.fullmatch(name)]
    # Vite's settings count only where vitest has none of its own.
    names = [name for name in names if name.startswith("vitest")] or names
    try:
        texts = [tree.text(posixpath.join(folder, name)) for name in names]
    except Unreadable:
        return "projects"
    own = (
        text.partition('"jest": {')[2] if name == "package.json" else text
        for name, text in zip(names, texts, strict=True)
    )
    return _COVERAGE.sub("", "\n".join((*own, *names)))


def _projects(settings: str, wanted: list[str]) -> list[str] | None:
    """Return each chosen project's settings, after those that it inherits. None if they are elsewhere."""
    shared, opening, rest = settings.partition("projects: [")
    found, depth, start = [], 0, 0
    for bracket in re.finditer(r"[\[\]{}]", rest):
        depth += 1 if bracket[0] in "[{" else -1
        if depth == 0:
            found.append(rest[start : bracket.end()])
            start = bracket.end()
        elif depth < 0:
            found += [rest[start : bracket.start()]] * bool(rest[start : bracket.start()].strip(", \n"))
            break
    if not opening:
        return None if wanted or re.search(r"projects|[wW]orkspace", settings) else [settings]
    if not all(re.match(r"(?:[\s,]|//.*+)*+\{", each) for each in found):
        return None
    names = [(each, "".join(_NAME.findall(each)[:1])) for each in found]
    is_inherited = "testDir" in settings
    return [
        shared * (is_inherited or "extends: true" in each) + each
        for each, name in names
        if not wanted or any(fits(name, pattern) for pattern in wanted)
    ] or None


def _is_listed(key: str, listed: str, path: str) -> bool | None:
    globs = re.findall(r"['\"](?:<rootDir>/?|\./)?([^'\"\n]*+)['\"]", listed)
    if key == "testPathIgnorePatterns":  # regular expressions
        plain = [each.replace("\\", "").removesuffix("$") for each in globs]
        is_read = "..." not in listed and all(map(_PLAIN_TEXT.fullmatch, plain))
        return any(each in f"/{path}" for each in plain) or (False if is_read else None)
    found = any(matches(each, path) or below(path, each.strip("./")) for each in globs if "(" not in each)
    is_open = "(" in listed or (key != "exclude" and "..." in listed)
    return None if is_open and ("!" in listed or not found) else found


def _is_collected(settings: str, path: str, tool: str) -> bool | None:
    """Plain lists of globs are read, and the last of a name wins. Any other narrowing leaves it open."""
    answers: dict[str, bool] = {}
    for key, listed in _LISTS.findall(settings):
        if (answer := _is_listed(key, listed, path)) is None:
            return None
        answers[key] = answer
    folders = [answers.pop(key, True) for key in ("testDir", "roots")]
    if answers.pop("testPathIgnorePatterns", False) or not all(folders):
        return False
    if _NARROWING.search(_LISTS.sub("", settings)):
        return None
    if answers.pop("exclude", False) or (answers.get("include") is False and "mergeConfig" not in settings):
        return False
    is_usual = re.search(r"\.(?:test|spec)\.", path) or (tool == "jest" and "__tests__/" in path)
    return (all(answers.values()) if answers else bool(is_usual)) or None
