"""What a command that is not followed may run. A program that is not known may run any of the usual tools."""

import re

from msgspec.structs import replace

from claimcheck.cache.remember import memo, per_file
from claimcheck.data import vocabulary
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.mentions import ANY_TOOL, SCRIPT_ENDINGS
from claimcheck.evidence.ci.recipe import Recipe, in_repository
from claimcheck.evidence.ci.settings import mapping, sections
from claimcheck.evidence.ci.tools import INTERPRETERS, Call, program_name
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree
from claimcheck.tree.text import decode

SHELLS = ("sh", "bash", "dash", "zsh", "ksh")
ABOUT_ITSELF = (("--version",), ("--help",), ("-V",), ("version",), ("-version",))

_VARIABLE = re.compile(r'(?m)^[ \t"]*+\$\{?([A-Z]++)')
BUILT = re.compile(r"(?i)(?:^|/)(?:[\w.-]{0,40}build[\w.-]{0,40}|target|out|dist|zig-out|debug|release)/")


def gap_of(tree: Tree, command: Command, call: Call | None, recipe: Recipe) -> Gap | None:
    program, where, text = command.program, command.where, " ".join(command.argv)
    name = command.script or (call.tool.name if call else program.replace(UNKNOWN, "?"))
    unread = replace(where, note=f"runs {name}, which is not followed")
    if command.script:
        return Gap(unread, "mentioned", (command.script,), text)
    if _in_submodule(tree, command):
        return Gap(unread)
    first = (*command.argv, "-")[1]
    if UNKNOWN in program or (program in SHELLS and (first[:1] == "-" or UNKNOWN in first)):
        return gap_in(recipe, replace(where, note="runs a program whose name is not known"))
    if call:
        return _of_tool(call, recipe, unread, text)
    if recipe.is_closed or is_harmless(command):
        return None
    if _may_define(tree, where.path, program):  # a function, called out of sight
        return Gap(unread, "mentioned", (where.path,))
    unknown = replace(where, note=f"runs {name}, which is not known")
    # The project's own program, compiled or installed, is at most a test itself.
    is_local = "/" in command.argv[0] and not command.argv[0].endswith(SCRIPT_ENDINGS)
    if (is_local and BUILT.search(f"{command.cwd}/{command.argv[0]}")) or program in _own_programs(tree):
        return Gap(unknown, "mentioned", text=f"{text} tests")
    if program.endswith(".go") or (
        is_local and tree.is_dir(folder := in_repository(command, command.argv[0]) or "")
    ):
        return Gap(
            unknown, "mentioned", (f"*{program}" if program.endswith(".go") else f"{folder}/main.go",), text
        )
    return Gap(unknown, "usual", text=text)


@per_file
def _functions(path: str, data: bytes) -> list[str]:
    return re.findall(r"(?m)^[ \t]*+([^\s(]++) ?\(\)", decode(path, data))


def _may_define(tree: Tree, path: str, name: str) -> bool:
    try:
        return tree.exists(path) and name in _functions(tree, path)
    except Unreadable:
        return True


@memo
def _own_programs(tree: Tree) -> frozenset[str]:
    python, rust, node = (sections(tree, name) for name in ("pyproject.toml", "Cargo.toml", "package.json"))
    packages = (mapping(python.get("project")), mapping(rust.get("package")), node)
    names = [str(each.get("name")) for each in packages] + tree.children("cmd")[0]
    return frozenset([*names, *mapping(packages[0].get("scripts")), *mapping(node.get("bin"))])


def is_harmless(command: Command) -> bool:
    names = vocabulary("ci")["harmless-programs"]
    name = re.sub(r"-[\d.]++$|^\w++-linux-\w++-", "", program_name(command.argv[0]))
    return name in names or name.replace("_", " ") in names or command.argv[1:] in ABOUT_ITSELF


def _of_tool(call: Call, recipe: Recipe, unread: Evidence, text: str) -> Gap | None:
    tool, verb = call.tool, "".join(call.given.operands[:1])
    if verb in tool.inert:
        return None
    if tool.tasks in INTERPRETERS:
        is_inline = not verb or call.given.has("-c", "-e", "-p", "-Command")
        return gap_in(recipe, unread) if is_inline else Gap(unread, "mentioned", text=text)
    if "tests" in tool.kinds and tool.suite and tool.reads:
        return Gap(replace(unread, note=f"runs {tool.name}, whose tests name it"), "scripts", tool.reads)
    if tool.reads:
        return Gap(unread, "mentioned", tool.reads, text)
    # Some of its verbs are known, and this one is not.
    if not (tool.inert and verb):
        return None
    if tool.language:
        return Gap(unread, "mentioned", text=f"{text} tests {ANY_TOOL}")
    return Gap(unread, "usual", text=text)


def gap_in(recipe: Recipe, where: Evidence) -> Gap:
    """Anything that the text names may run."""
    if recipe.text is None:
        return Gap(where, "mentioned", (recipe.where.path, where.path), " ".join(recipe.args))
    # What was filled in as unknown may be written anywhere in its file, as in a matrix.
    is_whole = where.path == recipe.where.path and UNKNOWN not in recipe.text
    held = " ".join(_VARIABLE.findall(recipe.text)).lower()  # `$RUFF` may well be ruff
    return Gap(where, "mentioned", () if is_whole else (where.path,), f"{recipe.text} {held}".strip())


def _in_submodule(tree: Tree, command: Command) -> bool:
    for path in (in_repository(command, word) for word in command.argv[:2] if "/" in word):
        while path:
            if tree.is_submodule(path):
                return True
            path = path.rpartition("/")[0]
    return False
