"""Minutes a day, laid out in weeks."""

from datetime import date, timedelta

from tutor.reports.summary import Summary

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
Week = list[tuple[date, int | None]]
"""Each day with its minutes; None for a day outside the period."""


def weeks(summary: Summary, most: int) -> list[Week]:
    """Up to `most` weeks, the last of which holds today."""
    first = summary.since or min([summary.today, *summary.days])
    last = summary.today
    monday = last - timedelta(days=last.weekday())
    mondays = [monday - timedelta(weeks=back) for back in reversed(range(most))]

    def minutes(day: date) -> int | None:
        counts = summary.days.get(day)
        return (counts.minutes if counts else 0) if first <= day <= last else None

    laid_out = [[monday + timedelta(days=step) for step in range(7)] for monday in mondays]
    return [[(day, minutes(day)) for day in week] for week in laid_out if week[-1] >= first]
