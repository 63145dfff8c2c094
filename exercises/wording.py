"""A question and its answer in words."""

from typing import assert_never

from exercises.phrases import listed, signed
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, OneAnswer, Question, Total
from exercises.skills import SKILLS


def sentence(question: Question) -> str:
    """What to do, as it is said beside the dice on screen."""
    return SKILLS[question.skill].sentence(question)


def tip(question: Question) -> str:
    """A quiet reminder of the rule, or of how to type the answer."""
    return SKILLS[question.skill].tip(question)


def line(question: Question) -> str:
    """The whole question in one line, for someone who cannot see the dice."""
    return SKILLS[question.skill].in_one_line(question)


def arithmetic(question: OneAnswer) -> str:
    """What to show under the dice."""
    if isinstance(question, Puzzle):
        return ""
    if isinstance(question, Total):
        return question.equation()
    return question.arithmetic


def answer(question: Question) -> str:
    """The right answer, whole: "7 × 8 = 56"."""
    match question:
        case Total():
            return question.equation(signed(question.answer))
        case CrossOff():
            return listed(sorted(question.answer)) or "none"
        case Compare():
            return str(question.answer).capitalize()
        case Puzzle():
            return str(question.answer)
        case _:
            assert_never(question)
