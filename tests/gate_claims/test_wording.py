"""The many ways in which people word what CI runs, when and where, held against one small repository."""

import pytest

from tests.gate_claims.worlds import claims, outcome, outcomes, table, workflow

TEST = "def test_it():\n    assert 1\n"
LIBRARY = {
    ".github/workflows/ci.yml": """\
        name: Checks
        on:
          push:
            branches: [main]
          pull_request:
        jobs:
          unit:
            runs-on: ${{ matrix.os }}
            strategy:
              matrix:
                os: [ubuntu-latest, windows-latest]
                python: ["3.11", "3.12"]
            steps:
              - uses: actions/setup-python@v5
                with: {python-version: "${{ matrix.python }}"}
              - run: pytest tests/unit --timeout 60
          style:
            runs-on: ubuntu-latest
            steps:
              - run: ruff check .
              - run: mypy src
                continue-on-error: true
              - run: pip-audit || true
              - name: Licence guard
                run: scripts/terms.sh
    """,
    ".github/workflows/soak.yml": """\
        name: Soak
        on:
          schedule: [{cron: '30 4 * * 2'}]
        jobs:
          soak:
            runs-on: ubuntu-latest
            steps:
              - uses: actions/setup-python@v5
                with: {python-version: "3.12"}
              - run: pytest tests/e2e
    """,
    ".github/workflows/bench.yml": workflow(
        "pytest tests/bench", on="workflow_dispatch", runs_on="macos-latest", job="bench"
    ),
    "scripts/terms.sh": "#!/bin/sh\ngrep -q MIT LICENSE\n",
    "src/app.py": "",
    "Makefile": "ci:\n\truff check .\n"
    "all:\n\truff check .\n\tmypy src\n\tpip-audit\n\tscripts/terms.sh\n\tpytest tests/unit\n",
} | {f"tests/{kind}/test_it.py": TEST for kind in ("unit", "e2e", "bench", "integration")}

LEGS = table("""
    supported: Linux and Windows (tested in CI).
    flagged: Supported: Linux, macOS and Windows, all tested in CI.
    flagged: Works on Linux, macOS and Windows (all three are tested in CI).
    flagged: We test on Linux and macOS in CI.
    flagged: CI covers Linux, macOS and Windows.
    flagged: The CI matrix includes macOS.
    supported: The CI matrix covers Python 3.11 and 3.12.
    flagged: CI tests against Python 3.10–3.12.
    flagged: Tested on Python 3.11, 3.12 and 3.13 in CI.
    flagged: Python 3.11-3.13 are tested in CI.
    flagged: Continuous integration exercises Linux, Windows, and macOS.
    flagged: Every commit is tested on Linux and macOS.
    flagged: Every PR is built and tested on Ubuntu, macOS and Windows.
    flagged: macOS is covered by CI.
    supported: macOS is not tested in CI.
    flagged: Windows is not tested in CI.
    flagged: There is no Windows CI.
    flagged: We don't run CI on Windows.
    flagged: CI only runs on Linux.
    flagged: CI is Linux-only.
    flagged: Small, documented, CI on macOS.
    supported: Python 3.11 or 3.12 (CI runs both).
    supported: It needs Python; CI runs on 3.12.
""")

VERDICTS = table("""
    supported: Linting is enforced in CI.
    flagged: Type checks are enforced in CI.
    flagged: Type errors fail the build in CI.
    flagged: Type errors block merging.
    flagged: mypy is a required check.
    flagged: `mypy` must pass in CI.
    flagged: CI fails on type errors.
    flagged: CI will fail if `mypy` reports errors.
    flagged: PRs are blocked if mypy fails.
    flagged: A failing `pip-audit` blocks the merge.
    flagged: `pip-audit` runs on every PR and blocks merging.
    flagged: `pip-audit` gates every pull request.
    flagged: Formatting is checked in CI.
    flagged: CI checks formatting and linting.
    flagged: CI lints, type-checks and builds the docs.
    supported: CI runs lint and type checks on every PR.
    supported: mypy runs in CI but is non-blocking.
    supported: `mypy` runs in CI, but does not fail the build.
    flagged: `ruff check` does not fail CI.
""")

OCCASIONS = table("""
    flagged: The integration tests run in CI.
    flagged: Integration tests run on every pull request.
    flagged: CI runs the unit and integration tests.
    flagged: The end-to-end tests run on every PR.
    flagged: Each PR runs the e2e suite.
    flagged: CI runs the e2e tests when you open a pull request.
    supported: CI runs the unit tests whenever a PR is opened or updated.
    flagged: On every pull request, CI runs the e2e tests.
    flagged: The e2e tests are part of the PR checks.
    flagged: The e2e tests run nightly.
    flagged: The e2e suite runs every night in CI.
    supported: The e2e tests run weekly.
    supported: The e2e tests run every Tuesday at 04:30 UTC.
    flagged: The e2e tests run every Tuesday at 06:00 UTC.
    flagged: `soak.yml` runs on Mondays.
    flagged: The soak workflow runs daily.
    flagged: The Soak workflow is scheduled daily.
    flagged: A nightly job runs the e2e tests.
    flagged: A nightly CI job runs `pytest tests/e2e`.
    supported: A weekly workflow runs the e2e tests.
    flagged: `soak.yml` (nightly) runs the e2e tests.
    flagged: `soak.yml` is triggered by every push to `main`.
    flagged: `soak.yml` triggers on pull requests.
    supported: `bench.yml` has to be started by hand.
    supported: `bench.yml` is manual-only.
    flagged: `ci.yml` has to be started by hand.
    flagged: `ci.yml` runs on pushes to `develop`.
    flagged: `ci.yml` only runs on pull requests.
    flagged: CI runs the full test suite on every PR.
""")

