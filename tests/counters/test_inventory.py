"""What the inventory offers without being told a noun, and that each offer can be counted again."""

import pytest

from claimcheck.inventory.counters import count, describe
from claimcheck.inventory.counters.file_stocks import file_stocks
from claimcheck.inventory.counters.folder_stocks import (
    folder_stocks,
    like_folder_stocks,
    like_folders,
    line_stocks,
)
from claimcheck.inventory.counters.idiom_stocks import idiom_stocks
from claimcheck.inventory.counters.index import files_declaring
from claimcheck.inventory.counters.stated_stocks import stated_stocks
from claimcheck.inventory.counters.suite_stocks import suite_stocks
from claimcheck.inventory.counters.words import stem, stems

ANY = range(2, 10**6)


def offered(tree, stocks):
    """A stock that a fact would count differently could not be pinned."""
    stocks = list(stocks)
    assert [(one.counter, one.value) for one in stocks] == [
        (one.counter, count(tree, one.counter).value) for one in stocks
    ]
    return {describe(one.counter): one.value for one in stocks}


@pytest.mark.parametrize(
    "words", ["rule rules", "box boxes", "policy policies", "class classes", "case cases", "key keys"]
)
def test_a_plural_meets_its_singular(words):
    assert len(set(map(stem, words.split()))) == 1


def test_names_are_split_in_any_style():
    assert stems("ALL_TOOLS") == stems("allTools") == stems("all-tools") == ("all", "tool")


