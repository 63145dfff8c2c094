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
    """Split the prompt's arithmetic. None if it is no equation, as with two totals to compare."""
    parts = prompt.arithmetic.split()
    numbers = parts[::2]
    signs = parts[1::2]
    if len(numbers) != len(signs) + 1 or signs[-1:] != ["="]:
        return None
    if any(len(sign) > 1 for sign in signs):
        return None
    *terms, result = numbers
    dice = prompt.dice if _are_the_dice(terms, prompt.dice) else ()
    return Equation(terms, signs, result, dice)


def _are_the_dice(terms: list[str], dice: tuple[Die, ...]) -> bool:
    """Whether each term is the face of the die in the same position, or is unknown."""
    if len(terms) != len(dice):
        return False
    return all(term in (die.face, UNKNOWN) for term, die in zip(terms, dice, strict=True))


def operands_of(prompt: Prompt) -> list[str]:
    """The whole numbers that stand by themselves before any "=", in their order."""
    asked, _, _ = prompt.arithmetic.partition("=")
    return [word for word in asked.split() if word.isdecimal()]
