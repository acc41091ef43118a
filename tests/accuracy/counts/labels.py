"""The labelled numbers. README.md says where each file comes from."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
GROUPS = ("count", "tests")
STOCKS = ("total", "part")


def _rows(name):
    return [json.loads(line) for line in (HERE / name).read_text(encoding="utf-8").splitlines()]


def fitted_repositories():
    listed = (line.split() for line in (HERE.parent / "repositories.txt").read_text().splitlines())
    return [name for name, use in listed if use == "fitted"]


@cache
def corrections():
    """Return, by repository, the commits in which maintainers corrected a count."""
    found = defaultdict(list)
    for case in _rows("corrections.jsonl"):
        if any(edit["group"] in GROUPS for edit in case["edits"]):
            found[case["repo"]].append(case)
    return found


def place(row):
    return row["repo"], row["commit"], row["path"], row["line"], row["col"]


def sentences():
    """Return what each number is: a total, a part, an example, a measurement and so on."""
    return {place(row): row["label"] for row in _rows("sentences.jsonl")}


def flags():
    """Return the numbers that the link doubted, and what each turned out to be."""
    return {place(row): row for row in _rows("flags.jsonl")}


@cache
def pages():
    """Return, by repository, what each page is at a commit: `living`, a `record`, or some `other` thing."""
    found = defaultdict(dict)
    for row in _rows("pages.jsonl"):
        found[row["repo"]][row["commit"], row["path"]] = row["label"]
    return found


@cache
def standing():
    """Return, by repository, the places that have a label of either kind."""
    found = defaultdict(list)
    for each in sorted({*sentences(), *flags()}):
        found[each[0]].append(each)
    return found


def offers():
    """Return counts in READMEs, each with the counters that are right for it, or right but for a gap."""
    return _rows("offers.jsonl")
