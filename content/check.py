"""Checking every table, so that a bad edit gets a sentence and never a crash."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

import content
from content.models import TABLES

_PROBLEMS = {"missing": "is missing", "extra_forbidden": "is not a key that belongs there"}


@cache
def check_tables() -> None:
    """Raise `ContentError` for the first problem in any table."""
    for name, shape in TABLES.items():
        try:
            TypeAdapter(shape).validate_python(content.table(name))
        except ValidationError as error:
            first = error.errors()[0]
            keys = _keys_to(first["loc"])
            raise content.ContentError(name, keys, _problem_in(first)) from None


def _keys_to(location: Sequence[int | str]) -> list[int | str]:
    """Pydantic's location of an error, as a teacher would give it: lists count from 1."""
    keys: list[int | str] = []
    for key in location:
        if isinstance(key, int):
            keys.append(key + 1)
        elif key != "[key]":  # Pydantic adds this when the fault is in a key, and not its value.
            keys.append(key)
    return keys or ["the table"]


def _problem_in(error: Mapping[str, Any]) -> str:
    """What is wrong, in words that can follow the name of the key."""
    if error["type"] in _PROBLEMS:
        return _PROBLEMS[error["type"]]
    context = error.get("ctx", {})
    our_message = str(context.get("error", ""))
    return our_message or f"cannot be {error['input']!r:.40}: {error['msg']}"
