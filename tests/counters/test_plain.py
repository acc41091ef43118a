"""A test count is written only where the real runner gives the same number."""

import os
import re
import subprocess
import sys

import pytest

from claimcheck.inventory.counters import count
from claimcheck.kinds.count.rewriting.plain import doubt
from claimcheck.model.counter import Tests
from tests.support import require_program

BASES = {
    "py": {"t/test_a.py": "def test_a(): ...\ndef test_b(): ...\n"},
    "mjs": {"a.test.mjs": "import { it } from 'node:test'\nit('a', () => {})\nit('b', () => {})\n"},
    "rs": {
        "Cargo.toml": '[package]\nname = "a"\nedition = "2021"\n',
        ".gitignore": "target\nCargo.lock\n",
        "src/lib.rs": "#[test]\nfn a() {}\n#[test]\nfn b() {}\n",
    },
    "go": {
        "go.mod": "module a\n",
        "a_test.go": 'package a\nimport "testing"\nfunc TestA(*testing.T) {}\nfunc TestB(*testing.T) {}\n',
    },
    "bats": {"a.bats": '@test "a" {\n  true\n}\n@test "b" {\n  true\n}\n'},
}
RUNNERS = {
    "py": (
        [sys.executable, "-B", "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"],
        ":test_",
    ),
    "mjs": (["node", "--test", "--test-reporter=tap"], r"ok \d+ - \w\n"),
    "rs": (["cargo", "test", "--offline", "--lib", "--", "--list"], ": test"),
    "go": (["go", "test", "-vet=off", "-v", "./..."], "=== RUN"),
    "bats": (["bats", "--tap", "."], r"ok \d"),
}
NODE = "import { describe, it } from 'node:test'\n"
GO = 'package a\nimport "testing"\n'
RUST = BASES["rs"]["src/lib.rs"]
PYTEST = "import pytest\n"


def after(repo, language, change):
    """Return the static count after a change, and why it cannot be trusted."""
    since = repo.commit(BASES[language])
    with repo.write(change).tree() as tree:
        tally = count(tree, Tests())
        return tally.value, doubt(tree, Tests(), since) or not tally.exact


def really(repo, language):
    (program, *arguments), mark = RUNNERS[language]
    command = [require_program(program), *arguments]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=True)
    return len(re.findall(mark, done.stdout))


@pytest.mark.parametrize(
    ("language", "change"),
    [
        (
            "py",
            {
                "t/test_b.py": PYTEST + "ROWS = [1, 2]\n@pytest.fixture\ndef lamp(): ...\nclass TestB:\n"
                "    @pytest.mark.parametrize('n', ROWS)\n    def test_a(self, n, lamp): ...\n"
            },
        ),
        (
            "mjs",
            {
                "b.test.mjs": NODE + "const make = () =>\n  [1]\ndescribe('group', () => {\n"
                "  it('c', () => { for (const n of make()) {} })\n})\n"
            },
        ),
        ("rs", {"src/lib.rs": RUST + "#[cfg(test)]\nmod more;\n", "src/more.rs": "#[test]\nfn c() {}\n"}),
        ("go", {"b/b_test.go": GO + "func TestC(t *testing.T) {}\n"}),
        ("bats", {"b.bats": '@test "c" {\n  true\n}\n'}),
    ],
)
def test_plain_changes_are_counted_as_the_runner_counts_them(repo, language, change):
    value, reason = after(repo, language, change)
    assert (value, reason) == (really(repo, language), False)
    assert value > 2


