import io
import subprocess

import pytest

from claimcheck import progress
from claimcheck.tree import history_log
from tests.support import Repo


def origin(repo, phrase, path="README.md", cache=False, last=False):
    lines = [at for at, line in enumerate(repo.read(path).split("\n"), 1) if phrase.split()[0] in line]
    with repo.tree(cache) as tree:
        return tree.origin(path, lines[-last], phrase, "")


def pass_time(repo, commits=5):
    for _ in range(commits):
        repo.commit()


def clone(repo, folder, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    subprocess.run(["git", "clone", "-q", *options, repo.root.as_uri(), folder], check=True)
    return Repo(folder)


@pytest.mark.parametrize(
    "later",
    [
        "The kit ships 12 presets, each one documented.\n",
        "# Kit\n\nMore.\n\nThe kit ships 12 presets.\n",
        "Choose among 12 presets!\n",
        "The kit ships 12\npresets.\n",
        "The kit ships 12 presets.\r\n",
    ],
)
def test_later_edits_do_not_move_an_origin(repo, later):
    repo.commit({"README.md": "# Kit\n"})
    first = repo.commit({"README.md": "The kit ships 12 presets.\n"}, "Announce presets", "2026-02-03")
    pass_time(repo)
    repo.commit({"README.md": later.encode()})
    found = origin(repo, "12 presets")
    assert (found.state, found.commit.id) == ("found", first)
    assert (found.commit.date, found.commit.subject) == ("2026-02-03", "Announce presets")


def test_a_longer_number_is_another_number(repo):
    repo.commit({"README.md": "It has 112 presets.\n"})
    written = repo.commit({"README.md": "It has 12 presets.\n"})
    assert origin(repo, "12 presets").commit.id == written


def test_the_same_phrase_elsewhere_is_another_claim(repo):
    old = repo.commit({"README.md": "The reader has 4 modes.\n"})
    new = repo.commit({"README.md": "The reader has 4 modes.\n\nWriting is done in 4 modes too.\n"})
    assert origin(repo, "4 modes").commit.id == old
    assert origin(repo, "4 modes", last=True).commit.id == new


def test_renames_and_moves_between_files_are_followed(repo):
    first = repo.commit({"NOTES.md": "Intro.\n\nThe kit ships 12 presets.\n"})
    repo.commit({"NOTES.md": None, "README.md": "Intro.\n\nThe kit ships 12 presets.\n"})
    pass_time(repo)
    repo.commit({"README.md": "Intro.\n", "docs/kit.md": "# Kit\n\nThe kit ships 12 presets.\n"})
    assert origin(repo, "12 presets", "docs/kit.md").commit.id == first


def test_a_merge_is_followed_into_its_branch(repo):
    repo.commit({"README.md": "Kit.\n"})
    repo.git("switch", "-qc", "side")
    written = repo.commit({"README.md": "Kit. It ships 12 presets.\n", "src/a": "1"})
    repo.git("switch", "-q", "main")
    repo.commit({"other": "x"})
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "side")
    assert origin(repo, "12 presets").commit.id == written
    with repo.tree() as tree:
        assert [commit.id for commit in tree.history.changes("src").commits] == [written]


def test_earlier_numbers_come_with_their_commits(repo):
    commits = []
    for number in ("nine", "10", "1,100"):
        commits.append(repo.commit({"README.md": f"We wrote 3 guides.\n\nThe kit ships {number} presets.\n"}))
        pass_time(repo, 2)
    repo.write({"README.md": "We wrote 3 guides.\n\nThe kit ships 1,200 presets.\n"})
    found = origin(repo, "1,200 presets")
    assert (found.state, found.commit) == ("uncommitted", None)
    assert [(one.written, one.commit.id) for one in found.earlier][:2] == [
        ("1,100", commits[2]),
        ("10", commits[1]),
    ]


