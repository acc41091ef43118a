"""The latest changes that took commands out of the workflows, and put nothing in their place."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from claimcheck.cache.remember import memo, per_file
from claimcheck.config.yaml_nodes import read_yaml
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci import FOLDER, GITLAB, workflow_paths
from claimcheck.evidence.watched import MAX_CHANGES, last_changes
from claimcheck.tree.base import Tree

_KEYS = ("name", "run", "uses", "script", "before_script")
_IDLE = re.compile(r"#|(?:true|echo|fi|done|else|exit|set|cd)\b")


class Removal(Struct, frozen=True):
    before: str  # the commit that still had them
    by: str  # the one that took them out; empty for a change that is not committed
    lines: frozenset[str]  # which no workflow has today
    since: frozenset[str]  # the lines that have been added since
    left: frozenset[str]  # and all that there are today
    is_latest: bool  # no command has come or gone since


def _typed(data: Any, is_typed: bool = False) -> Iterator[str]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _typed(value, key in _KEYS)
    elif isinstance(data, list):
        for each in data:
            yield from _typed(each, is_typed)
    elif is_typed:
        yield from str(data).replace("\\\n", " ").split("\n")


@per_file
def _file_lines(path: str, data: bytes) -> tuple[str, ...]:
    """An action's version is left out, so that an update removes nothing."""
    typed = _typed(read_yaml(path, data.decode(errors="replace")).data)
    lines = (" ".join(line.partition("@")[0].split()) for line in typed)
    return tuple(sorted({line for line in lines if line and not _IDLE.match(line)}))


def _lines(tree: Tree) -> frozenset[str]:
    return frozenset(line for path in workflow_paths(tree) for line in _file_lines(tree, path))


def _is_shortened(line: str, others: frozenset[str]) -> bool:
    return any(set(line.split()) < set(each.split()) for each in others)


@memo
def removals(tree: Tree, changes: int = MAX_CHANGES + 1) -> tuple[Removal, ...]:
    """Newest first. A command that has only lost options is no new one."""
    found, paths = [], workflow_paths(tree)
    with suppress(Unreadable):
        today = _lines(tree)
        for before, by in (
            last_changes(tree, GITLAB if paths == [GITLAB] else FOLDER)[:changes] if paths else ()
        ):
            old, new = _lines(tree.at(before)), _lines(tree.at(by)) if by else today
            if (gone := old - new - today) and all(_is_shortened(line, gone) for line in new - old):
                found.append(Removal(before, by, gone, today - old - new, today, new == today))
    return tuple(found)
