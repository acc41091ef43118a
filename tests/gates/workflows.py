"""Small workflows, and the answers that questions about them get."""

import json
import textwrap

from claimcheck.evidence import ci
from claimcheck.evidence.ci.checks import reach_kind
from claimcheck.model.when import When

WORKFLOW = ".github/workflows/ci.yml"
BLOCKS, REPORTS, NEVER, UNKNOWN = (True, True), (True, False), (False, False), (None, None)
SCRIPT = {"check.sh": "#!/bin/sh\nbuild/tool\n", "a.sh": "", "other.sh": ""}


def workflow(steps, on="pull_request", job="", system="ubuntu-latest"):
    steps = textwrap.indent(textwrap.dedent(steps), " " * 6)
    return f"on: {on}\njobs:\n  main:\n    runs-on: {system}\n    {job}\n    steps:\n{steps}\n"


def running(text, **more):
    return workflow(f"- run: {json.dumps(text)}", **more)


def answer(repo, files, question=reach_kind, about=("tests",), **when):
    with repo.write(files).tree() as tree:
        found = ci.ask(tree, question(tree, *about), When(**when))
    return found.runs.value, found.blocks.value


def ask(repo, text, files=(), question=ci.reach_path, about=("check.sh",)):
    with repo.write({WORKFLOW: text} | SCRIPT | dict(files)).tree(cache=True) as tree:
        answer = question(tree, *about)
    with repo.tree(cache=True) as tree:
        assert question(tree, *about) == answer
    return answer.runs.value, answer.blocks.value