MIRRORS = table("""
    flagged: `make ci` runs what CI runs.
    flagged: `make ci` runs the same checks as CI.
    flagged: `make ci` mirrors the CI pipeline.
    flagged: Run `make ci` to reproduce CI locally.
    flagged: To run everything CI runs, use `make ci`.
    supported: `make all` runs the same checks as CI.
""")

DENIALS_AND_JOBS = table("""
    supported: The integration tests are not run in CI.
    supported: CI doesn't run the integration tests.
    flagged: The unit tests are not run in CI.
    flagged: CI does not run `ruff`.
    flagged: Nothing in CI runs `pytest tests/unit`.
    flagged: The unit tests run on macOS in CI.
    flagged: The `style` job runs on Windows.
    flagged: The `style` job runs the tests.
    flagged: The `docs` job runs on every PR.
    flagged: ruff runs on Linux and Windows in CI.
""")

CAREFUL = table("""
    quiet: The `style` job runs on every release.
    quiet: The `style` job gates `unit` on a label.
    quiet: A `pages.yml` workflow triggered on each tag would save a step.
    quiet: ### Unit tests skipped in CI
    quiet: You can run the integration tests in CI.
    quiet: We plan to run the integration tests in CI.
    quiet: The integration tests should run in CI.
    quiet: Make sure the integration tests run in CI.
    quiet: Add the integration tests to CI.
    quiet: If the integration tests run in CI, set `DB_URL`.
    quiet: The integration tests used to run in CI.
    quiet: The integration tests are too slow to run in CI.
    quiet: The unit tests run in CI against a real database.
    quiet: The unit tests run in CI on forks.
    quiet: Some unit tests are skipped in CI.
    quiet: GPU tests are skipped on Windows in CI.
    quiet: Before this change, the integration tests ran in CI.
    quiet: Why don't the unit tests run in CI?
    quiet: In your CI, run the integration tests on every PR.
    quiet: Run the integration tests on every PR you open.
    quiet: Integration tests that run in CI need a token.
    quiet: When running in CI, the integration tests need a token.
""")

LEFTOVERS = table("""
    supported: CI runs `pytest` with `--timeout`.
    supported: The licence guard runs on every pull request.
    supported: CI runs `ruff check` to catch unused imports.
    supported: `ruff check` fails CI on any finding.
    supported: We use GitHub Actions to run the unit tests on Windows.
    supported: Code must pass `ruff check`, or CI fails.
    supported: `ruff check` runs in the commit hook and CI.
    flagged: CI runs lint, tests (Python 3.11 and 3.13), and type checks.
    flagged: Linting (ruff, pylint) runs in CI.
    flagged: GitHub Actions (lint, formatting)
    supported: CI runs lint, tests (Python 3.11 and 3.12), and type checks.
    quiet: CI runs lint and tests on Linux and Windows.
    flagged: CI is configured to run the tests on macOS when you push.
    flagged: CI runs the same checks on every PR: `ruff check`, `pylint src`.
    supported: The unit tests must pass in CI before a PR can be merged.
    quiet: CI runs `pytest` with `--doctest-modules`.
    quiet: CI runs `pytest` without `--timeout`.
    quiet: `ruff check` fails CI on warnings.
    quiet: CI runs `ruff check` and the spline solver.
    quiet: `soak.yml` runs every Tuesday at 06:30 CET.
    quiet: `soak.yml` runs on Monday night, Pacific time.
    flagged: `tests/integration` runs in CI against a real database.
    flagged: The spline solver runs on every pull request in `soak.yml`.
""")

TABLES = {
    "legs": LEGS,
    "verdicts": VERDICTS,
    "occasions": OCCASIONS,
    "mirrors": MIRRORS,
    "denials_and_jobs": DENIALS_AND_JOBS,
    "careful": CAREFUL,
    "leftovers": LEFTOVERS,
}


@pytest.mark.parametrize("expected", TABLES.values(), ids=TABLES)
def test_sentences(repo, expected):
    assert outcomes(repo.write(LIBRARY), expected) == expected


@pytest.mark.parametrize("name", ["legs", "verdicts"])
def test_audit_agrees_with_check(repo, name):
    repo.commit(LIBRARY)
    answers = {text: repo.run("audit", text, "--format", "json").json for text in list(TABLES[name])[::3]}
    assert {text: outcome([answer]) for text, answer in answers.items()}.items() <= TABLES[name].items()


