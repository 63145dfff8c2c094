"""Finding the way back to what was being played, in a window that has had to start again."""

from tutor.activities.games.session import GameSession
from tutor.activities.practice.day import Day
from tutor.activities.together.seated import Seated
from tutor.menus.day import rest_of_the_day
from tutor.menus.saved_games import resuming
from tutor.menus.steps import Dialog, Page, Play
from tutor.menus.visit import Visit

_THE_DAY = "day"


def way_back_to(page: Page) -> str:
    """What `returning` needs to find this page again: a word for the day's rounds, or a game's id.

    It is empty for any other page, which starts again from home.
    """
    if not isinstance(page, Play):
        return ""
    if isinstance(page.activity, Day):
        return _THE_DAY
    if isinstance(page.activity, GameSession | Seated):
        return page.activity.sitting
    return ""


def returning(way_back: str, visit: Visit) -> Dialog[None]:
    if way_back == _THE_DAY:
        yield from rest_of_the_day(visit)
        return
    for saved in visit.household.store.games.unfinished(visit.learner):
        if saved.id == way_back:
            yield from resuming(visit, saved)
            return
