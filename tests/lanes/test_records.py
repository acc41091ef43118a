import hashlib
import json
import os

import jsonschema
import pytest

from claimcheck.evidence.records import refused_records
from claimcheck.model.record import Drift
from tests.lanes.support import LANE, configure, drift_of, lane_repo, png, run, stored
from tests.support import PROJECT, Repo


def validate(text, name):
    jsonschema.validate(json.loads(text), json.loads((PROJECT / f"schemas/{name}.schema.json").read_text()))


def test_a_record_says_what_ran_where_and_fits_the_schema(repo):
    commit = lane_repo(repo, sources=["drawn"]).write({"drawn/star.png": png(2)}).commit()
    run(repo, "--record")
    ((path, record),) = stored(repo).items()
    validate(repo.read(path), "record")
    assert (record.lane, record.commit, list(record.command)) == ("fake", commit, LANE["command"])
    assert (record.matched, record.complete, record.engaged, record.status) == (2, True, True, 1)
    assert (record.environment.adapter, record.environment.software) == ("llvmpipe", True)
    assert (list(record.digests.runner), len(record.digests.sources)) == (["render.sh"], 3)
    assert [record.scenes[2].matches_at(tolerance) for tolerance in (254, 255)] == [False, True]


def test_a_record_holds_no_secret_and_no_home_path(repo, monkeypatch, tmp_path):
    secrets = {"API_TOKEN": "hunter2-hunter2", "UNLISTED": "private-value", "DEPLOY_KEY": "k3y"}
    listed = {
        "PROXY": "https://me:swordfish@proxy.invalid",
        "CACHE": f"{tmp_path}/cache",
        "FLAGS": "hunter2-hunter2",
    }
    for name, value in (secrets | listed | {"HOME": str(tmp_path), "MODE": "fast"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("ADAPTER", r"GPU hunter2-hunter2 Z:\home\somebody\x /Users/somebody/y")
    command = ["sh", f"{repo.root}/render.sh", "{scene}", "{out}", "{name}", f"--font={tmp_path}/a.ttf"]
    lane_repo(
        repo, corpus={"oracle": "fake"}, command=command, record_env=[*listed, "DEPLOY_KEY", "MODE", "UNSET"]
    )
    assert repo.run("capture", "fake").status == 0
    run(repo.write({"scenes/star.scene": "env; exit 1", "drawn/circle.png": "junk"}), "--record")
    ((path, record),) = stored(repo).items()
    text = repo.read(path) + repo.read(".claimcheck/provenance/shapes.json")
    assert [
        word for word in (*secrets.values(), "swordfish", "somebody", str(tmp_path)) if word in text
    ] == []
    variables = record.environment.variables
    assert (variables["MODE"], variables["CACHE"], "UNSET" in variables) == ("fast", "~/cache", False)


@pytest.mark.parametrize(
    ("sources", "change", "expected"),
    [
        (["src/**"], {"README.md": "new", "other.c": "new"}, Drift()),
        (["src/**"], {"scenes/star.scene": "# edited"}, Drift(scenes=("star",))),
        (["src/**"], {"scenes/star.scene": None}, Drift(scenes=("star",))),
        (["src/**"], {"reference/star.png": png(1)}, Drift(references=("star",))),
        (["src/**"], {"render.sh": "true"}, Drift(runner=("render.sh",))),
        (["src/**"], {"src/a.c": "new", "src/b.c": "new"}, Drift(sources=("src/a.c", "src/b.c"))),
        ([], {"README.md": "new", "build.log": "new"}, Drift()),
        ([], {"scenes/sun.scene": "", "reference/sun.png": png()}, Drift(uncovered=("sun",))),
        ([], {"src/a.c": "new"}, Drift(code=True)),
        ([], {"src/a.c": None}, Drift(code=True)),
    ],
)
def test_a_record_ages_by_content(repo, sources, change, expected):
    run(lane_repo(repo, sources=sources).write({"src/a.c": "old", "README.md": "old"}), "--record")
    assert drift_of(repo) == Drift()
    repo.commit(change)
    assert drift_of(repo) == expected


def test_only_settings_that_can_change_a_result_age_it(repo):
    run(lane_repo(repo), "--record")
    assert drift_of(configure(repo, timeout=5, record_env=["X"])).fresh
    assert drift_of(configure(repo, tolerances={"star": {"value": 1, "reason": "why"}})) == Drift(lane=True)
    assert drift_of(configure(repo, env={"X": "1"})) == Drift(lane=True)


def test_digests_survive_a_crlf_checkout_and_an_lfs_pointer(repo, tmp_path):
    run(lane_repo(repo).write({"src/a.c": "one\ntwo\n"}), "--record")
    repo.commit()
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    assert clone.read("src/a.c") == "one\r\ntwo\r\n"
    oid = hashlib.sha256(png()).hexdigest()
    clone.write(
        {"reference/star.png": f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize 9\n"}
    )
    assert drift_of(clone) == Drift()


def test_moving_a_submodule_ages_a_record(repo):
    (repo.root / "engine").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},engine")
    run(lane_repo(repo, sources=["engine/src/**"]), "--record")
    assert drift_of(repo).fresh
    repo.git("update-index", "--cacheinfo", f"160000,{'2' * 40},engine")
    assert drift_of(repo).sources == ("engine",)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: text.replace('"version": 1', '"version": 2'),
        lambda text: text.replace('"circle"', '"star"'),
        lambda text: text.replace('"corpus_size": 3', '"corpus_size": 2'),
        lambda text: text.replace('"tolerance": 0', '"tolerance": -1'),
        lambda text: json.dumps(json.loads(text) | {"date": "2026-02-30T00:00:00.000Z"}),
        lambda text: json.dumps(json.loads(text) | {"scenes": []}),
        lambda text: "[" * 100_000,
    ],
)
def test_a_damaged_record_is_refused_by_name(repo, damage):
    run(lane_repo(repo), "--record")
    (path,) = stored(repo)
    with repo.write({path: damage(repo.read(path))}).tree() as tree:
        assert [refusal.path for refusal in refused_records(tree)] == [path]
    assert stored(repo) == {}


