"""Fitted weights, from rules/weights/: what each sign adds to the case for a candidate.

A line there is a number and a sign. A candidate's score is the sum of the lines that hold of it, and "none of
these" always scores 0.
"""

import math
import os
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat

from claimcheck.data import RULES


class Weights:
    def __init__(self, lines: Iterable[tuple[str, float]], thresholds: dict[str, float]) -> None:
        self.thresholds = thresholds
        self.by_sign = dict(lines)

    def score(self, signs: Iterable[str]) -> float:
        return sum(map(self.by_sign.get, signs, repeat(0.0)))


@cache
def weights(name: str) -> Weights:
    lines, thresholds = [], {}
    with open(os.path.join(RULES, "weights", f"{name}.txt"), encoding="utf-8") as file:
        for line in file:
            head, _, rest = line.strip().partition(" ")
            if head.startswith(("+", "-")):
                lines.append((rest, float(head)))
            elif head == "threshold":
                action, _, chance = rest.partition(" ")
                thresholds[action] = float(chance)
    return Weights(lines, thresholds)


def band(value: float, limits: tuple[float, ...]) -> str:
    """Name the range that a value falls in, for a sign."""
    at = bisect_right(limits, value)
    return f"from {limits[at - 1]:g}" if at else f"below {limits[0]:g}"


def chances(scores: Sequence[float]) -> list[float]:
    """Return each candidate's probability. What they leave of 1 is that of "none of these"."""
    top = max((0.0, *scores))
    odds = [math.exp(score - top) for score in scores]
    total = math.exp(-top) + sum(odds)
    return [each / total for each in odds]
