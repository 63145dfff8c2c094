"""The views of something to read: sections under tabs, and how an activity went."""

from collections.abc import Iterator
from typing import Any, TypeVar

from tutor.menus.illustrations import is_a_win
from tutor.menus.my_map import MyFacts
from tutor.menus.steps import UNREAD_SECONDS, UNSEEN_SECONDS, Ending, Show
from tutor.menus.visit import Visit
from tutor.reports.table import Table
from tutor.web.replies import Reply
from tutor.web.views.view import Answer, AnyView, View

Step = TypeVar("Step", bound=Show)


class ReadingView(View[Step]):
    """Tables sort by a tap on a heading, and their rows open."""

    template = "show.html"

    @staticmethod
    def name_of(subject: Any) -> str:
        """Name a row by what it is about, not by its place, since rows move as a class works."""
        return str(getattr(subject, "id", subject))

    def take(self, reply: Reply) -> Answer | AnyView | None:
        place = self.page.place
        if reply.do == "tab":
            place.tab = reply.what
            place.sort = None
        elif reply.do == "sort":
            place.sort_by(reply.place)
        elif reply.do == "row":
            return self._open(reply.what)
        else:
            return super().take(reply)
        return None

    def _open(self, name: str) -> Answer | None:
        for subject in self._subjects_in_view():
            if self.page.open_row and self.name_of(subject) == name:
                return self.answer(self.page.open_row(subject))
        return None

    def _subjects_in_view(self) -> Iterator[Any]:
        for section in self.page.in_view:
            for part in section.parts:
                if isinstance(part, Table):
                    yield from part.subjects


class FactsView(ReadingView[MyFacts]):
    """A grid for each operation."""

    template = "facts.html"


class EndingView(View[Ending]):
    """It ignores taps at first, so that a child who was still answering does not dismiss it."""

    template = "ending.html"

    def __init__(self, page: Ending, visit: Visit) -> None:
        super().__init__(page, visit)
        self.is_a_win = is_a_win(page.picture)
        self.sound = "win" if self.is_a_win else ""
        self.deaf_seconds = UNSEEN_SECONDS
        self.unread_seconds = UNREAD_SECONDS if page.ignores_late_enter else 0.0
        """How long the main button does nothing, since it stands where answers were sent from."""

    def rendered(self) -> None:
        super().rendered()
        self.unread_seconds = 0.0
