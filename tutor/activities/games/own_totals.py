"""The totals of a game: which ones a person works, and what they are shown afterward."""

from dataclasses import replace

from exercises import wording
from exercises.questions import OneAnswer, Total
from exercises.skills import SKILLS
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.setup import Setup
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.household.household import Household

MOST_TRIES = 3
_OFFER = "This kind is new. Try it, or pass it to the tutor."


class OwnTotals:
    """Decides which totals a person works, and which the tutor works for them.

    People work the kinds that they have met. A kind just beyond those is offered, until they pass.
    """

    def __init__(self, household: Household, setup: Setup) -> None:
        self._household = household
        self.seats = setup.seats
        # A program on a pipe expects no extra questions, and the league scores only what is met.
        self._makes_offers = not (household.is_piped or setup.division)
        self._passed: set[tuple[int, str]] = set()

    def can_work(self, place: int, question: Total) -> bool:
        """Whether the player in this seat is asked this total. A guest is asked every one."""
        seat = self.seats[place]
        if not seat.is_learner:
            return seat.is_person
        return self._household.mastery(seat.learner).has_met(question)

    def is_on_offer(self, place: int, question: object) -> bool:
        """Whether this total is new to the learner in this seat, but near enough to try."""
        if not (self._makes_offers and isinstance(question, Total)):
            return False
        if (place, question.skill) in self._passed:
            return False
        seat = self.seats[place]
        if not seat.is_learner or self.can_work(place, question):
            return False
        foundation = SKILLS[question.skill].builds_on or question.skill
        return self._household.mastery(seat.learner).can_work(foundation)

    def pass_up(self, place: int, skill: str) -> None:
        """Stop offering this skill to this seat for the rest of the game."""
        self._passed.add((place, skill))

    def task_for(self, place: int, question: OneAnswer) -> TotalTask:
        return task_for(self._household, self.seats[place].learner, question)


def verdict_on(task: TotalTask) -> Note:
    """Give the answer to a total that is over, with a cheer if the player got it."""
    solved = wording.answer(task.question)
    if task.correct:
        return Note(f"Yes! {solved}.", Tone.GOOD)
    return Note(f"Here it is: {solved}.", Tone.HINT)


def with_working(task: TotalTask) -> Prompt:
    """Show the whole working of a missed total, and return that as a prompt to read."""
    task.show_working()
    return replace(
        task.prompt(),
        ask=Ask.READ,
        line="",
        arithmetic=wording.answer(task.question),
        tip="",
        enter="go on",
        can_hint=False,
        can_skip=False,
    )


def as_an_offer(prompt: Prompt) -> Prompt:
    """Add to a total's prompt that it is new, and may be passed."""
    line = f"{prompt.line} This kind is new. Try it, or type skip."
    return replace(prompt, tip=_OFFER, line=line, skip="pass")
