"""The ladder of rivals in content/rivals.toml: computers with a name and a way of playing."""

from collections.abc import Mapping
from typing import NamedTuple

import content
from exercises.computers import NAMES, STRENGTHS, Strength


class Rival(NamedTuple):
    """A row of content/rivals.toml."""

    name: str
    plays: str
    game: str
    says: Mapping[str, list[str]]


_ROWS = content.table("rivals")
RIVALS = {key: Rival(*(row[field] for field in Rival._fields)) for key, row in _ROWS.items()}
COMPUTERS = STRENGTHS | {
    key: Strength(row["thinks"], row["finds"], row.get("likes", "")) for key, row in _ROWS.items()
}
"""How each kind of computer plays: the plain strengths, and then the rivals."""


def remarks(computer: str, occasion: str) -> list[str]:
    """What a computer may say. The plain ones all say the same, and so do all of an event."""
    says = RIVALS[computer].says if computer in RIVALS else content.value("computers", "says")
    return list(says.get(occasion) or content.value("computers", "events", occasion))


def described(computer: str) -> str:
    return RIVALS[computer].name if computer in RIVALS else f"{NAMES[0]} ({computer})"
