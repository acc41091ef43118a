"""Fitting the weights in rules/weights/: a choice among candidates and "none of these", by their signs."""

import zlib
from collections import defaultdict
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from claimcheck.linking.weights import Weights
from tests.support import PROJECT

FOLDS = 5
NONE = MappingProxyType({})


class Example(NamedTuple):
    repo: str
    options: list  # the signs of each candidate
    right: list  # the indexes of those that are right; any of them will do
    none_is_right: float  # or how likely the answer would be if none of them were meant
    weight: float = 1.0


def _shared_signs(examples, least_repos):
    """What few repositories show is their habit, and would not travel."""
    repos = defaultdict(set)
    for one in examples:
        for sign in set().union(*one.options):
            repos[sign].add(one.repo)
    return sorted(sign for sign, seen in repos.items() if len(seen) >= least_repos)


def _matrix(examples, names):
    column = {name: at for at, name in enumerate(names)}
    rows = [{column[s] for s in signs if s in column} for one in examples for signs in one.options]
    ends = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter((at for row in rows for at in row), np.int32, ends[-1])
    return sparse.csr_matrix((np.ones(ends[-1]), columns, ends), (len(rows), len(names)))


def fit(examples, *, penalty=1.0, least_repos=4, around=NONE):
    """Return a weight for each sign. The penalty draws it towards 0, or towards its weight in `around`."""
    examples = [one for one in examples if one.options and (one.right or one.none_is_right)]
    names = _shared_signs(examples, least_repos)
    matrix = _matrix(examples, names)
    owner = np.repeat(np.arange(len(examples)), [len(one.options) for one in examples])
    is_right = np.array([at in one.right for one in examples for at in range(len(one.options))])
    none = np.array([one.none_is_right for one in examples], float)
    weight = np.array([one.weight for one in examples])
    start = np.array([around.get(name, 0.0) for name in names])

    def loss_and_slope(values):
        odds = np.exp(np.clip(matrix @ values, -40, 40))
        everything, right = 1 + np.bincount(owner, odds), none + np.bincount(owner, odds * is_right)
        slope = weight[owner] * odds * (1 / everything[owner] - is_right / right[owner])
        moved = values - start
        loss = weight @ np.log(everything / right) + penalty * moved @ moved / 2
        return loss, matrix.T @ slope + penalty * moved

    values = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    named = {**around, **dict(zip(names, values, strict=True))}.items()
    return {name: round(float(value), 2) for name, value in named if abs(value) >= 0.03}


def held_out(examples, **options):
    """Return a function that gives, for a repository, weights that were fitted without any of its owner's."""

    def fold(repo):
        return zlib.crc32(repo.partition("/")[0].encode()) % FOLDS

    fitted = [fit([one for one in examples if fold(one.repo) != at], **options) for at in range(FOLDS)]
    scorers = [Weights(each.items(), {}) for each in fitted]
    return lambda repo: scorers[fold(repo)]


def write(name, about, fitted, thresholds):
    lines = [f"# {line}" for line in about.splitlines()]
    lines += (f"threshold {action} {chance}" for action, chance in thresholds.items())
    lines += (f"{weight:+.2f} {signs}" for signs, weight in sorted(fitted.items()))
    (PROJECT / "rules" / "weights" / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
