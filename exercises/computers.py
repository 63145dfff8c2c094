"""The strengths of computer player, as content/computers.toml lists them."""

from collections.abc import Mapping
from typing import NamedTuple

import content


class Strength(NamedTuple):
    """How well a computer plays: a row of content/computers.toml."""

    thinks: float
    finds: Mapping[str, float]
    likes: str = ""


_TABLE = content.table("computers")
NAMES: list[str] = _TABLE["names"]
STRENGTHS = {key: Strength(**row) for key, row in _TABLE["strengths"].items()}
USUAL_STRENGTH = "medium"
