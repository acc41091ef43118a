"""Programs that start another: `uv run X`, `npx X`, `python -m X`, or `gotestsum` for `go test`."""

import re
import shlex

from msgspec.structs import replace

from claimcheck.evidence.ci import tools
from claimcheck.evidence.ci.recipe import Recipe, in_repository, located
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.tree.base import Tree


def started(command: Command, call: Call) -> list[Recipe]:
    """Fill in a tool's `starts`."""
    tool, given = call.tool, call.given
    inner = _command([*given.all("--entrypoint"), *(given.operands[tool.skip :] or given.rest)])
    if tool.starts.endswith("{command}") and not inner:
        return []
    values = {"command": inner, "args": call.words, "rest": given.rest, "operands": given.operands}
    text = tool.starts.format_map(
        {name: shlex.join(words) for name, words in values.items()} | {"unknown": UNKNOWN}
    )
    cwd = UNKNOWN if given.has(*tool.parts) else located(command.cwd, given.last(*tool.folder))
    return [Recipe(text, replace(command.where, note=""), ("-e",), cwd)]


def _command(words: list[str]) -> list[str]:
    """What stands before a `--` and is no program is the value of an option that is not known."""
    if "--" in words and "/" not in words[0] and not tools.find(tuple(words)):
        words = words[words.index("--") + 1 :]
    if not words or words[0].startswith("-"):
        return []
    program = re.split(r"[=<>~]=|\b@", words[0])[0]  # as in `ruff==0.5` and `vitest@3`
    return [*("env",) * ("=" in program), *("python",) * program.endswith(".py"), program, *words[1:]]


def cmake_command(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    """`cmake -E env` and `cmake -E chdir` start a command, and `cmake -P` a script."""
    words, where = list(call.words), replace(command.where, note="")
    if words[:2] == ["-E", "env"]:
        kept = (word for word in words[1:] if not word.startswith(("--unset", "--modify")) and word != "--")
        return [Recipe(shlex.join(kept), where)]
    if words[:2] == ["-E", "chdir"] and len(words) > 3:
        return [Recipe(shlex.join(words[3:]), where, cwd=located(command.cwd, words[2]))]
    return [Gap(replace(where, note="runs a CMake script"), "mentioned", (), " ".join(words))] * (
        "-P" in words
    )


def python_module(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    """A module is known by its name, as `pytest` is, and may be a file of this repository as well."""
    at = next((at for at, word in enumerate(call.words) if word.startswith("-m")), None)
    if (
        at is None
        or "-c" in call.words[:at]
        or not replace(call, words=call.words[: at + 2]).given.last("-m")
    ):
        return None
    module, *args = filter(None, (call.words[at][2:], *call.words[at + 1 :]))  # `-mpytest` is allowed too
    folders = [".", "src", *dict(command.env).get("PYTHONPATH", "").split(":")]
    stem = module.replace(".", "/")
    paths = (in_repository(command, each, stem + end) for each in folders for end in (".py", "/__main__.py"))
    lines = [[command.argv[0], f"{ROOT}/{path}", *args] for path in paths if path and tree.exists(path)][:1]
    lines += [[module, *args]] if not lines or tools.find((module,)) else []
    return [Recipe(shlex.join(line), replace(command.where, note="")) for line in lines]


def interpreted(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    """`node node_modules/jest/bin/jest.js` is jest, and `node --run test` a package's script."""
    given, where = call.given, replace(command.where, note="")
    if given.has("--run"):
        script = ["npm", "run", "--ignore-scripts", given.last("--run"), "--", *given.rest]
        return [Recipe(shlex.join(script), where)]
    if given.has("--test"):
        return [Recipe(shlex.join(["node-test", *(word for word in call.words if word != "--test")]), where)]
    if given.operands and not command.script and tools.find(tuple(given.operands)):
        return [Recipe(shlex.join([tools.program_name(given.operands[0]), *given.operands[1:]]), where)]
    return None


def with_script(tree: Tree, command: Command, call: Call) -> Command:
    """Name the file that an interpreter other than a shell or Python is given."""
    given = call.given
    words = given.operands or given.all("-File", "-file")
    path = in_repository(command, *words[:1])
    if command.script or given.has("--test") or not (words and path and tree.exists(path)):
        return command
    return replace(command, script=path, args=tuple(words[1:]), interpreter=command.argv[: -len(words)])
