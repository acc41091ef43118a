"""Stated sizes of golden suites, and of the parts of a corpus."""

import json

import pytest

from tests.support import scenes

FOLDER = "e2e/shop.spec.ts-snapshots"
SHOP = {f"{FOLDER}/view{n}-{system}.png": "" for n in range(12) for system in ("linux", "darwin")} | {
    "e2e/shop.spec.ts": ""
}


def goldens(package, count):
    return {f"{package}/testdata/case{n}.golden": "" for n in range(count)}


def said(repo, files, text):
    repo.write(files | {"README.md": f"{text}\n"})
    counts = (claim for claim in repo.check()["claims"] if claim["kind"] == "count")
    return [(claim["verdict"], claim["actual"]) for claim in counts if claim["verdict"] != "unverified"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The visual tests keep 24 screenshots.", ("supported", 24)),
        ("The visual tests keep 12 screenshots.", ("supported", 12)),
        ("The visual suite has 12 cases.", ("supported", 12)),
        ("The visual suite has 24 cases.", ("stale", 12)),
        ("The shop tests compare 12 baselines on each platform.", ("supported", 12)),
        ("The shop tests compare 24 baselines per platform.", ("stale", 12)),
        ("There are 30 baseline images.", ("stale", None)),
        ("`e2e/` holds 20 snapshot files.", ("stale", 24)),
        ("`e2e/shop.spec.ts-snapshots` has 11 cases.", ("stale", 12)),
        ("We keep 30 baseline images.", ("stale", None)),
        ("Each page is checked against 30 snapshots.", ("stale", None)),
        ("There are 24 snapshots.", ("supported", 24)),
        ("There are 30 snapshots.", None),
        ("The daemon keeps 20 snapshots.", None),
        ("There are 20 screenshots.", None),
        ("The mobile tests keep 20 screenshots.", None),
        ("The visual tests keep 20 dark screenshots.", None),
        ("This adds 20 new baseline images.", None),
        ("Their toolkit has 20 baseline images.", None),
    ],
)
def test_wording(repo, text, expected):
    assert said(repo, SHOP, text) == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There are 25 golden files.", ("supported", 25)),
        ("There are 21 golden files.", ("stale", 25)),
        ("`lexer/testdata` holds 14 goldens.", ("stale", 11)),
        ("The lexer package has 14 golden files.", ("stale", 11)),
        ("The lexer golden suite has 14 cases.", ("stale", 11)),
    ],
)
def test_one_suite_never_vouches_for_another(repo, text, expected):
    assert said(repo, goldens("lexer", 11) | goldens("parser", 14), text) == [expected]


def test_drawings_are_images_too(repo):
    files = {f"tests/golden/plot{n}.svg": "" for n in range(14)}
    assert said(repo, files, "There are 12 reference images.") == [("stale", 14)]


def test_a_file_of_snapshots_holds_many(repo):
    entries = "".join(f"exports[`dial {n}`] = `\nturned\n`;\n\n" for n in range(15))
    files = {"__snapshots__/dial.test.js.snap": entries, "dial.test.js": ""}
    assert said(repo, files, "The Jest suite has 14 snapshots.") == [("stale", 15)]


def test_only_a_named_suite_with_one_size_is_repinned(repo):
    lines = ["`lexer/testdata` holds {} goldens.", "There are 12 golden files.", "`e2e/` holds 22 baselines."]
    text = "\n\n".join(lines) + "\n"
    repo.write(SHOP | goldens("lexer", 11) | {"README.md": text.format(10)}).run("repin")
    assert repo.read("README.md") == text.format(11)


def test_a_data_file_may_hold_many_vectors(repo):
    files = {f"tests/vectors/v{n}.json": "[]" for n in range(6)} | {"tests/test_codec.py": '"vectors/"'}
    text = "The codec suite has {} test vectors.\n"
    assert said(repo, files, text.format(8)) == []
    repo.commit({"README.md": text.format(6)})
    repo.commit({"tests/vectors/v6.json": "[]"})
    assert said(repo, {}, text.format(6).strip()) == [("stale", 7)]


