"""Taking any activity to its end."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from exercises.errors import Illegal
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask
from tutor.menus.asking import confirm, live_page
from tutor.menus.steps import Dialog, Option, Play
from tutor.menus.visit import Visit

if TYPE_CHECKING:  # It is imported late, so that home appears quickly.
    from tutor.activities.games.session import GameSession


def playing(
    visit: Visit,
    activity: Activity,
    buttons: Callable[[], Sequence[Option]] = tuple,
    back: str = "back",
) -> Dialog[Any]:
    """Play an activity, after its opening lesson if it has one.

    Returns True once it is over, a button's value if one is chosen, or None for going back.
    """
    visit.household.pin_given = None  # A child has the keys now.
    if not all(map(visit.may_play_as, activity.learners)):
        raise Illegal("Each player has to tap their own pictures first.")
    learners = [learner for learner in activity.learners if not learner.is_guest]
    visit.household.store.check_is_here(*learners)
    lesson = activity.opening_lesson
    activity.opening_lesson = None
    if lesson and not (yield Play(lesson)):
        return None
    if activity.prompt.ask is Ask.OVER:
        return True
    return (yield live_page(lambda: Play(activity, buttons=buttons(), back=back)))


def reviewing(
    visit: Visit, session: "GameSession[Any]", only_seat: int | None = None
) -> Dialog[None]:
    from tutor.activities.review.review import Review

    yield from playing(visit, Review(session, only_seat))


def offering_review(visit: Visit, session: "GameSession[Any]") -> Dialog[None]:
    if (yield from confirm("Review the game?", "see what was missed", "that's all")):
        yield from reviewing(visit, session)
