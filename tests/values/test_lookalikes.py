"""Numbers that differ from a setting without being wrong. Each has a twin that is wrong."""

import pytest

GRADLE = """\
    java { toolchain { languageVersion = JavaLanguageVersion.of(%d) } }
    tasks.compileSmokeJava { options.release.set(21) }
"""


def flagged(repo):
    return [(one["path"], one["line"]) for one in repo.check()["findings"]]


@pytest.mark.parametrize(("main", "is_stale"), [(11, False), (17, True)])
def test_a_release_for_one_task_is_not_the_floor(repo, main, is_stale):
    repo.commit({"build.gradle.kts": GRADLE % main, "README.md": "Requires Java 11 or later.\n"})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(
    ("page", "is_stale"), [("website/docs/index.md", False), ("website/README.md", True)]
)
def test_a_site_s_manifest_governs_only_the_page_beside_it(repo, page, is_stale):
    engines = '{"name": "%s", "engines": {"node": ">=%d"}}'
    manifests = {"package.json": '{"name": "kiln"}', "website/package.json": engines % ("site", 22)}
    repo.commit(manifests | {page: "# Install\n\nRequires Node.js 18 or later.\n"})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("line", "is_stale"), [("glaze==%s", False), ("glaze>=%s", True)])
def test_a_newer_pin_lies_within_or_later(repo, line, is_stale):
    def project(version):
        return {"pyproject.toml": f'[project]\nname = "kiln"\ndependencies = [\n  "{line % version}",\n]\n'}

    repo.commit(project("2.4.1") | {"README.md": "## Requirements\n\n- glaze 2.4.1 or later\n"})
    repo.commit(project("2.9.0"))
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("then", "is_stale"), [(45, False), (70, True)])
def test_a_column_of_values_that_never_held_gives_examples(repo, then, is_stale):
    filler = {f"src/part_{index}.py": "" for index in range(15)}
    repo.commit(filler | {"src/kiln.py": f"KILN_SOAK_TIME = {then}\n"})
    repo.commit({"README.md": "| Name | Value |\n|---|---|\n| `KILN_SOAK_TIME` | 70 |\n"})
    repo.commit({"src/kiln.py": "KILN_SOAK_TIME = 45\n"})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("name", "is_stale"), [("damping", False), ("stiffness", True)])
def test_a_comment_on_one_parameter_says_nothing_of_another(repo, name, is_stale):
    code = (
        'def spring(stiffness=%s, **rest):\n    """\n    :param %s: (default=12) How hard it is.\n    """\n'
    )
    repo.commit({"spring.py": code % (12, name)})
    repo.commit({"spring.py": code % (15, name)})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("limited", "is_stale"), [("visitors", False), ("shelves", True)])
def test_a_limit_is_not_every_limit_that_once_had_its_value(repo, limited, is_stale):
    page = f"# Kiln\n\nThe kiln takes at most 6 {limited}.\n"
    repo.commit({"kiln.py": "MAX_SHELVES = 6\n", "README.md": page})
    repo.commit({"kiln.py": "MAX_SHELVES = 8\n"})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("limited", "is_stale"), [("CPU cores for its workers", False), ("workers", True)])
def test_what_the_reader_s_machine_needs_is_no_setting(repo, limited, is_stale):
    page = f"# Kiln\n\nThe kiln runs with at least 4 {limited}.\n"
    repo.commit({"kiln.py": "MIN_WORKERS = 4\n", "README.md": page})
    repo.commit({"kiln.py": "MIN_WORKERS = 6\n"})
    assert bool(flagged(repo)) == is_stale


@pytest.mark.parametrize(("remark", "verdict"), [("", "unverified"), ("  # minutes", "supported")])
def test_a_bare_number_backs_a_time_only_if_something_gives_its_unit(repo, remark, verdict):
    code = f'hook = settings.get("vent_door_rank", 20){remark}\n'
    repo.commit({"kiln.py": code, "README.md": "By default the vent door stays open for 20 minutes.\n"})
    assert [one["verdict"] for one in repo.check("README.md")["claims"]] == [verdict]


def test_the_true_value_may_be_given_in_thousands(repo):
    repo.commit(
        {"kiln.py": "MAX_BRICKS = 40_000\n", "README.md": "`MAX_BRICKS` defaults to 40k, soon 90k.\n"}
    )
    repo.commit({"kiln.py": "MAX_BRICKS = 90_000\n"})
    assert flagged(repo) == []


def test_a_size_is_given_in_the_base_that_makes_it_whole(repo):
    repo.commit({"kiln.py": "LOG_BYTES = 64 * 1024\n", "README.md": "`LOG_BYTES` defaults to 64 KB.\n"})
    repo.commit({"kiln.py": "LOG_BYTES = 16 * 1024\n"})
    assert [one["actual"] for one in repo.check("README.md")["claims"]] == [16]


def test_an_operand_is_not_the_value(repo):
    page = "`MAX_BRICKS` defaults to `4096 - SPARE`.\n"
    repo.commit({"kiln.py": "SPARE = 96\nMAX_BRICKS = 4096 - SPARE\n", "README.md": page})
    assert flagged(repo) == []
