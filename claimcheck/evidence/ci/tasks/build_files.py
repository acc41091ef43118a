"""What a Maven or Gradle project adds to the goals that are asked for. The plugins are in rules/ci/."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from msgspec import Struct

from claimcheck.cache.remember import memo
from claimcheck.evidence.ci.tools import entries
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_COMMENT = re.compile(r"(?m)^[ \t]*+//.*+")
_BLOCK = re.compile(r"(?m)^([ \t]{0,20}+)(\w[^{\n]{0,200}+)\{")
_DEPENDS = re.compile(r"(?:\b(\w++)\.)?dependsOn\b(.{0,300}+)")
_GRADLE_WORDS = frozenset(("tasks", "named", "getByName", "register", "task", "configure", "withType", "val"))
_LONGEST_BLOCK = 4000  # characters
_MOST_BLOCKS = 500


class Added(Struct, frozen=True):
    """A goal that runs whenever another does."""

    goal: str
    after: str
    where: Evidence
    surely: bool = True


class Project(Struct, frozen=True):
    added: tuple[Added, ...] = ()
    lenient: dict[str, Evidence] = {}  # by goal
    skips_tests: bool = False
    text: str | None = None  # of the plugins that are not known; None if another file may add more


def _at(path: str, text: str, word: str, note: str) -> Evidence:
    return Evidence(path, text.count("\n", 0, max(text.find(word), 0)) + 1, note)


def _lenient(plugin: dict[str, Any], settings: str) -> str:
    return next((each for each in plugin.get("lenient", "").split() if each in settings), "")


def _settings(*holders: Element | None) -> str:
    leaves = (each for holder in holders if holder is not None for each in holder.iter())
    return " ".join(f"{each.tag.rpartition('}')[2]}={(each.text or '').strip()}" for each in leaves)


def _in_force(pom: Element, chosen: tuple[str, ...]) -> Iterator[tuple[Element, bool]]:
    """Yield the project and each profile that may be active, with whether it surely is."""
    yield pom, True
    profiles = {each.findtext("{*}id"): each for each in pom.iterfind("{*}profiles/{*}profile")}
    for name, profile in profiles.items():
        causes = {each.tag.rpartition("}")[2] for each in profile.iterfind("{*}activation/*")}
        is_default = profile.findtext("{*}activation/{*}activeByDefault") == "true"
        if {f"!{name}", f"-{name}"}.isdisjoint(chosen):
            # A default profile gives way to any other of its file that is chosen.
            is_sure = name in chosen or (is_default and profiles.keys().isdisjoint(chosen))
            if is_sure or causes - {"activeByDefault"}:
                yield profile, is_sure


@memo
def of_maven(tree: Tree, path: str, chosen: tuple[str, ...]) -> Project:
    """`chosen` are the profiles that the command names."""
    text = tree.text(path)
    try:
        pom = fromstring(text)
    except (ParseError, ValueError):
        return Project()
    known = {each["maven"]: each for each in entries("plugins").values() if "maven" in each}
    parts = list(_in_force(pom, chosen))
    added, lenient, others = [], {}, []
    properties = _settings(*(part.find("{*}properties") for part, is_sure in parts if is_sure))
    for part, is_sure in parts:
        for used in part.iterfind("{*}build/{*}plugins/{*}plugin"):
            plugin = known.get(used.findtext("{*}artifactId", ""), {})
            settings = _settings(used.find("{*}configuration"))
            goals = {each.text for each in used.iterfind(".//{*}goal")}
            if not (plugin and goals <= plugin.get("phases", {}).keys()):
                others.append(used)
            if is_sure and (setting := _lenient(plugin, settings)):
                lenient[plugin["name"]] = _at(path, text, plugin["maven"], f"{plugin['name']} has {setting}")
            for run in used.iterfind("{*}executions/{*}execution") if plugin else ():
                for goal in (each.text or "" for each in run.iterfind("{*}goals/{*}goal")):
                    if phase := plugin.get("phases", {}).get(goal):
                        name, is_on = f"{plugin['name']}:{goal}", "skip" not in _settings(used)
                        where = _at(path, text, plugin["maven"], f"goal {name}")
                        added.append(Added(name, run.findtext("{*}phase") or phase, where, is_sure and is_on))
    if setting := _lenient(entries("plugins")["surefire"], properties):
        lenient["surefire"] = _at(path, text, setting.partition("=")[0], f"it has {setting}")
    is_whole = all(pom.find(f".//{{*}}{tag}") is None for tag in ("parent", "modules"))
    skips = bool(re.search(r"\b(?:skipTests|maven\.test\.skip)=true", properties))
    return Project(tuple(added), lenient, skips, _settings(*others).replace("-", " ") if is_whole else None)


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """Yield the task or plugin that each block configures, and its text up to the brace that closes it."""
    for found, _ in zip(_BLOCK.finditer(text), range(_MOST_BLOCKS), strict=False):
        names = [each for each in re.findall(r"\w++", found[2]) if each not in _GRADLE_WORDS]
        body = text[found.end() : found.end() + _LONGEST_BLOCK]
        line = body.partition("\n")[0]
        yield "".join(names[:1]), line if "}" in line else body.partition(f"\n{found[1]}}}")[0]


@memo
def of_gradle(tree: Tree, path: str) -> Project:
    """A build script is a program. Only its plain statements are read, and it may do anything else."""
    text = _COMMENT.sub("", tree.text(path))
    blocks, added, lenient = list(_blocks(text)), [], {}
    applied = " ".join(body for name, body in blocks if name == "plugins")
    lines = [line for line in applied.split("\n") if not re.search(r"apply\W{1,2}false", line)]
    applied = " ".join((*lines, *re.findall("apply plugin.*+", text)))
    for name, plugin in entries("plugins").items():
        if plugin.get("gradle") in re.findall(r"[\w.]++", applied):
            where = _at(path, text, plugin["gradle"], f"task {plugin['task']}")
            added.append(Added(plugin["task"], "check", where, "enforceCheck" not in text))
        own = (body for block, body in blocks if block.lower() in (name, plugin.get("task")))
        if setting := _lenient(plugin, " ".join(own).replace(" ", "").replace(".set(", "=")):
            lenient[name] = _at(path, text, "ignoreFailures", f"{plugin['task']} has {setting}")
    for task, body in (("", text), *blocks):
        for found in _DEPENDS.finditer(body):
            goals = (each for each in re.findall(r"\w++", found[2]) if each not in _GRADLE_WORDS)
            where = _at(path, text, found[0], f"task {found[1] or task}")
            added += [Added(goal, found[1] or task, where) for goal in goals]
    return Project(tuple(dict.fromkeys(added)), lenient)