@pytest.mark.parametrize(("stated", "expected"), [(20, ("supported", 20)), (18, ("stale", 20)), (90, None)])
def test_a_file_of_cases(repo, stated, expected):
    files = {"tests/codec.json": json.dumps([{"in": n, "out": [n, n]} for n in range(20)])}
    assert said(repo, files, f"`tests/codec.json` holds {stated} test vectors.") == [expected] * bool(
        expected
    )


@pytest.mark.parametrize(("name", "found"), [("codec", True), ("wire codec", True), ("audio codec", False)])
def test_a_file_of_cases_is_called_after_itself_and_its_test(repo, name, found):
    files = {"tests/codec.json": json.dumps(list(range(20))), "tests/test_wire.py": 'open("codec.json")'}
    assert said(repo, files, f"The {name} suite has 19 cases.") == [("stale", 20)] * found


def test_diffs_are_not_references(repo):
    files = {f"tests/{kind}/s{n}.{end}": "" for kind in "ab" for n in range(6) for end in ("svg", "png")}
    files |= {f"tests/diffs/s{n}.png": "" for n in range(6)}
    assert said(repo, files, "The corpus has 12 reference images.") == [("supported", 12)]
    assert said(repo, files, "The regression suite has 11 SVG files.") == [("stale", 12)]
    assert said(repo, files, "The regression suite has 11 SVG parsers.") == []


def test_a_path_that_is_not_there_is_no_corpus(repo):
    assert said(repo, scenes(14), "`engine/scenes` holds 14 scenes.") == []


FOGGY = scenes(14) | {
    f"oracle/scenes/shape_{n:02}.scene": f"# no rain\nfogmode={n < 5}\neffect={'Blur' if n < 3 else 'Glow'}\n"
    for n in range(14)
}


@pytest.mark.parametrize(
    ("text", "actual"),
    [
        ("The corpus has 5 fog scenes.", 5),
        ("The corpus has 14 shape scenes.", 14),
        ("The corpus has 3 scenes with blur.", 3),
        ("Five scenes use fog.", 5),
        ("Five of the corpus's scenes use fog.", 5),
        ("Five scenes use fog and rain.", None),
        ("The corpus has 14 fog scenes.", None),
        ("The corpus has 14 rain scenes.", None),
        ("The shadow corpus has 14 scenes.", None),
    ],
)
def test_a_word_selects_scenes_by_name_or_key(repo, text, actual):
    assert said(repo, FOGGY, text) == [("supported", actual)] * bool(actual)


def test_audit_asks_for_no_run_to_back_a_selection(repo):
    done = repo.write(FOGGY).run("audit", "Five of the corpus's scenes exercise fog.", "--format", "json")
    assert done.json["verdict"] == "supported"


def test_history_shows_that_a_selection_has_grown(repo):
    repo.commit(FOGGY | {"README.md": "The corpus has 5 fog scenes.\n"})
    repo.commit({"oracle/scenes/shape_09.scene": "fogmode=exp\n"})
    (finding,) = repo.check()["findings"]
    assert (finding["rule"], finding["severity"], finding["fixable"]) == ("stale-count", "warning", False)


def test_history_alone_rewrites_only_in_the_corpus_s_own_runner(repo):
    comment = "# Drawing {} scenes takes a while.\n"
    runner = comment + "ls oracle/scenes\n"
    repo.commit(scenes(12) | {"run.sh": runner.format(12), "film.sh": comment.format(12)})
    repo.commit(scenes(13))
    repo.run("repin")
    assert (repo.read("run.sh"), repo.read("film.sh")) == (runner.format(13), comment.format(12))


@pytest.mark.parametrize(("adjective", "expected"), [("golden", [("stale", 7)]), ("glazed golden", [])])
def test_a_folder_within_a_suite_has_a_size_of_its_own(repo, adjective, expected):
    files = {f"tests/golden/{shelf}/pot{n}.png": "" for shelf in ("top", "bottom") for n in range(7)}
    assert said(repo, files, f"`tests/golden/top` holds 6 {adjective} images.") == expected
