"""Read the start of a period, or the end of an assignment, as a grown-up types it."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from exercises.answers import tidy
from exercises.errors import Illegal, Unreadable

_SPANS = {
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
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"


def read_since(text: str, today: date) -> date:
    """A span counts today as its last day, so "7d" is today and the six days before."""
    if (since := _read(text, today, -1, "--since", "2026-03-04, 4 March 2026 or 7d")) > today:
        raise Illegal(f"{since} is in the future. Give a date up to today, {today}.")
    return since


def read_until(text: str, today: date, reader: str = "--until") -> date:
    """A span counts today as its first day."""
    if (until := _read(text, today, 1, reader, "Friday, 2027-01-08, 8 January or 7d")) < today:
        raise Illegal(f"{until} has gone by. Give a date from today, {today}.")
    return until


def _read(text: str, today: date, way: int, option: str, examples: str) -> date:
    """`way` is 1 to look ahead from today, and -1 to look back."""
    days = None
    with suppress(ValueError, OverflowError):
        days = _candidates(tidy(text)[:60], today, way)
    if not days:
        raise Unreadable(f"{option} can't read {text!r:.60}. Try {examples}.")
    if len(days) > 1:
        first, second = (f"{day:%B} {day.day} ({day})" for day in sorted(days))
        raise Illegal(
            f"{text.strip()} is ambiguous: it could be {first} or {second}. Use one of those."
        )
    return days.pop()


def _candidates(text: str, today: date, way: int) -> set[date]:
    if text in _NEAR:
        return {today + timedelta(days=_NEAR[text])}
    named = re.fullmatch(r"(?:(this|next|last|on|by) )?([a-z]{3,})\.?", text)
    if weekdays := [
        at
        for at, weekday in enumerate(_WEEKDAYS.split())
        if named and weekday.startswith(named[2].replace("weds", "wed"))
    ]:
        days = weekdays[0] - today.weekday()
        which = named[1] if named else ""
        days = {"next": days + 7, "last": -(-days % 7 or 7)}.get(which, way * (way * days % 7))
        return {today + timedelta(days=days)}
    if (span := re.fullmatch(r"(?:last )?(\d*) ?([a-z]+?)s?( ago)?", text)) and span[2] in _SPANS:
        days = int(span[1] or 1) * _SPANS[span[2]]
        return {today + timedelta(days=-days if span[3] else way * max(days - 1, 0))}
    if iso := re.fullmatch(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)([t ][\d:.z+-]+)?", text):
        return {date(int(iso[1]), int(iso[3]), int(iso[4]))}
    if parts := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?", text):
        first = int(parts[1])
        second = int(parts[2])
        year = None
        if parts[3]:
            year = int(parts[3]) + 2000 if len(parts[3]) == 2 else int(parts[3])
        return _dates(year, [(first, second), (second, first)], today, way)
    return _spelled(text, today, way)


def _spelled(text: str, today: date, way: int) -> set[date]:
    words = [
        word for word in re.findall("[a-z]{3,}", text) if word != "the" and not word.endswith("day")
    ]
    months = [
        at for at, name in enumerate(_MONTHS.split(), 1) for word in words if name.startswith(word)
    ]
    numbers = re.findall(r"\d+", text)
    years = [int(number) for number in numbers if len(number) == 4]
    days = [int(number) for number in numbers if len(number) != 4]
    if len(months) != 1 or len(words) != 1 or years[1:] or days[1:]:
        return set()
    year = years[0] if years else None
    month = months[0]
    if days or way < 0:
        return _dates(year, [(month, days[0] if days else 1)], today, way)
    if not year:
        year = today.year + 1 if month < today.month else today.year
    return {date(year, month, monthrange(year, month)[1])}


def _dates(
    year: int | str | None, months_and_days: list[tuple[int, int]], today: date, way: int
) -> set[date]:
    """Those that exist. With no year, each is the nearest such day that way."""
    dates = set()
    for month, day in months_and_days:
        here = (today.month, today.day)
        there = (month, day)
        nearest_year = today.year + way * (there < here if way > 0 else there > here)
        with suppress(ValueError):
            dates.add(date(int(year or nearest_year), month, day))
    return dates
