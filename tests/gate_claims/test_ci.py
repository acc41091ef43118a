"""Claims that CI runs a script, a test, a command or a workflow."""

import pytest

from tests.gate_claims.worlds import SERVICE, claims, outcome, outcomes, table, workflow

FILES = table("""
    supported: `scripts/schema.sh` runs in CI.
    supported: CI enforces `scripts/schema.sh` on every pull request.
    supported: The schema check (`scripts/schema.sh`) blocks merging.
    supported: `scripts/spelling.sh` runs in CI, but it is not a CI gate.
    supported: `scripts/soak.sh` runs nightly in CI.
    supported: `scripts/licences.sh` is not wired into CI.
    supported: The tests in `tests/unit/test_parse.py` fail CI on a regression.
    flagged: `scripts/licences.sh` runs in CI.
    flagged: `scripts/licences.sh` catches forbidden licences in CI.
    flagged: Licences are checked in CI by `scripts/licences.sh`.
    flagged: CI runs `scripts/schema.sh` and `scripts/licences.sh`.
    flagged: `scripts/licences.sh` reads the lock file and runs in CI.
    flagged: `scripts/licences.sh` reads the lock file. It runs on every pull request.
    flagged: `scripts/spelling.sh` is a CI gate.
    flagged: `scripts/soak.sh` runs on every pull request.
    flagged: `scripts/bench.sh` runs in CI.
    flagged: `tests/e2e/test_login.py` is a required check.
    flagged: `tests/e2e/test_login.py` replays each session, so a lost cookie fails CI.
    flagged: CI uses `scripts/licences.sh`.
    flagged: `scripts/licences.sh` is a CI gate for the terms of each dependency; see notes of 2025-03-04.
    flagged: The e2e tests run in CI.
    flagged: CI does not run `scripts/schema.sh`.
    flagged: `scripts/schema.sh` runs in CI on Linux and Windows.
    supported: `scripts/soak.sh` runs in CI.
    quiet: CI does not run `scripts/soak.sh`.
    quiet: CI does not run `scripts/schema.sh` for forks.
    quiet: `scripts/schema.sh` has a network check (slow, skipped in CI).
    quiet: The soak is not run by `ci.yml` on a pull request.
    quiet: `scripts/licences.sh` will eventually run in CI.
    quiet: `scripts/licences.sh` can run in CI.
    quiet: Once `scripts/licences.sh` runs in CI, delete this note.
    quiet: As of 2025-03-04 `scripts/licences.sh` runs in CI.
    quiet: `scripts/licences.sh` used to run in CI.
    quiet: A change to `scripts/licences.sh` fails CI.
    quiet: `scripts/licences.sh` is linted in CI.
    quiet: `src/parse.py` runs in CI.
    quiet: Use `scripts/licences.sh` as a CI gate.
    quiet: `scripts/schema.sh` passes in CI.
""")

COMMANDS = table("""
    supported: CI runs `make lint`.
    supported: Ruff runs in CI.
    supported: CI runs `ruff check` and `pytest tests/unit`.
    supported: The tests run in CI.
    flagged: CI runs `make types`.
    flagged: CI runs `make audit`.
    flagged: Types are enforced in CI by mypy.
    flagged: CI runs `pytest tests/e2e`.
    flagged: CI runs `ruff format --check`.
    quiet: CI runs `frobnicate --all`.
    quiet: In your project CI runs `mypy`.
""")

