"""A number that no phrase ties to a setting, beside a line that has changed from it."""

import pytest

from claimcheck.inventory.settings.moves import moves
from claimcheck.tree.repository import Repository
from tests.values.support import drift, flagged, verdicts

OTHERS = {f"kiln/part{at}.py": "pass\n" for at in range(20)}
FLOORS = "Glaze limits: borate 43, silica 58, alumina 12."
RECIPE = "glaze = {\n    'borate': 43,\n    'silica': «N»,\n    'alumina': 12,\n}\n"


@pytest.mark.parametrize(
    ("page", "path", "source", "old", "new", "actual"),
    [
        (FLOORS, "kiln/glaze.py", RECIPE, "58", "61", 61),
        (
            "Cooling takes (`coolingRampMinutes`, 45 in the timeout table) less than a night.",
            "pom.xml",
            "<kiln>\n  <coolingRampMinutes>«N»</coolingRampMinutes>\n</kiln>\n",
            "45",
            "70",
            70,
        ),
        (
            "The witness cone limit, 37 seconds of cone soak, is fixed.",
            "kiln/cone.js",
            "const witnessConeSoak = «N»;\n",
            "37_000",
            "52_000",
            52,
        ),
        (
            "The default palette covers the catalogue (37 stoneware glazes in stock).",
            "tests/test_palette.py",
            "def test_palette():\n    assert stock() == «N»  # stoneware glazes in the default palette\n",
            "37",
            "41",
            41,
        ),
    ],
)
def test_a_line_with_the_same_words_has_changed(repo, page, path, source, old, new, actual):
    repo.write(OTHERS)
    before, after = drift(repo, page, path, source, old, new)
    assert ("stale" in before, after) == (False, [actual])


def test_the_finding_names_the_line_and_the_commit(repo):
    repo.write(OTHERS)
    drift(repo, FLOORS, "kiln/glaze.py", RECIPE, "58", "61")
    parting = repo.git("rev-parse", "--short=7", "HEAD")
    for at in range(3):
        repo.commit({"kiln/glaze.py": "# a remark\n" * at + "\n" + RECIPE.replace("«N»", str(62 + at))})
    (finding,) = repo.check()["findings"]
    assert f"kiln/glaze.py:6 has changed from 58 to 64; they parted in {parting}" in finding["message"]


def test_a_change_that_is_not_yet_committed_counts(repo):
    repo.commit(OTHERS | {"README.md": FLOORS + "\n", "kiln/glaze.py": RECIPE.replace("«N»", "58")})
    assert verdicts(repo) == []
    assert flagged(repo.write({"kiln/glaze.py": RECIPE.replace("«N»", "61")})) == [61]


def test_a_text_that_was_written_after_the_change_means_something_else(repo):
    repo.commit(OTHERS | {"kiln/glaze.py": RECIPE.replace("«N»", "58")})
    repo.commit({"kiln/glaze.py": RECIPE.replace("«N»", "61")})
    repo.commit({"README.md": FLOORS + "\n"})
    assert verdicts(repo) == []


@pytest.mark.parametrize(
    ("page", "path"),
    [
        ("Door limits: hinges 43, bricks 58.", "kiln/glaze.py"),
        ("Glaze limits: borate 43, silica 58 (61 in the next batch).", "kiln/glaze.py"),
        ("Glaze limits: borate 43, silica over 58.", "kiln/glaze.py"),
        ("For example, try glaze limits of borate 43, silica 58.", "kiln/glaze.py"),
        (FLOORS, "examples/glaze.py"),
        (FLOORS, "vendor/glaze/glaze.py"),
    ],
)
def test_a_number_that_changed_beside_another_statement(repo, page, path):
    repo.write(OTHERS)
    assert drift(repo, page, path, RECIPE, "58", "61")[1] == []


@pytest.mark.parametrize(("package", "expected"), [("gas", [61]), ("wood", [])])
def test_a_package_s_front_page_speaks_of_that_package(repo, package, expected):
    repo.write(OTHERS | {"packages/wood/stoke.py": "pass\n"})
    name = f"packages/{package}/README.md"
    assert drift(repo, FLOORS, "packages/gas/glaze.py", RECIPE, "58", "61", name)[1] == expected


def test_code_that_has_kept_the_number_may_be_what_is_meant(repo):
    repo.write(OTHERS | {"kiln/glaze_limits.py": RECIPE.replace("«N»", "58")})
    assert drift(repo, FLOORS, "kiln/trial.py", RECIPE, "58", "61")[1] == []


def test_of_lines_that_are_alike_the_one_above_tells_which_changed(repo):
    source = (
        "option('borate')\n  .limit(58)\noption('silica')\n  .limit(«N»)\noption('alumina')\n  .limit(58)\n"
    )
    repo.commit(OTHERS | {"kiln/glaze.js": source.replace("«N»", "58")})
    repo.commit({"kiln/glaze.js": "option('tin')\n  .limit(7)\n" + source.replace("«N»", "61")})
    with Repository(repo.root, cache=False) as opened:
        assert [(one.line, one.was, one.now) for one in moves(opened.work())] == [(6, "58", "61")]


def test_a_count_that_is_decided_keeps_its_verdict(repo):
    page = "It has 12 tests, with a timeout for each."
    tests = "".join(f"def test_cone_{at}(): ...\n" for at in range(12))
    repo.write(OTHERS | {"tests/test_cones.py": tests})
    drift(repo, page, "kiln/about.py", 'ABOUT = "It has «N» tests, with a timeout for each."\n', "12", "14")
    assert [
        (one["kind"], one["verdict"]) for one in repo.check()["claims"] if one["path"] == "README.md"
    ] == [("count", "supported")]


@pytest.mark.parametrize(("new", "expected"), [("61 * 60 * 60", ["61"]), ("61 * 60", [])])
def test_a_number_with_other_factors_is_another_number(repo, new, expected):
    repo.commit({"kiln.py": "SOAK = 58 * 60 * 60\n"})
    repo.commit({"kiln.py": f"SOAK = {new}\n"})
    with Repository(repo.root, cache=False) as opened:
        assert [one.now for one in moves(opened.work()) if one.was == "58"] == expected