@pytest.mark.parametrize(
    ("path", "text", "name", "size"),
    [
        ("a.rb", "DOUGHS = [\n  :rye,\n  # :old,\n  :spelt,\n  :oat\n]\n", "members of `DOUGHS`", 3),
        ("a.cs", "enum Dough\n{\n    Rye,\n    Spelt,\n    Oat,\n}\n", "members of `Dough`", 3),
        ("a.cs", "class Dough\n{\n    int a;\n    int b;\n}\n", "entries of `Dough`", 2),
        (
            "a.py",
            "def doughs():\n    return [\n        A(),\n        B(),\n    ]\n",
            "entries of `doughs`",
            2,
        ),
        ("a.ts", "const doughs = ['rye', 'oat', 'corn'];\n", "members of `doughs`", 3),
        ("a.yml", "doughs:\n- name: rye\n  wet: 1\n- name: oat\nother: 1\n", "entries of `doughs`", 2),
        ("a.json", '{"doughs":{"rye":1,"oat":2}}', "entries of `doughs`", 2),
        ("a.go", "func f() {\n\tAddDough(1)\n\tAddDough(2)\n}\n", "lines that begin with `AddDough`", 2),
        ("a.py", "class RyeDough: ...\nclass OatDough: ...\n", "lines that begin with `class *Dough`", 2),
        (
            "a.md",
            "## 9 doughs\n\n| A |\n|---|\n| x |\n| y |\n\n## B\n| z |\n",
            'table rows under "doughs"',
            2,
        ),
        ("a.md", "## Doughs\n- a\n  - b\n```\n- c\n```\n### More\n- d\n", 'list items under "Doughs"', 2),
    ],
)
@pytest.mark.parametrize("word", ["", "dough"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_groups_in_a_file(repo, path, text, name, size, word, line_end):
    with repo.write({path: text.replace("\n", line_end).encode()}).tree() as tree:
        assert offered(tree, file_stocks(tree, path, ANY, [word]))[f"{name} in {path}"] == size


def test_like_named_collections_are_added_up(repo):
    text = "WET_DOUGHS = [\n    1,\n    2,\n]\nDRY_DOUGHS = [\n    3,\n    4,\n    5,\n]\n"
    with repo.write({"a.py": text}).tree() as tree:
        assert offered(tree, file_stocks(tree, "a.py", ANY, ["dough"]))["entries of `*_DOUGHS` in a.py"] == 5


def test_a_folder_with_and_without_what_serves_its_things(repo):
    names = ["rye", "oat", "corn", "rye_test", "base", "extra/millet"]
    with repo.write({f"doughs/{name}.go": "type XDough int\n" for name in names}).tree() as tree:
        found = offered(tree, folder_stocks(tree, "doughs"))
        added = offered(tree, line_stocks(tree, "doughs", "go"))
    assert found["files that match doughs/*.go"] == 5
    assert found["files that match doughs/*.go other than *_test.go, base.go"] == 3
    assert found["files that match doughs/**/*.go"] == 6
    assert added["lines that begin with `type` in doughs/**/*.go other than *_test.go"] == 5


def test_sizes_that_code_states(repo):
    text = "assert len(DOUGHS) == 12\nwait(doughs, 30)\nabout = 'It bakes 7 sour doughs'\n"
    with repo.write({"a.py": text}).tree() as tree:
        assert sorted(offered(tree, stated_stocks(tree, "a.py", "dough")).values()) == [7, 12]


def test_tests_by_place_and_unit(repo):
    cases = "@pytest.mark.parametrize('n', [1, 2, 3])\ndef test_a(n): ...\ndef test_b(): ...\n"
    with repo.write({"tests/unit/test_a.py": cases, "tests/test_b.py": "def test_c(): ...\n"}).tree() as tree:
        assert sorted(offered(tree, suite_stocks(tree, "")).values()) == [2, 3, 5]
        assert sorted(offered(tree, suite_stocks(tree, "tests/unit")).values()) == [2, 4]


def test_an_idiom_from_the_table(repo):
    steps = {"db/1.sql": "CREATE TABLE a (x);\ncreate table b (x);\n", "db/2.sql": "CREATE TABLE a (y);\n"}
    with repo.write(steps).tree() as tree:
        assert list(offered(tree, idiom_stocks(tree, "table")).values()) == [2]


def test_no_size_of_tree_hides_a_declaration(repo):
    files = {f"src/m{index // 50}/f{index}.c": "int x;\n" for index in range(1600)}
    with repo.write(files | {"src/zz/last.c": "enum Dough {\n  RYE,\n};\n"}).tree() as tree:
        assert files_declaring(tree, "code", "dough", 3) == ["src/zz/last.c"]


def test_folders_of_one_name_are_added_up(repo):
    files = {f"ovens/{oven}/recipes/{name}.md": "" for oven in ("gas", "wood") for name in ("a", "b", "c")}
    folders = ["ovens/gas/recipes", "ovens/wood/recipes", "docs/recipes"]
    assert like_folders(folders) == ["ovens/*/recipes"]
    with repo.write(files | {"ovens/gas/recipes/README.md": "", "docs/recipes/d.md": ""}).tree() as tree:
        found = offered(tree, like_folder_stocks(tree, "ovens/*/recipes"))
    assert found["files that match ovens/*/recipes/*.md"] == 7
    assert found["files that match ovens/*/recipes/*.md other than README.md"] == 6


def test_the_keys_of_a_manifest_are_no_things(repo):
    manifest = '{"name": "a", "version": "1", "scripts": {"x": "", "y": ""}}'
    with repo.write({"package.json": manifest}).tree() as tree:
        found = offered(tree, file_stocks(tree, "package.json", ANY, [""]))
    assert found == {"entries of `scripts` in package.json": 2}


def test_files_of_one_name_are_also_counted_one_folder_down(repo):
    repo.write({f"kit/{folder}RECIPE.md": "" for folder in ("", "a/", "b/", "c/", "c/more/")})
    with repo.tree() as tree:
        assert offered(tree, folder_stocks(tree, "kit"))["files that match kit/*/RECIPE.md"] == 3


def test_an_ending_may_stand_before_two_suffixes(repo):
    repo.write({f"crew/{name}.role.md": "" for name in ("a-cook", "b-cook", "c-cook", "waiter", "host")})
    with repo.tree() as tree:
        assert offered(tree, folder_stocks(tree, "crew"))["files that match crew/*-cook.role.md"] == 3


def test_dotnet_projects_are_packages(repo):
    repo.write({f"src/{name}/{name}.csproj": '<Project Sdk="x">\n' for name in ("A", "B", "C")})
    with repo.tree() as tree:
        assert list(offered(tree, idiom_stocks(tree, "package")).values()) == [3]
