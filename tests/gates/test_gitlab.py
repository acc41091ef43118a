"""GitLab CI, as its documentation describes each keyword."""

import pytest

from claimcheck.evidence.ci.checks import reach_kind
from tests.gate_claims.worlds import outcomes, table
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, answer

FILE = ".gitlab-ci.yml"
REQUEST, MAIN, TOPIC = (
    {"event": "pull_request"},
    {"branch": "main", "event": "push"},
    {"branch": "x", "event": "push"},
)
IN_REQUEST = "if: $CI_PIPELINE_SOURCE == 'merge_request_event'"


@pytest.mark.parametrize(
    ("keys", "when", "expected"),
    [
        ("stage: test", TOPIC, BLOCKS),
        ("stage: test", {"event": "tag"}, BLOCKS),
        ("stage: test", REQUEST | {"every": True}, BLOCKS),
        ("only: [main]", REQUEST, NEVER),
        ("stage: test", {"event": "schedule"}, UNKNOWN),
        ("allow_failure: true", {}, REPORTS),
        ("allow_failure: {exit_codes: 5}", {}, (True, None)),
        ("when: manual", {}, NEVER),
        ("when: manual", {"event": "manual"}, (True, False)),
        ("rules: [when: manual]", {"event": "manual"}, BLOCKS),
        ("when: on_failure", {}, NEVER),
        ("only: [main]", MAIN, BLOCKS),
        ("only: [main]", TOPIC, NEVER),
        ("only: [tags]", {}, NEVER),
        ("only: [merge_requests]", REQUEST, BLOCKS),
        ("only: ['/^ma/']", MAIN, BLOCKS),
        ("only: {variables: [$SECRET]}", {}, UNKNOWN),
        ("except: [main]", MAIN, NEVER),
        ("except: [schedules]", {"event": "schedule"}, NEVER),
        (f"rules: [{IN_REQUEST}]", REQUEST, BLOCKS),
        (f"rules: [{IN_REQUEST}]", MAIN, NEVER),
        (f"rules: [{{{IN_REQUEST}, when: never}}, when: always]", REQUEST | {"every": True}, UNKNOWN),
        (f"rules: [{{{IN_REQUEST}, allow_failure: true}}, if: $CI_COMMIT_BRANCH]", MAIN, BLOCKS),
        (f"rules: [{{{IN_REQUEST}, allow_failure: true}}]", REQUEST, REPORTS),
        (f"rules: [{{{IN_REQUEST}, when: manual}}]", REQUEST, NEVER),
        ("rules: [if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH]", TOPIC, NEVER),
        ("rules: [if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH]", MAIN, BLOCKS),
        ("rules: [if: $CI_COMMIT_TAG =~ /^v/ || ($SECRET && $CI_COMMIT_TAG)]", {}, NEVER),
        ("rules: [if: $SECRET]", {}, UNKNOWN),
        ("rules: [exists: [absent.toml]]", {}, NEVER),
        ("rules: [changes: [docs/*]]", {}, NEVER),
        ("rules: [changes: ['**/*.py']]", {}, BLOCKS),
        ("rules: [changes: ['**/*.py']]", {"every": True}, UNKNOWN),
        ("image: python:3.12-slim", {"system": "linux", "toolchain": ("python", "3.12")}, BLOCKS),
        ("extends: .absent", {}, UNKNOWN),
    ],
)
def test_when_a_job_runs(repo, keys, when, expected):
    assert answer(repo, {FILE: f"unit:\n  script: pytest\n  {keys}\n", "a.py": ""}, **when) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".hidden: {script: pytest}", NEVER),
        (".soft: {allow_failure: true}\n.t: {extends: .soft, script: pytest}\na: {extends: .t}", REPORTS),
        (".t: {script: pytest}\na: {extends: .t, script: ruff check}", NEVER),
        (".t: {script: [pytest]}\na: {script: [!reference [.t, script], ls]}", BLOCKS),
        ("default: {before_script: pytest}\na: {script: ls}", BLOCKS),
        ("default: {before_script: pytest}\na: {script: ls, inherit: {default: false}}", NEVER),
        ("a: {script: ls, after_script: pytest}", REPORTS),
        ("a: {script: [pytest | tee log]}", BLOCKS),
        ("a: {script: [pytest || true]}", REPORTS),
        ("variables: {RUN: pytest}\na: {script: $RUN}", BLOCKS),
        ("include: /ci/more.yml", BLOCKS),
        ("include: [local: ci/*.yml]\nmore: {allow_failure: true}", REPORTS),
        ("include: [{project: a/b, file: c.yml}]", UNKNOWN),
        ("include: .gitlab-ci.yml\na: {extends: a}", NEVER),
        ("a: {trigger: other/project}", UNKNOWN),
        ("workflow: {rules: [if: $CI_COMMIT_TAG]}\na: {script: pytest}", NEVER),
        ("variables: {RUN: pytest}\na: {script: $RUN, inherit: {variables: [OTHER]}}", NEVER),
        ("variables: {ON_: 'n'}\na: {script: pytest, rules: [if: $ON_ == 'y']}", NEVER),
        (
            "variables: {GO: 'n'}\nworkflow: {rules: [variables: {GO: 'y'}]}\n"
            "a: {script: pytest, rules: [if: $GO == 'y']}",
            UNKNOWN,
        ),
        ("a: {script: ls, when: manual}\nb: {script: pytest, needs: [a]}", UNKNOWN),
        ("a: {script: ls, stage: build, when: manual}\nb: {script: pytest}", BLOCKS),
        ("a: {script: ls, stage: build, when: manual, allow_failure: false}\nb: {script: pytest}", NEVER),
        ("a: {script: ls, stage: build, rules: [when: manual]}\nb: {script: pytest}", NEVER),
        ("a: {script: ls, stage: build, rules: [when: manual]}\nb: {script: pytest, needs: []}", BLOCKS),
        ("a: {script: ls, stage: deploy, rules: [when: manual]}\nb: {script: pytest}", BLOCKS),
        ("a: {script: ls, rules: [when: manual]}\nb: {script: pytest}", BLOCKS),
        ("a: {script: ls}\nb: {script: pytest, needs: [job: a]}", BLOCKS),
        (".t: &t {script: pytest}\na: {<<: *t, allow_failure: true}", REPORTS),
        (
            ".x: {allow_failure: true}\n.y: {allow_failure: false}\na: {extends: [.x, .y], script: pytest}",
            BLOCKS,
        ),
        (".r: {rules: [if: $CI_COMMIT_TAG]}\na: {script: pytest, rules: [!reference [.r, rules]]}", NEVER),
        ("a: {script: pytest, when: delayed, start_in: 1 hour}", BLOCKS),
        ("a: [", UNKNOWN),
    ],
)
def test_how_jobs_are_put_together(repo, text, expected):
    assert answer(repo, {FILE: text, "ci/more.yml": "more: {script: pytest}"}) == expected


