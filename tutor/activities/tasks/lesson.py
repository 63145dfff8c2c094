"""A skill's short lesson, from content/lessons.toml. Nothing typed in one joins the history."""

from collections.abc import Mapping, Sequence
from typing import Any

import content
from exercises import dice
from exercises.answers import read_number
from exercises.path import STOPS, stops_for
from exercises.phrases import signed
from exercises.questions import Question
from exercises.skills import SKILLS, fact_of
from exercises.strategies import Array, NumberLine, Picture, TenFrames
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.family.household import Household
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner

Step = Mapping[str, Any]


def _is_taught(household: Household, learner: Learner, key: str) -> bool:
    return bool(household.store.learner(learner.id).settings.get(f"lesson:{key}"))


def lesson_before(
    household: Household, learner: Learner, mastery: Mastery, question: Question, *, by_skill: bool
) -> "Lesson | None":
    """The lesson that a question needs first, if it has not been given and is not beneath them."""
    journey, fact = mastery.journey, fact_of(question)
    stop = next((it for it in stops_for(question) if not journey.is_passed(it)), None)
    if by_skill:
        key, is_needed = question.skill, not mastery.skills[question.skill].right
    elif stop and fact in stop.facts:
        chance = mastery.fluency.chance(fact, household.clock.today().toordinal())
        is_new = not mastery.can_work(stop.skill)
        key, is_needed = stop.lesson, is_new or chance < mastery.constants.skip_chance
    elif stop:
        record = journey.records[stop.key]
        has_missed = record.right < record.asked
        is_new = not record.asked and (stop.uses_board or not stop.is_behind(mastery.grade))
        key, is_needed = stop.lesson, has_missed or is_new
    else:
        return None
    if is_needed and not _is_taught(household, learner, key) and key in content.table("lessons"):
        return Lesson(household, learner, key)
    return None


def _die(text: str) -> dice.Die:
    kind, value = text.split()
    by_color = {"black": dice.black, "red": dice.red}.get(kind)
    if kind == "black" and int(value) > 13:
        return dice.Die("black-advanced", int(value))
    return by_color(int(value)) if by_color else dice.Die(kind, int(value))


def _picture(step: Step, *, solved: bool) -> Picture | None:
    if "hops" in step:
        return NumberLine(tuple(step["hops"]), not solved and step["hops"][-1] == step["answer"])
    if "frames" in step:
        return TenFrames(*step["frames"])
    return Array(*step["dots"]) if "dots" in step else None


def _solution(step: Step) -> str:
    return f"{_equation(step, signed(step['answer']))}." if "sum" in step else step.get("why", "")


def _equation(step: Step, result: str) -> str:
    text: str = step["sum"]
    return text.replace("?", result) if "?" in text else f"{text} = {result}"


class Lesson(Activity):
    """A few steps that show a new idea, some with a number to type."""

    def __init__(self, household: Household, learner: Learner, key: str) -> None:
        super().__init__(household)
        self._learner, self._key = learner, key
        self._steps: list[Step] = content.value("lessons", key)
        self._place = self._slips = 0
        self._solved: Ask | None = None
        """Once a step's answer is showing: whether it moves on by itself, or waits to be read."""

    @property
    def title(self) -> str:
        about = STOPS.get(self._key) or SKILLS.get(self._key)
        return f"Lesson · {about.title}" if about else "Lesson"

    @property
    def help_page(self) -> str:
        return "help/lessons"

    @property
    def farewell(self) -> str:
        return "See you next time!"

    @property
    def prompt(self) -> Prompt:
        if self._place == len(self._steps):
            return Prompt(ask=Ask.OVER)
        so_far, solved = self._steps[: self._place + 1], self._solved
        step = so_far[-1]
        asks = "answer" in step and not solved
        carried = {name: it[name] for it in so_far for name in ("dice", "top") if name in it}
        shown = tuple(map(_die, carried.get("dice", ())))
        cells = {number: Standing.CROSSED for it in so_far for number in it.get("crossed", ())}
        answered = so_far[:-1] if asks else so_far
        cells |= {it["answer"]: Standing.FOUND for it in answered if "answer" in it}
        opening = "Lesson: " + (f"{dice.named(shown)}. " if shown else "")
        words = f"{step.get('line', step['say'])} {_solution(step)}".strip()
        result = signed(step["answer"]) if solved else "?"
        return Prompt(
            ask=Ask.LINE if asks else solved or Ask.READ,
            text=step["say"],
            tone=Tone.GOOD if solved is Ask.CHEER else Tone.PLAIN,
            line=opening + words if self._place == 0 else words,
            arithmetic=_equation(step, result) if "sum" in step else "",
            tip="Type the number, then press Enter." if asks else "Press Enter to go on.",
            enter="check" if asks else "go on",
            symbols=("-",) if "−" in step.get("sum", "") else (),
            can_hint=asks,
            can_skip=solved is not Ask.CHEER,
            skip="skip lesson",
            in_lesson=True,
            dice=shown,
            operator=step.get("white", ""),
            lit=tuple(step.get("lit", ())),
            top=carried.get("top", 0),
            cells=cells,
            picture=_picture(step, solved=bool(solved)),
        )

    def answer(self, text: str) -> None:
        step = self._steps[self._place]
        if read_number(text) == step["answer"]:
            self._solved = Ask.CHEER
            self.say("Yes!", Tone.GOOD)
        elif self._slips:
            self._solved = Ask.READ
            self.say(f"Here it is: {signed(step['answer'])}. {step['why']}", Tone.HINT)
        else:
            self._slips += 1
            self.say(f"{step['why']} Try again.", Tone.HINT)

    def hint(self) -> None:
        self.say(self._steps[self._place].get("why", ""), Tone.HINT)

    def go_on(self) -> None:
        self._place, self._slips, self._solved = self._place + 1, 0, None
        self.moves += 1
        if self._place == len(self._steps):
            self.household.store.set_setting(self._learner, f"lesson:{self._key}", True)

    def skip(self) -> None:
        self._place = len(self._steps) - 1
        self.go_on()

    def leave(self) -> None:
        """Nothing is saved, so the lesson is given again next time."""


def first_board_lesson(
    household: Household, players: Sequence[Learner], key: str = "13-up"
) -> Lesson | None:
    """Someone who has never seen a board is taught before a game or a drill on one.

    Nothing is known of a guest, so guests count only when no learner is playing.
    """
    known = [it for it in players if not it.is_guest] or players
    untaught = (it for it in known if not _is_taught(household, it, key))
    new = (it for it in untaught if not household.mastery(it).skills["13-up"].right)
    return next((Lesson(household, it, key) for it in new), None)
