"""The views of what several devices share: a table that is filling up, and a race."""

from collections.abc import Iterable
from typing import TypeVar

from tutor.menus.race import RacePage
from tutor.menus.steps import UNSEEN_SECONDS, Meeting
from tutor.menus.together import WaitingRoom
from tutor.menus.visit import Visit
from tutor.web.views.view import Answer, View

Step = TypeVar("Step", bound=Meeting)


class MeetingView(View[Step]):
    """A view that ends by itself, when what it is waiting for has happened."""

    def after_action(self) -> Answer | None:
        settled = self.page.settled()
        return None if settled is None else Answer(settled)


class WaitingRoomView(MeetingView[WaitingRoom]):
    """The table's word, and a chair for each player."""

    template = "waiting_room.html"

    def words_for_a_screen_reader(self) -> Iterable[str]:
        return [f"{name} is here" for name in self.page.setup.names]


class TrackView(MeetingView[RacePage]):
    """A lane for each team."""

    template = "track.html"

    def __init__(self, page: RacePage, visit: Visit) -> None:
        super().__init__(page, visit)
        if page.is_finished:
            self.sound = "win"
            self.deaf_seconds = UNSEEN_SECONDS

    def words_for_a_screen_reader(self) -> Iterable[str]:
        return self.page.words if self.page.is_finished else ()

    def words(self) -> Iterable[str]:
        return [self.page.headline, *super().words()]
