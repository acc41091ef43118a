"""Checks that are found through the words around a claim, a file that they read, or what they are made of."""

import pytest

from tests.gate_claims.test_vouching import CI, SOFT, verdict
from tests.gate_claims.worlds import workflow

FLOOR = {"pyproject.toml": "[tool.coverage.report]\nfail_under = 70\n"}
MENU = {
    "docs/menu.md": "Bread\n",
    "tests/test_menu.py": '"""It lists each loaf."""\ndef test_it():\n    assert open("docs/menu.md")\n',
}
SOLUTION = {
    "Oven.sln": 'Project("{1}") = "Heat", "t\\Heat.Tests.csproj"\n',
    "Other.sln": "\n",
    "t/Heat.Tests.csproj": "<Project/>\n",
    "t/HeatTests.cs": "class HeatTests {}\n",
}
TWINS = [
    (
        "The MSRV is 1.70, enforced in CI.",
        {},
        [("cargo +1.70 check", "name: MSRV")],
        [("cargo +1.75 check", "name: MSRV")],
    ),
    (
        "`npm audit` fails CI on high-severity findings.",
        {},
        ["npm audit --audit-level=high"],
        ["npm audit --audit-level=critical"],
    ),
    ("Coverage has a floor of 70%; CI fails below that.", FLOOR, ["pytest --cov"], [("pytest --cov", SOFT)]),
    ("CI checks that `docs/menu.md` lists each loaf.", MENU, ["pytest"], ["pytest tests/test_oven.py"]),
    ("`test_it` runs in CI.", {}, ["pytest"], ["mypy src"]),
    ("Each loaf has a price (CI guard: `tools/recipes.sh`).", {}, ["tools/recipes.sh"], ["pytest"]),
    ("Run `mypy src` and `pytest` exactly as CI does.", {}, ["mypy src", "pytest"], ["pytest"]),
    ("Run `mypy src` and `ruff check`, which CI enforces.", {}, ["mypy src", "ruff check"], ["ruff check"]),
    ("Run `mypy src` or CI fails.", {}, ["mypy src"], [("mypy src", SOFT)]),
    (
        "CI makes sure that the code is formatted and passes the tests.",
        {},
        ["black --check .", "pytest"],
        ["pytest"],
    ),
    ("CI will fail if the code is not formatted.", {}, ["black --check ."], ["black ."]),
    ("CI runs lint → tests.", {}, ["flake8", "pytest"], ["pytest"]),
    ("Besides the tests, CI runs mypy.", {}, ["mypy src"], ["pytest"]),
    ("CI runs two tools:\n\n| Tool | For |\n|---|---|\n| mypy | types |", {}, ["mypy src"], ["pytest"]),
    ("CI runs on each PR and includes:\n\n- mypy\n- pytest", {}, ["mypy src", "pytest"], ["pytest"]),
    ("`make slow` must pass in CI.", {}, ["ruff check", "mypy ."], ["ruff check", ("mypy .", SOFT)]),
    ("CI runs `cargo test --workspace`.", {}, ["cargo test --all"], ["cargo test"]),
    ("CI runs `make t`.", {"Makefile": "t:\n\tpytest\n"}, ["pytest --cov"], ["pytest -k quick"]),
    ("CI builds with `--jobs 4`.", {}, ["cargo build --jobs 4"], ["cargo build"]),
    ("CI builds the Android app.", {}, [("cargo build", "name: Android")], ["cargo build"]),
    ("The MSRV is enforced in CI.", {}, [("cargo check", "name: MSRV")], ["cargo check"]),
    ("`t/HeatTests.cs` runs in CI.", SOLUTION, ["dotnet test Oven.sln"], ["dotnet test Other.sln"]),
    (
        "The `checks` job is a CI gate.",
        {},
        ["grep -q rye MENU || exit 1"],
        [("test -f MENU || exit 1", SOFT)],
    ),
]


@pytest.mark.parametrize(("text", "files", "good", "bad"), TWINS, ids=[each[0][:40] for each in TWINS])
def test_only_the_true_twin_is_supported(repo, text, files, good, bad):
    assert verdict(repo, files | {CI: workflow(*good)}, text) == "supported"
    assert verdict(repo, files | {CI: workflow(*bad)}, text) != "supported"