def test_a_full_disk_leaves_no_half_record(repo, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    done = lane_repo(repo).run("run", "fake", "--record")
    assert (done.status, "No space" in done.err) == (2, True)
    assert [path for path in (repo.root / ".claimcheck").rglob("*") if path.is_file()] == []


def shard(repo, part):
    before = stored(repo)
    run(repo, "--shard", part, "--record")
    (path,) = stored(repo).keys() - before
    return path


def test_shards_merge_into_one_record(repo):
    lane_repo(repo).write({"drawn/star.png": png(1)})
    done = repo.run("record", shard(repo, "1/2"), shard(repo, "2/2"), "--lane", "fake")
    (path, merged), *parts = stored(repo).items()
    assert (done.status, merged.complete, merged.matched, merged.shard) == (1, True, 2, None)
    assert [len(part.scenes) for _, part in parts] == [1, 2]
    validate(repo.read(path), "record")
    assert drift_of(repo) == Drift()


def test_shards_of_different_runs_do_not_merge(repo):
    lane_repo(repo)
    first, second = shard(repo, "1/2"), shard(repo, "2/2")
    assert "shard 2/2 is missing" in repo.run("record", first, "--lane", "fake").err
    assert "both have" in repo.run("record", first, second, shard(repo, "2/2"), "--lane", "fake").err
    assert "not other" in repo.run("record", first, second, "--lane", "other").err
    repo.write({"src/new.c": "changed"})
    assert "digests" in repo.run("record", first, shard(repo, "2/2"), "--lane", "fake").err


def test_a_submodules_stamp_follows_its_pin(repo):
    (repo.root / "engine").mkdir()
    stamps = set()
    for digit in "12":
        repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},engine")
        with repo.tree() as tree:
            stamps.add(tree.stamp("engine"))
    assert len(stamps) == 2
