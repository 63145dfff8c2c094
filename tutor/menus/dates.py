"""How a page writes a date."""

from datetime import date


def short_date(day: date) -> str:
    """Such as "Mar 2"."""
    return f"{day:%b} {day.day}"
