import os
import shutil

import pytest

from tests.pipeline.helpers import SIZE, found, spawn
from tests.support import Repo, scenes

STALE = [("stale-count", "README.md", 3)]


def test_true_size_is_supported(project):
    [claim] = project.check()["claims"]
    fixed = {"path": "README.md", "line": 3, "column": 23, "text": SIZE, "kind": "count", "stated": 12}
    assert claim.items() >= (fixed | {"actual": 12, "verdict": "supported"}).items()
    assert claim["reason"]
    assert set(claim["evidence"][0]) == {"path", "line", "note"}
    assert project.run("check").out == "No findings. Checked 1 claim in 1 file: 1 supported.\n"


def test_stale_size_fails(stale):
    assert (found(stale), stale.run("check").status) == (STALE, 1)


def test_no_claims_passes_and_says_so(repo):
    run = repo.write({"README.md": "Hello.\n"}).run("check")
    assert run.status == 0
    assert "Found no claims in 1 file. There is no history" in run.out


def test_without_git(stale):
    shutil.rmtree(stale.root / ".git")
    assert found(stale) == STALE
    assert "not a git repository" in stale.run("check", "--staged").err


def test_shallow_clone_is_mentioned(stale, tmp_path):
    stale.git("clone", "-q", "--depth=1", stale.root.as_uri(), str(tmp_path / "clone"))
    assert "The clone is shallow" in Repo(tmp_path / "clone").run("check").out


def test_path_limits_the_documents_and_not_the_evidence(stale):
    stale.write({"docs/guide.md": SIZE, "docs2/other.md": SIZE})
    assert found(stale, "README.md") == STALE
    assert (
        found(stale, "docs") == found(Repo(stale.root / "docs"), ".") == [("stale-count", "docs/guide.md", 1)]
    )
    assert [claim["path"] for claim in stale.check("docs/")["claims"]] == ["docs/guide.md"]
    assert len(found(Repo(stale.root / "docs"))) == 3


def test_path_may_be_a_link_to_a_document(stale):
    (stale.root / "INDEX.md").symlink_to("README.md")
    assert found(stale, "INDEX.md") == found(stale) == STALE


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("absent.md", "no such file"),
        ("../elsewhere.md", "outside the repository"),
        ("build/page.md", "it is ignored"),
        ("oracle/reference/shape_00.png", "not a kind of file that is read"),
    ],
)
def test_path_that_cannot_be_checked_never_passes(project, path, cause):
    run = project.write({".gitignore": "build\n", "build/page.md": SIZE}).run("check", path)
    assert run.status == 2
    assert cause in run.out + run.err


def test_tracked_file_that_is_absent_is_simply_absent(stale):
    assert stale.write({"README.md": None}).run("check").status == 0


def test_refused_document_is_named_and_the_rest_printed(stale):
    run = stale.write({"guide.md": SIZE.encode("utf-16")}).run("check")
    assert run.status == 2
    assert "error: guide.md: skipped: it is UTF-16" in run.out
    assert "README.md:3:23" in run.out
    assert "Skipped 1 file." in run.out.splitlines()[-1]


@pytest.mark.parametrize("path", ["clip.ts", "dump.txt", "code.text", "bin/changelog"])
def test_binary_data_is_named_and_fails_only_when_asked_for(project, path):
    run = project.write({path: b"\0\1\2"}).run("check")
    assert run.status == 0
    assert f"note: {path}: skipped" in run.out
    assert project.run("check", path).status == 2


def test_links_out_of_the_repository_are_named_and_not_read(project, tmp_path):
    (tmp_path / "private.md").write_text("The oracle corpus has 77 scenes.\n")
    (project.root / "dangling.md").symlink_to("nowhere.md")
    assert (project.run("check").status, len(project.check()["skipped"])) == (0, 1)
    (project.root / "outside.md").symlink_to(tmp_path / "private.md")
    run = project.run("check", "--format", "json")
    assert (run.status, len(run.json["skipped"])) == (2, 2)
    assert "77" not in run.out


