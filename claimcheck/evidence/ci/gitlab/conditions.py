"""GitLab's `if:` expressions. A variable that no file sets may be set in the project's settings."""

import re

from claimcheck.evidence.ci.facts import all_of, negated, one_of
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.patterns import try_linear

Variables = dict[str, str | None]  # None if it is surely not set

_TOKEN = re.compile(
    r"\"[^\"]*+\"|'[^']*+'|/(?:[^/\\]|\\.){1,1000}+/\w*+|\$\{?\w++\}?|[=!][=~]|&&|\|\||\w++|\S"
)
_MAX_TOKENS = 200


def holds(condition: str, variables: Variables) -> bool | None:
    tokens = _TOKEN.findall(condition)[::-1]
    try:
        answer = _either(tokens, variables) if len(tokens) < _MAX_TOKENS else None
    except IndexError:
        return None
    return None if tokens else answer


def _take(tokens: list[str], *wanted: str) -> str:
    return tokens.pop() if tokens and tokens[-1] in wanted else ""


def _either(tokens: list[str], variables: Variables) -> bool | None:
    answer = _both(tokens, variables)
    while _take(tokens, "||"):
        answer = one_of(answer, _both(tokens, variables))
    return answer


def _both(tokens: list[str], variables: Variables) -> bool | None:
    answer = _comparison(tokens, variables)
    while _take(tokens, "&&"):
        answer = all_of(answer, _comparison(tokens, variables))
    return answer


def _comparison(tokens: list[str], variables: Variables) -> bool | None:
    if _take(tokens, "!"):
        return negated(_comparison(tokens, variables))
    if _take(tokens, "("):
        answer = _either(tokens, variables)
        return answer if _take(tokens, ")") else None
    left = _operand(tokens.pop(), variables)
    if not (test := _take(tokens, "==", "!=", "=~", "!~")):
        return None if left == UNKNOWN else bool(left)
    right = _operand(tokens.pop(), variables)
    answer = matches(right or "", left or "") if test[1] == "~" else _equal(left, right)
    return answer if test[0] == "=" else negated(answer)


def _operand(token: str, variables: Variables) -> str | None:
    if token[0] == "$":
        return variables.get(token.strip("${}"), UNKNOWN)
    return None if token == "null" else token[1:-1] if token[0] in "\"'" else token


def _equal(left: str | None, right: str | None) -> bool | None:
    if UNKNOWN in (left, right):
        return None
    return (None if left and right else False) if UNKNOWN in f"{left}{right}" else left == right


def matches(pattern: str, text: str) -> bool | None:
    """GitLab's patterns are RE2's."""
    source, slash, flags = pattern[1:].rpartition("/")
    if UNKNOWN in pattern + text or not slash:
        return None
    compiled = try_linear(source.encode(errors="replace"), case_sensitive="i" not in flags)
    return None if compiled is None else compiled.search(text.encode(errors="replace")) is not None
