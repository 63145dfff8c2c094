"""The prizes of content/prizes.toml, and what they cost."""

from typing import NamedTuple

import content
from exercises.path import LANDS
from exercises.phrases import counted

_TABLE = content.table("prizes")
_PRICES: list[int] = _TABLE["prices"]
ROUND_STARS: int = _TABLE["round_stars"]


class Prize(NamedTuple):
    """Something for the companion to wear, or a color for the table."""

    key: str
    title: str
    hat: str = ""
    hue: int = 0
    tile: str = ""
    ink: str = ""
    """For a hat that is not in its own colors."""

    @property
    def kind(self) -> str:
        return "hat" if self.hat else "table"


def _prizes() -> dict[str, Prize]:
    plain = [Prize(key, **row) for key, row in _TABLE["prizes"].items()]
    hats = [prize for prize in plain if prize.hat]
    colors = list(_TABLE["colors"].items())
    colored = (
        hat._replace(
            key=f"{hat.key}:{name}", title=f"{name.capitalize()} {hat.title.lower()}", ink=ink
        )
        for turn in range(len(colors))
        for place, hat in enumerate(hats)
        for name, ink in [colors[(turn + place) % len(colors)]]
    )
    return {prize.key: prize for prize in (*plain, *colored)}


PRIZES = _prizes()
"""In the order that they are offered."""


def price_after(owned: int) -> int:
    """In stars, for a child who has this many prizes."""
    return _PRICES[min(owned, len(_PRICES) - 1)]


def won_for(milestone: str) -> str:
    """Such as "for 12 days of practice", from "days:12". Only "stars" are given out today."""
    match milestone.split(":"):
        case ["stars", count]:
            return f"for {count} stars"
        case ["days", "1"]:
            return "for your first day"
        case ["days", count]:
            return f"for {count} days of practice"
        case ["facts", count]:
            return f"for knowing {count} facts by heart"
        case ["land", land] if land in LANDS:
            return f"for getting through {LANDS[land]}"
        case ["stops", count] if count.isdecimal():
            return f"for passing {counted(int(count), 'stop')}"
    return "for your practice"
