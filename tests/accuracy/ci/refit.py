"""Fit rules/weights/ties.txt: python -m tests.accuracy.ci.refit tests/accuracy/ci/ties.jsonl CLONES.

A row gives a claim's offset, a checksum of the words that were looked up, the step that shared most of them,
and whether the sentence tells of that step.
"""

import zlib
from contextlib import suppress
from unittest.mock import patch

from claimcheck.errors import Unreadable
from claimcheck.kinds.gate import binding, steps, ties
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.linking.weights import chances
from claimcheck.model.ci import step_of
from claimcheck.reader.documents import document
from claimcheck.tree.repository import Repository
from tests.accuracy import fitting
from tests.accuracy.ci.score import arguments, scratch

PENALTY = 4
THRESHOLD = 0.65
TITLE = "Whether a sentence tells of a step. Written by `python -m tests.accuracy.ci.refit`."


def signs_of(tree, row):
    """With no step ever taken, every one of the claim's look-ups is made."""
    seen = {}

    def refuse(tree, query, host):
        for tie in reversed(ties.candidates(tree, query, host)):
            step = step_of(tie.rows[0].chain)
            seen[zlib.crc32(" ".join(sorted(query.said)).encode()), f"{step.path}:{step.line}"] = tie.signs
        return []

    with (
        patch.object(steps, "ties", refuse),
        patch.object(binding, "after_changes", lambda _, bound, __: bound),
    ):
        for claim in document(tree, row["path"]).claims:
            if isinstance(claim, GateClaim) and claim.place.start == row["start"]:
                binding.bind(tree, claim)
    return seen.get((row["words"], row["step"]))


def examples(args):
    for (repo, commit), rows in args.cases.items():
        with scratch(args.clones, repo, commit) as folder, Repository(folder, cache=False) as repository:
            tree = repository.index()
            for row in rows:
                with suppress(Unreadable):
                    if signs := signs_of(tree, row):
                        yield fitting.Example(repo, [signs], [0] * row["right"], float(not row["right"]))


def refit(found):
    scorer = fitting.held_out(found, penalty=PENALTY)
    taken = [one for one in found if chances([scorer(one.repo).score(one.options[0])])[0] >= THRESHOLD]
    right, possible = (sum(bool(one.right) for one in each) for each in (taken, found))
    print(f"held out by owner: {right} right of {len(taken)} taken, and of {possible} that were to be had")
    fitting.write("ties", TITLE, fitting.fit(found, penalty=PENALTY), {"tie": THRESHOLD})


if __name__ == "__main__":
    refit(list(examples(arguments(__doc__))))
