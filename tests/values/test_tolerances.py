"""Tolerances of comparison libraries, and of a project's own comparator."""

import pytest

from tests.values.support import flagged, verdicts

SHOT = "test('hall', async ({ page }) => {\n  await expect(page).toHaveScreenshot('hall.png'%s);\n});\n"
CONFIGURED = "export default { expect: { toHaveScreenshot: { maxDiffPixelRatio: 0.05 } } };\n"


def judged(repo, sentence, files):
    return verdicts(repo.write(files | {"README.md": sentence + "\n"}))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ("supported", 5)),
        (", { maxDiffPixelRatio: 0.2 }", ("stale", 20)),
        (", { ...shared }", ("unverified", None)),
    ],
)
def test_the_call_overrides_the_configuration(repo, options, expected):
    files = {"playwright.config.ts": CONFIGURED, "e2e/hall.spec.ts": SHOT % options}
    assert judged(repo, "A screenshot may differ in up to 5% of its pixels.", files) == [expected]


def test_a_ratio_is_never_the_percentage_of_the_same_digits(repo):
    files = {"e2e/hall.spec.ts": SHOT % ", { maxDiffPixelRatio: 0.2 }"}
    assert judged(repo, "Screenshots may differ in 0.2% of their pixels.", files) == [("stale", 20)]


def test_a_librarys_default_makes_a_comparison_inexact(repo):
    files = {"e2e/hall.spec.ts": SHOT % ""}
    assert judged(repo, "Screenshots must match their baselines exactly.", files) == [("stale", 0.2)]
    repo.write({"README.md": "The screenshot test is not a zero-tolerance comparison.\n"})
    assert flagged(repo) == []


@pytest.mark.parametrize(
    ("path", "source", "sentence", "actual"),
    [
        (
            "tests/test_a.py",
            "@pytest.mark.mpl_image_compare\ndef test_a(): ...\n",
            "an RMS tolerance of 7",
            2,
        ),
        ("tests/test_a.py", "assert x == pytest.approx(y, rel=1e-3)\n", "a relative tolerance of 1e-9", 1e-3),
        (
            "tests/test_a.py",
            "SLACK = 0.5\nassert_allclose(x, y, atol=SLACK)\n",
            "an absolute tolerance of 7",
            0.5,
        ),
        ("tests/a.js", "pixelmatch(a, b, null, 8, 8, { threshold: 0.3 });\n", "a tolerance of 0.7", 0.3),
        (
            "tests/a.js",
            "expect(a).toMatchImageSnapshot({ failureThreshold: 0.03, failureThresholdType: 'percent' });\n",
            "a tolerance of 7%",
            3,
        ),
        (
            "tests/A.kt",
            "val o = RoborazziOptions(CompareOptions(changeThreshold = 0.01f))\n",
            "a 7% tolerance",
            1,
        ),
        ("tests/a.rs", "use egui_kittest::Harness;\n", "a tolerance of 7", 0.6),
        ("tests/a.rs", "const CHANNEL_TOLERANCE: u8 = 3;\n", "a tolerance of 7 per channel", 3),
    ],
)
def test_a_named_test_file(repo, path, source, sentence, actual):
    assert judged(repo, f"`{path}` compares with {sentence}.", {path: source}) == [("stale", actual)]


def test_a_word_of_the_subject_chooses_among_tests_or_leaves_it_open(repo):
    files = {
        "e2e/hall.spec.ts": SHOT % ", { maxDiffPixelRatio: 0.01 }",
        "e2e/shop.spec.ts": SHOT % ", { maxDiffPixelRatio: 0.04 }",
    }
    found = [
        judged(repo, f"{subject} may differ in 4% of their pixels.", files)[0][0]
        for subject in ("Shop screenshots", "Hall screenshots", "Screenshots", "Attic screenshots")
    ]
    assert found == ["supported", "stale", "unverified", "unverified"]


@pytest.mark.parametrize(
    "sentence", ["Aim for a 95% coverage floor.", "The coverage floor for `core/` is 95%."]
)
def test_an_aim_or_one_modules_figure_is_not_the_floor(repo, sentence):
    repo.write({".coveragerc": "[report]\nfail_under = 70\n", "README.md": sentence + "\n"})
    assert flagged(repo) == []


