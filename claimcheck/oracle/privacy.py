"""Keeping secrets and home folders out of what gets committed or uploaded."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, quote_plus

import msgspec
import re2
from msgspec import Struct

from claimcheck.config.yaml_nodes import read_yaml
from claimcheck.data import RULES, vocabulary

REDACTED = "[redacted]"
# Anything shorter is a switch, and would be found in innocent text.
_SHORTEST, _SHORTEST_IF_NAMED = 6, 4
_SWITCHES = ("true", "false", "none", "auto", "enabled", "disabled", "default")
_ANYONES_HOME = re.compile(r"(?:\b[a-z]:|(?<![\w.~}]))[/\\](?:home|users)[/\\][^/\\\s:;\"']+", re.I)
_PASSWORD_IN_URL = re.compile(r"://[^/@\s:]{0,200}:([^/@\s]{1,200})@")
# What a shell, a URL, HTML or a string literal makes of anything but a letter or a digit.
_ESCAPED = r"(?:[^a-zA-Z0-9]|(?:%|\\[xu])[0-9a-fA-F]{2,4}|\\[0-7]{3}|\\[nrt]|&#?\w{1,6};)+"
_LONGEST_ESCAPED = 200


class _Rules(Struct, frozen=True):
    secret_name: str
    harmless_names: tuple[str, ...]
    shapes: tuple[str, ...]


@cache
def _rules() -> _Rules:
    path = os.path.join(RULES, "secrets.yaml")
    with open(path, encoding="utf-8") as file:
        return msgspec.convert(read_yaml(path, file.read()).data, _Rules)


def _has_secret_name(name: str) -> bool:
    return bool(re.search(_rules().secret_name, name))


def _may_be_secret(name: str, value: str, is_listed: bool) -> bool:
    """No list of names is complete, so a value is secret unless something shows it to be harmless."""
    if value.lower() in _SWITCHES:
        return False
    if _has_secret_name(name):
        return len(value) >= _SHORTEST_IF_NAMED
    return not (
        is_listed
        or len(value) < _SHORTEST
        or any(re.fullmatch(pattern, name) for pattern in _rules().harmless_names)
        or (os.path.isabs(value) and os.path.exists(value))
        or any(value.lower() in words for words in vocabulary("adapters").values())
    )


def _spellings(value: str) -> Iterator[str]:
    """A program may print a value encoded, or only one line of it, or only the token inside it."""
    data = os.fsencode(value)
    yield data.decode(errors="replace")
    parts = [line.strip() for line in value.splitlines()] + _PASSWORD_IN_URL.findall(value)
    parts += (word for word in re.findall(r"[\w+-]{16,}", value) if re.search(r"\d", word))
    parts += (quote(data, safe=""), quote_plus(data), json.dumps(value)[1:-1], b64encode(data).decode())
    yield from (part for part in parts if len(part) >= _SHORTEST)


def _escaped(value: str) -> str:
    """Return a pattern for the value however it is quoted, if that could differ and is telling."""
    runs = re.findall(r"[a-zA-Z0-9]+", value)
    is_telling = len(runs) > 1 and _SHORTEST <= sum(map(len, runs)) <= _LONGEST_ESCAPED
    return _ESCAPED.join(runs) if is_telling else ""


def _redacted(found: Any) -> bytes:
    kept = found.groups()
    return b"".join([*kept[:1], REDACTED.encode(), *kept[1:]])


class Scrubber:
    """Replaces what may be secret, the repository's location and any home folder.

    The values of `listed` variables are kept, unless their names say that they are secret.
    """

    def __init__(self, root: str, variables: Mapping[str, str], listed: Collection[str] = ()) -> None:
        secrets = [value for name, value in variables.items() if _may_be_secret(name, value, name in listed)]
        home = os.path.expanduser("~").rstrip("/")
        found = {spelling: REDACTED for value in secrets for spelling in _spellings(value)}
        for folder, short in ((home, "~"), (home and os.path.realpath(home), "~"), (root, ".")):
            found |= dict.fromkeys((folder, folder.replace("/", "\\")) if len(folder) > 1 else (), short)
        # The longest go first, since a value that is part of another would leave the rest of that one.
        self._replacements = sorted(found.items(), key=lambda pair: -len(pair[0]))
        patterns = (*filter(None, map(_escaped, secrets)), *_rules().shapes)
        self._patterns = [re2.compile(pattern.encode()) for pattern in patterns]

    def __call__(self, text: str) -> str:
        for old, new in self._replacements:
            if new == REDACTED:
                text = text.replace(old, new)
            elif old in text:
                text = re.sub(rf"(?<![\w.}}]){re.escape(old)}(?![\w.-])", new, text)
        data = _ANYONES_HOME.sub("~", text).encode(errors="replace")
        for pattern in self._patterns:
            data = pattern.sub(_redacted, data)
        return data.decode(errors="replace")


def listed_variables(names: tuple[str, ...], variables: Mapping[str, str], scrub: Scrubber) -> dict[str, str]:
    return {
        name: REDACTED if _has_secret_name(name) else scrub(variables[name])
        for name in names
        if name in variables
    }
