"""Whatever is done to a repository or to the cache's files, the cache never changes an answer."""

import os
import random
from pathlib import Path

import pytest

from claimcheck.cache.memos import Memos, encode
from claimcheck.cache.remember import rechecks
from claimcheck.pipeline.verdicts import assessments
from claimcheck.tree.repository import Repository
from tests.pipeline.helpers import scene
from tests.robustness.samples import READING, WHOLE
from tests.support import Repo, scenes

DOCUMENTS = ["README.md", "docs/guide.md", "docs/plan.md", "CHANGELOG.md", "tools/notes.py"]
SENTENCES = [
    "The oracle corpus has {} scenes.",
    "There are {} tests.",
    "The `plugins/` folder holds {} plugins.",
    "All {} scenes of the oracle corpus match at tolerance 0.",
    "On 2026-01-15, 2 of {} scenes matched.",
    "`compare.sh` fails on any mismatch in its {} scenes, and runs in CI.",
    "<!-- claimcheck: ignore stale-count -- trial {} -->",
    "<!-- claimcheck: historical -->",
]
RUNNER = """\
for s in oracle/scenes/*.scene; do
  n=$(basename "$s" .scene)
  cmp "out/$n.png" "oracle/reference/$n.png" || {}
done
"""
OTHER_FILES = {
    "compare.sh": [RUNNER.format("exit 1"), RUNNER.format("echo differs")],
    ".github/workflows/ci.yml": [
        f"on: {trigger}\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - run: bash compare.sh\n"
        for trigger in ("push", "workflow_dispatch")
    ],
    "claimcheck.yaml": [
        "severity: {stale-count: warning}\n",
        "historical: [docs/guide.md]\n",
        "exclude: [README.md]\n",
        "corpora: {shapes: {scenes: 'oracle/scenes/*.scene', references: 'oracle/reference/{name}.png'}}\n",
    ],
    ".gitignore": ["docs/\n", "plugins/\n", "*_06.*\n"],
    "docs/guide.md": [b"\0"],
}
QUESTIONS = [(), ("--staged",), ("--since", "start"), ("README.md",), ("docs", "--no-baseline")]


class Actions:
    def __init__(self, repo, chance):
        self.repo, self.chance = repo, chance

    def write_document(self, path=None):
        path = path or self.chance.choice(DOCUMENTS)
        lines = [line.format(self.chance.randint(5, 7)) for line in self.chance.sample(SENTENCES, 4)]
        self.repo.write({path: "\n\n".join("# " * path.endswith(".py") + line for line in lines)})

    def edit_keeping_size_and_time(self):
        path = self.repo.root / self.chance.choice(DOCUMENTS)
        if path.exists():
            before = path.stat()
            path.write_bytes(path.read_bytes().translate(bytes.maketrans(b"567", b"675")))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def append_to_document(self):
        path = self.chance.choice(DOCUMENTS)
        line = self.chance.choice(["More.", *SENTENCES[:3]]).format(self.chance.randint(5, 7))
        if (self.repo.root / path).exists():
            self.repo.write({path: f"{self.repo.read(path)}\n\n{'# ' * path.endswith('.py')}{line}".encode()})

    def add_counted_files(self):
        index = self.chance.randrange(9)
        tests = {f"tests/test_{index}.py": "def test_it(): pass\n" * self.chance.randint(1, 2)}
        self.repo.write(self.chance.choice([scene(index), tests, {f"plugins/p{index}.py": ""}]))

    def write_other_file(self):
        path = self.chance.choice(list(OTHER_FILES))
        self.repo.write({path: self.chance.choice(OTHER_FILES[path])})

    def delete(self):
        files = [
            path for path in sorted(self.repo.root.rglob("*")) if path.is_file() and ".git" not in path.parts
        ]
        self.chance.choice(files).unlink()

    def stage(self):
        self.repo.git("add", "-A")

    def commit(self):
        self.repo.commit(date=f"2026-02-{self.chance.randint(10, 28)}")

    def go_back(self):
        self.repo.git("reset", "-q", self.chance.choice(["--soft", "--hard"]), "start")

    def write_baseline(self):
        self.repo.run("check", "--write-baseline")

    def damage_cache(self):
        for path in sorted(Path(os.environ["CLAIMCHECK_CACHE_DIR"]).glob("*/*")):
            data = path.read_bytes()
            at = self.chance.randrange(len(data) + 1)
            path.write_bytes(self.chance.choice([data, data, data[:at], data[:at] + b"7" + data[at + 1 :]]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("CACHE_TEST_SEEDS", "3"))))
def test_cache_never_changes_an_answer(repo: Repo, seed, monkeypatch):
    if seed % 2:  # as in a large repository
        monkeypatch.setattr("claimcheck.cache.memos._INLINE_BYTES", 200)
        monkeypatch.setattr("claimcheck.cache.sharing.WORTH_SHARING", 0)
    if seed % 3:
        monkeypatch.setattr("claimcheck.cache.memos._MANY_ENTRIES", 0)
        monkeypatch.setattr("claimcheck.cache.store._MAPPED_BYTES", 1000)
    chance = random.Random(seed)
    actions = Actions(repo, chance)
    repo.write(
        scenes(6) | {f"plugins/p{n}.py": "" for n in range(6)} | {"compare.sh": RUNNER.format("exit 1")}
    )
    repo.write({f"tests/test_{n}.py": "def test_it(): pass\n" for n in range(6)})
    for path in DOCUMENTS:
        actions.write_document(path)
    repo.git("tag", "start", repo.commit())
    steps = [name for name in vars(Actions) if not name.startswith("_")] * 2
    chance.shuffle(steps)
    answers = set()
    for step in steps:
        getattr(actions, step)()
        question = ("check", "--format", "json", *chance.choice(QUESTIONS))
        monkeypatch.setattr("claimcheck.forks.processes", lambda: 1)
        expected = repo.run(*question, "--no-cache")
        monkeypatch.setattr("claimcheck.forks.processes", lambda: 2)
        assert repo.run(*question) == expected, step
        assert repo.run(*question) == expected, f"again after {step}"
        answers.add(expected.out)
    assert len(answers) > 3
    assert list(Path(os.environ["CLAIMCHECK_CACHE_DIR"]).glob("*/*"))


