"""The ladder of rivals in content/rivals.toml: computers with a name and a way of playing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import content
from exercises.computers import NAMES, STRENGTHS, Strength


class Rival(NamedTuple):
    """A row of content/rivals.toml."""

    name: str
    plays: str
    game: str
    says: Mapping[str, list[str]]


def _rival(row: Mapping[str, Any]) -> Rival:
    return Rival(row["name"], row["plays"], row["game"], row["says"])


def _strength(row: Mapping[str, Any]) -> Strength:
    return Strength(row["thinks"], row["finds"], row.get("likes", ""))


_ROWS = content.table("rivals")
RIVALS = {key: _rival(row) for key, row in _ROWS.items()}
COMPUTERS = STRENGTHS | {key: _strength(row) for key, row in _ROWS.items()}
"""How each kind of computer plays: the plain strengths, and then the rivals."""


def remarks(computer: str, occasion: str) -> list[str]:
    """What a computer may say on an occasion.

    Each rival has remarks of its own, and the plain strengths share one set. The remarks about
    events, such as a steal, are the same for every computer.
    """
    rival = RIVALS.get(computer)
    says = rival.says if rival else content.value("computers", "says")
    return list(says.get(occasion) or content.value("computers", "events", occasion))


def described(computer: str) -> str:
    """A rival's name, or the first computer's name with its strength in brackets."""
    if computer in RIVALS:
        return RIVALS[computer].name
    return f"{NAMES[0]} ({computer})"
