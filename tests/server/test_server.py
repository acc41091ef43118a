import json
import sys

import pytest
from lsprotocol import types

from tests.server.editor import editing, megabytes
from tests.support import require, scenes

pytestmark = pytest.mark.asyncio

README = "README.md"
TRUE = "# Shapes\n\nThe oracle corpus has 13 scenes.\n"
STALE = TRUE.replace("13", "12")
UNHELPFUL = types.ClientCapabilities()  # it watches no files, and creates none


@pytest.fixture
def shapes(repo):
    repo.commit(scenes(13) | {README: TRUE})
    return repo


@pytest.fixture
def stale(repo):
    repo.commit(scenes(12) | {README: STALE}, date="2026-02-03")
    repo.commit(scenes(13), date="2026-03-04")
    return repo


def as_check_has_it(diagnostic):
    level = {1: "error", 2: "warning", 3: "note"}[diagnostic.severity]
    start = diagnostic.range.start
    return start.line + 1, start.character + 1, diagnostic.code, level, diagnostic.message


def checked(repo, name):
    found = (each for each in repo.check("--no-cache")["findings"] if each["path"] == name)
    return [tuple(each[key] for key in ("line", "column", "rule", "severity", "message")) for each in found]


async def test_unsaved_text_is_checked_and_the_disk_is_left_alone(shapes):
    async with editing(shapes.root) as editor:
        assert await editor.open(README) == []
        [found] = await editor.replace(README, "13", "12")
        assert (found.code, editor.marked(README, found.range)) == ("stale-count", "12")
        assert await editor.replace(README, "12", "13") == []
        assert len(await editor.open("docs/never-saved.md", STALE)) == 1
        editor.close("docs/never-saved.md")
        await editor.until_rules("docs/never-saved.md")
    assert shapes.git("status", "--porcelain", "--ignored") == ""


async def test_diagnostics_equal_those_of_check_after_any_edit(shapes):
    shapes.commit({"docs/guide.md": "There are 21 widgets.\n", "claimcheck.yaml": "version: 1\n"})
    ignoring = "<!-- claimcheck: ignore stale-count -- a trial -->\n"
    texts = [
        STALE,
        "Intro.\n\n" + STALE + "\nThe 14-scene oracle corpus is small.\n",
        STALE.replace("The", ignoring + "The"),
        TRUE.replace("The", ignoring + "The"),
        TRUE + "\n<!-- claimcheck: ignore -->\nThere are 22 widgets.\n",
        STALE,
    ]
    async with editing(shapes.root) as editor:
        await editor.open(README)
        said = [list(map(as_check_has_it, await editor.set(README, text))) for text in texts]
    assert said == [checked(shapes.write({README: text}), README) for text in texts]
    assert {each[2] for found in said for each in found} >= {
        "stale-count",
        "unused-suppression",
        "bad-suppression",
    }


async def test_the_baseline_and_what_git_ignores_are_respected(stale):
    stale.run("check", "--write-baseline")
    stale.write({".gitignore": "site/\n", "site/index.md": STALE.replace("12", "11")})
    async with editing(stale.root) as editor:
        assert await editor.open(README) == await editor.open("site/index.md") == []


async def test_a_change_on_disk_is_noticed_though_the_editor_does_not_say(shapes):
    async with editing(shapes.root, capabilities=UNHELPFUL) as editor:
        await editor.open(README)
        shapes.write(scenes(14))
        [found] = await editor.until_rules(README, "stale-count")
        assert "14" in found.message
        shapes.git("clean", "-fdq")
        await editor.until_rules(README)
        assert editor.registered == []


async def test_an_editor_that_can_watch_is_asked_to(shapes):
    async with editing(shapes.root) as editor:
        await editor.open(README)
        assert [each.method for each in editor.registered] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
        shapes.write(scenes(14))
        event = types.FileEvent(editor.uri("oracle/scenes/shape_13.scene"), types.FileChangeType.Created)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        await editor.until_rules(README, "stale-count")


