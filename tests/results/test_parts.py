"""A run of a part of the suite backs nothing about the whole, however its runner hides that."""

import re

import pytest

from claimcheck.evidence.runs import given
from claimcheck.model.run import Outcomes
from claimcheck.tree.repository import Repository
from tests.results.test_report_formats import measured, real

PLAIN = "it('one', () => {});\nit('two', () => {});\nit('three', () => {});\n"
JEST = {
    "package.json": '{"scripts": {"test": "jest"}}',
    "test/money_a.test.js": PLAIN,
    "test/money_b.test.js": PLAIN,
    "test/parser.test.js": "for (const key of keys) it(key, () => {});\nit.skip('later', () => {});\n",
}


def lacking(repo, files, *reports):
    undated = {f"{at}.xml": re.sub(b' timestamp="[^"]*"', b"", one) for at, one in enumerate(reports)}
    with Repository(repo.write(files | undated).root, cache=False, results=undated) as repository:
        return given(repository.work()).missing


@pytest.mark.parametrize("names", [("jest-shard-1.xml", "jest-shard-2.xml"), ("vitest.tap",)])
def test_files_that_share_a_title_are_counted_apart(repo, names):
    assert measured(*map(real, names * 2)).outcomes == Outcomes(23, 0, 2)
    assert lacking(repo, JEST, *map(real, names)) == 0


@pytest.mark.parametrize("name", ["jest-shard-1.xml", "jest-filtered.xml"])
def test_a_shard_or_a_filter_leaves_tests_out(repo, name):
    assert lacking(repo, JEST, real(name)) > 0


def test_subtests_do_not_make_up_for_a_package(repo):
    source = 'package p\nimport "testing"\nfunc TestTable(t *testing.T) {}\n'
    cases = "".join(f'<testcase classname="m/ink" name="TestTable/{at}"/>' for at in range(9))
    report = f"<testsuite>{cases}</testsuite>".encode()
    assert lacking(repo, {"ink/a_test.go": source}, report) == 0
    assert lacking(repo, {"nib/a_test.go": source}, report) == 1


def test_nextest_runs_no_doctests(repo):
    source = "/// ```\n/// assert!(true);\n/// ```\npub fn a() {}\n#[test]\nfn b() {}\n"
    report = b'<testsuite><testcase classname="ink" name="b"/></testsuite>'
    assert lacking(repo, {"Cargo.toml": "", "src/lib.rs": source}, report) == 0
