"""A lesson by itself: replayed from the skill map, or before a first game."""

from collections.abc import Callable

from tutor.activities.core.activity import Activity
from tutor.ui.drawing.companion import draw_companion
from tutor.ui.drawing.footer import Key
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.frames.activity import ActivityScreen
from tutor.ui.host import Host

_READY = "You are ready to try it!"


class LessonScreen(ActivityScreen):
    def __init__(self, tutor: Host, lesson: Activity, then: Callable[[], None]) -> None:
        super().__init__(tutor, lesson)
        self._then = then

    def closing_words(self) -> list[str]:
        return [_READY, "Press Enter."]

    def draw_over(self, width: int, height: int) -> Block:
        ready = paragraph(_READY, width, "bold")
        return stacked([draw_companion(), ready], height, settle=True)

    def over_keys(self) -> list[Key]:
        return [Key("enter", "try it", self._then)]
