"""Keeping what `re` compiles. It parses a pattern in Python, and a check after an edit uses hundreds."""

import contextlib
import importlib
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from claimcheck.cache.store import Store

_TABLE = "expressions"
# What `re` hands its engine beside the pattern: flags, program, and the groups' number, indexes and names.
_Program = tuple[int, list[int], int, dict[str, int], tuple[str | None, ...]]


@contextlib.contextmanager
def remembered_in(store: Store) -> Iterator[None]:
    """Meanwhile `re` compiles through the store, so the process must be claimcheck's own.

    Python has no public way to do this. Where its private one is not as expected, nothing is kept.
    """
    compiler: Any = getattr(re, "_compiler", None)
    if not (store.keeps and hasattr(compiler, "compile")):
        yield
        return
    engine: Any = importlib.import_module("_sre")
    parse, build = compiler.compile, engine.compile
    built: dict[object, tuple[Any, ...]] = {}

    def noting(pattern: object, *program: Any) -> Any:
        compiled = build(pattern, *program)
        built[compiled] = program
        return compiled

    def recalling(pattern: object, flags: int = 0) -> Any:
        key = f"{int(flags)} {pattern!a}"
        if (row := store.row(_TABLE, key)) is not None:
            with contextlib.suppress(msgspec.DecodeError, TypeError, OverflowError, RuntimeError):
                return build(pattern, *msgspec.msgpack.decode(row, type=_Program))
        compiled = parse(pattern, flags)
        if (program := built.pop(compiled, None)) and isinstance(pattern, str | bytes):
            store.table(_TABLE)[key] = msgspec.Raw(msgspec.msgpack.encode(program, enc_hook=int))
        return compiled

    compiler.compile, engine.compile = recalling, noting
    try:
        yield
    finally:
        compiler.compile, engine.compile = parse, build
