"""Kinds of check, tools and commands as documents spell them."""

import re

import pytest

from claimcheck.evidence import ci
from claimcheck.evidence.ci import tools
from claimcheck.evidence.ci.checks import reach_tool
from claimcheck.evidence.ci.github import actions
from claimcheck.evidence.ci.typed import reach_command, same_checks
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, WORKFLOW, answer, running, workflow

SUITES = dict.fromkeys(["tests/unit/test_a.py", "tests/e2e/test_b.py"], "def test_it(): ...")
PROJECTS = """export default {testDir: './web', projects: [
  {name: 'flows', testDir: './web/flows'},
  {name: 'looks', testDir: './web/looks', use: {viewport: {width: 9}}},
]}"""


def test_the_tables_are_sound():
    known = [tools.named(name) for name in tools.entries("tools")]
    assert {tool.suite for tool in known} <= {"", *tools.entries("suites")}
    for action in actions._known().values():
        program = re.sub(r"\{[^{}=]*=?([^{}]*)\}", r"\1", action.runs).split()
        assert not program or program[0] == "git" or tools.find(tuple(program)), action.name


@pytest.mark.parametrize(
    ("step", "kind", "expected"),
    [
        ("run: ruff check .", "lint", BLOCKS),
        ("run: ruff check .", "format", NEVER),
        ("run: ruff check --exit-zero", "lint", REPORTS),
        ("run: ruff format --check", "format", BLOCKS),
        ("run: ruff format", "format", REPORTS),
        ("run: cargo fmt && git diff --exit-code", "format", BLOCKS),
        ("run: gofmt -l .", "format", (True, False)),
        ('run: test -z "$(gofmt -l .)"', "format", BLOCKS),
        ("run: gofmt -l . | judge", "format", (True, None)),
        ("run: pytest --cov", "coverage", BLOCKS),
        ("uses: psf/black@stable", "format", BLOCKS),
        ("{uses: golangci/golangci-lint-action@v8, with: {install-only: true}}", "lint", NEVER),
        ("{uses: lycheeverse/lychee-action@v2, with: {fail: false}}", "links", REPORTS),
        ("uses: someone/polish@v1", "lint", UNKNOWN),
        ("run: gradle check", "lint", UNKNOWN),
        ("run: python tools/lint_names.py", "lint", BLOCKS),
        ("{name: Lint, run: python tools/names.py}", "lint", UNKNOWN),
        ("run: python tools/names.py", "lint", NEVER),
    ],
)
def test_kinds(repo, step, kind, expected):
    files = {WORKFLOW: workflow(f"- {step}"), "tools/lint_names.py": "", "tools/names.py": ""}
    assert answer(repo, files, about=(kind,)) == expected


@pytest.mark.parametrize(
    ("step", "word", "expected"),
    [
        ("run: pytest", "e2e", BLOCKS),
        ("run: pytest", "full", BLOCKS),
        ("run: pytest", "visual", UNKNOWN),
        ("run: pytest tests/unit", "end-to-end", NEVER),
        ("run: pytest tests/unit", "full", NEVER),
        ("run: pytest --mystery", "full", UNKNOWN),
        ("{name: Unit and e2e tests, run: pytest --ignore tests/e2e}", "e2e", NEVER),
        ("run: npx playwright test", "e2e", BLOCKS),
    ],
)
def test_sorts_of_test(repo, step, word, expected):
    assert answer(repo, SUITES | {WORKFLOW: workflow(f"- {step}")}, about=("tests", (word,))) == expected


@pytest.mark.parametrize(
    ("run", "said", "expected"),
    [
        ("cargo clippy --all-targets -- -D warnings", "cargo clippy -- -D warnings", BLOCKS),
        ("cargo clippy", "cargo clippy -- -D warnings", NEVER),
        ("npm audit --audit-level=low", "npm audit --audit-level=high", UNKNOWN),
        ("cargo test -p wire", "cargo test --workspace", NEVER),
        ("playwright test --project=flows", "npx playwright test --project=looks", NEVER),
        ("playwright test", "npx playwright test --project=looks", BLOCKS),
        ("./gradlew check", "./gradlew test", BLOCKS),
        ("./gradlew check", "./gradlew spotlessCheck", UNKNOWN),
        ("./gradlew assemble", "./gradlew test", NEVER),
        ("mvn verify", "mvn verify -Pslow", UNKNOWN),
        ("ruff check\npytest", "make all", BLOCKS),
        ("pytest", "make all", NEVER),
        ("make -- all", "make all", BLOCKS),
    ],
)
def test_commands_as_documents_spell_them(repo, run, said, expected):
    files = {WORKFLOW: running(run), "gradlew": "#!/bin/sh", "Makefile": "all:\n\truff check\n\tpytest\n"}
    assert answer(repo, files, reach_command, (said,)) == expected


