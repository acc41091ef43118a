"""A failure that one step lets pass, and that a later one may still act on."""

import posixpath
import re
from typing import Any

from claimcheck.evidence.ci.github.expressions import Context, as_text, holds

Data = dict[str, Any]

MAX_AHEAD = 30  # steps

_ASSIGNED = re.compile(r"\b([A-Za-z_]\w*+)(?:=|<<)")
_WRITTEN = re.compile(r"(?:>|\btee(?: -a)? |\btouch ) ?[\"']?\$?\{?([\w./-]++)")
_REPORT = re.compile(r"\b[\w-]{1,60}+\.(?:xml|json|sarif|trx|tap)\b")
_JUDGING = re.compile(r"\bexit [\"$1-9]|\b(?:test|grep|diff|cmp|jq|false|python3?|node) |\[ |setFailed")
_FAILING_END = re.compile(r"(?:^|[\n;])\s?exit [1-9]\d?$")
_REPORTERS = re.compile(r"(?i)test-report|junit-report|test-result|sonar|reviewdog")
_UNREAD = frozenset(
    {"", "null", "package.json", "GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH"}
)


def assigned(step: Data, file: str) -> list[str]:
    """Return the names that a step may write to GITHUB_ENV or GITHUB_OUTPUT."""
    text = as_text(step.get("run"))
    return _ASSIGNED.findall(text) if file in text else []


def readers(steps: list[Data]) -> list[int | None]:
    """Return, for each step, the place of a later one that may fail on a file or a value which it writes."""
    reporters = {at for at, step in enumerate(steps) if _REPORTERS.search(as_text(step.get("uses")))}
    texts = [" ".join(str(step.get(key, "")) for key in ("if", "run", "env", "with")) for step in steps]

    def reader(own: int) -> int | None:
        traces = _traces(steps[own])
        for at in range(own + 1, min(own + 1 + MAX_AHEAD, len(steps))):
            if at in reporters or (any(each in texts[at] for each in traces) and _JUDGING.search(texts[at])):
                return at
        return None

    return list(map(reader, range(len(steps))))


def _traces(step: Data) -> list[str]:
    text = as_text(step.get("run"))
    found = {*map(posixpath.basename, _WRITTEN.findall(text)), *_REPORT.findall(text)}
    found.update(
        assigned(step, "GITHUB_ENV"), assigned(step, "GITHUB_OUTPUT"), ["LastTestsFailed"] * ("ctest" in text)
    )
    return sorted(found - _UNREAD)[:MAX_AHEAD]


def catches(name: str, later: list[Data], context: Context, job: Data) -> bool | None:
    """Say whether the failure of the step `name`, which continues on error, still fails the job."""
    if not name:
        return False
    outcome = f"steps.{name}.outcome"
    context = context | {"steps": {name: {"outcome": "failure", "conclusion": "success"}}}
    for step in later[:MAX_AHEAD]:
        text = as_text(step.get("run")).strip()
        always_fails = _FAILING_END.search(text[-20:]) and "exit 0" not in text
        is_asked = "continue-on-error" not in step and outcome in as_text(step.get("if"))
        if always_fails and is_asked and holds(step["if"], context):
            return True
    everything = str([later, job.get("outputs")])
    return None if outcome in everything or "(steps" in everything else False
