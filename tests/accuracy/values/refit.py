"""Fit the weights for values: `python -m tests.accuracy.values.refit`, with clones under FIELD_REPOS.

rules/weights/values.txt says whether a number in the code is what a claim states. Its labels are free: most
stated values are true, so a number that is meant agrees, and any other does so by chance. No history is read.

rules/weights/value-flags.txt says whether a claim is stale, given a number that once agreed with it. Its
labels are in flags.txt (model-labelled, at the heads of repositories) and corrections.jsonl (maintainers'
own). It has no sign of how long ago the number moved, which in a correction is always one commit.

rules/weights/value-echoes.txt says the same of any number that has changed from the stated one, from
echoes.txt and echoed.jsonl.

Name `links`, `flags` or `echoes` to write just those. A repository without a clone is passed over.
"""

import json
import random
import sys
from collections import Counter
from functools import cache, partial
from itertools import islice
from pathlib import Path

from claimcheck import prose
from claimcheck.errors import ClaimcheckError
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.kinds.value.comparison import compare
from claimcheck.kinds.value.echoes import echoes
from claimcheck.kinds.value.options import options
from claimcheck.kinds.value.past import origin_of
from claimcheck.kinds.value.suspicion import suspects
from claimcheck.linking.weights import weights
from claimcheck.reader.documents import document, documents
from tests.accuracy.counts.trees import clone, folder_of
from tests.accuracy.fitting import Example, fit, write

HERE = Path(__file__).parent
WRITTEN = "Written by `python -m tests.accuracy.values.refit`."
MOST_DOCUMENTS, MOST_SOURCES, MOST_CLAIMS = 30, 25, 45  # of one repository
POOL = 1500  # numbers by which chance agreement is estimated
CORRECTION = 0.7  # what one counts for beside a labelled flag, since they are all true


def _some(things, most):
    return random.Random(0).sample(things, min(most, len(things)))


def _is_cloned(name):
    return folder_of(name).exists()


def _claims(tree, path):
    try:
        return [one for one in document(tree, path).claims if isinstance(one, ValueClaim)]
    except ClaimcheckError:
        return []


def _links(name, commit):
    with clone(name) as cloned:
        tree = cloned.at(commit)
        paths = documents(tree)
        pages = sorted(filter(prose.is_document, paths), key=lambda path: path.count("/"))[:MOST_DOCUMENTS]
        pages += _some([path for path in paths if not prose.is_document(path)], MOST_SOURCES)
        claims = [one for path in pages for one in _claims(tree, path) if one.stance == "current"]
        return [(name, claim, one) for claim in _some(claims, MOST_CLAIMS) for one in options(tree, claim)]


def fit_links():
    listed = (line.split() for line in (HERE / "repositories.txt").read_text().splitlines())
    rows = [row for name, commit in listed if _is_cloned(name) for row in _links(name, commit)]
    rows = [row for row in rows if row[2].actual is not None]
    pool = _some([one.setting for *_, one in rows], POOL)

    @cache
    def chance(claim):
        alike = [found for one in pool if (found := compare(claim, one)) and found.actual is not None]
        return (sum(one.agrees for one in alike) + 1) / (len(alike) + 2)

    examples = [
        Example(name, [one.signs], [0], chance(claim)) if one.agrees else Example(name, [one.signs], [], 1)
        for name, claim, one in rows
    ]
    about = f"Whether a number in the code is what a claim states. {WRITTEN}"
    write("values", about, fit(examples, penalty=3, least_repos=6), {"offer": 0.2, "support": 0.5})
    weights.cache_clear()


def _suspects(tree, claim):
    wrote = origin_of(tree, claim.place, claim.written).commit
    return suspects(tree, claim, options(tree, claim), lambda: wrote)


def _echoes(tree, claim):
    return echoes(tree, claim, partial(origin_of, tree, claim.place, claim.written))


def _signs_at(find, tree, path, line, column):
    claims = (one for one in _claims(tree, path) if (one.place.line, one.place.column) == (line, column))
    return [one.signs for claim in islice(claims, 1) for one in find(tree, claim)]


def labelled(name, find):
    by_tree = {}
    for row in (HERE / name).read_text().splitlines():
        repo, commit, *rest = row.split("\t")
        if _is_cloned(repo):
            by_tree.setdefault((repo, commit), []).append(rest)
    for (repo, commit), rows in by_tree.items():
        with clone(repo) as cloned:
            tree = cloned.at(commit)
            for path, line, column, label in rows:
                found, is_stale = _signs_at(find, tree, path, int(line), int(column)), label == "stale"
                yield Example(repo, found, range(len(found) * is_stale), not is_stale, len(rows) ** -0.5)


def corrected(name, find):
    cases = list(map(json.loads, (HERE / name).read_text().splitlines()))
    sizes = Counter(case["repo"] for case in cases)
    for case in (one for one in cases if _is_cloned(one["repo"])):
        with clone(case["repo"]) as cloned:
            _, forgotten = cloned.corrected_and_forgotten(case)
            edit = case["edits"][0]
            found = _signs_at(find, forgotten, edit["path"], edit["line"], edit["old_col"])
            yield Example(case["repo"], found, range(len(found)), 0, CORRECTION * sizes[case["repo"]] ** -0.5)


def fit_flags():
    examples = [*labelled("flags.txt", _suspects), *corrected("corrections.jsonl", _suspects)]
    about = f"Whether a claim is stale, given a number that once agreed with it. {WRITTEN}"
    write("value-flags", about, fit(examples, penalty=1), {"offer": 0.3, "warn": 0.75})


def fit_echoes():
    examples = [*labelled("echoes.txt", _echoes), *corrected("echoed.jsonl", _echoes)]
    about = f"Whether a claim is stale, given any number that has changed from it. {WRITTEN}"
    write("value-echoes", about, fit(examples, penalty=1), {"warn": 0.8})


if __name__ == "__main__":
    steps = {"links": fit_links, "flags": fit_flags, "echoes": fit_echoes}
    for step in sys.argv[1:] or steps:
        steps[step]()
