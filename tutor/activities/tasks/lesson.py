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
    settings = household.store.learner(learner.id).settings
    day = settings.get(f"lesson:{key}")
    return day if isinstance(day, int) else 0


def _picture(step: LessonStep, *, solved: bool) -> Picture | None:
    """Return the step's picture. Until it is solved, a number line does not show the answer."""
    picture = step.picture
    if isinstance(picture, NumberLine) and not (solved or picture.counts_hops):
        ends_on_the_answer = picture.stops[-1] == step.answer
        return replace(picture, hide_end=ends_on_the_answer)
    return picture


def _equation(step: LessonStep, *, solved: bool) -> str:
    """Write the step's sum as an equation, with "?" for its answer until it is solved."""
    result = "?"
    if solved and step.answer is not None:
        result = signed(step.answer)
    if "?" in step.sum:
        return step.sum.replace("?", result)
    return f"{step.sum} = {result}"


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
        """With no `steps`, the lesson is read from content/lessons.toml.

        `about` goes in the title, if the key names no stop or skill.
        """
        super().__init__(household)
        self._learner = learner
        self._key = key
        self.steps = steps or written_lesson(key)
        subject = STOPS.get(key) or SKILLS.get(key)
        self._about = subject.title if subject else about
        self._place = 0
        self._slips = 0
        """The wrong answers given to this step."""
        self._solved: Ask | None = None
        """None until the step's answer shows. Then CHEER if the learner got it, or else READ."""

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
        step = self.steps[self._place]
        is_solved = self._solved is not None
        is_cheering = self._solved is Ask.CHEER
        is_asking = step.answer is not None and not is_solved
        prompt = Prompt(
            ask=self._solved or Ask.READ,
            text=step.say,
            tone=Tone.GOOD if is_cheering else Tone.PLAIN,
            line=self._in_words(step),
            enter="go on",
            can_skip=not is_cheering,
            skip="skip lesson",
            in_lesson=True,
            dice=step.dice,
            operator=step.white,
            lit=step.lit,
            top=step.top,
            cells=self._cells(step),
            picture=_picture(step, solved=is_solved),
        )
        if step.sum:
            symbols = ("-",) if "−" in step.sum else ()
            prompt = replace(prompt, arithmetic=_equation(step, solved=is_solved), symbols=symbols)
        if is_asking:
            return replace(
                prompt, ask=Ask.LINE, enter="check", can_hint=True, takes_dice=not step.sum
            )
        return prompt

    def _cells(self, step: LessonStep) -> dict[int, Standing]:
        """Return this step's board, with every answer so far to these same dice shown as found."""
        answered = list(self.steps[: self._place])
        if self._solved:
            answered.append(step)
        cells = dict.fromkeys(step.crossed, Standing.CROSSED)
        for earlier in answered:
            if earlier.dice == step.dice and earlier.answer is not None:
                cells[earlier.answer] = Standing.FOUND
        return cells

    def _in_words(self, step: LessonStep) -> str:
        """Return this step with its solution, for line mode, which asks nothing in a lesson."""
        solution = f"{_equation(step, solved=True)}." if step.sum else step.why
        words = f"{step.line or step.say} {solution}".strip()
        if self._place > 0:
            return words
        if step.dice:
            return f"Lesson: {dice.named(step.dice)}. {words}"
        return f"Lesson: {words}"

    def answer(self, text: str) -> None:
        """A first slip gets a hint and another try. A second one is shown the answer."""
        step = self.steps[self._place]
        assert step.answer is not None
        if step.sum:
            given = read_total(text, _equation(step, solved=True), step.answer)
        else:
            values = [die.value for die in step.dice]
            given = read_answer(text, values, step.answer)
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
        self._place += 1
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
    """Return the lesson to give before a game or a drill, if a player has never seen a board.

    Nothing is known of a guest, so guests count only when no learner is playing.
    """
    learners = [player for player in players if not player.is_guest]
    for player in learners or players:
        if given_on(household, player, key):
            continue
        if not household.mastery(player).skills["13-up"].right:
            return Lesson(household, player, key)
    return None
