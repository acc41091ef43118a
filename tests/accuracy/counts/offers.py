"""What `pin` offers for the labelled counts of READMEs: `python -m tests.accuracy.counts.offers [--refit]`.

It scores the repositories that are set aside. `--refit` writes rules/weights/count-asked.txt from the others.
"""

import sys
from collections import Counter
from contextlib import suppress
from hashlib import blake2b
from itertools import groupby

import msgspec
from msgspec.structs import replace

from claimcheck.errors import ClaimcheckError
from claimcheck.kinds.count.link import asked
from claimcheck.linking.weights import weights
from claimcheck.pipeline import pin
from claimcheck.pipeline.questions import question_at
from tests.accuracy import fitting
from tests.accuracy.counts import labels
from tests.accuracy.counts.trees import clone, folder_of

PAGE = "README.md"
ABOUT = """Which thing a number counts, once a person asks. These are added to those of count-today.txt.
Fitted by tests/accuracy/counts/offers.py. See docs/pin.md."""


def digest(counter):
    """A counter may quote its page, so a label holds only this."""
    return blake2b(msgspec.json.encode(counter), digest_size=4).hexdigest()


def questions(is_fitted):
    """Yield each row with its tree and its question, which is None where no number is found."""
    fitted = set(labels.fitted_repositories())
    for (name, commit), rows in groupby(labels.offers(), lambda row: (row["repo"], row["commit"])):
        if (name in fitted) == is_fitted and folder_of(name).exists():
            with clone(name) as repository:
                tree = repository.at(commit)
                for row in rows:
                    yield row, tree, row["col"] and question_at(tree, PAGE, row["line"], row["col"])


def example(row, described):
    meant = row["right"] or row["gap"]
    right = [at for at, (option, _) in enumerate(described) if digest(option.counter) in meant]
    return fitting.Example(row["repo"], [signs for _, signs in described], right, 0)


def write(examples):
    usual = weights("count-today").by_sign
    fitted = fitting.fit(examples, penalty=5, around=usual)
    added = {sign: fitted.get(sign, 0) - usual.get(sign, 0) for sign in {*fitted, *usual}}
    fitting.write("count-asked", ABOUT, {sign: more for sign, more in added.items() if abs(more) >= 0.05}, {})


def refit():
    found = ((row, tree, replace(one.claim, place_name="")) for row, tree, one in questions(True) if one)
    write([example(row, asked.described(tree, claim)) for row, tree, claim in found])


def rank(tree, question, meant):
    """Return the number of the first offer that is meant and can be declared; 0 if there is none."""
    for number, one in enumerate(question.assessment.candidates, 1):
        if digest(one.counter) in meant:
            with suppress(ClaimcheckError):
                pin.declaration(tree, question, number)
                return number
    return 0


def score():
    totals = Counter()
    for row, tree, question in questions(False):
        totals["counts"] += 1
        if question:
            first = pin.at_first(tree, question)
            every = pin.with_more(tree, first)
            totals["among the first offers"] += bool(rank(tree, first, row["right"]))
            totals["among all"] += bool(rank(tree, every, row["right"]))
            totals["with a gap if need be"] += bool(rank(tree, every, row["right"] + row["gap"]))
    print(*(f"{name}: {total}" for name, total in totals.items()), sep="\n")


if __name__ == "__main__":
    refit() if "--refit" in sys.argv else score()
