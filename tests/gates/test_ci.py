import pytest

from claimcheck.evidence import ci
from claimcheck.evidence.ci.checks import reach_tool
from claimcheck.evidence.ci.typed import reach_command
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, SCRIPT, UNKNOWN, WORKFLOW, ask, running, workflow


@pytest.mark.parametrize(
    ("on", "expected"),
    [
        ("[push]", BLOCKS),
        ("merge_group", BLOCKS),
        ("{push: {branches: [main], tags: [v*]}}", BLOCKS),
        ("{push: {tags: [v*]}}", NEVER),
        ("[workflow_dispatch, schedule]", NEVER),
        ("workflow_call", NEVER),
        ("{pull_request: {types: [labeled]}}", UNKNOWN),
        ("workflow_run", UNKNOWN),
    ],
)
def test_triggers(repo, on, expected):
    assert ask(repo, running("./check.sh", on=on)) == expected


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("- run: ./check.sh | tee log", REPORTS),
        ("- {run: ./check.sh | tee log, shell: bash}", BLOCKS),
        ("- {run: './check.sh; echo done', shell: 'bash {0}'}", REPORTS),
        ("- run: ./check.sh || true", REPORTS),
        ("- run: ./check.sh -j$(grep -c cpu /proc/stat)", BLOCKS),
        ("- run: bash ./${{ vars.WHICH }}.sh", UNKNOWN),
        ("- run: bash ./${{ vars.WHICH }}.bash", NEVER),
        ("- run: bash -n check.sh", NEVER),
        ("- run: bash < check.sh", UNKNOWN),
        ("- run: ./check.sh | tee out.log\n- run: '! grep FAIL out.log'", (True, None)),
        ("- run: ./check.sh | tee out.log\n- run: cat out.log", REPORTS),
        (
            "- {id: c, run: ./check.sh || echo bad=1 >> $GITHUB_OUTPUT}\n"
            "- {if: steps.c.outputs.bad, run: exit 1}",
            (True, None),
        ),
        ("- run: shellcheck check.sh", NEVER),
        ("- run: echo check.sh", NEVER),
        ("- run: xvfb-run -a uv run --with x bash check.sh", BLOCKS),
        ("- {run: ../check.sh, working-directory: docs}", BLOCKS),
        ("- {run: ./check.sh, continue-on-error: true}", REPORTS),
        ("- {run: ./check.sh, continue-on-error: '${{ vars.SOFT }}'}", (True, None)),
        (
            "- {id: c, run: ./check.sh, continue-on-error: true}\n"
            "- {if: steps.c.outcome == 'failure', run: exit 1}",
            BLOCKS,
        ),
        (
            "- {id: c, run: ./check.sh, continue-on-error: true}\n- run: ./report ${{ steps.c.outcome }}",
            (True, None),
        ),
        ("- {run: ./check.sh, if: false}", NEVER),
        ("- {run: ./check.sh, if: failure()}", NEVER),
        ("- {run: ./check.sh, if: github.event_name == 'schedule'}", NEVER),
        ("- {run: ./check.sh, if: 'startsWith(github.ref, ''refs/tags/'')'}", NEVER),
        ("- {run: ./check.sh, if: steps.a.outputs.b == 'c'}", UNKNOWN),
        ("- {run: ./check.sh, if: always() || steps.a.outputs.b}", BLOCKS),
        ("- {run: ./check.sh, if: github.event.pull_request.draft == false}", BLOCKS),
        ("- {run: ./check.sh, if: github.event.pull_request.draft}", UNKNOWN),
        ("- run: ./check.sh\n  if: |\n    ${{ false }}", BLOCKS),
        (
            "- {uses: actions/checkout@v4, with: {path: src}}\n- {run: ./check.sh, working-directory: src}",
            BLOCKS,
        ),
        ("- {uses: actions/checkout@v4, with: {path: src}}\n- run: src/check.sh", BLOCKS),
        ("- uses: actions/setup-python@v5", NEVER),
        ("- uses: someone/do-everything@v1", UNKNOWN),
        ("- {run: ./check.sh, if: '!contains(github.ref, ''refs/tags/'')'}", BLOCKS),
        ("- {run: ./check.sh, if: github.repository == 'us/this'}", BLOCKS),
        ("- {run: ./check.sh, if: github.repository != 'us/this'}", UNKNOWN),
        ("- {uses: someone/retry@v1, with: {command: ./check.sh}}", (True, None)),
        ("- {shell: python, run: 'os.system(\"./check.sh\")'}", UNKNOWN),
        ("- run: for each in *.sh; do bash $each; done", BLOCKS),
    ],
)
def test_steps(repo, steps, expected):
    assert ask(repo, workflow(steps)) == expected


