"""Golden suites, as their frameworks and projects lay them out."""

import pytest

from claimcheck.inventory.suites.conventions import conventions
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import command_of, suites_called
from claimcheck.inventory.suites.subjects import tests_of as comparing
from claimcheck.inventory.suites.variants import count_cases
from tests.judge.pictures import POINTER, encoded, flat, png, triangle
from tests.support import scenes

NAMES = ("dial", "knob", "lever", "switch")


def each(pattern, content="x"):
    return {pattern.replace("NAME", name): content for name in NAMES}


def found(repo, files):
    with repo.write(files).tree() as tree:
        return [(one.convention, len(one.references), *comparing(tree, one)) for one in suites(tree)]


RUST = "#[test]\nfn panel() {{ {} }}\n"
KOTLIN = "class PanelTest {{\n  @Test\n  fun dial() {{ {} }}\n}}\n"
LAYOUTS = {
    "playwright": ("e2e/panel.spec.ts-snapshots/NAME-chromium-linux.png", "e2e/panel.spec.ts", ""),
    "node": ("test/NAME.test.js.snapshot", "test/NAME.test.js", ""),
    "jest": ("src/__snapshots__/NAME.test.tsx.snap", "src/NAME.test.tsx", ""),
    "syrupy": ("tests/__snapshots__/test_panel/test_NAME.svg", "tests/test_panel.py", ""),
    "swift": ("Tests/Ui/__Snapshots__/PanelTests/testNAME.1.png", "Tests/Ui/PanelTests.swift", ""),
    "testthat": ("tests/testthat/_snaps/panel/NAME.svg", "tests/testthat/test-panel.R", ""),
    "jest-image-snapshot": ("ui/__image_snapshots__/NAME-snap.png", "ui/a.test.js", "toMatchImageSnapshot()"),
    "screenshots": ("e2e/__screenshots__/linux/NAME.png", "e2e/a.spec.ts", "toHaveScreenshot()"),
    "cypress": ("cypress/snapshots/a/NAME.snap.png", "cypress/e2e/a.cy.js", "cy.matchImageSnapshot()"),
    "insta": ("src/snapshots/panel__NAME.snap", "src/panel.rs", RUST.format("assert_debug_snapshot!(1);")),
    "kittest": ("tests/snapshots/NAME.png", "tests/panel.rs", RUST.format("egui_kittest::Harness::new();")),
    "paparazzi": (
        "ui/src/test/snapshots/images/app_PanelTest_NAME.png",
        "ui/src/test/kotlin/PanelTest.kt",
        KOTLIN.format("paparazzi.snapshot(view)"),
    ),
    "roborazzi": (
        "ui/src/test/screenshots/NAME.png",
        "ui/src/test/kotlin/PanelTest.kt",
        KOTLIN.format("view.captureRoboImage()"),
    ),
    "android": (
        "ui/screenshots/NAME.png",
        "ui/src/androidTest/PanelTest.kt",
        KOTLIN.format("Dropshots().assertSnapshot(view)"),
    ),
    "compose": (
        "ui/src/screenshotTestDebug/reference/NAME.png",
        "ui/src/screenshotTest/PanelTest.kt",
        "@Preview fun dial() {}",
    ),
    "ios": (
        "Tests/ReferenceImages_64/Panel/NAME@2x.png",
        "Tests/PanelTests.swift",
        "FBSnapshotVerifyView(v)",
    ),
    "backstop": ("qa/bitmaps_reference/NAME.png", "qa/run.test.js", "'qa/bitmaps_reference'"),
    "pytest-regressions": ("tests/test_panel/test_NAME.yml", "tests/test_panel.py", ""),
    "snapshots": ("ui/.snapshots/TestNAME", "ui/panel_test.go", '"ui/.snapshots"'),
    "golden": ("ui/want/NAME.golden", "ui/panel_test.go", '"ui/want"'),
    "flutter": ("test/goldens/NAME.png", "test/panel_test.dart", "matchesGoldenFile('goldens/$name.png')"),
    "pytest-mpl": ("tests/baseline/test_NAME.png", "tests/test_plot.py", "@pytest.mark.mpl_image_compare"),
    "matplotlib": ("tests/baseline_images/plot/NAME.png", "tests/test_plot.py", "@image_comparison(['a'])"),
    "approvals": ("Ui.Tests/PanelTests.NAME.verified.txt", "Ui.Tests/PanelTests.cs", "await Verify(panel);"),
    "go": ("ui/testdata/TestNAME.golden", "ui/panel_test.go", "golden.Assert(t, got)"),
    "folder": ("tests/golden/NAME.txt", "tests/test_cli.py", 'HERE / "golden" / name'),
    "marked": ("tests/cli/NAME.stdout", "tests/test_cli.py", 'glob("cli/*.stdout")'),
    "named": ("tests/ref/NAME.png", "tests/test_draw.py", 'open(f"ref/{name}.png")'),
    "unnamed": ("tests/images/NAME.png", "tests/test_draw.py", 'expected = load("tests/images/dial.png")'),
}