WORKFLOWS = table("""
    supported: `.github/workflows/ci.yml` runs on every pull request.
    supported: `night.yml` runs `scripts/soak.sh`.
    supported: `Quick checks` is a required check.
    supported: The `checks` job blocks merging.
    supported: CI runs on every pull request.
    flagged: `bench.yml` runs on every pull request.
    flagged: The `soak` job is a CI gate.
    flagged: The `audit` job runs on every pull request.
    flagged: `.github/workflows/docs.yml` runs `scripts/schema.sh`.
    flagged: CI runs `scripts/headers.sh`.
    flagged: `scripts/headers.sh` fails the build on a mismatch.
    supported: `ci.yml` gates every pull request.
    flagged: `night.yml` gates every pull request.
    flagged: Headers are enforced by `scripts/headers.sh`.
    flagged: CI runs on Linux, macOS and Windows.
    flagged: `night.yml` runs `scripts/schema.sh`.
    quiet: The `cleanup` job runs `scripts/licences.sh` nightly.
    flagged: `scripts/licences.sh` runs on every push.
    quiet: `compose.yml` runs `scripts/licences.sh`.
    quiet: The workflow runs `scripts/licences.sh` and then asks for a review.
    quiet: Licences are enforced by `scripts/licences.sh`.
    quiet: CI runs `upstream/headers.sh`.
""")


@pytest.mark.parametrize("expected", [FILES, COMMANDS, WORKFLOWS], ids=["files", "commands", "workflows"])
def test_sentences(repo, expected):
    assert outcomes(repo.write(SERVICE), expected) == expected


def by_line(repo, text, path="CONTRIBUTING.md"):
    return {one["line"]: outcome([one]) for one in claims(repo.write({path: text}), path)}


def test_list_after_a_lead_in(repo):
    text = "CI runs these checks:\n\n- `make lint`\n- Types: `make types`\n- `scripts/soak.sh` (nightly)\n"
    assert by_line(repo.write(SERVICE), text) == {3: "supported", 4: "flagged", 5: "supported"}


@pytest.mark.parametrize(
    ("text", "first"),
    [("CI runs the following:\n\n{}", 4), ("{}\nCI runs the same commands.\n", 2)],
)
def test_block_of_commands(repo, text, first):
    block = "```sh\nmake lint\nmake types  # slow\n```\n"
    assert by_line(repo.write(SERVICE), text.format(block)) == {first: "supported", first + 1: "flagged"}


def test_column_of_answers(repo):
    rows = {"schema": "yes", "licences": "yes", "bench": "no", "spelling": "❌"}
    text = "| Check | In CI |\n|---|---|\n" + "".join(
        f"| `scripts/{name}.sh` | {said} |\n" for name, said in rows.items()
    )
    assert by_line(repo.write(SERVICE), text) == {3: "supported", 4: "flagged", 5: "supported", 6: "flagged"}


@pytest.mark.parametrize(("command", "expected"), [("scripts/licences.sh", {2: "flagged"}), ("npm test", {})])
def test_snippet_of_a_workflow_that_is_not_there(repo, command, expected):
    assert (
        by_line(repo.write(SERVICE), f"```yaml\n# .github/workflows/law.yml\n- run: {command}\n```\n")
        == expected
    )


def test_a_files_header_is_about_it(repo):
    text = '"""Logins end to end: the CI gate for sessions."""\n\ndef test_login():\n    assert 1\n'
    assert by_line(repo.write(SERVICE), text, "tests/e2e/test_login.py") == {1: "flagged"}


def test_a_title_is_about_the_test_that_it_describes(repo):
    repo.write(SERVICE | {"tests/e2e/test_token_expiry.py": "def test_it():\n    assert 1\n"})
    text = "# Token expiry (CI gate)\n\nSee `tests/e2e/test_token_expiry.py` and `scripts/schema.sh`.\n"
    assert by_line(repo, text, "docs/tokens.md") == {1: "flagged"}


@pytest.mark.parametrize(
    ("files", "sentence"),
    [
        ({"Jenkinsfile": "pipeline {}\n"}, "`scripts/licences.sh` runs in CI."),
        ({"hooks/sign.sh": "#!/bin/sh\nsigncheck\n"}, "`hooks/sign.sh` blocks the merge."),
    ],
    ids=["another CI system", "a hook"],
)
def test_what_may_be_true_is_not_flagged(repo, files, sentence):
    assert outcomes(repo.write(SERVICE | files), [sentence]) == {sentence: "quiet"}