@pytest.mark.parametrize(("value", "expected"), [("true", "supported"), ("false", "quiet")])
def test_a_tools_settings_bear_words_out(repo, value, expected):
    files = {CI: workflow("mypy src"), "pyproject.toml": f"[tool.mypy]\nstrict = {value}\n"}
    assert verdict(repo, files, "CI runs mypy in strict mode.") == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("roots: ['<rootDir>/ui'], testPathIgnorePatterns: ['/node_modules/']", "supported"),
        ("roots: ['<rootDir>/api']", "flagged"),
        ("testPathIgnorePatterns: ['/ui/']", "flagged"),
        ("testPathIgnorePatterns: ['(old|slow)']", "quiet"),
    ],
)
def test_jests_roots_and_ignored_paths(repo, settings, expected):
    files = {"jest.config.js": f"module.exports = {{{settings}}}\n", "ui/a.test.js": "test('a', () => {})\n"}
    assert verdict(repo, files | {CI: workflow("npx jest")}, "`ui/a.test.js` runs in CI.") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Reviews and CI tests",
        "Run the same checks as CI: `pytest` and the spice meter.",
        "All supported Python versions are tested in CI.",
        "You can also do it in CI by running `pytest`.",
        "**Green** — all CI checks pass",
        "Name the file `test_x.py` so that it is tested in CI.",
        "Actions → `ci.yml` → the `checks` job logs",
        "The oven project uses GitHub Actions.",
        "`ci.yml` runs the rye tests against a cold cellar.",
    ],
)
def test_words_that_only_touch_on_a_step_are_not_supported(repo, text):
    steps = ["pytest", ("sift", "name: Warm the oven up for rye tests")]
    assert verdict(repo, {CI: workflow(*steps)}, text) == "quiet"


def test_a_name_is_still_missed_after_a_later_change(repo):
    text = "CI runs actionlint; `sift` covers the rest."
    repo.commit({CI: workflow("sift", "actionlint"), "CONTRIBUTING.md": f"{text}\n"})
    assert verdict(repo, {}, text) == "supported"
    repo.commit({CI: workflow("actionlint")})
    repo.commit({CI: workflow("actionlint", "pytest")})
    assert verdict(repo, {}, text) == "quiet"


def test_a_step_that_lost_its_trigger_is_still_found(repo):
    steps = [("sift", "name: Check the recipe index")]
    text = "CI runs mypy; the recipe index is checked on every push to `main`."
    files = {
        CI: workflow("mypy src"),
        ".github/workflows/index.yml": workflow(*steps, on="workflow_dispatch"),
    }
    assert verdict(repo, files, text) != "supported"


def test_a_like_command_does_not_vouch_for_one_that_was_just_removed(repo):
    text = "CI runs `make t`."
    files = {"Makefile": "t:\n\tpytest\n", "CONTRIBUTING.md": f"{text}\n"}
    repo.commit(files | {CI: workflow("make t", "make help", "pytest --cov")})
    assert verdict(repo, files | {CI: workflow("make help", "pytest --cov")}, text) == "quiet"


@pytest.mark.parametrize(("when", "is_supported"), [("pull requests", True), ("`harvest`", False)])
def test_a_clause_that_goes_on_keeps_a_condition_that_was_not_read(repo, when, is_supported):
    text = f"The `ci.yml` workflow runs on {when} and runs `mypy src`."
    repo.write({CI: workflow("mypy src"), "CONTRIBUTING.md": f"{text}\n"})
    assert ("supported" in [one["verdict"] for one in repo.check()["claims"]]) == is_supported


@pytest.mark.parametrize(("page", "status"), [("README.md", 1), ("docs/usage.md", 0)])
def test_a_workflow_that_never_was_fails_only_a_front_page(repo, page, status):
    repo.commit(
        {CI: workflow("pytest"), page: "`.github/workflows/fire.yml` runs the tests on every push.\n"}
    )
    assert repo.run("check").status == status
