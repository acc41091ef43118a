"""How many of the labelled golden suites are found: `python -m tests.accuracy.corpora.measure FILE`.

The files beside this one are model-labelled, from file listings. Each was measured once and then used to
mend the conventions, so none gives a figure for unseen projects any longer. On first sight, third.jsonl gave
24 of 28, with none invented.
Clones are looked for under FIELD_REPOS.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from claimcheck.inventory.suites.discovery import suites
from tests.accuracy.counts.trees import clone

FEWEST = 5  # a smaller set need not be found, and is no invention if it is
MOST = 0.9


def measure(tree, labels, totals):
    found = {suite.name: set(suite.references) for suite in suites(tree)}
    labelled = {label["references"]: set(tree.glob(label["references"])) for label in labels}
    everything = set().union(*labelled.values())
    real = {name: files for name, files in found.items() if len(files & everything) >= MOST * len(files)}
    for name in found.keys() - real.keys():
        totals["not labelled"] += 1
        print(f"  not labelled: {name} ({len(found[name])} files)")
    for glob, files in labelled.items():
        if len(files) >= FEWEST:
            is_found = len(files & set().union(*real.values())) >= MOST * len(files)
            is_exact = files in real.values()
            totals.update({"labelled": 1, "found": is_found, "exactly": is_exact})
            if not is_exact:
                print(f"  {'divided otherwise' if is_found else 'missed'}: {glob} ({len(files)} files)")


def main():
    projects, totals = defaultdict(list), Counter()
    for line in Path(sys.argv[1]).read_text().splitlines():
        label = json.loads(line)
        projects[label["repo"], label["commit"]].append(label)
    for (name, commit), labels in projects.items():
        print(name)
        with clone(name) as repository:
            measure(repository.at(commit), labels, totals)
    print(", ".join(f"{name} {totals[name]}" for name in ("labelled", "found", "exactly", "not labelled")))


if __name__ == "__main__":
    main()
