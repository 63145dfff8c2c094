"""Dealing a league game, or going back to the one that was dealt."""

from typing import Any

from exercises.divisions import DIVISIONS
from exercises.lessons import written_lesson
from tutor.activities import saved_games
from tutor.activities.games import lobby
from tutor.activities.games.session import GameSession
from tutor.activities.league.fixture import Fixture, lesson_for
from tutor.activities.tasks.lesson import Lesson, given_on
from tutor.household.household import Household
from tutor.learner.names import Learner


def next_game(household: Household, learner: Learner) -> GameSession[Any]:
    """Resume the learner's unfinished league game, or else deal a new one.

    A game is saved as it is dealt, so leaving it never brings other dice.
    """
    household.reload()
    fixture = Fixture(household, learner)
    if fixture.left:
        session = saved_games.resume(household, fixture.left)
    else:
        session = lobby.start(household, fixture.setup)
    if not session.has_begun:
        session.opening_lesson = _opening_lesson(session, learner)
    return session


def _opening_lesson(session: GameSession[Any], learner: Learner) -> Lesson | None:
    """Return the lesson on the game's one new rule, unless the learner has had it.

    For a child who has never seen a board, it starts with the lesson on the board.
    """
    household = session.household
    key = lesson_for(session.setup)
    if not key or given_on(household, learner, key):
        return None
    board_lesson = lobby.board_lesson(household, session.setup)
    # The last step of a board's lesson is left out, since it only says that a roll comes next.
    board_steps = board_lesson.steps[:-1] if board_lesson else ()
    steps = [*board_steps, *written_lesson(key)]
    kind = session.setup.kind
    is_color_up = kind.family == "color-up"
    about = kind.title if is_color_up else DIVISIONS[session.setup.division].label
    return Lesson(household, learner, key, steps, about=about)
