"""Checking every table, so that a bad edit gets a sentence and never a crash."""

from functools import cache

from pydantic import TypeAdapter, ValidationError

import content
from content.models import TABLES

_PROBLEMS = {"missing": "is missing", "extra_forbidden": "is not a key that belongs there"}


@cache
def check_tables() -> None:
    """Raises `ContentError` for the first problem."""
    for name, shape in TABLES.items():
        try:
            TypeAdapter(shape).validate_python(content.table(name))
        except ValidationError as error:
            first = error.errors()[0]
            keys = [key + 1 if isinstance(key, int) else key for key in first["loc"]]
            problem = _PROBLEMS.get(first["type"]) or str(first.get("ctx", {}).get("error", ""))
            problem = problem or f"cannot be {first['input']!r:.40}: {first['msg']}"
            keys = [key for key in keys if key != "[key]"] or ["the table"]
            raise content.ContentError(name, keys, problem) from None
