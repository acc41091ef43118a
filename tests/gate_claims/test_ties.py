"""Sentences that describe a step without naming it, and those that outlive their step."""

import pytest

from tests.gate_claims.worlds import claims, outcome, outcomes, table, workflow

STEPS = {
    "tests": "- run: pytest",
    "mystery": "- run: frobnicate --all",
    "catalogue": """\
- name: Message catalogue is up to date
  run: |
    python tools/extract.py
    git diff --exit-code po/all.pot""",
    "titles": """\
- name: Reject tabs in recipes
  run: |
    if grep -rP '\\t' recipes; then
      exit 1
    fi""",
    "soft": """\
- name: Check glossary links
  run: tools/glossary.sh
  continue-on-error: true""",
    "cache": """\
- name: Cache sprite atlas
  uses: actions/cache@v4""",
    "headers": "- run: tools/headers.sh",
}
FILES = {
    "tools/extract.py": "print()\n",
    "tools/glossary.sh": "#!/bin/sh\ngrep -q term GLOSSARY\n",
    "tools/headers.sh": "#!/bin/sh\ngrep -q Copyright src/app.py\n",
    "tools/idle.sh": "#!/bin/sh\ngrep -q idle NOTES\n",
    "tests/test_menu.py": "def test_it():\n    assert 1\n",
    ".github/workflows/title.yml": """\
        on: pull_request
        jobs:
          title:
            runs-on: ubuntu-latest
            steps:
              - uses: someone/semantic-title@v2
    """,
    ".github/workflows/po.yml": """\
        on: {pull_request: {paths: ['po/**']}}
        jobs:
          po:
            runs-on: ubuntu-latest
            steps:
              - run: msgcheck po
    """,
    ".github/workflows/ship.yml": """\
        on: {push: {tags: ['v*']}}
        jobs:
          ship:
            runs-on: ubuntu-latest
            steps:
              - name: Publish the wheel
                run: twine upload dist/*
    """,
}


def project(*left_out, more=""):
    steps = "\n".join([*(text for name, text in STEPS.items() if name not in left_out), more])
    head = "on: [push, pull_request]\njobs:\n  checks:\n    runs-on: ubuntu-latest\n    steps:\n"
    return FILES | {".github/workflows/ci.yml": head + "".join(f"    {line}\n" for line in steps.split("\n"))}


DESCRIBED = table("""
    supported: CI fails if the message catalogue is stale.
    supported: Regenerate the message catalogue after changing a string. CI enforces this.
    supported: CI verifies that the message catalogue has not drifted.
    supported: CI fails if `po/all.pot` was not committed.
    supported: Tabs in recipes are rejected by CI.
    supported: `tools/headers.sh` fails CI when a file lacks its notice.
    supported: `tests/test_menu.py` reads the menu, so a lost entry fails CI.
    supported: The `title.yml` workflow enforces this.
    supported: `ship.yml` publishes the wheel on `v*` tags.
    supported: Glossary links are checked in CI.
    flagged: Glossary links are enforced in CI.
    flagged: CI checks the message catalogue on Windows.
    quiet: `ship.yml` runs on `nightly-*` tags.
    quiet: CI fails if the sprite atlas is stale.
    quiet: CI fails if the catalogue of parts has a duplicate serial number.
    supported: `po.yml` runs on every pull request that touches `po/`.
    quiet: `po.yml` runs on pull requests that touch `po/` or `src/`.
    quiet: `ship.yml` publishes the wheel to Artifactory.
    quiet: CI runs the GPU tests using pytest.
    quiet: CI enforces this.
    quiet: The GPU tests run in CI.
    quiet: CI checks the message catalogue only for translators.
    quiet: CI does not check the message catalogue.
    quiet: In your project, CI fails if the message catalogue is stale.
""")


def test_a_step_is_found_by_its_words(repo):
    assert outcomes(repo.write(project()), DESCRIBED) == DESCRIBED


def test_a_command_beside_a_remark_is_borne_out_and_never_refuted(repo):
    text = "```sh\ntools/headers.sh  # same as CI\ntools/idle.sh  # matches CI\n```\n"
    found = claims(repo.write(project("mystery") | {"CONTRIBUTING.md": text}))
    assert {one["line"]: outcome([one]) for one in found} == {2: "supported", 3: "quiet"}


GUIDE = "CI fails if the message catalogue is stale.\n\nThe tests run in CI.\n"


def by_line(repo):
    return {one["line"]: outcome([one]) for one in claims(repo)}