async def test_unsaved_evidence_counts_until_it_is_closed(repo):
    fact = {"colours": {"source": {"kind": "entries", "file": "colours.json"}}}
    config = json.dumps({"version": 1, "facts": fact})
    repo.commit({"claimcheck.yaml": config, "colours.json": "[1, 2, 3]", README: "It has 3 colours.\n"})
    async with editing(repo.root) as editor:
        assert await editor.open(README) == []
        await editor.open("colours.json", "[1, 2, 3, 4]")
        await editor.until_rules(README, "stale-count")
        editor.close("colours.json")
        await editor.until_rules(README)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
async def test_positions_are_in_utf16(shapes, end):
    text = "\ufeff🙂 Shapes\f\u2028\n\n𝒜 é 🙂🙂. The oracle corpus has 13 scenes.\n".replace("\n", end)
    async with editing(shapes.root) as editor:
        await editor.open(README, text)
        [found] = await editor.replace(README, "13", "12")
        assert (found.range.start.line, found.range.start.character) == (2, 33)
        assert "stale" in await editor.hover(README, "12")
        await editor.fix(README, "12", "Re-pin")
        assert editor.texts[README] == text


async def test_hover_gives_the_verdict_and_the_evidence(shapes):
    async with editing(shapes.root) as editor:
        await editor.open(
            README, TRUE + "\nAll 412 tests are quick.\n\nOn 2026-01-15 the oracle corpus had 13 scenes.\n"
        )
        said = await editor.hover(README, "13")
        assert said.startswith("supported") and "evidence: oracle/scenes" in said
        assert "`oracle/scenes/*.scene`" in said
        assert await editor.hover(README, "scenes.") == said
        assert await editor.hover(README, "Shapes") is None
        reason = next(
            each["reason"] for each in shapes.write(editor.texts).check()["claims"] if each["stated"] == 412
        )
        assert (await editor.hover(README, "412")).startswith(f"unverified count: {reason}")
        assert "2026-01-15" in await editor.hover(README, "had 13")


async def test_go_to_the_evidence(shapes):
    fact = {"colours": {"source": {"kind": "entries", "file": "colours.yaml", "key": "colours"}}}
    config = json.dumps({"version": 1, "facts": fact})
    shapes.write({"claimcheck.yaml": config, "colours.yaml": "name: x\ncolours: [a, b, c]\n"})
    async with editing(shapes.root) as editor:
        await editor.open(README, TRUE + "\nIt has 3 colours.\n")
        assert (await editor.evidence(README, "13"))[0] == ("oracle/scenes/shape_00.scene", 1)
        assert (await editor.evidence(README, "3 colours"))[0] == ("colours.yaml", 2)
        assert await editor.evidence(README, "Shapes") == []


@pytest.mark.parametrize(
    ("title", "sentence"),
    [
        ("Re-pin", "13 scenes."),
        ("Date it", "12 scenes (as of 2026-02-03)."),
        ("Ignore", "12 scenes. <!-- claimcheck: ignore stale-count -- say why here -->"),
    ],
)
async def test_each_quick_fix_settles_the_finding(stale, title, sentence):
    async with editing(stale.root) as editor:
        await editor.open(README)
        await editor.fix(README, "12", title)
        assert editor.texts[README] == STALE.replace("12 scenes.", sentence)
        await editor.until_rules(README)
    assert stale.write(editor.texts).check()["findings"] == []


async def test_a_number_with_no_past_is_given_no_date(shapes):
    async with editing(shapes.root) as editor:
        await editor.open(README, STALE)
        await editor.fix(README, "12", "Date it")
        assert "<!-- claimcheck: historical -->" in editor.texts[README]
        await editor.until_rules(README)


@pytest.mark.parametrize("config", [None, "# Ours.\nversion: 1\nliving: [README.md]  # too\n"])
async def test_pin_declares_a_fact(repo, config):
    files = {f"themes/theme{number}.css": "a {}" for number in range(7)}
    repo.commit(
        files | {README: "It comes with 9 themes.\n"} | ({"claimcheck.yaml": config} if config else {})
    )
    async with editing(repo.root) as editor:
        await editor.open(README)
        await editor.fix(README, "9", "Pin")
        [found] = await editor.until(README, lambda said: [each.severity for each in said.diagnostics] == [1])
    assert "7" in found.message
    assert editor.texts["claimcheck.yaml"].startswith(config or "version: 1\n")


