"""A prompt's arithmetic in parts, so that its dice can be drawn as the equation."""

from typing import NamedTuple

from exercises.dice import Die
from tutor.activities.core.prompt import Prompt

UNKNOWN = "?"


class Equation(NamedTuple):
    """Numbers with signs between them, and what they make. Any one of them may be unknown."""

    terms: list[str]
    signs: list[str]
    """The sign that follows each term. The last is "="."""
    result: str
    dice: tuple[Die, ...]
    """One for each term, or none if the terms are not just the prompt's dice in order."""


def equation_of(prompt: Prompt) -> Equation | None:
    """None if the arithmetic is something else, such as two totals to compare."""
    parts = prompt.arithmetic.split()
    signs = parts[1::2]
    if len(parts) % 2 == 0 or signs[-1:] != ["="] or any(len(sign) > 1 for sign in signs):
        return None
    *terms, result = parts[::2]
    are_the_dice = len(terms) == len(prompt.dice) and all(
        term in (die.face, UNKNOWN) for term, die in zip(terms, prompt.dice, strict=True)
    )
    return Equation(terms, signs, result, prompt.dice if are_the_dice else ())
