"""Read the start of a period, or the end of an assignment, as a grown-up types it."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from exercises.answers import tidy
from exercises.errors import Illegal, Unreadable

_DAYS_IN_A_UNIT = {
    "d": 1,
    "day": 1,
    "w": 7,
    "wk": 7,
    "week": 7,
    "m": 30,
    "mo": 30,
    "month": 30,
    "y": 365,
    "year": 365,
}
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"
_AHEAD = 1
_BACK = -1
"""The two directions in which to look from today."""


def read_since(text: str, today: date) -> date:
    """Read a period's first day. A span ends today, so "7d" is today and the six days before."""
    since = _read(text, today, _BACK, "--since", "2026-03-04, 4 March 2026 or 7d")
    if since > today:
        raise Illegal(f"{since} is in the future. Give a date up to today, {today}.")
    return since


def read_until(text: str, today: date, reader: str = "--until") -> date:
    """Read a last day. A span starts today. An error says that `reader` can't read the text."""
    until = _read(text, today, _AHEAD, reader, "Friday, 2027-01-08, 8 January or 7d")
    if until < today:
        raise Illegal(f"{until} has gone by. Give a date from today, {today}.")
    return until


def _read(text: str, today: date, direction: int, reader: str, examples: str) -> date:
    """The one day that the text means. It is refused if it could mean none, or two."""
    days = None
    with suppress(ValueError, OverflowError):
        days = _candidates(tidy(text)[:60], today, direction)
    if not days:
        raise Unreadable(f"{reader} can't read {text!r:.60}. Try {examples}.")
    if len(days) > 1:
        first, second = (f"{day:%B} {day.day} ({day})" for day in sorted(days))
        raise Illegal(
            f"{text.strip()} is ambiguous: it could be {first} or {second}. Use one of those."
        )
    return days.pop()


def _candidates(text: str, today: date, direction: int) -> set[date]:
    """Every day that the text could mean."""
    days_away = _DAYS_FROM_TODAY.get(text)
    if days_away is None:
        days_away = _days_to_weekday(text, today, direction)
    if days_away is None:
        days_away = _days_to_end_of_span(text, direction)
    if days_away is not None:
        return {today + timedelta(days=days_away)}
    if iso := re.fullmatch(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)([t ][\d:.z+-]+)?", text):
        year, month, day = map(int, iso.group(1, 3, 4))
        return {date(year, month, day)}
    if digits := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?", text):
        first, second = map(int, digits.group(1, 2))
        either_order = [(first, second), (second, first)]
        return _real_dates(_full_year(digits[3]), either_order, today, direction)
    return _dates_with_month_name(text, today, direction)


def _days_to_weekday(text: str, today: date, direction: int) -> int | None:
    """How far from today a text such as "fri" or "next monday" is. None for any other text."""
    match = re.fullmatch(r"(?:(this|next|last|on|by) )?([a-z]{3,})\.?", text)
    if not match:
        return None
    prefix, typed_name = match.groups()
    weekdays = _places_starting_with(typed_name.replace("weds", "wed"), _WEEKDAYS)
    if not weekdays:
        return None
    days_within_this_week = weekdays[0] - today.weekday()
    days_ahead = days_within_this_week % 7
    days_back = -days_within_this_week % 7
    if prefix == "next":
        return days_within_this_week + 7
    if prefix == "last":
        return -days_back if days_back else -7
    return days_ahead if direction == _AHEAD else -days_back


def _days_to_end_of_span(text: str, direction: int) -> int | None:
    """How far from today a text such as "7d" or "2 weeks ago" reaches. None for any other text."""
    match = re.fullmatch(r"(?:last )?(\d*) ?([a-z]+?)s?( ago)?", text)
    if not match:
        return None
    number, unit, ago = match.groups()
    if unit not in _DAYS_IN_A_UNIT:
        return None
    days = int(number or 1) * _DAYS_IN_A_UNIT[unit]
    if ago:
        return -days
    # Today is one of the span's days.
    return direction * max(days - 1, 0)


def _places_starting_with(start: str, names: str) -> list[int]:
    """The places, from 0, of those of the space-separated `names` that start this way."""
    return [place for place, name in enumerate(names.split()) if name.startswith(start)]


def _full_year(digits: str | None) -> int | None:
    if not digits:
        return None
    return 2000 + int(digits) if len(digits) == 2 else int(digits)


def _dates_with_month_name(text: str, today: date, direction: int) -> set[date]:
    """Read a text such as "Friday the 8th of January", or a month with no day.

    A month with no day means its first day when looking back, and its last when looking ahead.
    """
    words = re.findall("[a-z]{3,}", text)
    words = [word for word in words if word != "the" and not word.endswith("day")]
    if len(words) != 1:
        return set()
    months = _places_starting_with(words[0], _MONTHS)
    numbers = re.findall(r"\d+", text)
    years = [int(number) for number in numbers if len(number) == 4]
    days = [int(number) for number in numbers if len(number) != 4]
    if len(months) != 1 or len(years) > 1 or len(days) > 1:
        return set()
    year = years[0] if years else None
    month = months[0] + 1
    if days:
        return _real_dates(year, [(month, days[0])], today, direction)
    if direction == _BACK:
        return _real_dates(year, [(month, 1)], today, direction)
    if not year:
        year = today.year + 1 if month < today.month else today.year
    _, last_day = monthrange(year, month)
    return {date(year, month, last_day)}


def _real_dates(
    year: int | None, months_and_days: list[tuple[int, int]], today: date, direction: int
) -> set[date]:
    """Those of the dates that exist. With no year, each is the nearest in that direction."""
    dates = set()
    for month, day in months_and_days:
        its_year = year or _nearest_year((month, day), today, direction)
        with suppress(ValueError):
            dates.add(date(its_year, month, day))
    return dates


def _nearest_year(month_and_day: tuple[int, int], today: date, direction: int) -> int:
    """This year, unless that would put the day on the wrong side of today."""
    now = (today.month, today.day)
    if direction == _AHEAD and month_and_day < now:
        return today.year + 1
    if direction == _BACK and month_and_day > now:
        return today.year - 1
    return today.year
