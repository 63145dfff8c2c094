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
    """The prizes as they are listed, and then every hat in every color."""
    prizes = [Prize(key, **row) for key, row in _TABLE["prizes"].items()]
    hats = [prize for prize in prizes if prize.hat]
    colors = list(_TABLE["colors"].items())
    # Each hat starts at another color, so that neighboring prizes differ in both hat and color.
    for turn in range(len(colors)):
        for place, hat in enumerate(hats):
            color_name, ink = colors[(turn + place) % len(colors)]
            prizes.append(_in_color(hat, color_name, ink))
    return {prize.key: prize for prize in prizes}


def _in_color(hat: Prize, color_name: str, ink: str) -> Prize:
    title = f"{color_name.capitalize()} {hat.title.lower()}"
    return hat._replace(key=f"{hat.key}:{color_name}", title=title, ink=ink)


PRIZES = _prizes()
"""In the order that they are offered."""


def price_after(owned: int) -> int:
    """The price of the next prize, in stars, for a child who has this many already."""
    return _PRICES[min(owned, len(_PRICES) - 1)]


def won_for(milestone: str) -> str:
    """Why a prize was won: "days:12" is "for 12 days of practice".

    New prizes are won only with stars. The other milestones are for prizes in saved data.
    """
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