def test_excluded_files_are_counted(stale):
    stale.write({"guide.md": b"\0", "claimcheck.yaml": "exclude: ['*.md']\n"})
    run = stale.run("check")
    assert run.status == 0
    assert "Excluded 2 files." in run.out


def test_select_and_ignore(stale):
    stale.write({"guide.md": "<!-- claimcheck: ignore -->\n"})
    assert found(stale, "--select", "stale-count,unused-baseline") == STALE
    assert found(stale, "--ignore", "stale-count") == [("bad-suppression", "guide.md", 1)]
    assert "Hidden: 1 by --select or --ignore." in stale.run("check", "--ignore", "stale-count").out
    run = stale.run("check", "--select", "stale-cont")
    assert run.status == 2
    assert "did you mean `stale-count`?" in run.err


@pytest.mark.parametrize(("level", "statuses"), [("warning", [0, 1]), ("note", [0, 0]), ("off", [0, 0])])
def test_severity_of_a_rule(stale, level, statuses):
    stale.write({"claimcheck.yaml": f"severity: {{stale-count: {level}}}\n"})
    assert [one["severity"] for one in stale.check()["findings"]] == [level] * (level != "off")
    assert [stale.run("check").status, stale.run("check", "--strict").status] == statuses


def test_verbose_lists_what_could_not_be_decided(project):
    project.write({"guide.md": "The project ships 14 widgets.\n\nThere are 31 tests.\n"})
    assert "unverified guide.md:" not in project.run("check").out
    assert "unverified guide.md:" in project.run("check", "-v").out
    assert "supported README.md:3:23" in project.run("check", "-vv").out


def test_c_locale_and_accents(stale):
    stale.write({"día uno.md": f"Überblick — {SIZE}\n"})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for output in ("text", "json", "sarif", "github", "gitlab", "junit"):
        done = spawn(stale, "check", "--format", output, env=os.environ | ascii_only)
        assert (done.returncode, done.stderr) == (1, "")
        assert "uno.md" in done.stdout


def test_file_name_that_is_not_unicode(stale):
    stale.write({os.fsdecode(b"caf\xe9.md"): SIZE})
    assert len(found(stale)) == 2
    assert stale.run("check", "--write-baseline").status == 0


def test_crash_is_status_2_without_a_traceback(repo, monkeypatch):
    monkeypatch.delenv("CLAIMCHECK_DEBUG")
    monkeypatch.setattr("claimcheck.pipeline.review.assessments", lambda *_: 1 / 0)
    run = repo.write(scenes(3)).run("check")
    assert run.status == 2
    assert run.err.startswith("claimcheck: internal error: ZeroDivisionError")


def test_paths_may_stand_on_both_sides_of_an_option(stale):
    assert stale.run("check", "oracle", "--strict", "README.md").status == 1
    assert stale.run("check", "oracle", "--strick", "README.md").status == 2


def test_one_document_is_checked_without_the_rest(stale, monkeypatch):
    stale.commit({"other.md": "The oracle corpus has 11 scenes.", "compare.sh": "cmp a.png b.png || true\n"})
    whole = stale.check("--no-cache")
    monkeypatch.delattr("claimcheck.surveys.harness.gather.gather")
    monkeypatch.delattr("claimcheck.evidence.records.refused_records")
    alone = stale.check("README.md")
    for part in ("findings", "claims"):
        assert alone[part] == [one for one in whole[part] if one["path"] == "README.md"] != []


def test_pages_that_tests_read_are_not_documents(repo):
    repo.write({"README.md": "Hello.\n"})
    (repo.root / "tests/wide").mkdir(parents=True)
    (repo.root / "tests/wide/page.html").write_bytes("<p>It has 12 maps.</p>".encode("utf-16"))
    assert repo.run("check").status == 0
