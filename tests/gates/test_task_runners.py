"""What task runners start. Each expected list is what the real program runs."""

import json
import subprocess
import sys

import pytest

from claimcheck.evidence import ci
from claimcheck.evidence.ci.checks import reach_tool
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, WORKFLOW, answer, running
from tests.support import require_program

JUSTFILE = """\
level := "high"
alias v := verify

# the first is the default
all: style (verify "slow") && after
    probe all

verify speed="quick" *more:
    @probe {{speed}} {{level}} \\
        {{more}}

style:
    -probe style

[windows]
after:
    probe windows

[unix]
after:
    #!/bin/sh
    x=script
    probe $x
"""
TASKFILE = """\
version: '3'
vars: {LEVEL: high}
tasks:
  default:
    deps: [style]
    cmds: [{task: verify, vars: {SPEED: slow}}, probe last]
  style: probe style
  verify:
    aliases: [v]
    cmd: probe {{.LEVEL}} {{.CLI_ARGS}}
"""
NOXFILE = """\
import nox

@nox.session(venv_backend="none")
def style(session):
    session.run("probe", "style")

@nox.session(name="unit-fast", venv_backend="none")
def unit(session):
    session.run("probe", "unit", *session.posargs)
"""
POE = """\
[tool.poe.tasks]
style = "probe style"
unit = {cmd = "probe unit", deps = ["style"]}
all = ["style", {cmd = "probe last"}]
"""
WORKSPACE = {
    "package.json": '{"workspaces": ["libs/*"], "scripts": {"preq": "probe pre", "q": "probe root"}}',
    "libs/a/package.json": '{"name": "a", "version": "1.0.0", "scripts": {"q": "probe a"}}',
    "libs/b/package.json": '{"name": "b", "version": "1.0.0", "scripts": {"q": "probe b"}}',
    "demo/package.json": '{"name": "demo", "scripts": {"q": "probe demo"}}',
}
FILES = {
    "justfile": JUSTFILE,
    "Taskfile.yml": TASKFILE,
    "noxfile.py": NOXFILE,
    "pyproject.toml": POE,
} | WORKSPACE
CALLS = [
    ("just", ["style", "slow high", "all", "script"]),
    ("just v", ["quick high"]),
    ("just level=low verify a b c", ["a low b c"]),
    ("task", ["style", "high", "last"]),
    ("task v -- more", ["high more"]),
    ("nox", ["style", "unit"]),
    ("nox -s unit-fast -- more", ["unit more"]),
    ("poe unit more", ["style", "unit more"]),
    ("poe all", ["style", "last"]),
    ("npm run q -- more", ["pre", "root more"]),
    ("npm run q --workspaces", ["a", "b"]),
    ("npm run q -w b", ["b"]),
]


@pytest.mark.parametrize(("call", "expected"), CALLS)
def test_what_a_call_runs(repo, call, expected):
    with repo.write(FILES | {WORKFLOW: running(call)}).tree() as tree:
        found = [each for each in ci.pipeline(tree).commands if each.program == "probe"]
    assert sorted(" ".join(each.argv[1:]) for each in found) == sorted(expected)
    assert all(each.runs.value for each in found)


@pytest.mark.parametrize(("call", "expected"), [each for each in CALLS if each[0].startswith("npm")])
def test_npm_itself_agrees(repo, call, expected, monkeypatch):
    require_program("npm")
    repo.write(FILES | {"bin/probe": '#!/bin/sh\necho "probed $*"\n'})
    (repo.root / "bin/probe").chmod(0o755)
    monkeypatch.setenv("PATH", str(repo.root / "bin"), prepend=":")
    monkeypatch.setenv("npm_config_update_notifier", "false")
    printed = subprocess.run(call.split(), cwd=repo.root, capture_output=True, text=True, check=True).stdout
    assert [line[7:] for line in printed.splitlines() if line.startswith("probed ")] == expected


HATCH = (
    '[tool.hatch.envs.default.scripts]\nt = "pytest {args}"\n[tool.hatch.envs.lint.scripts]\nt = "ruff check"'
)