@pytest.mark.parametrize(
    ("language", "change"),
    [
        ("py", {"t/test_b.py": "from test_a import *\n"}),
        ("py", {"t/test_b.py": "if False:\n    def test_c(): ...\n"}),
        ("py", {"t/test_b.py": PYTEST + "pytest.importorskip('absent')\ndef test_c(): ...\n"}),
        ("py", {"t/test_b.py": "class TestB:\n    def __init__(self): ...\n    def test_c(self): ...\n"}),
        ("py", {"t/test_b.py": "def test_c(): ...\ntest_c.__test__ = False\n"}),
        (
            "py",
            {
                "t/test_b.py": PYTEST
                + "@pytest.fixture(autouse=True, params='xy')\ndef f(): ...\ndef test_c(): ..."
            },
        ),
        ("py", {"pytest.ini": "[pytest]\naddopts = -k test_b\n"}),
        ("py", {"t/conftest.py": "collect_ignore = ['test_b.py']\n", "t/test_b.py": "def test_c(): ...\n"}),
        ("mjs", {"b.test.mjs": NODE + "const both = () => it('c', () => {})\nboth()\nboth()\n"}),
        ("mjs", {"b.test.mjs": NODE + "if (process.env.NEVER) {\n  it('c', () => {})\n}\n"}),
        ("mjs", {"b.test.mjs": NODE + "const check = it\ncheck('c', () => {})\n"}),
        ("mjs", {"b.test.mjs": NODE + "it('c', () => {\n  const test = () => 1\n  test()\n})\n"}),
        (
            "mjs",
            {
                "shared.mjs": NODE + "export const contract = () => it('c', () => {})\n",
                "b.test.mjs": NODE
                + "import { contract } from './shared.mjs'\nconst made = contract()\nit('d', () => {})\n",
            },
        ),
        ("mjs", {"b.spec.mjs": NODE + "it('c', () => {})\n"}),
        ("rs", {"src/stray.rs": "#[test]\nfn c() {}\n"}),
        ("rs", {"src/lib.rs": RUST + "#[cfg(any())]\nmod off {\n#[test]\nfn c() {}\n}\n"}),
        (
            "rs",
            {"src/lib.rs": RUST + "macro_rules! t { ($n:ident) => { #[test] fn $n() {} } }\nt!(c);\nt!(d);"},
        ),
        ("go", {"b_test.go": "//go:build slow\n\n" + GO + "func TestC(t *testing.T) {}\n"}),
        ("go", {"b_plan9_test.go": GO + "func TestC(t *testing.T) {}\n"}),
        ("go", {"b/go.mod": "module b\n", "b/b_test.go": GO + "func TestC(t *testing.T) {}\n"}),
    ],
)
def test_what_reading_miscounts_is_doubted(repo, language, change):
    value, reason = after(repo, language, change)
    assert reason
    assert value != really(repo, language)


@pytest.mark.parametrize(
    ("path", "old", "added", "is_plain"),
    [
        ("t/test_a.py", PYTEST + "@pytest.mark.slow\ndef test_a(): ...\n", "def test_b(): ...\n", True),
        ("a_test.go", "//go:build slow\n\nfunc TestA(t *T) {}\n", "func TestB(t *T) {}\n", False),
        ("ATest.java", "class ATest {\n  @Test\n  void a() {}\n", "  @Test\n  void b() {}\n", True),
        (
            "ATest.java",
            "class ATest {\n  @Test\n  void a() {}\n",
            '  @Tag("x")\n  @Test\n  void b() {}\n',
            False,
        ),
        ("a_spec.rb", "describe A do\n  it 'a' do\n  end\n", "  it 'b' do\n  end\n", True),
        ("a_spec.rb", "describe A do\n  it 'a' do\n  end\n", "  ALL.each do\n    it 'b' do\n", False),
        ("a.test.js", "const R = [1, 2]\nit('a', f)\n", "const r = R.pop()\nit.each(R)('b', f)\n", False),
        ("test/a.cc", "TEST(A, B) {}\n", "#ifdef X\nTEST(A, C) {}\n#endif\n", False),
    ],
)
def test_only_what_bears_on_the_change_is_doubted(repo, path, old, added, is_plain):
    since = repo.commit({path: old})
    with repo.write({path: old + added}).tree() as tree:
        assert (doubt(tree, Tests(), since) == "") == is_plain


def test_a_run_gives_the_number_that_reading_cannot(repo, tmp_path):
    facts = "facts: {tests: {source: {kind: tests}}}\n"
    repo.commit(BASES["py"] | {"README.md": "The suite has 2 tests.\n", "claimcheck.yaml": facts})
    repo.commit(
        {"t/test_b.py": PYTEST + "@pytest.mark.parametrize('n', 'w x y z'.split())\ndef test_c(n): ..."}
    )

    def repinned(*selection, age=0):
        report = tmp_path / "report.xml"
        command = [sys.executable, "-B", "-m", "pytest", f"--junitxml={report}", *selection]
        subprocess.run(command, cwd=repo.root, capture_output=True, check=True)
        os.utime(report, (0, report.stat().st_mtime - age))
        repo.run("repin", "--results", report)
        return repo.read("README.md")

    assert "--results" in repo.run("repin").out
    assert repinned("t/test_b.py") == repinned(age=3600) == "The suite has 2 tests.\n"
    assert repinned() == "The suite has 6 tests.\n"
