"""Text without which no verdict is lost, and text that says that a loss is meant."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, zip_longest

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import GITLAB, tools
from claimcheck.evidence.names import words
from claimcheck.model.ci import Command
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

# Scans, benchmarks and the like are often meant only to inform.
GATING = frozenset({"tests", "lint", "format", "types"})

# Shell, or a line of make, just or tox, that drops a command's status.
_DROPPING = re.compile(
    r"\|\| ?(?:true|:|echo|exit 0)|\| ?(?:tee|tail|cat)\b|; ?(?:exit 0|true)\b|^\s++(?:@?-|- )(?![ -]|\w++:)"
)
_LENIENT = re.compile(r"(?:continue-on-error|allow_failure): true")
_JOB = re.compile(r"(?m)^( {2}| {4})([\w-]++):")
_TASK_FILES = {"Makefile": r"\bmake\b", "package.json": r"\b(?:npm|pnpm|yarn|bun)\b"}
_OTHER_FILES = {"justfile": "just ", "tox.ini": "tox", "Taskfile.yml": "task "}  # not told apart by task
_WORD = re.compile(r"[\w.:=+-]++")
_NAME = re.compile(r"[\w:.-]++")
_SCRIPT = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.sh\b")
_MOST_WORDS = 40  # of a line
_SHORT_SCRIPT = 2000
_MOST_TASKS = 500
_STEP_LINES = 25
_TASK = re.compile(r'(?m)^(?:([\w.-]++)[^:=\n]*+:(?!=)|[ \t]++"([\w:.-]++)":)')


@cache
def _signs() -> tuple[frozenset[str], re.Pattern[str]]:
    """Return the words that may name a check, and the pattern of the options that let one pass."""
    known = [tools.named(name) for name in tools.entries("tools")]
    checks = (word for each in known if GATING.intersection(each.kinds) for word in (each.name, *each.also))
    words = {name.split()[-1] for name in checks} | {*tools.kind_words(), "make", "tox", "ruff", "biome"}
    options = {each.strip("*") for tool in known for each in (*tool.updates, *tool.lenient)}
    options |= {each.replace(" ", "_") for each in vocabulary("ci")["update-variables"]}
    spelled = (re.escape(each).replace(r"\*", r"\w*").replace("=", r"\W{1,3}") for each in sorted(options))
    return frozenset(words - {"run", "ci", "build", "package"}), re.compile(
        rf"(?<![-\w])(?:{'|'.join(spelled)})"
    )


def _names_a_check(text: str) -> bool:
    return not _signs()[0].isdisjoint(re.findall(r"[a-z0-9]++", text.lower()) + _WORD.findall(text))


def _only_formats(line: str) -> bool:
    words = _WORD.findall(line)[:_MOST_WORDS]
    calls = filter(None, (tools.find(tuple(words[at:])) for at in range(len(words))))
    return any(each.tool.mode in ("writes", "prints") and not each.has(each.tool.checks) for each in calls)


def _may_lose(text: str) -> bool:
    lines = filter(_names_a_check, text.replace("\\\n", " ").split("\n"))
    is_dropped = "set +e" in text or any(_DROPPING.search(each) or _only_formats(each) for each in lines)
    return is_dropped or (_names_a_check(text) and bool(_signs()[1].search(text)))


def _sections(text: str, heads: list[re.Match[str]]) -> Iterator[tuple[str, str]]:
    """Return the name and the text of each part that such a head opens."""
    for head, after in zip_longest(heads, heads[1:]):
        yield head[head.lastindex or 0], text[head.start() : after.start() if after else None]


@memo
def _losing_tasks(tree: Tree, path: str) -> tuple[str, ...]:
    """Return the targets or scripts whose text may lose a verdict, and those that name one of them."""
    text = _text(tree, path)
    tasks = dict(_sections(text, list(_TASK.finditer(text))[:_MOST_TASKS]))
    losing = {name for name, body in tasks.items() if _may_lose(body)}
    said = {name: _NAME.findall(re.sub(r":\s", " ", body)) for name, body in tasks.items()}
    return tuple(name for name in tasks if not losing.isdisjoint(said[name]))


def _text(tree: Tree, path: str) -> str:
    try:
        return re.sub(r"(?m)^[ \t]*+#.*+", "", tree.text(path)) if tree.exists(path) else ""
    except Unreadable:
        return ""


def _is_careless(script: str) -> bool:
    """A short script that never looks at a status has that of its last line."""
    is_careful = len(script) > _SHORT_SCRIPT or re.search(r"set -\w*e|errexit|\$\?|exit|&&|exec ", script)
    return not is_careful and _names_a_check(script)


def jobs_that_may_lose(tree: Tree, path: str) -> tuple[str, ...]:
    triggers, _, text = _text(tree, path).rpartition("\njobs:")
    if path == GITLAB:  # its jobs take their lines from each other, and all are read
        return (GITLAB,) if _LENIENT.search(text) or _may_lose(text) else ()
    if triggers and not re.search(r"\b(?:push|pull_request|merge_group)", triggers):
        return ()
    heads = list(_JOB.finditer(text))
    found = []
    for name, body in _sections(text, [each for each in heads if each[1] == heads[0][1]]):
        files = (file for file, caller in _TASK_FILES.items() if re.search(caller, body))
        tasks = (task for file in files for task in _losing_tasks(tree, file))
        scripts = (_text(tree, each.removeprefix("./")) for each in _SCRIPT.findall(body))
        others = (_text(tree, file) for file, caller in _OTHER_FILES.items() if caller in body)
        is_lenient = _LENIENT.search(body) and _names_a_check(body)
        is_losing = is_lenient or any(map(_may_lose, (body, *others))) or any(map(_is_careless, scripts))
        if is_losing or not set(_NAME.findall(body)).isdisjoint(tasks):
            found.append(name)
    return tuple(found)


def is_advisory(tree: Tree, command: Command, cause: Evidence) -> bool:
    """A name or a message says so, a comment explains the line, or only some legs of a matrix have it."""
    step, lines = command.step, tree.text(cause.path).split("\n")
    at = min((cause.line or 1), len(lines)) - 1
    is_explained = "#" in lines[at] or lines[at - 1].lstrip().startswith("#")
    if is_explained or re.search(r"-error: .*\$\{\{", lines[at]):
        return True
    starts = [(link.line or 1) - 1 for link in (cause, *command.chain[1:]) if link.path == cause.path]
    near = lines[max(min(starts) - 4, max(starts) - _STEP_LINES, 0) : max(starts) + 1]
    remarks = (re.split(r"#|\becho\b", line, maxsplit=1)[1:] for line in near)
    # A step without a name goes by its command, in which "--update" excuses nothing.
    name = "" if command.program in step.name and re.search(r" -|=", step.name) else step.name
    names = (step.workflow, step.job, step.title, name, *command.targets)
    said = " ".join(words(" ".join((*names, *chain.from_iterable(remarks))).lower().replace("'", "")))
    return "sarif" in "".join(near) or any(
        f" {phrase} " in f" {said} " for phrase in vocabulary("ci")["advisory"]
    )
