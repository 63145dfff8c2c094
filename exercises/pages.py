"""Help and rule pages, with the odds in them worked out from the family's dice."""

import re

import content
from exercises.coach import long_shots
from exercises.dice import DiceSet
from exercises.phrases import listed


def page(name: str, dice: DiceSet, device: str) -> str:
    """A page of Markdown, with {long shots} filled in for the colors that it mentions."""
    text = content.page(name, device)
    shots = []
    for color, (roll, chance) in long_shots(dice).items():
        if color in text.lower():
            shots.append(f"{roll} comes up {chance}")
    return text.replace("{long shots}", listed(shots))


def unmarked(markdown: str) -> str:
    """The text without its marks for headings, quotations, bold and code."""
    return re.sub(r"^#+ |^> |\*\*|`", "", markdown, flags=re.MULTILINE)


def sentences_of(markdown: str) -> list[str]:
    """Each paragraph, item of a list or row of a table, to be read aloud."""
    parts = re.split(r"\n+(?:- |\d+\. |(?=\|))|\n\n", unmarked(markdown))
    sentences = []
    for part in parts:
        if "---" in part:  # The rule under a table's headings.
            continue
        with_commas = part.strip("|").replace("|", ",")
        sentences.append(" ".join(with_commas.split()))
    return sentences


def is_of_rules(name: str) -> bool:
    """Whether the page with this name gives a game's rules, rather than help with a screen."""
    return name.startswith("rules/")
