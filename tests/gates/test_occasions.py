"""Events, branches, paths, schedules, systems and toolchains on GitHub."""

import pytest

from claimcheck.evidence import ci
from claimcheck.evidence.ci.checks import reach_kind
from claimcheck.evidence.ci.places import reach_job
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, WORKFLOW, answer, running, workflow

PULL, PUSH = {"event": "pull_request"}, {"event": "push"}
EVERY_PULL = PULL | {"every": True}
FILES = {"tests/test_kiln.py": "def test_heat(): ...", "kiln/heat.py": "", "docs/index.md": ""}


@pytest.mark.parametrize(
    ("on", "when", "expected"),
    [
        ("{push: {branches: [main]}}", PUSH | {"every": True}, BLOCKS),
        ("{push: {branches: [main]}}", PULL, NEVER),
        ("{push: {branches: [main]}}", PUSH | {"branch": "next"}, NEVER),
        ("{push: {branches: ['release/**']}}", PUSH, UNKNOWN),
        ("{push: {branches: ['release/**']}}", PUSH | {"branch": "release/2"}, BLOCKS),
        ("{push: {branches-ignore: ['**'], tags: ['*']}}", {}, NEVER),
        ("{push: {branches-ignore: ['**'], tags: ['*']}}", {"event": "release"}, BLOCKS),
        ("{push: {branches-ignore: [main]}}", PUSH | {"every": True}, UNKNOWN),
        ("push", PULL, UNKNOWN),
        ("push", EVERY_PULL, NEVER),
        ("pull_request", PUSH | {"branch": "main"}, NEVER),
        ("{pull_request: {paths: [docs/**]}}", {}, NEVER),
        ("{pull_request: {paths: [kiln/**]}}", {}, BLOCKS),
        ("{pull_request: {paths: [kiln/**]}}", EVERY_PULL, NEVER),
        ("{pull_request: {paths: ['**.py']}}", EVERY_PULL, UNKNOWN),
        ("{pull_request: {paths-ignore: [docs/**]}}", EVERY_PULL, UNKNOWN),
        ("workflow_dispatch", {"event": "manual"}, BLOCKS),
        ("workflow_dispatch", {"event": "ever"}, UNKNOWN),
        ("release", {"event": "ever"}, BLOCKS),
        ("push", {"event": "schedule"}, NEVER),
    ],
)
def test_events(repo, on, when, expected):
    files = FILES | {WORKFLOW: running("pytest", on=on)}
    assert answer(repo, files, ci.reach_path, ("tests/test_kiln.py",), **when) == expected


@pytest.mark.parametrize(
    ("condition", "when", "expected"),
    [
        ("github.ref == 'refs/heads/main'", PUSH | {"branch": "main"}, BLOCKS),
        ("github.ref == 'refs/heads/main'", PUSH | {"branch": "topic"}, NEVER),
        ("github.ref == 'refs/heads/main'", PULL, NEVER),
        ("github.ref_name == github.event.repository.default_branch", PUSH, BLOCKS),
        ("github.base_ref == 'main'", PULL, BLOCKS),
        ("startsWith(github.ref, 'refs/heads/rel')", PUSH, UNKNOWN),
        ("github.event_name != 'schedule'", {"event": "schedule"}, NEVER),
        ("github.event.schedule == '0 4 * * 1'", {"event": "schedule", "period": "weekly"}, BLOCKS),
        ("github.event.schedule == '0 4 * * 1'", {"event": "schedule", "period": "daily"}, NEVER),
        ("inputs.thorough", {}, NEVER),
        ("inputs.thorough", {"event": "manual"}, UNKNOWN),
        ("contains(github.event.pull_request.labels.*.name, 'slow')", PULL, UNKNOWN),
        ("vars.ENABLED", {}, UNKNOWN),
    ],
)
def test_conditions(repo, condition, when, expected):
    on = "{push: , pull_request: , workflow_dispatch: , schedule: [cron: '0 4 * * 1', cron: '0 2 * * *']}"
    assert answer(repo, {WORKFLOW: running("pytest", on=on, job=f'if: "{condition}"')}, **when) == expected


