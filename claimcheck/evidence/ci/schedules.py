"""Whether cron lines mean the days and hours that a sentence states."""

import re

from msgspec import Struct

from claimcheck.evidence.ci.facts import all_of, one_of
from claimcheck.model.when import When

_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMES = {name: at for names, first in ((_DAYS, 0), (_MONTHS, 1)) for at, name in enumerate(names, first)}
_LIMITS = ((0, 59), (0, 23), (1, 31), (1, 12), (0, 7))
_PART = re.compile(r"(?:\*|(\d{1,2})(?:-(\d{1,2}))?)(?:/([1-9]\d?))?")


class Schedule(Struct, frozen=True):
    minutes: frozenset[int]
    hours: frozenset[int]
    days: frozenset[int]
    months: frozenset[int]
    weekdays: frozenset[int]
    is_utc: bool

    @property
    def is_weekly(self) -> bool:
        """It is the same in each week."""
        return len(self.days) == 31 and len(self.months) == 12


def parse(cron: str) -> Schedule | None:
    """A sixth word is a time zone."""
    words = re.sub("[a-z]{3}", lambda name: str(_NAMES.get(name[0], name[0])), cron.lower()).split()
    fields = [_field(word, *limits) for word, limits in zip(words, _LIMITS, strict=False)]
    if len(words) not in (5, 6) or not all(fields):
        return None
    minutes, hours, days, months, weekdays = fields
    return Schedule(minutes, hours, days, months, frozenset(day % 7 for day in weekdays), len(words) == 5)


def _field(text: str, low: int, high: int) -> frozenset[int]:
    values: set[int] = set()
    for part in text.split(","):
        if not (found := _PART.fullmatch(part)):
            return frozenset()
        first = int(found[1] or low)
        last = int(found[2] or (high if found[3] or not found[1] else first))
        values.update(range(first, last + 1, int(found[3] or 1)))
    return frozenset(values if all(low <= value <= high for value in values) else ())


def fits(crons: list[str], when: When) -> bool | None:
    """Several lines may share a week between them, or be unrelated, so each is tried and then all."""
    if not (when.period or when.weekdays or when.time or when.a_day):
        return True
    parsed = [schedule for cron in crons if (schedule := parse(cron))]
    answers = [_fits(group, when) for group in (*([each] for each in parsed), parsed) if group]
    return one_of(*answers, None if len(parsed) < len(crons) else False)


def _fits(schedules: list[Schedule], when: When) -> bool | None:
    answers = [_has_period(schedules, when)] if when.period else []
    if when.a_day:
        answers.append(
            len({(hour, min(each.minutes)) for each in schedules for hour in each.hours}) == when.a_day
        )
    if when.weekdays:
        days = {day for each in schedules for day in each.weekdays}
        is_plain = all(each.is_weekly for each in schedules)
        answers.append(days.issuperset(when.weekdays) and (is_plain or None))
    if when.time:
        hour, minute = when.time
        # "At 6" is also said of 6:17, which only keeps clear of the rush at the full hour.
        answers += [
            (hour in each.hours and minute in (None, *each.minutes)) if each.is_utc else None
            for each in schedules
        ]
    return all_of(*answers)


def _has_period(schedules: list[Schedule], when: When) -> bool | None:
    if not all(each.is_weekly for each in schedules):
        first = schedules[0]
        if len(schedules) > 1 or len(first.weekdays) < 7:  # cron takes either kind of day
            return None
        a_year = len(first.days) * len(first.months)
        is_nearly_weekly = when.period == "weekly" and 24 <= a_year <= 60
        return None if is_nearly_weekly else (when.period, a_year) == ("monthly", 12)
    days = len({day for each in schedules for day in each.weekdays})
    hours = len({hour for each in schedules for hour in each.hours})
    if when.period == "hourly":
        return hours == 24 or (None if hours > 6 else False)
    if when.period == "daily":
        return (days == 7 or days == len(when.weekdays)) and (hours == 1 or None)
    return when.period == "weekly" and (days in (1, len(when.weekdays)) or (None if days < 4 else False))