@pytest.mark.parametrize(
    ("run", "path", "expected"),
    [
        ("playwright test --project looks", "web/looks/a.spec.ts", BLOCKS),
        ("playwright test --project flows", "web/looks/a.spec.ts", NEVER),
        ("playwright test --mystery", "web/looks/a.spec.ts", UNKNOWN),
        ("go test ./...", "inner/a_test.go", NEVER),
        ("go test -short ./...", "a_test.go", UNKNOWN),
        ("flutter test", "test/a_test.dart", BLOCKS),
        ("flutter test", "test/off_test.dart", NEVER),
        ("gradle test", "src/test/java/ATest.java", BLOCKS),
    ],
)
def test_which_files_a_runner_takes(repo, run, path, expected):
    files = {path: "", "playwright.config.ts": PROJECTS, "go.mod": "module m", "inner/go.mod": "module n"}
    files |= {"test/off_test.dart": "test('a', () {}, skip: true);", WORKFLOW: running(run)}
    assert answer(repo, files, ci.reach_path, (path,)) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("pytest\nWrite-Host done\nRemove-Item out", BLOCKS),
        ("pytest\ngit status", REPORTS),
        ("pytest\nif ($LASTEXITCODE -ne 0) { exit 1 }\ngit status", BLOCKS),
        ("$PSNativeCommandUseErrorActionPreference = $true\npytest\ngit status", BLOCKS),
        ("if (Test-Path a) { Remove-Item a }", NEVER),
        ("foreach ($a in $all) { pytest $a }", UNKNOWN),
        ("if ($a) { & $tool }", UNKNOWN),
        ("if ($a) { npm install -g x; ./target/release/app }", NEVER),
        ("if ($a) { npm run all }", UNKNOWN),
    ],
)
def test_powershell(repo, script, expected):
    files = {
        WORKFLOW: running(script, system="windows-latest"),
        "package.json": '{"scripts": {"all": "jest"}}',
    }
    assert answer(repo, files) == expected


@pytest.mark.parametrize(
    ("recipe", "expected"),
    [("ruff check\n\tpytest -q", True), ("pytest", False), ("pytest\n\tmystery", None)],
)
def test_whether_a_local_command_runs_what_ci_runs(repo, recipe, expected):
    with repo.write(
        {WORKFLOW: running("ruff check .\npytest"), "Makefile": f"ci:\n\t{recipe}\n"}
    ).tree() as tree:
        assert same_checks(tree, "make ci").value is expected


def test_gates_shows_each_check_once_for_all_its_legs(repo):
    steps = "- {uses: actions/setup-node@v4, with: {node-version: '${{ matrix.n }}'}}\n- run: npx jest\n"
    steps += "- {run: npx eslint ., continue-on-error: true}\n- run: mystery"
    text = workflow(steps, on="{push: {branches: [main]}}", job="strategy: {matrix: {n: [22, 24]}}")
    repo.commit({WORKFLOW: text})
    shown = repo.run("gates", "--format", "json").json
    assert [
        (each["command"], each["line"], each["toolchains"], each["can_fail"]) for each in shown["checks"]
    ] == [
        ("jest", 8, ["node 22", "node 24"], True),
        ("eslint .", 9, ["node 22", "node 24"], False),
    ]
    assert [each["line"] for each in shown["unread"]] == [10]
    printed = repo.run("gates").out
    assert "on push(main)" in printed
    assert re.search(r"main +eslint \. +lint +linux; node 22, 24 +no\n", printed)


@pytest.mark.parametrize(("tool", "expected"), [("bundler-audit", BLOCKS), ("brakeman", NEVER)])
def test_a_tool_does_not_stand_for_another_of_its_kind(repo, tool, expected):
    assert answer(repo, {WORKFLOW: running("bundle-audit check")}, reach_tool, (tool,)) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("python -mpytest -ra", BLOCKS),
        ("python -W error -m pytest -c x.ini", BLOCKS),
        ("python a.py -m pytest", UNKNOWN),
    ],
)
def test_a_python_module(repo, command, expected):
    assert answer(repo, {WORKFLOW: running(command), "a.py": ""}, reach_tool, ("pytest",)) == expected
