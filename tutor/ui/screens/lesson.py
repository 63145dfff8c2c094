"""A lesson by itself: replayed from the skill map, or before a first game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tutor.activities.lesson import Lesson, is_new_to
from tutor.ui.drawing.pixels import stars
from tutor.ui.drawing.text import Block, paragraph, stacked
from tutor.ui.screens.activity import ActivityScreen
from tutor.ui.screens.frame import Key

if TYPE_CHECKING:
    from tutor.ui.app import DiceTutor


class LessonScreen(ActivityScreen):
    def __init__(self, tutor: "DiceTutor", key: str, then: Callable[[], None]) -> None:
        super().__init__(tutor, Lesson(tutor.household, tutor.learner, key))
        self._then = then

    def draw_over(self, width: int, height: int) -> Block:
        ready = paragraph("You are ready to try it!", width, "bold")
        return stacked([stars(1), ready], height, settle=True)

    def over_keys(self) -> list[Key]:
        return [Key("enter", "try it", self._then)]


def with_board_taught(tutor: "DiceTutor", then: Callable[[], None]) -> None:
    """Someone who has never seen a board is taught first."""
    if is_new_to(tutor.household, tutor.learner, "13-up"):
        tutor.go(LessonScreen(tutor, "13-up", then))
    else:
        then()