STEP = "on: push\njobs:\n  a:\n    steps:\n      - run: |\n          %s\n"
FLOOR = "[tool.coverage.report]\nfail_under = 60\n"


@pytest.mark.parametrize(
    "page",
    [
        "The coverage threshold for new code is 90%.",
        "## Coverage\n\n| Part | Minimum |\n|---|---|\n| Public API | 90% |",
    ],
)
def test_a_floor_for_a_part_of_the_code_is_not_the_projects(repo, page):
    assert flagged(repo.write({"README.md": page + "\n", "pyproject.toml": FLOOR})) == []


def test_one_folders_floor_does_not_back_the_projects(repo):
    floors = (
        "module.exports = { coverageThreshold: { global: { lines: 70 }, './src/glaze/': { lines: 90 } } };\n"
    )
    assert judged(repo, "The coverage threshold is 90%.", {"jest.config.js": floors}) == [("stale", 70)]


def test_a_figure_that_a_workflow_prints_is_no_floor(repo):
    workflow = STEP % 'echo "coverage target: 90"'
    repo.write({"README.md": "The coverage threshold is 90%.\n", ".github/workflows/a.yml": workflow})
    assert verdicts(repo) == [("unsupported", None)]


def test_another_repositorys_workflow_may_have_the_floor(repo):
    workflow = "on: push\njobs:\n  a:\n    uses: pottery/shared/.github/workflows/test.yml@v1\n"
    repo.write({"README.md": "The coverage threshold is 90%.\n", ".github/workflows/a.yml": workflow})
    assert verdicts(repo) == [("unverified", None)]


@pytest.mark.parametrize(
    "sentence", ["Screenshots are compared pixel for pixel.", "Screenshots may differ in 0 pixels."]
)
def test_no_limit_on_pixels_is_not_a_limit_of_none(repo, sentence):
    found = judged(repo, sentence, {"e2e/a.spec.ts": SHOT % ", { maxDiffPixelRatio: 0.1 }"})
    assert found and "supported" not in dict(found)


def test_a_rule_that_a_floor_once_backed_is_flagged_when_the_floor_goes(repo):
    page = {"README.md": "Maintain at least 60% test coverage.\n"}
    repo.commit(page | {"pyproject.toml": FLOOR})
    repo.commit({"pyproject.toml": "[tool.coverage.report]\n"})
    assert verdicts(repo) == [("unsupported", None)]


def test_zero_tolerance_as_a_figure_of_speech(repo):
    files = {"src/review.ts": "const passThreshold = 85;\n"}
    assert judged(repo, "`src/review.ts`: zero-tolerance review of every release.", files) == []


@pytest.mark.parametrize(
    "others",
    [
        {".coveragerc": "[report]\nfail_under = 40\n"},
        {".github/workflows/a.yml": STEP % "pytest --cov --cov-fail-under=40"},
    ],
    ids=["shadowed", "overridden"],
)
def test_a_floor_that_does_not_apply_backs_nothing(repo, others):
    found = judged(repo, "The coverage threshold is 60%.", others | {"pyproject.toml": FLOOR})
    assert found == [("stale", 40)]


@pytest.mark.parametrize(
    ("sentence", "option", "old", "new"),
    [
        ("A screenshot passes if no more than 3% of its pixels changed.", "maxDiffPixelRatio", 0.03, 0.1),
        (
            "Up to 3% of pixels may differ in a screenshot.",
            "maxDiffPixelRatio",
            0.03,
            0.1,
        ),
        ("At least 97% of a screenshot's pixels must match.", "maxDiffPixelRatio", 0.03, 0.1),
        ("Screenshots have to match within 3%.", "maxDiffPixelRatio", 0.03, 0.1),
        ("A screenshot test fails once more than 80 pixels differ.", "maxDiffPixels", 80, 300),
        ("Playwright is configured with `maxDiffPixels: 80`.", "maxDiffPixels", 80, 300),
        ("Screenshots are compared with a colour threshold of 0.1.", "threshold", 0.1, 0.3),
    ],
)
def test_ways_to_state_what_a_screenshot_may_differ_by(repo, sentence, option, old, new):
    found = [
        judged(repo, sentence, {"e2e/a.spec.ts": SHOT % f", {{ {option}: {one} }}"}) for one in (old, new)
    ]
    assert [verdict for ((verdict, _),) in found] == ["supported", "stale"]


