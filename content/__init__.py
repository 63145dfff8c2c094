"""What a teacher could read and edit: tables in TOML and pages in Markdown."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

# Not importlib.resources: importing it costs more than all of `dicetutor solve`.
_FOLDER = Path(__file__).parent


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of `name`.toml."""
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def page(name: str, *, on_screen: bool = True) -> str:
    """The text of `name`.md, such as "rules/13-up". A line {{other}} brings in that page.

    A page whose name ends in -keys tells of the screens' keys, so elsewhere it is left out.
    """
    if name.endswith("-keys") and not on_screen:
        return ""
    text = (_FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()
    text = re.sub(r"(?m)^\{\{(.+)\}\}$", lambda found: page(found[1], on_screen=on_screen), text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def fingerprint() -> int:
    """Changes with any change to a table."""
    return crc32(b"".join(file.read_bytes() for file in sorted(_FOLDER.glob("*.toml"))))
