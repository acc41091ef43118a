import pytest
import yaml

from claimcheck.pipeline import init
from tests.support import scenes

README = "# Paint\n\n`themes/` holds 12 themes.\n\n`layouts/` holds 9 layouts.\n\nIt speaks 40 languages.\n"


def things(folder, number, suffix):
    return {f"{folder}/{folder[0]}{index}.{suffix}": "" for index in range(number)}


@pytest.fixture
def aged(repo):
    """The themes are as stated, and the layouts have outgrown their number."""
    repo.commit(things("themes", 12, "css") | things("layouts", 9, "ttf") | scenes(6) | {"README.md": README})
    repo.commit(things("layouts", 10, "ttf"), date="2026-02-01")
    return repo


def test_only_what_is_certain_and_true_is_declared(aged):
    before = aged.check()["findings"]
    assert "claimcheck pin" in aged.run("init").out
    config = yaml.safe_load(aged.read("claimcheck.yaml"))
    assert config["corpora"]["oracle"]["references"] == "oracle/reference/{name}.png"
    assert {name: set(fact) for name, fact in config["facts"].items()} == {
        "themes": {"source", "paths", "near"}
    }
    assert aged.check()["findings"] == before != []


def test_what_would_bring_a_new_finding_is_left_out(repo):
    repo.commit(scenes(6) | {"README.md": "All 6 scenes of the oracle corpus match their references.\n"})
    repo.commit({"oracle/reference/spare.png": "", "oracle/reference/shape_00.png": None})
    before = repo.check()["findings"]
    repo.run("init")
    assert (repo.read("claimcheck.yaml"), repo.check()["findings"]) == ("version: 1\n", before)


def test_a_second_init_only_adds(aged):
    aged.run("init")
    edited = "# ours\n" + aged.read("claimcheck.yaml").replace("facts:", "facts:   # reviewed")
    aged.write({"claimcheck.yaml": edited})
    assert "Nothing to add" in aged.run("init").out
    aged.commit({"README.md": README.replace("9 layouts", "10 layouts")})
    aged.run("init")
    assert aged.read("claimcheck.yaml").startswith(edited)
    assert list(yaml.safe_load(aged.read("claimcheck.yaml"))["facts"]) == ["themes", "layouts"]


def test_diff_writes_nothing(aged):
    assert "+corpora:" in aged.run("init", "--diff").out
    assert not (aged.root / "claimcheck.yaml").exists()


def test_an_edit_made_meanwhile_is_not_overwritten(aged, monkeypatch):
    questions = init.questions

    def slow(tree):
        aged.write({"claimcheck.yaml": "# mine\n"})
        return questions(tree)

    monkeypatch.setattr(init, "questions", slow)
    done = aged.run("init")
    assert (done.status, aged.read("claimcheck.yaml")) == (2, "# mine\n")
    assert "changed" in done.err