@pytest.mark.parametrize(("step", "line"), [("catalogue", 1), ("tests", 3)])
def test_a_removed_step_is_missed_although_a_program_is_unread(repo, step, line):
    repo.commit(project() | {"CONTRIBUTING.md": GUIDE})
    expected = {1: "supported", 3: "supported", line: "flagged"}

    assert by_line(repo.write(project(step))) == expected
    repo.commit(project(step))
    repo.commit(project(step, more="- run: tools/idle.sh"))
    assert by_line(repo) == expected
    assert "took it out of the step" in next(one for one in claims(repo) if one["line"] == line)["reason"]


def test_a_command_is_not_lost_with_a_shorter_one_that_it_begins_with(repo):
    kept = "run: frobnicate glossary:check"
    named = f"- name: Check glossary spelling\n  {kept}\n- run: frobnicate glossary"
    repo.commit(project(more=named) | {"CONTRIBUTING.md": "CI checks glossary spelling.\n"})
    assert by_line(repo) == {1: "supported"}
    repo.commit(project(more=f"- name: Check glossary spelling\n  {kept}\n  if: env.LATER"))
    assert by_line(repo) == {1: "quiet"}


def test_a_step_that_gave_way_to_another_is_not_missed(repo):
    repo.commit(project() | {"CONTRIBUTING.md": GUIDE})
    repo.commit(project("tests", more="- run: frobnicate --more"))
    assert by_line(repo)[3] == "quiet"


def test_a_sentence_written_after_the_removal_meant_something_else(repo):
    repo.commit(project())
    repo.commit(project("tests"))
    assert by_line(repo.write({"CONTRIBUTING.md": GUIDE}))[3] == "quiet"


@pytest.mark.parametrize(
    ("text", "if_it_never_held"),
    [
        ("CI runs the tests on Windows.", "flagged"),
        ("CI runs the tests on Windows, because none of the maintainers has such a machine.", "quiet"),
    ],
)
@pytest.mark.parametrize("once_held", [True, False])
def test_a_long_sentence_is_refuted_only_if_it_once_held(repo, text, if_it_never_held, once_held):
    path = ".github/workflows/ci.yml"
    repo.commit({path: workflow("pytest", runs_on="windows-latest" if once_held else "macos-latest")})
    repo.commit({"CONTRIBUTING.md": f"{text}\n", "tests/test_menu.py": FILES["tests/test_menu.py"]})
    repo.commit({path: workflow("pytest")})
    assert by_line(repo) == {1: "flagged" if once_held else if_it_never_held}


def test_a_native_system_is_that_system(repo):
    repo.write({".github/workflows/ci.yml": workflow("pytest", runs_on="macos-latest")})
    assert by_line(repo.write({"CONTRIBUTING.md": "Native macOS is not tested in CI.\n"})) == {1: "flagged"}


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Nobody has tried the slow path on native macOS, and CI does not run it.\n", "quiet"),
        ("| Port | State |\n|---|---|\n| The tablet app | macOS not CI-verified |\n", "quiet"),
        ("| System | State |\n|---|---|\n| macOS | Not tested in CI |\n", "flagged"),
    ],
)
def test_a_denial_that_leans_on_its_surroundings_is_not_of_all_ci(repo, page, expected):
    repo.write({".github/workflows/ci.yml": workflow("pytest", runs_on="macos-latest")})
    assert list(by_line(repo.write({"CONTRIBUTING.md": page})).values()) == [expected]


def test_a_list_above_is_what_a_pronoun_stands_for(repo):
    files = {".github/workflows/ci.yml": workflow("pytest", "black --check .")}
    page = "We use:\n\n* [black](https://example.org)\n* {}\n\nAll of these are run by CI.\n"
    for item, expected in [("pytest", "supported"), ("Short functions", "quiet")]:
        assert outcome(claims(repo.write(files | {"CONTRIBUTING.md": page.format(item)}))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Black runs in CI and pre-commit hooks.",
        "`ci.yml` checks every commit in every PR.",
        "| Script | Status |\n|---|---|\n| `tools/idle.sh` | Verified in CI |",
        "The `tools/idle.sh` workflow runs on a laptop.",
        "`make tidy` lists the leftovers and is gated by a test in CI.",
    ],
)
def test_a_word_that_is_mistaken_for_a_check_draws_no_warning(repo, text):
    files = {".github/workflows/ci.yml": workflow("black --check ."), "Makefile": "tidy:\n\tvulture\n"}
    repo.commit(files | {"tools/idle.sh": FILES["tools/idle.sh"]})
    repo.commit({"CONTRIBUTING.md": f"{text}\n"})
    assert not repo.check()["findings"]


def test_a_removal_that_the_sentence_outlived_is_not_blamed(repo):
    path, files = ".github/workflows/ci.yml", {"CONTRIBUTING.md": "The tests run in CI.\n"}
    repo.commit(files | {path: workflow("pytest -x", "pytest")})
    repo.commit({path: workflow("pytest")})
    repo.commit({path: workflow("frobnicate")})
    assert by_line(repo) == {1: "quiet"}
