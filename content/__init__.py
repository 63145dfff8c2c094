"""What a teacher could read and edit: tables in TOML and pages in Markdown."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any
from zlib import crc32

# We avoid importlib.resources, which takes longer to import than `dicetutor solve` takes to run.
_FOLDER = Path(__file__).parent
_TAGGED_LINE = r"(?m)^\{(keys|touch|paper|screens|app)\} ?(.*\n?)"
_INCLUDED_PAGE = r"(?m)^\{\{(.+)\}\}$"


class ContentError(Exception):
    """A mistake in a content file. Its text names the file and the key."""

    def __init__(self, name: str, keys: Sequence[object], problem: str) -> None:
        dotted_key = ".".join(map(str, keys))
        super().__init__(f"In content/{name}.toml, {dotted_key} {problem}.")


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of `name`.toml. They are checked by `content.check`, which is slow to import."""
    try:
        return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ContentError(name, ["the text"], f"cannot be read: {error}") from error


def value(name: str, *keys: str) -> Any:
    """The value under these nested `keys` of `name`.toml. A missing one raises `ContentError`."""
    try:
        return reduce(getitem, keys, table(name))
    except KeyError:
        raise ContentError(name, keys, "is missing") from None


def words(name: str, *keys: str, **blanks: object) -> str:
    """The text under these nested `keys` of `name`.toml, with its {blanks} filled in."""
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
    wanted_tags = _tags_for(device)

    def line_if_wanted(found: re.Match[str]) -> str:
        tag, line = found.groups()
        return line if tag in wanted_tags else ""

    text = (_FOLDER / f"{name}.md").read_text(encoding="utf-8").strip()
    text = re.sub(_TAGGED_LINE, line_if_wanted, text)
    text = re.sub(_INCLUDED_PAGE, lambda found: page(found[1], device), text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _tags_for(device: str) -> tuple[str, ...]:
    """The tags of the lines that this device shows."""
    if device == "paper":
        return ("paper",)
    if device == "lines":
        return ("lines", "app")
    return (device, "app", "screens")


def fingerprint() -> int:
    """A checksum that changes whenever any table does."""
    files = sorted(_FOLDER.glob("*.toml"))
    return crc32(b"".join(file.read_bytes() for file in files))
