"""Where each skill stands, and the way to practice any of them by hand."""

from functools import partial
from operator import truediv

from exercises.skills import SKILLS
from tutor.activities.tasks.lesson import Lesson
from tutor.learner.model.mastery import SkillStatus
from tutor.ui.controls.moving import Cursor
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import (
    Block,
    Line,
    Span,
    clickable,
    fitted,
    gap,
    meter,
    paragraph,
    shortened,
    spaced,
    stacked,
)
from tutor.ui.frames.frame import Frame
from tutor.ui.host import Host
from tutor.ui.inputs import Press, Repeatable
from tutor.ui.routes import Route

_KEYS = list(SKILLS)
_LOOKS = {
    SkillStatus.MASTERED: ("★ mastered", "good"),
    SkillStatus.GROWING: ("● started", "accent"),
    SkillStatus.NEXT: ("→ next", "hint"),
    SkillStatus.LATER: ("  later", "muted"),
}
_BAR_WIDTH = 10


class Skills(Frame):
    help_page = "help/skills"
    needs_mastery = True

    def __init__(self, tutor: Host) -> None:
        super().__init__(tutor)
        self._cursor = Cursor()
        self._picked: list[str] = []
        self.follow()

    def follow(self) -> None:
        self._mastery = self.household.mastery(self.tutor.learner)
        today = self.household.clock.today()
        self._stages = {key: self._mastery.status(key, today) for key in _KEYS}
        started = [
            key
            for key, it in self._stages.items()
            if it in (SkillStatus.MASTERED, SkillStatus.GROWING)
        ]
        self._levels = {key: truediv(*self._mastery.progress_in(key, today)) for key in started}

    def heading(self) -> str:
        return "Skills"

    def back(self) -> None:
        self.tutor.go(Route.MAP)

    def corner(self) -> Line:
        return [Span(shortened(self.tutor.learner.name, 40), "muted")]

    def draw(self, width: int, height: int) -> Block:
        is_roomy = self.tutor.is_for_touch or height >= 2 * len(_KEYS) + 3
        shown = self._cursor.window(len(_KEYS), (height - 2) // (1 + is_roomy))
        rows = spaced(map(self._row, shown), apart=is_roomy)
        tip = "To mix a few, pick each one."
        question = paragraph("What would you like to practice?", width, "bold")
        return stacked([question, rows, paragraph(tip, width, "muted")], height)

    def _row(self, place: int) -> Block:
        skill, here = SKILLS[_KEYS[place]], place == self._cursor.place
        paper = "on-color on accent" if here else "on cell"
        box = "[✓]" if skill.key in self._picked else "[ ]"
        stage, level = self._stages[skill.key], self._levels.get(skill.key)
        words, ink = _LOOKS[stage]
        row = [
            Span(f" {'▶' if here else ' '} {box} {fitted(skill.title, 17)}", f"bold {paper}"),
            Span(fitted(skill.example, 21), f"muted {paper}"),
            gap(1),
            *meter(level or 0, _BAR_WIDTH, ink),
            Span(f" {words:<10}", ink),
        ]
        return clickable([row], partial(self._pick, place))

    def keys(self) -> list[Key]:
        key, tutor = _KEYS[self._cursor.place], self.tutor
        return [
            Key("down", "move", Repeatable(partial(self._cursor.press, "down", len(_KEYS)))),
            Key("enter", "start", tutor.to(Route.PRACTICE, self._picked or [key])),
            Key(" ", "pick", partial(self._pick, self._cursor.place)),
            Key(
                "l",
                "lesson",
                lambda: tutor.go(
                    Route.LESSON,
                    Lesson(self.household, tutor.learner, key),
                    tutor.to(Route.PRACTICE, [key]),
                ),
            ),
            *super().keys(),
        ]

    def other_key(self, press: Press) -> None:
        self._cursor.press(press.key, len(_KEYS))

    def _pick(self, place: int) -> None:
        self._cursor.place, key = place, _KEYS[place]
        self._picked = [it for it in _KEYS if (it in self._picked) != (it == key)]