def by_line(repo, text, path="CONTRIBUTING.md"):
    found = claims(repo.write(LIBRARY).write({path: text}), path)
    return {one["line"]: outcome([each for each in found if each["line"] == one["line"]]) for one in found}


def test_the_whole_suite_on_any_page(repo):
    text = "CI runs the full Python test suite on every PR.\n"
    assert by_line(repo, text, "docs/platforms.md") == {1: "flagged"}


def test_table_of_platforms(repo):
    text = "| System | Tested in CI |\n|---|---|\n| Linux | ✅ |\n| macOS | ✅ |\n| Windows | no |\n"
    assert by_line(repo, text) == {3: "supported", 4: "flagged", 5: "flagged"}


def test_table_of_triggers(repo):
    rows = {"ci.yml": "push to `main`, pull requests", "soak.yml": "Daily", "bench.yml": "Manual"}
    text = "| Workflow | Trigger |\n|---|---|\n" + "".join(f"| `{a}` | {b} |\n" for a, b in rows.items())
    assert by_line(repo, text) == {3: "supported", 4: "flagged", 5: "supported"}


def test_list_of_legs(repo):
    text = "CI runs the tests on:\n\n- Windows\n- macOS\n- Python 3.12\n"
    assert by_line(repo, text) == {3: "supported", 4: "flagged", 5: "supported"}


def test_comments_in_a_workflow(repo):
    text = """\
        # Runs on every pull request.
        on:
          schedule:
            - cron: '0 5 * * 1'  # Fridays at 05:00 UTC
            - cron: '0 7 * * 3'  # every Wednesday at 07:00 UTC
        jobs:
          # Runs weekly.
          probe:
            runs-on: ubuntu-latest
            steps:
              - run: |
                  # Its exit status fails this job.
                  scripts/terms.sh | tee log
    """
    found = by_line(repo, text, ".github/workflows/probe.yml")
    assert found == {1: "flagged", 4: "flagged", 5: "supported", 7: "supported", 12: "flagged"}


def test_comment_in_a_hook(repo):
    text = "#!/bin/sh\n# `mypy` is blocking in CI.\nmypy src\n"
    assert by_line(repo, text, ".githooks/pre-push") == {2: "flagged"}


@pytest.mark.parametrize(("kind", "expected"), [("unit", "flagged"), ("e2e", "quiet")])
def test_a_nightly_run_that_a_test_takes_for_granted(repo, kind, expected):
    text = '"""Few seeds here; the nightly run tries thousands."""\n' + TEST
    assert by_line(repo, text, f"tests/{kind}/test_seeds.py") == {1: expected}


@pytest.mark.parametrize(
    ("files", "expected"),
    [({}, "flagged"), ({".husky/pre-push": "ruff check\n"}, "quiet"), ({"justfile": "hooks:\n"}, "quiet")],
)
def test_a_hook_must_be_somewhere(repo, files, expected):
    sentence = "Our pre-push hook runs the linter."
    assert outcomes(repo.write(LIBRARY | files), [sentence]) == {sentence: expected}


def test_tests_that_may_skip_themselves_leave_a_denial_open(repo):
    skipping = "import pytest\npytestmark = pytest.mark.skipif(True, reason='slow')\n" + TEST
    sentence = "The unit tests are not run in CI."
    assert outcomes(repo.write(LIBRARY | {"tests/unit/test_it.py": skipping}), [sentence]) == {
        sentence: "quiet"
    }


@pytest.mark.parametrize(("option", "expected"), [("", "supported"), (" --update-snapshots", "flagged")])
def test_a_golden_suite_is_a_subject(repo, option, expected):
    files = {
        "package.json": '{"devDependencies": {"@playwright/test": "1"}}',
        "ui/menu.spec.ts": "test('menu', async ({ page }) => { await expect(page).toHaveScreenshot(); });\n",
        "ui/menu.spec.ts-snapshots/menu-1-linux.png": "image",
        ".github/workflows/ci.yml": workflow(f"npx playwright test{option}"),
    }
    sentences = ["The screenshot tests are enforced in CI.", "A visual difference breaks CI."]
    assert outcomes(repo.write(files), sentences) == dict.fromkeys(sentences, expected)


def test_an_inferred_subject_is_never_an_error(repo):
    repo.write(LIBRARY | {"CONTRIBUTING.md": "Type checks are a CI gate.\n\n`tests/e2e` is a CI gate.\n"})
    found = (one for one in repo.check()["findings"] if one["path"] == "CONTRIBUTING.md")
    assert {one["line"]: one["severity"] for one in found} == {1: "warning", 3: "warning"}


def test_a_folder_with_workflows_of_its_own(repo):
    repo.write(LIBRARY | {"plugin/.github/workflows/ci.yml": workflow("pytest", runs_on="macos-latest")})
    sentence = "The tests run in CI on macOS."
    assert outcomes(repo, [sentence], "plugin/README.md") == {sentence: "quiet"}


def test_a_cron_comment_with_two_hours_is_left_alone(repo):
    text = "on:\n  schedule:\n    - cron: '0 5 * * *'  # 05:00 UTC (14:00 in Seoul)\n" + workflow("true")[17:]
    assert by_line(repo, text, ".github/workflows/probe.yml") == {}