def test_no_cache_writes_nothing(stale):
    stale.run("check", "--no-cache")
    assert os.listdir(os.environ["CLAIMCHECK_CACHE_DIR"]) == []


def test_cache_that_cannot_be_written_costs_no_answer(stale, monkeypatch):
    monkeypatch.setenv("CLAIMCHECK_CACHE_DIR", os.devnull)
    assert stale.run("check") == stale.run("check", "--no-cache")


@pytest.mark.parametrize("flags", [(), ("--staged",)])
@pytest.mark.parametrize("helpers_die", [False, True])
def test_reading_on_several_processors_changes_no_answer(stale, monkeypatch, flags, helpers_die):
    stale.commit(
        {f"page{n}.md": f"The oracle corpus has {n + 9} scenes." for n in range(9)} | {"page9.md": b"\0"}
    )
    expected = stale.check("--no-cache", *flags)
    fork, children = os.fork, []

    def counted_fork():
        children.append(fork())
        if helpers_die and not children[-1]:
            os._exit(1)
        return children[-1]

    monkeypatch.setattr("claimcheck.cache.sharing.WORTH_SHARING", 2)
    monkeypatch.setattr("claimcheck.forks.processes", lambda: 3)
    monkeypatch.setattr(os, "fork", counted_fork)
    assert stale.check(*flags) == expected
    assert children


def test_cache_does_not_grow_with_every_edit(stale, monkeypatch):
    monkeypatch.setattr("claimcheck.cache.store._SPARE_BYTES", 0)
    monkeypatch.setattr("claimcheck.cache.memos._INLINE_BYTES", 200)
    sizes = []
    for number in range(10, 60):
        stale.write({"README.md": f"The oracle corpus has 12 scenes, as of build x{number}."}).run("check")
        sizes.append(
            sum(path.stat().st_size for path in Path(os.environ["CLAIMCHECK_CACHE_DIR"]).glob("*/*"))
        )
    # One entry of the edit before may linger. The smallest row, kept for every edit, would add 9,000 bytes.
    assert sizes[-1] < sizes[4] + 3000


def test_every_remembered_value_decodes_to_itself(repo, monkeypatch):
    """The annotation decides: an int that is stored as a `float` would come back, and print, as 0.0."""
    recall, changed = Memos.recall, set()

    def checked(memos, key, compute, decode, *rest):
        value = recall(memos, key, compute, decode, *rest)
        decoded = decode(encode(value))
        if decoded != value or len(encode(decoded)) != len(encode(value)):  # 0.0 equals 0, but is longer
            changed.add(key.partition("(")[0])
        return value

    monkeypatch.setattr(Memos, "recall", checked)
    repo.commit(WHOLE)
    for arguments in READING:
        assert repo.run(*arguments).status < 2
    assert changed == set()


def test_an_edit_that_leaves_the_claims_alone_judges_none_again(repo, monkeypatch):
    text = "The oracle corpus has 12 scenes.\n"
    before = repo.write(scenes(12) | {"README.md": text, "docs/guide.md": text}).check()
    monkeypatch.delattr("claimcheck.pipeline.verdicts.assess")
    assert repo.write({"README.md": f"{text}\nEach is drawn twice.\n"}).check() == before


def test_an_archive_that_another_process_removed_is_written_again(repo, monkeypatch):
    monkeypatch.setattr("claimcheck.cache.memos._MANY_ENTRIES", 0)
    repo.write(scenes(12) | {"README.md": "The oracle corpus has 12 scenes."}).check()
    monkeypatch.setattr("claimcheck.cache.memos._MANY_ENTRIES", 1000)
    with repo.write({"other.bin": ""}).tree(cache=True) as tree:
        expected = assessments(tree, ())
        for path in Path(os.environ["CLAIMCHECK_CACHE_DIR"]).glob("*/work@*"):
            path.unlink()
    monkeypatch.delattr("claimcheck.pipeline.verdicts.assess")
    with repo.tree(cache=True) as tree:
        assert assessments(tree, ()) == expected


def test_a_small_edit_leaves_the_archive_unwritten_and_the_answers_right(stale, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("claimcheck.cache.memos._MANY_ENTRIES", 0)
        stale.check()
    archive = max(
        Path(os.environ["CLAIMCHECK_CACHE_DIR"]).glob("*/work@*"), key=lambda one: one.stat().st_size
    )
    before = archive.read_bytes()
    for number in (13, 11, 12):
        stale.write({"README.md": f"The oracle corpus has {number} scenes."})
        assert stale.check() == stale.check("--no-cache")
    assert archive.read_bytes() == before


def test_a_line_that_was_remembered_may_be_gone(repo):
    """A run works out only some checkpoints again, in no fixed order, so this does them all."""
    listed = "It has all 3 finishes:\n\n- Matt\n- Satin\n- Gloss\n"
    repo.commit({"README.md": "Paint.\n\n" * 20 + listed})
    repo.check()
    repo.write({"README.md": listed})
    with Repository(repo.root) as opened:
        jobs = rechecks(opened.work(), "claimcheck.kinds.count.link.offers")
        assert [job() for job in jobs] == [False]
