"""Help and rule pages, with the odds in them worked out from the family's dice."""

import re

import content
from exercises.coach import long_shots
from exercises.dice import DiceSet
from exercises.phrases import listed


def page(name: str, dice: DiceSet, device: str) -> str:
    shots = listed(f"{what} comes up {chance}" for what, chance in long_shots(dice).values())
    return content.page(name, device).replace("{long shots}", shots)


def unmarked(markdown: str) -> str:
    return re.sub(r"^#+ |^> |\*\*|`", "", markdown, flags=re.MULTILINE)


def sentences_of(markdown: str) -> list[str]:
    """Each paragraph, item of a list or row of a table, to be read aloud."""
    parts = re.split(r"\n+(?:- |\d+\. |(?=\|))|\n\n", unmarked(markdown))
    return [" ".join(it.strip("|").replace("|", ",").split()) for it in parts if "---" not in it]
