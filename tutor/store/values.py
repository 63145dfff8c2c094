"""Values on their way into a column and back. SQLite and JSON hold any type anywhere."""

import json
import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from pydantic import AfterValidator, AwareDatetime, BeforeValidator

Columns = ParamSpec("Columns")
Decoded = TypeVar("Decoded")

SPOILED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
"""What reading a value that we never wrote can raise."""

Moment = Annotated[AwareDatetime, AfterValidator(lambda moment: moment.astimezone(UTC))]
Unpacked = Annotated[Decoded, BeforeValidator(json.loads)]
"""For a column of JSON. Pydantic's own reader would refuse a broken character in some typing."""


def new_id() -> str:
    return os.urandom(16).hex()


def decoder(decode: Callable[Columns, Decoded]) -> Callable[Columns, Decoded | None]:
    """A row that holds what we never wrote decodes to None. It is kept, and passed over."""

    @wraps(decode)
    def decoding(*columns: Columns.args, **named: Columns.kwargs) -> Decoded | None:
        try:
            return decode(*columns, **named)
        except SPOILED:
            return None

    return decoding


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
