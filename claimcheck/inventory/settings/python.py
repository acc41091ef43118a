"""What Python sets, read with `ast`. Only the statements that are asked about are parsed."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from claimcheck.evidence.runners.engine.program import Unparsed
from claimcheck.evidence.runners.python.lower import parse
from claimcheck.inventory.settings.outline import Outline
from claimcheck.inventory.settings.sites import Site, is_among, takes_default
from claimcheck.model.setting import Form

_CONTINUES = re.compile(r"^(?:@|el(?=if ))")  # a decorator is an expression, and `elif` an `if`
_NO_STATEMENT = re.compile(r"(?:else|except|case|match|try|finally)\b|[^\w(\[]")
_KEY = re.compile(r"-{0,2}[A-Za-z_][\w.-]*+")
_CONVERSIONS = ("int", "float", "str")
_DEEPEST = 40
_LONGEST = 200  # lines of a statement


class _Place(NamedTuple):
    """What an expression gives its value to."""

    names: tuple[str, ...] = ()
    form: Form = "argument"


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.Constant(str(name)):
            return name if _KEY.fullmatch(name) else ""
        case ast.Subscript(slice=key) | ast.Call(args=[key, *_]):
            return _name(key)
    return ""


def _keyed(key: str, owners: tuple[str, ...], form: Form) -> _Place:
    if is_among(key, "default keys"):
        return _Place(owners, "default")
    if is_among(key, "maximum keys"):
        return _Place(tuple(f"max {owner}" for owner in owners), "field")
    return _Place((key,), form)


def _in_call(call: ast.Call, place: _Place) -> Iterator[tuple[ast.AST, _Place]]:
    called = _name(call.func)
    labels = (each.value for each in call.keywords if each.arg in ("name", "dest", "env", "envvar", "alias"))
    keys = [_name(each) for each in (*call.args, *labels) if isinstance(each, ast.Constant)]
    owners = (*filter(None, keys), *place.names)
    yield call.func, _Place()
    yield from ((each.value, _keyed(each.arg or "", owners, "argument")) for each in call.keywords)
    for at, argument in enumerate(call.args):
        if called in _CONVERSIONS and len(call.args) == 1:
            yield argument, place
        elif called in ("min", "max"):
            held = (*place.names, *map(_name, call.args))
            yield (
                argument,
                _Place(tuple(f"{'max' if called == 'min' else 'min'} {one}" for one in held), "bound"),
            )
        elif at and (key := _name(call.args[at - 1])) and (keys or called.startswith("get")):
            yield argument, _Place((key, *owners), "fallback")
        else:
            yield argument, _Place(owners, "default") if takes_default(called) else _Place()


def _in_signature(arguments: ast.arguments) -> Iterator[tuple[ast.AST, _Place]]:
    positional = [*arguments.posonlyargs, *arguments.args]
    pairs = (
        *zip(reversed(positional), reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    )
    return ((default, _Place((each.arg,), "parameter")) for each, default in pairs if default)


def _parts(node: ast.AST, place: _Place, within: Form) -> Iterator[tuple[ast.AST, _Place]]:
    """Yield the nodes directly inside this one, each with what it would set."""
    match node:
        case ast.Assign([target, *_], value) | ast.AnnAssign(target, value=ast.expr() as value):
            name = _name(target)
            form: Form = "constant" if name.isupper() else within if isinstance(target, ast.Name) else "field"
            yield value, _Place((name,), form)
        case ast.arguments():
            yield from _in_signature(node)
        case ast.Call():
            yield from _in_call(node, place)
        case ast.Dict(keys, values):
            entries = [(_name(key) if key else "", value) for key, value in zip(keys, values, strict=True)]
            owners = (*(_name(value) for key, value in entries if key == "name"), *place.names)
            yield from ((value, _keyed(key, owners, "field")) for key, value in entries)
        case ast.Tuple([ast.Constant(str()) as key, *rest]):
            yield from ((each, _Place((_name(key),), "listed")) for each in rest)
        case ast.BoolOp(ast.Or(), choices):
            yield from ((each, _Place((*place.names, _name(choices[0])), "fallback")) for each in choices)
        case ast.IfExp(_, body, orelse):
            yield from ((each, _Place(place.names, "fallback")) for each in (body, orelse))
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            yield right, _Place((_name(left),), "bound")
        case _:
            yield from ((each, _Place()) for each in ast.iter_child_nodes(node))


def _values(node: ast.AST, place: _Place, within: Form, depth: int = 0) -> Iterator[tuple[ast.expr, _Place]]:
    is_value = isinstance(node, ast.Constant | ast.BinOp | ast.UnaryOp | ast.Name | ast.Attribute)
    is_value |= isinstance(node, ast.Call) and _name(node.func) == "timedelta"
    if isinstance(node, ast.Constant) and _name(node):  # a string that is a word
        return
    if not is_value and depth < _DEEPEST:
        for part, its_place in _parts(node, place, within):
            yield from _values(part, its_place, within, depth + 1)
    elif isinstance(node, ast.expr) and any(place.names) and node.lineno == node.end_lineno:
        yield node, place


def _opened(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def statement_at(outline: Outline, line: int) -> int:
    """Return the first line of the statement that a line is in."""
    while (above := outline.parent(line)) and _opened(outline.code(above).lstrip(" )]}")) > 0:
        line = above
    return line


def _lines_of(outline: Outline, first: int) -> list[str]:
    """Return a statement's lines, or those of the head of a block, so that they stand alone."""
    lines, depth = [], 0
    for at in range(first, min(first + _LONGEST, len(outline.source))):
        lines.append(outline.written(at))
        if (depth := depth + _opened(outline.code(at))) <= 0 and not lines[-1].endswith("\\"):
            lines[0] = _CONTINUES.sub("", lines[0].lstrip())
            return [*lines, " pass"] if lines[-1].endswith(":") else lines
    return []


def statement_sites(outline: Outline, first: int) -> list[Site] | None:
    """Return None if the statement is too long, does not parse alone, or says too little."""
    lines, above = _lines_of(outline, first), outline.code(outline.parent(first)).lstrip()
    within: Form = "field" if above.startswith("class ") else "variable" if above else "constant"
    try:
        syntax = parse("\n".join(lines), 1) if lines and not _NO_STATEMENT.match(lines[0]) else None
    except (Unparsed, RecursionError):
        return None
    if not syntax or is_among(lines[0].partition("=")[0], "default keys"):  # the lines above it name it
        return None
    # A mode such as 0o600 is written as 600 in a document, which is another number.
    found = (each for each in _values(syntax, _Place(), within) if "0o" not in lines[each[0].lineno - 1])
    return [
        Site(list(names), form, ast.unparse(node), first + node.lineno - 1) for node, (names, form) in found
    ]
