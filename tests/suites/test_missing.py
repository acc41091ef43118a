"""A missing reference that passes, in a test's own code or by its framework's default."""

import subprocess

import pytest

from tests.support import require_program

GO = "package ui\n\nfunc TestDial(t *testing.T) {{\n\tgot := draw()\n{}\n\tcompare(t, got, want)\n}}\n"
READ = "\twant, err := os.ReadFile(golden)\n"
RUST = "#[test]\nfn dial() {{\n    let got = draw();\n{}\n    assert_eq!(got, want);\n}}\n"
CPP = "TEST(Panel, Dial) {{\n  auto got = Draw();\n{}\n  EXPECT_EQ(got, Load(golden));\n}}\n"


def notes(repo, files):
    found = repo.write(files).check()["findings"]
    return [(one["severity"], one["line"]) for one in found if one["rule"] == "missing-reference-passes"]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (READ + "\tif os.IsNotExist(err) {\n\t\tos.WriteFile(golden, got, 0o644)\n\t\treturn\n\t}", 7),
        (READ + '\tif errors.Is(err, fs.ErrNotExist) {\n\t\tt.Skip("none yet")\n\t}', 7),
        (
            "\tif _, err := os.Stat(golden); err != nil {\n"
            "\t\tif err := os.WriteFile(golden, got, 0o644); err != nil {\n\t\t\tt.Fatal(err)\n\t\t}\n\t}",
            6,
        ),
        (READ + "\tif *update || os.IsNotExist(err) {\n\t\tsave(golden, got)\n\t\treturn\n\t}", 7),
        (READ + "\n\tif err != nil {\n\t\twant = got\n\t}", 8),
        (
            READ
            + "\tswitch {\n\tcase os.IsNotExist(err):\n\t\tsave(golden, got)\n\tdefault:\n\t\tt.Fail()\n\t}",
            8,
        ),
        (READ + "\tif err != nil {\n\t\tt.Fatal(err)\n\t}", None),
        (READ + '\tif err != nil {\n\t\tsave(golden, got)\n\t\tt.Errorf("new")\n\t}', None),
        (READ + "\tif *update && os.IsNotExist(err) {\n\t\tsave(golden, got)\n\t}", None),
        (READ + "\tif *update {\n\t\tif os.IsNotExist(err) {\n\t\t\tsave(golden, got)\n\t\t}\n\t}", None),
        (READ + "\tif os.IsNotExist(err) {\n\t\tif mode == 1 {\n\t\t\tsave(golden, got)\n\t\t}\n\t}", None),
        (READ + "\tif !os.IsNotExist(err) {\n\t\treturn\n\t}", None),
        (READ + "\t// if err != nil { save(golden, got) }", None),
        ("\tfont, err := os.ReadFile(fontPath)\n\tif err != nil {\n\t\tt.Skip()\n\t}", None),
        (
            "\tif _, err := os.Stat(goldenDir); os.IsNotExist(err) {\n\t\tos.MkdirAll(goldenDir, 0o755)\n\t}",
            None,
        ),
    ],
)
def test_go(repo, body, line):
    files = {"ui/dial_test.go": GO.format(body), "ui/testdata/dial.golden": ""}
    assert notes(repo, files) == [("note", line)] * bool(line)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ('if !expected.exists() {\n got.save(&expected).expect("saved");\n return;\n}', 5),
        ("let Ok(want) = fs::read(&golden) else {\n return;\n};", 5),
        (
            "let want = match fs::read(&golden) {\n Ok(b) => b,\n Err(_) => {\n store_or_write(&got)\n }\n};",
            7,
        ),
        ("let want = fs::read(&golden).unwrap_or_else(|_| {\n save(&got);\n got.clone()\n});", 5),
        ('if !expected.exists() {\n got.save(&expected).unwrap();\n panic!("new");\n}', None),
        ("if !expected.exists() {\n got.save(&expected)?;\n return Err(Missing);\n}", None),
        ("if !expected.exists() {\n absent.push(name);\n continue;\n}", None),
    ],
)
def test_rust(repo, body, line):
    assert notes(repo, {"tests/golden.rs": RUST.format(body)}) == [("note", line)] * bool(line)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("if (!fs::exists(golden)) {\n  WritePng(golden, got);\n}", 4),
        ("std::ifstream in(golden);\nif (!in) GTEST_SKIP();", 4),
        ("if (!fs::exists(golden)) {\n  WritePng(golden, got);\n  ADD_FAILURE();\n}", None),
        ("if (!fs::exists(golden)) return false;", None),
    ],
)
def test_cpp(repo, body, line):
    assert notes(repo, {"tests/visual_test.cpp": CPP.format(body)}) == [("note", line)] * bool(line)


