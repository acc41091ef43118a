"""The version of a language that a command really gets."""

import posixpath
import re
from contextlib import suppress

from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.recipe import in_repository
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Toolchain
from claimcheck.tree.base import Tree

LANGUAGES = ("python", "node", "go", "rust", "java", "ruby", "dotnet", "php", "bun", "deno")
FORCED = "!"  # after a language's name in a toolchain: no file overrides that version

_IN_FILE = re.compile(
    r"(?m)^(?:channel ?= ?[\"']|go |v)?(\d[\w.]*+|stable|beta|nightly[\d-]*+)[\"']?[ \t\r]*+$"
)


def chosen(tree: Tree, language: str, text: str) -> str:
    """Read what a set-up step is given: a version, or a file that holds one. Several leave it open."""
    if tree.exists(path := posixpath.normpath(text)):
        return _in_file(tree, path)
    is_a_commit = len(text) == 40 or (language == "rust" and text in ("master", "v1"))
    return UNKNOWN if len(text.split()) != 1 or text[0] == "." or is_a_commit else text


def _in_file(tree: Tree, path: str) -> str:
    with suppress(Unreadable):
        if len(found := _IN_FILE.findall(tree.text(path))) == 1:
            return str(found[0])
    return UNKNOWN


def of_call(tree: Tree, command: Command, call: Call) -> Toolchain:
    """An option wins, then a variable, then a file that pins the version over whatever was set up."""
    tool, env = call.tool, dict(command.env)
    if not tool.language:
        return ()
    named = next((word[1:] for word in command.argv[1:2] if word[:1] == "+"), "")
    if version := named or call.given.last(*tool.version) or env.get(tool.version_variable):
        return ((tool.language, version.removeprefix(tool.language)),)
    folders = (in_repository(command) or "", "")
    paths = (posixpath.join(folder, name) for folder in folders for name in tool.pinned_by)
    path = next(filter(tree.exists, paths), None)
    if path is None or tool.language + FORCED in dict(command.step.toolchain):
        return ()
    return ((tool.language, _in_file(tree, path)),)
