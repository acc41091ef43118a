"""Documents here, evidence there."""

import pytest

import claimcheck
from tests.pipeline.helpers import SIZE, found, stage
from tests.support import Repo, scenes

CHAPTER = [("stale-count", "chapters/one.md", 1)]


@pytest.fixture
def book(stale, tmp_path):
    """It describes `stale`, which had twelve scenes and now has thirteen. Its own four are no evidence."""
    book = Repo.create(tmp_path / "book")
    book.commit(scenes(4) | {"chapters/one.md": SIZE, "README.md": SIZE.replace("12", "13")})
    return book


def there(*flags):
    return ("--evidence", "../repo", *flags)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_documents_are_judged_by_the_other_repository(book):
    checked = book.check(*there())
    assert [(one["path"], one["verdict"], one["actual"]) for one in checked["claims"]] == [
        ("README.md", "supported", 13),
        ("chapters/one.md", "stale", 13),
    ]
    assert found(book, *there()) == found(book, *there("chapters")) == CHAPTER
    assert found(book, *there("README.md")) == []
    assert found(book, *there("--at", "HEAD~")) == [("stale-count", "README.md", 1)]
    assert len(found(book)) == 2


def test_cache_follows_both(book, stale):
    assert found(book, *there()) == CHAPTER
    stale.write(scenes(14))
    assert len(found(book, *there())) == 2
    assert found(book, *there("--at", "HEAD")) == CHAPTER
    assert found(book.write({"chapters/one.md": SIZE.replace("12", "14"), "README.md": ""}), *there()) == []


def test_own_revision(stale):
    stale.write({"new.md": SIZE})
    assert len(found(stale)) == 2
    assert found(stale, "--at", "HEAD~") == []
    assert stale.check("--at", "HEAD~")["summary"]["verdicts"] == {"supported": 2}


@pytest.mark.parametrize("what", [SIZE, "README.md:3"])
def test_audit_at_a_revision(stale, what):
    assert claimcheck.audit(what, stale.root).verdict == "stale"
    assert claimcheck.audit(what, stale.root, at="HEAD~").verdict == "supported"


def test_history_of_the_evidence_binds_a_count(repo, tmp_path):
    repo.commit({f"plugins/p{number}.py": "" for number in range(14)})
    repo.commit({f"plugins/p{number}.py": "" for number in range(17)}, date="2026-02-01")
    book = Repo.create(tmp_path / "book")
    book.commit({"README.md": "# Tool\n\nIt comes with 14 plugins.\n"}, date="2026-01-20")
    assert found(book, *there()) == [("stale-count", "README.md", 3)]


def test_a_change_to_the_documents(book):
    stage(book, {"chapters/two.md": "Its oracle corpus holds 11 scenes."})
    new = [("stale-count", "chapters/two.md", 1)]
    assert found(book, *there("--staged")) == found(book, *there("--since", "HEAD")) == new


def test_each_configuration_speaks_of_its_own(book, stale):
    corpus = "corpora: {shapes: {scenes: 'oracle/scenes/*_0*', references: 'oracle/reference/{name}.png'}}\n"
    stale.commit({"claimcheck.yaml": corpus + "severity: {stale-count: 'off'}\n"})
    book.write(
        {"claimcheck.yaml": "exclude: [README.md]\n", "chapters/one.md": "The shapes corpus has 12 scenes."}
    )
    assert [(one["verdict"], one["actual"]) for one in book.check(*there())["claims"]] == [("stale", 10)]
    assert found(book, *there()) == CHAPTER


def test_only_this_repository_is_written(book, stale):
    before = contents(stale.root)
    assert book.run("report", *there("-o", "report.html")).status == 0
    assert "chapters/one.md" in book.read("report.html")
    book.write({"report.html": None})
    assert book.run("check", *there("--write-baseline")).status == 0
    assert '"path": "chapters/one.md"' in book.read("claimcheck-baseline.json")
    assert found(book, *there()) == []
    assert contents(stale.root) == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--evidence", "absent"), "there is no such folder"),
        (there("--at", "absent"), "absent is not a commit in"),
        (("--at=--all",), "--all is not a commit in"),
        (there("--rerun"), "not with --evidence or --at"),
    ],
)
def test_refusals(book, flags, message):
    run = book.run("check", *flags)
    assert run.status == 2 and message in run.err


def test_repin_and_audit(book, stale):
    before = contents(stale.root)
    assert "--- a/chapters/one.md" in book.run("repin", *there("--diff")).out
    assert book.run("audit", "chapters/one.md:1", *there("--at", "HEAD~")).status == 0
    assert book.run("repin", *there()).status == 0
    assert book.read("chapters/one.md") == SIZE.replace("12", "13")
    assert contents(stale.root) == before


def test_a_count_in_a_macro_is_pinned_to_the_evidence(repo, tmp_path):
    repo.commit({f"plugins/{name}.py": "" for name in ("ant", "bee", "cod", "doe", "eel", "fox")})
    book = Repo.create(tmp_path / "book")
    chapter = "It has \\N{} plugins in \\texttt{plugins/}.\n"
    book.commit({"main.tex": "\\newcommand{\\N}{5}\n\\input{one}\n", "one.tex": chapter})
    before = contents(repo.root)
    assert "It is stale" in book.run("pin", "one.tex:1", "--candidate", "1", *there()).out
    assert "paths: [one.tex]" in book.read("claimcheck.yaml") and contents(repo.root) == before
    book.run("repin", *there())
    assert "{\\N}{6}" in book.read("main.tex")