def test_a_passage_marked_historical_is_a_record(repo):
    repo.write(
        SERVICE | {"README.md": "<!-- claimcheck: historical -->\n`scripts/licences.sh` runs in CI.\n"}
    )
    assert [one["verdict"] for one in claims(repo, "README.md")] == ["historical"]


@pytest.mark.parametrize(
    ("driver", "expected"), [("node test-all.mjs", "flagged"), ("python test-all.py", "quiet")]
)
def test_a_driver_of_tests_may_find_those_of_its_own_language(repo, driver, expected):
    repo.write(SERVICE | {driver.split()[1]: "main()\n", ".github/workflows/ci.yml": workflow(driver)})
    sentence = "`tests/e2e/test_login.py` runs in CI."
    assert outcomes(repo, [sentence]) == {sentence: expected}


@pytest.mark.parametrize("verb", ["gates", "runs on", "runs the linters on"])
def test_a_missing_workflow_is_reported_once(repo, verb):
    repo.write(SERVICE | {"CONTRIBUTING.md": f"`.github/workflows/law.yml` {verb} every pull request.\n"})
    assert [one["rule"] for one in repo.check()["findings"]] == ["missing-gate"]


def test_a_project_without_ci(repo):
    sentence = "Formatting is enforced by CI."
    assert outcomes(repo, [sentence]) == {sentence: "flagged"}
    assert outcomes(repo, [sentence], "templates/CONTRIBUTING.md") == {sentence: "quiet"}


def test_the_finding_points_at_the_weak_link(repo):
    repo.write(SERVICE | {"README.md": "So `scripts/spelling.sh` is a CI gate.\n"})
    (found,) = claims(repo, "README.md")
    assert found["column"] == 31
    assert ("ci.yml", 9) in {(one["path"].rpartition("/")[2], one["line"]) for one in found["evidence"]}


def test_a_pronoun_is_not_printed_as_a_name(repo):
    (found,) = claims(repo.write({"CONTRIBUTING.md": "It is small and runs in CI.\n"}))

    assert found["reason"].startswith("CI does not run any check")


@pytest.mark.parametrize(
    ("sentence", "is_flagged"),
    [
        ("Before a release is published, the `seal` job is a CI gate.", False),
        ("The `seal` job is a CI gate.", True),
    ],
)
def test_a_gate_on_tags_is_one_for_releases_only(repo, sentence, is_flagged):
    on_tags = workflow("pytest", on="{push: {tags: ['v*']}}", job="seal")
    repo.write({".github/workflows/release.yml": on_tags})
    assert (outcomes(repo, [sentence])[sentence] == "flagged") == is_flagged


def test_a_note_outside_the_manual_is_not_held_against_ci(repo):
    sentence = "Our CI runs `pytest` on Windows."
    repo.write({".github/workflows/ci.yml": workflow("pytest")})
    assert outcomes(repo, [sentence], "docs/style.md") == {sentence: "flagged"}
    assert outcomes(repo, [sentence], "personas/reviewer/style.md") == {sentence: "quiet"}


def test_a_list_of_what_a_missing_workflow_runs_is_one_finding(repo):
    page = "`.github/workflows/gone.yml` runs:\n\n- `ruff check`\n- `mypy`\n- `pytest`\n"
    repo.write(
        {".github/workflows/ci.yml": workflow("pytest"), "README.md": page + "\nMore.\n" * 5 + "\n" + page}
    )
    assert [(one["rule"], one["line"]) for one in repo.check()["findings"]] == [
        ("missing-gate", 3),
        ("missing-gate", 19),
    ]


def test_neither_denies_nothing_of_ci_as_a_whole(repo):
    repo.write({".github/workflows/ci.yml": workflow("pytest")})
    expected = table("quiet: Neither runs per pull request.")
    assert outcomes(repo, expected) == expected
