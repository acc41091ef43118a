"""Coverage floors, and tolerances that stand as literals."""

import pytest

from claimcheck.inventory.settings.floors import floors
from tests.gate_claims.worlds import claims, outcomes, table, workflow

CONFIGURATIONS = {
    ".coveragerc": "[report]\nfail_under = 72\n",
    "pytest.ini": "[pytest]\naddopts = --cov --cov-fail-under=72\n",
    "jest.config.js": "module.exports = {\n  coverageThreshold: {\n    global: { lines: 72 },\n  },\n};\n",
    "vitest.config.ts": "export default { test: { coverage: {\n  thresholds: { statements: 72 },\n} } };\n",
    "package.json": '{"scripts": {"test": "c8 --check-coverage --lines 72 node --test"}}\n',
    ".nycrc": '{"check-coverage": true, "branches": 72}\n',
    "codecov.yml": "coverage:\n  status:\n    project:\n      all: {target: 72%, threshold: 5%}\n",
    "tarpaulin.toml": "[all]\nfail-under = 72\n",
    "justfile": "cover:\n    cargo llvm-cov --fail-under-lines 72\n",
    "Makefile": "MIN_COVERAGE ?= 72\n",
    ".testcoverage.yml": "threshold:\n  total: 72\n",
    "build.gradle": "jacocoTestCoverageVerification { rule { limit {\n  minimum = 0.72\n} } }\n",
    "pom.xml": "<value>COVEREDRATIO</value>\n<minimum>0.72</minimum>\n",
    "spec/spec_helper.rb": "SimpleCov.minimum_coverage 72\n",
    "tasks/cover.rake": "SimpleCov.collate(found) do\n  minimum_coverage line: 72\nend\n",
    "composer.json": '{"scripts": {"test": "pest --coverage --min=72"}}\n',
    "scripts/coverage.sh": 'total=$(go tool cover -func=c.out)\nif [ "$total" -lt 72 ]; then\n  exit 1\nfi\n',
    "scripts/check-coverage.py": "THRESHOLD = 72.0\n",
    ".github/workflows/ci.yml": workflow(("./cover", "env: {COVERAGE_THRESHOLD: 72}")),
}


@pytest.mark.parametrize("path", CONFIGURATIONS)
def test_floor_is_found(repo, path):
    with repo.write({path: CONFIGURATIONS[path]}).tree() as tree:
        assert [floor.value for floor in floors(tree)] == [72]


def test_other_limits_are_no_floors(repo):
    repo.write(
        {
            "pyproject.toml": "[tool.coverage.run]\n# fail_under = 50\n[tool.interrogate]\nfail-under = 95\n",
            "app/coverage_score.py": "def coverage(seen):\n    return min(1.0, seen / 50)\n",
            "examples/app/.coveragerc": "[report]\nfail_under = 60\n",
            ".github/workflows/ci.yml": workflow(
                "pytest --cov --cov-fail-under=0", more="    timeout-minutes: 30"
            ),
        }
    )
    with repo.tree() as tree:
        assert floors(tree) == ()


def test_sentences_beside_a_floor(repo):
    repo.write(
        {".coveragerc": CONFIGURATIONS[".coveragerc"], ".github/workflows/a.yml": workflow("pytest --cov")}
    )
    expected = table("""
        supported: The coverage threshold of 72% is enforced in CI.
        supported: CI will fail if coverage drops below 72%.
        supported: Keep test coverage above 70%.
        supported: We have 91% coverage (72% floor).
        supported: The configuration has `fail_under = 72`.
        flagged: The coverage floor is 70%.
        flagged: Minimum coverage: 85%.
        flagged: Pull requests must keep at least 90% line coverage.
        flagged: CI runs pytest with `--cov-fail-under=80`.
        flagged: Coverage must not fall below 80%.
        quiet: The linter is given `--fail-under=9`.
        quiet: Aim for at least 90% coverage.
        quiet: The suite has over 88% coverage.
        quiet: We require 100% docstring coverage.
        quiet: Earlier the coverage floor was 50%.
        quiet: In your project, set the coverage threshold to 95%.
    """)
    assert outcomes(repo, expected) == expected


def test_sentences_without_a_floor(repo):
    repo.write(
        {"scripts/try-prompts.sh": "COVERAGE_THRESHOLD=80\n", ".github/workflows/a.yml": workflow("pytest")}
    )
    expected = table("""
        flagged: The coverage threshold is 80%.
        quiet: Maintain >80% coverage.
        flagged: The coverage threshold is enforced by Jest.
        quiet: The tests give >80% coverage.
        quiet: The parser has >95% coverage.
        quiet: There is no 80% coverage threshold.
    """)
    assert outcomes(repo, expected) == expected
    assert set(outcomes(repo, expected, "docs/plugins.md").values()) == {"quiet"}


@pytest.mark.parametrize(
    ("command", "expected"), [("npx jest", "flagged"), ("npx jest --coverage", "supported")]
)
def test_a_floor_is_enforced_only_where_coverage_is_measured(repo, command, expected):
    repo.write(
        {"jest.config.js": CONFIGURATIONS["jest.config.js"], ".github/workflows/a.yml": workflow(command)}
    )
    sentence = "CI enforces the coverage threshold."
    assert outcomes(repo, [sentence]) == {sentence: expected}


def test_a_setting_that_is_commented_out_claims_nothing(repo):
    repo.write({"pyproject.toml": "[tool.coverage.report]\n# fail_under = 85\n"})
    assert claims(repo, "pyproject.toml") == []