@pytest.mark.parametrize(
    ("job", "step", "expected"),
    [
        ("continue-on-error: true", "run: ./check.sh", REPORTS),
        ("needs: absent", "run: ./check.sh", NEVER),
        ("strategy: {matrix: {s: [a, check]}}", "run: ./${{ matrix.s }}.sh", BLOCKS),
        ("strategy: {matrix: {s: [a, check], exclude: [{s: check}]}}", "run: ./${{ matrix.s }}.sh", NEVER),
        (
            "strategy: {matrix: {s: [a], include: [{s: a, on: true}]}}",
            "{run: ./check.sh, if: matrix.on}",
            BLOCKS,
        ),
        ("strategy: {matrix: {s: [a]}}", "{run: ./check.sh, if: matrix.on}", NEVER),
        (
            "strategy: {matrix: '${{ fromJSON(needs.a.outputs.m) }}'}",
            "{run: ./check.sh, if: matrix.on}",
            UNKNOWN,
        ),
        (
            "strategy: {matrix: {" + ", ".join(f"k{n}: [0, 1, 2, 3]" for n in range(40)) + "}}",
            "{run: ./check.sh, if: matrix.k1 == 9}",
            UNKNOWN,
        ),
        (f"strategy: {{matrix: {{s: {[*range(99), 'check']}}}}}", "run: ./${{ matrix.s }}.sh", UNKNOWN),
        (f"strategy: {{matrix: {{s: {[*range(99), './check.sh']}}}}}", "run: ${{ matrix.s }}", UNKNOWN),
        (f"strategy: {{matrix: {{s: {[*range(99)]}}}}}", "run: ./check.sh ${{ matrix.s }}", BLOCKS),
        ("defaults: {run: {shell: bash}}", "run: ./check.sh | cat", BLOCKS),
    ],
)
def test_jobs(repo, job, step, expected):
    assert ask(repo, workflow(f"- {step}", job=job)) == expected


@pytest.mark.parametrize(
    ("outer", "expected"),
    [
        ('#!/bin/sh -e\n"./$1.sh"\necho done', BLOCKS),
        ('#!/bin/sh\n"./$1.sh"\necho done', REPORTS),
        ("#!/bin/sh\n./outer.sh again", UNKNOWN),
        ("#!/bin/sh\nif then ((\n./check.sh", UNKNOWN),
        ("#!/bin/sh\n./other.sh", NEVER),
    ],
)
def test_through_another_script(repo, outer, expected):
    files = {"outer.sh": outer, "other.sh": "if then ((\n"}
    assert ask(repo, running("./outer.sh check"), files) == expected


def test_a_script_that_cannot_be_followed_is_still_run(repo):
    assert ask(repo, running("./check.sh\n./more"), {"check.sh": "if then ((\n"}) == BLOCKS


def test_only_the_last_line_counts_on_windows(repo):
    assert ask(repo, running("bash .\\check.sh\ngit log", system="windows-latest")) == REPORTS
    assert ask(repo, running("other\nbash .\\check.sh", system="windows-latest")) == BLOCKS