@pytest.mark.parametrize("convention", sorted(set(conventions()) - {"", "outputs"}))
def test_each_convention(repo, convention):
    references, test, text = LAYOUTS[convention]
    tests = each(test, text)
    assert found(repo, each(references) | tests | {"ui/build.gradle": ""}) == [(convention, 4, *tests)]


@pytest.mark.parametrize(
    "files",
    [
        each("docs/screenshots/NAME.png") | {"e2e/shoot.spec.ts": 'screenshot("docs/screenshots/a.png")'},
        each("docs/reference/NAME.md") | {"tests/test_docs.py": 'read("docs/reference/dial.md")'},
        each("screenshots/NAME.png") | {"build.gradle": "", "ui/test/ATest.kt": "captureRoboImage()"},
        each("tests/logs/NAME.out"),
        each("tests/circular_ref/NAME.json") | each("tests/includes/NAME.xsd"),
        {"tests/speed/output.png": ""},
        {f"tests/assets/s{n}.{end}": "" for n in range(6) for end in ("json", "png")},
        each("src/snapshots/NAME.rs"),
        each("backup/snapshots/NAME.sql"),
        each("tests/reference/NAME.c") | {"tests/test_c.py": 'build("reference/dial.c")'},
        each("tests/images/NAME.png") | {"tests/test_load.py": 'load("images/dial.png")'},
        each("tests/ref/NAME.png"),
        each("tests/app/src/NAME.java") | each("tests/app/out/NAME.class"),
        each("tests/golden/test_NAME.py"),
        each("tests/NAME_golden.rs"),
        each("benchmarks/baseline/NAME.json") | {"tests/test_speed.py": '"benchmarks/baseline"'},
        each("vendor/lib/testdata/NAME.golden"),
        each("test-baseline/NAME.txt"),
        each("tests/projects/drop-snapshots/res/NAME.png") | {"tests/projects/drop-snapshots/pom.xml": ""},
        each("tests/shared/NAME.sh") | each("tools/NAME.sh"),
        each("tests/art/NAME.png")
        | each("tests/art/NAME.psd")
        | {"tests/art/a.png": "", "tests/art/a.psd": ""},
    ],
)
def test_what_only_looks_like_one(repo, files):
    assert found(repo, files) == []


@pytest.mark.parametrize(
    ("references", "names"),
    [
        ("test/goldens/NAME.png", ("input", "licenses", "readme_page", "BUILDER")),
        ("gen/testdata/NAME.golden", ("README.md", "Makefile", ".gitignore", "LICENSE")),
        ("tests/expected/NAME.txt", ("license_check", "readme_links", "Makefile_rules", "a")),
        ("tests/data/expected-NAME.json", NAMES),
    ],
)
def test_a_reference_may_have_any_name(repo, references, names):
    files = {references.replace("NAME", name): "" for name in names}
    assert found(repo, files | {"test/a_test.dart": "matchesGoldenFile(name)"})[0][1] == 4


def test_a_helper_compares_for_the_tests_that_import_it(repo):
    test = {"test/looks/dial.spec.js": "import { shoot } from './camera';"}
    others = {"test/looks/camera.js": "toMatchImageSnapshot()", "test/sum.spec.js": "import sum from '..';"}
    files = each("test/looks/__image_snapshots__/NAME.png") | test | others
    assert found(repo, files) == [("jest-image-snapshot", 4, *test)]


@pytest.mark.parametrize(("inputs", "notes"), [("tests/queries", 1), ("demos", 0)])
def test_only_the_tests_own_inputs_need_a_reference(repo, inputs, notes):
    files = each("tests/data/sql/golden/NAME.txt") | each(f"{inputs}/NAME.sql") | {f"{inputs}/new.sql": ""}
    assert len(repo.write(files).check()["findings"]) == notes


