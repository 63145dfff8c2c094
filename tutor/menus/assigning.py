"""Setting tables, skills or a drill for some learners or for all."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial

from exercises.answers import read_number, tidy
from exercises.challenges import Challenge
from exercises.errors import Illegal
from exercises.phrases import counted, listed
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.activities.drills import choices
from tutor.household import setting_work
from tutor.household.assignment import in_hand
from tutor.household.household import Household
from tutor.learner.assignment import USUAL_QUESTIONS, Assignment
from tutor.learner.names import GUEST, Learner, by_name
from tutor.menus.asking import confirm, pick, picking_some
from tutor.menus.steps import Choose, Dialog, Option, Say, Type
from tutor.menus.visit import Visit
from tutor.reports.advice import FOCUS_LASTS
from tutor.reports.dates import read_until

_MOST_NAMED = 5
_QUESTIONS = range(1, 10_001)


def challenge_named(household: Household, code: str) -> Challenge:
    """A word alone means the usual speed rolls, as it does in `drill --code`."""
    return choices.challenge_for(household, GUEST, choices.DrillRequest(code=code))


def give(
    household: Household, chosen: Sequence[Learner], task: Assignment, *, is_afresh: bool = False
) -> str:
    """With nobody chosen, it is for everyone. Returns a sentence that says what was done."""
    learners = _concerned(household, chosen)
    today = household.clock.today()
    held = (learner.focus if task.is_focus else learner.assignment for learner in learners)
    ended = [old for old in held if old and old.holds_on(today) and not old.is_same_work(task)]
    was_set = setting_work.assign(household.store, chosen or None, task, is_afresh=is_afresh)
    said = [_assigned(task, learners)]
    if was_set:
        said.append("The work done on it so far still counts.")
    if ended:
        said.append(f"It takes the place of {listed(dict.fromkeys(old.what for old in ended))}.")
    return " ".join(said)


def clear(household: Household, chosen: Sequence[Learner]) -> str:
    learners = _concerned(household, chosen)
    setting_work.clear(household.store, chosen or None)
    kept = [learner for learner in _concerned(household, chosen) if learner.assignment]
    cleared = [learner for learner in learners if learner.id not in {one.id for one in kept}]
    said = [f"Cleared the assignment for {_named(cleared)}."] if cleared else []
    if kept:
        said.append(
            f"Ended the focus for {_named(kept)}. To take away their assignment too, clear again."
        )
    return " ".join(said)


def _concerned(household: Household, chosen: Sequence[Learner]) -> list[Learner]:
    """As they now are."""
    household.look()
    store = household.store
    if not (chosen or store.learners):
        raise Illegal("There are no learners yet. Add some first.")
    return [store.learner(learner.id) for learner in chosen] or store.learners


def _named(learners: Sequence[Learner]) -> str:
    is_few = len(learners) <= _MOST_NAMED
    return (
        listed(learner.name for learner in learners)
        if is_few
        else counted(len(learners), "learner")
    )


def _assigned(task: Assignment, learners: Sequence[Learner]) -> str:
    until = f", until {task.until:%a}, {task.until:%b} {task.until.day}" if task.until else ""
    return f"Assigned {task.what} to {_named(learners)}{until}."


def move_last_day(
    household: Household,
    chosen: Sequence[Learner],
    until: date | None,
    *,
    never_sooner: bool = False,
) -> str:
    """Of whatever each of them has. With nobody chosen, of everyone's."""
    household.look()
    groups = setting_work.move_last_day(
        household.store, chosen or None, until, never_sooner=never_sooner
    )
    said = [_assigned(task, who) for task, who in groups.items()]
    if any(task.until != until for task in groups):
        said.append("A last day that was later already has been kept.")
    return " ".join([*said, "The work done so far still counts."])


def set_focus(household: Household, learner: Learner, task: Assignment) -> str:
    """As a report advises. It never takes the place of other work, or shortens it."""
    household.look()
    today = household.clock.today()
    work = in_hand(household.store, household.store.learner(learner.id), today)
    held = work.task
    if held and work.stands_in_the_way(today):
        if not held.is_same_work(task):
            raise Illegal(f"{learner.name} has an assignment already: {held.what}.")
        if task.until and held.holds_on(task.until) and held.given <= task.given:
            return _assigned(held, [learner])
    return give(household, [learner], task._replace(is_focus=True))


