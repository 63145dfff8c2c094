"""Practice and puzzles, and what is asked before a first set."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from exercises.path import Stop
from tutor.activities.core.device import Sign
from tutor.household import settings
from tutor.menus.illustrations import Logo
from tutor.menus.playing import playing
from tutor.menus.prizes import prizes
from tutor.menus.steps import Choose, Dialog, Ending, Option
from tutor.menus.visit import Visit

if TYPE_CHECKING:  # Home is up before these are needed.
    from tutor.activities.practice.practice import Practice

_PRIZES = "prizes"


def going_on(visit: Visit) -> Dialog[None]:
    """With the set that was left, or else with the day's practice."""
    from tutor.activities.practice.practice import Practice

    if isinstance(left := visit.left_set, Practice) and left.left_at:
        return answering(visit, left)
    return practicing(visit)


def practicing(
    visit: Visit,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
    stop: Stop | None = None,
) -> Dialog[None]:
    from tutor.activities.practice.day import practice_for
    from tutor.activities.practice.practice import Practice

    household = visit.household
    is_first = not (skills or tables or stop or household.mastery(visit.learner).total.asked)
    if is_first and not (yield from _getting_ready(visit)):
        return
    visit.end_left_set()
    if stop:
        yield from answering(visit, Practice(household, visit.learner, stop=stop))
    else:
        yield from answering(visit, practice_for(household, visit.learner, skills, count, tables))


def _getting_ready(visit: Visit) -> Dialog[bool]:
    """A learner with no history is asked where to start, and a beginner about a voice."""
    store = visit.household.store
    if visit.learner.grade is None:
        grade = yield Choose(
            "What are you working on?",
            [Option(name, grade, like) for grade, (name, like) in settings.STARTING_POINTS.items()],
            tip="This is just where we start. The questions will grow with you.",
            picture=lambda _: Logo(),
            help_page="help/learners",
            is_read_to_anyone=settings.READ_ALOUD.key not in visit.learner.settings,
        )
        if grade is None:
            return False
        store.set_grade(visit.learner, grade)
    if settings.may_want_a_voice(visit.learner) and visit.voice.exists:
        options = [Option("Yes", True, "read to me"), Option("No", False, "I can read")]
        wanted = yield Choose(
            "Shall I read out loud?", options, picture=lambda _: Logo(), is_read_to_anyone=True
        )
        if wanted is None:
            return False
        store.set_setting(visit.learner, settings.READ_ALOUD.key, wanted)
    return True


def answering(visit: Visit, practice: "Practice") -> Dialog[None]:
    """A set, and as many more like it as are wanted."""
    from tutor.activities.practice.practice import Practice

    while True:
        if practice is not visit.left_set:
            visit.end_left_set()
        visit.left_set = practice
        is_over = yield from playing(visit, practice)
        if not is_over and practice.left_at and practice.can_be_gone_on_with:
            return
        visit.end_left_set()
        if not practice.is_finished:
            return
        while (then := (yield _ending(visit, practice))) == _PRIZES:
            yield from prizes(visit)
        if then is not True:
            yield from then() if then else ()
            return
        skills, size, tables, stop, level = practice.request
        practice = Practice(
            visit.household, visit.learner, skills, size, tables=tables, stop=stop, level=level
        )


def _ending(visit: Visit, practice: "Practice") -> Ending:
    """Once the day's goal is met, one key starts a game."""
    from tutor.menus.games import rival_of, starting, todays_game

    summary, title = practice.summary, practice.title
    buttons = [Option("go again", True, key="enter")]
    if summary.overview.goal.met and not any(practice.request):
        setup, title = todays_game(visit), "Practice · done for today"
        game = Option(f"play {rival_of(setup)}", partial(starting, visit, setup), key="enter")
        summary = replace(summary, rival=rival_of(setup))
        buttons = [game, Option("do more", True, key="m")]
    if summary.overview.wish and not visit.learner.is_guest:
        buttons.append(Option("prizes", _PRIZES, key="p", sign=Sign.STAR))
    return Ending(
        summary, summary.lines, title=title, buttons=buttons, is_kept_from_a_late_enter=False
    )
