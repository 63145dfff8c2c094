"""Help and rule pages, with the odds in them worked out from the family's dice."""

import re

import content
from exercises.coach import long_shots
from exercises.dice import DiceSet
from exercises.phrases import listed


def page(name: str, dice: DiceSet, device: str) -> str:
    text = content.page(name, device)
    used = (shot for color, shot in long_shots(dice).items() if color in text.lower())
    return text.replace("{long shots}", listed(f"{what} comes up {odds}" for what, odds in used))


def unmarked(markdown: str) -> str:
    return re.sub(r"^#+ |^> |\*\*|`", "", markdown, flags=re.MULTILINE)


def sentences_of(markdown: str) -> list[str]:
    """Each paragraph, item of a list or row of a table, to be read aloud."""
    parts = re.split(r"\n+(?:- |\d+\. |(?=\|))|\n\n", unmarked(markdown))
    return [
        " ".join(part.strip("|").replace("|", ",").split()) for part in parts if "---" not in part
    ]
