"""Help and rule pages, with the odds in them worked out from the family's dice."""

import content
from exercises.coach import long_shots
from exercises.dice import DiceSet
from exercises.phrases import listed
from tutor.activities.core.device import Device


def page(name: str, dice: DiceSet, device: Device) -> str:
    shots = listed(f"{what} comes up {chance}" for what, chance in long_shots(dice).values())
    return content.page(name, device).replace("{long shots}", shots)
