"""Questions in words: one short sentence for the screen, and one whole line for line mode."""

from exercises.color_up.scoring import BLACK_RANGE
from exercises.dice import Color, named, values
from exercises.phrases import listed, signed, sum_text
from exercises.questions import Compare, CrossOff, Question, Total
from exercises.skills import SKILLS
from exercises.thirteen_up.boards import BOARDS

_RANGE = f"Four black dice always make {BLACK_RANGE[0]} to {BLACK_RANGE[-1]}."


def sentence(question: Question) -> str:
    """What to do, for someone who can see the dice."""
    match question:
        case CrossOff(skill="steal"):
            return "Another player crossed these off. Did they miss any?"
        case CrossOff() if question.crossed:
            return "Which other numbers can you make with these dice?"
        case CrossOff():
            return "Which numbers can you make with these dice?"
        case Compare(blacks=()):
            return f"{_RANGE} Who wins: black, green, or can't tell?"
        case Compare():
            return "Which color wins, and by how much?"
        case Total(skill="root", operator="−"):
            return "Roots never take away, so add them."
        case Total(skill="board-total") if question.terms[-1] < 0:
            return f"A full board makes {BOARDS[question.top].total}. Take away what is left."
    return SKILLS[question.skill].asks


def arithmetic(question: Question) -> str:
    """The sum to show under the dice, if there is one."""
    match question:
        case Total():
            return f"{question.arithmetic} = ?"
        case Compare():
            green = f"green {' × '.join(map(str, question.greens))}"
            return f"black {sum_text(question.blacks)} or {green}" if question.blacks else green
    return ""


def tip(question: Question) -> str:
    """A quiet reminder of the rule, or of how to type the answer."""
    match question:
        case CrossOff() if values(question.dice, Color.RED):
            return "Any die alone counts. Together, black adds and red takes away."
        case CrossOff():
            return "Each die alone counts. You can add them, too."
        case Compare(blacks=()):
            return "Type black, green or can't tell."
        case Compare():
            return "Type it like this: green 5. Or type tie."
    return ""


def line(question: Question) -> str:
    """The whole question on one line, for someone who cannot see the dice."""
    match question:
        case CrossOff(skill="steal"):
            return (
                f"{named(question.dice)}. Another player crossed off "
                f"{listed(sorted(question.crossed)) or 'nothing'}. "
                f"Which numbers up to {question.top} did they miss?"
            )
        case CrossOff():
            crossed = listed(sorted(question.crossed))
            before = f"Crossed off already: {crossed}. " if crossed else ""
            return f"{before}{named(question.dice)}. Find every number from 1 to {question.top}."
        case Compare():
            return f"{arithmetic(question)}. {sentence(question)} {tip(question)}"
        case Total(skill="board-total") if question.terms[-1] < 0:
            return f"a full board, take away the numbers left. {arithmetic(question)}"
    return f"{SKILLS[question.skill].line}. {arithmetic(question)}"


def answer(question: Question) -> str:
    """The right answer, whole: "7 × 8 = 56"."""
    match question:
        case Total():
            return f"{question.arithmetic} = {signed(question.answer)}"
        case CrossOff():
            return listed(sorted(question.answer)) or "none"
    return str(question.answer).capitalize()
