"""Fit rules/weights/values.txt: `python -m tests.accuracy.values.refit`, with clones under FIELD_REPOS.

The labels are free. Most stated values are true, so the setting that is meant is one that has the stated
value, unless none is meant and the agreement is chance. How likely that is follows from how often other
repositories state the same value. No history is read, so nothing is learnt from a number's age.
"""

import math
import random
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from claimcheck import prose
from claimcheck.errors import ClaimcheckError
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.options import agreeing_factor, options
from claimcheck.kinds.value.signs import rarity
from claimcheck.linking.weights import Weights
from claimcheck.model.units import measure_of
from claimcheck.reader.documents import document, documents
from tests.accuracy.counts.trees import clone
from tests.accuracy.fitting import Example, fit, write

ABOUT = "Whether a default or a limit is about a setting. Written by `python -m tests.accuracy.values.refit`."
THRESHOLDS = {"offer": 0.5, "support": 0.9, "warn": 0.85}
MOST_DOCUMENTS, MOST_SOURCES, MOST_CLAIMS = 40, 40, 40  # of one repository
LEAST_REPOSITORIES = 8  # that state a value, for it to have a weight of its own


def _some(things, most):
    return random.Random(0).sample(things, min(most, len(things)))


def _claims(tree):
    paths = documents(tree)
    pages = sorted(filter(prose.is_document, paths), key=lambda path: path.count("/"))[:MOST_DOCUMENTS]
    for path in pages + _some([path for path in paths if not prose.is_document(path)], MOST_SOURCES):
        try:
            found = document(tree, path).claims
        except ClaimcheckError:
            continue
        yield from (
            one
            for one in found
            if isinstance(one, ValueClaim) and one.stance == "current" and not one.is_version
        )


def gathered(name, commit):
    """Return some of a repository's claims, each with the settings of known value that it may be about."""
    with clone(name) as cloned:
        tree = cloned.at(commit)
        claims = _some(list(_claims(tree)), MOST_CLAIMS)
        return [
            (name, claim, [one for one in options(tree, claim) if one.setting.value is not None])
            for claim in claims
        ]


def surprises(rows):
    """Weigh each value by the logarithm of how seldom other repositories state it."""
    stated = Counter((name, measure_of(claim.unit), *rarity(claim)) for name, claim, _ in rows)
    totals = Counter(measure for _, measure, _, _ in stated.elements())
    claims = Counter(value for *_, value in stated.elements())
    repositories = Counter(value for *_, value in stated)
    rare, common = defaultdict(list), {}
    for (_, measure, digits, value), own in sorted(stated.items()):
        if repositories[value] < LEAST_REPOSITORIES:
            rare[digits].append((claims[value] - own + 0.5) / totals[measure])
        else:
            common[value] = digits, claims[value] / totals[measure]
    found = {digits: -math.log(mean(shares)) for digits, shares in rare.items()}
    return found | {
        value: -math.log(share) - found.get(digits, 0) for value, (digits, share) in common.items()
    }


def examples(rows, by_value):
    scorer = Weights(by_value.items(), {})
    for name, claim, known in rows:
        right = [
            at for at, one in enumerate(known) if agreeing_factor(claim, one.setting.value, one.setting.unit)
        ]
        yield Example(name, [one.signs for one in known], right, math.exp(-scorer.score(rarity(claim))))


def refit(rows):
    by_value = surprises(rows)
    write(
        "values",
        ABOUT,
        fit(list(examples(rows, by_value)), penalty=2.0, least_repos=6) | by_value,
        THRESHOLDS,
    )


def repositories():
    return [line.split() for line in (Path(__file__).parent / "repositories.txt").read_text().splitlines()]


if __name__ == "__main__":
    refit([row for name, commit in repositories() for row in gathered(name, commit)])