def test_reusable_workflows_and_composite_actions(repo):
    def caller(given):
        return f"on: push\njobs:\n  a: {{uses: ./.github/workflows/inner.yml, with: {given}}}\n"

    files = {
        ".github/workflows/inner.yml": workflow(
            "- {uses: ./tools/act, if: inputs.full, with: {name: check}}",
            on="{workflow_call: {inputs: {full: {type: boolean, default: false}}}}",
        ),
        "tools/act/action.yml": "runs:\n using: composite\n steps:\n"
        " - {shell: sh, run: './${{ inputs.name }}.sh'}",
    }
    assert ask(repo, caller("{full: true}"), files) == BLOCKS
    assert ask(repo, caller("{}"), files) == NEVER
    assert ask(repo, caller("{full: true}"), files, about=(".github/workflows/inner.yml",)) == BLOCKS


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (running("true"), {".travis.yml": "a: b"}),
        ("on: push\njobs: [", {}),
        ("on: push\njobs: {a: {uses: ./.github/workflows/ci.yml}}", {}),
        ("on: push\njobs: {a: {uses: other/repo/.github/workflows/x.yml@v1}}", {}),
        (workflow("- uses: ./a"), {"a/action.yml": "runs: {using: composite, steps: [{uses: ./a}]}"}),
        (running("make"), {"Makefile": "a:\n\t$(MAKE) a\n"}),
        (running("npm test"), {"package.json": '{"scripts": {"test": "npm test"}}'}),
        (running("npm test"), {"package.json": "{"}),
        (running("python all.py"), {"all.py": "import subprocess\nsubprocess.run('./check.sh')"}),
        (running("python -c 'run(\"./check.sh\")'"), {}),
        (running("python -m tools.all"), {"tools/all.py": "import subprocess\nsubprocess.run('./check.sh')"}),
        (running("cargo xtask ci"), {"xtask/src/main.rs": 'Command::new("./check.sh")'}),
        (running("rake"), {"Rakefile": "sh './outer.sh'", "outer.sh": "./check.sh"}),
        (running("pytest"), {"tests/test_a.py": "import subprocess\nsubprocess.run('./check.sh')"}),
        (running("make a.ok"), {"Makefile": "%.ok: x\n\t./check.sh\n%.ok: y\n\ttrue\n"}),
        (running("cmake -P all.cmake"), {"all.cmake": "execute_process(COMMAND ./check.sh)"}),
    ],
)
def test_what_was_not_read_makes_no_unknown(repo, text, files):
    assert ask(repo, text, files) == UNKNOWN


@pytest.mark.parametrize(
    ("step", "files", "expected"),
    [
        ("uses: someone/anything@v1", {}, NEVER),
        ("{uses: someone/anything@v1, with: {what: tools/pixels.sh}}", {}, UNKNOWN),
        ("uses: someone/anything@v1", {"Makefile": "test:\n\ttools/pixels.sh"}, UNKNOWN),
        ("uses: docker/build-push-action@v6", {"Dockerfile": "FROM a"}, NEVER),
        ("uses: docker/build-push-action@v6", {"Dockerfile": "RUN tools/pixels.sh"}, UNKNOWN),
        ("run: python all.py", {"all.py": "os.system('make')", "Makefile": "a:\n\ttools/pixels.sh"}, UNKNOWN),
        ("run: python all.py", {"all.py": "os.system('ninja')", "CMakeLists.txt": "run(pixels.sh)"}, UNKNOWN),
    ],
)
def test_what_is_not_read_runs_only_what_it_can_know_of(repo, step, files, expected):
    files = files | {"tools/pixels.sh": ""}
    assert ask(repo, workflow(f"- {step}"), files, about=("tools/pixels.sh",)) == expected


def test_an_outside_workflow_that_only_scans_hides_nothing(repo):
    assert ask(repo, "on: push\njobs: {a: {uses: other/repo/.github/workflows/codeql.yml@v1}}") == NEVER


def test_an_unread_program_that_does_not_name_it_leaves_no_standing(repo):
    assert ask(repo, running("python all.py"), {"all.py": "import subprocess\n# see check.sh\n"}) == NEVER


MAKEFILE = {
    "Makefile": "include rules.mk\nall: a\na: b\nb: a\ntest: all real\n"
    "soft:\n\t-@$(RUN)\nsub:\n\t$(MAKE) -C d\n",
    "rules.mk": "RUN = ./$(NAME).sh\nNAME ?= check\n.DEFAULT_GOAL := all\nreal:\n\t@$(RUN) \\\n\t  --all\n",
    "d/Makefile": "x: ; cd .. && ./check.sh\n",
}
PACKAGE = {"package.json": '{"scripts": {"pretest": "./check.sh", "test": "jest", "all": "run-s lint test"}}'}
TOX = {
    "tox.ini": "[tox]\nenvlist = py{38,39}-unit\n"
    "[testenv]\ncommands =\n  unit: pytest\n  py39-!unit: ./check.sh\n"
    "[testenv:gold{,en}]\ncommands =\n  bash check.sh\n[testenv:soft]\ncommands = - ./check.sh"
}
TOX_TOML = {"pyproject.toml": '[tool.tox.env_run_base]\ncommands = [["sh", "{tox_root}/check.sh"]]'}
HOOKS = {".pre-commit-config.yaml": "repos: [{repo: local, hooks: [{id: gold, entry: ./check.sh}]}]"}


