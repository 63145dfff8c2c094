"""Asking what to assign, to whom, and until when."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial

from exercises.answers import read_number, tidy
from exercises.errors import Illegal
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.household import setting_work
from tutor.household.household import Household
from tutor.learner.assignment import USUAL_QUESTIONS, Assignment
from tutor.learner.names import Learner, by_name
from tutor.menus.asking import pick, pick_several
from tutor.menus.assigning import challenge_named, clear, give, learners_concerned, move_last_day
from tutor.menus.steps import Choose, Dialog, Option, Say, Type
from tutor.menus.visit import Visit
from tutor.reports.dates import read_until

_QUESTION_COUNTS = range(1, 10_001)
_NO_LAST_DAY = date.max
"""The reply for work with no end, since None would mean going back."""
_KINDS = [
    Option("Times tables", "tables"),
    Option("Division", "divide", "by some tables"),
    Option("A skill", "skill"),
    Option("A drill", "drill", "by its code"),
    Option("More time", "move", "move the last day, and keep the work"),
    Option("Nothing", "nothing", "clear it"),
]


def assigning(visit: Visit) -> Dialog[None]:
    """Going back from any of its questions ends it, and changes nothing."""
    household = visit.household
    kind = yield Choose("What shall they do?", _KINDS, title="Grown-ups · Assign")
    if not kind:
        return
    task = None
    if kind not in ("move", "nothing"):
        task = yield from _asking_what(household, kind)
        if not task:
            return
    learners = yield from _asking_who(household)
    if learners is None:
        return
    if kind == "nothing":
        yield Say(clear(household, learners))
        return
    until = yield _until_question(household.clock.today())
    if not until:
        return
    last_day = None if until == _NO_LAST_DAY else until
    if not task:  # They chose "More time".
        yield Say(move_last_day(household, learners, last_day, never_sooner=True))
        return
    is_afresh = yield from _asking_if_afresh(household, learners, task)
    if is_afresh is not None:
        task = task._replace(until=last_day)
        yield Say(give(household, learners, task, is_afresh=is_afresh))


def _asking_what(household: Household, kind: str) -> Dialog[Assignment | None]:
    """The work of this kind, with no last day yet. Returns None for going back."""
    task = Assignment(household.clock.now())
    if kind == "drill":
        read_code = partial(challenge_named, household)
        challenge = yield Type("Type a drill's code, or any word.", read=read_code)
        return task._replace(challenge=challenge) if challenge else None
    if kind == "skill":
        skills = list(SKILLS.values())
        skill = yield from pick("Which skill?", lambda: skills, lambda skill: skill.title)
        if not skill:
            return None
        task = task._replace(skills=(skill.key,))
    else:
        tables = yield _tables_question()
        if not tables:
            return None
        task = task._replace(tables=tables)
        if kind == "divide":
            task = task._replace(skills=("divide",))
    tip = f"Leave it empty for {USUAL_QUESTIONS}."
    count = yield Type("How many questions finish it?", tip, _read_count, is_number=True)
    return task._replace(questions=count) if count else None


def _tables_question() -> Type:
    usual = [str(table) for table in TABLES]
    return Type("Which tables?", "Such as: 7 8", _read_tables, usual=usual, takes_several=True)


def _read_tables(text: str) -> tuple[int, ...]:
    """Read numbers and ranges, such as "2 5-7" or "3 to 6"."""
    tables: set[int] = set()
    for first_digits, last_digits in re.findall(r"(\d+)(?: ?(?:-|to) ?(\d+))?", tidy(text)):
        # Three digits are enough to be refused, and a longer number would make a huge range.
        first = int(first_digits[:3])
        last = int(last_digits[:3]) if last_digits else first
        tables.update(range(first, last + 1))
    if not tables or not tables <= set(TABLES):
        raise Illegal(f"Type tables from {TABLES[0]} to {TABLES[-1]}, like this: 7 8.")
    return tuple(sorted(tables))


def _read_count(text: str) -> int:
    count = read_number(text) if text.strip() else USUAL_QUESTIONS
    if count not in _QUESTION_COUNTS:
        raise Illegal(f"Type a number from 1 to {_QUESTION_COUNTS[-1]:,}.")
    return count


def _asking_who(household: Household) -> Dialog[list[Learner] | None]:
    """Returns an empty list for everyone, or None for going back."""
    store = household.store

    def options() -> list[Option]:
        return [Option(learner.name, learner.id) for learner in by_name(store.learners)]

    ids = yield from pick_several("Who is it for?", options, "Everyone")
    if ids is None:
        return None
    return by_name(map(store.learner, ids))


def _until_question(today: date) -> Type:
    def read(text: str) -> date:
        if not text.strip():
            return _NO_LAST_DAY
        return read_until(text, today, reader="I")

    tip = "Such as Friday, Jan 8 or 2w. Leave it empty for no end."
    return Type("Until when?", tip, read, usual=("tomorrow", "Friday", "1 week", "2 weeks"))


def _asking_if_afresh(
    household: Household, chosen: Sequence[Learner], task: Assignment
) -> Dialog[bool | None]:
    """Whether the work starts from nothing. It asks only if someone has just had the same work."""
    learners = learners_concerned(household, chosen)
    if not any(setting_work.has_had(learner, task) for learner in learners):
        return True
    options = [
        Option("Keep their work", False, "it is the same assignment"),
        Option("Start again", True, "from nothing"),
    ]
    is_afresh: bool | None = yield Choose("They have had this already.", options)
    return is_afresh
