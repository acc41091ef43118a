"""Every value here is made up. Well-known shapes are put together, so that no scanner reports them."""

import html
import shlex
import subprocess
from base64 import b64encode

import pytest

from claimcheck.oracle.privacy import Scrubber
from tests.lanes.support import lane_repo, run, stored

INHERITED = {
    "MYSQL_PWD": "plum",
    "ALERTS": "https://chat.invalid/hook/Zq81mK04pLx7Tt55aa",
    "HEADER": "Bearer quince.and.medlar",
    "INNOCENT": "correct horse & staple",
    "DATABASE": "postgres://app:gooseberry@db.invalid/app",
    "SIGNER": "first-line-of-it\r\nsecond-line-of-it",
}
FILLER = "Ab3" * 12


def test_no_inherited_value_reaches_a_log_a_record_or_a_report(repo, monkeypatch):
    for name, value in (INHERITED | {"MODE": "thorough", "GALLIUM_DRIVER": "panthor"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("FLAGS", f"--via {INHERITED['ALERTS']}")
    scene = "\n".join(f'echo "${name}"' for name in (*INHERITED, "MODE $OWN $GALLIUM_DRIVER"))
    scene += (
        '\necho "engine: good on $INNOCENT"; echo "${ALERTS##*/}"; printf %s "$INNOCENT" | base64; exit 1'
    )
    lane_repo(repo, env={"OWN": "configured"}, record_env=["MODE", "FLAGS"])
    run(repo.write({"scenes/star.scene": scene}), "--record")
    texts = [repo.read(".claimcheck/kept/fake/star.log"), *map(repo.read, stored(repo))]
    texts += (repo.run("report", "--format", format).out for format in ("html", "json", "markdown"))
    encoded = b64encode(INHERITED["INNOCENT"].encode()).decode()
    for secret in ("plum", "Zq81mK04", "medlar", "horse", "gooseberry", "line-of-it", encoded):
        assert not [text for text in texts if secret in text], secret
    assert "thorough configured panthor" in texts[0]


def test_a_failed_build_shows_no_inherited_value(repo, monkeypatch):
    monkeypatch.setenv("LICENCE", "rhubarb-crumble")
    done = lane_repo(repo, build=["sh", "-c", 'echo "bad licence $LICENCE"; exit 1']).run("run", "fake")
    assert "bad licence [redacted]" in done.err


def test_the_configured_command_is_recorded_whatever_the_environment_holds(repo, monkeypatch):
    monkeypatch.setenv("JOB", "render")
    run(lane_repo(repo), "--record")
    assert [record.command[1] for record in stored(repo).values()] == ["render.sh"]


@pytest.mark.parametrize(
    "line",
    [
        "> Authorization: Basic {}",
        "curl -H 'X-Api-Key: {}' somewhere",
        "sent bearer {}",
        '{{"client_secret": "two words {}"}}',
        "Server=db;Password={};",
        "login --password {}",
        "GET /blob?se=2030&sig={}",
        "https://me:{}@host.invalid",
        "https://hooks." + "slack.com/services/T0/B0/{}",
        "-----BEGIN " + "OPENSSH PRIVATE KEY-----\nabc\n{}\n",
        "eyJ" + "hbGciOiJub25lIn0.{0}.{0}",
        *(
            f"using {prefix}{{}}"
            for prefix in ("ghp_", "github_pat_", "glpat-", "npm_", "xoxb-", "sk-", "AIza")
        ),
    ],
)
def test_a_credential_is_known_by_its_shape(line):
    scrubbed = Scrubber("/repo", {})(f"before\n{line.format(FILLER)}")
    assert scrubbed.startswith("before\n") and "[redacted]" in scrubbed and "Ab3" not in scrubbed


def test_an_ordinary_log_is_left_readable():
    variables = {"CI": "true", "LANG": "C.UTF-8", "SHELL": "/bin/sh", "BACKEND": "llvmpipe", "N": "256"}
    log = (
        "/bin/sh: C.UTF-8 true: llvmpipe (256 bits) é\nunexpected token ';' in task-runner-with-a-long-name\n"
    )
    assert Scrubber("/repo", variables)(log) == log


def test_a_value_is_found_however_it_is_quoted():
    value = 'o\'clock "pä\\ss" 41'
    traced = subprocess.run(["bash", "-xc", ': "$0"', value], capture_output=True, text=True).stderr
    for spelling in (traced, shlex.quote(value), repr(value.encode()), ascii(value), html.escape(value)):
        assert "clock" not in Scrubber("/repo", {"PHRASE": value})(spelling), spelling


@pytest.mark.parametrize("name", ["LC_DEPLOY", "XDG_VAULT", "VK_SERVICE", "LP_MASTER", "SDL_LICENCE"])
def test_a_familiar_prefix_does_not_make_a_variable_harmless(name):
    assert Scrubber("/repo", {name: "damson77"})("got damson77") == "got [redacted]"
