"""The occasion that a question about CI is about."""

from typing import Literal

from msgspec import Struct

# "change" is a push or a pull request, and "ever" is any event.
Occasion = Literal[
    "change", "push", "pull_request", "merge_queue", "schedule", "tag", "release", "manual", "ever"
]
Period = Literal["", "hourly", "daily", "weekly", "monthly"]


class When(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of it must hold."""

    event: Occasion = "change"
    every: bool = False  # no filter may leave a change out
    branch: str = ""
    period: Period = ""
    a_day: int = 0  # times, if it is several
    weekdays: tuple[int, ...] = ()  # 0 is Sunday
    time: tuple[int, int | None] | None = None  # hour and minute, in UTC
    system: str = ""  # an operating system, or a word of an image's name
    arch: str = ""
    toolchain: tuple[str, str] | None = None
    within: str = ""  # a workflow or a job
    mismatch: bool = False  # the failure that is meant is a snapshot that differs
