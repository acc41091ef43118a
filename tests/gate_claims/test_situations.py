"""Each sentence is false under one workflow and true under its twin; or says nothing that could be false."""

import pytest

from tests.gate_claims.worlds import claims, outcome, outcomes, workflow

WORKFLOW = ".github/workflows/ci.yml"
TEST = "def test_it():\n    assert 1\n"
PROJECT = {
    "pyproject.toml": '[project]\nname = "quill"\n',
    "tests/unit/test_a.py": TEST,
    "tests/integration/test_b.py": f"import pytest\npytestmark = pytest.mark.slow\n{TEST}",
    "noxfile.py": """\
        import nox
        nox.options.sessions = ["quick"]

        @nox.session
        def quick(session):
            session.run("pytest", "tests/unit")

        @nox.session
        def slow(session):
            session.run("pytest", "tests")
    """,
}


def cron(line):
    return workflow("pytest", on=f"{{schedule: [{{cron: '{line}'}}]}}")


def systems(*names):
    matrix = f"    strategy: {{matrix: {{os: [{', '.join(names)}]}}}}"
    return workflow("pytest", runs_on="${{ matrix.os }}", more=matrix)


def axis(name, values):
    return workflow("pytest", more=f"    strategy: {{matrix: {{{name}: [{values}]}}}}")


def planned(outputs):
    plan = workflow(("echo go=true >> $GITHUB_OUTPUT", "id: ask"), job="plan", more=f"    {outputs}")
    more = "    needs: plan\n    if: needs.plan.outputs.go == 'true'"
    return plan + workflow("pytest", more=more).partition("jobs:\n")[2]


TYPED = workflow("pytest", "mypy src")
SLOW = ["`tests/integration/test_b.py` runs in CI."]
TWINS = [
    (
        workflow("pytest"),
        TYPED,
        [
            "The type checker runs as part of continuous integration.",
            "Besides the tests, CI runs mypy.",
            "**CI:** pytest, mypy",
            "Type hints are checked by mypy in CI.",
            "mypy (run in CI) keeps the hints honest.",
            "All pull requests are automatically type-checked.",
            "When a pull request is made, CI runs mypy.",
            "CI runs `pytest` followed by `mypy src`.",
        ],
    ),
    (
        workflow("pytest", "mypy src || true"),
        TYPED,
        [
            "mypy errors will block your PR.",
            "Your PR won't be merged if `mypy src` fails.",
            "We gate merges on `mypy src`.",
            "pytest + mypy gate in CI",
        ],
    ),
    (TYPED, workflow("pytest"), ["mypy is not run in CI.", "CI no longer runs mypy."]),
    (
        systems("ubuntu-latest"),
        systems("ubuntu-latest", "macos-latest"),
        ["CI exercises Linux and macOS.", "CI: Ubuntu + macOS", "Linux/macOS: tested in CI"],
    ),
    (cron("0 3 * * *"), cron("0 */6 * * *"), ["CI runs the tests every 6 hours."]),
    (workflow('pytest -m "not slow"'), workflow("pytest"), SLOW),
    (workflow('pytest -k "not integration"'), workflow("pytest"), SLOW),
    (workflow("nox"), workflow("nox -s slow"), SLOW),
    (workflow("gitleaks detect"), workflow("pip-audit"), ["A dependency audit runs in CI."]),
    (workflow("pip-audit"), workflow("gitleaks detect"), ["CI scans for secrets."]),
    (workflow("ruff check ."), workflow("shellcheck a.sh"), ["Shell scripts are linted in CI."]),
    (
        workflow("go test ./..."),
        workflow("go test -race ./..."),
        ["CI runs the tests with the race detector."],
    ),
    (workflow("pytest"), workflow("pytest --cov"), ["The tests run in CI with coverage."]),
    (workflow("cargo clippy"), workflow("cargo clippy -- -D warnings"), ["Clippy warnings fail CI."]),
    (workflow("cargo fmt"), workflow("cargo fmt --check"), ["CI runs `cargo fmt --check`."]),
    (axis("django", "'4.2'"), axis("django", "'4.2', '5.1'"), ["CI tests against Django 4.2 and 5.1."]),
    (
        workflow("pytest", on="{push: {branches: [main]}}"),
        workflow("pytest", on="[push, pull_request, merge_group]"),
        [
            "CI runs the tests on pushes to any branch.",
            "The tests run in CI on pushes and in the merge queue.",
            "CI checks your pull request.",
            "Opening a PR triggers the tests.",
        ],
    ),
    (
        workflow("pytest"),
        TYPED,
        [
            "Run `mypy src` first, as this is checked by CI.",
            "We rely on pytest and mypy. CI runs both.",
            "CI gates each PR on tests and types.",
            "A type error turns CI red.",
        ],
    ),
    (TYPED, workflow("pytest"), ["CI has no type check.", "There is no type checking in CI."]),
    (planned(""), planned("outputs: {go: '${{ steps.ask.outputs.go }}'}"), ["CI runs the tests."]),
]


