"""Whether a question that comes from outside, such as a saved row, is one that we could ask."""

from exercises.dice import STANDARD_DICE
from exercises.questions import Compare, CrossOff, Question, Total
from exercises.skills import SKILLS
from exercises.thirteen_up.boards import BOARDS

_MOST_DICE, _FACES = 9, range(1, 21)
_TERM_COUNTS, _TERMS = range(1, 37), range(-1000, 1001)


def check_askable(question: Question) -> None:
    """Raises `ValueError` or `LookupError` if not."""
    skill, dice = SKILLS[question.skill], question.dice
    fits = len(dice) <= _MOST_DICE
    fits &= all(die.kind in STANDARD_DICE.faces and die.value in _FACES for die in dice)
    match question:
        case CrossOff():
            fits &= skill.is_roll and 0 < question.top <= max(BOARDS)
        case Compare():
            fits &= skill.key == "compare" and len(question.greens) == 2
        case Total():
            fits &= (
                not skill.is_roll and skill.key != "compare" and len(question.terms) in _TERM_COUNTS
            )
            fits &= all(term in _TERMS for term in question.terms)
    if not fits:
        raise ValueError(f"{question} is not a question of its skill.")
