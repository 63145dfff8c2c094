"""What a teacher could read and edit: tables in TOML and pages in Markdown."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

# Not importlib.resources: importing it costs more than all of `dicetutor solve`.
_FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of `name`.toml."""
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def page(name: str) -> str:
    """The text of `name`.md, such as "rules/13-up"."""
    return (_FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()
