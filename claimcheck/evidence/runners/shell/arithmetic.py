"""Shell arithmetic, by precedence climbing."""

from __future__ import annotations

import re
from typing import Any

from claimcheck.evidence.runners.engine import events
from claimcheck.evidence.runners.engine.machine import Machine
from claimcheck.evidence.runners.engine.numbers import calculate
from claimcheck.evidence.runners.engine.symbols import is_known, is_symbol
from claimcheck.evidence.runners.shell.variables import Variables, scalar

_TOKEN = re.compile(
    r"[A-Za-z_]\w*(?:\[[^\]]*\])?|\d[\w#.]*|\.\d+|\+\+|--|\*\*|&&|\|\||<<|>>|[-+*/%|&^<>=!]=|\S"
)
_LEVELS = [",", "= += -= *= /= %= |= &= ^=", "?", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>"]
_LEVELS += ["+ -", "* / %", "**"]
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_ASSIGNING = 1


def as_number(variables: Variables, text: str) -> Any:
    """Return a number, a symbol, or None for text that is neither."""
    text = text.strip()
    if re.fullmatch(r"[-+]?\d{1,18}", text):
        return int(text)
    if is_known(text):
        return None
    real = variables.m.symbols.revealed_text(text).strip()
    if is_known(real):
        return as_number(variables, real)
    return text if is_symbol(text) else variables.m.symbols.derive("number", text)


def is_fraction(m: Machine, value: Any) -> bool:
    """Whether a figure is no whole number this time. That can depend on the version of what printed it."""
    symbol = m.symbols.get(value)
    return bool(symbol and symbol.fractional and symbol.size) and m.guess("is a fraction", value)


def evaluate(variables: Variables, text: str, *, whole: bool = True) -> Any:
    """Without `whole`, as for bc, there are fractions."""
    if text.isdecimal() and len(text) < 19:
        return int(text)
    expression = _Expression(variables, _TOKEN.findall(text), whole)
    value = expression.read(0, True) if expression.tokens else 0
    if expression.tokens:
        raise variables.m.stuck("this arithmetic is not followed")
    return value


def is_true(variables: Variables, value: Any) -> bool:
    return events.order(variables.m, "!=", value, 0)


class _Expression:
    def __init__(self, variables: Variables, tokens: list[str], whole: bool) -> None:
        self.variables = variables
        self.m = variables.m
        self.tokens = tokens[::-1]
        self.whole = whole

    def _next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _take(self) -> str:
        if not self.tokens:
            raise self.m.stuck("this arithmetic is not followed")
        return self.tokens.pop()

    def _place(self, target: str) -> tuple[str, str]:
        name, _, index = target.removesuffix("]").partition("[")
        if index and not isinstance(self.variables.get(name), dict):
            index = str(evaluate(self.variables, index))
        return name, index

    def _load(self, target: str) -> Any:
        name, index = self._place(target)
        value = self.variables.get(name, "0")
        text = (self.variables.member(value, index) if index else scalar(value)) or "0"
        number = as_number(self.variables, text)
        return self.m.symbols.derive("number", text) if number is None else number

    def _store(self, target: str, value: Any) -> None:
        name, index = self._place(target)
        if index:
            self.variables.set_member(name, index, str(value))
        else:
            self.variables.set(name, str(value))

    def _apply(self, sign: str, one: Any, other: Any) -> Any:
        if self.whole and (is_fraction(self.m, one) or is_fraction(self.m, other)):
            raise self.m.stuck("this needs a whole number, and ImageMagick may print another kind")
        if sign in events.ORDER:
            return int(events.order(self.m, sign, one, other))
        if self.whole and sign == "/" and isinstance(one, int) and isinstance(other, int) and other:
            return int(one / other)
        value = calculate(self.m, sign, one, other, of_tallies=self.whole)
        return int(value) if self.whole and isinstance(value, float) else value

    def read(self, level: int, live: bool) -> Any:
        """An operand that is not `live` is only skipped."""
        target = self._next()
        value = self._operand(live)
        while _PRECEDENCE.get(self._next(), -1) >= level:
            sign = self._take()
            own = _PRECEDENCE[sign]
            if sign == "?":
                chosen = live and is_true(self.variables, value)
                first = self.read(0, chosen)
                self._take()
                second = self.read(own, live and not chosen)
                value = first if chosen else second
            elif sign in ("&&", "||"):
                left = live and is_true(self.variables, value)
                needed = live and left == (sign == "&&")
                right = self.read(own + 1, needed)
                value = int(is_true(self.variables, right) if needed else left)
            else:
                right = self.read(own + (own != _ASSIGNING), live)
                if sign in ",=" or not live:
                    value = right
                else:
                    value = self._apply(sign[:-1] if own == _ASSIGNING else sign, value, right)
                if own == _ASSIGNING and live:
                    self._store(target, value)
        return value

    def _operand(self, live: bool) -> Any:
        token = self._take()
        if token == "(":
            value = self.read(0, live)
            self._take()
            return value
        if token in ("++", "--"):
            return self._step(self._take(), token, live)[1]
        if token in ("!", "-", "+"):
            value = self._operand(live)
            return (
                int(live and not is_true(self.variables, value))
                if token == "!"
                else self._apply(token, 0, value)
            )
        if token[0].isalpha() or token[0] == "_":
            return (
                self._step(token, self._take(), live)[0]
                if self._next() in ("++", "--")
                else self._load(token)
            )
        if re.fullmatch(r"\d{0,18}\.\d{1,18}", token) and not self.whole:
            return float(token)
        number = as_number(self.variables, token.removeprefix("10#"))
        if number is None:
            raise self.m.stuck("this arithmetic is not followed")
        return number

    def _step(self, target: str, sign: str, live: bool) -> tuple[Any, Any]:
        before = self._load(target)
        after = self._apply(sign[0], before, 1)
        if live:
            self._store(target, after)
        return before, after
