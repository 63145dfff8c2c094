"""A skill's short lesson, from content/lessons.toml. Nothing typed in one joins the history."""

from collections.abc import Mapping, Sequence
from typing import Any

import content
from exercises import dice
from exercises.answers import read_number
from exercises.phrases import signed
from exercises.skills import SKILLS
from exercises.strategies import Array, NumberLine, Picture
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask, Prompt, Tone
from tutor.family.household import Household
from tutor.learner.mastery import TWO_BLACKS
from tutor.learner.names import Learner

Step = Mapping[str, Any]


def is_new_to(household: Household, learner: Learner, key: str) -> bool:
    taught = household.store.learner(learner.id).settings.get(f"lesson:{key}")
    return not taught and not household.mastery(learner).skill(key).right


def is_due(household: Household, learner: Learner, key: str, *, chosen: bool) -> bool:
    """Unless they chose the skill, someone who has got a harder one right needs no lesson."""
    mastery = household.mastery(learner)
    if key == TWO_BLACKS and not is_new_to(household, learner, "13-up"):
        return False
    outgrown = any(key in it.needs and mastery.skill(it.key).right for it in SKILLS.values())
    return is_new_to(household, learner, key) and (chosen or not outgrown)


def _die(text: str) -> dice.Die:
    kind, value = text.split()
    by_color = {"black": dice.black, "red": dice.red}.get(kind)
    return by_color(int(value)) if by_color else dice.Die(kind, int(value))


def _picture(step: Step, *, solved: bool) -> Picture | None:
    if "hops" in step:
        return NumberLine(tuple(step["hops"]), not solved and step["hops"][-1] == step["answer"])
    return Array(*step["dots"]) if "dots" in step else None


def _solution(step: Step) -> str:
    return f"{step['sum']} = {signed(step['answer'])}." if "sum" in step else step.get("why", "")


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
        return f"Lesson · {SKILLS.get(self._key, SKILLS['13-up']).title}"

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
            arithmetic=f"{step['sum']} = {result}" if "sum" in step else "",
            tip="Type the number, then press Enter." if asks else "Press Enter to go on.",
            enter="check" if asks else "go on",
            can_hint=asks,
            can_skip=solved is not Ask.CHEER,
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


def first_board_lesson(household: Household, players: Sequence[Learner]) -> Lesson | None:
    """Someone who has never seen a board is taught before a game or a drill on one.

    Nothing is known of a guest, so guests count only when no learner is playing.
    """
    known = [it for it in players if not it.is_guest] or players
    new = (it for it in known if is_new_to(household, it, "13-up"))
    return next((Lesson(household, it, "13-up") for it in new), None)
