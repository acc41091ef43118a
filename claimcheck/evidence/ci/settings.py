"""Reading other tools' settings, which may be absent or malformed."""

import configparser
import json
import re
import tomllib
from typing import Any

from claimcheck.data import table
from claimcheck.errors import Unreadable
from claimcheck.tree.base import Tree

CONVENTIONS = table("ci/conventions")


def mapping(data: Any) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def strings(data: Any) -> list[str]:
    return [str(item) for item in data] if isinstance(data, list) else [] if data is None else [str(data)]


def sections(tree: Tree, path: str) -> dict[str, Any]:
    """Return a TOML or JSON file's tables, or an INI file's sections; nothing if it cannot be read."""
    try:
        if path.endswith((".toml", "Pipfile", ".cargo/config")):
            return tomllib.loads(tree.text(path))
        if path.endswith(".json"):
            return mapping(json.loads(tree.text(path)))
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(tree.text(path))
        return {name: dict(parser[name]) for name in parser.sections()}
    except (Unreadable, ValueError, RecursionError, configparser.Error):
        return {}


def may_hold(tree: Tree, path: str, pattern: str) -> bool:
    try:
        return tree.exists(path) and bool(re.search(pattern, tree.text(path)))
    except Unreadable:
        return True


def line_of(text: str, *needles: str) -> int:
    """Return the line of the last needle, each being sought after the one before."""
    at = 0
    for needle in needles:
        at = max(text.find(needle, at), at)
    return text.count("\n", 0, at) + 1
