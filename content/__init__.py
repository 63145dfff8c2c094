"""What a teacher could read and edit: tables in TOML and pages in Markdown."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any
from zlib import crc32

# Not importlib.resources: importing it costs more than all of `dicetutor solve`.
_FOLDER = Path(__file__).parent


class ContentError(Exception):
    """A bad edit. Its text names the file and the key."""

    def __init__(self, name: str, keys: Sequence[object], problem: str) -> None:
        super().__init__(f"In content/{name}.toml, {'.'.join(map(str, keys))} {problem}.")


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of `name`.toml. They are checked by `content.check`, which is slow to import."""
    try:
        return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ContentError(name, ["the text"], f"cannot be read: {error}") from error


def value(name: str, *keys: str) -> Any:
    """A value that the code asks for by name."""
    try:
        return reduce(getitem, keys, table(name))
    except KeyError:
        raise ContentError(name, keys, "is missing") from None


def words(name: str, *keys: str, **blanks: object) -> str:
    """A text with its {blanks} filled in."""
    try:
        return str(value(name, *keys)).format(**blanks)
    except (LookupError, ValueError, AttributeError):
        allowed = ", ".join(f"{{{blank}}}" for blank in blanks)
        problem = f"may hold only {allowed}" if blanks else "may hold no {blanks}"
        raise ContentError(name, keys, problem) from None


def has_page(name: str) -> bool:
    return (_FOLDER / f"{name}.md").exists()


@cache
def page(name: str, device: str = "keys") -> str:
    """The text of `name`.md, such as "rules/13-up". A line {{other}} brings in that page.

    A line that starts with {keys}, {touch} or {paper} is only for that `device`. One that starts
    with {screens} is for keys or touch, and one with {app} is for any but paper.
    """
    text = (_FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()
    groups = {"paper": (), "lines": ("app",)}.get(device, ("app", "screens"))
    wanted = (device, *groups)
    marked = r"(?m)^\{(keys|touch|paper|screens|app)\} ?(.*\n?)"
    text = re.sub(marked, lambda found: found[2] if found[1] in wanted else "", text)
    text = re.sub(r"(?m)^\{\{(.+)\}\}$", lambda found: page(found[1], device), text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def fingerprint() -> int:
    """Changes with any change to a table."""
    return crc32(b"".join(file.read_bytes() for file in sorted(_FOLDER.glob("*.toml"))))