def test_workflow_rules_bring_plain_jobs_into_merge_requests(repo):
    text = f"workflow: {{rules: [{IN_REQUEST}]}}\na: {{script: pytest}}"
    assert answer(repo, {FILE: text}, every=True, **REQUEST) == BLOCKS


@pytest.mark.parametrize(("version", "expected"), [("3.10", BLOCKS), ("3.12", BLOCKS), ("3.11", NEVER)])
def test_a_matrix_reaches_the_image(repo, version, expected):
    text = "a: {image: 'python:$V', parallel: {matrix: [V: [3.10, '3.12']]}, script: pytest}"
    assert answer(repo, {FILE: text}, toolchain=("python", version)) == expected


def test_a_command_is_found_at_its_own_line(repo):
    text = "a:\n before_script:\n  - cd lib\n script:\n  - |\n   ls\n   ls\n  # now\n  - pytest\n"
    with repo.write({FILE: text}).tree() as tree:
        (command,) = reach_kind(tree, "tests").commands
    assert (command.where.line, command.cwd) == (9, "/@repo/lib")


@pytest.mark.parametrize("value", ["3", "[]", "[1, {a: b}]", "{a: [1]}", "null", "'(('", "true"])
def test_values_of_the_wrong_type_never_crash(repo, value):
    keys = [
        "rules",
        "only",
        "except",
        "when",
        "allow_failure",
        "extends",
        "image",
        "tags",
        "variables",
        "parallel",
        "script",
        "inherit",
    ]
    rule = ", ".join(f"{key}: {value}" for key in ("if", "changes", "exists", "when", "allow_failure"))
    jobs = "".join(f"{key}_job: {{script: ls, {key}: {value}}}\n" for key in keys)
    top = "".join(f"{key}: {value}\n" for key in ("workflow", "default", "variables", "include"))
    text = f"{top}{jobs}r: {{rules: [{{{rule}}}], parallel: {{matrix: {value}}}, script: ls}}"
    assert answer(repo, {FILE: text}) in (NEVER, UNKNOWN)


PROJECT = """\
    .python: {image: "python:$V"}
    unit:
      extends: .python
      parallel: {matrix: [V: ["3.12", "3.13"]]}
      script: pytest
    types:
      script: mypy src
      allow_failure: true
    bundle freshness:
      script: [./bundle.sh, git diff --exit-code]
    notes:
      script: ./notes.sh
      only: [tags]
"""


def test_sentences_are_held_against_it(repo):
    expected = table("""
        supported: The tests run on every merge request.
        supported: GitLab CI runs the tests on Python 3.12 and 3.13.
        supported: CI fails if the bundle is out of date.
        flagged: CI runs the tests on Python 3.11.
        flagged: Type errors block merging.
        flagged: The `types` job fails the pipeline.
        flagged: `notes.sh` runs on every merge request.
    """)
    repo.write(
        {FILE: PROJECT, "bundle.sh": "#!/bin/sh\nesbuild app.js\n", "notes.sh": "#!/bin/sh\ngit log\n"}
    )
    assert outcomes(repo, expected) == expected