def test_a_runner_among_its_goldens(repo):
    files = each("golden/parse/NAME.case") | {"golden/run.py": 'glob("golden/**/*.case")'}
    assert found(repo, files) == [("folder", 4)]


def test_the_tests_say_which_framework_keeps_a_shared_folder(repo):
    test = {"ui/src/test/kotlin/PanelTest.kt": KOTLIN.format("view.captureRoboImage()")}
    files = each("ui/src/test/snapshots/images/NAME.png") | test | {"ui/build.gradle": ""}
    assert found(repo, files) == [("roborazzi", 4, *test)]


def test_what_a_run_leaves_behind_is_left_out(repo):
    litter = [
        "__diff_output__/dial-diff.png",
        "failures/dial.png",
        "dial.new.png",
        "dial-actual.png",
        ".keep",
    ]
    files = each("tests/golden/NAME.png") | {f"tests/golden/{name}": "" for name in litter}
    assert found(repo, files | {"tests/golden/diff_view/text-diff.png": ""}) == [("folder", 5)]


@pytest.mark.parametrize(
    ("references", "inputs", "glob"),
    [
        ("ui/testdata/TestDraw/NAME.golden", "samples/NAME.md", "samples/*.md"),
        ("tests/golden/NAME/NAME.json", "demos/NAME/NAME.dot", "demos/**/*.dot"),
        ("tests/formatted/NAME.c", "tests/source/NAME.c", "tests/source/*.c"),
        ("tests/ui/NAME.stderr", "tests/ui/NAME.rs", "tests/ui/*.rs"),
    ],
)
def test_inputs_are_paired_across_folders_and_suffixes(repo, references, inputs, glob):
    (survey,) = repo.write(each(references) | each(inputs)).run("corpus", "--format", "json").json["corpora"]
    assert (survey["scene_glob"], survey["exists"], survey["references"]) == (glob, 4, 4)


@pytest.mark.parametrize(
    "pattern",
    [
        "e2e/a.spec.ts-snapshots/NAME-{}.png",
        "e2e/a.spec.ts-snapshots/NAME-Mobile-Chrome-{}.png",
        "test/goldens/{}/NAME.png",
    ],
)
def test_platforms_are_files_of_one_case(repo, pattern):
    files = {path: "" for system in ("linux", "darwin", "win32") for path in each(pattern.format(system))}
    with repo.write(files).tree() as tree:
        (suite,) = suites(tree)
        assert (len(suite.references), count_cases(tree, suite, suite.references)) == (12, 4)


def test_images_beside_references_are_inputs(repo):
    test = {"tests/test_reference.py": 'compare("tests/images/", "tests/reference/")'}
    files = each("tests/images/NAME.in.bmp") | each("tests/reference/out_NAME.png") | test
    assert found(repo, files) == [("named", 4, *test)]


def test_inputs_of_several_kinds(repo):
    files = each("test/fixtures/bar/NAME.js") | each("test/fixtures/pie/NAME.json")
    files |= each("test/fixtures/bar/NAME.png") | each("test/fixtures/pie/NAME.png")
    assert "exists 8 /" in repo.write(files).run("corpus").out


def test_outputs_that_mirror_a_folder_of_inputs(repo):
    names = ("a/one.c", "a/two.go", "b/three.rs", "b/Justfile")
    files = {f"tests/{half}/{name}": "" for half in ("source", "target") for name in names}
    assert found(repo, files | {"tests/target/idempotent.c": ""}) == [("outputs", 5)]


def test_snapshots_of_one_package_are_one_suite(repo):
    files = each("web/src/NAME/__snapshots__/a.test.js.snap") | each("api/__snapshots__/NAME.test.js.snap")
    assert found(repo, files | {"web/package.json": "{}", "api/package.json": "{}"}) == [("jest", 4)] * 2


def test_blank_and_duplicate_baselines(repo):
    folder = "e2e/a.spec.ts-snapshots"
    files = {f"{folder}/page{index}-linux.png": png(flat(255 - index, 0, 0, 255)) for index in range(14)}
    files |= {f"{folder}/{name}.png": encoded(triangle(0)) for name in ("in-linux", "out-linux")}
    files |= {f"{folder}/logo-{system}.png": encoded(triangle(1)) for system in ("linux", "darwin")}
    out = repo.write(files | {"e2e/a.spec.ts": ""}).run("corpus").out
    assert "14 references are blank" in out and "in-linux.png, out-linux.png: their references are" in out
    assert "logo" not in out and "`npx playwright test`" in out