@pytest.mark.parametrize(
    ("call", "files", "expected"),
    [
        ("hatch run t", {"pyproject.toml": HATCH}, BLOCKS),
        ("hatch run lint:t", {"pyproject.toml": HATCH}, NEVER),
        (
            "pdm run all",
            {"pyproject.toml": '[tool.pdm.scripts]\nt = "pytest"\nall = {composite = ["t"]}'},
            BLOCKS,
        ),
        ("pdm run t", {"pyproject.toml": '[tool.pdm.scripts]\nt = {call = "a:b"}'}, UNKNOWN),
        ("pixi run t", {"pixi.toml": '[feature.dev.tasks]\nt = {cmd = ["pytest", "-q"]}'}, BLOCKS),
        ("cargo everything", {".cargo/config.toml": '[alias]\neverything = "test --all"'}, BLOCKS),
        ("cargo mystery", {}, UNKNOWN),
        ("cargo fetch && cargo build", {}, NEVER),
        ("cargo test --no-run", {}, NEVER),
        ("just soft", {"justfile": "soft:\n  -pytest"}, REPORTS),
        ("task soft", {"Taskfile.yml": "tasks: {soft: {cmd: pytest, ignore_error: true}}"}, REPORTS),
        ("task other:t", {"Taskfile.yml": "includes: {other: other.yml}"}, UNKNOWN),
        ("turbo run t", {"package.json": "{}", "a/package.json": '{"scripts": {"t": "jest"}}'}, BLOCKS),
        ("./gradlew build", {"gradlew": "#!/bin/sh"}, BLOCKS),
        ("./gradlew build -x test", {"gradlew": "#!/bin/sh"}, NEVER),
        ("gradle assemble", {}, NEVER),
        ("mvn -B verify", {}, BLOCKS),
        ("mvn package -DskipTests", {}, NEVER),
        ("mvn test -Dmaven.test.failure.ignore=true", {}, REPORTS),
        ("uvx --from 'x>=1' pytest==8.0", {}, BLOCKS),
        ("doppler run --only-secrets A -- pytest", {}, BLOCKS),
        ("node all.js --check", {"all.js": "spawn('jest')"}, UNKNOWN),
        ("pre-commit run", {".pre-commit-config.yaml": "repos: [hooks: [{id: t, entry: pytest}]]"}, UNKNOWN),
        ("mystery run", {}, UNKNOWN),
        ("pip install pytest && pytest --version", {}, NEVER),
    ],
)
def test_whether_a_call_runs_tests(repo, call, files, expected):
    assert answer(repo, files | {WORKFLOW: running(call)}) == expected


@pytest.mark.parametrize(
    ("arguments", "settings"),
    [
        ([], {}),
        (["unit"], {}),
        (["--ignore-glob=*_b.py"], {}),
        (["--ignore", "unit"], {}),
        ([], {"pytest.ini": "[pytest]\ntestpaths = unit"}),
        ([], {"pytest.ini": "[pytest]\ntestpaths = gone"}),
        ([], {"pytest.ini": "[pytest]\npython_files = unit/*.py"}),
        ([], {"tox.ini": "[pytest]\naddopts = -q --ignore=more"}),
        ([], {"pytest.ini": "[pytest]", "pyproject.toml": '[tool.pytest.ini_options]\ntestpaths = ["unit"]'}),
    ],
)
def test_pytest_collects_the_files_that_it_is_said_to(repo, arguments, settings):
    files = dict.fromkeys(["unit/test_a.py", "unit/plain.py", "more/test_b.py"], "def test_it(): ...")
    repo.write(files | settings | {WORKFLOW: running(" ".join(["pytest", *map(json.dumps, arguments)]))})
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-rp", *arguments]
    environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    printed = subprocess.run(command, cwd=repo.root, env=environment, capture_output=True, text=True).stdout
    with repo.tree() as tree:
        assert {path: ci.reach_path(tree, path).runs.value for path in files} == {
            path: f"PASSED {path}" in printed for path in files
        }


@pytest.mark.parametrize(("words", "expected"), [("mypy --files a.py", NEVER), ("--files mypy", BLOCKS)])
def test_a_hook_is_chosen_before_the_files(repo, words, expected):
    hooks = "repos: [{repo: x, hooks: [{id: mypy}, {id: shellcheck}]}]"
    files = {WORKFLOW: running(f"pre-commit run {words}"), ".pre-commit-config.yaml": hooks}
    assert answer(repo, files, reach_tool, ("shellcheck",)) == expected