def test_a_skip_travels_past_a_job_that_always_runs(repo):
    jobs = "a: {if: false}, b: {needs: a, if: always()}, c: {needs: b, steps: [run: pytest]%s}"
    assert answer(repo, {WORKFLOW: f"on: push\njobs: {{{jobs % ''}}}"}) == NEVER
    assert answer(repo, {WORKFLOW: f"on: push\njobs: {{{jobs % ', if: always()'}}}"}) == BLOCKS


@pytest.mark.parametrize(
    ("crons", "when", "expected"),
    [
        (["17 3 * * *"], {"period": "daily", "time": (3, None)}, True),
        (["17 3 * * *"], {"time": (3, 0)}, False),
        (["0 3 * * *"], {"period": "weekly"}, False),
        (["0 3 * * 1-5"], {"period": "daily"}, False),
        (["0 3 * * MON-FRI"], {"period": "daily", "weekdays": (1, 2, 3, 4, 5)}, True),
        (["0 3 * * 1-5", "0 3 * * 0,6"], {"period": "daily"}, True),
        (["0 3 * * 7"], {"period": "weekly", "weekdays": (0,)}, True),
        (["0 3 * * 2"], {"weekdays": (3,)}, False),
        (["0 3 * * 1,4"], {"period": "weekly"}, None),
        (["0 */6 * * *"], {"period": "daily"}, None),
        (["5 * * * *"], {"period": "hourly"}, True),
        (["0 0 1 * *"], {"period": "monthly"}, True),
        (["0 0 1 * *"], {"period": "daily"}, False),
        (["0 3 * * *', timezone: 'Asia/Tokyo"], {"time": (3, 0)}, None),
        (["@daily"], {"period": "daily"}, None),
        (["0 25 * * *"], {"period": "daily"}, None),
    ],
)
def test_schedules(repo, crons, when, expected):
    on = "{schedule: [" + ", ".join(f"{{cron: '{cron}'}}" for cron in crons) + "]}"
    assert answer(repo, {WORKFLOW: running("pytest", on=on)}, event="schedule", **when)[0] is expected


MATRIX = "strategy: {matrix: {os: [ubuntu-22.04, macos-14], py: ['3.10', '3.12'],"
MATRIX += " exclude: [{os: macos-14, py: '3.10'}]}}"
SET_UP = "- {uses: actions/setup-python@v5, with: {python-version: '${{ matrix.py }}'}}\n"


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ({"system": "macos", "arch": "arm64", "toolchain": ("python", "3.12")}, BLOCKS),
        ({"system": "macos", "toolchain": ("python", "3.10")}, NEVER),
        ({"system": "windows"}, NEVER),
        ({"system": "linux", "arch": "arm64"}, NEVER),
        ({"system": "ubuntu-22.04"}, BLOCKS),
        ({"system": "ubuntu-24.04"}, NEVER),
        ({"system": "ubuntu-latest"}, UNKNOWN),
        ({"toolchain": ("python", "3.1")}, NEVER),
        ({"toolchain": ("node", "22")}, UNKNOWN),
        ({"within": "main"}, BLOCKS),
        ({"within": "other.yml"}, NEVER),
    ],
)
def test_each_leg_has_its_machine(repo, when, expected):
    text = workflow(SET_UP + "- run: pytest", job=MATRIX, system="${{ matrix.os }}")
    assert answer(repo, {WORKFLOW: text}, **when) == expected