def focusing(household: Household, learner: Learner, tables: tuple[int, ...]) -> Dialog[None]:
    """For a week. With no tables, it ends the focus."""
    now = household.clock.now()
    held = household.store.learner(learner.id).focus
    if tables:
        task = Assignment(now, read_until(FOCUS_LASTS, now.date()), tables)
        yield Say(set_focus(household, learner, task))
    elif held and (yield from confirm(f"End {held.what} for {learner.name}?", "back to the path")):
        household.store.assignments.take_away([(learner.id, held)])
        yield Say(f"Ended the focus for {learner.name}.")


def _tables(text: str) -> tuple[int, ...]:
    spans = re.findall(r"(\d+)(?: ?(?:-|to) ?(\d+))?", tidy(text))
    tables = sorted({table for a, b in spans for table in range(int(a[:3]), int((b or a)[:3]) + 1)})
    if not tables or not set(tables) <= set(TABLES):
        raise Illegal(f"Type tables from {TABLES[0]} to {TABLES[-1]}, like this: 7 8.")
    return tuple(tables)


def _who(household: Household) -> Dialog[list[Learner] | None]:
    """An empty list is everyone."""
    store = household.store

    def options() -> list[Option]:
        return [Option(learner.name, learner.id) for learner in by_name(store.learners)]

    ids = yield from picking_some("Who is it for?", options, "Everyone")
    return None if ids is None else by_name(map(store.learner, ids))


def assigning(visit: Visit) -> Dialog[None]:
    household = visit.household
    kinds = [
        Option("Times tables", "tables"),
        Option("Division", "divide", "by some tables"),
        Option("A skill", "skill"),
        Option("A drill", "drill", "by its code"),
        Option("More time", "move", "move the last day, and keep the work"),
        Option("Nothing", "nothing", "clear it"),
    ]
    if not (kind := (yield Choose("What shall they do?", kinds, title="Grown-ups · Assign"))):
        return
    task = None if kind in ("move", "nothing") else (yield from _what(household, kind))
    if (not task and kind not in ("move", "nothing")) or (
        learners := (yield from _who(household))
    ) is None:
        return
    if kind == "nothing":
        yield Say(clear(household, learners))
    elif until := (yield _asking_until(household.clock.today())):
        last_day = None if until == date.max else until
        if not task:
            yield Say(move_last_day(household, learners, last_day, never_sooner=True))
        elif (is_afresh := (yield from _is_afresh(household, learners, task))) is not None:
            yield Say(give(household, learners, task._replace(until=last_day), is_afresh=is_afresh))


def _what(household: Household, kind: str) -> Dialog[Assignment | None]:
    task = Assignment(household.clock.now())
    if kind == "drill":
        code = yield Type(
            "Type a drill's code, or any word.", "", partial(challenge_named, household)
        )
        return task._replace(challenge=code) if code else None
    if kind == "skill":
        skill = yield from pick(
            "Which skill?", lambda: list(SKILLS.values()), lambda each: each.title
        )
        task = task._replace(skills=(skill.key,) if skill else ())
    elif tables := (yield _asking_tables()):
        task = task._replace(tables=tables, skills=("divide",) if kind == "divide" else ())
    if not (task.tables or task.skills):
        return None
    tip = f"Leave it empty for {USUAL_QUESTIONS}."
    count = yield Type("How many questions finish it?", tip, _questions, is_number=True)
    return task._replace(questions=count) if count else None


def _asking_tables() -> Type:
    usual = [str(table) for table in TABLES]
    return Type("Which tables?", "Such as: 7 8", _tables, usual=usual, takes_several=True)


def _questions(text: str) -> int:
    if (count := read_number(text) if text.strip() else USUAL_QUESTIONS) not in _QUESTIONS:
        raise Illegal(f"Type a number from 1 to {_QUESTIONS[-1]:,}.")
    return count


def _asking_until(today: date) -> Type:
    def read(text: str) -> date:
        return read_until(text, today, "I") if text.strip() else date.max

    tip = "Such as Friday, Jan 8 or 2w. Leave it empty for no end."
    return Type("Until when?", tip, read, usual=("tomorrow", "Friday", "1 week", "2 weeks"))


def _is_afresh(
    household: Household, chosen: Sequence[Learner], task: Assignment
) -> Dialog[bool | None]:
    """It asks only if some of them have just had the same work."""
    if not any(setting_work.has_had(learner, task) for learner in _concerned(household, chosen)):
        return True
    options = [
        Option("Keep their work", False, "it is the same assignment"),
        Option("Start again", True, "from nothing"),
    ]
    is_afresh: bool | None = yield Choose("They have had this already.", options)
    return is_afresh
