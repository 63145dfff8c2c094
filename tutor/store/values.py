"""Turning values into columns and back.

SQLite and JSON allow any type anywhere, so a stored value may be spoiled: unlike any that we write.
"""

import json
import os
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from pydantic import AfterValidator, AwareDatetime, BeforeValidator

Columns = ParamSpec("Columns")
Decoded = TypeVar("Decoded")

SPOILED_VALUE_ERRORS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
"""The errors that reading a spoiled value can raise."""

Moment = Annotated[AwareDatetime, AfterValidator(lambda moment: moment.astimezone(UTC))]
Unpacked = Annotated[Decoded, BeforeValidator(json.loads)]
"""A column of JSON. Pydantic's own parser would refuse a broken character in a child's typing."""


def new_id() -> str:
    return os.urandom(16).hex()


def none_if_spoiled(decode: Callable[Columns, Decoded]) -> Callable[Columns, Decoded | None]:
    """Make a function return None for a spoiled value, so that its row can be passed over."""

    @wraps(decode)
    def decode_or_none(*columns: Columns.args, **named: Columns.kwargs) -> Decoded | None:
        try:
            return decode(*columns, **named)
        except SPOILED_VALUE_ERRORS:
            return None

    return decode_or_none


def packed(value: object) -> str:
    """Compact JSON, in ASCII so that even a broken character in a child's typing is kept."""
    return json.dumps(value, separators=(",", ":"))


def moment_of(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone(UTC)


@none_if_spoiled
def moment_or_none(text: str) -> datetime:
    return moment_of(text)


def utc_text(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


@none_if_spoiled
def _just_after(stamp: Any) -> str:
    return utc_text(moment_of(stamp) + timedelta(milliseconds=1))


def stamp_order(stamp: str | None) -> str:
    """A sort key for a stamp, which is the time one millisecond after it.

    A stamp that is missing or spoiled gives "", and so sorts first.
    """
    return _just_after(stamp) or ""


def stamp_after(now: datetime, *earlier: str | None) -> str:
    """The stamp of a change: now, or if a clock was wrong, just after the changes it replaces.

    So a change that was made after seeing another always counts as the later one.
    """
    just_after_each = map(stamp_order, earlier)
    return max([utc_text(now), *just_after_each])