def test_nothing_that_a_convention_finds_is_an_error(repo):
    files = each("e2e/NAME.spec.ts-snapshots/a.png", POINTER) | each("e2e/NAME.spec.ts")
    files |= (
        each("tests/golden/a/b/NAME.txt") | each("demo/scenes/NAME.scene") | {"demo/scenes/new.scene": ""}
    )
    repo.write(files | {"README.md": "The visual tests keep 9 screenshots.\n"}).write(
        {"e2e/knob.spec.ts": None}
    )
    assert {(one["rule"], one["severity"], one["path"]) for one in repo.check()["findings"]} == {
        ("orphan-reference", "note", "e2e/knob.spec.ts-snapshots/a.png"),
        ("missing-reference", "note", "demo/scenes/new.scene"),
        ("stale-count", "warning", "README.md"),
    }
    assert repo.run("corpus").status == 0


def test_a_corpus_of_scenes_is_a_suite_too(repo):
    assert found(repo, scenes(4)) == [("", 4)]


@pytest.mark.parametrize(
    ("phrase", "homes"),
    [
        ("the visual tests", ["e2e/cart.spec.ts-snapshots"]),
        ("a visual regression", ["e2e/cart.spec.ts-snapshots"]),
        ("cart screenshots", ["e2e/cart.spec.ts-snapshots"]),
        ("the golden tests", ["cli/testdata"]),
        ("the cli snapshot suite", ["cli/testdata"]),
        ("the baseline tests", ["e2e/cart.spec.ts-snapshots", "cli/testdata"]),
        ("the mobile visual tests", []),
        ("the cli tests", []),
    ],
)
def test_what_a_suite_is_called(repo, phrase, homes):
    files = each("e2e/cart.spec.ts-snapshots/NAME.png") | each("cli/testdata/NAME.golden")
    files |= each("example/cli/testdata/NAME.golden")
    with repo.write(files | {"e2e/cart.spec.ts": "", "cli/run_test.go": "// golden"}).tree() as tree:
        assert [suite.home for suite in suites_called(tree, phrase.split())] == homes
        assert [command_of(tree, suite) for suite in suites(tree)[:2]] == [
            "npx playwright test",
            "go test ./cli",
        ]


def test_a_script_that_only_regenerates_is_not_the_suite(repo):
    scripts = {
        "tests/bless.sh": "for n in dial knob; do ./draw $n > tests/golden/$n.txt; done\n",
        "tests/run.sh": "set -e\nfor n in dial knob; do ./draw $n > o; diff o tests/golden/$n.txt; done\n",
    }
    assert found(repo, each("tests/golden/NAME.txt") | scripts) == [("folder", 4, "tests/run.sh")]


@pytest.mark.parametrize(("suffix", "notes"), [("stderr", 0), ("expected", 1)])
def test_a_case_that_prints_nothing_needs_no_file_for_that_stream(repo, suffix, notes):
    cases = {f"tests/ui/case_{at}.{end}": "x\n" for at in range(8) for end in ("rs", suffix)}
    repo.write(cases | {"tests/ui/quiet.rs": "x\n"})
    assert [one["rule"] for one in repo.check()["findings"]] == ["missing-reference"] * notes


def test_a_test_class_needs_no_snapshot(repo):
    files = each("test/NAMETest.cs") | each("test/_snapshots/NAMETest.Output.verified.cs")
    assert repo.write(files | {"test/SumTest.cs": "Assert.Equal(2, Sum(1, 1));"}).check()["findings"] == []


def test_one_case_is_not_the_reference_of_another(repo):
    files = each("tests/fixtures/upper-case/gen/NAME.php") | each("tests/fixtures/by-reference/gen/NAME.php")
    assert repo.write(files | {"tests/fixtures/by-reference/gen/Extra.php": ""}).check()["findings"] == []


def test_a_reference_may_be_that_of_a_folder(repo):
    files = each("tests/cases/NAME.yaml") | each("tests/cases/NAME.out")
    files |= {"tests/cases/site.out": "", "tests/cases/site/pages/a.txt": ""}
    assert repo.write(files).check()["findings"] == []
