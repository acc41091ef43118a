import pytest

from claimcheck.cache.memos import LIFETIME
from claimcheck.cache.remember import answer, checkpoint, memo
from claimcheck.tree.changes import staged_bases

calls = []


@pytest.fixture(autouse=True, params=["loose", "archived"])
def _kept_either_way(request, monkeypatch):
    if request.param == "archived":
        monkeypatch.setattr("claimcheck.cache.memos._MANY_ENTRIES", 0)


@memo
def length(tree, path) -> int:
    calls.append("length")
    return len(tree.read(path))


@memo
def double(tree) -> int:
    calls.append("double")
    return 2 * length(tree, "a")


@memo
def label(tree) -> str:
    calls.append("label")
    return f"{double(tree)} {tree.is_link('b')}"


@answer
def whole(tree) -> str:
    calls.append("whole")
    length(tree, "a")
    return label(tree)


def ask(repo):
    """Return the answer for what is staged, and the functions that had to run."""
    repo.git("add", "-A")
    calls.clear()
    with repo.tree(cache=True) as tree:
        return whole(tree.repository.index()), calls


@pytest.mark.parametrize("collide", [False, True])
def test_only_what_rests_on_a_changed_value_runs_again(repo, monkeypatch, collide):
    if collide:
        monkeypatch.setattr("claimcheck.cache.memos._number", lambda dependency: 0)
    everything = ["whole", "length", "label", "double"]
    assert ask(repo.write({"a": "one", "b": ""})) == ("6 False", everything)
    assert ask(repo) == ("6 False", [])
    assert ask(repo.write({"a": "two"})) == ("6 False", everything if collide else ["whole", "length"])
    assert ask(repo.write({"a": "three"})) == ("10 False", everything)
    (repo.write({"b": None}).root / "b").symlink_to("a")
    assert ask(repo) == ("10 True", everything if collide else ["whole", "label"])


@checkpoint
def first_letter(tree, path: str) -> str:
    calls.append("first_letter")
    return tree.text(path)[0]


@memo
def described(tree) -> str:
    calls.append("described")
    tree.memos.need(LIFETIME + "a")
    return f"{first_letter(tree, 'a')} {tree.exists('b')}"


def test_checkpoint_and_presence_spare_their_callers(repo):
    def run(files, question=described):
        repo.write(files).git("add", "-A")
        calls.clear()
        with repo.tree(cache=True) as tree:
            return question(tree.repository.index()), calls

    both = ["described", "first_letter"]
    assert run({"a": "one", "b": ""}) == ("o True", both)
    assert run({"a": "other", "b": "edited"}) == ("o True", ["first_letter"])
    assert run({"a": "two"}) == ("t True", both[::-1])
    assert run({"b": None}) == ("t False", ["described"])
    run({"a": "three"}, lambda tree: first_letter(tree, "a"))
    assert run({}) == ("t False", ["described"]), "nobody asked for it after its file changed"


@memo
def head_of(tree) -> str:
    calls.append("head_of")
    return tree.history.head if tree.history else ""


def test_a_base_has_the_answers_from_before_its_commit_and_those_of_the_index(repo):
    ask(repo.write({"a": "one", "b": ""}))
    commit = repo.commit()
    repo.write({"a": "three"}).git("add", "-A")
    with repo.tree(cache=True) as tree:
        index = tree.repository.index()
        assert (label(index), head_of(index)) == ("10 False", commit)
        (base,) = staged_bases(index)
        base.memos.start_from(index.memos)
        calls.clear()
        assert (label(base), head_of(base), calls) == ("6 False", commit, [])


def test_two_functions_cannot_share_a_tag(monkeypatch):
    monkeypatch.setattr("claimcheck.cache.registry._BY_TAG", {})
    monkeypatch.setattr("zlib.crc32", lambda _: 7)
    memo(length.__wrapped__)
    with pytest.raises(ValueError, match="would share their answers"):
        memo(double.__wrapped__)


def test_upgrading_a_library_drops_the_answers(repo, tmp_path, monkeypatch):
    installed = tmp_path / "site-packages" / "parser-1.0.dist-info"
    installed.mkdir(parents=True)
    monkeypatch.syspath_prepend(installed.parent)
    ask(repo.write({"a": "one"}))
    assert ask(repo)[1] == []
    installed.rename(installed.with_name("parser-1.1.dist-info"))
    assert ask(repo)[1] == ["whole", "length", "label", "double"]


@memo
def touched(tree, commit: str) -> tuple[str, tuple[str, ...], str]:
    calls.append("touched")
    return tree.commit(commit).subject, tree.changed_in(commit), tree.at(commit).text("a")


def test_what_rests_on_one_commit_outlasts_the_next(repo):
    first = repo.commit({"a": "one", "gone": "", "kept": ""})
    second = repo.commit({"a": "two", "gone": None, "new/file": ""}, message="second")
    calls.clear()
    for _ in range(2):
        with repo.tree(cache=True) as tree:
            assert touched(tree.repository.index(), second) == ("second", ("a", "gone", "new/file"), "two")
            assert tree.changed_in(first) == ()
            assert tree.commit("0" * 40) is None
        repo.commit({"a": "three"})
    assert calls == ["touched"]


def test_an_origin_outlasts_a_commit_that_leaves_its_page_alone(repo, monkeypatch):
    written = repo.commit({"README.md": "It has 12 themes.\n"})

    def origin():
        with repo.tree(cache=True) as tree:
            return tree.repository.index().origin("README.md", 1, "12 themes", "12").commit.id

    assert origin() == written
    repo.commit({"other.txt": "x"})
    with monkeypatch.context() as patch:
        patch.delattr("claimcheck.tree.tracing.find_origin")
        assert origin() == written
    repo.commit({"README.md": "It has 13 themes.\n"})
    again = repo.commit({"README.md": "It has 12 themes!\n"})
    assert origin() == again
