"""What a call of nox runs: the `session.run` calls of each session. Any other Python is left unread."""

import ast
import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.evidence.ci.recipe import Recipe, in_repository
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree


def recipes(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap] | None:
    path = in_repository(command, call.given.last("-f", "--noxfile") or "noxfile.py")
    try:
        return _sessions(path, tree.text(path), command, call) if path and tree.exists(path) else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _sessions(path: str, text: str, command: Command, call: Call) -> list[Recipe | Gap] | None:
    module, given = ast.parse(text), call.given
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    asked = [*given.all("-s", "-e", "--session", "--sessions"), *given.operands] or dict(command.env).get(
        "NOXSESSION", ""
    ).split()
    asked = asked or _default_sessions(module)
    is_open = UNKNOWN in "".join(each[:1] for each in asked) or bool(call.has(call.tool.narrows))
    is_open |= not asked and ("options.sessions" in text or "default=False" in text)
    found: list[Recipe | Gap] = []
    for function in functions:
        settings = "".join(each for each in map(ast.unparse, function.decorator_list) if "session" in each)
        named = [
            each for each in asked if _name(function) in (each, each.partition("(")[0].partition("-")[0])
        ]
        if settings and (named or is_open or not asked):
            version = (
                given.last(*call.tool.version) or "".join(named[:1]).partition("(")[0].partition("-3")[2]
            )
            python = version if version[:1] != "." else f"3{version}"
            base = Recipe(
                "",
                Evidence(path, function.lineno, f"session {_name(function)}"),
                targets=(f"nox {_name(function)}",),
                surely=not is_open,
                toolchain=(("python", python or UNKNOWN),) if python or "python" in settings else (),
            )
            found += _calls(function, base, given.rest, {each.name for each in functions})
    return found or None


def _default_sessions(module: ast.Module) -> list[str]:
    settings = [
        each for each in ast.walk(module) if isinstance(each, ast.Attribute) and each.attr == "sessions"
    ]
    for node in module.body:
        value = node.value if isinstance(node, ast.Assign) and node.targets == settings else None
        if isinstance(value, ast.List | ast.Tuple):
            return [word for each in value.elts for word in _words(each, [])]
    return []


def _name(function: ast.FunctionDef) -> str:
    keywords = (
        each for call in function.decorator_list if isinstance(call, ast.Call) for each in call.keywords
    )
    names = (each.value for each in keywords if each.arg == "name")
    return next((str(name.value) for name in names if isinstance(name, ast.Constant)), function.name)


def _calls(
    function: ast.FunctionDef, base: Recipe, rest: list[str], helpers: set[str]
) -> Iterator[Recipe | Gap]:
    for statement in function.body:
        for node in ast.walk(statement):
            if not isinstance(node, ast.Call):
                continue
            where, name = replace(base.where, line=node.lineno), ast.unparse(node.func)
            if name.endswith(".run") and name != "subprocess.run":
                words = [word for argument in node.args for word in _words(argument, rest)]
                is_lenient = any(each.arg == "success_codes" for each in node.keywords)
                yield replace(
                    base,
                    text=shlex.join(words),
                    where=where,
                    surely=base.surely and isinstance(statement, ast.Expr),
                    counts=None if is_lenient or isinstance(statement, ast.Try) else True,
                )
            elif name in helpers or name.endswith((".notify", ".chdir", ".cd", "subprocess.run")):
                yield Gap(
                    replace(where, note=f"calls {name}, which is not followed"), "mentioned", (where.path,)
                )


def _words(node: ast.expr, rest: list[str]) -> list[str]:
    if isinstance(node, ast.Constant):
        return [str(node.value)]
    return rest if ast.unparse(node) == "*session.posargs" else [UNKNOWN]
