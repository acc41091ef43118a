"""Notes on checks that cannot fail, and silence where that is meant."""

import pytest

from tests.gates.workflows import WORKFLOW, running, workflow

FLOOR = "[tool.coverage.report]\nfail_under = 85\n"
SNAPSHOT = {"src/__snapshots__/a.test.js.snap": "exports[`a 1`] = `1`;\n"}
SYSTEMS = "strategy:\n      matrix:\n        os: [ubuntu-latest, windows-latest]"


def notes(repo, files):
    repo.commit(files)
    findings = repo.run("check", "--format", "json").json["findings"]
    assert all(each["severity"] == "note" for each in findings)
    return [
        f"{each['path'].rpartition('/')[2]}:{each['line']}"
        for each in findings
        if each["rule"] == "cannot-fail"
    ]


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        (running("pytest || true"), {}, "ci.yml:7"),
        (running("pytest | tee log"), {}, "ci.yml:7"),
        (running("mix credo || true"), {}, "ci.yml:7"),
        (running("hadolint --no-fail Dockerfile"), {}, "ci.yml:7"),
        (running("stylua ."), {}, "ci.yml:7"),
        (running("pytest --snapshot-update"), {}, "ci.yml:7"),
        (running("cargo insta test --accept"), {}, "ci.yml:7"),
        (running("sh test.sh"), {"test.sh": "#!/bin/sh\npytest\necho done\n"}, "test.sh:2"),
        (running("vitest run --update"), {}, "ci.yml:7"),
        (running("INSTA_UPDATE=always cargo test"), {}, "ci.yml:7"),
        (running("npx playwright test --ignore-snapshots"), {}, "ci.yml:7"),
        (workflow("- run: mypy .\n  continue-on-error: true"), {}, "ci.yml:8"),
        (
            running("make check"),
            {"Makefile": "check: unit\nunit:\n\tgo test ./... | tee log\n"},
            "Makefile:3",
        ),
        (running("npm test"), {"package.json": '{"scripts": {\n  "test": "jest -u"}}'}, "package.json:2"),
        (workflow("- name: Formatting\n  run: cargo fmt --all"), {}, "ci.yml:8"),
        (running("pytest", job=SYSTEMS), {}, "ci.yml:7"),
        (running("pytest"), {"pyproject.toml": FLOOR}, "pyproject.toml:2"),
        (running("pytest --cov"), {"pyproject.toml": FLOOR, ".coveragerc": "[run]\n"}, "pyproject.toml:2"),
        (running("pytest --cov"), {"pyproject.toml": FLOOR.replace("report", "run")}, "pyproject.toml:2"),
        (
            running("vitest run --coverage"),
            {"vitest.config.js": "coverage: {\nthresholds: { global: { lines: 80 } }}"},
            "vitest.config.js:2",
        ),
        (
            running("jest"),
            SNAPSHOT | {"src/a.test.js": "test.skip('a', () => expect(1).toMatchSnapshot());\n"},
            "a.test.js:1",
        ),
        ("", {".gitlab-ci.yml": "unit:\n  script: pytest\n  allow_failure: true\n"}, ".gitlab-ci.yml:3"),
    ],
)
def test_a_check_that_cannot_fail_is_a_note_at_its_cause(repo, text, files, expected):
    assert notes(repo, files | ({WORKFLOW: text} if text else {})) == [expected]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (workflow("- run: pytest | tee log\n  shell: bash"), {}),
        (workflow("- name: Types (advisory)\n  run: mypy . || true"), {}),
        (workflow("- run: mypy .\n  # until the stubs are there\n  continue-on-error: true"), {}),
        (running("flake8 --select E9\nflake8 --exit-zero"), {}),
        (running("npm audit || true"), {}),
        (workflow("- name: Format\n  run: diff -u <(echo -n) <(go fmt ./...)"), {}),
        (running("pytest || true", on="workflow_dispatch"), {}),
        (workflow("- run: pytest --junitxml=out.xml || true\n- run: python judge.py out.xml"), {}),
        (workflow("- run: pytest || true\n- uses: dorny/test-reporter@v2"), {}),
        (workflow("- name: Formatting\n  run: cargo fmt\n- run: git diff --exit-code"), {}),
        (workflow("- run: jest -u\n- uses: stefanzweifel/git-auto-commit-action@v5"), {}),
        (running("make generate"), {"Makefile": "generate:\n\tprotoc a.proto\n\tcargo fmt\n"}),
        (running("pytest", job=SYSTEMS, system="${{ matrix.os }}"), {}),
        (running("pytest --cov"), {"pyproject.toml": FLOOR}),
        (running("jest"), {"a.test.js": "export function shared() {}\ndescribe.skip('a', () => {});\n"}),
        (running("pytest\nmystery"), {"pyproject.toml": FLOOR}),
        (running("pytest --cov --cov-config=pyproject.toml"), {"pyproject.toml": FLOOR, ".coveragerc": ""}),
    ],
)
def test_nothing_is_said_where_it_can_fail_or_is_not_meant_to(repo, text, files):
    assert notes(repo, files | {WORKFLOW: text}) == []


def test_a_server_in_the_background_is_no_check(repo):
    script = "#!/bin/sh\nset -e\npython3 tests/stub.py &\ncurl -f localhost:8000\nkill $! || true\n"
    files = {"tests/e2e.sh": script, "tests/stub.py": "serve()\n", "justfile": "test:\n  sh tests/e2e.sh\n"}
    text = workflow("- run: just test\n- run: mypy . || true")
    assert notes(repo, files | {WORKFLOW: text}) == ["ci.yml:8"]
