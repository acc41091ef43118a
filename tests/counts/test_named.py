"""A collection, a file of data or a folder that the sentence calls by name."""

import json

import pytest

FILES = {
    "src/ink.rs": "pub enum Ink {\n    Red,\n    Blue,\n    Mixed(u8, u8),\n    Clear,\n}\n",
    "src/nibs.py": 'NIBS = ["fine", "broad", "italic", "flex", "stub", "music"]\n',
    "data/papers.json": json.dumps([{"weight": at} for at in range(21)]),
    "data/pens.csv": "name,price\n" + "".join(f"pen{at},3\n" for at in range(15)),
    "tests/browser/test_shop.py": "".join(f"def test_{at}(): ...\n" for at in range(9)),
    "tests/unit/test_sum.py": "".join(f"def test_{at}(): ...\n" for at in range(30)),
    **{f"db/migrations/{at}_step.{way}.sql": "" for at in range(1, 8) for way in ("up", "down")},
    **{f"recipes/r{at}/{name}": "" for at in range(6) for name in ("RECIPE.md", "notes.md")},
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`Ink` has 4 variants.", ("supported", 4)),
        ("The `Ink` enum has 6 members.", ("stale", 4)),
        ("`Ink` has 2 opaque variants.", None),
        ("`NIBS` lists 8 nibs.", ("stale", 6)),
        ("`NIBS` lists 40 sizes.", None),
        ("`data/papers.json` lists 24 sheets.", ("stale", 21)),
        ("`data/papers.json` lists 300 sheets.", None),
        ("`data/pens.csv` has 15 rows.", ("supported", 15)),
        ("`data/pens.csv` has 12 rows.", ("stale", 15)),
        ("There are 9 browser tests.", ("supported", 9)),
        ("`db/migrations` holds 7 migrations.", ("supported", 7)),
        ("`recipes/` holds 12 recipes.", ("stale", 6)),
    ],
)
def test_a_name_decides(repo, text, expected):
    repo.commit(FILES | {"README.md": f"# Quill\n\n{text}\n"})
    decided = [(one["verdict"], one["actual"]) for one in repo.check()["claims"] if one["actual"] is not None]
    assert decided == [expected] * bool(expected)


@pytest.mark.parametrize(("noun", "number"), [("nibs", 7), ("widths", 6)])
def test_only_what_is_plainly_its_members_is_rewritten(repo, noun, number):
    repo.commit(FILES | {"README.md": f"# Quill\n\n`NIBS` holds 6 {noun}.\n"})
    repo.commit({"src/nibs.py": FILES["src/nibs.py"].replace("]", ', "oblique"]')})
    assert len(repo.check()["findings"]) == 1
    repo.run("repin")
    assert f"holds {number} {noun}" in repo.read("README.md")