async def test_it_survives_a_broken_configuration(stale):
    stale.write({"claimcheck.yaml": "version: 1\nlivng: []\n"})
    async with editing(stale.root) as editor:
        [found] = await editor.open(README)
        assert found.message.startswith("not checked: claimcheck.yaml:2")
        assert await editor.hover(README, "12") is None and await editor.actions(README, "12") == []
        [found] = await editor.open("claimcheck.yaml")
        assert found.range.start.line == 1 and "livng" in found.message
        assert len(editor.client.messages) == 1
        assert await editor.replace("claimcheck.yaml", "livng", "living") == []
        await editor.until_rules(README, "stale-count")


async def test_it_runs_nothing_of_the_repository(stale, tmp_path):
    script = f"#!/bin/sh\ntouch {tmp_path}/ran\n"
    stale.commit({"compare.sh": script, "conftest.py": f"open('{tmp_path}/ran', 'w')\n"})
    (stale.root / "compare.sh").chmod(0o755)
    stale.git("config", "core.fsmonitor", "./compare.sh")
    async with editing(stale.root) as editor:
        await editor.open(README, STALE + "\n`compare.sh` fails on any mismatch. All 9 tests pass.\n")
        for words in ("12", "fails", "9 tests"):
            assert await editor.hover(README, words)
            await editor.actions(README, words)
    assert not (tmp_path / "ran").exists()


async def test_each_file_is_checked_in_its_own_repository(stale, tmp_path):
    (tmp_path / "stray").mkdir()
    (tmp_path / "link").symlink_to(stale.root)
    async with editing(tmp_path / "stray") as editor:
        editor.root = tmp_path
        assert len(await editor.open("link/README.md")) == 1
        await editor.fix("link/README.md", "12", "Re-pin")
        assert editor.texts["link/README.md"] == TRUE
        assert await editor.open("notes.md", STALE) == await editor.open("link/.git/NOTES.md", STALE) == []


async def test_the_evidence_may_be_another_repository(shapes, tmp_path):
    book = type(shapes).create(tmp_path / "book")
    book.commit({"book.md": TRUE})
    async with editing(book.root, "--evidence", shapes.root) as editor:
        assert await editor.open("book.md") == []
        assert len(await editor.replace("book.md", "13", "12")) == 1
        assert (await editor.evidence("book.md", "12"))[0][0].startswith(shapes.root.as_uri())
        await editor.fix("book.md", "12", "Re-pin")
        assert editor.texts["book.md"] == TRUE
        shapes.write(scenes(14))
        await editor.until_rules("book.md", "stale-count")


async def test_it_does_not_grow_over_a_thousand_edits(shapes):
    require(sys.platform == "linux", "/proc")
    shapes.write({f"src/part{number}.dat": "" for number in range(300)})
    code = "```c\n" + f"{'draw(); ' * 10}\n" * 500 + "```\n"
    sizes = []
    async with editing(shapes.root) as editor:
        await editor.open(README, STALE + code)
        for count in range(1100):
            assert len(await editor.replace(README, "Shapes", f"Shapes{'xyz'[count % 3]}")) == 1
            sizes.append(megabytes(editor.process.pid))
    assert sizes[-1] - sizes[100] < 15  # to keep each text would take 40, and each listing as much again


async def test_a_long_document_is_judged_first_where_it_was_edited_and_then_whole(shapes):
    prose = "Nothing is claimed in these words.\n\n" * 300
    ends = "A 12-scene oracle corpus. 🙂\n\n", "## Sizes\n\nSome words.\n\nThe oracle corpus has 11 scenes.\n"
    edits = [
        ("A 12", "Yes.\n\nA 13"),
        ("Yes.\n\n", ""),
        ("11 scenes", "110 scenes"),
        ("Nothing", "The 9-scene oracle corpus"),
    ]
    async with editing(shapes.root) as editor:
        await editor.open(README, prose.join(ends))
        for old, new in edits:
            found = await editor.replace(README, old, new)
            assert list(map(as_check_has_it, found)) == checked(shapes.write(editor.texts), README)
        await editor.replace(README, "Sizes", "Sizes on 2020-01-02")
        [found] = await editor.until_rules(README, "stale-count")
        assert editor.marked(README, found.range) == "9"