@pytest.mark.parametrize(("broken", "sound", "sentences"), TWINS)
def test_twins(repo, broken, sound, sentences):
    for text, expected in ((broken, "flagged"), (sound, "supported")):
        found = outcomes(repo.write(PROJECT | {WORKFLOW: text}), sentences)
        assert found == dict.fromkeys(sentences, expected)


@pytest.mark.parametrize(
    "text",
    [
        "The platforms below are not tested in CI.",
        "CI testing covers much, but not all.",
        "CI skips:",
        "Run only required checks:",
        "GitHub Actions: weekly, 5 PR limit",
        "CI policy: no linting",
        "That is fine for a nightly CI job that scans everything.",
        "A `.github/workflows/ship.yml` would save time, but requires a macOS runner.",
        "Rendering varies, so the suite does not run in CI.",
        "Install the hooks. Now linting runs on every commit.",
        "```sh\nmkdocs build\n```\n\nEach file must start with the name of its licence; CI enforces this.",
        "To add it:\n\n```yaml\n# .github/workflows/bench.yml\nsteps:\n  - run: pytest\n```",
    ],
)
def test_what_may_mean_something_else_is_not_flagged(repo, text):
    steps = workflow("pytest", "ruff check .")
    found = claims(repo.write(PROJECT | {WORKFLOW: steps, "CONTRIBUTING.md": f"{text}\n"}))
    assert outcome(found) != "flagged"


def test_a_tool_behind_a_variable_may_run(repo):
    repo.write(PROJECT | {WORKFLOW: workflow("$MYPY src")})
    assert "flagged" not in outcomes(repo, ["CI runs mypy."]).values()


def test_a_guess_that_held_until_the_last_change_is_flagged(repo):
    def checked(*more):
        step = ("python tools/po.py", "name: Message catalogue is current", *more)
        return {WORKFLOW: workflow(step), "tools/po.py": "raise SystemExit(1)\n"}

    repo.commit(checked() | {"CONTRIBUTING.md": "CI fails if the message catalogue was not regenerated.\n"})
    assert outcome(claims(repo)) == "supported"
    repo.commit(checked("continue-on-error: true"))
    assert outcome(claims(repo)) == "flagged"


@pytest.mark.parametrize(
    "text",
    [
        "CI runs the tests against Redis and Valkey.",
        "CI runs the tests on all supported versions.",
        "The oldest compiler is 1.70, and CI tests it.",
        "CI runs those, and the tests.",
        "Both run in the `checks` job.",
        "CI runs the wheel tests.",
        "CI will test and publish the package.",
        "The code is checked in CI with pytest and mypy.",
        "Monthly, never on a push (`ci.yml`).",
    ],
)
def test_no_part_of_a_sentence_vouches_for_the_rest(repo, text):
    job = "    name: wheel + tests\n    services: {redis: {image: redis}}"
    repo.write(PROJECT | {WORKFLOW: workflow("pytest", "python -m build", more=job)})
    assert outcomes(repo, [text])[text] != "supported"


def test_a_job_bears_out_how_its_tests_are_run(repo):
    repo.write(PROJECT | {WORKFLOW: workflow("pytest", more="    services: {db: {image: mariadb}}")})
    assert set(outcomes(repo, ["CI runs the tests against MariaDB."]).values()) == {"supported"}


def test_one_file_is_not_the_runner_without_arguments(repo):
    repo.write(PROJECT | {WORKFLOW: workflow("pytest -q tests/unit/test_a.py")})
    assert set(outcomes(repo, ["CI runs `pytest -q`."]).values()) == {"quiet"}


@pytest.mark.parametrize(
    "sentence",
    [
        "The slow checks (lint, build) deliberately keep their Windows leg on PRs.",
        "CI runs `reports/ --all` on every pull request.",
    ],
)
def test_an_odd_phrase_stops_nothing(repo, sentence):
    repo.write(PROJECT | {WORKFLOW: workflow("pytest"), "README.md": f"{sentence}\n"})
    assert repo.run("check").status == 0


@pytest.mark.parametrize(
    ("sentence", "is_flagged"),
    [
        ("Run daily at a quiet hour: `pytest`", False),
        ("CI runs `pytest` daily.", True),
        ("We run `pytest` on `macos-latest`.", True),
    ],
)
def test_words_that_never_held_are_flagged_only_if_they_speak_of_ci(repo, sentence, is_flagged):
    repo.commit(PROJECT | {WORKFLOW: workflow("pytest")})
    repo.commit({"README.md": f"{sentence}\n"})
    assert bool(repo.check()["findings"]) == is_flagged