def test_each_aspect_has_its_own_floor(repo):
    config = "export default { coverage: { thresholds: { lines: 90, branches: 75 } } };\n"
    text = "## Coverage\n\n| Metric | Threshold |\n|---|---|\n| Lines | 90% |\n| Branches | 90% |\n"
    found = claims(repo.write({"vitest.config.js": config, "CONTRIBUTING.md": text}))
    assert [(one["verdict"], one["actual"]) for one in found] == [("supported", 90), ("stale", 75)]


def test_a_package_has_its_own_floor(repo):
    repo.write(
        {f"{name}/.coveragerc": f"[report]\nfail_under = {at}\n" for name, at in (("api", 90), ("cli", 60))}
    )
    sentence = "The coverage floor is 90%."
    assert [outcomes(repo, [sentence], f"{name}/README.md")[sentence] for name in ("api", "cli")] == [
        "supported",
        "flagged",
    ]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        (
            "tests/golden.rs",
            'tolerate("arc", 1.5);\ntolerate("box", 2.0);\ntolerate(\n    "dot",\n    4.0,\n);\n',
        ),
        ("tests/limits.py", 'TOLERANCES = {\n    "arc": 1.5,\n    "box": 2,\n    "dot": 4,\n}\n'),
        ("tolerances.tsv", "arc\t64\t1.5\nbox\t64\t2\ndot\t32\t4\n"),
        ("visual.yaml", "arc:\n  tolerance: 1.5\nbox:\n  tolerance: 2\ndot:\n  size: 9\n  tolerance: 4\n"),
    ],
    ids=["calls", "mapping", "columns", "nested"],
)
def test_table_of_tolerances(repo, path, source):
    rows = "| arc | 1.1 | 1.5 |\n| box | 0.2 | 2.0 |\n| dot | 2.9 | 3.0 |\n| fan | 0 | 1 |\n"
    text = f"| Scene | Diff | Tolerance |\n|---|---|---|\n{rows}"
    found = claims(repo.write({path: source, "docs/limits.md": text}), "docs/limits.md")
    assert [one["verdict"] for one in found] == ["supported", "supported", "stale", "unverified"]
    assert (found[2]["line"], found[2]["column"], found[2]["actual"]) == (5, 15, 4)


def test_a_file_that_agrees_with_no_row_is_not_the_tables_source(repo):
    text = "| Scene | Tolerance |\n|---|---|\n| arc | 1 |\n| box | 2 |\n| dot | 3 |\n"
    repo.write(
        {"tests/golden.py": 'SIZES = {"arc": 64, "box": 32, "dot": 16}  \nthreshold = 1\n', "README.md": text}
    )
    assert claims(repo, "README.md") == []


def test_named_settings(repo):
    repo.write(
        {
            "tests/compare.rs": "const EDGE_TOLERANCE: f64 = 0.5;\n",
            "playwright.config.ts": "const toHaveScreenshot = { maxDiffPixelRatio: 0.02 };\n",
        }
    )
    expected = table("""
        supported: `EDGE_TOLERANCE` is 0.5.
        supported: The configuration sets `maxDiffPixelRatio: 0.02`.
        supported: Screenshots may differ by up to 2% of their pixels.
        flagged: `EDGE_TOLERANCE` defaults to 2.
        flagged: `maxDiffPixelRatio` is 1%.
        flagged: Screenshot tests allow a 0.1% pixel difference.
        quiet: `maxDiffPixelRatio: 0` makes it exact.
        quiet: Set `EDGE_TOLERANCE` to 3 to see more.
        quiet: `GLOW_TOLERANCE` is 3.
    """)
    assert outcomes(repo, expected) == expected


def test_default_in_a_table_of_options(repo):
    text = "| Option | Default | Meaning |\n|---|---|---|\n| `blur_threshold` | `3` | how soft |\n"
    repo.write({"src/options.py": "blur_threshold: int = 5\n", "README.md": text})
    assert [(one["column"], one["verdict"], one["actual"]) for one in claims(repo, "README.md")] == [
        (23, "stale", 5)
    ]


@pytest.mark.parametrize(("then", "verdict"), [(85, "stale"), (60, "unverified")])
def test_an_inner_page_that_never_gave_the_floor_means_something_else(repo, then, verdict):
    repo.commit({".coveragerc": f"[report]\nfail_under = {then}\n"})
    repo.commit({"docs/guide.md": "# Guide\n\nOur coverage threshold is 85%.\n"})
    repo.commit({".coveragerc": "[report]\nfail_under = 72\n"})
    assert [one["verdict"] for one in claims(repo, "docs/guide.md")] == [verdict]


def test_a_script_that_is_run_by_hand_does_not_back_a_floor_that_ci_lowers(repo):
    repo.write(
        {
            "scripts/coverage.sh": "pytest --cov --cov-fail-under=90\n",
            ".github/workflows/ci.yml": workflow("pytest --cov --cov-fail-under=72"),
        }
    )
    expected = table("""
        supported: The coverage threshold is 72%.
        flagged: The coverage threshold is 90%.
    """)
    assert outcomes(repo, expected) == expected


def test_coverage_by_types_needs_no_floor_of_tests(repo):
    repo.write({".github/workflows/ci.yml": workflow("pytest")})
    expected = table("quiet: CI enforces 98% type coverage.")
    assert outcomes(repo, expected) == expected