def test_the_edge_of_a_shallow_clone_is_unknown_until_it_is_deepened(repo, tmp_path):
    first = repo.commit({"README.md": "It ships 12 presets.\n"})
    repo.commit()
    recent = repo.commit({"README.md": "It ships 12 presets.\n\nAnd 5 themes.\n"})
    shallow = clone(repo, tmp_path / "shallow", "--depth=2")
    found = origin(shallow, "12 presets", cache=True)
    assert (found.state, found.cut) == ("unknown", "shallow")
    assert origin(shallow, "5 themes", cache=True).commit.id == recent
    shallow.git("fetch", "-q", "--unshallow")
    assert origin(shallow, "12 presets", cache=True).commit.id == first


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_gives_unknown_and_fetches_nothing(repo, tmp_path, kind):
    repo.commit({"README.md": "It ships 12 presets.\n"})
    repo.commit({"README.md": "It ships 12 presets now.\n"})
    partial = clone(repo, tmp_path / "partial", f"--filter={kind}")
    before = partial.git("count-objects", "-v")
    assert origin(partial, "12 presets").state == "unknown"
    with partial.tree() as tree:
        changes = tree.history.changes("README.md")
    assert len(changes.commits) == 2 or changes.cut == "shallow"
    assert partial.git("count-objects", "-v") == before


def test_the_bound_is_reported_and_the_cache_does_not_see_past_it(repo, monkeypatch):
    monkeypatch.setattr(history_log, "MOST_COMMITS", 4)
    first = repo.commit({"README.md": "It ships 12 presets.\n"})
    assert origin(repo, "12 presets", cache=True).commit.id == first
    pass_time(repo)
    for _ in range(2):
        found = origin(repo, "12 presets", cache=True)
        assert (found.state, found.cut) == ("unknown", "bound")


def test_commits_are_found_by_date_id_and_message(repo):
    old = repo.commit({"a/x": "1"}, "Start\n\nMeasured on the bench.", "2026-03-01")
    new = repo.commit({"a/x": "2", "ab": "1"}, "Go on", "2026-04-10")
    last = repo.commit({"ab": "2"}, "On the bench again", "2026-04-11")
    with repo.tree() as tree:
        history = tree.history
        assert history.commit_on("2026-02-28") is None
        assert [history.commit_on(day).id for day in ("2026-04-09", "2026-04-10", "2026-04")] == [
            old,
            new,
            last,
        ]
        assert history.commit(new[:8]).parents == (old,)
        assert [commit.id for commit in history.changes("a").commits] == [new, old]
        assert [commit.id for commit in history.search("a", lambda text: "bench" in text).commits] == [old]


def test_a_past_tree_lists_what_git_does(repo):
    repo.write({"a/b.txt": "b", "a.txt": "a", "a-b/c é.txt": "c"})
    (repo.root / "link").symlink_to("a/b.txt")
    commit = repo.commit()
    with repo.tree() as tree:
        past = tree.history.at(commit)
        assert list(past.paths) == list(tree.paths)
        assert (past.read("link"), past.exists("a"), past.is_dir("a")) == (b"b", False, True)


def test_the_repository_cannot_make_git_start_a_program(repo):
    repo.commit({"README.md": "It ships 12 presets.\n", ".gitattributes": "* diff=own\n"})
    repo.commit({"README.md": "It ships 12 presets now.\n"})
    for key in ("diff.own.textconv", "diff.own.command", "diff.external", "core.pager"):
        repo.git("config", key, "touch started;:")
    with repo.tree() as tree:
        assert len(tree.history.changes("README.md").commits) == 2
    assert origin(repo, "12 presets").state == "found"
    assert not (repo.root / "started").exists()


@pytest.mark.parametrize(
    ("terminal", "quiet", "shown"), [(True, 0, True), (False, 0, False), (True, 999, False)]
)
def test_progress_shows_only_on_a_terminal_and_once_work_is_slow(monkeypatch, terminal, quiet, shown):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", quiet)
    stream = type("Stream", (io.StringIO,), {"isatty": lambda _: terminal})()
    with progress.shown_on(stream):
        progress.step("reading")
    assert stream.getvalue() == ("\r\x1b[Kclaimcheck: reading\r\x1b[K" if shown else "")


def test_committing_a_document_again_does_not_repeat_the_search_for_earlier_values(repo, monkeypatch):
    repo.commit({"README.md": "The kit ships 9 presets.\n"})
    second = repo.commit({"README.md": "The kit ships 12 presets.\n"})
    before = origin(repo, "12 presets", cache=True)
    repo.commit({"README.md": "# Kit\n\nThe kit ships 12 presets.\n"})
    monkeypatch.setattr("claimcheck.tree.history_origin.Trail.origin", None)
    assert origin(repo, "12 presets", cache=True) == before
    assert (before.commit.id, [one.written for one in before.earlier]) == (second, ["9"])
