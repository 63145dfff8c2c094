"""Sets of practice, and what is asked before a learner's first question."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from exercises.path import Stop
from tutor.activities.core.device import ButtonSign
from tutor.household import settings
from tutor.menus.illustrations import Logo
from tutor.menus.playing import playing
from tutor.menus.prizes import prizes
from tutor.menus.steps import Choose, Dialog, Ending, Option
from tutor.menus.visit import Visit

if TYPE_CHECKING:  # It is imported late, so that home appears quickly.
    from tutor.activities.practice.practice import Practice

ANOTHER_SET = "another set"
_PRIZES = "prizes"


def practicing(
    visit: Visit,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
    stop: Stop | None = None,
) -> Dialog[None]:
    """Start a new set. With no skills, tables or stop, its questions are chosen for the learner."""
    from tutor.activities.practice.practice import Practice

    has_a_subject = skills or tables or stop
    if not has_a_subject:
        is_ready = yield from getting_ready(visit)
        if not is_ready:
            return
    visit.end_left_set()
    practice = Practice(visit.household, visit.learner, skills, count, tables=tables, stop=stop)
    yield from answering(visit, practice)


def getting_ready(visit: Visit) -> Dialog[bool]:
    """Ask a learner with no history where to start, and a beginner whether to read aloud.

    Returns False if they went back.
    """
    if visit.household.mastery(visit.learner).total.asked:
        return True
    store = visit.household.store
    if visit.learner.grade is None:
        starting_points = settings.STARTING_POINTS.items()
        options = [Option(name, grade, example) for grade, (name, example) in starting_points]
        grade = yield Choose(
            "What are you working on?",
            options,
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


def _go_again() -> list[Option]:
    return [Option("go again", ANOTHER_SET, key="enter")]


def answering(
    visit: Visit, practice: "Practice", onward: Callable[[], list[Option]] = _go_again
) -> Dialog[None]:
    """Do some practice, and as many more sets as are wanted.

    `onward` gives the buttons of its ending. Each one's value is `ANOTHER_SET`, or a task to do.
    """
    from tutor.activities.practice.practice import Practice

    while True:
        if practice is not visit.left_set:
            visit.end_left_set()
        visit.left_set = practice
        is_over = yield from playing(visit, practice)
        if not is_over and practice.left_at and practice.is_resumable:
            return  # It stays in `left_set`, so home offers to go on with it.
        visit.end_left_set()
        if not practice.is_finished:
            return
        reply = yield from _showing_the_ending(visit, practice, onward)
        if reply != ANOTHER_SET:
            if reply:
                yield from reply()
            return
        skills, size, tables, stop, level = practice.request
        practice = Practice(
            visit.household, visit.learner, skills, size, tables=tables, stop=stop, level=level
        )
        onward = _go_again


def _showing_the_ending(
    visit: Visit, practice: "Practice", onward: Callable[[], list[Option]]
) -> Dialog[Any]:
    """Show the ending again after each look at the prizes. Returns the first other reply."""
    while True:
        reply = yield _ending_page(visit, practice, onward())
        if reply != _PRIZES:
            return reply
        yield from prizes(visit)


def _ending_page(visit: Visit, practice: "Practice", buttons: list[Option]) -> Ending:
    summary = practice.summary
    if not visit.learner.is_guest:
        buttons.append(Option("prizes", _PRIZES, key="p", sign=ButtonSign.STAR))
    return Ending(
        summary,
        summary.lines,
        title=practice.title,
        buttons=buttons,
        ignores_late_enter=False,
    )