@pytest.mark.parametrize(
    ("command", "files", "expected"),
    [
        ("make", MAKEFILE, NEVER),
        ("make -j 4 test", MAKEFILE, BLOCKS),
        ("make test NAME=other", MAKEFILE, NEVER),
        ("make -n test", MAKEFILE, NEVER),
        ("make soft", MAKEFILE, REPORTS),
        ("make sub", MAKEFILE, BLOCKS),
        ("npm ci", PACKAGE, NEVER),
        ("npm test", PACKAGE, BLOCKS),
        ("yarn all", PACKAGE, BLOCKS),
        ("tox", TOX, NEVER),
        ("python -m tox -e py,gold", TOX, BLOCKS),
        ("tox -e golden", TOX, BLOCKS),
        ("tox -e soft", TOX, REPORTS),
        ("tox -e py39-slow", TOX, BLOCKS),
        ("tox run -f unit", TOX, NEVER),
        ("tox -e ${{ vars.WHICH }}", TOX, UNKNOWN),
        ("tox run", TOX_TOML, BLOCKS),
        ("pre-commit run -a", HOOKS, BLOCKS),
        ("SKIP=gold pre-commit run -a", HOOKS, NEVER),
    ],
)
def test_task_runners(repo, command, files, expected):
    assert ask(repo, running(command), files) == expected


def test_a_module_is_run_as_its_file(repo):
    text = running("PYTHONPATH=lib python3 -m gold.compare --all")
    assert ask(repo, text, {"lib/gold/compare.py": ""}, about=("lib/gold/compare.py",)) == BLOCKS


@pytest.mark.parametrize("program", ["npx tsx", "node --import tsx", "bun run", "deno run -A"])
def test_a_script_of_another_interpreter_is_run_and_may_start_others(repo, program):
    text, files = running(f"{program} tools/all.ts -v"), {"tools/all.ts": "spawn('./check.sh')"}
    assert ask(repo, text, files, about=("tools/all.ts",)) == BLOCKS
    assert ask(repo, text, files) == UNKNOWN


@pytest.mark.parametrize(
    ("action", "expected"), [("a/paths-filter@v3", BLOCKS), ("a/setup-dice@v1", UNKNOWN)]
)
def test_a_job_that_asks_which_files_changed_is_a_path_filter(repo, action, expected):
    text = f"""\
        on: pull_request
        jobs:
          changes:
            outputs: {{code: '${{{{ steps.f.outputs.src }}}}'}}
            steps: [{{id: f, uses: {action}, with: {{filters: 'src: [src/**]'}}}}]
          gold:
            needs: changes
            if: needs.changes.outputs.code == 'true'
            steps: [run: ./check.sh]
        """
    assert ask(repo, text) == expected


def test_targets_and_tools(repo):
    text = running("make test\ncargo clippy --all\nnpm test || true")
    for about, expected in [
        ("make real", BLOCKS),
        ("make all_of_it", NEVER),
        ("make soft", REPORTS),
        ("pnpm test", REPORTS),
    ]:
        assert ask(repo, text, MAKEFILE | PACKAGE, reach_command, (about,)) == expected
    for about, expected in [(("cargo", "clippy"), BLOCKS), (("cargo", "fmt"), NEVER), (("jest",), REPORTS)]:
        assert ask(repo, text, (), reach_tool, about) == expected


