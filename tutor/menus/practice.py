"""Sets of practice, and what is asked before a learner's first question."""

from collections.abc import Callable, Sequence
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

ANOTHER_SET = "another set"
_PRIZES = "prizes"


def practicing(
    visit: Visit,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
    stop: Stop | None = None,
) -> Dialog[None]:
    from tutor.activities.practice.practice import Practice

    if skills or tables or stop or (yield from getting_ready(visit)):
        visit.end_left_set()
        practice = Practice(visit.household, visit.learner, skills, count, tables=tables, stop=stop)
        yield from answering(visit, practice)


def getting_ready(visit: Visit) -> Dialog[bool]:
    """A learner with no history is asked where to start, and a beginner about a voice."""
    if visit.household.mastery(visit.learner).total.asked:
        return True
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


def _go_again() -> list[Option]:
    return [Option("go again", ANOTHER_SET, key="enter")]


def answering(
    visit: Visit, practice: "Practice", onward: Callable[[], list[Option]] = _go_again
) -> Dialog[None]:
    """Some practice, and as many more sets as are wanted. `onward` gives its ending's buttons."""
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
        while (then := (yield _ending(visit, practice, onward()))) == _PRIZES:
            yield from prizes(visit)
        if then != ANOTHER_SET:
            yield from then() if then else ()
            return
        skills, size, tables, stop, level = practice.request
        practice = Practice(
            visit.household, visit.learner, skills, size, tables=tables, stop=stop, level=level
        )
        onward = _go_again


def _ending(visit: Visit, practice: "Practice", buttons: list[Option]) -> Ending:
    summary = practice.summary
    if not visit.learner.is_guest:
        buttons.append(Option("prizes", _PRIZES, key="p", sign=Sign.STAR))
    return Ending(
        summary,
        summary.lines,
        title=practice.title,
        buttons=buttons,
        is_kept_from_a_late_enter=False,
    )
