"""Read the start of a period as a parent types it."""

import re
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
_MONTHS = "january february march april may june july august september october november december"


def read_since(text: str, today: date) -> date:
    """A span counts today as its last day, so "7d" is today and the six days before."""
    day = None
    with suppress(ValueError, OverflowError):
        day = _candidates(tidy(text)[:60], today)
    if not day:
        raise Unreadable(f"--since can't read {text!r:.60}. Try 2026-03-04, 4 March 2026 or 7d.")
    if len(day) > 1:
        first, second = (f"{it:%B} {it.day} ({it})" for it in sorted(day))
        raise Illegal(
            f"{text.strip()} is ambiguous: it could be {first} or {second}. Use one of those."
        )
    if (since := day.pop()) > today:
        raise Illegal(f"{since} is in the future. Give a date up to today, {today}.")
    return since


def _candidates(text: str, today: date) -> set[date]:
    if text in ("today", "yesterday"):
        return {today - timedelta(days=text == "yesterday")}
    if (span := re.fullmatch(r"(?:last )?(\d*) ?([a-z]+?)s?(?: ago)?", text)) and span[2] in _SPANS:
        days = int(span[1] or 1) * _SPANS[span[2]]
        return {today - timedelta(days=max(days - 1, 0))}
    if iso := re.fullmatch(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)([t ][\d:.z+-]+)?", text):
        return {date(int(iso[1]), int(iso[3]), int(iso[4]))}
    if parts := re.fullmatch(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?", text):
        first, second = int(parts[1]), int(parts[2])
        year = parts[3] and int(parts[3]) + 2000 * (len(parts[3]) == 2)
        return _dates(year, [(first, second), (second, first)], today)
    return _spelled(text, today)


def _spelled(text: str, today: date) -> set[date]:
    words = [it for it in re.findall("[a-z]{3,}", text) if it != "the" and not it.endswith("day")]
    months = [
        at for at, name in enumerate(_MONTHS.split(), 1) for it in words if name.startswith(it)
    ]
    numbers = re.findall(r"\d+", text)
    years, days = (
        [int(it) for it in numbers if len(it) == 4],
        [int(it) for it in numbers if len(it) != 4],
    )
    if len(months) != 1 or len(words) != 1 or years[1:] or days[1:]:
        return set()
    return _dates(years[0] if years else None, [(months[0], days[0] if days else 1)], today)


def _dates(
    year: int | str | None, months_and_days: list[tuple[int, int]], today: date
) -> set[date]:
    """Those that exist. With no year, each is the latest such day."""
    dates = set()
    for month, day in months_and_days:
        latest_year = today.year - 1 if (month, day) > (today.month, today.day) else today.year
        with suppress(ValueError):
            dates.add(date(int(year or latest_year), month, day))
    return dates
