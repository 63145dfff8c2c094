"""Minutes a day, laid out in weeks."""

from datetime import date, timedelta

from tutor.reports.summary import PeriodSummary

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
CalendarWeek = list[tuple[date, int | None]]
"""Each day with its minutes, or with None if it is outside the period."""


def weeks(summary: PeriodSummary, most: int) -> list[CalendarWeek]:
    """Up to `most` weeks from Monday to Sunday, the last of which holds today."""
    today = summary.today
    first_day = summary.since or min([today, *summary.days])
    this_monday = today - timedelta(days=today.weekday())

    def minutes_on(day: date) -> int | None:
        if not first_day <= day <= today:
            return None
        counts = summary.days.get(day)
        return counts.minutes if counts else 0

    calendar = []
    for weeks_back in reversed(range(most)):
        monday = this_monday - timedelta(weeks=weeks_back)
        days = [monday + timedelta(days=offset) for offset in range(7)]
        if days[-1] >= first_day:
            calendar.append([(day, minutes_on(day)) for day in days])
    return calendar
