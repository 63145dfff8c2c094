"""A short lesson. Nothing typed in one joins the history."""

from collections.abc import Sequence
from dataclasses import replace

from exercises import dice
from exercises.lessons import LessonStep, written_lesson
from exercises.path import STOPS
from exercises.phrases import signed
from exercises.skills import SKILLS
from exercises.strategies import NumberLine, Picture
from exercises.thirteen_up.review import Standing
from exercises.verdicts import read_answer, read_total
from tutor.activities.core.activity import Activity
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.household.household import Household
from tutor.learner.names import Learner


def given_on(household: Household, learner: Learner, key: str) -> int:
    """The ordinal of the day when a lesson was last given, or 0."""
    day = household.store.learner(learner.id).settings.get(f"lesson:{key}")
    return day if isinstance(day, int) else 0


def _picture(step: LessonStep, *, solved: bool) -> Picture | None:
    line = step.picture
    if isinstance(line, NumberLine) and not (solved or line.counts_hops):
        return replace(line, hide_end=line.stops[-1] == step.answer)
    return line


def _equation(step: LessonStep, *, solved: bool) -> str:
    result = signed(step.answer) if solved and step.answer is not None else "?"
    return step.sum.replace("?", result) if "?" in step.sum else f"{step.sum} = {result}"


class Lesson(Activity):
    """A few steps that show an idea, some with a number to type."""

    def __init__(
        self,
        household: Household,
        learner: Learner,
        key: str,
        steps: Sequence[LessonStep] = (),
        *,
        about: str = "",
    ) -> None:
        """With no `steps`, it is the one in content/lessons.toml. `about` is for its title."""
        super().__init__(household)
        self._learner = learner
        self._key = key
        self.steps = steps or written_lesson(key)
        subject = STOPS.get(key) or SKILLS.get(key)
        self._about = subject.title if subject else about
        self._place = self._slips = 0
        self._solved: Ask | None = None
        """Once a step's answer is showing: whether it moves on by itself, or waits to be read."""

    @property
    def title(self) -> str:
        return f"Lesson · {self._about}" if self._about else "Lesson"

    @property
    def help_page(self) -> str:
        return "help/lessons"

    @property
    def farewell(self) -> str:
        return "See you next time!"

    @property
    def prompt(self) -> Prompt:
        if self._place == len(self.steps):
            return Prompt(ask=Ask.OVER)
        so_far = self.steps[: self._place + 1]
        solved = self._solved
        step = so_far[-1]
        asks = step.answer is not None and not solved
        cells = dict.fromkeys(step.crossed, Standing.CROSSED)
        answered = [each for each in (so_far[:-1] if asks else so_far) if each.dice == step.dice]
        cells |= {
            earlier.answer: Standing.FOUND for earlier in answered if earlier.answer is not None
        }
        opening = "Lesson: " + (f"{dice.named(step.dice)}. " if step.dice else "")
        solution = f"{_equation(step, solved=True)}." if step.sum else step.why
        words = f"{step.line or step.say} {solution}".strip()
        return Prompt(
            ask=Ask.LINE if asks else solved or Ask.READ,
            text=step.say,
            tone=Tone.GOOD if solved is Ask.CHEER else Tone.PLAIN,
            line=opening + words if self._place == 0 else words,
            arithmetic=_equation(step, solved=bool(solved)) if step.sum else "",
            takes_dice=asks and not step.sum,
            enter="check" if asks else "go on",
            symbols=("-",) if "−" in step.sum else (),
            can_hint=asks,
            can_skip=solved is not Ask.CHEER,
            skip="skip lesson",
            in_lesson=True,
            dice=step.dice,
            operator=step.white,
            lit=step.lit,
            top=step.top,
            cells=cells,
            picture=_picture(step, solved=bool(solved)),
        )

    def answer(self, text: str) -> None:
        step = self.steps[self._place]
        assert step.answer is not None
        if step.sum:
            given = read_total(text, _equation(step, solved=True), step.answer)
        else:
            given = read_answer(text, [die.value for die in step.dice], step.answer)
        if given == step.answer:
            self._solved = Ask.CHEER
            self.say("Yes!", Tone.GOOD)
        elif self._slips:
            self._solved = Ask.READ
            self.say(f"Here it is: {signed(step.answer)}. {step.why}", Tone.HINT)
        else:
            self._slips += 1
            self.say(f"{step.why} Try again.", Tone.HINT)

    def hint(self) -> None:
        self.say(self.steps[self._place].why, Tone.HINT)

    def go_on(self) -> None:
        self._place = self._place + 1
        self._slips = 0
        self._solved = None
        self.moves += 1
        if self._place == len(self.steps):
            today = self.household.clock.today().toordinal()
            self.household.store.set_setting(self._learner, f"lesson:{self._key}", today)

    def skip(self) -> None:
        self._place = len(self.steps) - 1
        self.go_on()

    def leave(self) -> None:
        """Nothing is saved, so the lesson is given again next time."""


def first_board_lesson(
    household: Household, players: Sequence[Learner], key: str = "13-up"
) -> Lesson | None:
    """Someone who has never seen a board is taught before a game or a drill on one.

    Nothing is known of a guest, so guests count only when no learner is playing.
    """
    known = [player for player in players if not player.is_guest] or players
    untaught = (learner for learner in known if not given_on(household, learner, key))
    new = (learner for learner in untaught if not household.mastery(learner).skills["13-up"].right)
    return next((Lesson(household, newcomer, key) for newcomer in new), None)
