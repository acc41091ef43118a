import os
from functools import partial

import pytest

from claimcheck.cache.remember import memo, per_file
from claimcheck.cache.sharing import share

pytestmark = pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="only Linux forks")


@per_file
def reader_of(path, data) -> tuple[int, str]:
    return os.getpid(), data.decode()


@memo
def shouted(tree, path) -> tuple[int, str]:
    process, text = reader_of(tree, path)
    return process, text.upper()


@memo
def exclaimed(tree, path) -> str:
    return shouted(tree, path)[1] + "!"


def share_with_a_helper(tree, monkeypatch, job):
    """This process's one job is to wait until the helper has done `job`."""
    monkeypatch.setattr("claimcheck.cache.sharing.WORTH_SHARING", 0)
    monkeypatch.setattr("claimcheck.forks.processes", lambda: 2)
    reading, writing = os.pipe()

    def helpers_job():
        os.write(writing, b".")
        job()

    share(tree, [partial(os.read, reading, 1), helpers_job])
    os.close(reading)
    os.close(writing)


@pytest.mark.parametrize("cache", [False, True])
def test_what_a_helper_learnt_is_not_worked_out_again(repo, monkeypatch, cache):
    with repo.write({"a": "one"}).tree(cache) as tree:
        share_with_a_helper(tree, monkeypatch, partial(shouted, tree, "a"))
        process, text = shouted(tree, "a")
        assert process != os.getpid() and text == "ONE"
        assert reader_of(tree, "a") == (process, "one")


def test_what_a_helper_learnt_lapses_with_its_file(repo, monkeypatch):
    with repo.write({"a": "one"}).tree(cache=True) as tree:
        share_with_a_helper(tree, monkeypatch, partial(exclaimed, tree, "a"))
    with repo.write({"a": "other"}).tree(cache=True) as tree:
        assert exclaimed(tree, "a") == "OTHER!"


def test_a_helper_may_have_helpers_of_its_own(repo, monkeypatch):
    def job():
        share_with_a_helper(tree, monkeypatch, partial(shouted, tree, "a"))
        exclaimed(tree, "a")

    with repo.write({"a": "one"}).tree() as tree:
        share_with_a_helper(tree, monkeypatch, job)
        assert (shouted(tree, "a")[1], exclaimed(tree, "a")) == ("ONE", "ONE!")


def test_a_helper_that_dies_in_its_job_costs_no_answer(repo, monkeypatch):
    with repo.write({"a": "one"}).tree() as tree:
        share_with_a_helper(tree, monkeypatch, partial(os._exit, 1))
        assert shouted(tree, "a") == (os.getpid(), "ONE")


@memo
def whole_tree(tree) -> int:
    os.write(tree.begun, b".")
    return os.getpid()


def test_an_answer_that_a_helper_has_begun_is_waited_for(repo, monkeypatch):
    monkeypatch.setattr("claimcheck.cache.sharing.WORTH_SHARING", 0)
    monkeypatch.setattr("claimcheck.forks.processes", lambda: 2)
    with repo.write({"a": "one"}).tree() as tree:
        reading, tree.begun = os.pipe()
        share(tree, [lambda: os.read(reading, 1) and whole_tree(tree), partial(whole_tree, tree)])
        assert whole_tree(tree) != os.getpid()
    os.close(reading)
    os.close(tree.begun)