@pytest.mark.parametrize(
    ("sentence", "source"),
    [
        ("The tests use `atol=1e-9` and `rtol=1e-6`.", "assert_allclose(a, b, rtol=1e-2, atol=1e-9)"),
        ("The tests require a relative error below 1e-6.", "assert a == approx(b, rel=1e-2)"),
        ("Images are compared with a tolerance of 4.", "want = load('a.png')\nassert diff.max() <= 9"),
        ("Images are compared with a tolerance of 4.", "want = load('a.png')\nassert abs(a - b) <= 9"),
        ("Any pixel difference fails the image tests.", "MAX_PIXEL_DELTA = 9"),
    ],
)
def test_numbers_and_a_comparator_of_the_projects_own(repo, sentence, source):
    assert "stale" in dict(judged(repo, sentence, {"tests/test_a.py": source + "\n"}))


@pytest.mark.parametrize(
    "sentence",
    [
        "Playwright's default threshold is 0.2.",
        "A threshold of 0 means that screenshots match exactly.",
        "Yesterday's screenshots differed in 5% of their pixels.",
        "If screenshots flake, allow 100 pixels to differ.",
        "Glazecheck allows a 5% pixel difference.",
        "You can pass `maxDiffPixels: 100` to loosen one test.",
    ],
)
def test_what_is_possible_or_was_measured_is_no_tolerance(repo, sentence):
    judged(repo, sentence, {"e2e/a.spec.ts": SHOT % ", { threshold: 0.4, maxDiffPixels: 7 }"})
    assert flagged(repo) == []


def test_a_tolerance_that_has_to_be_chosen_is_not_one_that_a_test_has(repo):
    page = "In `tests/test_fit.py` no tolerance has to be chosen.\n"
    assert not flagged(repo.write({"README.md": page, "tests/test_fit.py": "TOLERANCE = 3\n"}))


@pytest.mark.parametrize(("gap", "expected"), [(0, 1), (40, 0)])
def test_a_comment_is_not_held_to_the_comparisons_of_other_tests(repo, gap, expected):
    call = "import numpy as np\n\ndef test_fit():\n    np.testing.assert_allclose(a, b, rtol=1e-3)\n"
    comment = "\n" * gap + "    # They are compared at tolerance 0.5.\n" + "\n" * gap
    repo.write({"tests/test_fit.py": call + comment + call.replace("1e-3", "1e-4")})
    assert len(flagged(repo, "tests/test_fit.py")) == expected


@pytest.mark.parametrize(("literal", "expected"), [("2e-3", 1), ("0.00001", 0)])
def test_a_tolerance_that_the_code_beside_a_page_has_may_be_that_of_an_unread_comparison(
    repo, literal, expected
):
    files = {
        "tests/test_fit.py": "import numpy as np\nnp.testing.assert_allclose(a, b, atol=1e-8)\n",
        "tests/slopes/run.scm": f"(close? got wanted {literal})\n",
        "tests/slopes/README.md": "Our tests compare with an `atol` of 1e-5.\n",
    }
    assert len(flagged(repo.write(files), "tests/slopes/README.md")) == expected


def test_a_spelled_number_counts_errors_and_is_no_tolerance(repo):
    page = "`tests/test_fit.py` must quote at least one measured relative error.\n"
    call = "import pytest\nassert a == pytest.approx(b)\n"
    assert flagged(repo.write({"README.md": page, "tests/test_fit.py": call})) == []


def test_discovery_is_not_coverage(repo):
    script = 'steps:\n  - run: ./discover-peers\n  - run: if [ "$LOST" -gt 10 ]; then exit 1; fi\n'
    repo.commit({"ci/peers.yml": script, "README.md": "Coverage must be at least 10%.\n"})
    assert "supported" not in [one["verdict"] for one in repo.check()["claims"]]
