"""Values on their way into a column and back. SQLite and JSON hold any type anywhere."""

import json
import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Columns = ParamSpec("Columns")
Decoded = TypeVar("Decoded")


def new_id() -> str:
    return os.urandom(16).hex()


def decoder(decode: Callable[Columns, Decoded]) -> Callable[Columns, Decoded | None]:
    """A row that holds what we never wrote decodes to None. It is kept, and passed over."""

    @wraps(decode)
    def decoding(*columns: Columns.args, **named: Columns.kwargs) -> Decoded | None:
        try:
            return decode(*columns, **named)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            return None

    return decoding


def of_type(kind: type[Decoded], value: object) -> Decoded:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is no {kind.__name__}.")
    return value


def count_of(value: object) -> int:
    if not 0 <= (count := of_type(int, value)) < 1_000_000:
        raise ValueError(f"Nothing is counted to {count}.")
    return count


def seconds_of(value: Any) -> float:
    if not 0 <= value < 1e9:
        raise ValueError(f"Nothing takes {value} seconds.")
    return float(value)


def packed(value: object) -> str:
    """Compact JSON, in ASCII so that even a broken character in a child's typing is kept."""
    return json.dumps(value, separators=(",", ":"))


def moment_of(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)


def utc_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


@decoder
def _just_after(stamp: Any) -> str:
    return utc_text(moment_of(stamp) + timedelta(milliseconds=1))


def stamp_order(stamp: str | None) -> str:
    """For comparing stamps. One that is missing or spoiled is the earliest."""
    return _just_after(stamp) or ""


def stamp_after(now: datetime, *earlier: str | None) -> str:
    """The stamp of a change: now, or if a clock was wrong, just after the changes it replaces.

    So a change that was made after seeing another always counts as the later one.
    """
    return max([utc_text(now), *map(stamp_order, earlier)])