@pytest.mark.parametrize(
    ("steps", "files", "wanted", "expected"),
    [
        ("- run: pytest", {}, "python 3.12", UNKNOWN),
        ("- run: pytest\n" + SET_UP, {}, "python 3.12", UNKNOWN),
        (SET_UP + "- run: uv run --python 3.9 pytest", {}, "python 3.12", NEVER),
        (SET_UP + "- run: uv run pytest", {".python-version": "3.11\n"}, "python 3.12", NEVER),
        (SET_UP + "- run: docker run python:3.8 pytest", {}, "python 3.8", BLOCKS),
        ("- run: cargo +nightly test", {}, "rust stable", NEVER),
        ("- uses: dtolnay/rust-toolchain@beta\n- run: cargo test", {}, "rust beta", BLOCKS),
        (
            "- uses: dtolnay/rust-toolchain@beta\n- run: cargo test",
            {"rust-toolchain.toml": '[toolchain]\nchannel = "1.80"\nprofile = "minimal"'},
            "rust beta",
            NEVER,
        ),
        (
            "- run: rustup override set beta\n- run: cargo test",
            {"rust-toolchain": "1.80"},
            "rust beta",
            BLOCKS,
        ),
        (
            "- {uses: actions/setup-go@v5, with: {go-version-file: go.mod}}\n- run: go test",
            {"go.mod": "module m\n\ngo 1.23.1\n"},
            "go 1.23",
            BLOCKS,
        ),
        ("- {uses: actions/setup-node@v4, with: {node-version: lts/*}}\n- run: jest", {}, "node 22", UNKNOWN),
    ],
)
def test_the_toolchain_is_the_one_that_the_command_gets(repo, steps, files, wanted, expected):
    files = files | {WORKFLOW: workflow(steps, job=MATRIX)}
    assert answer(repo, files, toolchain=tuple(wanted.split())) == expected


def test_a_leg_that_may_fail_gates_nothing(repo):
    job = f"{MATRIX}\n    continue-on-error: ${{{{ matrix.py == '3.12' }}}}"
    files = {WORKFLOW: workflow(SET_UP + "- run: pytest", job=job)}
    assert answer(repo, files, toolchain=("python", "3.12")) == REPORTS
    assert answer(repo, files, toolchain=("python", "3.10")) == BLOCKS


def test_what_is_unread_counts_only_on_its_own_occasion(repo):
    nightly = running("mystery --all", on="{schedule: [cron: '0 0 * * *']}")
    files = {WORKFLOW: running("ruff check"), ".github/workflows/nightly.yml": nightly}
    assert answer(repo, files) == NEVER
    assert answer(repo, files, event="schedule") == UNKNOWN


@pytest.mark.parametrize(
    ("on", "limited"), [("pull_request", False), ("{pull_request: {paths: ['**.py']}}", True)]
)
def test_a_path_filter_is_a_limit_only_where_there_is_one(repo, on, limited):
    with repo.write(FILES | {WORKFLOW: running("pytest", on=on)}).tree() as tree:
        assert any("path filter" in each for each in reach_kind(tree, "tests").limits) is limited


def test_a_job_is_a_gate_for_its_checks_and_not_for_its_set_up(repo):
    steps = "- uses: actions/checkout@v4\n- run: pip install .\n- run: pytest%s"
    assert answer(repo, {WORKFLOW: workflow(steps % " || true")}, reach_job, ("main",)) == REPORTS
    assert answer(repo, {WORKFLOW: workflow(steps % "")}, reach_job, ("ci.yml",)) == BLOCKS


@pytest.mark.parametrize(
    ("condition", "every", "expected"),
    [
        ("steps.what.outputs.docs != 'true'", False, BLOCKS),
        ("steps.what.outputs.docs != 'true'", True, UNKNOWN),
        ("steps.what.outputs.code == 'true'", False, BLOCKS),
        ("steps.what.outputs.typo == 'true'", False, UNKNOWN),
    ],
)
def test_a_script_that_looks_at_the_change_is_a_path_filter(repo, condition, every, expected):
    asks = "git diff --quiet HEAD~ src || echo code=true >> $GITHUB_OUTPUT"
    steps = f"- {{id: what, run: '{asks}'}}\n- run: pytest\n  if: {condition}"
    assert answer(repo, {WORKFLOW: workflow(steps), "a.py": ""}, every=every) == expected