@pytest.mark.parametrize(
    ("command", "path", "expected"),
    [
        ("pytest", "tests/test_a.py", BLOCKS),
        ("pytest", "more/test_b.py", NEVER),
        ("pytest --cov more", "tests/test_a.py", BLOCKS),
        ("coverage run -m pytest more -q", "more/test_b.py", BLOCKS),
        ("pytest more/test_b.py::one", "tests/test_a.py", NEVER),
        ("pytest --ignore=tests/test_a.py", "tests/test_a.py", NEVER),
        ("pytest -m 'not gpu'", "tests/test_a.py", BLOCKS),
        ("pytest -m 'not slow'", "tests/test_a.py", UNKNOWN),
        ("pytest -k draw", "tests/test_a.py", NEVER),
        ("pytest -k 'not test_a'", "tests/test_a.py", NEVER),
        ("pytest -k 'draw or def'", "tests/test_a.py", UNKNOWN),
        ("ruff check tests/test_a.py", "tests/test_a.py", NEVER),
        ("python -m unittest discover -s more", "more/test_b.py", BLOCKS),
        ("pytest", "tests", BLOCKS),
        ("pytest", "more", NEVER),
        ("npx vitest@3 run", "web/a.test.ts", BLOCKS),
        ("cargo test", "tests/gold.rs", BLOCKS),
        ("cargo test --test 'go*'", "tests/gold.rs", BLOCKS),
        ("cargo test --test other", "tests/gold.rs", NEVER),
        ("cargo test -- only_this", "tests/gold.rs", UNKNOWN),
        ("cargo test --workspace --exclude b", "crates/a/tests/t.rs", BLOCKS),
        ("cargo test --workspace --exclude a", "crates/a/tests/t.rs", NEVER),
        ("cargo test -p a", "crates/a/tests/t.rs", BLOCKS),
        ("go test example.org/m/web", "web/a_test.go", BLOCKS),
        ("node --test", "test/b.js", BLOCKS),
        ("npx vitest run", "test/b.js", NEVER),
        ("python run_tests.py", "tests/test_a.py", UNKNOWN),
        ("cargo build", "tests/gold.rs", NEVER),
        ("go test ./...", "web/a_test.go", BLOCKS),
    ],
)
def test_test_files(repo, command, path, expected):
    files = dict.fromkeys(["more/test_b.py", "web/a.test.ts", "tests/gold.rs", "web/a_test.go"], "")
    files |= {
        "tests/test_a.py": "@pytest.mark.slow\ndef test(): ...",
        **dict.fromkeys(["crates/a/tests/t.rs", "test/b.js", "run_tests.py"], ""),
        "Cargo.toml": '[package]\nname = "top"\n[workspace]\nmembers = ["crates/*"]',
        "crates/a/Cargo.toml": '[package]\nname = "a"',
        "go.mod": "module example.org/m",
        "vite.config.ts": "test: {include: ['web/**/*.test.ts'], coverage: {exclude: ['**/*.test.ts']}}",
        "pytest.ini": "[pytest]\ntestpaths = tests",
    }
    assert ask(repo, running(command), files, about=(path,)) == expected


def test_the_chain_names_each_line(repo):
    with repo.write({WORKFLOW: running("make test")} | SCRIPT | MAKEFILE).tree() as tree:
        chain = ci.reach_path(tree, "check.sh").chain
    assert list(dict.fromkeys((link.path, link.line) for link in chain)) == [
        (WORKFLOW, 1),
        (WORKFLOW, 7),
        ("rules.mk", 5),
    ]


@pytest.mark.parametrize("value", ["3", "[]", "[1, {a: b}]", "{a: 1}", "null", "'${{ ((( }}'", "true"])
def test_values_of_the_wrong_type_never_crash(repo, value):
    keys = [
        "if",
        "needs",
        "env",
        "defaults",
        "strategy",
        "runs-on",
        "continue-on-error",
        "with",
        "shell",
        "working-directory",
        "id",
        "name",
    ]
    odd = ", ".join(f"{key}: {value}" for key in keys)
    steps = f"[{value}, {{uses: {value}, {odd}}}, {{run: {value}, {odd}}}]"
    jobs = f"a: {value}, b: {{steps: {value}}}, c: {{steps: {steps}, {odd}}}, d: {{uses: {value}}}"
    jobs += f", e: {{steps: {steps}, strategy: {{matrix: {{a: {value}, include: {value}}}}}}}"
    assert ask(repo, f"on: {{push: {value}}}\nenv: {value}\njobs: {{{jobs}}}") in (NEVER, UNKNOWN)
