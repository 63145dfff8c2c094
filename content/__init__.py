"""What a teacher could read and edit: tables in TOML and pages in Markdown."""

import re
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
    """The text of `name`.md, such as "rules/13-up". A line {{other}} brings in that page."""
    text = (_FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()
    return re.sub(r"^\{\{(.+)\}\}$", lambda found: page(found[1]), text, flags=re.MULTILINE)