@pytest.mark.parametrize(
    "body",
    [
        "if (!fs.existsSync(golden)) fs.writeFileSync(golden, got);\ncheck();",
        "if (fs.existsSync(golden)) {\n  check();\n} else {\n  fs.writeFileSync(golden, got);\n}",
        "try {\n  fs.accessSync(golden);\n} catch {\n  fs.writeFileSync(golden, got);\n}\ncheck();",
        "const file = `${golden}`;\nif (!fs.existsSync(file)) {\n  fs.writeFileSync(file, got);\n}\ncheck();",
        "if (!fs.existsSync(golden)) {\n  fs.writeFileSync(golden, got);\n  return { passed: true };\n}",
        "if (!fs.existsSync(golden)) {\n  console.log('skipped');\n  return;\n}\ncheck();",
        "if (!fs.existsSync(golden)) {\n  fs.writeFileSync(golden, got);\n  throw new Error('new');\n}",
        "if (!fs.existsSync(golden)) {\n  fs.writeFileSync(golden, got);\n  process.exitCode = 1;\n}",
        "function run() {\n  if (!fs.existsSync(golden)) {\n    return 'bad';\n  }\n}\nif (run()) check();",
        "if (fs.existsSync(golden) === false) {\n  fs.writeFileSync(golden, got);\n}\ncheck();",
        "if (process.env.BLESS && !fs.existsSync(golden)) fs.writeFileSync(golden, got);\ncheck();",
        "if (!fs.existsSync(golden)) {\n  if (process.env.BLESS) fs.writeFileSync(golden, got);\n}\ncheck();",
    ],
)
def test_javascript_against_node(repo, body):
    opening = (
        "const fs = require('fs'), got = 'dial', golden = 'dial.txt';\n"
        "const check = () => require('assert').equal(got, fs.readFileSync(golden, 'utf8'));\n"
    )
    is_noted = bool(notes(repo, {"test/golden.js": f"{opening}{body}\n"}))
    done = subprocess.run([require_program("node"), "test/golden.js"], cwd=repo.root, capture_output=True)
    assert is_noted == (done.returncode == 0)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("if not golden.exists():\n        golden.write_bytes(got)", 4),
        ("if not os.path.exists(golden):\n        pytest.skip()", 4),
        ("if not golden.exists():\n        golden.write_bytes(got)\n        raise AssertionError", None),
        ("if bless and not golden.exists():\n        golden.write_bytes(got)", None),
        ("if UPDATE:\n        if not golden.exists():\n            golden.write_bytes(got)", None),
    ],
)
def test_pytest(repo, body, line):
    text = f"def test_dial(golden):\n    got = draw()\n    {body}\n    assert got == golden.read_bytes()\n"
    assert notes(repo, {"tests/test_golden.py": text}) == [("note", line)] * bool(line)


def test_a_helper_that_is_named_for_goldens(repo):
    helper = "func Golden(t *testing.T, file string) {{\n\tif !fileExists(file) {{\n\t\t{}\n\t}}\n}}\n"
    assert notes(repo, {"check/golden.go": helper.format("os.WriteFile(file, got, 0o644)")}) == [("note", 3)]
    assert notes(repo, {"check/golden.go": helper.format("t.Skip()")}) == []


def test_a_program_that_keeps_snapshots_is_no_test(repo):
    assert notes(repo, {"src/snapshot.js": "if (!fs.existsSync(snapshot)) {\n  return;\n}\n"}) == []


JEST = {"ui/__image_snapshots__/dial.png": "", "ui/dial.test.js": "toMatchImageSnapshot()"}
CYPRESS = {"cypress/snapshots/dial.snap.png": "", "cypress/dial.cy.js": "cy.matchImageSnapshot()"}
CI = {".github/workflows/ci.yml": "on: push\njobs: {a: {runs-on: ubuntu-latest, steps: [{run: npm test}]}}\n"}


@pytest.mark.parametrize(
    ("files", "is_noted", "is_shown"),
    [
        (JEST, True, True),
        (JEST | CI, False, True),
        (JEST | {"package.json": '{"scripts": {"test": "jest --ci"}}'}, False, False),
        (CYPRESS | CI, True, True),
        (CYPRESS | {"cypress.config.js": "env: {requireSnapshots: true}"}, False, False),
        ({"e2e/a.spec.ts-snapshots/dial.png": "", "e2e/a.spec.ts": ""}, False, False),
    ],
)
def test_a_framework_s_default(repo, files, is_noted, is_shown):
    assert notes(repo, files) == [("note", 1)] * is_noted
    assert ("writes a missing reference and passes" in repo.run("corpus").out) == is_shown
