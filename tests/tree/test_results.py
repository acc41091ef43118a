"""Reports that the command line names reach cached code through the tree."""

from claimcheck.cache.remember import memo
from claimcheck.tree.repository import Repository


@memo
def reported(tree) -> list[bytes]:
    return [file.data for file in tree.results]


def test_a_memo_follows_the_reports_wherever_they_lie(repo, tmp_path):
    repo.commit({".gitignore": "build/\n", "build/unit.xml": "one"})
    outside = tmp_path / "other.xml"

    def seen(*names):
        with Repository(repo.root, results=names) as repository:
            assert reported(repository.index()) == reported(repository.work())
            assert reported(repository.base("HEAD")) == []
            return reported(repository.work())

    assert seen() == []
    assert seen("build/unit.xml", "build/unit.xml") == [b"one"]
    for content in (b"two", b"six"):
        outside.write_bytes(content)
        assert seen("build/unit.xml", str(outside)) == [b"one", content]
    assert seen() == []


def test_a_report_that_cannot_be_read_is_an_error(repo):
    for name, reason in (("absent.xml", "cannot read these results"), (".", "no XML report")):
        done = repo.run("check", "--results", name)
        assert done.status == 2
        assert f"{name}: {reason}" in done.err
